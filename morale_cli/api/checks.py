"""The morale check, outside a fight."""

from collections.abc import Iterable, Iterator
from typing import Unpack

from msgspec.structs import replace

from morale_cli.api import subjects
from morale_cli.api.results import CheckResult
from morale_cli.api.session import RollSettings, Session
from morale_cli.api.subjects import Entrant
from morale_cli.engine import checks, rolls, scales
from morale_cli.engine.games import stand_in_edition
from morale_cli.engine.situations import own_modifier
from morale_cli.engine.subjects import Subject
from morale_cli.errors import UsageError
from morale_cli.grammar.tokens import Words
from morale_cli.rules.model import Morale
from morale_cli.words import whole_number


def check(
    who: Words = "", *, score: str | int | None = None, hp: str | int | None = None, **settings: Unpack[RollSettings]
) -> CheckResult:
    """Roll one morale check, for a monster or for a bare `score`. `hp` gives its wounds, as in "12/20"."""
    return subjects.only_result(check_each(who, score=score, hp=hp, **settings), "check_each")


def check_each(
    who: Words = "", *, score: str | int | None = None, hp: str | int | None = None, **settings: Unpack[RollSettings]
) -> Iterator[CheckResult]:
    """Roll a check for each monster named, or with no names for each in `files`, as they are read."""
    session = Session(settings)
    lookup, phrase = subjects.lookup_for_checks(session, who)
    session.add_situations(phrase.situations)
    ruleset, catalog = lookup.ruleset, session.catalog
    rule = scales.morale_of(ruleset)
    roller = session.roller(rule)
    found = subjects.entrants(session, lookup, phrase, None if score is None else str(score), roller)
    if session.should_ask:
        _ask(session, rule, found)
        roller.unused.extend(session.rolls)
    found, choices = subjects.with_choices(session, rule, found)
    extra = own_modifier(session.mod)

    def roll(entrant: Entrant) -> CheckResult:
        subject = entrant.subject if hp is None else _wounded(entrant.subject, str(hp))
        monster = subject.monster
        setup = checks.set_up(rule, subject, choices, extra)
        return CheckResult(
            working=rolls.make_roll(monster.name, ruleset, setup, roller, monster),
            count=entrant.count,
            stand_in=stand_in_edition(monster, subject.score, ruleset, catalog),
        )

    yield from session.each(found, roll)
    session.note_unused(roller)


def _ask(session: Session, rule: Morale, found: Iterable[Entrant]) -> None:
    from morale_cli.api import questions

    named = [entrant.subject for entrant in found] if isinstance(found, list) else []
    if isinstance(found, list) and all(subject.score.fixed for subject in named):
        return
    question = questions.Question(
        title=questions.title_for([subject.monster.name for subject in named]),
        rules=[rule],
        known=checks.known_situations(rule, [subject.score for subject in named]),
        suggestions=questions.suggestions(rule, named),
    )
    session.ask_conditions(question)


def _wounded(subject: Subject, typed: str) -> Subject:
    """The subject with the hit points that it has left: `12/20`, or `12` of its usual ones."""
    left_text, slash, max_text = typed.partition("/")
    left = whole_number(left_text)
    max_hp = whole_number(max_text) if slash else subject.max_hp or subject.monster.hit_points()
    if left is None or max_hp is None or not 0 <= left <= max_hp or max_hp < 1:
        raise UsageError(f"`hp=` {typed}: give the hit points left and the most that it has, as in 12/20")
    return replace(subject, hp=left, max_hp=max_hp)
