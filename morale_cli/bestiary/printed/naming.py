"""Finding a monster's name, and how many there are, in the words before its figures."""

import re
from itertools import pairwise

from msgspec import Struct

from morale_cli.bestiary.printed.labels import is_section_title
from morale_cli.bestiary.printed.paragraphs import SENTENCE_END, WRAP


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_COUNTS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)} | {
    "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
    "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90, "hundred": 100, "dozen": 12, "pair": 2, "trio": 3,
    "a": 1, "an": 1, "single": 1, "lone": 1,
}  # fmt: skip
_DETERMINERS = _word_set("the their its his her your our this that these those some several many each every another")
_JOINING_WORDS = _word_set("of the and or in with from on de von")
PROSE_WORDS = _word_set(
    """a an the their its his her some of and or but with by in on at to from for as into under behind near if when
    while than then plus also here there inside within is are was were be has have had having hold holds contain
    contains houses hides live lives lurk lurks sleep sleeps stand stands sit sits wait waits keep keeps leads
    commands rides summons see find meet fight use uses gain gains gets it they he she we you who which that"""
)
"""Words that show a sentence. A name in a sentence begins after the last of them."""

_NOT_CREATURES = _word_set(
    """stats statistics characteristics follows following example e.g
    Lawful Neutral Chaotic Law Chaos Good Evil Unaligned"""
)

_LONGEST_TITLE = 8
_LONGEST_PHRASE = 4
_COUNT = r"[0-9]{1,4}(?:d[0-9]{1,3}(?:[+-][0-9]{1,3})?|-[0-9]{1,3})?|d[0-9]{1,3}"
_COUNT_BEFORE = re.compile(rf"({_COUNT}) ?[x×]?")
_COUNT_AFTER = re.compile(rf" ?(?:\([x×]?({_COUNT})\)|[x×] ?([0-9]{{1,4}}))$")
_LIST_MARK = re.compile(r"^[^\w\"“(]*(?:[A-Z]?[0-9]{1,3}[a-z]?[.,)](?: |$))?")
_RATING_AFTER = re.compile(r"[ ,(-]+(?:CR|LV|Challenge|Creature) -?[0-9/]+\)?$")
_RULES_TEXT = re.compile(r"[|;]| [+][0-9]| [0-9]+d[0-9]|[0-9] ?(?:ft|gp)\b")
_CLAUSE_START = re.compile(rf"[\n;:|]|{SENTENCE_END}| - ")


class Name(Struct, frozen=True):
    """A monster's name, without any article or count."""

    text: str
    count: str | None = None


def as_title(text: str) -> Name | None:
    """Read a heading, or a line that stands alone, as a name: `PEAT STALKER`, `4. Orcs (3)`, `Vesh CR 4`."""
    text = _LIST_MARK.sub("", " ".join(text.split())).rstrip(" :.,*-")
    text = _RATING_AFTER.sub("", text)
    count = None
    if after := _COUNT_AFTER.search(text):
        text, count = text[: after.start()], after[1] or after[2]
    first, _, others = text.partition(" ")
    if others and (before := _COUNT_BEFORE.fullmatch(first)):
        text, count = others.removeprefix("x ").removeprefix("× "), before[1]
    if not any(character.isalpha() for character in text) or is_section_title(text):
        return None
    if text.isupper() and len(text) > 2:
        text = _without_capitals(text)
    return Name(text, count)


def looks_like_title(line: str) -> bool:
    """Tell whether a line could be a name standing above its stat block, and is not a sentence."""
    if len(line) > 80 or line.endswith((".", "!", "?", ",", ";", '"', "”")) or ": " in line:
        return False
    if line.startswith("(") or _RULES_TEXT.search(line):
        return False
    line_words = _LIST_MARK.sub("", line).split()
    if not 0 < len(line_words) <= _LONGEST_TITLE or line_words[0][0].islower():
        return False
    return not _reads_as_prose(line_words)


def is_capitalised(name: str) -> bool:
    """Tell whether each word that matters begins with a capital, as in `Vesh the Pale`."""
    return not any(word[0].islower() and word not in _JOINING_WORDS for word in name.split())


def name_before(text: str, *, bold: list[str], in_sentence: bool, after_value: bool) -> Name | None:
    """Find the name that a text ends with.

    `in_sentence` allows the name to be the last words of a sentence, as it is before a colon or a bracket.
    `after_value` says that the text begins just after a figure, so that its first words are that figure's.
    """
    phrase = _last_clause(text[-300:].rstrip(" \v:,.|-"), after_value)
    count = None
    if after := _COUNT_AFTER.search(phrase):
        phrase, count = phrase[: after.start()], after[1] or after[2]
    phrase_words = _LIST_MARK.sub("", phrase).split()
    if not phrase_words or phrase_words[0].startswith("(") or phrase_words[-1] in _NOT_CREATURES:
        return None
    length = _bold_length(phrase, bold) or _whole_phrase_length(phrase_words)
    if not length and in_sentence:
        length = _noun_phrase_length(phrase_words)
    if not length:
        return None
    name_words = phrase_words[-length:]
    while len(name_words) > 1 and _leads_a_name(name_words[0]):
        name_words = name_words[1:]
    name = as_title(" ".join(name_words))
    if name is None:
        return None
    return Name(name.text, count or _count_in(phrase_words[: -len(name_words)]))


