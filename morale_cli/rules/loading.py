"""Reading a ruleset's file, and all that it extends, into a `Ruleset`."""

import os
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from morale_cli.errors import MoraleError, suggest
from morale_cli.files import yaml_tree
from morale_cli.files.nodes import Node
from morale_cli.files.text import open_text
from morale_cli.rules import inheritance, key_errors
from morale_cli.rules.locations import Search, is_bundled, is_path
from morale_cli.rules.model import BESTIARIES, SET_BY_LOADER, Ruleset
from morale_cli.rules.problems import Layer, Problem, describe, is_written

_FOR_MONSTERS = "a file of monsters is given with `files=`"


def load(path: str, search: Search, strict: bool = False) -> Ruleset:
    """Load a ruleset. Bundled ones are taken on trust unless `strict`, which also refuses keys that do nothing."""
    layers = _layers(path, search)
    top = layers[-1]
    problems: list[Problem] = []
    data = inheritance.merge(layers, problems)
    problems += [Problem((key,), "unknown key; use 'title'") for key in SET_BY_LOADER if key in data]
    try:
        ruleset: Ruleset = key_errors.fit(data, Ruleset)
    except msgspec.ValidationError:
        problems += key_errors.misfits(data)
    if not problems and (top.is_users or strict):
        problems += _problems_of_sense(ruleset, layers, strict)
    if problems:
        raise MoraleError(*dict.fromkeys(describe(layers, problem) for problem in problems))
    return replace(
        ruleset,
        name=top.path.stem,
        path=os.path.abspath(top.path),
        scales=_scales(layers),
        bestiaries=list(dict.fromkeys([*ruleset.bestiaries, *BESTIARIES])),
    )


def _problems_of_sense(ruleset: Ruleset, layers: Sequence[Layer], strict: bool) -> list[Problem]:
    """List what is wrong with a ruleset of the right shape. A file does not answer for keys that it only inherits."""
    from morale_cli.rules import unused_keys, validation

    own_layers = [layer for layer in layers if layer.is_users] or layers[-1:]
    problems = []
    for problem in validation.problems(ruleset):
        if not problem.harmless or is_written(own_layers, problem.keys):
            problems.append(problem)
    if strict:
        problems += [problem for problem in unused_keys.problems(ruleset) if is_written(own_layers, problem.keys)]
    return problems


def _layers(path: str, search: Search) -> list[Layer]:
    """Read a file and all that it extends, and list them from the base up."""
    layers = [_read(path, search)]
    while (parent := layers[0].tree.get("extends")) is not None:
        child = layers[0]
        where = f"{child.path}:{child.tree.lines['extends']}: extends"
        if not isinstance(parent, str):
            raise MoraleError(f"{where}: name one ruleset")
        found: str | None = str(child.path.parent / parent)
        if not is_path(parent):
            found = search.find(parent, child=str(child.path))
        if found is None or not os.path.isfile(found):
            raise MoraleError(f"{where}: no ruleset '{parent}'; {suggest(parent, search.all_names())}")
        if any(layer.path.samefile(found) for layer in layers):
            circle = " → ".join([*(layer.path.stem for layer in reversed(layers)), Path(found).stem])
            raise MoraleError(f"{where}: it is circular ({circle}); extend another ruleset")
        layers.insert(0, _read(found, search))
    return layers


def _read(path: str, search: Search) -> Layer:
    search.note(path)
    if is_bundled(path) and os.path.isfile(path):
        return Layer(Path(path), yaml_tree.load(path, Path(path).read_text("utf-8")), is_users=False)
    with open_text(path) as text:
        tree = yaml_tree.load(text.name, text.lines)
    if not isinstance(tree, Node):
        raise MoraleError(f"{path}:1: a ruleset is keys with values, such as 'extends:'; {_FOR_MONSTERS}")
    if "monsters" in tree:
        raise MoraleError(f"{path}:{tree.lines['monsters']}: a ruleset has no monsters; {_FOR_MONSTERS}")
    return Layer(Path(path), tree, is_users=True)


def _scales(layers: Sequence[Layer]) -> tuple[str, ...]:
    """Name the rulesets whose scores are this one's too: itself, and those that it extends on an unchanged scale."""
    names: list[str] = []
    scale: dict[str, object] = {}
    for layer in layers:
        for key in ("kind", "min", "max"):
            value = inheritance.value_at(layer.tree, ("morale", "score", key))
            if value is None:
                continue
            if scale.get(key, value) != value:
                names.clear()
            scale[key] = value
        names.append(layer.path.stem.lower())
    return tuple(names)
