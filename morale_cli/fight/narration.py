"""The events of a fight in words, for the screen and for the log."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from morale_cli.fight import events
from morale_cli.fight.events import Casualty, FightEvent, Strength
from morale_cli.words import verb_for, with_counts

_MOST_LISTED = 8  # creatures whose hit points are worth a place in a line
_TAKEN_OUT = {"dead": ("is killed", "are killed"), "down": ("is down", "are down"), "fled": ("flees", "flee")}
_RULED = {"fighting": ("holds", "hold"), "broken": ("breaks", "break"), "surrendered": ("surrenders", "surrender")}


def describe(event: FightEvent) -> str:
    """Tell one event in a line."""
    match event:
        case events.Arrived():
            return _arrived(event)
        case events.Hit():
            return _hit(event)
        case events.Healed():
            return _healed(event)
        case events.TakenOut():
            verb = verb_for(_TAKEN_OUT[event.condition], event.numbers)
            return f"{_who(event.group, event.numbers)} {verb}{_standing(event.group, ': ')}"
        case events.Ruled():
            who = _some_of(event.group, event.numbers)
            return f"{who} {verb_for(_RULED[event.state], event.numbers)}, by your word"
        case events.Switched():
            return f"{event.situation} is {'on' if event.on else 'off'} for {', '.join(event.groups)}"
        case events.Called():
            return f"{', '.join(event.groups)}: {event.text}"
        case events.FightEnded():
            tally = ", ".join(_left_of(group) for group in event.groups if group.standing)
            return f"The fight is over. Left standing: {tally or 'nobody'}"
        case events.Corrected():
            return f"{_some_of(event.group, event.numbers)}: {event.figure} {event.value}"
        case events.Removed():
            return f"{_some_of(event.group, event.numbers)} {verb_for(('was', 'were'), event.numbers)} never there"
        case events.TookTheLead():
            return f"{event.name} now leads the {event.side}"
        case events.PutOff():
            return f"{', '.join(event.names)} will check later, when you type 'check'"
        case events.GotAway():
            return f"Survivors{f' ({event.place})' if event.place else ''}: {with_counts(event.groups)}"
        case events.Forgotten():
            return f"Forgotten: {with_counts(event.groups)}"
        case events.Released():
            return f"Released: {', '.join(event.names)}"
        case events.Recovered():
            mended = ", ".join(f"{name} has {hp} of {max_hp} hp" for name, hp, max_hp in event.people)
            return ": ".join(filter(None, ["The party rests" if event.by_rest else "Healed", mended]))


def for_players(event: FightEvent) -> str:
    """Tell an event with no hit points left and no scores. Give nothing for one that only the GM knows of."""
    match event:
        case events.Hit():
            parts = []
            for points, creatures in _by_points(event.creatures).items():
                who = _who(event.group, (creature.number for creature in creatures))
                parts.append(f"{who} {verb_for(('takes', 'take'), creatures)} {points}")
            if dead := tuple(creature.number for creature in event.creatures if creature.condition == "dead"):
                parts.append(describe(events.TakenOut(event.group, dead, "dead")))
            return "; ".join(parts)
        case events.Healed() if event.creatures[0].points:
            who = _who(event.group, (creature.number for creature in event.creatures))
            return f"{who} {verb_for(('heals', 'heal'), event.creatures)} {event.creatures[0].points}"
        case events.Ruled():
            return f"{_some_of(event.group, event.numbers)} {verb_for(_RULED[event.state], event.numbers)}"
        case events.GotAway():
            return describe(events.GotAway(event.groups))
        case events.Corrected() | events.Switched() | events.PutOff() | events.Recovered():
            return ""
    return describe(event)


def _some_of(group: str, numbers: Iterable[int]) -> str:
    return f"{group} {number_runs(numbers)}".strip()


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


def _arrived(event: events.Arrived) -> str:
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


def _by_points(creatures: Iterable[Casualty]) -> dict[int, list[Casualty]]:
    found = defaultdict(list)
    for creature in creatures:
        found[creature.points].append(creature)
    return found


def _hit(event: events.Hit) -> str:
    parts = []
    for points, creatures in _by_points(event.creatures).items():
        who = _who(event.group, (creature.number for creature in creatures))
        parts.append(f"{who} {verb_for(('takes', 'take'), creatures)} {points}: {_fates(creatures)}")
    if any(creature.condition == "dead" for creature in event.creatures):
        return "; ".join(parts) + _standing(event.group, "; ")
    return "; ".join(parts)


def _fates(creatures: Sequence[Casualty]) -> str:
    """What is left of those who were hit or healed."""
    dead = [creature.number for creature in creatures if creature.condition == "dead"]
    alive = [creature for creature in creatures if creature.condition != "dead"]
    if not alive:
        return "killed"
    if not dead and len({(creature.hp, creature.max_hp, creature.temporary_hp) for creature in alive}) == 1:
        return f"{alive[0].hp} of {alive[0].max_hp} hp{_temporary(alive[0])}{' each' if len(alive) > 1 else ''}"
    parts = [f"{number_runs(dead)} killed"] if dead else []
    if len(alive) > _MOST_LISTED:
        parts.append(f"{len(alive)} live")
    else:
        parts += [f"#{creature.number} has {creature.hp} hp{_temporary(creature)}" for creature in alive]
    return ", ".join(parts)


def _temporary(creature: Casualty) -> str:
    return f" and {creature.temporary_hp} temporary" if creature.temporary_hp else ""


def _healed(event: events.Healed) -> str:
    who = _who(event.group, (creature.number for creature in event.creatures))
    points = event.creatures[0].points
    if not points and all(creature.condition == "standing" for creature in event.creatures):
        return f"{who} {verb_for(('is', 'are'), event.creatures)} up{_standing(event.group, ': ')}"
    return f"{who} {verb_for(('heals', 'heal'), event.creatures)} {points}: {_fates(event.creatures)}"
