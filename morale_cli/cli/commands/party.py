"""The commands about players, retainers and prisoners."""

from collections.abc import Callable
from fractions import Fraction

from morale_cli.api import hiring
from morale_cli.api.party import PartyReport, as_number
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.output.blocks import Line, Results
from morale_cli.cli.views.log import event_lines
from morale_cli.cli.views.people import CARD, OFFER, PARTY, PAY
from morale_cli.cli.views.rolls import CHECKS


def hire(invocation: Invocation) -> Results:
    offers = hiring.hire_each(invocation.call)
    if not offers[0].is_stored:
        return Results(invocation.logged(offers), OFFER)
    aftermath = [event for offer in offers for event in offer.aftermath]
    return Results(offers, OFFER, below=event_lines(aftermath) if len(offers) > 1 else [])


def party(invocation: Invocation) -> Results:
    return Results(invocation.campaign().party.members(), PARTY, otherwise="Nobody yet: try 'party add NAME cha N'.")


def retainers(invocation: Invocation) -> Results:
    if invocation.call.request.words:
        return Results(invocation.campaign().retainers.cards(invocation.call), CARD)
    return Results(invocation.campaign().retainers.roster(), PARTY, otherwise="No retainers yet: try 'hire NAME'.")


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
    total = as_number(sum((Fraction(str(payment.amount or 0)) for payment in payments), Fraction()))
    return Results(payments, PAY, below=[Line(f"In all: {total:,}")] if len(payments) > 1 else [])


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
    "shares": shares,
    "wages": wages,
}
