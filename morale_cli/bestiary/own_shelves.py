"""The user's files and folders as shelves. Only a file that has changed is read again."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec import Struct

from morale_cli.bestiary.folders import files_under, is_folder
from morale_cli.bestiary.formats import ReadOptions
from morale_cli.bestiary.model import Entry
from morale_cli.bestiary.shelf import Card, CardKind, Shelf, card_for, card_for_problem, shelf_of
from morale_cli.errors import MoraleError
from morale_cli.files import cache

_SMALL_FILE_BYTES = 2**18
_SMALL_FILE_ENTRIES = 1_000


class _ReadPath(Struct):
    """A path's shelf, with the state that each of its files was in, and the places of that file's cards."""

    shelf: Shelf
    stamps: dict[str, cache.Stamp]
    places: dict[str, tuple[int, int]]


def own_shelf(path: str, options: ReadOptions) -> Shelf:
    """Return what a path holds now."""
    stamps = {file: cache.stamp(file) for file in files_under(path)}
    name = _cache_name("shelf", path, options)
    known = cache.load(name, None, _ReadPath)
    if known is None or known.stamps != stamps:
        known = _read_changes(known, stamps, options, in_folder=is_folder(path))
        cache.save(name, None, known)
    return known.shelf


def stream_path(path: str, options: ReadOptions, *, as_typed: bool, every_problem: bool) -> Iterator[Entry]:
    """Give each entry of a file or a folder.

    A small file that has no problems is remembered, because loading its parser takes longer than all the rest.
    """
    is_small_file = not as_typed and os.path.isfile(path) and os.path.getsize(path) <= _SMALL_FILE_BYTES
    name = _cache_name("entries", path, options)
    stamp = cache.stamp(path) if is_small_file else ()
    if stamp and (cards := cache.load(name, stamp, list[Card])):
        return map(Card.entry, cards)

    from morale_cli.bestiary.sources import read

    entries = read(path, options, every_problem=every_problem)
    if not stamp:
        return entries
    first_entries = list(islice(entries, _SMALL_FILE_ENTRIES))
    sound = [entry for entry in first_entries if not isinstance(entry, MoraleError)]
    if len(sound) == len(first_entries) < _SMALL_FILE_ENTRIES:
        cache.save(name, stamp, [card_for(entry) for entry in sound])
    return chain(first_entries, entries)


def _cache_name(kind: str, path: str, options: ReadOptions) -> str:
    """Messages name a file as it was typed, so the path as typed is a part of what is remembered."""
    return ascii((kind, path, os.path.abspath(path), options))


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
        if len(cards) > start and cards[-1].kind == "bad text" and not _can_be_opened(file):
            stamps[file] = ()  # the trouble may pass without the file changing, so it is tried again next time
    return _ReadPath(shelf_of(cards), stamps, places)


def _can_be_opened(file: str) -> bool:
    try:
        with open(file, "rb") as opened:
            opened.read(1)
    except OSError:
        return False
    return True


def _cards_in(file: str, options: ReadOptions, *, in_folder: bool) -> Iterator[Card]:
    from morale_cli.bestiary.sources import read_file

    return cards_for(read_file(file, options, in_folder=in_folder), file)


def cards_for(entries: Iterable[Entry], file: str) -> Iterator[Card]:
    """Make a card for each entry of one file. A problem is filed under the names that it may be hiding."""
    from morale_cli.bestiary.problems import EncounterFault, names_mentioned

    file_is_searched = False
    for entry in entries:
        if not isinstance(entry, MoraleError):
            yield card_for(entry)
        elif name := getattr(entry, "name", None):
            kind: CardKind = "bad encounter" if isinstance(entry, EncounterFault) else "bad monster"
            yield card_for_problem(entry, kind, str(name))
        elif getattr(entry, "entry", None) is not None:
            yield card_for_problem(entry, "bad text", "", names_mentioned(entry, file))
        else:
            yield card_for_problem(entry, "bad text", "", [] if file_is_searched else names_mentioned(entry, file))
            file_is_searched = True
