"""The questions, which are asked on stderr. Ctrl-C leaves one as `KeyboardInterrupt`."""

import os
import sys
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import questionary
from msgspec.structs import replace
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.validation import ValidationError, Validator
from questionary.prompts.common import InquirerControl

from morale_cli import limits
from morale_cli.api.questions import FightQuestion, Question, Suggestion
from morale_cli.cli.output import render
from morale_cli.cli.output.blocks import Line
from morale_cli.cli.output.render import with_flags
from morale_cli.cli.output.safe_text import visible
from morale_cli.errors import MoraleError
from morale_cli.grammar.commands import verbs
from morale_cli.grammar.requests import Answer
from morale_cli.words import number, whole_number

IsCommand = Callable[[str], bool]

_OPENS_THE_LIST = "?"
_SECONDS_TO_THE_NEXT_KEY = 0.8  # at most, for someone who is typing a line
_MODIFIER, _CHARISMA = "your modifier", "Charisma"


def terminal_settings() -> dict[str, Any]:
    """Give the settings that put a prompt on stderr, in colour unless `NO_COLOR` is set."""
    depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
    return {"output": create_output(sys.stderr), "color_depth": depth}


def _read(question: Question, line: str, is_command: IsCommand) -> Answer | str:
    """Give the answer in a line, or else the line itself if it is the GM's next command."""
    is_a_verb = line.strip().lower() in verbs(at_table=True) and line.strip().lower() not in question.known
    if is_a_verb:  # though `kill` is also the start of `kills-without-losses`
        return line.strip()
    try:
        answer = question.read(line)
    except MoraleError:
        if is_command(line) and not _is_a_roll(line):
            return line.strip()
        raise
    first_word = line.strip().partition(" ")[0].lower()
    is_only_a_start = first_word.isalpha() and first_word not in question.known and not _is_a_roll(line)
    return line.strip() if is_only_a_start and first_word in verbs(at_table=True) else answer


def _is_a_roll(line: str) -> bool:
    """`roll 9` is an answer, though `roll 2d6` is a command."""
    first, _, rest = line.lower().partition(" ")
    return first == "roll" and rest[:1].isdigit() and "d" not in rest.split()[0]


def _made(kind: Callable[..., questionary.Question], message: str, **settings: Any) -> questionary.Question:
    return kind(visible(message), erase_when_done=True, **settings, **terminal_settings())


def _answer_to(prompt: questionary.Question) -> Any:
    try:
        return prompt.unsafe_ask()
    except EOFError:
        raise KeyboardInterrupt from None


def situation_list(question: Question, is_command: IsCommand) -> Answer | str:
    """Show situations to tick. What is typed finds one, or is itself the answer, or is the GM's next command."""
    lines = list(question.suggestions)
    if question.charisma:
        lines.insert(0, Suggestion(_CHARISMA, "N", "the speaker's score", question.charisma))
    lines.append(Suggestion(_MODIFIER, "N", "positive helps", (1 - limits.NUMBER, limits.NUMBER - 1)))

    def check_typed(_ticked: list[Suggestion]) -> bool | str:
        try:
            _read(question, control.search_filter or "", is_command)
        except MoraleError as error:
            return with_flags(str(error))
        return True

    prompt = _made(
        questionary.checkbox,
        question.title,
        choices=_choices(lines),
        instruction="(Enter rolls, Space ticks, or type your roll)",
        validate=check_typed,
        use_search_filter=True,
        use_jk_keys=False,
    )
    control = next(one for one in prompt.application.layout.find_all_controls() if isinstance(one, InquirerControl))
    _let_space_part_typed_words(prompt, control)
    ticked: list[Suggestion] = _answer_to(prompt)
    answer = _read(question, control.search_filter or "", is_command)
    return answer if isinstance(answer, str) else _with_ticked(answer, ticked)


def _choices(lines: Sequence[Suggestion]) -> list[questionary.Choice]:
    id_width, worth_width = max(len(visible(line.id)) for line in lines), max(len(line.worth) for line in lines)
    room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 6
    choices = []
    for line in lines:
        text = f"{visible(line.id):{id_width}}  {line.worth:>{worth_width}}  {visible(line.text)}"
        choices.append(questionary.Choice(text if len(text) <= room else text[: room - 1] + "…", line))
    return choices


def _let_space_part_typed_words(prompt: questionary.Question, control: InquirerControl) -> None:
    """Space ticks the line that was found, and the search is then over. After a number or a verb, it is a space."""
    bindings = prompt.application.key_bindings
    assert isinstance(bindings, KeyBindings)
    (tick,) = (binding for binding in bindings.get_bindings_for_keys((" ",)) if binding.keys == (" ",))

    @bindings.add(" ", eager=True)
    def _(event: KeyPressEvent) -> None:
        typed = control.search_filter or ""
        found = control.filtered_choices
        is_a_word_by_itself = typed.lower() == "cha" or typed.lower() in verbs(at_table=True) or " " in typed
        if typed and (not typed[0].isalpha() or not control.found_in_search or is_a_word_by_itself):
            control.search_filter = f"{typed} "
            return
        pointed = found[control.pointed_at]
        control.search_filter, control.pointed_at = None, control.choices.index(pointed)
        tick.call(event)


