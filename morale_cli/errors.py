"""The errors that users see.

A message names a parameter as `score=`, in backticks, and the command line spells that as its flag.
"""

from collections.abc import Iterable
from difflib import get_close_matches


class MoraleError(Exception):
    """Bad data. Each message says where it is, and what would work."""

    status = 1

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


def either(words: Iterable[str], most: int = 12) -> str:
    """`a, b or c`."""
    *rest, last = words
    if len(rest) >= most:
        return f"{', '.join(rest[:most])}, …"
    return f"{', '.join(rest)} or {last}" if rest else last


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known ones, or else all."""
    known = list(known)
    if near := get_close_matches(word.lower(), known, n=3):
        return f"did you mean {either(near)}?"
    return f"use {either(known)}" if known else "there are none"


class UnknownMonster(MoraleError):
    """No bestiary has this name."""
