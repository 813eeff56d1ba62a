"""Which monsters a call is about: names, stat lines, files, a pipe, or the answer to a question."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from morale_cli.api.namesakes import Namesakes
from morale_cli.api.session import Session
from morale_cli.bestiary import names, printed
from morale_cli.bestiary.encounter import Encounter
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.engine import scoring, situations
from morale_cli.engine.scales import Score
from morale_cli.errors import MoraleError, UnknownMonster, UsageError, either, suggest
from morale_cli.grammar.groups import GroupPhrase, Phrase, read_groups
from morale_cli.grammar.tokens import Words, as_words
from morale_cli.names import is_plural_of, name_key
from morale_cli.rules.model import Roll, Ruleset
from morale_cli.words import slug

WHOLE_ROLES = {"retainers": ("retainer",), "players": ("player",), "party": ("player", "retainer")}
"""The words that stand for several characters in a fight, with the roles of those."""
_PIPE = "-"

Likeness = Callable[[Monster], object]
"""What a call needs of a monster. Several monsters that give the same count as one."""


class MonsterLookup:
    """Finds monsters by name, in the order that one ruleset prefers. It is also the vocabulary of a typed line.

    `rule` is the roll whose situations may be among the words. With `in_groups`, encounters may be named too.
    """

    def __init__(
        self, session: Session, ruleset: Ruleset, rule: Roll | None = None, *, in_groups: bool = False
    ) -> None:
        self.library = session.library(ruleset)
        self.namesakes = Namesakes(session, self.library)
        self.ruleset = ruleset
        self._session = session
        self._rule = rule
        self._in_groups = in_groups

    def phrase(self, who: Words, *, takes_marks: bool = False) -> Phrase:
        """The groups and situations in what was typed. A text that is the whole of one name needs no reading."""
        if isinstance(who, str) and self.library.knows(who) and not self.is_encounter(who):
            return Phrase((GroupPhrase(monster=who),))
        if isinstance(who, str) and _printed(who):
            who = [who]
        return read_groups(as_words(who), self, takes_marks=takes_marks)

    # The vocabulary.

    def is_name(self, text: str) -> bool:
        if self.library.knows(text) or _printed(text) or self.namesakes.character(text):
            return True
        return self._in_groups and text.lower() in WHOLE_ROLES

    def is_plural(self, text: str) -> bool:
        try:
            found = next(self.library.find(text), [])
        except MoraleError:
            return False
        return any(is_plural_typed(text, monster) for monster in found)

    def is_encounter(self, text: str) -> bool:
        return self._in_groups and self.library.find_encounter(text) is not None

    def is_rank(self, word: str) -> bool:
        check = self.ruleset.morale
        if check is None or check is not self._rule or not check.score.ranks:
            return False
        return _id_of(word) in check.score.ranks

    def is_situation(self, word: str, names: Sequence[str]) -> bool:
        if self._rule is None:
            return False
        offered = situations.offered(self._rule)
        if situations.is_situation_of(offered, word):
            return True
        if self._rule is not self.ruleset.morale:
            return False
        own = [id for name in names for id in self._own_situations(name)]
        return situations.is_situation_of({*offered, *own}, word)

    def _own_situations(self, name: str) -> list[str]:
        try:
            found = [entry for entry in _printed(name) if isinstance(entry, Monster)] or next(
                self.library.find(name), []
            )
            scores = [self.score_of(monster) for monster in found]
        except MoraleError:
            return []
        return [other.id for score in scores for other in score.alternates]

    # Finding.

    def encounters_in(self, phrase: Phrase) -> list[Encounter]:
        found = (self.library.find_encounter(group.monster) for group in phrase.groups if group.is_encounter)
        return [encounter for encounter in found if encounter]

    def entries(self, *, every_problem: bool = False) -> Iterator[Entry]:
        """Everything in the files, or with no files in the pipe."""
        if self._session.files:
            return self.library.entries(every_problem=every_problem)
        if not sys.stdin or sys.stdin.isatty():
            raise UsageError("name a monster, give a file with `files=`, or pipe monsters in")
        return self._session.library(self.ruleset, [_PIPE]).entries(every_problem=every_problem)

    def streamed_monsters(self) -> Iterator[Monster | MoraleError]:
        """The monsters of the files or the pipe. Files that hold only encounters are a problem."""
        first_encounter, has_others = None, False
        for entry in self.entries():
            if isinstance(entry, Encounter):
                first_encounter = first_encounter or entry
            else:
                has_others = True
                yield entry
        if first_encounter and not has_others:
            yield MoraleError(f"{first_encounter.source} has encounters, and no monsters of its own; name one")

    def ask_for_name(self) -> str | None:
        """The name that the GM gives, if there is anyone to ask and no file to read."""
        asker = self._session.asker
        if asker is None or self._session.files:
            return None
        return asker.monster(self.library.names())

    def find_all(self, name: str, likeness: Likeness, *, any_name: bool = False) -> Sequence[Monster | MoraleError]:
        """The monster of this name, or each of those in a stat line."""
        if in_the_line := _printed(name):
            return in_the_line
        monster = self.find(name, likeness, any_name=any_name)
        if monster.is_bundled and (varieties := self.library.own_varieties(name)):
            yours = either([f"'{title}'" for title in varieties], 3)
            self._session.note(f"{monster.name} is from the {monster.source}. For your own, write {yours}.")
        return [monster]

    def find(self, name: str, likeness: Likeness, *, any_name: bool = False, having: str | None = None) -> Monster:
        """The monster of this name. With `having`, those that lack that field are passed over if possible."""
        lacking: list[Monster] = []
        for found in self.library.find(name):
            if usable := [monster for monster in found if not having or monster.has(having)]:
                return self._one_of(name, usable, likeness)
            lacking += found
        if lacking:
            return lacking[0]
        if len(varieties := self.library.own_varieties(name)) == 1 and self.library.knows(varieties[0]):
            return self.find(varieties[0], likeness, having=having)
        if any_name:
            return Monster(name)
        if "." in name and os.path.exists(name):
            raise UsageError(f"'{name}' is a file; give it with `files=`")
        if prisoner := self.namesakes.prisoner_called(name):
            raise UnknownMonster(f"no monster '{name}'; for the prisoner, write \"{prisoner}\"")
        near = names.near(self.library.distinct_monsters(), name)
        if near and self._session.asker and not self._known_part(name):
            return near[self._session.asker.which(f"No '{name}'. Which one?", _labels(near))]
        raise UnknownMonster(f"no monster '{name}'; {self._advice(name, near)}")

    def _known_part(self, name: str) -> tuple[str, str] | None:
        """A monster that an unknown name begins or ends with, and the rest of that name."""
        parts = name.split()
        for length in range(len(parts) - 1, 0, -1):
            for known, rest in [(parts[:length], parts[length:]), (parts[-length:], parts[:-length])]:
                if self.library.knows(" ".join(known)):
                    return " ".join(known), " ".join(rest)
        return None

    def _advice(self, name: str, near: Sequence[Monster]) -> str:
        if part := self._known_part(name):
            monster, rest = part
            ids = [*situations.offered(self._rule), *self._own_situations(monster)] if self._rule else []
            begun = [id for id in ids if id.startswith(slug(rest))]
            if begun or (guess := suggest(slug(rest), ids)).startswith("did you mean"):
                return f"for a situation, {suggest(begun[0], begun) if begun else guess}"
            return f"to give {monster} a name of its own, write {slug(rest)}={slug(monster)}"
        if self._in_groups and (encounters := [encounter.name for encounter in self.library.encounters()]):
            known = f"the encounters are {', '.join(encounters[:12])}"
            return f"did you mean {either(_labels(near), 8)}? Or, {known}" if near else known
        return f"did you mean {either(_labels(near), 8)}?" if near else "see 'morale monsters list'"

    def _one_of(self, name: str, found: list[Monster], likeness: Likeness) -> Monster:
        if len(found) == 1:
            return found[0]
        if len(set(map(likeness, found))) == 1:
            return replace(found[0], name=names.family(found[0].name))
        if self._session.asker:
            return found[self._session.asker.which(f"Which {name}?", _labels(found))]
        raise MoraleError(f"'{name}' could be {either(_labels(found))}; say which")

    def score_of(self, monster: Monster) -> Score:
        """The score of a monster that was named. It is kept, since the same few are named again and again."""
        return _kept_score(monster, self.ruleset, self._session.catalog)

    def same_score(self, monster: Monster) -> object:
        """A likeness by which monsters with the same score count as one."""
        try:
            return replace(self.score_of(monster), basis="")
        except MoraleError:
            return monster


_kept_score = lru_cache(maxsize=256)(scoring.score_of)


def is_plural_typed(typed: str, monster: Monster) -> bool:
    """Whether a monster was named in the plural."""
    spellings = [monster.name, names.family(monster.name), *monster.aliases()]
    if any(name_key(typed) == name_key(spelling) for spelling in spellings):
        return monster.has("count")  # a room key names its monsters in the plural
    return any(is_plural_of(typed, spelling) for spelling in spellings)


def is_stat_line(text: str) -> bool:
    return bool(_printed(text))


@lru_cache(maxsize=256)
def _id_of(word: str) -> str:
    return slug(word)


@lru_cache(maxsize=64)
def _printed(text: str) -> tuple[Monster | MoraleError, ...]:
    """The monsters of a stat line that was given in place of a name."""
    if " " not in text or not printed.may_hold_figures(text):
        return ()
    return tuple(entry for entry in printed.monsters_in(text) if not isinstance(entry, Encounter))


def _labels(monsters: Sequence[Monster]) -> list[str]:
    """Names, with file and line where two are the same."""
    if len({monster.name for monster in monsters}) == len(monsters):
        return [monster.name for monster in monsters]
    return [f"{monster.name} ({monster.source}:{monster.line})" for monster in monsters]
