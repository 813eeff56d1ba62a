"""Plain text with printed stat blocks: `Bog imp: AC 6, HD 1-1, hp 3, ML 7 (9 with hag)`, and longer ones."""

from collections.abc import Iterator
from itertools import chain, islice

from morale_cli.bestiary.model import Entry, Monster
from morale_cli.bestiary.printed.plain_text import plain_pieces
from morale_cli.bestiary.printed.reader import Draft, PageReader, is_markdown, read_typed
from morale_cli.bestiary.readers import notes
from morale_cli.errors import Fault
from morale_cli.files.nodes import Node
from morale_cli.files.text import Text


def read(text: Text) -> Iterator[Entry]:
    """Give the monsters and problems of a text. One that turns out to be Markdown is read as a note."""
    if is_markdown(text.head):
        yield from notes.read(text)
        return
    findings = PageReader(text.name).read(plain_pieces(text.lines))
    opening = list(islice(findings, 1))
    if opening and text.name == "stdin" and isinstance(opening[0], Draft) and opening[0].name() is None:
        # A lone block in a pipe is like an argument, and needs no name.
        opening = [opening[0], *islice(findings, 1)]
        if len(opening) == 1 and isinstance(opening[0], Draft):
            opening = [opening[0].with_name("Creature")]
    for found in chain(opening, findings):
        if isinstance(found, Draft):
            yield found.build(text.name)
        elif isinstance(found, Fault):
            yield found


def parse(line: str, number: int = 0) -> Node | None:
    """Give the keys and values of a line, if it is one monster's."""
    for entry in read_typed(line, None):
        if isinstance(entry, Monster):
            node = Node(number)
            for key, value in entry.entry.items():
                node.put(key, value, number)
            return node
    return None
