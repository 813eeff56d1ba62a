"""Finding the monsters in a tree of YAML or JSON: a list, one monster, a mapping of names, or a file's header."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from morale_cli.bestiary import foundry, stat_blocks
from morale_cli.bestiary.building import build_monster, system_of
from morale_cli.bestiary.fields import FIGURES, KEPT, field_name, is_blank
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.errors import Fault
from morale_cli.files.nodes import DuplicateKey, Node, duplicate

_LIST_KEYS = frozenset({"monsters", "creatures", "bestiary", "results", "actors"})
_HEADER_KEYS = frozenset({"system", "title", "description", "author", "version", "source", "date", "license", "notes"})
_INNER_KEYS = frozenset({*KEPT, *stat_blocks.NESTING_KEYS, *foundry.DATA_KEYS})
# Improved Initiative exports all that it stores as one mapping, with a key like this for each creature.
_EXPORTED_CREATURE = r"(ImprovedInitiative\.)?Creatures\.\w"


def holds_monsters(key: str, value: Any = None) -> bool:
    """Tell whether a key is that of a file's monsters: `monsters`, or `monster` over a list of mappings."""
    field = field_name(key)
    return field in _LIST_KEYS or (field == "name" and _is_list_of_mappings(value))


class EntryFinder:
    """Finds the monsters and encounters in the trees of one file, under one header."""

    def __init__(self, file: str, header: Node | None = None, system: str | None = None) -> None:
        self._file = file
        self._header = header
        self._system = system_of(header) or system

    def entries(self, value: Any, line: int, *, is_list_item: bool = False) -> Iterable[Entry]:
        """Give what a value holds. An item of a list is meant as a monster, even if it does not look like one."""
        if isinstance(value, Node):
            if foundry.is_other_document(value):
                return ()
            if _is_monster(value, is_list_item):
                return (self._monster(value),)
            return self._entries_in_container(value)
        if isinstance(value, list):
            return (entry for item in value for entry in self.entries(item, line, is_list_item=True))
        if is_blank("name", value):
            return ()
        needs = "a monster needs keys, such as 'name:' and 'morale:'"
        return self._printed(value, line) or [
            Fault(self._file, line, f"'{value[:40]}' is only text; {needs}", entry=value)
        ]

    def _monster(self, node: Node) -> Entry:
        return build_monster(node, file=self._file, system=self._system, header=self._header)

    def _entries_in_container(self, node: Node) -> Iterator[Entry]:
        """Read a header with its monsters and encounters, or a mapping of names."""
        if any(re.match(_EXPORTED_CREATURE, key) for key in node):
            yield from self._exported_creatures(node)
            return
        list_keys = {key for key, value in node.items() if holds_monsters(key, value) or holds_encounters(key, value)}
        header = Node(node.line)
        for key, value in node.items():
            if key not in list_keys and (list_keys or _is_about_the_file(key, value)):
                header.put(key, value, node.lines[key])
        inner = EntryFinder(self._file, header, self._system) if header else self
        for key, value in node.items():
            line = node.lines[key]
            if isinstance(key, DuplicateKey):
                problem = duplicate(self._file, line, key)
                problem.entry = {str(key): value}
                if key.lower() not in _HEADER_KEYS and not list_keys:
                    problem.name = str(key)
                yield problem
            elif holds_encounters(key, value):
                from morale_cli.bestiary.encounter_files import encounters_in

                yield from encounters_in(value, file=self._file, line=line, header=header, key=key.lower())
            elif key in list_keys:
                yield from inner.entries(value, line)
            elif key not in header:
                yield from inner._entries_under_name(key, value, line)

    def _entries_under_name(self, name: str, value: Any, line: int) -> Iterable[Entry]:
        """Read `Imp: 7`, `Imp: AC 6, ML 7`, `Imp: {morale: 7}`, or a heading over more monsters."""
        if isinstance(value, list) or _is_chapter(value):
            return self.entries(value, line)
        node = Node(line)
        if isinstance(value, str):
            if printed := self._printed(f"{name}: {value}", line):
                return printed
            node.put("name", name, line)
            node.put("morale", value, line)
        else:
            node.fault = value.fault
            if "name" not in map(field_name, value):
                node.put("name", name, line)
            for key, item in value.items():
                node.put(key, item, value.lines[key])
        return (self._monster(node),)

    def _printed(self, text: str, line: int) -> list[Entry]:
        """Read a stat block that is written as one piece of text, and place what it gives at this line."""
        from morale_cli import statblock

        if not statblock.may_hold_figures(text):
            return []
        found: list[Entry] = []
        for entry in statblock.monsters_in(text, self._file):
            if isinstance(entry, Monster):
                entry.entry.lines.update(dict.fromkeys(entry.entry.lines, line))
                entry = replace(entry, line=line, system=entry.system or self._system, header=self._header)
            elif isinstance(entry, Fault):
                entry = Fault(self._file, line, entry.problem, entry.name, entry.field, entry.entry or text)
            found.append(entry)
        return found

    def _exported_creatures(self, export: Node) -> Iterator[Entry]:
        """Each creature is a mapping, or JSON inside a string. The other keys hold spells and settings."""
        from morale_cli.files import json_tree

        for key, value in export.items():
            if not re.match(_EXPORTED_CREATURE, key):
                continue
            try:
                creature = json_tree.load(self._file, value, export.lines[key]) if isinstance(value, str) else value
            except Fault as problem:
                problem.entry = value
                yield problem
            else:
                yield from self.entries(creature, export.lines[key], is_list_item=True)


def _is_monster(node: Node, is_list_item: bool) -> bool:
    if type(node.get("name")) is str and "morale" in node:  # by far the commonest case
        return True
    fields = dict(zip(map(field_name, node), node.values(), strict=True))
    name = fields.get("name")
    is_named = isinstance(name, str) or (isinstance(name, list) and not _is_list_of_mappings(name))
    if not _LIST_KEYS.isdisjoint(fields):
        return is_named and "morale" in fields
    if not FIGURES.isdisjoint(fields):
        return True
    if any(holds_encounters(field, value) for field, value in fields.items()):
        return False
    if is_named:
        return True
    return is_list_item and len(fields) > 1 and not all(isinstance(value, Node) for value in fields.values())


def holds_encounters(key: str, value: Any) -> bool:
    return isinstance(value, dict | list) and key.lower() in ("encounters", "tables")


def _is_list_of_mappings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, Node) for item in value)


def _is_about_the_file(key: str, value: Any) -> bool:
    """Beside named monsters, this is a known key, one like `_metadata`, or a sentence with no figures."""
    if key.startswith(("_", "$")) or key.lower() in ("meta", "metadata"):
        return True
    if not isinstance(value, str):
        return False
    is_sentence = len(value.split()) > 2 and not re.search(r"[0-9(]", value)
    return field_name(key) in _HEADER_KEYS or is_sentence


def _is_chapter(value: Any) -> bool:
    """Tell whether this is a heading over more names, as in `undead: {ghoul: {...}, wight: {...}}`."""
    if not isinstance(value, Node) or not value:
        return False
    return all(
        isinstance(item, Node) and field_name(key) not in _INNER_KEYS and field_name(key) != "variants"
        for key, item in value.items()
    )
