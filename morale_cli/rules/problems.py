"""Something that is wrong in a ruleset, and the file and line where it was written."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from morale_cli.files.nodes import Node

Keys = tuple[str, ...]
"""The path to a value, such as `("morale", "situations", "losing")`."""


class Layer(NamedTuple):
    """One of the files that make up a ruleset."""

    path: Path
    tree: Node
    is_users: bool


class Problem(NamedTuple):
    """Something wrong at a key, or between it and the `other`.

    A `harmless` problem cannot make a roll go wrong. It counts only against the file that wrote the key, so that
    a house rule goes on working when the ruleset that it extends gains a rule about something that it has removed.
    """

    keys: Keys
    message: str
    other: Keys = ()
    harmless: bool = False


class _Place(NamedTuple):
    """How many of some keys a file has, and the line of the last of them."""

    depth: int
    line: int


def _place(layer: Layer, keys: Keys) -> _Place:
    node = layer.tree
    place = _Place(depth=0, line=node.line)
    for key in keys:
        if not isinstance(node, Node) or key not in node:
            break
        place = _Place(depth=place.depth + 1, line=node.lines[key])
        node = node[key]
    return place


def is_written(layers: Sequence[Layer], keys: Keys) -> bool:
    """Tell whether any of these files has this key."""
    return any(_place(layer, keys).depth == len(keys) for layer in layers)


def describe(layers: Sequence[Layer], problem: Problem) -> str:
    """Write a problem with the file and line of its key, or of the nearest key that the user wrote."""
    best_depth = -1
    where = ""
    best_keys = problem.keys
    for layer in reversed(layers):
        if where and not layer.is_users:
            continue
        for keys in (problem.keys, problem.other):
            place = _place(layer, keys)
            if place.depth > best_depth:
                best_depth = place.depth
                where = f"{layer.path}:{place.line}"
                best_keys = keys
    return ": ".join(part for part in (where, ".".join(best_keys), problem.message) if part)
