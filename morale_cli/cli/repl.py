"""`morale` alone: the table prompt, a line editor with history, completion and a toolbar."""

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.input import Input

from morale_cli.api import campaign_files, config
from morale_cli.api.monsters import list_monsters
from morale_cli.api.odds import compare
from morale_cli.api.session import Session
from morale_cli.campaign.fight.model import Group
from morale_cli.cli import completion, fight_prompt, output, pasting, table_words
from morale_cli.cli.blocks import Line
from morale_cli.cli.interpreter import Interpreter, table_for
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.safe_text import visible
from morale_cli.cli.table_state import Origin
from morale_cli.cli.terminal import terminal_settings
from morale_cli.cli.views.monsters import LIST
from morale_cli.errors import MoraleError
from morale_cli.grammar.tokens import split_line

_LONGEST_RULESET_SHOWN = 24
_USED_LATER = (
    "api.campaigns", "api.fights", "api.mustering", "api.fight_questions", "api.fight_saving", "api.group_odds",
    "api.party", "api.retainers", "api.pools", "api.pool_checks", "api.rule_listing", "api.monsters",
    "api.kept_rules", "bestiary.own_files", "bestiary.printed.reader", "bestiary.readers.documents", "bestiary.sources",
    "files.json_tree", "cli.prompts", "cli.screen", "cli.views.fight_reports",
)  # fmt: skip


def run_repl(invocation: Invocation) -> None:
    interpreter = Interpreter(invocation, table_for(invocation))
    Session(interpreter.settings()).ruleset  # noqa: B018 (a ruleset that cannot be read is refused at once)
    output.note("Type help for the commands, Tab to complete, and Ctrl-D to leave.")
    _warm_up(interpreter)
    editor: PromptSession[str] = PromptSession(
        [("bold", "morale> ")],
        history=_history(os.path.join(config.home(), "history")),
        completer=_TableCompleter(interpreter, Origin(invocation.origin.run, interpreter.table)),
        complete_while_typing=False,
        auto_suggest=AutoSuggestFromHistory(),
        bottom_toolbar=lambda: visible(_toolbar(interpreter)),
        refresh_interval=1,
        reserve_space_for_menu=4,
        **terminal_settings(),
    )
    while not interpreter.table.has_quit:
        try:
            line = editor.prompt()
            if line.strip():
                interpreter.run_line(_with_rest_of_paste(line, editor.input, interpreter))
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _with_rest_of_paste(line: str, keyboard: Input, interpreter: Interpreter) -> str:
    """A line that is no command may be the first of a stat block. In one, `Hit Dice: 3` is no command either."""

    def is_command(text: str) -> bool:
        return text[:1].islower() and table_words.is_command(interpreter.root, text)

    if "\n" in line or is_command(line):
        return line
    rest = pasting.rest_of_paste(keyboard, is_command)
    output.draw([Line(text, whole=True) for text in rest], stderr=True)
    return "\n".join([line, *rest])


def _history(path: str) -> History:
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        open(path, "ab").close()
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def _toolbar(interpreter: Interpreter) -> str:
    """It is read afresh, so that it shows what another terminal has done."""
    try:
        session = Session(interpreter.settings())
        parts = [session.ruleset.title, "no fight"]
        if fight := session.state.fight:
            parts[1] = f"fight ({fight.ruleset[-_LONGEST_RULESET_SHOWN:]}): {', '.join(map(_in_brief, fight.groups))}"
    except MoraleError as error:
        return f" {output.with_flags(str(error))}"
    if session.campaign_path != campaign_files.path_of(session.home, campaign_files.DEFAULT_CAMPAIGN):
        parts.insert(0, os.path.basename(session.campaign_path).removesuffix(".db"))
    return f" {' · '.join(parts)}"


def _in_brief(group: Group) -> str:
    if group.state() != "fighting":
        return f"{group.name} {group.state()}"
    return f"{group.name} {sum(map(group.is_fighting, group.combatants))}/{len(group.combatants)}"


class _TableCompleter(Completer):
    def __init__(self, interpreter: Interpreter, origin: Origin) -> None:
        self._interpreter = interpreter
        self._origin = origin

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        before, _space, start = document.text_before_cursor.rpartition(" ")
        for word, meaning in self._offers(split_line(before), start):
            yield Completion(visible(word), -len(start), display_meta=visible(meaning))

    def _offers(self, words: list[str], start: str) -> Iterable[tuple[str, str]]:
        root = self._interpreter.root
        words = table_words.in_full(root, words)
        if words in ([], ["help"]):
            return [(name, meaning) for name, meaning in self._interpreter.commands().items() if name.startswith(start)]
        if words == ["use"]:
            words = ["rulesets", "show"]
        offers = dict(completion.of_line(root, words, start, self._origin))
        if words[0] == "check":  # it may be the fight's
            offers = dict(completion.of_line(root, ["fight", *words], start, self._origin)) | offers
        return offers.items()


def _warm_up(interpreter: Interpreter) -> None:
    """Load now what a first command would have to."""
    for command in interpreter.root.commands.values():
        list(getattr(command, "commands", {}).values())
    for module in _USED_LATER:
        import_module(f"morale_cli.{module}")
    import_module("charset_normalizer")
    with suppress(MoraleError):
        session = Session(interpreter.settings())
        list(map(session.catalog.named, session.catalog.names()))
        list(map(LIST.row, list_monsters(**interpreter.settings())))
        compare("goblin")  # it builds the charts of every ruleset
    fight_prompt.line_editor()
    gc.freeze()  # all this lasts the evening, so no command should pause to look through it for garbage
