"""The YAML in a note's front matter and `statblock` fences. Real ones are often not valid as a whole."""

import re
from functools import partial
from itertools import pairwise
from typing import Any

from morale_cli.bestiary.fields import field_name
from morale_cli.bestiary.stat_blocks import READ_AS_TREES
from morale_cli.errors import MoraleError
from morale_cli.files.nodes import Node, Unparsed, duplicate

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
    for place, next_place in pairwise([*keys, len(lines)]):
        key = keys[place][1].strip()
        number = first_line + place
        beside = lines[place][keys[place].end() :].strip()
        value = beside
        if next_place > place + 1 or _NEEDS_YAML.search(beside):
            below = lines[place + 1 : next_place]
            if not beside and _is_unused_list(key, below):
                value = Unparsed("\n".join(below))
                value.parse = partial(_value, file, beside, below, number)
            else:
                value = _value(file, beside, below, number)
        if node.get(key, value) != value and not node.fault:
            node.fault = duplicate(file, number, key)
        node.put(key, value, number)
    return node


def _is_unused_list(key: str, lines: list[str]) -> bool:
    """Tell whether some lines are a list of mappings, such as actions, which is slow to parse and holds no figure."""
    return field_name(key) not in READ_AS_TREES and re.match(r" *- +\S+: ", lines[0]) is not None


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
