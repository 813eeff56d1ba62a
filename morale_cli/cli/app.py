"""The `morale` command, and the one place where errors become messages."""

import os
import re
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from morale_cli import __version__
from morale_cli.cli import output
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.table_state import Origin, TableState
from morale_cli.errors import MoraleError

_MODULES = {
    "check": "check",
    "reaction": "reaction",
    "hire": "hire",
    "odds": "odds",
    "fight": "fight",
    "party": "party",
    "retainer": "retainer",
    "pool": "pool",
    "melee": "melee",
    "roll": "roll",
    "convert-2d6-to-d20": "convert",
    "sheet": "sheet",
    "monsters": "monsters",
    "rulesets": "rulesets",
    "campaign": "campaign",
    "run": "run",
    "note": "note",
    "log": "log",
    "undo": "undo",
    "redo": "redo",
}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"morale {__version__}")
        raise typer.Exit


@command("ruleset", "files")
def main(
    invocation: Invocation,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Morale checks, reaction rolls, hiring and exact odds, for any monster under any ruleset.

    Alone on a terminal, it opens the table prompt.

    \b
    Examples:
      morale check goblin losing
      morale odds wolf -r training
      morale fight start 6 goblins
    """
    if invocation.asker and invocation.table is None:
        from morale_cli.cli.repl import run_repl

        run_repl(invocation)
    else:
        print(invocation.context.get_help())


main.commands.update({name: f"morale_cli.cli.commands.{module}" for name, module in _MODULES.items()})


def run(words: Sequence[str] | None = None, table: TableState | None = None) -> int:
    """Run one command, and give its exit status. With no words, Typer takes the program's own arguments."""
    place = table.place if table else ""
    try:
        status = main.build("morale").main(words, "morale", standalone_mode=False, obj=Origin(run, table))
        sys.stdout.flush()
    except MoraleError as error:
        output.error(_for_the_table(error) if table else error, place)
        return error.status
    except typer.TyperException as error:
        output.error(MoraleError(_usage_message(error, is_at_table=table is not None)), place)
        return error.exit_code
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # so that nothing is left to flush
        return 0
    except UnicodeEncodeError:
        output.error(MoraleError("an argument is not text in this terminal's encoding; use UTF-8"), place)
        return 2
    except OSError as error:
        output.error(MoraleError(str(error)), place)
        return 1
    except Exception as error:  # a bug of ours must not end an evening at the table prompt
        output.error(MoraleError(f"a bug in morale, worth reporting with this command: {error!r}"), place)
        return 1
    return status if isinstance(status, int) else 0


def _for_the_table(error: MoraleError) -> MoraleError:
    """The commands that a message suggests need no prefix there."""
    return MoraleError(*(re.sub(r"'morale (fight (?=\w))?", "'", message) for message in error.args))


def _usage_message(error: typer.TyperException, is_at_table: bool) -> str:
    message, context = error.format_message(), getattr(error, "ctx", None)
    if context is None:
        return message
    unknown = re.match(r"No such command '(.*?)'", message)
    if unknown and context.parent is None and unknown[1] in context.command.commands["fight"].commands:
        return f"'{unknown[1]}' is a command of a fight; in a shell, write 'morale fight {unknown[1]}'."
    if is_at_table:
        return f"{message} See '{re.sub('^morale( fight(?= ))?', 'help', context.command_path)}'."
    return f"{message} See '{context.command_path} --help'."
