"""The pieces of a page, which are the same for plain text and for Markdown."""

from msgspec import Struct


class Line(Struct):
    """A line of a paragraph, without markup. `bold` and `italic` hold the stretches that end in it."""

    number: int
    text: str
    bold: tuple[str, ...] = ()
    italic: tuple[str, ...] = ()
    ends_here: bool = False  # the line is known not to wrap on to the next one
    list_number: str = ""  # of the item of a numbered list in Markdown that it begins


class Break(Struct):
    """The end of a paragraph."""


class Heading(Struct):
    """A heading. Level 1 is the highest."""

    number: int
    text: str
    level: int


class Row(Struct):
    """A row of a table."""

    number: int
    cells: list[str]


class Table(Struct):
    """A table, with its header as the first row. A very long one comes in parts, each with the header."""

    rows: list[Row]


class Code(Struct):
    """A block or a span of code that another program reads, such as `statblock`. `number` is its first line."""

    number: int
    language: str
    text: str


Piece = Line | Break | Heading | Table | Code

BELOW_EVERY_HEADING = 7
"""The level of a heading that stands for a name in a table or a callout."""
