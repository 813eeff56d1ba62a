"""Whoever has a pool of morale: a character of the campaign, or a creature in a fight whose rules keep pools."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.campaign import people
from morale_cli.campaign.aftermath import character_in
from morale_cli.campaign.model import CampaignState, Character
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight.model import Fight, Member, Pool
from morale_cli.fight.targeting import FightNames, Reach
from morale_cli.grammar.requests import Target
from morale_cli.names import name_key

_ON_THE_FIELD = Reach(precedence=lambda _, combatant: 0 if combatant.is_present else None, spares_leader=False)


class Holder(Struct, frozen=True):
    """One who has a pool. It is kept with the `character`, or else with the `member` of the fight."""

    name: str
    pool: Pool
    character: Character | None = None
    member: Member | None = None
    is_out: bool = False  # of the fight, so that it has no part in the Tide

    @property
    def side(self) -> str:
        return name_key(self.pool.side)


def pooled_fight(state: CampaignState) -> Fight | None:
    """Give the running fight, if its creatures have pools."""
    fight = state.fight
    return fight if fight and any(group.combatants[0].pool for group in fight.groups) else None


def all_holders(state: CampaignState) -> list[Holder]:
    """List the characters who have pools, and then the creatures of the fight who are still on the field."""
    characters = {one.name: Holder(one.name, one.pool, one) for one in state.characters if one.pool}
    creatures = []
    fight = pooled_fight(state)
    for group in fight.groups if fight else ():
        character = character_in(state, group)
        for number, one in group.numbered():
            member, is_out = Member(group.name, number), not group.is_fighting(one)
            if character and character.pool:
                characters[character.name] = Holder(character.name, character.pool, character, member, is_out)
            elif one.pool and one.is_present:
                creatures.append(Holder(group.label(number), one.pool, member=member, is_out=is_out))
    return [*characters.values(), *creatures]


def with_pools(state: CampaignState, changed: Sequence[Holder]) -> CampaignState:
    """Give the campaign with the pools that these holders now have."""
    state = state.with_characters(*(replace(one.character, pool=one.pool) for one in changed if one.character))
    pools = {one.member: one.pool for one in changed if not one.character}
    if not pools or state.fight is None:
        return state
    groups = []
    for group in state.fight.groups:
        own = {n: replace(one, pool=pool) for n, one in group.numbered() if (pool := pools.get(Member(group.name, n)))}
        groups.append(group.with_combatants(own))
    return replace(state, fight=state.fight.with_groups(*groups))


def tide_for(holder: Holder, everyone: Sequence[Holder]) -> int:
    """How far a side's highest morale is above the highest of those who face it. With nobody facing it, 0."""
    own = [one.pool.total for one in everyone if one.side == holder.side and not one.is_out]
    others = [one.pool.total for one in everyone if one.side != holder.side and not one.is_out]
    return max(own) - max(others) if own and others else 0


def highest_of_each_side(everyone: Sequence[Holder]) -> dict[str, Holder]:
    """Give the one with the highest morale on each side, with the leading side first."""
    highest: dict[str, Holder] = {}
    for one in sorted(everyone, key=lambda one: -one.pool.total):
        if not one.is_out:
            highest.setdefault(one.side, one)
    return highest


def holders_meant(state: CampaignState, targets: Sequence[Target]) -> list[Holder]:
    """List those whom some targets mean, each once. A character's whole name comes before any name in the fight."""
    everyone, fight = all_holders(state), pooled_fight(state)
    names = FightNames(fight) if fight else None
    characters = [one.character for one in everyone if one.character]
    found: list[Holder] = []
    in_the_fight = []
    for target in targets:
        if target.all and not target.name:
            found += everyone
        elif side := [one for one in everyone if one.side == name_key(target.name)]:
            found += _counted(side, target)
        elif names and not people.called(target.name, characters) and (not target.name or names.is_name(target.name)):
            in_the_fight.append(target)
        elif not target.name:
            raise UsageError("say whom")
        else:
            typed = [f"{target.name} {number}" for number in target.numbers] or [target.name]
            meant = people.named(typed, characters, "pool")
            found += _counted([one for character in meant for one in everyone if one.character is character], target)
    if names and in_the_fight:
        by_member = {one.member: one for one in everyone}
        for chosen in names.choose(in_the_fight, _ON_THE_FIELD):
            found += [by_member[Member(chosen.group.name, number)] for number in chosen.numbers]
    return list({(one.name, one.member): one for one in found}.values())


def _counted(holders: list[Holder], target: Target) -> list[Holder]:
    if target.count and target.count > len(holders):
        raise MoraleError(f"{target.name} has only {len(holders)} with a pool")
    return holders[: target.count]
