"""Looking up, converting and validating monsters."""

import os
from collections.abc import Iterable, Iterator
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import statblock
from morale_cli.api.calls import (
    Call,
    FilePath,
    Settings,
    Who,
    Words,
    checked,
    context_of,
    path_of,
    paths_meant,
    read_call,
)
from morale_cli.api.context import Context, begun
from morale_cli.api.lookup import MonsterLookup
from morale_cli.bestiary import names
from morale_cli.bestiary.fields import KEPT
from morale_cli.bestiary.library import KEPT_FOLDER
from morale_cli.bestiary.model import Encounter, Entry, Monster
from morale_cli.bestiary.nested import scalar
from morale_cli.bestiary.wandering import fights_of
from morale_cli.engine import rows, scales, scoring
from morale_cli.engine.games import stand_in_edition
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.scales import Score
from morale_cli.errors import Fault, MoraleError, UsageError
from morale_cli.files.nodes import plain
from morale_cli.grammar.requests import Request
from morale_cli.grammar.tokens import is_number
from morale_cli.rules.model import Ruleset, Rulesets

FIGURE_FIELDS = [field for field in KEPT if field not in ("name", "system", "aliases", "stats")]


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

    def __init__(self, context: Context) -> None:
        self.monsters = 0
        self.encounters = 0
        self._context = context

    def __iter__(self) -> Iterator[Fault]:
        from morale_cli.engine.audit import audit

        context = self._context
        lookup = MonsterLookup(context, context.ruleset)
        told: set[str] = set()  # a room is stopped by the problems of its monsters, which come before it
        for entry in lookup.entries(every_problem=True):
            if isinstance(entry, Encounter):
                self.encounters += 1
                fights = fights_of(entry, lookup.library.find_encounter)
                faults = [fault for fight in fights for fault in self._of_encounter(fight)]
                faults = [fault for fault in faults if str(fault) not in told and fault.problem not in told]
            else:
                self.monsters += isinstance(entry, Monster)
                faults = list(audit(entry, context.ruleset, context.catalog))
            told.update(map(str, faults))
            yield from faults

    def to_dict(self) -> JsonRow:
        self.monsters = self.encounters = 0
        problems = [fault.to_dict() for fault in self]
        return {"monsters": self.monsters, "encounters": self.encounters, "problems": problems}

    def _of_encounter(self, encounter: Encounter | MoraleError) -> list[Fault]:
        """Each group is tried by itself, and then all together, since a situation may be one monster's own."""
        from morale_cli.api.fight.groups import opening, request_for

        if isinstance(encounter, MoraleError):
            return [encounter if isinstance(encounter, Fault) else Fault(None, None, str(encounter))]

        def attempt(part: Encounter) -> list[Fault]:
            try:
                opening(self._context, request_for(part))
            except MoraleError as error:
                if isinstance(error, Fault) and error.name == encounter.name:
                    return [error]
                return [Fault(encounter.source, encounter.line, str(error), encounter.name)]
            return []

        parts = [replace(encounter, groups=(group,), situations=()) for group in encounter.groups]
        found = {str(fault): fault for part in parts for fault in attempt(part)}
        return list(found.values()) or attempt(encounter)


def _info(monster: Monster, ruleset: Ruleset, rulesets: Rulesets) -> MonsterInfo:
    try:
        score = scoring.score_of(monster, ruleset, rulesets)
    except MoraleError as error:
        return MonsterInfo(monster, ruleset, None, error.problem if isinstance(error, Fault) else str(error))
    return MonsterInfo(monster, ruleset, score, stand_in=stand_in_edition(monster, score, ruleset, rulesets))


def load_monsters(*paths: FilePath, **settings: Unpack[Settings]) -> list[Monster]:
    """Read the monsters in some files or folders. Give one to `check` in place of a name, or all as `monsters=`."""
    context = _with_files(context_of(**settings), paths)
    if not context.files:
        raise UsageError("name a file or a folder")
    return list(context.each(MonsterLookup(context, context.ruleset).streamed_monsters(), lambda monster: monster))


def _with_files(context: Context, paths: Iterable[object]) -> Context:
    return replace(context, files=(*(path_of("a path", path) for path in paths), *context.files))


def list_monsters(
    search: Words = "", *, every_edition: bool = False, **settings: Unpack[Settings]
) -> Iterator[MonsterInfo]:
    """Give the monsters in `files`, or else all that are known, whose names have the words of a `search`.

    A name comes once, as the ruleset would pick it, unless `every_edition` is set.
    """
    context, request = read_call("monsters list", search, every_edition=every_edition, **settings)
    lookup = MonsterLookup(context, context.ruleset)
    monsters: Iterable[Monster]
    if context.files:
        monsters = context.each(lookup.streamed_monsters(), lambda monster: monster)
    else:
        monsters = lookup.library.monsters() if request.flag("every_edition") else lookup.library.distinct_monsters()
    if request.words:
        monsters = names.search(monsters, " ".join(request.words))
    return begun(_info(monster, context.ruleset, context.catalog) for monster in monsters)


