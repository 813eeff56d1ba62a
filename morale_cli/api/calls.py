"""The library's door. Arguments are checked here, and words are read by the one grammar."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypedDict, TypeVar, Unpack

from msgspec.structs import replace

from morale_cli.api.context import Context
from morale_cli.api.known import KnownNames
from morale_cli.api.questions import Asker
from morale_cli.bestiary.formats import InputFormat
from morale_cli.bestiary.model import GroupSpec, Monster
from morale_cli.errors import UsageError
from morale_cli.grammar import readings
from morale_cli.grammar.commands import COMMANDS, Command
from morale_cli.grammar.options import CAMPAIGN, FILES, RULESET, SETTINGS, Option
from morale_cli.grammar.requests import Request
from morale_cli.grammar.tokens import split_line

T = TypeVar("T")

FilePath = str | os.PathLike[str]


class Call(NamedTuple):
    """A line that has been read, and where it is to run. Its command's function takes it in place of words."""

    context: Context
    request: Request


Words = str | Sequence[str] | Call
"""A phrase as it is typed at the table, or its words one by one."""

Who = Words | Monster | Sequence[str | Monster]
"""Words, or monsters themselves."""

ForGroups = str | int | Sequence[str] | Mapping[str, str | int] | None
"""One value for all the groups, or values by group: `"king=9"`, a list of those, or `{"king": 9}`."""


class Settings(TypedDict, total=False):
    """The keyword arguments that every function of the library takes. `docs/library.md` explains each."""

    ruleset: FilePath | None
    default_ruleset: str | None
    files: FilePath | Sequence[FilePath] | None
    input_format: InputFormat | None
    encoding: str | None
    monsters: Sequence[Monster]
    folders: FilePath | Sequence[FilePath] | None
    campaign: FilePath | None
    read_stdin: bool
    dry_run: bool
    ask: Asker | None
    on_problem: Callable[[Any], None] | None
    on_note: Callable[[str], None] | None
    on_wait: Callable[[], None] | None
    on_progress: Callable[[int], None] | None


class RollSettings(Settings, total=False):
    """The further keyword arguments of whatever rolls dice."""

    situations: str | Sequence[str] | None
    mod: int | None
    roll: int | str | Sequence[int | str] | None
    seed: int | None


class GroupSettings(RollSettings, total=False):
    """The further keyword arguments of whatever takes the groups of a fight."""

    score: ForGroups
    hp: ForGroups
    cha: ForGroups
    leader: str | Sequence[str] | None
    side: str | None
    each: bool
    apart: bool


_TYPES_OF_VALUES: dict[str, tuple[type, ...]] = {
    "nothing": (bool,),
    "number": (int,),
    "word": (str,),
    "name": (str,),
    "phrase": (str,),
    "targets": (str,),
}  # any other option takes a number or text


def read_call(command_name: str, who: object = "", /, **arguments: object) -> Call:
    """Check the arguments of a command's function, and read its words. An argument of None or False is not given."""
    if isinstance(who, Call):
        return who
    command = COMMANDS[command_name]
    context = _context(arguments)
    request = Request(command)
    words, monsters = _words_and_monsters(who, command)
    for name, given in arguments.items():
        option = command.option(name) or next((one for one in SETTINGS if one.name == name), None)
        if option is None and name in RollSettings.__annotations__ and given is not None:
            raise UsageError(f"'{command.name}' takes no `{name}=`")
        if option is None and name not in RollSettings.__annotations__:
            raise TypeError(f"unexpected keyword argument '{name}'")
        if option is None or given is None or (given is False and option.takes == "nothing"):
            continue
        for value in _values(option, given):
            if option.takes == "targets":
                words += [option.flag, str(value)]
            else:
                request.put(option, value)
    request = readings.read_words(words, request, partial(_known, context))
    request.groups += [GroupSpec(figures=monster) for monster in monsters]
    return Call(_with_settings(context, request.options), request)


def read_line(words: Sequence[str], *, at_table: bool = False, **settings: Unpack[Settings]) -> Call:
    """Read a whole line, with its command. The line's own settings come before those that are given here."""
    context = context_of(**settings)
    request = readings.read_line(words, partial(_known, context), at_table=at_table)
    return Call(_with_settings(context, request.options), request)


def read_groups_in(text: str, context: Context) -> Request:
    """Read a line of an encounter's file, just as `fight start` would, but for naming no other encounter."""
    command = replace(COMMANDS["fight start"], among="monsters")
    request = readings.read_words(split_line(text), Request(command), partial(_known, context))
    if unused := [name for name in request.options if name in ("mod", "roll", *(one.name for one in SETTINGS))]:
        raise UsageError(f"`{unused[0]}=` has no place among an encounter's groups")
    return request


