"""Events in words, for the screen and for the log."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from morale_cli.campaign import events
from morale_cli.campaign.events import Event
from morale_cli.fight import events as fight_events
from morale_cli.fight.events import Casualty, Strength
from morale_cli.fight.model import FIRST_SIDE, PARTY_SIDE
from morale_cli.words import number, signed

_MOST_LISTED = 8  # creatures whose hit points are worth a place in a line
_TAKEN_OUT = {"dead": ("is killed", "are killed"), "down": ("is down", "are down"), "fled": ("flees", "flee")}
_RULED = {"fighting": ("holds", "hold"), "broken": ("breaks", "break"), "surrendered": ("surrenders", "surrender")}
_LEFT = {
    "dismissed": "Dismissed {}",
    "removed": "Removed {}",
    "pool-removed": "Removed the pool of {}",
    "quit": "Off the roster: {}",
    "died": "Dead, and off the roster: {}",
}
_SURPRISED = {
    (): "nobody is surprised",
    (PARTY_SIDE,): "the party is surprised",
    (FIRST_SIDE,): "they are surprised",
    (PARTY_SIDE, FIRST_SIDE): "both sides are surprised",
}


def summary(happened: Iterable[Event]) -> str:
    return "; ".join(map(describe, happened))


def describe(event: Event) -> str:
    """One event in a line."""
    match event:
        case events.Noted():
            return event.text
        case events.Undone():
            return f"took back {event.entry}: {event.summary}"
        case events.Redone():
            return f"brought back {event.entry}: {event.summary}"
        case events.Rolled():
            return _rolled(event)
        case events.DiceThrown():
            return f"{event.dice}: {event.throw}"
        case fight_events.Arrived():
            return _arrived(event)
        case fight_events.Hit():
            return _hit(event)
        case fight_events.Healed():
            return _healed(event)
        case fight_events.TakenOut():
            verb = _verb(_TAKEN_OUT[event.condition], event.numbers)
            return f"{_who(event.group, event.numbers)} {verb}{_standing(event.group, ': ')}"
        case fight_events.Ruled():
            return f"{_ruled(event)}, by your word"
        case fight_events.Switched():
            return f"{event.situation} is {'on' if event.on else 'off'} for {', '.join(event.groups)}"
        case fight_events.Called():
            return f"{', '.join(event.groups)}: {event.text}"
        case fight_events.FightEnded():
            tally = ", ".join(_left_of(group) for group in event.groups if group.standing)
            return f"The fight is over. Left standing: {tally or 'nobody'}"
        case events.Captured():
            first, last = event.names[0], event.names[-1]
            names = f"{first} to {last}" if len(event.names) > 2 else ", ".join(event.names)
            return f"Kept with the party: {names}"
        case events.Joined():
            figures = "".join(f", {figure} {_figure(value)}" for figure, value in event.figures)
            return f"{event.name} is with the party: {event.role}{figures}"
        case events.FigureSet():
            return _figure_set(event)
        case events.Left():
            return _LEFT[event.how].format(", ".join(event.names))
        case events.Regarded():
            return _regarded(event)
        case events.Wandered():
            return f"{event.table}, rolled {event.throw}: {sighting(event)}"
        case events.Paid():
            return f"{event.what}: {', '.join(f'{name} {amount}' for name, amount in event.amounts)}"
        case events.PoolAdded():
            verb = _verb(("has", "each have"), event.names)
            return f"{', '.join(event.names)} {verb} morale {number(event.base)}, from Charisma {event.cha}"
        case events.PoolsChanged():
            return _pools_changed(event)


def for_players(event: Event) -> str:
    """One event as players may hear it: with no hit points left, no scores and no notes. It may be nothing."""
    match event:
        case events.Rolled():
            return f"{event.name} {event.verdict.partition(':')[0]}"
        case events.Joined():
            return f"{event.name} is with the party: {event.role}"
        case events.Wandered():
            return sighting(event)
        case fight_events.Hit() | fight_events.Healed():
            return _harm_as_seen(event)
        case (
            fight_events.Arrived() | fight_events.TakenOut() | fight_events.FightEnded()
            | events.Captured() | events.Left() | events.Paid()
        ):  # fmt: skip
            return describe(event)
        case fight_events.Ruled():
            return _ruled(event)
    return ""


def sighting(event: events.Wandered) -> str:
    """`3 × Bandit, 70 feet away; the party is surprised`."""
    return f"{event.who}, {event.distance} away; {_SURPRISED[event.surprised]}"


def number_runs(numbers: Iterable[int]) -> str:
    """Creatures by number, as in `#2–5, 7`."""
    runs: list[list[int]] = []
    for one in sorted(numbers):
        if runs and runs[-1][-1] == one - 1:
            runs[-1].append(one)
        else:
            runs.append([one])
    if not runs:
        return ""
    return "#" + ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)


def _verb(forms: tuple[str, str], subjects: Sequence[object]) -> str:
    singular, plural = forms
    return plural if len(subjects) > 1 else singular


def _who(group: Strength, numbers: Iterable[int]) -> str:
    return group.name if group.size == 1 else f"{group.name} {number_runs(numbers)}"


def _standing(group: Strength, before: str) -> str:
    if group.size == 1:
        return ""
    return f"{before}{group.standing} of {group.size} stand"


def _left_of(group: Strength) -> str:
    count = f" {group.standing} of {group.size}" if group.size > 1 else ""
    state = "" if group.state == "fighting" else f" ({group.state})"
    return f"{group.name}{count}{state}"


def _figure(value: int | str | None) -> str:
    return number(value) if isinstance(value, int) else value or "none"


def _rolled(event: events.Rolled) -> str:
    dice = f"rolled {', then '.join(event.throws)}" if event.throws else "no roll"
    modifier = f" {signed(event.modifier)}" if event.modifier and event.throws else ""
    return f"{event.name} {event.verdict}, {dice}{modifier}"


def _arrived(event: fight_events.Arrived) -> str:
    sides = defaultdict(list)
    for group in event.groups:
        sides[group.side].append(f"{group.count} × {group.name}{' (leader)' if group.leads else ''}")
    arrivals = " vs ".join(", ".join(groups) for groups in sides.values())
    if sources := list(dict.fromkeys(group.source for group in event.groups if group.source)):
        arrivals += f" ({', '.join(sources)})"
    opening = f"{event.ruleset_title} fight" if event.ruleset_title else "Joining"
    if event.encounter:
        opening += f", {event.encounter}"
    return f"{opening}: {arrivals}"


def _ruled(event: fight_events.Ruled) -> str:
    who = f"{event.group} {number_runs(event.numbers)}".strip()
    return f"{who} {_verb(_RULED[event.state], event.numbers)}"


def _harm_as_seen(event: fight_events.Hit | fight_events.Healed) -> str:
    verbs = ("takes", "take") if isinstance(event, fight_events.Hit) else ("heals", "heal")
    parts = [
        f"{_who(event.group, (one.number for one in creatures))} {_verb(verbs, creatures)} {points}"
        for points, creatures in _by_points(event.creatures).items()
    ]
    if dead := [one.number for one in event.creatures if one.condition == "dead"]:
        parts.append(f"{_who(event.group, dead)} {_verb(_TAKEN_OUT['dead'], dead)}")
    return "; ".join(parts)


def _by_points(creatures: Iterable[Casualty]) -> dict[int, list[Casualty]]:
    found = defaultdict(list)
    for creature in creatures:
        found[creature.points].append(creature)
    return found


def _hit(event: fight_events.Hit) -> str:
    parts = []
    for points, creatures in _by_points(event.creatures).items():
        who = _who(event.group, (creature.number for creature in creatures))
        parts.append(f"{who} {_verb(('takes', 'take'), creatures)} {points}: {_fates(creatures)}")
    if any(creature.condition == "dead" for creature in event.creatures):
        return "; ".join(parts) + _standing(event.group, "; ")
    return "; ".join(parts)


def _fates(creatures: Sequence[Casualty]) -> str:
    """What is left of those who were hit or healed."""
    dead = [creature.number for creature in creatures if creature.condition == "dead"]
    alive = [creature for creature in creatures if creature.condition != "dead"]
    if not alive:
        return "killed"
    if not dead and len({(creature.hp, creature.max_hp) for creature in alive}) == 1:
        return f"{alive[0].hp} of {alive[0].max_hp} hp{' each' if len(alive) > 1 else ''}"
    parts = [f"{number_runs(dead)} killed"] if dead else []
    if len(alive) > _MOST_LISTED:
        parts.append(f"{len(alive)} live")
    else:
        parts += [f"#{creature.number} has {creature.hp} hp" for creature in alive]
    return ", ".join(parts)


def _healed(event: fight_events.Healed) -> str:
    who = _who(event.group, (creature.number for creature in event.creatures))
    points = event.creatures[0].points
    if not points and all(creature.condition == "standing" for creature in event.creatures):
        return f"{who} {_verb(('is', 'are'), event.creatures)} up{_standing(event.group, ': ')}"
    return f"{who} {_verb(('heals', 'heal'), event.creatures)} {points}: {_fates(event.creatures)}"


def _figure_set(event: events.FigureSet) -> str:
    reason = f" ({event.reason})" if event.reason else ""
    if event.before is None:
        return f"{event.name}: {event.figure} {_figure(event.after)}{reason}"
    return f"{event.name}: {event.figure} {_figure(event.before)} → {_figure(event.after)}{reason}"


def _regarded(event: events.Regarded) -> str:
    if event.after is None:
        return f"Forgot the faction {event.name}"
    reason = f" ({event.reason})" if event.reason else ""
    return f"{event.name}: regard {signed(event.before)} → {signed(event.after)}{reason}"


def _pools_changed(event: events.PoolsChanged) -> str:
    moves = ", ".join(f"{move.name} {number(move.before)} → {number(move.after)}" for move in event.moves)
    if effects := ", ".join(f"{move.name} {move.effect}" for move in event.moves if move.effect):
        return f"{effects} ({event.cause}: {moves})"
    return f"{event.cause}: {moves}"
