"""The morale check of a monster: its score, and the situations that depend on who it is."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.morale_text import NEVER_CHECKS
from morale_cli.engine import formula, scales, situations, triggers
from morale_cli.engine.rolls import Setup, exemption, prepare
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choice, Choices
from morale_cli.errors import UsageError
from morale_cli.rules.model import Morale, Situation

THE_SCORE = "score"


class Subject(Struct, frozen=True):
    """Whoever checks: a monster with its score, or a bare score."""

    monster: Monster
    score: Score
    hp: int | None = None
    max_hp: int | None = None


def is_offered(situation: Situation, subject: Subject) -> bool:
    """Whether the question before a check lists this situation. It can always be typed."""
    return formula.matches(situation.offered_when, subject.monster, subject.score.rank)


def known_situations(check: Morale, scores: Iterable[Score]) -> Mapping[str, Situation]:
    """The situations of these monsters' own, and the ruleset's."""
    own = {
        other.id: Situation(text=f"its score is {scales.brief(check.score, other.score)}")
        if isinstance(other.score, Score)
        else Situation(text=other.score)
        for score in scores
        for other in score.alternates
    }
    return {**own, **situations.offered(check)}


def set_up(check: Morale, who: Subject, choices: Choices, extra: tuple[Addend, ...]) -> Setup:
    if not choices and who.hp is None:
        return prepare(check, who.score, choices, extra)
    monster, score = who.monster, _conditional(who, choices)
    if any(case.during for case in check.exempt.values()) and (reason := exemption(check, None, score.rank, choices)):
        score = Score(None, NEVER_CHECKS, origin="exemption", basis=reason)
    damage = 0
    for choice in choices:
        situation = check.situations.get(choice.id)
        if situation and situation.stands_in and choice.n is not None:
            score = _stand_in(check, monster, score, situation, choice)
        if situation and situation.unless_has and _counted(who, situation.unless_has):
            choices = tuple(other for other in choices if other != choice)
        if situation and situation.damage and choice.n:
            damage += situation.damage * choice.n
    if damage or who.hp is not None:
        choices += _after_damage(check, who, damage)
    return prepare(check, score, choices, extra)


def _counted(who: Subject, field: str) -> bool:
    """Whether the monster's formula has taken this field into its score already."""
    return who.score.origin == "formula" and bool(who.monster.value(field))


def _conditional(who: Subject, choices: Choices) -> Score:
    """The score that a situation of the monster's own puts in place of the usual one."""
    chosen = [other for other in who.score.alternates if Choice(other.id) in choices]
    if not chosen:
        return who.score
    if len(chosen) > 1:
        raise who.monster.error("morale", f"choose one of {chosen[0].id} and {chosen[1].id}")
    other = chosen[0].score
    if isinstance(other, str):
        raise who.monster.error("morale", other)
    return replace(who.score, value=other.value, fixed=other.fixed, rank=other.rank, note=chosen[0].id)


def _stand_in(check: Morale, monster: Monster, score: Score, situation: Situation, choice: Choice) -> Score:
    """The score with another creature's figure in place of the monster's own."""
    field, n = situation.stands_in, choice.n
    assert field is not None
    assert n is not None
    if score.value is None or score.fixed:
        return score
    value, note = n, str(choice)
    if field != THE_SCORE:
        own = monster.value(field)
        if own is None:
            own, note = situation.assumed, f"{note}, its own taken as {situation.assumed}"
        if own is None:
            raise monster.error(field, f"{choice.id} needs the monster's own")
        terms = [term for term in check.score.formula.values() if term.field == field]
        value = score.value + sum(formula.term_value(t, n) - formula.term_value(t, own) for t in terms)
    if value == score.value or (situation.when_higher and value < score.value):
        return score
    changed = scales.on_scale(check.score, value)
    return replace(score, value=changed.value, fixed=changed.fixed, note=", ".join(filter(None, [score.note, note])))


def _after_damage(check: Morale, who: Subject, damage: int) -> Choices:
    """The hit-point situations that this much damage puts a creature in."""
    if not (hp := who.max_hp or who.monster.hit_points()):
        steps = "name the step that it has reached with -s"
        raise UsageError(f"the hit points of {who.monster.name} are not known; {steps}")
    if who.hp is not None:
        damage += hp - who.hp
    concerning = triggers.applying(check, who.monster, who.score.rank, lone=True)
    now = triggers.met(concerning, triggers.Losses(size=1, hp=hp, hp_lost=damage))
    return triggers.following(check, now, firing=())
