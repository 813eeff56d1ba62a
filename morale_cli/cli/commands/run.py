"""`morale run`."""

import sys
from typing import Annotated

import typer
from msgspec.structs import replace

from morale_cli.api.rows import JsonRow
from morale_cli.cli import output
from morale_cli.cli.blocks import Line
from morale_cli.cli.command import command
from morale_cli.cli.interpreter import Interpreter, table_for
from morale_cli.cli.invocation import Invocation
from morale_cli.errors import UsageError
from morale_cli.files.text import STDIN, open_text


@command("ruleset", "files", "encoding", is_free_text=True)
def main(
    invocation: Invocation,
    path: Annotated[str, typer.Argument(metavar="[FILE]", help="Else the pipe.", show_default=False)] = STDIN,
) -> None:
    """Run table commands from a file or a pipe.

    One to a line, as at the table prompt. Nothing is asked, and it stops at the first error.
    A line that begins with # is a comment.

    \b
    Example:
      morale run evening.txt
    """
    if invocation.table and invocation.table.is_script:
        raise UsageError("a script cannot run another")
    if path == STDIN and (not sys.stdin or sys.stdin.isatty()):
        raise UsageError("name a file of commands, or pipe them in")
    if invocation.format == "markdown":
        raise UsageError("a script's results are not one table; run it, and then use 'morale log --format markdown'")
    with open_text(path, invocation.options.encoding) as text:
        name, lines = text.name, list(text.lines)
    rows: list[JsonRow] | None = None if invocation.is_for_people else []
    table = replace(table_for(invocation), is_script=True, rows=rows)
    status = _run_lines(Interpreter(invocation, table), name, lines)
    if rows is not None:
        invocation.show_page([], _with_every_column(rows) if invocation.format == "csv" else rows)
    if status:
        raise typer.Exit(status)


def _with_every_column(rows: list[JsonRow]) -> list[JsonRow]:
    """Each command has its own keys, and a CSV file has one header."""
    blank = dict.fromkeys(key for row in rows for key in row)
    return [{**blank, **row} for row in rows]


def _run_lines(interpreter: Interpreter, name: str, lines: list[str]) -> int:
    table = interpreter.table
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        if table.rows is None:
            output.draw([Line(f"morale> {line}", "dim", whole=True)])
        table.place = f"{name}, line {number}: "
        status = interpreter.run_line(line)
        if status or table.has_quit:
            return status
    return 0
