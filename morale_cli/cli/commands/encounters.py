"""The commands about those whom the party meets, and what they think of it."""

from collections.abc import Callable

from morale_cli.cli.invocation import Invocation
from morale_cli.cli.output.blocks import Line, Results
from morale_cli.cli.views import encounters as views


def parley(invocation: Invocation) -> Results:
    return Results(invocation.campaign().parley_each(invocation.call), views.PARLEY)


def faction(invocation: Invocation) -> Results:
    factions = invocation.campaign().factions
    if "amount" in invocation.call.request.options:
        return Results([factions.adjust(invocation.call)], views.FACTIONS)
    return Results(factions.all(invocation.call), views.FACTIONS, otherwise="None yet: try 'faction NAME -1 REASON'.")


def forget_faction(invocation: Invocation) -> Results:
    gone = invocation.campaign().factions.forget(invocation.call)
    return Results([gone], views.FACTIONS, above=[Line("Forgotten:")])


COMMANDS: dict[str, Callable[[Invocation], Results]] = {
    "parley": parley,
    "wander": lambda run: Results([run.campaign().wander(run.call)], views.WANDER),
    "faction": faction,
    "faction forget": forget_faction,
}
