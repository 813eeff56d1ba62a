"""Which triggers the losses of a side, or the wounds of one creature, have met."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from morale_cli.bestiary.model import Monster
from morale_cli.engine.conditions import matches
from morale_cli.engine.situations import Choice, Choices
from morale_cli.rules.model import Morale, Trigger

Triggers = Mapping[str, Trigger]
LeaderState = Literal["none", "standing", "down", "killed"]


class Losses(Struct, frozen=True):
    """What a side has lost. Whoever is out of the fight counts with all their hit points."""

    size: int
    hp: int
    out: int = 0
    dead: int = 0
    hp_lost: int = 0
    hp_out: int = 0  # the part of `hp_lost` that no blow in this fight took, as when someone sleeps or has fled
    leader: LeaderState = "none"
    enemy_losses: bool = False
    fresh_death: bool = False  # whether the latest event killed someone


class Wounds(Struct, frozen=True):
    """The hit points of the one creature that is checking."""

    max_hp: int
    lost: int


def applying(check: Morale, monster: Monster | None, rank: str | None, lone: bool, single: bool = False) -> Triggers:
    """The triggers that concern this kind of creature. A `single` one is a leader, or the only one of its group."""
    kinds = ["any", "lone" if lone else "group"]
    if lone or single:
        kinds.append("single")
    return {
        id: trigger
        for id, trigger in check.triggers.items()
        if trigger.who in kinds and matches(trigger.when, monster, rank)
    }


def counted_for(trigger: Trigger, losses: Losses, wounds: Wounds | None = None) -> tuple[int, int]:
    """How much is lost, and out of how much, in the units that a trigger counts."""
    if trigger.of == "allies":
        return losses.out, losses.size - 1
    if trigger.of == "own-hit-points" and wounds:
        return wounds.lost, wounds.max_hp
    if trigger.of == "hit-points" or losses.size == 1:
        return losses.hp_lost, losses.hp
    if trigger.of == "own-hit-points":
        return 0, 0  # a band has no wounds of its own
    return losses.out, losses.size


def least_to_reach(share: Fraction, whole: int, beyond: bool = False) -> int:
    """The smallest loss that is this share of the whole, or more than it."""
    if beyond:
        return share.numerator * whole // share.denominator + 1
    return -(-share.numerator * whole // share.denominator)


def is_met(trigger: Trigger, losses: Losses, wounds: Wounds | None = None) -> bool:
    match trigger.event:
        case "start":
            return True
        case "wound":
            return losses.dead > 0 or losses.hp_lost > losses.hp_out
        case "casualty":
            return losses.out > 0
        case "death":
            return losses.dead > 0
        case "loss":
            lost, whole = counted_for(trigger, losses, wounds)
            return whole > 0 and lost >= least_to_reach(trigger.share, whole, trigger.beyond)
        case "each-death":
            return losses.fresh_death and losses.out > least_to_reach(trigger.share, losses.size, trigger.beyond)
        case "leader-down":
            return losses.leader in ("down", "killed")
        case "leader-killed":
            return losses.leader == "killed"
        case "enemy-loss":
            return losses.enemy_losses
        case "called":
            return False


def met(
    triggers: Triggers, losses: Losses, switched_on: Collection[str] = (), wounds: Wounds | None = None
) -> list[str]:
    """The triggers that hold now, because of the losses or because the GM switched them on."""
    reached = [id for id, trigger in triggers.items() if id in switched_on or is_met(trigger, losses, wounds)]
    true_now = {*reached, *switched_on}
    return [
        id for id in reached if true_now.isdisjoint(triggers[id].unless) and true_now.issuperset(triggers[id].needs)
    ]


def following(check: Morale, now: Collection[str], firing: Collection[str]) -> Choices:
    """The situations of a check: the triggers that fire now, and the older ones that have a value."""
    return tuple(Choice(id) for id in now if id in firing or id in check.situations)
