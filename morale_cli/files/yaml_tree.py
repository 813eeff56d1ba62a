"""YAML and JSON as a tree of text, built from libyaml's events.

Scalars stay as typed (`no`, `010`, `1-1`, `+3`), mappings know their lines, and a long list can
be taken an item at a time.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

import yaml
from yaml import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from morale_cli import limits
from morale_cli.errors import Fault
from morale_cli.files.nodes import TOO_DEEP, DuplicateKey, Node, Quoted, Tagged, duplicate, plain

__all__ = ["DuplicateKey", "Node", "Quoted", "Tagged", "Tree", "duplicate", "load", "plain"]

_SURROGATES = re.compile(r"(?<!\\)\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)

_LIKELY_CAUSES = (
    (r"^ *\t+[^\s\"{}\[\]]", "indent with spaces, not tabs"),
    (r"(^|[:-]) *\xa0", "it has a no-break space; type a plain one"),
    (r"^\s*(//|/\*)", "remove the // comments"),
    (r"\[\[", "put [[links]] in quotes"),
    ("", "check its indenting and brackets, and quote text that holds ': '"),
)


class Tree:
    """One pass over a stream of documents."""

    def __init__(self, name: str, text: str | Iterator[str], first_line: int = 1) -> None:
        self._name = name
        self._first_line = first_line
        self._lines = iter(()) if isinstance(text, str) else text
        self._recent: deque[str] = deque(maxlen=20)
        source: Any = _join_surrogates(text) if isinstance(text, str) else SimpleNamespace(read=self._read)
        self._next: Callable[[], Any] = yaml.CBaseLoader(source).get_event
        self._anchors: dict[str, Any] = {}
        self._extents: dict[int, tuple[int, int, Any]] = {}
        self._expanded = 0
        self.faults: list[Fault] = []

    def _read(self, _size: int) -> str:
        """A line at a time, so that a pipe is answered as it flows."""
        self._recent.append(line := next(self._lines, ""))
        return _join_surrogates(line)

    def documents(self) -> Iterator[Any]:
        """The first event of each document, to pass to `value`, `items` or `fill`."""
        while (event := self._next()) is not None:
            if type(event) is DocumentStartEvent:
                self._expanded = 0
                yield self._next()

    def items(self) -> Iterator[tuple[Any, int]]:
        """The items of the list that has just begun, each with its line."""
        while type(event := self._next()) is not SequenceEndEvent:
            self._expanded = 0
            yield self.value(event, 1), self.line(event)

    def line(self, event: Any) -> int:
        line: int = event.start_mark.line + self._first_line
        return line

    def value(self, event: Any, depth: int = 0) -> Any:
        """The whole value that begins with this event."""
        kind = type(event)
        value: Any
        if kind is ScalarEvent:
            value = Quoted(event.value) if event.style else event.value
            if event.tag:
                value = Tagged(value)
                value.tag = event.tag
        elif kind is AliasEvent:
            return self._expand(event, depth)
        elif depth >= limits.NESTING:
            raise self._error(event, TOO_DEEP)
        elif kind is MappingStartEvent:
            value = Node(self.line(event))
            self.fill(value, depth)
        else:
            value = []
            while type(item := self._next()) is not SequenceEndEvent:
                value.append(self.value(item, depth + 1))
        if event.anchor:
            self._anchors[event.anchor] = value
            self._extents[id(value)] = (*self._extent(value), value)
        return value

    def fill(self, node: Node, depth: int = 0, pause: Callable[[str], bool] | None = None) -> bool:
        """Read keys into `node` to its end (false), or up to a list that `pause` wants (true)."""
        take, lines, faults = self._next, node.lines, len(self.faults)
        while type(event := take()) is ScalarEvent:
            mark: Any = event.start_mark
            key, line = event.value, mark.line + self._first_line
            if event.style and not key[:1].isalpha():
                key = Quoted(key)
            event = take()
            if key in lines:
                self.faults.append(duplicate(self._name, line, key))
                key = DuplicateKey(key)
            lines[key] = line
            if type(event) is ScalarEvent and not (event.style or event.tag or event.anchor):
                node[key] = event.value
            elif pause and type(event) is SequenceStartEvent and pause(key):
                node[key] = []
                return True
            else:
                node[key] = self.value(event, depth + 1)
        if type(event) is not MappingEndEvent:
            raise self._error(event, "a key must be plain text; put it in quotes")
        if "<<" in node:
            self._merge(node, event)
        if len(self.faults) > faults:
            node.fault = self.faults[faults]
        return False

    def _merge(self, node: Node, event: Any) -> None:
        merged = node.pop("<<")
        for base in merged if isinstance(merged, list) else [merged]:
            if not isinstance(base, Node):
                raise self._error(event, "'<<' takes a mapping, such as '<<: *goblin'")
            for key in base:
                if key not in node:
                    node.put(key, base[key], base.lines[key])

    def _expand(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise self._error(event, f"'*{event.anchor}' names no anchor; put the text in quotes")
        value = self._anchors[event.anchor]
        size, height = self._extent(value)
        self._expanded += size
        if self._expanded > limits.ALIAS_VALUES or depth + height > limits.NESTING:
            most = f"{limits.ALIAS_VALUES:,} values or {limits.NESTING} levels"
            raise self._error(event, f"aliases expand past the limit of {most}")
        return value

    def _extent(self, value: Any) -> tuple[int, int]:
        """How many values this holds and how deep, with its aliases written out."""
        if isinstance(value, str):
            return 1 + len(value) // 100, 0
        if id(value) in self._extents:
            return self._extents[id(value)][:2]
        inner = [self._extent(v) for v in (value.values() if isinstance(value, dict) else value)]
        return 1 + sum(size for size, _ in inner), 1 + max((deep for _, deep in inner), default=0)

    def _error(self, event: Any, message: str) -> Fault:
        return Fault(self._name, self.line(event), message)

    def syntax_error(self, error: yaml.YAMLError) -> Fault:
        """The parser's complaint, as ours."""
        if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
            line = error.problem_mark.line + self._first_line
            if "nesting" in str(error.problem):  # the parser looks ahead, and may meet its own limit first
                return Fault(self._name, line, TOO_DEEP)
            recent = "".join(self._recent)
            hint = next(hint for sign, hint in _LIKELY_CAUSES if re.search(sign, recent, re.MULTILINE))
            return Fault(self._name, line, f"not valid YAML or JSON ({error.problem}); {hint}")
        return Fault(self._name, None, "holds a control character; remove it, or escape it")


def load(name: str, text: str | Iterator[str], first_line: int = 1) -> Any:
    """The one document of a text; an empty string if it has none."""
    tree = Tree(name, text, first_line)
    try:
        documents = [value for event in tree.documents() if (value := tree.value(event)) != ""]
    except yaml.YAMLError as error:
        raise tree.syntax_error(error) from None
    if tree.faults:
        raise tree.faults[0]
    if len(documents) > 1:
        raise Fault(name, first_line, f"one document was expected, not {len(documents)}")
    return documents[0] if documents else ""


def _join_surrogates(text: str) -> str:
    """JSON escapes an emoji as two halves, which is the one thing in it that libyaml refuses."""
    if "\\u" not in text:
        return text
    return _SURROGATES.sub(lambda pair: bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be"), text)
