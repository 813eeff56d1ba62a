"""Finding the figures in a paragraph: each label, with its value."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from morale_cli.bestiary.fields import SIZES
from morale_cli.statblock.labels import BONUSES_IN_BRACKETS, LABELS, SIZE_AND_TYPE, TYPE_LINE, Label, label_spelled
from morale_cli.statblock.page.paragraphs import SENTENCE_END, WRAP

_WORD = re.compile(r"(?:#|% ?)?[^\W\d_]+")
_LONG_TEXT = 200
_ALL_BUT_LETTERS_TO_SPACES = {code: " " for code in range(128) if not chr(code).isalpha()}
_SEPARATOR = r"(?![^\W\d_])\.?(?P<colon>\s?[:=]+)?[\s|]*(?:-+ (?=[0-9]+(?![0-9]* ?\([+-])))?"
_TYPE_LINE = rf"{SIZE_AND_TYPE}(?=[,;.)*\n\v]|$|[\s-](?-i:[A-Z])|\s-)"
_ALIGNMENT_BEFORE = r"(?:^|[\n\v:,;(|] ?|- )((?:Always |Usually |Often )?(?:[LNC][GNE]|N)\s)?$"
# Cairn prints `6 HP, 1 Armor, 14 WIL`, with each number before its label.
_NUMBER_FIRST_LABELS = frozenset({"HP", "hp", "HD", "STR", "DEX", "WIL", "Armor", "Armour", "armor"})
_ANOTHER_NUMBER_FIRST = r",?\s[0-9]+\s(?:HP|STR|DEX|WIL|[Aa]rmou?r)\b(?![:\s]*[0-9]+(?:,|$))"
_REST_OF_A_NAME = r"(?:[ \v][\w'’()-]{1,20}){0,8}:\s(?=(?:AC|HD|ML|Init|hp|HP|Cha):?\s?[+-]?[0-9½])"
_HAS_HIT_DICE_AND_MORALE = r"[^\n]{0,30}\bHD [^\n]{1,200}\bM[Ll] [0-9]"
_ALSO_NAMES = ("Mor", "Moral", "Wil", "Will", "Wis", "Wisdom", "Cha", "Charisma", "Int", "Intelligence", "Challenge")
_OFTEN_IN_PROSE = ("morale", "hit_dice", "wis", "cha", "int")
CONDITION_WORDS = ("or", "to", "on", "if", "when", "while", "with", "in", "unless", "until", "after", "against", "vs")
"""Words that carry a value on, as in `7 on first sighting`."""
_ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_GAP = r"[\s|,]+"
_MODIFIER = r"[+-]?\s?[0-9]{1,2}"
_INITIALS = ("S", "D", "C", "I", "W", "(?:Ch|CH|X|Z)")
_ABILITY_INITIALS = _GAP.join(rf"{initial}:?\s?({_MODIFIER})" for initial in _INITIALS)
_HEADER_OF_INITIALS = _GAP.join([*_INITIALS, *[r"([+-]?[0-9]{1,2})"] * 6])
_SCORE = rf"([0-9]{{1,2}}(?:{BONUSES_IN_BRACKETS})?|[+-][0-9]{{1,2}}|-+)"
_ABILITY_HEADER = (
    _GAP.join(f"{name}[a-z]*" for name in _ABILITIES) + rf"{_GAP}(?:scores?{_GAP})?" + _GAP.join([_SCORE] * 6)
)
_ROWS_UNDER_SCORES = rf"(?:{_GAP}mod[a-z]*(?:{_GAP}{_MODIFIER}){{6}})?{_GAP}sav[a-z ]*(?:{_GAP}({_MODIFIER})){{5}}"


class Figure(Struct):
    """A label with its value, and where they are in the paragraph."""

    label: Label
    key: str  # the label as it was printed
    value: str  # empty if what follows the label is only words
    start: int
    end: int
    line: int = 0
    rest: str = ""  # the text after the value, to the end of its clause
    before: str = ""  # the text just before it, unless that is only more of the same list


@cache
def pattern(source: str, ignore_case: bool = False) -> re.Pattern[str]:
    """Compile a pattern when it is first needed. A short stat line needs few of them."""
    return re.compile(source, re.IGNORECASE if ignore_case else 0)


def _spellings_by_first_word() -> dict[str, list[tuple[str, Label]]]:
    """Index the labels by their first word, each as a pattern, with the longest spelling first."""
    spelled = [(spelling.strip(), label) for label in LABELS for spelling in label.spellings.split(",")]
    index: dict[str, list[tuple[str, Label]]] = {size: [] for size in SIZES}
    index["s"] = []
    for spelling, label in sorted(spelled, key=lambda pair: -len(pair[0])):
        first_word = _WORD.findall(spelling)[0]
        source = spelling.replace(" ", r"[\s./_-]{1,3}")
        index.setdefault(first_word, []).append((f"(?P<key>{source}){_SEPARATOR}", label))
    return index


_BY_FIRST_WORD = _spellings_by_first_word()


def figures_in(text: str) -> list[Figure]:
    """Find every figure of a paragraph, in order."""
    figures: list[Figure] = []
    done = 0
    if len(text) > _LONG_TEXT and _is_plainly_prose(text):
        return figures
    for word in _WORD.finditer(text):
        if word[0].lower() in _BY_FIRST_WORD and word.start() >= done:
            for figure in _figures_at(text, word, done):
                if figures and figure.start > done:
                    figures[-1].rest = _clause(text[done : figure.start])
                figures.append(figure)
                done = figure.end
    if figures:
        figures[-1].rest = _clause(text[done:])
    if "M:" in text or "m:" in text:
        return _without_doubtful_m(figures)
    return figures


def _is_plainly_prose(text: str) -> bool:
    """Tell, without visiting each word, that a text has none that could begin a label."""
    if not text.isascii() or "#" in text or "%" in text:
        return False
    return _BY_FIRST_WORD.keys().isdisjoint(text.lower().translate(_ALL_BUT_LETTERS_TO_SPACES).split())


def starts_line(text: str, position: int) -> bool:
    """Tell whether a position is at the start of a printed line, or just after its bullet."""
    before = text[max(0, position - 3) : position].rstrip(" ").removesuffix("-").rstrip("•*")
    return not before or before[-1] in ("\n", WRAP)


def _without_doubtful_m(figures: list[Figure]) -> list[Figure]:
    """`M:` is a morale only among other labels, and only where no plainer label is. Elsewhere it is a movement."""
    others = [figure for figure in figures if figure.key not in ("M", "m")]
    if len(others) < 2 or any(figure.label.field == "morale" for figure in others):
        return others
    return [figure for figure in figures if figure.key != "m" and (figure.key != "M" or figure.value)]


def _figures_at(text: str, word: re.Match[str], done: int) -> list[Figure]:
    """Read what begins at a word that may be a label. `done` is where the figure before it ended."""
    first_word = word[0].lower()
    if first_word in SIZES:
        return _type_line(text, word.start(), done)
    if first_word in ("s", "str", "strength") and (row := list(_ability_row(text, word))):
        return row
    if word[0] in _NUMBER_FIRST_LABELS and (figure := _number_first(text, word, done)):
        return [figure]
    for source, label in _BY_FIRST_WORD[first_word]:
        if printed := pattern(source, True).match(text, word.start()):
            if _is_part_of_a_name(text, label, printed):
                return []
            return _labelled(text, label, printed)
    return []


def _labelled(text: str, label: Label, printed: re.Match[str]) -> list[Figure]:
    """Read the value after a label. Words count only where the label is plainly a label."""
    key, start = printed["key"], printed.start()
    if key in ("at", "At", "d", "m", "M") and not printed["colon"]:
        return []
    if key.islower() and not label.is_key and text.startswith(".", printed.end("key")):
        return []  # this is the last word of a sentence
    if label.field == "never_checks" and not key[0].isupper():
        return []  # in mid-sentence, this is said of others or of a special case
    if value := pattern(label.value, True).match(text, printed.end()):
        if "\n" in printed[0] and pattern(r"\n[+-]?[0-9]+\n").match(text, value.end()):
            return []  # this is the head of a column of numbers
        is_a_plain_word = len(key) > 3 and not printed["colon"] and label.field in _OFTEN_IN_PROSE
        if is_a_plain_word and _is_subject_of_a_sentence(text, value.end()):
            return []
        return [Figure(label, key, value[0], start, value.end())]
    is_abbreviation = key.isupper() and 1 < len(key) <= 4 and (label.takes_words or not label.is_key)
    is_listed = starts_line(text, start) or text[max(0, start - 2) : start] in (", ", "; ", "| ")
    if is_listed and key[0].isupper() and not label.is_key:
        # `Sv F1` and `FREQUENCY Rare` are figures, where `Speed Demon` and `ATTACK DOG` are names.
        words = r"[A-Z]{1,3}[0-9]*[,;]|[A-Z]+[0-9]" + ("|[A-Z]?[a-z]" if key.isupper() else "")
        is_abbreviation = is_abbreviation or pattern(words).match(text, printed.end()) is not None
    if (
        printed["colon"]
        or (label.takes_words and key[0].isupper() and is_listed)
        or (is_abbreviation and printed[0][-1] in " \v")
    ):
        # The space after the label is left, because the line may end there.
        return [Figure(label, key, "", start, start + len(printed[0].rstrip()))]
    return []


def _is_part_of_a_name(text: str, label: Label, printed: re.Match[str]) -> bool:
    """Tell whether a label's word is in the name before a stat line: `Giant Fly: AC 6`, `Level 2 Thief: AC 7`."""
    end_of_name = pattern(_REST_OF_A_NAME).match(text, printed.end("key"))
    if not end_of_name or label.field == "name":
        return False
    if printed["key"].lower() in ("level", "type"):
        return not (printed["colon"] and starts_line(text, printed.start()))
    if printed["key"] == "HD":
        return end_of_name[0] == ": "  # `Hound, 3 HD: AC 4`
    if not printed["key"].istitle() or any(map(str.isdigit, end_of_name[0])):
        return False
    if label.is_key and printed["key"] not in _ALSO_NAMES:
        return False
    if label.is_key and starts_line(text, printed.start()):
        return True
    if not starts_line(text, printed.start()):
        return pattern(r"[^\W\d] $").search(text, printed.start() - 2, printed.start()) is not None
    # Alone at the start of a line, it may be a real label, as in `Armor: AC 5`.
    return not printed["colon"] or pattern(_HAS_HIT_DICE_AND_MORALE).match(text, end_of_name.end()) is not None


