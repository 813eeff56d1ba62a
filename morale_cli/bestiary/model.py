"""Monsters, and encounters with them. A field stays as typed until a rule asks for it, so an odd one stops nothing."""

from typing import Any

from msgspec import Struct

from morale_cli.bestiary.fields import WRITTEN_IN, Value, field_name, is_blank, parse, size_in
from morale_cli.bestiary.hit_dice import HitDice, parse_hit_dice
from morale_cli.bestiary.nested import scalar
from morale_cli.errors import Fault, MoraleError
from morale_cli.files.nodes import plain

NAMELESS = "Creature"
"""What a monster is called when it has no name."""


class Room(Struct, frozen=True):
    """The heading or the numbered paragraph at which a room of a key begins. `number` may be empty."""

    line: int
    number: str
    title: str
    section: str = ""  # the part of the adventure that it is in, where numbers may begin again


class Monster(Struct, frozen=True, eq=False):
    """One monster. `fields` is keyed by our field names; `entry` and `header` are what the file had."""

    name: str
    fields: dict[str, Any] = {}
    system: str | None = None
    source: str | None = None  # a file or a bestiary, in words for the GM
    line: int | None = None
    entry: Any = None
    header: Any = None
    book: str | None = None  # the title of the bundled bestiary that it is from

    @property
    def identity(self) -> tuple[str | None, int | None, str]:
        """What is the same for every reading of one entry."""
        return self.source, self.line, self.name

    def can_be_scored_alone(self) -> bool:
        """Tell whether it has a figure that some game takes a morale from."""
        return any(map(self.has, ("morale", "wis", "cha", "wil")))

    def has(self, field: str) -> bool:
        """Tell whether a field is there and says something."""
        field = WRITTEN_IN.get(field, field)
        raw = self.fields.get(field)
        if isinstance(raw, str):
            return not is_blank(field, raw)
        if raw:
            return True
        return field == "size" and self._size_in_type() is not None

    def text(self, field: str) -> str | None:
        """Give a field as it was typed, or None if it says nothing."""
        field = WRITTEN_IN.get(field, field)
        raw = self.fields.get(field)
        if isinstance(raw, str):
            if is_blank(field, raw):
                return None
            return raw
        if not raw:
            if field == "size":
                return self._size_in_type()
            return None
        if isinstance(raw, MoraleError):
            raise self.error(field, str(raw))
        inner = scalar(raw)
        if field == "size" and isinstance(inner, list) and inner:
            inner = inner[0]  # as of a printed `Small or Medium`, the first is taken
        if not isinstance(inner, str):
            raise self.error(field, "one value was expected, not a list or a mapping")
        return inner

    def value(self, field: str) -> Value | None:
        """Give a field as a number or a word, or None if it says nothing."""
        text = self.text(field)
        if text is None:
            return None
        try:
            return parse(field, text)
        except MoraleError as error:
            raise self.error(field, str(error)) from None

    def has_scores_by_ruleset(self) -> bool:
        """Tell whether its morale is written as scores by ruleset, such as `{bx: 7}`."""
        morale = self.fields.get("morale")
        return isinstance(morale, dict) and "value" not in morale

    def scores(self) -> list[tuple[str | None, str]]:
        """List each morale that it states, after the ruleset that it is for, if that is named."""
        if self.has_scores_by_ruleset():
            return self._scores_by_ruleset(self.fields["morale"])
        text = self.text("morale")
        if text is None:
            return []
        return [(self.system, text)]

    def hit_dice(self) -> HitDice | None:
        """Give its hit dice, or None if it has none."""
        text = self.text("hit_dice")
        if text is None:
            return None
        try:
            return parse_hit_dice(text)
        except MoraleError as error:
            raise self.error("hit_dice", str(error)) from None

    def hit_points(self) -> int | None:
        """Give its hit points as stated, or else the average of its hit dice."""
        if hp := self.value("hp"):
            return int(hp)
        if dice := self.hit_dice():
            return dice.average
        return None

    def aliases(self) -> list[str]:
        """List its other names."""
        raw = self.fields.get("aliases")
        if not isinstance(raw, list):
            raw = [raw]
        return [alias for alias in raw if alias and isinstance(alias, str)]

    def to_dict(self) -> dict[str, Any]:
        """Give it in the form of a monster file."""
        system = {"system": self.system} if self.system else {}
        return {**plain(self.fields), "name": self.name, **system}

    def error(self, field: str, problem: str) -> Fault:
        """Make an error that names the file, the line, the monster and the field."""
        field = WRITTEN_IN.get(field, field)
        line = self.line
        if line and self.entry is not None:
            for key, key_line in self.entry.lines.items():
                if field_name(key) == field:
                    line = key_line
        return Fault(self.source, line, problem, name=self.name, field=field, entry=self.entry)

    def _size_in_type(self) -> str | None:
        type_line = self.fields.get("type")
        if isinstance(type_line, str):
            return size_in(type_line)
        return None

    def _scores_by_ruleset(self, by_ruleset: dict[str, Any]) -> list[tuple[str | None, str]]:
        """List the scores of a mapping such as `{bx: 7, d20: +1}`, with the monster's own system first."""
        scores: list[tuple[str | None, str]] = []
        for ruleset, text in by_ruleset.items():
            if not isinstance(text, str):
                raise self.error("morale", "give each ruleset one score, as in {RULESET: 7}")
            if not is_blank("morale", text):
                scores.append((ruleset.lower(), text))
        scores.sort(key=lambda score: score[0] != self.system)
        return scores


