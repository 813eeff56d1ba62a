"""`morale redo`."""

from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.log import REDONE


@command()
def main(invocation: Invocation) -> None:
    """Bring back what 'undo' has just taken back.

    It works until the campaign next changes.

    \b
    Example:
      morale redo
    """
    invocation.show([invocation.campaign().redo()], REDONE)
