"""`morale hire`."""

from typing import Annotated

import typer

from morale_cli.api.hiring import hire
from morale_cli.cli import options
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.people import OFFER


@command("ruleset", *options.DICE)
def main(
    invocation: Invocation,
    words: Annotated[list[str] | None, options.words("[NAME]", "Whom the work is offered to.")] = None,
    cha: options.Charisma = None,
    offer: Annotated[int | None, options.bounded(help="How good the offer is, -2 to 2.")] = None,
    reputation: Annotated[int | None, options.bounded(help="A bad name: -1 or -2.")] = None,
    employer: options.Employer = None,
    place: Annotated[str | None, typer.Option(metavar="TOWN", help="Where. Ill will is remembered there.")] = None,
) -> None:
    """Offer someone work.

    One who has a name and accepts joins the roster. Without a name nothing is stored.
    --cha is the employer's, and is remembered.

    \b
    Examples:
      morale hire --cha 13 --offer 1
      morale hire Hilda --employer Aldo --cha 13
    """
    result = hire(
        words or (),
        cha=cha,
        offer=offer,
        reputation=reputation,
        employer=employer,
        place=place,
        **invocation.roll_settings(),
    )
    invocation.show([result] if result.is_stored else invocation.logged([result]), OFFER)
