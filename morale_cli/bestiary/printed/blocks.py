"""Gathering figures into blocks, so that no monster is ever given another's figure."""

from morale_cli import limits
from morale_cli.bestiary.printed.evidence import Block, is_monster
from morale_cli.bestiary.printed.figures import Figure, figures_in, starts_line
from morale_cli.bestiary.printed.labels import is_section_title
from morale_cli.bestiary.printed.naming import Name, is_capitalised
from morale_cli.bestiary.printed.openings import Lead, Opening, Title, last_title, opening_of
from morale_cli.bestiary.printed.paragraphs import Paragraph
from morale_cli.bestiary.printed.pieces import Heading
from morale_cli.bestiary.printed.titles import Titles

_ASIDES = (Lead.BRACKET, Lead.SENTENCE)
_MOST_FIGURES = 1_000


class BlockFinder:
    """Takes a page a heading or a paragraph at a time, and puts each monster in `found` when it is complete."""

    def __init__(self, *, typed: bool) -> None:
        self.found: list[Block] = []
        self.titles = Titles()
        self._typed = typed
        self._block: Block | None = None
        self._asides: list[Block] = []  # blocks in brackets or in a sentence, which interrupt the main one
        self._paragraph_has_monster = False

    def add_heading(self, heading: Heading) -> None:
        """A heading ends the block above it, unless it only divides that block."""
        if not is_section_title(heading.text):
            self.finish()
        self.titles.add_heading(heading)

    def add_paragraph(self, paragraph: Paragraph) -> None:
        """Give each figure of a paragraph to the block that it belongs to."""
        self._paragraph_has_monster = False
        position = 0
        for figure in figures_in(paragraph.text):
            figure.line = paragraph.line_at(figure.start)
            after_brackets = self._close_brackets(paragraph.text, position, figure.start)
            after_value = position > 0 and after_brackets == position
            opening = opening_of(paragraph, after_brackets, figure.start, after_value=after_value)
            title = None
            if opening.lead is not Lead.LIST:
                title = self._note_title(paragraph, after_brackets, figure.start)
            self._place(figure, opening, title, begins_line=starts_line(paragraph.text, figure.start))
            position = figure.end
        while self._asides:
            self._end_aside()
        title = self._note_title(paragraph, position, len(paragraph.text))
        if title and self._begins_another(title):
            self.finish()
        self.titles.end_paragraph()

    def finish(self) -> None:
        """End the open block."""
        if self._block:
            if is_monster(self._block, typed=self._typed):
                self.found.append(self._block)
            self.found.extend(self._block.inner)
        self._block = None

    def _note_title(self, paragraph: Paragraph, start: int, end: int) -> Title | None:
        title = last_title(paragraph, start, end)
        if title:
            self.titles.add_title(title)
        return title

    def _begins_another(self, title: Title) -> bool:
        """Tell whether a title line ends the open block, even though no figure has come twice."""
        block = self._block
        if block is None or block.name == title.name:
            return False
        if not any(figure.label.is_key and figure.value for figure in block.figures):
            return block.lead is Lead.LINE or title.stands_apart
        if block.stated() <= {"challenge", "type"} and block.name:
            return False  # Pathfinder prints a race and a class between the name and the figures
        if title.stands_apart:
            return is_capitalised(title.name.text) or is_monster(block)
        return False

    def _place(self, figure: Figure, opening: Opening, title: Title | None, *, begins_line: bool) -> None:
        """Add a figure to the open block, or begin another block with it."""
        lead = opening.lead
        if lead is Lead.SENTENCE and not figure.value:
            return
        if self._asides and self._asides[-1].lead is Lead.SENTENCE and lead not in (Lead.LIST, Lead.BRACKET):
            self._end_aside()
        if lead is Lead.BRACKET or (lead is Lead.SENTENCE and not self._asides):
            if len(self._asides) >= limits.NESTING:
                self._end_aside()
            self._asides.append(Block(lead, opening.name, depth=1, beside_a_monster=self._paragraph_has_monster))
        elif self._asides:
            self._divide_aside(figure, opening)
        if self._asides:
            self._asides[-1].add(figure)
            return
        if self._block and self._ends_block(self._block, figure, opening, title):
            self.finish()
        if self._block:
            self._continue_block(self._block, figure, opening.name or (title and title.name), begins_line)
        else:
            self._begin_block(figure, opening)
        if self._block and figure.label.is_key and figure.value:
            self._use_titles(self._block)

    def _ends_block(self, block: Block, figure: Figure, opening: Opening, title: Title | None) -> bool:
        if opening.lead is Lead.COLON or len(block.figures) >= _MOST_FIGURES:
            return True
        if figure.label.field == "name":
            return "name" in block.first_at or is_monster(block)
        if opening.lead is Lead.WORDS and (not block.stated() or (figure.label.is_key and is_monster(block))):
            return True
        if title and figure.label.field == "morale" and block.lead is not Lead.LINE:
            return True
        return title is not None and self._begins_another(title)

    def _begin_block(self, figure: Figure, opening: Opening) -> None:
        if opening.name and opening.lead is not Lead.LIST and (figure.label.is_key or figure.value):
            self._block = Block(opening.lead, opening.name)
        elif opening.lead is Lead.COLON:
            self._block = Block(Lead.COLON, opening.name)
        else:
            self._block = Block(Lead.LINE, self.titles.name())
        self._block.add(figure)

    def _use_titles(self, block: Block) -> None:
        """Once a block has a morale, hit dice or hit points, the titles above it can name no other."""
        if not block.first_at.keys().isdisjoint(("morale", "hit_dice", "hp")):
            self.titles.use()
            self._paragraph_has_monster = True

    def _continue_block(self, block: Block, figure: Figure, name: Name | None, begins_line: bool) -> None:
        """Add a figure. If the block has one like it already, cut the block where the next monster began."""
        if name:
            block.names_inside.append((len(block.figures), name))
        field = figure.label.field
        earlier = block.get(field)
        block.add(figure)
        if not (earlier and earlier.value and figure.value and figure.label.is_key):
            return
        if field in ("ac", "hp", "will_save") and not begins_line and not name:
            return  # another armour class for a special case, or the like
        if block.names_inside and block.names_inside[-1][0] > block.first_at[field]:
            place, name = block.names_inside[-1]
            self._cut(block, place, name)
        elif field in ("morale", "hit_dice") or (begins_line and field in ("ac", "hp", "type")):
            self._cut(block, _first_repeat(block), self.titles.name())

    def _cut(self, block: Block, place: int, name: Name | None) -> None:
        """End a block before one of its figures, and begin another with the rest."""
        self._block = _block_of(block.lead, block.name, block.figures[:place])
        self._block.inner = block.inner
        self.finish()
        self._block = _block_of(Lead.LINE, name, block.figures[place:])

    def _close_brackets(self, text: str, start: int, end: int) -> int:
        """End each aside whose bracket closes between two positions. Give the position after the last."""
        if not self._asides:
            return start
        after = start
        for position in range(start, end):
            if not self._asides or self._asides[-1].lead is not Lead.BRACKET:
                break
            if text[position] in "([":
                self._asides[-1].depth += 1
            elif text[position] in ")]":
                self._asides[-1].depth -= 1
                if self._asides[-1].depth == 0:
                    self._end_aside()
                    after = position + 1
        return after

    def _divide_aside(self, figure: Figure, opening: Opening) -> None:
        """One bracket may hold two monsters: `(AC 6, ML 7; chief: AC 5, ML 9)`."""
        aside = self._asides[-1]
        field = figure.label.field
        is_repeat = figure.label.is_key and bool(figure.value) and field in aside.stated()
        if opening.lead is Lead.COLON or (is_repeat and (opening.name or field in ("morale", "hit_dice"))):
            self._end_aside()
            self._asides.append(Block(aside.lead, opening.name, depth=aside.depth, beside_a_monster=True))

    def _end_aside(self) -> None:
        """End the innermost aside. If it is no monster, the block that it interrupted goes on."""
        aside = self._asides.pop()
        if self._asides and self._asides[-1].lead is Lead.BRACKET:
            self._asides[-1].depth -= 1  # the closing bracket was counted only for the inner one
        outer = self._asides[-1] if self._asides else self._block
        monsters = aside.inner
        if aside.name is None and aside.lead is Lead.BRACKET and outer is None and not self._paragraph_has_monster:
            aside.name = self.titles.name()
        if aside.name is None and aside.lead is Lead.BRACKET and outer and outer.stated().isdisjoint(aside.stated()):
            for figure in aside.figures:  # as in `AC 6 (hp 4)`
                outer.add(figure)
        elif is_monster(aside, typed=self._typed and outer is None):
            monsters = [aside, *monsters]
            self._paragraph_has_monster = True
        if outer and len(outer.inner) < _MOST_FIGURES:
            outer.inner.extend(monsters)
        else:
            self.found.extend(monsters)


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
