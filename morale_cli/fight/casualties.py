"""What happens to the creatures of a fight: damage, healing, death, sleep and flight."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.engine.situations import Choices
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight import events
from morale_cli.fight.events import Casualty, FightEvent, Strength
from morale_cli.fight.model import Combatant, Condition, Fight, Group
from morale_cli.fight.targeting import Chosen, FightNames, Reach
from morale_cli.grammar.requests import Target


class Happening(Struct, frozen=True):
    """A fight after something has happened, and before any check that this calls for."""

    fight: Fight
    events: Sequence[FightEvent] = ()
    called: dict[str, tuple[str, ...]] = {}  # for each group, the triggers that the GM has called
    moments: Choices = ()  # situations that count for those checks alone


def strength(group: Group) -> Strength:
    """Count those of a group who stand."""
    return Strength(group.name, group.standing(), len(group.combatants), group.state())


def _fighters_first(group: Group, combatant: Combatant) -> int | None:
    """Those who fight, then those who have broken or surrendered, then the sleeping."""
    if combatant.condition == "standing":
        return 0 if group.is_fighting(combatant) else 1
    return 2 if combatant.condition == "down" else None


def _standing_only(group: Group, combatant: Combatant) -> int | None:
    return _fighters_first(group, combatant) if combatant.condition == "standing" else None


def _runners_first(group: Group, combatant: Combatant) -> int | None:
    if combatant.condition != "standing":
        return None
    return 0 if group.morale_of(combatant).state == "broken" else 1


_REACHES: dict[Condition, Reach] = {
    "dead": Reach(precedence=_fighters_first, by_number=lambda combatant: combatant.condition != "dead"),
    "down": Reach(
        precedence=_standing_only, wanted="standing", by_number=lambda combatant: combatant.condition == "standing"
    ),
    "fled": Reach(
        precedence=_runners_first, wanted="standing", by_number=lambda combatant: combatant.condition == "standing"
    ),
}
TO_HIT = Reach(
    precedence=_fighters_first, by_number=lambda combatant: combatant.condition != "dead", spares_leader=False
)
_TO_HEAL = Reach(
    precedence=lambda _, combatant: 0 if combatant.is_present else None, by_number=lambda _: True, spares_leader=False
)
_TO_WAKE = Reach(
    precedence=lambda _, combatant: 0 if combatant.condition == "down" else None,
    by_number=lambda _: True,
    wanted="down",
)


def take_out(fight: Fight, targets: Sequence[Target], condition: Condition) -> Happening:
    """Kill, disable or put to flight. Of a group, the most hurt go first, and the leader last."""
    happened = []
    for chosen in FightNames(fight).choose(targets, _REACHES[condition]):
        group = chosen.group
        group = group.with_combatants(
            {n: replace(group.combatants[n - 1], condition=condition) for n in chosen.numbers}
        )
        fight = fight.with_groups(group)
        happened.append(events.TakenOut(strength(group), group.all_shown(chosen.numbers), condition))
    return Happening(fight, happened)


def hit(
    fight: Fight,
    targets: Sequence[Target],
    damage: int,
    saved: Sequence[Sequence[Target]],
    *,
    resisted: bool,
    stands_at_zero: bool,
) -> Happening:
    """Deal the same damage to each target, and half of it, rounded down, to those who saved. Resistance halves that."""
    names = FightNames(fight)
    struck = names.choose(targets, TO_HIT)
    halved = _who_saved(names, struck, saved)
    happened = []
    for chosen in struck:
        group = chosen.group
        require_hit_points(group)
        points = {n: damage // 2 if (group.name, n) in halved else damage for n in sorted(chosen.numbers)}
        if resisted:
            points = {n: amount // 2 for n, amount in points.items()}
        group = group.with_combatants({n: _wounded(group.combatants[n - 1], points[n], stands_at_zero) for n in points})
        fight = fight.with_groups(group)
        happened.append(events.Hit(strength(group), _casualties(group, points)))
    return Happening(fight, happened)


def _who_saved(names: FightNames, struck: Sequence[Chosen], saved: Sequence[Sequence[Target]]) -> set[tuple[str, int]]:
    """A bare name is all of that group who were hit, and a count is that many of them."""
    numbers = {chosen.group.name: chosen.numbers for chosen in struck}
    among_the_struck = replace(TO_HIT, among=numbers, means_whole_group=True, wanted="hit")
    halved = set()
    for targets in saved:
        try:
            chosen_ones = names.choose(targets, among_the_struck)
        except MoraleError as problem:
            raise UsageError(f"`half=` names some of those who are hit: {problem}") from None
        for chosen in chosen_ones:
            for number in chosen.numbers:
                if number not in numbers.get(chosen.group.name, ()):
                    raise UsageError(f"`half=` names {chosen.group.label(number)}, who is not hit")
                halved.add((chosen.group.name, number))
    return halved


def _wounded(combatant: Combatant, damage: int, stands_at_zero: bool) -> Combatant:
    absorbed = min(damage, combatant.temporary_hp)
    hp = max(0, combatant.hp - damage + absorbed)
    combatant = replace(combatant, hp=hp, temporary_hp=combatant.temporary_hp - absorbed)
    return replace(combatant, condition="dead") if hp == 0 and not stands_at_zero else combatant


def grant_temporary(fight: Fight, targets: Sequence[Target], amount: int) -> Happening:
    """Give temporary hit points. They do not add up, so the higher amount is kept, and 0 takes them away."""
    happened = []
    for chosen in FightNames(fight).choose(targets, _TO_HEAL):
        group = chosen.group
        require_hit_points(group)
        numbers_by_amount = defaultdict(list)
        for number in chosen.numbers:
            combatant = group.combatants[number - 1]
            kept = max(amount, combatant.temporary_hp) if amount else 0
            group = group.with_combatants({number: replace(combatant, temporary_hp=kept)})
            numbers_by_amount[kept].append(number)
        fight = fight.with_groups(group)
        for kept, numbers in numbers_by_amount.items():
            happened.append(events.Corrected(group.name, singled_out(group, numbers), "temporary hp", str(kept)))
    return Happening(fight, happened)


def singled_out(group: Group, numbers: Sequence[int]) -> tuple[int, ...]:
    """Give the numbers that the GM sees for some creatures, or none if they are the whole group."""
    return () if len(numbers) == len(group.combatants) else group.all_shown(numbers)


def heal(fight: Fight, targets: Sequence[Target], amount: int) -> Happening:
    """Heal up to the maximum, and put back on their feet. Healing nothing wakes a sleeper."""
    happened = []
    for chosen in FightNames(fight).choose(targets, _TO_HEAL if amount else _TO_WAKE):
        group = chosen.group
        if amount:
            require_hit_points(group, fix="heal 0 to put it back on its feet")
        group = group.with_combatants({n: _healed(group, n, amount) for n in chosen.numbers})
        fight = fight.with_groups(group)
        happened.append(events.Healed(strength(group), _casualties(group, dict.fromkeys(chosen.numbers, amount))))
    return Happening(fight, happened)


def _healed(group: Group, number: int, amount: int) -> Combatant:
    combatant = group.combatants[number - 1]
    hp = combatant.hp
    if combatant.condition == "dead" and group.has_hp:
        if not amount:
            raise MoraleError(f"{group.label(number)} is dead; heal it by 1 or more to bring it back")
        hp = 0
    hp = min(combatant.max_hp, hp + amount)
    return replace(combatant, hp=hp, condition="standing", old_wounds=min(combatant.old_wounds, combatant.max_hp - hp))


def _casualties(group: Group, points: dict[int, int]) -> tuple[Casualty, ...]:
    found = []
    for number, amount in points.items():
        one = group.combatants[number - 1]
        found.append(Casualty(group.shown(number), amount, one.hp, one.max_hp, one.condition, one.temporary_hp))
    return tuple(found)


def require_hit_points(group: Group, fix: str = "use kill, down or flee, or bring it in with `hp=`") -> None:
    if not group.has_hp:
        raise MoraleError(f"the hit points of {group.name} are not known; {fix}")
