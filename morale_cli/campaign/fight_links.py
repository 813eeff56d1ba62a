"""Keeping the roster in step with a fight that some of the party are in: their deaths, and a prisoner's wounds."""

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.campaign import events
from morale_cli.campaign.events import Event
from morale_cli.campaign.fight.model import Fight, Group
from morale_cli.campaign.model import CampaignState, Character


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
