"""What a line asks for, once it has been read, and what the grammar must be told in order to read it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from morale_cli.bestiary.model import GroupSpec
from morale_cli.engine.melee import Troops
from morale_cli.engine.situations import whole_id
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.commands import Command
from morale_cli.grammar.options import CHA, Among, Option
from morale_cli.rules.model import Situation

Match = Literal["name", "part", "encounter"]
"""How some words match what is known: as a whole name, as the start of one, or as an encounter."""


class Known:
    """The names and situations that one command can be given. This one knows only some situations, as a question does.

    The library has one that knows a campaign and its rules.
    """

    def __init__(self, offered: Mapping[str, Situation]) -> None:
        self._offered = offered

    def match(self, text: str, among: Among) -> Match | None:
        """Tell how some words match the names of a kind, if they do."""
        return None

    def is_plural(self, name: str) -> bool:
        return False

    def is_rank(self, text: str) -> bool:
        return False

    def situation(self, text: str, names: Sequence[str]) -> str | None:
        """Give the id of the situation that a text names: one of the rules, or one of these monsters' own."""
        return whole_id(self._offered, text)

    def needs_number(self, text: str) -> bool:
        """Tell whether a text names a situation that means nothing without a number, as `dc` does."""
        return False

    def words(self, among: Among) -> Iterable[tuple[str, str]]:
        """Give the names of a kind, each with what it means."""
        return ()

    def obstacle(self) -> MoraleError | None:
        """Say why the command cannot run now, whatever its words, if it cannot."""
        return None

    def rules_title(self) -> str:
        return "this roll"


class Target(Struct, frozen=True):
    """Some creatures of a fight. With no name it is the only group, or with `all` it is everyone."""

    name: str = ""
    numbers: tuple[int, ...] = ()  # as in `#2,4`
    count: int | None = None
    all: bool = False
    is_plural: bool = False  # `goblins` takes in every lettered group of them too

    @property
    def is_bare(self) -> bool:
        return not self.numbers and self.count is None and not self.all


class Answer(Struct, frozen=True, kw_only=True):
    """What the GM says of a roll. An empty one means that the program simply rolls.

    Each of `rolls` is the total of real dice, or those dice one by one, as in `"3+4"`.
    """

    situations: tuple[str, ...] = ()
    mod: int = 0
    rolls: tuple[int | str, ...] = ()
    cha: int | None = None
    later: bool = False  # in a fight: the checks are to wait


class Request(Struct):
    """A command with all that was said to it. Which of its parts are filled depends on the command's shape."""

    command: Command
    options: dict[str, Any] = {}  # by their names; one that repeats has a list
    groups: list[GroupSpec] = []
    targets: list[Target] = []
    words: list[str] = []  # names of people, values, or plain text
    troops: list[list[Troops]] = []
    is_loose: bool = False  # it took a part of a name for the whole, or has a setting that is of no use to it

    def put(self, option: Option, value: object) -> None:
        """Take an option's value, or refuse it."""
        if isinstance(value, int) and not option.least <= value <= option.most:
            raise UsageError(f"`{option.name}=` runs from {option.least:,} to {option.most:,}")
        if option.choices and value not in option.choices:
            raise UsageError(f"`{option.name}=` is one of {', '.join(option.choices)}, and not '{value}'")
        if option.repeats:
            self.options[option.name] = [*self.several(option.name), value]
        elif self.options.setdefault(option.name, value) != value:
            raise UsageError(f"`{option.name}=` is given twice, as {self.options[option.name]} and {value}; keep one")

    def number(self, name: str) -> int | None:
        value: int | None = self.options.get(name)
        return value

    def text(self, name: str) -> str | None:
        return str(self.options[name]) if name in self.options else None

    def flag(self, name: str) -> bool:
        return bool(self.options.get(name))

    def several(self, name: str) -> list[Any]:
        return list(self.options.get(name, ()))

    def answer(self) -> Answer:
        """Give what it says of its rolls."""
        return Answer(
            situations=tuple(id for typed in self.several("situations") for id in typed.split(",") if id),
            mod=sum(self.several("mod")),
            rolls=tuple(self.several("roll")),
            cha=self.number("cha") if self.command.option("cha") is CHA else None,
            later=self.flag("later"),
        )
