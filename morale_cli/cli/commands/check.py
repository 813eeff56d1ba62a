"""`morale check`."""

from contextlib import suppress
from typing import Annotated

import typer

from morale_cli.api.checks import check_each
from morale_cli.api.session import Session
from morale_cli.cli import options, streams
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.rolls import CHECKS
from morale_cli.errors import MoraleError


@command("ruleset", *options.FILES, *options.DICE)
def main(
    invocation: Invocation,
    words: options.Monsters = None,
    score: options.Score = None,
    hp: Annotated[str | None, typer.Option("--hp", metavar="LEFT/MOST", help="Its wounds, as in 12/20.")] = None,
) -> None:
    """Roll a morale check.

    For the named monsters, a --score, or every monster in a file or a pipe.
    At the table prompt, it is the fight's check if it names nobody, or somebody in the fight.

    \b
    Examples:
      morale check goblin losing
      morale check --score veteran -r training
      morale check -f crypt.yaml --format csv
    """
    results = check_each(words or (), score=score, hp=hp, **invocation.roll_settings())
    invocation.show(invocation.logged(results), CHECKS)
    if words and invocation.table is None and streams.is_terminal():
        _mention_the_fight(invocation, words)


def _mention_the_fight(invocation: Invocation, words: list[str]) -> None:
    """This check has not read the fight, so a campaign that cannot be read is no reason for it to fail."""
    from morale_cli.api.fight_names import is_in_the_fight

    with suppress(MoraleError):
        if is_in_the_fight(Session(invocation.settings()), words):
            invocation.notes.append(
                "This check knows nothing of the running fight. For one that does, use 'morale fight check'."
            )
