"""The difference between two JSON documents, which is all that the log stores in order to undo a change."""

from collections.abc import Iterator
from typing import Any

from morale_cli.stored import Stored

Path = tuple[str | int, ...]


class Put(Stored, frozen=True, array_like=True, tag="put"):
    path: Path
    value: Any


class Drop(Stored, frozen=True, array_like=True, tag="drop"):
    path: Path


class Splice(Stored, frozen=True, array_like=True, tag="splice"):
    """Replace a run of a list's items."""

    path: Path
    start: int
    stop: int
    items: list[Any]


Edit = Put | Drop | Splice


def edits_between(source: Any, goal: Any, path: Path = ()) -> Iterator[Edit]:
    """The edits that turn `source` into `goal`."""
    if path and _is_flat(goal):  # it is small, and put whole it keeps the order of its keys
        yield Put(path, goal)
    elif isinstance(source, dict) and isinstance(goal, dict):
        for key in source.keys() - goal.keys():
            yield Drop((*path, key))
        for key, value in goal.items():
            if key not in source:
                yield Put((*path, key), value)
            elif source[key] != value:
                yield from edits_between(source[key], value, (*path, key))
    elif isinstance(source, list) and isinstance(goal, list):
        yield from _list_edits(source, goal, path)
    else:
        yield Put(path, goal)


def _is_flat(value: Any) -> bool:
    return isinstance(value, dict) and not any(isinstance(one, dict | list) for one in value.values())


def _list_edits(source: list[Any], goal: list[Any], path: Path) -> Iterator[Edit]:
    if len(source) == len(goal):
        for place, (item, wanted) in enumerate(zip(source, goal, strict=True)):
            if item != wanted:
                yield from edits_between(item, wanted, (*path, place))
        return
    shorter = min(len(source), len(goal))
    start = next((n for n in range(shorter) if source[n] != goal[n]), shorter)
    tail = next((n for n in range(shorter - start) if source[-1 - n] != goal[-1 - n]), shorter - start)
    yield Splice(path, start, len(source) - tail, goal[start : len(goal) - tail])


def apply_edits(document: Any, edits: list[Edit]) -> None:
    """Make the edits in place."""
    for edit in edits:
        if isinstance(edit, Splice):
            _at(document, edit.path)[edit.start : edit.stop] = edit.items
        elif isinstance(edit, Put):
            _at(document, edit.path[:-1])[edit.path[-1]] = edit.value
        else:
            del _at(document, edit.path[:-1])[edit.path[-1]]


def _at(document: Any, path: Path) -> Any:
    for key in path:
        document = document[key]
    return document
