"""`morale undo`."""

from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.log import UNDONE


@command()
def main(invocation: Invocation) -> None:
    """Take back the last change to the campaign.

    Again, it takes back the one before.

    \b
    Example:
      morale undo
    """
    invocation.show([invocation.campaign().undo()], UNDONE)
