"""Rows of cells under a header, from a CSV file or from a sheet of a workbook."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile

from morale_cli.bestiary import stat_blocks
from morale_cli.bestiary.building import build_monster
from morale_cli.bestiary.fields import FIGURES, KEPT, field_name
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.bestiary.readers.lost_signs import LostSigns
from morale_cli.errors import Fault, MoraleError
from morale_cli.files.nodes import Node, as_text, duplicate

TITLE_ROWS = 50
"""How far down a sheet its header may be."""

NO_HEADER = "no header row; it needs a column of names and one such as 'morale'"

# Keys that are never the value of a cell, as "Monster", "NA" and "Fearless" may be.
_ONLY_KEYS = frozenset({"morale", "hit_dice", "hp", "type", "size", "temperament"})
_ROWS_LOOKED_AT = 500
_FAILED_FORMULA = r"#N/A|#[^\W_][\w/ ]*[!?]"
_SUMMARY_ROWS = ("total", "totals", "total:", "grand total", "sum")
_MISTAKEN_FOR_DATES = ("morale", "hit_dice", "number_appearing", "hp")
_MONTH = r"(?:jan|feb|f[eé]v|m[aä]r|mrz|apr|avr|ma[yi]|ju[nli]|aug|ao[uû]|sep|o[ck]t|nov|d[eé][cz])[a-zéû]{0,6}\.?"
_DATE = (
    rf"[0-9]{{1,2}}[-./ ]+{_MONTH}(?:[-./ ]+[0-9]{{2,4}})?|{_MONTH}[-./ ]+[0-9]{{1,4}}"
    r"|(?:(?:19|20)[0-9]{2}[-./][0-9]{1,2}[-./][0-9]{1,2}|[0-9]{1,2}[-./][0-9]{1,2}[-./](?:19|20)[0-9]{2})(?:[ t].*)?"
    r"|0[1-9][./][0-9]{2}[./][0-9]{2}|[0-9]{1,2}[./][0-9]{1,2}[./][2-9][0-9]"
)


def is_header(cells: Sequence[str], row_below: Sequence[str] = ()) -> bool:
    """Tell whether a row has `name` and another known field, or else a figure with its value in the row below."""
    fields = [field_name(cell[:100]) for cell in cells]
    known = {field for field in fields if field in KEPT or field in FIGURES}
    if "name" in known:
        return len(known) > 1
    if len(cells) < 2 or any(map(str.isdigit, cells)):
        return False
    for field, value in zip(fields, row_below, strict=False):
        if field in FIGURES and re.search(r"[0-9½¼]", value):
            return True
    return False


def entries_in(
    file: str, rows: Iterator[tuple[int, list[str]]], *, separator: str = ",", rows_at_hand: int = _ROWS_LOOKED_AT
) -> Iterator[Entry]:
    """Read numbered rows, of which the first is a header. A later section may have a header of its own.

    `rows_at_hand` is how many can be looked at in advance without waiting for a pipe.
    """
    first_rows = []
    failure = None
    try:
        for numbered_row in islice(rows, min(rows_at_hand, _ROWS_LOOKED_AT)):
            first_rows.append(numbered_row)
    except Fault as fault:
        failure = fault  # the rows above it are still read
    section = None
    for number, row in chain(first_rows, rows):
        cells = [_cell_text(cell) for cell in row]
        if section is None or cells == section.header or _begins_a_section(cells):
            below = (later for later_number, later in first_rows if later_number > number)
            section = _Section(file, cells, number, list(takewhile(lambda row: not _begins_a_section(row), below)))
        elif any(cells[len(section.header) :]):
            fix = f"put quotes around a cell that holds {separator!r}"
            yield Fault(file, number, f"more cells than columns; {fix}", entry=cells)
        elif any(cell.strip("-: ") for cell in cells):
            entry = section.monster(cells, number)
            if not isinstance(entry, Monster) or entry.name.lower() not in _SUMMARY_ROWS:
                yield entry
    if failure:
        raise failure


class _Section:
    """A header, and the rows that are read under it."""

    def __init__(self, file: str, header: list[str], line: int, first_rows: list[list[str]]) -> None:
        self._file = file
        self._signs = LostSigns(header, first_rows)
        self.header = header
        self._keys = [as_text(" ".join(key.split()) or f"column {column}") for column, key in enumerate(header, 1)]
        self._unheaded_keys = [key for key, cell in zip(self._keys, header, strict=True) if not cell]
        self._has_names = "name" in map(field_name, self._keys)
        self._key_of_names: str | None = None
        seen = set()
        for key in self._keys:
            if key in seen:
                raise duplicate(file, line, key)
            seen.add(key)

    def monster(self, cells: list[str], line: int) -> Entry:
        self._signs.restore(cells)
        node = Node(line)
        if not self._has_names:
            node["name"] = self._name_among(cells)
        node.update(zip(self._keys, cells, strict=False))
        for key in self._unheaded_keys:
            if node.get(key) == "":
                del node[key]
        node.lines = dict.fromkeys(node, line)
        entry = build_monster(node, file=self._file)
        if isinstance(entry, Monster):
            _refuse_dates(entry)
            _join_thousands(entry)
            entry.fields.update(self._signs.doubts)
            if "#" in "".join(cells):
                return _with_errors_marked(entry)
        return entry

    def _name_among(self, cells: list[str]) -> str:
        """With no `name` column, the names are in the first column that holds text and is no known field."""
        row = dict(zip(self._keys, cells, strict=False))
        if self._key_of_names is None:
            text_keys = (key for key, cell in row.items() if re.search(r"[^\W\d_]{2}", cell))
            self._key_of_names = next((key for key in text_keys if field_name(key) not in KEPT), None)
            if self._key_of_names is None and "type" in map(field_name, self._keys[:1]):
                self._key_of_names = self._keys[0]
        return row.get(self._key_of_names or "", "")


def _with_errors_marked(monster: Monster) -> Entry:
    """Put an error in place of each cell whose formula has failed. It is raised only if the figure is needed."""
    failed = {field: text for field, text in monster.fields.items() if re.fullmatch(_FAILED_FORMULA, str(text))}
    for field, text in failed.items():
        problem = f"the spreadsheet shows the error {text} here; mend its formula"
        if field == "name":
            return Fault(monster.source, monster.line, problem, field="name", entry=monster.entry)
        monster.fields[field] = MoraleError(problem)
        if field in stat_blocks.FIGURE_INSIDE:
            monster.fields[stat_blocks.FIGURE_INSIDE[field]] = MoraleError(problem)
    return monster


def _begins_a_section(cells: list[str]) -> bool:
    """Tell whether a later row is a header. A number rules out most rows before any key is looked up."""
    if any(map(str.isdigit, cells)):
        return False
    return is_header(cells) and not _ONLY_KEYS.isdisjoint(map(field_name, cells))


def _cell_text(cell: str) -> str:
    """Take away what keeps a spreadsheet from reading text as a date or a formula: `'1-1`, `="1-1"`."""
    cell = cell.strip()
    if cell[:1] in ("'", "=") and (match := re.fullmatch(r"'([-+=@0-9].*)|=\"(.*)\"", cell)):
        return match[1] or match[2]
    return cell


def _refuse_dates(monster: Monster) -> None:
    """Put an error in place of each figure that has become a date. It is raised only if the figure is needed."""
    for field in _MISTAKEN_FOR_DATES:
        text = monster.fields.get(field)
        if isinstance(text, str) and _is_date(text):
            fix = "format the column as text, and type it again"
            monster.fields[field] = MoraleError(f"the spreadsheet has turned this into a date, '{text}'; {fix}")


def _join_thousands(monster: Monster) -> None:
    """Many languages write 1200 as `1 200`, which would be read as 1 and a remark."""
    hit_points = monster.fields.get("hp")
    if isinstance(hit_points, str) and not hit_points.isdigit() and re.fullmatch(r"[0-9]{1,3}\s[0-9]{3}", hit_points):
        monster.fields["hp"] = "".join(hit_points.split())


def _is_date(text: str) -> bool:
    return 5 <= len(text) <= 30 and re.fullmatch(_DATE, text.lower()) is not None
