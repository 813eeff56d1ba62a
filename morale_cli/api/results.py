"""The result of a roll, and of a check. `to_dict()` gives the row that a command prints as JSON."""

from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec import Struct

from morale_cli.engine import rows
from morale_cli.engine.rolls import Result
from morale_cli.engine.rows import JsonRow

if TYPE_CHECKING:
    from morale_cli.campaign.events import Event


class RollResult(Struct, frozen=True, kw_only=True):
    """A roll and what came of it. `working` has all that the engine knew."""

    working: Result
    count: int | None = None  # how many creatures this one roll is for, if that was said
    stand_in: str | None = None  # the other game whose figures gave the score

    @property
    def name(self) -> str:
        return self.working.name

    @property
    def outcome(self) -> str | None:
        """The id of the band that the roll fell in."""
        return self.working.outcome

    @property
    def text(self) -> str:
        return self.working.text

    @property
    def roll(self) -> int | None:
        """The bare total, or None if no roll was made."""
        return self.working.throw.total if self.working.throw else None

    @property
    def modifier(self) -> int:
        return self.working.setup.modifier

    @property
    def odds(self) -> dict[str, Fraction]:
        return dict(self.working.setup.chart.odds)

    def to_dict(self) -> JsonRow:
        result, setup = self.working, self.working.setup
        throw, follow_up = result.throw, result.follow_up
        row = {
            "name": result.name,
            "count": self.count,
            "ruleset": result.ruleset.name,
            "outcome": result.outcome,
            "text": result.text,
            "roll": throw.total if throw else None,
            "faces": list(throw.faces) if throw else [],
            "follow_up": {"roll": follow_up[0].total, "outcome": follow_up[1]} if follow_up else None,
            "dice": setup.rule.dice,
            "modifier": setup.modifier,
            "situations": [str(choice) for choice in setup.choices],
            "exempt": setup.exempt,
            "rebuilt": setup.rule.rebuilt,
            "odds": dict(setup.chart.written_odds),
            "source": result.monster.source if result.monster else None,
            "borrowed_from": result.lender.name if result.lender else None,
        }
        if setup.rule.shortfall_to is not None:
            row["shortfall"] = result.shortfall
        return row

    def as_events(self) -> "list[Event]":
        """The roll as the log keeps it."""
        from morale_cli.campaign.events import Rolled

        return [Rolled(self.name, self.text, tuple(map(str, self.working.throws)), self.modifier)]

    def __repr__(self) -> str:
        dice = "no roll" if self.roll is None else f"rolled {self.roll}"
        return f"<{type(self).__name__} {self.name} {self.text} ({dice})>"


class CheckResult(RollResult, frozen=True, kw_only=True):
    """A roll that holds or breaks: morale, loyalty, a rally or a pool's check."""

    is_last: bool = False  # in a fight: after this one, it checks no more

    @property
    def holds(self) -> bool:
        return self.working.band.holds

    @property
    def score(self) -> int | None:
        score = self.working.setup.score
        return score.value if score else None

    @property
    def break_min(self) -> int | None:
        """The lowest bare total that breaks, or None if none does."""
        return min(self.working.setup.chart.breaks_on, default=None)

    @property
    def break_max(self) -> int | None:
        return max(self.working.setup.chart.breaks_on, default=None)

    @property
    def p_hold(self) -> Fraction:
        return self.working.setup.chart.p_hold

    @property
    def likely(self) -> str | None:
        """What it is likely to do, if it broke: `withdraws`, `flees`, `surrenders` or `panics`."""
        return self.working.likely

    @property
    def triggers(self) -> tuple[str, ...]:
        """What called for it, in a fight."""
        return self.working.triggers

    def to_dict(self) -> JsonRow:
        result, setup = self.working, self.working.setup
        row = RollResult.to_dict(self)
        row.update(rows.score_keys(setup.score) if setup.score else rows.NO_SCORE)
        row["stand_in"] = self.stand_in
        row["target"] = rows.target_of(setup)
        row.update(rows.threshold_keys(setup.chart))
        row["holds"] = result.band.holds
        row["likely"] = result.likely
        row["reminders"] = result.reminders
        row["triggers"] = list(result.triggers)
        return row
