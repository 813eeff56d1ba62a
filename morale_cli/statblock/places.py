"""Where the rooms and the wandering tables of a key begin and end."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.bestiary.fields import field_name
from morale_cli.bestiary.wandering import span_of
from morale_cli.statblock.counts import COUNT_IN_FIGURES
from morale_cli.statblock.figures import figures_in, pattern
from morale_cli.statblock.labels import is_section_title, label_spelled
from morale_cli.statblock.naming import is_capitalised, looks_like_title
from morale_cli.statblock.page.pieces import BELOW_EVERY_HEADING, Break, Heading, Line, Piece, Table
from morale_cli.statblock.page.tables import is_count_header
from morale_cli.statblock.vocabulary import SMALL_WORDS

_NUMBER = r"(?P<number>[A-Z]?-?[0-9]{1,3}(?:[.-][0-9]{1,3})?[a-zA-Z]?)"
_ROOM_WORD = r"(?:(?i:room|area) #?)"
_NUMBERED_HEADING = rf"{_ROOM_WORD}?{_NUMBER}(?:[.):]? ?[-–—] |[.):]? |[.):]?$)(?P<title>.*)"
_NUMBERED_PARAGRAPH = (
    rf"(?P<word>{_ROOM_WORD})?{_NUMBER}(?:[.):]|(?(word)(?: [-–—])?|(?!)))(?: (?![a-z])|$)(?P<title>.*)"
)
# A paragraph's title is a few words before its first stop, as in `12. Guard room. Six goblins`.
_TITLE_OF_A_PARAGRAPH = (
    r"((?:[^\W\d][\w'’-]*+ ?){1,5}|[A-Z][^a-z.:]{1,60})(?:[.:](?! (?:AC|HD|ML|hp|HP)\b)|(?<=[A-Z]) \(|$)"
)
_RUN_IN_CAPITALS = r"([A-Z][A-Z' ]{3,40}): (?!(?:AC|HD|ML|hp|HP)\b)[A-Z][a-z]"
_LETTER = r"^[A-Z][.)] "
_ROW = r"(?P<totals>[0-9]{1,3}(?:[-–][0-9]{1,3})?)(?P<stop>[.):]?) (?:[-–—] )?(?P<text>[^\W_].*)"
_TITLE_OF_A_TABLE = r"(?i)wandering|random (?:encounter|monster)|encounters? table|^encounters \(?[0-9]*d[0-9]"
_DICE = r"(?i)\b[0-9]?d(?:[0-9]+\b|%)"
_ROLL_HEADERS = ("roll", "die", "dice", "die_roll", "result", "")
_LONGEST_TITLE = 5  # words
_MOST_LINES_KEPT = 200
_PAGES_WITH_ONE_HEAD = 3

UNNAMED_TABLE = "Wandering monsters"


class Place(Struct, eq=False):
    """A room, the text under a heading, or a row of a table, with its lines."""

    kind: Literal["room", "heading", "row"]
    line: int
    title: str = ""
    number: str = ""
    level: int = BELOW_EVERY_HEADING
    under: "Place | None" = None  # the heading that it is under, or the place that its table is in
    totals: tuple[int, int] = (0, 0)  # of a row
    first_row: "Place | None" = None
    count: str | None = None  # that a row has in a column of its own
    dice: str | None = None  # that a first row's table names
    lines: list[Line] = []

    @property
    def is_for_wanderers(self) -> bool:
        return self.kind == "heading" and pattern(_TITLE_OF_A_TABLE).search(self.title) is not None


class Places:
    """Notes the places of a page as its pieces go by."""

    def __init__(self) -> None:
        self._starts = [0]
        self._places = [Place("heading", 0, level=0)]
        self._headings: list[Place] = []  # those that the text is under, outermost first
        self._has_marked_headings = False
        self._last_row: Place | None = None
        self._title_lines: Counter[str] = Counter()  # how often each stands alone, as the head of each page does

    def in_order(self) -> list[Place]:
        return list(dict.fromkeys(self._places))

    def at(self, line: int) -> Place:
        """Give the place that a line is in."""
        return self._places[bisect_right(self._starts, line) - 1]

    def watch(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """Pass on every piece. A row of a table loses its number, which might be taken for a count."""
        above = ""
        for piece in pieces:
            if isinstance(piece, Line):
                before, line = self._places[-1], piece
                if not _stops_in_mid_phrase(above):
                    line = self._note_line(piece, above)
                place = self._places[-1]
                if place is not before and place.kind != "heading":
                    yield Break()
                if len(place.lines) < _MOST_LINES_KEPT:
                    place.lines.append(line)
                above = line.text
                yield line
                continue
            above = ""
            if isinstance(piece, Heading):
                self._has_marked_headings = True
                self._note_heading(piece)
            elif isinstance(piece, Table):
                self._note_table(piece)
            elif isinstance(piece, Break):
                self._end_paragraph()
            yield piece

    def _begin(self, place: Place, line: int) -> None:
        self._starts.append(line)
        self._places.append(place)

    def _end_paragraph(self) -> None:
        """A table within a room ends with its last row's paragraph, and the room goes on."""
        place = self._places[-1]
        if place.lines:
            place.lines[-1] = replace(place.lines[-1], ends_here=True)
            if place.kind == "row" and place.under and not place.under.is_for_wanderers:
                self._begin(place.under, place.lines[-1].number + 1)

    def _note_heading(self, heading: Heading) -> None:
        """Any heading ends a room, unless it is a lesser one that only divides it, as `Tactics` does."""
        numbered = pattern(_NUMBERED_HEADING).match(heading.text)
        in_room = next((one for one in self._headings if one.number and one.level >= heading.level), None)
        if not numbered and not in_room and (is_section_title(heading.text) or label_spelled(heading.text)):
            return
        while self._headings and self._headings[-1].level >= heading.level:
            self._headings.pop()
        place = Place("heading", heading.number, pattern(_LETTER).sub("", heading.text), level=heading.level)
        if numbered and not pattern(_DICE).match(heading.text):
            place = replace(place, kind="room", number=numbered["number"], title=numbered["title"])
        place.under = self._headings[-1] if self._headings else None
        self._headings.append(place)
        self._last_row = None
        self._begin(place, heading.number)

    def _note_line(self, line: Line, above: str) -> Line:
        text = f"{line.list_number}. {line.text}" if line.list_number else line.text
        if text[0].isdigit() and (row := pattern(_ROW).match(text)) and self._begins_row(row, line.number):
            return replace(line, text=row["text"])
        under = self._headings[-1] if self._headings else None
        if numbered := pattern(_NUMBERED_PARAGRAPH).match(text):
            if not any(heading.number for heading in self._headings):  # or else it is a list within a room
                title = pattern(_TITLE_OF_A_PARAGRAPH).match(numbered["title"])
                self._begin_room(line, title[1].strip() if title else "", numbered["number"], under)
        elif _announces_a_table(text):
            name = text if text.count(" ") < _LONGEST_TITLE else UNNAMED_TABLE
            self._note_heading(Heading(line.number, name, BELOW_EVERY_HEADING))
        elif not self._has_marked_headings and _is_a_heading(text, above):
            self._note_title_line(Heading(line.number, text, BELOW_EVERY_HEADING), above)
            return replace(line, ends_here=line.ends_here or above.isdigit())
        elif not self._places[-1].number and (capitals := _title_in_capitals(text)):
            self._begin_room(line, capitals, "", under)
        return line

    def _note_title_line(self, heading: Heading, above: str) -> None:
        """A line that stands alone is a heading, unless it heads each page or only describes the name above it."""
        self._title_lines[heading.text] += 1
        heads_a_page = above.isdigit() or self._title_lines[heading.text] >= _PAGES_WITH_ONE_HEAD
        is_tagline = self._places[-1].kind == "heading" and 0 < self._places[-1].line == heading.number - 1
        is_plainly_one = pattern(f"{_TITLE_OF_A_TABLE}|(?-i:{_LETTER})|table$").search(heading.text)
        if is_plainly_one or not (heads_a_page or is_tagline):
            self._note_heading(heading)

    def _begin_room(self, line: Line, title: str, number: str, under: Place | None) -> None:
        self._last_row = None
        self._begin(Place("room", line.number, title, number, under=under), line.number)

    def _begins_row(self, row: re.Match[str], line: int) -> bool:
        """Begin a row if the totals go on from the row above, or are a table's first. Tell whether it did."""
        totals = span_of(row["totals"])
        title = pattern(_TITLE_OF_A_PARAGRAPH).match(row["text"])
        is_a_room = bool(row["stop"]) and title is not None and len(row["text"]) > title.end() + 1
        if totals is None or is_a_room or (row["text"][0].islower() and not row["stop"]):
            return False
        has_count = pattern(rf"{COUNT_IN_FIGURES} [^\W\d]").match(row["text"]) is not None
        is_plainly_a_row = has_count and (totals[0] < totals[1] or not row["stop"])
        last, place = self._last_row, self._places[-1]
        if last and (totals[0] == last.totals[1] + 1 or (totals[0] > last.totals[1] and is_plainly_a_row)):
            self._add_row(line, totals, last.under, None)
            return True
        is_announced = place.is_for_wanderers and (totals[0] == 1 or bool(row["stop"]) or has_count)
        if is_announced or (totals[0] <= 2 and is_plainly_a_row):
            under = place.under if place.kind == "row" else place
            self._add_row(line, totals, under, under.title if under else "")
            return True
        return False

    def _add_row(self, line: int, totals: tuple[int, int], under: Place | None, caption: str | None) -> Place:
        """Begin a row. The first of a table comes with the `caption` that may name its dice."""
        row = Place("row", line, under=under, totals=totals)
        row.first_row = self._last_row.first_row if self._last_row and caption is None else row
        if caption and (dice := pattern(_DICE).search(caption)):
            row.dice = dice[0]
        self._last_row = row
        self._begin(row, line)
        return row

    def _note_table(self, table: Table) -> None:
        """A table whose first column is the totals of some dice has a place for each row."""
        header, *body = [row for row in table.rows if any(cell.strip("-: ") for cell in row.cells)] or table.rows
        caption = header.cells[0]
        spans = [span_of(row.cells[0]) for row in body]
        place = self._places[-1]
        is_rolled = pattern(_DICE).search(caption) or (place.is_for_wanderers and field_name(caption) in _ROLL_HEADERS)
        if not is_rolled or not body or not all(spans):
            return
        for row, totals in zip(body, filter(None, spans), strict=True):
            cells = [cell for cell in row.cells[1:] if cell]
            counts = [
                cell
                for title, cell in zip(header.cells[1:], row.cells[1:], strict=False)
                if is_count_header(title) and pattern(COUNT_IN_FIGURES).fullmatch(cell)
            ]
            text = " ".join([*counts[:1], "; ".join(cell for cell in cells if cell not in counts[:1])])
            added = self._add_row(row.number, totals, place, caption if row is body[0] else None)
            added.count = counts[0] if counts else None
            added.lines.append(Line(row.number, text or "-", ends_here=True))
        self._last_row = None
        self._begin(place, body[-1].number + 1)


