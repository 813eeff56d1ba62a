"""Looking up, converting and validating monsters."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import rows
from morale_cli.api.monster_lookup import MonsterLookup
from morale_cli.api.rows import JsonRow
from morale_cli.api.session import FilePath, Session, Settings, as_list
from morale_cli.bestiary import names, printed
from morale_cli.bestiary.encounter import Encounter
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.bestiary.nested import scalar
from morale_cli.bestiary.spellings import SPELLINGS
from morale_cli.engine import scales, scoring
from morale_cli.engine.games import stand_in_edition
from morale_cli.engine.scales import Score
from morale_cli.errors import Fault, MoraleError, UsageError
from morale_cli.files.nodes import plain
from morale_cli.grammar.tokens import Words, as_words, is_number
from morale_cli.rules.model import Ruleset, Rulesets

FIGURE_FIELDS = [field for field in SPELLINGS if field not in ("name", "system", "aliases", "stats")]


class MonsterInfo(Struct, frozen=True, eq=False):
    """A monster with its score under a ruleset, or with the reason why it has none."""

    monster: Monster
    ruleset: Ruleset
    score: Score | None
    problem: str = ""
    stand_in: str | None = None  # the other game whose figures gave the score

    @property
    def name(self) -> str:
        return self.monster.name

    def figure(self, field: str) -> object:
        """A field as it was typed, or as a number if it is a plain one."""
        monster = self.monster
        if field not in monster.fields or not monster.has(field) or isinstance(monster.fields[field], MoraleError):
            return None
        text = scalar(monster.fields[field])
        if not isinstance(text, str):
            return plain(text)
        return int(text) if is_number(text) and len(text) < 10 else str(text)

    def hit_points(self) -> int | None:
        try:
            return self.monster.hit_points()
        except MoraleError:
            return None

    def to_dict(self) -> JsonRow:
        """In the form of a monster file, so that it can be read again."""
        return {
            "name": self.name,
            "system": self.monster.system,
            **{field: self.figure(field) for field in FIGURE_FIELDS},
            "hp": self.hit_points(),
            "scored_under": self.ruleset.name,
            **(rows.score_keys(self.score) if self.score else rows.NO_SCORE),
            "source": self.monster.source,
        }

    def __repr__(self) -> str:
        return f"<MonsterInfo {self.name}, {self.score.value if self.score else 'no score'} under {self.ruleset.name}>"


class Validation:
    """The problems in some files, found as it is iterated. The counts are whole once that is done."""

    def __init__(self, session: Session) -> None:
        self.monsters = 0
        self.encounters = 0
        self._session = session

    def __iter__(self) -> Iterator[Fault]:
        from morale_cli.engine.audit import audit

        session = self._session
        for entry in MonsterLookup(session, session.ruleset).entries(every_problem=True):
            if isinstance(entry, Encounter):
                self.encounters += 1
                yield from self._of_encounter(entry)
            else:
                self.monsters += isinstance(entry, Monster)
                yield from audit(entry, session.ruleset, session.catalog)

    def _of_encounter(self, encounter: Encounter) -> list[Fault]:
        """Each group is tried by itself, and then all together, since a situation may be one monster's own."""
        from morale_cli.api import group_odds
        from morale_cli.api.group_options import GroupOptions

        def attempt(part: Encounter) -> list[Fault]:
            try:
                group_odds.opening(Session(self._session.settings), part, GroupOptions())
            except MoraleError as error:
                if isinstance(error, Fault) and error.name == encounter.name:
                    return [error]
                return [Fault(encounter.source, encounter.line, str(error), encounter.name)]
            return []

        parts = [replace(encounter, groups=(group,), situations=()) for group in encounter.groups]
        found = {str(fault): fault for part in parts for fault in attempt(part)}
        return list(found.values()) or attempt(encounter)


@lru_cache(maxsize=4096)  # the bundled monsters, for the table prompt
def _info(monster: Monster, ruleset: Ruleset, rulesets: Rulesets) -> MonsterInfo:
    try:
        score = scoring.score_of(monster, ruleset, rulesets)
    except MoraleError as error:
        return MonsterInfo(monster, ruleset, None, error.problem if isinstance(error, Fault) else str(error))
    return MonsterInfo(monster, ruleset, score, stand_in=stand_in_edition(monster, score, ruleset, rulesets))


