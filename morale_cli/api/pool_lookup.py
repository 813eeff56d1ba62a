"""Whose pools are meant, and the rules that each follows."""

from collections.abc import Sequence

from msgspec.structs import replace

from morale_cli.api.pool_status import PoolStatus
from morale_cli.api.session import Session
from morale_cli.campaign.events import Event, FigureSet
from morale_cli.campaign.model import CampaignState, Character
from morale_cli.errors import MoraleError
from morale_cli.grammar.people import read_people
from morale_cli.grammar.tokens import ALL, longest_name
from morale_cli.names import NameIndex, is_plural_of, name_key
from morale_cli.rules.model import Ruleset, step

_DEFAULT_POOL_RULESET = "pool"


def ruleset_for_pools(session: Session, reference: str | None = None) -> Ruleset:
    """The ruleset named for this call, or else the pool's own, or the one in use, or the one that has pools."""
    if (chosen := session.chosen_ruleset) and chosen.pool:
        return chosen
    ruleset = session.kept_rules.followed(reference) if reference else session.ruleset
    return ruleset if ruleset.pool else session.catalog.named(_DEFAULT_POOL_RULESET)


def status_of(session: Session, character: Character) -> PoolStatus:
    assert character.pool is not None
    return PoolStatus(character.name, character.pool, ruleset_for_pools(session, character.pool.ruleset))


def pool_holders(state: CampaignState) -> list[Character]:
    return [one for one in state.characters if one.pool]


def holders_named(state: CampaignState, words: Sequence[str], *, whole_names: bool = False) -> list[Character]:
    """Those named: people, a side, `all`, or in the plural those who were added together."""
    holders = pool_holders(state)
    if not holders:
        raise MoraleError("this campaign has no pools yet")
    index = NameIndex(holders)
    found: list[Character] = []
    people: list[str] = []
    place = 0
    while place < len(words):
        own_end = longest_name(words, place, lambda text: bool(index.exactly(text))) or place
        end = longest_name(words, place, lambda text: bool(_several(holders, text))) or place
        if end > own_end:
            found += read_people(people, holders, "pool", whole_names=whole_names)
            found += _several(holders, " ".join(words[place:end]))
            people = []
        else:
            end = max(own_end, place + 1)
            people += words[place:end]
        place = end
    found += read_people(people, holders, "pool", whole_names=whole_names)
    return list({one.name: one for one in found}.values())


def _several(holders: list[Character], text: str) -> list[Character]:
    if text.lower() == ALL:
        return holders
    side = [one for one in holders if one.pool and name_key(one.pool.side) == name_key(text)]
    numbered = [one for one in holders if one.name.rpartition(" ")[2].isdigit()]
    return side or [one for one in numbered if is_plural_of(text, one.name.rpartition(" ")[0])]


def with_new_base(session: Session, character: Character) -> tuple[Character, list[Event]]:
    """A character whose Charisma or level has been given, with the base of its pool moved to match.

    The base moves by the difference, so that it keeps any bonus. A figure that the pool never knew moves nothing.
    """
    pool = character.pool
    if pool is None:
        return character, []
    cha = pool.from_cha if character.cha is None else character.cha
    level = pool.from_level if character.level is None else character.level
    rules = status_of(session, character).rules
    change = 0
    for figure, table, old, new in [
        ("Charisma", rules.base, pool.from_cha, cha),
        ("level", rules.level, pool.from_level, level),
    ]:
        if old is not None and new is not None:
            change += step(table, new) - step(table, old)
        elif new is not None:
            session.note(
                f"The pool of {character.name} was stored without a {figure}, so {figure} {new} is taken to be in its "
                "base already. If it is not, remove the pool and add it again."
            )
    moved = replace(pool, base=pool.base + change, current=pool.current + change, from_cha=cha, from_level=level)
    happened: list[Event] = [FigureSet(character.name, "base morale", pool.base, moved.base)] if change else []
    return replace(character, pool=moved), happened
