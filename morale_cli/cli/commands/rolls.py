"""The commands that make one roll."""

from contextlib import suppress

from morale_cli.api.calls import read_line
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.output.blocks import Results
from morale_cli.cli.views import rolls as views
from morale_cli.errors import MoraleError


def check(invocation: Invocation) -> Results:
    from morale_cli.api.checks import check_each

    results = invocation.logged(check_each(invocation.call))
    if invocation.asker and invocation.sitting is None:
        _mention_the_fight(invocation)
    return Results(results, views.CHECKS)


def _mention_the_fight(invocation: Invocation) -> None:
    """This check has not read the fight, so a campaign that cannot be read is no reason for it to fail."""
    context, request = invocation.call
    names = [group.monster for group in request.groups]
    with suppress(MoraleError):
        if names and read_line(["check", *names], at_table=True, campaign=context.campaign).request.targets:
            context.note("This check knows nothing of the running fight. For one that does, use 'morale fight check'.")


def reaction(invocation: Invocation) -> Results:
    from morale_cli.api.reactions import reaction_each

    context, request = invocation.call
    if invocation.sitting and (request.groups or not context.files):  # the whole of a file is no meeting
        from morale_cli.cli.commands.encounters import parley

        return parley(invocation)
    return Results(invocation.logged(reaction_each(invocation.call)), views.ROLLS)


def roll(invocation: Invocation) -> Results:
    from morale_cli.api.rolls import roll_each
    from morale_cli.cli.views.dice import DICE

    return Results(invocation.logged(roll_each(invocation.call)), DICE)


def melee(invocation: Invocation) -> Results:
    from morale_cli.api import rolls
    from morale_cli.cli.views.dice import MELEE

    return Results(invocation.logged([rolls.melee(invocation.call)]), MELEE)


COMMANDS = {"check": check, "reaction": reaction, "roll": roll, "melee": melee}
