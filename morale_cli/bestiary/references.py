"""Monsters that are built on other monsters, as the Fantasy Statblocks plug-in of Obsidian writes them."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from morale_cli import limits
from morale_cli.bestiary.fields import FIGURES, field_name
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.names import BASES
from morale_cli.bestiary.nested import scalar
from morale_cli.bestiary.stat_blocks import ability_modifier
from morale_cli.errors import Fault
from morale_cli.names import name_key

_NOT_INHERITED = ("name", "aliases", "count", "hp_each")

FindBases = Callable[[str], Iterator[list[Monster]]]
"""Give what each shelf has under a name, with nothing resolved."""


def with_statblock_bases(monster: Monster) -> Monster | None:
    """Read `monster:` and `creature:` in a note's statblock as a base, where elsewhere they give the name.

    A block that only shows a monster that is kept elsewhere is no monster, and gives None.
    """
    entry = monster.entry
    bases = [scalar(entry[key]) for key in ("monster", "creature") if key in entry and not _is_table_row(entry, key)]
    bases = [*_base_names(monster), *(base for base in bases if isinstance(base, str) and base)]
    if "note" in entry and (note := linked_note(entry["note"])):
        bases.append(note)
    if not bases:
        return monster
    if FIGURES.isdisjoint(monster.fields) and name_key(monster.name) in map(name_key, bases):
        return None
    if BASES not in entry:
        entry.put(BASES, bases, entry.line)  # so that it keeps its bases when it is written out as YAML
    return replace(monster, fields={**monster.fields, BASES: bases})


def linked_note(value: Any) -> str | None:
    """Read the link of `note: [[Folder/Hag]]` as `Hag.md`, by which that note's front matter is found."""
    link = (
        re.fullmatch(r"\[\[(?:[^\]|#]*/)?([^\]|#]+?)(?:\.md)?(?:[|#].*)?\]\]", value)
        if isinstance(value, str)
        else None
    )
    return f"{link[1]}.md" if link else None


def resolved(monster: Monster, find_bases: FindBases) -> Monster:
    """Return a monster with the figures that it takes from its bases. Raise a `Fault` if it cannot have them."""
    return _resolved((monster,), find_bases, bases_used=[])


def _resolved(chain: tuple[Monster, ...], find_bases: FindBases, bases_used: list[Monster]) -> Monster:
    """Resolve the last monster of a chain in which each is built on the next."""
    monster = chain[-1]
    result = replace(monster, fields={key: value for key, value in monster.fields.items() if key != BASES})
    # Of several bases the last counts most, and what is filled in first stays.
    for name in reversed(_base_names(monster)):
        base = _base_called(name, find_bases, chain)
        if base is None:
            if monster.can_be_scored_alone():
                continue
            raise _fault(chain[0], f"it is built on '{name}', and there is no other monster of that name")
        bases_used.append(base)
        if len(bases_used) > limits.NESTING:
            raise _fault(chain[0], f"it is built on more than the limit of {limits.NESTING} other monsters")
        result = _built_on(result, _resolved((*chain, base), find_bases, bases_used))
    return result


def _base_called(name: str, find_bases: FindBases, chain: tuple[Monster, ...]) -> Monster | None:
    used = [monster.identity for monster in chain]
    for found in find_bases(name):
        others = [monster for monster in found if monster.identity not in used]
        # A block that only adjusts a namesake is not what another block means by that name.
        originals = [monster for monster in others if not _adjusts_a_namesake(monster)]
        if len(originals) > 1:
            places = " and ".join(f"{one.name} ({one.source})" for one in originals[:2])
            raise _fault(chain[-1], f"it is built on '{name}', which could be {places}; say which")
        if originals:
            return originals[0]
    return None


def _built_on(monster: Monster, base: Monster) -> Monster:
    inherited = {field: value for field, value in base.fields.items() if field not in _NOT_INHERITED}
    own = {field: value for field, value in monster.fields.items() if value != "" or field not in inherited}
    if "hit_dice" in own:
        inherited.pop("hp", None)
    if "wis" in own and "wis_save" in inherited and not _adds_to_its_save(base):
        inherited["wis_save"] = _wisdom_modifier(monster)

    system = monster.system
    if system is None and (base.has("morale") or not monster.has("morale")):
        system = base.system
    elif base.system not in (None, system) and isinstance(inherited.get("morale"), str):
        inherited["morale"] = {base.system: inherited["morale"]}  # it stays on the scale that it was written for
    return replace(monster, fields={**inherited, **own}, system=system)


def _adds_to_its_save(monster: Monster) -> bool:
    """A stat block lists a save only where it differs from the modifier. A listed save is inherited as it is."""
    return not monster.has("wis") or monster.value("wis_save") != int(_wisdom_modifier(monster))


def _wisdom_modifier(monster: Monster) -> str:
    wisdom = int(monster.value("wis") or 10)
    return f"{ability_modifier(wisdom):+}"


def _base_names(monster: Monster) -> list[str]:
    bases = monster.fields.get(BASES, [])
    if not isinstance(bases, list):
        bases = [bases]
    return [name.strip("[] ") for name in map(scalar, bases) if isinstance(name, str) and name not in ("", "null")]


def _adjusts_a_namesake(monster: Monster) -> bool:
    return name_key(monster.name) in map(name_key, _base_names(monster))


def _is_table_row(entry: Any, key: str) -> bool:
    return any(line == entry.lines[key] and field_name(other) in FIGURES for other, line in entry.lines.items())


def _fault(monster: Monster, problem: str) -> Fault:
    return Fault(monster.source, monster.line, problem, monster.name, entry=monster.entry)
