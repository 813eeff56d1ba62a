"""A saved web page, such as one of an SRD."""

from collections.abc import Iterator

from morale_cli.bestiary.model import Entry
from morale_cli.files.text import Text
from morale_cli.statblock.page.html_text import html_pieces
from morale_cli.statblock.reader import read_page


def read(text: Text) -> Iterator[Entry]:
    """Give the monsters, problems and rooms of a page."""
    return read_page(html_pieces(text.lines), text.name)