class GroupSpec(Struct, frozen=True, kw_only=True):
    """A group as it is asked for: typed, prepared in a file, or read from a room key.

    Its values are text, in the forms that `fight start` takes. They are worked out when the group comes into a fight.
    """

    monster: str = ""  # a name, a stat line or an encounter. Without one, a name and a score are all that is known.
    figures: Monster | None = None  # the monster itself, where a look-up by name might find another
    words: str = ""  # a whole line from a file, such as `8 goblins led by an ogre`, which is read when it is used
    name: str | None = None
    count: str | None = None  # a number, or dice
    hp: str | None = None  # "average", "roll", dice, one number, "7,5,6", or with wounds "4/6,6"
    score: str | None = None  # a number or a rank, on the scale of the rules in use
    morale: str | None = None  # as a file has it, on the scale of that file's ruleset
    cha: str | None = None  # a Charisma in place of the monster's own
    side: str | None = None
    after_versus: bool = False
    leader: bool = False
    each: bool = False
    apart: bool = False
    situations: tuple[str, ...] = ()
    is_encounter: bool = False  # whether `monster` names an encounter
    character: str | None = None  # the name of the one of the party that it is
    encounter: "Encounter | None" = None  # the encounter that it came from, or that it stands for
    line: int | None = None

    @property
    def label(self) -> str:
        """What the GM calls the group."""
        return self.name or (self.figures.name if self.figures else self.monster)


class TableRow(Struct, frozen=True):
    """Who comes when a wandering table's dice show from `low` to `high`."""

    low: int
    high: int
    groups: tuple[GroupSpec, ...]
    text: str = ""  # what a printed row says, which may be all that it has

    @property
    def totals(self) -> str:
        return f"{self.low}-{self.high}" if self.high > self.low else str(self.low)


class WanderingTable(Struct, frozen=True):
    """Dice, such as `2d6`, and rows that between them have each total of those dice once."""

    dice: str
    rows: tuple[TableRow, ...]


class Encounter(Struct, frozen=True, kw_only=True):
    """A prepared fight, or a room of a key. Its monsters are looked up when it is used.

    One that has a `table` is a wandering table. It has no groups until it is rolled on.
    `source` and `line` say where it was written.
    """

    name: str
    groups: tuple[GroupSpec, ...] = ()
    table: WanderingTable | None = None
    title: str = ""
    faction: str | None = None
    situations: tuple[str, ...] = ()
    ruleset: str | None = None  # a name, or a path that has been made absolute
    room: Room | None = None  # where it was read from a room key, whose monsters are also entries of their own
    problem: str = ""  # what keeps a room from being used, such as a stat block in it that could not be read
    source: str | None = None
    line: int | None = None

    def every_group(self) -> list[GroupSpec]:
        """List its groups, or those of all the rows of its table."""
        rows = self.table.rows if self.table else ()
        return [*self.groups, *(group for row in rows for group in row.groups)]

    def names(self) -> list[str]:
        """List the names that find it, the usual one first. A room's number alone is none, for it could be a count."""
        if self.room is None:
            return [self.name, self.title]
        number, title, section = self.room.number, self.room.title, self.room.section
        names = [f"room {number}", f"area {number}", f"room {number} {title}"] if number else []
        names.append(title or ("" if number else self.name))
        if section:
            names += [both for name in names if name for both in (f"{section} {name}", f"{name} {section}")]
        return [name for name in names if name]


Entry = Monster | Encounter | MoraleError
"""What a reader yields. A bad entry does not stop the ones after it."""


class NoMonsters(Fault):
    """A file that is about something else. In a folder it is passed over."""
