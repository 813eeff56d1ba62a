"""The rooms of a room key, each as an encounter."""

import math
import re
from collections.abc import Callable, Iterable, Sequence

from morale_cli.bestiary.model import Encounter, Entry, GroupSpec, Monster, Room
from morale_cli.errors import Fault, MoraleError, either
from morale_cli.names import is_same_name, name_key
from morale_cli.words import words

_NO_ROOM = "Encounter"


def encounters_of(entries: Iterable[Entry]) -> list[Encounter | MoraleError]:
    """List the prepared encounters, the problems and the rooms. Give nothing if there is no encounter and no room."""
    found: list[Encounter | MoraleError] = []
    monsters = []
    for entry in entries:
        if isinstance(entry, Monster):
            monsters.append(entry)
        else:
            found.append(entry)
    prepared = [entry for entry in found if isinstance(entry, Encounter)]
    if prepared:
        # The other monsters may be there only for those encounters to name.
        monsters = [monster for monster in monsters if _is_in_a_room_to_prepare(monster, prepared)]
    rooms = _encounters_by_room(monsters)
    if not prepared and not rooms:
        return []
    return [*found, *rooms]


def _is_in_a_room_to_prepare(monster: Monster, prepared: Sequence[Encounter]) -> bool:
    """Tell whether a monster is in a numbered room that has no prepared encounter of its name."""
    if not monster.room or not monster.room.number:
        return False
    number = words(monster.room.number)
    names = [words(encounter.name) for encounter in prepared if encounter.source == monster.source]
    return not any(number in (name[: len(number)], name[1 : len(number) + 1]) for name in names)


def _encounters_by_room(monsters: Iterable[Monster]) -> list[Encounter]:
    """Make an encounter of each room, and a last one of the monsters in no room. Give none if there are no rooms."""
    encounters = []
    in_no_room = []
    for dwellers in _by_room(monsters):
        room = dwellers[0].room
        if room and (room.number or not _is_about_a_monster(room, dwellers)):
            encounters.append(_encounter_of(room, dwellers))
        else:
            in_no_room += dwellers
    if encounters and in_no_room:
        encounters.append(Encounter(name=_NO_ROOM, groups=_groups(in_no_room), source=in_no_room[0].source))
    return encounters


def numbered_room(entries: Iterable[Entry], number: str) -> Encounter | None:
    """Find the room with this number. Raise if there are two, or if there is a problem that may be in it."""
    entries = list(entries)
    rooms = _by_room(entry for entry in entries if isinstance(entry, Monster))
    found = []
    for dwellers in rooms:
        room = dwellers[0].room
        if room and room.number.lower() == number.lower():
            found.append(_encounter_of(room, dwellers))
    if len(found) > 1:
        places = " and ".join(f"{encounter.source}:{encounter.line}" for encounter in found[:2])
        raise MoraleError(f"there is a room {number} at both {places}; renumber one")
    if not found:
        return None
    (encounter,) = found
    start = encounter.line or 0
    later_starts = [
        first.room.line
        for first, *_ in rooms
        if first.source == encounter.source and first.room and first.room.line > start
    ]
    end = min(later_starts, default=math.inf)
    for entry in entries:
        if isinstance(entry, Fault) and entry.file == encounter.source and start <= (entry.line or start) < end:
            raise entry
    return encounter


def _by_room(monsters: Iterable[Monster]) -> list[list[Monster]]:
    found: dict[tuple[str | None, Room | None], list[Monster]] = {}
    for monster in monsters:
        found.setdefault((monster.source, monster.room), []).append(monster)
    return list(found.values())


def _is_about_a_monster(heading: Room, monsters: Sequence[Monster]) -> bool:
    """Tell a bestiary's heading, which names a monster that has no count, from a room's."""
    title = heading.title.partition(":")[0].partition("(")[0]
    for monster in monsters:
        is_named = is_same_name(title, monster.name) or set(words(title)) <= set(words(monster.name))
        if is_named and not monster.has("count"):
            return True
    return False


def _encounter_of(room: Room, monsters: Sequence[Monster]) -> Encounter:
    name, title = room.title, ""
    if room.number:
        name, title = room.number, room.title
    return Encounter(name=name, title=title, groups=_groups(monsters), source=monsters[0].source, line=room.line)


def _groups(monsters: Sequence[Monster]) -> tuple[GroupSpec, ...]:
    return tuple(GroupSpec(figures=monster, line=monster.line) for monster in monsters)


def only_encounter(found: Sequence[Encounter], typed: str) -> Encounter:
    """Give the one encounter that a name has found. A tie is an error, which offers a name for each."""
    if len(found) == 1:
        return found[0]
    names = [_name_among(encounter, found) for encounter in found]
    labels = (f"{name} ({one.source}:{one.line})" for name, one in zip(names, found, strict=True))
    raise MoraleError(f"'{typed}' could be {either(labels)}; say which, or rename one").offering(typed, names)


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
