"""Plain text with printed stat blocks: `Bog imp: AC 6, HD 1-1, hp 3, ML 7 (9 with hag)`, and longer ones."""

from collections.abc import Iterator

from morale_cli.bestiary.model import Entry
from morale_cli.bestiary.readers import notes
from morale_cli.files.text import Text
from morale_cli.statblock.page.plain_text import plain_pieces
from morale_cli.statblock.reader import PageReader, entries_of, is_markdown


def read(text: Text) -> Iterator[Entry]:
    """Give the monsters and problems of a text. One that turns out to be Markdown is read as a note."""
    if is_markdown(text.head):
        yield from notes.read(text)
        return
    reader = PageReader(text.name)
    findings = reader.read(plain_pieces(text.lines))
    # A lone block in a pipe is like an argument, and needs no name.
    entries = entries_of(findings, text.name, lone_block_needs_name=text.name != "stdin")
    yield from map(reader.rooms.placed, entries)
