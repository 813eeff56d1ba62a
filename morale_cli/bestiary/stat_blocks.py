"""Figures inside other fields, as web APIs, Improved Initiative, Fight Club and Fantasy Statblocks keep them."""

import re
from typing import Any

from morale_cli.bestiary.fields import field_name
from morale_cli.bestiary.nested import scalar, value_at
from morale_cli.errors import MoraleError
from morale_cli.words import plain_dashes, whole_number

Fields = dict[str, Any]

_ABILITY_KEYS = ("stats", "pf1e_stats", "ability_scores", "abilities")
_SAVE_KEYS = ("save", "saves", "saving_throws", "savingthrows", "savingthrow", "proficiencies")
_IMMUNITY_KEYS = ("condition_immunities", "conditionimmunities", "conditionimmune", "resistances_and_immunities")
NESTING_KEYS = frozenset({*_ABILITY_KEYS, *_SAVE_KEYS, *_IMMUNITY_KEYS})
"""The fields that may have figures inside them."""

# A stat block with one of these fields lists a save only where it is better than the modifier.
_SIGNS_OF_LISTED_SAVES = frozenset(
    {"proficiencies", "condition_immunities", "conditionimmunities", "saving_throws_all"}
)
_PLACE_AMONG_SIX = {"int": 3, "wis": 4, "cha": 5}  # in Str, Dex, Con, Int, Wis, Cha
_WISDOM_SAVE_NAMES = ("wis", "saving_throw_wis", "wis_save")


def figures_inside(fields: Fields) -> Fields:
    """Find the abilities, the Wisdom save and the immunity to fright that lie inside other fields."""
    found: Fields = {}
    for key in _ABILITY_KEYS:
        found |= _abilities(fields.get(key))
    for key in _SAVE_KEYS:
        if (save := _wisdom_save(fields.get(key))) is not None:
            found["wis_save"] = save
    saves = fields.get("saves")
    if isinstance(saves, str) and (will := re.search(r"\bwill\W{0,4}?([+-][0-9]+)", plain_dashes(saves).lower())):
        found["will_save"] = will[1]
    if any("frightened" in str(fields.get(key, "")).lower() for key in _IMMUNITY_KEYS):
        found["fearless"] = "yes"
    if not _SIGNS_OF_LISTED_SAVES.isdisjoint(fields):
        wisdom = whole_number(str(scalar(fields.get("wis", found.get("wis", "")))))
        if wisdom is not None:
            found.setdefault("wis_save", f"{ability_modifier(wisdom):+}")
    return found


def dice_beside_hit_points(hit_points: Any) -> Fields:
    """Find the hit dice in `33 (6d8+6)`, `{Value: 33, Notes: (6d8+6)}` or `{average: 33, formula: 6d8+6}`."""
    if isinstance(hit_points, dict):
        hit_points = value_at(hit_points, "notes") or value_at(hit_points, "formula")
    if not isinstance(hit_points, str) or "d" not in hit_points:
        return {}
    if dice := re.search(r"(?:^|\()([0-9]+d[0-9]+[-+0-9d ]*)(?:\)|$)", plain_dashes(hit_points[:100])):
        return {"hit_dice": dice[1]}
    return {}


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


def _abilities(stats: Any) -> Fields:
    if isinstance(stats, dict):
        by_field = {field_name(key): scalar(value) for key, value in stats.items()}
        wanted = (*_PLACE_AMONG_SIX, "wil", "morale", "hit_dice", "hp")
        return {field: by_field[field] for field in wanted if field in by_field}
    if isinstance(stats, str):
        stats = stats.strip("[], ").split(",")
    if not isinstance(stats, list) or len(stats) != 6:
        return {}
    texts = [plain_dashes(str(stat)).strip() for stat in stats]
    if not all(re.fullmatch(r"[+-]?[0-9]{1,2}|-|null|", text) for text in texts):
        return {}
    if any(re.match(r"[+-][0-9]", text) for text in texts):  # then all six are modifiers
        texts = [f"+{text}" if text.isdigit() else text for text in texts]
    return {field: texts[place] for field, place in _PLACE_AMONG_SIX.items()}


def _wisdom_save(saves: Any) -> str | MoraleError | None:
    """Read `Con +6, Wis +3`, `{wisdom: 3}`, `{name: Wis, desc: +3}` or a list of any of those."""
    if isinstance(saves, str):
        match = re.search(r"\bwis(?:dom)?\W{0,4}?((?:[+-] ?)?[0-9]+)", plain_dashes(saves).lower())
        return match[1].replace(" ", "") if match else None
    if isinstance(saves, list):
        return next((save for save in map(_wisdom_save, saves) if save is not None), None)
    if not isinstance(saves, dict):
        return None
    if _names_wisdom(saves):
        bonuses = (value_at(saves, key) for key in ("modifier", "value", "desc", "bonus"))
        no_bonus = MoraleError("it lists a Wisdom save, but not its bonus; add that")
        return next((bonus for bonus in bonuses if isinstance(bonus, str)), no_bonus)
    for key, value in saves.items():
        bonus = scalar(value)
        if field_name(key) in _WISDOM_SAVE_NAMES and isinstance(bonus, str) and bonus not in ("", "null"):
            return bonus
    return None


def _names_wisdom(save: dict[str, Any]) -> bool:
    """Tell whether a record of one save is about Wisdom. Game Master 5 gives the ability by its place."""
    for path in ("name", "ability", "proficiency.index"):
        name = value_at(save, path)
        if isinstance(name, str) and (field_name(name) in _WISDOM_SAVE_NAMES or name == str(_PLACE_AMONG_SIX["wis"])):
            return True
    return False
