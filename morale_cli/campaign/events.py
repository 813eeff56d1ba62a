"""What can happen in a campaign. The log stores these, and `narration` puts them into words."""

from typing import Literal

from morale_cli.fight.events import FightEvent
from morale_cli.stored import Stored, StoredEvent


class Noted(StoredEvent, frozen=True):
    """Words for the log."""

    text: str


class Undone(StoredEvent, frozen=True):
    entry: int
    summary: str


class Redone(StoredEvent, frozen=True):
    entry: int
    summary: str


class Rolled(StoredEvent, frozen=True):
    """Any roll, or a check that needed none. Each throw is as it was shown: `9 (4+5)`."""

    name: str
    verdict: str
    throws: tuple[str, ...] = ()
    modifier: int = 0
    is_disloyal: bool = False  # it was a test of loyalty, and was failed


class DiceThrown(StoredEvent, frozen=True):
    """Dice that no rule reads, such as damage."""

    dice: str
    throw: str


class Captured(StoredEvent, frozen=True):
    names: tuple[str, ...]


class Joined(StoredEvent, frozen=True):
    """Someone joins the party, with the figures that are known of them."""

    name: str
    role: str
    figures: tuple[tuple[str, int | str], ...] = ()


class FigureSet(StoredEvent, frozen=True):
    name: str
    figure: str
    before: int | str | None
    after: int | str
    reason: str = ""


class Left(StoredEvent, frozen=True):
    names: tuple[str, ...]
    how: Literal["dismissed", "removed", "pool-removed", "quit", "died"]


class Regarded(StoredEvent, frozen=True):
    """A faction thinks better or worse of the party. With no `after`, it is forgotten."""

    name: str
    before: int
    after: int | None
    reason: str = ""


class Wandered(StoredEvent, frozen=True):
    """Who came of a roll on a wandering table, how far off, and which sides were surprised."""

    table: str
    throw: str
    who: str
    distance: str
    surprised: tuple[str, ...] = ()


class Paid(StoredEvent, frozen=True):
    """Shares or wages, with what each person gets."""

    what: str
    amounts: tuple[tuple[str, str], ...]


class PoolAdded(StoredEvent, frozen=True):
    names: tuple[str, ...]
    base: int
    cha: int


class PoolMove(Stored, frozen=True, array_like=True):
    name: str
    before: int
    after: int
    effect: str = ""  # what a fear did


class PoolsChanged(StoredEvent, frozen=True):
    cause: str
    moves: tuple[PoolMove, ...]


Event = (
    Noted | Undone | Redone | Rolled | DiceThrown | FightEvent
    | Captured | Joined | FigureSet | Left | Regarded | Wandered | Paid | PoolAdded | PoolsChanged
)  # fmt: skip
