"""What each group knows of the fight: the losses that it counts, and which allies are still beside it."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import astuple, replace

from morale_cli.engine.scales import Score
from morale_cli.engine.triggers import LeaderState, Losses
from morale_cli.fight.model import EarlierLosses, Fight, Group


class Circumstances(Struct, frozen=True):
    """`allies` are the groups of the side that have someone fighting, and `packs` has how many fight in each pack."""

    losses: Losses
    allies: frozenset[str]
    packs: tuple[tuple[str, int], ...] = ()

    def left_in_pack(self, group: Group) -> int | None:
        return dict(self.packs).get(group.name)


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
    blood: int


Viewpoint = tuple[str, str, EarlierLosses]


def counts_losses_of(observer: Group, other: Group) -> bool:
    if observer.apart or other.apart:
        return observer.name == other.name
    return observer.side == other.side


def follows_leader_in(observer: Group, leading: Group) -> bool:
    """A group that stands apart cares for no leader outside it."""
    return observer.side == leading.side and (not observer.apart or observer.name == leading.name)


def viewpoint(group: Group) -> Viewpoint:
    """Groups with the same viewpoint have the same circumstances."""
    return group.side, group.name if group.apart else "", group.came_after


def is_a_pack(group: Group) -> bool:
    """Tell whether a group's score depends on how many of it are left."""
    return isinstance(group.score, Score) and any(other.pack for other in group.score.alternates)


class Battlefield:
    """A fight, counted up once. `deaths_in` names the groups in which the latest event killed someone."""

    def __init__(self, fight: Fight, deaths_in: Collection[str] = ()) -> None:
        self.fight = fight
        self._deaths_in = deaths_in
        self._tallies = {group.name: _tally(group) for group in fight.groups}
        self._circumstances: dict[Viewpoint, Circumstances] = {}

    def fighting(self, group: Group) -> int:
        """How many of a group are still fighting."""
        tally = self._tallies[group.name]
        return tally.size - tally.out

    def circumstances(self, group: Group) -> Circumstances:
        key = viewpoint(group)
        if key not in self._circumstances:
            side = [other for other in self.fight.groups if other.side == group.side]
            allies = frozenset(other.name for other in side if self.fighting(other))
            packs = tuple((other.name, self.fighting(other)) for other in side if is_a_pack(other))
            self._circumstances[key] = Circumstances(self._losses(group), allies, packs)
        return self._circumstances[key]

    def lost_so_far(self, group: Group) -> EarlierLosses:
        """Add up all that a group's side has lost, or the group itself if it stands apart."""
        tallies = [self._tallies[other.name] for other in self.fight.groups if counts_losses_of(group, other)]
        return EarlierLosses(
            out=sum(tally.out for tally in tallies),
            dead=sum(tally.dead for tally in tallies),
            hp=sum(tally.hp_lost for tally in tallies),
            blood=sum(tally.blood for tally in tallies),
        )

    def _losses(self, group: Group) -> Losses:
        """A group that came late counts only those who stood when it arrived."""
        counted = [other.name for other in self.fight.groups if counts_losses_of(group, other)]
        lost, earlier = self.lost_so_far(group), group.came_after
        hp_lost = lost.hp - earlier.hp
        return Losses(
            size=sum(self._tallies[name].size for name in counted) - earlier.out,
            hp=sum(self._tallies[name].hp for name in counted) - earlier.hp,
            out=lost.out - earlier.out,
            dead=lost.dead - earlier.dead,
            hp_lost=hp_lost,
            hp_out=hp_lost - (lost.blood - earlier.blood),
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


def with_recoveries_counted(fight: Fight) -> Fight:
    """Where earlier losses have been made good, as when a sleeper wakes, those who came later count them again."""
    latecomers = [group for group in fight.groups if group.came_after != EarlierLosses()]
    if not latecomers:
        return fight
    field = Battlefield(fight)
    for group in latecomers:
        still_lost = map(min, astuple(group.came_after), astuple(field.lost_so_far(group)))
        fight = fight.with_groups(replace(group, came_after=EarlierLosses(*still_lost)))
    return fight


def _tally(group: Group) -> _Tally:
    hp = fighting = hp_left = dead = blood = 0
    for combatant in group.combatants:
        hp += combatant.max_hp
        blood += combatant.fresh_wounds
        if group.is_fighting(combatant):
            fighting += 1
            hp_left += combatant.hp
        elif combatant.condition == "dead":
            dead += 1
    size = len(group.combatants)
    return _Tally(size=size, hp=hp, out=size - fighting, dead=dead, hp_lost=hp - hp_left, blood=blood)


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
    allies = now.allies - {victim.group} if victim.is_last else now.allies
    return Circumstances(losses, allies, _thinned(now, {victim.group: victim.was_fighting}))


def after_deaths(
    now: Circumstances, count: int, hp: int, gone: Collection[str], of_packs: Mapping[str, int]
) -> Circumstances:
    """The circumstances if this many of the rank and file, with these hit points, were to die.

    `gone` are the groups that this would wipe out, and `of_packs` has the deaths in each pack.
    """
    old = now.losses
    losses = replace(old, out=old.out + count, dead=old.dead + count, hp_lost=old.hp_lost + hp, fresh_death=count > 0)
    return Circumstances(losses, now.allies.difference(gone), _thinned(now, of_packs))


def _thinned(now: Circumstances, deaths: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
    return tuple((name, left - deaths.get(name, 0)) for name, left in now.packs)


def after_wound(now: Circumstances, damage: int) -> Circumstances:
    return replace(now, losses=replace(now.losses, hp_lost=now.losses.hp_lost + damage))
