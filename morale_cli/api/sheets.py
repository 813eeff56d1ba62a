"""The page that a GM prints for the night: each encounter's groups and thresholds, and the rules that they need."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import questions
from morale_cli.api.calls import GroupSettings, Who, read_call
from morale_cli.api.context import Context
from morale_cli.api.fight.groups import opening, request_for
from morale_cli.api.lookup import MonsterLookup
from morale_cli.api.odds import stage_row
from morale_cli.api.questions import Suggestion
from morale_cli.api.survivors import with_words_of
from morale_cli.bestiary.model import Encounter, GroupSpec, TableRow
from morale_cli.bestiary.rooms import encounters_of
from morale_cli.bestiary.wandering import rolled_on
from morale_cli.engine import rolls, rows, scales, social, triggers
from morale_cli.engine.rolls import Setup
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Choice
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight.casualties import Happening
from morale_cli.fight.forecast import Forecast
from morale_cli.fight.losses import Circumstances, after_deaths
from morale_cli.fight.model import Group
from morale_cli.fight.odds import LostFight, Stage, with_hit_points
from morale_cli.fight.referee import DueCheck, Referee
from morale_cli.grammar.requests import Request
from morale_cli.rules.model import Ruleset


class SheetCheck(Struct, frozen=True):
    """A check that the fight will call, and the losses at which it comes, such as "6 out"."""

    stage: Stage
    when: str = ""


class SheetGroup(Struct, frozen=True, kw_only=True):
    group: Group
    subject: Subject
    leads: bool
    situations: tuple[str, ...]
    plain: Setup  # a check that the GM calls at the outset
    checks: Sequence[SheetCheck]
    other_scores: Sequence[tuple[str, Setup]]  # the plain check with or without each situation of its own


class SheetEncounter(Struct, frozen=True):
    name: str
    title: str
    ruleset: Ruleset
    groups: Sequence[SheetGroup]


class SheetTable(Struct, frozen=True):
    """A wandering table, with the fight of each row. A row that has none leads elsewhere, or has no monster."""

    name: str
    dice: str
    rows: Sequence[tuple[TableRow, SheetEncounter | None]]


class SheetRules(Struct, frozen=True, kw_only=True):
    """What is printed once for a ruleset: its modifiers, and its reaction table."""

    ruleset: Ruleset
    modifiers: Sequence[Suggestion]
    reaction: Setup
    reaction_modifiers: Sequence[Suggestion]
    lender: Ruleset | None


class Sheet(Struct, frozen=True):
    """Some encounters and wandering tables, and the rules that they need."""

    encounters: Sequence[SheetEncounter]
    rules: Sequence[SheetRules]
    tables: Sequence[SheetTable] = ()

    def to_dict(self) -> JsonRow:
        return {"groups": self.to_dicts()}

    def to_dicts(self) -> list[JsonRow]:
        """Give a row for each group. One in a wandering table has the `totals` that bring it."""
        fights = [(None, encounter) for encounter in self.encounters]
        rolled = [(row.totals, fight) for table in self.tables for row, fight in table.rows if fight]
        return [_row(fight, group, totals) for totals, fight in (*fights, *rolled) for group in fight.groups]

    def __repr__(self) -> str:
        return f"<Sheet of {', '.join(encounter.name for encounter in self.encounters)[:150]}>"


def _row(encounter: SheetEncounter, one: SheetGroup, totals: str | None) -> JsonRow:
    group = one.group
    return {
        "encounter": encounter.name,
        "title": encounter.title or None,
        "totals": totals,
        "ruleset": encounter.ruleset.name,
        "name": group.name,
        "side": group.side,
        "count": len(group.combatants),
        "hp": [combatant.max_hp for combatant in group.combatants] if group.has_hp else None,
        "leader": one.leads,
        **rows.score_keys(one.subject.score),
        "situations": list(one.situations),
        "exempt": one.plain.exempt,
        **rows.threshold_keys(one.plain.chart),
        "stages": [{**stage_row(check.stage), "when": check.when or None} for check in one.checks],
        "other_scores": [{"situation": text, **rows.threshold_keys(setup.chart)} for text, setup in one.other_scores],
    }


def sheet(who: Who = "", **settings: Unpack[GroupSettings]) -> Sheet:
    """Make the sheet for the encounters or groups that are named, or else for every encounter in the files."""
    context, request = read_call("sheet", who, **settings)
    lookup = MonsterLookup(context, context.ruleset)

    def part_for(one: Encounter | Request) -> SheetEncounter | SheetTable:
        if isinstance(one, Request):
            return _encounter(context, one)
        if one.table:
            return _table(context, lookup, one)
        return _encounter(context, replace(request_for(one), options=request.options))

    parts = list(context.each(_asked_for(context, lookup, request), part_for))
    encounters = [part for part in parts if isinstance(part, SheetEncounter)]
    tables = [part for part in parts if isinstance(part, SheetTable)]
    fights = [*encounters, *(fight for table in tables for _, fight in table.rows if fight)]
    rulesets = dict.fromkeys(fight.ruleset for fight in fights)
    return Sheet(encounters, [_rules(context, ruleset, fights) for ruleset in rulesets], tables)


def _asked_for(
    context: Context, lookup: MonsterLookup, request: Request
) -> Sequence[Encounter | Request | MoraleError]:
    """List the encounters and tables. Groups that are typed out, or a file with no encounter or room, are one fight."""
    if request.groups:
        if all(group.is_encounter and not group.after_versus for group in request.groups):
            return [_named(lookup, request, group) for group in request.groups]
        return [request]
    if context.files:
        return encounters_of(lookup.entries()) or [request]
    prepared = [one for one in lookup.library.encounters() if not one.room or one.room.number or one.table]
    found: list[Encounter | MoraleError] = [*prepared, *lookup.library.encounter_problems()]
    if not found:
        raise MoraleError(
            "there are no encounters to print; name some groups, or give a file of encounters with `files=`"
        )
    return found


def _named(lookup: MonsterLookup, request: Request, typed: GroupSpec) -> Encounter | Request:
    """Give the table of a name, or else the request for that encounter, with whatever was typed after it."""
    encounter = lookup.library.find_encounter(typed.monster)
    if encounter is None or encounter.table is None:
        return replace(request, groups=[replace(typed, encounter=encounter)])
    if with_words_of(typed, GroupSpec()) != GroupSpec():
        raise UsageError(f"{encounter.name} is a wandering table, which is printed as it is; give only its name")
    return encounter


def _table(context: Context, lookup: MonsterLookup, table: Encounter) -> SheetTable:
    assert table.table is not None
    if table.problem:
        raise MoraleError(table.problem)
    listed: list[tuple[TableRow, SheetEncounter | None]] = []
    for row in table.table.rows:
        fight = rolled_on(table, row.low, lookup.library.find_encounter) if row.groups else None
        if fight is None or fight.table:
            listed.append((row, None))
        else:
            listed.append((row, replace(_encounter(context, request_for(fight)), name=table.name, title="")))
    return SheetTable(table.name, table.table.dice, listed)


def _encounter(context: Context, request: Request) -> SheetEncounter:
    referee, start = opening(context, request)
    forecast = Forecast(referee, with_hit_points(start.fight))
    groups = [_group(referee, start, forecast, group) for group in start.fight.groups]
    if request.groups and (encounter := request.groups[0].encounter):
        return SheetEncounter(encounter.name, encounter.title, referee.ruleset, groups)
    name = " ".join(f"{group.count or ''} {group.label}".strip() for group in request.groups)
    return SheetEncounter(name or "Encounter", "", referee.ruleset, groups)


def _group(referee: Referee, start: Happening, forecast: Forecast, group: Group) -> SheetGroup:
    fight, subject = start.fight, referee.subject(group)
    now = forecast.field.circumstances(group)
    at_the_outset = DueCheck(unit=referee.unit(fight, group), circumstances=now)
    plain = referee.set_up(fight, at_the_outset)
    in_force = referee.situations_in_force(fight, group, now)
    other_scores = []
    for other in subject.score.alternates:
        if Choice(other.id) in in_force:
            unit = referee.unit(fight, replace(group, situations=_without(group, other.id)))
            bereft = Circumstances(replace(now.losses, leader="killed"), allies=frozenset())
            other_scores.append(
                (f"no longer {other.id}", referee.set_up(fight, DueCheck(unit=unit, circumstances=bereft)))
            )
        elif isinstance(other.score, Score):
            other_scores.append((other.id, referee.set_up(fight, at_the_outset, (Choice(other.id),))))
    return SheetGroup(
        group=group,
        subject=subject,
        leads=fight.leading_number(group) is not None,
        situations=tuple(map(str, in_force)),
        plain=plain,
        checks=[] if plain.exempt else list(_checks(referee, start, forecast, group)),
        other_scores=other_scores,
    )


def _without(group: Group, id: str) -> dict[str, int | None]:
    return {other: n for other, n in group.situations.items() if other != id}


def _checks(referee: Referee, start: Happening, forecast: Forecast, group: Group) -> Iterator[SheetCheck]:
    """Its checks as its side's losses mount, then those that its own wounds or its leader's fall would bring."""
    lost_fight = LostFight(referee, group.side)
    fight = forecast.field.fight
    losses = forecast.field.circumstances(group).losses
    listed = set()
    for due in _as_losses_mount(referee, forecast, group, start.called.get(group.name, ())):
        stage = lost_fight.stage(due, referee.set_up(fight, due))
        trigger = referee.check.triggers[due.triggers[-1]]
        when = ""
        if trigger.event == "loss" and trigger.of == "hit-points" and group.has_hp and not due.is_lost:
            when = f"{triggers.least_to_reach(trigger.share, losses.hp, trigger.beyond)} hp lost"
        elif trigger.event == "loss":
            when = f"{stage.out} of {losses.size} out"
        if (stage.trigger, stage.setup.chart) not in listed:  # a check at each death is listed once
            listed.add((stage.trigger, stage.setup.chart))
            yield SheetCheck(stage, when)
    ids = {id for id, _ in listed}
    for prospect in forecast.prospects(fight.group(group.name)):
        id = prospect.triggers[-1]
        if prospect.cause == "wound" and id not in ids:
            ids.add(id)
            trigger = referee.check.triggers[id]
            when = f"{prospect.amount} hp lost" if trigger.event == "loss" and group.has_hp else ""
            yield SheetCheck(Stage(id, trigger.text, prospect.setup), when)
    leader_falls = lost_fight.if_leader_falls(forecast.field, group) if losses.leader == "standing" else None
    if leader_falls and leader_falls.trigger not in ids:
        yield SheetCheck(leader_falls)


def _as_losses_mount(referee: Referee, forecast: Forecast, group: Group, called: Sequence[str]) -> Iterator[DueCheck]:
    """Give the checks of a group that outlasts its side. Nobody knows who will fall, so each death is average."""
    fight, now = forecast.field.fight, forecast.field.circumstances(group)
    size = now.losses.size
    unit = referee.units(fight, group)[0]

    def due_after(deaths: int) -> DueCheck | None:
        of_packs = {name: left * deaths // size for name, left in now.packs}
        then = after_deaths(now, deaths, now.losses.hp * deaths // size, gone=(), of_packs=of_packs)
        return referee.due_check(unit, then, () if deaths else called)

    def outcome(due: DueCheck | None) -> object:
        return due and (due.triggers, due.is_lost, referee.set_up(fight, due).chart)

    deaths, last = 0, None
    while deaths < size:
        due = due_after(deaths)
        if due:
            yield due
            if due.is_lost:
                return
        is_uneventful = deaths > 0 and (due is None or (outcome(due) == last and not referee.check.passes))
        last = outcome(due)
        if is_uneventful:
            # Losses only mount, so the next death that brings something new is found by halving.
            deaths = bisect_left(range(size), True, lo=deaths + 1, key=lambda more: outcome(due_after(more)) != last)
            continue
        if due:
            fight = referee.after_check(fight, due, holds=None)
            unit = referee.unit(fight, fight.group(group.name), unit.number)
        deaths += 1


def _rules(context: Context, ruleset: Ruleset, encounters: Sequence[SheetEncounter]) -> SheetRules:
    check = scales.morale_of(ruleset)
    subjects = [group.subject for encounter in encounters if encounter.ruleset is ruleset for group in encounter.groups]
    own = {other.id for subject in subjects for other in subject.score.alternates}
    in_the_thresholds = {
        id for id, trigger in check.triggers.items() if trigger.event != "called" and id not in check.situations
    }
    reaction, lender = social.rule_for(ruleset, "reaction", context.catalog)
    return SheetRules(
        ruleset=ruleset,
        modifiers=questions.suggestions(check, subjects, leaving_out=own | in_the_thresholds),
        reaction=rolls.prepare(reaction, None),
        reaction_modifiers=questions.suggestions(reaction),
        lender=lender,
    )
