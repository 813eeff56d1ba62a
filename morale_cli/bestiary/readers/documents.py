"""YAML and JSON. A list of monsters is read an entry at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from morale_cli import limits
from morale_cli.bestiary.building import system_of
from morale_cli.bestiary.entry_finder import EntryFinder, holds_encounters, holds_monsters
from morale_cli.bestiary.model import Entry
from morale_cli.errors import Fault
from morale_cli.files.nodes import Node, TreeReader
from morale_cli.files.text import Text


def read(text: Text) -> Iterator[Entry]:
    """Give JSON to the JSON parser and YAML to the YAML parser, whichever the file's name says that it is."""
    if text.head.lstrip()[:1] in ("{", "[") and _is_json(text):
        from morale_cli.files.json_tree import JsonTree

        return _entries(text.name, JsonTree(text.name, text.pieces()))
    return parse(text.name, text.pieces())


def parse(name: str, text: str | Iterator[str], first_line: int = 1) -> Iterator[Entry]:
    """Read YAML."""
    from morale_cli.files.yaml_tree import YamlTree

    tree = YamlTree(name, text, first_line)
    with tree.reporting_errors():
        yield from _entries(name, tree)


def _is_json(text: Text) -> bool:
    """Text that opens with a bracket may also be YAML, as `{name: Imp}` is, and JSON with a comma too many."""
    from morale_cli.files import json_tree

    if json_tree.reads_to_the_end(text.head):
        return True
    from morale_cli.files import yaml_tree

    if yaml_tree.reads_to_the_end(text.head):
        return False
    # It is neither, so the parser that it was meant for says what is wrong.
    return text.head.lstrip("{[ \t\n").startswith('"')


def _entries(name: str, tree: TreeReader) -> Iterator[Entry]:
    finder = EntryFinder(name)
    for document in tree.documents():
        if document.kind == "list":
            yield from _list_entries(finder, tree.items())
        elif document.kind == "mapping":
            yield from _mapping_entries(name, tree, Node(document.line))
        else:
            yield from finder.entries(document.value, document.line)


def _mapping_entries(name: str, tree: TreeReader, top: Node) -> Iterator[Entry]:
    def is_the_monsters(key: str) -> bool:
        return holds_monsters(key) and "morale" not in top and "_id" not in top

    if tree.fill(top, is_the_monsters):
        yield from _streamed_monsters(name, tree, top)
    # Whatever else it holds, or all of it if it has no list of monsters.
    yield from EntryFinder(name).entries(top, top.line)


def _streamed_monsters(name: str, tree: TreeReader, top: Node) -> Iterator[Entry]:
    """Read the list at which `top` has paused, and then the rest of `top`."""
    items = tree.items()
    names_its_system = system_of(top) is not None
    held = []
    if not names_its_system:
        # A program that sorts keys writes `system` after the list, so look ahead for it.
        held = list(islice(items, limits.LATE_SYSTEM + 1))
        if len(held) <= limits.LATE_SYSTEM:
            tree.fill(top)
            yield from _list_entries(EntryFinder(name, _header_in(top)), held)
            return
    yield from _list_entries(EntryFinder(name, _header_in(top)), chain(held, items))
    tree.fill(top)
    if not names_its_system and system_of(top):
        late = f"after more than {limits.LATE_SYSTEM:,} monsters, which were read without it"
        raise Fault(name, None, f"it comes {late}; move it to the top", field="system")


def _header_in(top: Node) -> Node | None:
    header = Node(top.line)
    for key, value in top.items():
        if not holds_monsters(key, value) and not holds_encounters(key, value):
            header.put(key, value, top.lines[key])
    return header or None


def _list_entries(finder: EntryFinder, items: Iterable[tuple[Any, int]]) -> Iterator[Entry]:
    for item, line in items:
        yield from finder.entries(item, line, is_list_item=True)
