"""JSON as a tree of text.

The standard library's parser reads every value. It is the one that can take a value from the middle of a
text, keep a number as it was typed, and show a key that is given twice. This module steps through the
outermost list or mapping, so that a file of any length is read in little memory, and finds the lines.
"""

import json
import re
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any

from morale_cli import limits
from morale_cli.errors import Fault
from morale_cli.files.nodes import TOO_DEEP, Document, DuplicateKey, Node, as_text, duplicate

_SPACE = re.compile(r"\s*")
_BRACE_OR_STRING = re.compile(r'(\{)|"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?')
_LONGEST_TOKEN = 12  # an escaped emoji
_WORDS = {True: "true", False: "false", None: "null"}
_SMALL_VALUE_CHARS = 2**16
_SHORT_TEXT_CHARS = 2_000


class _Number(str):
    """A number as it was typed."""

    __slots__ = ()


# A mapping is parsed into a tuple of pairs, which keeps a repeated key.
_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple, parse_int=_Number, parse_float=_Number, parse_constant=_Number, strict=False
)


class JsonTree:
    """A `TreeReader` for one JSON value, or for several in a row as `jq` prints them."""

    def __init__(self, name: str, pieces: Iterator[str], first_line: int = 1) -> None:
        self._name = name
        self._pieces = pieces
        self._text = ""  # what has arrived; all before `_place` has been read
        self._place = 0
        self._line = first_line
        self._duplicates: list[Fault] = []

    def documents(self) -> Iterator[Document]:
        while first := self._peek():
            line = self._line
            if self._take("["):
                yield Document("list", line)
            elif first == "{" and not self._holds_a_whole_value():
                self._take("{")
                yield Document("mapping", line)
            else:
                yield Document("value", line, self.value())

    def items(self) -> Iterator[tuple[Any, int]]:
        while not self._take("]"):
            line = self._line
            yield self.value(depth=1), line
            self._end_of_item("]")

    def fill(self, node: Node, pause_at: Callable[[str], bool] | None = None) -> bool:
        if node:  # it was paused
            self._end_of_item("}")
        while not self._take("}"):
            line = self._line
            if self._peek() != '"':
                raise self._syntax_error("Expecting a key in double quotes", line)
            key = self._key_for(node, self.value(), line)
            if not self._take(":"):
                raise self._syntax_error("Expecting ':'", self._line)
            if pause_at and pause_at(key) and self._take("["):
                node.put(key, [], line)
                return True
            node.put(key, self.value(depth=1), line)
            node.fault = node.fault or getattr(node[key], "fault", None)
            self._end_of_item("}")
        return False

    def value(self, depth: int = 0) -> Any:
        """Read the next value whole."""
        self._peek()
        parsed, end = self._parse()
        source = self._text[self._place : end]
        lines: Iterator[int] = repeat(self._line)
        if newlines := source.count("\n"):
            lines = _lines_of_braces_and_keys(source, self._line)
        if "\\ud" in source or "\\uD" in source:
            parsed = self._without_half_characters(parsed, depth)
        self._duplicates.clear()
        value = self._tree(parsed, lines, depth)
        self._place = end
        self._line += newlines
        return value

    def is_at_the_end(self) -> bool:
        return not self._peek()

    def _parse(self) -> tuple[Any, int]:
        """Parse one value, waiting for more text for as long as what has arrived stops inside it."""
        while True:
            try:
                parsed, end = _DECODER.raw_decode(self._text, self._place)
            except json.JSONDecodeError as error:
                if not _is_cut_short(error) or not self._read_more():
                    line = self._line + self._text.count("\n", self._place, error.pos)
                    raise self._syntax_error(error.msg, line) from None
            except RecursionError:
                raise Fault(self._name, self._line, TOO_DEEP) from None
            else:
                may_go_on = type(parsed) is _Number and end + 2 >= len(self._text)
                if not may_go_on or not self._read_more():
                    return parsed, end

    def _holds_a_whole_value(self) -> bool:
        """Tell whether a small value has arrived whole, as each does in a stream of monsters."""
        try:
            _DECODER.raw_decode(self._text, self._place)
        except (json.JSONDecodeError, RecursionError):
            return False
        return True

    def _read_more(self) -> bool:
        """Add to the text. A large value is doubled each time, so that it is not parsed again and again."""
        unread = len(self._text) - self._place
        wanted = unread if unread > _SMALL_VALUE_CHARS else 1
        arrived = []
        while wanted > 0 and (piece := next(self._pieces, "")):
            arrived.append(piece)
            wanted -= len(piece)
        if arrived:
            self._text = "".join([self._text[self._place :], *arrived])
            self._place = 0
        return bool(arrived)

    def _peek(self) -> str:
        """Pass over white space, and return the next character, or nothing at the end."""
        while True:
            character = self._text[self._place : self._place + 1]
            if character.isspace():
                space = _SPACE.match(self._text, self._place)
                assert space is not None
                self._line += space[0].count("\n")
                self._place = space.end()
            elif character or not self._read_more():
                return character

    def _take(self, character: str) -> bool:
        if self._peek() != character:
            return False
        self._place += 1
        return True

    def _end_of_item(self, closing: str) -> None:
        if not self._take(",") and self._peek() != closing:
            raise self._syntax_error(f"Expecting ',' or '{closing}'", self._line)

    def _tree(self, parsed: Any, lines: Iterator[int], depth: int) -> Any:
        kind = type(parsed)
        if kind is str:
            return as_text(parsed)
        if kind is _Number:
            return _number_text(parsed)
        if kind is not tuple and kind is not list:
            return _WORDS[parsed]
        if depth >= limits.NESTING:
            raise Fault(self._name, self._line, TOO_DEEP)
        if kind is list:
            return [self._tree(item, lines, depth + 1) for item in parsed]
        node = Node(next(lines))
        duplicates_before = len(self._duplicates)
        for key, item in parsed:
            line = next(lines)
            key = self._key_for(node, key, line)
            node.lines[key] = line
            node[key] = self._tree(item, lines, depth + 1)
        if len(self._duplicates) > duplicates_before:
            node.fault = self._duplicates[duplicates_before]
        return node

    def _key_for(self, node: Node, key: str, line: int) -> str:
        if key not in node:
            return as_text(key)
        self._duplicates.append(duplicate(self._name, line, key))
        node.fault = node.fault or self._duplicates[-1]
        return DuplicateKey(key)

    def _without_half_characters(self, parsed: Any, depth: int) -> Any:
        """JSON can escape half of an emoji, which no terminal or file can hold. It becomes a question mark."""
        if type(parsed) is str:
            return parsed.encode(errors="replace").decode()
        if type(parsed) not in (tuple, list) or depth > 2 * limits.NESTING:
            return parsed
        return type(parsed)(self._without_half_characters(item, depth + 1) for item in parsed)

    def _syntax_error(self, complaint: str, line: int) -> Fault:
        complaint = complaint.removesuffix(" at").removesuffix(" starting")
        problem = f"not valid JSON ({complaint[:1].lower()}{complaint[1:]})"
        return Fault(self._name, line, f"{problem}; check its commas, quotes and brackets, and remove any comments")


