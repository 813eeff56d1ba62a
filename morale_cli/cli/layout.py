"""Fitting lines and tables to a width. What comes out is plain text in styled spans, and is never markup."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from rich.cells import cell_len, chop_cells

from morale_cli.cli.blocks import BAR, Block, Line, Table
from morale_cli.cli.safe_text import visible

Span = tuple[str, str]
"""Some text, and its style."""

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


def lines_of(blocks: Iterable[Block], width: int) -> Iterator[list[Span]]:
    for block in blocks:
        yield from _of_line(block, width) if isinstance(block, Line) else _of_table(block, width)


def _width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def _wrapped(text: str, width: int) -> list[str]:
    """Lines that end between words. Only a word that is wider than a whole line is split."""
    if _width_of(text) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split(" "):
        if lines and _width_of(lines[-1]) + 1 + _width_of(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2)) or [""]
    return [line.rstrip() for line in lines]


def _of_line(line: Line, width: int) -> Iterator[list[Span]]:
    text, right = visible(line.text), visible(line.right)
    room = min(width, _CARD_WIDTH)
    gap = room - _width_of(text) - _width_of(right)
    if right and gap >= 2:
        yield [(text, line.style), (" " * gap + right, "")]
        return
    for part in [text] if line.whole else _wrapped(text, width):
        yield [(part, line.style)]
    for part in _wrapped(right, room) if right else ():
        yield [(" " * (room - _width_of(part)) + part, "")]


def _of_table(table: Table, width: int) -> Iterator[list[Span]]:
    """The widest columns wrap first. If even their words do not fit side by side, each row becomes a list."""
    columns = _columns(table)
    if not columns:
        return
    room, gaps = width - _INDENT, len(columns) - 1
    whole = sum(column.width for column in columns)
    gap = 3 if whole + 3 * gaps <= room else 2
    must_wrap = whole + gap * gaps > room
    if must_wrap and not (gap := _narrow(columns, room)):
        yield from _as_lists(table, columns, width)
        return
    rows = list(
        zip(zip(*(column.cells for column in columns), strict=True), (row.style for row in table.rows), strict=True)
    )
    if any(column.heading for column in columns):
        rows.insert(0, (tuple(column.heading for column in columns), "bold"))
    for cells, style in rows:
        if not must_wrap or all(_width_of(cell) <= column.width for cell, column in zip(cells, columns, strict=True)):
            yield [(_padded(cells, columns, gap), style)]
        else:
            yield from ([(_padded(texts, columns, gap), style)] for texts in _wrapped_row(cells, columns))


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
    return max(map(_width_of, texts), default=0)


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


def _wrapped_row(cells: Sequence[str], columns: Sequence[_Column]) -> Iterator[Sequence[str]]:
    wrapped = [_wrapped(cell, column.width) for cell, column in zip(cells, columns, strict=True)]
    for place in range(max(map(len, wrapped))):
        yield [lines[place] if place < len(lines) else "" for lines in wrapped]


def _padded(texts: Sequence[str], columns: Sequence[_Column], gap: int) -> str:
    cells = []
    for text, column in zip(texts, columns, strict=True):
        space = " " * (column.width - _width_of(text))
        cells.append(space + text if column.is_right_aligned else text + space)
    return (" " * _INDENT + (" " * gap).join(cells)).rstrip()


def _as_lists(table: Table, columns: Sequence[_Column], width: int) -> Iterator[list[Span]]:
    """Each cell on a line of its own, after its heading, for a screen that is too narrow for columns."""
    for place, row in enumerate(table.rows):
        indent = ""
        for column in columns:
            cell = column.cells[place].replace("█", "").strip()
            if not cell:
                continue
            text = f"{column.heading}: {cell}" if column.heading else cell
            for part in _wrapped(text, width - len(indent)):
                yield [(indent + part, row.style)]
            indent = " " * _INDENT
