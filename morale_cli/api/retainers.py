"""The retainers of the party, and their loyalty."""

from collections.abc import Sequence
from typing import Unpack

from msgspec.structs import replace

from morale_cli.api import party, questions
from morale_cli.api.calls import Call, RollSettings, Words, checked
from morale_cli.api.context import Context
from morale_cli.api.party import PartyReport, People, Person, names_in, party_change
from morale_cli.api.results import CheckResult
from morale_cli.api.rolling import Rolling
from morale_cli.campaign import events, people
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import CampaignState, Character, Service
from morale_cli.campaign.store import Change
from morale_cli.engine import rolls, situations, social
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choice
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.options import SITUATIONS
from morale_cli.grammar.requests import Request
from morale_cli.rules.model import Hiring, Ruleset

AFTER_ADVENTURE = Choice("after-adventure")
"""The situation in which a retainer who fails quits."""


class LoyaltyResult(CheckResult, frozen=True, kw_only=True):
    """A test of loyalty. `leaves` tells whether the retainer is now off the roster."""

    leaves: bool = False

    def to_dict(self) -> JsonRow:
        return {**CheckResult.to_dict(self), "leaves": self.leaves}


class Retainers(People):
    """The commands of `morale retainer`. Part of a name is enough, except where someone may leave."""

    def roster(self) -> list[Person]:
        """List the retainers."""
        return [Person(one) for one in _roster(self._read("retainer").context.state)]

    def add(
        self,
        name: Words,
        *,
        loyalty: int | None = None,
        employer: str | None = None,
        morale: int | None = None,
        hp: int | None = None,
    ) -> PartyReport:
        """Enter someone who was hired before today. The `loyalty` is on the scale of the ruleset in use."""
        return self._change("retainer add", _add, name, loyalty=loyalty, employer=employer, morale=morale, hp=hp)

    def adjust(self, name: Words, by: int | None = None, *, reason: str = "") -> PartyReport:
        """Raise or lower a loyalty `by` so much. The `reason` goes in the log."""
        if by is not None and not isinstance(name, Call):
            checked("by", by, int)
        return self._change("retainer adjust", _adjust, name, amount=by, reason=reason)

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
        loyalty=loyalty,
        ruleset=context.kept_rules.follow(ruleset),
        rules_copy=context.kept_rules.keep_copy(ruleset),
        dice=rule.dice,
        employer=employer.name if employer else None,
        morale=morale if isinstance(hiring, Hiring) and hiring.hires_check_morale else None,
        loyalty_is_morale=rule.is_morale,
    )


def _add(context: Context, request: Request) -> Change[PartyReport]:
    state, (name,), loyalty = context.state, names_in(request), request.number("loyalty")
    if loyalty is None:
        raise UsageError(f"give the `loyalty=` of {name}, or roll for them with 'morale hire'")
    known = state.character(name)
    if known and known.service:
        raise MoraleError(f"there is a retainer '{known.name}' already; change them with 'morale retainer set'")
    patron = party.find_employer(state, request, retainer=name)
    newcomer = known or Character(name, "retainer")
    service = party.with_terms(replace(new_service(context, loyalty, patron), hp=newcomer.max_hp), request)
    added = replace(newcomer, role="retainer", service=service, captivity=None)
    happened = [*party.announce_if_new(state, patron), events.Joined(added.name, "retainer", (("loyalty", loyalty),))]
    return party_change(state.with_characters(*filter(None, [patron]), added), happened, [added])


def _adjust(context: Context, request: Request) -> Change[PartyReport]:
    retainer = people.one_named(request.words, _roster(context.state), "retainer")
    old = _service(retainer)
    new = party.with_loyalty(old, old.loyalty + request.options["amount"])
    happened = events.FigureSet(retainer.name, "loyalty", old.loyalty, new.loyalty, request.text("reason") or "")
    retainer = replace(retainer, service=new)
    return party_change(context.state.with_characters(retainer), [happened], [retainer])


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
        working, service = results[place].working, _service(retainer)
        band = working.band
        leaves = band.leaves or (not band.holds and AFTER_ADVENTURE in working.setup.choices)
        results[place] = replace(results[place], leaves=leaves)
        happened += results[place].as_events()
        service = replace(service, loyalty=service.loyalty + band.loyalty, next_check=band.next_time)
        state = state.with_characters(replace(retainer, service=service))
    if gone := tuple(result.name for result in results if result.leaves):
        state = state.without_characters(gone)
        happened.append(events.Left(gone, "quit"))
    return Change(state, happened, results)


def roll_loyalty(context: Context, request: Request, retainers: Sequence[Character]) -> list[LoyaltyResult]:
    """Roll the loyalty of each of some retainers. Nothing is stored."""
    rulesets = [_ruleset_for(context, retainer) for retainer in retainers]
    rules_and_lenders = [social.loyalty_rule(ruleset, context.catalog) for ruleset in rulesets]
    rules = [rule for rule, _ in rules_and_lenders]
    known = {id: situation for rule in rules for id, situation in situations.offered(rule).items()}
    rolling = Rolling(context, request, rules)
    question = questions.social_question(questions.title_for([one.name for one in retainers]), rules[0])
    rolling.ask(replace(question, rules=rules, known=known))
    choices = rolling.choices(known)
    results = []
    for retainer, ruleset, (rule, lender) in zip(retainers, rulesets, rules_and_lenders, strict=True):
        service = _service(retainer)
        last_time = (Addend("from last time", service.next_check),) if service.next_check else ()
        setup = rolls.prepare(rule, Score(service.loyalty), choices, last_time + rolling.modifier)
        results.append(
            LoyaltyResult(working=rolls.make_roll(retainer.name, ruleset, setup, rolling.roller, lender=lender))
        )
    rolling.finish()
    return results


def _ruleset_for(context: Context, retainer: Character) -> Ruleset:
    """Give the rules that it was hired under, or others that are named for this call and have the same scale."""
    own = context.kept_rules.of_terms(_service(retainer))
    chosen = context.chosen_ruleset or own
    own_rule, chosen_rule = (social.loyalty_rule(ruleset, context.catalog)[0] for ruleset in (own, chosen))
    if all(getattr(own_rule, key) == getattr(chosen_rule, key) for key in ("dice", "compare", "target")):
        return chosen
    context.note(f"{retainer.name} was hired under {own.title}, whose loyalty is on another scale, and is checked so.")
    return own
