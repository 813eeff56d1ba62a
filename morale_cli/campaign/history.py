"""What the log can tell: the entries about one name, a retainer's service, and the last evening."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from morale_cli.campaign import events
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import CampaignState
from morale_cli.campaign.narration import as_seen, describe, summary
from morale_cli.campaign.tables import LogEntry
from morale_cli.fight import events as fight_events
from morale_cli.fight.model import PARTY_SIDE
from morale_cli.names import is_same_name, name_key
from morale_cli.words import signed, with_counts, words

Kind = Literal[
    "hired", "quit", "dismissed", "died", "wavered", "met", "fight", "treasure", "prisoners", "survivors", "factions",
    "note",
]  # fmt: skip

_TALKS = ("parley", "reaction", "wander")  # the commands whose rolls are reactions


class RecapLine(Struct, frozen=True):
    """One thing to remember from the last evening."""

    kind: Kind
    text: str

    def to_dict(self) -> dict[str, str]:
        return {"kind": self.kind, "text": self.text}


def about(name: str, log: Sequence[LogEntry]) -> list[LogEntry]:
    """List the entries that have a name, in the singular or the plural, or an earlier name of that person."""
    names, found = [name], []
    for entry in reversed(log):
        if any(_mentions(summary(entry.events), one) for one in names):
            found.append(entry)
        if not entry.undone:
            names += filter(None, (_name_before(event, one) for event in entry.events for one in tuple(names)))
    return found[::-1]


def _mentions(text: str, name: str) -> bool:
    in_text, wanted = words(text), words(name)
    if not wanted:
        return name in text
    places = [place for place, word in enumerate(in_text) if word[:2] == wanted[0][:2]]
    return any(is_same_name(" ".join(in_text[place : place + len(wanted)]), name) for place in places)


def _name_before(event: Event, name: str) -> str | None:
    """Give the old name, if this event is what gave someone that name."""
    if isinstance(event, events.FigureSet) and event.figure == "name" and name_key(str(event.after)) == name_key(name):
        return event.name
    return None


def _happened(log: Sequence[LogEntry]) -> Iterator[tuple[str, Event]]:
    """Give each event that has not been taken back, after its command."""
    return ((entry.command, event) for entry in log if not entry.undone for event in entry.events)


def of_retainer(name: str, log: Sequence[LogEntry]) -> list[str]:
    """Tell a retainer's service from the hiring on: each test, and each change of terms with its reason."""
    lines = []
    for command, event in reversed(list(_happened(log))):
        name = _name_before(event, name) or name
        if not isinstance(event, events.Joined | events.FigureSet | events.Rolled) or event.name != name:
            continue
        if isinstance(event, events.Joined):
            if command.startswith("fight"):  # brought back from the dead
                continue
            lines.append(describe(event).replace(f"{name} is with the party: {event.role}", "joined"))
            break
        lines.append(describe(event).removeprefix(name).lstrip(": "))
    return lines[::-1]


def recap(evening: Sequence[LogEntry], state: CampaignState) -> list[RecapLine]:
    """Tell who came and went in an evening, what was done in it, and whom the party has to reckon with now."""
    happened = list(_happened(evening))
    lists: dict[Kind, list[str]] = {
        "prisoners": [one.name for one in state.characters if one.captivity],
        "survivors": [
            f"{one.group.count} × {one.group.label or one.monster.name}{f' ({one.place})' if one.place else ''}"
            for one in state.survivors
        ],
        "factions": [f"{one.name} {signed(one.modifier)}" for one in state.factions],
    }
    divisions = [event for command, event in happened if command == "shares" and isinstance(event, events.Paid)]
    return [
        *_listed(_comings_and_goings(happened)),
        *(RecapLine("met", text) for text in _meetings(happened)),
        *(RecapLine("fight", text) for text in _fights(evening, state)),
        *(RecapLine("treasure", event.what) for event in divisions),
        *_listed(lists),
        *(RecapLine("note", describe(event)) for command, event in happened if command == "note"),
    ]