def show_monsters(who: Who = "", **settings: Unpack[Settings]) -> Iterator[MonsterInfo]:
    """Give the monsters that are named, or else those in `files`, each with its score."""
    context, request = read_call("monsters show", who, **settings)
    lookup = MonsterLookup(context, context.ruleset)
    entries = _named(lookup, request) or lookup.streamed_monsters()
    return begun(context.each(entries, lambda monster: _info(monster, context.ruleset, context.catalog)))


def read_pasted(text: str, **settings: Unpack[Settings]) -> list[MonsterInfo]:
    """Read the monsters in a stat block, each with its score. Give their `monster`s to other functions."""
    context = context_of(**settings)
    found = statblock.monsters_in(checked("text", text, str), "the pasted block")
    entries = [entry for entry in found if not isinstance(entry, Encounter)]
    if not entries:
        raise UsageError("that is neither a command nor a stat block; see 'help'")
    return list(context.each(entries, lambda monster: _info(monster, context.ruleset, context.catalog)))


def keep_monsters(who: Who = "", **settings: Unpack[Settings]) -> list[MonsterInfo]:
    """Write monsters into the user's own folder, where every later call finds them by name.

    With nobody named, they are the `monsters`, such as those from `read_pasted`, or else those in `files`.
    Each gets a file, which is the `source` of the monster that is returned. A file of that name is replaced.
    """
    from morale_cli.bestiary.kept import KeptMonsters

    context, request = read_call("monsters keep", who, **settings)
    lookup = MonsterLookup(context, context.ruleset)
    entries: Iterable[Monster | MoraleError]
    if request.groups:
        entries = _named(lookup, request)
    elif context.monsters and not context.files:
        entries = context.monsters
    else:
        try:
            entries = list(lookup.streamed_monsters())
        except UsageError:
            raise UsageError("there is nothing to keep; paste a stat block at the prompt, or name a monster") from None
    kept = KeptMonsters(os.path.join(context.home, KEPT_FOLDER), dry_run=context.dry_run, on_note=context.note)
    return [_info(monster, context.ruleset, context.catalog) for monster in context.each(entries, kept.add)]


def convert_monsters(who: Who = "", *, to: FilePath | None = None, **settings: Unpack[Settings]) -> Iterator[str]:
    """Give YAML for each monster, as it was typed but with a score for the ruleset `to`.

    An entry that cannot be converted is reported, and passes through.
    """
    from morale_cli.bestiary.writer import write
    from morale_cli.engine.rescoring import rescored

    context, request = read_call("monsters convert", who, to=to, **settings)
    if "to" not in request.options:
        raise UsageError("say which ruleset to convert them `to=`")
    target = context.catalog.get(request.options["to"])
    scales.morale_of(target)
    lookup = MonsterLookup(context, target)

    def converted(entry: Entry) -> Entry:
        try:
            if isinstance(entry, MoraleError):
                raise entry
            return rescored(entry, target, context.ruleset, context.catalog) if isinstance(entry, Monster) else entry
        except MoraleError as error:
            context.report(error)
            return entry

    named = [lookup.library.as_typed(one) if isinstance(one, Monster) else one for one in _named(lookup, request)]
    return begun(write(map(converted, named or lookup.entries(as_typed=True))))


def validate_monsters(*paths: FilePath | Call, **settings: Unpack[Settings]) -> Validation:
    """Find every problem in the monsters and encounters of some files, with its file and line."""
    if paths and isinstance(call := paths[0], Call):
        context = _with_files(call.context, paths_meant(call.request.words))
    else:
        context = _with_files(context_of(**settings), paths)
    if not context.files and not context.read_stdin:
        raise UsageError("name a file or a folder")
    return Validation(replace(context, ask=None))  # a name that is a tie is a problem to list


def _named(lookup: MonsterLookup, request: Request) -> list[Monster | MoraleError]:
    """List the monsters that are named or asked for. There are none if the input is to be read."""
    if odd := [group for group in request.groups if group.count or group.name or group.after_versus]:
        raise UsageError(f"give only the names of monsters here, without '{odd[0].count or odd[0].name or 'vs'}'")
    groups = request.groups or lookup.ask_for_monster()
    return [entry for group in groups for entry in lookup.find_all(group, lambda monster: monster)]
