"""The standard streams: their encodings, and a reader that goes away."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Callable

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


def send(write: Callable[[], object]) -> None:
    """Write something to a stream. Windows may call a closed pipe an invalid argument, so that is put right."""
    try:
        write()
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise
