"""The names of a monster's fields, and the ways in which each one's value is written."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from morale_cli import limits
from morale_cli.bestiary.field_text import tidy
from morale_cli.bestiary.hit_dice import parse_hit_dice
from morale_cli.errors import MoraleError
from morale_cli.words import whole_number, words

Value = int | Fraction | str

SPELLINGS = {
    "name": "monster, creature, monster name, creature name, nom",
    "aliases": "alias",
    "system": "ruleset",
    "morale": "moral, ml, mor, morale score, morale rating",
    "hit_dice": "hd, hit die, dv",
    "hp": "hit points, max hp, hp max, average hp, avg hp, pv",
    "hp_each": "",
    "count": "",
    "number_appearing": "na, no appearing, appearing, no enc, nbr",
    "type": "creature type, monster type",
    "size": "sz",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma, chr",
    "wil": "willpower",
    "wis_save": "wisdom save",
    "will_save": "will",
    "instinct": "inst",
    "temperament": "",
    "noncombatant": "",
    "fearless": "immune to fright",
    "stats": "",
}
"""Each field that we know, with its other spellings."""

FIGURES = frozenset(SPELLINGS) - {"name", "aliases", "system", "type", "size", "count"}
"""The fields that only a monster has."""

WRITTEN_IN = {"hit_dice_bonus": "hit_dice"}
"""Values that a ruleset may ask for, and that are written as part of another field."""

SIZES = {
    "fine": "",
    "diminutive": "dim",
    "tiny": "t",
    "small": "s sm",
    "medium": "m med man",
    "large": "l lg",
    "huge": "h",
    "gargantuan": "g grg",
    "colossal": "c",
}
"""Each size, with its abbreviations."""

TYPE_PATTERN = (
    r"\b(monstrous ?humanoid|magical ?beast|aberration|animal|beast|celestial|construct|dragon"
    r"|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|outsider|plant|undead|vermin)(?:s|y|ies)?\b"
)
_TYPE_IDS = {"monstroushumanoid": "monstrous-humanoid", "magicalbeast": "magical-beast", "monstrosit": "monstrosity"}

_FIELD_BY_SPELLING = {
    spelling.replace(" ", "").replace("_", ""): field
    for field, others in SPELLINGS.items()
    for spelling in (field, *others.split(","))
    if spelling
}
_SIZE_BY_SPELLING = {spelling: size for size, others in SIZES.items() for spelling in (size, *others.split())}
_NULL = ("", "null", "~")
_NOTHING = (*_NULL, "-", "--", "none", "nil", "n/a")
_YES = ("true", "yes", "y", "x", "1")
_NO = ("false", "no", "n", "0")


@lru_cache(maxsize=4096)
def field_name(key: str) -> str:
    """Give our name for a key: `Hit Dice`, `hitDice` and `HD` are all `hit_dice`. An unknown key keeps its words."""
    key_words = words(key)
    if field := _FIELD_BY_SPELLING.get("".join(key_words)):
        return field
    # A remark in brackets is harmless in `HP (average)`, but `Morale (in lair)` is not the morale.
    field = _FIELD_BY_SPELLING.get("".join(words(key.partition("(")[0])))
    if field in ("hp", "name"):
        return field
    return "_".join(key_words)


@lru_cache(maxsize=8192)
def is_blank(field: str, text: str) -> bool:
    """Tell whether a value says nothing. For Intelligence and morale, a dash says something."""
    if field == "int" or len(text) > limits.FIELD_CHARS:
        return not text.strip()
    if field == "morale":
        return tidy(text) in _NULL
    return tidy(text) in _NOTHING


@lru_cache(maxsize=8192)
def parse(field: str, text: str) -> Value:
    """Read a field's value. A field that we do not know is a number or a word, for house rules."""
    parser = _PARSERS.get(field, _number_or_word)
    return parser(tidy(text))


def size_in(type_line: str) -> str | None:
    """Find the size that a type line begins with, as in `Small Humanoid (Goblinoid)`."""
    line_words = words(type_line)
    if line_words and line_words[0] in SIZES:
        return line_words[0]
    return None


def _leading_number(text: str) -> int:
    match = re.match(r"([+-]?[0-9]{1,6})(?:\.0+)?(?![0-9d]|[.,][0-9])", text)
    if not match:
        raise MoraleError(f"'{text[:40]}' is not a whole number")
    return int(match[1])


def _hit_points(text: str) -> int:
    hp = _leading_number(text)
    if hp < 0:
        raise MoraleError(f"'{text[:40]}' is below zero")
    return hp


def _ability(text: str) -> int:
    """Read an ability score. A signed number is a modifier, and stands for the even score that gives it."""
    score = _leading_number(text)
    if text[0] in "+-":
        score = 10 + 2 * score
    if not 0 <= score <= 100:
        raise MoraleError(f"'{text[:40]}' is not an ability score, which runs from 0 to 100")
    return score


def _intelligence(text: str) -> int:
    """Read Intelligence, which may be none at all, or a word with its score: `Low (5-7)`."""
    if text in _NOTHING or re.match(r"non\b|mindless|ø", text):
        return 0
    return _ability(re.sub(r"^[a-z -]+\(", "", text))


def _size(text: str) -> str:
    size_words = words(text)
    if not size_words:
        return ""
    return _SIZE_BY_SPELLING.get(size_words[0], size_words[0])


def _type(text: str) -> str:
    """Find the type within a type line. A swarm takes its members' type."""
    before_remarks = re.sub(r"[(,].*", "", text)
    if match := re.search(TYPE_PATTERN, " ".join(words(before_remarks))):
        found = match[1].replace(" ", "")
        return _TYPE_IDS.get(found, found)
    return "-".join(words(text))


def _yes_or_no(text: str) -> bool:
    if text not in _YES and text not in _NO:
        raise MoraleError(f"'{text[:40]}' is neither yes nor no")
    return text in _YES


def _number_or_word(text: str) -> Value:
    number = whole_number(text)
    if number is None:
        return "-".join(words(text))
    return number


_PARSERS: dict[str, Callable[[str], Value]] = {
    "hit_dice": lambda text: parse_hit_dice(text).count,
    "hit_dice_bonus": lambda text: parse_hit_dice(text).bonus,
    "hp": _hit_points,
    "type": _type,
    "size": _size,
    "int": _intelligence,
    "wis": _ability,
    "cha": _ability,
    "wil": _ability,
    "wis_save": _leading_number,
    "will_save": _leading_number,
    "instinct": _leading_number,
    "noncombatant": _yes_or_no,
    "fearless": _yes_or_no,
}
PARSED = tuple(_PARSERS)
"""The fields whose values have a form of their own, which `monsters validate` checks."""
