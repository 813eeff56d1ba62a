"""The smallest parts of a line: its words, counts, rolls, and names of several words."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from morale_cli import dice
from morale_cli.errors import UsageError
from morale_cli.words import plain_dashes, whole_number

Words = str | Sequence[str]
"""A phrase as it is typed, or its words one by one."""

IsName = Callable[[str], bool]

ALL = "all"
ARTICLES = ("a", "an", "the")
VERSUS = ("vs", "vs.", "versus")
MOST_WORDS_IN_A_NAME = 6

# A quotation begins a word or follows "=", and ends a word. Any other quotation mark is text, as in O'Brien.
_WORD = r"""(\S*?=|)(?:"([^"]*)"|“([^”]*)”|'(.*?)'|‘(.*?)’)(?=\s|$)|(\S+)"""


def split_line(line: str) -> list[str]:
    """The words of a line. Quotes hold words together, and an apostrophe inside a word is only text."""
    if not any(mark in line for mark in "\"'“‘"):
        return line.split()
    return ["".join(parts) for parts in re.findall(_WORD, line)]


def as_words(typed: Words) -> list[str]:
    if isinstance(typed, str):
        return split_line(typed)
    return list(typed)


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def is_count(word: str) -> bool:
    """Whether a word is a number or dice."""
    return is_number(word) or ((word[:1].isdigit() or word[:1] in "dD") and dice.looks_like_dice(word))


def figure_named(word: str, following: Sequence[str]) -> Literal["hp", "score"] | None:
    """Which figure of a group these words give, as `hp 7,5,6` and `morale 9` do."""
    if not following or not all(is_count(part) for part in following[0].split(",")):
        return None
    if word.lower() == "hp":
        return "hp"
    return "score" if word.lower() in ("score", "morale", "ml") else None


def is_modifier(word: str) -> bool:
    """Whether a word is a number with a sign."""
    return word[:1] in ("+", "-", "−", "–") and is_number(word[1:])


def is_roll(word: str) -> bool:
    """Whether a word is a number, or a sum such as `3+4`."""
    return all(map(is_number, word.split("+")))


def integer(word: str) -> int:
    value = whole_number(word)
    if value is None:
        raise UsageError(f"'{word}' is not a whole number of up to 6 digits")
    return value


def roll_total(word: str) -> int:
    """The total of real dice, given as `7` or as `3+4`."""
    faces = plain_dashes(word).split("+")
    if not all(is_number(face) or is_modifier(face) for face in faces):
        raise UsageError(f"'{word}' is not a roll; give the total, or the dice as in 3+4")
    return sum(map(integer, faces))


def longest_name(words: Sequence[str], start: int, is_name: IsName) -> int | None:
    """Where the longest known name that begins at `start` ends, if one does."""
    for end in range(min(len(words), start + MOST_WORDS_IN_A_NAME), start, -1):
        if is_name(" ".join(words[start:end])):
            return end
    return None


def without_situations(words: Sequence[str], is_situation: IsName, is_name: IsName) -> tuple[list[str], list[str]]:
    """The words that are not situations, and those that are. A word of a known name stays in that name."""
    others: list[str] = []
    situations: list[str] = []
    place = 0
    while place < len(words):
        end = longest_name(words, place, is_name)
        if end is None and is_situation(words[place]):
            situations.append(words[place])
        else:
            others += words[place : end or place + 1]
        place = end or place + 1
    return others, situations


def with_amount(words: Sequence[str], example: str) -> tuple[list[str], str]:
    """The words that say who, and the number or dice that end the line."""
    if words and is_roll(words[-1]) and not is_number(words[-1]):  # `12+7`
        words = [*words[:-1], str(roll_total(words[-1]))]
    if not words or not is_count(words[-1]):
        if len(words) > 1 and is_count(words[0]):
            who = " ".join(words[1:])
            readings = f"'{who} {words[0]}' for {words[0]} points, or '{words[0]} {who} N' for that many creatures"
            raise UsageError(f"the hit points come last: write {readings}")
        raise UsageError(f"give the hit points last, as in '{example}'")
    who_words = list(words[:-1])
    if who_words and who_words[-1].lower() == "for":
        who_words.pop()
    return who_words, words[-1]
