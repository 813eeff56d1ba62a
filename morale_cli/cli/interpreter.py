"""Running one line of table commands, whether it was typed at the prompt or read from a script."""

from collections.abc import Mapping
from typing import Any

from morale_cli.api.fight_names import is_in_the_fight
from morale_cli.api.session import Session, Settings
from morale_cli.bestiary import printed
from morale_cli.cli import output, table_words
from morale_cli.cli.blocks import Block, Line, Row, Table
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.table_state import TableState
from morale_cli.errors import MoraleError
from morale_cli.grammar.tokens import split_line

_NOT_FOR_A_FIGHT = ("--score", "--ruleset", "--file", "--hp")  # options that only the plain check takes


class Interpreter:
    def __init__(self, invocation: Invocation, table: TableState) -> None:
        self.table = table
        self.root: Any = invocation.context.find_root().command
        self._run = invocation.origin.run

    def settings(self) -> Settings:
        table = self.table
        return {
            "default_ruleset": table.ruleset,
            "campaign": table.campaign,
            "monsters": table.pasted,
            "folders": table.files,
        }

    def run_line(self, line: str) -> int:
        """Run a command, or take in a pasted stat block. Give the exit status."""
        try:
            if self._is_stat_block(line):
                return self._paste(line)
            if "\n" in line.strip():  # several commands were pasted at once
                return self._run_until_one_fails(line.splitlines())
            return self._run_words(table_words.in_full(self.root, split_line(line)), line)
        except MoraleError as error:
            output.error(error, self.table.place)
            return error.status

    def _run_until_one_fails(self, lines: list[str]) -> int:
        for line in lines:
            if line.strip() and (status := self.run_line(line)):
                return status
        return 0

    def _run_words(self, words: list[str], line: str) -> int:
        match words:
            case [word] if word in table_words.QUIT:
                self.table.has_quit = True
            case ["use"]:
                return self._run(["rulesets"], self.table)
            case ["use", *name]:
                title = Session({"ruleset": " ".join(name)}).ruleset.title
                self.table.ruleset = " ".join(name)
                output.note(f"Using {title} until you leave. A campaign can keep its own rules: see 'help campaign'.")
            case [] | ["help" | "?"]:
                output.draw(self._help())
            case ["help", topic] if topic in table_words.OWN_COMMANDS:
                output.draw([Line(table_words.OWN_COMMANDS[topic])])
            case ["help", *topic]:
                return self._run([*table_words.in_full(self.root, topic), "--help"], self.table)
            case ["note", first, *_] if first not in ("--help", "-h"):  # the rest of the line, just as it is
                return self._run(["note", "--", line[line.lower().index("note") + len("note") :].strip()], self.table)
            case ["check", *rest] if self._is_for_the_fight(rest):
                return self._run(["fight", *words], self.table)
            case _:
                return self._run(words, self.table)
        return 0

    def _is_for_the_fight(self, words: list[str]) -> bool:
        spelled = self.root.commands["check"].spelled_out(words)
        end = spelled.index("--") if "--" in spelled else len(spelled)
        if any(option in _NOT_FOR_A_FIGHT for option in spelled[:end]):
            return False
        return is_in_the_fight(Session(self.settings()), spelled[end + 1 :], or_nobody=True)

    def _is_stat_block(self, text: str) -> bool:
        """A block may begin with a word that is a command, as `Pool lurker: AC 6, ML 7` does, but not in lower case."""
        if not printed.may_hold_figures(text):
            return False
        if not table_words.is_command(self.root, text):
            return True
        return text[0].isupper() and not all(
            table_words.is_command(self.root, line) for line in text.splitlines() if line.strip()
        )

    def _paste(self, text: str) -> int:
        from morale_cli.api.monsters import read_pasted
        from morale_cli.cli.views.monsters import pasted_line

        problems: list[MoraleError] = []
        for found in read_pasted(text, **{**self.settings(), "on_problem": problems.append}):  # type: ignore[arg-type]
            self.table.pasted = [*(one for one in self.table.pasted if one.name != found.name), found.monster]
            output.draw([pasted_line(found)], stderr=self.table.rows is not None)
        for problem in problems:
            output.error(problem, self.table.place)
        return 1 if problems else 0

    def commands(self) -> dict[str, str]:
        """Every command of the prompt, with what it does."""
        commands = self.root.commands
        of_the_fight = _summaries(commands["fight"].commands)
        return of_the_fight | _summaries(commands) | {"status": "Show the fight."} | table_words.OWN_COMMANDS

    def _help(self) -> list[Block]:
        rows = [Row({"Command": name, "What it does": text}) for name, text in self.commands().items()]
        return [
            Line("Try: start 6 goblins, and then: kill", "bold"),
            Table(rows, shows_headings=False),
            Line("Paste a stat block, and you can name that monster until you leave.", "dim"),
        ]


def _summaries(commands: Mapping[str, Any]) -> dict[str, str]:
    return {name: command.short_help for name, command in commands.items()}


def table_for(invocation: Invocation) -> TableState:
    """The table that this command is at, or a new one with its options."""
    options = invocation.options
    return invocation.table or TableState(ruleset=options.ruleset, campaign=options.campaign, files=options.files)
