"""What can happen in a fight. `narration` puts these into words."""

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
    temporary_hp: int = 0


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


class Corrected(StoredEvent, frozen=True):
    """The GM gives a figure of a group, or of some of its creatures."""

    group: str
    numbers: tuple[int, ...]
    figure: str
    value: str


class Removed(StoredEvent, frozen=True):
    """A group, or some of its creatures, were never there."""

    group: str
    numbers: tuple[int, ...] = ()


class TookTheLead(StoredEvent, frozen=True):
    name: str
    side: str


class PutOff(StoredEvent, frozen=True):
    """Checks that are due wait until the GM calls them."""

    names: tuple[str, ...]


class GotAway(StoredEvent, frozen=True):
    """Foes who outlive a fight and are not prisoners, as the name and the count of each group."""

    groups: tuple[tuple[str, int], ...]
    place: str | None = None


class Forgotten(StoredEvent, frozen=True):
    """Survivors whom the campaign keeps no longer."""

    groups: tuple[tuple[str, int], ...]


class Released(StoredEvent, frozen=True):
    names: tuple[str, ...]


class Recovered(StoredEvent, frozen=True):
    """Wounds mend outside a fight. Each person has a name, hit points and a maximum."""

    people: tuple[tuple[str, int, int], ...]
    by_rest: bool = False


class FightEnded(StoredEvent, frozen=True):
    groups: tuple[Strength, ...]


FightEvent = (
    Arrived | Hit | Healed | TakenOut | Ruled | Switched | Called | Corrected | Removed | TookTheLead | PutOff
    | FightEnded | GotAway | Forgotten | Released | Recovered
)  # fmt: skip
