"""The result of asking for odds."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from morale_cli.api import rows
from morale_cli.api.rows import JsonRow
from morale_cli.bestiary.morale_text import NEVER_FIGHTS
from morale_cli.campaign.fight.fight_odds import Outlook, Stage
from morale_cli.engine.rolls import Setup
from morale_cli.engine.subjects import Subject
from morale_cli.rules.model import Ruleset


class Odds(Struct, frozen=True, kw_only=True):
    """One group's odds in a fight that it goes on losing. `plain` is its check with no losses at all."""

    subject: Subject
    ruleset: Ruleset
    plain: Setup
    outlook: Outlook
    stand_in: str | None = None  # the other game whose figures gave the score
    shows_leader: bool = True

    @property
    def name(self) -> str:
        return self.subject.monster.name

    @property
    def p_break(self) -> Fraction:
        """The chance that it breaks at some point."""
        if self.plain.score and self.plain.score.fixed == NEVER_FIGHTS:
            return Fraction(1)
        return self.outlook.p_break

    @property
    def stages(self) -> Sequence[Stage]:
        """Its checks in order. Where the rules call none by themselves, it is the check that the GM might call."""
        return self.outlook.stages or (Stage("any", "any check", self.plain),)

    @property
    def leader_falls(self) -> Stage | None:
        """The check that the fall of a leader would bring. It is no part of `p_break`."""
        return self.outlook.leader_falls if self.shows_leader else None

    def to_dict(self) -> JsonRow:
        plain, leader_falls = self.plain, self.leader_falls
        assert plain.score is not None
        return {
            "name": self.name,
            "count": self.outlook.count,
            "ruleset": self.ruleset.name,
            **rows.score_keys(plain.score),
            "stand_in": self.stand_in,
            "source": self.subject.monster.source,
            "dice": plain.rule.dice,
            "exempt": plain.exempt,
            **rows.threshold_keys(plain.chart),
            "stages": [stage_row(stage) for stage in self.stages],
            "leader_falls": stage_row(leader_falls) if leader_falls else None,
            **rows.chance_keys("p_break", self.p_break),
        }

    def __repr__(self) -> str:
        return f"<Odds {self.name} breaks at some point {self.p_break} of the time, under {self.ruleset.name}>"


def stage_row(stage: Stage) -> JsonRow:
    setup = stage.setup
    return {
        "trigger": stage.trigger,
        "modifier": setup.modifier,
        "target": rows.target_of(setup),
        **rows.threshold_keys(setup.chart),
    }
