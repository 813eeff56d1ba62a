"""CSV and TSV, as spreadsheets save them, and Markdown tables."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from morale_cli.bestiary.model import Entry, NoMonsters
from morale_cli.bestiary.shapes import Shapes
from morale_cli.bestiary.spellings import SPELLINGS, field_name
from morale_cli.errors import Fault
from morale_cli.files.text import Text
from morale_cli.files.yaml_tree import Node, duplicate

_TITLE_LINES = 50
# Keys that are never a cell's value, as "Monster", "NA" and "Fearless" may be.
_ONLY_KEYS = frozenset({"morale", "hit_dice", "hp", "type", "size", "temperament"})


def separator_of(line: str) -> str | None:
    """The separator of a line that is a header."""
    return next((separator for separator in ",;\t|" if _is_header(line[:10_000].split(separator))), None)


def _is_header(cells: list[str]) -> bool:
    """It has a name, and one more field that we know."""
    fields = set(map(field_name, cells))
    return "name" in fields and len(fields & SPELLINGS.keys()) > 1


def read(text: Text) -> Iterator[Entry]:
    for first, line in enumerate(islice(text.lines, _TITLE_LINES)):  # noqa: B007
        if separator := separator_of(line):
            break
    else:
        raise NoMonsters(text.name, None, "no header row; it needs 'name' and a column like 'morale'")
    lines = chain([line], text.lines)
    rows = csv.reader(
        _in_tables(lines) if line.startswith("|") else lines, delimiter=separator, skipinitialspace=True, strict=True
    )
    shapes, number = Shapes(text.name), first + 1
    header: list[str] = []
    try:
        for row in rows:
            cells = [_cell(cell) for cell in row]
            if not header or cells == header or _begins_a_section(cells):
                header = cells
                if twice := [key for column, key in enumerate(header) if key and key in header[:column]]:
                    raise duplicate(text.name, number, twice[0])
            elif any(cells[len(header) :]):
                fix = f"put quotes around a cell that holds {separator!r}"
                yield Fault(text.name, number, f"more cells than columns; {fix}", entry=cells)
            elif any(cell.strip("-: ") for cell in cells):
                yield shapes.monster(_node(header, cells, number))
            number = first + rows.line_num + 1
    except csv.Error as error:
        raise Fault(text.name, number, f"not valid CSV ({error}); check its quotes") from None


def _begins_a_section(cells: list[str]) -> bool:
    """Whether a later row is a header. A number rules out most rows before any key is looked up."""
    return not any(map(str.isdigit, cells)) and _is_header(cells) and not _ONLY_KEYS.isdisjoint(map(field_name, cells))


def _in_tables(lines: Iterator[str]) -> Iterator[str]:
    """A note's lines, with its prose and its tables of other things left blank."""
    wanted, inside = True, False
    for line, below in pairwise(chain(lines, [""])):
        begins, inside = not inside, "|" in line
        if begins and inside and "-" in below and not below.strip("|-: \n"):
            wanted = separator_of(line) is not None
        yield line if wanted and inside else "\n"


def _cell(cell: str) -> str:
    """Without what keeps a spreadsheet from reading text as a date or formula: `'1-1`, `="1-1"`."""
    cell = cell.strip()
    if cell[:1] in ("'", "=") and (match := re.fullmatch(r"'([-+=@0-9].*)|=\"(.*)\"", cell)):
        return match[1] or match[2]
    return cell


def _node(header: list[str], cells: list[str], line: int) -> Node:
    node = Node(line)
    for column, (key, cell) in enumerate(zip(header, cells, strict=False), 1):
        if key or cell:
            node.put(key or f"column {column}", cell, line)
    return node
