"""Whoever makes a roll."""

from msgspec import Struct

from morale_cli.bestiary.model import Monster
from morale_cli.engine import triggers
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Choices
from morale_cli.errors import UsageError
from morale_cli.rules.model import Morale


class Subject(Struct, frozen=True):
    """A monster with its score. `hp` and `max_hp` give its wounds outside a fight."""

    monster: Monster
    score: Score
    hp: int | None = None
    max_hp: int | None = None
    count: int | None = None  # how many creatures one roll is for, if that was said
    is_prisoner: bool = False


def wound_situations(check: Morale, subject: Subject, damage: int) -> Choices:
    """Give the hit-point situations that a creature is in, after its wounds and this much further damage."""
    max_hp = subject.max_hp or subject.monster.hit_points()
    if not max_hp:
        raise UsageError(
            f"the hit points of {subject.monster.name} are not known; "
            "give them with `hp=`, or name the step that it has reached with `situations=`"
        )
    if subject.hp is not None:
        damage += max_hp - subject.hp
    concerning = triggers.applying(check, subject.monster, subject.score.rank, lone=True)
    met = triggers.met(concerning, triggers.Losses(size=1, hp=max_hp, hp_lost=damage))
    return triggers.following(check, met, firing=())
