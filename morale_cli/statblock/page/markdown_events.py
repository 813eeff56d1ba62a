"""Parsing Markdown a part at a time, so that a very long note takes no more memory than a short one."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import pyromark

from morale_cli import limits
from morale_cli.errors import Fault

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_WIKILINKS
_PART_BYTES = 16 * 1024
_LINES_KEPT_WHOLE = 100


class Part(NamedTuple):
    """Some of a note: its text in UTF-8, the number of its first line, and the parser's events with their ranges."""

    source: bytes
    first_line: int
    events: Any


class _Restart(NamedTuple):
    """A place from which the rest of a text parses alone as it does in the whole."""

    event: int
    offset: int
    table_header: bytes = b""


def parts_of(file: str, lines: Iterator[str], first_line: int) -> Iterator[Part]:
    """Parse a note. The last block of each part may be incomplete, so it is parsed again with the next."""
    source = b""
    while True:
        wanted = max(_PART_BYTES, len(source))  # doubling keeps the time linear where one block is very long
        more = _read(lines, wanted)
        source += more
        events = list(islice(pyromark.events_with_range(source.decode(), options=_OPTIONS), limits.MARKDOWN_MARKS + 1))
        if len(events) > limits.MARKDOWN_MARKS:
            problem = f"this block is over the limit of {limits.MARKDOWN_MARKS:,} pieces of text and markup; split it"
            raise Fault(file, first_line, problem)
        if len(more) < wanted:
            yield Part(source, first_line, events)
            return
        restart = _last_restart(source, events)
        yield Part(source, first_line, events[: restart.event])
        first_line += source.count(b"\n", 0, restart.offset) - restart.table_header.count(b"\n")
        source = restart.table_header + source[restart.offset :]


def _read(lines: Iterator[str], wanted: int) -> bytes:
    """Take whole lines until they come to at least `wanted` bytes, or there are no more."""
    taken = []
    for line in lines:
        taken.append(line)
        wanted -= len(line)
        if wanted <= 0:
            break
    return "".join(taken).encode(errors="replace")


def _last_restart(source: bytes, events: Any) -> _Restart:
    """Find the last outermost block or list item, or the last row or line of a very long table or paragraph."""
    restart = _Restart(0, 0)
    depth = 0
    outermost: Any = None
    header = b""
    lines = 0  # of the outermost block so far
    for place, (event, span) in enumerate(events):
        if event == "SoftBreak" and depth == 1 and outermost == "Paragraph":
            lines += 1
            if lines > _LINES_KEPT_WHOLE:
                restart = _Restart(place + 1, span["end"])
        elif isinstance(event, dict) and "End" in event:
            depth -= 1
        elif isinstance(event, dict) and "Start" in event:
            depth += 1
            if depth == 1 or (depth == 2 and event["Start"] == "Item"):
                outermost, header, lines = event["Start"], b"", 0
                restart = _Restart(place, _line_start(source, span))
            elif depth == 2 and event["Start"] == "TableRow":
                lines += 1
                header = header or source[restart.offset : _line_start(source, span)]
                if lines > _LINES_KEPT_WHOLE:
                    restart = _Restart(place, _line_start(source, span), header)
    return restart


def _line_start(source: bytes, span: dict[str, int]) -> int:
    return source.rfind(b"\n", 0, span["start"]) + 1
