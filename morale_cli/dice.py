"""Dice: reading them, counting their totals, and throwing them."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random, random

from msgspec import Struct

from morale_cli import limits
from morale_cli.errors import MoraleError, UsageError
from morale_cli.words import plain_dashes

KEEP_HIGHER = 1
KEEP_LOWER = -1

_DICE = r"([0-9]{0,9})d([0-9]{1,9}|%)([+-][0-9]{1,6})?(?:[x×*]([0-9]{1,3}))?"


class Dice(Struct, frozen=True):
    """Dice such as `2d6`, `d%`, `1d6+1` or `1d4×10`. The bonus is added before multiplying."""

    count: int
    sides: int
    bonus: int = 0
    times: int = 1

    def __str__(self) -> str:
        text = f"d{self.sides}"
        if self.count > 1:
            text = f"{self.count}{text}"
        if self.bonus:
            text += f"{self.bonus:+}"
        if self.times != 1:
            text += f"×{self.times}"
        return text

    def total(self, pips: int) -> int:
        """Give the total for this many pips on the faces."""
        return (pips + self.bonus) * self.times


class Throw(Struct, frozen=True):
    """A bare total. It has its faces if the program rolled it, and any second try that was left aside."""

    total: int
    faces: tuple[int, ...] = ()
    dropped: int | None = None

    def __str__(self) -> str:
        text = str(self.total)
        if len(self.faces) > 1:
            text += f" ({'+'.join(map(str, self.faces))})"
        if self.dropped is not None:
            text += f", not {self.dropped}"
        return text


def looks_like_dice(text: str) -> bool:
    return _match(text) is not None


def _match(text: str) -> re.Match[str] | None:
    return re.fullmatch(_DICE, plain_dashes(text).lower().replace(" ", ""))


def spanning(low: int, high: int) -> str:
    """Write the dice that old books mean by a range: `2-8` is 2d4, and `2-5` is d4+1."""
    if low > 0 and high % low == 0:
        return f"{low}d{high // low}"
    return f"d{high - low + 1}{low - 1:+}"


def parse(text: str) -> Dice:
    """Read dice as people write them."""
    match = _match(text)
    if not match:
        raise MoraleError(f"'{text}' is not dice; write them as 2d6, d100 or 1d4+1")
    count, sides, bonus, times = match.groups()
    dice = Dice(
        count=int(count or 1), sides=int(sides.replace("%", "100")), bonus=int(bonus or 0), times=int(times or 1)
    )
    if not (1 <= dice.count <= limits.DICE and 1 <= dice.sides <= limits.SIDES and dice.times):
        raise MoraleError(f"'{text}': use 1–{limits.DICE:,} dice of 1–{limits.SIDES:,} sides")
    return dice


def weights(dice: Dice, keep: int = 0) -> Mapping[int, int]:
    """Count the ways in which each total comes up, in rising order.

    With `KEEP_HIGHER` or `KEEP_LOWER`, the dice are thrown twice and one of the totals counts.
    """
    ways = Counter({0: 1})
    for _ in range(dice.count):
        with_one_more: Counter[int] = Counter()
        for pips, weight in ways.items():
            for face in range(1, dice.sides + 1):
                with_one_more[pips + face] += weight
        ways = with_one_more
    if keep:
        # A total is kept when both throws show it, or when one does and the other shows a total that it beats.
        beaten = 0
        for pips in sorted(ways, reverse=keep == KEEP_LOWER):
            weight = ways[pips]
            ways[pips] = weight * weight + 2 * weight * beaten
            beaten += weight
    return {dice.total(pips): ways[pips] for pips in sorted(ways)}


def require_possible(faces: Sequence[int], *among: Dice) -> None:
    """Refuse real dice, given as a total or one by one, that none of these dice can show."""
    total = sum(faces)
    fitting = [dice for dice in among if dice.count == len(faces) and 1 <= min(faces) <= max(faces) <= dice.sides]
    if len(faces) > 1 and not fitting:
        typed = "+".join(map(str, faces))
        problem = UsageError(f"`roll=` {typed} is not what {among[0]} can show; give a modifier apart from the roll")
        raise problem.offering(typed, [typed.replace("+", " +"), str(total)])
    if not any(total in weights(dice) for dice in among):
        totals = weights(among[0])
        raise UsageError(f"`roll=` {total}: {among[0]} shows {min(totals)} to {max(totals)}; give the bare total")


class Roller:
    """Hands out the GM's own rolls first, and then throws dice."""

    def __init__(self, given: Iterable[int] = (), seed: int | None = None) -> None:
        self.unused = deque(given)
        self._random: Callable[[], float] = random
        if seed is not None:
            self._random = Random(seed).random  # the one method whose results Python keeps stable

    def roll(self, dice: Dice, keep: int = 0) -> Throw:
        """Make a roll that the GM may already have made with real dice."""
        if self.unused:
            require_possible([self.unused[0]], dice)
            return Throw(self.unused.popleft())
        if not keep:
            return self.throw(dice)
        both = [self.throw(dice), self.throw(dice)]
        dropped, kept = sorted(both, key=lambda throw: throw.total * keep)
        return Throw(kept.total, kept.faces, dropped=dropped.total)

    def total_of(self, text: str) -> int:
        """Throw dice, or a sum of dice such as `1d4+1d6`, and give the total."""
        terms = re.split(r"\+(?= ?[0-9]*d[0-9])", text)
        return sum(self.throw(parse(term)).total for term in terms)

    def throw(self, dice: Dice) -> Throw:
        """Throw the dice, whatever rolls the GM has given."""
        faces = tuple([int(self._random() * dice.sides) + 1 for _ in range(dice.count)])
        return Throw(dice.total(sum(faces)), faces)
