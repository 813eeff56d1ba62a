"""An offer of work, and what the campaign keeps of it."""

from fractions import Fraction
from functools import partial
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import employers, rows
from morale_cli.api.results import RollResult
from morale_cli.api.rows import JsonRow
from morale_cli.api.session import RollSettings, Session
from morale_cli.campaign.events import Event, Rolled
from morale_cli.campaign.model import CampaignState, Character, Service
from morale_cli.engine import rolls, situations, social
from morale_cli.engine.rolls import Result
from morale_cli.engine.situations import Choice, Choices, own_modifier
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.offers import OfferReader
from morale_cli.grammar.people import read_new_name, stray_word
from morale_cli.grammar.tokens import Words, as_words
from morale_cli.names import name_key
from morale_cli.rules.model import Hiring, Ruleset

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


class _Offer(Struct, frozen=True, kw_only=True):
    name: str
    cha: int | None
    terms: Choices
    has_terms: bool  # whether anything was said of the offer, so that nothing need be asked
    employer: list[str]
    place: str | None


def hire(
    name: Words = "",
    *,
    cha: int | None = None,
    offer: int | None = None,
    reputation: int | None = None,
    employer: str | None = None,
    place: str | None = None,
    **settings: Unpack[RollSettings],
) -> HireResult:
    """Offer someone work. One who has a name and accepts joins the party. Without a name nothing is stored."""
    session = Session(settings)
    rule, _ = social.rule_for(session.ruleset, "hiring", session.catalog)
    known = situations.offered(rule)
    if reputation is not None and reputation > 0:
        raise UsageError("`reputation=` is for a bad name, so it is negative; for a good one use `mod=`")
    levels = {_OFFER: offer, _BAD_NAME: -(reputation or 0)}
    terms = tuple(situations.choose(f"{id}={n}", known) for id, n in levels.items() if n)
    reader = OfferReader(
        is_known=lambda text: session.state.character(text) is not None,
        is_situation=partial(situations.is_situation_of, known),
    )
    phrase = reader.read(as_words(name), employer=employer, place=place)
    session.add_situations(phrase.situations)
    request = _Offer(
        name=_candidates_name(session, phrase.candidate),
        cha=cha,
        terms=terms,
        has_terms=(cha, offer, reputation) != (None, None, None),
        employer=phrase.employer,
        place=_places_name(session, phrase.place),
    )
    if not request.name:
        return _make_offer(session, request, session.state if request.employer or request.place else CampaignState())[1]
    from morale_cli.campaign.store import Change

    def step(state: CampaignState) -> Change[HireResult]:
        state, result = _make_offer(session, request, state)
        return Change(state, result.as_events(), result)

    return session.change("hire", step).result


def _candidates_name(session: Session, words: list[str]) -> str:
    if not words:
        return ""
    if known := session.state.character(" ".join(words)):
        return known.name
    name = read_new_name(words, "retainer")
    if stray := stray_word(words, employers.situation_words(session.ruleset)):
        raise UsageError(
            f"'{stray}' has no use in an offer; give the terms as `offer=` or `mod=`, "
            f"or put '{name}' in quotes if it is all one name"
        )
    return name


def _places_name(session: Session, words: list[str]) -> str | None:
    name = " ".join(words)
    is_known = bool(words) and name_key(name) in session.state.ill_will
    if not is_known and (stray := stray_word(words, employers.situation_words(session.ruleset))):
        raise UsageError(f"'{stray}' has no use in an offer; give it a capital if the place is called '{name}'")
    return name or None


def _make_offer(session: Session, offer: _Offer, state: CampaignState) -> tuple[CampaignState, HireResult]:
    ruleset, catalog = session.ruleset, session.catalog
    rule, lender = social.rule_for(ruleset, "hiring", catalog)
    loyalty, _ = social.loyalty_rule(ruleset, catalog)
    candidate = _candidate(state, offer.name)
    employer = employers.find_employer(
        state, offer.employer, retainer=candidate.name, ruleset=ruleset, has_charisma=offer.cha is not None
    )
    if employer and offer.cha is not None:
        employer = replace(employer, cha=offer.cha)
    cha = employer.cha if employer else offer.cha
    employers.require_room(state, loyalty, employer)
    answered_cha = None
    if session.should_ask and not offer.has_terms:
        from morale_cli.api.questions import social_question

        question = social_question(offer.name or "The offer", rule, wants_charisma=cha is None)
        answered_cha = session.ask_conditions(question).cha
    if answered_cha is not None:
        cha = answered_cha
        employer = replace(employer, cha=cha) if employer else None
        employers.require_room(state, loyalty, employer)
    start = social.by_charisma(loyalty.start, loyalty.average_charisma if cha is None else cha)
    if cha and lender and rule.charisma:  # the ruleset's own table has vouched for it; a borrowed one may stop short
        cha = min(cha, max(rule.charisma))
    choices = session.choices(situations.offered(rule)) + offer.terms
    if offer.place and name_key(offer.place) in state.ill_will:
        choices += (Choice(_ILL_WILL),)
    setup = rolls.prepare(rule, None, choices, social.charisma(rule, cha, catalog) + own_modifier(session.mod))
    roller = session.roller(rule)
    made = social.offer(candidate.name or "Candidate", ruleset, lender, setup, roller)
    session.note_unused(roller)
    answer = made.rolls[-1]
    service = None
    if answer.band.hired:
        reference = session.kept_rules.follow(ruleset) if offer.name else ruleset.name
        service = new_service(session, ruleset, reference, start + answer.band.loyalty, employer, answer.band.morale)
        service = replace(service, hp=candidate.max_hp)
        state = state.with_characters(replace(candidate, role="retainer", service=service, captivity=None))
    aftermath: list[Event] = []
    if offer.name and employer and (service or employer.cha is not None):
        from morale_cli.api.pool_lookup import with_new_base

        employer, base_moved = with_new_base(session, employer)
        aftermath = [*employers.announce_if_new(state, employer), *base_moved]
        state = state.with_characters(employer)
    grudge_in = offer.place if offer.name and answer.band.ill_will else None
    if grudge_in and name_key(grudge_in) not in state.ill_will:
        state = replace(state, ill_will=(*state.ill_will, name_key(grudge_in)))
    result = HireResult(
        working=answer,
        made=made.rolls,
        p_hire=made.p_hire,
        service=service,
        is_stored=bool(offer.name),
        grudge_in=grudge_in,
        aftermath=tuple(aftermath),
    )
    return state, result


def new_service(
    session: Session, ruleset: Ruleset, reference: str, loyalty: int, employer: Character | None, morale: int
) -> Service:
    """The terms of a new retainer. `morale` counts only where the rules give retainers one of their own."""
    hiring, _ = social.rule_for(ruleset, "hiring", session.catalog)
    rule, _ = social.loyalty_rule(ruleset, session.catalog)
    return Service(
        loyalty=loyalty,
        ruleset=reference,
        dice=rule.dice,
        employer=employer.name if employer else None,
        morale=morale if isinstance(hiring, Hiring) and hiring.hires_check_morale else None,
        loyalty_is_morale=rule.is_morale,
    )


def _candidate(state: CampaignState, name: str) -> Character:
    """Someone new, or a prisoner or an outsider who may be won over."""
    known = state.character(name) if name else None
    if known and known.role in ("retainer", "player"):
        raise MoraleError(f"there is a {known.role} '{known.name}' already; choose another name")
    return known or Character(name, "retainer")