def _with_ticked(answer: Answer, ticked: Sequence[Suggestion]) -> Answer:
    for line in ticked:
        value = _number_for(line)
        if line.id == _MODIFIER:
            answer = replace(answer, mod=answer.mod + (value or 0))
        elif line.id == _CHARISMA:
            answer = replace(answer, cha=value)
        else:
            answer = replace(
                answer, situations=(*answer.situations, line.id if value is None else f"{line.id}={value}")
            )
    return answer


def _number_for(line: Suggestion) -> int | None:
    if line.span is None:
        return None
    low, high = line.span
    default = "" if line.default is None else str(line.default)

    def check(text: str) -> bool | str:
        value = whole_number(text or default)
        return (value is not None and low <= value <= high) or f"From {number(low)} to {high}"

    hint = f"(Enter for {default})" if default else None
    return whole_number(_answer_to(_made(questionary.text, f"{line.id}:", validate=check, instruction=hint)) or default)


def monster(names: Sequence[str]) -> str:
    choices = list(dict.fromkeys(map(visible, names)))
    prompt = _made(
        questionary.autocomplete, "Which monster?", choices=choices, validate=lambda text: bool(text.strip())
    )
    return str(_answer_to(prompt)).strip()


def which(question: str, labels: Sequence[str]) -> int:
    choices = [questionary.Choice(visible(label), place) for place, label in enumerate(labels)]
    return int(_answer_to(_made(questionary.select, question, choices=choices)))


class _AnswerValidator(Validator):
    def __init__(self, read: Callable[[str], object]) -> None:
        self._read = read

    def validate(self, document: Document) -> None:
        try:
            self._read(document.text.strip())
        except MoraleError as error:
            raise ValidationError(len(document.text), visible(with_flags(str(error)))) from None


def fight_line(question: FightQuestion, is_command: IsCommand) -> Answer | str:
    """Ask the one line before the checks of a fight. Give the answer, or a command that was typed in its place."""
    from morale_cli.cli.views.fight_reports import question_text

    def read(line: str) -> Answer | str:
        return line if line == _OPENS_THE_LIST else _read(question, line, is_command)

    meanings = {visible(one.id): visible(f"{one.worth} {one.text}".strip()) for one in question.suggestions}
    editor: PromptSession[str] = PromptSession(
        completer=WordCompleter(list(meanings), meta_dict=meanings, WORD=True),
        validator=_AnswerValidator(read),
        complete_while_typing=False,
        validate_while_typing=False,
        reserve_space_for_menu=4,
        **terminal_settings(),
    )
    text = _fitted(visible(question_text(question)), editor.output.get_size().columns)
    try:
        line = editor.prompt([("ansicyan", "? "), ("", text)]).strip()
    except EOFError:
        raise KeyboardInterrupt from None
    return situation_list(question, is_command) if line == _OPENS_THE_LIST else read(line)


def _fitted(text: str, columns: int) -> str:
    """Put a question in lines that end at words, with room after the last for two rolls."""
    width = columns - len("? ") - 1  # a cursor in the last column wraps the line
    lines = textwrap.wrap(text, max(width, 1))
    if len(lines[-1]) + len(" 9 4") > width:
        before, _, last_sentence = lines.pop().rpartition(". ")
        lines += filter(None, [f"{before}." if before else "", last_sentence])
    return "\n  ".join(lines) + " "


def pick_offer(lines: Sequence[str]) -> int | None:
    """Show some lines by number, and give the place of the one whose key is pressed.

    Any other key passes them over, and is kept as the start of the next command. So is a number that is followed at
    once by more than Enter, as in `2 goblins die`.
    """
    render.draw([Line(f"  {number}) {line}", "cyan", whole=True) for number, line in enumerate(lines, 1)], stderr=True)
    keyboard = create_input()
    typed_ahead = get_typeahead(keyboard)
    store_typeahead(keyboard, typed_ahead)
    if typed_ahead:  # those keys were pressed before the offers could be seen
        return None
    keys = KeyBindings()
    numbers = [str(number) for number in range(1, len(lines) + 1)]

    @keys.add(Keys.Any)  # were it eager, it would take the terminal's report of its cursor for a key
    @keys.add(Keys.Enter, eager=True)
    @keys.add(Keys.Escape, eager=True)
    def _(event: KeyPressEvent) -> None:
        if event.data not in numbers and event.data.isprintable():
            store_typeahead(keyboard, event.key_sequence)
        event.app.exit(result=event.data)

    def after_a_number(event: KeyPressEvent) -> None:
        number, following = event.key_sequence
        if following.data in ("\r", "\n"):
            event.app.exit(result=number.data)
        else:
            store_typeahead(keyboard, event.key_sequence)
            event.app.exit(result="")

    for key in numbers:
        keys.add(key, Keys.Any)(after_a_number)

    hint = f"Press {' or '.join(numbers)} to run {'it' if len(lines) == 1 else 'one'}, or just go on. "
    editor: PromptSession[str] = PromptSession(key_bindings=keys, erase_when_done=True, **terminal_settings())
    editor.app.timeoutlen = _SECONDS_TO_THE_NEXT_KEY
    try:
        key = editor.prompt([("italic", hint)])
    except EOFError:
        return None
    return numbers.index(key) if key in numbers else None
