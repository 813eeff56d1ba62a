"""What a view is made of: lines and tables of plain text."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")

GOOD, BAD, NEUTRAL = "green", "red", "cyan"

BAR = "Bar"
"""The column of a bar chart. It has no heading on the screen, and Markdown leaves it out."""


class Line(Struct, frozen=True):
    """A line of text, with something at its right edge. A `whole` one is never wrapped."""

    text: str = ""
    style: str = ""
    right: str = ""
    whole: bool = False
    heading_level: int = 0  # in Markdown


class Row(Struct, frozen=True):
    """Cells by the heading of their column."""

    cells: dict[str, str]
    style: str = ""
    footnote: str = ""


class Table(Struct, frozen=True):
    rows: Sequence[Row]
    shows_headings: bool = True

    def columns(self) -> list[str]:
        """The columns that have anything in them. Rows may have different ones, each in its own order."""
        order: list[str] = []
        for names in dict.fromkeys(tuple(row.cells) for row in self.rows):
            for place, name in reversed(list(enumerate(names))):
                if name not in order:
                    later = [order.index(other) for other in names[place + 1 :]]
                    order.insert(min(later, default=len(order)), name)
        return [name for name in order if any(row.cells.get(name) for row in self.rows)]


Block = Line | Table


class View(Struct, Generic[T], frozen=True):
    """A result as a row of a table. Up to `most_cards` results get a fuller `card` each instead."""

    row: Callable[[T], Row]
    card: Callable[[T], Sequence[Block]] | None = None
    most_cards: int = 1
