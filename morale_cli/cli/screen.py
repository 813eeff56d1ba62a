"""Drawing lines and tables with Rich. No text is ever read as markup."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from rich.cells import cell_len
from rich.console import Console
from rich.control import Control
from rich.segment import ControlType, Segment, Segments
from rich.style import Style
from rich.text import Text

from morale_cli.cli.blocks import BAR, Block, Line, Table
from morale_cli.cli.safe_text import visible

_CARD_WIDTH = 76
_INDENT = 2
_LONGEST_WHOLE_WORD = 24  # a longer one may be split, so that it does not squeeze the other columns
_MARKS = ("*", "†", "‡")  # of footnotes; they hang to the right of a column of figures
_FIGURE = re.compile(r"[−+<>]?[0-9.]+%?[*†‡ ]?|–[*†‡ ]?| ?")


class _Column(Struct):
    heading: str
    cells: list[str]
    is_right_aligned: bool
    width: int


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """A reader that has seen enough is no failure, so the entry point deals with it, and not Rich."""
        raise BrokenPipeError


def draw(blocks: Iterable[Block], *, stderr: bool = False) -> None:
    console = _Console(stderr=stderr, highlight=False)
    segments: list[Segment] = []
    for block in blocks:
        lines = _of_line(block, console) if isinstance(block, Line) else _of_table(block, console)
        for line in lines:
            segments += line
            segments.append(Segment.line())
    console.print(Segments(segments), crop=False, end="")


def overwrite_line(text: str) -> None:
    """Put text in place of the last line of stderr."""
    console = Console(stderr=True, highlight=False)
    console.control(Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2)))
    console.print(Text(text), end="")


def _styled(text: str, style: str) -> Segment:
    return Segment(text, Style.parse(style) if style else None)


def _wrapped(text: str, width: int, console: Console) -> list[str]:
    if (len(text) if text.isascii() else cell_len(text)) <= width:
        return [text]
    return [line.plain.rstrip() for line in Text(text).wrap(console, width, overflow="fold")]


def _of_line(line: Line, console: Console) -> Iterator[list[Segment]]:
    text, right = visible(line.text), visible(line.right)
    room = min(console.width, _CARD_WIDTH)
    gap = room - cell_len(text) - cell_len(right)
    if right and gap >= 2:
        yield [_styled(text, line.style), Segment(" " * gap + right)]
        return
    for part in [text] if line.whole else _wrapped(text, console.width, console):
        yield [_styled(part, line.style)]
    for part in _wrapped(right, room, console) if right else ():
        yield [Segment(" " * (room - cell_len(part)) + part)]


def _of_table(table: Table, console: Console) -> Iterator[list[Segment]]:
    """The widest columns wrap first. If even their words do not fit side by side, each row becomes a list."""
    columns = _columns(table)
    if not columns:
        return
    room, gaps = console.width - _INDENT, len(columns) - 1
    whole = sum(column.width for column in columns)
    gap = 3 if whole + 3 * gaps <= room else 2
    must_wrap = whole + gap * gaps > room
    if must_wrap and not (gap := _narrow(columns, room)):
        yield from _as_lists(table, columns, console)
        return
    rows = list(
        zip(zip(*(column.cells for column in columns), strict=True), (row.style for row in table.rows), strict=True)
    )
    if any(column.heading for column in columns):
        rows.insert(0, (tuple(column.heading for column in columns), "bold"))
    for cells, style in rows:
        for texts in _wrapped_row(cells, columns, console) if must_wrap else [cells]:
            yield [_styled(_padded(texts, columns, gap), style)]


def _columns(table: Table) -> list[_Column]:
    has_footnotes = any(row.footnote for row in table.rows)
    columns = []
    for name in table.columns():
        cells = [visible(row.cells.get(name, "")) for row in table.rows]
        is_figures = all(map(_FIGURE.fullmatch, set(cells)))
        if is_figures and has_footnotes and any(cell.endswith(_MARKS) for cell in cells):
            cells = [cell if cell.endswith(_MARKS) else f"{cell} " for cell in cells]
        heading = visible(name) if table.shows_headings and name != BAR else ""
        columns.append(_Column(heading, cells, is_figures, _widest({heading, *cells})))
    return columns


def _widest(texts: Iterable[str]) -> int:
    return max(map(cell_len, texts), default=0)


def _narrow(columns: Sequence[_Column], room: int) -> int:
    """Narrow the columns until they fit, and give the gap between them. It is 0 if a word would have to be split."""
    least = []
    for column in columns:
        texts = {column.heading, *column.cells}
        if any("█" in text for text in texts):  # a bar chart cannot wrap
            least.append(column.width)
        else:
            least.append(min(_widest(word for text in texts for word in text.split()), _LONGEST_WHOLE_WORD))
    gaps = len(columns) - 1
    if sum(least) + gaps > room:
        return 0
    gap = 2 if sum(least) + 2 * gaps <= room else 1
    while sum(column.width for column in columns) + gap * gaps > room:
        with_slack = [column for column, width in zip(columns, least, strict=True) if column.width > width]
        max(with_slack, key=lambda column: column.width).width -= 1
    return gap


def _wrapped_row(cells: Sequence[str], columns: Sequence[_Column], console: Console) -> Iterator[Sequence[str]]:
    wrapped = [_wrapped(cell, column.width, console) for cell, column in zip(cells, columns, strict=True)]
    for place in range(max(map(len, wrapped))):
        yield [lines[place] if place < len(lines) else "" for lines in wrapped]


def _padded(texts: Sequence[str], columns: Sequence[_Column], gap: int) -> str:
    cells = []
    for text, column in zip(texts, columns, strict=True):
        space = " " * (column.width - (len(text) if text.isascii() else cell_len(text)))
        cells.append(space + text if column.is_right_aligned else text + space)
    return (" " * _INDENT + (" " * gap).join(cells)).rstrip()


def _as_lists(table: Table, columns: Sequence[_Column], console: Console) -> Iterator[list[Segment]]:
    """Each cell on a line of its own, after its heading, for a screen that is too narrow for columns."""
    for place, row in enumerate(table.rows):
        indent = ""
        for column in columns:
            cell = column.cells[place].replace("█", "").strip()
            if not cell:
                continue
            text = f"{column.heading}: {cell}" if column.heading else cell
            for part in _wrapped(text, console.width - len(indent), console):
                yield [_styled(indent + part, row.style)]
            indent = " " * _INDENT


def warm_up() -> None:
    """Have Rich import what it needs, without drawing anything."""
    console = Console()
    with console.capture():
        console.print(Segments([_styled(part, "bold") for part in _wrapped("– –", 1, console)]))
