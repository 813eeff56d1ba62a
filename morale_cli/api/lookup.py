"""Whom a call is about: monsters by name or by stat line, those of a file or a pipe, or the party's characters."""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from morale_cli import dice, limits, statblock
from morale_cli.api.context import Context
from morale_cli.bestiary import names
from morale_cli.bestiary.model import Encounter, Entry, GroupSpec, Monster
from morale_cli.dice import Roller
from morale_cli.engine import scales, scoring, stated_scores
from morale_cli.engine.scales import Score
from morale_cli.engine.subjects import Subject
from morale_cli.errors import Fault, MoraleError, UsageError, either, nearest
from morale_cli.grammar.tokens import is_number
from morale_cli.names import is_plural_of, is_same_name, name_key
from morale_cli.rules.model import DEFAULT_RULESET, Ruleset
from morale_cli.words import plain_dashes

if TYPE_CHECKING:
    from morale_cli.campaign.model import Character

WHOLE_ROLES = {"retainers": ("retainer",), "players": ("player",), "party": ("player", "retainer")}
"""The words that stand for several characters in a fight, with the roles of those."""

EVERY_ROLE = ("player", "retainer", "prisoner")
THOSE_WHO_ROLL = ("retainer", "prisoner")

OnTie = Literal["refuse", "monster", "character"]
"""What to make of a name that is both a character's and a monster's."""

Likeness = Callable[[Monster], object]
"""What a call needs of a monster. Several monsters that give the same count as one."""

_PIPE = "-"


