"""What each group knows of the fight: the losses that it counts, and which allies are still beside it."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.engine.triggers import LeaderState, Losses
from morale_cli.fight.model import Fight, Group


class Circumstances(Struct, frozen=True):
    """`allies` are the groups of the side that have someone fighting."""

    losses: Losses
    allies: frozenset[str]


class Victim(Struct, frozen=True, kw_only=True):
    """A creature that might be the next to die, as one group would see that death."""

    group: str
    hp: int = 1
    is_counted: bool = True  # among that group's losses
    is_enemy: bool = False
    was_fighting: bool = True
    is_leader: bool = False
    is_last: bool = False  # of its own group


class _Tally(Struct, frozen=True):
    size: int
    hp: int
    out: int
    dead: int
    hp_lost: int


def counts_losses_of(observer: Group, other: Group) -> bool:
    if observer.apart or other.apart:
        return observer.name == other.name
    return observer.side == other.side


def follows_leader_in(observer: Group, leading: Group) -> bool:
    """A group that stands apart cares for no leader outside it."""
    return observer.side == leading.side and (not observer.apart or observer.name == leading.name)


def viewpoint(group: Group) -> tuple[str, str]:
    """Groups with the same viewpoint have the same circumstances."""
    return group.side, group.name if group.apart else ""


class Battlefield:
    """A fight, counted up once. `deaths_in` names the groups in which the latest event killed someone."""

    def __init__(self, fight: Fight, deaths_in: Collection[str] = ()) -> None:
        self.fight = fight
        self._deaths_in = deaths_in
        self._tallies = {group.name: _tally(group) for group in fight.groups}
        self._circumstances: dict[tuple[str, str], Circumstances] = {}

    def fighting(self, group: Group) -> int:
        """How many of a group are still fighting."""
        tally = self._tallies[group.name]
        return tally.size - tally.out

    def circumstances(self, group: Group) -> Circumstances:
        key = viewpoint(group)
        if key not in self._circumstances:
            side = [other for other in self.fight.groups if other.side == group.side]
            allies = frozenset(other.name for other in side if self.fighting(other))
            self._circumstances[key] = Circumstances(self._losses(group), allies)
        return self._circumstances[key]

    def _losses(self, group: Group) -> Losses:
        counted = [other.name for other in self.fight.groups if counts_losses_of(group, other)]
        tallies = [self._tallies[name] for name in counted]
        return Losses(
            size=sum(tally.size for tally in tallies),
            hp=sum(tally.hp for tally in tallies),
            out=sum(tally.out for tally in tallies),
            dead=sum(tally.dead for tally in tallies),
            hp_lost=sum(tally.hp_lost for tally in tallies),
            leader=self._leader_state(group),
            enemy_losses=any(self._tallies[other.name].out for other in self.fight.groups if other.side != group.side),
            fresh_death=any(name in self._deaths_in for name in counted),
        )

    def _leader_state(self, group: Group) -> LeaderState:
        """A leader who has fled, broken or surrendered counts as killed."""
        leader = self.fight.leader_of(group.side)
        if leader is None or leader.number is None:
            return "none"
        leading = self.fight.group(leader.group)
        if not follows_leader_in(group, leading):
            return "none"
        combatant = leading.combatants[leader.number - 1]
        if leading.is_fighting(combatant):
            return "standing"
        return "down" if combatant.condition == "down" else "killed"

    def victim(self, observer: Group, group: Group, number: int) -> Victim:
        combatant = group.combatants[number - 1]
        was_fighting = group.is_fighting(combatant)
        return Victim(
            group=group.name,
            hp=combatant.hp,
            is_counted=counts_losses_of(observer, group),
            is_enemy=group.side != observer.side,
            was_fighting=was_fighting,
            is_leader=number == self.fight.leading_number(group) and follows_leader_in(observer, group),
            is_last=was_fighting and self.fighting(group) == 1,
        )


def _tally(group: Group) -> _Tally:
    hp = fighting = hp_left = dead = 0
    for combatant in group.combatants:
        hp += combatant.max_hp
        if group.is_fighting(combatant):
            fighting += 1
            hp_left += combatant.hp
        elif combatant.condition == "dead":
            dead += 1
    size = len(group.combatants)
    return _Tally(size=size, hp=hp, out=size - fighting, dead=dead, hp_lost=hp - hp_left)


def after_death(now: Circumstances, victim: Victim) -> Circumstances:
    """The circumstances if this creature were to die."""
    losses = now.losses
    if victim.is_enemy:
        return replace(now, losses=replace(losses, enemy_losses=True))
    if victim.is_leader:
        losses = replace(losses, leader="killed")
    if victim.is_counted:
        losses = replace(losses, dead=losses.dead + 1, fresh_death=True)
        if victim.was_fighting:
            losses = replace(losses, out=losses.out + 1, hp_lost=losses.hp_lost + victim.hp)
    return Circumstances(losses, now.allies - {victim.group} if victim.is_last else now.allies)


def after_deaths(now: Circumstances, count: int, hp: int, gone: Collection[str]) -> Circumstances:
    """The circumstances if this many of the rank and file, with these hit points, were to die."""
    old = now.losses
    losses = replace(old, out=old.out + count, dead=old.dead + count, hp_lost=old.hp_lost + hp, fresh_death=count > 0)
    return Circumstances(losses, now.allies.difference(gone))


def after_wound(now: Circumstances, damage: int) -> Circumstances:
    return replace(now, losses=replace(now.losses, hp_lost=now.losses.hp_lost + damage))
