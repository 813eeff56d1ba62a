"""The options and arguments that commands share, each spelled once."""

from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer
from msgspec import Struct
from typer import Argument, Option

from morale_cli import limits
from morale_cli.bestiary.formats import InputFormat
from morale_cli.cli.output import Format


class SharedOptions(Struct, frozen=True, kw_only=True):
    """The shared options of one run of a command. Each was given to it, or to the command that it is under."""

    ruleset: str | None = None
    files: tuple[str, ...] = ()
    input_format: InputFormat | None = None
    encoding: str | None = None
    situations: tuple[str, ...] = ()
    mod: tuple[int, ...] = ()
    rolls: tuple[str, ...] = ()
    seed: int | None = None
    campaign: str | None = None
    format: Format | None = None
    no_input: bool = False

    @classmethod
    def of(cls, context: Any) -> "SharedOptions":
        given: dict[str, Any] = {}
        while context:
            for name, value in context.params.items():
                if name not in SHARED or value is None or value is False:
                    continue
                if isinstance(value, list | tuple):  # it may be given to both, as in `monsters -f a list -f b`
                    given[name] = (*value, *given.get(name, ()))
                else:
                    given.setdefault(name, value)
            context = context.parent
        return cls(**given)


def completing(kind: str) -> Callable[[typer.Context, str], list[tuple[str, str]]]:
    """What Tab offers for a parameter. The module that knows is loaded only when Tab is pressed."""

    def complete(context: typer.Context, incomplete: str) -> list[tuple[str, str]]:
        offers: list[tuple[str, str]] = import_module("morale_cli.cli.completion").offer(kind, context, incomplete)
        return offers

    return complete


def bounded(*names: str, help: str, least: int = -limits.NUMBER) -> Any:
    """An option that takes a whole number of a sane size."""

    def check(value: Any) -> Any:
        for number in value if isinstance(value, list | tuple) else [value]:
            if number is not None and not least <= number <= limits.NUMBER:
                raise typer.BadParameter(f"use {least:,} to {limits.NUMBER:,}.")
        return value

    return Option(*names, help=help, metavar="N", callback=check, show_default=False)


def words(metavar: str, help: str, completes: str | None = None) -> Any:
    """The words of a command, which the library reads."""
    return Argument(
        metavar=metavar, help=help, autocompletion=completing(completes) if completes else None, show_default=False
    )


SHARED: dict[str, Any] = {
    "ruleset": Annotated[
        str | None,
        Option(
            "-r",
            "--ruleset",
            metavar="NAME|FILE",
            help="The rules to use: see 'morale rulesets'.",
            autocompletion=completing("rulesets"),
        ),
    ],
    "files": Annotated[
        list[str] | None,
        Option("-f", "--file", metavar="PATH", help="Monsters or encounters: a file, a folder, or - for a pipe."),
    ],
    "input_format": Annotated[
        InputFormat | None,
        Option(metavar="FORMAT", help="Read the file as yaml, json, csv, markdown, text or another format."),
    ],
    "encoding": Annotated[
        str | None, Option(metavar="NAME", help="The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.")
    ],
    "situations": Annotated[
        list[str] | None,
        Option(
            "-s",
            "--situation",
            metavar="ID[=N]",
            help="A situation; repeatable, and its start is enough.",
            autocompletion=completing("situations"),
        ),
    ],
    "mod": Annotated[list[int] | None, bounded("-m", "--mod", help="Your own modifier. Positive always helps.")],
    "rolls": Annotated[
        list[str] | None, Option("--roll", metavar="N", help="The bare total of real dice, as 7 or 3+4; repeatable.")
    ],
    "seed": Annotated[int | None, Option(metavar="N", help="Gives the same rolls again.")],
    "campaign": Annotated[str | None, Option(metavar="NAME|FILE", help="The campaign, if not the one in use.")],
    "format": Annotated[
        Format | None,
        Option("--format", metavar="FORMAT", help="table (the default), json, jsonl, yaml, csv or markdown."),
    ],
    "no_input": Annotated[bool, Option("--no-input", help="Never ask.")],
}

EVERYWHERE = ("campaign", "format", "no_input")
FILES = ("files", "input_format", "encoding")
MODIFIERS = ("situations", "mod")
DICE = (*MODIFIERS, "rolls", "seed")

Monsters = Annotated[list[str] | None, words("[MONSTER]...", "Names, or stat lines in quotes.", "monsters")]
Groups = Annotated[
    list[str] | None,
    words("[[COUNT] MONSTER|ENCOUNTER]...", "A count may be dice. NAME=MONSTER names a group.", "groups"),
]
Charisma = Annotated[int | None, bounded("--cha", help="A Charisma score.", least=0)]
Level = Annotated[int | None, bounded("--level", help="The character's level.", least=0)]
Employer = Annotated[str | None, Option(metavar="PC", help="Whom they work for.", autocompletion=completing("party"))]
Score = Annotated[
    str | None,
    Option(
        "--score",
        metavar="VALUE",
        help="A number or a rank, in place of the monster's own.",
        autocompletion=completing("ranks"),
    ),
]
GroupScores = Annotated[
    list[str] | None,
    Option(
        "--score",
        metavar="[GROUP=]VALUE",
        help="A number or a rank, in place of the monster's own.",
        autocompletion=completing("ranks"),
    ),
]
GroupHitPoints = Annotated[
    list[str] | None, Option("--hp", metavar="[GROUP=]HP", help="average (the default), roll, a number, or 5,3,4.")
]
Leaders = Annotated[
    list[str] | None,
    Option("--leader", metavar="GROUP", help="Who leads their side.", autocompletion=completing("monsters")),
]
