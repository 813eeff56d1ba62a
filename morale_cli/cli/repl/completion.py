"""What Tab offers, in a shell and at the table prompt."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from morale_cli.api.calls import known_to
from morale_cli.cli.invocation import Sitting
from morale_cli.errors import MoraleError
from morale_cli.grammar.commands import COMMANDS, Command
from morale_cli.grammar.options import EVERYWHERE, SITUATIONS, Among, dashed
from morale_cli.grammar.readings import command_named
from morale_cli.words import slug


def completions(words: Sequence[str], start: str, sitting: Sitting | None) -> list[tuple[str, str]]:
    """List what may follow some words and begins so, each with its meaning. It never complains, or reads a pipe."""
    found = dict(_commands_after(words))
    if named := command_named(words, at_table=False):
        command, rest = named
        found |= _in_command(command, rest, start, sitting)
        if sitting and command.name == "check":  # it may be the fight's
            found |= _in_command(COMMANDS["fight check"], rest, start, sitting)
    return [(word, meaning) for word, meaning in found.items() if word.startswith(start)]


def _commands_after(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    for command in COMMANDS.values():
        for name in (command.shortest_name.split(), command.name.split()):
            if name[: len(words)] == list(words) and len(name) > len(words):
                yield name[len(words)], command.summary if len(name) == len(words) + 1 else ""


def _in_command(command: Command, words: Sequence[str], start: str, sitting: Sitting | None) -> dict[str, str]:
    options = (*command.options, *EVERYWHERE)
    if start.startswith("-"):
        return {option.flag: option.help for option in options}
    for option in options if words else ():
        spellings = (option.letter, *option.spellings, *map(dashed, option.spellings))
        if words[-1] in spellings and option.takes != "nothing":
            return dict.fromkeys(option.choices, "") | _known_words(command, words[:-1], [option.among], sitting)
    kinds: list[Among] = [command.among]
    if SITUATIONS in options and (words or command.is_about_situations):
        kinds.insert(0, "situations")
    if command.takes == "dice" and not words:
        kinds = ["rolls"]
    return _known_words(command, words, kinds, sitting)


def _known_words(
    command: Command, words: Sequence[str], kinds: Sequence[Among], sitting: Sitting | None
) -> dict[str, str]:
    found = {}
    for among in kinds:
        with suppress(MoraleError):
            known = known_to(command, words, **(sitting.settings() if sitting else {}))
            for name, meaning in known.words(among):
                stem, mark, number = name.partition("#")
                is_a_code = any(map(str.isdigit, name)) and " " not in name  # as a room's `D20` is
                found[name if is_a_code else slug(stem) + mark + number] = meaning
    return found
