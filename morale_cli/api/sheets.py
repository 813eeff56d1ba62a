"""The page that a GM prints for the night: each encounter's groups and thresholds, and the rules that they need."""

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
from morale_cli.bestiary.model import Encounter
from morale_cli.bestiary.rooms import encounters_of
from morale_cli.engine import rolls, rows, scales, social, triggers
from morale_cli.engine.rolls import Setup
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Choice
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError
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


class SheetRules(Struct, frozen=True, kw_only=True):
    """What is printed once for a ruleset: its modifiers, and its reaction table."""

    ruleset: Ruleset
    modifiers: Sequence[Suggestion]
    reaction: Setup
    reaction_modifiers: Sequence[Suggestion]
    lender: Ruleset | None


class Sheet(Struct, frozen=True):
    """Some encounters, and the rules that they need."""

    encounters: Sequence[SheetEncounter]
    rules: Sequence[SheetRules]

    def to_dict(self) -> JsonRow:
        return {"groups": self.to_dicts()}

    def to_dicts(self) -> list[JsonRow]:
        """A row for each group."""
        return [_row(encounter, group) for encounter in self.encounters for group in encounter.groups]

    def __repr__(self) -> str:
        return f"<Sheet of {', '.join(encounter.name for encounter in self.encounters)[:150]}>"


def _row(encounter: SheetEncounter, one: SheetGroup) -> JsonRow:
    group = one.group
    return {
        "encounter": encounter.name,
        "title": encounter.title or None,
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
    encounters = list(context.each(_requests(context, request), lambda one: _encounter(context, one)))
    rulesets = dict.fromkeys(encounter.ruleset for encounter in encounters)
    return Sheet(encounters, [_rules(context, ruleset, encounters) for ruleset in rulesets])


def _requests(context: Context, request: Request) -> Sequence[Request | MoraleError]:
    """Give a request for each encounter. Groups that are typed out, or a file with no encounter or room, make one."""
    lookup = MonsterLookup(context, context.ruleset)
    found: Sequence[Encounter | MoraleError]
    if request.groups:
        found = list(filter(None, map(lookup.encounter_of, request.groups)))
        if len(found) < len(request.groups):
            return [request]
    elif context.files:
        found = encounters_of(lookup.entries())
    elif not (found := [*lookup.library.encounters(), *lookup.library.encounter_problems()]):
        raise MoraleError(
            "there are no encounters to print; name some groups, or give a file of encounters with `files=`"
        )
    each = [
        one if isinstance(one, MoraleError) else replace(request_for(one), options=request.options) for one in found
    ]
    return each or [request]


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
    leader_falls = lost_fight.if_leader_falls(fight, group)
    if leader_falls and losses.leader == "standing" and leader_falls.trigger not in ids:
        yield SheetCheck(leader_falls)


def _as_losses_mount(referee: Referee, forecast: Forecast, group: Group, called: Sequence[str]) -> Iterator[DueCheck]:
    """The checks of a group that outlasts its side. Nobody knows who will fall, so each death is an average one."""
    fight, now = forecast.field.fight, forecast.field.circumstances(group)
    unit = referee.units(fight, group)[0]
    for deaths in range(now.losses.size):
        then = after_deaths(now, deaths, now.losses.hp * deaths // now.losses.size, gone=())
        due = referee.due_check(unit, then, () if deaths else called)
        if due is None:
            continue
        yield due
        if due.is_lost:
            return
        fight = referee.after_check(fight, due, holds=None)
        unit = referee.unit(fight, fight.group(group.name), unit.number)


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
