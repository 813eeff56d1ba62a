"""Numbers and names as people write them."""

import re
import unicodedata
from collections.abc import Iterable, Sized
from fractions import Fraction

from morale_cli import limits
from morale_cli.errors import MoraleError

_DASHES = str.maketrans("−–—‑‐", "-----")
_WORD = re.compile(r"[^\W_]+")


def plain_dashes(text: str) -> str:
    """Turn each minus sign and each kind of dash into a hyphen."""
    if text.isascii():
        return text
    return text.translate(_DASHES)


def whole_number(text: str) -> int | None:
    """Read `7`, `+3`, `−2` or a spreadsheet's `7.0`. Return None for anything else."""
    match = re.fullmatch(r"([+-]?[0-9]{1,6})(?:[.,]0{1,2})?", plain_dashes(text.strip()))
    return int(match[1]) if match else None


def words(text: str) -> list[str]:
    """Split a name into its words, without case, accents or punctuation."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(char for char in letters if not unicodedata.combining(char))
    return _WORD.findall(text.casefold())


def slug(text: str) -> str:
    """Write a name as an id: `Giant Rat` is `giant-rat`."""
    return "-".join(words(text))


def number(value: int | Fraction) -> str:
    """Write a number for people, with a true minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    """Write a modifier: `+1`, `0` or `−1`."""
    if value > 0:
        return f"+{value}"
    return number(value)


def counted(count: int, noun: str) -> str:
    """Write `1 monster` or `2,000 monsters`."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def with_counts(groups: Iterable[tuple[str, int]]) -> str:
    """Write names and their counts: `3 × Orc, 1 × Ogre`."""
    return ", ".join(f"{count} × {name}" for name, count in groups)


def verb_for(forms: tuple[str, str], subjects: Sized) -> str:
    """Choose the singular or the plural of a verb."""
    singular, plural = forms
    return plural if len(subjects) > 1 else singular


def answer_in(verdict: str) -> str:
    """Give a verdict without what explains it: `is hostile`, of `is hostile: may attack`."""
    return verdict.partition(":")[0]


def first_clause(verdict: str) -> str:
    """Give what can be seen of a verdict: `holds`, of `holds, and checks no more`."""
    return answer_in(verdict).partition(", and ")[0]


def tidy(typed: str) -> str:
    """Give a value in small letters, with plain dashes and single spaces. One that is too long is refused."""
    if len(typed) > limits.FIELD_CHARS:
        raise MoraleError(f"'{typed[:40]}…' is over the limit of {limits.FIELD_CHARS} characters; shorten it")
    return " ".join(plain_dashes(typed).lower().split())


def capitalized(name: str) -> str:
    """Give a name a first capital, and leave the rest as it is."""
    return name[:1].upper() + name[1:]
