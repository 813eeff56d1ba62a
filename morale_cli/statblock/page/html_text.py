"""HTML: a whole web page, or the tables that a note holds where Markdown cannot say enough."""

from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from morale_cli.statblock.page.pieces import Break, Heading, Line, Piece, Row, Table

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_PARAGRAPHS = ("p", "div", "li", "dd", "section", "blockquote", "hr", "summary")
_BOLD = ("b", "strong")
_UNSEEN = ("script", "style", "title", "nav")
_MOST_COLUMNS_SPANNED = 20


def html_pieces(lines: Iterable[str]) -> Iterator[Piece]:
    """Give the pieces of a web page."""
    reader = HtmlReader()
    for number, line in enumerate(lines, 1):
        yield from reader.read_line(line, number)
    yield from reader.end()


class HtmlReader(HTMLParser):
    """Turns HTML into the pieces of a page. One table may arrive in several blocks, so the reader is kept."""

    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[Piece] = []
        self._rows: list[Row] = []
        self._text: list[str] = []
        self._bold: list[str] = []
        self._bold_from = 0  # the place in `_text` at which bold began
        self._in_heading = False
        self._number = 0
        self._span = 1
        self._in_cell = False
        self._is_unseen = False

    def read_line(self, html: str, number: int) -> list[Piece]:
        """Take a line of HTML, and give the pieces that it completes."""
        self._number = number
        try:
            self.feed(html)
        except AssertionError:  # this is how the standard library reports a malformed `<![`
            self.reset()
        if not self._in_cell and not self._in_heading:
            self._end_line()
        pieces, self._pieces = self._pieces, []
        return pieces

    def end(self) -> list[Piece]:
        """Give a table that was never closed."""
        return self.read_line("</table>", self._number)

    def handle_data(self, data: str) -> None:
        if not self._is_unseen:
            self._text.append(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._in_cell and (tag == "table" or tag in _HEADINGS):
            self._in_cell, self._rows = False, []  # the outer table only lays out the page
            self._end_line()
        if tag in ("td", "th", "tr"):
            self._end_cell()
            self._end_line()
            if tag == "tr" or not self._rows:
                self._rows.append(Row(self._number, []))
            self._in_cell = tag != "tr"
            span = dict(attrs).get("colspan") or ""
            self._span = 1
            if span.isdecimal() and len(span) < 3:
                self._span = min(max(1, int(span)), _MOST_COLUMNS_SPANNED)
        elif tag in _UNSEEN:
            self._is_unseen = True
        elif tag in _BOLD:
            self._bold_from = len(self._text)
        elif tag == "br" or tag in _PARAGRAPHS or tag in _HEADINGS:
            self._end_line(ends_here=True)
            self._in_heading = tag in _HEADINGS

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._end_cell()
        if tag == "table":
            if rows := [row for row in self._rows if row.cells]:
                self._pieces.append(Table(rows))
            self._rows = []
        elif tag in _UNSEEN:
            self._is_unseen = False
        elif tag in _BOLD:
            self._bold.append(" ".join("".join(self._text[self._bold_from :]).split()))
        elif tag in _HEADINGS and not self._in_cell:
            self._in_heading = False
            self._pieces.append(Heading(self._number, self._take_text(), _HEADINGS.index(tag) + 1))
        elif tag in _PARAGRAPHS and not self._in_cell:
            self._end_line(ends_here=True)
            self._pieces.append(Break())

    def _take_text(self) -> str:
        text = " ".join("".join(self._text).split())
        self._text, self._bold, self._bold_from = [], [], 0
        return text

    def _end_line(self, *, ends_here: bool = False) -> None:
        bold = tuple(self._bold)
        if self._in_cell:
            self._text.append(" ")
        elif text := self._take_text():
            self._pieces.append(Line(self._number, text, bold, ends_here=ends_here))

    def _end_cell(self) -> None:
        """A cell that spans several columns gives its value to each of them."""
        if self._in_cell:
            self._rows[-1].cells.extend([self._take_text()] * self._span)
        self._in_cell = False
