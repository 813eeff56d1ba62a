"""The exact chance of breaking in a lost fight, found by playing it with the referee over every roll."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import count, groupby, takewhile
from math import comb

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import limits
from morale_cli.engine import scales, triggers
from morale_cli.engine.rolls import Setup
from morale_cli.engine.situations import Addend, Choices
from morale_cli.engine.subjects import Subject
from morale_cli.errors import UsageError
from morale_cli.fight.casualties import Happening
from morale_cli.fight.forecast import DeathOrder, Forecast, rank_and_file
from morale_cli.fight.losses import Battlefield
from morale_cli.fight.model import FIRST_SIDE, Combatant, Fight, Group, MoraleState, Side, StoredMonster
from morale_cli.fight.referee import DueCheck, Referee
from morale_cli.rules.model import Ruleset, Rulesets

BAND_SIZE = 12
"""How many there are in a band for which no count is given. Every common share divides it."""

_ANYBODY = Combatant(120, 120)
_TOO_MANY_WAYS = "this fight can go in too many ways to work out exactly; ask about fewer groups"
_BROKEN = MoraleState("broken")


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

    def key(self) -> object:
        """Give all that tells this moment from another of the same fight."""
        return self.deaths_in, tuple((group.morale, group.combatants) for group in self.fight.groups)

    def progress(self) -> tuple[int, ...]:
        """Give figures that only grow as a fight goes on."""
        dead = wounds = out = 0
        for group in self.fight.groups:
            for one in group.combatants:
                dead += one.condition == "dead"
                wounds += one.max_hp - one.hp
                out += not group.is_fighting(one)
        return dead, wounds, not self.deaths_in, out


class LostFight:
    """One side loses its creatures one by one, in the order of its groups, with the leader last.

    A creature that checks for its own wounds is worn down by wounds before it dies.
    `choices` and `extra` are added to every check.
    """

    def __init__(self, referee: Referee, side: str, choices: Choices = (), extra: tuple[Addend, ...] = ()) -> None:
        self._referee = referee
        self._side = side
        self._choices = choices
        self._extra = extra

    def outlooks(self, start: Happening) -> dict[str, Outlook]:
        chances, at_the_outset = self.chances(start), Battlefield(start.fight)
        all_stages = cache(partial(self.stages, start))

        def stages_of(name: str) -> list[Stage]:
            return all_stages()[name]

        return {
            group.name: Outlook(
                len(group.combatants),
                partial(stages_of, group.name),
                self.if_leader_falls(at_the_outset, group),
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
            field = Battlefield(fight, moment.deaths_in)
            for due in self._due(moment, field):
                setup = self._set_up(moment.fight, due)
                if due.unit.group.name not in staged:
                    found[due.unit.group.name].append(self.stage(due, setup))
                staged.add(due.unit.group.name)
                fight = self._referee.after_check(fight, due, holds=not due.is_lost)
            moment = _Moment(fight) if staged else next((harmed for harmed, _ in self._next_harms(field)), None)
        return found

    def chances(self, start: Happening) -> dict[str, Fraction]:
        """Work out the chance that each group breaks, or that any of it does, before it is killed.

        Moments are played in the order of their losses, so that all the ways of reaching one are added up first.
        """
        broken: dict[str, Fraction] = defaultdict(Fraction)
        first = _Moment(start.fight, called=start.called, passing=start.moments)
        chances: dict[object, Fraction] = {None: Fraction(1)}
        waiting: list[tuple[tuple[int, ...], int, object, _Moment]] = [((), 0, None, first)]
        numbers = count(1)
        while waiting:
            _, _, key, moment = heapq.heappop(waiting)
            chance = chances.pop(key)
            for after, share in self._played(moment, chance, broken):
                key = after.key()
                if key not in chances:
                    heapq.heappush(waiting, (after.progress(), number := next(numbers), key, after))
                    if number > limits.ODDS_STATES:
                        raise UsageError(_TOO_MANY_WAYS)
                chances[key] = chances[key] + share if key in chances else share
        return broken

    def stage(self, due: DueCheck, setup: Setup) -> Stage:
        trigger, losses = due.triggers[-1], due.circumstances.losses
        text = self._referee.check.triggers[trigger].text
        if due.is_lost:
            trigger, text = f"{trigger}-again", f"{text} again"
        return Stage(trigger, text, setup, losses.out)

    def if_leader_falls(self, field: Battlefield, group: Group) -> Stage | None:
        """The check that the fall of a leader would bring at the outset, if these rules have one."""
        fight, now = field.fight, field.circumstances(group)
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

    def _due(self, moment: _Moment, field: Battlefield) -> list[DueCheck]:
        due = self._referee.due_checks(field, moment.called)
        of_this_side = [one for one in due if one.unit.group.side == self._side]
        return [replace(one, situations=one.situations + moment.passing) for one in of_this_side]

    def _set_up(self, fight: Fight, due: DueCheck) -> Setup:
        return self._referee.set_up(fight, due, self._choices, self._extra)

    def _played(
        self, moment: _Moment, chance: Fraction, broken: dict[str, Fraction]
    ) -> Iterator[tuple[_Moment, Fraction]]:
        """Give each way in which one round of checks can go, or else the next harm. Breaks are added to `broken`."""
        fight, field = moment.fight, Battlefield(moment.fight, moment.deaths_in)
        due = self._due(moment, field)
        if not due:
            yield from ((after, chance * share) for after, share in self._next_harms(field))
            return
        due_by_group = {name: list(checks) for name, checks in groupby(due, key=lambda one: one.unit.group.name)}
        may_break = {group.name for group in fight.groups if self._may_yet_break(group)}
        # Each way has the groups as they are after their checks, its chance, and whether any is left who may break.
        ways: list[tuple[tuple[Group, ...], Fraction, bool]] = [((), chance, not may_break.issubset(due_by_group))]
        for name, checks in due_by_group.items():
            is_the_last = may_break == {name}  # once it breaks, nothing is left to find out
            outcomes = []
            for group, share in self._outcomes(fight, checks, only_holding=is_the_last):
                holds = name in may_break and not _has_broken(group)
                if not holds and checks[0].circumstances.losses.dead:
                    group = _with_losses_alike(group)
                outcomes.append((group, share, holds))
            if name in may_break:
                broken[name] += chance * (1 - sum(share for _, share, holds in outcomes if holds))
            if len(ways) * len(outcomes) > limits.ODDS_STATES:
                raise UsageError(_TOO_MANY_WAYS)
            ways = [
                ((*groups, group), so_far * share, goes_on or holds)
                for groups, so_far, goes_on in ways
                for group, share, holds in outcomes
            ]
        yield from ((_Moment(fight.with_groups(*groups)), share) for groups, share, goes_on in ways if goes_on)

    def _may_yet_break(self, group: Group) -> bool:
        return group.side == self._side and group.anyone_fights() and not _has_broken(group)

    def _outcomes(self, fight: Fight, due: list[DueCheck], *, only_holding: bool) -> list[tuple[Group, Fraction]]:
        """List each way in which one group's checks can go. Neighbours who are alike are only a count."""
        group = due[0].unit.group
        if due[0].unit.number is None:
            return self._results(fight, due[0])
        ways = [(group, Fraction(1))]
        for _, run in groupby(due, key=lambda one: _sort_of(fight, group, one.unit.number or 1)):
            checks = list(run)
            numbers = [one.unit.number or 1 for one in checks]
            results = [(after.combatants[numbers[0] - 1], share) for after, share in self._results(fight, checks[0])]
            if only_holding:
                results = [(one, share) for one, share in results if one.morale != _BROKEN]
            ways = [
                (so_far.with_combatants(dict(zip(numbers, creatures, strict=True))), chance * share)
                for creatures, share in _shared_out(results, len(numbers))
                for so_far, chance in ways
            ]
            if len(ways) > limits.ODDS_STATES:
                raise UsageError(_TOO_MANY_WAYS)
        return ways

    def _results(self, fight: Fight, due: DueCheck) -> list[tuple[Group, Fraction]]:
        """List what one check can do to its group, each with its chance."""
        setup = self._set_up(fight, due)
        chart, final = setup.chart, setup.chart.chance("final")
        kinds: list[tuple[Fraction, bool | None, bool]] = [(Fraction(1), None, False)]
        if not setup.exempt or (due.is_lost and chart.breaks_on):
            kinds = [(1 - chart.p_hold, False, False), (chart.p_hold - final, True, False), (final, True, True)]
        results = []
        for share, holds, is_final in kinds:
            if share:
                group = self._referee.after_check(fight, due, holds=holds, final=is_final).group(due.unit.group.name)
                results.append((group.with_morale(due.unit.number, self._essentials), share))
        return results

    def _essentials(self, morale: MoraleState) -> MoraleState:
        """Forget what can no longer matter, so that moments which differ only in that are one."""
        if morale.state == "broken":
            return _BROKEN
        return replace(
            morale, passes=morale.passes if self._referee.check.passes else 0, fired=tuple(sorted(morale.fired))
        )

    def _next_harms(self, field: Battlefield) -> list[tuple[_Moment, Fraction]]:
        """List what the next wound or deaths that make anyone check may be. Give nothing if no check is left."""
        fight = field.fight
        groups = [group for group in fight.groups if group.side == self._side and field.fighting(group)]
        groups.sort(key=lambda group: bool(fight.leading_number(group)) and field.fighting(group) == 1)
        if not groups:
            return []
        if field.circumstances(groups[0]).losses.size == 1:
            return [(self._worn_down(fight, groups[0], 1), Fraction(1))]
        # Deaths go on up to the next creature that is worn down.
        lone = next((n for n, group in enumerate(groups) if field.circumstances(group).losses.size == 1), len(groups))
        order = [one for group in groups[:lone] for one in rank_and_file(fight, group)]
        group, number = order[0] if order else (groups[0], fight.leading_number(groups[0]) or 1)
        if self._minds_its_wounds(fight, group, number):
            return [(self._worn_down(fight, group, number), Fraction(1))]
        if not order:
            return [(_killed(fight, [(group, number)]), Fraction(1))]
        minding = {group.name for group in groups if self._minds_its_wounds(fight, group, None)}
        order = list(takewhile(lambda one: one[0].name not in minding, order))

        # Where creatures differ only in what came of their checks, any of them is as likely to be the next to die.
        most = 0
        for _, run in groupby(order, key=lambda one: (one[0].name, one[0].combatants[one[1] - 1].max_hp)):
            victims = list(run)
            sorts = Counter(group.combatants[number - 1] for group, number in victims)
            if len(sorts) > 1 and not most:
                first_of = {group.combatants[number - 1]: (group, number) for group, number in reversed(victims)}
                return [(_killed(fight, [first_of[sort]]), Fraction(n, len(victims))) for sort, n in sorts.items()]
            if len(sorts) > 1:
                break
            most += len(victims)
        for group in groups:
            if most == 1:
                break
            deaths = DeathOrder(field, group, order[:most])
            for unit in {unit.morale: unit for unit in self._referee.units(fight, group)}.values():
                if found := deaths.first_check(self._referee, unit):
                    most = min(most, found[0])
        # The last of them dies by itself, since a check at each death looks at that one alone.
        *earlier, last = order[:most]
        return [(_killed(_killed(fight, earlier).fight, [last]), Fraction(1))]

    def _minds_its_wounds(self, fight: Fight, group: Group, number: int | None) -> bool:
        """Tell whether a creature, or with no number any of a group, may check for its own wounds among allies."""
        is_single = self._referee.unit(fight, group, number).is_single
        concerning = self._referee.triggers_for(group, lone=False, single=is_single)
        return group.has_hp and any(trigger.of == "own-hit-points" for trigger in concerning.values())

    def _worn_down(self, fight: Fight, group: Group, number: int) -> _Moment:
        combatant = group.combatants[number - 1]
        damage = Forecast(self._referee, fight).least_wound_to_check(group, number)
        if damage is None:
            return _killed(fight, [(group, number)])
        return _Moment(fight.with_groups(group.with_combatants({number: replace(combatant, hp=combatant.hp - damage)})))


