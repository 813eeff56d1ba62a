"""Cutting Markdown into the pieces of a page, from the events of a CommonMark parser."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from morale_cli.statblock.labels import label_spelled
from morale_cli.statblock.page.markdown_events import Part, parts_of
from morale_cli.statblock.page.pieces import Break, Code, Heading, Line, Piece, Row, Table
from morale_cli.statblock.page.plain_text import without_colours

if TYPE_CHECKING:
    from morale_cli.statblock.page.html_text import HtmlReader

_CALLOUT = r"\[![\w|-]+\][+-]? ?"
_HOMEBREWERY = r"\{\{[\w,:#%-]*|\}\}|^:+$|^\\(?:page|column)\w*$"
_HOMEBREWERY_MINUS = r"(?<![\w-])--(?=[0-9])"
_DATAVIEW_FIELD = r"\[(\w[\w -]{0,30})::([^\[\]]{1,100})\]"
_END_OF_A_PARAGRAPH = {"End": "Paragraph"}
_CELL_BORDER = rb"(?<!\\)\|"


def markdown_pieces(
    file: str, lines: Iterator[str], first_line: int = 1, *, with_paragraphs: bool = True
) -> Iterator[Piece]:
    """Give the pieces of a note. Emphasis, links and the marks of lists and quotes are gone from their text."""
    converter = _Converter()
    for part in parts_of(file, map(without_colours, lines), first_line):
        if not with_paragraphs:
            part = part._replace(events=_outside_paragraphs(part))
        yield from converter.convert(part)
    yield from converter.end()


def _outside_paragraphs(part: Part) -> Iterator[Any]:
    events = iter(part.events)
    for event, span in events:
        if event != {"Start": "Paragraph"}:
            yield event, span
            continue
        for inner_event, _ in events:
            if inner_event == _END_OF_A_PARAGRAPH:
                break


class _Converter:
    """Follows the parser's events, gathering text until a line, a cell or a block ends."""

    def __init__(self) -> None:
        self._pieces: list[Piece] = []
        self._text: list[str] = []
        self._text_line = 0  # the line on which the gathered text began
        self._emphasis: list[list[str]] = []  # the text so far of each open stretch of bold or italic
        self._bold: list[str] = []
        self._italic: list[str] = []
        self._rows: list[Row] = []
        self._language: str | None = None  # set inside a block of code
        self._images = 0
        self._in_cell = False
        self._list_number = ""
        self._html: HtmlReader | None = None

    def convert(self, part: Part) -> list[Piece]:
        """Give the pieces of one part of a note."""
        number, counted_to = part.first_line, 0
        for event, span in part.events:
            if span["start"] > counted_to:
                number += part.source.count(b"\n", counted_to, span["start"])
                counted_to = span["start"]
            if isinstance(event, str):
                self._other(event, None, number)
            elif "Text" in event:
                self._add_text(event["Text"], number)
            elif "Start" in event:
                if "Link" not in event["Start"]:  # notes are full of links, and only their text matters
                    self._start(*_kind_and_detail(event["Start"]), number)
                if event["Start"] == "Item":
                    self._list_number = _number_of_item(part.source, span["start"])
            elif "End" in event:
                if event["End"] != "Link":
                    self._end(*_kind_and_detail(event["End"]), part.source, span)
            else:
                self._other(*_kind_and_detail(event), number)
        self._end_table()
        pieces, self._pieces = self._pieces, []
        return pieces

    def end(self) -> list[Piece]:
        """Give what is still open at the end of the note."""
        if self._html:
            return self._html.end()
        return []

    def _add_text(self, text: str, number: int) -> None:
        if self._images:
            return
        if not self._text:
            self._text_line = number
        self._text.append(text)
        if self._emphasis:
            for stretch in self._emphasis[:3]:
                stretch.append(text)

    def _start(self, tag: str, detail: Any, number: int) -> None:
        if tag in ("Strong", "Emphasis"):
            self._emphasis.append([])
        elif tag == "Image":
            self._images += 1
        elif tag in ("TableHead", "TableRow"):
            self._rows.append(Row(number, []))
        elif tag == "TableCell":
            self._in_cell = True
        elif tag != "Paragraph":
            self._end_paragraph()
            if tag == "CodeBlock":
                info = detail["Fenced"] if isinstance(detail, dict) else ""
                self._language = info.lower().partition(" ")[0]
        elif self._text:
            self._end_paragraph()

    def _end(self, tag: str, detail: Any, source: bytes, span: dict[str, int]) -> None:
        if tag in ("Strong", "Emphasis"):
            stretches = self._bold if tag == "Strong" else self._italic
            stretches.append(" ".join("".join(self._emphasis.pop()).split()))
        elif tag == "Image":
            self._images -= 1
        elif tag == "TableCell":
            self._rows[-1].cells.append(self._take_text())
            self._in_cell = False
        elif tag == "TableRow":
            self._keep_extra_cells(source[span["start"] : span["end"]])
        elif tag == "Table":
            self._end_table()
        elif tag == "Heading" and not _is_only_ruled_off(source[span["start"] : span["end"]]):
            self._pieces.append(Heading(self._text_line, self._take_text(), level=int(detail[1])))
        elif tag == "CodeBlock":
            self._pieces.append(Code(self._text_line, self._language or "", "".join(self._text)))
            self._text = []
            self._language = None
        elif tag != "TableHead":
            self._end_paragraph()

    def _other(self, kind: str, detail: Any, number: int) -> None:
        if kind == "Code" and detail.startswith("encounter:"):
            self._pieces.append(Code(number, "inline-encounter", detail.removeprefix("encounter:")))
        elif kind == "Code" and not detail.startswith(("=", "$=")):  # those are queries for the Dataview plugin
            self._add_text(detail.removeprefix("dice:"), number)
        elif kind == "SoftBreak":
            self._end_line(ends_here=False)
        elif kind == "HardBreak" or (kind == "InlineHtml" and detail.lower().startswith("<br")):
            self._end_line(ends_here=True)
        elif kind == "Html":
            if self._html is None:
                from morale_cli.statblock.page.html_text import HtmlReader

                self._html = HtmlReader()
            self._pieces.extend(self._html.read_line(detail, number))
        elif kind == "Rule":
            self._end_paragraph()

    def _take_text(self) -> str:
        text = " ".join("".join(self._text).split())
        self._text, self._bold, self._italic = [], [], []
        if "--" in text:
            text = re.sub(_HOMEBREWERY_MINUS, "-", text)
        if "::" in text:
            text = re.sub(_DATAVIEW_FIELD, r"\1:\2,", text).removesuffix(",")
        return text

    def _end_line(self, *, ends_here: bool) -> None:
        if self._in_cell:
            self._text.append(" ")
            return
        for stretch in self._emphasis[:3]:
            stretch.append(" ")
        bold, italic = tuple(self._bold), tuple(self._italic)
        text = self._take_text()
        if text.startswith("[!") and (callout := re.match(_CALLOUT, text)):
            text = text[callout.end() :]
            bold, ends_here = (text,), True  # a callout's title stands out, as bold does
        if "{{" in text or "}}" in text or text.startswith((":", "\\")):
            text = re.sub(_HOMEBREWERY, "", text).strip()
        if text:
            self._pieces.append(Line(self._text_line, text, bold, italic, ends_here, self._list_number))
        self._list_number = ""

    def _end_paragraph(self) -> None:
        if self._text:
            self._end_line(ends_here=True)
        self._pieces.append(Break())

    def _end_table(self) -> None:
        if self._rows:
            self._pieces.append(Table(self._rows))
        self._rows = []

    def _keep_extra_cells(self, row_source: bytes) -> None:
        """The parser drops the cells of a row that has too many. They are kept, so that the row is refused."""
        cells = self._rows[-1].cells
        if row_source.count(b"|") >= len(cells):
            written = re.split(_CELL_BORDER, row_source.strip().removeprefix(b"|"))
            cells.extend(cell.decode().strip() for cell in written[len(cells) :] if cell.strip())


def _is_only_ruled_off(heading: bytes) -> bool:
    """Markdown makes a heading of whatever has dashes under it. Hero Lab rules off the parts of a block that way."""
    *lines, last = heading.decode().strip().split("\n")
    if not lines or not last.endswith("-"):
        return False
    return len(lines) > 1 or (" " in lines[0].strip() and label_spelled(lines[0].split()[0]) is not None)


def _number_of_item(source: bytes, start: int) -> str:
    """Give the number that an item of a list was written with. The parser keeps only that of the first."""
    if written := re.match(rb"([0-9]+)[.)]", source[start : start + 10]):
        return written[1].decode()
    return ""


def _kind_and_detail(event: Any) -> tuple[str, Any]:
    """The parser gives an event or a tag as a bare name, or as a mapping from its name to its details."""
    if isinstance(event, str):
        return event, None
    ((kind, detail),) = event.items()
    return kind, detail
