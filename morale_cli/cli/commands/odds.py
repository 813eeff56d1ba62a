"""`morale odds`."""

from typing import Annotated

import typer

from morale_cli.api import odds
from morale_cli.cli import options
from morale_cli.cli.blocks import Line
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views import odds as views
from morale_cli.errors import UsageError


@command("ruleset", *options.FILES, *options.MODIFIERS, "seed")
def main(
    invocation: Invocation,
    words: options.Groups = None,
    score: options.GroupScores = None,
    hp: options.GroupHitPoints = None,
    leader: options.Leaders = None,
    lone: Annotated[bool, typer.Option("--lone", help="One creature, and not a band.")] = False,
    no_leader: Annotated[bool, typer.Option("--no-leader", help="Leave out what a leader's fall would do.")] = False,
    compare: Annotated[bool, typer.Option("--compare", help="One monster under every ruleset.")] = False,
) -> None:
    """Show the odds of breaking, without a roll.

    The threshold at each check of a lost fight, and the chance of breaking at any of them.

    \b
    Examples:
      morale odds goblin
      morale odds 6 goblins 1 ogre --leader ogre
      morale odds ogre --lone --compare
      morale odds -f crypt.yaml --format markdown
    """
    settings = invocation.roll_settings()
    if not compare:
        invocation.show(
            odds.odds_each(words or (), score=score, hp=hp, leader=leader, lone=lone, no_leader=no_leader, **settings),
            views.ODDS,
        )
        return
    if hp or leader:
        raise UsageError("--compare takes one monster, with no --hp or --leader")
    if compared := odds.compare(words or (), score=score, lone=lone, **settings):
        heading = [Line(f"{compared[0].name} under every ruleset", "bold"), Line()]
        invocation.show(compared, views.COMPARED, above=heading, below=[views.key_to_comparison(compared)])
