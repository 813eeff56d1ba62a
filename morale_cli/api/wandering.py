"""Who comes down the corridor: a roll on a wandering table, the distance, surprise, and their reaction."""

import re
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from morale_cli import dice
from morale_cli.api.context import Context
from morale_cli.api.fight.building import usual_count
from morale_cli.api.lookup import MonsterLookup, blamed_on, count_of
from morale_cli.api.parleys import Exchange, ParleyResult, new_parley
from morale_cli.api.reactions import Meeting, Reacting, is_of_the_foes
from morale_cli.bestiary import wandering
from morale_cli.bestiary.model import Encounter, GroupSpec, TableRow
from morale_cli.campaign.events import Event, Wandered
from morale_cli.campaign.model import Parley
from morale_cli.campaign.store import Change
from morale_cli.dice import Roller, Throw
from morale_cli.engine import rolls, social
from morale_cli.engine.rows import JsonRow
from morale_cli.errors import MoraleError, UsageError, either, nearest
from morale_cli.fight.model import FIRST_SIDE, PARTY_SIDE
from morale_cli.grammar.requests import Request
from morale_cli.rules.model import Roll, Wandering
from morale_cli.words import capitalized, with_counts

_MOST_TABLES = 10  # that one roll may lead through


class WanderResult(ParleyResult, frozen=True, kw_only=True):
    """Those who come, and their reaction. `distance` is in the ruleset's unit."""

    sighting: Wandered
    table_roll: int
    distance: int
    groups: tuple[tuple[str, int], ...]

    @property
    def table(self) -> str:
        return self.sighting.table

    @property
    def surprised(self) -> tuple[str, ...]:
        """The sides that are surprised, of `party` and `foes`."""
        return self.sighting.surprised

    def to_dict(self) -> JsonRow:
        return {
            **ParleyResult.to_dict(self),
            "table": self.table,
            "table_roll": self.table_roll,
            "groups": [{"name": name, "count": count} for name, count in self.groups],
            "distance": self.distance,
            "surprised": list(self.surprised),
        }

    def as_events(self) -> list[Event]:
        return [self.sighting, *ParleyResult.as_events(self)]


def wander(context: Context, request: Request) -> Change[WanderResult]:
    """Roll who comes. Real dice are for the table first, and then for the reaction. Nothing is asked."""
    context = replace(context, ask=None)
    lookup = MonsterLookup(context, context.ruleset)
    own_dice = Roller(seed=context.dice_seed + 1)  # not those that real dice can stand for
    table = _table_named(context, lookup, request.words, own_dice)
    ruleset = lookup.rules_of_encounters([GroupSpec(is_encounter=True, encounter=replace(table, table=None))])
    ruleset = ruleset or context.ruleset
    assert table.table is not None
    reacting = Reacting(context, request, ruleset, [Roll(dice=table.table.dice, compare="high", bands={})])
    encounter, throws = _rolled_on(table, lookup, reacting.rolling.roller)
    meeting, groups = _counted(reacting.of_encounter(encounter), own_dice)

    rules: Wandering = social.section_of(ruleset, "wandering", context.catalog)[0]
    distance = own_dice.throw(dice.parse(rules.distance)).total
    surprised = tuple(
        side
        for side in (PARTY_SIDE, FIRST_SIDE)
        if own_dice.throw(dice.parse(rules.surprise_dice)).total <= rules.surprised_up_to
    )
    who = with_counts(groups) or "Nobody"
    rolled = ", then ".join(map(str, throws))
    sighting = Wandered(table.title or table.name, rolled, who, f"{distance} {rules.unit}", surprised)

    if groups:
        talks = [(new_parley(context, meeting, ruleset), meeting)]
        ((parley, exchange),) = Exchange(context, request, reacting).with_each(talks)
        met: tuple[Parley, ...] = (parley,)
    else:
        nobody = reacting.roll(Meeting("Nobody"), rolls.excuse(reacting.rule, "their number came to none"))
        met, exchange = (), ParleyResult(working=nobody.working, count=0, exchange=0)
    result = WanderResult(
        **asdict(exchange), sighting=sighting, table_roll=throws[0].total, distance=distance, groups=groups
    )
    return Change(replace(context.state, met=met), result.as_events(), result, is_undoable=True)


def _table_named(context: Context, lookup: MonsterLookup, phrases: Sequence[str], roller: Roller) -> Encounter:
    """Give one of the GM's tables, or else the ruleset's for a level of the dungeon. A lone table needs no name."""
    name, whole = phrases
    for found in map(lookup.library.find_encounter, filter(None, (whole, name))):
        if found and found.table:
            return found
    if level := re.fullmatch(r"(?:dungeon )?(?:level |lvl )?([0-9]{1,3})", name.lower()):
        return _table_of_level(context, int(level[1]), roller)
    own = [one for one in lookup.library.encounters() if one.table]
    if not name and len(own) == 1:
        return own[0]
    names = [one.name for one in own]
    advice = f"give {either(['a level of the dungeon', *names])}"
    if not name:
        raise UsageError(advice).offering("wander", [f"wander {one}" for one in (*names, "1")])
    raise MoraleError(f"no wandering table '{name}'; {advice}").offering(name, nearest(name, names))


def _table_of_level(context: Context, level: int, roller: Roller) -> Encounter:
    """A table serves down to the next one's level. An entry that is a list stands for one of those in it."""
    rules, lender = social.section_of(context.ruleset, "wandering", context.catalog)
    if level < min(rules.levels):
        raise UsageError(f"the dungeon's levels begin at {min(rules.levels)}")
    rows = []
    for number, entry in enumerate(rules.levels[max(low for low in rules.levels if low <= level)], 1):
        if isinstance(entry, list):
            entry = entry[roller.throw(dice.Dice(1, len(entry))).total - 1]
        rows.append(TableRow(number, number, (GroupSpec(words=entry),)))
    owner = lender or context.ruleset
    return Encounter(name=f"Level {level}", groups=(), table=wandering.table_of(None, rows), source=owner.name)


def _rolled_on(table: Encounter, lookup: MonsterLookup, roller: Roller) -> tuple[Encounter, list[Throw]]:
    """Roll on a table, and on any other that its row names. Real dice are for the first alone."""
    found, throws = table, list[Throw]()
    while found.table:
        if len(throws) == _MOST_TABLES:
            raise MoraleError(f"the table '{table.name}' keeps leading to other tables; give them rows of monsters")
        table_dice = dice.parse(found.table.dice)
        throws.append(roller.throw(table_dice) if throws else roller.roll(table_dice))
        found = wandering.rolled_on(found, throws[-1].total, lookup.library.find_encounter)
    return found, throws


def _counted(meeting: Meeting, roller: Roller) -> tuple[Meeting, tuple[tuple[str, int], ...]]:
    """Roll how many there are of each group, so that a fight will be with just those. Give the foes' numbers too."""
    groups, foes = [], []
    for group, monster in meeting.groups:
        with blamed_on(group.encounter, group.line):
            typed = "1" if group.character else group.count or usual_count(group, monster)
            count = count_of(typed, monster.name, roller, least=0)
        if not count:
            continue
        groups.append((group if group.character else replace(group, count=str(count)), monster))
        if is_of_the_foes(group):
            foes.append((capitalized(group.name or monster.name), count))
    name = ", ".join(dict.fromkeys(name for name, _ in foes)) or meeting.name
    return Meeting(name, groups, sum(count for _, count in foes), meeting.faction), tuple(foes)
