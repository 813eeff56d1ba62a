"""The one table of a monster's fields: what each is called in any format, and how its value is written."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from morale_cli import limits
from morale_cli.bestiary.hit_dice import parse_hit_dice
from morale_cli.errors import MoraleError
from morale_cli.words import tidy, whole_number, words

Value = int | Fraction | str

Form = Literal[
    "text", "name", "number", "whole number", "morale", "hit dice", "hit points", "armour", "ability", "intelligence",
    "bonus", "bonus or zero", "saves", "initiative", "size", "type", "yes or no", "checks",
]  # fmt: skip
"""How a value is written. `_PARSERS` reads each form, and `statblock.labels` knows where a printed one ends."""


class Field(NamedTuple):
    """One thing that a file or a stat block can say of a monster.

    Capitals, spaces and full stops in a spelling do not matter.
    """

    name: str  # empty for labels that only show that a printed block goes on
    labels: str = ""  # its spellings in every format, with commas between
    keys: str = ""  # further spellings for keys and column headings, which in prose would be ordinary words
    form: Form = "number"
    part: Literal["", "morale", "body", "mind"] = ""  # what it tells of, where it is a sign of a monster
    is_key: bool = False  # a monster has it once, so a second one belongs to another monster
    takes_words: bool = False  # in print, words may follow it with no colon between
    is_kept: bool = True  # whether any rule or screen uses it


def _passed_over(name: str, labels: str, form: Form = "number", *, takes_words: bool = False) -> Field:
    return Field(name, labels, form=form, takes_words=takes_words, is_kept=False)


FIELDS = (
    Field("name", "name, monster name, creature name", keys="monster, creature, nom", form="name"),
    Field("aliases", keys="alias", form="text"),
    Field("system", keys="ruleset", form="text"),
    Field(
        "morale",
        "ml, morale, moral, mor, morale score, morale rating, base morale",
        form="morale",
        part="morale",
        is_key=True,
        takes_words=True,
    ),
    Field("hit_dice", "hd, hit dice, hit die, dv", form="hit dice", part="body", is_key=True),
    Field(
        "hp",
        "hp, hps, hit points, max hp, hit protection, pv",
        keys="hp max, average hp, avg hp",
        form="hit points",
        part="body",
        is_key=True,
    ),
    Field("hp_each"),
    Field("count"),
    Field(
        "number_appearing",
        "na, no appearing, number appearing, no enc, no encountered, #app, #e",
        keys="appearing, nbr",
    ),
    Field("type", keys="creature type, monster type, size type, size and type", form="type"),
    Field("size", "sz, size", form="size"),
    Field(
        "int",
        "int, intelligence",
        keys="int score, intelligence score",
        form="intelligence",
        is_key=True,
        takes_words=True,
    ),
    Field("wis", "wis, wisdom", keys="wis score, wisdom score", form="ability", part="mind", is_key=True),
    Field("cha", "cha, chr, charisma", keys="cha score, charisma score", form="ability", part="mind", is_key=True),
    Field("wil", "wil, willpower", form="ability", part="mind", is_key=True),
    Field("wis_save", "wis save, wisdom save", keys="wis saving throw, wisdom saving throw", form="bonus", part="mind"),
    Field("will_save", "will, will save", form="bonus or zero", part="mind", is_key=True),
    Field("instinct", "inst, instinct", form="whole number"),
    Field("temperament", "temperament"),
    Field("noncombatant", form="yes or no"),
    Field("fearless", keys="immune to fright", form="yes or no"),
    Field("role"),
    Field("fright_advantage", keys="advantage against fright", form="yes or no"),
    Field("stats"),
    Field("ac", "ac, aac, dac, armor class, armour class", form="armour", part="body", is_key=True, is_kept=False),
    Field("challenge", "cr, challenge, challenge rating", is_key=True, is_kept=False),
    _passed_over("saves", "saving throws, saves, save, sv, save as, saving throw", "saves"),
    _passed_over("immunities", "immunities, immune, condition immunities, damage immunities", takes_words=True),
    _passed_over("never_checks", "immune to morale", "checks"),
    _passed_over("initiative", "init, initiative", "initiative"),
    _passed_over("fortitude", "fort, fortitude", "bonus"),
    _passed_over("action_dice", "act, action dice"),
    _passed_over("level", "lv, lvl, level"),
    _passed_over("", "str, strength, dex, dexterity, con, constitution", "ability"),
    _passed_over("", "touch ac, flat footed ac"),
    _passed_over("", "ref, reflex", "bonus"),
    _passed_over("", "armor, armour, thac0, thaco, bab, ab, attack bonus, base atk, base attack, base attack grapple"),
    _passed_over("", "at, #at, attack, attacks, no of attacks, full attack, d, dam, damage, damage attack"),
    _passed_over("", "move, movement, speed, spd, fly, swim, burrow, climb, space reach, shock, skill"),
    _passed_over("", "al, alignment, xp, xp value, cl xp, level xp value, tt, treasure, treasure type, hoard class"),
    _passed_over("", "sa, sd, sp, sq, mr, special, special attacks, special defenses, special qualities"),
    _passed_over("", "frequency, % in lair, % lair, climate terrain, organization, activity cycle, diet, environment"),
    _passed_over("", "type, size type, abilities, ability scores, psionic ability, advancement, magic resistance"),
    _passed_over("", "dungeon enc, wilderness enc, lair chance, melee attacks, missile attacks, loot, experience"),
    _passed_over("", "senses, skills, languages, feats, gear, resistances, vulnerabilities", takes_words=True),
    _passed_over("", "att, atk, dmg, mv", takes_words=True),
    _passed_over("", "damage resistances, damage vulnerabilities, proficiency bonus", takes_words=True),
)
"""To read another label in every format, add it to its field here."""

KEPT = {field.name: field for field in FIELDS if field.is_kept}

ABILITY_BY_MODIFIER_KEY = {
    f"{name}{ending}": name[:3]
    for name in ("int", "intelligence", "wis", "wisdom", "cha", "charisma")
    for ending in ("mod", "_mod", "_modifier", "_bonus")
}
"""Keys such as `Wis mod`, which give an ability as its modifier."""

FIGURES = frozenset({*KEPT, *ABILITY_BY_MODIFIER_KEY, "pf1e_stats", "ability_scores"}) - {
    "name",
    "aliases",
    "system",
    "type",
    "size",
    "count",
    "role",
}
"""The fields that only a monster has."""

OF_A_BODY = frozenset(field.name for field in FIELDS if field.part == "body")
OF_A_MIND = frozenset(field.name for field in FIELDS if field.part == "mind")

TELLING_WORDS = frozenset(label.split()[-1] for field in FIELDS if field.part for label in field.labels.split(","))
"""The last word of each label that is a sign of a monster. A text with none of them holds no stat block."""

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
    "colossal": "c col",
}
"""Each size, with its abbreviations."""

TYPE_PATTERN = (
    r"\b(monstrous ?humanoid|magical ?beast|aberration|animal|beast|celestial|construct|dragon"
    r"|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|outsider|plant|undead|vermin)(?:s|y|ies)?\b"
)
_TYPE_IDS = {"monstroushumanoid": "monstrous-humanoid", "magicalbeast": "magical-beast", "monstrosit": "monstrosity"}

_FIELD_BY_SPELLING = {
    spelling.replace(" ", "").replace("_", ""): name
    for name, field in KEPT.items()
    for spelling in (name, *field.labels.split(","), *field.keys.split(","))
    if spelling
}
_SIZE_BY_SPELLING = {spelling: size for size, others in SIZES.items() for spelling in (size, *others.split())}
NULL = ("", "null", "~")
_NOTHING = (*NULL, "-", "--", "none", "nil", "n/a")
# AD&D prints a grade. Each is read as the lowest score that it covers.
_INTELLIGENCE_BY_GRADE = {
    "animal": 1, "semi": 2, "low": 5, "average": 8, "very": 11, "high": 13, "exceptional": 15, "genius": 17,
    "supra": 19, "godlike": 21,
}  # fmt: skip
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
        return tidy(text) in NULL
    return tidy(text) in _NOTHING


@lru_cache(maxsize=8192)
def parse(field: str, text: str) -> Value:
    """Read a field's value. A field that we do not know is a number or a word, for house rules."""
    if field == "hit_dice_bonus":
        return parse_hit_dice(text).bonus
    form = KEPT[field].form if field in KEPT else "text"
    return _PARSERS.get(form, _number_or_word)(tidy(text))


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
    """Read a number, which a remark may follow. Dice or a range stand for their average."""
    figure = re.sub(r"\(.*|;.*|\b(hp|each)\b", "", text).strip()
    if re.match(r"[0-9]+ ?d[0-9]", figure):
        return parse_hit_dice(text).average
    if ends := re.fullmatch(r"([0-9]{1,6}) ?(?:-|to) ?([0-9]{1,6})", figure):
        lowest, highest = int(ends[1]), int(ends[2])
        if lowest <= highest:
            return (lowest + highest) // 2
    hp = _leading_number(text)
    if re.match(r"[0-9]+(?: ?(?:[-+x×*/,]|to|or)? ?(?<![0-9])[0-9]| total)", figure):
        raise MoraleError(f"'{text[:40]}' is not the hit points of one creature; give one number, or dice")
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
    if text in _NOTHING or re.match(r"non\b|mindless|ø|-+(?:$| [(*])|none\b", text):
        return 0
    if "(" not in text and (grade := re.match("|".join(_INTELLIGENCE_BY_GRADE), text)):
        return _INTELLIGENCE_BY_GRADE[grade[0]]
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


_PARSERS: dict[Form, Callable[[str], Value]] = {
    "hit dice": lambda text: parse_hit_dice(text).count,
    "hit points": _hit_points,
    "type": _type,
    "size": _size,
    "intelligence": _intelligence,
    "ability": _ability,
    "bonus": _leading_number,
    "bonus or zero": _leading_number,
    "whole number": _leading_number,
    "yes or no": _yes_or_no,
}

PARSED = (*(name for name, field in KEPT.items() if field.form in _PARSERS), *WRITTEN_IN)
"""The fields whose values have a form of their own, which `monsters validate` checks."""
