"""Gathering figures into blocks, so that no monster is ever given another's figure."""

from morale_cli.bestiary import fright
from morale_cli.statblock.asides import Asides
from morale_cli.statblock.evidence import Block, NameInside, is_monster
from morale_cli.statblock.figures import Figure, figures_in, starts_line
from morale_cli.statblock.labels import is_section_title
from morale_cli.statblock.naming import Name
from morale_cli.statblock.openings import Lead, Opening, has_stop, opening_of
from morale_cli.statblock.page.paragraphs import WRAP, Paragraph
from morale_cli.statblock.page.pieces import Heading
from morale_cli.statblock.titles import Title, Titles

_OPEN_A_BLOCK = ("type", "ac", "hp", "hit_dice", "morale")
"""The fields of which one comes first among the key figures of a stat block, in every style."""

_LONGEST_LEAD_IN = 150  # characters
_LONGEST_BLOCK = 1_000  # figures; far past this, a block has ended and the rest is another's


class BlockFinder:
    """Takes a page a heading or a paragraph at a time, and puts each monster in `found` when it is complete."""

    def __init__(self, *, typed: bool) -> None:
        self.found: list[Block] = []
        self.titles = Titles()
        self._typed = typed
        self._block: Block | None = None
        self._asides = Asides(typed=typed)

    def add_heading(self, heading: Heading) -> None:
        """A heading ends the block above it, unless it only divides that block."""
        if not is_section_title(heading.text):
            self.finish()
        self.titles.add_heading(heading)

    def add_paragraph(self, paragraph: Paragraph) -> None:
        """Give each figure of a paragraph to the block that it belongs to."""
        text = paragraph.text
        figures = figures_in(text)
        if self._block and self._block.lead is Lead.COLON and not (figures and figures[0].start == 0):
            self.finish()  # a stat line does not go on past a paragraph of prose
        position = 0
        for figure in figures:
            figure.line = paragraph.line_at(figure.start)
            self._note_traits(text[position : figure.start])
            if text[figure.start - 1 : figure.start] == "\n" and text.startswith(":", figure.start + len(figure.key)):
                self._asides.end_all()  # a bracket that was left open ends with its line
            gap_start = self._asides.close_brackets(text, position, figure.start)
            opening = opening_of(paragraph, gap_start, figure.start, after_value=0 < position == gap_start)
            if _is_only_a_word(text, figure, opening) and not self._asides.any_are_open():
                continue
            if opening.lead is not Lead.LIST:
                self.titles.look_between(paragraph, gap_start, figure.start)
                figure.before = text[max(0, figure.start - _LONGEST_LEAD_IN) : figure.start]
            if opening.lead is Lead.BRACKET:
                opening = self._bracket_opening(opening, text[position : figure.start])
            position = figure.end
            if opening.lead is Lead.SENTENCE and not figure.value:
                continue
            is_aside = self._asides.take(figure, opening)
            self._collect_asides()
            if not is_aside:
                self._asides.sentence_has_monster = False
                self._place(figure, opening, begins_line=starts_line(text, figure.start))
        self._note_traits(text[position:])
        self._asides.close_brackets(text, position, len(text))
        self._asides.end_all()
        self._collect_asides()
        self.titles.look_between(paragraph, position, len(text))
        self.titles.end_paragraph()

    def finish(self) -> None:
        """End the open block."""
        if self._block:
            if is_monster(self._block, typed=self._typed):
                self.found.append(self._block)
            self.found.extend(self._block.inner)
        self._block = None

    def _note_traits(self, prose: str) -> None:
        if self._block and fright.has_advantage(prose):
            self._block.is_brave = True

    def _bracket_opening(self, opening: Opening, gap: str) -> Opening:
        """A bracket that begins a line takes its name from a title above. The line of a sentence is none."""
        if has_stop(gap):
            self._asides.sentence_has_monster = False
        title = self.titles.name()
        follows_prose = gap.rpartition("(")[0].endswith(WRAP)
        if opening.name is None and opening.begins_line and title and not follows_prose:
            opening = Opening(Lead.BRACKET, title)
            self.titles.use()
        return opening

    def _collect_asides(self) -> None:
        """Monsters in asides wait for the block that they interrupted, so that all keep their order."""
        monsters, remarks = self._asides.monsters, self._asides.remarks
        if not monsters and not remarks:
            return
        self._asides.monsters, self._asides.remarks = [], []
        if self._block and len(self._block.inner) >= _LONGEST_BLOCK:
            self.finish()
        if self._block is None:
            self.found.extend(monsters)
            return
        self._block.inner.extend(monsters)
        for figure in remarks:
            if figure.line == self._block.figures[-1].line and figure.label.field not in self._block.stated():
                self._block.add(figure)

    def _place(self, figure: Figure, opening: Opening, *, begins_line: bool) -> None:
        """Add a figure to the open block, or begin another block with it."""
        title = self.titles.take_new_title()
        if self._block and self._ends_block(self._block, figure, opening, title):
            self.finish()
        if self._block is None:
            self._block = self._new_block(figure, opening)
            self._block.add(figure)
        else:
            place = len(self._block.figures)
            if opening.name and (figure.label.is_key or opening.name.text[0].isupper()):
                self._block.name_inside = NameInside(place, opening.name)
            elif title and (title.name != self._block.name or self._block.has_body()):
                self._block.name_inside = NameInside(place, title.name, is_sure=title.stands_apart)
            self._add_or_cut(self._block, figure, is_set_apart=begins_line or opening.name is not None)
        if figure.value and figure.label.field in ("morale", "hit_dice", "hp"):
            self.titles.use()

    def _ends_block(self, block: Block, figure: Figure, opening: Opening, title: Title | None) -> bool:
        if opening.lead is Lead.COLON or len(block.figures) >= _LONGEST_BLOCK:
            return True
        if figure.label.field == "name":
            return "name" in block.first_at or is_monster(block)
        if opening.lead is Lead.WORDS:
            return not block.has_key_figure() or (figure.label.is_key and is_monster(block))
        if title is None or block.lead is not Lead.LINE or block.has_key_figure():
            return False
        return title.stands_apart or block.name is None or not block.figures[-1].value

    def _new_block(self, figure: Figure, opening: Opening) -> Block:
        if opening.lead is Lead.COLON or (opening.lead is Lead.WORDS and (figure.label.is_key or figure.value)):
            return Block(opening.lead, opening.name)
        return Block(Lead.LINE, self.titles.name() or opening.name)

    def _add_or_cut(self, block: Block, figure: Figure, *, is_set_apart: bool) -> None:
        """Add a figure. If it shows that another monster has begun, cut the block where that one began."""
        field = figure.label.field
        earlier = block.get(field)
        inside = block.name_inside
        block.add(figure)
        if inside and inside.place == len(block.figures) - 1 and _only_goes_on(block, figure):
            inside.is_sure = False
        if not (figure.value and figure.label.is_key):
            return
        if inside and inside.is_sure and field in _OPEN_A_BLOCK and not _is_only_an_introduction(block, inside):
            self._cut(block, inside.place, inside.name)
        elif earlier and earlier.value:
            if field in ("ac", "hp", "will_save") and not is_set_apart:
                return  # this is an armour class for a special case, or the like
            if inside and inside.place > block.first_at[field]:
                self._cut(block, inside.place, inside.name)
            elif field in ("morale", "hit_dice") or (is_set_apart and field in _OPEN_A_BLOCK):
                self._cut(block, _first_repeat(block), self.titles.name())
        elif inside and field != "int":
            inside.is_sure = False  # a block would not have begun with this figure; AD&D begins with Int

    def _cut(self, block: Block, place: int, name: Name | None) -> None:
        """End a block before one of its figures, and begin another with the rest."""
        self._block = _block_of(block.lead, block.name, block.figures[:place])
        self._block.inner, self._block.is_brave = block.inner, block.is_brave
        self.finish()
        self._block = _block_of(Lead.LINE, name, block.figures[place:])


