"""2d6 scores as d20 bonuses, and back."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from morale_cli.api import rows
from morale_cli.api.rows import JsonRow
from morale_cli.engine import conversion
from morale_cli.errors import UsageError


class Conversion(Struct, frozen=True, kw_only=True):
    """A 2d6 score and the d20 bonus that is nearest to it, each with its chance to hold."""

    score: int
    p_2d6: Fraction
    d20_bonus: int
    p_d20: Fraction
    modifier: int
    dc: int

    def to_dict(self) -> JsonRow:
        return {
            "score": self.score,
            **rows.chance_keys("p_2d6", self.p_2d6),
            "d20_bonus": self.d20_bonus,
            **rows.chance_keys("p_d20", self.p_d20),
            "modifier": self.modifier,
            "dc": self.dc,
        }

    def __repr__(self) -> str:
        return f"<Conversion 2d6 {self.score}, d20 {self.d20_bonus:+}>"


def convert_2d6_to_d20(
    values: Iterable[int] = (), *, reverse: bool = False, dc: int = 10, mod: int = 0
) -> list[Conversion]:
    """Some scores, or all. With `reverse` the values are d20 bonuses. The modifier is applied before converting."""
    numbers = list(values)
    if reverse:
        pairs = [conversion.from_d20(bonus, mod, dc) for bonus in numbers or conversion.d20_bonuses(dc)]
    elif wrong := [score for score in numbers if score not in conversion.TWO_DICE]:
        raise UsageError(f"{wrong[0]} is not a 2d6 score, 2 to 12; for a d20 bonus add `reverse=`")
    else:
        pairs = [conversion.from_2d6(score, mod, dc) for score in numbers or conversion.TWO_DICE]
    return [
        Conversion(score=one.score, p_2d6=one.p_2d6, d20_bonus=one.bonus, p_d20=one.p_d20, modifier=mod, dc=dc)
        for one in pairs
    ]
