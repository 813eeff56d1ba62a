"""The XML of the Fight Club 5 and Game Master 5 apps. Each `<monster>` or `<npc>` that has figures is read."""

from collections.abc import Iterator
from typing import Any
from xml.parsers import expat

from morale_cli import limits
from morale_cli.bestiary.building import build_monster
from morale_cli.bestiary.fields import field_name
from morale_cli.bestiary.model import Entry
from morale_cli.errors import Fault
from morale_cli.files.nodes import TOO_DEEP, Node, duplicate
from morale_cli.files.text import Text

_RULESET = "5e"
_CREATURES = ("monster", "npc")
_SIZE_BY_NUMBER = {"0": "T", "1": "S", "2": "M", "3": "L", "4": "H", "5": "G"}
_SINGLE_FIELDS = ("name", "morale", "hp", "hit_dice", "int", "wis", "cha")


def read(text: Text) -> Iterator[Entry]:
    parser = _CreatureParser(text.name)
    for piece in text.pieces():
        yield from parser.feed(piece)
    yield from parser.feed("", is_last=True)


class _Element:
    """An element that is still open: its children so far, and its text."""

    def __init__(self, line: int) -> None:
        self.children = Node(line)
        self.texts: list[str] = []

    def value(self) -> Any:
        return self.children or "".join(self.texts).strip()


class _CreatureParser:
    """Builds a mapping for each creature. Items, spells and all else are passed over without being kept."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._depth = 0
        self._has_begun = False
        self._lines_skipped = 0
        self._open: list[_Element] = []  # from the creature down to the element that is being read
        self._finished: list[Node] = []
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._text
        self._expat.EntityDeclHandler = self._refuse_entity

    def feed(self, piece: str, *, is_last: bool = False) -> Iterator[Entry]:
        """Give the creatures that this piece of the text completes, and then raise any error in it."""
        if not self._has_begun:  # the parser allows no blank line before `<?xml`
            self._lines_skipped += piece[: len(piece) - len(piece.lstrip())].count("\n")
            piece = piece.lstrip()
            self._has_begun = bool(piece)
        failure = None
        try:
            self._expat.Parse(piece, is_last)
        except expat.ExpatError as error:
            problem = f"not valid XML ({expat.ErrorString(error.code)}); check its tags, and write & as &amp;"
            failure = Fault(self._file, error.lineno + self._lines_skipped, problem)
        for node in self._finished:
            yield _creature(node, self._file)
        self._finished.clear()
        if failure:
            raise failure

    def _line(self) -> int:
        return self._expat.CurrentLineNumber + self._lines_skipped

    def _start(self, tag: str, _attributes: object) -> None:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise Fault(self._file, self._line(), TOO_DEEP)
        if self._open or tag.lower() in _CREATURES:
            self._open.append(_Element(self._line()))

    def _text(self, text: str) -> None:
        if self._open:
            self._open[-1].texts.append(text)

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if not self._open:
            return
        element = self._open.pop()
        if self._open:
            self._add_child(self._open[-1].children, tag, element)
        elif element.children.keys() - {"uid"}:  # with only text or a number, it points to one that is kept elsewhere
            self._finished.append(element.children)

    def _add_child(self, parent: Node, tag: str, element: _Element) -> None:
        """A tag that is repeated, as `<save>` and `<trait>` are, becomes a list."""
        line = element.children.line
        if tag not in parent:
            parent.put(tag, element.value(), line)
            return
        if len(self._open) == 1 and field_name(tag) in _SINGLE_FIELDS:
            parent.fault = parent.fault or duplicate(self._file, line, tag)
        elif isinstance(parent[tag], list):
            parent[tag].append(element.value())
        else:
            parent[tag] = [parent[tag], element.value()]

    def _refuse_entity(self, *_declaration: object) -> None:
        """An entity can expand to gigabytes, or read another file. These apps never write one."""
        raise Fault(self._file, self._line(), "it declares an XML entity, which is never expanded; remove <!ENTITY>")


def _creature(node: Node, file: str) -> Entry:
    """A campaign has `<label>` for a creature's own name, `<hpMax>` for its hit points, and a number for its size."""
    if isinstance(size := node.get("size"), str):
        node["size"] = _SIZE_BY_NUMBER.get(size, size)
    for key, field in (("label", "name"), ("hpMax", "hp")):
        if node.get(key) and isinstance(node[key], str):
            node.put(field, node[key], node.lines[key])
    # Both apps are for one game. A morale that someone has added is not on that game's scale.
    has_morale = "morale" in map(field_name, node)
    return build_monster(node, file=file, system=None if has_morale else _RULESET)
