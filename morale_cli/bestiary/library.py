"""The one way in to monsters and encounters: the user's own first, and then the bundled bestiaries."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from morale_cli.bestiary.bundled_shelves import bundled_cards, bundled_shelf, is_bundled
from morale_cli.bestiary.formats import InputFormat, ReadOptions
from morale_cli.bestiary.model import Encounter, Entry, Monster, NoMonsters
from morale_cli.bestiary.names import BASES, other_names, titles_headed_by
from morale_cli.bestiary.rooms import only_encounter, peopled, refuse_missing_room
from morale_cli.bestiary.shelf import Shelf
from morale_cli.errors import MoraleError
from morale_cli.files.bundled import bundled_names
from morale_cli.names import NameIndex, keys_of
from morale_cli.rules.model import BESTIARIES
from morale_cli.words import words

if TYPE_CHECKING:
    from morale_cli.bestiary.own_files import OwnFiles

KEPT_FOLDER = "monsters"
"""The folder, within the user's own, that is always searched. Pasted stat blocks are kept there."""


class Library:
    """Monsters and encounters by name. Make one for each command, since it looks at the disk only once.

    `files` are the paths that the user has named, where `-` is the pipe, and `folders` are the
    configured ones. `bestiaries` are the bundled ones to search first. `added` come before all.
    """

    def __init__(
        self,
        *,
        files: Sequence[str] = (),
        folders: Sequence[str] = (),
        bestiaries: Sequence[str] = (),
        input_format: InputFormat | None = None,
        encoding: str | None = None,
        added: Sequence[Monster] = (),
        on_progress: Callable[[int], None] | None = None,
    ) -> None:
        self._files = files
        self._folders = folders
        self._bestiaries = list(dict.fromkeys([*bestiaries, *BESTIARIES, *bundled_names("monsters")]))
        self._input_format = input_format
        self._encoding = encoding
        self._added = added
        self._on_progress = on_progress

    def entries(self, *, as_typed: bool = False, every_problem: bool = False) -> Iterator[Entry]:
        """Stream everything in `files`, with a problem for each path that gives nothing.

        With `as_typed`, each monster has its entry, which the cache does not keep. Problems in a folder's files
        that have nothing to do with monsters are given only with `every_problem`.
        """
        if not self._files:
            return iter(())
        entries = self._with_rooms_peopled(
            self._with_bases(self._own[0].stream(as_typed=as_typed, every_problem=every_problem))
        )
        return _counted(entries, self._on_progress) if self._on_progress else entries

    def find(self, name: str) -> Iterator[list[Monster]]:
        """Give what each shelf has under a name, in order.

        Where the monster that is meant may be one that could not be read, raise that problem
        instead of going on, so that a namesake never stands in for it.
        """
        for found in self._find_unresolved(name):
            yield [self._resolved(monster) for monster in found]

    def as_typed(self, monster: Monster) -> Monster:
        """Give a monster that was found by its name together with its entry, which the cache does not keep."""
        if monster.entry:
            return monster
        if monster.book:
            return replace(monster, entry=monster.fields)
        for collection in self._own:
            for entry in collection.stream(as_typed=True):
                if isinstance(entry, Monster) and entry.identity == monster.identity:
                    return replace(monster, entry=entry.entry, header=entry.header)
        return monster

    def refuse_empty_paths(self) -> None:
        """Raise the problem of a path that should have given monsters, and gave none."""
        for collection in self._own:
            collection.refuse_empty_paths()

    def knows(self, name: str) -> bool:
        """Tell whether `find` would give or refuse this particular name."""
        if self._find_added(name) or any(collection.knows(name) for collection in self._own):
            return True
        return is_bundled(name)

    def own_varieties(self, name: str) -> list[str]:
        """List the user's monsters that are titled as a variety of this one, as `Orc, Black` is of `orc`.

        One that a bundled bestiary has too, such as `Rat, Giant`, is known to be another monster, and is left out.
        """
        titles = [monster.name for monster in self._added]
        for shelf in self._own_shelves():
            titles += shelf.monster_names
        varieties = titles_headed_by(titles, name)
        return [title for title in varieties if not is_bundled(title)]

    def monsters(self) -> list[Monster]:
        """List every monster that can be read, shelf by shelf."""
        bundled = (bundled_shelf(bestiary).monsters() for bestiary in self._bestiaries)
        return [monster for monsters in (*self._own_monsters(), *bundled) for monster in monsters]

    def distinct_monsters(self) -> list[Monster]:
        """List the monsters, leaving out any whose name an earlier shelf has."""
        found = []
        taken: set[str] = set()
        for monsters in self._own_monsters():
            found += [monsters[place] for place in _places_of_new_names([one.name for one in monsters], taken)]
        for shelf in map(bundled_shelf, self._bestiaries):
            # A bundled shelf holds only monsters, so its names and its cards are in step.
            found += [shelf.card(place).entry() for place in _places_of_new_names(shelf.monster_names, taken)]
        return found

    def names(self) -> list[str]:
        """List each monster's name once."""
        names = [monster.name for monster in self._added]
        for shelf in (*self._own_shelves(), *map(bundled_shelf, self._bestiaries)):
            names += shelf.monster_names
        return list(dict.fromkeys(names))

    def encounters(self) -> list[Encounter]:
        """List every encounter that can be read: those of `files`, and then those of `folders`."""
        shelves = (shelf for collection in self._own for shelf in collection.shelves(Shelf.encounter_cards))
        return self._peopled(encounter for shelf in shelves for encounter in shelf.encounters())

    def encounter_problems(self) -> list[MoraleError]:
        """List what `encounters` had to leave out: each bad encounter, and each named file that could not be read."""
        return [problem for collection in self._own for problem in collection.encounter_problems()]

    def find_encounter(self, name: str) -> Encounter | None:
        """Return the encounter with this name or title, or a room of a key, such as `room 12`.

        Raise if there are two, or if it could not be read.
        """
        for collection in self._own:
            found = self._peopled(collection.find_encounters(name))
            if found and self.knows(name):
                found = [one for one in found if not one.room]  # a room's title never hides a monster
            if found:
                return only_encounter(found, name)
        refuse_missing_room(name, self.encounters)
        return None

    @cached_property
    def _own(self) -> "list[OwnFiles]":
        if not self._files and not self._folders:
            return []
        from morale_cli.bestiary.own_files import OwnFiles

        own = []
        if self._files:
            options = ReadOptions(self._input_format, self._encoding)
            own.append(OwnFiles(self._files, options, are_named=True, on_progress=self._on_progress))
        if self._folders:
            own.append(OwnFiles(self._folders, ReadOptions(), are_named=False, on_progress=self._on_progress))
        return own

    def _own_shelves(self) -> list[Shelf]:
        return [shelf for collection in self._own for shelf in collection.shelves()]

    def _find_unresolved(self, name: str, *, as_base: bool = False) -> Iterator[list[Monster]]:
        if self._added and (found := self._find_added(name)):
            yield found
        for collection in self._own:
            if not as_base:
                collection.refuse_empty_paths()
            if found := collection.find(name):
                yield found
        for bestiary in self._bestiaries:
            if cards := bundled_cards(bestiary, name):
                yield [card.entry() for card in cards]

    def _resolved(self, monster: Monster) -> Monster:
        if BASES not in monster.fields:
            return monster
        from morale_cli.bestiary.references import resolved

        return resolved(monster, lambda name: self._find_unresolved(name, as_base=True))

    def _find_added(self, name: str) -> list[Monster]:
        return NameIndex(self._added, other_names).find(name)

    def _own_monsters(self) -> Iterator[list[Monster]]:
        yield list(self._added)
        for collection in self._own:
            shelves = collection.shelves(Shelf.cards)
            entries = self._with_bases(monster for shelf in shelves for monster in shelf.monsters())
            yield [entry for entry in entries if isinstance(entry, Monster)]

    def _peopled(self, encounters: Iterable[Encounter]) -> list[Encounter]:
        """Leave out the rooms in which nothing that is counted is a monster."""
        return [found for encounter in encounters if (found := peopled(encounter, self.knows))]

    def _with_rooms_peopled(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        is_empty = True
        for entry in entries:
            for kept in self._peopled([entry]) if isinstance(entry, Encounter) else [entry]:
                is_empty = False
                yield kept
        if is_empty:
            yield NoMonsters(self._files[0], None, "no monsters found")

    def _with_bases(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            if isinstance(entry, Monster) and BASES in entry.fields:
                try:
                    entry = self._resolved(entry)
                except MoraleError as error:
                    entry = error
            yield entry


def _counted(entries: Iterable[Entry], on_progress: Callable[[int], None]) -> Iterator[Entry]:
    for count, entry in enumerate(entries, 1):
        on_progress(count)
        yield entry


def _places_of_new_names(names: Sequence[str], taken: set[str]) -> list[int]:
    """List the places of the names that no earlier shelf has taken, and then take them all."""
    keys = [keys_of(words(name) or [name]) for name in names]
    places = [place for place, name_keys in enumerate(keys) if taken.isdisjoint(name_keys)]
    taken.update(*keys)
    return places
