"""Declaring a command. Typer builds only the one that is run, since building them all would take 40 ms."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from morale_cli.bestiary import printed
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.options import EVERYWHERE, SHARED
from morale_cli.grammar import shorthand

Function = Callable[..., None]


class Command:
    """A function of an `Invocation` and its own parameters, with the shared options that it takes.

    With `is_free_text`, its words are never read as shorthand for options.
    """

    def __init__(self, function: Function, shared: tuple[str, ...], is_free_text: bool) -> None:
        self.function = function
        self.shared = (*shared, *EVERYWHERE)
        self.is_free_text = is_free_text
        self.commands: dict[str, Command | str] = {}  # a string names the module whose `main` it is
        self._built: Any = None

    def command(self, name: str, *shared: str, is_free_text: bool = False) -> Callable[[Function], "Command"]:
        """Declare a subcommand."""

        def declare(function: Function) -> Command:
            self.commands[name] = declared = Command(function, shared, is_free_text)
            return declared

        return declare

    def build(self, name: str) -> Any:
        """The command as Typer runs it."""
        if self._built is None:
            app = typer.Typer(add_completion=name == "morale", rich_markup_mode=None)
            settings = {"help_option_names": ["-h", "--help"]}
            if self.commands:
                app.callback(cls=LazyGroup, invoke_without_command=True, context_settings=settings)(self._callback())
            else:
                app.command(cls=ShorthandCommand, context_settings=settings)(self._callback())
            self._built = typer.main.get_command(app)
            self._built.name = name
            self._built.short_help = (self.function.__doc__ or "").partition("\n")[0]
            self._built.declare(self)
        return self._built

    def _callback(self) -> Function:
        """A function whose signature has the command's own parameters and then the shared ones, for Typer to read."""
        _, *own = inspect.signature(self.function).parameters.values()

        def callback(context: typer.Context, **values: Any) -> None:
            if context.invoked_subcommand is None:
                invocation = Invocation(context)
                try:
                    self.function(invocation, **{parameter.name: values[parameter.name] for parameter in own})
                except BrokenPipeError as error:  # without its number, so that Typer does not make a failure of it
                    raise BrokenPipeError from error
                invocation.finish()

        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters = [
            inspect.Parameter("context", keyword, annotation=typer.Context),
            *(parameter.replace(kind=keyword) for parameter in own),
            *(inspect.Parameter(name, keyword, default=None, annotation=SHARED[name]) for name in self.shared),
        ]
        callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        callback.__annotations__ = {}
        callback.__doc__ = self.function.__doc__
        return callback


def command(*shared: str, is_free_text: bool = False) -> Callable[[Function], Command]:
    """Declare a command, with the names of the shared options that it takes."""
    return lambda function: Command(function, shared, is_free_text)


class ShorthandCommand(TyperCommand):
    """A command that takes `-1` and `cha 16` for the options that they stand for."""

    is_free_text = False

    def declare(self, declared: Command) -> None:
        self.is_free_text = declared.is_free_text

    def spelled_out(self, words: list[str]) -> list[str]:
        options = [
            shorthand.Option(max(one.opts, key=len), tuple(one.opts), not getattr(one, "is_flag", False), one.multiple)
            for one in self.params
            if one.param_type_name == "option"
        ]
        return shorthand.spell_out(
            words, options, shorthand=not self.is_free_text, is_stat_line=printed.may_hold_figures
        )

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if ctx.resilient_parsing else self.spelled_out(args))


class LazyGroup(TyperGroup):
    """A group whose commands are each imported and built when they are first looked up."""

    def declare(self, declared: Command) -> None:
        self.commands = _BuiltOnUse(declared.commands)  # type: ignore[assignment]


class _BuiltOnUse(Mapping[str, Any]):
    def __init__(self, commands: Mapping[str, Command | str]) -> None:
        self._commands = commands

    def __getitem__(self, name: str) -> Any:
        found = self._commands[name]
        declared = import_module(found).main if isinstance(found, str) else found
        return declared.build(name)

    def __contains__(self, name: object) -> bool:
        return name in self._commands

    def __iter__(self) -> Iterator[str]:
        return iter(self._commands)

    def __len__(self) -> int:
        return len(self._commands)
