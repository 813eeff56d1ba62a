"""`morale monsters`."""

import os
import stat
import sys
from collections.abc import Iterator
from typing import Annotated

import typer
from msgspec import Struct

from morale_cli.api import monsters
from morale_cli.cli import options, output
from morale_cli.cli.blocks import Line, Row, View
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views import monsters as views
from morale_cli.errors import Fault, UsageError
from morale_cli.words import counted

_SHARED = ("ruleset", *options.FILES)


@command(*_SHARED)
def main(invocation: Invocation) -> None:
    """Look up, convert and validate monsters.

    \b
    Examples:
      morale monsters list dragon
      morale monsters show troll -r d20
    """
    list_.function(invocation)


@main.command("list", *_SHARED, is_free_text=True)
def list_(
    invocation: Invocation,
    words: Annotated[list[str] | None, options.words("[SEARCH]", "Words of the name.")] = None,
    every_edition: Annotated[
        bool, typer.Option("--all", help="Every edition's, and not only the one that the ruleset picks.")
    ] = False,
) -> None:
    """List monsters with their scores.

    Those of -f, or else your own and the bundled ones.

    \b
    Examples:
      morale monsters list giant
      morale monsters list -f vault/
    """
    found = monsters.list_monsters(words or (), every_edition=every_edition, **invocation.settings())
    invocation.show(found, views.LIST, otherwise=f"No monster's name has '{' '.join(words)}'." if words else "")


@main.command("show", *_SHARED)
def show(invocation: Invocation, words: options.Monsters = None) -> None:
    """Show a monster's figures and its score.

    \b
    Example:
      morale monsters show goblin -r adnd1e
    """
    invocation.show(monsters.show_monsters(words or (), **invocation.settings()), views.SHOW)


@main.command("convert", *_SHARED)
def convert(
    invocation: Invocation,
    to: Annotated[
        str,
        typer.Option(
            metavar="RULESET", help="The ruleset to score them for.", autocompletion=options.completing("rulesets")
        ),
    ],
    words: options.Monsters = None,
) -> None:
    """Add a ruleset's score to each monster.

    Monsters in, YAML out, with all else kept as typed.
    A morale that names no ruleset is read as under -r.

    \b
    Example:
      morale monsters convert --to d20 -f crypt.csv
    """
    if invocation.options.format not in (None, "yaml"):
        raise UsageError("convert writes YAML; pipe that to 'morale monsters list -f -' for other formats")
    _refuse_to_overwrite(invocation.options.files or ("-",))
    output.write(text.encode() for text in monsters.convert_monsters(words or (), to=to, **invocation.settings()))


def _refuse_to_overwrite(paths: tuple[str, ...]) -> None:
    from morale_cli.bestiary.folders import files_under

    out = os.fstat(sys.stdout.fileno())
    if not stat.S_ISREG(out.st_mode):
        return
    for file in (file for path in paths for file in files_under(path)):
        if file != "-" and not os.path.exists(file):
            continue
        if os.path.samestat(out, os.stat(0 if file == "-" else file)):
            raise UsageError("the output is going to the input file; send it to another")


class _Problem(Struct, frozen=True):
    fault: Fault

    def to_dict(self) -> dict[str, object]:
        fault = self.fault
        return {
            "file": fault.file,
            "line": fault.line,
            "name": fault.name,
            "field": fault.field,
            "problem": output.with_flags(fault.problem),
        }

    def row(self) -> Row:
        return Row({key.capitalize(): str(value or "") for key, value in self.to_dict().items()})


@main.command("validate", *_SHARED, is_free_text=True)
def validate(
    invocation: Invocation, words: Annotated[list[str] | None, options.words("[PATH]...", "Files or folders.")] = None
) -> None:
    """List every problem in monsters and encounters.

    \b
    Example:
      morale monsters validate crypt.yaml -r d20
    """
    validation = monsters.validate_monsters(*(words or ()), **invocation.settings())

    def problems() -> Iterator[_Problem]:
        for fault in validation:
            invocation.has_failed = True
            yield _Problem(fault)

    if not invocation.is_for_people:
        invocation.show(problems(), View(_Problem.row))
        return
    lines = [Line(output.with_flags(str(problem.fault)), whole=True) for problem in problems()]
    counts = [counted(validation.monsters, "monster")]
    if validation.encounters:
        counts.append(counted(validation.encounters, "encounter"))
    counts.append(counted(len(lines), "problem") if lines else "no problems")
    output.draw([Line(", ".join(counts), "bold"), *lines])
