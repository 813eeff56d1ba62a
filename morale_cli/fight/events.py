"""What can happen in a fight. `campaign.narration` puts these into words."""

from morale_cli.fight.model import Condition, State
from morale_cli.stored import Stored, StoredEvent


class Arrival(Stored, frozen=True):
    name: str
    count: int
    side: str
    source: str | None = None
    leads: bool = False


class Arrived(StoredEvent, frozen=True):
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


class Hit(StoredEvent, frozen=True):
    group: Strength
    creatures: tuple[Casualty, ...]


class Healed(StoredEvent, frozen=True):
    group: Strength
    creatures: tuple[Casualty, ...]


class TakenOut(StoredEvent, frozen=True):
    group: Strength
    numbers: tuple[int, ...]
    condition: Condition


class Ruled(StoredEvent, frozen=True):
    """The GM's word on a group, or on some of its creatures."""

    group: str
    numbers: tuple[int, ...]
    state: State


class Switched(StoredEvent, frozen=True):
    """A lasting situation goes on or off."""

    situation: str
    groups: tuple[str, ...]
    on: bool


class Called(StoredEvent, frozen=True):
    """The GM calls a trigger that is a moment, such as a charge."""

    text: str
    groups: tuple[str, ...]


class FightEnded(StoredEvent, frozen=True):
    groups: tuple[Strength, ...]


FightEvent = Arrived | Hit | Healed | TakenOut | Ruled | Switched | Called | FightEnded
