"""An encounter as a GM prepares it in a file. Its monsters are looked up only when it is used."""

from msgspec import Struct


class PreparedGroup(Struct, frozen=True, kw_only=True):
    """One group of an encounter. Values are text as typed, in the forms that `fight start` takes."""

    monster: str | None = None  # without one, `name` and `morale` are all that is known of it
    name: str | None = None
    count: str | None = None  # a number, or dice
    hp: str | None = None  # "average", "roll", one number, or "7,5,6"
    morale: str | None = None
    side: str | None = None
    leader: bool = False
    each: bool = False
    apart: bool = False
    situations: tuple[str, ...] = ()
    line: int | None = None


class TypedGroups(Struct, frozen=True):
    """Groups written as they would be typed after `fight start`, such as `8 goblins`."""

    text: str
    line: int | None = None


class Encounter(Struct, frozen=True, kw_only=True):
    """A prepared fight. `source` and `line` say where it was written."""

    name: str
    groups: tuple[PreparedGroup | TypedGroups, ...]
    title: str = ""
    situations: tuple[str, ...] = ()
    ruleset: str | None = None  # a name, or a path that has been made absolute
    source: str | None = None
    line: int | None = None
