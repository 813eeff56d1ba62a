"""Running a line, wherever it was typed: read it, run its command, show the result, or else offer what was meant."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Sequence
from copy import copy
from importlib import import_module

from msgspec.structs import replace

from morale_cli import statblock
from morale_cli.api.calls import Call, Settings, read_line
from morale_cli.cli.invocation import Invocation, Sitting
from morale_cli.cli.output import render
from morale_cli.cli.output.blocks import Document, Results, Shown
from morale_cli.cli.output.progress import progress
from morale_cli.cli.output.streams import send
from morale_cli.cli.repl.asker import TerminalAsker, is_terminal
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar import readings, suggestions
from morale_cli.grammar.commands import PROMPT
from morale_cli.grammar.options import FILES, NO_INPUT, PLAYERS, RULESET, Format
from morale_cli.grammar.tokens import join_line, split_line


def run(words: Sequence[str], sitting: Sitting | None = None) -> int:
    """Run one command, and give its exit status. This is the one place where errors become messages."""
    try:
        status = _run(words, sitting)
        send(sys.stdout.flush)
    except MoraleError as problem:
        return _refuse(words, problem, sitting)
    except UnicodeEncodeError:
        report(MoraleError("an argument is not text in this terminal's encoding; use UTF-8"), sitting)
        return 2
    except BrokenPipeError:  # a reader that has seen enough is no failure
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # so that nothing is left to flush
        return 0
    except OSError as error:
        report(MoraleError(str(error)), sitting)
        return 1
    except Exception as error:  # a bug of ours must not end an evening at the table prompt
        report(MoraleError(f"a bug in morale, worth reporting with this command: {error!r}"), sitting)
        return 1
    return status


def run_line(line: str, sitting: Sitting) -> int:
    """Run what was typed at the prompt or read from a script: a command, several of them, or a stat block."""
    if _is_stat_block(line):
        return _take_stat_block(line, sitting)
    if "\n" in line.strip():
        statuses = (run_line(one, sitting) for one in line.splitlines() if one.strip())
        return next(filter(None, statuses), 0)
    named = readings.command_named(line.split(), at_table=True)
    if named and named[0].is_verbatim and named[1] and named[1][0] not in ("--help", "-h"):
        verb_length = len(line.split()) - len(named[1])
        return run([named[0].name, "--", line.split(maxsplit=verb_length)[-1].strip()], sitting)
    return run(split_line(line), sitting)


def is_command(line: str) -> bool:
    """Tell whether a line begins with a command's word."""
    return readings.command_named(line.split(), at_table=True) is not None


def report(problem: MoraleError, sitting: Sitting | None) -> None:
    """Print a problem. At the prompt, the commands that it suggests need no `morale` before them."""
    for message in problem.args:
        if sitting:
            message = sitting.place + re.sub(r"'morale (?=\w)", "'", message)
        render.note(f"error: {message}", "red")


def _run(words: Sequence[str], sitting: Sitting | None) -> int:
    notes: list[str] = []
    problems: list[MoraleError] = []

    def on_problem(problem: MoraleError) -> None:
        problems.append(problem)
        report(problem, sitting)

    settings = _settings(sitting) | {"on_problem": on_problem, "on_note": notes.append, "on_wait": _say_that_we_wait}
    if sys.stderr.isatty():
        settings["on_progress"] = progress.show
    context, request = read_line(words, at_table=sitting is not None, **settings)
    invocation = Invocation(Call(context, request), sitting, run_line)
    if is_terminal() and not request.flag(NO_INPUT.name) and not (sitting and sitting.is_script):
        invocation.asker = TerminalAsker(_reads_as_a_command(sitting), to_stdout=invocation.is_for_people)
        invocation.call = Call(replace(context, ask=invocation.asker), request)
    try:
        shown = _command_of(invocation)
    except (KeyboardInterrupt, MoraleError):
        if invocation.asker and invocation.asker.events_shown:
            render.note("Taken back: nothing has changed.")
        raise
    if request.flag(PLAYERS.name):
        shown = render.for_players(shown)
    if sitting and sitting.rows is not None:
        sitting.rows += render.rows_of(shown)
    else:
        format: Format | None = request.options.get("format")
        render.show(
            shown, format, is_brief=request.flag("brief") or (isinstance(shown, Results) and context.config.brief)
        )

    for text in dict.fromkeys(notes):
        render.note(text)
    status = invocation.status or int(bool(problems))
    if asker := invocation.asker:
        if flags := asker.flags_for_the_answers(is_at_table=sitting is not None):
            render.note(f"To skip the questions: {flags}")
        if asker.next_line:
            status = run_line(asker.next_line, sitting or Sitting(campaign=context.campaign)) or status
    return status


