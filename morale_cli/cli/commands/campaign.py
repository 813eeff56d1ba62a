"""The commands about a campaign as a whole, and its log."""

import os
from collections.abc import Callable

from morale_cli.api.campaigns import Campaign
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.output.blocks import Line, Page, Results, Shown, View
from morale_cli.cli.views import log as views
from morale_cli.errors import UsageError

_USUAL_LENGTH = 20


def log(invocation: Invocation) -> Results:
    request = invocation.call.request
    if request.flag("all") and request.number("last"):
        raise UsageError("give --all or --last, and not both")
    if not request.flag("all") and invocation.is_for_people:
        request.options.setdefault("last", _USUAL_LENGTH)
    lines = invocation.campaign().log(about=invocation.call)
    if request.flag("players"):
        lines = [line for line in lines if views.heard_by_players(line)]
    return Results(lines, views.LOG, otherwise="Nothing has happened yet.")


def recap(invocation: Invocation) -> Page:
    found = invocation.campaign().recap()
    rows = [line.to_dict() for line in found.lines]
    return Page(lambda: views.recap_page(found), rows, for_players=lambda: views.recap_page(found, for_players=True))


def _in_use(invocation: Invocation, campaign: Campaign) -> Results:
    context, sitting = invocation.call.context, invocation.sitting
    if sitting:  # it leaves its own choices behind
        sitting.campaign = campaign.path if sitting.campaign or os.environ.get("MORALE_CAMPAIGN") else None
        sitting.ruleset = None
    elif os.environ.get("MORALE_CAMPAIGN"):
        context.note("MORALE_CAMPAIGN is set, and comes first for as long as it is.")
    (used,) = (one for one in Campaign.all(campaign=campaign, on_problem=lambda _: None) if one.in_use)
    rules = f", under {used.ruleset}" if used.ruleset else ""
    return Results([used], View(views.CAMPAIGNS.row, lambda _: [Line(f"Using the campaign {used.name}{rules}")]))


COMMANDS: dict[str, Callable[[Invocation], Shown]] = {
    "undo": lambda run: Results([run.campaign().undo()], views.UNDONE),
    "redo": lambda run: Results([run.campaign().redo()], views.REDONE),
    "note": lambda run: Results([run.campaign().note(run.call)], views.NOTED),
    "log": log,
    "recap": recap,
    "campaign": lambda run: Results(Campaign.all(**run.settings()), views.CAMPAIGNS),
    "campaign new": lambda run: _in_use(run, Campaign.new(run.call)),
    "campaign use": lambda run: _in_use(run, Campaign.use(run.call)),
}
