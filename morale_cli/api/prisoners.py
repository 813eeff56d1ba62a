"""The party's prisoners: questioning them, and letting them go."""

from collections.abc import Sequence
from typing import Unpack

from morale_cli.api import questions
from morale_cli.api.calls import RollSettings, Words
from morale_cli.api.context import Context
from morale_cli.api.lookup import MonsterLookup
from morale_cli.api.parts import CampaignPart
from morale_cli.api.party import PartyReport, party_change
from morale_cli.api.results import CheckResult
from morale_cli.api.rolling import Rolling
from morale_cli.campaign.aftermath import prisoners_called
from morale_cli.campaign.model import Character
from morale_cli.campaign.store import Change
from morale_cli.engine import checks, prisoners, rolls
from morale_cli.engine.subjects import Subject
from morale_cli.errors import UsageError, either
from morale_cli.fight.events import Released
from morale_cli.fight.referee import check_of
from morale_cli.grammar.people import EVERYONE
from morale_cli.grammar.requests import Request
from morale_cli.rules.model import Ruleset


class Prisoners(CampaignPart):
    """`who` is a prisoner's name, a kind such as `"orc"` or `"orcs"`, or `"all"`. The only one needs no name."""

    def question(self, who: Words = "", **settings: Unpack[RollSettings]) -> list[CheckResult]:
        """Roll whether prisoners talk or keep silent, under the rules that each was taken under."""
        return self._change("question", _question, who, **settings)

    def release(self, who: Words = "") -> PartyReport:
        """Let prisoners go. The report has those who are still held."""
        return self._change("release", _release, who)


def _held(characters: Sequence[Character]) -> list[Character]:
    return [one for one in characters if one.captivity]


def _meant(context: Context, request: Request) -> list[Character]:
    held = _held(context.state.characters)
    if not request.words and len(held) > 1:
        raise UsageError(f"say which prisoner: {either([*(one.name for one in held), EVERYONE])}")
    found = [one for typed in request.words for one in (held if typed == EVERYONE else prisoners_called(typed, held))]
    return list({one.name: one for one in found or held}.values())


def _release(context: Context, request: Request) -> Change[PartyReport]:
    names = tuple(one.name for one in _meant(context, request))
    state = context.state.without_characters(names)
    return party_change(state, [Released(names)], _held(state.characters))


def _subject(context: Context, prisoner: Character) -> tuple[Ruleset, Subject]:
    """Give a prisoner's rules, and the prisoner as one who checks. One who had a pool rolls its Bravery."""
    assert prisoner.captivity is not None
    own = context.kept_rules.of_terms(prisoner.captivity)
    ruleset = context.chosen_ruleset or own
    if ruleset.morale and (subject := MonsterLookup(context, ruleset).subject_of(prisoner)):
        return ruleset, subject
    return own, Subject(prisoner.captivity.monster.as_monster(prisoner.name), prisoner.captivity.score)


def _question(context: Context, request: Request) -> Change[list[CheckResult]]:
    questioned = [_subject(context, one) for one in _meant(context, request)]
    rules = [check_of(ruleset) for ruleset, _ in questioned]
    subjects = [subject for _, subject in questioned]
    known = {
        id: one for rule in rules for id, one in checks.known_situations(rule, [who.score for who in subjects]).items()
    }
    rolling = Rolling(context, request, rules)
    if not all(subject.score.fixed for subject in subjects):
        title = questions.title_for([subject.monster.name for subject in subjects])
        suggestions = questions.suggestions(rules[0], subjects)
        rolling.ask(questions.Question(title=title, rules=rules, known=known, suggestions=suggestions))
    choices = rolling.choices(known)
    ways = [prisoners.questioning(ruleset, context.catalog) for ruleset, _ in questioned]
    setups = [
        prisoners.set_up(rule, way, subject, choices, rolling.modifier)
        for rule, subject, way in zip(rules, subjects, ways, strict=True)
    ]
    both_dice, results = rolls.gives_both_dice(setups, len(rolling.roller.unused)), []
    for (ruleset, subject), setup, way in zip(questioned, setups, ways, strict=True):
        name = subject.monster.name
        result = rolls.make_roll(name, ruleset, setup, rolling.roller, subject.monster, both_dice=both_dice)
        results.append(CheckResult(working=prisoners.questioned(result, way)))
    rolling.finish()
    return Change(context.state, [event for result in results for event in result.as_events()], results)
