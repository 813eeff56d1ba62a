"""What can happen in a campaign. The log stores these, and `narration` puts them into words."""

from typing import Literal

from morale_cli.campaign.fight.model import Condition, State
from morale_cli.campaign.stored import Stored


class _Event(Stored, frozen=True, tag=True):
    """An event is stored under the name of its class."""


class Noted(_Event, frozen=True):
    """Words for the log."""

    text: str


class Undone(_Event, frozen=True):
    entry: int
    summary: str


class Redone(_Event, frozen=True):
    entry: int
    summary: str


class Rolled(_Event, frozen=True):
    """Any roll, or a check that needed none. Each throw is as it was shown: `9 (4+5)`."""

    name: str
    verdict: str
    throws: tuple[str, ...] = ()
    modifier: int = 0


class DiceThrown(_Event, frozen=True):
    """Dice that no rule reads, such as damage."""

    dice: str
    throw: str


class Arrival(Stored, frozen=True):
    name: str
    count: int
    side: str
    source: str | None = None
    leads: bool = False


class Arrived(_Event, frozen=True):
    """Groups come into a fight. With a ruleset's title, they begin it."""

    groups: tuple[Arrival, ...]
    ruleset_title: str | None = None
    encounter: str | None = None


class Casualty(Stored, frozen=True, array_like=True):
    """One creature after it was hit or healed."""

    number: int
    points: int
    hp: int
    max_hp: int
    condition: Condition


class Strength(Stored, frozen=True):
    """A group's name, and how many of it stand."""

    name: str
    standing: int
    size: int
    state: State = "fighting"  # of those who stand, if none of them fights


class Hit(_Event, frozen=True):
    group: Strength
    creatures: tuple[Casualty, ...]


class Healed(_Event, frozen=True):
    group: Strength
    creatures: tuple[Casualty, ...]


class TakenOut(_Event, frozen=True):
    group: Strength
    numbers: tuple[int, ...]
    condition: Condition


class Ruled(_Event, frozen=True):
    """The GM's word on a group, or on some of its creatures."""

    group: str
    numbers: tuple[int, ...]
    state: State


class Switched(_Event, frozen=True):
    """A lasting situation goes on or off."""

    situation: str
    groups: tuple[str, ...]
    on: bool


class Called(_Event, frozen=True):
    """The GM calls a trigger that is a moment, such as a charge."""

    text: str
    groups: tuple[str, ...]


class FightEnded(_Event, frozen=True):
    groups: tuple[Strength, ...]


class Captured(_Event, frozen=True):
    names: tuple[str, ...]


class Joined(_Event, frozen=True):
    """Someone joins the party, with the figures that are known of them."""

    name: str
    role: str
    figures: tuple[tuple[str, int | str], ...] = ()


class FigureSet(_Event, frozen=True):
    name: str
    figure: str
    before: int | str | None
    after: int | str
    reason: str = ""


class Left(_Event, frozen=True):
    names: tuple[str, ...]
    how: Literal["dismissed", "removed", "pool-removed", "quit", "died"]


class PoolAdded(_Event, frozen=True):
    names: tuple[str, ...]
    base: int
    cha: int


class PoolMove(Stored, frozen=True, array_like=True):
    name: str
    before: int
    after: int
    effect: str = ""  # what a fear did


class PoolsChanged(_Event, frozen=True):
    cause: str
    moves: tuple[PoolMove, ...]


Event = (
    Noted | Undone | Redone | Rolled | DiceThrown | Arrived | Hit | Healed | TakenOut | Ruled | Switched | Called
    | FightEnded | Captured | Joined | FigureSet | Left | PoolAdded | PoolsChanged
)  # fmt: skip
