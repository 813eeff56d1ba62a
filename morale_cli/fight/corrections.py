"""Putting a fight right: a figure that was wrong, a creature that was never there, a new leader.

A correction calls no check, and none comes later for what it changed.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight import events
from morale_cli.fight.arrivals import without_old_leaders
from morale_cli.fight.casualties import Happening, singled_out
from morale_cli.fight.losses import with_recoveries_counted
from morale_cli.fight.model import Combatant, Fight, Group, Member, Side
from morale_cli.fight.referee import Referee
from morale_cli.fight.targeting import Chosen, FightNames, Reach
from morale_cli.grammar.requests import Target

ANYONE = Reach(
    precedence=lambda _, combatant: 0 if combatant.is_present else 1, by_number=lambda _: True, spares_leader=False
)
"""A correction reaches the dead too, though the living come first."""


def settled(referee: Referee, fight: Fight) -> Fight:
    """Give a fight that has been corrected, with no check due for that."""
    return referee.with_nothing_due(with_recoveries_counted(fight))


def changed(chosen: Chosen, change: Callable[[Combatant], Combatant]) -> Group:
    """Give a group after the same change to each of those who were chosen."""
    return chosen.group.with_combatants({n: change(chosen.group.combatants[n - 1]) for n in chosen.numbers})


def with_hit_points(chosen: Chosen, hp: int | None, max_hp: int | None, *, stands_at_zero: bool) -> Group:
    """Give some creatures other hit points, another maximum, or both. One that is unhurt stays so at a new maximum.

    One that is dead comes back only if it was singled out, and not with the whole of its group.
    """
    group = chosen.group
    if not group.has_hp and len(chosen.numbers) < len(group.combatants):
        example = f"set all {group.name.lower()} hp 6"
        raise MoraleError(f"the hit points of {group.name} are not known; give them for all, as in '{example}'")
    if hp is not None and max_hp is not None and hp > max_hp:
        raise UsageError(f"`hp=` {hp} is more than `max=` {max_hp}")

    def change(one: Combatant) -> Combatant:
        most = max_hp or max(one.max_hp, hp or 0)
        left = most if one.hp == one.max_hp else min(one.hp, most)
        stays_dead = one.condition == "dead" and chosen.is_whole
        if stays_dead:
            left = 0
        elif hp is not None:
            left = hp
        condition = one.condition
        if left == 0 and not stands_at_zero:
            condition = "dead"
        elif hp is not None and condition == "dead" and group.has_hp and not stays_dead:
            condition = "standing"
        old_wounds = max(0, most - left - one.fresh_wounds)
        return replace(one, hp=left, max_hp=most, condition=condition, old_wounds=old_wounds)

    return replace(changed(chosen, change), has_hp=True)


def remove(fight: Fight, targets: Sequence[Target]) -> Happening:
    """Take out creatures that were never there. They are no loss, and the others keep their numbers."""
    happened = []
    for chosen in FightNames(fight).choose(_last_first(fight, targets), ANYONE):
        happened.append(events.Removed(chosen.group.name, singled_out(chosen.group, chosen.numbers)))
        fight = _without(fight, chosen)
    if not fight.groups:
        raise MoraleError("that would leave nobody in the fight; 'undo' takes back its start, and 'end' ends it")
    names = {group.name for group in fight.groups}
    sides = tuple(side for side in fight.sides if any(group.side == side.name for group in fight.groups))
    last_checks = tuple(record for record in fight.last_checks if record.group in names)
    return Happening(replace(fight, sides=sides, last_checks=last_checks), happened)


def _last_first(fight: Fight, targets: Sequence[Target]) -> list[Target]:
    """`remove 2 goblins` means two that nothing has happened to, from the highest number down."""
    names, found = FightNames(fight), []
    for target in targets or [Target()]:
        if target.numbers or target.all or not names.is_a_group(target.name):
            found.append(target)
            continue
        group = names.group(target.name)
        if (target.count or 1) > len(group.combatants):
            raise MoraleError(f"{group.name} has only {len(group.combatants)}")
        leader = fight.leading_number(group)
        order = sorted(
            (n == leader, not group.is_fighting(one), one.max_hp - one.hp, -n) for n, one in group.numbered()
        )
        found.append(Target(group.name, group.all_shown(-key[-1] for key in order[: target.count or 1])))
    return found


def _without(fight: Fight, chosen: Chosen) -> Fight:
    group = chosen.group
    kept = [number for number, _ in group.numbered() if number not in chosen.numbers]
    if leader := fight.leading_number(group):
        fight = _led_by(fight, group.side, Member(group.name, kept.index(leader) + 1) if leader in kept else None)
    if not kept:
        return replace(fight, groups=tuple(other for other in fight.groups if other.name != group.name))
    removed = tuple(sorted((*group.removed, *group.all_shown(chosen.numbers))))
    group = replace(group, combatants=tuple(group.combatants[number - 1] for number in kept), removed=removed)
    if len(kept) == 1:  # a group of one has no morale apart from that creature's
        (last,) = group.combatants
        group = replace(group, morale=group.morale_of(last), combatants=(replace(last, morale=None),))
    return fight.with_groups(group)


def name_leader(referee: Referee, fight: Fight, targets: Sequence[Target]) -> Happening:
    """Make one creature the leader of its side. Of a group, it is the one with the most hit points."""
    if not targets:
        raise UsageError("say who leads")
    able = Reach(
        precedence=lambda group, one: 0 if group.is_fighting(one) else None, means_whole_group=True, wanted="fighting"
    )
    chosen, *others = FightNames(fight).choose(targets, able)
    if others or (len(chosen.numbers) > 1 and not targets[0].is_bare):
        raise UsageError("a side has one leader; name one creature")
    group = chosen.group
    number = max(sorted(chosen.numbers), key=lambda n: group.combatants[n - 1].hp)
    if not group.is_fighting(group.combatants[number - 1]):
        raise MoraleError(f"{group.label(number)} is not fighting, and so cannot lead")
    after = without_old_leaders(referee, fight, _led_by(fight, group.side, Member(group.name, number)))
    return Happening(after, [events.TookTheLead(group.label(number), group.side)])


def _led_by(fight: Fight, side: str, leader: Member | None) -> Fight:
    return replace(fight, sides=tuple(Side(side, leader) if one.name == side else one for one in fight.sides))
