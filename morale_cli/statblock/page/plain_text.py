"""Cutting plain text into lines, paragraph breaks, and tables laid out with tabs or spaces."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from morale_cli.statblock.labels import label_spelled
from morale_cli.statblock.page.pieces import Break, Line, Piece, Row, Table

_BETWEEN_COLUMNS = re.compile(r" *\t *| {2,}")
_LONGEST_TABLE = 100


def plain_pieces(lines: Iterable[str], first_line: int = 1) -> Iterator[Piece]:
    """Give the pieces of a text. Only a run of lines that have columns is held back, to see if it is a table."""
    held: list[Row] = []
    for number, line in enumerate(lines, first_line):
        line = without_colours(line).rstrip()
        if ("\t" in line or "  " in line) and "|" not in line:
            cells = [" ".join(cell.split()) for cell in _BETWEEN_COLUMNS.split(line)]
            if len(cells) > 1 and len(held) == _LONGEST_TABLE and _is_header(held[0]):
                yield Table(held)
                held = held[:1]
            if len(cells) > 1 and len(held) < _LONGEST_TABLE:
                held.append(Row(number, cells))
                continue
        if held:
            yield from _table_or_lines(held)
            held = []
        if line:
            yield Line(number, " ".join(line.split()))
        else:
            yield Break()
    yield from _table_or_lines(held)


def without_colours(line: str) -> str:
    """Take away the codes that colour a terminal's text, which come along when its output is saved."""
    if "\x1b" in line:
        return re.sub(r"\x1b\[[0-9;]*m", "", line)
    return line


def with_barred_tables(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Gather lines of cells between bars into tables. Markdown sees none where the rule under the header is wrong."""
    rows: list[Row] = []
    for piece in chain(pieces, [Break()]):
        if isinstance(piece, Line) and piece.text.startswith("|"):
            if len(rows) > _LONGEST_TABLE:
                yield Table(rows)
                rows = rows[:1]
            rows.append(Row(piece.number, [cell.strip() for cell in piece.text[1:].removesuffix("|").split("|")]))
            continue
        if rows:
            yield Table(rows)
        rows = []
        yield piece


def is_header_without_columns(line: Line) -> bool:
    """Tell whether a line is a table's header as it comes out of a PDF, with single spaces: `Name HD AC Move ML`."""
    if " HD " not in line.text or " ML" not in line.text or re.search(r"[0-9,;:|]", line.text):
        return False
    titles = line.text.split()
    labels = [title for title in titles if title[0].isupper() and label_spelled(title)]
    return len(labels) > 2 and len(labels) > len(titles) / 2


def _table_or_lines(rows: list[Row]) -> Iterator[Piece]:
    """A table here has labels along its top, or down its side with a column for each of several monsters."""
    if len(rows) > 1 and _is_header(rows[0]):
        yield Table(rows)
        return
    widths = set()
    for row in rows:
        label = label_spelled(row.cells[0])
        if label and label.field in ("morale", "hit_dice", "ac") and all(map(_is_value, row.cells[1:])):
            widths.add(len(row.cells))
    if widths and max(widths) > 2:
        header = rows[0]
        padding = [""] * (max(widths) - len(header.cells))
        yield Table([Row(header.number, padding + header.cells), *rows[1:]])
        return
    for row in rows:
        yield Line(row.number, " ".join(row.cells).strip())


def _is_header(row: Row) -> bool:
    """Tell whether a row is titles, such as `Name  AC  HD  ML`, and holds no values."""
    labels = [label for cell in row.cells if (label := label_spelled(cell))]
    has_values = any(cell[:1].isdigit() or ":" in cell for cell in row.cells)
    return not has_values and len(row.cells) > 2 and {"morale", "hit_dice"} <= {label.field for label in labels}


def _is_value(cell: str) -> bool:
    """Tell a value from a label with its value, such as `Morale: 7`."""
    return ":" not in cell and label_spelled(cell.partition(" ")[0]) is None
