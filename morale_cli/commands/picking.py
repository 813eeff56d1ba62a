"""Which monsters a command is about: names, stat lines, files, a pipe, or a question."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from morale_cli.bestiary import names
from morale_cli.bestiary.library import Library
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.commands.session import Session
from morale_cli.errors import MoraleError, UsageError, either
from morale_cli.files.text import STDIN
from morale_cli.rules.model import Ruleset
from morale_cli.ui import streams
from morale_cli.words import slug

NAMELESS = "Creature"

Likeness = Callable[[Monster], object]
"""What a command needs of a monster. Several that give the same are no real tie."""


def entries(session: Session, paths: Sequence[str] = ()) -> Iterable[Entry]:
    """Every entry of these paths and the `-f` files, or else of piped input."""
    paths = [*paths, *(session.option("files") or ())]
    if not paths and (not sys.stdin or sys.stdin.isatty()):
        raise UsageError("name a monster, give a file with -f, or pipe monsters in")
    found = Library(files=paths or [STDIN], input_format=session.option("input_format")).entries()
    return streams.progress.over(found)


class Picker:
    """Finds monsters in the order that one ruleset prefers."""

    def __init__(self, session: Session, ruleset: Ruleset, likeness: Likeness = lambda monster: monster) -> None:
        self._session = session
        self._ruleset = ruleset
        self._likeness = likeness
        self._labels = session.option("score") is not None  # with a score, any name will do

    @property
    def library(self) -> Library:
        return Library(
            files=self._session.option("files") or (),
            folders=self._session.config.monsters,
            bestiaries=self._ruleset.bestiaries,
            input_format=self._session.option("input_format"),
        )

    def monsters(self, words: Sequence[str] | None) -> Iterable[Entry]:
        """A list of those named or asked for, or else a stream of those in the input."""
        session = self._session
        if words:
            return self.named(words)
        if not session.option("files"):
            if self._labels:
                return [Monster(NAMELESS)]
            if session.interactive:
                return [self.ask()]
        return entries(session)

    def ask(self) -> Monster:
        from morale_cli.ui import prompts

        name = prompts.monster([monster.name for monster in self.library.monsters()])
        self._session.answers.append(name)
        return self.find(name)

    def named(self, words: Sequence[str]) -> list[Monster]:
        found = list(self._joined(words))
        if self._labels and not all(map(self._is_name, found)) and not any(" " in word for word in words):
            found = [" ".join(words)]  # `goblin chief --score 9` is one creature
        return [self.find(name) for name in found]

    def _joined(self, words: Sequence[str]) -> Iterator[str]:
        """`giant rat` without quotes is one name, but `ogre zombie` is two: each finds its own."""
        alone = [len(words) == 1 or self._is_name(word) for word in words]
        start = 0
        while start < len(words):
            runs = (
                end
                for end in range(min(len(words), start + 5), start + 1, -1)
                if not all(alone[start:end]) and self._is_name(" ".join(words[start:end]))
            )
            end = next(runs, start + 1)
            if end == start + 1 and not alone[start]:  # an unknown name, however many words
                rest = range(end, len(words) if " " not in words[start] else end)
                end = next((n for n in rest if alone[n] or " " in words[n]), rest.stop)
            yield " ".join(words[start:end])
            start = end

    def _is_name(self, text: str) -> bool:
        return _stat_line(text) is not None or self.library.knows(text)

    def find(self, name: str, having: str | None = None) -> Monster:
        """The monster of this name; `having` passes over those that lack a field, if it can."""
        if monster := _stat_line(name):
            return monster
        lacking = []
        for found in self.library.find(name):
            if usable := [monster for monster in found if not having or monster.has(having)]:
                return self._settle(name, usable)
            lacking += found
        if lacking:
            return lacking[0]
        if self._labels:
            return Monster(name)
        if not having and (monster := self._retainer(name)):
            return monster
        if os.path.exists(name) and "." in name:
            raise UsageError(f"'{name}' is a file; give it with -f")
        near = names.near(self.library.monsters(), name)
        if near and self._session.interactive:
            return self._choose(f"No '{name}'. Which one?", near)
        known = f"did you mean {either(_labels(near), 8)}?" if near else "see 'morale monsters list'"
        raise UnknownMonster(f"no monster '{name}'; {known}")

    def _retainer(self, name: str) -> Monster | None:
        """One of the roster, under rules that give retainers a morale."""
        for one in self._session.store.read().retainers:
            if slug(one.name) == slug(name) and one.morale is None:
                raise MoraleError(f"{one.name} is a retainer; use 'morale retainer loyalty'")
            if slug(one.name) == slug(name):
                system = self._session.catalog.get(one.ruleset).scales[0]
                return Monster(one.name, {"morale": f"{one.morale:+}"}, system, "the roster")
        return None

    def _settle(self, name: str, found: list[Monster]) -> Monster:
        if len(found) == 1:
            return found[0]
        if len(set(map(self._likeness, found))) == 1:
            return replace(found[0], name=names.family(found[0].name))
        if self._session.interactive:
            return self._choose(f"Which {name}?", found)
        raise MoraleError(f"'{name}' could be {either(_labels(found))}; say which")

    def _choose(self, question: str, among: list[Monster]) -> Monster:
        from morale_cli.ui import prompts

        return among[prompts.which(question, _labels(among))]


class UnknownMonster(MoraleError):
    """No bestiary has this name."""


def _stat_line(text: str) -> Monster | None:
    if " " not in text or not re.search(r"[0-9½¼]|ML", text):
        return None
    from morale_cli.bestiary.printed import monsters_in

    found = next(iter(monsters_in(text)), None)
    return replace(found, source=None) if isinstance(found, Monster) else None


def _labels(monsters: Sequence[Monster]) -> list[str]:
    """Names, with file and line where two are the same."""
    if len({monster.name for monster in monsters}) == len(monsters):
        return [monster.name for monster in monsters]
    return [f"{monster.name} ({monster.source}:{monster.line})" for monster in monsters]
