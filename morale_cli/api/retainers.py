"""The retainers of the party, and their loyalty. Each method is one command of `morale retainer`."""

from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import dice, limits
from morale_cli.api import employers, hiring
from morale_cli.api.party import PartyReport, Person, named, party_change
from morale_cli.api.results import CheckResult
from morale_cli.api.session import RollSettings, Session, Settings
from morale_cli.campaign import events
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import CampaignState, Character, Service
from morale_cli.campaign.store import Change
from morale_cli.engine import rolls, situations, social
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choice, own_modifier
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.people import read_new_name, read_people, read_person
from morale_cli.grammar.tokens import ALL, Words, as_words, without_situations
from morale_cli.rules.model import Loyalty, Ruleset, Situation

AFTER_ADVENTURE = "after-adventure"
"""The situation in which a retainer who fails quits."""


class LoyaltyResult(CheckResult, frozen=True, kw_only=True):
    leaves: bool = False  # whether the retainer is now off the roster

    def to_dict(self) -> dict[str, object]:
        return {**CheckResult.to_dict(self), "leaves": self.leaves}


class _Rules(Struct, frozen=True):
    ruleset: Ruleset
    rule: Loyalty
    lender: Ruleset | None


def _roster(state: CampaignState) -> list[Character]:
    return [one for one in state.characters if one.service]


def _service(retainer: Character) -> Service:
    assert retainer.service is not None
    return retainer.service


class Retainers:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def roster(self) -> list[Person]:
        return [Person(one) for one in _roster(Session(self._settings).state)]

    def add(
        self,
        name: Words,
        *,
        loyalty: int,
        employer: str | None = None,
        morale: int | None = None,
        hp: int | None = None,
    ) -> PartyReport:
        """Enter someone who was hired before today. The loyalty is on the scale of the ruleset in use."""
        session = Session(self._settings)
        new_name = read_new_name(as_words(name), "retainer")

        def step(state: CampaignState) -> Change[PartyReport]:
            known = state.character(new_name)
            if known and known.service:
                raise MoraleError(f"there is a retainer '{known.name}' already; change them with 'morale retainer set'")
            ruleset = session.ruleset
            patron = employers.find_employer(state, (employer or "").split(), retainer=new_name, ruleset=ruleset)
            newcomer = known or Character(new_name, "retainer")
            service = hiring.new_service(session, ruleset, session.kept_rules.follow(ruleset), loyalty, patron, 0)
            service = _with_figures(replace(service, hp=newcomer.max_hp), loyalty=loyalty, morale=morale, hp=hp)
            added = replace(newcomer, role="retainer", service=service, captivity=None)
            happened = employers.announce_if_new(state, patron)
            happened.append(events.Joined(added.name, "retainer", (("loyalty", loyalty),)))
            return party_change(state.with_characters(*filter(None, [patron]), added), happened, [added])

        return session.change("retainer add", step).result

    def set(
        self,
        name: Words,
        *,
        loyalty: int | None = None,
        employer: str | None = None,
        morale: int | None = None,
        hp: int | None = None,
    ) -> PartyReport:
        """Give a retainer another loyalty, employer, morale or hit points."""
        if (loyalty, employer, morale, hp) == (None, None, None, None):
            raise UsageError("give a `loyalty=`, an `employer=`, a `morale=` or `hp=`")
        session = Session(self._settings)

        def step(state: CampaignState) -> Change[PartyReport]:
            retainer = read_person(as_words(name), _roster(state), "retainer")
            old = _service(retainer)
            new = _with_figures(old, loyalty=loyalty, morale=morale, hp=hp)
            patron = employers.find_employer(
                state, (employer or "").split(), retainer=retainer.name, ruleset=session.ruleset
            )
            happened = employers.announce_if_new(state, patron)
            changes = [("loyalty", old.loyalty, loyalty), ("morale", old.morale, morale), ("hp", old.hp, hp)]
            happened += [
                events.FigureSet(retainer.name, figure, was, now) for figure, was, now in changes if now is not None
            ]
            if patron:
                state, new = state.with_characters(patron), replace(new, employer=patron.name)
                happened.append(events.FigureSet(retainer.name, "employer", old.employer, patron.name))
            retainer = replace(retainer, service=new)
            return party_change(state.with_characters(retainer), happened, [retainer])

        return session.change("retainer set", step).result

    def adjust(self, name: Words, by: int, *, reason: str = "") -> PartyReport:
        """Raise or lower a loyalty."""

        def step(state: CampaignState) -> Change[PartyReport]:
            retainer = read_person(as_words(name), _roster(state), "retainer")
            old = _service(retainer)
            retainer = replace(retainer, service=_with_figures(old, loyalty=old.loyalty + by))
            happened = events.FigureSet(retainer.name, "loyalty", old.loyalty, old.loyalty + by, reason)
            return party_change(state.with_characters(retainer), [happened], [retainer])

        return Session(self._settings).change("retainer adjust", step).result

    def dismiss(self, names: Words) -> PartyReport:
        """Take retainers off the roster. Each name must be whole."""

        def step(state: CampaignState) -> Change[PartyReport]:
            gone = tuple(one.name for one in read_people(named(names), _roster(state), "retainer", whole_names=True))
            state = state.without_characters(gone)
            return party_change(state, [events.Left(gone, "dismissed")], _roster(state))

        return Session(self._settings).change("retainer dismiss", step).result

    def loyalty(
        self, names: Words = "", *, after_adventure: bool = False, **settings: Unpack[RollSettings]
    ) -> list[LoyaltyResult]:
        """Test the loyalty of some, or of all. After an adventure, one who fails quits."""
        given: RollSettings = {**self._settings, **settings}
        session = Session(given)
        if after_adventure:
            session.add_situations([AFTER_ADVENTURE])
        return session.change("retainer loyalty", lambda state: _test_loyalty(session, state, as_words(names))).result