def _listed(lists: dict[Kind, list[str]]) -> list[RecapLine]:
    return [RecapLine(kind, ", ".join(names)) for kind, names in lists.items() if names]


def _comings_and_goings(happened: Sequence[tuple[str, Event]]) -> dict[Kind, list[str]]:
    names: dict[Kind, list[str]] = {"hired": [], "quit": [], "dismissed": [], "died": [], "wavered": []}
    for command, event in happened:
        if isinstance(event, events.Joined) and command.startswith("fight"):  # brought back from the dead
            names["died"] = [name for name in names["died"] if name != event.name]
        elif isinstance(event, events.Joined) and event.role == "retainer":
            names["hired"].append(event.name)
        elif isinstance(event, events.Left) and event.how in ("quit", "dismissed", "died"):
            names[event.how] += event.names
        elif isinstance(event, events.Rolled) and event.is_disloyal:
            names["wavered"].append(event.name)
    gone = {*names["quit"], *names["dismissed"], *names["died"]}
    names["wavered"] = [name for name in dict.fromkeys(names["wavered"]) if name not in gone]
    return names


def _meetings(happened: Sequence[tuple[str, Event]]) -> list[str]:
    """Tell how each talk that led to no fight was left."""
    talks: dict[str, str] = {}  # by the names of those met
    for command, event in happened:
        if command in _TALKS and isinstance(event, events.Rolled):
            name = event.name.partition(" (exchange ")[0]
            talks[name] = f"{name} {as_seen(event)}".strip()
        elif isinstance(event, fight_events.Arrived):
            fought = [*(one.name for one in event.groups), *filter(None, [event.encounter])]
            talks = {name: text for name, text in talks.items() if not any(_mentions(name, one) for one in fought)}
    return list(talks.values())


def _fights(evening: Sequence[LogEntry], state: CampaignState) -> list[str]:
    """Tell each fight in a line: the foes, and what became of them."""
    lines: list[str] = []
    foes: dict[str, int] = {}
    allies: set[str] = set()
    for entry in (entry for entry in evening if not entry.undone):
        for event in entry.events:
            if isinstance(event, fight_events.FightEnded):
                groups = [one for one in event.groups if one.name not in allies] or event.groups
                lines.append(_fight_line({one.name: one.size for one in groups}, entry, groups))
                foes, allies = {}, set()
            elif isinstance(event, fight_events.Arrived):
                if event.ruleset_title and foes:  # a new fight took the place of one that was not ended
                    lines.append(_fight_line(foes, entry, ()))
                    foes, allies = {}, set()
                foes |= {one.name: one.count for one in event.groups if name_key(one.side) != PARTY_SIDE}
                allies |= {one.name for one in event.groups if name_key(one.side) == PARTY_SIDE}
            elif isinstance(event, fight_events.Removed) and event.group in foes:
                foes[event.group] -= len(event.numbers) or foes[event.group]
                foes = {name: count for name, count in foes.items() if count}
    if state.fight:
        running = [one for one in state.fight.groups if name_key(one.side) != PARTY_SIDE] or state.fight.groups
        lines.append(f"{with_counts((one.name, len(one.combatants)) for one in running)}: still going on")
    return lines


def _fight_line(foes: dict[str, int], ending: LogEntry, groups: Sequence[fight_events.Strength]) -> str:
    """A fight that an older version ended has no survivors, and tells only how many stood."""
    taken = sum(len(event.names) for event in ending.events if isinstance(event, events.Captured))
    got_away = sum(n for event in ending.events if isinstance(event, fight_events.GotAway) for _, n in event.groups)
    standing = 0 if taken or got_away else sum(one.standing for one in groups)
    fates = {"taken prisoner": taken, "got away": got_away, "left standing": standing}
    told = ", ".join(f"{count} {fate}" for fate, count in fates.items() if count) or (
        "none left" if groups else "not ended"
    )
    rout = "they broke; " if any(one.state == "broken" for one in groups) else ""
    return f"{with_counts(foes.items())}: {rout}{told}"
