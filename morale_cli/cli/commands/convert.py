"""`morale convert-2d6-to-d20`."""

from typing import Annotated

import typer

from morale_cli.api.conversions import convert_2d6_to_d20
from morale_cli.cli import options
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views import conversions
from morale_cli.grammar.tokens import integer


@command("mod", is_free_text=True)
def main(
    invocation: Invocation,
    words: Annotated[
        list[str] | None, options.words("[VALUE]...", "2d6 scores, or with --reverse d20 bonuses.")
    ] = None,
    reverse: Annotated[bool, typer.Option("--reverse", help="From d20 bonuses to 2d6 scores.")] = False,
    dc: Annotated[int, options.bounded(help="The DC of the d20 roll; 10 unless given.", least=1)] = 10,
) -> None:
    """Look up 2d6 scores as d20 bonuses, and back.

    Each becomes the one whose chance is nearest. A --mod is applied first.

    \b
    Examples:
      morale convert-2d6-to-d20
      morale convert-2d6-to-d20 7 --mod 1
      morale convert-2d6-to-d20 --reverse -3
    """
    mod = sum(invocation.options.mod)
    pairs = convert_2d6_to_d20(map(integer, words or ()), reverse=reverse, dc=dc, mod=mod)
    invocation.show(
        pairs,
        conversions.FROM_D20 if reverse else conversions.FROM_2D6,
        above=conversions.heading(dc, mod),
        below=conversions.footnotes(pairs),
    )
