"""`morale party`."""

from typing import Annotated

from morale_cli.api.party import PartyReport
from morale_cli.cli import options
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.log import event_lines
from morale_cli.cli.views.people import PARTY

Name = Annotated[list[str], options.words("NAME", "One of the party.", "party")]


def _show(invocation: Invocation, report: PartyReport) -> None:
    invocation.show(report.people, PARTY, above=event_lines(report.events))


@command()
def main(invocation: Invocation) -> None:
    """Show the players, retainers and prisoners.

    \b
    Examples:
      morale party add Aldric --cha 16 --level 3
      morale party
    """
    invocation.show(invocation.campaign().party.members(), PARTY, otherwise="Nobody yet: try 'party add NAME cha N'.")


@main.command("add")
def add(
    invocation: Invocation,
    words: Annotated[list[str], options.words("NAME", "A player's character.")],
    cha: options.Charisma = None,
    level: options.Level = None,
) -> None:
    """Add a player's character.

    \b
    Example:
      morale party add Brenna --cha 13
    """
    _show(invocation, invocation.campaign().party.add(words, cha=cha, level=level))


@main.command("set")
def set_(invocation: Invocation, words: Name, cha: options.Charisma = None, level: options.Level = None) -> None:
    """Change a Charisma or a level.

    \b
    Example:
      morale party set Aldric --level 4
    """
    _show(invocation, invocation.campaign().party.set(words, cha=cha, level=level))


@main.command("rename", is_free_text=True)
def rename(
    invocation: Invocation,
    words: Annotated[list[str], options.words("OLD NEW", "A whole name, and the new one.", "party")],
) -> None:
    """Give anyone another name.

    \b
    Example:
      morale party rename Aldric to Sir Aldric
    """
    _show(invocation, invocation.campaign().party.rename(words))


@main.command("remove")
def remove(
    invocation: Invocation, words: Annotated[list[str], options.words("NAME...", "Whole names.", "party")]
) -> None:
    """Take people out of the party.

    \b
    Example:
      morale party remove Aldric
    """
    _show(invocation, invocation.campaign().party.remove(words))
