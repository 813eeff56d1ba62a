"""Figures inside other fields, as web APIs, Improved Initiative, Fight Club and Fantasy Statblocks keep them."""

import re
from typing import Any

from morale_cli.bestiary import fright
from morale_cli.bestiary.fields import ABILITY_BY_MODIFIER_KEY, KEPT, field_name
from morale_cli.bestiary.nested import scalar, value_at
from morale_cli.errors import MoraleError
from morale_cli.words import plain_dashes, whole_number

Fields = dict[str, Any]

_ABILITY_KEYS = ("stats", "pf1e_stats", "ability_scores", "abilityscores", "abilities")
_SAVE_KEYS = (
    "save", "saves", "saving_throws", "savingthrows", "saving_throw", "savingthrow", "save_throws", "proficiencies",
)  # fmt: skip
_TRAIT_KEYS = ("traits", "trait", "special_abilities", "specialabilities", "features")
_IMMUNITY_KEYS = ("condition_immunities", "conditionimmunities", "conditionimmune", "resistances_and_immunities")
NESTING_KEYS = frozenset({*_ABILITY_KEYS, *_SAVE_KEYS, *_IMMUNITY_KEYS, *_TRAIT_KEYS, *ABILITY_BY_MODIFIER_KEY})
"""The fields that may have figures inside them."""

READ_AS_TREES = NESTING_KEYS.difference(_TRAIT_KEYS).union(KEPT, ("variants", "extends"))
"""The fields whose lists and mappings are looked into. Of any other, the text is enough."""

FIGURE_INSIDE = dict.fromkeys(_SAVE_KEYS, "wis_save") | dict.fromkeys(_IMMUNITY_KEYS, "fearless")
"""The figure that is unknown when one of these fields cannot be read."""

# A stat block with one of these fields lists a save only where it is better than the modifier.
_SIGNS_OF_LISTED_SAVES = frozenset(
    {"proficiencies", "condition_immunities", "conditionimmunities", "saving_throws_all"}
)
_PLACE_AMONG_SIX = {"int": 3, "wis": 4, "cha": 5}  # in Str, Dex, Con, Int, Wis, Cha
_KEYS_OF_A_BONUS = ("modifier", "value", "desc", "bonus")
_NAME_AND_FIGURE = (
    r"(?i)\b(int|wis|cha|will?|intelligence|wisdom|charisma)\b[ :=*_.]{0,6}+"
    r"([+-]?[0-9]+|[^\s,;]{1,20}(?= ?(?:[,;]|$)))"
)
_ONLY_NAMES_OF_ABILITIES = r"(?:(?:str|dex|con|int|wis|cha)[a-z]*[ ,;/]*){1,6}"
_WISDOM_SAVE_NAMES = ("wis", "saving_throw_wis", "wis_save")


def figures_inside(fields: Fields) -> Fields:
    """Find the abilities, the saves and the defences against fright that lie inside other fields."""
    found = _abilities_from_modifiers(fields)
    for stats in _values_of(_ABILITY_KEYS, fields):
        found |= _abilities(stats)
    for saves in _values_of(_SAVE_KEYS, fields):
        if (save := _wisdom_save(saves)) is not None:
            found["wis_save"] = save
        if will := _named_values(saves).get("will_save"):
            found["will_save"] = will
    immunities = _values_of(_IMMUNITY_KEYS, fields)
    if fright.lists_frightened(immunities):
        found["fearless"] = "yes"
    elif fright.has_advantage(str(immunities + _values_of(_TRAIT_KEYS, fields))):
        found["fright_advantage"] = "yes"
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


def _values_of(keys: tuple[str, ...], fields: Fields) -> list[Any]:
    return [fields[key] for key in keys if key in fields]


def _abilities(stats: Any) -> Fields:
    """Read abilities that come with their names, or else as six values in the usual order."""
    if by_field := _named_values(stats):
        wanted = (*_PLACE_AMONG_SIX, "wil", "morale", "hit_dice", "hp")
        return {field: by_field[field] for field in wanted if field in by_field}
    if isinstance(stats, str):
        stats = stats.strip("[], ").split(",")
    if not isinstance(stats, list) or len(stats) != 6 or not all(isinstance(stat, str) for stat in stats):
        return {}
    texts = [plain_dashes(stat).strip() for stat in stats]
    # Some games keep six other figures here, such as hit dice and armour. A value with no digit is only a blank.
    figures = [text for text in texts if re.search(r"[0-9]", text)]
    if not figures or not all(re.fullmatch(r"[+-]?[0-9]{1,2}\*?(?: \([+-]?[0-9]+\))?", text) for text in figures):
        return {}
    if any(text[0] in "+-" for text in figures):  # then all six are modifiers
        texts = [f"+{text}" if text.isdigit() else text for text in texts]
    return {field: texts[place] for field, place in _PLACE_AMONG_SIX.items()}


def _named_values(values: Any) -> Fields:
    """Key by our field names `{Int: 6}`, `[{Int: 6}]`, `[{name: Int, score: 6}]`, `[Int 6]` or `Str 21, Int 6`."""
    if isinstance(values, str) and not values.isdigit():
        pairs = re.findall(_NAME_AND_FIGURE, plain_dashes(values))
        return {field_name(name): figure for name, figure in reversed(pairs)}
    if isinstance(values, list):
        found: Fields = {}
        for item in values:
            found = _named_values(item) | found
        return found
    if not isinstance(values, dict):
        return {}
    name = value_at(values, "name")
    if not isinstance(name, str):
        return {field_name(key): scalar(value) for key, value in values.items()}
    figures = (value_at(values, key) for key in ("score", *_KEYS_OF_A_BONUS))
    return {field_name(name): next(filter(None, figures), "")}


def _abilities_from_modifiers(fields: Fields) -> Fields:
    """A column headed `Wis mod` holds a modifier, with its sign or without."""
    found = {}
    for key in ABILITY_BY_MODIFIER_KEY.keys() & fields.keys():
        modifier = fields[key]
        if isinstance(modifier, str) and modifier:
            found[ABILITY_BY_MODIFIER_KEY[key]] = f"+{modifier}" if modifier[0].isdigit() else modifier
    return found


def _wisdom_save(saves: Any) -> str | MoraleError | None:
    """Read `Con +6, Wis +3`, `{wisdom: 3}`, `{name: Wis, desc: +3}` or a list of any of those."""
    no_bonus = "it lists a Wisdom save, but not its bonus; add that"
    if isinstance(saves, str):
        text = plain_dashes(saves).lower()
        if match := re.search(r"\bwis(?:dom)?\W{0,4}?((?:[+-] ?)?[0-9]+)", text):
            return match[1].replace(" ", "")
        if "wis" in text and re.fullmatch(_ONLY_NAMES_OF_ABILITIES, text[:100]):
            return MoraleError(no_bonus)
        return None
    if isinstance(saves, list):
        return next((save for save in map(_wisdom_save, saves) if save is not None), None)
    if not isinstance(saves, dict):
        return None
    if _names_wisdom(saves):
        bonuses = (value_at(saves, key) for key in _KEYS_OF_A_BONUS)
        return next((bonus for bonus in bonuses if isinstance(bonus, str)), MoraleError(no_bonus))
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
