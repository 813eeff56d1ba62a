"""An offer of work, and what the campaign keeps of it."""

import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import Unpack

from msgspec.structs import replace

from morale_cli.api import party
from morale_cli.api.calls import RollSettings, Words, read_call
from morale_cli.api.context import Context
from morale_cli.api.lookup import count_of
from morale_cli.api.party import Amount
from morale_cli.api.pools import with_new_base
from morale_cli.api.questions import social_question
from morale_cli.api.results import RollResult
from morale_cli.api.retainers import joining, new_service, taken_on
from morale_cli.api.rolling import Rolling
from morale_cli.campaign.events import Event, Regarded, Rolled
from morale_cli.campaign.model import CampaignState, Character, Faction, Service
from morale_cli.campaign.store import Change
from morale_cli.engine import rolls, rows, situations, social
from morale_cli.engine.rolls import Result
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.situations import Addend, Choice, Choices
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.requests import Request
from morale_cli.names import name_key, singular_of
from morale_cli.rules.model import Loyalty, Roll
from morale_cli.words import capitalized, counted

# The ids by which a ruleset's situations meet the parameters of `hire`.
_OFFER, _BAD_NAME, _ILL_WILL = "offer", "bad-name", "ill-will"


class _NoRoom(MoraleError):
    """An employer has as many retainers as their Charisma allows."""


class HireResult(RollResult, frozen=True, kw_only=True):
    """The last roll of an offer. `made` has every roll, and `service` the terms of one who accepts."""

    made: tuple[Result, ...]
    p_hire: Fraction
    service: Service | None
    is_stored: bool
    grudge_in: str | None = None  # the place that will remember
    aftermath: tuple[Event, ...] = ()  # what it meant for the employer
    for_the_log: tuple[Event, ...] = ()  # the joining or the grudge, which a screen tells in words of its own

    @property
    def hired(self) -> bool:
        return self.service is not None

    @property
    def loyalty(self) -> int | None:
        return self.service.loyalty if self.service else None

    def to_dict(self) -> JsonRow:
        return {
            **RollResult.to_dict(self),
            "rolls": [result.throw.total for result in self.made if result.throw],
            "hired": self.hired,
            "loyalty": self.loyalty,
            "morale": self.service.combat_morale if self.service else None,
            "employer": self.service.employer if self.service else None,
            **rows.chance_keys("p_hire", self.p_hire),
        }

    def as_events(self) -> list[Event]:
        throws = tuple(str(result.throw) for result in self.made)
        return [Rolled(self.name, self.text, throws, self.modifier), *self.for_the_log, *self.aftermath]


class HireSettings(RollSettings, total=False):
    """The further keyword arguments of an offer of work."""

    cha: int | None
    offer: int | None
    reputation: int | None
    employer: str | None
    place: str | None
    hp: int | None
    job: str | None


def hire(
    name: Words = "", *, wage: Amount | None = None, share: Amount | None = None, **settings: Unpack[HireSettings]
) -> HireResult:
    """Offer someone work. One who has a `name` and accepts joins the party. Without a name nothing is stored.

    `cha` is the Charisma of the `employer`. `offer` is how good the terms are, from -2 to 2, and `reputation` is -1
    or -2 for a bad name. Ill will is remembered in the `place`. `hp`, `job`, `wage` and `share` are their terms.
    """
    call = read_call("hire", name, **party.as_typed(wage, share), **settings)
    if call.request.text("count") not in (None, "1"):
        raise UsageError("that is several offers; use hire_each()")
    return hire_each(call)[0]


def hire_each(
    names: Words = "", *, wage: Amount | None = None, share: Amount | None = None, **settings: Unpack[HireSettings]
) -> list[HireResult]:
    """Make the offer of `hire` to several, as in `hire_each("3 porters")`. They are named by job and number."""
    context, request = read_call("hire", names, **party.as_typed(wage, share), **settings)
    return context.change(_make_offers, request) if request.words else _make_offers(context, request).result


def _make_offers(context: Context, request: Request) -> Change[list[HireResult]]:
    """Several offers stop when the employer has as many retainers as their Charisma allows."""
    is_remembered = request.words or "place" in request.options or "employer" in request.options
    state = context.state if is_remembered else CampaignState()
    rule, _ = social.rule_for(context.ruleset, "hiring", context.catalog)
    rolling = Rolling(context, request, [rule])
    name, count = "".join(request.words), request.text("count")
    job = singular_of(name) if name and count else None
    results: list[HireResult] = []
    for _ in range(count_of(count, name, rolling.roller) if count else 1):
        if job:
            name = _numbered_name(job, state, [result.name for result in results])
        try:
            state, result = _make_offer(context, request, rolling, state, name, job)
        except _NoRoom as limit:
            if not results:
                raise
            context.note(f"No more offers are made: {limit}.")
            break
        results.append(result)
        rolling.asker = None  # one answer stands for them all
    rolling.finish()
    return Change(state, [event for result in results for event in result.as_events()], results)


