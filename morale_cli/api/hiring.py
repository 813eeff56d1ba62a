"""An offer of work, and what the campaign keeps of it."""

from fractions import Fraction
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import rows
from morale_cli.api.results import RollResult
from morale_cli.api.rows import JsonRow
from morale_cli.api.session import RollSettings, Session
from morale_cli.campaign.events import Event, Rolled
from morale_cli.campaign.model import CampaignState, Character, Service
from morale_cli.engine import rolls, situations, social
from morale_cli.engine.rolls import Result
from morale_cli.engine.situations import Choice, Choices, own_modifier
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.people import read_new_name
from morale_cli.grammar.tokens import Words, as_words, without_situations
from morale_cli.names import NameIndex, name_key
from morale_cli.rules.model import Hiring, Loyalty, Ruleset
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
        return [Rolled(self.name, self.text, tuple(str(result.throw) for result in self.made), self.modifier)]


class _Offer(Struct, frozen=True, kw_only=True):
    name: str
    cha: int | None
    terms: Choices
    has_terms: bool  # whether anything was said of the offer, so that nothing need be asked
    employer: str | None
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
    words, typed = without_situations(as_words(name), lambda word: word.partition("=")[0] in known, lambda _: False)
    session.add_situations(typed)
    if reputation is not None and reputation > 0:
        raise UsageError("`reputation=` is for a bad name, so it is negative; for a good one use `mod=`")
    levels = {_OFFER: offer, _BAD_NAME: -(reputation or 0)}
    request = _Offer(
        name=read_new_name(words, "retainer") if words else "",
        cha=cha,
        terms=tuple(situations.choose(f"{id}={n}", known) for id, n in levels.items() if n),
        has_terms=(cha, offer, reputation) != (None, None, None),
        employer=employer,
        place=place,
    )
    if not request.name:
        return _make_offer(session, request, session.state if employer or place else CampaignState())[1]
    from morale_cli.campaign.store import Change

    def step(state: CampaignState) -> Change[HireResult]:
        state, result = _make_offer(session, request, state)
        return Change(state, result.as_events(), result)

    return session.change("hire", step).result


def _make_offer(session: Session, offer: _Offer, state: CampaignState) -> tuple[CampaignState, HireResult]:
    ruleset, catalog = session.ruleset, session.catalog
    rule, lender = social.rule_for(ruleset, "hiring", catalog)
    loyalty, _ = social.loyalty_rule(ruleset, catalog)
    candidate = _candidate(state, offer.name)
    employer = find_employer(state, offer.employer, offer.cha)
    if employer and name_key(employer.name) == name_key(offer.name):
        raise UsageError(f"{employer.name} cannot hire themselves")
    cha = employer.cha if employer else offer.cha
    require_room(state, loyalty, employer)
    if session.should_ask and not offer.has_terms:
        from morale_cli.api.questions import social_question

        question = social_question(offer.name or "The offer", rule, wants_charisma=cha is None)
        cha = session.ask_conditions(question).cha or cha
        employer = replace(employer, cha=cha) if employer else None
        require_room(state, loyalty, employer)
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
        state = state.with_characters(replace(candidate, role="retainer", service=service, captivity=None))
    if employer and (service or employer.cha is not None):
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


def find_employer(state: CampaignState, typed: str | None, cha: int | None = None) -> Character | None:
    """The character of that name, with this Charisma if one is given. An unknown name is a new player."""
    if not typed or not typed.strip():
        return None
    employer = state.character(typed)
    if employer is None:
        players = NameIndex(one for one in state.characters if one.role == "player")
        if cha is None and (near := players.begun_by(typed)):
            raise MoraleError(f"no player '{typed}'; did you mean {near[0].name}? A new one takes a `cha=`")
        employer = Character(typed.strip(), "player")
    return employer if cha is None else replace(employer, cha=cha)


def require_room(state: CampaignState, rule: Loyalty, employer: Character | None) -> None:
    if employer is None or employer.cha is None:
        return
    employers = [name_key(one.service.employer or "") for one in state.characters if one.service]
    have = employers.count(name_key(employer.name))
    if have >= social.by_charisma(rule.most, employer.cha):
        raise MoraleError(
            f"{employer.name} has {counted(have, 'retainer')}, the limit for Charisma {employer.cha}; dismiss one first"
        )
