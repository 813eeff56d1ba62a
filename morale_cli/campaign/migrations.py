"""Bringing a campaign of an older format up to today's, with its whole log and every step of `undo`."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any, cast

import msgspec

from morale_cli.campaign import format_1, tables
from morale_cli.campaign.events import Event, Noted
from morale_cli.campaign.model import CampaignState, Faction
from morale_cli.campaign.patches import Edit
from morale_cli.engine import social
from morale_cli.errors import MoraleError
from morale_cli.rules.catalog import Catalog
from morale_cli.rules.model import DEFAULT_RULESET, Ruleset

Document = dict[str, Any]
"""A campaign's state as plain JSON."""

# The titles of the bestiaries that format 2 came with. It knew a bundled monster only by the name of its source.
_BOOKS_OF_FORMAT_2 = ("Basic Fantasy Field Guide", "Basic Fantasy", "B/X", "3.5e", "5e", "5e (2024)")
_OFFENCE = "an offer of work gave offence"


def migrate(db: sqlite3.Connection, found: int, rulesets: Catalog) -> None:
    """Rewrite a campaign of the format `found`, inside the caller's transaction."""
    if found == 1:
        format_1.to_format_2(db, rulesets.get)
    _mend_state(db)
    _mend_log(db)
    _rewrite_history(db, _ToFormat3(db, rulesets).convert)
    db.execute(f"PRAGMA user_version = {tables.FORMAT}")


# Format 2 stored whatever the library was given, such as 2.0 for a whole number, and then could not read it.


def _mend_state(db: sqlite3.Connection) -> None:
    """Take back the last change, if it stored something that stands for no value of the right type."""
    document = msgspec.json.decode(tables.load_json(db))
    with suppress(msgspec.ValidationError):
        _as_today(document)
        return
    last = db.execute("SELECT id, command, undo FROM log WHERE undo IS NOT NULL ORDER BY id DESC LIMIT 1").fetchone()
    if last:
        id, command, undo = last
        tables.apply_logged_edits(document, msgspec.json.decode(undo, type=list[Edit]))
        tables.save_json(db, msgspec.json.encode(document))
        db.execute("UPDATE log SET undone = 1, undo = NULL WHERE id = ?", [id])
        remark = Noted(f"Entry {id} ({command}) had stored a value that cannot be read, and was taken back")
        tables.append_entry(db, "note", [remark], undo=None)


def _mend_log(db: sqlite3.Connection) -> None:
    """An event that cannot be read is kept as a note of what it held."""
    for id, data in db.execute("SELECT id, events FROM log").fetchall():
        with suppress(msgspec.ValidationError):
            msgspec.json.decode(data, type=list[Event])
            continue
        try:
            happened = msgspec.json.decode(data, type=list[Event], strict=False)
        except msgspec.ValidationError:
            happened = [Noted(bytes(data).decode())]
        db.execute("UPDATE log SET events = ? WHERE id = ?", [msgspec.json.encode(happened), id])


def _as_today(document: Document) -> bytes:
    """Give a state with each value in its right type. A 2.0 or a true where a whole number belongs becomes one."""
    try:
        return msgspec.json.encode(msgspec.convert(document, CampaignState, strict=False))
    except msgspec.ValidationError as error:
        place = re.fullmatch(r"Expected `int.*`, got `bool` - at `\$((?:\.\w+|\[[0-9]+\])+)`", str(error))
        if not place:
            raise
    *parents, last = (int(key) if key.isdigit() else key for key in re.findall(r"\w+", place[1]))
    holder = reduce(getitem, parents, cast(Any, document))
    holder[last] = int(holder[last])
    return _as_today(document)


def _rewrite_history(db: sqlite3.Connection, convert: Callable[[Document], None]) -> None:
    """Convert the present state, each that `undo` can go back to, and each that `redo` can go on to."""

    def converted(document: Document) -> bytes:
        copy = msgspec.json.decode(msgspec.json.encode(document))
        convert(copy)
        return _as_today(copy)

    old = tables.load_json(db)
    present = converted(msgspec.json.decode(old))
    tables.save_json(db, present)
    entries = db.execute("SELECT id, command, undo FROM log WHERE undo IS NOT NULL ORDER BY id DESC").fetchall()
    last_change = next((id for id, command, _ in entries if command != tables.UNDO), 0)
    to_undo = [(id, edits) for id, command, edits in entries if command != tables.UNDO]
    to_redo = [(id, edits) for id, _, edits in entries if id > last_change]
    db.execute("UPDATE log SET undo = NULL WHERE undo IS NOT NULL")
    for steps in (to_undo, to_redo):
        document, state = msgspec.json.decode(old), present
        for id, edits in steps:
            tables.apply_logged_edits(document, msgspec.json.decode(edits, type=list[Edit]))
            next_state = converted(document)
            db.execute(
                "UPDATE log SET undo = ? WHERE id = ?", [tables.edits_to_undo(next_state, state) or tables.NO_EDITS, id]
            )
            state = next_state


class _ToFormat3:
    """Gives each stored score a copy of its rules, each bundled monster its book, and each grudge a faction."""

    def __init__(self, db: sqlite3.Connection, rulesets: Catalog) -> None:
        self._db = db
        self._rulesets = rulesets
        self._keys: dict[tuple[str, str | None], str | None] = {}

    def convert(self, document: Document) -> None:
        towns = [key.replace("-", " ").title() for key in document.pop("ill_will", ())]  # only their keys were kept
        document["factions"] = [msgspec.to_builtins(Faction(town).offended(_OFFENCE)) for town in towns]
        monsters = [group["monster"] for group in document.get("fight", {}).get("groups", ())]
        for character in (*document.get("characters", ()), *document.get("fallen", {}).values()):
            for terms in filter(None, (character.get("service"), character.get("captivity"))):
                terms["rules_copy"] = self._key_of_copy(terms["ruleset"], terms.get("dice"))
                monsters += filter(None, [terms.get("monster")])
        for monster in monsters:
            title = monster.get("source", "").removesuffix(" bestiary")
            if title in _BOOKS_OF_FORMAT_2 and title != monster["source"]:
                monster["book"] = title

    def _key_of_copy(self, reference: str, loyalty_dice: str | None) -> str | None:
        """Copy the last good rules. If an edit gave their loyalty other dice, copy a game that has the old ones."""
        if (reference, loyalty_dice) not in self._keys:
            self._keys[reference, loyalty_dice] = None
            data = tables.load_ruleset(self._db, reference)
            candidates = [msgspec.json.decode(data, type=Ruleset)] if data else []
            with suppress(MoraleError):
                candidates.append(self._rulesets.get(reference))
            if candidates and loyalty_dice:
                candidates += map(self._rulesets.named, (DEFAULT_RULESET, *self._rulesets.names()))
                candidates = [
                    one for one in candidates if social.loyalty_rule(one, self._rulesets)[0].dice == loyalty_dice
                ]
            if candidates:
                copy = msgspec.json.encode(candidates[0])
                self._keys[reference, loyalty_dice] = tables.digest(copy)
                tables.save_rulesets(self._db, {tables.digest(copy): copy})
        return self._keys[reference, loyalty_dice]
