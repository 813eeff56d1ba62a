"""A morale as books and people write it: `7 (9 with king)`, `Steady (11-12)`, `65%`, `veteran`."""

import re
from typing import NamedTuple

from msgspec import Struct

from morale_cli.errors import MoraleError
from morale_cli.words import slug, tidy

NEVER_CHECKS = "never-checks"
NEVER_FIGHTS = "never-fights"
FEARLESS = "fearless"
"""This word means that a monster never checks, except on a scale that has a grade of this name."""

_NO_SCORE = r"varies|variable|special|n-a|na|none|nil|see(-.*)?|"
# A number is no score if it is the start of a decimal, of dice, or of a sum or band such as `7-9`.
_NUMBER = r"([+-]?)([0-9]{1,6})(?:[.,]0+)?( ?%)?(?![0-9]|[.,][0-9]|[a-z]\b|d[0-9%]| ?[-+] ?[0-9])"
_NEVER = r"never[ -](?:checks|fights)"
_ONE_WORD = r"[^\W\d_]+(?:-[^\W\d_]+)*"
_WORDS = r"[^\W\d_]+(?:[ -][^\W\d_]+)*"
_GRADE = rf"({_WORDS})\.? ?\(([0-9]{{1,3}})(?: ?(?:-|to) ?([0-9]{{1,3}}))?\)"
_BETWEEN_SCORES = r"[()\[\];,/]|(?:\bor|^ ?to) (?=[+-]?[0-9])"
# Printed tables put dashes on both sides of a value that holds for several columns.
_BETWEEN_DASHES = r"-+ (.+) -+|-+ ?([0-9].*?) ?-+"
_SHORT_GRADES = {
    "unrel": "unreliable", "unst": "unsteady", "unstdy": "unsteady", "av": "average", "ave": "average",
    "avg": "average", "aver": "average", "std": "steady", "stdy": "steady", "elt": "elite", "champ": "champion",
    "fan": "fanatic", "fanat": "fanatic", "fanatical": "fanatic",
}  # fmt: skip
"""Other ways in which books spell the word before a band, as in `Avg (8-10)`."""


class Mark(Struct, frozen=True):
    """A number, a word, or a word with its number, before any ruleset has read it."""

    word: str | None = None
    number: int | None = None
    signed: bool = False
    percent: bool = False

    @property
    def is_fearless(self) -> bool:
        """Whether this is the bare word `fearless`, and not the grade `Fearless (19-20)`."""
        return self.word == FEARLESS and self.number is None

    def __str__(self) -> str:
        if self.number is None:
            return self.word or ""
        figure = str(self.number)
        if self.signed:
            figure = f"{self.number:+}"
        if self.percent:
            figure += "%"
        if self.word:
            return f"{self.word} ({figure})"
        return figure


class Stated(Struct, frozen=True):
    """The score, and the others that follow it, each with its condition."""

    mark: Mark
    conditional: tuple[tuple[str, Mark], ...] = ()


class _Leading(NamedTuple):
    """The mark that a text begins with, and the text after it."""

    mark: Mark
    rest: str


def parse_morale(typed: str) -> Stated:
    """Read a morale. The first score is the usual one, and any others are conditional."""
    text = tidy(typed).strip("*_'` ")
    if text.isascii() and text.isdigit() and len(text) < 4:
        return Stated(Mark(number=int(text)))
    if dashed := re.fullmatch(_BETWEEN_DASHES, text):
        text = dashed[1] or dashed[2]
    text = re.sub(r"^n[/.] ?a\b", "n-a", text)
    first = _leading_grade(text) or _leading_mark(text, word_pattern=_WORDS)
    if not first or re.fullmatch(_NO_SCORE, str(first.mark)):
        raise MoraleError(f"'{typed[:40]}' gives no score; give it one, or use `score=`")
    conditional = []
    for piece in re.split(_BETWEEN_SCORES, first.rest):
        if other := _conditional_score(piece.strip(), usual=first.mark):
            conditional.append(other)
    return Stated(first.mark, tuple(conditional))


def _leading_grade(text: str) -> _Leading | None:
    """Read a grade with its band, such as `steady (11-12)`. A band stands for its middle, rounded up."""
    match = re.match(_GRADE, text)
    if not match:
        return None
    low, high = int(match[2]), int(match[3] or match[2])
    word = slug(match[1].split()[-1])
    mark = Mark(word=_SHORT_GRADES.get(word, word), number=(low + high + 1) // 2)
    return _Leading(mark, rest=text[match.end() :])


def _leading_mark(text: str, word_pattern: str | None) -> _Leading | None:
    """Read a number, `never checks` or `never fights`, or else a word that fits the pattern."""
    if match := re.match(_NUMBER, text):
        sign, digits, percent = match.groups()
        mark = Mark(number=int(sign + digits), signed=bool(sign), percent=bool(percent))
        return _Leading(mark, rest=text[match.end() :])
    match = re.match(_NEVER, text)
    if not match and word_pattern:
        match = re.match(word_pattern, text)
    if not match:
        return None
    rest = text[match.end() :]
    if rest.strip()[:1].isdigit():
        return None
    return _Leading(Mark(word=slug(match[0])), rest)


def _conditional_score(piece: str, usual: Mark) -> tuple[str, Mark] | None:
    """Read `9 with king`, `with king: 9` or `+2 with king` as a condition and its score."""
    if match := re.fullmatch(r"(.+?) ?[:=] ?(\S+)", piece):
        piece = f"{match[2]} {match[1]}"
    # A word is a score only beside another word, as in `veteran (elite with king)`.
    found = _leading_mark(piece, word_pattern=_ONE_WORD if usual.word else None)
    if not found:
        return None
    mark = found.mark
    if mark.signed and not usual.signed and usual.number is not None and mark.number is not None:
        mark = Mark(number=usual.number + mark.number, percent=usual.percent)
    return found.rest.strip(" .*"), mark
