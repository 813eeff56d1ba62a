"""YAML as a tree of text, built from libyaml's events."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, NamedTuple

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
from morale_cli.files.nodes import (
    TOO_DEEP,
    Document,
    DuplicateKey,
    Node,
    Quoted,
    Tagged,
    TaggedList,
    YamlList,
    as_text,
    duplicate,
)

_SURROGATE_PAIR = r"(?i)(?<!\\)\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})"
_LIKELY_CAUSES = (
    (r"^ *\t+[^\s\"{}\[\]]", "indent with spaces, not tabs"),
    (r"(^|[:-]) *\xa0", "it has a no-break space; type a plain one"),
    (r"^\s*(//|/\*)", "remove the // comments"),
    (r"\[\[", "put [[links]] in quotes"),
    ("", "check its indenting and brackets, and quote text that holds ': '"),
)


class _Extent(NamedTuple):
    """How many values something holds, and how deeply they nest, once its aliases are written out."""

    size: int
    height: int


class YamlTree:
    """A `TreeReader` for YAML. Use it within `with tree.reporting_errors():`."""

    def __init__(self, name: str, text: str | Iterator[str], first_line: int = 1) -> None:
        self._name = name
        self._first_line = first_line
        self._pieces = iter([text]) if isinstance(text, str) else text
        self._recent_pieces: deque[str] = deque(maxlen=20)
        self._lines_passed = 0
        source: Any = SimpleNamespace(read=self._read)
        self._next_event: Callable[[], Any] = yaml.CBaseLoader(source).get_event
        self._anchors: dict[str, Any] = {}
        self._extents: dict[int, tuple[_Extent, Any]] = {}
        self._values_from_aliases = 0
        self.duplicates: list[Fault] = []

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Turn the parser's complaints into a `Fault`, with the likeliest cause."""
        try:
            yield
        except yaml.YAMLError as error:
            raise self._syntax_error(error) from None

    def documents(self) -> Iterator[Document]:
        for event in self._first_events():
            if type(event) is SequenceStartEvent:
                yield Document("list", self._line(event))
            elif type(event) is MappingStartEvent:
                yield Document("mapping", self._line(event))
            else:
                yield Document("value", self._line(event), self._value(event, depth=0))

    def whole_documents(self) -> list[Any]:
        return [self._value(event, depth=0) for event in self._first_events()]

    def items(self) -> Iterator[tuple[Any, int]]:
        while type(event := self._next_event()) is not SequenceEndEvent:
            self._values_from_aliases = 0
            yield self._value(event, depth=1), event.start_mark.line + self._first_line

    def fill(self, node: Node, pause_at: Callable[[str], bool] | None = None, depth: int = 0) -> bool:
        # This loop runs once for each key of each monster, so what it needs is held in local names.
        next_event = self._next_event
        first_line = self._first_line
        lines = node.lines
        duplicates_before = len(self.duplicates)
        while type(event := next_event()) is ScalarEvent:
            key = event.value
            line = event.start_mark.line + first_line  # type: ignore[union-attr]
            if event.style or event.anchor or key in lines:
                key = self._unusual_key(event, node)
            lines[key] = line
            event = next_event()
            if type(event) is ScalarEvent and not (event.style or event.tag or event.anchor):
                node[key] = event.value
            elif pause_at and type(event) is SequenceStartEvent and pause_at(key):
                node[key] = []
                return True
            else:
                node[key] = self._value(event, depth + 1)
        if type(event) is not MappingEndEvent:
            raise self._fault(event, "a key must be plain text; put it in quotes")
        if "<<" in node and not any(isinstance(key, Quoted) and key == "<<" for key in node):
            self._merge(node, event)
        if len(self.duplicates) > duplicates_before:
            node.fault = self.duplicates[duplicates_before]
        return False

    def _read(self, _size: int) -> str:
        """Hand the parser whatever has arrived, so that a pipe is answered as it flows."""
        piece = next(self._pieces, "")
        if len(self._recent_pieces) == self._recent_pieces.maxlen:
            self._lines_passed += self._recent_pieces[0].count("\n")
        self._recent_pieces.append(piece)
        if "\\u" not in piece:
            return piece
        # Programs that write JSON strings escape an emoji as two halves, which libyaml refuses.
        return re.sub(_SURROGATE_PAIR, lambda pair: bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be"), piece)

    def _first_events(self) -> Iterator[Any]:
        while (event := self._next_event()) is not None:
            if type(event) is DocumentStartEvent:
                self._values_from_aliases = 0
                yield self._next_event()

    def _unusual_key(self, event: Any, node: Node) -> str:
        key: str = event.value
        if event.anchor:
            self._anchors[event.anchor] = key
        if key in node.lines:
            self.duplicates.append(duplicate(self._name, self._line(event), key))
            return DuplicateKey(key)
        return as_text(key) if event.style else key

    def _value(self, event: Any, depth: int) -> Any:
        """Read the whole value that begins with this event."""
        kind = type(event)
        value: Any
        if kind is AliasEvent:
            return self._alias_value(event, depth)
        if kind is ScalarEvent:
            value = Quoted(event.value) if event.style else event.value
        elif depth >= limits.NESTING:
            raise self._fault(event, TOO_DEEP)
        elif kind is MappingStartEvent:
            value = Node(event.start_mark.line + self._first_line)
            self.fill(value, None, depth)
        else:
            value = YamlList()
            value.lines = []
            while type(item := self._next_event()) is not SequenceEndEvent:
                value.lines.append(item.start_mark.line + self._first_line)
                value.append(self._value(item, depth + 1))
        if event.tag:
            value = _with_tag(value, event.tag)
        if event.anchor:
            self._anchors[event.anchor] = value
            self._extents[id(value)] = (self._extent(value), value)  # holding the value keeps its id unique
        return value

    def _merge(self, node: Node, event: Any) -> None:
        bases = node.pop("<<")
        if not isinstance(bases, list):
            bases = [bases]
        for base in bases:
            if not isinstance(base, Node):
                raise self._fault(event, "'<<' takes a mapping, such as '<<: *goblin'")
            for key, value in base.items():
                if key not in node:
                    node.put(key, value, base.lines[key])

    def _alias_value(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise self._fault(event, f"'*{event.anchor}' names no anchor; put the text in quotes")
        value = self._anchors[event.anchor]
        extent = self._extent(value)
        self._values_from_aliases += extent.size
        if self._values_from_aliases > limits.ALIAS_VALUES or depth + extent.height > limits.NESTING:
            limit = f"{limits.ALIAS_VALUES:,} values or {limits.NESTING} levels"
            raise self._fault(event, f"aliases expand past the limit of {limit}")
        return value

    def _extent(self, value: Any) -> _Extent:
        if isinstance(value, str):
            return _Extent(size=1 + len(value) // 100, height=0)
        if id(value) in self._extents:
            return self._extents[id(value)][0]
        if isinstance(value, dict):
            value = value.values()
        inner = [self._extent(item) for item in value]
        height = max((extent.height for extent in inner), default=0)
        return _Extent(size=1 + sum(extent.size for extent in inner), height=1 + height)

    def _line(self, event: Any) -> int:
        line: int = event.start_mark.line + self._first_line
        return line

    def _fault(self, event: Any, problem: str) -> Fault:
        return Fault(self._name, self._line(event), problem)

    def _syntax_error(self, error: yaml.YAMLError) -> Fault:
        if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
            return Fault(self._name, None, "holds a control character; remove it, or escape it")
        line = error.problem_mark.line + self._first_line
        if "nesting" in str(error.problem):  # the parser looks ahead, and may meet its own limit first
            return Fault(self._name, line, TOO_DEEP)
        end = error.problem_mark.line - self._lines_passed + 1
        nearby = "\n".join("".join(self._recent_pieces).split("\n")[max(0, end - 5) : end])
        hint = next(hint for sign, hint in _LIKELY_CAUSES if re.search(sign, nearby, re.MULTILINE))
        return Fault(self._name, line, f"not valid YAML ({error.problem}); {hint}")


def load(name: str, text: str | Iterator[str], first_line: int = 1) -> Any:
    """Read the one document of a text. A text with none gives an empty string."""
    tree = YamlTree(name, text, first_line)
    with tree.reporting_errors():
        documents = [value for value in tree.whole_documents() if value != ""]
    if tree.duplicates:
        raise tree.duplicates[0]
    if len(documents) > 1:
        raise Fault(name, first_line, f"one document was expected, not {len(documents)}")
    return documents[0] if documents else ""


def reads_to_the_end(head: str) -> bool:
    """Tell whether the beginning of a text is YAML as far as it goes. It may break off in the middle of a value."""
    try:
        for _ in yaml.parse(head, yaml.CBaseLoader):
            pass
    except yaml.MarkedYAMLError as error:
        return error.problem_mark is not None and error.problem_mark.index >= len(head.rstrip())
    except yaml.YAMLError:
        return False
    return True


def _with_tag(value: Any, tag: str) -> Any:
    if isinstance(value, str):
        value = Tagged(value)
    elif isinstance(value, list):
        value = TaggedList(value)
    value.tag = tag
    return value
