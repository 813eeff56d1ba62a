"""Bringing a campaign of format 1 up to format 2, with its whole log and every step of `undo`."""

import re
import sqlite3
from collections.abc import Callable

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from morale_cli.campaign import tables
from morale_cli.campaign.events import Noted
from morale_cli.campaign.model import CampaignState, Character, Role, Service
from morale_cli.errors import MoraleError
from morale_cli.fight.model import Combatant, Condition, Fight, Group, Member, MoraleState, Pool, Side, StoredMonster
from morale_cli.names import name_key
from morale_cli.rules.model import DEFAULT_RULESET, Ruleset


class _OldPool(Struct):
    name: str
    side: str
    base: int
    current: int
    temporary: int = 0
    check_due: bool = False


class _OldRetainer(Struct):
    name: str
    loyalty: int
    ruleset: str
    dice: str
    employer: str | None = None
    morale: int | None = None


class _OldGroup(Struct):
    name: str
    side: str
    figures: dict[str, object]
    creatures: list[tuple[int, int, Condition]]
    system: str | None = None
    source: str | None = None
    score: str | None = None
    has_hp: bool = True
    leads: bool = False
    lasting: dict[str, int | None] = {}
    fired: tuple[str, ...] = ()
    passes: int = 0
    steadfast: bool = False
    broken: bool = False


class _OldFight(Struct):
    ruleset: str
    groups: list[_OldGroup] = []


class _OldCampaign(Struct):
    pools: list[_OldPool] = []
    retainers: list[_OldRetainer] = []
    charisma: dict[str, int] = {}  # by the key of an employer's name
    ill_will: tuple[str, ...] = ()
    fight: _OldFight | None = None


def to_format_2(db: sqlite3.Connection, find_ruleset: Callable[[str], Ruleset]) -> None:
    """Rewrite the tables, inside the caller's transaction.

    Format 1 kept, with each event, the parts of the campaign that it changed as they were before.
    Going back through those gives every earlier campaign, and so the edits that undo each event.
    """
    converter = _Converter(find_ruleset, _charisma_of_pools(db))
    rows = db.execute("SELECT CAST(part AS TEXT), CAST(data AS BLOB) FROM state")
    parts = {part: Raw(data) for part, data in rows}
    after = converter.as_json(parts)
    tables.create(db)
    tables.save_json(db, after)
    old_log = db.execute("SELECT id, time, command, summary, undone, before FROM events ORDER BY id DESC")
    for id, time, command, summary, undone, old_parts in old_log:
        undo = None
        if old_parts is not None:
            parts |= msgspec.json.decode(old_parts, type=dict[str, Raw])
            before = converter.as_json(parts)
            undo = tables.edits_to_undo(before, after) or tables.NO_EDITS
            after = before
        entry = (id, time, command, msgspec.json.encode([Noted(summary)]), undone, undo)
        db.execute("INSERT INTO log (id, time, command, events, undone, undo) VALUES (?, ?, ?, ?, ?, ?)", entry)
    tables.save_rulesets(db, converter.copies)
    db.execute("DROP TABLE events")
    db.execute("DROP TABLE state")


def _charisma_of_pools(db: sqlite3.Connection) -> dict[tuple[str, int], int]:
    """The Charisma that each pool was made with, by its name and base. Only the log kept it."""
    found = {}
    added = "SELECT CAST(summary AS TEXT) FROM events WHERE command = 'pool add' ORDER BY undone DESC, id"
    for (summary,) in db.execute(added):
        if match := re.fullmatch(r"(.+) has morale (-?[0-9]+), from Charisma ([0-9]+)", summary.replace(" −", " -")):
            name, base, cha = match.groups()
            found[name, int(base)] = int(cha)
    return found


