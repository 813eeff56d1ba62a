"""Dice: reading them, counting their totals, and throwing them."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from functools import lru_cache
from random import Random

from msgspec import Struct

from morale_cli import limits
from morale_cli.errors import MoraleError, UsageError
from morale_cli.words import plain_dashes

_DICE = re.compile(r"([0-9]{0,9})d([0-9]{1,9}|%)([+-][0-9]{1,6})?(?:[x×*]([0-9]{1,3}))?")


class Dice(Struct, frozen=True):
    """`2d6`, `d%`, `1d6+1`, `1d4×10`. The bonus is added before multiplying."""

    count: int
    sides: int
    bonus: int = 0
    times: int = 1

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        times = f"×{self.times}" if self.times != 1 else ""
        return f"{self.count if self.count > 1 else ''}d{self.sides}{bonus}{times}"

    def total(self, pips: int) -> int:
        return (pips + self.bonus) * self.times


class Throw(Struct, frozen=True):
    """A bare total, with its faces if the program rolled it, and any second try left aside."""

    total: int
    faces: tuple[int, ...] = ()
    dropped: int | None = None

    def __str__(self) -> str:
        faces = f" ({'+'.join(map(str, self.faces))})" if len(self.faces) > 1 else ""
        return f"{self.total}{faces}{'' if self.dropped is None else f', not {self.dropped}'}"


def looks_like_dice(text: str) -> bool:
    return _match(text) is not None


def _match(text: str) -> re.Match[str] | None:
    return _DICE.fullmatch(plain_dashes(text).lower().replace(" ", ""))


@lru_cache(maxsize=256)
def parse(text: str) -> Dice:
    if not (match := _match(text)):
        raise MoraleError(f"'{text}' is not dice; write them as 2d6, d100 or 1d4+1")
    count, sides, bonus, times = match.groups()
    dice = Dice(int(count or 1), int(sides.replace("%", "100")), int(bonus or 0), int(times or 1))
    if not (1 <= dice.count <= limits.DICE and 1 <= dice.sides <= limits.SIDES and dice.times):
        raise MoraleError(f"'{text}': use 1–{limits.DICE:,} dice of 1–{limits.SIDES:,} sides")
    return dice


@lru_cache(maxsize=64)
def weights(dice: Dice, keep: int = 0) -> Mapping[int, int]:
    """In how many ways each total comes up, in rising order.

    With `keep`, the dice are thrown twice, and the higher (+1) or lower (−1) total counts.
    """
    ways = Counter({0: 1})
    for _ in range(dice.count):
        before, ways = ways, Counter()
        for pips, weight in before.items():
            for face in range(1, dice.sides + 1):
                ways[pips + face] += weight
    if keep:
        beaten = 0
        for pips in sorted(ways, reverse=keep < 0):
            weight = ways[pips]
            ways[pips] = weight * (2 * beaten + weight)
            beaten += weight
    return {dice.total(pips): ways[pips] for pips in sorted(ways)}


def require_possible(total: int, *among: Dice) -> None:
    if not any(total in weights(dice) for dice in among):
        totals = weights(among[0])
        span = f"{min(totals)} to {max(totals)}"
        raise UsageError(f"--roll {total}: {among[0]} shows {span}; give the bare total")


class Roller:
    """Hands out the GM's own rolls first, and then throws dice."""

    def __init__(self, given: Iterable[int] = (), seed: int | None = None) -> None:
        self.unused = deque(given)
        self._random = Random(seed).random  # the one method whose results Python keeps stable

    def roll(self, dice: Dice, keep: int = 0) -> Throw:
        """A roll that the GM may have made with real dice."""
        if self.unused:
            require_possible(self.unused[0], dice)
            return Throw(self.unused.popleft())
        if not keep:
            return self.throw(dice)
        other, kept = sorted((self.throw(dice), self.throw(dice)), key=lambda t: t.total * keep)
        return Throw(kept.total, kept.faces, other.total)

    def throw(self, dice: Dice) -> Throw:
        faces = tuple([int(self._random() * dice.sides) + 1 for _ in range(dice.count)])
        return Throw(dice.total(sum(faces)), faces)
