"""The commands about players, retainers and prisoners."""

from collections.abc import Callable

from morale_cli.api import hiring
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.output.blocks import Line, Page, Results, Shown
from morale_cli.cli.views.log import event_lines
from morale_cli.cli.views.people import CARD, OFFER, PAY, changed_party, party_page
from morale_cli.cli.views.rolls import CHECKS


def hire(invocation: Invocation) -> Results:
    offers = hiring.hire_each(invocation.call)
    if not offers[0].is_stored:
        return Results(invocation.logged(offers), OFFER)
    aftermath = [event for offer in offers for event in offer.aftermath]
    return Results(offers, OFFER, below=event_lines(aftermath) if len(offers) > 1 else [])


def party(invocation: Invocation) -> Page:
    return party_page(invocation.campaign().party.members(), otherwise="Nobody yet: try 'party add NAME cha N'.")


def retainers(invocation: Invocation) -> Shown:
    if invocation.call.request.words:
        return Results(invocation.campaign().retainers.cards(invocation.call), CARD)
    return party_page(invocation.campaign().retainers.roster(), otherwise="No retainers yet: try 'hire NAME'.")


def loyalty(invocation: Invocation) -> Results:
    results = invocation.campaign().retainers.loyalty(invocation.call)
    gone = ", ".join(result.name for result in results if result.leaves)
    return Results(results, CHECKS, below=[Line(f"Off the roster: {gone}. 'undo' takes that back.")] if gone else [])


def shares(invocation: Invocation) -> Results:
    payments = invocation.campaign().retainers.shares(invocation.call)
    left_over = payments[0].left_over
    return Results(payments, PAY, below=[Line(f"Left over: {left_over:,}")] if left_over else [])


def wages(invocation: Invocation) -> Results:
    payments = invocation.campaign().retainers.wages(invocation.call)
    return Results(payments, PAY, below=[Line(f"In all: {payments[0].total:,}")] if len(payments) > 1 else [])


COMMANDS: dict[str, Callable[[Invocation], Shown]] = {
    "hire": hire,
    "party": party,
    "party add": lambda run: changed_party(run.campaign().party.add(run.call)),
    "party set": lambda run: changed_party(run.campaign().party.set(run.call)),
    "party rename": lambda run: changed_party(run.campaign().party.rename(run.call)),
    "party remove": lambda run: changed_party(run.campaign().party.remove(run.call)),
    "retainer": retainers,
    "retainer add": lambda run: changed_party(run.campaign().retainers.add(run.call)),
    "retainer loyalty": loyalty,
    "retainer adjust": lambda run: changed_party(run.campaign().retainers.adjust(run.call)),
    "retainer dismiss": lambda run: changed_party(run.campaign().retainers.dismiss(run.call)),
    "shares": shares,
    "wages": wages,
}
