"""An offer of work, and what the campaign keeps of it."""

from fractions import Fraction
from typing import Unpack

from msgspec.structs import replace

from morale_cli.api import party
from morale_cli.api.calls import RollSettings, Words, read_call
from morale_cli.api.context import Context
from morale_cli.api.pools import with_new_base
from morale_cli.api.questions import social_question
from morale_cli.api.results import RollResult
from morale_cli.api.retainers import new_service
from morale_cli.api.rolling import Rolling
from morale_cli.campaign.events import Event, Rolled
from morale_cli.campaign.model import CampaignState, Character, Faction, Service
from morale_cli.campaign.store import Change
from morale_cli.engine import rolls, rows, situations, social
from morale_cli.engine.rolls import Result
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.situations import Choice, Choices
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.requests import Request
from morale_cli.names import name_key
from morale_cli.rules.model import Loyalty, Roll
from morale_cli.words import counted

# The ids by which a ruleset's situations meet the parameters of `hire`.
_OFFER, _BAD_NAME, _ILL_WILL = "offer", "bad-name", "ill-will"


class HireResult(RollResult, frozen=True, kw_only=True):
    """The last roll of an offer. `made` has every roll, and `service` the terms of one who accepts."""

    made: tuple[Result, ...]
    p_hire: Fraction
    service: Service | None
    is_stored: bool
    grudge_in: str | None = None  # the place that will remember
    aftermath: tuple[Event, ...] = ()  # what it meant for the employer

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
        return [Rolled(self.name, self.text, throws, self.modifier), *self.aftermath]


def hire(
    name: Words = "",
    *,
    cha: int | None = None,
    offer: int | None = None,
    reputation: int | None = None,
    employer: str | None = None,
    place: str | None = None,
    hp: int | None = None,
    **settings: Unpack[RollSettings],
) -> HireResult:
    """Offer someone work. One who has a `name` and accepts joins the party. Without a name nothing is stored.

    `cha` is the Charisma of the `employer`. `offer` is how good the terms are, from -2 to 2, and `reputation` is -1
    or -2 for a bad name. Ill will is remembered in the `place`. `hp` is their hit points.
    """
    context, request = read_call(
        "hire", name, cha=cha, offer=offer, reputation=reputation, employer=employer, place=place, hp=hp, **settings
    )
    return context.change(_make_offer, request) if request.words else _make_offer(context, request).result


def _make_offer(context: Context, request: Request) -> Change[HireResult]:
    ruleset, catalog = context.ruleset, context.catalog
    name, place = "".join(request.words), request.text("place")
    state = context.state if name or place or "employer" in request.options else CampaignState()
    rule, lender = social.rule_for(ruleset, "hiring", catalog)
    loyalty, _ = social.loyalty_rule(ruleset, catalog)
    terms = _terms(rule, request)
    if place and (town := state.faction(place)) and town.ill_will:
        terms += (Choice(_ILL_WILL),)
    candidate = _candidate(state, name)
    employer = party.find_employer(state, request, retainer=candidate.name)
    cha = request.options.get("cha", employer.cha if employer else None)
    _require_room(state, loyalty, employer, cha)

    rolling = Rolling(context, request, [rule])
    if "offer" not in request.options and "reputation" not in request.options:
        title = name or "The offer"
        rolling.ask(social_question(title, rule, wants_charisma=cha is None, leaving_out=[one.id for one in terms]))
    if cha is None and (cha := rolling.answer.cha) is not None:
        _require_room(state, loyalty, employer, cha)
    start = social.by_charisma(loyalty.start, loyalty.average_charisma if cha is None else cha)
    # The ruleset's own table has vouched for this Charisma, and a borrowed one may stop short of it.
    within_table = min(cha, max(rule.charisma)) if cha and lender and rule.charisma else cha
    extra = social.charisma(rule, within_table, catalog) + rolling.modifier
    setup = rolls.prepare(rule, None, rolling.choices(situations.offered(rule)) + terms, extra)
    made = social.offer(candidate.name or "Candidate", ruleset, lender, setup, rolling.roller)
    rolling.finish()

    band, service = made.rolls[-1].band, None
    if band.hired:
        service = replace(
            new_service(context, start + band.loyalty, employer, band.morale),
            hp=request.options.get("hp", candidate.max_hp),
        )
        state = state.with_characters(replace(candidate, role="retainer", service=service, captivity=None))
    aftermath: list[Event] = []
    if name and employer and (service or cha is not None):
        employer, base_moved = with_new_base(context, replace(employer, cha=cha))
        aftermath = [*party.announce_if_new(state, employer), *base_moved]
        state = state.with_characters(employer)
    grudge_in = place if name and band.ill_will else None
    if grudge_in and not (town := state.faction(grudge_in) or Faction(grudge_in)).ill_will:
        state = state.with_faction(town.offended(f"the offer to {name} gave offence"))
    result = HireResult(
        working=made.rolls[-1],
        made=made.rolls,
        p_hire=made.p_hire,
        service=service,
        is_stored=bool(name),
        grudge_in=grudge_in,
        aftermath=tuple(aftermath),
    )
    return Change(state, result.as_events(), result)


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
        raise MoraleError(
            f"{employer.name} has {counted(have, 'retainer')}, the limit for Charisma {cha}; dismiss one first"
        )


def _candidate(state: CampaignState, name: str) -> Character:
    """Give someone new, or a prisoner or an outsider who may be won over."""
    known = state.character(name) if name else None
    if known and known.role in ("retainer", "player"):
        raise MoraleError(f"there is a {known.role} '{known.name}' already; choose another name")
    return known or Character(name, "retainer")
