"""Events in words, for the screen and for the log."""

from collections.abc import Iterable

from morale_cli.campaign import events
from morale_cli.campaign.events import Event
from morale_cli.fight import narration as fight_narration
from morale_cli.fight.events import FightEvent
from morale_cli.fight.model import FIRST_SIDE, PARTY_SIDE
from morale_cli.words import first_clause, number, signed, verb_for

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
            return f"{event.what}: {', '.join(f'{amount} to {name}' for name, amount in event.amounts)}"
        case events.PoolAdded():
            verb = verb_for(("has", "each have"), event.names)
            return f"{', '.join(event.names)} {verb} morale {number(event.base)}, from Charisma {event.cha}"
        case events.PoolsChanged():
            return _pools_changed(event)
        case _:
            return fight_narration.describe(event)


def for_players(event: Event) -> str:
    """One event as players may hear it: with no hit points left, no scores and no notes. It may be nothing."""
    match event:
        case events.Rolled():
            return f"{event.name} {seen}" if (seen := as_seen(event)) else ""
        case events.Joined():
            return f"{event.name} is with the party: {event.role}"
        case events.Wandered():
            return sighting(event)
        case events.Captured() | events.Left() | events.Paid():
            return describe(event)
    return fight_narration.for_players(event) if isinstance(event, FightEvent) else ""


def sighting(event: events.Wandered) -> str:
    """`3 × Bandit, 70 feet away; the party is surprised`."""
    return f"{event.who}, {event.distance} away; {_SURPRISED[event.surprised]}"


def as_seen(event: events.Rolled) -> str:
    """Give what the table sees of a roll. With no dice that is nothing, as its words are a reason: `never checks`."""
    return first_clause(event.verdict) if event.throws else ""


def _figure(value: int | str | None) -> str:
    return number(value) if isinstance(value, int) else value or "none"


def _rolled(event: events.Rolled) -> str:
    dice = f"rolled {', then '.join(event.throws)}" if event.throws else "no roll"
    modifier = f" {signed(event.modifier)}" if event.modifier and event.throws else ""
    return f"{event.name} {event.verdict}, {dice}{modifier}"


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
