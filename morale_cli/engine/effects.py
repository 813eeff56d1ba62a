"""What a situation does. Its keys are compiled here into typed effects, which `tally.py` applies."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from morale_cli.rules.model import Band, Situation

THE_SCORE = "score"
"""The value of `stands-in` that means the whole score, and not one field of its formula."""


class Modifier(Struct, frozen=True):
    """Adds to the roll, within the caps. With `=N` it counts N times."""

    value: int
    groups: tuple[str, ...]
    shows_count: bool


class ScoreChange(Struct, frozen=True):
    """Adds to the score itself, outside the caps."""

    value: int


class ScoreByRank(Struct, frozen=True):
    """Gives each rank that it lists another score. Any other rank gets the change in `otherwise`."""

    scores: Mapping[str, int]
    otherwise: ScoreChange | None


class StandIn(Struct, frozen=True):
    """Puts `=N` in place of the score, or of one field of its formula."""

    field: str
    only_when_higher: bool
    assumed: int | None


class Target(Struct, frozen=True):
    """Sets the number to reach. Of several, the highest applies."""

    value: int


class GivenTarget(Struct, frozen=True):
    """Makes `=N` the number to reach, whatever else applies."""


class RollTwice(Struct, frozen=True):
    """Rolls twice and keeps one total. The best and the worst cancel out."""

    keep: Literal["best", "worst"]


class OtherTable(Struct, frozen=True, eq=False):
    """Puts other dice, another comparison or other bands in place of the roll's own."""

    dice: str | None
    compare: Literal["high", "low"] | None
    bands: Mapping[str, Band]


class Rewording(Struct, frozen=True):
    """Gives some bands other words."""

    texts: Mapping[str, str]


class Damage(Struct, frozen=True):
    """Takes hit points off for each of `=N`, which brings in the situations of those wounds."""

    points: int


class CountedAlready(Struct, frozen=True):
    """Cancels its situation for a monster whose formula has counted this field."""

    field: str


RollEffect = Modifier | ScoreChange | ScoreByRank | Target | GivenTarget | RollTwice | OtherTable | Rewording
Effect = RollEffect | StandIn | Damage | CountedAlready


def effects_of(situation: Situation) -> tuple[Effect, ...]:
    """Compile a situation's keys into its effects."""
    effects: list[Effect] = []
    score_change = None
    if situation.to_score:
        score_change = ScoreChange(situation.value)
    elif situation.value:
        effects.append(Modifier(situation.value, tuple(situation.groups), shows_count=situation.takes == "count"))
    if situation.by_rank:
        effects.append(ScoreByRank(situation.by_rank, otherwise=score_change))
    elif score_change:
        effects.append(score_change)
    if situation.stands_in:
        effects.append(StandIn(situation.stands_in, only_when_higher=situation.when_higher, assumed=situation.assumed))
    if situation.target is not None:
        effects.append(Target(situation.target))
    if situation.sets_target:
        effects.append(GivenTarget())
    if situation.twice:
        effects.append(RollTwice(situation.twice))
    if situation.dice or situation.bands:
        effects.append(OtherTable(situation.dice, situation.compare, situation.bands))
    if situation.says:
        effects.append(Rewording(situation.says))
    if situation.damage:
        effects.append(Damage(situation.damage))
    if situation.unless_has:
        effects.append(CountedAlready(situation.unless_has))
    return tuple(effects)


def reads_the_monster(situation: Situation) -> bool:
    """Tell whether what a situation does depends on the figures of whoever rolls."""
    return any(isinstance(effect, StandIn | Damage | CountedAlready) for effect in effects_of(situation))