def _with_figures(
    service: Service, *, loyalty: int | None, morale: int | None = None, hp: int | None = None
) -> Service:
    if loyalty is not None:
        highest = max(dice.weights(dice.parse(service.dice)))
        if abs(loyalty) > 2 * highest:
            raise UsageError(f"a loyalty of {loyalty} cannot be rolled on {service.dice}; is the `ruleset=` right?")
        service = replace(service, loyalty=loyalty)
    if morale is not None:
        if service.morale is None:
            raise UsageError("under these rules a retainer has no morale apart from its loyalty")
        service = replace(service, morale=morale)
    if hp is not None:
        if not 1 <= hp <= limits.NUMBER:
            raise UsageError(f"`hp=` runs from 1 to {limits.NUMBER:,}")
        service = replace(service, hp=hp)
    return service


def _rules_for(session: Session, retainer: Character) -> _Rules:
    """The rules that it was hired under, or others that are named for this call and have the same scale."""
    ruleset = session.kept_rules.followed(_service(retainer).ruleset)
    own = _Rules(ruleset, *social.loyalty_rule(ruleset, session.catalog))
    if (chosen := session.chosen_ruleset) is None:
        return own
    other = _Rules(chosen, *social.loyalty_rule(chosen, session.catalog))
    if all(getattr(own.rule, key) == getattr(other.rule, key) for key in ("dice", "compare", "target")):
        return other
    session.note(
        f"{retainer.name} was hired under {ruleset.title}, whose loyalty is on another scale, and is checked so."
    )
    return own


def _test_loyalty(session: Session, state: CampaignState, words: list[str]) -> Change[list[LoyaltyResult]]:
    roster = _roster(state)
    if not roster:
        raise MoraleError("this campaign has no retainers yet")

    def is_situation(word: str) -> bool:
        return any(situations.is_situation_of(_rules_for(session, one).rule.situations, word) for one in roster)

    words, typed = without_situations(words, is_situation, lambda text: state.character(text) is not None)
    session.add_situations(typed)
    if words == [ALL]:
        words = []
    tested = read_people(words, roster, "retainer") or roster
    rules = [_rules_for(session, one) for one in tested]
    known: dict[str, Situation] = {}
    for one in rules:
        known |= situations.offered(one.rule)
    if session.should_ask:
        from morale_cli.api import questions

        title = questions.title_for([one.name for one in tested])
        question = questions.social_question(title, rules[0].rule)
        session.ask_conditions(replace(question, rules=[one.rule for one in rules], known=known))
    choices = session.choices(known)
    if Choice(AFTER_ADVENTURE) in choices:  # one who fails is removed, so part of a name is refused
        read_people(words, roster, "retainer", whole_names=True)
    roller = session.roller(*(one.rule for one in rules))
    results, happened = [], list[Event]()
    for retainer, one in zip(tested, rules, strict=True):
        service = _service(retainer)
        last_time = (Addend("from last time", service.next_check),) if service.next_check else ()
        setup = rolls.prepare(one.rule, Score(service.loyalty), choices, last_time + own_modifier(session.mod))
        result = rolls.make_roll(retainer.name, one.ruleset, setup, roller, lender=one.lender)
        leaves = result.band.leaves or (not result.band.holds and Choice(AFTER_ADVENTURE) in choices)
        results.append(LoyaltyResult(working=result, leaves=leaves))
        happened += results[-1].as_events()
        service = replace(service, loyalty=service.loyalty + result.band.loyalty, next_check=result.band.next_time)
        state = state.with_characters(replace(retainer, service=service))
    session.note_unused(roller)
    if gone := tuple(result.name for result in results if result.leaves):
        state = state.without_characters(gone)
        happened.append(events.Left(gone, "quit"))
    return Change(state, happened, results)
