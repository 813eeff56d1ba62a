"""Markdown notes: Obsidian `statblock` blocks, or else a monster in the front matter."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, islice
from pathlib import PurePath
from typing import Any

from morale_cli.bestiary.model import Entry, Monster
from morale_cli.bestiary.shapes import Shapes, system_of
from morale_cli.bestiary.spellings import FIGURES, field_name
from morale_cli.errors import MoraleError
from morale_cli.files import yaml_tree
from morale_cli.files.text import Text
from morale_cli.files.yaml_tree import Node

_FENCE = re.compile(r"([ \t>]*)(```+|~~~+) *([^`]*)")
_KEY = re.compile(r"[\"']?([^\s\"'#:-][^\"':]{0,200})[\"']?:(?:\s|$)")


def read(text: Text) -> Iterator[Entry]:
    lines = enumerate((line.rstrip() for line in text.lines), 1)
    top = _top(lines)
    closed = len(top) > 1 and top[0][1] == top[-1][1] == "---"
    front = _block(text.name, [line for _, line in top[1:-1]], top[0][0] + 1) if closed else Node(1)
    blocks = (_block(text.name, block, line) for line, block in _statblocks(chain(top, lines)))
    # A block without figures only recalls a monster that is kept elsewhere.
    nodes = (node for node in blocks if _has(node, FIGURES))
    first = list(islice(nodes, 2)) or [front] * _has(front, {"morale", "hit_dice", "stats", "wil", "cha"})
    shapes = Shapes(text.name, system=system_of(front))
    for node in chain(first, nodes):
        if not _has(node, {"name"}):
            node.put("name", front.get("name") or PurePath(text.name).stem, node.line)
        entry = shapes.monster(node)
        if len(first) == 1 and isinstance(entry, Monster):
            entry.fields.setdefault("aliases", front.get("aliases", []))
        yield entry


def _has(node: Node, fields: frozenset[str] | set[str]) -> bool:
    return any(field_name(key) in fields and value != "" for key, value in node.items())


def _top(lines: Iterator[tuple[int, str]]) -> list[tuple[int, str]]:
    """The first line that is not blank, or the front matter that it opens."""
    top = []
    for number, line in dropwhile(lambda numbered: not numbered[1], lines):
        top.append((number, line))
        if (line == "---") == (len(top) > 1):
            break
    return top


def _statblocks(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """Each block's first line number and its lines, without the marks of a quote around it."""
    for number, line in lines:
        if not (opened := _fence(line)):
            continue
        inside = []
        for _, inner in lines:
            if (fence := _fence(inner)) and not fence[3] and fence[2].startswith(opened[2]):
                break
            inside.append(re.sub(rf"^[ \t>]{{0,{len(opened[1])}}}", "", inner) if opened[1] else inner)
        if opened[3].lower() == "statblock":
            yield number + 1, inside


def _fence(line: str) -> re.Match[str] | None:
    return _FENCE.fullmatch(line[:200]) if "```" in line or "~~~" in line else None


def _block(name: str, lines: list[str], first_line: int) -> Node:
    """A block, read a key at a time: real ones are often not YAML as a whole."""
    node = Node(first_line)
    indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    keys = [(place, m) for place, line in enumerate(lines) if (m := _KEY.match(line, indent))]
    for (place, match), (end, _) in zip(keys, [*keys[1:], (None, None)], strict=False):
        key, line = match[1].strip(), first_line + place
        value = _value(name, lines[place][match.end() :].strip(), lines[place + 1 : end], line)
        if node.get(key, value) != value:
            node.fault = node.fault or yaml_tree.duplicate(name, line, key)
        node.put(key, value, line)
    return node


def _value(name: str, first: str, more: list[str], line: int) -> Any:
    """A value as YAML reads it, or as text where YAML cannot, as with a bare `[[link]]`."""
    more = [text for text in more if text and not text.lstrip().startswith("#")]
    if not more and (first.startswith("[[") or not re.search(r"^[\[{\"'|>!]|(^| )#", first)):
        return first
    try:
        return yaml_tree.load(name, "\n".join([f"key: {first}", *more]), line)["key"]
    except MoraleError:
        return "\n".join([first, *more]).strip()
