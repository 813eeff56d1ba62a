"""YAML and JSON. A list of monsters is read an entry at a time."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import yaml

from morale_cli import limits
from morale_cli.bestiary.model import Entry
from morale_cli.bestiary.shapes import Shapes, holds_monsters, system_of
from morale_cli.errors import Fault
from morale_cli.files.text import Text
from morale_cli.files.yaml_tree import Node, Tree


def read(text: Text) -> Iterator[Entry]:
    return parse(text.name, _apart(text.lines) if text.head.lstrip().startswith("{") else text.lines)


def _apart(lines: Iterator[str]) -> Iterator[str]:
    """JSON objects that follow one another, as `jq` prints them, become a document each."""
    closed = False
    for line in lines:
        yield f"--- {line}" if closed and line.startswith("{") else line
        closed = line.rstrip() == "}" or (closed and not line.strip())


def parse(name: str, text: str | Iterator[str], first_line: int = 1) -> Iterator[Entry]:
    tree, shapes = Tree(name, text, first_line), Shapes(name)
    try:
        for event in tree.documents():
            if type(event) is yaml.SequenceStartEvent:
                for item, line in tree.items():
                    yield from shapes.entries(item, line, listed=True)
            elif type(event) is yaml.MappingStartEvent:
                yield from _mapping(name, tree, Node(tree.line(event)))
            else:
                yield from shapes.entries(tree.value(event), tree.line(event))
    except yaml.YAMLError as error:
        raise tree.syntax_error(error) from None


def _mapping(name: str, tree: Tree, top: Node) -> Iterator[Entry]:
    if not tree.fill(top, pause=lambda key: holds_monsters(key, None) and "morale" not in top):
        yield from Shapes(name).entries(top, top.line)
        return
    items: Iterator[tuple[Any, int]] = tree.items()
    # A program that sorts keys writes `system` after the list, so look ahead for it.
    ahead = [] if system_of(top) else list(islice(items, limits.LATE_SYSTEM + 1))
    if not system_of(top) and len(ahead) <= limits.LATE_SYSTEM:
        tree.fill(top)
        yield from _listed(name, top, iter(ahead))
    else:
        unnamed = system_of(top) is None
        yield from _listed(name, top, chain(ahead, items))
        tree.fill(top)
        if unnamed and system_of(top):
            late = f"after more than {limits.LATE_SYSTEM:,} monsters, which were read without it"
            raise Fault(name, None, f"it comes {late}; move it to the top", field="system")
    yield from Shapes(name).entries(top, top.line)  # any second list, or duplicate key


def _listed(name: str, top: Node, items: Iterator[tuple[Any, int]]) -> Iterator[Entry]:
    header = Node(top.line)
    for key, value in top.items():
        if not holds_monsters(key, value):
            header.put(key, value, top.lines[key])
    shapes = Shapes(name, header or None)
    for item, line in items:
        yield from shapes.entries(item, line, listed=True)
