"""The user's folder, and the config file in it."""

import os
import sys
from functools import lru_cache

from msgspec import Struct

from morale_cli.errors import Fault, suggest
from morale_cli.files import cache
from morale_cli.rules.locations import is_path

_KEYS = ("ruleset", "monsters", "ask")
_ASK = {"always": True, "never": False}


class Config(Struct, frozen=True):
    ruleset: str | None = None
    monsters: tuple[str, ...] = ()
    ask: bool = True


def home() -> str:
    """`MORALE_HOME`, or else the place where this system keeps a program's settings."""
    if chosen := os.environ.get("MORALE_HOME"):
        return chosen if chosen.startswith(os.sep) else os.path.abspath(chosen)
    if sys.platform == "win32":
        return os.path.join(os.environ.get("APPDATA") or os.path.expanduser("~"), "morale")
    if sys.platform == "darwin":
        return os.path.expanduser("~/Library/Application Support/morale")
    return os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "morale")


def load(folder: str) -> Config:
    """The settings, with the environment's over the file's."""
    path = f"{folder}{os.sep}config.yaml"
    config = _read(path, cache.stamp(path)) if os.access(path, os.F_OK) else Config()
    monsters = config.monsters
    if (paths := os.environ.get("MORALE_MONSTERS")) is not None:
        monsters = tuple(filter(None, paths.split(os.pathsep)))
    return Config(os.environ.get("MORALE_RULESET") or config.ruleset, monsters, config.ask)


@lru_cache(maxsize=4)
def _read(path: str, stamp: cache.Stamp) -> Config:
    return cache.remembered(f"config {path}", (stamp, os.path.expanduser("~")), Config, lambda: _parse(path))


def _parse(path: str) -> Config:
    """Paths in the file are relative to its folder."""
    from morale_cli.files import yaml_tree
    from morale_cli.files.nodes import Node
    from morale_cli.files.text import open_text

    with open_text(path) as text:
        settings = yaml_tree.load(text.name, text.lines) or Node(1)
    if not isinstance(settings, Node):
        raise Fault(path, 1, "write settings as keys, such as 'ruleset: NAME'")
    found: dict[str, list[str]] = {name: [] for name in _KEYS}
    for key, value in settings.items():
        name, values = key.lower(), value if isinstance(value, list) else [value]
        if problem := _problem(name, values):
            raise Fault(path, settings.lines[key], problem, field=key)
        found[name] = [str(one) for one in values if one]

    def beside_the_file(reference: str) -> str:
        return os.path.join(os.path.dirname(path), os.path.expanduser(reference))

    rulesets = [beside_the_file(one) if is_path(one) else one for one in found["ruleset"]]
    return Config(
        ruleset=rulesets[0] if rulesets else None,
        monsters=tuple(map(beside_the_file, found["monsters"])),
        ask=all(_ASK[word.lower()] for word in found["ask"]),
    )


def _problem(name: str, values: list[object]) -> str | None:
    if name not in _KEYS:
        return f"unknown key; {suggest(name, _KEYS)}"
    if name == "ask":
        return None if len(values) == 1 and str(values[0]).lower() in _ASK else "use always or never"
    if not all(isinstance(one, str) for one in values) or (name == "ruleset" and len(values) > 1):
        return "expected a name or a path"
    return None
