"""`morale monsters`."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated

import typer

from morale_cli.bestiary import names
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.commands import options, picking
from morale_cli.commands.command import command
from morale_cli.commands.picking import Picker
from morale_cli.commands.session import Session
from morale_cli.engine import scales, scoring
from morale_cli.errors import Fault, MoraleError, UsageError
from morale_cli.rules.model import Ruleset, Rulesets
from morale_cli.ui import output
from morale_cli.ui.view import Line
from morale_cli.ui.views import monsters as views
from morale_cli.ui.views.monsters import Listed
from morale_cli.words import counted

_SHARED = ("ruleset", *options.FILES)


@command(*_SHARED)
def main(session: Session) -> None:
    """Look up, convert and validate monsters.

    \b
    Examples:
      morale monsters list dragon
      morale monsters show troll -r d20
    """
    list_.function(session)


@lru_cache(maxsize=1024)  # the bundled monsters, for the table prompt
def _scored(monster: Monster, ruleset: Ruleset, rulesets: Rulesets) -> Listed:
    try:
        return Listed(monster, ruleset, scoring.score_of(monster, ruleset, rulesets))
    except MoraleError as error:
        return Listed(monster, ruleset, error.problem if isinstance(error, Fault) else str(error))


def _listed(session: Session, entries: Iterable[Entry]) -> Iterator[Listed]:
    return session.each(entries, lambda monster: _scored(monster, session.ruleset, session.catalog))


@main.command("list", *_SHARED)
def list_(
    session: Session,
    words: Annotated[list[str] | None, typer.Argument(metavar="[SEARCH]", help="Words of the name.")] = None,
) -> None:
    """List monsters with their scores.

    Those of -f, or else your own and the bundled ones.

    \b
    Examples:
      morale monsters list giant
      morale monsters list -f vault/
    """
    picker, text = Picker(session, session.ruleset), " ".join(words or ())
    entries = picking.entries(session) if session.option("files") else picker.library.monsters()
    if text:
        entries = names.search(session.each(entries, lambda monster: monster), text)
    session.show(_listed(session, entries), views.LIST, otherwise=f"No monster's name has '{text}'." * bool(text))


@main.command("show", *_SHARED)
def show(session: Session, words: options.Monsters = None) -> None:
    """Show a monster's figures and its score.

    \b
    Example:
      morale monsters show goblin -r adnd1e
    """
    picker = Picker(session, session.ruleset)
    session.show(_listed(session, picker.monsters(words)), views.SHOW)


@main.command("convert", *_SHARED)
def convert(
    session: Session,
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
    from morale_cli.bestiary.writer import write
    from morale_cli.engine.rescoring import rescored

    if session.option("format") not in (None, "yaml"):
        raise UsageError("convert writes YAML; pipe that to 'morale monsters list -f -' for other formats")
    target = session.catalog.get(to)
    scales.morale_of(target)
    _refuse_to_overwrite(session)

    def converted(entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            if isinstance(entry, Monster):
                try:
                    entry = rescored(entry, target, session.ruleset, session.catalog)
                except MoraleError as error:
                    session.report(error)
            else:
                session.report(entry)
            yield entry

    output.write(text.encode() for text in write(converted(Picker(session, target).monsters(words))))


def _refuse_to_overwrite(session: Session) -> None:
    from morale_cli.bestiary.sources import files_under

    out = os.fstat(sys.stdout.fileno())
    if not stat.S_ISREG(out.st_mode):
        return
    for path in session.option("files") or ["-"]:
        for file in files_under(path):
            if (file == "-" or os.path.exists(file)) and os.path.samestat(out, os.stat(0 if file == "-" else file)):
                raise UsageError("the output is going to the input file; send it to another")


@main.command("validate", *_SHARED)
def validate(
    session: Session,
    paths: Annotated[list[str] | None, typer.Argument(metavar="[PATH]...", help="Files or folders.")] = None,
) -> None:
    """List every problem in monster files.

    \b
    Example:
      morale monsters validate crypt.yaml -r d20
    """
    from morale_cli.engine.audit import audit

    ruleset, count = session.ruleset, 0

    def faults() -> Iterator[Fault]:
        nonlocal count
        for entry in picking.entries(session, paths or ()):
            count += isinstance(entry, Monster)
            for fault in audit(entry, ruleset, session.catalog):
                session.failed = True
                yield fault

    if not session.for_people:
        session.show(faults(), views.FAULTS)
        return
    found = [Line(str(fault), whole=True) for fault in faults()]
    verdict = f"{counted(count, 'monster')}, {counted(len(found), 'problem') if found else 'no problems'}"
    session.show([], views.FAULTS, [Line(verdict, "bold"), *found])
