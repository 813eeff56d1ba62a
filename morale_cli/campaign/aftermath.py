"""What a fight leaves behind: the deaths and wounds of those in it, and its prisoners and survivors."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.bestiary.model import GroupSpec
from morale_cli.campaign import events, people
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import CampaignState, Captivity, Character, Survivors
from morale_cli.engine.scales import Score
from morale_cli.fight.events import GotAway
from morale_cli.fight.model import PARTY_SIDE, Combatant, Fight, Group
from morale_cli.names import is_plural_of, is_same_name, name_key

_PRISONER = "prisoner"


class Aftermath(Struct):
    """The campaign after a turn of a fight, and what the turn meant for the party."""

    state: CampaignState
    events: list[Event]
    notes: list[str]


def character_in(state: CampaignState, group: Group) -> Character | None:
    """Give the one on the roster that a group is. One who died is nobody there, whoever has the name since."""
    if group.character is None or group.name in state.fallen:
        return None
    return state.character(group.character)


def follow_turn(state: CampaignState, before: Fight, after: Fight) -> Aftermath:
    """Store the fight as it is after a turn, and carry what happened in that turn to the roster."""
    aftermath = Aftermath(replace(state, fight=after), [], [])
    earlier = {group.name: group for group in before.groups if group.character}
    for name in state.fallen.keys() - {group.name for group in after.groups}:
        _revive(aftermath, name)  # it has been removed, and so never died
    died = []
    for group in after.groups:
        if group.character is None or group == earlier.get(group.name):
            continue
        (combatant,) = group.combatants
        if combatant.condition != "dead" and group.name in aftermath.state.fallen:
            _revive(aftermath, group.name)
        character = character_in(aftermath.state, group)
        if character is None:
            continue
        if combatant.condition == "dead" and character.role != "player":  # a player's fate is for the GM to say
            aftermath.state = _buried(aftermath.state, group, character)
            died.append(character.name)
        else:
            aftermath.state = aftermath.state.with_characters(_as_in_the_fight(character, group))
    if died:
        aftermath.events.append(events.Left(tuple(died), "died"))
    return aftermath


def _as_in_the_fight(character: Character, group: Group) -> Character:
    """Give a character the wounds that it has in a fight, and the pool that the fight has given it."""
    (combatant,) = group.combatants
    character = replace(character, pool=character.pool or combatant.pool)
    if group.has_hp:
        character = with_hit_points(character, combatant.hp, combatant.max_hp)
    if character.service:
        has_run = combatant.condition == "fled" or group.morale.state == "broken"
        character = replace(character, service=replace(character.service, has_run=has_run))
    return character


def with_hit_points(character: Character, hp: int, max_hp: int) -> Character:
    """Give a retainer or a prisoner these hit points. Those of a player's character are for its player to keep."""
    if character.service:
        return replace(character, service=replace(character.service, hp=max_hp, wounds=max_hp - hp))
    if character.captivity:
        return replace(character, captivity=replace(character.captivity, hp=hp, max_hp=max_hp))
    return character


def _buried(state: CampaignState, group: Group, character: Character) -> CampaignState:
    return replace(state.without_characters([character.name]), fallen={**state.fallen, group.name: character})


def _revive(aftermath: Aftermath, name: str) -> None:
    fallen = dict(aftermath.state.fallen)
    character = fallen.pop(name)
    if aftermath.state.character(character.name):
        aftermath.notes.append(f"{name} stays off the roster, since another {character.name} is on it now.")
        return
    aftermath.state = replace(aftermath.state.with_characters(character), fallen=fallen)
    aftermath.events.append(events.Joined(character.name, character.role))


