"""The two sides of `10 heavy-horse lost 2 vs 20 heavy-foot lost 8`."""

from collections.abc import Sequence

from morale_cli.engine.melee import Troops
from morale_cli.errors import UsageError
from morale_cli.grammar.tokens import VERSUS, integer, is_number

_FORM = "write it as in '10 heavy-horse lost 2 vs 20 heavy-foot lost 8'"
_LOST = ("lost", "lose", "loses")


def read_melee(words: Sequence[str]) -> tuple[list[Troops], list[Troops]]:
    """Each side is one or more of `COUNT TYPE`, each with `lost N` if it lost any."""
    parts = [
        part.lower() for word in words for part in word.replace(",", " ").split() if part.lower() not in ("and", "+")
    ]
    places = [place for place, part in enumerate(parts) if part in VERSUS]
    if len(places) != 1:
        raise UsageError(f"a melee has two sides; {_FORM}")
    return _side(parts[: places[0]]), _side(parts[places[0] + 1 :])


def _side(unread: list[str]) -> list[Troops]:
    side = []
    while unread:
        count, kind, lost = unread.pop(0), [], "0"
        while unread and not is_number(unread[0]) and unread[0] not in _LOST:
            kind.append(unread.pop(0))
        if unread and unread[0] in _LOST:
            lost = "".join(unread[1:2])
            del unread[:2]
        if not (is_number(count) and kind and is_number(lost)):
            raise UsageError(f"'{' '.join([count, *kind])}' needs a count, a type of troops and any losses; {_FORM}")
        side.append(Troops(" ".join(kind), integer(count), integer(lost)))
    return side
