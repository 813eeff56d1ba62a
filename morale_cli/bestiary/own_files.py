"""Some paths of the user's, searched together: those named in a command, or those in the configuration."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence

from morale_cli.bestiary.folders import is_folder, is_foundry_database, pipe_identity
from morale_cli.bestiary.formats import ReadOptions
from morale_cli.bestiary.model import Encounter, Entry, Monster, NoMonsters
from morale_cli.bestiary.own_shelves import OnProgress, OwnShelf, stream_path
from morale_cli.bestiary.shelf import Card, CardKind, Shelf, best_matches
from morale_cli.errors import MoraleError


class OwnFiles:
    """`are_named` says that the user gave these paths in this command, and so expects something from each."""

    def __init__(
        self, paths: Sequence[str], options: ReadOptions, *, are_named: bool, on_progress: OnProgress | None = None
    ) -> None:
        self._paths = list(dict.fromkeys(map(os.path.expanduser, paths)))
        self._options = options
        self._are_named = are_named
        self._on_progress = on_progress
        self._own_shelves: dict[str, OwnShelf] = {}
        self._pipe_shelves: dict[str, Shelf] = {}

    def shelves(self, wanted: Callable[[Shelf], Iterable[Card]] = lambda _: ()) -> list[Shelf]:
        """List the shelves. Their names are all there, but only the `wanted` cards are sure to have been read."""
        shelves = []
        for path in self._paths:
            shelf = self._shelf(path)
            if path in self._own_shelves:
                self._own_shelves[path].read_in_full(wanted(shelf))
            shelves.append(self._shelf(path))
        return shelves

    def stream(self, *, as_typed: bool = False, every_problem: bool = False) -> Iterator[Entry]:
        """Give every entry in order. Those of a long file are not kept in memory."""
        for path in self._paths:
            if pipe := pipe_identity(path):
                from morale_cli.bestiary.pipes import stream_pipe

                yield from stream_pipe(path, pipe, self._options)
            else:
                yield from stream_path(path, self._options, as_typed=as_typed, every_problem=every_problem)

    def refuse_empty_paths(self) -> None:
        """Raise the problem of a named path that gave nothing, or of a configured one that is not there."""
        for path in self._paths:
            shelf = self._shelf(path)
            if shelf.monster_names or shelf.encounter_places:
                continue
            if not self._are_named and os.path.exists(path):
                continue
            for card in shelf.cards():
                if card.name or not is_folder(path) or is_foundry_database(card.entry().file or ""):
                    raise _problem_on(card)
            raise NoMonsters(path, None, "no monsters in this folder")

    def knows(self, name: str) -> bool:
        try:
            return bool(self._matches(name, ["monster", "bad monster", "bad text"]))
        except MoraleError:
            return False

    def find(self, name: str) -> list[Monster]:
        """List the monsters of this name. Raise the problem of an entry that has the name, or may have it."""
        cards = self._matches(name, ["monster", "bad monster"])
        cards = cards or self._matches(name, ["bad text"]) or self._broken_pipes()
        for card in cards:
            if card.kind != "monster":
                raise _problem_on(card)
        return [card.entry() for card in cards]

    def find_encounters(self, name: str) -> list[Encounter]:
        cards = self._matches(name, ["encounter", "bad encounter"])
        for card in cards:
            if card.kind != "encounter":
                raise _problem_on(card)
        return [card.entry() for card in cards]

    def encounter_problems(self) -> list[MoraleError]:
        problems = []
        for path, shelf in zip(self._paths, self.shelves(Shelf.encounter_cards), strict=True):
            is_named_file = self._are_named and not is_folder(path)
            for card in shelf.cards():
                if card.kind == "bad encounter" or (is_named_file and card.kind == "bad text"):
                    problems.append(_problem_on(card))
        return problems

    def _matches(self, name: str, kinds: Sequence[CardKind]) -> list[Card]:
        return best_matches(self.shelves(lambda shelf: shelf.candidates(name)), name, kinds)

    def _shelf(self, path: str) -> Shelf:
        if path not in self._own_shelves and path not in self._pipe_shelves:
            if pipe := pipe_identity(path):
                from morale_cli.bestiary.pipes import pipe_shelf

                self._pipe_shelves[path] = pipe_shelf(path, pipe, self._options)
            else:
                self._own_shelves[path] = OwnShelf(path, self._options, self._on_progress)
        return self._own_shelves[path].shelf if path in self._own_shelves else self._pipe_shelves[path]

    def _broken_pipes(self) -> list[Card]:
        """A pipe that broke off cannot be searched afterwards, so the rest of it may have held any name."""
        last_cards = []
        for path in self._paths:
            shelf = self._shelf(path)
            if pipe_identity(path) and shelf.stored_cards:
                last_cards.append(shelf.card(len(shelf.stored_cards) - 1))
        return [card for card in last_cards if card.kind == "bad text"]


def _problem_on(card: Card) -> MoraleError:
    problem: MoraleError = card.entry()
    return problem.with_traceback(None)