class _Converter:
    """Turns campaigns of format 1 into format 2, and gathers copies of the rulesets that they name."""

    def __init__(self, find_ruleset: Callable[[str], Ruleset], pool_charisma: dict[tuple[str, int], int]) -> None:
        self._pool_charisma = pool_charisma
        self.copies: dict[str, bytes] = {}
        self._find_ruleset = find_ruleset
        self._rulesets: dict[str, Ruleset | None] = {}

    def as_json(self, parts: dict[str, Raw]) -> bytes:
        old = msgspec.json.decode(msgspec.json.encode(parts), type=_OldCampaign)
        for retainer in old.retainers:
            ruleset = self._ruleset(retainer.ruleset)
            # Games in which loyalty is morale had no loyalty rule in format 1, so this one is on the borrowed scale.
            if ruleset and ruleset.loyalty and ruleset.loyalty.is_morale:
                retainer.ruleset = DEFAULT_RULESET
        fight = self._fight(old.fight) if old.fight else None
        characters = _characters(old, self._pool_charisma)
        document = msgspec.to_builtins(CampaignState(characters=characters, fight=fight))
        return msgspec.json.encode({**document, "ill_will": old.ill_will})

    def _ruleset(self, reference: str) -> Ruleset | None:
        """The ruleset, unless its file is gone. Then it is looked for again whenever it is needed."""
        if reference not in self._rulesets:
            try:
                self._rulesets[reference] = ruleset = self._find_ruleset(reference)
                self.copies[reference] = msgspec.json.encode(ruleset)
            except MoraleError:
                self._rulesets[reference] = None
        return self._rulesets[reference]

    def _fight(self, old: _OldFight) -> Fight:
        ruleset = self._ruleset(old.ruleset)
        key = None
        if ruleset:
            key = tables.digest(self.copies[old.ruleset])
            self.copies[key] = self.copies[old.ruleset]
        leaders = {group.side: Member(group.name, 1) for group in old.groups if group.leads}
        sides = tuple(Side(name, leaders.get(name)) for name in dict.fromkeys(group.side for group in old.groups))
        groups = tuple(_group(group, ruleset) for group in old.groups)
        return Fight(ruleset=old.ruleset, rules_copy=key, sides=sides, groups=groups)


def _group(old: _OldGroup, ruleset: Ruleset | None) -> Group:
    """In format 1 a charge or a surprise stayed switched on. Such a moment is now over once it is checked."""
    triggers = ruleset.morale.triggers if ruleset and ruleset.morale else {}
    moments = {id for id, trigger in triggers.items() if trigger.event == "called" and not trigger.lasts}
    situations = {id: n for id, n in old.lasting.items() if id not in moments}
    return Group(
        name=old.name,
        side=old.side,
        monster=StoredMonster(str(old.figures.get("name", old.name)), old.figures, old.system, old.source),
        combatants=tuple(Combatant(*creature) for creature in old.creatures),
        score=old.score,
        has_hp=old.has_hp,
        morale=MoraleState("broken" if old.broken else "fighting", old.passes, old.steadfast, old.fired),
        situations=situations,
        arrived_with=situations,
    )


def _characters(old: _OldCampaign, pool_charisma: dict[tuple[str, int], int]) -> tuple[Character, ...]:
    """A pool, a retainer and an employer with one name become one character."""
    found: dict[str, Character] = {}
    for pool in old.pools:
        from_cha = pool_charisma.get((pool.name, pool.base))
        kept = Pool(pool.side, pool.base, pool.current, pool.temporary, pool.check_due, from_cha=from_cha)
        role: Role = "player" if name_key(pool.side) == "party" else "outsider"
        found[name_key(pool.name)] = Character(pool.name, role, pool=kept)
    for one in old.retainers:
        known = found.get(name_key(one.name), Character(one.name, "retainer"))
        service = Service(one.loyalty, one.ruleset, one.dice, one.employer, one.morale)
        found[name_key(one.name)] = replace(known, role="retainer", service=service)
    employers = {name_key(one.employer): one.employer for one in old.retainers if one.employer}
    for key, cha in old.charisma.items():
        name = employers.get(key) or key.replace("-", " ").title()
        found[key] = replace(found.get(key, Character(name, "player")), cha=cha)
    return tuple(found.values())
