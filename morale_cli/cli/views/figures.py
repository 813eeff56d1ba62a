"""Chances, thresholds and scores, as people read them."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache

from morale_cli.engine import scales
from morale_cli.engine.chart import Chart
from morale_cli.engine.rolls import Setup
from morale_cli.engine.scales import Score
from morale_cli.rules.model import Morale
from morale_cli.words import number

BAR_WIDTH = 20
_FOOTNOTES = {"conversion": "* converted", "formula": "† by formula"}
_STAND_IN_FOOTNOTE = "‡ by formula, from another edition's figures"


def percent(chance: Fraction, places: int = 1) -> str:
    """Only a certainty prints as 0% or 100%."""
    if chance.denominator == 1:
        return f"{chance.numerator * 100}%"
    unit = 10**places
    rounded = (chance.numerator * 200 * unit // chance.denominator + 1) // 2
    if rounded == 0:
        return f"<{1 / unit:.{places}f}%"
    if rounded == 100 * unit:
        return f">{100 - 1 / unit:.{places}f}%"
    return f"{rounded / unit:.{places}f}%"


def bar(chance: Fraction, width: int = BAR_WIDTH) -> str:
    """Any chance at all gets some bar."""
    return "█" * max(round(chance * width), 1) if chance else ""


def runs(totals: Sequence[int], possible: Collection[int], open_top: bool = False) -> str:
    """`2–6`, `1, 12–20`, or with `open_top` `8+`."""
    chosen = set(totals)
    found: list[list[int]] = []
    is_in_a_run = False
    for total in possible:
        if total in chosen and is_in_a_run:
            found[-1][1] = total
        elif total in chosen:
            found.append([total, total])
        is_in_a_run = total in chosen
    texts = [number(low) if low == high else f"{number(low)}–{number(high)}" for low, high in found]
    if open_top and is_in_a_run and found[-1][0] != found[-1][1]:
        texts[-1] = f"{number(found[-1][0])}+"
    return ", ".join(texts)


@lru_cache(maxsize=2048)
def threshold(chart: Chart) -> str:
    """The bare totals that break, for a GM to read against the dice."""
    if not chart.breaks_on:
        return "cannot"
    if len(chart.breaks_on) == len(chart.outcomes):
        return "any"
    return runs(chart.breaks_on, chart.outcomes, open_top=True)


def breaks_on(chart: Chart, verb: str = "break") -> str:
    """A threshold in words: `breaks on 8+`, or `cannot break`."""
    if not chart.breaks_on:
        return f"cannot {verb}"
    return f"{verb}s on {threshold(chart)}"


@lru_cache(maxsize=2048)
def break_percent(chart: Chart) -> str:
    return percent(1 - chart.p_hold)


def score_text(setup: Setup, score: Score | None = None) -> str:
    score = score or setup.score
    if score is None or score.value is None:
        return "–"
    if isinstance(setup.rule, Morale):
        return scales.figure(setup.rule.score, score.value)
    return f"{score.value:+}".replace("-", "−") if setup.rule.compare in ("over", "high") else number(score.value)


def footnote(score: Score | None, stand_in: str | None = None) -> str:
    """How a score was reached, for a table. Its first character marks the score."""
    if stand_in:
        return _STAND_IN_FOOTNOTE
    return _FOOTNOTES.get(score.origin, "") if score else ""


def gauge(left: int, most: int, width: int) -> str:
    """Draw how much is left of something. Any at all shows, and so does any loss."""
    full = -(-max(0, left) * width // max(1, most))
    if 1 < full == width and left < most:
        full -= 1
    return "█" * full + "░" * (width - full)
