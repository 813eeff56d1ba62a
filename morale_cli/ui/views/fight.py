"""A fight as it stands."""

from collections.abc import Sequence

from morale_cli.campaign.blows import standing
from morale_cli.campaign.model import Creature, Group
from morale_cli.campaign.referee import Outlook
from morale_cli.engine import scales
from morale_cli.engine.situations import Choice
from morale_cli.ui import figures
from morale_cli.ui.view import Block, Line, Record, Row, View
from morale_cli.ui.views import rolls

_LISTED = 12  # creatures whose hit points are worth a line


def _hp(group: Group) -> tuple[int, int]:
    left = sum(c.hp for c in group.creatures if c.condition == "standing")
    return left, sum(creature.most for creature in group.creatures)


def _lasting(group: Group) -> list[str]:
    return [str(Choice(id, n)) for id, n in group.lasting.items()]


def record(outlook: Outlook) -> Record:
    group, setup = outlook.group, outlook.setup
    hp, most = _hp(group) if group.has_hp else (None, None)
    unknown = dict.fromkeys(["break_min", "break_max", "p_hold", "p_hold_exact"])
    return {
        "name": group.name,
        "side": group.side,
        "ruleset": outlook.ruleset.name,
        **rolls.score_keys(outlook.who.score),
        "count": len(group.creatures),
        "standing": standing(group),
        "hp": hp,
        "hp_max": most,
        "creatures": [{"hp": c.hp if group.has_hp else None, "condition": c.condition} for c in group.creatures],
        "leader": group.leads,
        "state": outlook.state,
        "passes": group.passes,
        "situations": _lasting(group),
        "next_trigger": outlook.trigger,
        **(figures.threshold_keys(setup.chart) if setup else unknown),
    }


def _next(outlook: Outlook) -> str:
    if outlook.trigger is None:
        return "no more checks" if outlook.state in ("fighting", "steadfast") else ""
    text = scales.morale_of(outlook.ruleset).triggers[outlook.trigger].text
    return f"{text} ({outlook.distance})" if outlook.distance else text


def row(outlook: Outlook) -> Row:
    group = outlook.group
    return Row(
        {
            "Name": group.name,
            "Side": group.side,
            "Stand": f"{standing(group)}/{len(group.creatures)}",
            "hp": "{}/{}".format(*_hp(group)) if group.has_hp else "",
            "State": outlook.state,
            "Next check": _next(outlook),
            "Breaks on": figures.threshold(outlook.setup.chart) if outlook.setup else "",
        }
    )


def _creature(place: int, creature: Creature) -> str:
    return f"#{place} {creature.hp} hp" if creature.condition == "standing" else f"#{place} {creature.condition}"


def lines(outlook: Outlook) -> list[Line]:
    """A group in up to three lines."""
    group = outlook.group
    lone = len(group.creatures) == 1
    facts = [] if lone else [f"{standing(group)} of {len(group.creatures)} stand"]
    if group.has_hp and standing(group):
        facts.append("{} of {} hp".format(*_hp(group)))
    if outlook.state != "fighting":
        facts.append(group.creatures[0].condition if lone and outlook.state == "out" else outlook.state)
    elif group.passes and scales.morale_of(outlook.ruleset).passes:
        facts.append(f"passed {group.passes}")
    name = group.name + (f" ({'leader' if lone else '#1 leads'})" if group.leads else "")
    active = outlook.state not in ("out", "broken")
    found = [Line(f"{name}: {', '.join(facts + _lasting(group) * active) or 'standing'}", "" if active else "dim")]
    if outlook.setup:
        chart = outlook.setup.chart
        breaks = f"breaks on {figures.threshold(chart)}" if chart.breaks_on else "cannot break"
        found.append(Line(f"  Next: {_next(outlook)}, {breaks}", "dim"))
    up = {n: c for n, c in enumerate(group.creatures, 1) if c.condition in ("standing", "down")}
    if active and not lone and len({(c.hp, c.condition) for c in up.values()}) > 1:
        varied = len(up) <= _LISTED and len({c.most for c in up.values()}) > 1
        odd = [(n, c) for n, c in up.items() if varied or c.hp < c.most or c.condition == "down"]
        found += [Line("  " + ", ".join(_creature(n, c) for n, c in odd[:_LISTED]), "dim")] * bool(odd)
    return found


def status(outlooks: Sequence[Outlook]) -> list[Block]:
    sides = list(dict.fromkeys(outlook.group.side for outlook in outlooks))
    blocks: list[Block] = []
    for side in sides:
        blocks += [Line(side.capitalize(), "underline")] * (len(sides) > 1)
        blocks += [line for o in outlooks if o.group.side == side for line in lines(o)]
    return blocks


FIGHT = View(record, row)
