"""Whose pools are meant, and the rules that each follows."""

from collections.abc import Sequence

from msgspec.structs import replace

from morale_cli.api.pool_status import PoolStatus
from morale_cli.api.session import Session
from morale_cli.campaign.model import CampaignState, Character
from morale_cli.campaign.pools import base_morale
from morale_cli.errors import MoraleError
from morale_cli.grammar.people import read_people
from morale_cli.grammar.tokens import ALL, longest_name
from morale_cli.names import NameIndex, is_plural_of, name_key
from morale_cli.rules.model import Ruleset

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


def with_new_base(session: Session, before: Character, after: Character) -> Character:
    """A character whose Charisma or level has changed, with the base of its pool changed to match."""
    if before.pool is None or before.cha is None or after.cha is None:
        return after
    rules = status_of(session, before).rules
    old, new = (
        base_morale(rules, cha=cha, level=level or 1, halfling=False, bonus=0)
        for cha, level in [(before.cha, before.level), (after.cha, after.level)]
    )
    pool = before.pool
    return replace(after, pool=replace(pool, base=pool.base + new - old, current=pool.current + new - old))
