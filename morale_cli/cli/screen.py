"""Drawing on a terminal, through Rich, which knows what each kind of console understands."""

from collections.abc import Iterable

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType, Segment, Segments
from rich.style import Style

from morale_cli.cli import layout
from morale_cli.cli.blocks import Block


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """A reader that has seen enough is no failure, so the entry point deals with it, and not Rich."""
        raise BrokenPipeError


def draw(blocks: Iterable[Block], *, stderr: bool = False) -> None:
    console = _Console(stderr=stderr)
    segments: list[Segment] = []
    for line in layout.lines_of(blocks, console.width):
        segments += [Segment(text, Style.parse(style) if style else None) for text, style in line]
        segments.append(Segment.line())
    console.print(Segments(segments), crop=False, end="")


def overwrite_line(text: str) -> None:
    """Put text in place of the last line of stderr."""
    console = _Console(stderr=True)
    console.control(Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2)))
    console.print(Segments([Segment(text)]), end="")