def _is_only_a_word(text: str, figure: Figure, opening: Opening) -> bool:
    """Tell whether a lesser label is part of a sentence or a name, as in `3 level 2 fighters`."""
    is_in_prose = opening.lead in (Lead.SENTENCE, Lead.WORDS, Lead.LINE) and not starts_line(text, figure.start)
    is_a_word = figure.key.islower() or (figure.key == "Level" and text[figure.end : figure.end + 2].strip().isalpha())
    return is_in_prose and is_a_word and figure.label.field in ("", "level")


def _only_goes_on(block: Block, figure: Figure) -> bool:
    """Tell whether a figure is a lesser one that its block lacked, so that the line above was a value's end."""
    has_a_label_to_a_line = len({other.line for other in block.figures}) == len(block.figures)
    is_new = all(other.key != figure.key for other in block.figures[:-1])
    return is_new and not figure.label.is_key and has_a_label_to_a_line


def _is_only_an_introduction(block: Block, inside: NameInside) -> bool:
    """Pathfinder prints a name and a challenge, then a race and a class, and only then the figures."""
    before = {figure.label.field for figure in block.figures[: inside.place] if figure.label.is_key and figure.value}
    return block.name is not None and before <= {"challenge", "type"}


def _block_of(lead: Lead, name: Name | None, figures: list[Figure]) -> Block:
    block = Block(lead, name)
    for figure in figures:
        block.add(figure)
    return block


def _first_repeat(block: Block) -> int:
    """Find the first figure that a monster has only once, and that the block had already."""
    for place, figure in enumerate(block.figures):
        if figure.label.is_key and figure.value and block.first_at[figure.label.field] < place:
            return place
    return len(block.figures) - 1
