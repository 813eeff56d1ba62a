"""A pipe can be read only once, so what may be wanted again is remembered for as long as the program runs."""

from collections.abc import Iterator
from functools import lru_cache

from morale_cli import limits
from morale_cli.bestiary.folders import PipeIdentity
from morale_cli.bestiary.formats import ReadOptions
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.bestiary.names import BASES
from morale_cli.bestiary.own_shelves import cards_for
from morale_cli.bestiary.shelf import Shelf, shelf_of
from morale_cli.bestiary.sources import read_file
from morale_cli.errors import Fault

_entries_by_pipe: dict[PipeIdentity, list[Entry]] = {}


@lru_cache(maxsize=16)
def pipe_shelf(path: str, pipe: PipeIdentity, options: ReadOptions) -> Shelf:
    """Read a pipe to its end, so that names can be looked up in it."""
    if pipe not in _entries_by_pipe:
        _entries_by_pipe[pipe] = list(read_file(path, options, in_folder=False))
    return shelf_of(cards_for(_entries_by_pipe[pipe], path))


def stream_pipe(path: str, pipe: PipeIdentity, options: ReadOptions) -> Iterator[Entry]:
    """Give a pipe's entries as they arrive. A long pipe is not remembered, so that memory stays flat."""
    if pipe in _entries_by_pipe:
        yield from _entries_by_pipe[pipe]
        return
    entries = read_file(path, options, in_folder=False)
    given: list[Entry] = []
    for entry in entries:
        if isinstance(entry, Monster) and BASES in entry.fields:
            # Its base may be yet to come, so the rest is read before it is answered.
            rest = [entry, *entries]
            _entries_by_pipe[pipe] = given + rest
            yield from rest
            return
        yield entry
        given.append(entry)
        if len(given) >= limits.PIPED_BASES:
            given.clear()
            yield from map(_refused_if_built_on_another, entries)
            return
    _entries_by_pipe[pipe] = given


def _refused_if_built_on_another(entry: Entry) -> Entry:
    if not isinstance(entry, Monster) or BASES not in entry.fields:
        return entry
    problem = f"a monster can be built on another only within the first {limits.PIPED_BASES:,} of a pipe; use a file"
    return Fault(entry.source, entry.line, problem, entry.name, entry=entry.entry)
