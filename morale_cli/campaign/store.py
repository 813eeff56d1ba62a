"""The campaign file: SQLite, one transaction to a command, and a log that can be undone."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from morale_cli.campaign import tables
from morale_cli.campaign.events import Event, Redone, Undone
from morale_cli.campaign.model import CampaignState
from morale_cli.campaign.narration import summary
from morale_cli.campaign.patches import Edit, apply_edits
from morale_cli.campaign.tables import LogEntry
from morale_cli.errors import MoraleError
from morale_cli.rules.model import Ruleset

T = TypeVar("T")

_WAIT_SECONDS = 30
_SQLITE_WAIT_SECONDS = 0.1  # Ctrl-C is not heard while SQLite waits, so it waits briefly and often
_QUIET_SECONDS = 0.5  # another command of ours is done sooner than this
_NOT_A_CAMPAIGN = "this is not a campaign; give `campaign=` another file"
_NOTHING_TO_REDO = "there is nothing to redo; it brings back what 'undo' has just taken back"
_FILE_TROUBLE = ("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")


class Change(Struct, Generic[T], frozen=True):
    """What a step gives: the campaign after it, what happened, and a result for its caller."""

    state: CampaignState
    events: Sequence[Event]
    result: T


class Store:
    """One campaign file.

    `find_ruleset` lets a migration copy the rules that the campaign names.
    `on_wait` is called once if another program keeps us waiting for the file.
    """

    def __init__(self, path: str, find_ruleset: Callable[[str], Ruleset], on_wait: Callable[[], None] | None) -> None:
        self.path = path
        self._find_ruleset = find_ruleset
        self._on_wait = on_wait
        self._copies_to_keep: dict[str, bytes] = {}

    def read(self) -> CampaignState:
        with self._reading() as db:
            return tables.decode(tables.load_json(db)) if db else CampaignState()

    def create(self, state: CampaignState) -> None:
        """Make the file, with a first state that no `undo` takes back."""
        with self._writing() as db:
            tables.save_json(db, msgspec.json.encode(state))
            tables.save_rulesets(db, self._copies_to_keep)

    def change(self, command: str, step: Callable[[CampaignState], Change[T]]) -> Change[T]:
        """Apply a step and log it.

        The step first runs with no lock held, so that it may ask questions, and may fail without
        creating the file. It runs again only if another terminal has changed the campaign since.
        """
        seen = self.read()
        while True:
            change = step(seen)
            with self._writing() as db:
                before = tables.load_json(db)
                now = tables.decode(before)
                if now == seen:
                    after = msgspec.json.encode(change.state)
                    if undo := tables.edits_to_undo(before, after):
                        tables.save_json(db, after)
                    tables.save_rulesets(db, self._copies_to_keep)
                    tables.append_entry(db, command, change.events, undo)
                    return change
            seen = now

    def record(self, command: str, events: Sequence[Event]) -> LogEntry:
        """Log something that changes nothing."""
        with self._writing() as db:
            tables.append_entry(db, command, events, undo=None)
            (entry,) = tables.last_entries(db, 1)
        return entry

    def undo(self) -> LogEntry:
        """Take back the last change that has not been taken back."""
        if not os.path.exists(self.path):
            raise MoraleError("there is nothing to undo")
        with self._writing() as db:
            last = tables.take_last_undo(db)
            if last is None:
                raise MoraleError("there is nothing to undo")
            entry, edits = last
            redo = _make_edits(db, edits)
            tables.append_entry(db, tables.UNDO, [Undone(entry.id, summary(entry.events))], redo)
        return entry

    def redo(self) -> LogEntry:
        """Bring back the change that was taken back last, if nothing has changed since."""
        if not os.path.exists(self.path):
            raise MoraleError(_NOTHING_TO_REDO)
        with self._writing() as db:
            last = tables.take_last_redo(db)
            if last is None:
                raise MoraleError(_NOTHING_TO_REDO)
            id, edits = last
            entry = tables.mark_as_redone(db, id, undo=_make_edits(db, edits))
            tables.append_entry(db, "redo", [Redone(entry.id, summary(entry.events))], undo=None)
        return entry

    def entries(self, last: int | None) -> list[LogEntry]:
        with self._reading() as db:
            return tables.last_entries(db, last) if db else []

    def keep_ruleset(self, key: str, data: bytes) -> None:
        """Store a copy of a ruleset along with the next change."""
        self._copies_to_keep[key] = data

    def kept_ruleset(self, key: str) -> bytes | None:
        if key in self._copies_to_keep:
            return self._copies_to_keep[key]
        with self._reading() as db:
            return tables.load_ruleset(db, key) if db else None

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        """The database inside a transaction, or None if there is nothing to read yet."""
        if not os.path.exists(self.path):
            yield None
            return
        with self._connection() as db:
            found = self._begin(db, "BEGIN")
            if found in (None, tables.FORMAT):
                yield db if found else None
                return
            if not os.access(self.path, os.W_OK):  # a backup can be looked at, though it cannot be migrated
                with closing(sqlite3.connect(":memory:")) as copy:
                    copy.deserialize(db.serialize())
                    self._migrate(copy)
                    yield copy
                return
        with self._writing() as db:
            yield db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._connection(make_folder=True) as db:
            found = self._begin(db, "BEGIN EXCLUSIVE")
            if found is None:
                tables.create(db)
            elif found < tables.FORMAT:
                self._migrate(db)
            yield db
            db.execute("COMMIT")

    def _migrate(self, db: sqlite3.Connection) -> None:
        from morale_cli.campaign.migrations import migrate_format_1

        migrate_format_1(db, self._find_ruleset)

    @contextmanager
    def _connection(self, make_folder: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if make_folder:
                os.makedirs(os.path.dirname(self.path) or ".", exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=_SQLITE_WAIT_SECONDS, isolation_level=None)) as db:
                yield db
        except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError, OSError) as error:
            raise MoraleError(f"{self.path}: {_explain(error)}; nothing was changed") from None

    def _begin(self, db: sqlite3.Connection, statement: str) -> int | None:
        """Begin a transaction once no other program holds the file. Give its format, or None if it is empty."""
        started = time.monotonic()
        has_said_so = False
        while True:
            try:
                if not db.in_transaction:
                    db.execute(statement)
                return self._format(db)
            except sqlite3.OperationalError as error:
                waited = time.monotonic() - started
                if error.sqlite_errorname != "SQLITE_BUSY" or waited > _WAIT_SECONDS:
                    raise
                if waited > _QUIET_SECONDS and not has_said_so and self._on_wait:
                    self._on_wait()
                    has_said_so = True

    def _format(self, db: sqlite3.Connection) -> int | None:
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if application != tables.APPLICATION_ID:
            if application or db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise MoraleError(f"{self.path}: {_NOT_A_CAMPAIGN}")
            return None
        if found > tables.FORMAT:
            raise MoraleError(f"{self.path}: a newer morale wrote this campaign; upgrade to open it")
        return int(found)


def _make_edits(db: sqlite3.Connection, edits: list[Edit]) -> bytes | None:
    """Change the stored state, and give the edits that would change it back."""
    before = tables.load_json(db)
    document = msgspec.json.decode(before)
    try:
        apply_edits(document, edits)
    except (LookupError, TypeError):
        raise sqlite3.DatabaseError("its log does not fit its state") from None
    after = msgspec.json.encode(tables.decode(msgspec.json.encode(document)))
    tables.save_json(db, after)
    return tables.edits_to_undo(before, after)


def _explain(error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_NOTADB":
        return _NOT_A_CAMPAIGN
    if name == "SQLITE_BUSY":
        return "another program is holding the campaign"
    if isinstance(error, OSError) or name.startswith(_FILE_TROUBLE):
        return f"the campaign cannot be opened or written ({error})"
    return f"the campaign is damaged ({error}), so restore it from a backup"
