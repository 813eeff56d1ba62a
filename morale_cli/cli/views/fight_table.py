"""A fight as it stands, in one table."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from morale_cli.api.fight.status import GroupStatus
from morale_cli.campaign import pools
from morale_cli.cli.output.blocks import BAR, NEUTRAL, Block, Line, Row, Table, View
from morale_cli.cli.views import figures
from morale_cli.fight.forecast import Prospect
from morale_cli.fight.model import Combatant, Group
from morale_cli.fight.narration import number_runs
from morale_cli.fight.referee import check_of
from morale_cli.words import number as figure
from morale_cli.words import signed

if TYPE_CHECKING:
    from morale_cli.api.survivors import SurvivingGroup

_BAR_WIDTH = 8
_MOST_LISTED = 12  # creatures whose hit points are worth a place in a line


def prospect_text(status: GroupStatus, prospect: Prospect) -> str:
    """A coming check, and how far off it is: `half lost (2 more)`."""
    trigger = check_of(status.ruleset).triggers[prospect.triggers[-1]]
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
    others: Counter[str] = Counter(
        group.morale_of(one).state for one in group.combatants if one.condition == "standing"
    )
    if demoralized := sum(one.pool.demoralized and not one.is_out for one in status.pools):
        others = others - Counter(fighting=demoralized) + Counter(demoralized=demoralized)
        if len(others) == 1:
            return "demoralized"
    if len(others) > 1:
        return ", ".join(f"{count} {state}" for state, count in others.most_common())
    if status.state == "fighting" and group.morale.passes and check_of(status.ruleset).passes:
        return f"passed {group.morale.passes}"
    return status.state


def _name(status: GroupStatus) -> str:
    if status.leader is None:
        return status.name
    return f"{status.name} ({'leader' if status.count == 1 else f'#{status.group.shown(status.leader)} leads'})"


def row(status: GroupStatus) -> Row:
    is_active = status.group.anyone_fights()
    cells = {
        "Name": _name(status),
        "Side": status.group.side,
        "Stand": f"{status.standing}/{status.count}",
        "hp": f"{status.hp}/{status.hp_max}" if status.group.has_hp else "",
        BAR: figures.gauge(status.hp or 0, status.hp_max, _BAR_WIDTH) if status.hp_max else "",
        "Morale": _morale(status),
        "State": _state(status),
        "Next check": "none" if is_active else "",
        "Breaks on": "",
    }
    if status.is_check_due and status.coming:
        cells |= {"Next check": _due_text(status), "Breaks on": figures.threshold(status.coming.chart)}
    elif status.on_demand and status.pools and status.ruleset.pool:
        least = min(pools.damage_to_check(status.ruleset.pool, one.pool) for one in status.pools if not one.is_out)
        cells |= {"Next check": f"{least} morale damage", "Breaks on": figures.threshold(status.on_demand.chart)}
    elif status.next:
        cells |= _prospect_cells(status, status.next[0])
    elif status.on_demand:
        cells |= {"Next check": "if you call one", "Breaks on": figures.threshold(status.on_demand.chart)}
    return Row(cells, "" if is_active else "dim")


def _morale(status: GroupStatus) -> str:
    """Give the morale in a group's pools, as one figure or as a span."""
    totals = sorted({one.pool.total for one in status.pools})
    return " to ".join(map(figure, dict.fromkeys(totals[:1] + totals[-1:])))


def _due_text(status: GroupStatus) -> str:
    triggers = check_of(status.ruleset).triggers
    calls = dict.fromkeys(triggers[id].text for check, _ in status.due for id in check.triggers)
    numbers = [check.unit.number for check, _ in status.due]
    numbers += [one.member.number for one in status.pools if one.member and one.pool.check_due and not one.is_out]
    some = number_runs(status.group.all_shown(filter(None, numbers))) if status.count > 1 else ""
    return ": ".join(filter(None, [f"due now {some}".strip(), ", ".join(calls)]))


def tide_text(leading: str | None, bonus: int) -> str:
    return f"The Tide is with {leading}: {signed(bonus)} to attacks and defences" if leading else "The Tide is even"


