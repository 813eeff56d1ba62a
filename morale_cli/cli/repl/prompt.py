"""`morale` alone: the table prompt, a line editor with history, completion and a bar at the bottom."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress
from rich.cells import cell_len

from morale_cli.api import home
from morale_cli.api.calls import context_of
from morale_cli.api.campaigns import Campaign
from morale_cli.cli.invocation import Sitting
from morale_cli.cli.output import render
from morale_cli.cli.output.blocks import Line
from morale_cli.cli.output.safe_text import visible
from morale_cli.cli.repl.completion import completions
from morale_cli.cli.repl.questions import terminal_settings
from morale_cli.cli.running import run_line
from morale_cli.cli.views.log import opening_lines
from morale_cli.errors import MoraleError
from morale_cli.fight.model import Fight, Group
from morale_cli.grammar.readings import has_verb
from morale_cli.grammar.tokens import split_line

_QUIET_SECONDS = 0.1  # nobody types the next line this soon
_FIRST_SECONDS = 0.02  # the rest of a paste has begun by now, and a mistyped command must not wait for longer
_POLL_SECONDS = 0.005


def run_prompt(sitting: Sitting) -> None:
    """Read and run lines until the GM leaves."""
    render.note("Type help for the commands, Tab to complete, and Ctrl-D to leave.")
    with suppress(MoraleError):  # the bottom bar tells of a campaign that cannot be read
        render.draw(opening_lines(Campaign.open(**sitting.settings()).recap()), stderr=True)
    editor: PromptSession[str] = PromptSession(
        "morale> ",
        history=_history(os.path.join(home.folder(), "history")),
        completer=_TableCompleter(sitting),
        complete_while_typing=False,
        auto_suggest=AutoSuggestFromHistory(),
        bottom_toolbar=lambda: visible(bottom_bar(sitting, get_app().output.get_size().columns)),
        refresh_interval=1,
        reserve_space_for_menu=4,
        **terminal_settings(),
    )
    while not sitting.has_quit:
        try:
            line = editor.prompt()
            if line.strip():
                run_line(_with_rest_of_paste(line, editor.input), sitting)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _history(path: str) -> History:
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        open(path, "ab").close()
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def bottom_bar(sitting: Sitting, width: int) -> str:
    """Give the campaign, the rules and the fight. They are read afresh, to show what another terminal has done."""
    try:
        context = context_of(**sitting.settings())
        parts, fight = [context.ruleset.title], context.state.fight
    except MoraleError as error:
        return f" {render.with_flags(str(error))}"
    if not context.is_default_campaign:
        parts.insert(0, os.path.basename(context.campaign_path).removesuffix(".db"))
    bars = [f" {' · '.join([*parts, text])}" for text in (_accounts(fight) if fight else ["no fight"])]
    return next((bar for bar in bars if cell_len(bar) < width), bars[-1])


def _accounts(fight: Fight) -> list[str]:
    """List ever shorter accounts of a fight: each group, those that still fight, each side, and everyone."""
    label = f"fight ({os.path.splitext(os.path.basename(fight.ruleset))[0]})"
    fighting = [group for group in fight.groups if group.anyone_fights()]
    others = f", {len(fight.groups) - len(fighting)} more out" if len(fighting) < len(fight.groups) else ""
    sides = [
        f"{side.name} {_strength([group for group in fight.groups if group.side == side.name])}" for side in fight.sides
    ]
    return [
        f"{label}: {', '.join(map(_in_brief, fight.groups))}",
        f"{label}: {', '.join(map(_in_brief, fighting))}{others}",
        f"{label}: {', '.join(sides)}",
        f"fight: {_strength(fight.groups)}",
    ]


def _in_brief(group: Group) -> str:
    return f"{group.name} {_strength([group]) if group.state() == 'fighting' else group.state()}"


def _strength(groups: Sequence[Group]) -> str:
    fighting = sum(sum(map(group.is_fighting, group.combatants)) for group in groups)
    return f"{fighting}/{sum(len(group.combatants) for group in groups)}"


class _TableCompleter(Completer):
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        before, _space, start = document.text_before_cursor.rpartition(" ")
        for word, meaning in completions(split_line(before), start, self._sitting):
            yield Completion(visible(word), -len(start), display_meta=visible(meaning))


# Some terminals send a pasted block as if it were typed, a line at a time.


def _with_rest_of_paste(line: str, keyboard: Input) -> str:
    """A line that is no command may be the first of a stat block."""
    if "\n" in line or _is_typed_command(line):
        return line
    rest = _rest_of_paste(keyboard)
    render.draw([Line(text, whole=True) for text in rest], stderr=True)
    return "\n".join([line, *rest])


def _is_typed_command(line: str) -> bool:
    """In a block, `Hit Dice: 3` is no command. Its lines begin with capitals."""
    return line[:1].islower() and has_verb(line.split())


def _rest_of_paste(keyboard: Input) -> list[str]:
    """Give the lines that came hard on the heels of the last one. A command ends them, and is left to be run."""
    keys = _waiting_keys(keyboard)
    lines: list[str] = []
    while keys:
        end = next((place for place, key in enumerate(keys) if key.data in ("\r", "\n")), len(keys))
        line = "".join(key.data for key in keys[:end])
        if _is_typed_command(line) or not line.replace("\t", " ").isprintable():
            break
        lines.append(line)
        del keys[: end + 1]
    store_typeahead(keyboard, keys)
    return lines


def _waiting_keys(keyboard: Input) -> list[KeyPress]:
    keys = get_typeahead(keyboard)
    with keyboard.raw_mode():
        deadline = time.monotonic() + (_QUIET_SECONDS if keys else _FIRST_SECONDS)
        while time.monotonic() < deadline and not keyboard.closed:
            if more := keyboard.read_keys():
                keys += more
                deadline = time.monotonic() + _QUIET_SECONDS
            else:
                time.sleep(_POLL_SECONDS)
    return keys