def _last_clause(text: str, after_value: bool) -> str:
    start = 0
    for mark in _CLAUSE_START.finditer(text):
        start = mark.end()
    if after_value and not start:
        start = _end_of_value(text)
    return " ".join(text[start:].split())


def _end_of_value(text: str) -> int:
    """Find where a figure's words end and a name may begin: at the comma in `AL Chaotic, Hag`, or on a new line."""
    after_comma = max(text.rfind(","), text.rfind(". ")) + 1
    line_start = text.rfind(WRAP) + 1
    if not line_start or not after_comma:
        return line_start or after_comma or len(text)
    name_wraps = after_comma < line_start and is_capitalised(text[after_comma:line_start])
    if text[line_start].isupper() and not name_wraps:
        return line_start
    return after_comma


def _bold_length(phrase: str, bold: list[str]) -> int:
    """Count the words of a bold name at the end of a phrase."""
    for stretch in bold:
        stretch = _COUNT_AFTER.sub("", stretch.rstrip(" :.,"))
        if stretch and f" {phrase}".endswith(f" {stretch}") and len(stretch.split()) <= _LONGEST_TITLE:
            return len(stretch.split())
    return 0


def _whole_phrase_length(phrase_words: list[str]) -> int:
    """Count the words of a phrase that is all name, such as `Bear, Black` or `Six goblins`."""
    name_words = phrase_words
    while len(name_words) > 1 and _leads_a_name(name_words[0]):
        name_words = name_words[1:]
    longest = _LONGEST_TITLE if is_capitalised(" ".join(name_words)) else _LONGEST_PHRASE
    if len(name_words) > longest or _reads_as_prose(name_words) or name_words[0].lower() in PROSE_WORDS:
        return 0
    for word, following in pairwise(name_words):
        if _count_of(word) and following[0].islower():
            return 0
    return len(name_words)


def _noun_phrase_length(phrase_words: list[str]) -> int:
    """Count the words at the end of a sentence, back to an article, a count, a preposition or a verb."""
    if phrase_words[-1].lower() in PROSE_WORDS:
        return 0
    length = 1
    while length < len(phrase_words):
        word = phrase_words[-length - 1]
        if joined := _joined_capitals(phrase_words, length):
            length += joined
        elif word.lower() in PROSE_WORDS or _leads_a_name(word) or word[-1] in ",)":
            break
        else:
            length += 1
    if length > _LONGEST_PHRASE and not is_capitalised(" ".join(phrase_words[-length:])):
        return 0
    return length


def _joined_capitals(phrase_words: list[str], length: int) -> int:
    """Count the words that extend `Pale` to `Vesh the Pale`, or `Deep` to `Lord of the Deep`."""
    if not phrase_words[-length][0].isupper():
        return 0
    before = phrase_words[:-length]
    for joint in (["of", "the"], ["of"], ["the"]):
        if len(before) > len(joint) and before[-len(joint) :] == joint:
            first = before[-len(joint) - 1]
            if first[0].isupper() and first.lower() not in PROSE_WORDS and not _leads_a_name(first):
                return len(joint) + 1
    return 0


def _reads_as_prose(phrase_words: list[str]) -> bool:
    """Tell whether words hold a verb or the like. A joining word may stand before a capital or in brackets."""
    outside_brackets = re.sub(r"\([^()]*\)", "", " ".join(phrase_words)).split()
    for word, following in zip(outside_brackets, [*outside_brackets[1:], "."], strict=False):
        if word in PROSE_WORDS and not (word in _JOINING_WORDS and (following[0].isupper() or following == "the")):
            return True
    return False


def _leads_a_name(word: str) -> bool:
    return word.lower() in _DETERMINERS or word in ("x", "×") or _count_of(word) is not None


def _count_of(word: str) -> str | None:
    """Read `6`, `2d4`, `3×`, `six` or `twenty-four` as a count."""
    if digits := _COUNT_BEFORE.fullmatch(word):
        return digits[1]
    parts = word.lower().split("-")
    if all(part in _COUNTS for part in parts):
        return str(sum(_COUNTS[part] for part in parts))
    return None


def _count_in(before: list[str]) -> str | None:
    """Find the count in the words just before a name: `six`, `a pair of`, `two dozen`, `3 hungry`."""
    before = [word.lower() for word in before[-4:] if word not in ("x", "×")]
    if before[-2:] in (["pair", "of"], ["trio", "of"]):
        before.pop()
    while before and _count_of(before[-1]) is None:
        skipped = before.pop()
        if skipped in PROSE_WORDS or skipped in _DETERMINERS:
            return None
    if not before:
        return None
    if before[-3:] == ["half", "a", "dozen"]:
        return "6"
    count = _count_of(before[-1])
    if len(before) > 1 and before[-2] in _COUNTS and before[-1] in _COUNTS:
        first, second = _COUNTS[before[-2]], _COUNTS[before[-1]]
        if before[-1] in ("dozen", "hundred"):
            return str(first * second)
        if first >= 20:
            return str(first + second)
    return count


def _without_capitals(text: str) -> str:
    """Turn `VESH THE PALE` into `Vesh the Pale`."""
    changed: list[str] = []
    for word in text.lower().split():
        if changed and word in _JOINING_WORDS:
            changed.append(word)
        elif word in ("hd", "ii", "iii", "iv"):
            changed.append(word.upper())
        else:
            changed.append(re.sub(r"[^\W\d_]", lambda letter: letter[0].upper(), word, count=1))
    return " ".join(changed)
