"""Actors from Foundry VTT. Each game system there keeps the figures in places of its own."""

import re
from math import ceil
from typing import Any

from morale_cli.bestiary import fright
from morale_cli.bestiary.fields import FIGURES, field_name
from morale_cli.bestiary.nested import scalar, value_at
from morale_cli.bestiary.stat_blocks import Fields, ability_modifier
from morale_cli.errors import MoraleError
from morale_cli.words import whole_number

DATA_KEYS = ("system", "data")
"""The key that holds an actor's figures. It was `data` until version 10."""

_RULESET_BY_SYSTEM_ID = {
    "ose": "bx",
    "ose-dev": "bx",
    "acks": "acks",
    "basicfantasyrpg": "bfrpg",
    "shadowdark": "shadowdark",
    "wwn": "wwn",
    "dnd5e": "5e",
    "D35E": "d20",
    "pf1": "d20",
}
# For an actor that does not name its system: a path that the systems below it do not have.
_SYSTEM_ID_BY_PATH = {
    "details.instinct": "wwn",
    "thac0.throw": "acks",
    "hp.bhr": "acks",
    "saves.wand": "ose",
    "hitdice.size": "basicfantasyrpg",
    "darkadapted": "shadowdark",
    "attributes.savingthrows.will": "D35E",
    "abilities.wis.proficient": "dnd5e",
}
# The paths at which each field may be, with the likeliest first.
_PATHS = {
    "morale": ("details.morale", "morale"),
    "instinct": ("details.instinct",),
    "hit_dice": ("hp.hd", "hd", "attributes.hp.formula"),
    "hp": ("hp.max", "hitpoints.max", "attributes.hp.max", "attributes.hp.value"),
    "number_appearing": ("details.appearing.d", "numberappearing"),
    "type": ("attributes.creaturetype", "details.type"),
    "size": ("traits.size",),
    "int": ("abilities.int.value", "scores.int.value", "abilities.int"),
    "wis": ("abilities.wis.value", "scores.wis.value", "abilities.wis"),
    "cha": ("abilities.cha.value", "scores.cha.value", "abilities.cha"),
}
_CREATURE_TYPES = ("monster", "npc", "character", "player")


def is_other_document(node: dict[str, Any]) -> bool:
    """Tell whether this is a record of Foundry's that is no creature: a folder, a spell, an item or a table."""
    if "$$deleted" in node or "$$indexCreated" in node:
        return True
    if "actors" in node or not ("_id" in node or "_key" in node or "_stats" in node or "img" in node):
        return False
    if not FIGURES.isdisjoint(map(field_name, node.keys() - {"_stats"})):
        return False
    key = node.get("_key")
    if isinstance(key, str) and key.startswith("!") and not key.startswith("!actors!"):
        return True
    data = _data_of(node)
    if data is None:
        return "sorting" in node or "pages" in node or "results" in node or "_stats" in node
    is_creature = str(node.get("type")).lower() in _CREATURE_TYPES
    return not is_creature and not any(value_at(data, path) for path in (*_PATHS["morale"], *_PATHS["wis"]))


def actor_figures(node: dict[str, Any]) -> Fields | None:
    """Return an actor's figures, with `system` for the ruleset whose scale they are on. Return None for a non-actor."""
    data = _data_of(node)
    if data is None:
        return None
    found = {}
    for field, paths in _PATHS.items():
        values = (scalar(value_at(data, path)) for path in paths)
        if (value := next((value for value in values if isinstance(value, str)), None)) is not None:
            found[field] = value

    system_id = _system_id(node, data)
    if system_id in _RULESET_BY_SYSTEM_ID:
        found["system"] = _RULESET_BY_SYSTEM_ID[system_id]
    if system_id == "basicfantasyrpg":
        found |= _basic_fantasy_hit_dice(data)
    elif system_id == "shadowdark":
        found |= _shadowdark_figures(node, data)
    elif system_id in ("D35E", "pf1"):
        found |= _third_edition_figures(data)
    elif system_id in ("dnd5e", None) and value_at(data, "abilities.wis"):
        found |= _fifth_edition_figures(node, data, found)
    return found


def _data_of(node: dict[str, Any]) -> dict[str, Any] | None:
    return next((node[key] for key in DATA_KEYS if isinstance(node.get(key), dict)), None)


