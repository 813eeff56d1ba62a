"""`fight start` and `fight join`: from `2d4 goblins 1 ogre` to groups in the fight."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from morale_cli import limits
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.names import other_names
from morale_cli.campaign import muster
from morale_cli.campaign.model import Campaign, Change, Fight, Group
from morale_cli.campaign.referee import Referee
from morale_cli.commands import fighting, rolling, subjects
from morale_cli.commands.picking import Picker
from morale_cli.commands.session import Session
from morale_cli.dice import Roller
from morale_cli.engine import checks, scales
from morale_cli.engine.rolls import Result
from morale_cli.errors import MoraleError, UsageError
from morale_cli.names import NameIndex

FIRST_SIDE = "foes"


def bring(
    session: Session, words: Sequence[str], leader: str | None, side: str | None, hp: Sequence[str], joining: bool
) -> None:
    running = fighting.running(session.store.read()) if joining else None
    judge = fighting.referee_of(session, running) if running else Referee(session.ruleset, session.catalog)
    side = side or (running.groups[0].side if running else FIRST_SIDE)
    groups = _groups(session, judge, words, leader, side, hp)
    known = checks.known_situations(judge.check, (judge.subject(group).score for group in groups))
    conditions = rolling.given(session, known)
    fresh = Fight(session.catalog.reference(judge.ruleset))
    arrivals = ", ".join(f"{len(group.creatures)} × {group.name}" for group in groups)
    if rolling.should_ask(session) and judge.checks_on_arrival(groups):
        conditions = rolling.ask(session, arrivals, judge.check, judge.to_offer(fresh, map(judge.subject, groups)))[0]
    choices, extra = conditions

    def step(campaign: Campaign) -> Change[Result]:
        fight = before = fighting.running(campaign) if joining else fresh
        for group in groups:
            fight = muster.join(fight, judge.arrive(before, group, choices))
        if campaign.fight and not joining:
            session.notes.append("The last fight was not ended; 'undo' brings it back.")
        summary = f"Joining: {arrivals}" if joining else f"{judge.ruleset.title} fight: {arrivals}"
        if sources := list(dict.fromkeys(group.source for group in groups if group.source)):
            summary += f" ({', '.join(sources)})"
        return fighting.settle(session, judge, campaign, before, fight, summary, lambda _: ((), extra))

    fighting.show(session, session.change(step))


def _groups(
    session: Session, judge: Referee, words: Sequence[str], leader: str | None, side: str, hp: Sequence[str]
) -> list[Group]:
    ruleset = judge.ruleset
    seed = session.option("seed")
    roller = Roller(seed=None if seed is None else seed + 1)  # not the dice of the first check
    picker = Picker(session, ruleset)
    counted = list(islice(_counted(picker, words), limits.GROUPS + 1))
    led = None
    if leader:
        there = [monster for _, monster in counted]
        if (led := _among(there, leader)) is None:
            counted.append(("1", led := picker.find(leader)))
    score_of = subjects.scorer(session, ruleset, roller)
    points = _hit_points([monster for _, monster in counted], hp)
    groups = []
    for typed, monster in counted:
        score = score_of(monster)
        count = muster.how_many("1" if monster is led and not typed and len(counted) > 1 else typed, monster, roller)
        each = muster.hit_points(points.get(monster) or points.get(None, muster.AVERAGE), monster, count, roller)
        text = scales.written(judge.check.score, score) if score.origin == "given" else None
        groups.append(replace(muster.group_of(monster, side, count, each, text), leads=monster is led))
    return groups


def _counted(picker: Picker, words: Sequence[str]) -> Iterator[tuple[str | None, Monster]]:
    """Each monster, with the count typed before it."""
    runs: list[tuple[str | None, list[str]]] = [(None, [])]
    for word in words:
        if muster.is_count(word):
            runs.append((word, []))
        else:
            runs[-1][1].append(word)
    for count, names in runs[1:] if words and not runs[0][1] else runs:
        if count and not names and len(words) > 1:
            raise UsageError(f"a count comes before its monster, as in '{count} goblins'")
        for place, entry in enumerate(picker.monsters(names)):
            if isinstance(entry, MoraleError):
                raise entry
            # A copy, so that each group of one monster is its own.
            yield count if place == 0 or not names else None, replace(entry)


def _among(monsters: list[Monster], name: str) -> Monster | None:
    """Of two groups of one monster, the later: `8 goblins 1 goblin --leader goblin`."""
    return next(reversed(NameIndex(monsters, other_names).find(name)), None)


def _hit_points(monsters: list[Monster], typed: Sequence[str]) -> dict[Monster | None, str]:
    """`--hp` for the monster that it names, or for all under None."""
    found: dict[Monster | None, str] = {}
    for text in typed:
        name, _, how = text.rpartition("=")
        monster = _among(monsters, name) if name else None
        if name and monster is None:
            raise UsageError(f"--hp {text}: no '{name}' is joining the fight")
        found[monster] = how.lower()
    return found
