"""Putting the library's questions to the GM, on a terminal."""

import os
import shlex
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from morale_cli.cli.output import render
from morale_cli.cli.output.progress import progress
from morale_cli.grammar.requests import Answer

if TYPE_CHECKING:
    from morale_cli.api.questions import FightQuestion, Question


def is_terminal() -> bool:
    """Tell whether there is someone to ask."""
    if sys.platform == "win32" and not _is_stdout_a_console():
        return False
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def _is_stdout_a_console() -> bool:
    """On Windows a question can be drawn only through stdout. `isatty` will not do, since it is true of NUL there."""
    try:
        os.get_terminal_size(sys.stdout.fileno())
    except OSError:
        return False
    return True


class TerminalAsker:
    """Asks on stderr. The modules that draw a question are slow to load, so they are imported when one is asked.

    A fight shows what has happened before it asks, on stdout if `to_stdout` is set. `events_shown` and
    `checks_shown` count that, and `next_line` is a command that the GM typed in place of an answer.
    """

    def __init__(self, is_command: Callable[[str], bool], *, to_stdout: bool) -> None:
        self.events_shown = 0
        self.checks_shown = 0
        self.next_line: str | None = None
        self._is_command = is_command
        self._to_stdout = to_stdout
        self._words: list[str] = []
        self._has_asked_conditions = False

    def conditions(self, question: "Question") -> Answer:
        from morale_cli.cli.repl import questions

        progress.clear()
        answer = self._or_next_line(questions.situation_list(question, self._is_command))
        self._has_asked_conditions = True
        for situation in answer.situations:
            self._words += ["-s", situation]
        if answer.mod:
            self._words += ["-m", str(answer.mod)]
        if answer.cha is not None:
            self._words += ["--cha", str(answer.cha)]
        return answer

    def fight_checks(self, question: "FightQuestion") -> Answer:
        from morale_cli.cli.repl import questions
        from morale_cli.cli.views import fight_reports

        news = fight_reports.so_far(question.events[self.events_shown :], question.earlier[self.checks_shown :])
        render.draw(news, stderr=not self._to_stdout)
        self.events_shown, self.checks_shown = len(question.events), len(question.earlier)
        if self.next_line:  # the GM has moved on
            return Answer()
        answer = self._or_next_line(questions.fight_line(question, self._is_command))
        if lasting := question.could_last(answer):
            groups = dict.fromkeys(pending.name.partition("#")[0].strip().lower() for pending in question.pending)
            line = shlex.join(["event", *lasting, *groups])
            render.note(f"That counts for this check alone. To keep it on: {line}")
        return answer

    def _or_next_line(self, answer: Answer | str) -> Answer:
        if isinstance(answer, str):
            self.next_line = answer
            return Answer()
        return answer

    def monster(self, names: Sequence[str]) -> str:
        from morale_cli.cli.repl import questions

        name = questions.monster(names)
        self._words.append(name)
        return name

    def which(self, question: str, labels: Sequence[str]) -> int:
        from morale_cli.cli.repl import questions

        return questions.which(question, labels)

    def flags_for_the_answers(self, *, is_at_table: bool) -> str:
        """Give the words that would have said the same on the command line."""
        if self._has_asked_conditions and not self._words and not is_at_table and not self.next_line:
            return "--no-input"
        return shlex.join(self._words)