def tide_lines(statuses: Sequence[GroupStatus]) -> list[Block]:
    """Say how the Tide stands, under rules that keep pools."""
    with_pools = [status for status in statuses if status.pools]
    if not with_pools:
        return []
    best = max(with_pools, key=lambda status: status.tide)
    if best.tide < 0:  # those who lead have pools, but have not joined the fight
        return [Line(f"The Tide is against {best.group.side}: {signed(-best.tide)} for those who face them")]
    return [Line(tide_text(best.group.side if best.tide else None, best.tide))]


def for_players(statuses: Sequence[GroupStatus]) -> list[Block]:
    """Show who stands, and who has stopped fighting."""
    rows = []
    for status in statuses:
        is_plain_to_see = status.state in ("out", "broken", "surrendered") or "," in _state(status)
        state = _state(status) if is_plain_to_see else "fighting"
        cells = {"Name": _name(status), "Side": status.group.side, "Stand": f"{status.standing}/{status.count}"}
        rows.append(Row({**cells, "State": state}))
    return [Table(rows)]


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
        rows += [first, *(Row(_prospect_cells(status, prospect)) for prospect in status.next[0 if status.due else 1 :])]
    names_by_detail: dict[str, list[str]] = {}
    for status in statuses:
        for text in _details(status):
            names_by_detail.setdefault(text, []).append(status.name)
    is_anyone_demoralized = any(one.pool.demoralized for status in statuses for one in status.pools)
    is_state_plain = all(status.state == "fighting" for status in statuses) and not is_anyone_demoralized
    is_anyone_hurt = any(
        one.is_present and one.hp < one.max_hp for status in statuses for one in status.group.combatants
    )
    spare = [BAR, *(["State"] if is_state_plain else []), "Side", *([] if is_anyone_hurt else ["hp"])]
    return [
        Table(rows, spare=spare),
        *(Line(f"{', '.join(names)}: {text}", "dim") for text, names in names_by_detail.items()),
        *tide_lines(statuses),
    ]


def _details(status: GroupStatus) -> Iterator[str]:
    group = status.group
    if group.anyone_fights():
        ways = [word for word, holds in [("each checks alone", group.each), ("apart", group.apart)] if holds]
        if ways or status.situations:
            yield ", ".join([*status.situations, *ways])
    by_text: dict[str, list[int]] = {}
    for number, one in group.numbered():
        if one.is_present:
            by_text.setdefault(_creature(status, one), []).append(number)
    if len(by_text) < 2:
        present = [one for one in group.combatants if one.is_present]
        if present and present[0].temporary_hp:
            yield f"{present[0].temporary_hp} temporary hp{' each' if len(present) > 1 else ''}"
        return
    # Of a large group, the GM needs to know only who is not as they came.
    is_large = status.count > _MOST_LISTED
    listed = []
    for text, numbers in by_text.items():
        if is_large:
            numbers = [number for number in numbers if _has_changed(group, group.combatants[number - 1])]
        if text and numbers:
            listed.append(f"{number_runs(group.all_shown(numbers))} {text}")
    if listed:
        yield " · ".join(listed[:_MOST_LISTED]) + (" …" if len(listed) > _MOST_LISTED else "")


def _has_changed(group: Group, combatant: Combatant) -> bool:
    is_ruled_apart = group.morale_of(combatant).state != group.morale.state
    has_other_figures = combatant.hp < combatant.max_hp or combatant.temporary_hp > 0
    has_other_morale = combatant.pool is not None and combatant.pool.total != combatant.pool.base
    return has_other_figures or has_other_morale or combatant.condition == "down" or is_ruled_apart


def _creature(status: GroupStatus, combatant: Combatant) -> str:
    group, pool = status.group, combatant.pool
    state = group.morale_of(combatant).state
    parts = [f"at {combatant.hp} hp" if group.has_hp else ""]
    if combatant.temporary_hp:
        parts.append(f"and {combatant.temporary_hp} temporary")
    if pool:
        parts.append(f"(morale {figure(pool.total)}{', demoralized' if pool.demoralized else ''})")
    if combatant.condition == "down":
        parts.append("down")
    if state != group.morale.state:
        parts.append(state)
    return " ".join(filter(None, parts))


def _survivors_row(group: "SurvivingGroup") -> Row:
    hp = f"{group.hp}/{group.hp_max}" if group.hp_max else ""
    return Row({"Name": group.name, "Count": str(group.count), "hp": hp, "Place": group.place or ""})


SURVIVORS: "View[SurvivingGroup]" = View(_survivors_row)
