"""The exact chance of breaking in a lost fight, found by playing it with the referee over every roll."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import limits
from morale_cli.campaign.fight.casualties import Happening
from morale_cli.campaign.fight.forecast import DeathRow, Forecast, rank_and_file
from morale_cli.campaign.fight.losses import Battlefield
from morale_cli.campaign.fight.model import FIRST_SIDE, Combatant, Fight, Group, Side
from morale_cli.campaign.fight.referee import DueCheck, Referee
from morale_cli.campaign.stored import StoredMonster
from morale_cli.engine import scales, triggers
from morale_cli.engine.rolls import Setup
from morale_cli.engine.situations import Addend, Choices
from morale_cli.engine.subjects import Subject
from morale_cli.errors import UsageError
from morale_cli.rules.model import Ruleset, Rulesets

BAND_SIZE = 12
"""How many there are in a band for which no count is given. Every common share divides it."""

_ANYBODY = Combatant(120, 120)
_MOST_BANDS_KEPT = 4096
_bands: dict[object, "Outlook"] = {}


class Stage(Struct, frozen=True):
    """One check of a fight that goes on being lost, with how many were out by then."""

    trigger: str
    text: str
    setup: Setup
    out: int = 0


class Outlook(Struct, frozen=True, dict=True):
    """What lies ahead for a group of this `count`: its checks if it holds at each, and the chance that it does not."""

    count: int
    find_stages: Callable[[], Sequence[Stage]]  # a table of chances alone never needs them
    leader_falls: Stage | None
    p_break: Fraction

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        return tuple(self.find_stages())


class _Moment(Struct, frozen=True):
    """A fight with checks still to be made in it."""

    fight: Fight
    deaths_in: tuple[str, ...] = ()
    called: dict[str, tuple[str, ...]] = {}
    passing: Choices = ()  # situations that count for these checks alone


class LostFight:
    """One side loses its creatures one by one, in the order of its groups, with the leader last.

    A creature that counts only its own losses is worn down by wounds before it dies.
    `choices` and `extra` are added to every check.
    """

    def __init__(self, referee: Referee, side: str, choices: Choices = (), extra: tuple[Addend, ...] = ()) -> None:
        self._referee = referee
        self._side = side
        self._choices = choices
        self._extra = extra
        self._branches = 0

    def outlooks(self, start: Happening) -> dict[str, Outlook]:
        chances = self.chances(start)
        all_stages = cache(partial(self.stages, start))

        def stages_of(name: str) -> list[Stage]:
            return all_stages()[name]

        return {
            group.name: Outlook(
                len(group.combatants),
                partial(stages_of, group.name),
                self.if_leader_falls(start.fight, group),
                chances[group.name],
            )
            for group in start.fight.groups
            if group.side == self._side
        }

    def stages(self, start: Happening) -> dict[str, list[Stage]]:
        """The checks of each group, if it holds at all of them."""
        found = defaultdict(list)
        moment: _Moment | None = _Moment(start.fight, called=start.called, passing=start.moments)
        while moment:
            fight = moment.fight
            staged = set()
            for due in self._due(moment):
                setup = self._set_up(moment.fight, due)
                if due.unit.group.name not in staged:
                    found[due.unit.group.name].append(self.stage(due, setup))
                staged.add(due.unit.group.name)
                fight = self._referee.after_check(fight, due, holds=not due.is_lost)
            moment = _Moment(fight) if staged else self._next_harm(fight)
        return found

    def chances(self, start: Happening) -> dict[str, Fraction]:
        """The chance that each group breaks, or that any of it does, before it is killed."""
        broken: dict[str, Fraction] = defaultdict(Fraction)
        waiting = [(_Moment(start.fight, called=start.called, passing=start.moments), Fraction(1))]
        while waiting:
            moment, chance = waiting.pop()
            waiting.extend(self._played(moment, chance, broken))
        return broken

    def stage(self, due: DueCheck, setup: Setup) -> Stage:
        trigger, losses = due.triggers[-1], due.circumstances.losses
        text = self._referee.check.triggers[trigger].text
        if due.is_lost:
            trigger, text = f"{trigger}-again", f"{text} again"
        return Stage(trigger, text, setup, losses.out)

    def if_leader_falls(self, fight: Fight, group: Group) -> Stage | None:
        """The check that the fall of a leader would bring at the outset, if these rules have one."""
        now = Battlefield(fight).circumstances(group)
        unit = self._referee.unit(fight, group)
        if now.losses.size == 1 or (unit.is_single and fight.leading_number(group)):
            return None
        unit = replace(unit, morale=replace(unit.morale, fired=tuple(self._referee.met_triggers(unit, now))))
        leader = fight.leader_of(group.side)
        allies = (
            now.allies - {leader.group} if leader and len(fight.group(leader.group).combatants) == 1 else now.allies
        )
        due = self._referee.due_check(unit, replace(now, losses=replace(now.losses, leader="killed"), allies=allies))
        return self.stage(due, self._set_up(fight, due)) if due else None

    def _due(self, moment: _Moment) -> list[DueCheck]:
        due = self._referee.due_checks(Battlefield(moment.fight, moment.deaths_in), moment.called)
        of_this_side = [one for one in due if one.unit.group.side == self._side]
        return [replace(one, situations=one.situations + moment.passing) for one in of_this_side]

    def _set_up(self, fight: Fight, due: DueCheck) -> Setup:
        return self._referee.set_up(fight, due, self._choices, self._extra)

    def _played(
        self, moment: _Moment, chance: Fraction, broken: dict[str, Fraction]
    ) -> Iterator[tuple[_Moment, Fraction]]:
        """Each way in which one round of checks can go, or else the next harm. Breaks are added to `broken`."""
        due = self._due(moment)
        if not due:
            if harmed := self._next_harm(moment.fight):
                yield harmed, chance
            return
        branches = [(moment.fight, chance)]
        for one in due:
            setup = self._set_up(moment.fight, one)
            branches = [
                after for fight, share in branches for after in self._outcomes(fight, share, one, setup, broken)
            ]
            self._branches += len(branches)
            if self._branches > limits.ODDS_BRANCHES:
                raise UsageError("this fight can go in too many ways to work out exactly; ask about fewer groups")
        yield from ((_Moment(fight), share) for fight, share in branches)

    def _outcomes(
        self, fight: Fight, chance: Fraction, due: DueCheck, setup: Setup, broken: dict[str, Fraction]
    ) -> Iterator[tuple[Fight, Fraction]]:
        referee, chart, name = self._referee, setup.chart, due.unit.group.name
        if setup.exempt and not (due.is_lost and chart.breaks_on):
            yield referee.after_check(fight, due, holds=None), chance
            return
        final = chart.chance("final")
        for share, holds, is_final in [
            (1 - chart.p_hold, False, False),
            (chart.p_hold - final, True, False),
            (final, True, True),
        ]:
            if share:
                if not holds and not _has_broken(fight.group(name)):
                    broken[name] += chance * share
                yield referee.after_check(fight, due, holds=holds, final=is_final), chance * share

    def _next_harm(self, fight: Fight) -> _Moment | None:
        """The fight after the next wound or deaths that make anyone check, or None if there are no more checks."""
        field = Battlefield(fight)
        groups = [group for group in fight.groups if group.side == self._side and field.fighting(group)]
        groups.sort(key=lambda group: bool(fight.leading_number(group)) and field.fighting(group) == 1)
        if not groups:
            return None
        if field.circumstances(groups[0]).losses.size == 1:
            return self._worn_down(fight, groups[0])
        # Deaths go on up to the next creature that is worn down.
        lone = next((n for n, group in enumerate(groups) if field.circumstances(group).losses.size == 1), len(groups))
        order = [one for group in groups[:lone] for one in rank_and_file(fight, group)]
        if not order:
            return _killed(fight, [(groups[0], fight.leading_number(groups[0]) or 1)])
        counts = [len(order)]
        for group in groups:
            row = DeathRow(field, group, order)
            counts += [
                found[0]
                for unit in self._referee.units(fight, group)
                if (found := row.first_check(self._referee, unit))
            ]
        # The last of them dies by itself, since a check at each death looks at that one alone.
        *earlier, last = order[: min(counts)]
        return _killed(_killed(fight, earlier).fight, [last])

    def _worn_down(self, fight: Fight, group: Group) -> _Moment:
        (combatant,) = group.combatants
        damage = Forecast(self._referee, fight).least_wound_to_check(group)
        if damage is None:
            return _killed(fight, [(group, 1)])
        return _Moment(fight.with_groups(group.with_combatants({1: replace(combatant, hp=combatant.hp - damage)})))


def with_hit_points(fight: Fight) -> Fight:
    """A lone creature whose hit points are not known gets some, so that it can be worn down."""
    field = Battlefield(fight)
    unknown = [group for group in fight.groups if not group.has_hp and field.circumstances(group).losses.size == 1]
    return fight.with_groups(*(replace(group, has_hp=True, combatants=(_ANYBODY,)) for group in unknown))


def of_a_band(
    ruleset: Ruleset,
    rulesets: Rulesets,
    subject: Subject,
    plain: Setup,
    choices: Choices,
    extra: tuple[Addend, ...],
    *,
    lone: bool,
) -> Outlook:
    """The outlook of a band of `BAND_SIZE` with no leader, or of one creature. `plain` is its check with no losses.

    Monsters with the same plain check and the same triggers have the same outlook, which is why a long file is quick.
    """
    check, score = scales.morale_of(ruleset), plain.score
    assert score is not None
    concerning = tuple(triggers.applying(check, subject.monster, subject.score.rank, lone))
    hp = subject.monster.hit_points() if lone else None
    key = (plain.chart, plain.choices, extra, score.value, score.fixed, score.rank, concerning, ruleset, lone, hp)
    if key not in _bands:
        if len(_bands) > _MOST_BANDS_KEPT:
            _bands.clear()
        monster = subject.monster
        group = Group(
            name=monster.name,
            side=FIRST_SIDE,
            monster=StoredMonster(monster.name, monster.fields, monster.system),
            combatants=(Combatant(hp, hp) if hp else _ANYBODY,) * (1 if lone else BAND_SIZE),
            score=subject.score,
        )
        fight = Fight(ruleset=ruleset.name, sides=(Side(FIRST_SIDE),), groups=(group,))
        _bands[key] = LostFight(Referee(ruleset, rulesets), FIRST_SIDE, choices, extra).outlooks(Happening(fight))[
            group.name
        ]
    return _bands[key]


def _killed(fight: Fight, victims: Sequence[tuple[Group, int]]) -> _Moment:
    numbers = defaultdict(list)
    for group, number in victims:
        numbers[group.name].append(number)
    for name, killed in numbers.items():
        group = fight.group(name)
        dead = {number: replace(group.combatants[number - 1], condition="dead") for number in killed}
        fight = fight.with_groups(group.with_combatants(dead))
    return _Moment(fight, tuple(numbers))


def _has_broken(group: Group) -> bool:
    return any(group.morale_of(combatant).state == "broken" for combatant in group.combatants)
