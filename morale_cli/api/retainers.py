"""The retainers of the party, and their loyalty."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Unpack

from msgspec.structs import replace

from morale_cli.api import party, pay, questions
from morale_cli.api.calls import RollSettings, Words
from morale_cli.api.context import Context
from morale_cli.api.party import PartyReport, People, Person, names_in, party_change
from morale_cli.api.pay import Payment, share_of
from morale_cli.api.results import CheckResult
from morale_cli.api.rolling import Rolling
from morale_cli.campaign import events, history, people
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import CampaignState, Character, Service
from morale_cli.campaign.store import Change
from morale_cli.engine import rolls, scales, situations, social
from morale_cli.engine.rolls import Result
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choice
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.options import SITUATIONS
from morale_cli.grammar.requests import Request
from morale_cli.rules.model import Hiring, Roll, Ruleset, Situation

AFTER_ADVENTURE = Choice("after-adventure")
"""The situation in which a retainer who fails quits."""


class LoyaltyResult(CheckResult, frozen=True, kw_only=True):
    """A test of loyalty. `leaves` tells whether the retainer is now off the roster."""

    leaves: bool = False

    def to_dict(self) -> JsonRow:
        return {**CheckResult.to_dict(self), "leaves": self.leaves}

    def as_events(self) -> list[Event]:
        return [replace(rolled, is_disloyal=not self.holds) for rolled in CheckResult.as_events(self)]


class Card(Person, frozen=True):
    """One of the party in full. `share` is the one that applies, and `history` is what the log has of their service."""

    share: Fraction | None = None
    history: tuple[str, ...] = ()

    def to_dict(self) -> JsonRow:
        share = None if self.share is None else str(self.share)
        return {**Person.to_dict(self), "share": share, "history": list(self.history)}


class Retainers(People):
    """The commands of `morale retainer`. Part of a name is enough, except where someone may leave."""

    def roster(self) -> list[Person]:
        """List the retainers."""
        return [Person(one) for one in _roster(self._read("retainer").context.state)]

    def cards(self, names: Words) -> list[Card]:
        """Give the terms of some retainers, each with the story of their loyalty."""
        context, request = self._read("retainer", names)
        named = people.named(names_in(request), _roster(context.state), "retainer")
        log = context.store.entries(None)
        return [Card(one, share_of(context, one), tuple(history.of_retainer(one.name, log))) for one in named]

    def add(
        self,
        name: Words,
        *,
        loyalty: int | None = None,
        employer: str | None = None,
        morale: int | None = None,
        hp: int | None = None,
        job: str | None = None,
        wage: party.Amount | None = None,
        share: party.Amount | None = None,
    ) -> PartyReport:
        """Enter someone who was hired before today. The `loyalty` is on the scale of the ruleset in use."""
        terms = {"loyalty": loyalty, "employer": employer, "morale": morale, "hp": hp, "job": job}
        return self._change("retainer add", _add, name, **terms, **party.as_typed(wage, share))

    def adjust(self, names: Words, by: int | None = None, *, reason: str = "") -> PartyReport:
        """Raise or lower the loyalty of some, or of `"all"`, `by` so much. The `reason` goes on their cards."""
        return self._change("retainer adjust", _adjust, names, amount=by, reason=reason)

    def shares(self, treasure: Words | int, who: str | Sequence[str] = ()) -> list[Payment]:
        """Divide `treasure` among the players and the retainers, or among those in `who`. Amounts are rounded down."""
        return self._pay("shares", pay.divide, treasure, who)

    def wages(self, days: Words | int, who: str | Sequence[str] = ()) -> list[Payment]:
        """Work out what the retainers, or those in `who`, are owed for some `days`."""
        return self._pay("wages", pay.pay_wages, days, who)

    def _pay(self, command: str, step: pay.Step, amount: Words | int, who: str | Sequence[str]) -> list[Payment]:
        if type(amount) is int:
            return self._change(command, step, who, amount=amount)
        if who:
            raise TypeError("with names apart, the amount must be int")
        return self._change(command, step, amount)

    def dismiss(self, names: Words) -> PartyReport:
        """Take retainers off the roster."""
        return self._change("retainer dismiss", _dismiss, names)

    def loyalty(
        self, names: Words = "", *, after_adventure: bool = False, **settings: Unpack[RollSettings]
    ) -> list[LoyaltyResult]:
        """Test the loyalty of some, or of all. With `after_adventure`, one who fails quits."""
        return self._change("retainer loyalty", _test_loyalty, names, after_adventure=after_adventure, **settings)


def _roster(state: CampaignState) -> list[Character]:
    return [one for one in state.characters if one.service]


def _service(retainer: Character) -> Service:
    assert retainer.service is not None
    return retainer.service


def new_service(context: Context, loyalty: int, employer: Character | None, morale: int = 0) -> Service:
    """Make the terms of a new retainer. `morale` counts only where the rules give retainers one of their own."""
    ruleset = context.ruleset
    hiring, _ = social.rule_for(ruleset, "hiring", context.catalog)
    rule, _ = social.loyalty_rule(ruleset, context.catalog)
    return Service(
        loyalty=loyalty if social.has_loyalty(ruleset) else None,
        ruleset=context.kept_rules.follow(ruleset),
        rules_copy=context.kept_rules.keep_copy(ruleset),
        dice=rule.dice,
        employer=employer.name if employer else None,
        morale=morale if isinstance(hiring, Hiring) and hiring.hires_check_morale else None,
        loyalty_is_morale=rule.is_morale,
    )


def taken_on(candidate: Character, service: Service, request: Request) -> Character:
    """Make someone a retainer, with any terms that are in a request. A prisoner who is won over is still hurt."""
    if candidate.hp is not None and candidate.max_hp is not None:
        service = replace(service, hp=candidate.max_hp, wounds=candidate.max_hp - candidate.hp)
    return replace(candidate, role="retainer", service=party.with_terms(service, request), captivity=None)


def joining(retainer: Character) -> Event:
    """Give the event by which a retainer comes onto the roster."""
    service = _service(retainer)
    figures = {"loyalty": service.loyalty, "morale": service.morale, "job": service.job}
    return events.Joined(retainer.name, "retainer", tuple((name, n) for name, n in figures.items() if n is not None))


def _add(context: Context, request: Request) -> Change[PartyReport]:
    state, (name,), loyalty = context.state, names_in(request), request.number("loyalty")
    if loyalty is None and social.has_loyalty(context.ruleset):
        raise UsageError(f"give the `loyalty=` of {name}, or roll for them with 'morale hire'")
    known = state.character(name)
    if known and known.service:
        raise MoraleError(f"there is a retainer '{known.name}' already; change them with 'morale retainer set'")
    patron = party.find_employer(state, request, retainer=name)
    added = taken_on(known or Character(name, "retainer"), new_service(context, loyalty or 0, patron), request)
    happened = [*party.announce_if_new(state, patron), joining(added)]
    return party_change(state.with_characters(*filter(None, [patron]), added), happened, [added])


def _adjust(context: Context, request: Request) -> Change[PartyReport]:
    """A retainer who has no loyalty has its morale changed."""
    by, reason = request.number("amount"), request.text("reason") or ""
    if by is None:
        raise UsageError("give the change with its sign, as in 'Hilda -1'")
    changed, happened = [], list[Event]()
    for retainer in people.in_text(" ".join(names_in(request)), _roster(context.state), "retainer"):
        old = _service(retainer)
        if old.loyalty is None:
            figure, before = "morale", old.morale or 0
            new = replace(old, morale=before + by)
        else:
            figure, before = "loyalty", old.loyalty
            new = party.with_loyalty(old, before + by)
        changed.append(replace(retainer, service=new))
        happened.append(events.FigureSet(retainer.name, figure, before, before + by, reason))
    if not changed:
        raise MoraleError("this campaign has no retainers yet")
    return party_change(context.state.with_characters(*changed), happened, changed)


def _dismiss(context: Context, request: Request) -> Change[PartyReport]:
    gone = tuple(one.name for one in people.named(names_in(request), _roster(context.state), "retainer", whole=True))
    state = context.state.without_characters(gone)
    return party_change(state, [events.Left(gone, "dismissed")], _roster(state))


def _test_loyalty(context: Context, request: Request) -> Change[list[LoyaltyResult]]:
    state = context.state
    if request.flag("after_adventure"):
        request = replace(request, options=dict(request.options))
        request.put(SITUATIONS, AFTER_ADVENTURE.id)
    tested = people.named(request.words, _roster(state), "retainer") or _roster(state)
    results = roll_loyalty(context, request, tested)
    if any(AFTER_ADVENTURE in result.working.setup.choices for result in results):
        people.named(request.words, _roster(state), "retainer", whole=True)  # nobody quits by a part of their name
    happened: list[Event] = []
    for place, retainer in enumerate(tested):
        working = results[place].working
        band = working.band
        leaves = band.leaves or (not band.holds and AFTER_ADVENTURE in working.setup.choices)
        results[place] = replace(results[place], leaves=leaves)
        happened += results[place].as_events()
        before, after = _service(retainer), _after_test(_service(retainer), working)
        if after.loyalty is not None and after.loyalty != before.loyalty and not leaves:
            causes = [one.id for one in working.setup.choices if working.setup.rule.situations[one.id].loyalty]
            reason = ", ".join([*causes, str(working.outcome)] if band.loyalty else causes)
            happened.append(events.FigureSet(retainer.name, "loyalty", before.loyalty, after.loyalty, reason))
        state = state.with_characters(replace(retainer, service=after))
    if gone := tuple(result.name for result in results if result.leaves):
        state = state.without_characters(gone)
        happened.append(events.Left(gone, "quit"))
    return Change(state, happened, results)


def _after_test(service: Service, test: Result) -> Service:
    """Give a retainer's terms after a test: what its outcome and its occasion add, and the situations that last."""
    known, choices = situations.offered(test.setup.rule), test.setup.choices
    service = replace(
        service,
        next_check=test.band.next_time,
        situations=tuple(str(choice) for choice in choices if known[choice.id].lasts),
    )
    if service.loyalty is None:
        return service
    return replace(service, loyalty=service.loyalty + test.band.loyalty + sum(known[one.id].loyalty for one in choices))


