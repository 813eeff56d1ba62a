"""What happens to the creatures of a fight. `referee.py` says what comes of it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from morale_cli.bestiary import names
from morale_cli.bestiary.model import Monster
from morale_cli.campaign.model import Condition, Creature, Fight, Group, key, with_changed
from morale_cli.errors import MoraleError, either
from morale_cli.names import NameIndex

LEADER = "leader"


def standing(group: Group) -> int:
    return sum(creature.condition == "standing" for creature in group.creatures)


def is_fighting(group: Group) -> bool:
    return not group.broken and standing(group) > 0


def monster_of(group: Group) -> Monster:
    return Monster(group.name, group.figures, group.system, group.source)


def find_group(fight: Fight, name: str) -> Group:
    """A group by any of its monster's names, or a part of one. Those still fighting come first."""
    monsters = {monster_of(group): group for group in fight.groups}
    if name.casefold() == LEADER:
        tiers = [[group for group in fight.groups if group.leads]]
    else:
        exact = NameIndex(monsters, names.other_names).find(name) if name else []
        begun = [monster for monster in monsters if key(monster.name).startswith(key(name))]
        tiers = [[monsters[m] for m in found] for found in (exact, begun, names.search(monsters, name))]
    fighting = [[group for group in tier if is_fighting(group)] for tier in tiers]
    if tiers[0] and not fighting[0]:  # only a later group of the same monster may stand in
        kind = tiers[0][0].figures
        fighting = [[group for group in tier if group.figures == kind] for tier in fighting]
    found = next(filter(None, [*fighting, *tiers]), [])
    if len(found) == 1:
        return found[0]
    if found:
        raise MoraleError(f"say which group: {either(group.name for group in found)}")
    raise MoraleError(f"no '{name}' in this fight; use {either(g.name for g in fight.groups)}")


def _target(fight: Fight, typed: str) -> tuple[Group, int | None]:
    """`wolf` is a group; `wolf#3` and `leader` are one creature of a group."""
    name, numbered, digits = typed.partition("#")
    group = find_group(fight, name.strip())
    if not numbered:
        return group, 0 if name.casefold() == LEADER else None
    places = [str(place) for place in range(1, len(group.creatures) + 1)]
    if digits not in places:
        raise MoraleError(f"{group.name} has #1 to #{len(places)}, and no #{digits}")
    return group, int(digits) - 1


def _most_hurt_first(group: Group, condition: Condition) -> list[int]:
    """Among equals the leader is last."""
    places = [n for n, creature in enumerate(group.creatures) if creature.condition == condition]
    return sorted(places, key=lambda n: (group.creatures[n].hp - group.creatures[n].most, group.leads and n == 0))


def _changed(
    fight: Fight, group: Group, places: Sequence[int], change: Callable[[Creature], Creature]
) -> tuple[Fight, Group]:
    chosen = set(places)
    creatures = tuple(change(c) if n in chosen else c for n, c in enumerate(group.creatures))
    group = replace(group, creatures=creatures)
    return replace(fight, groups=with_changed(fight.groups, group)), group


def _label(group: Group, place: int) -> str:
    return f"{group.name} #{place + 1}" if len(group.creatures) > 1 else group.name


def take_out(fight: Fight, typed: str, count: int | None, to: Condition) -> tuple[Fight, str]:
    """Kill, disable or put to flight the most hurt, and the leader last. None is all of them."""
    group, place = _target(fight, typed)
    able = sorted(_most_hurt_first(group, "standing"), key=lambda n: group.leads and n == 0)
    if to == "dead" and (not able or place is not None or (count or 0) > len(able)):
        able += _most_hurt_first(group, "down")
    if place is not None:
        if place not in able:
            raise MoraleError(f"{_label(group, place)} is {group.creatures[place].condition} already")
        able = [place]
    if not able or (count or 0) > len(able):
        raise MoraleError(f"{group.name} has only {len(able)} left" if able else f"no {group.name} is left")
    chosen = able[:count]
    fight, group = _changed(fight, group, chosen, lambda c: replace(c, condition=to))
    who = _label(group, chosen[0]) if len(chosen) == 1 else f"{len(chosen)} × {group.name}"
    return fight, f"{who} {'killed' if to == 'dead' else to}"


def _one(fight: Fight, typed: str) -> tuple[Group, int]:
    group, place = _target(fight, typed)
    if not group.has_hp:
        fix = "use kill, down or flee, or start the fight with --hp"
        raise MoraleError(f"the hit points of {group.name} are not known; {fix}")
    if place is None:
        if not (able := _most_hurt_first(group, "standing") or _most_hurt_first(group, "down")):
            raise MoraleError(f"no {group.name} is left; name one by number, as in '{typed}#1'")
        place = able[0]
    return group, place


def hit(fight: Fight, typed: str, damage: int, stands_at_zero: bool) -> tuple[Fight, str]:
    group, place = _one(fight, typed)
    creature = group.creatures[place]
    if creature.condition == "dead":
        raise MoraleError(f"{_label(group, place)} is dead already")
    hp = max(0, creature.hp - damage)
    dies = hp == 0 and not stands_at_zero
    after = replace(creature, hp=hp, condition="dead" if dies else creature.condition)
    left = "killed" if dies else f"{hp} of {creature.most} hp"
    return _changed(fight, group, [place], lambda _: after)[0], f"{_label(group, place)} takes {damage}: {left}"


def heal(fight: Fight, typed: str, amount: int) -> tuple[Fight, str]:
    """Healing also puts a creature back on its feet."""
    group, place = _one(fight, typed)
    creature = group.creatures[place]
    hp = min(creature.most, (0 if creature.condition == "dead" else creature.hp) + amount)
    after = replace(creature, hp=hp, condition="standing" if hp else creature.condition)
    summary = f"{_label(group, place)} heals {amount}: {hp} of {creature.most} hp"
    return _changed(fight, group, [place], lambda _: after)[0], summary
