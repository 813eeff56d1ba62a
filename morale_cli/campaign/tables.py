"""The tables of a campaign file, and how a campaign and its log are written to them."""

import sqlite3
import time
import zlib
from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct

from morale_cli.campaign.events import Event, Undone
from morale_cli.campaign.model import CampaignState
from morale_cli.campaign.patches import Edit, apply_edits, edits_between
from morale_cli.errors import MoraleError

FORMAT = 3
"""Raise it, and add a migration, when a released part of the stored format changes."""

APPLICATION_ID = int.from_bytes(b"MORL")

_SCHEMA = (
    # One row, which is a `CampaignState` as JSON.
    "CREATE TABLE campaign (id INTEGER PRIMARY KEY CHECK (id = 1), data BLOB NOT NULL)",
    # `undo` has the edits that take an entry back. It is null if the entry changed nothing, or has been undone.
    "CREATE TABLE log (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, command TEXT NOT NULL,"
    " events BLOB NOT NULL, undone INTEGER NOT NULL DEFAULT 0, undo BLOB)",
    "CREATE INDEX can_be_undone ON log (id) WHERE undo IS NOT NULL",
    # Copies of rulesets, as JSON: a fight's under its digest, and the last good one of a file under its name or path.
    "CREATE TABLE rulesets (key TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "INSERT INTO campaign VALUES (1, CAST('{}' AS BLOB))",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
UNDO = "undo"
"""The command of an entry that took another back. Its own edits are those that `redo` makes."""

NO_EDITS = b"[]"
"""The edits of an entry that can be undone, though it changed nothing."""

_SELECT_UNDO = "SELECT id, command, undo FROM log INDEXED BY can_be_undone WHERE undo IS NOT NULL"
_SELECT_ENTRY = "SELECT id, time, command, events, undone FROM log"


class LogEntry(Struct, frozen=True):
    """What one command did."""

    id: int
    time: int
    command: str
    events: list[Event]
    undone: bool


def create(db: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        db.execute(statement)


def load_json(db: sqlite3.Connection) -> bytes:
    row = db.execute("SELECT CAST(data AS BLOB) FROM campaign").fetchone()
    if row is None:
        raise sqlite3.DatabaseError("its state is missing")
    return bytes(row[0])


def decode(data: bytes) -> CampaignState:
    return msgspec.json.decode(data, type=CampaignState)


def encode(value: object, kind: object) -> bytes:
    """Write a state or some events as JSON, and refuse them if that could not be read again."""
    try:
        data = msgspec.json.encode(value)
        msgspec.json.decode(data, type=kind)
    except (TypeError, OverflowError, UnicodeError, msgspec.MsgspecError) as error:
        raise MoraleError(f"a campaign cannot hold that ({error}); nothing was changed") from None
    return data


def save_json(db: sqlite3.Connection, data: bytes) -> None:
    db.execute("UPDATE campaign SET data = ?", [data])


def edits_to_undo(before: bytes, after: bytes) -> bytes | None:
    edits = list(edits_between(msgspec.json.decode(after), msgspec.json.decode(before)))
    return msgspec.json.encode(edits) if edits else None


def append_entry(db: sqlite3.Connection, command: str, events: Sequence[Event], undo: bytes | None) -> None:
    insert = "INSERT INTO log (time, command, events, undo) VALUES (?, ?, ?, ?)"
    db.execute(insert, (int(time.time()), command, encode(events, list[Event]), undo))


def last_entries(db: sqlite3.Connection, count: int | None) -> list[LogEntry]:
    rows = db.execute(f"{_SELECT_ENTRY} ORDER BY id DESC LIMIT ?", [count or -1]).fetchall()
    return [_entry(row) for row in reversed(rows)]


def entries_since_gap(db: sqlite3.Connection, seconds: int) -> list[LogEntry]:
    """The entries after the last time that nothing happened for so long. The rest of the log is not read."""
    found: list[LogEntry] = []
    for entry in map(_entry, db.execute(f"{_SELECT_ENTRY} ORDER BY id DESC")):
        if found and found[-1].time - entry.time >= seconds:
            break
        found.append(entry)
    return found[::-1]


def take_last_undo(db: sqlite3.Connection) -> tuple[LogEntry, list[Edit]] | None:
    """The last change that can be undone, with its edits. It is marked as undone."""
    row = db.execute(f"{_SELECT_UNDO} AND command != ? ORDER BY id DESC LIMIT 1", [UNDO]).fetchone()
    if row is None:
        return None
    id, _, undo = row
    db.execute("UPDATE log SET undone = 1, undo = NULL WHERE id = ?", [id])
    return _entry_with_id(db, id), msgspec.json.decode(undo, type=list[Edit])


def take_last_redo(db: sqlite3.Connection) -> tuple[int, list[Edit]] | None:
    """The id of the change that was undone last, and the edits that bring it back, unless another has come since."""
    row = db.execute(f"{_SELECT_UNDO} ORDER BY id DESC LIMIT 1").fetchone()
    if row is None or row[1] != UNDO:
        return None
    id, _, redo = row
    db.execute("UPDATE log SET undo = NULL WHERE id = ?", [id])
    (undone,) = _entry_with_id(db, id).events
    assert isinstance(undone, Undone)
    return undone.entry, msgspec.json.decode(redo, type=list[Edit])


def mark_as_redone(db: sqlite3.Connection, id: int, undo: bytes | None) -> LogEntry:
    db.execute("UPDATE log SET undone = 0, undo = ? WHERE id = ?", [undo, id])
    return _entry_with_id(db, id)


def _entry_with_id(db: sqlite3.Connection, id: int) -> LogEntry:
    return _entry(db.execute(f"{_SELECT_ENTRY} WHERE id = ?", [id]).fetchone())


def _entry(row: sqlite3.Row) -> LogEntry:
    id, when, command, events, undone = row
    happened = msgspec.json.decode(events, type=list[Event])
    return LogEntry(id, msgspec.convert(when, int), str(command), happened, bool(undone))


def digest(ruleset_json: bytes) -> str:
    """The key of a fight's copy of its ruleset. Two checksums are enough, and quicker to load than a hash."""
    return f"{zlib.crc32(ruleset_json):08x}{zlib.adler32(ruleset_json):08x}"


def save_rulesets(db: sqlite3.Connection, copies: Mapping[str, bytes]) -> None:
    upsert = (
        "INSERT INTO rulesets VALUES (?, ?) ON CONFLICT DO UPDATE SET data = excluded.data WHERE data != excluded.data"
    )
    db.executemany(upsert, copies.items())


def load_ruleset(db: sqlite3.Connection, key: str) -> bytes | None:
    row = db.execute("SELECT CAST(data AS BLOB) FROM rulesets WHERE key = ?", [key]).fetchone()
    return bytes(row[0]) if row else None


def apply_logged_edits(document: object, edits: list[Edit]) -> None:
    """Make the edits of a log entry in place. Those that do not fit mean that the campaign is damaged."""
    try:
        apply_edits(document, edits)
    except (LookupError, TypeError):
        raise sqlite3.DatabaseError("its log does not fit its state") from None
