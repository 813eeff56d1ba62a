"""The commands about the sitting itself: the prompt, a script, the rules in use, and help."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from msgspec.structs import replace

from morale_cli import __version__
from morale_cli.cli.invocation import Invocation, Sitting
from morale_cli.cli.output import render
from morale_cli.cli.output.blocks import Line, Page
from morale_cli.cli.views import help as help_views
from morale_cli.errors import UsageError
from morale_cli.grammar import readings, suggestions
from morale_cli.grammar.vocabulary import FILLERS

_NOTHING = Page(list)


def prompt(invocation: Invocation) -> Page:
    if invocation.asker is None or invocation.sitting:
        return help(invocation)
    invocation.call.context.ruleset  # noqa: B018 (a ruleset that cannot be read is refused at once)
    # It keeps this campaign, though another terminal may go over to a different one.
    sitting = replace(invocation.new_sitting(), campaign=invocation.call.context.campaign_path)
    import_module("morale_cli.cli.repl.prompt").run_prompt(sitting)
    return _NOTHING


def help(invocation: Invocation) -> Page:
    words = [word for word in invocation.call.request.words if word.lower() not in FILLERS or word.lower() == "show"]
    prefix = "" if invocation.sitting else "morale "
    if not words:
        return Page(lambda: help_views.overview(prefix))
    named = readings.command_named(words, at_table=False)
    if named is None:
        raise suggestions.no_command(words, at_table=False)
    return Page(lambda: help_views.of_command(named[0], prefix))


def use(invocation: Invocation) -> Page:
    context = invocation.call.context
    title = context.ruleset.title
    if invocation.sitting is None:
        raise UsageError(
            f"'use' is for the table prompt; in a shell give `ruleset=` {context.ruleset_name} with a command, "
            "or give a campaign its own rules with 'morale campaign new NAME -r RULESET'"
        )
    invocation.sitting.ruleset = context.ruleset_name
    context.note(f"Using {title} until you leave. A campaign can keep its own rules: see 'help campaign'.")
    return _NOTHING


def quit(invocation: Invocation) -> Page:
    if invocation.sitting:
        invocation.sitting.has_quit = True
    return _NOTHING


def run(invocation: Invocation) -> Page:
    from morale_cli.files.text import STDIN, open_text

    context, request = invocation.call
    path, *others = request.words or [STDIN]
    if others:
        raise UsageError("name one file of commands").offering("run", ["flee"])
    if invocation.sitting and invocation.sitting.is_script:
        raise UsageError("a script cannot run another").offering("run", ["flee"])
    if path == STDIN and (not sys.stdin or sys.stdin.isatty() or context.dry_run):
        raise UsageError("name a file of commands, or pipe them in")
    if request.text("format") == "markdown":
        raise UsageError("a script's results are not one table; run it, and then use 'morale log --format markdown'")
    with open_text(path, context.encoding) as text:
        name, lines = text.name, list(text.lines)
    rows: list[dict[str, Any]] | None = None if invocation.is_for_people else []
    if not context.dry_run:
        invocation.status = _run_lines(
            invocation, replace(invocation.new_sitting(), is_script=True, rows=rows), name, lines
        )
    if rows and request.text("format") == "csv":  # each command has its own keys, and a CSV file has one header
        blank = dict.fromkeys(key for row in rows for key in row)
        rows = [{**blank, **row} for row in rows]
    return Page(list, rows or ())


def _run_lines(invocation: Invocation, sitting: Sitting, name: str, lines: list[str]) -> int:
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        if sitting.rows is None:
            render.draw([Line(f"morale> {line}", "dim", whole=True)])
        sitting.place = f"{name}, line {number}: "
        status = invocation.run_line(line, sitting)
        if status or sitting.has_quit:
            return status
    return 0


COMMANDS: dict[str, Callable[[Invocation], Page]] = {
    "prompt": prompt,
    "help": help,
    "use": use,
    "quit": quit,
    "run": run,
    "version": lambda _: Page(lambda: [Line(f"morale {__version__}")], [{"version": __version__}]),
}
