"""Setting up a monster's morale check, with the situations that depend on who it is."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from morale_cli.engine import effects, scales, situations
from morale_cli.engine.conditions import matches
from morale_cli.engine.exemptions import is_for_now
from morale_cli.engine.rolls import Setup, prepare
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choice, Choices
from morale_cli.engine.subjects import Subject
from morale_cli.rules.model import Morale, Situation


def is_offered(situation: Situation, subject: Subject) -> bool:
    """Tell whether the question before a check lists this situation. It can always be typed."""
    return matches(situation.offered_when, subject.monster, subject.score.rank)


def known_situations(check: Morale, scores: Iterable[Score]) -> Mapping[str, Situation]:
    """Give the situations that these scores have of their own, and then the ruleset's."""
    own = {}
    for score in scores:
        for alternate in score.alternates:
            if isinstance(alternate.score, Score):
                own[alternate.id] = Situation(text=f"its score is {scales.brief(check.score, alternate.score)}")
            else:
                own[alternate.id] = Situation(text=alternate.score)
    return {**own, **situations.offered(check)}


def by_numbers(who: Subject, size: int, left: int) -> Choices:
    """Give the situation of its own that a pack of this size is in, until fewer than half of it are left."""
    for alternate in who.score.alternates:
        if alternate.pack and size >= alternate.pack and 2 * left >= size:
            return (Choice(alternate.id),)
    return ()


def set_up(check: Morale, who: Subject, choices: Choices = (), extra: tuple[Addend, ...] = ()) -> Setup:
    """Set up a subject's check in these situations, and in any that its `count` brings."""
    score = who.score
    if who.count and not any(Choice(alternate.id) in choices for alternate in score.alternates):
        choices += by_numbers(who, who.count, who.count)
    if choices and score.alternates:
        score = _conditional_score(who, choices)
    if _figures_matter(check, who, choices):
        return prepare(check, score, choices, extra, who)
    return prepare(check, score, choices, extra)


def _figures_matter(check: Morale, who: Subject, choices: Choices) -> bool:
    """Tell whether more than the score is needed. If not, all who have that score can share one setup."""
    if who.hp is not None:
        return True
    for choice in choices:
        if choice.id in check.situations and effects.reads_the_monster(check.situations[choice.id]):
            return True
    return any(case.when.keys() - {"rank"} for case in filter(is_for_now, check.exempt.values()))


def _conditional_score(who: Subject, choices: Choices) -> Score:
    """Give the score that a situation of the monster's own puts in place of the usual one."""
    chosen = [alternate for alternate in who.score.alternates if Choice(alternate.id) in choices]
    if not chosen:
        return who.score
    if len(chosen) > 1:
        raise who.monster.error("morale", f"choose one of {chosen[0].id} and {chosen[1].id}")
    other = chosen[0].score
    if isinstance(other, str):
        raise who.monster.error("morale", other)
    return replace(who.score, value=other.value, fixed=other.fixed, rank=other.rank, note=chosen[0].id)
