"""The merged cells of an `.ods` workbook, which the library that reads workbooks does not give."""

import io
import re
import zipfile
from collections import defaultdict

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of a merge's first cell and of its last, counted from 0."""

_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*)?/?>")
_NUMBER = re.compile(rb"""number-(\w+-\w+)\s*=\s*["']([0-9]{1,12})""")


def merges_in_ods(data: bytes) -> dict[int, list[Merge]] | None:
    """List the merges of each sheet, by the sheet's place. Return None for a workbook of another format."""
    if not data.startswith(b"PK"):
        return None
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" not in archive.namelist():
            return None
        content = archive.read("content.xml")
    merges: dict[int, list[Merge]] = defaultdict(list)
    sheet = -1
    row = next_row = column = 0
    for tag, attributes in map(re.Match.groups, _TAG.finditer(content)):
        numbers = {name: int(number) for name, number in _NUMBER.findall(attributes or b"")}
        if tag == b"table":
            sheet += 1
            next_row = 0
        elif tag == b"table-row":
            row, column = next_row, 0
            next_row += numbers.get(b"rows-repeated", 1)
        else:
            last = (row + numbers.get(b"rows-spanned", 1) - 1, column + numbers.get(b"columns-spanned", 1) - 1)
            if last != (row, column):
                merges[sheet].append(((row, column), last))
            column += numbers.get(b"columns-repeated", 1)
    return merges
