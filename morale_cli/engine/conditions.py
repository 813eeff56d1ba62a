"""Whether a monster fits a ruleset's `when`."""

from morale_cli.bestiary.fields import WRITTEN_IN, Value
from morale_cli.bestiary.model import Monster
from morale_cli.errors import MoraleError
from morale_cli.rules.model import When

_INSIDE_OTHER_FIELDS = (*WRITTEN_IN, "size")


def matches(when: When, monster: Monster | None, rank: str | None = None, mindless: bool = False) -> bool:
    """Tell whether a monster fits a condition. A field that is absent or unreadable fits nothing.

    The field `rank` is the rank of its score. A `mindless` monster is taken to have Intelligence 0.
    """
    for field, wanted in when.items():
        value: Value | None = None
        if field == "rank":
            value = rank or "none"
        elif field == "int" and mindless:
            value = 0
        elif monster and (field in monster.fields or field in _INSIDE_OTHER_FIELDS):
            try:
                value = monster.value(field)
            except MoraleError:
                return False
        if value is None or str(value).lower() not in wanted:
            return False
    return True
