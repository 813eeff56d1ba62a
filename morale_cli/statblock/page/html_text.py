"""The HTML that a note may hold. Published notes use it for tables with more than Markdown can say."""

from html.parser import HTMLParser

from morale_cli.statblock.page.pieces import Break, Heading, Line, Piece, Row, Table

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_PARAGRAPHS = ("p", "div", "li", "dd", "section", "blockquote", "hr", "summary")
_MOST_COLUMNS_SPANNED = 20


class HtmlReader(HTMLParser):
    """Turns HTML into the pieces of a page. One table may arrive in several blocks, so the reader is kept."""

    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[Piece] = []
        self._rows: list[Row] = []
        self._text: list[str] = []
        self._number = 0
        self._span = 1
        self._in_cell = False
        self._in_script = False

    def read_line(self, html: str, number: int) -> list[Piece]:
        """Take a line of HTML, and give the pieces that it completes."""
        self._number = number
        try:
            self.feed(html)
        except AssertionError:  # this is how the standard library reports a malformed `<![`
            self.reset()
        if not self._in_cell:
            self._end_line()
        pieces, self._pieces = self._pieces, []
        return pieces

    def end(self) -> list[Piece]:
        """Give a table that was never closed."""
        return self.read_line("</table>", self._number)

    def handle_data(self, data: str) -> None:
        if not self._in_script:
            self._text.append(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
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
        elif tag in ("script", "style"):
            self._in_script = True
        elif tag == "br" or tag in _PARAGRAPHS or tag in _HEADINGS:
            self._end_line()

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._end_cell()
        if tag == "table":
            if rows := [row for row in self._rows if row.cells]:
                self._pieces.append(Table(rows))
            self._rows = []
        elif tag in ("script", "style"):
            self._in_script = False
        elif tag in _HEADINGS and not self._in_cell:
            self._pieces.append(Heading(self._number, self._take_text(), _HEADINGS.index(tag) + 1))
        elif tag in _PARAGRAPHS and not self._in_cell:
            self._end_line()
            self._pieces.append(Break())

    def _take_text(self) -> str:
        text = " ".join("".join(self._text).split())
        self._text = []
        return text

    def _end_line(self) -> None:
        if self._in_cell:
            self._text.append(" ")
        elif text := self._take_text():
            self._pieces.append(Line(self._number, text))

    def _end_cell(self) -> None:
        """A cell that spans several columns gives its value to each of them."""
        if self._in_cell:
            self._rows[-1].cells.extend([self._take_text()] * self._span)
        self._in_cell = False
