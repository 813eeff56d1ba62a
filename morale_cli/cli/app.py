"""The `morale` command. Typer gives it its place in a shell, with Tab completion, and the grammar reads its words."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from morale_cli.cli.running import run

_TYPERS_OWN = ("--install-completion", "--show-completion")


class _AllWords(TyperCommand):
    """A command whose options are among its words, since what they mean depends on the rest of the line."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if args and args[0] in _TYPERS_OWN else ["--", *args])

    def shell_complete(self, ctx: Any, incomplete: str) -> Any:
        return self.params[0].shell_complete(ctx, incomplete)


def _complete(context: typer.Context, incomplete: str) -> list[tuple[str, str]]:
    from morale_cli.cli.repl.completion import completions

    return completions(context.params.get("words") or (), incomplete, None)


app = typer.Typer(rich_markup_mode=None)


@app.command(cls=_AllWords, add_help_option=False)
def main(words: Annotated[list[str] | None, typer.Argument(autocompletion=_complete)] = None) -> int:
    return run(words or ())


def run_program(words: Sequence[str] | None = None) -> int:
    """Run the program with these arguments, or else its own, and give its exit status."""
    try:
        # Windows has no shell to expand a `*`, and Typer would do so even in the text of a note.
        status = typer.main.get_command(app).main(words, "morale", standalone_mode=False, windows_expand_args=False)
    except typer.Abort:
        raise KeyboardInterrupt from None
    return int(status or 0)