def load(name: str, text: str, line: int = 1) -> Any:
    """Read a text that holds exactly one JSON value."""
    tree = JsonTree(name, iter([text]), line)
    value = tree.value()
    if not tree.is_at_the_end():
        raise Fault(name, line, "not valid JSON (there is more after its end)")
    return value


def reads_to_the_end(head: str) -> bool:
    """Tell whether the beginning of a text is JSON as far as it goes. It may break off in the middle of a value."""
    checker = json.JSONDecoder(object_pairs_hook=len, parse_int=len, strict=False)  # it keeps nothing that it reads
    place = 0
    try:
        while space := _SPACE.match(head, place):
            _, place = checker.raw_decode(head, space.end())
    except json.JSONDecodeError as error:
        # A short text has most likely arrived whole, so an error near its end is a real one.
        return error.pos == len(head) or (len(head) > _SHORT_TEXT_CHARS and _is_cut_short(error))
    except RecursionError:
        pass
    return True


def _is_cut_short(error: json.JSONDecodeError) -> bool:
    """Tell whether more text could mend this error."""
    return error.msg.startswith("Unterminated") or error.pos >= len(error.doc) - _LONGEST_TOKEN


def _lines_of_braces_and_keys(source: str, line: int) -> Iterator[int]:
    """Give the line of each `{` and of each key in valid JSON, in the order in which they stand."""
    counted_to = 0
    for token in _BRACE_OR_STRING.finditer(source):
        if token.lastindex:
            start = token.start()
            line += source.count("\n", counted_to, start)
            counted_to = start
            yield line


def _number_text(number: str) -> str:
    """Keep a number as it was typed, except that `1e3` becomes `1000.0`, which YAML also takes for a number."""
    if not number.isdigit() and "e" in number.lower():
        return re.sub(r"^(-?[0-9]+)e", r"\1.0e", repr(float(number)))
    return str(number)
