"""The smallest parts of a line: its words, numbers and rolls."""

import re
from collections.abc import Sequence

from morale_cli import dice
from morale_cli.errors import UsageError
from morale_cli.words import plain_dashes, whole_number

# A quotation begins a word or follows "=", and ends a word. Any other quotation mark is text, as in O'Brien.
_WORD = r"""(\S*?=|)(?:"([^"]*)"|“([^”]*)”|'(.*?)'|‘(.*?)’)(?=\s|$)|(\S+)"""

# The parts of `5orcs`, `cha=13`, `goblin-1`, `goblin#2,guard#3` and `troll's`.
_PART = (
    r"#[0-9][0-9–-]*(?:,[0-9][0-9–-]*)*|['’]s$|[+−-]?[0-9]+(?:[,/+–d-][0-9]+)*|×|,"
    r"|[^\W\d]+(?:(?:-|['’](?!s$))[^\W\d]+)*"
)


def split_line(line: str) -> list[str]:
    """Give the words of a line. Quotes hold words together, and an apostrophe inside a word is only text."""
    return ["".join(parts) for parts in re.findall(_WORD, line)]


def join_line(words: Sequence[str]) -> str:
    """Write words as a line that the prompt would split into the same words."""
    return " ".join(f'"{word}"' if " " in word else word for word in words)


def without_punctuation(word: str, *, is_last: bool) -> list[str]:
    """Take the marks of a sentence off a word. A comma or a question mark becomes a word of its own."""
    is_abbreviation = word.istitle() and word.endswith(".") and not is_last  # as in `St. Cuthbert`
    if " " in word or is_abbreviation:
        return [word]
    bare = word.rstrip(",;:.!?)")
    marks = word[len(bare) :]
    found = [bare.lstrip("(")]
    if "?" in marks:
        found.append("?")
    elif "," in marks or ";" in marks:
        found.append(",")
    return [part for part in found if part]


def glued_parts(word: str) -> list[str]:
    """Split a word that was typed without its spaces. One that has any other mark in it stays whole."""
    parts: list[str] = re.findall(_PART, word)
    if "".join(parts) != word and "".join(parts) != re.sub("[=:]", "", word, count=1):
        return [word]
    return parts


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def is_count(word: str) -> bool:
    """Tell whether a word is a number or dice."""
    return is_number(word) or dice.looks_like_dice(word)


def is_modifier(word: str) -> bool:
    """Tell whether a word is a number with a sign."""
    return word[:1] in ("+", "-", "−", "–") and is_number(word[1:])


def is_roll(word: str) -> bool:
    """Tell whether a word is a number, or a sum such as `3+4`."""
    return all(map(is_number, word.split("+")))


def has_dashes(word: str) -> bool:
    """Tell whether a word is written as an option."""
    return word.startswith("-") and word.lstrip("-")[:1].isalpha() and "\n" not in word


def integer(word: str) -> int:
    value = whole_number(word)
    if value is None:
        raise UsageError(f"'{word[:40]}' is not a whole number of up to 6 digits")
    return value


def worked_out(word: str) -> str | None:
    """Give a number or dice as it is, and work out `12+7` or `22/2`, rounding down. Give None for any other word."""
    if is_count(word):
        return word
    total, slash, divisor = word.partition("/")
    if not is_roll(total) or (slash and not (is_number(divisor) and integer(divisor))):
        return None
    return str(sum(map(integer, total.split("+"))) // integer(divisor or "1"))


def faces_of(roll: int | str) -> tuple[int, ...]:
    """Read real dice: a total such as `7`, or each die as in `3+4`."""
    faces = plain_dashes(str(roll)).split("+")
    if not all(is_number(face) or is_modifier(face) for face in faces):
        raise UsageError(f"'{roll}' is not a roll; give the total, or the dice as in 3+4")
    return tuple(map(integer, faces))


def number_list(text: str) -> tuple[int, ...] | None:
    """Read `2,4-6` as its numbers, or give None if it is no such list."""
    numbers: list[int] = []
    for part in plain_dashes(text).split(","):
        match = re.fullmatch(r"#?([0-9]{1,4})(?:-#?([0-9]{1,4}))?", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            return None
        numbers += range(int(match[1]), int(match[2] or match[1]) + 1)
    return tuple(numbers)
