"""What lasts from one command to the next, at the table prompt and in a script."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from morale_cli.bestiary.model import Monster


class TableState(Struct, kw_only=True):
    ruleset: str | None = None
    campaign: str | None = None
    files: tuple[str, ...] = ()
    pasted: list[Monster] = []
    is_script: bool = False
    has_quit: bool = False
    place: str = ""  # the script's file and line, for its errors
    rows: list[dict[str, Any]] | None = None  # where a script gathers its results, to print them as data


class Origin(Struct, frozen=True):
    """Where a command comes from. `run` runs another, and `table` is None in a shell."""

    run: Callable[[Sequence[str], TableState | None], int]
    table: TableState | None = None
