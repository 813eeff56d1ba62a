"""A fight as it stands, in one table."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from morale_cli.api.fight.status import GroupStatus
from morale_cli.cli.output.blocks import BAR, NEUTRAL, Block, Line, Row, Table
from morale_cli.cli.views import figures
from morale_cli.engine import scales
from morale_cli.fight.forecast import Prospect
from morale_cli.fight.model import Combatant, Group
from morale_cli.fight.narration import number_runs

_BAR_WIDTH = 8
_MOST_LISTED = 12  # creatures whose hit points are worth a place in a line


def prospect_text(status: GroupStatus, prospect: Prospect) -> str:
    """A coming check, and how far off it is: `half lost (2 more)`."""
    trigger = scales.morale_of(status.ruleset).triggers[prospect.triggers[-1]]
    text = f"{trigger.text} again" if prospect.setup.exempt and prospect.setup.chart.breaks_on else trigger.text
    twins = [other for other in status.next if other is not prospect and other.triggers[-1] == prospect.triggers[-1]]
    if prospect.cause == "fall":
        is_plain = trigger.event.startswith("leader") and not twins
        return text if is_plain else f"{text} (if {prospect.victim} dies)"
    is_counted = trigger.event == "loss" or prospect.amount > 1
    if prospect.cause == "wound":
        return f"{text} ({prospect.amount} hp)" if is_counted or twins else text
    if is_counted:
        return f"{text} ({prospect.amount} more)"
    return f"{text} (a death)" if any(twin.cause == "wound" for twin in twins) else text


def _state(status: GroupStatus) -> str:
    group = status.group
    if status.state == "out":
        conditions = {combatant.condition for combatant in group.combatants}
        return conditions.pop() if len(conditions) == 1 else "out"
    others = Counter(group.morale_of(one).state for one in group.combatants if one.condition == "standing")
    if len(others) > 1:
        return ", ".join(f"{count} {state}" for state, count in others.most_common())
    if status.state == "fighting" and group.morale.passes and scales.morale_of(status.ruleset).passes:
        return f"passed {group.morale.passes}"
    return status.state


def _name(status: GroupStatus) -> str:
    if status.leader is None:
        return status.name
    return f"{status.name} ({'leader' if status.count == 1 else f'#{status.leader} leads'})"


def row(status: GroupStatus) -> Row:
    is_active = status.group.anyone_fights()
    cells = {
        "Name": _name(status),
        "Side": status.group.side,
        "Stand": f"{status.standing}/{status.count}",
        "hp": f"{status.hp}/{status.hp_max}" if status.group.has_hp else "",
        BAR: figures.gauge(status.hp or 0, status.hp_max, _BAR_WIDTH) if status.hp_max else "",
        "State": _state(status),
        "Next check": "none" if is_active else "",
        "Breaks on": "",
    }
    if status.next:
        cells |= _prospect_cells(status, status.next[0])
    elif status.on_demand:
        cells |= {"Next check": "if you call one", "Breaks on": figures.threshold(status.on_demand.chart)}
    return Row(cells, "" if is_active else "dim")


def _prospect_cells(status: GroupStatus, prospect: Prospect) -> dict[str, str]:
    return {"Next check": prospect_text(status, prospect), "Breaks on": figures.threshold(prospect.setup.chart)}


def table(statuses: Sequence[GroupStatus], marked: Collection[str] = ()) -> list[Block]:
    """A row for each group and for each further check that could come, and then what the columns cannot hold."""
    has_one_side = len({status.group.side for status in statuses}) == 1
    rows = []
    for status in statuses:
        first = row(status)
        if status.name in marked:
            first = Row({**first.cells, "Name": f"▸ {first.cells['Name']}"}, NEUTRAL)
        if has_one_side:
            first.cells["Side"] = ""
        rows += [first, *(Row(_prospect_cells(status, prospect)) for prospect in status.next[1:])]
    names_by_detail: dict[str, list[str]] = {}
    for status in statuses:
        for text in _details(status):
            names_by_detail.setdefault(text, []).append(status.name)
    spare = [BAR, *(["State"] if all(status.state == "fighting" for status in statuses) else []), "Side", "hp"]
    return [
        Table(rows, spare=spare),
        *(Line(f"{', '.join(names)}: {text}", "dim") for text, names in names_by_detail.items()),
    ]


def _details(status: GroupStatus) -> Iterator[str]:
    group = status.group
    if group.anyone_fights():
        ways = [word for word, holds in [("each checks alone", group.each), ("apart", group.apart)] if holds]
        if ways or status.situations:
            yield ", ".join([*status.situations, *ways])
    alike: dict[Combatant, list[int]] = {}
    for number, one in group.numbered():
        alike.setdefault(one, []).append(number)
    by_text: dict[str, list[int]] = {}
    for one, numbers in alike.items():
        if one.is_present:
            by_text.setdefault(_creature(group, one), []).extend(numbers)
    if len(by_text) < 2:
        return
    # Of a large group, the GM needs to know only who is not as they came.
    is_large = status.count > _MOST_LISTED
    listed = []
    for text, numbers in by_text.items():
        if is_large:
            numbers = [number for number in numbers if _has_changed(group, group.combatants[number - 1])]
        if text and numbers:
            listed.append(f"{number_runs(numbers)} {text}")
    if listed:
        yield " · ".join(listed[:_MOST_LISTED]) + (" …" if len(listed) > _MOST_LISTED else "")


def _has_changed(group: Group, combatant: Combatant) -> bool:
    is_ruled_apart = group.morale_of(combatant).state != group.morale.state
    return combatant.hp < combatant.max_hp or combatant.condition == "down" or is_ruled_apart


def _creature(group: Group, combatant: Combatant) -> str:
    state = group.morale_of(combatant).state
    parts = [f"at {combatant.hp} hp" if group.has_hp else "", "down" if combatant.condition == "down" else ""]
    if state != group.morale.state:
        parts.append(state)
    return " ".join(filter(None, parts))
