"""Laying a ruleset's files one over another, as `extends` asks."""

from collections.abc import Sequence
from typing import Any

from morale_cli.errors import nearest, suggest
from morale_cli.rules.model import OTHER_SECTIONS, REMOVE, ROLLS
from morale_cli.rules.problems import Keys, Layer, Problem
from morale_cli.words import slug, whole_number

_SECTIONS = (*ROLLS, *OTHER_SECTIONS)
_LISTS_OF_RULES = (
    "bands", "situations", "triggers", "exempt", "formula", "mindless", "rolls", "kinds", "likely", "reminders",
)  # fmt: skip
_PARTS_WITH_A_STANDING = ("score", "check", "own-list")
_CONDITIONS = ("when", "offered-when")
_ALWAYS_TEXT = ("title", "about", "source", "text", "label", "dice", "rolled", "extends", "aliases")
_NOT_INHERITED = ("title", "about", "aliases", "extends", "standing")
_KEYS_OF_A_WHOLE_ROLL = {"dice", "compare", "bands"}
_A_SLIP = 0.8  # how alike two ids must be


def merge(layers: Sequence[Layer], problems: list[Problem]) -> dict[str, Any]:
    """Merge the layers, from the base up. Mappings merge by key, and `null` removes a key."""
    data: dict[str, Any] = {}
    for layer in layers:
        data = {key: value for key, value in data.items() if key not in _NOT_INHERITED}
        data["title"] = layer.path.stem
        _drop_replaced(data, layer.tree)
        if layer.tree.get("standing") == "second-hand":
            _make_second_hand(data)
        data = _overlay(data, layer.tree, (), problems)
        standing = data.setdefault("standing", "house" if layer.is_users else "published")
        for section in _SECTIONS:
            _stamp(data.get(section), layer.tree.get(section), standing)
        _stamp_each(data.get("rolls"), layer.tree.get("rolls"), standing)
    return data


def value_at(data: Any, keys: Sequence[str]) -> Any:
    """Give the value at the end of some keys, or None if there is none."""
    for key in keys:
        if not isinstance(data, dict):
            return None
        data = data.get(key)
    return data


def _drop_replaced(below: dict[str, Any], above: dict[str, Any]) -> None:
    """Drop each `replaceable` part that the upper file writes whole, so that the two are not merged."""
    paths = below.get("replaceable")
    if not isinstance(paths, list):
        return
    for path in list(paths):
        *parents, key = str(path).split(".")
        holder = value_at(below, parents)
        written = value_at(above, [*parents, key])
        if not isinstance(holder, dict) or not isinstance(written, dict):
            continue
        if key not in ROLLS or written.keys() >= _KEYS_OF_A_WHOLE_ROLL:
            holder.pop(key, None)
            paths.remove(path)


def _make_second_hand(data: Any) -> None:
    """What was read in one game's text is only second-hand for another game that is said to follow it."""
    if isinstance(data, dict):
        if data.get("standing") == "published":
            data["standing"] = "second-hand"
        for value in data.values():
            _make_second_hand(value)


def _overlay(below: Any, above: Any, keys: Keys, problems: list[Problem]) -> Any:
    if isinstance(above, list):
        return [_overlay(None, item, keys, problems) for item in above]
    if not isinstance(above, dict):
        return _typed(above, keys)
    merged = dict(below) if isinstance(below, dict) else {}
    for key, value in above.items():
        if value not in REMOVE:
            merged[str(key)] = _overlay(merged.get(key), value, (*keys, key), problems)
        elif key in merged:
            del merged[key]
        elif keys and keys[-1] in _LISTS_OF_RULES and nearest(key, merged, _A_SLIP):
            # It is a slip. With no such likeness, the rule may be one that a later release of the base has dropped.
            problems.append(Problem((*keys, key), f"nothing to remove; {suggest(key, merged)}"))
    return merged


def _typed(text: str, keys: Keys) -> str | int:
    """Give a scalar as the model takes it: a number where it is one and text is not wanted."""
    if len(keys) > 1 and keys[-2] in _CONDITIONS:
        return slug(text)
    if keys[-1] not in _ALWAYS_TEXT and text[-1:].isdigit():
        number = whole_number(text)
        if number is not None:
            return number
    return str(text)


def _stamp(merged: Any, written: Any, standing: str) -> None:
    """Give a rule that a layer writes the layer's standing, unless it states its own. Do the same for its parts."""
    if not isinstance(merged, dict) or not isinstance(written, dict):
        return
    standing = written.get("standing", standing)
    if any(not isinstance(value, dict) and value not in REMOVE for value in written.values()):
        merged["standing"] = str(standing)
    for key, value in written.items():
        if key in _PARTS_WITH_A_STANDING:
            _stamp(merged.get(key), value, standing)
        elif key in _LISTS_OF_RULES:
            _stamp_each(merged.get(key), value, standing)


def _stamp_each(merged: Any, written: Any, standing: str) -> None:
    if isinstance(merged, dict) and isinstance(written, dict):
        for id, rule in written.items():
            _stamp(merged.get(id), rule, standing)
