"""The checks of a lost fight in order, and the chance of breaking at any of them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from morale_cli.engine import triggers
from morale_cli.engine.chart import Chart
from morale_cli.engine.checks import Subject, set_up
from morale_cli.engine.rolls import Setup
from morale_cli.engine.scales import morale_of
from morale_cli.engine.situations import Addend, Choices
from morale_cli.rules.model import Morale, Ruleset

_MANY = 55_440  # a side that every common fraction divides evenly


class Stage(Struct, frozen=True):
    id: str
    text: str
    setup: Setup


class Ladder(Struct, frozen=True):
    who: Subject
    ruleset: Ruleset
    plain: Setup
    stages: tuple[Stage, ...]
    p_break: Fraction


def ladder(
    ruleset: Ruleset, who: Subject, choices: Choices, extra: tuple[Addend, ...], lone: bool = False, led: bool = True
) -> Ladder:
    check = morale_of(ruleset)
    concerning = tuple(triggers.applying(check, who.monster, who.score.rank, lone))
    plain = set_up(check, who, choices, extra)
    stages = tuple(
        Stage(id, check.triggers[id].text, set_up(check, who, choices + following, extra))
        for id, following in _steps(check, concerning, lone, led)
    ) or (Stage("any", "any check", plain),)
    charts = tuple(stage.setup.chart for stage in stages)
    return Ladder(who, ruleset, plain, stages, _p_break(charts, check.passes))


@lru_cache(maxsize=64)
def _steps(check: Morale, ids: tuple[str, ...], lone: bool, led: bool) -> Sequence[tuple[str, Choices]]:
    leader = led and not lone
    fresh = triggers.Losses(1 if lone else _MANY, _MANY * 2, leader="standing" if leader else "none")
    return [
        (firing[-1], triggers.following(check, now, firing))
        for _, now, firing in triggers.upcoming({id: check.triggers[id] for id in ids}, fresh, ())
    ]


@lru_cache(maxsize=1024)
def _p_break(charts: tuple[Chart, ...], passes: int | None) -> Fraction:
    """Checking stops at a break, at a band that is final, and after enough passes."""
    broken, checking = Fraction(), Fraction(1)
    for chart in charts[:passes]:
        broken += checking * (1 - chart.p_hold)
        checking *= chart.p_hold - chart.chance("final")
    return broken
