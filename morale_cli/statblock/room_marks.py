"""Where the rooms of a key begin: at a heading, or at a numbered paragraph."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from morale_cli.bestiary.model import Entry, Monster, Room
from morale_cli.statblock.figures import pattern
from morale_cli.statblock.labels import is_section_title, label_spelled
from morale_cli.statblock.page.pieces import Heading, Line, Piece
from morale_cli.statblock.vocabulary import PROSE_WORDS

_NUMBER = r"(?P<number>[A-Z]?-?[0-9]{1,3}(?:[.-][0-9]{1,3})?[a-zA-Z]?)"
_ROOM_WORD = r"(?:(?i:room|area) #?)"
_NUMBERED_HEADING = rf"{_ROOM_WORD}?{_NUMBER}(?:[.):]? ?[-–—] |[.):]? |[.):]?$)(?P<title>.*)"
_NUMBERED_PARAGRAPH = (
    rf"(?P<word>{_ROOM_WORD})?{_NUMBER}(?:[.):]|(?(word)(?: [-–—])?|(?!)))(?: (?![a-z])|$)(?P<title>.*)"
)
# A paragraph's title is a few words before its first stop, as in `12. Guard room. Six goblins`.
_TITLE_OF_A_PARAGRAPH = r"((?:[^\W\d][\w'’-]*+ ?){1,5})(?:[.:](?! (?:AC|HD|ML|hp|HP)\b)|$)"


class RoomMarks:
    """Notes the rooms of a page as its pieces go by, so that each monster can be put in its own."""

    def __init__(self) -> None:
        self._lines: list[int] = []
        self._rooms: list[Room] = []
        self._numbered_level: int | None = None  # the level of the numbered heading that the text is under

    def watch(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """Pass on every piece."""
        above = ""
        for piece in pieces:
            if isinstance(piece, Line):
                if self._numbered_level is None:
                    self._note_line(piece, above)
                above = piece.text
            else:
                above = ""
                if isinstance(piece, Heading):
                    self._note_heading(piece)
            yield piece

    def placed(self, entry: Entry) -> Entry:
        """Give a monster with its room. Any other entry is given as it is."""
        if self._lines and isinstance(entry, Monster) and (place := bisect_right(self._lines, entry.line or 0)):
            return replace(entry, room=self._rooms[place - 1])
        return entry

    def _note_heading(self, heading: Heading) -> None:
        """A numbered room takes in the lesser headings below it, unless they have numbers of their own."""
        if numbered := pattern(_NUMBERED_HEADING).match(heading.text):
            self._begin(Room(heading.number, numbered["number"], numbered["title"]))
            self._numbered_level = heading.level
        elif self._numbered_level is not None and heading.level > self._numbered_level:
            return
        elif self._numbered_level is not None or not is_section_title(heading.text):
            self._begin(Room(heading.number, "", heading.text))
            self._numbered_level = None

    def _note_line(self, line: Line, above: str) -> None:
        text = line.text
        if line.list_number:
            text = f"{line.list_number}. {text}"
        elif text[:2].isalpha() and text[:4].lower() not in ("room", "area"):
            return
        numbered = pattern(_NUMBERED_PARAGRAPH).match(text)
        if numbered and not _stops_in_mid_phrase(above):
            title = pattern(_TITLE_OF_A_PARAGRAPH).match(numbered["title"])
            self._begin(Room(line.number, numbered["number"], title[1].strip() if title else ""))

    def _begin(self, room: Room) -> None:
        self._lines.append(room.line)
        self._rooms.append(room)


def _stops_in_mid_phrase(line: str) -> bool:
    """Tell whether a number that begins the next line belongs to this one, as it does after `ML`."""
    last_word = line.rpartition(" ")[2]
    if last_word.endswith((",", ";", "(")) or last_word in PROSE_WORDS or last_word in ("room", "area", "see"):
        return True
    label = label_spelled(last_word)
    return label is not None and last_word[-1] not in ".)" and (label.is_key or last_word.isupper())
