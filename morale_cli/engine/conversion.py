"""Turning a score into another scale's: the one whose chance to hold is nearest."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct

from morale_cli import dice
from morale_cli.engine import scales
from morale_cli.engine.rolls import prepare
from morale_cli.engine.rows import JsonRow, chance_keys
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Choice
from morale_cli.rules.model import Morale

TWO_DICE = dice.weights(dice.Dice(count=2, sides=6))


class Conversion(Struct, frozen=True):
    """A 2d6 score and the d20 bonus that is nearest to it. The modifier applies to the one that was given."""

    score: int
    p_2d6: Fraction
    d20_bonus: int
    p_d20: Fraction
    modifier: int
    dc: int

    def to_dict(self) -> JsonRow:
        return {
            "score": self.score,
            **chance_keys("p_2d6", self.p_2d6),
            "d20_bonus": self.d20_bonus,
            **chance_keys("p_d20", self.p_d20),
            "modifier": self.modifier,
            "dc": self.dc,
        }

    def __repr__(self) -> str:
        return f"<Conversion 2d6 {self.score}, d20 {self.d20_bonus:+}>"


def nearest(wanted: Fraction, scores: Sequence[int], chance: Callable[[int], Fraction]) -> int:
    """Find the score whose chance is nearest to the one wanted. The scores run from timid to brave.

    A tie goes to the braver chance. Where a run of scores shares one chance, as it does at the
    ends of a scale, the least extreme of them stands for it.
    """
    first_above = bisect_left(scores, wanted, key=chance)
    neighbours = scores[max(first_above - 1, 0) : first_above + 1]
    best = min(map(chance, neighbours), key=lambda each: (abs(each - wanted), -each))
    if best < Fraction(1, 2):
        return scores[bisect_right(scores, best, key=chance) - 1]
    return scores[bisect_left(scores, best, key=chance)]


def plain_chance(check: Morale, value: int) -> Fraction:
    """Give a score's chance to hold, in the situations in which its ruleset is compared with others."""
    choices = tuple(Choice(id) for id in check.score.compare_at)
    return prepare(check, Score(value), choices).chart.p_hold


def convert(score: Score, source: Morale, target: Morale) -> Score:
    """Convert a score. Never checking and never fighting carry over, and no other score turns into them."""
    if score.fixed:
        return scales.fixed_score(target.score, score.fixed)
    assert score.value is not None
    return _convert_number(score.value, source, target)


@lru_cache(maxsize=1024)
def _convert_number(value: int, source: Morale, target: Morale) -> Score:
    return Score(nearest(plain_chance(source, value), _rolled_scores(target), partial(plain_chance, target)))


def _rolled_scores(check: Morale) -> list[int]:
    """List the scores that make a roll, from timid to brave."""
    scale = check.score
    values = [value for value in range(scale.min, scale.max + 1) if not scales.on_scale(scale, value).fixed]
    if scale.kind == "target":
        values.reverse()
    return values


def _chance_on_2d6(score: int) -> Fraction:
    return Fraction(sum(ways for total, ways in TWO_DICE.items() if total <= score), 36)


def _chance_on_d20(bonus: int, dc: int) -> Fraction:
    return Fraction(sum(face + bonus >= dc for face in range(1, 21)), 20)


def d20_bonuses(dc: int) -> range:
    """Give the bonuses from the one that needs a 20 to the one that cannot fail."""
    return range(dc - 20, dc)


def from_2d6(score: int, modifier: int, dc: int) -> Conversion:
    """Find the d20 bonus that is nearest to a modified 2d6 score."""
    chance = _chance_on_2d6(score + modifier)
    cannot_hold = dc - 21
    bonus = nearest(chance, range(cannot_hold, dc), partial(_chance_on_d20, dc=dc))
    return Conversion(score, chance, bonus, _chance_on_d20(bonus, dc), modifier=modifier, dc=dc)


def from_d20(bonus: int, modifier: int, dc: int) -> Conversion:
    """Find the 2d6 score that is nearest to a modified d20 bonus."""
    chance = _chance_on_d20(bonus + modifier, dc)
    score = nearest(chance, list(TWO_DICE), _chance_on_2d6)
    return Conversion(score, _chance_on_2d6(score), bonus, chance, modifier=modifier, dc=dc)
