"""What is declared of a command."""

from typing import Literal

from msgspec import Struct

from morale_cli.grammar import options as o
from morale_cli.grammar.options import Among, Option

Job = Literal["rolls", "odds", "encounters", "fight", "party", "pools", "lookup", "campaign", "table"]
"""A command's place in the help, and the module of `cli.commands` that runs it."""

Shape = Literal[
    "nothing", "text", "ruleset", "groups", "targets", "people", "new name", "renaming", "change", "values", "dice",
    "troops", "phrase", "answer",
]  # fmt: skip
"""What a command's words are, apart from its options. `readings` has a reader for each."""

Rolls = Literal["", "morale", "reaction", "parley", "hiring", "loyalty", "fight", "rally", "pool", "named"]
"""The roll whose situations may be among a command's words."""


class Command(Struct, frozen=True, eq=False):
    """A command. Lists of words are written with commas between.

    Where several commands share a word, it means the first of them that can use the rest of the line.
    """

    name: str
    job: Job
    summary: str
    examples: str  # with semicolons between
    words: str = ""  # its other words. Any other start of its name is offered, and is not run.
    table_words: str = ""  # those that mean it only at the prompt and in a script
    doer_words: str = ""  # those of its words that have the doer before them, and the one whom it happens to after
    implying: dict[str, str] = {}  # words that mean it together with some more, as `wake` is `heal 0`
    sign: str = ""  # with no verb, a number that has this sign means it
    fillers: str = ""  # further words that change nothing in it
    takes: Shape = "nothing"
    among: Among = ""  # the names that it knows
    rolls: Rolls = ""
    options: tuple[Option, ...] = ()
    lone_number: tuple[Option, ...] = ()  # what a number by itself could be
    is_event: bool = False  # it tells what happened, so a question never means it
    is_about_situations: bool = False  # those among its words are what it switches, and not only for its checks
    is_verbatim: bool = False  # at the prompt, the rest of its line is taken just as it is
    details: str = ""

    @property
    def shortest_name(self) -> str:
        """What the prompt calls it."""
        return "status" if self.name == "fight" else self.name.removeprefix("fight ")

    @property
    def only_shows(self) -> bool:
        """Whether it neither rolls dice nor tells of something that happened."""
        return not self.is_event and o.ROLL not in self.options

    def option(self, name: str) -> Option | None:
        return next((one for one in (*self.options, *o.EVERYWHERE) if one.name == name), None)


OF_A_CHECK = """morale, roll, can you, if, whether, do, does, will, some, monster, --monster, penalty, flee, run,
    run away, break, hold, stay, rout"""
