"""Making one monster from one mapping, whatever format the mapping came from."""

from typing import Any

from morale_cli.bestiary import foundry, stat_blocks
from morale_cli.bestiary.fields import field_name, is_blank
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.bestiary.nested import scalar
from morale_cli.errors import Fault, MoraleError
from morale_cli.files.nodes import Node
from morale_cli.rules import locations

_NESTING_KEYS = stat_blocks.NESTING_KEYS.union(foundry.DATA_KEYS)


def build_monster(node: Node, *, file: str, system: str | None = None, header: Node | None = None) -> Entry:
    """Make a monster from a mapping, or a `Fault` that says why it is not one.

    `system` is the ruleset that the file names, which counts unless the monster names its own.
    `header` holds the keys that stood beside the file's list of monsters.
    """
    fields = fields_of(node)
    if not _NESTING_KEYS.isdisjoint(fields):
        _add_nested_figures(node, fields)
    if "hp" in fields and "hit_dice" not in fields:
        fields |= stat_blocks.dice_beside_hit_points(fields["hp"])
    name = _name_in(fields)
    if fault := node.fault:
        return Fault(fault.file, fault.line, fault.problem, name, fault.field, node)
    if not name:
        clash = fields.get("name")
        problem = str(clash) if isinstance(clash, MoraleError) else "this monster has no name"
        return Fault(file, node.line, problem, None, "name", node)
    if "system" in fields:
        system = _system_in(fields) or system
    return Monster(name, fields, system, file, node.line, node, header)


def system_of(node: Node | None) -> str | None:
    """Return the ruleset that a mapping names under `system` or `ruleset`, if it names one."""
    if not node:
        return None
    system = _system_in(fields_of(node))
    # A file of encounters may give the path of the rules to play them by, which is no name for a scale.
    if system and "ruleset" in node and system.endswith(locations.SUFFIXES):
        return None
    return system


def fields_of(node: dict[str, Any]) -> dict[str, Any]:
    """Key a mapping by our field names. Where two spellings of a field disagree, its value is an error."""
    fields = dict(zip(map(field_name, node), node.values(), strict=True))
    if len(fields) == len(node):
        return fields

    fields = {}
    key_used: dict[str, str] = {}
    for key, value in node.items():
        field = field_name(key)
        earlier = fields.get(field, "")
        if earlier in ("", value) or _outranks_other_spellings(key, value):
            fields[field] = value
            key_used[field] = key
        elif value != "" and not _outranks_other_spellings(key_used[field], earlier):
            fields[field] = MoraleError(f"'{key_used[field]}' and '{key}' disagree; keep one")
    return fields


def _add_nested_figures(node: Node, fields: dict[str, Any]) -> None:
    """Add the figures that lie inside other fields. One that is written at the top stands."""
    found = foundry.actor_figures(node)
    if found is None:
        found = {}
    else:
        for key in foundry.DATA_KEYS:
            if isinstance(fields.get(key), dict):
                del fields[key]
        fields.pop("type", None)  # an actor's own type is "npc" or "monster"
    found |= stat_blocks.figures_inside(fields)
    for field, value in found.items():
        if fields.get(field, "") in ("", "null"):
            fields[field] = value


def _outranks_other_spellings(key: str, value: Any) -> bool:
    """`name` outranks `creature`, and a `morale` by ruleset outranks the `ML` that it was converted from."""
    field = field_name(key)
    return key.lower() == field and (field == "name" or isinstance(value, dict))


def _name_in(fields: dict[str, Any]) -> str:
    name = scalar(fields.get("name", ""))
    if not isinstance(name, str) or name == "null":
        return ""
    return " ".join(name.split())


def _system_in(fields: dict[str, Any]) -> str | None:
    system = fields.get("system")
    if isinstance(system, str) and not is_blank("system", system):
        return system.strip().lower()
    return None
