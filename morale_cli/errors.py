"""The errors that users see.

A message names a parameter as `score=`, in backticks, and the command line spells that as its flag.
"""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Self

_ALIKE = 0.66
_MUCH_LESS_ALIKE = 0.1


class MoraleError(Exception):
    """Bad data. Each message says where it is, and what would work."""

    status = 1
    mends: tuple[dict[str, str], ...] = ()
    """Ways to mend the line. Each maps some of its words to others. The command line makes its offers from these."""

    def offering(self, typed: str, others: Iterable[str]) -> Self:
        """Note what may have been meant by some words, with the likeliest first."""
        self.mends = (*self.mends, *({typed: other} for other in others))
        return self

    def __str__(self) -> str:
        return "; ".join(self.args)


class UsageError(MoraleError):
    """A request that makes no sense, whatever the data."""

    status = 2


class Fault(MoraleError):
    """Bad data at a known place. `entry` is the bad entry itself, for a filter to pass on."""

    def __init__(
        self,
        file: str | None,
        line: int | None,
        problem: str,
        name: str | None = None,
        field: str | None = None,
        entry: object = None,
    ) -> None:
        self.file, self.line, self.problem = file, line, problem
        self.name, self.field, self.entry = name, field, entry
        place = f"{file}:{line}" if file and line else file
        super().__init__(": ".join(part for part in (place, name, field, problem) if part))

    def to_dict(self) -> dict[str, object]:
        return {"file": self.file, "line": self.line, "name": self.name, "field": self.field, "problem": self.problem}


def either(words: Iterable[str], most: int = 12) -> str:
    """`a, b or c`."""
    *rest, last = words
    if len(rest) >= most:
        return f"{', '.join(rest[:most])}, …"
    return f"{', '.join(rest)} or {last}" if rest else last


def likeness(word: str, other: str) -> float:
    """Tell how likely it is, from 0 to 1, that a word is a slip for another, or is short for it."""
    if len(word) == len(other) and sorted(word) == sorted(other):
        return 0.95
    if len(word) > 1 and other.startswith(word):
        return 0.8 + 0.1 * len(word) / len(other)
    if len(word) > 2 and f" {word} " in f" {other} ".replace("-", " "):
        return 0.7
    shorter, longer = sorted((len(word), len(other)))
    if 2 * shorter < longer or 2 * len(set(word) & set(other)) < len(set(word)) + 1:
        return 0
    matcher = SequenceMatcher(None, word, other)
    return matcher.ratio() if matcher.quick_ratio() >= _ALIKE else 0


def nearest(word: str, known: Iterable[str], at_least: float = _ALIKE) -> list[str]:
    """List up to three known words that may have been meant, with the likeliest first."""
    scores = {other: likeness(word[:100].lower(), other.lower()) for other in known}
    at_least = max(at_least, max(scores.values(), default=0) - _MUCH_LESS_ALIKE)
    return sorted((other for other in scores if scores[other] >= at_least), key=lambda other: -scores[other])[:3]


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known ones, or else all."""
    known = list(known)
    if near := nearest(word, known):
        return f"did you mean {either(near)}?"
    return f"use {either(known)}" if known else "there are none"
