"""`morale campaign`."""

import os
from typing import Annotated

from morale_cli.api.campaigns import Campaign, CampaignInfo
from morale_cli.cli import options
from morale_cli.cli.blocks import Line, Row, View
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation

_CAMPAIGNS: View[CampaignInfo] = View(
    lambda one: Row(
        {"Campaign": one.name, "Ruleset": one.ruleset or "", "In use": "yes" if one.in_use else ""},
        "bold" if one.in_use else "",
    )
)


@command()
def main(invocation: Invocation) -> None:
    """Keep games apart, each with its party and rules.

    Alone, it lists them.

    \b
    Examples:
      morale campaign new caves -r bx
      morale campaign use default
    """
    invocation.show(Campaign.all(**invocation.settings()), _CAMPAIGNS)


@main.command("new", "ruleset", is_free_text=True)
def new(invocation: Invocation, words: Annotated[list[str], options.words("NAME", "What to call it.")]) -> None:
    """Start a campaign, and use it from now on.

    \b
    Example:
      morale campaign new desert -r training
    """
    _show_in_use(invocation, Campaign.new(" ".join(words), ruleset=invocation.options.ruleset))


@main.command("use", "ruleset", is_free_text=True)
def use(
    invocation: Invocation, words: Annotated[list[str], options.words("NAME", "The campaign.", "campaigns")]
) -> None:
    """Go over to another campaign.

    With -r, that ruleset is the campaign's own from now on.

    \b
    Example:
      morale campaign use default
    """
    _show_in_use(invocation, Campaign.use(" ".join(words), ruleset=invocation.options.ruleset))


def _show_in_use(invocation: Invocation, campaign: Campaign) -> None:
    if invocation.table:  # the table leaves its own choices behind
        invocation.table.campaign = (
            campaign.path if invocation.table.campaign or os.environ.get("MORALE_CAMPAIGN") else None
        )
        invocation.table.ruleset = None
    elif os.environ.get("MORALE_CAMPAIGN"):
        invocation.notes.append("MORALE_CAMPAIGN is set, and comes first for as long as it is.")
    (used,) = (one for one in Campaign.all(campaign=campaign, on_problem=lambda _: None) if one.in_use)
    rules = f", under {used.ruleset}" if used.ruleset else ""
    invocation.show([used], View(_CAMPAIGNS.row, lambda _: [Line(f"Using the campaign {used.name}{rules}", "bold")]))
