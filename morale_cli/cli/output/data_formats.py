"""Rows of data as JSON, JSON Lines, YAML or CSV, and blocks as Markdown. Each piece is given as soon as it is ready."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from morale_cli.cli.output import safe_text
from morale_cli.cli.output.blocks import BAR, Block, Line, Table

Record = dict[str, Any]

_encode = msgspec.json.Encoder(enc_hook=str).encode


def _json_encoder() -> Callable[[Record], bytes]:
    """JSON escapes what is not ASCII, unless the reader is known to expect UTF-8."""
    if sys.stdout.encoding.lower() in ("utf-8", "utf8"):
        return _encode
    import json

    return lambda record: json.dumps(record, separators=(",", ":")).encode()


def _json(records: Iterable[Record]) -> Iterator[bytes]:
    encode, is_first = _json_encoder(), True
    for record in records:
        yield (b"[\n" if is_first else b",\n") + encode(record)
        is_first = False
    yield b"[]\n" if is_first else b"\n]\n"


def _json_lines(records: Iterable[Record]) -> Iterator[bytes]:
    encode = _json_encoder()
    return (encode(record) + b"\n" for record in records)


def _yaml(records: Iterable[Record]) -> Iterator[bytes]:
    from morale_cli.files.dump import dump_data

    is_empty = True
    for record in records:
        is_empty = False
        yield dump_data([record]).encode()
    if is_empty:
        yield b"[]\n"


def _csv(records: Iterable[Record]) -> Iterator[bytes]:
    import csv
    from types import SimpleNamespace

    def cell(value: object) -> object:
        if isinstance(value, str):
            return safe_text.spreadsheet(value)
        if isinstance(value, bool | dict | list | tuple):
            return safe_text.visible(_encode(value).decode())
        return value

    # A writer gives back whatever its file's `write` does, which here is the line as bytes.
    line = csv.writer(SimpleNamespace(write=str.encode), lineterminator="\n").writerow
    names: list[str] = []
    for record in records:
        if not names:
            names = list(record)
            yield line(names)
        yield line([cell(record.get(name)) for name in names])


WRITERS: dict[str, Callable[[Iterable[Record]], Iterator[bytes]]] = {
    "json": _json,
    "jsonl": _json_lines,
    "yaml": _yaml,
    "csv": _csv,
}


def _markdown_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(safe_text.markdown, cells))} |\n"


def markdown_pages(pages: Iterable[Table]) -> Iterator[bytes]:
    """One long table. A new one begins only where a page brings a new column."""
    names: list[str] = []
    footnotes: set[str] = set()
    for page in pages:
        columns = [name for name in page.columns() if name != BAR]
        if not set(columns) <= set(names):
            gap = "\n" if names else ""
            names = columns
            yield (gap + _markdown_row(names) + _markdown_row(["---"] * len(names))).encode()
        yield "".join(_markdown_row(row.cells.get(name, "") for name in names) for row in page.rows).encode()
        footnotes.update(row.footnote for row in page.rows if row.footnote)
    if footnotes:
        yield f"\n{safe_text.markdown('; '.join(sorted(footnotes)))}\n".encode()


def markdown_page(blocks: Iterable[Block]) -> Iterator[bytes]:
    """Headings, paragraphs and tables, with an empty line between them."""
    gap = b""
    for block in blocks:
        if isinstance(block, Line) and block.text:
            hashes = "#" * block.heading_level
            yield gap + f"{hashes} {safe_text.markdown_paragraph(block.text)}".strip().encode() + b"\n"
        elif isinstance(block, Table) and block.rows:
            yield gap + b"".join(markdown_pages([block]))
        else:
            continue
        gap = b"\n"