def _settings(sitting: Sitting | None) -> Settings:
    return sitting.settings() if sitting else {"read_stdin": True}


def _command_of(invocation: Invocation) -> Shown:
    """Run a line's command. Its function is in the module of its job, and that is imported only now."""
    context, request = invocation.call
    for option in readings.unused_settings(request):
        if option is PLAYERS:
            raise UsageError(f"'{request.command.shortest_name}' is for you alone, and has no page for players")
        if option is RULESET and context.chosen_ruleset and request.command.rolls in ("fight", "rally"):
            continue  # the fight says which rules it keeps
        if option is FILES and (missing := [path for path in context.files if not os.path.exists(path)]):
            raise MoraleError(f"{missing[0]}: there is no such file")
        context.note(f"`{option.name}=` has no use in '{request.command.shortest_name}', and is set aside.")
    module = import_module(f"morale_cli.cli.commands.{request.command.job}")
    command: Callable[[Invocation], Shown] = module.COMMANDS[request.command.name]
    return command(invocation)


def _say_that_we_wait() -> None:
    render.note("Waiting for another program that is holding the campaign. Ctrl-C gives up.")


def _reads_as_a_command(sitting: Sitting | None) -> Callable[[str], bool]:
    """Make the test by which a question knows the GM's next command from an answer."""

    def test(line: str) -> bool:
        try:
            return is_command(line) or bool(
                line.strip() and read_line(split_line(line), at_table=True, **_settings(sitting))
            )
        except MoraleError:
            return False

    return test


# Refusals.


def _refuse(words: Sequence[str], problem: MoraleError, sitting: Sitting | None) -> int:
    """Say why a line was refused, and offer those that may have been meant. On a terminal, one key runs one."""
    offers = suggestions.offers(words, problem, lambda line: _dry_run(line, sitting))
    may_ask = bool(offers) and _may_ask(words, sitting)
    if may_ask:
        problem.args = tuple(re.sub(r"; did you mean [^;]*\?$", "", message) for message in problem.args)
    report(problem, sitting)
    lines = [join_line(offer) if sitting else f"morale {shlex.join(offer)}" for offer in offers]
    if may_ask:
        from morale_cli.cli.repl.questions import pick_offer

        if (place := pick_offer(lines)) is not None:
            return run(offers[place], sitting)
    else:
        for line in lines:
            render.note(f"Try: {line}", "")
    return problem.status


def _may_ask(words: Sequence[str], sitting: Sitting | None) -> bool:
    if not is_terminal() or NO_INPUT.flag in words or (sitting and sitting.is_script):
        return False
    return read_line([]).context.config.ask


def _dry_run(words: Sequence[str], sitting: Sitting | None) -> object:
    """Run a line so that nothing is asked, shown or kept, and with dice of its own. Give what it asks for."""
    settings: Settings = {**(sitting.settings() if sitting else {}), "dry_run": True}
    context, request = read_line(words, at_table=sitting is not None, **settings)
    if request.command is PROMPT:
        raise UsageError("nothing is left of the line")
    shown = _command_of(Invocation(Call(replace(context, seed=context.seed or 0), request), copy(sitting), run_line))
    if isinstance(shown, Results | Document):
        next(iter(shown.items if isinstance(shown, Results) else shown.pieces), None)
    return request


# Stat blocks.


def _is_stat_block(text: str) -> bool:
    """A block may begin with a word that is a command, as `Pool lurker: AC 6, ML 7` does, but not in lower case."""
    if not statblock.may_hold_figures(text):
        return False
    lines = [line for line in text.splitlines() if line.strip()]
    if is_command(text):
        is_all_commands = all(map(is_command, lines)) and (
            ":" not in text or text.lower().startswith(("check ", "note "))
        )
        return text[0].isupper() and not is_all_commands
    return len(lines) > 1 or bool(statblock.monsters_in(text))


def _take_stat_block(text: str, sitting: Sitting) -> int:
    from morale_cli.api.monsters import read_pasted
    from morale_cli.cli.views.monsters import pasted_line

    problems: list[MoraleError] = []
    try:
        for found in read_pasted(text, **{**sitting.settings(), "on_problem": problems.append}):  # type: ignore[arg-type]
            sitting.pasted = [*(one for one in sitting.pasted if one.name != found.name), found.monster]
            render.draw([pasted_line(found)], stderr=sitting.rows is not None)
    except MoraleError as problem:
        problems.append(problem)
    for one in problems:
        report(one, sitting)
    return max((one.status for one in problems), default=0)