def _numbered_name(job: str, state: CampaignState, offered: Sequence[str]) -> str:
    names = (f"{capitalized(job)} {number}" for number in itertools.count(1))
    return next(name for name in names if name not in offered and not state.character(name))


def _make_offer(
    context: Context, request: Request, rolling: Rolling, state: CampaignState, name: str, job: str | None
) -> tuple[CampaignState, HireResult]:
    ruleset, catalog = context.ruleset, context.catalog
    rule, lender = social.rule_for(ruleset, "hiring", catalog)
    loyalty, _ = social.loyalty_rule(ruleset, catalog)
    place = request.text("place")
    town = (state.faction(place) or Faction(place)) if place else None
    ill_will, regard = _regard_of(context, rule, town)
    terms = _terms(rule, request) + ill_will
    candidate = _candidate(state, name)
    employer = party.find_employer(state, request, retainer=candidate.name)
    cha = request.options.get("cha", employer.cha if employer else None)
    _require_room(state, loyalty, employer, cha)

    if "offer" not in request.options and "reputation" not in request.options:
        title = name or "The offer"
        rolling.ask(social_question(title, rule, wants_charisma=cha is None, leaving_out=[one.id for one in terms]))
    if cha is None and (cha := rolling.answer.cha) is not None:
        _require_room(state, loyalty, employer, cha)
    start = social.by_charisma(loyalty.start, loyalty.average_charisma if cha is None else cha)
    # The ruleset's own table has vouched for this Charisma, and a borrowed one may stop short of it.
    within_table = min(cha, max(rule.charisma)) if cha and lender and rule.charisma else cha
    extra = social.charisma(rule, within_table, catalog) + regard + rolling.modifier
    setup = rolls.prepare(rule, None, rolling.choices(situations.offered(rule)) + terms, extra)
    made = social.offer(candidate.name or "Candidate", ruleset, lender, setup, rolling.roller)

    band = made.rolls[-1].band
    service = replace(new_service(context, start + band.loyalty, employer, band.morale), job=job)
    retainer = taken_on(candidate, service, request)  # terms that make no sense are refused, whatever the answer
    if band.hired:
        state = state.with_characters(retainer) if name else state
    aftermath: list[Event] = []
    if name and employer and (band.hired or cha is not None):
        employer, base_moved = with_new_base(context, replace(employer, cha=cha))
        aftermath = [*party.announce_if_new(state, employer), *base_moved]
        state = state.with_characters(employer)
    grudges: list[Event] = []
    if name and band.ill_will and town and not town.ill_will:
        offended = town.offended(f"the offer to {name} gave offence")
        grudges.append(Regarded(town.name, town.modifier, offended.modifier, offended.reasons[-1]))
        state = state.with_faction(offended)
    return state, HireResult(
        working=made.rolls[-1],
        made=made.rolls,
        p_hire=made.p_hire,
        service=retainer.service if band.hired else None,
        is_stored=bool(name),
        grudge_in=town.name if name and band.ill_will and town else None,
        aftermath=tuple(aftermath),
        for_the_log=(joining(retainer),) if name and band.hired else tuple(grudges),
    )


def _regard_of(context: Context, rule: Roll, town: Faction | None) -> tuple[Choices, tuple[Addend, ...]]:
    """Give what a town thinks of the party. Its ill will is a situation, where the rules say what that is worth."""
    if town is None:
        return (), ()
    parley = social.parley_rules(context.ruleset, context.catalog)
    if town.ill_will and _ILL_WILL in rule.situations:
        return (Choice(_ILL_WILL),), social.regard(parley, rule, town.name, town.modifier + 1)
    return (), social.regard(parley, rule, town.name, town.modifier)


def _terms(rule: Roll, request: Request) -> Choices:
    reputation = request.number("reputation") or 0
    if reputation > 0:
        raise UsageError("`reputation=` is for a bad name, so it is negative; for a good one use `mod=`")
    levels = {_OFFER: request.number("offer"), _BAD_NAME: -reputation}
    return tuple(situations.choose(f"{id}={n}", situations.offered(rule)) for id, n in levels.items() if n)


def _require_room(state: CampaignState, rule: Loyalty, employer: Character | None, cha: int | None) -> None:
    if employer is None or cha is None:
        return
    employers = [name_key(one.service.employer or "") for one in state.characters if one.service]
    have = employers.count(name_key(employer.name))
    if have >= social.by_charisma(rule.most, cha):
        raise _NoRoom(
            f"{employer.name} has {counted(have, 'retainer')}, the limit for Charisma {cha}; dismiss one first"
        )


def _candidate(state: CampaignState, name: str) -> Character:
    """Give someone new, or a prisoner or an outsider who may be won over."""
    known = state.character(name) if name else None
    if known and known.role in ("retainer", "player"):
        raise MoraleError(f"there is a {known.role} '{known.name}' already; choose another name")
    return known or Character(name, "retainer")
