"""Parsing Markdown a part at a time, so that a very long note takes no more memory than a short one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pyromark

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_WIKILINKS
_PART_BYTES = 64 * 1024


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


def parts_of(lines: Iterator[str], first_line: int) -> Iterator[Part]:
    """Parse a note. The last block of each part may be incomplete, so it is parsed again with the next."""
    source = b""
    while True:
        wanted = max(_PART_BYTES, len(source))  # doubling keeps the time linear where one block is very long
        more = _read(lines, wanted)
        source += more
        events = list(pyromark.events_with_range(source.decode(), options=_OPTIONS))
        if len(more) < wanted:
            yield Part(source, first_line, events)
            return
        restart = _last_restart(source, events)
        yield Part(source, first_line, events[: restart.event])
        first_line += source.count(b"\n", 0, restart.offset) - restart.table_header.count(b"\n")
        source = restart.table_header + source[restart.offset :]


def _read(lines: Iterator[str], wanted: int) -> bytes:
    taken = bytearray()
    for line in lines:
        taken += line.encode(errors="replace")
        if len(taken) >= wanted:
            break
    return bytes(taken)


def _last_restart(source: bytes, events: Any) -> _Restart:
    """Find the last outermost block, or the last item, row or line of one."""
    restart = _Restart(0, 0)
    depth = 0
    outermost: Any = None
    header = b""
    for place, (event, span) in enumerate(events):
        if event == "SoftBreak" and depth == 1 and outermost == "Paragraph":
            restart = _Restart(place + 1, span["end"])
        elif isinstance(event, dict) and "Start" in event:
            line_start = source.rfind(b"\n", 0, span["start"]) + 1
            if depth == 0:
                outermost = event["Start"]
                header = b""
                restart = _Restart(place, line_start)
            elif depth == 1 and event["Start"] == "Item":
                restart = _Restart(place, line_start)
            elif depth == 1 and event["Start"] == "TableRow":
                header = header or source[restart.offset : line_start]
                restart = _Restart(place, line_start, header)
            depth += 1
        elif isinstance(event, dict) and "End" in event:
            depth -= 1
    return restart
