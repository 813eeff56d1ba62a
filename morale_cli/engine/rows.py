"""The keys that several kinds of JSON row share."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from morale_cli.engine.chart import Chart
from morale_cli.engine.rolls import Setup
from morale_cli.engine.scales import Score

JsonRow = dict[str, Any]

NO_THRESHOLD = dict.fromkeys(["break_min", "break_max", "p_hold", "p_hold_exact"])
NO_SCORE = dict.fromkeys(["score", "score_from", "score_basis"])


def chance_keys(key: str, chance: Fraction) -> JsonRow:
    return {key: float(chance), f"{key}_exact": str(chance)}


def score_keys(score: Score) -> JsonRow:
    return {"score": score.value, "score_from": score.origin, "score_basis": score.basis or None}


@lru_cache(maxsize=2048)
def threshold_keys(chart: Chart) -> JsonRow:
    return {
        "break_min": min(chart.breaks_on, default=None),
        "break_max": max(chart.breaks_on, default=None),
        **chance_keys("p_hold", chart.p_hold),
    }


def target_of(setup: Setup) -> int | None:
    """The number to reach, where the roll has one."""
    return setup.target if setup.rule.compare == "over" else None
