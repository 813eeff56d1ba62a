"""What the GM says of a roll: situations, a modifier and real dice, by flag or at a prompt."""

from collections.abc import Iterable, Mapping, Sequence

from morale_cli import limits
from morale_cli.commands.session import Session
from morale_cli.dice import Roller
from morale_cli.engine import checks, rolls, situations
from morale_cli.engine.checks import Subject
from morale_cli.engine.situations import Addend, Choice, Choices, UnknownSituation
from morale_cli.rules.model import Morale, Roll, Situation

Conditions = tuple[Choices, tuple[Addend, ...]]

_MODIFIER, _CHARISMA = "your modifier", "Charisma"


def roller(session: Session, *rules: Roll) -> Roller:
    given = list(session.option("rolls") or ())
    rolls.require_possible(rules, given)
    return Roller(given, session.option("seed"))


def note_unused(session: Session, dice: Roller) -> None:
    if dice.unused:
        session.notes.append(f"--roll {', '.join(map(str, dice.unused))} was not needed, and is set aside.")


def _own(mod: int | None) -> tuple[Addend, ...]:
    return (Addend("modifier", mod),) if mod else ()


def given(session: Session, known: Mapping[str, Situation]) -> Conditions:
    typed = [part for word in session.option("situations") or () for part in word.split(",")]
    return tuple(situations.choose(word, known) for word in typed), _own(session.option("mod"))


def should_ask(session: Session) -> bool:
    said = any(session.option(name) is not None for name in ("situations", "mod", "rolls"))
    return session.interactive and not said


def ask(
    session: Session, title: str, rule: Roll, known: Mapping[str, Situation], with_charisma: bool = False
) -> tuple[Conditions, int | None]:
    """The conditions, and a Charisma if one is wanted, from one screen."""
    from morale_cli.ui import prompts
    from morale_cli.ui.views.rulesets import worth

    options = {
        id: prompts.Option(
            worth(situation),
            situation.text or situations.describe(rule, id),
            (situation.min, situation.max) if situation.takes else None,
            "" if situation.stands_in else "0" if situation.damage else "1",
        )
        for id, situation in known.items()
    }
    if with_charisma:
        options = {
            _CHARISMA: prompts.Option(
                "N", "the speaker's score", (min(rule.charisma, default=0), max(rule.charisma, default=100))
            ),
            **options,
        }
    options[_MODIFIER] = prompts.Option("N", "positive helps", (-limits.NUMBER + 1, limits.NUMBER - 1))
    ticked = prompts.situations(title, options)
    mod, cha = ticked.pop(_MODIFIER, None), ticked.pop(_CHARISMA, None)
    choices = tuple(Choice(id, n) for id, n in ticked.items())
    flags = [word for choice in choices for word in ("-s", str(choice))]
    flags += ["-m", str(mod)] * bool(mod) + ["--cha", str(cha)] * (cha is not None)
    session.answers += flags or ["--no-input"] * (not session.at_table)
    return (choices, _own(mod)), cha


def title(names: Sequence[str]) -> str:
    return ", ".join(names) if 0 < len(names) <= 2 else "Situations"


def for_subjects(
    session: Session, check: Morale, subjects: Iterable[Subject], may_ask: bool = True
) -> tuple[Iterable[Subject], Conditions]:
    """The conditions of a check. A stream is read ahead only if it must supply a situation."""
    if not isinstance(subjects, list):
        try:
            if may_ask and should_ask(session):
                return subjects, ask(session, title([]), check, situations.offered(check))[0]
            return subjects, given(session, situations.offered(check))
        except UnknownSituation:
            subjects = list(subjects)
    known = checks.known_situations(check, (who.score for who in subjects))
    if may_ask and should_ask(session) and not all(who.score.fixed for who in subjects):
        return subjects, ask(session, title([who.monster.name for who in subjects]), check, known)[0]
    return subjects, given(session, known) if subjects else ((), ())
