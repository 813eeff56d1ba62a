"""`morale retainer`."""

from typing import Annotated

import typer

from morale_cli.api.party import PartyReport
from morale_cli.cli import options
from morale_cli.cli.blocks import Line
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.log import event_lines
from morale_cli.cli.views.people import RETAINERS
from morale_cli.cli.views.rolls import CHECKS
from morale_cli.grammar.people import read_adjustment

Morale = Annotated[int | None, options.bounded("--morale", help="Its morale, where the rules give retainers one.")]
HitPoints = Annotated[int | None, options.bounded("--hp", help="Their hit points, when unhurt.", least=1)]


def _show(invocation: Invocation, report: PartyReport) -> None:
    invocation.show(report.people, RETAINERS, above=event_lines(report.events))


@command()
def main(invocation: Invocation) -> None:
    """Show the retainers, and test their loyalty.

    \b
    Examples:
      morale retainer
      morale retainer loyalty Hilda
    """
    invocation.show(invocation.campaign().retainers.roster(), RETAINERS, otherwise="No retainers yet: try 'hire NAME'.")


@main.command("add", "ruleset")
def add(
    invocation: Invocation,
    words: Annotated[list[str], options.words("NAME", "Someone who was hired before today.")],
    loyalty: Annotated[int, options.bounded("--loyalty", help="Their loyalty, on the ruleset's scale.")],
    employer: options.Employer = None,
    morale: Morale = None,
    hp: HitPoints = None,
) -> None:
    """Enter a retainer, with no roll.

    \b
    Example:
      morale retainer add Old Tom --loyalty 9
    """
    retainers = invocation.campaign().retainers
    _show(invocation, retainers.add(words, loyalty=loyalty, employer=employer, morale=morale, hp=hp))


@main.command("set")
def set_(
    invocation: Invocation,
    words: Annotated[list[str], options.words("NAME", "A retainer.", "retainers")],
    loyalty: Annotated[int | None, options.bounded("--loyalty", help="The new loyalty.")] = None,
    employer: options.Employer = None,
    morale: Morale = None,
    hp: HitPoints = None,
) -> None:
    """Change a loyalty, an employer or hit points.

    \b
    Example:
      morale retainer set Hilda --loyalty 10
    """
    retainers = invocation.campaign().retainers
    _show(invocation, retainers.set(words, loyalty=loyalty, employer=employer, morale=morale, hp=hp))


@main.command("loyalty", "ruleset", *options.DICE)
def loyalty(
    invocation: Invocation,
    words: Annotated[list[str] | None, options.words("[NAME]...", "Else all of them.", "retainers")] = None,
    after_adventure: Annotated[
        bool, typer.Option("--after-adventure", help="Not in peril: one who fails quits.")
    ] = False,
) -> None:
    """Test the loyalty of some, or of all.

    \b
    Examples:
      morale retainer loyalty Hilda -m 1
      morale retainer loyalty --after-adventure
    """
    results = invocation.campaign().retainers.loyalty(
        words or (), after_adventure=after_adventure, **invocation.roll_settings()
    )
    gone = ", ".join(result.name for result in results if result.leaves)
    invocation.show(
        results, CHECKS, below=[Line(f"Off the roster: {gone}. 'undo' takes that back.", "bold")] if gone else []
    )


@main.command("adjust", is_free_text=True)
def adjust(
    invocation: Invocation,
    words: Annotated[
        list[str],
        options.words("NAME ±N [REASON]", "The change needs its sign. The reason goes in the log.", "retainers"),
    ],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="The reason, as an option.", show_default=False)] = "",
) -> None:
    """Raise or lower a retainer's loyalty.

    \b
    Example:
      morale retainer adjust Hilda -1 left in the pit
    """
    name, by, why = read_adjustment(words)
    _show(invocation, invocation.campaign().retainers.adjust(name, by, reason=f"{why} {reason}".strip()))


@main.command("dismiss")
def dismiss(
    invocation: Invocation, words: Annotated[list[str], options.words("NAME...", "Whole names.", "retainers")]
) -> None:
    """Take retainers off the roster.

    \b
    Example:
      morale retainer dismiss Hilda
    """
    _show(invocation, invocation.campaign().retainers.dismiss(words))
