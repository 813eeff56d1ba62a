"""Choosing among the encounters of some files, of which the rooms of a key are one kind."""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from morale_cli import limits
from morale_cli.bestiary.model import Encounter, Entry, GroupSpec, Monster
from morale_cli.errors import MoraleError, UsageError, either
from morale_cli.names import name_key
from morale_cli.words import words

LEADS = "leads_the_others"
"""The field of a printed monster whose name follows `led by`."""

_NO_ROOM = "Encounter"


def groups_of(monsters: Iterable[Monster]) -> list[GroupSpec]:
    """Make the groups of some monsters that fight together. A side has one leader, so the first leads."""
    groups = [GroupSpec(figures=monster, line=monster.line, leader=monster.has(LEADS)) for monster in monsters]
    return with_one_leader(groups)


def with_one_leader(groups: Sequence[GroupSpec]) -> list[GroupSpec]:
    leader = next((group for group in groups if group.leader), None)
    return [replace(group, leader=group is leader) if group.leader else group for group in groups]


def encounters_of(entries: Iterable[Entry]) -> list[Encounter | MoraleError]:
    """List the encounters, tables and problems, and last any monsters in no room. Give nothing if there are none."""
    entries = list(entries)
    found = [entry for entry in entries if not isinstance(entry, Monster)]
    prepared = [one for one in found if isinstance(one, Encounter) and not one.room]
    rooms = [one for one in found if isinstance(one, Encounter) and one.room]
    if prepared:
        # The other monsters may be there only for those encounters to name.
        return [one for one in found if not (isinstance(one, Encounter) and _gives_way(one, prepared))]
    if not rooms:
        return []
    others = _in_no_room([entry for entry in entries if isinstance(entry, Monster)], rooms)
    if others:
        found.append(Encounter(name=_NO_ROOM, groups=tuple(groups_of(others)), source=others[0].source))
    return found


def _gives_way(encounter: Encounter, prepared: Sequence[Encounter]) -> bool:
    """Tell whether an encounter is a room that has no number, or one that has a prepared encounter of its number."""
    if not encounter.room or encounter.table:
        return False
    number = words(encounter.room.number)
    names = [words(one.name) for one in prepared if one.source == encounter.source]
    return not number or any(number in (name[: len(number)], name[1 : len(number) + 1]) for name in names)


def _in_no_room(monsters: Iterable[Monster], rooms: Sequence[Encounter]) -> list[Monster]:
    placed = {(room.source, group.line) for room in rooms for group in room.every_group() if group.figures}
    keys = {room.source for room in rooms}  # the monsters of any other file are there for the rooms to name
    return [monster for monster in monsters if monster.source in keys and (monster.source, monster.line) not in placed]


def only_fight(entries: Iterable[Entry]) -> list[GroupSpec]:
    """Give the groups of the one fight that some files hold: their one encounter, or else all their monsters."""
    encounters = []
    monsters: list[Monster] = []
    for entry in entries:
        if isinstance(entry, MoraleError):
            raise entry
        if isinstance(entry, Encounter):
            encounters.append(entry)
        elif len(monsters) <= limits.GROUPS:  # one too many is enough to refuse them
            monsters.append(entry)
    choices = [one for one in encounters if not one.room]
    if not choices and (any(one.table for one in encounters) or not monsters):
        choices = encounters
    if len(choices) > 1:
        raise UsageError(f"say which encounter: {either(one.names()[0] for one in choices)}")
    if choices:
        return [GroupSpec(monster=choices[0].name, is_encounter=True, encounter=choices[0])]
    only_named = [group for room in encounters for group in room.groups if not group.figures]
    return with_one_leader([*groups_of(monsters), *only_named])


def peopled(encounter: Encounter, knows: Callable[[str], bool]) -> Encounter | None:
    """Settle which of the things that a room or a printed table counts are monsters. Give None if it has nobody."""
    if not encounter.room:
        return encounter

    def monsters_among(groups: Sequence[GroupSpec]) -> tuple[GroupSpec, ...]:
        found = [group if group.figures or group.words else _known_part(group, knows) for group in groups]
        return tuple(with_one_leader([group for group in found if group]))

    table = encounter.table
    if table:
        table = replace(table, rows=tuple(replace(row, groups=monsters_among(row.groups)) for row in table.rows))
    encounter = replace(encounter, groups=monsters_among(encounter.groups), table=table)
    return encounter if encounter.every_group() or (encounter.problem and not table) else None


def _known_part(mention: GroupSpec, knows: Callable[[str], bool]) -> GroupSpec | None:
    """Find the monster that some words end with. `hungry wolves` are wolves, and keep all of that as their name."""
    mentioned = mention.monster.split()
    for start in range(len(mentioned)):
        if knows(name := " ".join(mentioned[start:])):
            return replace(mention, monster=name, name=mention.monster if start else None)
    return None


def only_encounter(found: Sequence[Encounter], typed: str) -> Encounter:
    """Give the one encounter that a name has found. A tie is an error, which offers a name for each."""
    if len(re.findall("[0-9]+", typed)) > 1 or any(one.room and not one.room.number.isalnum() for one in found):
        # Names are found with their words in any order, but `level 2 room 1` is not `level 1 room 2`.
        found = [one for one in found if not one.room or _has_numbers_in_order(one, typed)]
    if not found:
        raise MoraleError(f"there is no room '{typed}' with anybody in it")
    if len(found) == 1:
        return found[0]
    names = [_name_among(encounter, found) for encounter in found]
    labels = (f"{name} ({one.source}:{one.line})" for name, one in zip(names, found, strict=True))
    raise MoraleError(f"'{typed}' could be {either(labels)}; say which, or rename one").offering(typed, names)


def _has_numbers_in_order(room: Encounter, typed: str) -> bool:
    return not re.search("[0-9]", typed) or name_key(typed) in map(name_key, room.names())


def _name_among(encounter: Encounter, rivals: Sequence[Encounter]) -> str:
    """Give the first of an encounter's names that none of the others has."""
    taken = {name_key(name) for other in rivals if other is not encounter for name in other.names()}
    return next((name for name in encounter.names() if name_key(name) not in taken), encounter.names()[0])


def refuse_missing_room(typed: str, encounters: Callable[[], Iterable[Encounter]]) -> None:
    """Raise for a name such as `room 11` that has found nothing, if there is a key with other rooms."""
    asked = re.fullmatch(r"(?i)(?:room|area) ([a-z]?-?[0-9][0-9.-]*[a-z]?)", typed)
    if asked and (numbers := [one.room.number for one in encounters() if one.room and one.room.number]):
        raise MoraleError(
            f"there is no room {asked[1]} with anybody in it; choose from {either(dict.fromkeys(numbers))}"
        )
