"""Finding the monsters in a tree: a list, one monster, a mapping of names, or a file's header."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from morale_cli.bestiary import nested
from morale_cli.bestiary.building import build_monster, system_of
from morale_cli.bestiary.model import Entry
from morale_cli.bestiary.spellings import FIGURES, SPELLINGS, field_name, is_blank
from morale_cli.errors import Fault
from morale_cli.files.yaml_tree import DuplicateKey, Node, duplicate

__all__ = ["Shapes", "holds_monsters", "system_of"]

_LISTS = frozenset({"monsters", "creatures", "bestiary", "results"})
_ABOUT = frozenset({"system", "title", "description", "author", "version", "source", "date", "license", "notes"})


def holds_monsters(key: str, value: Any) -> bool:
    """Whether a key is the list of a file's monsters: `monsters`, or `monster` over a list."""
    return field_name(key) in _LISTS or (field_name(key) == "name" and _is_list(value))


class Shapes:
    """The monsters in the trees of one file, under one header."""

    def __init__(self, file: str, header: Node | None = None, system: str | None = None) -> None:
        self._file = file
        self._header = header
        self._system = system_of(header) or system

    def entries(self, value: Any, line: int, listed: bool = False) -> Iterable[Entry]:
        """`listed` says that the value is an item of a list, and so is meant as a monster."""
        if isinstance(value, Node):
            fields = {field_name(key): item for key, item in value.items()}
            if _is_monster(fields, listed):
                return (self.monster(value, fields),)
            return self._container(value)
        if isinstance(value, list):
            return (entry for item in value for entry in self.entries(item, line, listed=True))
        return self._text(value, line)

    def _text(self, text: str, line: int) -> Iterator[Entry]:
        from morale_cli.bestiary.readers import stat_lines

        if node := stat_lines.parse(text, line):
            yield self.monster(node)
        elif not is_blank("name", text):
            example = "a monster needs keys, such as 'name:' and 'morale:'"
            yield Fault(self._file, line, f"'{text[:40]}' is only text; {example}", entry=text)

    def _container(self, node: Node) -> Iterator[Entry]:
        """A header with its list of monsters, or a mapping of names."""
        lists = [key for key, value in node.items() if holds_monsters(key, value)]
        header = Node(node.line)
        for key, value in node.items():
            if key not in lists and (lists or _is_about_the_file(key, value)):
                header.put(key, value, node.lines[key])
        inner = Shapes(self._file, header, self._system) if header else self
        for key, value in node.items():
            if isinstance(key, DuplicateKey):
                twice = duplicate(self._file, node.lines[key], key)
                twice.entry = {str(key): value}
                yield twice
            elif key in lists:
                yield from inner.entries(value, node.lines[key])
            elif key not in header:
                yield from inner._under_name(key, value, node.lines[key])

    def _under_name(self, name: str, value: Any, line: int) -> Iterable[Entry]:
        if isinstance(value, str):
            from morale_cli.bestiary.readers import stat_lines

            stats = stat_lines.parse(f"{name}: {value}", line)
            value = stats or {"morale": value}
        elif isinstance(value, list) or _is_chapter(value):
            return self.entries(value, line)
        node = Node(line)
        node.fault = getattr(value, "fault", None)
        if not any(field_name(key) == "name" for key in value):
            node.put("name", name, line)
        for key, item in value.items():
            node.put(key, item, getattr(value, "lines", {}).get(key, line))
        return (self.monster(node),)

    def monster(self, node: Node, fields: dict[str, Any] | None = None) -> Entry:
        """One mapping as a monster."""
        return build_monster(node, file=self._file, system=self._system, header=self._header)


def _is_monster(fields: dict[str, Any], listed: bool) -> bool:
    name = fields.get("name")
    named = isinstance(name, str) or (isinstance(name, list) and not _is_list(name))
    if not _LISTS.isdisjoint(fields):
        return named and "morale" in fields
    if named or not FIGURES.isdisjoint(fields):
        return True
    return listed and len(fields) > 1 and not all(isinstance(value, Node) for value in fields.values())


def _is_list(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, Node) for item in value)


def _is_about_the_file(key: str, value: Any) -> bool:
    """Beside named monsters: a known key, or a sentence that is no score and no stat line."""
    if not isinstance(value, str):
        return False
    return field_name(key) in _ABOUT or (len(value.split()) > 2 and not re.search(r"[0-9(]", value))


def _is_chapter(node: Node) -> bool:
    """A heading over more names, as in `undead: {ghoul: {...}, wight: {...}}`."""
    return bool(node) and all(
        isinstance(value, Node) and field_name(key) not in (*SPELLINGS, *nested.NESTING_KEYS)
        for key, value in node.items()
    )
