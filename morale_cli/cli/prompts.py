"""The questions that show a list. They are asked on stderr, and Ctrl-C leaves as `KeyboardInterrupt`."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

import questionary
from msgspec.structs import replace
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from questionary.prompts.common import InquirerControl

from morale_cli import limits
from morale_cli.api.questions import Question, Suggestion
from morale_cli.cli.output import with_flags
from morale_cli.cli.safe_text import visible
from morale_cli.cli.terminal import terminal_settings
from morale_cli.errors import MoraleError
from morale_cli.grammar.answers import Answer
from morale_cli.words import number, whole_number

_MODIFIER, _CHARISMA = "your modifier", "Charisma"


def _made(kind: Callable[..., questionary.Question], message: str, **settings: Any) -> questionary.Question:
    return kind(visible(message), erase_when_done=True, **settings, **terminal_settings())


def _answer_to(prompt: questionary.Question) -> Any:
    try:
        return prompt.unsafe_ask()
    except EOFError:
        raise KeyboardInterrupt from None


def situation_list(question: Question) -> Answer:
    """One screen of situations to tick. What is typed finds one, or is itself the answer, such as the GM's roll."""
    lines = list(question.suggestions)
    if question.charisma:
        lines.insert(0, Suggestion(_CHARISMA, "N", "the speaker's score", question.charisma))
    lines.append(Suggestion(_MODIFIER, "N", "positive helps", (1 - limits.NUMBER, limits.NUMBER - 1)))

    def check_typed(_ticked: list[Suggestion]) -> bool | str:
        try:
            question.read(control.search_filter or "")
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
    return _with_ticked(question.read(control.search_filter or ""), ticked)


def _choices(lines: Sequence[Suggestion]) -> list[questionary.Choice]:
    id_width, worth_width = max(len(visible(line.id)) for line in lines), max(len(line.worth) for line in lines)
    room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 6
    choices = []
    for line in lines:
        text = f"{visible(line.id):{id_width}}  {line.worth:>{worth_width}}  {visible(line.text)}"
        choices.append(questionary.Choice(text if len(text) <= room else text[: room - 1] + "…", line))
    return choices


def _let_space_part_typed_words(prompt: questionary.Question, control: InquirerControl) -> None:
    """Space ticks the line that was found, and the search is then over. After a number, it is only a space."""
    bindings = prompt.application.key_bindings
    assert isinstance(bindings, KeyBindings)
    (tick,) = (binding for binding in bindings.get_bindings_for_keys((" ",)) if binding.keys == (" ",))

    @bindings.add(" ", eager=True)
    def _(event: KeyPressEvent) -> None:
        typed = control.search_filter or ""
        found = control.filtered_choices
        if typed and (not typed[0].isalpha() or not control.found_in_search or typed.lower() == "cha"):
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
