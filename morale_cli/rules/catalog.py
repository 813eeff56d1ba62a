"""Finding rulesets by name or path, and loading them."""

import os
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from morale_cli.errors import MoraleError, UsageError, suggest
from morale_cli.files import yaml_tree
from morale_cli.files.bundled import bundled, bundled_names
from morale_cli.files.text import open_text
from morale_cli.rules.inheritance import Layer, Problem, describe, merge
from morale_cli.rules.model import SET_BY_LOADER, Ruleset
from morale_cli.words import words

_SUFFIXES = (".yaml", ".yml")


class Catalog:
    """The bundled rulesets, and those in the user's folder, which come first."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loaded: dict[Path, tuple[Ruleset, dict[Path, int]]] = {}
        self._named: dict[str, Ruleset] = {}

    def names(self) -> list[str]:
        """The bundled ones. A broken file in the user's folder must not stop other rulesets."""
        return list(bundled_names("rulesets"))

    def all_names(self) -> list[str]:
        own = sorted(path.stem for path in self.folder.glob("[!.]*") if path.suffix in _SUFFIXES)
        return list(dict.fromkeys(self.names() + own))

    def get(self, reference: str) -> Ruleset:
        """What `-r` takes: a name or a path."""
        if is_path(reference):
            return self._load(Path(reference).expanduser())
        return self.named(reference)

    def named(self, name: str) -> Ruleset:
        if name not in self._named:
            if not (path := self._find(name) or self._by_other_name(name)):
                raise UsageError(f"no ruleset '{name}'; {suggest(name, self.all_names())}")
            self._named[name] = self._load(path)
        return self._named[name]

    def validate(self, reference: str) -> Ruleset:
        """Load with every test. Otherwise the bundled rulesets are taken on trust, for speed."""
        return build(self.layers(Path(self.get(reference).path)), thorough=True)

    def reference(self, ruleset: Ruleset) -> str:
        """What `get` will find this ruleset by, later and from any folder."""
        named = self._find(ruleset.name)
        return ruleset.name if named and os.path.abspath(named) == ruleset.path else ruleset.path

    def is_current(self) -> bool:
        """Whether none of the user's files has changed since it was read."""
        return all(_changed_at(path) == time for _, times in self._loaded.values() for path, time in times.items())

    def _find(self, name: str, child: Path | None = None) -> Path | None:
        """A name's file. A child looks beside itself first, and may extend a bundled namesake."""
        folders = [*([child.parent] if child else []), self.folder, bundled("rulesets")]
        paths = (folder / f"{name}{suffix}" for folder in folders for suffix in _SUFFIXES)
        found = [path for path in paths if os.path.isfile(path)] if name == os.path.basename(name) else []
        return next((path for path in found if not (child and path.samefile(child))), next(iter(found), None))

    def _by_other_name(self, typed: str, child: Path | None = None) -> Path | None:
        """`B/X` and `Mörk Borg` are names too, and so are a bundled ruleset's aliases."""
        wanted = "".join(words(typed))
        for name in self.all_names():
            if wanted == "".join(words(name)):
                return self._find(name, child)
        for name in self.names():
            data = _bundled_layer(bundled("rulesets") / f"{name}.yaml").tree
            if wanted in ("".join(words(alias)) for alias in (data["title"], *data.get("aliases", ()))):
                return self._find(name, child)
        return None

    def _load(self, path: Path) -> Ruleset:
        if path not in self._loaded:
            stack = self.layers(path)
            times = {layer.path: _changed_at(layer.path) for layer in stack if layer.is_users}
            self._loaded[path] = build(stack, stack[-1].is_users), times
        return self._loaded[path][0]

    def layers(self, path: Path) -> list[Layer]:
        """A file and all that it extends, from the base up."""
        stack = [_layer(path)]
        while (parent := stack[0].tree.get("extends")) is not None:
            child = stack[0]
            where = f"{child.path}:{child.tree.lines['extends']}: extends"
            if not isinstance(parent, str):
                raise MoraleError(f"{where}: name one ruleset")
            found: Path | None = child.path.parent / parent
            if not is_path(parent):
                found = self._find(parent, child.path) or self._by_other_name(parent, child.path)
            if found is None or not os.path.isfile(found):
                known = suggest(parent, self.all_names())
                raise MoraleError(f"{where}: no ruleset '{parent}'; {known}")
            if any(found.samefile(layer.path) for layer in stack):
                circle = " → ".join([*(layer.path.stem for layer in reversed(stack)), found.stem])
                raise MoraleError(f"{where}: it is circular ({circle}); extend another ruleset")
            stack.insert(0, _layer(found))
        return stack


def is_path(reference: str) -> bool:
    return reference.lower().endswith(_SUFFIXES) or (
        os.path.basename(reference) != reference and os.path.exists(reference)
    )


def _changed_at(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0


def _layer(path: Path) -> Layer:
    if path.parent == bundled("rulesets"):
        return _bundled_layer(path)
    with open_text(str(path)) as text:
        data = yaml_tree.load(text.name, text.lines)
    if not isinstance(data, yaml_tree.Node):
        raise MoraleError(f"{path}:1: a ruleset is keys with values, such as 'extends:'")
    return Layer(path, data, is_users=True)


@cache
def _bundled_layer(path: Path) -> Layer:
    return Layer(path, yaml_tree.load(str(path), path.read_text("utf-8")), is_users=False)


def build(stack: list[Layer], thorough: bool) -> Ruleset:
    problems: list[Problem] = []
    data = merge(stack, problems)
    problems += [Problem((key,), "unknown key; use 'title'") for key in SET_BY_LOADER if key in data]
    try:
        ruleset = msgspec.convert(data, Ruleset, strict=False, str_keys=True)
    except msgspec.ValidationError:
        from morale_cli.rules.key_errors import misfits

        problems += misfits(data)
    if not problems and thorough:
        from morale_cli.rules import validation

        problems += validation.problems(ruleset)
    if problems:
        raise MoraleError(*dict.fromkeys(describe(stack, problem) for problem in problems))
    top = stack[-1].path
    return replace(ruleset, name=top.stem, path=os.path.abspath(top), scales=_scales(stack))


def _scales(stack: list[Layer]) -> tuple[str, ...]:
    """The rulesets whose scores are this one's too: those it extends on an unchanged scale."""
    names: list[str] = []
    scale: dict[str, str] = {}
    for layer in stack:
        morale = layer.tree.get("morale")
        score = morale.get("score") if isinstance(morale, dict) else None
        for key, value in score.items() if isinstance(score, dict) else ():
            if key in ("kind", "min", "max") and scale.setdefault(key, value) != value:
                names, scale[key] = [], value
        names.append(layer.path.stem.lower())
    return tuple(names)
