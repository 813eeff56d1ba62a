"""The prisoners that a fight leaves behind in the party."""

from collections.abc import Callable, Iterator
from itertools import count

from msgspec.structs import replace

from morale_cli.campaign import events
from morale_cli.campaign.events import Event
from morale_cli.campaign.fight.model import PARTY_SIDE, Fight, Group
from morale_cli.campaign.model import CampaignState, Captivity, Character
from morale_cli.engine.scales import Score
from morale_cli.names import name_key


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
            captivity = Captivity(group.monster, fight.ruleset, score_of(group), hp, max_hp)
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