def known_to(command: Command, words: Sequence[str], **settings: Unpack[Settings]) -> KnownNames:
    """Give what a command knows, with any settings among the words of a line that is still being typed."""
    given = Request(command)
    words = readings.take_settings(words, given)
    given.options[FILES.name] = [path for path in given.several(FILES.name) if path != "-"]
    return _known(context_of(**settings), command, given.options, words)


def context_of(**settings: Unpack[Settings]) -> Context:
    """Check some settings, and give the context that they make."""
    return read_call("party", "", **settings).context


def _known(context: Context, command: Command, options: Mapping[str, Any], words: Sequence[str]) -> KnownNames:
    return KnownNames(_with_settings(context, options), command, words)


def _with_settings(context: Context, options: Mapping[str, Any]) -> Context:
    changed = {name: options[name] for name in ("input_format", "encoding", "campaign", "seed") if name in options}
    if FILES.name in options:
        changed["files"] = (*context.files, *paths_meant(options[FILES.name]))
    if RULESET.name in options:
        changed["ruleset_name"] = options[RULESET.name]
    return replace(context, **changed) if changed else context


def _context(arguments: dict[str, object]) -> Context:
    """Take the settings that no line can give out of some arguments."""

    def taken(name: str, kind: Any) -> Any:
        value = arguments.pop(name, None)
        return None if value is None else checked(name, value, kind)

    asker: Any = arguments.pop("ask", None)
    if asker is not None and not any(
        hasattr(asker, method) for method in ("conditions", "fight_checks", "monster", "which")
    ):
        raise TypeError(f"ask= takes an Asker, and not {type(asker).__name__}")
    return Context(
        default_ruleset=taken("default_ruleset", str),
        monsters=tuple(checked("monsters", one, Monster) for one in _several(arguments.pop("monsters", None))),
        folders=tuple(path_of("folders", one) for one in _several(arguments.pop("folders", None))),
        read_stdin=bool(taken("read_stdin", bool)),
        dry_run=bool(taken("dry_run", bool)),
        ask=asker,
        on_problem=taken("on_problem", Callable),
        on_note=taken("on_note", Callable),
        on_wait=taken("on_wait", Callable),
        on_progress=taken("on_progress", Callable),
    )


def _words_and_monsters(who: object, command: Command) -> tuple[list[str], list[Monster]]:
    if isinstance(who, str):
        is_whole = "\n" in who or (command.takes == "text" and who)
        return ["--", who] if is_whole else split_line(who), []
    kinds = (str, Monster) if command.takes == "groups" else (str,)
    given = [checked("the first argument", one, *kinds) for one in _several(who) or ([None] if who is None else [])]
    words = [one for one in given if isinstance(one, str)]
    return ["--", *words] if command.takes == "text" else words, [one for one in given if isinstance(one, Monster)]


def _values(option: Option, given: object) -> list[object]:
    """List the values in one argument."""
    values = _several(given) if option.repeats else [given]
    if isinstance(given, Mapping) and option.repeats and option.takes in ("score", "hit points"):
        return [
            f"{checked(option.name, name, str)}={checked(option.name, value, str, int)}"
            for name, value in given.items()
        ]
    if option in (FILES, CAMPAIGN) or option.among == "rulesets":
        return [path_of(option.name, value) for value in values]
    kinds = _TYPES_OF_VALUES.get(option.takes, (int, str))
    values = [checked(option.name, value, *kinds) for value in values]
    return [str(value) if option.takes in ("score", "hit points") else value for value in values]


def _several(given: object) -> list[object]:
    if given is None:
        return []
    return list(given) if isinstance(given, list | tuple) else [given]


def checked(name: str, value: object, *kinds: Any) -> Any:
    """Give a value if it is of one of these types. True and False are not numbers here."""
    if not isinstance(value, kinds) or (isinstance(value, bool) and bool not in kinds):
        wanted = " or ".join(kind.__name__ for kind in kinds)
        raise TypeError(f"{name} must be {wanted}, and not {type(value).__name__}")
    if isinstance(value, str) and ("\0" in value or not _is_text(value)):
        raise UsageError(f"{name} is not text")
    return value


def _is_text(value: str) -> bool:
    return not any("\ud800" <= char <= "\udfff" for char in value) or os.path.exists(value)


def path_of(name: str, value: object) -> str:
    """Give a name or a path as text."""
    return str(checked(name, os.fspath(value) if isinstance(value, os.PathLike) else value, str))


def paths_meant(typed: Iterable[str]) -> list[str]:
    """Expand `~` and `*` in some paths, since neither the table prompt nor a shell of Windows does."""
    paths: list[str] = []
    for path in map(os.path.expanduser, typed):
        if "*" in path and not os.path.exists(path):
            import glob

            paths += sorted(glob.glob(path)) or [path]
        else:
            paths.append(path)
    return paths


def only_result(results: Iterable[T], plural_function: str) -> T:
    """Give the one result of a function that is for a single monster."""
    found = list(results)
    if len(found) != 1:
        raise UsageError(f"this gives {len(found)} results, where one was expected; use {plural_function}()")
    return found[0]
