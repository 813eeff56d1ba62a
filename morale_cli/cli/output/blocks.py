"""What a view is made of, which is lines and tables of plain text, and what a command gives to be shown."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from morale_cli.grammar.options import Format

GOOD, BAD, NEUTRAL = "green", "red", "cyan"

BAR = "Bar"
"""The column of a bar chart. It has no heading on the screen, and Markdown leaves it out."""


class Line(Struct, frozen=True):
    """A line of text, with something at its right edge. A `whole` one is never wrapped."""

    text: str = ""
    style: str = ""
    right: str = ""
    verdict: str = ""  # the words of it that are the answer, which alone are bold
    whole: bool = False
    heading_level: int = 0


class Row(Struct, frozen=True):
    """Cells by the heading of their column."""

    cells: dict[str, str]
    style: str = ""
    footnote: str = ""
    verdict: str = ""  # the column that has the answer, which alone is bold


class Table(Struct, frozen=True):
    """Some rows. On a narrow screen, the `spare` columns are dropped in their order."""

    rows: Sequence[Row]
    shows_headings: bool = True
    spare: Sequence[str] = (BAR,)

    def columns(self) -> list[str]:
        """List the columns that have anything in them. Rows may have different ones, each in its own order."""
        order: list[str] = []
        for names in dict.fromkeys(tuple(row.cells) for row in self.rows):
            for place, name in reversed(list(enumerate(names))):
                if name not in order:
                    later = [order.index(other) for other in names[place + 1 :]]
                    order.insert(min(later, default=len(order)), name)
        return [name for name in order if any(row.cells.get(name) for row in self.rows)]


Block = Line | Table


class HasRow(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


T = TypeVar("T")


class View(Struct, Generic[T], frozen=True):
    """A result as a row of a table. Up to `most_cards` results get a fuller `card` each, or with `--brief` a `line`.

    With `--players`, each is the row that `for_players` gives.
    """

    row: Callable[[T], Row]
    card: Callable[[T], Sequence[Block]] | None = None
    most_cards: int = 1
    line: Callable[[T], Line] | None = None
    for_players: Callable[[T], Row] | None = None


class Results(Struct, frozen=True):
    """Results that are shown as they come. Only people see what is `above` and `below`, or `otherwise` for none."""

    items: Iterable[HasRow]
    view: View[Any]
    above: Sequence[Block] = ()
    below: Sequence[Block] = ()
    otherwise: str = ""


class Page(Struct, frozen=True):
    """A page for people, which is made only if it is wanted, and the same as rows of data."""

    blocks: Callable[[], Iterable[Block]]
    rows: Iterable[dict[str, Any]] = ()
    for_players: Callable[[], Iterable[Block]] | None = None


class Document(Struct, frozen=True):
    """A whole file, which has a format of its own."""

    pieces: Iterable[str]
    format: Format


Shown = Results | Page | Document
