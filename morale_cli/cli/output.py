"""The one renderer: results in, and any of the six formats out, as they come."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, Literal, Protocol, TypeVar

from morale_cli.cli import data_formats, layout, safe_text
from morale_cli.cli.blocks import Block, Line, Row, Table, View
from morale_cli.cli.progress import progress
from morale_cli.errors import MoraleError

Format = Literal["table", "json", "jsonl", "yaml", "csv", "markdown"]

_PAGE_ROWS = 2_000  # laid out at a time
_FLAGS = {"files": "-f", "situations": "-s"}


class HasRow(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


Result = TypeVar("Result", bound=HasRow)


def emit(
    results: Iterable[Result],
    view: View[Result],
    format: Format,
    *,
    above: Sequence[Block] = (),
    below: Sequence[Block] = (),
    otherwise: str = "",
) -> None:
    """Only the table format shows what is `above` and `below`, and says `otherwise` where there are no results."""
    if format == "table":
        _draw_results(iter(results), view, above, below, otherwise)
    elif format == "markdown":
        write(data_formats.markdown_pages(_pages(map(view.row, results))))
    else:
        write(data_formats.WRITERS[format](result.to_dict() for result in results))


def write(pieces: Iterable[bytes]) -> None:
    """Data is always UTF-8, and each piece is passed on at once."""
    out, is_on_screen = sys.stdout.buffer, sys.stdout.isatty()
    for piece in pieces:
        if is_on_screen:
            progress.clear()
        out.write(piece)
        out.flush()


def draw(blocks: Iterable[Block], *, stderr: bool = False) -> None:
    """Text for a file or a pipe has no colour, and so is spared the time that Rich's console takes to load."""
    stream = sys.stderr if stderr else sys.stdout
    progress.clear()
    if stream.isatty() or os.environ.get("FORCE_COLOR"):
        from morale_cli.cli import screen

        screen.draw(blocks, stderr=stderr)
        return
    lines = layout.lines_of(blocks, shutil.get_terminal_size().columns)
    stream.write("".join("".join(text for text, _ in line) + "\n" for line in lines))
    stream.flush()


def with_flags(message: str) -> str:
    """A message of the library, with each parameter that it names spelled as a flag."""
    return re.sub(r"`([a-z_]+)=`", lambda name: _FLAGS.get(name[1]) or f"--{name[1].replace('_', '-')}", message)


def note(text: str, style: str = "dim") -> None:
    """A line on stderr."""
    text = with_flags(text)
    if sys.stderr.isatty():
        draw([Line(text, style)], stderr=True)
    else:
        print(safe_text.visible(text), file=sys.stderr)


def error(problem: MoraleError, place: str = "") -> None:
    for message in problem.args:
        note(f"error: {place}{message}", "red")


def _draw_results(
    results: Iterator[Result], view: View[Result], above: Sequence[Block], below: Sequence[Block], otherwise: str
) -> None:
    few = list(islice(results, view.most_cards + 1))
    blocks = list(above)
    if otherwise and not few:
        blocks.append(Line(otherwise))
    if view.card and len(few) <= view.most_cards:
        for place, result in enumerate(few):
            if place:
                blocks.append(Line())
            blocks += view.card(result)
    else:
        footnotes: set[str] = set()
        for page in _pages(map(view.row, chain(few, results))):
            footnotes.update(row.footnote for row in page.rows if row.footnote)
            blocks.append(page)
            if len(page.rows) == _PAGE_ROWS:
                draw(blocks)
                blocks = []
        if footnotes:
            blocks.append(Line("   ".join(sorted(footnotes)), "dim"))
    draw([*blocks, *below])


def _pages(rows: Iterator[Row]) -> Iterator[Table]:
    while page := list(islice(rows, _PAGE_ROWS)):
        yield Table(page)
