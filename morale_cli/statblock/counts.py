"""How many creatures a room key gives: `six`, `2d4`, `a pair of`, `(3)`."""

import re

from morale_cli.statblock.vocabulary import DETERMINERS, PROSE_WORDS

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_COUNTS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)} | {
    "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
    "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90, "hundred": 100, "dozen": 12, "pair": 2, "trio": 3,
    "a": 1, "an": 1, "single": 1, "lone": 1,
}  # fmt: skip
_COUNT = r"[0-9]{1,4}(?:d[0-9]{1,3}(?:[+-][0-9]{1,3})?|-[0-9]{1,3})?|d[0-9]{1,3}"
COUNT_BEFORE = re.compile(rf"({_COUNT}) ?[x×]?")
COUNT_AFTER = re.compile(rf" ?(?:\([x×]?({_COUNT})\)|[x×] ?([0-9]{{1,4}}))$")


def leads_a_name(word: str) -> bool:
    """Tell whether a word is an article or a count, which stands before a name and is no part of it."""
    return word.lower() in DETERMINERS or word in ("x", "×") or count_of(word) is not None


def count_of(word: str) -> str | None:
    """Read `6`, `2d4`, `3×`, `six` or `twenty-four` as a count."""
    if digits := COUNT_BEFORE.fullmatch(word):
        return digits[1]
    parts = word.lower().split("-")
    if all(part in _COUNTS for part in parts):
        return str(sum(_COUNTS[part] for part in parts))
    return None


def count_in(before: list[str]) -> str | None:
    """Find the count in the words just before a name: `six`, `a pair of`, `two dozen`, `3 hungry`."""
    before = [word.lower() for word in before[-4:] if word not in ("x", "×")]
    if before[-2:] in (["pair", "of"], ["trio", "of"]):
        before.pop()
    while before and count_of(before[-1]) is None:
        skipped = before.pop()
        if skipped in PROSE_WORDS or skipped in DETERMINERS:
            return None
    if not before:
        return None
    if before[-3:] == ["half", "a", "dozen"]:
        return "6"
    count = count_of(before[-1])
    if len(before) > 1 and before[-2] in _COUNTS and before[-1] in _COUNTS:
        first, second = _COUNTS[before[-2]], _COUNTS[before[-1]]
        if before[-1] in ("dozen", "hundred"):
            return str(first * second)
        if first >= 20:
            return str(first + second)
    return count
