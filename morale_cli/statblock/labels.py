"""Where the printed value of each field ends, and which field a printed label spells."""

from typing import NamedTuple

from morale_cli.bestiary.fields import FIELDS, SIZES, TYPE_PATTERN, Form
from morale_cli.words import words

_BRACKETS = r"(?:\s?\((?:[^()]|\([^()]*+\))*+\))"
_SIGNED = r"[+-]\s?[0-9]{1,2}(?![0-9])"
_ABILITY_NAME = r"(?:str|dex|con|int|wis|cha)[a-z]*\.?"
_UNSTATED = r"varies|variable|special|see\s(?:below|text)"

# In `ML 8 (leader: HD 2, hp 12)`, the brackets hold another monster and no other score.
_OTHER_SCORES = rf"(?!\s?\([^():]{{1,30}}: (?-i:AC|HD)\b){_BRACKETS}|\s?\[[0-9][^\[\]]*+\]"
# A lone letter stays with its number, so that a misprint such as `1O` is refused and not read as 1.
_MORALE = rf"[+-]?[0-9]+(?:[d.+-][0-9]+)*(?:\s?%|[a-z](?![a-z]))?(?:{_OTHER_SCORES})?"
_MORALE_WORDS = r"[a-z]+(?:\s[a-z]+)?\.?\s?\([0-9][^()]*+\)|fearless|never[\s-](?:checks|fights)"
_DICE = (
    r"(?:(?:[½¼⅓⅛¾]|1/[0-9])\s?d[0-9]+|(?:[0-9]\s?)?[½¼⅓⅛¾]|[0-9] 1/2(?![0-9])|[0-9]+(?:[./][0-9]+)*(?:d[0-9]+)?)\**"
)
_HIT_DICE = (
    rf"{_DICE}(?:\s?(?:\+\s?-?|-|to\s|or\s|plus\s)\s?{_DICE}){{0,8}}"
    rf"(?:\s?(?:hp|hit\spoints?)\b(?![:=\s]*[0-9]))?{_BRACKETS}?\**"
)
TIMES = r"\s?\(?[xX×]\s?([1-9][0-9]{0,2})(?![0-9d'’%+-])\)?"
"""How many there are of what stands before it: `x3`, `×3` or `(x3)`."""
# In `hp 8, 3, 2 claws` the last number belongs to what follows it.
_ENDS_A_NUMBER = (
    r"(?![0-9d'’%+-]|\s?[×x]"
    r"|[ \v](?!each|and\s[0-9])(?-i:[a-z]|STR|DEX|WIL|(?:HD|XP|[CSEGP]P)\b(?![:\s]*[0-9])))"
)
_HP_TIMES = rf"(?:\s?[x×]\s?[1-9][0-9]{{0,2}}{_ENDS_A_NUMBER}|\s?\([x×]\s?[1-9][0-9]{{0,2}}\))"
_NEXT_HP = rf"(?:\s?[,/]\s?(?:and\s)?|\s(?:and|&)\s)[0-9]{{1,3}}(?:{_HP_TIMES}|{_ENDS_A_NUMBER})"
# A semicolon or a space also stands between figures, so a number after one must have no words of its own.
_NEXT_HP_ALONE = (
    rf"(?:;\s?| )[0-9]{{1,3}}{_HP_TIMES}?"
    r"(?=(?: [0-9]{1,3}){0,50}(?:[,;)\n]|\.(?![0-9])|$|\sand\s[0-9]|\s(?:ML|AC|HD|MV):?\s[0-9]))"
)
# Some modules print a row of boxes to tick after each creature's hit points.
_NEXT_HP_WITH_BOXES = r"\s?[☐□❏❑][☐□❏❑\s]*+[0-9]{1,3}(?=\s?[☐□❏❑])"
_HIT_POINTS = (
    r"(?:[0-9]*d[0-9]+(?:\s?[+-]\s?[0-9]+)?(?:\seach)?|[0-9]+(?:-|\sto\s)[0-9]+(?![0-9d-])(?:\seach)?"
    rf"|[0-9]+{_HP_TIMES}?(?:{_NEXT_HP}|{_NEXT_HP_ALONE}|{_NEXT_HP_WITH_BOXES})*(?:\seach{_HP_TIMES}?)?){_BRACKETS}?"
)
_SAVE_COLUMN = rf"(?:[\s|]+{_SIGNED}| \| [0-9]{{1,2}}(?![0-9]))?"
BONUSES_IN_BRACKETS = r"\s?\([+-]?\s?[0-9]+(?:\s?/\s?[+-]?[0-9]+)?\)"
# A score, a score with its modifier, a score with its modifier and its save, or a modifier alone.
_ABILITY = rf"(?:[0-9]{{1,2}}(?![0-9d])(?:{BONUSES_IN_BRACKETS}|[\s|]+{_SIGNED}{_SAVE_COLUMN})?|{_SIGNED}|-+(?![\w-]))"
_INTELLIGENCE = rf"{_ABILITY}|[a-z-]+(?:\s[a-z-]+){{0,3}}\s?\([0-9][^()]*+\)|non\b|mindless|ø"
_ONE_SAVE = rf"{_ABILITY_NAME}:?\s?{_SIGNED}"
_SAVES = rf"{_ONE_SAVE}(?:\**{_BRACKETS}?[,;]?\s?(?:and\s)?{_ONE_SAVE})*"
_SIZE = rf"(?:{'|'.join(SIZES)}|(?-i:[TSMLHG]))\b"
NUMBER = r"[+-]?[0-9½¼][0-9d/+-]*"

