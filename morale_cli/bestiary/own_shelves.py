"""The user's files and folders as shelves. Only a file that has changed is read again."""

import os
from collections.abc import Callable, Iterable, Iterator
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
_MOST_FILES_READ_AT_ONCE = 200


OnProgress = Callable[[int], None]
"""Is told how many entries have been read so far."""


class _ReadPath(Struct):
    """A path's shelf, with the state that each of its files was in, and the places of that file's cards."""

    shelf: Shelf
    stamps: dict[str, cache.Stamp]
    places: dict[str, tuple[int, int]]


class OwnShelf:
    """What a path holds now. In a large folder, a note is only skimmed until one of its entries is wanted."""

    def __init__(self, path: str, options: ReadOptions, on_progress: OnProgress | None = None) -> None:
        self._path = path
        self._options = options
        self._on_progress = on_progress
        self._cache_name = _cache_name("shelf", path, options)
        stamps = {file: cache.stamp(file) for file in files_under(path)}
        self._known = cache.load(self._cache_name, None, _ReadPath) or _ReadPath(shelf_of([]), {}, {})
        if self._known.stamps != stamps:
            changed = {file for file, stamp in stamps.items() if not stamp or self._known.stamps.get(file) != stamp}
            self._read(changed, stamps, skims=len(changed) > _MOST_FILES_READ_AT_ONCE and options == ReadOptions())

    @property
    def shelf(self) -> Shelf:
        return self._known.shelf

    def read_in_full(self, cards: Iterable[Card]) -> None:
        """Read the notes that any of these cards were skimmed from."""
        files = {os.fsdecode(card.packed) for card in cards if card.kind in ("unread monster", "unread encounter")}
        if files:
            self._read(files, dict(self._known.stamps), skims=False)

    def _read(self, files: set[str], stamps: dict[str, cache.Stamp], *, skims: bool) -> None:
        """Make the shelf again with new cards for some files, and remember it."""
        cards: list[Card] = []
        places = {}
        in_folder = is_folder(self._path)
        for file in stamps:
            start = len(cards)
            if file not in files:
                cards += map(self.shelf.card, range(*self._known.places[file]))
            else:
                for card in _cards_in(file, self._options, in_folder=in_folder, skims=skims):
                    cards.append(card)
                    if self._on_progress:
                        self._on_progress(len(cards))
            places[file] = (start, len(cards))
            if len(cards) > start and cards[-1].kind == "bad text" and not _can_be_opened(file):
                stamps[file] = ()  # the trouble may pass without the file changing, so it is tried again next time
        self._known = _ReadPath(shelf_of(cards), stamps, places)
        cache.save(self._cache_name, None, self._known)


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


def _can_be_opened(file: str) -> bool:
    try:
        with open(file, "rb") as opened:
            opened.read(1)
    except OSError:
        return False
    return True


def _cards_in(file: str, options: ReadOptions, *, in_folder: bool, skims: bool) -> Iterable[Card]:
    if skims:
        from morale_cli.bestiary.skimming import skimmed

        if cards := skimmed(file):
            return cards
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
