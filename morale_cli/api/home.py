"""The user's folder: the config file in it, its campaigns, and which of those is in use."""

import os
import sys

from msgspec import Struct

from morale_cli.errors import Fault, MoraleError, UsageError, nearest, suggest
from morale_cli.files import cache
from morale_cli.rules.locations import is_path
from morale_cli.words import slug

DEFAULT_CAMPAIGN = "default"
_LONGEST_NAME = 60
_KEYS = ("ruleset", "monsters", "ask", "brief")
_SWITCHES = {"ask": {"always": True, "never": False}, "brief": {"true": True, "false": False}}


class Config(Struct, frozen=True):
    ruleset: str | None = None
    monsters: tuple[str, ...] = ()
    ask: bool = True
    brief: bool = False


def folder() -> str:
    """`MORALE_HOME`, or else the place where this system keeps a program's settings."""
    if chosen := os.environ.get("MORALE_HOME"):
        return os.path.abspath(chosen)
    if sys.platform == "win32":
        return os.path.join(os.environ.get("APPDATA") or os.path.expanduser("~"), "morale")
    if sys.platform == "darwin":
        return os.path.expanduser("~/Library/Application Support/morale")
    return os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "morale")


def read_config(home: str) -> Config:
    """The settings, with the environment's over the file's."""
    path = os.path.join(home, "config.yaml")
    config = Config()
    if os.path.exists(path):
        key = cache.stamp(path), os.path.expanduser("~")
        config = cache.remembered(f"config {path}", key, Config, lambda: _parse(path))
    monsters = config.monsters
    if (paths := os.environ.get("MORALE_MONSTERS")) is not None:
        monsters = tuple(filter(None, paths.split(os.pathsep)))
    return Config(os.environ.get("MORALE_RULESET") or config.ruleset, monsters, config.ask, config.brief)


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
        ask=all(_SWITCHES["ask"][word.lower()] for word in found["ask"]),
        brief=any(_SWITCHES["brief"][word.lower()] for word in found["brief"]),
    )


def _problem(name: str, values: list[object]) -> str | None:
    if name not in _KEYS:
        return f"unknown key; {suggest(name, _KEYS)}"
    if words := _SWITCHES.get(name):
        return None if len(values) == 1 and str(values[0]).lower() in words else f"use {' or '.join(words)}"
    if not all(isinstance(one, str) for one in values) or (name == "ruleset" and len(values) > 1):
        return "expected a name or a path"
    return None


def campaign_path(home: str, name: str) -> str:
    """Give the file of a named campaign."""
    if name == DEFAULT_CAMPAIGN:
        return os.path.join(home, "campaign.db")
    return os.path.join(home, "campaigns", f"{name}.db")


def campaign_names(home: str) -> list[str]:
    campaigns = os.path.join(home, "campaigns")
    files = sorted(os.listdir(campaigns)) if os.path.isdir(campaigns) else []
    return [DEFAULT_CAMPAIGN, *(file.removesuffix(".db") for file in files if file.endswith(".db"))]


def new_campaign_name(home: str, typed: str) -> str:
    """Make a name that is also fit for a file: it is kept to letters, digits and hyphens."""
    name = slug(typed)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise UsageError(f"a campaign's name has 1 to {_LONGEST_NAME} letters or digits, as in 'caves'")
    if name in campaign_names(home):
        raise MoraleError(f"there is a campaign '{name}' already; go back to it with 'morale campaign use {name}'")
    return name


def known_campaign_name(home: str, typed: str, remark: str = "") -> str:
    """Give the name of a campaign that exists, or refuse it."""
    names = campaign_names(home)
    if slug(typed) not in names:
        raise UsageError(f"no campaign '{typed}'{remark}; {suggest(typed, names)}").offering(
            typed, nearest(typed, names)
        )
    return slug(typed)


def campaign_in_use(home: str) -> str:
    pointer = os.path.join(home, "current-campaign")
    if not os.access(pointer, os.R_OK):
        return DEFAULT_CAMPAIGN
    with open(pointer, encoding="utf-8", errors="replace") as file:
        return slug(file.read()) or DEFAULT_CAMPAIGN


def use_campaign(home: str, name: str) -> None:
    os.makedirs(home, exist_ok=True)
    pointer = os.path.join(home, "current-campaign")
    draft = f"{pointer}.{os.getpid()}"
    with open(draft, "w", encoding="utf-8") as file:
        file.write(f"{name}\n")
    os.replace(draft, pointer)


def find_campaign(home: str, reference: str | None) -> str:
    """Give the file that `campaign=` means: one that exists, or else a named campaign, or else a new file.

    A new file needs a folder or an ending such as `.db`, so that a mistyped name never starts a campaign.
    With no reference, it is the campaign in use.
    """
    if not reference:
        name = campaign_in_use(home)
        path = campaign_path(home, name)
        if name != DEFAULT_CAMPAIGN and not os.path.exists(path):
            raise MoraleError(
                f"the file of the campaign '{name}' is gone; put {path} back, or 'morale campaign use default'"
            )
        return path
    path = os.path.expanduser(reference)
    ending = os.path.splitext(path)[1]
    if os.path.isfile(path) or os.path.dirname(path) or ending == ".db":
        return path
    if ending[1:].isalnum() and slug(reference) not in campaign_names(home):
        return path
    remark = f" (start one with 'morale campaign new', or give a file such as {slug(reference) or 'game'}.db)"
    return campaign_path(home, known_campaign_name(home, reference, remark))