_ANY_SIZE = f"(?:{'|'.join(SIZES)})"
SIZE_AND_TYPE = (
    rf"{_ANY_SIZE}(?:-size)?(?:\sor\s(?:{_ANY_SIZE}|smaller))?,?\s(?:swarm\sof\s{_ANY_SIZE}\s)?{TYPE_PATTERN}"
    r"(?:\s?\([^()]*+\))?"
)
"""A type line, such as `Small humanoid (goblinoid)`."""


class Label(NamedTuple):
    """One label. `field` is our name for it, and is empty for a label that only shows that a block goes on."""

    field: str
    spellings: str
    value: str = NUMBER
    is_key: bool = False  # a monster has it once, so a second one belongs to another monster
    takes_words: bool = False  # words may follow it with no colon between


_PRINTED_FORMS: dict[Form, str] = {
    "name": r"(?!)",
    "morale": f"{_MORALE}|{_MORALE_WORDS}",
    "hit dice": f"{_HIT_DICE}|{_UNSTATED}",
    "hit points": _HIT_POINTS,
    "armour": f"{NUMBER}{_BRACKETS}?|{_UNSTATED}",
    "ability": _ABILITY,
    "intelligence": _INTELLIGENCE,
    "bonus": _SIGNED,
    "bonus or zero": rf"{_SIGNED}|0\b",
    "saves": f"{_SAVES}|{NUMBER}",
    "initiative": f"{NUMBER}{_BRACKETS}?",
    "size": _SIZE,
    "checks": r"checks?\b|(?=[.,;])",
}

LABELS = (
    *(
        Label(field.name, field.labels, _PRINTED_FORMS.get(field.form, NUMBER), field.is_key, field.takes_words)
        for field in FIELDS
        if field.labels
    ),
    # A lone M is as often a movement, so it takes only what could be a B/X morale.
    Label("morale", "m", value=rf"(?:1[0-2]|[2-9])(?![0-9'’\"”]){_BRACKETS}?", is_key=True),
)

TYPE_LINE = Label("type", "", is_key=True)
"""A size and a type, such as `Small humanoid (goblinoid)`, which are printed with no label."""

SECTION_TITLES = frozenset(
    title.strip()
    for title in """
    stat, stats, statistics, base statistics, stat block, statblock, stat line, game stats, game statistics,
    combat stats, combat, attribute, attributes, ability, abilities, ability scores, characteristic, characteristics,
    value, score, mod save, mod save mod save mod save, defense, defenses, defence, offense, offence, tactics, ecology,
    trait, traits, special abilities, actions, bonus actions, reactions, legendary actions, lair actions, spells,
    spells known, spells prepared, spell like abilities, spellcasting, special attacks, special qualities, features,
    description, appearance, lore, note, notes, source text, each, all,
    monster, monsters, creature, creatures, bestiary, encounter, npc, npcs, enemies
    """.split(",")  # noqa: SIM905
)
"""Headings and lead-ins that belong to a stat block, and are never a monster's name."""

_LABEL_BY_SPELLING = {
    "".join(words(spelling)): label for label in LABELS for spelling in label.spellings.split(",") if spelling != "m"
}


def label_spelled(text: str) -> Label | None:
    """Find the label that a whole text spells, such as a table's heading `Hit Dice:` or `HP (average)`."""
    label = _LABEL_BY_SPELLING.get("".join(words(text[:60])))
    if label is None and "(" in text:
        label = _LABEL_BY_SPELLING.get("".join(words(text[:60].partition("(")[0])))
        if label and label.field == "morale":
            return None  # `Morale (in lair)` is not the usual morale
    return label


def is_section_title(text: str) -> bool:
    """Tell whether a heading only divides a stat block, as `Actions` does."""
    return " ".join(words(text)) in SECTION_TITLES
