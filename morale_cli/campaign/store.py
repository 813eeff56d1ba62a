"""The campaign file: SQLite, one transaction to a command, and a log that can be undone."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from morale_cli.campaign import tables
from morale_cli.campaign.events import Event, Redone, Undone
from morale_cli.campaign.model import CampaignState
from morale_cli.campaign.narration import summary
from morale_cli.campaign.patches import Edit
from morale_cli.campaign.tables import LogEntry
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.catalog import Catalog

T = TypeVar("T")

_EVENING_GAP_SECONDS = 8 * 60 * 60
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
    is_undoable: bool = False  # whether `undo` takes it out of the log even if it left the state as it was


class Store:
    """One campaign file.

    `rulesets` lets a migration copy the rules that the campaign names. `on_wait` is called once if another program
    keeps us waiting for the file. With `dry_run`, all is done as usual, and nothing is kept.
    """

    def __init__(self, path: str, rulesets: Catalog, on_wait: Callable[[], None] | None, *, dry_run: bool) -> None:
        self.path = path
        self._rulesets = rulesets
        self._on_wait = on_wait
        self._dry_run = dry_run
        self._copies_to_keep: dict[str, bytes] = {}

    def read(self) -> CampaignState:
        with self._reading() as db:
            return tables.decode(tables.load_json(db)) if db else CampaignState()

    def create(self, state: CampaignState) -> None:
        """Make the file, with a first state that no `undo` takes back. If that fails, no file is left."""
        _refuse_reserved_name(self.path)
        try:
            with self._writing() as db:
                tables.save_json(db, tables.encode(state, CampaignState))
                tables.save_rulesets(db, self._copies_to_keep)
        except BaseException:
            with suppress(OSError):
                os.remove(self.path)
            raise

    def commit(self, command: str, seen: CampaignState, change: Change[T]) -> bool:
        """Store and log a change that was made to the state `seen`, unless another terminal has changed that since."""
        after = tables.encode(change.state, CampaignState)
        with self._writing() as db:
            before = tables.load_json(db)
            if tables.decode(before) != seen:
                return False
            if undo := tables.edits_to_undo(before, after):
                tables.save_json(db, after)
            tables.save_rulesets(db, self._copies_to_keep)
            tables.append_entry(db, command, change.events, undo or (tables.NO_EDITS if change.is_undoable else None))
        return True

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

    def last_evening(self) -> list[LogEntry]:
        """List the entries since the last gap of eight hours in the log."""
        with self._reading() as db:
            return tables.entries_since_gap(db, _EVENING_GAP_SECONDS) if db else []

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
                    self._migrate(copy, found)
                    yield copy
                return
        with self._writing() as db:
            yield db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._connection(is_new=not os.path.exists(self.path)) as db:
            found = self._begin(db, "BEGIN EXCLUSIVE")
            if found is None:
                tables.create(db)
            elif found < tables.FORMAT:
                old_file = db.serialize()
                self._migrate(db, found)
                self._keep_old_file(old_file, found)
            yield db
            db.execute("ROLLBACK" if self._dry_run else "COMMIT")

    def _migrate(self, db: sqlite3.Connection, found: int) -> None:
        from morale_cli.campaign.migrations import migrate

        migrate(db, found, self._rulesets)

    def _keep_old_file(self, data: bytes, found: int) -> None:
        """Keep a campaign as an older release wrote it, beside the one that is about to be converted."""
        names = (f"{self.path}.format{found}{f'-{number}' if number > 1 else ''}" for number in count(1))
        if not self._dry_run:
            with open(next(name for name in names if not os.path.exists(name)), "xb") as file:
                file.write(data)

    @contextmanager
    def _connection(self, *, is_new: bool = False) -> Iterator[sqlite3.Connection]:
        if is_new:
            _refuse_reserved_name(self.path)
        try:
            path = ":memory:" if is_new and self._dry_run else self.path
            if is_new and not self._dry_run:
                os.makedirs(os.path.dirname(self.path) or ".", exist_ok=True)
            with closing(sqlite3.connect(path, timeout=_SQLITE_WAIT_SECONDS, isolation_level=None)) as db:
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


def _refuse_reserved_name(path: str) -> None:
    """Windows takes some names for devices, whatever their ending. A campaign may be moved there from anywhere."""
    name = os.path.basename(path).partition(".")[0].strip()
    if re.fullmatch(r"con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]", name.lower()):
        raise UsageError(f"Windows keeps the name '{name}' for a device; choose another, such as '{name}-game'")


def _make_edits(db: sqlite3.Connection, edits: list[Edit]) -> bytes:
    """Change the stored state, and give the edits that would change it back."""
    before = tables.load_json(db)
    document = msgspec.json.decode(before)
    tables.apply_logged_edits(document, edits)
    after = msgspec.json.encode(tables.decode(msgspec.json.encode(document)))
    tables.save_json(db, after)
    return tables.edits_to_undo(before, after) or tables.NO_EDITS


def _explain(error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_NOTADB":
        return _NOT_A_CAMPAIGN
    if name == "SQLITE_BUSY":
        return "another program is holding the campaign"
    if isinstance(error, OSError) or name.startswith(_FILE_TROUBLE):
        return f"the campaign cannot be opened or written ({error})"
    return f"the campaign is damaged ({error}), so restore it from a backup"
