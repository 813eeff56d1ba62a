"""Markdown notes. Most notes in a vault have no monster, so a quick look comes before any parsing."""

from collections.abc import Iterator
from itertools import chain, islice

from morale_cli.bestiary.model import Entry
from morale_cli.files.text import Text

_LINES_LOOKED_AT = 2_000
_SIGNS = (
    b" ml ", b" mor ", b" moral", b" hd ", b" dv ", b" hp", b" pv ", b" hit di", b" hitdi", b" hit p", b" hit  ",
    b" wil ", b" wis ", b" cha ", b" chr ", b" willpower ", b" wisdom ", b" charisma ", b" fort ", b" stats ",
    b" statblock ",
)  # fmt: skip
_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else ord(" ") for byte in range(256)).lower()


def read(text: Text) -> Iterator[Entry]:
    """Give the monsters, encounters and problems of a note."""
    opening = list(islice(text.lines, _LINES_LOOKED_AT))
    if len(opening) < _LINES_LOOKED_AT and not _may_hold_entries("".join(opening)):
        return

    from morale_cli.bestiary.printed.note import Note

    yield from Note(text.name, chain(opening, text.lines)).entries()


def _may_hold_entries(note: str) -> bool:
    """Look for a word without which there can be no stat block, and for an encounter's code."""
    if "encounter" in note and ("`" in note or "~~~" in note):
        return True
    note_words = f" {note} ".encode(errors="replace").translate(_LETTERS_ONLY)
    return any(sign in note_words for sign in _SIGNS)
