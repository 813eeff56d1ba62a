"""Markdown notes. Most notes in a vault have no monster, so a quick look comes before any parsing."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from morale_cli.bestiary.model import Entry
from morale_cli.files.text import Text

_LINES_LOOKED_AT = 2_000
_STATBLOCK_FENCE = r"(?m)^```statblock\n(?:(?!\s*```).*\n)*+```"
# A key may only name its monsters: after a room's number, under the heading of a table, or with a count in bold.
_SIGN_OF_A_KEY = (
    r"(?m)^(?:#+ (?:Room |Area )?[A-Z]?[0-9]{1,3}[a-z]?[.:) ]|\**(?:Room|Area) [A-Z]?[0-9]|[0-9]+\. \*\*[A-Z]"
    r"|#.*(?:[Ww]andering|[Ee]ncounter)|\| *[0-9]?d[0-9]+ *\||.*\*\*[0-9][0-9d+-]* [A-Za-z])"
)

# Every stat block has one of these labels before a figure. The pattern is matched against a note's outline.
_LABEL_BEFORE_A_FIGURE = (
    rb" (?:(?:ml|mor|morale?)(?: +[a-z]+){0,2} *0|(?:ml|morale?) +(?:fearless|never)|wil[ 0]|statblock"
    rb"|(?:h[dp]s?|[dp]v|hit *(?:di|p)[a-z]*|wis|wisdom|ch[ar]|charisma|will|willpower|stats) *0)"
)


def _outline_table() -> bytes:
    """Make the table that gives a note's outline: small letters, 0 for what may begin a figure, and spaces."""
    table = bytearray(b" " * 256)
    for byte in range(256):
        if bytes([byte]).isalpha():
            table[byte] = ord(chr(byte).lower())
        elif byte in b"0123456789:=|<]\xbc\xbd":  # the last two end the signs for a quarter and a half
            table[byte] = ord("0")
    return bytes(table)


_TO_OUTLINE = _outline_table()


def read(text: Text) -> Iterator[Entry]:
    """Give the monsters, encounters and problems of a note."""
    opening = list(islice(text.lines, _LINES_LOOKED_AT))
    reads_prose = True
    if len(opening) < _LINES_LOOKED_AT:
        whole_note = "".join(opening)
        if not may_hold_entries(whole_note):
            return
        if "```statblock" in whole_note:
            reads_prose = may_hold_entries(_prose_of(whole_note))

    from morale_cli.statblock.note import Note

    yield from Note(text.name, chain(opening, text.lines), reads_prose=reads_prose).entries()


def _prose_of(note: str) -> str:
    """Give what a note has besides its front matter and its `statblock` fences."""
    if note.startswith("---\n"):
        note = note.partition("\n---\n")[2] or note
    return re.sub(_STATBLOCK_FENCE, "", note)


def may_hold_entries(note: str) -> bool:
    """Look for an encounter's code, a sign of a room key, or a label without which there can be no stat block."""
    if "encounter" in note and re.search(r"[`~] *encounter", note):
        return True
    outline = f" {note} ".encode(errors="replace").translate(_TO_OUTLINE)
    return (
        re.search(_LABEL_BEFORE_A_FIGURE, outline.replace(b"0", b"0 ")) is not None
        or re.search(_SIGN_OF_A_KEY, note) is not None
    )
