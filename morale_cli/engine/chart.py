"""What each bare total means. The verdict, the threshold and the odds are all read off this one chart."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from morale_cli import dice
from morale_cli.dice import Dice
from morale_cli.rules.model import Band, Roll, band_of, in_order


class Chart(Struct, frozen=True, eq=False):
    """`outcomes` maps bare totals to band ids. `odds` has every band, from low totals to high."""

    dice: Dice
    bands: Mapping[str, Band]
    outcomes: Mapping[int, str]
    odds: Mapping[str, Fraction]
    written_odds: dict[str, str]  # such as "5/12"
    p_hold: Fraction
    holds_on: tuple[int, ...]
    breaks_on: tuple[int, ...]

    def totals(self, band: str) -> list[int]:
        """List the bare totals that give a band."""
        return [total for total, outcome in self.outcomes.items() if outcome == band]

    def chance(self, flag: str) -> Fraction:
        """Give the chance of any band that has a flag, such as `hired`."""
        return sum((chance for id, chance in self.odds.items() if getattr(self.bands[id], flag)), Fraction())


def low_is_good(rule: Roll) -> bool:
    return rule.compare in ("under", "low")


def reading(rule: Roll, bare: int, score: int, modifier: int, target: int) -> int:
    """Give the number to look up in the bands: the modified total, or the margin of success."""
    match rule.compare:
        case "high":
            return bare + score + modifier
        case "low":
            return bare - score - modifier
        case "under":
            margin = score + modifier - bare
        case "over":
            margin = bare + score + modifier - target
        case "reach":
            margin = bare + modifier - score
    if rule.ties == "break":
        return margin - 1
    return margin


def failed_by(chart: Chart, bare: int, margin: int) -> int:
    """Give how far a total lay beyond the last one that would have held. Where none would, its `margin` says."""
    if not chart.holds_on:
        return -margin
    place = bisect_left(chart.holds_on, bare)
    return min([abs(bare - total) for total in chart.holds_on[max(place - 1, 0) : place + 1]])


@lru_cache(maxsize=2048)
def chart(rule: Roll, score: int, modifier: int, target: int, keep: int = 0) -> Chart:
    """Work out the chart of a roll."""

    def outcome_of(bare: int) -> str:
        return rule.naturals.get(bare) or band_of(rule.bands, reading(rule, bare, score, modifier, target))

    return _with_odds(rule, outcome_of, keep)


def foregone(rule: Roll, holds: bool | None) -> Chart:
    """Make the chart of a roll that is not made. With `holds` as None, it has no outcome at all.

    Otherwise every total gives the mildest outcome: the worst band that holds, or the best that does not.
    """
    if holds is None:
        return Chart(
            dice.parse(rule.dice),
            rule.bands,
            outcomes={},
            odds={},
            written_odds={},
            p_hold=Fraction(),
            holds_on=(),
            breaks_on=(),
        )
    worst_first = [id for id in in_order(rule.bands) if rule.bands[id].holds == holds]
    if rule.compare == "low":
        worst_first.reverse()
    outcome = worst_first[0] if holds else worst_first[-1]
    return _with_odds(rule, lambda _: outcome)


def _with_odds(rule: Roll, outcome_of: Callable[[int], str], keep: int = 0) -> Chart:
    rolled = dice.parse(rule.dice)
    weights = dice.weights(rolled, keep)
    outcomes = {bare: outcome_of(bare) for bare in weights}
    low_totals_first = in_order(rule.bands)
    if rule.compare == "under":
        low_totals_first.reverse()
    ways = dict.fromkeys(low_totals_first, 0)
    for bare, outcome in outcomes.items():
        ways[outcome] += weights[bare]
    all_ways = sum(ways.values())
    ways_to_hold = sum(count for id, count in ways.items() if rule.bands[id].holds)
    odds = {id: Fraction(count, all_ways) for id, count in ways.items()}
    return Chart(
        rolled,
        rule.bands,
        outcomes,
        odds,
        written_odds={id: str(chance) for id, chance in odds.items()},
        p_hold=Fraction(ways_to_hold, all_ways),
        holds_on=tuple(bare for bare, outcome in outcomes.items() if rule.bands[outcome].holds),
        breaks_on=tuple(bare for bare, outcome in outcomes.items() if not rule.bands[outcome].holds),
    )
