"""`morale reaction`."""

from typing import Annotated

import typer

from morale_cli.api.reactions import reaction_each
from morale_cli.cli import options
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.rolls import ROLLS


@command("ruleset", *options.FILES, *options.DICE)
def main(
    invocation: Invocation,
    words: options.Groups = None,
    cha: options.Charisma = None,
    speaker: Annotated[
        str | None,
        typer.Option(metavar="PC", help="Who of the party speaks.", autocompletion=options.completing("party")),
    ] = None,
) -> None:
    """Roll how a creature reacts to the party.

    --cha is the Charisma of whoever speaks for the party.

    \b
    Examples:
      morale reaction
      morale reaction goblin cha 16
      morale reaction -r dying-sun -s hostiles
    """
    results = reaction_each(words or (), cha=cha, speaker=speaker, **invocation.roll_settings())
    invocation.show(invocation.logged(results), ROLLS)
