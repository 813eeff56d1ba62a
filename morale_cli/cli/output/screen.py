"""Drawing lines and tables with Rich. All text goes in as `Text`, and so is never markup."""

import re
from collections.abc import Iterable, Iterator, Sequence

import rich.table
from rich.box import Box
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import ControlType, Segment, Segments
from rich.text import Text

from morale_cli.cli.output.blocks import BAR, Block, Line, Table
from morale_cli.cli.output.safe_text import visible
from morale_cli.cli.output.streams import send

_CARD_WIDTH = 76
_INDENT = "  "
_GAP = 3
_LONG_WORD = 12  # only a longer one is ever split
_FIRST_PART, _PART = 30, 250  # rows that are printed at a time
_MARKS = ("*", "†", "‡")  # of footnotes; they hang to the right of a column of figures
_FIGURE = re.compile(r"(?:[−+<>]?[0-9.]+%?|–)?[*†‡]?")

# It is called ASCII so that Rich keeps it on any terminal. Our streams write a hyphen where there is no such line.
_RULE_UNDER_HEADINGS = Box("    \n    \n ── \n    \n    \n    \n    \n    \n", ascii=True)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """A reader that has seen enough is no failure, so the entry point deals with it, and not Rich."""
        raise BrokenPipeError


def draw(blocks: Iterable[Block], *, stderr: bool = False) -> None:
    """Print some blocks. A long table is printed in parts, so that its first rows come at once."""
    console = _Console(stderr=stderr)
    for block in blocks:
        if isinstance(block, Line):
            _print(console, _line(block, console.width), is_whole=block.whole)
        else:
            for part in _parts(block, console.width - len(_INDENT)):
                _print(console, part, indent=_INDENT)


def overwrite_line(text: str) -> None:
    """Put text in place of the last line of stderr."""
    console = _Console(stderr=True)
    console.control(Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2)))
    console.print(Text(text), end="")


def _print(console: Console, renderable: RenderableType, *, indent: str = "", is_whole: bool = False) -> None:
    """Print with no spaces at the ends of lines, which would spoil a paste."""
    width = max(1, console.width - len(indent))
    if is_whole:
        width = max(width, cell_len(str(renderable)))
    segments: list[Segment] = []
    for line in console.render_lines(renderable, console.options.update_width(width), pad=False) or [[]]:
        while line and not line[-1].text.strip():
            line.pop()
        if line:
            segments += [Segment(indent), *line[:-1], Segment(line[-1].text.rstrip(), line[-1].style)]
        segments.append(Segment.line())
    send(lambda: console.print(Segments(segments), crop=False, end=""))


def _line(line: Line, width: int) -> Text:
    text = Text(visible(line.text))
    text.stylize("underline" if line.heading_level else line.style)
    if line.verdict and (start := text.plain.rfind(visible(line.verdict))) >= 0:
        text.stylize("bold", start, start + len(visible(line.verdict)))
    if right := visible(line.right):
        room = min(width, _CARD_WIDTH) - cell_len(right)
        gap = room - text.cell_len
        text.append(" " * gap + right if gap >= len(_INDENT) else "\n" + " " * room + right)
    return text


def _parts(table: Table, room: int) -> Iterator[RenderableType]:
    columns = {name: _cells(table, name) for name in table.columns()}
    headings = {name: visible(name) if table.shows_headings and name != BAR else "" for name in columns}
    widths = {name: max(map(cell_len, {headings[name], *cells})) for name, cells in columns.items()}

    def width_with(gap: int) -> int:
        return sum(widths[name] + gap for name in columns) - gap

    for name in table.spare:
        if width_with(_GAP - 1) > room and name in columns:
            del columns[name]
    gap = _GAP if width_with(_GAP) <= room else _GAP - 1
    if width_with(gap) > room:
        least = {name: min(_longest_word([headings[name], *cells]), _LONG_WORD) for name, cells in columns.items()}
        if not _narrow(widths, least, by=width_with(gap) - room):
            yield from _in_words(table, list(columns))
            return
    for name, cells in columns.items():
        if all(_FIGURE.fullmatch(cell.rstrip()) for cell in set(cells)):
            columns[name] = [cell.rjust(widths[name]) for cell in cells]
    starts = [0, *range(_FIRST_PART, len(table.rows), _PART)]
    for start, end in zip(starts, [*starts[1:], len(table.rows)], strict=True):
        part = rich.table.Table(
            box=_RULE_UNDER_HEADINGS,
            show_header=table.shows_headings and not start,
            header_style="",
            border_style="dim",
            show_edge=False,
            pad_edge=False,
            padding=(0, gap - 1, 0, 0),
        )
        for name in columns:
            part.add_column(Text(headings[name]), width=widths[name], overflow="fold")
        for place in range(start, end):
            row = table.rows[place]
            texts = (Text(cells[place], "bold" if name == row.verdict else "") for name, cells in columns.items())
            part.add_row(*texts, style=row.style or None)
        if columns:
            yield part


def _narrow(widths: dict[str, int], least: dict[str, int], *, by: int) -> bool:
    """Take from whichever column is widest, but none below its `least`. Tell whether that has given enough."""
    for _ in range(by):
        may_narrow = [name for name in least if widths[name] > least[name]]
        if not may_narrow:
            return False
        widths[max(may_narrow, key=widths.__getitem__)] -= 1
    return True


def _in_words(table: Table, names: Sequence[str]) -> Iterator[Text]:
    """Where columns cannot stand side by side without splitting a figure, each row is a phrase."""
    for row in table.rows:
        cells = [(name, row.cells[name]) for name in names if row.cells.get(name) and name != BAR]
        phrases = [f"{name}: {cell}" if table.shows_headings else cell for name, cell in cells]
        yield Text(visible("  ".join(phrases)), row.style)


def _cells(table: Table, name: str) -> list[str]:
    """Give a column's cells. Where one has the mark of a footnote, the others leave room for it."""
    cells = [visible(row.cells.get(name, "")) for row in table.rows]
    if any(row.footnote and cell.endswith(_MARKS) for row, cell in zip(table.rows, cells, strict=True)):
        cells = [cell if cell.endswith(_MARKS) else f"{cell} " for cell in cells]
    return cells


def _longest_word(texts: Sequence[str]) -> int:
    return max((cell_len(word) for text in set(texts) for word in re.findall(r"\S+(?: $)?", text)), default=1)
