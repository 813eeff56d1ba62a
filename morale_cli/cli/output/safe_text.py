"""Keeping users' text as text: in a terminal of any encoding, in Markdown and in a spreadsheet."""

import codecs
import io
import os
import re
import sys
import unicodedata

# Control characters, and those that reorder or break a line.
_ACTIVE = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_MARKDOWN = str.maketrans({char: f"\\{char}" for char in "\\`*_[]<>|~&$"})


def visible(text: str) -> str:
    """The text with each control character spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return re.sub(_ACTIVE, lambda char: char[0].encode("unicode_escape").decode(), text)


def markdown(text: str) -> str:
    return visible(text).translate(_MARKDOWN)


def spreadsheet(text: str) -> str:
    """A cell that would be taken for a formula gets the apostrophe that marks text."""
    text = visible(text)
    return f"'{text}" if text.lstrip()[:1] in ("=", "+", "-", "@") else text


def markdown_paragraph(text: str) -> str:
    """Text that would begin a heading or a list, where it begins a line, is escaped there too."""
    return re.sub(r"^(\s*[0-9]*)([#+.)=-])(?=\s|#|$)", r"\1\\\2", markdown(text))


_IN_ASCII = {
    "█": "#", "░": ".", "▒": "+", "◀": "<", "▸": ">", "→": ">", "−": "-", "–": "-", "×": "x", "…": ".", "·": "-",
    "±": "~", "†": "^", "‡": "~", "≤": "<=", "≥": ">=", "☐": "o", "─": "-",
}  # fmt: skip


def prepare_streams() -> None:
    """Make stdout and stderr fit to write any name. A closed one discards its text.

    A file or a pipe gets UTF-8, unless PYTHONIOENCODING says otherwise. A terminal keeps its own encoding, and gets the
    nearest ASCII for what that lacks.
    """
    codecs.register_error("nearest", _nearest)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115 (it stays open to the end)
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            keeps_encoding = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=stream.encoding if keeps_encoding else "utf-8", errors="nearest")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    letter = _IN_ASCII.get(char) or unicodedata.normalize("NFKD", char)[0]
    return letter if letter.isascii() else "?", error.start + 1
