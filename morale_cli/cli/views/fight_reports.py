"""What came of one command in a fight: what happened, a row for each check, and then only what changed."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from morale_cli.api.fight.status import GroupStatus
from morale_cli.api.fight.turns import FightReport
from morale_cli.api.results import CheckResult
from morale_cli.campaign.events import Captured, Event
from morale_cli.campaign.narration import describe, for_players
from morale_cli.cli.output.blocks import Block, Line, Row, Table
from morale_cli.cli.views import fight_table, rolls
from morale_cli.dice import Throw
from morale_cli.engine.rolls import Setup
from morale_cli.fight.events import Arrived
from morale_cli.rules.model import RALLY, Morale, Roll

if TYPE_CHECKING:
    from morale_cli.api.questions import FightQuestion

_MOST_NAMED = 3  # of those who share a threshold


def so_far(events: Sequence[Event], checks: Sequence[CheckResult]) -> list[Block]:
    lines: list[Block] = [Line(describe(event)) for event in events]
    advice = [(check.name, text) for check in checks for text in rolls.advice(check.working)]
    names_by_advice = {text: [name for name, other in advice if other == text] for _, text in advice}
    below = [Line(f"{text} ({_names(names)})" if len(checks) > 1 else text) for text, names in names_by_advice.items()]
    return [*lines, Table([_check_row(check) for check in checks], shows_headings=False), *below]


def report_blocks(report: FightReport, events_shown: int = 0, checks_shown: int = 0) -> list[Block]:
    """The whole report, less what a question has shown already."""
    blocks = so_far(report.events[events_shown:], report.checks[checks_shown:])
    blocks += [Line(describe(event)) for event in report.aftermath]
    if prisoners := [event.names[0] for event in report.aftermath if isinstance(event, Captured)]:
        blocks.append(Line(f"To see if one talks: question {prisoners[0].rpartition(' prisoner')[0].lower()}", "dim"))
    before = {status.name: status for status in report.groups_before}
    if any(isinstance(event, Arrived) for event in report.events):
        return blocks + fight_table.table([status for status in report.groups if status.name not in before])
    blocks += [Line(text, "dim") for text in _ended_situations(report, before)]
    if any(status.tide != before[status.name].tide for status in report.groups):
        blocks += fight_table.tide_lines(report.groups)
    changed = [status for status in report.groups if _promises(status) - _promises(before[status.name])]
    return blocks + [Line(text, "dim") for text in _next_lines(changed, names_them=len(report.groups) > 1)]


def report_for_players(report: FightReport) -> list[Block]:
    """What happened, and each verdict with its dice. It has no hit points left, scores or thresholds."""
    happened, aftermath = (
        [Line(text) for text in map(for_players, part) if text] for part in (report.events, report.aftermath)
    )
    return [*happened, Table([rolls.for_players(check) for check in report.checks]), *aftermath]


def _check_row(check: CheckResult) -> Row:
    working, setup = check.working, check.working.setup
    remarks = [] if check.triggers == (RALLY,) else [rolls.causes(working)]
    if setup.exempt and check.triggers != (RALLY,):
        remarks.append(setup.exempt.removeprefix("breaks: "))
    elif check.is_last:
        remarks.append("it checks no more")
    cells = {
        "Name": check.name,
        "Result": check.text if type(setup.rule) is Roll else rolls.verdict(check),  # a pool's failure is no flight
        "Roll": _dice(working.throw) + rolls.taken_as(working),
        "Threshold": "" if working.throw is None else rolls.threshold(setup),
        "Why": "; ".join(filter(None, remarks)),
    }
    return Row(cells, rolls.colour(check), verdict="Result")


def _dice(throw: Throw | None) -> str:
    if throw is None:
        return "no roll"
    return f"rolled {throw.total}" if throw.dropped is None else f"rolled {throw.total}, not {throw.dropped}"


def _ended_situations(report: FightReport, before: dict[str, GroupStatus]) -> Iterator[str]:
    """Situations that went off by themselves, as `with-king` does when the king falls."""
    ended: dict[str, list[str]] = {}
    for status in report.groups:
        was = before[status.name]
        if status.group.anyone_fights() and was.group.situations == status.group.situations:
            for situation in was.situations:
                if situation not in status.situations:
                    ended.setdefault(situation, []).append(status.name)
    return (f"{situation} is over for {_names(names)}" for situation, names in ended.items())


def _promises(status: GroupStatus) -> set[object]:
    return {(prospect.triggers[-1], prospect.setup.chart.breaks_on) for prospect in status.next}


def _next_lines(statuses: Sequence[GroupStatus], names_them: bool) -> Iterator[str]:
    coming: dict[str, list[tuple[str, Setup]]] = {}
    for status in statuses:
        for prospect in status.next:
            coming.setdefault(fight_table.prospect_text(status, prospect), []).append((status.name, prospect.setup))
    for text, checks in coming.items():
        yield f"Next: {text}. {_thresholds(checks)}" if names_them else f"Next: {text}, {rolls.threshold(checks[0][1])}"


def _names(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{names[0]} and {len(names) - 1} more"
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def _thresholds(checks: Sequence[tuple[str, Setup]]) -> str:
    """`Goblin breaks on 8+, Ogre on 11+`. Neighbours with the same threshold are named together."""
    runs: list[tuple[list[str], str]] = []
    for name, setup in checks:
        if runs and runs[-1][1] == rolls.threshold(setup):
            runs[-1][0].append(name)
        else:
            runs.append(([name], rolls.threshold(setup)))
    parts, last_verb = [], ""
    for names, text in runs:
        verb, _, rest = text.partition(" ")
        if verb == last_verb != "cannot":
            text = rest
        elif len(names) > 1 and verb != "cannot":
            text = f"{verb.removesuffix('s')} {rest}"
        parts.append(f"{_names(names)} {text}")
        last_verb = verb
    return ", ".join(parts)


def question_text(question: "FightQuestion") -> str:
    rolls_word = "Rolls" if len(question.pending) > 1 else "Roll"
    thresholds = _thresholds([(one.name, one.setup) for one in question.pending])
    waits = any(isinstance(rule, Morale) and rule.on_its_turn for rule in question.rules)
    return f"{question.title}. {thresholds}. {rolls_word}, situations{', later' if waits else ''} or Enter: "
