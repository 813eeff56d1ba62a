"""Joining lines into paragraphs, and telling a line that wraps from a line that ends."""

import re
from bisect import bisect_right
from itertools import pairwise

from morale_cli.statblock.counts import COUNT
from morale_cli.statblock.labels import label_spelled
from morale_cli.statblock.page.pieces import Line
from morale_cli.statblock.vocabulary import SMALL_WORDS
from morale_cli.words import plain_dashes

WRAP = "\v"
"""In a paragraph's text, this stands for a line end that seems to be only where the line was full."""

# A full stop after an abbreviation, or before a small letter or a bracket, does not end a sentence.
SENTENCE_END = (
    r"(?<!\bMr)(?<!\bMrs)(?<!\bSt)(?<!\bDr)(?<!\bSgt)(?<!\bCapt)(?<!\bLt)"
    r"[.!?][\"'”’]?(?:\s+(?![a-z(\s])|\s*$)"
)

_NEW_STAT_LINE = re.compile(r"(?:[0-9][0-9d+-]* )?[A-Z](?:[a-z]{1,3}\. )?[^:.]{0,60}: (?:AC|HD|ML|hp|HP|Init)\b")
_BULLET = re.compile(r"[•▶►] ?|[-*] (?![0-9]+[),;])")
_USUAL_LINES = 500


class Paragraph:
    """Lines joined into one text, with a newline where a line ends and `WRAP` where it wraps."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._starts = [0]
        self.bold = {stretch for line in lines for stretch in line.bold}
        self.italic = {stretch for line in lines for stretch in line.italic}
        parts = [lines[0].text]
        if len(lines) > 1:
            width = max(len(line.text) for line in lines)
            for above, line in pairwise(lines):
                self._starts.append(self._starts[-1] + len(above.text) + 1)
                parts.append(WRAP if _wraps(above, line, width) else "\n")
                parts.append(line.text)
        self.text = plain_dashes("".join(parts))

    def line_at(self, position: int) -> int:
        """Give the number, in its file, of the line that holds a position of the text."""
        return self._lines[bisect_right(self._starts, position) - 1].number


def begins_afresh(lines: list[Line], line: Line) -> bool:
    """Tell whether the lines so far can be read without this one, so that a long list is not held in memory."""
    is_new_stat_line = _NEW_STAT_LINE.match(line.text) is not None
    if not is_new_stat_line and len(lines) <= _USUAL_LINES:
        return False
    if _is_complete(lines[-1]):
        return line.text[0].isupper() or (is_new_stat_line and lines[-1].text.endswith((".", "☐")))
    return is_new_stat_line and len(lines) > _USUAL_LINES


def _is_complete(line: Line) -> bool:
    """Tell whether a line ends with a full stop or a figure, so that no name can run on from it."""
    if line.ends_here or line.text[-1] in ".)0123456789":
        return True
    last_item = line.text.replace(";", ",").rpartition(", ")[2]
    return last_item[:2].isupper() and label_spelled(last_item.partition(" ")[0]) is not None and "." not in last_item


def _ends_with_a_plain_word(line: Line) -> bool:
    """Tell whether a line that has figures ends with a small word that cannot lead up to a name."""
    word = line.text.rpartition(" ")[2]
    if not word.islower() or word in SMALL_WORDS or re.fullmatch(COUNT, word):
        return False
    return _NEW_STAT_LINE.match(line.text) is not None


def _wraps(above: Line, line: Line, width: int) -> bool:
    """A line wraps if it stops in mid-phrase, or if the next word would not have fitted on it."""
    if above.ends_here or _BULLET.match(line.text):
        return False
    if above.text.endswith((",", ";", "(")) or line.text.startswith("("):
        return True
    if _NEW_STAT_LINE.match(line.text) and _ends_with_a_plain_word(above):
        return False
    label, colon, _ = line.text[:30].partition(":")
    if colon and label_spelled(label) and label[0].isupper():
        return False
    if above.text.rpartition(" ")[2] in SMALL_WORDS:
        return True
    next_word = line.text.partition(" ")[0]
    needed = len(above.text) + 1 + len(next_word)
    if line.text[0].islower():
        return needed > width * 2 // 3  # in a book, letters differ in width
    return needed > width
