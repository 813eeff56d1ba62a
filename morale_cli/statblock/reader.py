"""The reader of printed stat blocks: from the pieces of a page to its monsters."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Struct

from morale_cli import limits
from morale_cli.bestiary.building import build_monster
from morale_cli.bestiary.fields import field_name
from morale_cli.bestiary.model import NAMELESS, Entry
from morale_cli.bestiary.problems import NamelessFault
from morale_cli.errors import Fault
from morale_cli.files.nodes import Node
from morale_cli.statblock.blocks import BlockFinder
from morale_cli.statblock.figures import figures_in
from morale_cli.statblock.labels import label_spelled
from morale_cli.statblock.nodes import has_several_columns, node_of, system_shown
from morale_cli.statblock.openings import Lead
from morale_cli.statblock.page.paragraphs import Paragraph, begins_afresh
from morale_cli.statblock.page.pieces import Break, Code, Heading, Line, Piece, Table
from morale_cli.statblock.page.plain_text import is_header_without_columns, plain_pieces, with_barred_tables
from morale_cli.statblock.places import Places
from morale_cli.statblock.room_key import with_rooms
from morale_cli.statblock.vocabulary import SMALL_WORDS

_MARKDOWN_SIGN = r"(?m)^[> ]*#{1,6} |\*\*[^\W\d]|__[^\W\d]|^[> ]*\|? ?:?-+:? ?\||^[> ]*```|^> "
_TEXT_LANGUAGES = ("", "text", "txt", "plain", "plaintext", "yaml", "yml")
# Markdown itself, callouts, and the fences of the many plugins that draw a stat block.
_MARKDOWN_LANGUAGES = (
    r"^(?:md|markdown|stats?|npc|ose|osr|bx|dcc|cairn|5e)$|^ad-|^dnd|stat-?block|homebrew|monster|creature|shadowdark"
)
_DEEPEST_FENCE = 5


class Draft(Struct):
    """A monster's keys and values, which may yet be given a name, or a note's front matter."""

    node: Node
    system: str | None = None
    stands_alone: bool = False  # it is set out as a block of its own, and is not part of a line or a table
    words_before: str = ""  # where it has no name, the text that leads up to it

    def name(self) -> str | None:
        """Give its name, if it has one."""
        for key, value in self.node.items():
            if field_name(key) == "name" and value:
                return str(value)
        return None

    def is_bare_stat_line(self) -> bool:
        """Tell whether it is one line of figures with no words before them, as a random table prints its monsters."""
        follows_words = any(map(str.isalpha, re.split(r"[\n\v]", self.words_before)[-1]))
        return (
            self.stands_alone and not follows_words and self.name() is None and len(set(self.node.lines.values())) == 1
        )

    def with_name(self, name: str) -> "Draft":
        """Give a copy that has a name as its first key."""
        node = Node(self.node.line)
        node.fault = self.node.fault
        node.put("name", name, node.line)
        for key, value in self.node.items():
            if field_name(key) != "name":
                node.put(key, value, self.node.lines[key])
        return Draft(node, self.system, self.stands_alone)

    def build(self, file: str, system: str | None = None) -> Entry:
        """Make the monster. A `system` that its file names outranks the one that its style shows."""
        if self.name() is None and not self.node.fault and "extends" not in self.node:
            figures = ", ".join(f"{key} {value}" for key, value in self.node.items())
            problem = f"'{figures[:40]}' has no name; put one above it, or before it with a colon"
            fault = NamelessFault(file, self.node.line, problem, entry=self.node)
            fault.words_before = self.words_before
            return fault
        return build_monster(self.node, file=file, system=system or self.system)


class Embedded(Struct):
    """A block of code for another program, with the heading above it."""

    code: Code
    heading: str | None


Finding = Draft | Embedded | Fault


def is_markdown(text: str) -> bool:
    """Tell whether a text that was not named as Markdown is written in it."""
    return any(mark in text for mark in "#*_|`>") and re.search(_MARKDOWN_SIGN, text[:100_000]) is not None


def read_typed(text: str, source: str | None) -> list[Entry]:
    """Read a text that was given as a monster. A lone block needs no name."""
    file = source or ""
    lines = text.splitlines()
    pieces: Iterable[Piece] = plain_pieces(lines)
    if is_markdown(text):
        from morale_cli.statblock.page.markdown import markdown_pieces

        pieces = markdown_pieces(file, (f"{line}\n" for line in lines))
    return list(_entries_of(PageReader(file, typed=True).read(pieces), file, lone_block_needs_name=False))


def read_page(pieces: Iterable[Piece], file: str) -> Iterator[Entry]:
    """Give the monsters, problems and rooms of a file that is not a note."""
    reader = PageReader(file)
    # A lone block in a pipe is like an argument, and needs no name.
    entries = _entries_of(reader.read(pieces), file, lone_block_needs_name=file != "stdin")
    return with_rooms(entries, reader.places, file)


def _entries_of(findings: Iterator[Finding], file: str, *, lone_block_needs_name: bool) -> Iterator[Entry]:
    """Make the monsters of a page that is not a note."""
    first = next(findings, None)
    opening = [first]
    if isinstance(first, Draft) and first.name() is None and not lone_block_needs_name:
        opening.append(next(findings, None))
        if opening[-1] is None:
            opening = [first.with_name(NAMELESS)]
    last_line = None
    for found in chain(opening, findings):
        if isinstance(found, Draft):
            if found.is_bare_stat_line() and found.node.line != last_line:
                found = found.with_name(NAMELESS)
            last_line = max(found.node.lines.values(), default=None)
            yield found.build(file)
        elif isinstance(found, Fault):
            yield found


class PageReader:
    """Reads the pieces of one page in order."""

    def __init__(self, file: str, *, typed: bool = False) -> None:
        self._file = file
        self._finder = BlockFinder(typed=typed)
        self.places = Places()
        self._lines: list[Line] = []
        self._length = 0  # of the paragraph so far

    def read(self, pieces: Iterable[Piece]) -> Iterator[Finding]:
        """Give each monster as soon as the text shows that it is complete."""
        pieces = self.places.watch(with_barred_tables(pieces))
        yield from self._read(pieces, depth=0)
        self._end_paragraph()
        self._finder.finish()
        yield from self._completed()

    def _read(self, pieces: Iterable[Piece | Node | Fault], depth: int) -> Iterator[Finding]:
        for piece in pieces:
            if isinstance(piece, Line):
                if is_header_without_columns(piece):
                    problem = "the columns of this table have run together; put tabs between them"
                    yield Fault(self._file, piece.number, problem)
                else:
                    self._add_line(piece)
            elif isinstance(piece, Break):
                if self._lines and not _awaits_a_value(self._lines[-1]):
                    self._end_paragraph()
            elif isinstance(piece, Heading):
                self._add_heading(piece)
            elif isinstance(piece, Table):
                from morale_cli.statblock.page.tables import read_table

                self._end_paragraph()
                yield from self._read(read_table(piece, file=self._file, heading=self._finder.titles.heading()), depth)
            elif isinstance(piece, Code):
                yield from self._read_code(piece, depth)
            else:
                self._end_paragraph()
                self._finder.finish()
                yield from self._completed()
                yield Draft(piece) if isinstance(piece, Node) else piece
            if self._finder.found:
                yield from self._completed()

    def _completed(self) -> list[Draft]:
        blocks, self._finder.found = self._finder.found, []
        drafts = []
        for block in blocks:
            node = node_of(block)
            if has_several_columns(block):
                problem = "this has a column for each of several monsters; put tabs between the columns"
                node.fault = Fault(self._file, node.line, problem)
            draft = Draft(node, system_shown(block), stands_alone=block.lead is Lead.LINE)
            if block.name is None:
                draft.words_before = " ".join(figure.before for figure in block.figures[1::-1])
            drafts.append(draft)
        return drafts

    def _add_line(self, line: Line) -> None:
        if self._lines and begins_afresh(self._lines, line):
            self._end_paragraph()
        self._lines.append(line)
        self._length += len(line.text)
        if self._length > limits.PARAGRAPH_CHARS:
            problem = f"this paragraph is over the limit of {limits.PARAGRAPH_CHARS:,} characters; split it"
            raise Fault(self._file, self._lines[0].number, problem)

    def _end_paragraph(self) -> None:
        if self._lines:
            self._finder.add_paragraph(Paragraph(self._lines))
        self._lines = []
        self._length = 0

    def _add_heading(self, heading: Heading) -> None:
        """A heading may be a stat line itself, by design or because a rule was drawn under it."""
        self._end_paragraph()
        figures = [figure for figure in figures_in(heading.text) if figure.label.is_key and figure.value]
        figures = [figure for figure in figures if figure.label.field not in ("type", "challenge")]
        if len(figures) > 1 or (figures and figures[0].start == 0):
            self._add_line(Line(heading.number, heading.text))
            self._end_paragraph()
        else:
            self._finder.add_heading(heading)

    def _read_code(self, code: Code, depth: int) -> Iterator[Finding]:
        """Read a fence of plain text or Markdown as part of the page, and hand on any other."""
        if code.language != "statblock" and (
            code.language in _TEXT_LANGUAGES or re.search(_MARKDOWN_LANGUAGES, code.language)
        ):
            if depth >= _DEEPEST_FENCE:
                raise Fault(self._file, code.number, f"fences are nested past the limit of {_DEEPEST_FENCE}")
            lines = (line[0] for line in re.finditer(r".*\n|.+", code.text))
            pieces = plain_pieces(lines, code.number)
            if code.language not in _TEXT_LANGUAGES:
                from morale_cli.statblock.page.markdown import markdown_pieces

                pieces = markdown_pieces(self._file, lines, code.number)
            yield from self._read(with_barred_tables(pieces), depth + 1)
            self._end_paragraph()
            return
        if code.language == "statblock":
            self._end_paragraph()
            self._finder.finish()
            yield from self._completed()
        yield Embedded(code, self._finder.titles.heading())


def _awaits_a_value(line: Line) -> bool:
    """Tell whether a line stops in mid-phrase or is only labels, so that it may go on after a blank line."""
    if not line.ends_here and (line.text.endswith(",") or line.text.rpartition(" ")[2] in SMALL_WORDS):
        return True
    if len(line.text) > 40:
        return False
    label = label_spelled(line.text)
    return (label is not None and label.is_key) or line.text.upper().endswith("WIS CHA")
