"""Tab in a shell. Typer installs it and speaks to each kind of shell, and the grammar says what may come next."""

from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from morale_cli.cli.repl.completion import completions


class _AllWords(TyperCommand):
    """A command whose options are among its words, since what they mean depends on the rest of the line."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--", *args] if ctx.resilient_parsing else args)

    def shell_complete(self, ctx: Any, incomplete: str) -> Any:
        return self.params[0].shell_complete(ctx, incomplete)


def _complete(context: typer.Context, incomplete: str) -> list[tuple[str, str]]:
    return completions(context.params.get("words") or (), incomplete, None)


app = typer.Typer(rich_markup_mode=None)


@app.command(cls=_AllWords, add_help_option=False)
def line(words: Annotated[list[str] | None, typer.Argument(autocompletion=_complete)] = None) -> None:
    """Stand for any line of `morale`, whose words are completed here and run elsewhere."""
