"""The YAML in a note's front matter and `statblock` fences. Real ones are often not valid as a whole."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

from morale_cli.errors import MoraleError
from morale_cli.files.nodes import Node, duplicate

_KEY = re.compile(r"[\"']?([^\s\"'#:-][^\"':]{0,200})[\"']?:(?:\s|$)")
_NEEDS_YAML = re.compile(r"^[\[{\"'|>!#]| #")


def read_keys(file: str, lines: list[str], first_line: int) -> Node:
    """Read a mapping a key at a time, so that one value that is not YAML spoils no other."""
    node = Node(first_line)
    lines = [line.rstrip() for line in lines]
    indent = 0
    if lines and not lines[0][:1].isalpha():
        indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    keys = {place: match for place, line in enumerate(lines) if (match := _KEY.match(line, indent))}
    spans = list(pairwise([*keys, len(lines)]))
    nested = _nested_values(file, lines, [(start, end) for start, end in spans if end > start + 1], first_line)
    for place, next_place in spans:
        key = keys[place][1].strip()
        number = first_line + place
        beside = lines[place][keys[place].end() :].strip()
        value = beside
        if key in nested and nested.lines[key] == number:
            value = nested[key]
        elif next_place > place + 1 or _NEEDS_YAML.search(beside):
            value = _value(file, beside, lines[place + 1 : next_place], number)
        if node.get(key, value) != value and not node.fault:
            node.fault = duplicate(file, number, key)
        node.put(key, value, number)
    return node


def _nested_values(file: str, lines: list[str], spans: list[tuple[int, int]], first_line: int) -> Node:
    """Read all the keys that have lines below them in one go, which is faster. Give none if that is not YAML."""
    kept = [""] * len(lines)
    for start, end in spans:
        if lines[start].endswith(":") and any(lines[start + 1 : end]):
            kept[start:end] = lines[start:end]
    if any(kept):
        from morale_cli.files import yaml_tree

        with suppress(MoraleError):
            if isinstance(node := yaml_tree.load(file, "\n".join(kept), first_line), Node):
                return node
    return Node(first_line)


def _value(file: str, beside: str, below: list[str], number: int) -> Any:
    """Read a value as YAML does, or as text where YAML cannot, as with a bare `[[link]]`."""
    below = ["" if line.lstrip().startswith("#") else line for line in below]
    if not any(below) and (beside.startswith("[[") or not _NEEDS_YAML.search(beside)):
        return beside

    from morale_cli.files import yaml_tree

    try:
        return yaml_tree.load(file, "\n".join([f"key: {beside}", *below]), number)["key"]
    except MoraleError:
        return "\n".join(filter(None, [beside, *below])).strip()
