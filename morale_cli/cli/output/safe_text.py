"""Keeping users' text as text: in a terminal, in Markdown and in a spreadsheet."""

import re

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
