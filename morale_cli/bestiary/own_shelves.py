"""The user's files, folders and pipes as shelves. Only a file that has changed is read again."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Struct

from morale_cli import limits
from morale_cli.bestiary.folders import files_under, is_folder, pipe_identity
from morale_cli.bestiary.formats import ReadOptions
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.bestiary.packing import pack
from morale_cli.bestiary.references import BASES
from morale_cli.bestiary.shelf import Card, CardKind, Shelf, card_for, shelf_of
from morale_cli.errors import Fault, MoraleError
from morale_cli.files import cache

_MOST_KEPT_OPEN = 16


class _ReadPath(Struct):
    """A path's shelf, with the state that each of its files was in, and the places of that file's cards."""

    shelf: Shelf
    stamps: dict[str, cache.Stamp]
    places: dict[str, tuple[int, int]]


_open_paths: dict[str, _ReadPath] = {}
_read_pipes: dict[tuple[int, int], Shelf] = {}


def own_shelf(path: str, options: ReadOptions) -> Shelf:
    """Return what a path holds now. A pipe is read once, and then remembered."""
    if pipe := pipe_identity(path):
        if pipe not in _read_pipes:
            _read_pipes[pipe] = shelf_of(_cards_in(path, options, in_folder=False))
        return _read_pipes[pipe]

    stamps = {file: cache.stamp(file) for file in files_under(path)}
    # Messages name a file as it was typed, so the path as typed is a part of what is remembered.
    name = ascii(("monsters", path, os.path.abspath(path), options))
    known = _open_paths.pop(name, None) or cache.load(name, None, _ReadPath)
    if known is None or known.stamps != stamps:
        known = _read_changes(known, stamps, options, in_folder=is_folder(path))
        cache.save(name, None, known)
    _open_paths[name] = known
    if len(_open_paths) > _MOST_KEPT_OPEN:
        del _open_paths[next(iter(_open_paths))]
    return known.shelf


def stream_pipe(path: str, pipe: tuple[int, int], options: ReadOptions) -> Iterator[Entry]:
    """Give a pipe's entries as they arrive. A short pipe is remembered, so that it can be looked up in too."""
    from morale_cli.bestiary.sources import read_file

    if pipe in _read_pipes:
        yield from (card.entry() for card in _read_pipes[pipe].cards())
        return
    entries = read_file(path, options, in_folder=False)
    too_late = f"a monster can be built on another only within the first {limits.PIPED_BASES:,} of a pipe; use a file"
    held: list[Entry] = []
    for entry in entries:
        held.append(entry)
        if _has_bases(entry):
            # Its base may be yet to come, so the rest is read before it is answered.
            already_given = len(held) - 1
            _read_pipes[pipe] = shelf_of(_cards_for(chain(held, entries), path))
            yield from (card.entry() for card in _read_pipes[pipe].cards()[already_given:])
            return
        yield entry
        if len(held) >= limits.PIPED_BASES:
            break
    else:
        _read_pipes[pipe] = shelf_of(_cards_for(held, path))
    held.clear()
    for entry in entries:
        if isinstance(entry, Monster) and BASES in entry.fields:
            yield Fault(entry.source, entry.line, too_late, entry.name, entry=entry.entry)
        else:
            yield entry


def _has_bases(entry: Entry) -> bool:
    return isinstance(entry, Monster) and BASES in entry.fields


def _read_changes(
    known: _ReadPath | None, stamps: dict[str, cache.Stamp], options: ReadOptions, *, in_folder: bool
) -> _ReadPath:
    cards: list[Card] = []
    places = {}
    for file, stamp in stamps.items():
        start = len(cards)
        if known and stamp and known.stamps.get(file) == stamp:
            cards += map(known.shelf.card, range(*known.places[file]))
        else:
            cards += _cards_in(file, options, in_folder=in_folder)
        places[file] = (start, len(cards))
    return _ReadPath(shelf_of(cards), stamps, places)


def _cards_in(file: str, options: ReadOptions, *, in_folder: bool) -> Iterator[Card]:
    from morale_cli.bestiary.sources import read_file

    return _cards_for(read_file(file, options, in_folder=in_folder), file)


def _cards_for(entries: Iterable[Entry], file: str) -> Iterator[Card]:
    """Make a card for each entry of one file. A problem is filed under the names that it may be hiding."""
    from morale_cli.bestiary.problems import EncounterFault, names_mentioned

    file_is_searched = False
    for entry in entries:
        if not isinstance(entry, MoraleError):
            yield card_for(entry)
        elif name := getattr(entry, "name", None):
            kind: CardKind = "bad encounter" if isinstance(entry, EncounterFault) else "bad monster"
            yield Card(kind, str(name), [], pack(entry))
        elif getattr(entry, "entry", None) is not None:
            yield Card("bad text", "", names_mentioned(entry, file), pack(entry))
        else:
            yield Card("bad text", "", [] if file_is_searched else names_mentioned(entry, file), pack(entry))
            file_is_searched = True
