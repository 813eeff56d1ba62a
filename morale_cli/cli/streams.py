"""The standard streams: those that are closed, and terminals that are not UTF-8."""

import codecs
import io
import os
import sys
import unicodedata

_IN_ASCII = {
    "█": "#", "░": ".", "▒": "+", "◀": "<", "→": ">", "−": "-", "–": "-", "×": "x", "…": ".", "·": "-",
    "±": "~", "†": "^", "‡": "~", "≤": "<=", "≥": ">=", "☐": "o",
}  # fmt: skip


def prepare_streams() -> None:
    """Let stdout and stderr write the nearest ASCII for what their encoding lacks. A closed one discards its text."""
    codecs.register_error("nearest", _nearest)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115 (it stays open to the end)
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    letter = _IN_ASCII.get(char) or unicodedata.normalize("NFKD", char)[0]
    return letter if letter.isascii() else "?", error.start + 1


def is_terminal() -> bool:
    """Whether there is someone to ask."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())
