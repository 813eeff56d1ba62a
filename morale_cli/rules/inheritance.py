"""A ruleset's files, one over another: `extends`, and finding a key's line again."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from morale_cli.errors import suggest
from morale_cli.files.yaml_tree import Node
from morale_cli.rules.model import ROLLS
from morale_cli.words import slug, whole_number

Keys = tuple[str, ...]

REMOVE = ("null", "~", "remove")
_LISTED = ("bands", "situations", "triggers", "exempt", "formula")
_TEXT = ("title", "about", "source", "text", "label", "dice", "rolled", "extends", "aliases")
_NOT_INHERITED = ("title", "about", "aliases", "extends", "standing")


class Layer(NamedTuple):
    path: Path
    tree: Node
    is_users: bool


class Problem(NamedTuple):
    """Something wrong at a key, or between it and another."""

    keys: Keys
    message: str
    other: Keys = ()


def merge(layers: Sequence[Layer], problems: list[Problem]) -> dict[str, Any]:
    """The data of all the layers, from the base up. Mappings merge by key; `null` removes one."""
    data: dict[str, Any] = {}
    for layer in layers:
        data = {key: value for key, value in data.items() if key not in _NOT_INHERITED}
        data["title"] = layer.path.stem
        data = _overlay(data, layer.tree, (), problems)
        standing = data["standing"] = data.get("standing", "house" if layer.is_users else "published")
        for name in (*ROLLS, "pool"):
            _stamp(data.get(name), layer.tree.get(name), standing)
    return data


def _overlay(below: Any, above: Any, keys: Keys, problems: list[Problem]) -> Any:
    if isinstance(above, list):
        return [_overlay(None, item, keys, problems) for item in above]
    if not isinstance(above, dict):
        return _typed(above, keys)
    merged = dict(below) if isinstance(below, dict) else {}
    for key, value in above.items():
        if value not in REMOVE:
            merged[str(key)] = _overlay(merged.get(key), value, (*keys, key), problems)
        elif merged.pop(key, None) is None and keys[-1:] and keys[-1] in _LISTED:
            problems.append(Problem((*keys, key), f"nothing to remove; {suggest(key, merged)}"))
    return merged


def _typed(text: str, keys: Keys) -> str | int:
    """A scalar as the model takes it: a number where it is one and text is not wanted."""
    if len(keys) > 1 and keys[-2] == "when":
        return slug(text)
    if keys[-1] in _TEXT or not text[-1:].isdigit() or (number := whole_number(text)) is None:
        return str(text)
    return number


def _stamp(merged: Any, written: Any, standing: str) -> None:
    """Give each rule that a layer writes the layer's standing, unless it states its own."""
    if not isinstance(merged, dict) or not isinstance(written, dict):
        return
    standing = written.get("standing", standing)
    if any(not isinstance(value, dict) and value not in REMOVE for value in written.values()):
        merged["standing"] = str(standing)
    for key, value in written.items():
        if key in ("score", "check"):
            _stamp(merged.get(key), value, standing)
        elif key in _LISTED and isinstance(value, dict):
            for id, rule in value.items():
                _stamp(merged[key].get(id), rule, standing)


def describe(layers: Sequence[Layer], problem: Problem) -> str:
    """A problem with the file and line of its key, or of the nearest key that the user wrote."""
    best = (-1, "", problem.keys)
    for layer in reversed(layers):
        for keys in (problem.keys, problem.other):
            node, line, depth = layer.tree, layer.tree.line, 0
            while depth < len(keys) and isinstance(node, Node) and keys[depth] in node:
                node, line, depth = node[keys[depth]], node.lines[keys[depth]], depth + 1
            if depth > best[0] and (layer.is_users or best[0] < 0):
                best = (depth, f"{layer.path}:{line}", keys)
    return ": ".join(part for part in (best[1], ".".join(best[2]), problem.message) if part)
