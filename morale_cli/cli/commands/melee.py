"""`morale melee`."""

from typing import Annotated

from morale_cli.api.melees import melee
from morale_cli.cli import options
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.melees import MELEE


@command("ruleset", "rolls", "seed")
def main(
    invocation: Invocation,
    words: Annotated[
        list[str], options.words("COUNT TROOPS [lost N]... vs ...", "Each side, as it was before the round.", "troops")
    ],
) -> None:
    """Settle morale after a round of massed melee.

    It uses Chainmail's rule, unless the ruleset has its own.

    \b
    Example:
      morale melee 10 heavy-horse lost 2 vs 20 heavy-foot lost 8
    """
    invocation.show(invocation.logged([melee(words, **invocation.roll_settings())]), MELEE)