class MonsterLookup:
    """Finds monsters, in the order that one ruleset prefers, and gives their scores under it."""

    def __init__(self, context: Context, ruleset: Ruleset) -> None:
        self.library = context.library(ruleset)
        self.ruleset = ruleset
        self._context = context

    def knows(self, text: str) -> bool:
        """Tell whether a text names a monster or one of the party, or is a stat line."""
        if self.library.knows(text) or monsters_in_stat_line(text) or self.character(text):
            return True
        return self._only_variety(text) is not None

    # Files and pipes.

    def entries(self, *, as_typed: bool = False, every_problem: bool = False) -> Iterator[Entry]:
        """Give everything in the files, or with no files in the pipe, if the caller has allowed that."""
        context = self._context
        if not context.files and (not context.read_stdin or not sys.stdin or sys.stdin.isatty()):
            raise UsageError("name a monster, give a file with `files=`, or pipe monsters in")
        library = self.library if context.files else replace(context, files=(_PIPE,)).library(self.ruleset)
        return library.entries(as_typed=as_typed, every_problem=every_problem)

    def streamed_monsters(self) -> Iterator[Monster | MoraleError]:
        """Give the monsters of the files or the pipe. Files that hold only encounters are a problem."""
        first_encounter, has_others = None, False
        for entry in self.entries():
            if isinstance(entry, Encounter):
                first_encounter = first_encounter or entry
            else:
                has_others = True
                yield entry
        if first_encounter and not has_others:
            yield MoraleError(f"{first_encounter.source} has encounters, and no monsters of its own; name one")

    def ask_for_monster(self) -> list[GroupSpec]:
        """Give the monster that the GM names, if there is anyone to ask and no file to read."""
        asker = self._context.asker
        if asker is None or self._context.files:
            return []
        return [GroupSpec(monster=asker.monster(self.library.names()))]

    # Monsters by name.

    def find_all(
        self, group: GroupSpec, likeness: Likeness, *, any_name: bool = False
    ) -> Sequence[Monster | MoraleError]:
        """Give a group's monster, or each of those in its stat line."""
        if group.figures:
            return [group.figures]
        in_the_line = monsters_in_stat_line(group.monster)
        if in_the_line and not self.library.knows(group.monster):  # a name may look like figures, as `HD 04` does
            return in_the_line
        monster = self.find(group.monster, likeness, any_name=any_name)
        if monster.book and (varieties := self.library.own_varieties(group.monster)):
            yours = either([f"'{title}'" for title in varieties], 3)
            self._context.note(f"{monster.name} is from the {monster.source}. For your own, write {yours}.")
        return [monster]

    def find(self, name: str, likeness: Likeness, *, any_name: bool = False, having: str | None = None) -> Monster:
        """Find the monster of this name. With `having`, those that lack that field are passed over if possible."""
        lacking: list[Monster] = []
        for found in self.library.find(name):
            if usable := [monster for monster in found if not having or monster.has(having)]:
                return self._of_own_rank(name, usable[0]) or self._one_of(name, usable, likeness)
            lacking += found
        if lacking:
            return lacking[0]
        if variety := self._only_variety(name):
            return self.find(variety, likeness, having=having)
        if any_name:
            return Monster(name)
        near = nearest(name, map(names.family, self.library.names()))
        advice = f"did you mean {either(near)}?" if near else "see 'morale monsters list'"
        raise MoraleError(f"no monster '{name}'; {advice}").offering(name, near)

    def _of_own_rank(self, name: str, namesake: Monster) -> Monster | None:
        """Give a creature of the rank that has this name, if the namesake is only another game's bundled monster."""
        ruleset = self.ruleset
        if not namesake.book or not ruleset.morale or namesake.system in ruleset.scales:
            return None
        rank = next((rank for rank in ruleset.morale.score.ranks if is_same_name(rank, name)), None)
        if rank is None:
            return None
        fields = {"morale": rank}
        if namesake.system == DEFAULT_RULESET:  # games that have ranks and no bestiary borrow its hit points
            fields = namesake.fields | fields
        return Monster(namesake.name, fields, ruleset.scales[-1])

    def _only_variety(self, name: str) -> str | None:
        varieties = self.library.own_varieties(name)
        return varieties[0] if len(varieties) == 1 and self.library.knows(varieties[0]) else None

    def _one_of(self, name: str, found: list[Monster], likeness: Likeness) -> Monster:
        if len(found) == 1:
            return found[0]
        if len(set(map(likeness, found))) == 1:
            return replace(found[0], name=names.family(found[0].name))
        labels = [monster.name for monster in found]
        if len(set(labels)) < len(found):
            labels = [f"{monster.name} ({monster.source}:{monster.line})" for monster in found]
        if self._context.asker:
            return found[self._context.asker.which(f"Which {name}?", labels)]
        problem = MoraleError(f"'{name}' could be {either(labels)}; say which")
        raise problem.offering(name, [f'"{monster.name}"' for monster in found])

    # Encounters.

    def encounter_of(self, group: GroupSpec) -> Encounter | None:
        """Give the encounter that a group stands for, if it stands for one."""
        encounter = (group.encounter or self.library.find_encounter(group.monster)) if group.is_encounter else None
        if encounter and encounter.table:
            raise UsageError(f"{encounter.name} is a wandering table, and no one fight; roll on it with 'wander'")
        if encounter and encounter.problem:
            raise MoraleError(encounter.problem)
        return encounter

    def rules_of_encounters(self, groups: Sequence[GroupSpec]) -> Ruleset | None:
        """Give the ruleset of the first encounter that names one, unless a ruleset was named for the call."""
        for encounter in filter(None, map(self.encounter_of, groups)):
            if encounter.ruleset and not self._context.chosen_ruleset:
                with blamed_on(encounter, None):
                    return self._context.catalog.get(encounter.ruleset)
        return None

    # Characters, who may have the names of monsters.

    def character(self, name: str) -> "Character | None":
        """Find one of the party by the whole of their name. Their role may come first, as in `retainer Bandit`."""
        party = [one for one in self._context.characters if one.role in EVERY_ROLE]
        by_name = [one for one in party if name_key(name) == name_key(one.name)]
        return next(
            iter(by_name or [one for one in party if name_key(name) == name_key(f"{one.role} {one.name}")]), None
        )

    def character_meant(
        self, group: GroupSpec, *, roles: Collection[str] = EVERY_ROLE, on_tie: OnTie = "refuse"
    ) -> "Character | None":
        """Give the character that a group stands for, or None if it stands for a monster.

        Only a character in one of `roles` is a rival to a monster of the same name.
        """
        name = group.monster
        character = self.character(name) if name and not group.is_encounter else None
        if character is None or not self.library.knows(name):
            return character
        if group.count or group.name or on_tie == "monster" or character.role not in roles:
            return None
        for_monster = f"for the monster write '1 {name.lower()}', or the plural"
        if on_tie == "refuse":
            in_full = f"{character.role} {character.name}"
            problem = UsageError(
                f"'{name}' is both a monster and one of the party; {for_monster}, "
                f"and for the {character.role} write '{in_full}'"
            )
            raise problem.offering(name, [in_full, f"1 {name.lower()}"])
        self._context.note(f"{character.name} is taken to be the {character.role}; {for_monster}.")
        return character

    def mention_prisoner(self, name: str) -> None:
        """Say how to name a prisoner, where the GM may have meant it by the name of a monster."""
        for one in self._context.characters:
            group, is_prisoner, _ = one.name.rpartition(" prisoner")
            if is_prisoner and is_same_name(group, name) and self.library.knows(name):
                self._context.note(f"'{name}' is the monster. For the one that the party holds, write \"{one.name}\".")
                return

    def rules_of(self, character: "Character") -> Ruleset | None:
        """Give the rules that a retainer was hired under, or that a prisoner was taken under, if they have morale."""
        terms = character.service or character.captivity
        ruleset = self._context.kept_rules.of_terms(terms) if terms else None
        return ruleset if ruleset and ruleset.morale else None

    # Scores.

    def score_of(self, monster: Monster) -> Score:
        return scoring.score_of(monster, self.ruleset, self._context.catalog)

    def same_score(self, monster: Monster) -> object:
        """A likeness by which monsters with the same score count as one."""
        try:
            return replace(self.score_of(monster), basis="")
        except MoraleError:
            return monster

    def given_score(self, text: str, roller: Roller) -> Score:
        """Read what `score=` says, on the ruleset's own scale. Where scores may be rolled, each call rolls anew."""
        rolled = scales.morale_of(self.ruleset).score.rolled
        if rolled and text.lower() in ("roll", "rolled", rolled, f"1{rolled}"):
            return stated_scores.rolled_score(self.ruleset, roller.throw(dice.parse(rolled)).total)
        try:
            return stated_scores.given_score(text, self.ruleset)
        except MoraleError as error:
            raise UsageError(f"`score=`: {error}") from None

    def score_from_text(self, name: str, text: str, source: Ruleset | None) -> Score:
        """Read a morale that is written on the scale of `source`."""
        if source is None:
            return self.score_of(Monster(name, {"morale": text}))
        if source.scales[0] != self.ruleset.scales[0] and source.scales[-1] in self.ruleset.scales:
            # Its file has been given another scale since, so its name no longer tells which one the text is on.
            return scoring.converted(stated_scores.given_score(text, source), source, self.ruleset)
        monster = Monster(name, {"morale": text}, source.scales[-1])
        return scoring.score_of(monster, self.ruleset, self._context.catalog, source)

    def subject_of(self, character: "Character") -> Subject | None:
        """Give a prisoner, or a retainer who has a morale, as one who checks under this ruleset."""
        source = self.rules_of(character)
        if source is None:
            return None
        scale = scales.morale_of(source).score
        if character.service:
            morale = character.service.combat_morale
            if morale is None:
                return None
            text = plain_dashes(scales.figure(scale, max(scale.min, min(scale.max, morale))))
            return Subject(
                Monster(character.name, source="the roster"), self.score_from_text(character.name, text, source)
            )
        assert character.captivity is not None
        captivity = character.captivity
        monster, score = captivity.monster.as_monster(character.name), captivity.score
        if source.scales[-1] not in self.ruleset.scales or source.scales[0] != self.ruleset.scales[0]:
            if score.origin == "given":
                score = self.score_from_text(character.name, scales.written(scale, score), source)
            else:
                score = self.score_of(monster)
        monster = replace(monster, source="the party's prisoners", book=None)
        return Subject(monster, score, captivity.hp, captivity.max_hp)


