"""What the library may ask the GM, and the `Asker` that a caller passes in to have it asked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from msgspec import Struct

from morale_cli.engine import checks, rolls, scales, situations
from morale_cli.engine.rolls import Setup
from morale_cli.engine.rule_words import worth
from morale_cli.engine.scales import Score
from morale_cli.engine.subjects import Subject
from morale_cli.errors import UsageError
from morale_cli.grammar.readings import read_answer
from morale_cli.grammar.requests import Answer
from morale_cli.grammar.tokens import faces_of
from morale_cli.rules.model import Morale, Roll, Situation
from morale_cli.words import counted

if TYPE_CHECKING:
    from morale_cli.api.results import CheckResult
    from morale_cli.campaign.events import Event


T = TypeVar("T")


class Suggestion(Struct, frozen=True):
    """A situation that could apply. With a `span` it takes a number, which is `default` unless one is given."""

    id: str
    worth: str
    text: str
    span: tuple[int, int] | None = None
    default: int | None = None


class Question(Struct, frozen=True, kw_only=True):
    """What applies to a roll that is about to be made?"""

    title: str
    rules: Sequence[Roll]
    known: Mapping[str, Situation]
    suggestions: Sequence[Suggestion]
    most_rolls: int | None = None
    charisma: tuple[int, int] | None = None  # the range of the speaker's score, if that is wanted

    @property
    def can_wait(self) -> bool:
        """Whether `later` is an answer."""
        return False

    def read(self, line: str) -> Answer:
        """Give the answer in a typed line, or raise a `UsageError` that says what is wrong with it."""
        answer = read_answer(line, self.known)
        if answer.later and not self.can_wait:
            raise UsageError("only a check in a fight can wait")
        if answer.cha is not None and self.charisma is None:
            raise UsageError("this roll takes no Charisma")
        if self.most_rolls is not None and len(answer.rolls) > self.most_rolls:
            raise UsageError(f"{counted(self.most_rolls, 'roll')} at most; write two dice as 3+4")
        try:
            rolls.require_possible(self.rules, [faces_of(roll) for roll in answer.rolls])
        except UsageError as error:  # here the roll was typed by itself, and is no parameter
            raise UsageError(str(error).removeprefix("`roll=` ")) from None
        return answer


class Pending(Struct, frozen=True):
    """A check that is due in a fight. `calls` has the text of each trigger that called for it."""

    name: str
    calls: tuple[str, ...]
    setup: Setup


class FightQuestion(Question, frozen=True, kw_only=True):
    """A question about checks that are due together. It tells what has happened so far, none of which is stored yet."""

    pending: Sequence[Pending]
    events: "Sequence[Event]"
    earlier: "Sequence[CheckResult]"

    @property
    def can_wait(self) -> bool:
        return True

    def could_last(self, answer: Answer) -> list[str]:
        """List the situations of an answer that count only for these checks, although they could be kept on."""
        morale = [rule for rule in self.rules if isinstance(rule, Morale)]
        return [
            typed
            for typed in answer.situations
            if any(self._could_last(check, typed.partition("=")[0]) for check in morale)
        ]

    def _could_last(self, check: Morale, id: str) -> bool:
        follows_from_losses = id in check.triggers and check.triggers[id].event != "called"
        is_an_occasion = id in self.known and bool(self.known[id].says)
        return not (follows_from_losses or is_an_occasion or situations.is_moment(check, id))


class Asker(Protocol):
    """Whoever can put a question to the GM."""

    def conditions(self, question: Question) -> Answer: ...

    def fight_checks(self, question: FightQuestion) -> Answer: ...

    def monster(self, names: Sequence[str]) -> str: ...

    def which(self, question: str, labels: Sequence[str]) -> int: ...


class RememberingAsker:
    """Passes each question on once, and gives the same answer if it comes again."""

    def __init__(self, asker: Asker) -> None:
        self._asker = asker
        self._answers: dict[object, Any] = {}

    def conditions(self, question: Question) -> Answer:
        return self._once(question.title, lambda: self._asker.conditions(question))

    def fight_checks(self, question: FightQuestion) -> Answer:
        return self._once((len(question.earlier), question.title), lambda: self._asker.fight_checks(question))

    def monster(self, names: Sequence[str]) -> str:
        return self._once("monster", lambda: self._asker.monster(names))

    def which(self, question: str, labels: Sequence[str]) -> int:
        return self._once(question, lambda: self._asker.which(question, labels))

    def _once(self, key: object, ask: Callable[[], T]) -> T:
        if key not in self._answers:
            self._answers[key] = ask()
        answer: T = self._answers[key]
        return answer


def suggestions(rule: Roll, subjects: Sequence[Subject] = (), leaving_out: Iterable[str] = ()) -> list[Suggestion]:
    """The situations that can apply to these creatures: their own scores first, and then the rule's."""
    found = _own_scores(rule, subjects) if isinstance(rule, Morale) else []
    for id, situation in situations.offered(rule).items():
        if subjects and not any(checks.is_offered(situation, subject) for subject in subjects):
            continue
        span = (situation.min, situation.max) if situation.takes else None
        default = None if situation.needs_number else int(not situation.damage)
        found.append(Suggestion(id, worth(situation), situations.describe(rule, id), span, default))
    unwanted = set(leaving_out)
    return [suggestion for suggestion in found if suggestion.id not in unwanted]


def _own_scores(check: Morale, subjects: Sequence[Subject]) -> list[Suggestion]:
    texts: dict[str, list[str]] = {}
    for subject in subjects:
        for other in subject.score.alternates:
            if isinstance(other.score, Score):
                texts.setdefault(other.id, []).append(
                    f"{subject.monster.name} {scales.brief(check.score, other.score)}"
                )
    return [Suggestion(id, "", f"score: {', '.join(dict.fromkeys(scores))}") for id, scores in texts.items()]


def title_for(names: Sequence[str]) -> str:
    return ", ".join(names) if 0 < len(names) <= 2 else "Situations"


def social_question(
    title: str, rule: Roll, *, wants_charisma: bool = False, leaving_out: Iterable[str] = ()
) -> Question:
    """The question before a roll that has no monster's score in it."""
    span = min(rule.charisma, default=0), max(rule.charisma, default=100)
    return Question(
        title=title,
        rules=[rule],
        known=situations.offered(rule),
        suggestions=suggestions(rule, leaving_out=leaving_out),
        charisma=span if wants_charisma and not rule.ignores_charisma else None,
    )
