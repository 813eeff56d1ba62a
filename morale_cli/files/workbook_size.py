"""Refusing a small workbook that would fill the memory.

The library that reads workbooks unpacks each sheet whole, and makes room for every cell between the
first and the last. If it runs out of memory, the whole program ends with no message. So the size is checked first.
"""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator

from morale_cli import limits
from morale_cli.errors import Fault

_BLOCK_BYTES = 2**20
_XLSX_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)([0-9]+)["'](?![^<>]{0,200}/>)""")  # one that is not empty
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*)?/?>|<text:s\s([^<>]*)>")
_ODS_REPEAT = re.compile(rb"""(?:-repeated|text:c)\s*=\s*["']\+?([0-9]+)""")
_XLS_SHEET = re.compile(rb"\x09\x08\x10\x00\x00\x06\x10\x00")
_XLS_CELLS = (0x0006, 0x00BD, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E)  # formulas, numbers, texts and errors
_XLS_DIMENSIONS = 0x0200
_XLS_END = 0x000A
_XLS_LONGEST_RECORD = 8224


def check_workbook_size(name: str, data: bytes) -> None:
    """Raise a `Fault` if a workbook unpacks past the limit on files, or has a sheet past the limit on cells."""
    if not data.startswith(b"PK"):
        check_cell_count(name, _xls_cells(data))
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(name, archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise Fault(name, None, f"this is not a workbook that can be read ({error}); save it again") from None


def check_cell_count(name: str, cells: int) -> None:
    if cells > limits.SHEET_CELLS:
        limit = f"the limit of {limits.SHEET_CELLS:,} cells"
        raise Fault(name, None, f"a sheet spans more than {limit}; delete what lies far from the monsters")


def _check_archive(name: str, archive: zipfile.ZipFile) -> None:
    too_large = Fault(name, None, f"it unpacks to over the limit of {limits.FILE_BYTES >> 20} MB; split it")
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        raise too_large
    for member in archive.infolist():
        if member.filename.endswith(".bin") and "worksheets" in member.filename:
            raise Fault(name, None, "this is a binary workbook; save it as .xlsx")
        blocks = _blocks_of_whole_tags(archive, member)
        cells = _ods_cells(blocks) if member.filename == "content.xml" else _xlsx_cells(blocks)
        check_cell_count(name, cells)


def _blocks_of_whole_tags(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Unpack a member in blocks that end between tags. One that is longer than it claims to be is an error."""
    claimed_size = member.file_size
    member.file_size += 1  # or else `zipfile` would stop at the claimed size, where the other library goes on
    size = 0
    unfinished = b""
    with archive.open(member) as file:
        while block := file.read(_BLOCK_BYTES):
            size += len(block)
            if size > claimed_size:
                raise zipfile.BadZipFile("a part is longer than it claims")
            before, bracket, after = (unfinished + block).rpartition(b"<")
            unfinished = (bracket + after)[:_BLOCK_BYTES]
            yield before
    yield unfinished


def _xlsx_cells(blocks: Iterator[bytes]) -> int:
    """Count the cells from A1 to the furthest row and the furthest column that hold anything."""
    last_row = last_column = 0
    for block in blocks:
        if found := _XLSX_CELL.findall(block):
            last_row = max(last_row, *(int(row[:12]) for _, row in found))
            last_column = max(last_column, *map(_column_number, {letters for letters, _ in found}))
    return last_row * last_column


def _xls_cells(data: bytes) -> int:
    """Count the same for the largest sheet of an `.xls`, which is a run of records that each give their length."""
    most = 0
    place = 0
    while start := _XLS_SHEET.search(data, place):
        place = start.start()
        rows = columns = 0
        while place + 16 <= len(data):
            kind, length, row, column = struct.unpack_from("<4H", data, place)
            if kind in _XLS_CELLS:
                rows, columns = max(rows, row + 1), max(columns, column + 1)
            elif kind == _XLS_DIMENSIONS:
                stated_rows, _, stated_columns = struct.unpack_from("<I2H", data, place + 8)
                rows, columns = max(rows, stated_rows), max(columns, stated_columns)
            place += 4 + length
            if kind == _XLS_END or not kind or length > _XLS_LONGEST_RECORD:
                break
        most = max(most, rows * columns)
        place = max(place, start.end())
    return most


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = number * 26 + letter - ord("A") + 1
    return number


def _ods_cells(blocks: Iterator[bytes]) -> int:
    """Count the same for all sheets together. In this format one tag may stand for many rows, cells or spaces."""
    earlier_sheets = rows = columns = last_row = last_column = 0
    for block in blocks:
        for tag, attributes, spaces in _ODS_TAG.findall(block):
            repeat = _ODS_REPEAT.search(attributes or spaces)
            times = int(repeat[1][:12]) if repeat else 1
            if tag == b"table":
                earlier_sheets += last_row * last_column
                rows = last_row = last_column = 0
            elif tag == b"table-row":
                rows += times
                columns = 0
            elif spaces:
                earlier_sheets += times
            else:
                columns += times
                if b"value" in attributes:
                    last_row = rows
                    last_column = max(last_column, columns)
    return earlier_sheets + last_row * last_column
