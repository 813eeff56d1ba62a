"""What each bare total means. Verdict, threshold and odds are all read off this one chart."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import inf

from msgspec import Struct

from morale_cli import dice
from morale_cli.rules.model import Band, Range, Roll


class Chart(Struct, frozen=True, eq=False):
    """`outcomes` maps bare totals to band ids; `odds` has every band, from low totals to high."""

    bands: Mapping[str, Band]
    outcomes: Mapping[int, str]
    odds: Mapping[str, Fraction]
    p_hold: Fraction
    breaks_on: tuple[int, ...]

    def totals(self, band: str) -> list[int]:
        return [total for total, outcome in self.outcomes.items() if outcome == band]

    def chance(self, flag: str) -> Fraction:
        """The chance of any band that has a flag, such as `hired`."""
        return sum((p for id, p in self.odds.items() if getattr(self.bands[id], flag)), Fraction())


def low_is_good(rule: Roll) -> bool:
    return rule.compare in ("under", "low")


def reading(rule: Roll, bare: int, score: int, modifier: int, target: int) -> int:
    """The number to find in the bands: the margin of success, or the modified total."""
    if rule.compare == "high":
        return bare + score + modifier
    if rule.compare == "low":
        return bare - score - modifier
    margin = {"under": score - bare, "over": bare + score - target, "reach": bare - score}[rule.compare]
    return margin + modifier - (rule.ties == "break")


def band_of(bands: Mapping[str, Range], value: int) -> str:
    return next(id for id, band in bands.items() if band.covers(value))


def in_order(bands: Mapping[str, Range]) -> list[str]:
    return sorted(bands, key=lambda id: -inf if (low := bands[id].min) is None else low)


@lru_cache(maxsize=2048)
def chart(rule: Roll, score: int, modifier: int, target: int, keep: int = 0, table: str | None = None) -> Chart:
    """The chart of a roll. `table` names a situation that brings bands of its own."""
    bands = rule.situations[table].bands if table else rule.bands
    outcomes = {
        bare: rule.naturals.get(bare) or band_of(bands, reading(rule, bare, score, modifier, target))
        for bare in dice.weights(dice.parse(rule.dice))
    }
    return _weigh(rule, bands, outcomes, keep)


@lru_cache(maxsize=64)
def foregone(rule: Roll, holds: bool | None) -> Chart:
    """The chart of a roll that is not made: every total gives the band nearest to the line."""
    ids = in_order(rule.bands)[:: -1 if rule.compare == "low" else 1]
    if holds is None:
        return Chart(rule.bands, {}, {}, Fraction(), ())
    outcome = [id for id in ids if rule.bands[id].holds == holds][0 if holds else -1]
    return _weigh(rule, rule.bands, dict.fromkeys(dice.weights(dice.parse(rule.dice)), outcome), 0)


def _weigh(rule: Roll, bands: Mapping[str, Band], outcomes: dict[int, str], keep: int) -> Chart:
    weights = dice.weights(dice.parse(rule.dice), keep)
    ways = dict.fromkeys(in_order(bands)[:: -1 if rule.compare == "under" else 1], 0)
    for bare, outcome in outcomes.items():
        ways[outcome] += weights[bare]
    whole = sum(ways.values())
    return Chart(
        bands,
        outcomes,
        {id: Fraction(count, whole) for id, count in ways.items()},
        Fraction(sum(count for id, count in ways.items() if bands[id].holds), whole),
        tuple(bare for bare, outcome in outcomes.items() if not bands[outcome].holds),
    )
