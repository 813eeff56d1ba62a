"""Opening a file or a pipe, and reading it as text while it arrives."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from morale_cli import limits
from morale_cli.errors import Fault, UsageError

STDIN = "-"
_SAMPLE_BYTES = 4 * 2**20
_BLOCK_BYTES = 2**16


class Text(NamedTuple):
    """An open text. It can be read once, either as `lines` or as `pieces()`."""

    name: str  # what messages call it
    head: str  # its beginning, to judge the format by
    lines: Iterator[str]
    blocks: Iterator[str] | None = None

    def pieces(self) -> Iterator[str]:
        """Return the text in large pieces that may end anywhere, for a parser that has no need of lines."""
        return self.blocks or self.lines


def display_name(path: str) -> str:
    return "stdin" if path == STDIN else path


@contextmanager
def open_text(path: str, encoding: str | None = None) -> Iterator[Text]:
    """Open UTF-8, UTF-16 or Windows-1252 text, or text in the encoding given. Whatever goes wrong is a `Fault`."""
    with open_bytes(path) as blocks:
        yield decoded(display_name(path), blocks, encoding)


@contextmanager
def open_bytes(path: str) -> Iterator[Iterator[bytes]]:
    """Open a file or a pipe as blocks of bytes. The first block is a large sample, and is there even if empty."""
    name = display_name(path)
    try:
        with open(0 if path == STDIN else path, "rb", closefd=path != STDIN) as file:
            _check_size(name, os.fstat(file.fileno()).st_size)
            yield _byte_blocks(name, file)
    except OSError as error:
        raise Fault(name, None, str(error.strerror).lower()) from None


def decoded(name: str, blocks: Iterator[bytes], encoding: str | None = None) -> Text:
    """Turn blocks from `open_bytes` into text, with every kind of line end as a newline."""
    sample = next(blocks)
    encoding = encoding or _encoding_of(name, sample)
    _check_encoding(encoding)
    texts = _text_blocks(name, chain([sample], blocks), encoding)
    head = next(texts).removeprefix("\ufeff")
    if "\0" in head:
        raise _not_text(name)
    starts = range(0, len(head), _BLOCK_BYTES)
    text_blocks = chain((head[start : start + _BLOCK_BYTES] for start in starts), filter(None, texts))
    return Text(name, head, _lines(text_blocks), text_blocks)


def _check_encoding(encoding: str) -> None:
    """Refuse a name that is not that of a text encoding."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise UsageError(f"`encoding=` takes a name such as utf-8, cp1251 or shift-jis, not '{encoding}'") from None


def _encoding_of(name: str, sample: bytes) -> str:
    from charset_normalizer import from_bytes

    # Weighing one character makes the library take the first encoding that fits, not the one most like prose.
    best = from_bytes(
        sample,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if best is None:
        raise _not_text(name)
    return best.encoding


def _not_text(name: str) -> Fault:
    return Fault(name, None, "this is not text in one encoding; save it as UTF-8, or name its `encoding=`")


def _byte_blocks(name: str, file: io.BufferedReader) -> Iterator[bytes]:
    """Give whatever has arrived, so that a pipe is answered as it flows."""
    sample = bytearray(file.read1(_SAMPLE_BYTES))
    # The sample must end on a whole character. Reading by twos keeps UTF-16 whole as well.
    while not sample[-1:].isascii() and len(sample) < 2 * _SAMPLE_BYTES and (more := file.read(2)):
        sample += more
    size = len(sample)
    yield bytes(sample)
    while block := file.read1(_BLOCK_BYTES):
        size += len(block)
        _check_size(name, size)
        yield block


def _text_blocks(name: str, blocks: Iterator[bytes], encoding: str) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    try:
        for block in blocks:
            yield decoder.decode(block)
        yield decoder.decode(b"", final=True)
    except UnicodeError:
        raise _not_text(name) from None


def _lines(blocks: Iterator[str]) -> Iterator[str]:
    unfinished: list[str] = []
    for block in blocks:
        end = block.rfind("\n") + 1
        if end:
            yield from io.StringIO("".join(unfinished) + block[:end])
            unfinished.clear()
        unfinished.append(block[end:])
    if last_line := "".join(unfinished):
        yield last_line


def _check_size(name: str, size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Fault(name, None, f"over the limit of {limits.FILE_BYTES >> 20} MB; split it")
