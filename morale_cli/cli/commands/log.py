"""`morale log`."""

from typing import Annotated

import typer

from morale_cli.cli import options
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.log import LOG
from morale_cli.errors import UsageError

_USUAL_LENGTH = 20


@command()
def main(
    invocation: Invocation,
    last: Annotated[
        int | None, options.bounded("-n", "--last", help="How many; a table has 20, other formats all.", least=1)
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="The whole log.")] = False,
) -> None:
    """Show what has happened, with the dice.

    \b
    Examples:
      morale log
      morale log --format markdown
    """
    if everything and last:
        raise UsageError("give --all or --last, and not both")
    if last is None and not everything and invocation.is_for_people:
        last = _USUAL_LENGTH
    invocation.show(invocation.campaign().log(last), LOG, otherwise="Nothing has happened yet.")
