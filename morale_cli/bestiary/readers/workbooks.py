"""Spreadsheets in their own formats: `.xlsx`, `.xls` and `.ods`. Each visible sheet with a header is read."""

import io
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from morale_cli.bestiary.model import Entry, Monster, NoMonsters
from morale_cli.bestiary.readers.rows import NO_HEADER, TITLE_ROWS, entries_in, is_header
from morale_cli.errors import Fault
from morale_cli.files.ods_merges import Merge, merges_in_ods
from morale_cli.files.workbook_size import check_cell_count, check_workbook_size


def read(name: str, data: bytes) -> Iterator[Entry]:
    check_workbook_size(name, data)
    has_header = False
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        ods_merges = merges_in_ods(data)
        sheet_names = {
            number: sheet.name
            for number, sheet in enumerate(workbook.sheets_metadata)
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
        for number, sheet_name in sheet_names.items():
            sheet = workbook.get_sheet_by_name(sheet_name, load_merged_cells=ods_merges is None)
            check_cell_count(name, sheet.height * sheet.width)
            rows = _rows_from_header(sheet, sheet.merged_cell_ranges if ods_merges is None else ods_merges[number])
            if rows is None:
                continue
            has_header = True
            place = name if len(sheet_names) == 1 else f"{name} ({sheet_name})"
            yield from map(_with_percentage, entries_in(place, rows))
    except (CalamineError, OSError, ValueError, OverflowError) as error:
        raise Fault(
            name, None, f"this is not a workbook that can be read ({error}); save it again, or as CSV"
        ) from None
    if not has_header:
        raise NoMonsters(name, None, NO_HEADER)


def _rows_from_header(sheet: CalamineSheet, merges: list[Merge]) -> Iterator[tuple[int, list[str]]] | None:
    """Give a sheet's rows with their numbers, from its header on. Return None if it has no header."""
    if sheet.start is None:
        return None
    rows = enumerate(([_cell_text(cell) for cell in row] for row in sheet.iter_rows(preserve_errors=True)), 1)
    filled_rows = ((number, cells) for number, cells in rows if any(cells))
    top = list(islice(filled_rows, TITLE_ROWS + 1))
    for place, (_, cells) in enumerate(top[:TITLE_ROWS]):
        row_below = top[place + 1][1] if place + 1 < len(top) else []
        if is_header(cells, row_below):
            below = chain(top[place + 1 :], filled_rows)
            return chain([top[place]], _with_merges_filled(below, merges, first_column=sheet.start[1]))
    return None


def _with_merges_filled(
    rows: Iterator[tuple[int, list[str]]], merges: list[Merge], first_column: int
) -> Iterator[tuple[int, list[str]]]:
    """Copy the value of each merged cell to all that it covers. One that runs across from the edge is a title."""
    beginning_in = defaultdict(list)
    for (top, left), (bottom, right) in merges:
        if left > first_column or left == right:
            beginning_in[top + 1].append((bottom + 1, range(left - first_column, right - first_column + 1)))
    carried: dict[int, tuple[int, str]] = {}  # for each column, the last row of its merge and the value
    for number, cells in rows:
        for last_row, columns in beginning_in.get(number, ()):
            if covered := [column for column in range(len(cells)) if column in columns]:
                carried |= dict.fromkeys(covered, (last_row, cells[covered[0]]))
        for column, (last_row, value) in carried.items():
            if number <= last_row:
                cells[column] = value
        yield number, cells


def _cell_text(cell: Any) -> str:
    """Write a cell as it would have been typed. A date comes out as `2024-05-08`, which no figure is mistaken for."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return f"{cell:.12g}"
    return str(cell)


def _with_percentage(entry: Entry) -> Entry:
    """A spreadsheet keeps a morale of `65%` as 0.65."""
    if not isinstance(entry, Monster):
        return entry
    morale = entry.fields.get("morale")
    if isinstance(morale, str) and morale.startswith("0.") and morale[2:].isdigit() and len(morale) <= len("0.65"):
        entry.fields["morale"] = f"{round(float(morale) * 100)}%"
    return entry