def with_hit_points(fight: Fight) -> Fight:
    """A lone creature whose hit points are not known gets some, so that it can be worn down."""
    field = Battlefield(fight)
    unknown = [group for group in fight.groups if not group.has_hp and field.circumstances(group).losses.size == 1]
    return fight.with_groups(*(replace(group, has_hp=True, combatants=(_ANYBODY,)) for group in unknown))


class Bands:
    """Works out the outlooks of bands of `BAND_SIZE` with no leader, or with `lone` those of single creatures.

    Monsters with the same plain check and the same triggers have the same outlook, which is why a long file is quick.
    """

    def __init__(self, rulesets: Rulesets, choices: Choices, extra: tuple[Addend, ...], *, lone: bool) -> None:
        self.choices = choices
        self.extra = extra
        self._rulesets = rulesets
        self._lone = lone
        self._known: dict[object, Outlook] = {}

    def outlook(self, ruleset: Ruleset, subject: Subject, plain: Setup) -> Outlook:
        """Give the outlook of a band of these. `plain` is its check with no losses."""
        monster, score = subject.monster, plain.score
        assert score is not None
        concerning = tuple(triggers.applying(scales.morale_of(ruleset), monster, subject.score.rank, self._lone))
        hp = monster.hit_points() if self._lone else None
        key = (ruleset, plain.chart, plain.choices, score.value, score.fixed, score.rank, concerning, hp)
        if key not in self._known:
            group = Group(
                name=monster.name,
                side=FIRST_SIDE,
                monster=StoredMonster(monster.name, monster.fields, monster.system),
                combatants=(Combatant(hp, hp) if hp else _ANYBODY,) * (1 if self._lone else BAND_SIZE),
                score=subject.score,
            )
            fight = Fight(ruleset=ruleset.name, sides=(Side(FIRST_SIDE),), groups=(group,))
            lost_fight = LostFight(Referee(ruleset, self._rulesets), FIRST_SIDE, self.choices, self.extra)
            self._known[key] = lost_fight.outlooks(Happening(fight))[group.name]
        return self._known[key]