def load_monsters(*paths: FilePath, **settings: Unpack[Settings]) -> list[Monster]:
    """The monsters in some files or folders. Give them to other functions as `monsters=`."""
    settings["files"] = [*paths, *as_list(settings.get("files"))]
    session = Session(settings)
    if not session.files:
        raise UsageError("name a file or a folder")
    return list(session.each(MonsterLookup(session, session.ruleset).streamed_monsters(), lambda monster: monster))


def list_monsters(
    search: Words = "", *, every_edition: bool = False, **settings: Unpack[Settings]
) -> Iterator[MonsterInfo]:
    """The monsters in `files`, or else all that are known. A name comes once, unless `every_edition` is set."""
    session = Session(settings)
    ruleset = session.ruleset
    lookup = MonsterLookup(session, ruleset)
    monsters: Iterable[Monster]
    if session.files:
        monsters = session.each(lookup.streamed_monsters(), lambda monster: monster)
    else:
        monsters = lookup.library.monsters() if every_edition else lookup.library.distinct_monsters()
    if words := as_words(search):
        monsters = names.search(monsters, " ".join(words))
    return (_info(monster, ruleset, session.catalog) for monster in monsters)


def show_monsters(who: Words = "", **settings: Unpack[Settings]) -> Iterator[MonsterInfo]:
    """The monsters that are named, or else those of the input, each with its score."""
    session = Session(settings)
    ruleset = session.ruleset
    lookup = MonsterLookup(session, ruleset)
    entries = _named(lookup, who) or lookup.streamed_monsters()
    return session.each(entries, lambda monster: _info(monster, ruleset, session.catalog))


def read_pasted(text: str, **settings: Unpack[Settings]) -> list[MonsterInfo]:
    """The monsters in a stat block, each with its score. Give their `monster`s to other functions as `monsters=`."""
    session = Session(settings)
    entries = [entry for entry in printed.monsters_in(text, "the pasted block") if not isinstance(entry, Encounter)]
    if not entries:
        raise UsageError("that is neither a command nor a stat block; see 'help'")
    return list(session.each(entries, lambda monster: _info(monster, session.ruleset, session.catalog)))


def convert_monsters(who: Words = "", *, to: FilePath, **settings: Unpack[Settings]) -> Iterator[str]:
    """YAML for each monster, as it was typed but with a score for the ruleset `to`.

    An entry that cannot be converted is reported, and passes through.
    """
    from morale_cli.bestiary.writer import write
    from morale_cli.engine.rescoring import rescored

    session = Session(settings)
    target = session.catalog.get(os.fspath(to))
    scales.morale_of(target)
    lookup = MonsterLookup(session, target)

    def converted(entry: Entry) -> Entry:
        try:
            if isinstance(entry, MoraleError):
                raise entry
            return rescored(entry, target, session.ruleset, session.catalog) if isinstance(entry, Monster) else entry
        except MoraleError as error:
            session.report(error)
            return entry

    return write(map(converted, _named(lookup, who) or lookup.entries()))


def validate_monsters(*paths: FilePath, **settings: Unpack[Settings]) -> Validation:
    """Every problem in the monsters and encounters of some files, with its file and line."""
    settings["files"] = [*paths, *as_list(settings.get("files"))]
    settings["ask"] = None  # a name that is a tie or a near miss is a problem to list
    return Validation(Session(settings))


def _named(lookup: MonsterLookup, who: Words) -> list[Monster | MoraleError]:
    """The monsters that are named or asked for. There are none if the input is to be read."""
    phrase = lookup.phrase(who)
    if odd := [group for group in phrase.groups if group.count or group.name or group.after_versus]:
        raise UsageError(f"give only the names of monsters here, without '{odd[0].count or odd[0].name or 'vs'}'")
    typed = [group.monster for group in phrase.groups] or list(filter(None, [lookup.ask_for_name()]))
    return [entry for name in typed for entry in lookup.find_all(name, lambda monster: monster)]
