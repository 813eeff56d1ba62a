"""Reading a long list of stat lines quickly. Lines that differ only in their name and digits share one reading.

Nothing here knows a label. The reader proper reads one line of each shape, and this notes where its values stood.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from morale_cli.bestiary.printed.figures import figures_in
from morale_cli.bestiary.printed.openings import name_before_a_colon
from morale_cli.bestiary.printed.paragraphs import is_whole_stat_line
from morale_cli.bestiary.printed.pieces import Break, Line, Piece
from morale_cli.bestiary.spellings import field_name
from morale_cli.files.nodes import Node
from morale_cli.words import plain_dashes

_MOST_SHAPES = 5_000
_LONGEST_LINE = 500
_DIGITS_TO_ONES = bytes.maketrans(b"0123456789", b"1111111111")
_STAND_IN_NAME = "Goblin"
# After these labels, whether something is a figure depends on which digits it has: `M: 9`, `Will 0`.
_DEPENDS_ON_ITS_DIGITS = r"(?i)\bm\.?\s?[:=]|will"

ReadLine = Callable[[Line], Node | None]
"""Read a line alone, and give its keys and values if it is exactly one monster."""

_Places = dict[str, slice]
"""Where the value of each key stands, in the text after a line's name."""


class _HeldLine(NamedTuple):
    line: Line
    node: Node


def with_repeats_read(pieces: Iterable[Piece], read_line: ReadLine) -> Iterator[Piece | Node]:
    """Put a monster in place of each stat line of a known shape that stands between two more such lines.

    The first and the last of a run are left to the reader, because the text around them may belong to them.
    """
    shapes = _Shapes(read_line)
    in_a_run = False
    held: _HeldLine | None = None
    break_follows = False
    for piece in pieces:
        if held and isinstance(piece, Break):
            break_follows = True
            continue
        node = None
        if isinstance(piece, Line):
            node = shapes.node_of(piece)
        if held:
            yield held.node if node else held.line
            if break_follows:
                yield Break()
            held, break_follows = None, False
        if node and in_a_run and isinstance(piece, Line):
            held = _HeldLine(piece, node)
            continue
        if not isinstance(piece, Break):
            in_a_run = node is not None
        yield piece
    if held:
        yield held.line


class _Shapes:
    """The shapes seen so far. One is studied when it comes a second time, so that varied lines cost little more."""

    def __init__(self, read_line: ReadLine) -> None:
        self._read_line = read_line
        self._seen_once: set[bytes] = set()
        self._places: dict[bytes, _Places] = {}

    def node_of(self, line: Line) -> Node | None:
        """Give a line's keys and values, or None if it must be read the long way."""
        if line.bold or line.italic or len(line.text) > _LONGEST_LINE or not is_whole_stat_line(line):
            return None
        words, _, figures = plain_dashes(line.text).partition(": ")
        places = self._places_in(figures)
        if not places or figures_in(f"{words}: "):
            return None
        name = name_before_a_colon(words)
        if name is None:
            return None
        node = Node(line.number)
        node["name"] = name.text
        if name.count:
            node["count"] = name.count
        for key, place in places.items():
            node[key] = figures[place]
        node.lines = dict.fromkeys(node, line.number)
        return node

    def _places_in(self, figures: str) -> _Places:
        shape = figures.encode(errors="replace").translate(_DIGITS_TO_ONES)
        if shape in self._places:
            return self._places[shape]
        if shape not in self._seen_once:
            if len(self._seen_once) >= _MOST_SHAPES:
                self._seen_once.clear()
                self._places.clear()
            self._seen_once.add(shape)
            return {}
        self._places[shape] = self._study(figures)
        return self._places[shape]

    def _study(self, figures: str) -> _Places:
        """Find where each value stands. Give nothing unless every one is printed just after its own label."""
        if re.search(_DEPENDS_ON_ITS_DIGITS, figures):
            return {}
        node = self._read_line(Line(1, f"{_STAND_IN_NAME}: {figures}"))
        if node is None or node.pop("name", None) != _STAND_IN_NAME:
            return {}
        if not {"morale", "hit_dice"} <= set(map(field_name, node)):
            return {}  # with these two, a line is a monster whatever its digits are
        places = {}
        for key, value in node.items():
            labels = list(re.finditer(rf"(?i)\b{re.escape(key)}:? ", figures))
            if len(labels) != 1 or not isinstance(value, str):
                return {}
            start = labels[0].end()
            end = start + len(value)
            if figures[start:end] != value or figures[end:].lstrip().startswith("/"):
                return {}
            places[key] = slice(start, end)
        return places
