"""The campaigns, a campaign's log, and what a command did."""

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING

from morale_cli.campaign.events import Event
from morale_cli.campaign.narration import describe
from morale_cli.cli.output.blocks import Block, Line, Row, View

if TYPE_CHECKING:
    from morale_cli.api.campaigns import CampaignInfo, LogLine


def event_lines(events: Iterable[Event]) -> list[Block]:
    return [Line(describe(event)) for event in events]


def _row(line: "LogLine") -> Row:
    entry = line.entry
    when = datetime.fromtimestamp(entry.time)
    cells = {
        "#": str(entry.id),
        "When": when.strftime("%H:%M" if when.date() == datetime.now().date() else "%Y-%m-%d"),
        "What": f"{line.summary} (undone)" if entry.undone else line.summary,
    }
    return Row(cells, "dim" if entry.undone else "")


CAMPAIGNS: "View[CampaignInfo]" = View(
    lambda one: Row({"Campaign": one.name, "Ruleset": one.ruleset or "", "In use": "yes" if one.in_use else ""})
)
LOG: "View[LogLine]" = View(_row)
UNDONE: "View[LogLine]" = View(_row, lambda line: [Line(f"Took back: {line.summary}")])
NOTED: "View[LogLine]" = View(_row, lambda line: [Line(f"Noted: {line.summary}")])
REDONE: "View[LogLine]" = View(_row, lambda line: [Line(f"Brought back: {line.summary}")])