def _system_id(node: dict[str, Any], data: dict[str, Any]) -> str | None:
    named = value_at(node, "_stats.systemid") or value_at(node, "flags.exportsource.system")
    if isinstance(named, str):
        return named
    for path, system_id in _SYSTEM_ID_BY_PATH.items():
        if value_at(data, path) is not None:
            return system_id
    return None


def _basic_fantasy_hit_dice(data: dict[str, Any]) -> Fields:
    count = _number(value_at(data, "hitdice.number"))
    if not count:  # a bat has one hit point, and no dice
        hit_points = _number(value_at(data, "hitpoints.max"))
        return {"hit_dice": f"{hit_points:g}hp"} if hit_points else {}
    dice = f"{count:g}{value_at(data, 'hitdice.size') or 'd8'}"
    if bonus := whole_number(str(value_at(data, "hitdice.mod"))):
        dice += f"{bonus:+}"
    return {"hit_dice": dice}


def _shadowdark_figures(node: dict[str, Any], data: dict[str, Any]) -> Fields:
    """A monster has only modifiers, and a hit die for each level. A player's score is a base and a bonus."""
    found = {}
    for ability in ("int", "wis", "cha"):
        base = _number(value_at(data, f"abilities.{ability}.base"))
        modifier = whole_number(str(value_at(data, f"abilities.{ability}.mod")))
        if base:
            found[ability] = f"{base + _number(value_at(data, f'abilities.{ability}.bonus')):g}"
        elif modifier is not None:
            found[ability] = f"{modifier:+}"
    if level := _number(scalar(value_at(data, "level"))):
        found["hit_dice"] = f"{level:g}"
    if fright.is_immune_to_morale(f"{value_at(data, 'notes')}. {_descriptions_of_items(node)}"):
        found["fearless"] = "yes"
    return found


def _third_edition_figures(data: dict[str, Any]) -> Fields:
    """A `total` has the bonuses that a `value` lacks. A creature with no Intelligence has a null for its `value`."""
    paths = {ability: f"abilities.{ability}.total" for ability in ("int", "wis", "cha")}
    paths |= {"hit_dice": "attributes.hd.total", "will_save": "attributes.savingthrows.will.total"}
    found = {field: figure for field, path in paths.items() if (figure := value_at(data, path))}
    if value_at(data, "abilities.int") and value_at(data, "abilities.int.value") in (None, "0"):
        found["int"] = "none"
    return found


def _items_of(node: dict[str, Any]) -> list[dict[str, Any]]:
    items = node.get("items")
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _descriptions_of_items(node: dict[str, Any]) -> str:
    """Join what an actor's features say. Its spells say nothing of what it always is."""
    features = [item for item in _items_of(node) if "spell" not in str(item.get("type")).lower()]
    return ". ".join(str(scalar(value_at(_data_of(item), "description"))) for item in features)


def _fifth_edition_figures(node: dict[str, Any], data: dict[str, Any], known: Fields) -> Fields:
    found: Fields = {}
    immunities = value_at(data, "traits.ci")
    if fright.lists_frightened(immunities):
        found["fearless"] = "yes"
    elif fright.has_advantage(f"{immunities}. {_descriptions_of_items(node)}"):
        found["fright_advantage"] = "yes"
    wisdom = whole_number(known.get("wis", ""))
    if wisdom is None:
        return found
    # Proficiency rises at the same steps with a monster's challenge rating and with a character's level.
    rank = max(1, _number(value_at(data, "details.cr")), _level(node, data))
    proficiency = (1 + ceil(rank / 4)) * _number(value_at(data, "abilities.wis.proficient"))
    save = ability_modifier(wisdom) + int(proficiency)
    for path in ("abilities.wis.bonuses.save", "bonuses.abilities.save"):
        formula = str(value_at(data, path) or 0)
        bonus = whole_number(formula.replace(" ", ""))
        if bonus is None:
            return found | {"wis_save": MoraleError(f"its bonus of '{formula[:40]}' is a formula; give it wis_save")}
        save += bonus
    return found | {"wis_save": f"{save:+}"}


def _level(node: dict[str, Any], data: dict[str, Any]) -> float:
    """Add up the levels of the classes among an actor's items."""
    level = 0.0
    for item in _items_of(node):
        if item.get("type") == "class":
            level += _number(value_at(_data_of(item), "levels"))
    return level or _number(scalar(value_at(data, "details.level")))


def _number(text: Any) -> float:
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,6})?", str(text)):
        return float(text)
    return 0
