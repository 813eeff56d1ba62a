"""The user's folder, and the config file in it."""

import os
from pathlib import Path

import typer
from msgspec import Struct

from morale_cli.errors import Fault, suggest
from morale_cli.files import yaml_tree
from morale_cli.files.text import open_text
from morale_cli.rules.catalog import is_path


class Config(Struct, frozen=True):
    ruleset: str | None = None
    monsters: tuple[str, ...] = ()


def home() -> Path:
    return Path(os.environ.get("MORALE_HOME") or typer.get_app_dir("morale"))


def load(folder: Path) -> Config:
    """The settings, with the environment's over the file's."""
    config = _read(folder / "config.yaml") if (folder / "config.yaml").exists() else Config()
    monsters = os.environ.get("MORALE_MONSTERS")
    return Config(
        os.environ.get("MORALE_RULESET") or config.ruleset,
        config.monsters if monsters is None else tuple(filter(None, monsters.split(os.pathsep))),
    )


def _read(path: Path) -> Config:
    """Paths in the file are relative to its folder."""
    with open_text(str(path)) as text:
        settings = yaml_tree.load(text.name, text.lines) or yaml_tree.Node(1)
    if not isinstance(settings, yaml_tree.Node):
        raise Fault(str(path), 1, "write settings as keys, such as 'ruleset: NAME'")
    found: dict[str, list[str]] = {}
    for key, value in settings.items():
        name, values = key.lower(), value if isinstance(value, list) else [value]
        if name not in Config.__struct_fields__:
            problem = f"unknown key; {suggest(key, Config.__struct_fields__)}"
            raise Fault(str(path), settings.lines[key], problem, field=key)
        if not all(isinstance(one, str) for one in values) or (name == "ruleset" and len(values) > 1):
            raise Fault(str(path), settings.lines[key], "expected a name or a path", field=key)
        found[name] = [
            str(path.parent / os.path.expanduser(one)) if name == "monsters" or is_path(one) else str(one)
            for one in values
            if one
        ]
    return Config(next(iter(found.get("ruleset", ())), None), tuple(found.get("monsters", ())))
