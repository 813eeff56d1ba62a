"""The one-line question before the checks of a fight."""

import textwrap
from collections.abc import Callable
from functools import cache

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.validation import ValidationError, Validator

from morale_cli.api.questions import FightQuestion
from morale_cli.cli.output import with_flags
from morale_cli.cli.safe_text import visible
from morale_cli.cli.terminal import terminal_settings
from morale_cli.cli.views import fight_reports
from morale_cli.errors import MoraleError
from morale_cli.grammar.answers import Answer

_OPENS_THE_LIST = "?"


class _AnswerValidator(Validator):
    def __init__(self, read: Callable[[str], object]) -> None:
        self._read = read

    def validate(self, document: Document) -> None:
        try:
            self._read(document.text.strip())
        except MoraleError as error:
            raise ValidationError(len(document.text), visible(with_flags(str(error)))) from None


@cache
def line_editor() -> PromptSession[str]:
    """It is made once, since making it takes longer than a whole command."""
    return PromptSession(
        complete_while_typing=False, validate_while_typing=False, reserve_space_for_menu=4, **terminal_settings()
    )


def ask(question: FightQuestion, is_command: Callable[[str], bool]) -> Answer | str:
    """The GM's answer, or a command that was typed in its place."""

    def read(line: str) -> Answer | str:
        first_word = line.partition(" ")[0].lower()
        if line == _OPENS_THE_LIST or (is_command(line) and first_word not in question.known and not _is_a_roll(line)):
            return line
        return question.read(line)

    meanings = {visible(one.id): visible(f"{one.worth} {one.text}".strip()) for one in question.suggestions}
    try:
        line = line_editor().prompt(
            [("bold ansicyan", "? "), ("bold", _fitted(visible(fight_reports.question_text(question))))],
            completer=WordCompleter(list(meanings), meta_dict=meanings, WORD=True),
            validator=_AnswerValidator(read),
        )
    except EOFError:
        raise KeyboardInterrupt from None
    if line.strip() == _OPENS_THE_LIST:
        from morale_cli.cli import prompts

        return prompts.situation_list(question)
    return read(line.strip())


def _fitted(text: str) -> str:
    """The question in lines that end at words, with room after the last for two rolls."""
    width = line_editor().output.get_size().columns - len("? ") - 1  # a cursor in the last column wraps the line
    lines = textwrap.wrap(text, max(width, 1))
    if len(lines[-1]) + len(" 9 4") > width:
        before, _, last_sentence = lines.pop().rpartition(". ")
        lines += filter(None, [f"{before}." if before else "", last_sentence])
    return "\n  ".join(lines) + " "


def _is_a_roll(line: str) -> bool:
    """`roll 9` is an answer, though `roll 2d6` is a command."""
    first, _, rest = line.lower().partition(" ")
    return first == "roll" and rest[:1].isdigit() and "d" not in rest.split()[0]
