"""The tree that every structured format is read into.

A value is text, a list of values, or a `Node`. Scalars stay as they were typed (`no`, `010`, `1-1`, `+3`).
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, Protocol

from morale_cli import limits
from morale_cli.errors import Fault

TOO_DEEP = f"nested deeper than the limit of {limits.NESTING} levels"
_YAML_WORDS = frozenset({"true", "false", "yes", "no", "on", "off", "null"})


class Quoted(str):
    """A scalar that was in quotes, and must be written back in quotes."""

    __slots__ = ()


class Tagged(str):
    """A scalar with a YAML tag, such as `!!int "8"`."""

    tag: str


class Unparsed(str):
    """The text of a long value that no rule reads. `parse` gives its tree, for when it is copied or written out."""

    parse: Callable[[], Any]


class YamlList(list[Any]):
    """A list that knows the line of each of its items."""

    lines: list[int]


class TaggedList(list[Any]):
    """A list with a YAML tag, such as `!dice [1, 6]`."""

    tag: str


class DuplicateKey(str):
    """A key that its mapping has already. It equals no other key, so both values are kept."""

    __slots__ = ()
    __hash__ = object.__hash__
    __eq__ = object.__eq__


class Node(dict[str, Any]):
    """A mapping that knows its line, the line of each key, and the first duplicate key inside it."""

    __slots__ = ("fault", "line", "lines", "tag")

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}
        self.fault: Fault | None = None
        self.tag: str | None = None

    def put(self, key: str, value: Any, line: int) -> None:
        self[key] = value
        self.lines[key] = line


class Document(NamedTuple):
    """The start of a document. A list or a mapping is still to be read, and any other value is given whole."""

    kind: Literal["list", "mapping", "value"]
    line: int
    value: Any = None


class TreeReader(Protocol):
    """One pass over a stream of documents, in which a long list can be taken an item at a time."""

    def documents(self) -> Iterator[Document]:
        """Give each document. Read a list with `items`, and a mapping with `fill`, before asking for the next."""

    def items(self) -> Iterator[tuple[Any, int]]:
        """Give each item of the list that has just begun, with its line."""

    def fill(self, node: Node, pause_at: Callable[[str], bool] | None = None) -> bool:
        """Read keys into a mapping to its end, or until a list begins under a key that `pause_at` accepts.

        Return whether it paused. If so, take the list's `items`, and then call this again.
        """


def as_text(text: str) -> str:
    """Mark text that YAML might take for something else, such as `no` or `010`, so that it is written in quotes."""
    if text[:1].isalpha() and (len(text) > 5 or text.lower() not in _YAML_WORDS):
        return text
    return Quoted(text)


def duplicate(file: str, line: int, key: str) -> Fault:
    """Make the error for a key that is given twice."""
    return Fault(file, line, "it is given twice; keep one", field=str(key))


def plain(value: Any) -> Any:
    """Copy a tree into Python's own dict, list and str."""
    if type(value) is Unparsed:
        value = value.parse()
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return str(value)
