"""Kinds of problem in a file, and the names that a problem may be hiding."""

import os
import re
from collections.abc import Iterator

from morale_cli import limits
from morale_cli.bestiary.fields import KEPT, TELLING_WORDS, field_name
from morale_cli.errors import Fault, MoraleError
from morale_cli.words import words

_LONGEST_NAME = 60
_MOST_WORDS_IN_A_NAME = 4
_ALSO_IN_PROSE = {"will", "save", "class", "score", "rating", "die", "dice", "points", "protection"}
_OF_A_FILE_OF_MONSTERS = {"statblock", "monster", "monsters", "encounter", "encounters"}


class UnrelatedFault(Fault):
    """A file in a folder that cannot be read, and shows no sign of holding monsters."""


class EncounterFault(Fault):
    """A mistake in an encounter, whose name it carries."""


class NamelessFault(Fault):
    """A printed stat block whose name could not be told. The name is likely among the words before it."""

    words_before = ""


def shows_signs_of_monsters(text: str) -> bool:
    """Tell whether text that could not be read has a word that stat blocks and encounters have."""
    signs = TELLING_WORDS - _ALSO_IN_PROSE | _OF_A_FILE_OF_MONSTERS
    return not signs.isdisjoint(words(text)) or re.search(r"(?i)hit.?(dice|points)", text) is not None


def names_mentioned(problem: MoraleError, file: str) -> list[str]:
    """List whatever could be the name of a monster that this problem has kept from being read.

    That is each short value, key, cell or heading of the bad entry, or else of the whole file.
    """
    bad_entry = getattr(problem, "entry", None)
    stem = os.path.splitext(os.path.basename(file))[0]
    text = str(bad_entry)
    if bad_entry is None:
        text = f"{stem}\n{legible_text(file)}"
    pieces: set[str] = set()
    for phrase in set(re.split(r"[\n\r\t:;|{}\[\]\"<>#*=]|\B'|'\B", text)):
        pieces.add(phrase)
        pieces.add(re.split(r" [0-9]", phrase, maxsplit=1)[0])  # a row of figures begins with its name
        pieces.update(re.split(r"[,()]", phrase))
    if isinstance(problem, NamelessFault):
        pieces.update(_runs_of_words(f"{stem} {problem.words_before}"))
    names = {piece.strip(" -,") for piece in pieces if len(piece) <= _LONGEST_NAME}
    return sorted(name for name in names if re.search(r"[^\W\d_]{2}", name) and field_name(name) not in KEPT)


def _runs_of_words(text: str) -> Iterator[str]:
    """Give each word of a text, and each run of a few words."""
    text_words = words(text)
    for start in range(len(text_words)):
        for length in range(1, _MOST_WORDS_IN_A_NAME + 1):
            yield " ".join(text_words[start : start + length])


def legible_text(file: str) -> str:
    """Return as much of a file as is legible, however damaged it is. It is searched for words, and never parsed."""
    if not os.path.isfile(file):
        return ""
    try:
        with open(file, "rb") as opened:
            data = opened.read(limits.SEARCHED_BYTES)
    except OSError:
        return ""
    return data.replace(b"\0", b"").decode("utf-8", "ignore")
