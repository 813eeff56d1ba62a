"""The one renderer: what a command gives in, and any of the six formats out, as it comes."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from morale_cli.cli.output import data_formats, safe_text
from morale_cli.cli.output.blocks import BAR, Block, Document, Line, Page, Results, Row, Shown, Table
from morale_cli.cli.output.progress import progress
from morale_cli.cli.output.streams import send
from morale_cli.errors import UsageError
from morale_cli.grammar.options import FILES, SITUATIONS, Format

_PAGE_ROWS = 2_000  # whose columns are lined up together
_LETTERS = {option.name: option.letter for option in (FILES, SITUATIONS)}


def show(shown: Shown, format: Format | None, *, is_brief: bool = False) -> None:
    """Print what a command gave. With no format, it is a table, or a document's own."""
    if isinstance(shown, Document):
        if format not in (None, shown.format):
            raise UsageError(f"this command writes {shown.format.upper()}, and no other format")
        write(piece.encode() for piece in shown.pieces)
    elif format in (None, "table"):
        draw(shown.blocks() if isinstance(shown, Page) else _blocks_of(shown, is_brief))
    elif format != "markdown":
        write(data_formats.WRITERS[str(format)](rows_of(shown)))
    elif isinstance(shown, Page):
        write(data_formats.markdown_page(shown.blocks()))
    else:
        write(data_formats.markdown_pages(_pages(map(shown.view.row, progress.over(shown.items)))))


def for_players(shown: Shown) -> Shown:
    """Give only what players may see. Its rows of data are the cells of its tables, which have no secrets."""
    if isinstance(shown, Results) and shown.view.for_players:
        blocks: list[Block] = [Table([shown.view.for_players(item) for item in shown.items])]
    elif isinstance(shown, Page) and shown.for_players:
        blocks = list(shown.for_players())
    else:
        raise UsageError("this command has no page for players")
    rows = [
        {heading.lower().replace(" ", "_"): cell for heading, cell in row.cells.items() if heading != BAR}
        for block in blocks
        if isinstance(block, Table)
        for row in block.rows
    ]
    return Page(lambda: blocks, rows)


def rows_of(shown: Shown) -> Iterable[dict[str, Any]]:
    """Give what a command gave as rows of data."""
    if isinstance(shown, Document):
        raise UsageError(f"this command writes {shown.format.upper()}, and no other format")
    return shown.rows if isinstance(shown, Page) else (item.to_dict() for item in progress.over(shown.items))


def write(pieces: Iterable[bytes]) -> None:
    """Print data, which is always UTF-8. Each piece is passed on at once."""
    out, is_on_screen = sys.stdout.buffer, sys.stdout.isatty()
    for piece in pieces:
        if is_on_screen:
            progress.clear()
        send(partial(out.write, piece))
        send(out.flush)


def draw(blocks: Iterable[Block], *, stderr: bool = False) -> None:
    """Print lines and tables. Rich takes time to load, so a command that writes only data never does."""
    from morale_cli.cli.output import screen

    screen.draw(_after_progress(blocks), stderr=stderr)


def _after_progress(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        progress.clear()
        yield block


def with_flags(message: str) -> str:
    """Spell each parameter that a message of the library names as its flag."""
    return re.sub(r"`([a-z_]+)=`", lambda name: _LETTERS.get(name[1]) or f"--{name[1].replace('_', '-')}", message)


def note(text: str, style: str = "dim") -> None:
    """Print a line on stderr."""
    text = with_flags(text)
    if sys.stderr.isatty():
        draw([Line(text, style)], stderr=True)
    else:
        print(safe_text.visible(text), file=sys.stderr)


def _blocks_of(results: Results, is_brief: bool) -> Iterator[Block]:
    view, items = results.view, iter(progress.over(results.items))
    few = list(islice(items, view.most_cards + 1))
    yield from results.above
    if results.otherwise and not few:
        yield Line(results.otherwise)
    if is_brief and view.line:
        yield from map(view.line, chain(few, items))
    elif view.card and len(few) <= view.most_cards:
        for place, item in enumerate(few):
            yield from [Line(), *view.card(item)] if place else view.card(item)
    else:
        footnotes: set[str] = set()
        for page in _pages(map(view.row, chain(few, items))):
            footnotes.update(row.footnote for row in page.rows if row.footnote)
            yield page
        if footnotes:
            yield Line("   ".join(sorted(footnotes)), "dim")
    yield from results.below


def _pages(rows: Iterator[Row]) -> Iterator[Table]:
    while page := list(islice(rows, _PAGE_ROWS)):
        yield Table(page, spare=(BAR, "From"))
