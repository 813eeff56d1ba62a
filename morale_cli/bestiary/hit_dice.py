"""Hit dice as books print them: `3`, `1-1`, `½* (2hp)`, `5d8+10+5`, `1d8+1 plus 6d8+30 (62 hp)`."""

import re
from fractions import Fraction

from msgspec import Struct

from morale_cli import limits
from morale_cli.errors import MoraleError
from morale_cli.words import tidy

_FRACTIONS = {"½": "1/2", "¼": "1/4", "⅓": "1/3", "⅛": "1/8", "¾": "3/4", "half": "1/2"}
_USUAL_SIDES = 8

_HP_IN_BRACKETS = r"\((?:(?:hps?|hit points):? ?)?([0-9]{1,6}) ?(?:hps?|hit points)?(?: each)?\)"
_MIXED_NUMBER = r"^([0-9]{1,3}) +(1/[2-8]|3/4)(?![0-9])"
_ONLY_HIT_POINTS = r"(?P<low>[0-9]{1,6})(?: ?[d-](?P<high>[0-9]{1,3}))? ?(?:hp|hit points?)"
_PLUS_BEFORE_MORE_DICE = r"(d[0-9]+(?: ?[+-] ?[0-9]+)??) ?\+ ?(?=[0-9]+d)"
_ONE_KIND_OF_DIE = (
    r"(?P<count>1/[2-8]|3/4|[0-9]{1,4}(?:[.,][0-9]{1,3})?)"
    r"(?: ?d(?P<sides>[1-9][0-9]{0,2}))?"
    r"(?:(?P<ranged_bonus> ?\+ ?[0-9]{1,4})[d-][0-9]+(?: hp)?|(?P<bonuses>(?: ?[+-] ?[0-9]{1,4}){0,5})(?: hp)?)"
    r"(?: ?(?:to|or|/|, ) ?[0-9].*|\+)?"  # the rest of a range, or of a choice
)


class HitDice(Struct, frozen=True):
    """A number of dice with a bonus. `hp` is set where the text gives hit points too."""

    count: int | Fraction
    sides: int = _USUAL_SIDES
    bonus: int = 0
    hp: int | None = None

    @property
    def average(self) -> int:
        """The hit points that were given, or else the average roll, rounded down."""
        return self.hp or max(1, self.count * (self.sides + 1) // 2 + self.bonus)


def parse_hit_dice(typed: str) -> HitDice:
    """Read hit dice. Of a range or a choice (`5 to 12`, `3-7`, `7/8/9`) the lowest is taken."""
    text = tidy(typed).replace("*", "")
    for glyph, fraction in _FRACTIONS.items():
        text = re.sub(f"(?<=[0-9]){glyph}", f" {fraction}", text).replace(glyph, fraction)
    text = re.sub(_MIXED_NUMBER, lambda mixed: f"{int(mixed[1]) + float(Fraction(mixed[2])):.3f}", text)
    hp = None
    if points := re.search(_HP_IN_BRACKETS, text):
        hp = int(points[1])
    text = re.sub(r"\(.*|\bhd\b", "", text).strip()
    text = re.sub(r"\+ ?-", "-", text)  # some programs write a penalty as `1d4 + -1`

    if points := re.fullmatch(_ONLY_HIT_POINTS, text):
        lowest, highest = int(points["low"]), int(points["high"] or points["low"])
        return HitDice(Fraction(1, 2), hp=(lowest + highest) // 2)

    parts = re.sub(_PLUS_BEFORE_MORE_DICE, r"\1 plus ", text).split(" plus ")
    kinds = [_one_kind_of_die(part, typed) for part in parts]
    count: int | Fraction = sum(kind.count for kind in kinds)
    if count > limits.DICE:
        raise MoraleError(f"'{typed[:40]}' is over the limit of {limits.DICE:,} dice")
    if count.denominator == 1:
        count = count.numerator
    return HitDice(count, sides=kinds[0].sides, bonus=sum(kind.bonus for kind in kinds), hp=hp)


def _one_kind_of_die(text: str, typed: str) -> HitDice:
    match = re.fullmatch(_ONE_KIND_OF_DIE, text)
    if not match:
        raise MoraleError(f"'{typed[:40]}' is not hit dice; write 3, 2+1, 1-1, 1/2 or 2d8+2")
    count = Fraction(match["count"].replace(",", "."))
    bonuses = (match["ranged_bonus"] or match["bonuses"]).replace(" ", "")
    bonus = sum(int(number) for number in re.findall(r"[+-][0-9]+", bonuses))
    if not match["sides"] and 1 < count < -bonus:
        bonus = 0  # `3-7` is a range of hit dice, not three dice less seven
    return HitDice(count, sides=int(match["sides"] or _USUAL_SIDES), bonus=bonus)
