"""CSV and TSV, as spreadsheets save them and people type them."""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice, tee

from morale_cli.bestiary.model import Entry, NoMonsters
from morale_cli.bestiary.readers.rows import NO_HEADER, TITLE_ROWS, entries_in, is_header
from morale_cli.errors import Fault
from morale_cli.files.text import Text

_SEPARATORS = ",;\t|"
_HEADER_LINES = 30  # the most that a header, whose cells may hold line breaks, and the row below it take up
_HEADER_CHARS = 10_000


def read(text: Text) -> Iterator[Entry]:
    lines, lookahead = tee(text.lines)
    found = find_header(lookahead)
    del lookahead  # or else it would keep every line that is read from here on
    if found is None:
        raise NoMonsters(text.name, None, NO_HEADER)
    lines_above, separator = found
    rows = _numbered_rows(text.name, islice(lines, lines_above, None), separator, first_line=lines_above + 1)
    yield from entries_in(text.name, rows, separator=separator, rows_at_hand=len(text.head.splitlines()) - lines_above)


def find_header(lines: Iterable[str]) -> tuple[int, str] | None:
    """Return how many lines stand above a sheet's header, and its separator. Read no further than is needed."""
    rest: Iterator[str] = (line[:_HEADER_CHARS] for line in lines)
    for lines_above in range(TITLE_ROWS):
        rest, *copies = tee(rest, 1 + len(_SEPARATORS))
        line = next(rest, None)
        if line is None:
            break
        for separator, copy in zip(_SEPARATORS, copies, strict=True):
            if (separator in line or line.startswith('"')) and _begins_with_a_header(copy, separator):
                return lines_above, separator
    return None


def _begins_with_a_header(lines: Iterator[str], separator: str) -> bool:
    rows = csv.reader(islice(lines, _HEADER_LINES), delimiter=separator, skipinitialspace=True)
    try:
        cells = next(rows)
        return is_header(cells) or is_header(cells, row_below=next((row for row in rows if any(row)), []))
    except csv.Error:
        return False


def _numbered_rows(name: str, lines: Iterator[str], separator: str, first_line: int) -> Iterator[tuple[int, list[str]]]:
    if separator == "\t":
        lines = _with_stray_quotes_escaped(lines)
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = first_line
    try:
        for row in rows:
            yield number, row
            number = first_line + rows.line_num
    except csv.Error as error:
        raise Fault(name, number, f"not valid CSV ({error}); check its quotes") from None


def _with_stray_quotes_escaped(lines: Iterator[str]) -> Iterator[str]:
    """Let a TSV cell such as `"Mad" Jack` begin with a quote, and still read cells that a spreadsheet has quoted."""
    in_quoted_cell = False
    for line in lines:
        if in_quoted_cell:
            in_quoted_cell = not _is_strict_tsv(f'"{line}')
        elif '"' in line and not _is_strict_tsv(line):
            *cells, last = line.removesuffix("\n").split("\t")
            # Only the last cell of a line can be one that goes on in the next.
            in_quoted_cell = not _is_strict_tsv(last) and _is_strict_tsv(f'{last}"')
            if not in_quoted_cell:
                last = _escaped(last)
            line = "\t".join([*map(_escaped, cells), last]) + "\n"
        yield line


def _is_strict_tsv(line: str) -> bool:
    try:
        next(csv.reader([line], delimiter="\t", skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _escaped(cell: str) -> str:
    if _is_strict_tsv(cell):
        return cell
    doubled = cell.replace('"', '""')
    return f'"{doubled}"'
