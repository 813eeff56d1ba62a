"""The headings and title lines above a stat block, one of which may be its name."""

from msgspec import Struct

from morale_cli.bestiary.printed.labels import is_section_title
from morale_cli.bestiary.printed.naming import Name, as_title
from morale_cli.bestiary.printed.openings import Title
from morale_cli.bestiary.printed.pieces import Heading

_PARAGRAPHS_OF_DESCRIPTION = 4
_WORDS_OF_A_TAGLINE = 5


class _Section(Struct):
    heading: Heading
    has_monster: bool = False


class Titles:
    """Remembers what stands above the text being read. A title names one monster, and no more."""

    def __init__(self) -> None:
        self._sections: list[_Section] = []
        self._title: Title | None = None
        self._paragraphs_since_title = 0

    def heading(self) -> str | None:
        """Give the nearest heading above, whether or not it has named a monster."""
        if self._sections:
            return self._sections[-1].heading.text
        return None

    def add_heading(self, heading: Heading) -> None:
        """Enter a section. Under a heading such as `Statistics`, the name is the heading above that."""
        self._title = None
        divides_a_block = is_section_title(heading.text)
        keep = 1 if divides_a_block else 0
        if divides_a_block and not any(section.heading.level < heading.level for section in self._sections):
            return
        while len(self._sections) > keep and self._sections[-1].heading.level >= heading.level:
            self._sections.pop()
        if not divides_a_block:
            self._sections.append(_Section(heading))

    def add_title(self, title: Title) -> None:
        """Note a line that looks like a name. A long one under an unused heading is only its tagline."""
        if len(title.name.text.split()) >= _WORDS_OF_A_TAGLINE and self.name():
            return
        self._title = title
        self._paragraphs_since_title = 0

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
