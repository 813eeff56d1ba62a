"""The headings and title lines above a stat block, one of which may be its name."""

import re
from typing import NamedTuple

from msgspec import Struct

from morale_cli.statblock.labels import is_section_title
from morale_cli.statblock.naming import Name, as_title, is_capitalised, looks_like_title
from morale_cli.statblock.page.paragraphs import WRAP, Paragraph
from morale_cli.statblock.page.pieces import Heading
from morale_cli.statblock.vocabulary import SMALL_WORDS

_PARAGRAPHS_OF_DESCRIPTION = 4
_WORDS_OF_A_TAGLINE = 5
_KIND_OF_CREATURE = (
    r"\b(?:lawful|neutral|chaotic|unaligned|humanoid|monstrosity|aberration)\b|^(?:undead|beast|animal)$"
)
_SHORT_LINE = re.compile(r"(?<![^\n\v])[^\n\v]{1,80}(?=[\n\v]|$)")


class Title(NamedTuple):
    """A line that may be the name of the stat block below it."""

    name: Name
    stands_apart: bool  # it has capitals, and cannot be the end of the line above it


class _Section(Struct):
    heading: Heading
    has_monster: bool = False


class Titles:
    """Remembers what stands above the text being read. A title names one monster, and no more."""

    def __init__(self) -> None:
        self._sections: list[_Section] = []
        self._title: Title | None = None
        self._is_new = False
        self._paragraphs_since_title = 0

    def heading(self) -> str | None:
        """Give the nearest heading above, whether or not it has named a monster."""
        if self._sections:
            return self._sections[-1].heading.text
        return None

    def add_heading(self, heading: Heading) -> None:
        """Enter a section. Under a heading such as `Statistics`, the name is the heading above that."""
        self._title = None
        self._paragraphs_since_title = 0
        divides_a_block = is_section_title(heading.text)
        keep = 1 if divides_a_block else 0
        if divides_a_block and not any(section.heading.level < heading.level for section in self._sections):
            return
        while len(self._sections) > keep and self._sections[-1].heading.level >= heading.level:
            self._sections.pop()
        if not divides_a_block:
            self._sections.append(_Section(heading))

    def look_between(self, paragraph: Paragraph, start: int, end: int) -> None:
        """Note the lines between two positions that look like names."""
        for line in _SHORT_LINE.finditer(paragraph.text, start, end + 1):
            if line.end() > end or not (title := _title_of(paragraph, line, end)):
                continue
            is_tagline = _may_be_a_tagline(title.name.text)
            is_race_and_class = title.name.text[-1].isdigit() and " " in title.name.text and self.name() is not None
            if is_race_and_class or (is_tagline and self._has_fresh_name()):
                continue
            self._title = title
            self._is_new = True
            self._paragraphs_since_title = 0

    def take_new_title(self) -> Title | None:
        """Give the title line that has come since this was last asked."""
        is_new, self._is_new = self._is_new, False
        return self._title if is_new else None

    def end_paragraph(self) -> None:
        """Forget a title line that is now too far above to be a name."""
        self._paragraphs_since_title += 1
        if self._paragraphs_since_title > _PARAGRAPHS_OF_DESCRIPTION:
            self._title = None

    def name(self) -> Name | None:
        """Give the name for a stat block that begins here."""
        if self._title:
            return self._title.name
        if self._sections and not self._sections[-1].has_monster:
            return as_title(self._sections[-1].heading.text)
        return None

    def use(self) -> None:
        """Note that a monster has been found under the titles so far."""
        self._title = None
        if self._sections:
            self._sections[-1].has_monster = True

    def _has_fresh_name(self) -> bool:
        """Tell whether a name stands just above, so that a line like `Terror of the deep` only describes it."""
        return self._paragraphs_since_title == 0 and self.name() is not None


def _may_be_a_tagline(text: str) -> bool:
    """Tell whether a line may only describe a monster, as `Terror of the deep` and `Chaotic Humanoid` do."""
    if len(text.split()) >= _WORDS_OF_A_TAGLINE or not is_capitalised(text):
        return True
    return re.search(_KIND_OF_CREATURE, text.lower()) is not None


def _title_of(paragraph: Paragraph, line: re.Match[str], end: int) -> Title | None:
    """Read a line as a title. A line in italics is a description, and a line in bold is not prose."""
    if line[0] in paragraph.italic and line[0] not in paragraph.bold:
        return None
    first_word, _, others = line[0].partition(" ")
    if others and first_word in paragraph.bold and not others.startswith("("):
        return None  # a bold label with its value
    is_bold = line[0] in paragraph.bold and len(line[0].split()) <= 8 and not line[0].endswith(".")
    if not is_bold and (not looks_like_title(line[0]) or _is_part_of_a_sentence(paragraph.text, line, end)):
        return None
    name = as_title(line[0])
    if name is None:
        return None
    above = paragraph.text[max(0, line.start() - 2) : line.start()]
    may_be_wrapped = above.endswith(WRAP) and above[0].isalpha()
    return Title(name, stands_apart=is_capitalised(name.text) and not may_be_wrapped)


def _is_part_of_a_sentence(text: str, line: re.Match[str], end: int) -> bool:
    """Tell whether a short line wraps from the prose above it, or on to the prose below it."""
    if line.end() + 1 < end and text[line.end()] == WRAP and text[line.end() + 1].islower():
        return True
    if line.start() > 0 and text[line.start() - 1] == WRAP:
        last_word_above = text[max(0, line.start() - 20) : line.start()].split()[-1]
        return last_word_above in SMALL_WORDS or last_word_above.endswith((",", ";"))
    return False