def _sort_of(fight: Fight, group: Group, number: int) -> object:
    return group.combatants[number - 1], number == fight.leading_number(group)


def _shared_out(results: list[tuple[Combatant, Fraction]], size: int) -> Iterator[tuple[list[Combatant], Fraction]]:
    """Give each way in which some results can fall among this many alike creatures, with its chance."""
    if not results:
        return
    (first, share), *others = results
    if not others:
        yield [first] * size, share**size
        return
    for taken in range(size + 1):
        for rest, chance in _shared_out(others, size - taken):
            yield [first] * taken + rest, comb(size, taken) * share**taken * chance


def _killed(fight: Fight, victims: Sequence[tuple[Group, int]]) -> _Moment:
    numbers = defaultdict(list)
    for group, number in victims:
        numbers[group.name].append(number)
    for name, killed in numbers.items():
        group = fight.group(name)
        group = group.with_combatants({number: _dead(group.combatants[number - 1]) for number in killed})
        fight = fight.with_groups(_with_losses_alike(group))
    return _Moment(fight, tuple(numbers))


def _dead(combatant: Combatant) -> Combatant:
    return Combatant(0, combatant.max_hp, "dead")


def _with_losses_alike(group: Group) -> Group:
    """Forget how those of a group were lost, which tells no trigger anything more once its side has had a death.

    All of them are taken for dead, but for one who marks that some have broken while the rest still fight.
    """
    lost = {number: _dead(one) for number, one in group.numbered() if not group.is_fighting(one)}
    if len(lost) == len(group.combatants):
        return replace(group.with_combatants(lost), morale=MoraleState())
    if _has_broken(group):
        first = min(lost)
        lost[first] = replace(lost[first], morale=_BROKEN)
    return group.with_combatants(lost)


def _has_broken(group: Group) -> bool:
    return any(group.morale_of(combatant).state == "broken" for combatant in group.combatants)
