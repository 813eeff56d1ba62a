"""The checks that could come next for each group. `Next:` is made of these, and it is a promise."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import inf
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.engine import triggers
from morale_cli.engine.rolls import Setup
from morale_cli.engine.triggers import Wounds
from morale_cli.fight import losses
from morale_cli.fight.losses import Battlefield, Circumstances, Victim, Viewpoint
from morale_cli.fight.model import Fight, Group
from morale_cli.fight.referee import DueCheck, Referee, Unit

Cause = Literal["deaths", "wound", "fall"]
"""Deaths among the rank and file, a wound, or the fall of one creature that matters, such as the leader."""


class Prospect(Struct, frozen=True, kw_only=True):
    """A check that is to come, and the least harm that would bring it."""

    cause: Cause
    amount: int = 1  # of deaths, or of hit points
    victim: str | None = None  # the group of whoever falls
    triggers: tuple[str, ...]
    setup: Setup


class DeathOrder:
    """Creatures in the order in which they will die, so that any number of deaths can be foreseen at once."""

    def __init__(self, field: Battlefield, observer: Group, order: Sequence[tuple[Group, int]]) -> None:
        self._now = field.circumstances(observer)
        counted = [losses.counts_losses_of(observer, group) for group, _ in order]
        hit_points = (group.combatants[n - 1].hp * counts for (group, n), counts in zip(order, counted, strict=True))
        self._deaths = [0, *accumulate(counted)]
        self._hit_points = [0, *accumulate(hit_points)]
        last_places = {group.name: place for place, (group, _) in enumerate(order, 1)}
        listed = dict.fromkeys(last_places, 0)
        for group, _ in order:
            listed[group.name] += 1
        self.gone_at = {
            name: place
            for name, place in last_places.items()
            if listed[name] == field.fighting(field.fight.group(name))
        }
        self.length = len(order)
        self._places_of_packs = {
            name: [place for place, (group, _) in enumerate(order, 1) if group.name == name]
            for name, _ in self._now.packs
        }

    def after(self, count: int) -> Circumstances:
        gone = [name for name, place in self.gone_at.items() if place <= count]
        of_packs = {name: bisect_right(places, count) for name, places in self._places_of_packs.items()}
        return losses.after_deaths(self._now, self._deaths[count], self._hit_points[count], gone, of_packs)

    def first_check(self, referee: Referee, unit: Unit) -> tuple[int, DueCheck] | None:
        """How many must die before this unit checks, if it lives to."""
        most = min(self.length, self.gone_at.get(unit.group.name, self.length + 1) - 1)
        if most >= 1 and (due := referee.due_check(unit, self.after(1))):
            return 1, due
        count = bisect_left(
            range(most + 1), True, lo=1, key=lambda n: referee.due_check(unit, self.after(n)) is not None
        )
        if count > most:
            return None
        due = referee.due_check(unit, self.after(count))
        return (count, due) if due else None


def rank_and_file(fight: Fight, group: Group) -> list[tuple[Group, int]]:
    """Those of a group who are fighting, without the leader, and with the most hurt first."""
    leader = fight.leading_number(group)
    fighting = [(one.hp - one.max_hp, n) for n, one in group.numbered() if n != leader and group.is_fighting(one)]
    return [(group, number) for _, number in sorted(fighting)]


def one_of_each_last(fight: Fight, groups: Sequence[Group]) -> list[tuple[Group, int]]:
    """An order of deaths that leaves someone of every group for as long as it can."""
    first, last = [], []
    for group in groups:
        members = rank_and_file(fight, group)
        kept = 0 if fight.leading_number(group) else 1
        first += members[: len(members) - kept]
        last += members[len(members) - kept :]
    return first + last


class Forecast:
    def __init__(self, referee: Referee, fight: Fight) -> None:
        self.field = Battlefield(fight)
        self._referee = referee
        self._fight = fight
        self._victims: dict[Viewpoint, dict[Circumstances, Victim]] = {}
        self._rows: dict[Viewpoint, DeathOrder] = {}
        self._deepest: dict[Viewpoint, int] = {}
        self._loss_triggers = [trigger for trigger in referee.check.triggers.values() if trigger.event == "loss"]

    def prospects(self, group: Group) -> list[Prospect]:
        """Each different check that one wound or one death would bring, or else the one that more deaths would."""
        now = self.field.circumstances(group)
        if not self.field.fighting(group):
            return []
        units = self._distinct_units(group)
        by_death = list(self._after_one_death(group, units))
        if not any(prospect.cause == "deaths" for prospect in by_death):
            by_death[:0] = self._after_more_deaths(group, units[0])
        by_wound = list(self._after_one_wound(group, units, now))
        ordinary = [prospect for prospect in by_death if prospect.cause == "deaths"]
        found: dict[object, Prospect] = {}
        for prospect in (*ordinary[:1], *by_wound, *by_death):
            found.setdefault((prospect.triggers[-1], prospect.setup.chart.breaks_on), prospect)
        counted = [self._as_its_trigger_counts(prospect, group, now) for prospect in found.values()]
        if counted and counted[0].cause == "wound":  # of those that are all in hit points, the nearest comes first
            counted.sort(key=lambda one: one.amount if one.cause == "wound" else inf)
        return counted

    def _as_its_trigger_counts(self, prospect: Prospect, group: Group, now: Circumstances) -> Prospect:
        """Where a trigger counts hit points, so does its prospect, since deaths are only one way to lose them."""
        trigger = self._referee.check.triggers[prospect.triggers[-1]]
        if prospect.cause != "deaths" or trigger.event != "loss" or trigger.of != "hit-points":
            return prospect
        if not all(other.has_hp for other in self._fight.groups if losses.counts_losses_of(group, other)):
            return prospect
        mark = triggers.least_to_reach(trigger.share, now.losses.hp, trigger.beyond)
        if trigger.again:
            mark += group.morale.lost_at_pass or 0
        return replace(prospect, cause="wound", amount=mark - now.losses.hp_lost)

    def least_wound_to_check(self, group: Group, number: int) -> int | None:
        """The least damage that makes one creature's next check due, if it can live through that."""
        unit, now = self._referee.unit(self._fight, group, number), self.field.circumstances(group)
        return next((damage for damage, _ in self._when_wounded(unit, now)), None)

    def _prospect(
        self, due: DueCheck | None, cause: Cause, amount: int = 1, victim: str | None = None
    ) -> list[Prospect]:
        """The prospect of a check, unless there is no check or nobody would roll it."""
        if due is None:
            return []
        setup = self._referee.set_up(self._fight, due)
        if self._referee.exemption(self._fight, due.unit.group, due.circumstances):
            return []
        return [Prospect(cause=cause, amount=amount, victim=victim, triggers=due.triggers, setup=setup)]

    def _distinct_units(self, group: Group) -> list[Unit]:
        """The group, and one creature of each sort that might check alone."""
        referee = self._referee
        if not referee.checks_members_alone(group) and not (group.each and len(group.combatants) > 1):
            return [referee.unit(self._fight, group)]
        leader = self._fight.leading_number(group)
        sorts = {(one, n == leader): n for n, one in group.numbered() if group.is_fighting(one)}
        alone = [referee.unit(self._fight, group, number) for number in sorts.values()]
        return alone if group.each else [referee.unit(self._fight, group), *alone]

    def _after_one_death(self, group: Group, units: Sequence[Unit]) -> Iterator[Prospect]:
        as_a_pack = self._referee.by_numbers(group, self.field.circumstances(group))
        for then, victim in self._possible_deaths(group).items():
            if group.name not in then.allies:
                continue
            is_ordinary = victim.is_counted and victim.was_fighting and not victim.is_leader and not victim.is_last
            breaks_up_the_pack = self._referee.by_numbers(group, then) != as_a_pack
            for unit in units:
                due = self._referee.due_check(unit, then)
                if is_ordinary and not breaks_up_the_pack:
                    yield from self._prospect(due, "deaths")
                else:
                    yield from self._prospect(due, "fall", victim=victim.group)

    def _possible_deaths(self, observer: Group) -> dict[Circumstances, Victim]:
        """Each different way in which one death could leave things, with a creature whose death would."""
        key = losses.viewpoint(observer)
        if key not in self._victims:
            now = self.field.circumstances(observer)
            marks = self._marks_in_hit_points(now)
            distinct: dict[Victim, Victim] = {}
            for group in self._fight.groups:
                for number in self._one_of_each_sort(group, marks):
                    victim = self.field.victim(observer, group, number)
                    # Its group matters only if it is the last of it, or if that is a pack.
                    matters = victim.is_last or losses.is_a_pack(group)
                    effect = replace(victim, hp=bisect_right(marks, victim.hp), group=group.name if matters else "")
                    distinct.setdefault(effect, victim)
            self._victims[key] = {}
            for victim in distinct.values():
                self._victims[key].setdefault(losses.after_death(now, victim), victim)
        return self._victims[key]

    def _marks_in_hit_points(self, now: Circumstances) -> Sequence[int]:
        """The further losses of hit points at which a trigger is met. Deaths between two of them are all alike."""
        of_hit_points = [trigger for trigger in self._loss_triggers if trigger.of == "hit-points"]
        if any(trigger.again for trigger in of_hit_points):  # its mark is different for each group
            return range(now.losses.hp)
        shares = (triggers.least_to_reach(trigger.share, now.losses.hp, trigger.beyond) for trigger in of_hit_points)
        return sorted(share - now.losses.hp_lost for share in shares)

    def _one_of_each_sort(self, group: Group, marks: Sequence[int]) -> list[int]:
        """Creatures whose deaths would differ, with the rank and file first."""
        leader = self._fight.leading_number(group)
        sorts = {
            (not group.is_fighting(one), number == leader, bisect_right(marks, one.hp)): number
            for number, one in group.numbered()
            if one.condition != "dead"
        }
        return [sorts[sort] for sort in sorted(sorts)]

    def _after_more_deaths(self, group: Group, unit: Unit) -> list[Prospect]:
        key = losses.viewpoint(group)
        counted = [other for other in self._fight.groups if losses.counts_losses_of(group, other)]
        if key not in self._rows:
            self._rows[key] = DeathOrder(self.field, group, one_of_each_last(self._fight, counted))
        found = self._rows[key].first_check(self._referee, unit)
        if found is None and len(counted) > 1:  # it may yet check, if it is the last to be left
            order = [one for other in counted if other is not group for one in rank_and_file(self._fight, other)]
            row = DeathOrder(self.field, group, order + rank_and_file(self._fight, group))
            found = row.first_check(self._referee, unit)
        return self._prospect(found[1], "deaths", found[0]) if found else []

    def _after_one_wound(self, group: Group, units: Sequence[Unit], now: Circumstances) -> Iterator[Prospect]:
        if now.losses.size > 1:
            deepest = self._deepest_wound(group)
            for damage in self._damages(now, None, units[0], deepest):
                for unit in units:
                    yield from self._prospect(
                        self._referee.due_check(unit, losses.after_wound(now, damage)), "wound", damage
                    )
        for unit in units:
            for damage, due in self._when_wounded(unit, now):
                yield from self._prospect(due, "wound", damage)

    def _when_wounded(self, unit: Unit, now: Circumstances) -> Iterator[tuple[int, DueCheck]]:
        """The checks that a wound to this very creature could bring, each with the least damage that does."""
        wounds = unit.wounds
        if wounds is None:
            return
        for damage in self._damages(now, wounds, unit, self._survivable(wounds.max_hp - wounds.lost)):
            hurt = replace(unit, wounds=replace(wounds, lost=wounds.lost + damage))
            if due := self._referee.due_check(hurt, losses.after_wound(now, damage)):
                yield damage, due

    def _deepest_wound(self, observer: Group) -> int:
        """The most damage that anyone whom this group counts could take, and live."""
        key = losses.viewpoint(observer)
        if key not in self._deepest:
            counted = [one for one in self._fight.groups if one.has_hp and losses.counts_losses_of(observer, one)]
            hit_points = [one.hp for group in counted for one in group.combatants if group.is_fighting(one)]
            self._deepest[key] = self._survivable(max(hit_points, default=0))
        return self._deepest[key]

    def _survivable(self, hp: int) -> int:
        return hp if self._referee.check.stands_at_zero else hp - 1

    def _damages(self, now: Circumstances, wounds: Wounds | None, unit: Unit, most: int) -> list[int]:
        """One point of damage, and each amount that just reaches a trigger's share of hit points."""
        counts = [(now.losses.hp_lost, now.losses.hp)]
        if wounds:
            counts.append((wounds.lost, wounds.max_hp))
        damages = {1}
        for trigger in self._loss_triggers:
            for lost, whole in counts:
                share = triggers.least_to_reach(trigger.share, whole, trigger.beyond)
                damages.add(share - lost)
                if trigger.again and unit.morale.lost_at_pass is not None:
                    damages.add(unit.morale.lost_at_pass + share - lost)
        return sorted(damage for damage in damages if 1 <= damage <= most)
