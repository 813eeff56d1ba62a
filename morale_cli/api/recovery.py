"""Wounds that mend between fights."""

from collections.abc import Sequence

from msgspec.structs import replace

from morale_cli.api.amounts import points_of
from morale_cli.api.calls import Words
from morale_cli.api.context import Context
from morale_cli.api.parts import CampaignPart
from morale_cli.api.party import PartyReport, in_the_fight, party_change
from morale_cli.api.pool_checks import rules_of
from morale_cli.campaign import people, pools
from morale_cli.campaign.aftermath import with_hit_points
from morale_cli.campaign.holders import Holder
from morale_cli.campaign.model import CampaignState, Character
from morale_cli.campaign.store import Change
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight.events import Recovered
from morale_cli.grammar.people import EVERYONE
from morale_cli.grammar.requests import Request


class Recovery(CampaignPart):
    """Healing for the retainers and prisoners who are in no fight."""

    def heal(self, who: Words, amount: int | str | None = None) -> PartyReport:
        """Heal some of the party, or `"all"`, by an `amount` that may be dice."""
        return self._change("party heal", _heal, who, amount=amount)

    def rest(self, who: Words = "") -> PartyReport:
        """Make everyone whole, or those named: their hit points, any pool, and the mark of one who ran."""
        return self._change("party rest", _rest, who)


def _named(state: CampaignState, request: Request) -> list[Character]:
    """List those named, or everyone. None of them may be in the fight, which has their hit points for now."""
    if counted := [target.name for target in request.targets if target.count or target.numbers]:
        raise UsageError(f"{counted[0] or 'that'} takes no count; give a name and then the hit points")
    party = [one for one in state.characters if one.role != "outsider"]
    named = people.named([target.name or EVERYONE for target in request.targets] or [EVERYONE], party, "character")
    if busy := in_the_fight(state, named):
        raise MoraleError(f"{busy} is in the fight; use 'fight heal', or 'end' it first")
    return named


def _heal(context: Context, request: Request) -> Change[PartyReport]:
    if not request.targets:
        raise UsageError("say whom")
    named = _named(context.state, request)
    amount, thrown = points_of(context, request)
    healed = [with_hit_points(one, min(one.max_hp, (one.hp or 0) + amount), one.max_hp) for one in named if one.max_hp]
    is_for_all = any(not target.name for target in request.targets)
    if not healed or (len(healed) < len(named) and not is_for_all):
        unknown = next((one.name for one in named if not one.max_hp), "anyone")
        raise MoraleError(f"the hit points of {unknown} are not kept; a retainer is given some with 'set NAME hp 6'")
    return party_change(context.state.with_characters(*healed), [*thrown, Recovered(_figures(healed))], healed)


def _rest(context: Context, request: Request) -> Change[PartyReport]:
    named = _named(context.state, request)
    rested = [_whole(context, one) for one in named]
    mended = [after for before, after in zip(named, rested, strict=True) if before.hp != after.hp]
    return party_change(context.state.with_characters(*rested), [Recovered(_figures(mended), by_rest=True)], rested)


def _whole(context: Context, one: Character) -> Character:
    if one.max_hp:
        one = with_hit_points(one, one.max_hp, one.max_hp)
    if one.service:
        one = replace(one, service=replace(one.service, has_run=False))
    if one.pool:
        one = replace(one, pool=pools.rest(rules_of(context, Holder(one.name, one.pool, one)), one.pool, None))
    return one


def _figures(healed: Sequence[Character]) -> tuple[tuple[str, int, int], ...]:
    return tuple((one.name, one.hp or 0, one.max_hp or 0) for one in healed)
