"""Turning a score into another scale's: the one whose chance to hold is nearest."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct

from morale_cli import dice
from morale_cli.engine import scales
from morale_cli.engine.rolls import prepare
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Choice
from morale_cli.rules.model import Morale

TWO_DICE = dice.weights(dice.Dice(2, 6))


class Equivalent(Struct, frozen=True):
    """A row of the 2d6 and d20 table. The modifier applies to the side that was given."""

    score: int
    p_2d6: Fraction
    bonus: int
    p_d20: Fraction
    modifier: int
    dc: int


def nearest(wanted: Fraction, scores: Sequence[int], chance: Callable[[int], Fraction]) -> tuple[int, Fraction]:
    """The score nearest to a chance, with its own chance, from scores in order of bravery.

    A tie goes to the braver chance. Where a run of scores shares one chance, as it does at the
    ends of a scale, the least extreme of them stands for it.
    """
    above = bisect_left(scores, wanted, key=chance)
    best = min(map(chance, scores[max(above - 1, 0) : above + 1]), key=lambda p: (abs(p - wanted), -p))
    place = bisect_right(scores, best, key=chance) - 1 if best * 2 < 1 else bisect_left(scores, best, key=chance)
    return scores[place], best


@lru_cache(maxsize=1024)
def plain_chance(check: Morale, value: int) -> Fraction:
    """A score's chance to hold in the situation in which its ruleset is compared."""
    choices = tuple(Choice(id) for id in check.score.compare_at)
    return prepare(check, Score(value), choices).chart.p_hold


def convert(score: Score, source: Morale, target: Morale) -> Score:
    """Never checking and never fighting carry over; no other score turns into them."""
    if score.fixed:
        return scales.fixed_score(target.score, score.fixed)
    assert score.value is not None
    return _convert(score.value, source, target)


@lru_cache(maxsize=1024)
def _convert(value: int, source: Morale, target: Morale) -> Score:
    scale = target.score
    values = sorted(range(scale.min, scale.max + 1), reverse=scale.kind == "target")
    rolled = [v for v in values if not scales.on_scale(scale, v).fixed]
    return Score(nearest(plain_chance(source, value), rolled, partial(plain_chance, target))[0])


def _under_2d6(score: int) -> Fraction:
    return Fraction(sum(ways for total, ways in TWO_DICE.items() if total <= score), 36)


def _over_d20(bonus: int, dc: int) -> Fraction:
    return Fraction(sum(face + bonus >= dc for face in range(1, 21)), 20)


def d20_bonuses(dc: int) -> range:
    """From the bonus that needs a 20 to the one that cannot fail."""
    return range(dc - 20, dc)


def from_2d6(score: int, modifier: int, dc: int) -> Equivalent:
    chance = _under_2d6(score + modifier)
    bonus, p_d20 = nearest(chance, range(dc - 21, dc), partial(_over_d20, dc=dc))
    return Equivalent(score, chance, bonus, p_d20, modifier, dc)


def from_d20(bonus: int, modifier: int, dc: int) -> Equivalent:
    chance = _over_d20(bonus + modifier, dc)
    score, p_2d6 = nearest(chance, list(TWO_DICE), _under_2d6)
    return Equivalent(score, p_2d6, bonus, chance, modifier, dc)