def _title_in_capitals(text: str) -> str | None:
    """Find the title of a room that has no number: `ENTRANCE: Four orcs wait here`."""
    run_in = pattern(_RUN_IN_CAPITALS).match(text)
    if run_in and not label_spelled(run_in[1]) and not is_section_title(run_in[1]):
        return run_in[1]
    return None


def _announces_a_table(text: str) -> bool:
    """Tell a line such as `Random encounters (1d6):` from `Wandering orcs:`, which may lead up to a stat line."""
    return (
        text.endswith((":", ")"))
        and pattern(r"(?i)(?:wandering|random) (?:monster|encounter)").search(text) is not None
    )


def _is_a_heading(text: str, above: str) -> bool:
    """Tell whether a line of plain text is a heading: a few words with capitals, after something that has ended."""
    if len(text) > 60 or not text[0].isupper():
        return False
    if above[-1:].isalpha() and not text.isupper() and not (is_capitalised(above) and looks_like_title(above)):
        return False
    title = pattern(rf"{_LETTER}| ?\((?:roll )?[0-9]?d[0-9]+\)|:$").sub("", text)
    if pattern(r"[0-9,:;]").search(title) or figures_in(title):
        return False
    return looks_like_title(title) and (is_capitalised(title) or pattern(_TITLE_OF_A_TABLE).match(title) is not None)


def _stops_in_mid_phrase(line: str) -> bool:
    """Tell whether a number that begins the next line belongs to this one, as it does after `ML`."""
    last_word = line.rpartition(" ")[2]
    if line.endswith((" above", " below", " here", " inside")):
        return False  # these may end a phrase, as well as begin one
    if last_word.endswith((",", ";", "(", "+")) or last_word in SMALL_WORDS or last_word in ("room", "area", "see"):
        return True
    label = label_spelled(last_word)
    return label is not None and last_word[-1] not in ".)" and (label.is_key or last_word.isupper())
