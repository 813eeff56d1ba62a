"""What a fight means for the party: the deaths and wounds of those who are in it, and the prisoners at its end."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.campaign import events, people
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import CampaignState, Captivity, Character
from morale_cli.engine.scales import Score
from morale_cli.fight.model import PARTY_SIDE, Fight, Group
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
    earlier = {group.name: group.combatants for group in before.groups if group.character}
    died = []
    for group in after.groups:
        if group.character is None or group.combatants == earlier.get(group.name):
            continue
        is_dead = group.combatants[0].condition == "dead"
        if not is_dead and group.name in aftermath.state.fallen:
            _revive(aftermath, group)
        character = character_in(aftermath.state, group)
        if character is None or character.role == "player":  # a player's fate is for the GM to say
            continue
        if is_dead:
            aftermath.state = _buried(aftermath.state, group, character)
            died.append(character.name)
        elif character.captivity and group.has_hp:
            combatant = group.combatants[0]
            captivity = replace(character.captivity, hp=combatant.hp, max_hp=combatant.max_hp)
            aftermath.state = aftermath.state.with_characters(replace(character, captivity=captivity))
    if died:
        aftermath.events.append(events.Left(tuple(died), "died"))
    return aftermath


def _buried(state: CampaignState, group: Group, character: Character) -> CampaignState:
    return replace(state.without_characters([character.name]), fallen={**state.fallen, group.name: character})


def _revive(aftermath: Aftermath, group: Group) -> None:
    fallen = dict(aftermath.state.fallen)
    character = fallen.pop(group.name)
    if aftermath.state.character(character.name):
        aftermath.notes.append(f"{group.name} stays off the roster, since another {character.name} is on it now.")
        return
    aftermath.state = replace(aftermath.state.with_characters(character), fallen=fallen)
    aftermath.events.append(events.Joined(character.name, character.role))


def take_prisoners(
    state: CampaignState, fight: Fight, score_of: Callable[[Group], Score], is_monster: Callable[[str], bool]
) -> tuple[CampaignState, list[Event]]:
    """Keep each foe who surrendered, with its wounds and its score, under a name that hides no monster."""
    state = replace(state, fallen={})  # the fight is over, so its dead stay dead
    happened: list[Event] = []
    for group in fight.groups:
        if name_key(group.side) == PARTY_SIDE or group.character:
            continue
        captured = [one for one in group.combatants if one.is_present and group.morale_of(one).state == "surrendered"]
        taken = {name_key(character.name) for character in state.characters}
        free = (
            name for name in _names(group.name, len(captured)) if name_key(name) not in taken and not is_monster(name)
        )
        prisoners = []
        for combatant, name in zip(captured, free, strict=False):
            hp, max_hp = (combatant.hp, combatant.max_hp) if group.has_hp else (None, None)
            captivity = Captivity(group.monster, fight.ruleset, score_of(group), hp, max_hp, fight.rules_copy)
            prisoners.append(Character(name, "prisoner", captivity=captivity))
        if prisoners:
            state = state.with_characters(*prisoners)
            happened.append(events.Captured(tuple(prisoner.name for prisoner in prisoners)))
    return state, happened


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