def roll_loyalty(context: Context, request: Request, retainers: Sequence[Character]) -> list[LoyaltyResult]:
    """Roll the loyalty of each of some retainers. Nothing is stored."""
    if not retainers:
        raise MoraleError("this campaign has no retainers yet")
    rulesets = [_ruleset_for(context, retainer) for retainer in retainers]
    tests = [_test_for(context, _service(one), ruleset) for one, ruleset in zip(retainers, rulesets, strict=True)]
    rules = [rule for rule, _ in tests]
    known = {id: situation for rule in rules for id, situation in situations.offered(rule).items()}
    rolling = Rolling(context, request, rules)
    question = questions.social_question(questions.title_for([one.name for one in retainers]), rules[0])
    rolling.ask(replace(question, rules=rules, known=known))
    choices = rolling.choices(known)
    results = []
    for retainer, ruleset, (rule, lender) in zip(retainers, rulesets, tests, strict=True):
        service = _service(retainer)
        last_time = (Addend("from last time", service.next_check),) if service.next_check else ()
        score = Score(service.morale if service.loyalty is None else service.loyalty)
        all_choices = social.with_lasting(rule, service.situations, choices)
        setup = rolls.prepare(rule, score, all_choices, last_time + rolling.modifier)
        results.append(
            LoyaltyResult(working=rolls.make_roll(retainer.name, ruleset, setup, rolling.roller, lender=lender))
        )
    rolling.finish()
    return results


def _test_for(context: Context, service: Service, ruleset: Ruleset) -> tuple[Roll, Ruleset | None]:
    """Give a retainer's test, and any lender of it. One who has no loyalty rolls morale, on the same occasions."""
    rule, lender = social.loyalty_rule(ruleset, context.catalog)
    if service.loyalty is not None:
        return rule, lender
    morale = scales.morale_of(ruleset)
    occasions = {id: Situation(text=one.text) for id, one in rule.situations.items()}
    return replace(morale, situations={**occasions, **morale.situations}), None


def _ruleset_for(context: Context, retainer: Character) -> Ruleset:
    """Give the rules that it was hired under, or others that are named for this call and have the same scale."""
    own = context.kept_rules.of_terms(_service(retainer))
    chosen = context.chosen_ruleset or own
    own_rule, chosen_rule = (social.loyalty_rule(ruleset, context.catalog)[0] for ruleset in (own, chosen))
    is_same_roll = all(getattr(own_rule, key) == getattr(chosen_rule, key) for key in ("dice", "compare", "target"))
    if is_same_roll and social.has_loyalty(own) == social.has_loyalty(chosen):
        return chosen
    context.note(f"{retainer.name} was hired under {own.title}, whose loyalty is on another scale, and is checked so.")
    return own