@contextmanager
def blamed_on(encounter: Encounter | None, line: int | None) -> Iterator[None]:
    """Name the file and line of an encounter in any error that comes of it."""
    try:
        yield
    except MoraleError as error:
        if encounter is None or (isinstance(error, Fault) and error.file):
            raise
        raise Fault(encounter.source, line or encounter.line, str(error), encounter.name) from None


def count_of(typed: str, name: str, roller: Roller, least: int = 1) -> int:
    """Give a count as it is, or throw dice for one. The dice give no fewer than `least`."""
    count = int(typed[:9]) if is_number(typed) else max(least, roller.total_of(typed))
    if not least <= count <= limits.GROUP:
        raise UsageError(f"{typed} {name}: a group has 1 to {limits.GROUP:,} creatures")
    return count


def is_plural_typed(typed: str, monster: Monster) -> bool:
    """Tell whether a monster was named in the plural."""
    spellings = [monster.name, names.family(monster.name), *monster.aliases()]
    if any(name_key(typed) == name_key(spelling) for spelling in spellings):
        return monster.has("count")  # a room key names its monsters in the plural
    return any(is_plural_of(typed, spelling) for spelling in spellings)


def monsters_in_stat_line(text: str) -> list[Monster | MoraleError]:
    """List the monsters of a stat line that was given in place of a name."""
    if " " not in text or not statblock.may_hold_figures(text):
        return []
    return [entry for entry in statblock.monsters_in(text) if not isinstance(entry, Encounter)]