def _is_subject_of_a_sentence(text: str, after_value: int) -> bool:
    """Tell `Morale 12 means no check` from `Morale 12 when cornered`, and from `Morale 12 hp 5`."""
    following = pattern(r"[ \v]([a-z]+)\s").match(text, after_value)
    return following is not None and following[1] not in CONDITION_WORDS and following[1] not in _BY_FIRST_WORD


def _number_first(text: str, word: re.Match[str], done: int) -> Figure | None:
    """Read `14 WIL`, if it stands in a list and not in a sentence such as `it heals 2 HP`."""
    number = pattern(r"(?<![^\s(])([0-9]{1,3})\s?$").search(text, max(done, word.start() - 4), word.start())
    label = label_spelled(word[0])
    if not number or not label:
        return None
    if not pattern(_ANOTHER_NUMBER_FIRST).match(text, word.end()):
        before = text[done : number.start()].rstrip(" ")
        is_listed = not before or before[-1] in ",;:(\n" or (before[-1] == WRAP and before[-2:-1] in ",;:")
        ending = r"[,;]" if word[0] == "HD" else r"[,;.)\n]|$|\s(?![\s:]*[+-]?[0-9]|[a-z])"
        if not is_listed or not pattern(ending).match(text, word.end()):
            return None
    return Figure(label, word[0], number[1], number.start(), word.end())


