"""`morale note`."""

from typing import Annotated

from morale_cli.cli import options
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.log import NOTED


@command(is_free_text=True)
def main(
    invocation: Invocation, words: Annotated[list[str], options.words("TEXT", "Whatever is worth remembering.")]
) -> None:
    """Write something in the log.

    \b
    Example:
      morale note they hold the bridge
    """
    invocation.show([invocation.campaign().note(" ".join(words))], NOTED)
