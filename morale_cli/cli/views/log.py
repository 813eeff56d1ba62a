"""The campaigns, a campaign's log, and what a command did."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from textwrap import shorten
from typing import TYPE_CHECKING

from morale_cli.campaign.events import Event
from morale_cli.campaign.narration import describe, for_players
from morale_cli.cli.output.blocks import Block, Line, Row, Table, View
from morale_cli.words import counted

if TYPE_CHECKING:
    from morale_cli.api.campaigns import CampaignInfo, LogLine, Recap

_MOST_OF_A_KIND = 5  # fights or notes, so that a recap is one screen
_MOST_IN_A_ROW = 3
_IN_ONE_ROW = ("met", "treasure")
_KEPT_FROM_PLAYERS = ("survivors", "factions", "note")
_KINDS_IN_AN_OPENING = ("died", "quit", "hired", "prisoners", "survivors")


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


def heard_by_players(line: "LogLine") -> str:
    """Give an entry without its secrets. One that was taken back never happened."""
    return "" if line.entry.undone else "; ".join(filter(None, map(for_players, line.entry.events)))


def recap_page(recap: "Recap", *, for_players: bool = False) -> list[Block]:
    """Give a recap as one screen. Of many fights or notes, it has the last few."""
    if recap.began is None:
        return [Line("Nothing has happened yet.")]
    rows = []
    for kind, lines in groupby(recap.lines, lambda line: line.kind):
        if for_players and kind in _KEPT_FROM_PLAYERS:
            continue
        texts = [line.text for line in lines]
        if kind in _IN_ONE_ROW:
            earlier = [f"({len(texts) - _MOST_IN_A_ROW} earlier)"] if len(texts) > _MOST_IN_A_ROW else []
            texts = ["; ".join([*earlier, *texts[-_MOST_IN_A_ROW:]])]
        elif len(texts) > _MOST_OF_A_KIND + 1:
            texts = [f"({len(texts) - _MOST_OF_A_KIND} earlier: see 'log')", *texts[-_MOST_OF_A_KIND:]]
        rows += [Row({"Topic": kind.title(), "What": text}) for text in texts]
    title = Line(f"The evening of {_day(recap.began)}", heading_level=1)
    return [title, Table(rows, shows_headings=False) if rows else Line("Nobody was hired or fought.")]


def opening_lines(recap: "Recap") -> list[Line]:
    """Give the line or two of a recap with which the prompt opens."""
    if recap.began is None or not recap.lines:
        return []
    last = {line.kind: line.text for line in recap.lines}
    fights = sum(line.kind == "fight" for line in recap.lines)
    parts = [counted(fights, "fight")] if fights else []
    parts += [f"{kind} {last[kind]}" for kind in _KINDS_IN_AN_OPENING if kind in last]
    texts = [f"{_day(recap.began)}: {shorten('; '.join(parts), 80, placeholder='…') or 'no fights'}. See 'recap'."]
    if "note" in last:
        texts.append(f"Note: {shorten(last['note'], 70, placeholder='…')}")
    return [Line(text, "dim") for text in texts]


def _day(time: datetime) -> str:
    return f"{time:%A} {time.day} {time:%B}"


CAMPAIGNS: "View[CampaignInfo]" = View(
    lambda one: Row({"Campaign": one.name, "Ruleset": one.ruleset or "", "In use": "yes" if one.in_use else ""})
)
LOG: "View[LogLine]" = View(_row, for_players=lambda line: Row({**_row(line).cells, "What": heard_by_players(line)}))
UNDONE: "View[LogLine]" = View(_row, lambda line: [Line(f"Took back: {line.summary}")])
NOTED: "View[LogLine]" = View(_row, lambda line: [Line(f"Noted: {line.summary}")])
REDONE: "View[LogLine]" = View(_row, lambda line: [Line(f"Brought back: {line.summary}")])
