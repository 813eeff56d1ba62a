"""The commands about players, retainers and prisoners."""

from collections.abc import Callable

from morale_cli.api import hiring
from morale_cli.api.party import PartyReport
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.output.blocks import Line, Results
from morale_cli.cli.views.log import event_lines
from morale_cli.cli.views.people import OFFER, PARTY
from morale_cli.cli.views.rolls import CHECKS


def hire(invocation: Invocation) -> Results:
    offer = hiring.hire(invocation.call)
    return Results([offer] if offer.is_stored else invocation.logged([offer]), OFFER)


def party(invocation: Invocation) -> Results:
    return Results(invocation.campaign().party.members(), PARTY, otherwise="Nobody yet: try 'party add NAME cha N'.")


def retainers(invocation: Invocation) -> Results:
    return Results(invocation.campaign().retainers.roster(), PARTY, otherwise="No retainers yet: try 'hire NAME'.")


def loyalty(invocation: Invocation) -> Results:
    results = invocation.campaign().retainers.loyalty(invocation.call)
    gone = ", ".join(result.name for result in results if result.leaves)
    return Results(results, CHECKS, below=[Line(f"Off the roster: {gone}. 'undo' takes that back.")] if gone else [])


def _changed(report: PartyReport) -> Results:
    return Results(report.people, PARTY, above=event_lines(report.events))


COMMANDS: dict[str, Callable[[Invocation], Results]] = {
    "hire": hire,
    "party": party,
    "party add": lambda run: _changed(run.campaign().party.add(run.call)),
    "party set": lambda run: _changed(run.campaign().party.set(run.call)),
    "party rename": lambda run: _changed(run.campaign().party.rename(run.call)),
    "party remove": lambda run: _changed(run.campaign().party.remove(run.call)),
    "retainer": retainers,
    "retainer add": lambda run: _changed(run.campaign().retainers.add(run.call)),
    "retainer loyalty": loyalty,
    "retainer adjust": lambda run: _changed(run.campaign().retainers.adjust(run.call)),
    "retainer dismiss": lambda run: _changed(run.campaign().retainers.dismiss(run.call)),
}
