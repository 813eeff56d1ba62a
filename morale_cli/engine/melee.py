"""Morale after a round of melee between two bodies of troops."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import dice, limits
from morale_cli.dice import Roller, Throw
from morale_cli.engine.rows import JsonRow
from morale_cli.errors import MoraleError, UsageError, either, suggest
from morale_cli.names import NameIndex
from morale_cli.rules.model import MeleeRules, Ruleset, band_of, in_order
from morale_cli.words import slug


class Troops(Struct, frozen=True):
    """Figures of one type: how many there were before the round, and how many of them it cost."""

    kind: str
    count: int
    lost: int = 0


Side = tuple[Troops, ...]


class MeleeResult(Struct, frozen=True):
    """What came of a round. `totals` are before any doubling, and `gap` is after it."""

    ruleset: Ruleset
    sides: tuple[Side, Side]
    throw: Throw | None  # None where the losses are equal, so that no die matters
    totals: tuple[int, int]
    doubled: bool
    gap: int
    lower: int | None  # the place of the side with the lower total
    outcome: str
    text: str
    odds: Mapping[str, Fraction]

    @property
    def names(self) -> list[str]:
        """What each side is called: its types of troops."""
        return [" and ".join(f"{troops.count} {troops.kind}" for troops in side) for side in self.sides]

    @property
    def loser(self) -> str | None:
        return None if self.lower is None else self.names[self.lower]

    def to_dict(self) -> JsonRow:
        return {
            "ruleset": self.ruleset.name,
            "sides": self.names,
            "roll": self.throw.total if self.throw else None,
            "totals": list(self.totals),
            "doubled": self.doubled,
            "gap": self.gap,
            "loser": self.loser,
            "loser_side": None if self.lower is None else self.lower + 1,
            "outcome": self.outcome,
            "text": self.text,
            "odds": {band: str(chance) for band, chance in self.odds.items()},
        }

    def __repr__(self) -> str:
        return f"<MeleeResult {self.loser or 'each side'} {self.text} (gap {self.gap})>"


class _TroopType(Struct, frozen=True):
    """A name that the GM may type, and the type of troops that it means."""

    name: str
    kind: str


def after_melee(ruleset: Ruleset, sides: tuple[Sequence[Troops], Sequence[Troops]], roller: Roller) -> MeleeResult:
    """Work out which side gives way after a round, and how far."""
    rules = ruleset.melee
    if rules is None:
        raise MoraleError(f"{ruleset.name} has no rule for morale after a melee; name another with `ruleset=`")
    first = _checked_side(rules, sides[0])
    second = _checked_side(rules, sides[1])
    doubled = max(_figures(first), _figures(second)) <= rules.doubled_up_to

    def totals_for(die: int) -> tuple[int, int]:
        return _total(rules, first, enemy=second, die=die), _total(rules, second, enemy=first, die=die)

    die = dice.parse(rules.dice)
    ways: Counter[str] = Counter()
    for face, weight in dice.weights(die).items():
        ways[band_of(rules.bands, _gap(totals_for(face), doubled))] += weight
    throw = None
    if _losses(first) != _losses(second):
        throw = roller.roll(die)
    totals = totals_for(throw.total if throw else 0)
    gap = _gap(totals, doubled)
    outcome = band_of(rules.bands, gap)
    return MeleeResult(
        ruleset=ruleset,
        sides=(first, second),
        throw=throw,
        totals=totals,
        doubled=doubled,
        gap=gap,
        lower=totals.index(min(totals)) if gap else None,
        outcome=outcome,
        text=rules.bands[outcome].text,
        odds={id: Fraction(ways[id], ways.total()) for id in in_order(rules.bands) if id in ways},
    )


def _checked_side(rules: MeleeRules, side: Sequence[Troops]) -> Side:
    """Give a side with each type under its proper name, or refuse figures that cannot be."""
    if not side:
        raise UsageError("a melee needs troops on both sides")
    for troops in side:
        if not 1 <= troops.count <= limits.NUMBER:
            raise UsageError(f"{troops.kind}: give from 1 to {limits.NUMBER:,} figures")
        if not 0 <= troops.lost <= troops.count:
            raise UsageError(f"{troops.count} {troops.kind} cannot lose {troops.lost}; count them before the round")
    return tuple(replace(troops, kind=troop_type(rules, troops.kind)) for troops in side)


def troop_type(rules: MeleeRules, typed: str) -> str:
    """Find the type of troops that a name means. The start of a name is enough, if only one type fits."""
    types = NameIndex(
        _TroopType(name, kind=rating if isinstance(rating, str) else name) for name, rating in rules.ratings.items()
    )
    kinds = list(dict.fromkeys(found.kind for found in types.find(typed) or types.begun_by(typed)))
    if not kinds:
        raise UsageError(f"no troops '{typed}'; {suggest(slug(typed), rules.ratings)}")
    if len(kinds) > 1:
        raise UsageError(f"'{typed}' could be {either(kinds)}; say which")
    return kinds[0]


def _total(rules: MeleeRules, side: Side, enemy: Side, die: int) -> int:
    """Add up a side's lead in losses, its lead in survivors, and the worth of those survivors."""
    fewer_lost = max(0, _losses(enemy) - _losses(side))
    more_left = max(0, _survivors(side) - _survivors(enemy))
    worth = sum((troops.count - troops.lost) * int(rules.ratings[troops.kind]) for troops in side)
    return fewer_lost * die + more_left + worth


def _gap(totals: tuple[int, int], doubled: bool) -> int:
    gap = abs(totals[0] - totals[1])
    if doubled:
        return 2 * gap
    return gap


def _figures(side: Side) -> int:
    return sum(troops.count for troops in side)


def _losses(side: Side) -> int:
    return sum(troops.lost for troops in side)


def _survivors(side: Side) -> int:
    return _figures(side) - _losses(side)
