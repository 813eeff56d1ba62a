"""Reaching values that other programs keep inside lists and mappings."""

from typing import Any

# Where a mapping stands for one value, the keys that may hold it, with the likeliest first.
_VALUE_KEYS = ("average", "max", "value", "Value", "key", "type", "name")


def scalar(value: Any) -> Any:
    """Return the text inside `{value: 8}`, `{key: small, name: Small}` or `[[Undead]]`. Return others unchanged."""
    while not isinstance(value, str):
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
        elif isinstance(value, dict) and (keys := [key for key in _VALUE_KEYS if value.get(key, "null") != "null"]):
            value = value[keys[0]]
        else:
            break
    return value


def value_at(value: Any, path: str) -> Any:
    """Follow a path such as `details.morale`, which is in lower case and matches any. Return None for no value."""
    for key in path.split("."):
        if not isinstance(value, dict):
            return None
        if key in value:
            value = value[key]
        else:
            value = next((item for name, item in value.items() if name.lower() == key), None)
    if value in ("", "null"):
        return None
    return value
