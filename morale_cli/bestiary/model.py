"""A monster. Its fields stay as typed until a rule asks for one, so an odd one stops nothing."""

from typing import Any

from msgspec import Struct

from morale_cli.bestiary import spellings
from morale_cli.bestiary.encounter import Encounter, PreparedGroup
from morale_cli.bestiary.hit_dice import HitDice, parse_hit_dice
from morale_cli.bestiary.nested import scalar
from morale_cli.bestiary.spellings import WRITTEN_IN, Value, is_blank
from morale_cli.errors import Fault, MoraleError

NAMELESS = "Creature"
"""What a monster is called when it has no name."""


class Room(Struct, frozen=True):
    """The heading or the numbered paragraph that a printed monster stands under. `number` may be empty."""

    line: int
    number: str
    title: str


class Monster(Struct, frozen=True, eq=False):
    """One monster. `fields` is keyed by our field names; `entry` and `header` are what the file had."""

    name: str
    fields: dict[str, Any] = {}
    system: str | None = None
    source: str | None = None  # a file, or the title of a bundled bestiary
    line: int | None = None
    entry: Any = None
    header: Any = None
    room: Room | None = None

    @property
    def is_bundled(self) -> bool:
        return (self.source or "").endswith(" bestiary")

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
            return spellings.parse(field, text)
        except MoraleError as error:
            raise self.error(field, str(error)) from None

    def scores(self) -> list[tuple[str | None, str]]:
        """List each morale that it states, after the ruleset that it is for, if that is named."""
        raw = self.fields.get("morale")
        if isinstance(raw, dict) and "value" not in raw:
            return self._scores_by_ruleset(raw)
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

    def error(self, field: str, problem: str) -> Fault:
        """Make an error that names the file, the line, the monster and the field."""
        field = WRITTEN_IN.get(field, field)
        line = self.line
        if line:
            for key, key_line in self.entry.lines.items():
                if spellings.field_name(key) == field:
                    line = key_line
        return Fault(self.source, line, problem, name=self.name, field=field, entry=self.entry)

    def _size_in_type(self) -> str | None:
        type_line = self.fields.get("type")
        if isinstance(type_line, str):
            return spellings.size_in(type_line)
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


Entry = Monster | Encounter | MoraleError
"""What a reader yields. A bad entry does not stop the ones after it."""


class NoMonsters(Fault):
    """A file that is about something else. In a folder it is passed over."""


class RoomGroup(PreparedGroup, frozen=True, kw_only=True):
    """A group of a room key. It has its monster with it, since the next room may have other goblins."""

    dweller: Monster