def _type_line(text: str, start: int, done: int) -> list[Figure]:
    """Read `Small humanoid (goblinoid)`, which Pathfinder prints after an alignment."""
    line = pattern(_TYPE_LINE, True).match(text, start)
    if not line or pattern(_REST_OF_A_NAME).match(text, line.end()):
        return []
    before = pattern(_ALIGNMENT_BEFORE).search(text, max(0, start - 13), start)
    if not before:
        return []
    if before[1]:
        start = max(done, before.start(1))
    return [Figure(TYPE_LINE, "type", line[0], start, line.end())]


def _ability_row(text: str, word: re.Match[str]) -> Iterator[Figure]:
    """Read six abilities at once: `S +2, D +1, …`, or their six names with the six scores below."""
    if word[0] == "S":
        row = pattern(_ABILITY_INITIALS).match(text, word.start())
        row = row or pattern(_HEADER_OF_INITIALS).match(text, word.start())
    else:
        row = pattern(_ABILITY_HEADER, True).match(text, word.start())
    if not row:
        return
    values = [value.replace(" ", "") for value in row.groups()]
    are_modifiers = word[0] == "S" or any(pattern(r"[+-][0-9]").match(value) for value in values)
    start = row.start()
    for name, value in zip(_ABILITIES, values, strict=True):
        if are_modifiers and value.isdigit():
            value = f"+{value}"
        if label := label_spelled(name):
            yield Figure(label, name, value, start, row.end())
        start = row.end()
    saves = pattern(_ROWS_UNDER_SCORES, True).match(text, row.end())
    if saves and (label := label_spelled("wis save")):
        yield Figure(label, "Wis save", saves[1], row.end(), saves.end())


def _clause(text: str) -> str:
    """Cut the text after a value at the end of its line or sentence, or where its bracket closes."""
    if len(text) < 3 and ")" not in text:
        return text
    depth = 0
    for mark in pattern(rf"[()\n|]|{SENTENCE_END}").finditer(text):
        if mark[0] == "(":
            depth += 1
        elif mark[0] == ")" and depth:
            depth -= 1
        elif not depth:
            return text[: mark.start()]
    if text.rstrip().endswith((":", "(")):  # the next monster's name is at the end
        return text[: max(text.rfind(","), text.rfind(";"), text.rfind(WRAP), 0)]
    return text
