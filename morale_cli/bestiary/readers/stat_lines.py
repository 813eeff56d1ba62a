"""Plain text with printed stat blocks: `Bog imp: AC 6, HD 1-1, hp 3, ML 7 (9 with hag)`, and longer ones."""

from collections.abc import Iterator

from morale_cli.bestiary.model import Entry
from morale_cli.bestiary.readers import notes
from morale_cli.files.text import Text
from morale_cli.statblock.page.plain_text import plain_pieces
from morale_cli.statblock.reader import is_markdown, read_page


def read(text: Text) -> Iterator[Entry]:
    """Give the monsters and problems of a text. One that turns out to be Markdown is read as a note."""
    if is_markdown(text.head):
        return notes.read(text)
    return read_page(plain_pieces(text.lines), text.name)