def take_prisoners(
    state: CampaignState, fight: Fight, score_of: Callable[[Group], Score], is_monster: Callable[[str], bool]
) -> tuple[CampaignState, list[Event]]:
    """Keep each foe who surrendered or lies asleep, with its wounds and score, under a name that is no monster's."""
    state = replace(state, fallen={})  # the fight is over, so its dead stay dead
    happened: list[Event] = []
    for group in fight.groups:
        if name_key(group.side) == PARTY_SIDE or group.character:
            continue
        captured = [one for one in group.combatants if _is_captured(group, one)]
        if not captured:
            continue
        taken = {name_key(character.name) for character in state.characters}
        free = (
            name for name in _names(group.name, len(captured)) if name_key(name) not in taken and not is_monster(name)
        )
        prisoners, score = [], score_of(group)
        for combatant, name in zip(captured, free, strict=False):
            hp, max_hp = (combatant.hp, combatant.max_hp) if group.has_hp else (None, None)
            captivity = Captivity(group.monster, fight.ruleset, score, hp, max_hp, fight.rules_copy)
            prisoners.append(Character(name, "prisoner", captivity=captivity))
        state = state.with_characters(*prisoners)
        happened.append(events.Captured(tuple(prisoner.name for prisoner in prisoners)))
    return state, happened


def _is_captured(group: Group, combatant: Combatant) -> bool:
    has_surrendered = combatant.is_present and group.morale_of(combatant).state == "surrendered"
    return has_surrendered or combatant.condition == "down"


def keep_survivors(
    state: CampaignState, fight: Fight, place: str | None, morale_of: Callable[[Group], str | None]
) -> tuple[CampaignState, list[Event]]:
    """Keep each living foe who is no prisoner, with its wounds. So is a prisoner who fled from the fight."""
    kept = []
    number = max((one.fight for one in state.survivors), default=0) + 1
    for group in fight.groups:
        character = character_in(state, group)
        has_escaped = character and character.captivity and group.combatants[0].condition == "fled"
        if character and has_escaped:
            state = state.without_characters([character.name])
        elif name_key(group.side) == PARTY_SIDE or group.character:
            continue
        if spec := _those_at_large(fight, group):
            spec = replace(spec, morale=morale_of(group))
            kept.append(
                Survivors(
                    group=spec,
                    monster=group.monster,
                    place=place,
                    fight=number,
                    ruleset=fight.ruleset,
                    rules_copy=fight.rules_copy,
                )
            )
    counts = tuple((one.group.label, int(one.group.count or 1)) for one in kept)
    return replace(state, survivors=(*state.survivors, *kept)), [GotAway(counts, place)] if kept else []


def _those_at_large(fight: Fight, group: Group) -> GroupSpec | None:
    """Describe those of a group who are alive and free, if there are any. Their leader comes first."""
    leader = fight.leading_number(group)
    numbers = [n for n, one in group.numbered() if one.condition != "dead" and not _is_captured(group, one)]
    free = [group.combatants[number - 1] for number in sorted(numbers, key=lambda number: number != leader)]
    if not free:
        return None
    return GroupSpec(
        monster=group.monster.name,
        name=group.own_name(),
        count=str(len(free)),
        hp=",".join(f"{one.hp}/{one.max_hp}" for one in free) if group.has_hp else None,
        leader=leader in numbers,
        each=group.each,
        apart=group.apart,
    )


def _names(group: str, how_many: int) -> Iterator[str]:
    """One prisoner needs no number."""
    if how_many == 1:
        yield f"{group} prisoner"
    for number in count(2 if how_many == 1 else 1):
        yield f"{group} prisoner {number}"


def prisoners_called(typed: str, prisoners: Sequence[Character]) -> list[Character]:
    """List the prisoners whom a text means: one by name, the first of a kind, or with a plural all of that kind."""
    if exact := people.called(typed, prisoners):
        return exact
    if name_key(typed) in (_PRISONER, f"{_PRISONER}s"):
        found = list(prisoners)
    else:
        found = [one for one in prisoners if any(is_same_name(typed, kind) for kind in _kinds_of(one))]
    if any(is_plural_of(typed, kind) for one in found for kind in (_PRISONER, *_kinds_of(one))):
        return found
    return found[:1] or [one for one in prisoners if name_key(one.name.replace(_PRISONER, "")) == name_key(typed)]


def _kinds_of(prisoner: Character) -> list[str]:
    """`Chief prisoner 2` is a chief, a chief prisoner, and whatever monster it was."""
    group = prisoner.name.rpartition(f" {_PRISONER}")[0] or prisoner.name
    monster = prisoner.captivity.monster.name if prisoner.captivity else group
    return [group, f"{group} {_PRISONER}", monster]
