"""From the targets that a GM types to the very creatures of a fight."""

from collections.abc import Callable, Sequence
from functools import cached_property

from msgspec import Struct

from morale_cli.errors import MoraleError, UsageError, either
from morale_cli.fight.model import Combatant, Fight, Group
from morale_cli.grammar.requests import Target
from morale_cli.names import NameIndex, is_plural_of, looks_plural, name_key

LEADER = "leader"


class Chosen(Struct, frozen=True):
    """Some creatures of one group. `is_whole` says that the group was named, and none of it singled out."""

    group: Group
    numbers: tuple[int, ...]
    is_whole: bool = False


class Reach(Struct, frozen=True, kw_only=True):
    """Whom an action can reach, and whom it reaches first."""

    precedence: Callable[[Group, Combatant], int | None]  # lowest first; None for those out of reach
    by_number: Callable[[Combatant], bool] = lambda combatant: combatant.is_present
    means_whole_group: bool = False  # whether a bare name is the group, or one creature of it
    spares_leader: bool = True  # whether the leader comes last however hurt it is, or only among equals
    wanted: str = "left"  # what those within reach are, for a message
    among: dict[str, tuple[int, ...]] | None = None  # the only creatures within reach, by group


class FightNames:
    """The names in one fight."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    @cached_property
    def _by_name(self) -> NameIndex[Group]:
        return NameIndex(self._fight.groups, self._other_names)

    @cached_property
    def _by_monster(self) -> NameIndex[Group]:
        return NameIndex(self._fight.groups, lambda group: [group.monster.name])

    def _other_names(self, group: Group) -> list[str]:
        """The first of two groups is `goblin-a` as well."""
        has_second = any(other.name == f"{group.name} B" for other in self._fight.groups)
        aliases = group.monster.as_monster(group.name).aliases() if group.name == group.monster.name else []
        return [f"{group.name} A", *aliases] if has_second else aliases

    def is_whole_name(self, text: str) -> bool:
        return bool(self._by_name.find(text) or self._side(text)) or name_key(text) == LEADER

    def is_name(self, text: str) -> bool:
        if self.is_whole_name(text):
            return True
        return not any(map(str.isdigit, text)) and bool(self._by_name.begun_by(text) or self._by_monster.find(text))

    def is_a_group(self, text: str) -> bool:
        """Tell whether a name means a group, and neither a side nor the leader. With no name, it is the only group."""
        return bool(self._by_name.find(text)) or not (self._side(text) or name_key(text) == LEADER)

    def _side(self, text: str) -> list[Group]:
        return [group for group in self._fight.groups if name_key(group.side) == name_key(text)]

    def side(self, text: str) -> list[Group]:
        if groups := self._side(text):
            return groups
        raise MoraleError(f"no side '{text}'; use {either(side.name for side in self._fight.sides)}")

    def group(self, name: str) -> Group:
        """A group's whole name always means that group. Of those that a part fits, the fighting come first."""
        groups = self._fight.groups
        if not name:
            found = _likeliest(groups)
        elif not (found := self._by_name.find(name)):
            found = _likeliest(self._by_name.begun_by(name) or self._by_monster.find(name))
        if len(found) > 1:
            problem = MoraleError(f"say which group: {either(group.name for group in found)}")
            raise problem.offering(name, [group.name.lower() for group in found])
        if not found:
            raise MoraleError(f"no '{name}' in this fight; use {either(group.name for group in groups)}")
        return found[0]

    def is_plural(self, text: str) -> bool:
        """Tell whether a name is typed in the plural. A group may have been given a name that is one already."""
        for group in self._by_name.find(text) or self._by_name.begun_by(text) or self._by_monster.find(text):
            monster = group.monster
            is_named_as_typed = group.name != monster.name or not monster.figures or "count" in monster.figures
            own_words = group.name.split()
            if any(is_plural_of(text, name) for name in (group.name, monster.name, *own_words)):
                return True
            if is_named_as_typed and looks_plural(text) and len(group.combatants) > 1:
                return True
            if any(is_plural_of(text, alias) for alias in monster.as_monster(group.name).aliases()):
                return True
        return False

    def groups(self, targets: Sequence[Target], whole_for: str = "") -> list[Group]:
        """List the groups that some targets are in. `whole_for` names what refuses a part of one."""
        chosen = self.choose(targets, Reach(precedence=lambda *_: 0, by_number=lambda _: True, means_whole_group=True))
        partly = [one.group.name for one in chosen if len(one.numbers) < len(one.group.combatants)]
        if partly and whole_for:
            raise UsageError(
                f"{whole_for} is on for all of {partly[0]} or for none; for some of them, use 'check' with it"
            )
        return [one.group for one in chosen]

    def choose(self, targets: Sequence[Target], reach: Reach) -> list[Chosen]:
        """Find the creatures that some targets mean. With none, it is the only group.

        Those who are singled out are found first, so that a count beside them means others.
        """
        targets = targets or [Target()]
        chosen: dict[str, Chosen] = {}
        places: dict[str, int] = {}
        for place, target in sorted(enumerate(targets), key=lambda pair: not _singles_out(pair[1])):
            for group, numbers, is_whole in self._reached(target, reach, chosen):
                places[group.name] = min(place, places.get(group.name, place))
                earlier = chosen.get(group.name, Chosen(group, ()))
                merged = tuple(dict.fromkeys((*earlier.numbers, *numbers)))
                chosen[group.name] = Chosen(group, merged, is_whole or earlier.is_whole)
        return sorted(chosen.values(), key=lambda one: places[one.group.name])

    def _reached(self, target: Target, reach: Reach, taken: dict[str, Chosen]) -> list[tuple[Group, list[int], bool]]:
        is_a_group = bool(target.name and self._by_name.find(target.name))
        if name_key(target.name) == LEADER and not is_a_group:
            group, number = self._leader(target)
            return [(group, _by_number(group, [number], reach), False)]
        if several := self._lettered(target) if is_a_group else self._everyone(target):
            reached = [(group, self._in_order(group, reach), True) for group in several]
            if not any(numbers for _, numbers, _ in reached):
                raise MoraleError(f"nobody is {reach.wanted}")
            return [found for found in reached if found[1]]
        group = self.group(target.name)
        if target.numbers:
            return [(group, _by_number(group, _typed_numbers(group, target.numbers), reach), False)]
        already = taken[group.name].numbers if group.name in taken else ()
        able = [number for number in self._in_order(group, reach) if number not in already]
        if not able:
            raise MoraleError(self._nobody_left(group, reach))
        if target.all or (target.is_bare and reach.means_whole_group):
            return [(group, able, True)]
        if (target.count or 1) > len(able):
            raise MoraleError(f"{group.name} has only {len(able)} {reach.wanted}")
        return [(group, able[: target.count or 1], target.count == len(able))]

    def _lettered(self, target: Target) -> list[Group]:
        """List the groups of a plural, where there are several: `goblins` are Goblin and Goblin B."""
        first = self._by_name.find(target.name)[0]
        others = [group for group in self._fight.groups if group.name[:-2] == first.name and group.name[-2] == " "]
        return [first, *others] if target.is_plural and others else []

    def _everyone(self, target: Target) -> Sequence[Group]:
        """The groups of `all`, or of a side."""
        if not target.name:
            return self._fight.groups if target.all else ()
        if self._side(target.name) and (target.numbers or target.count):
            raise UsageError(f"{target.name} is a side, and takes no count; name a group of it")
        return self._side(target.name)

    def _leader(self, target: Target) -> tuple[Group, int]:
        leaders = [
            (self._fight.group(one.group), one.number or 1) for side in self._fight.sides if (one := side.leader)
        ]
        if not leaders:
            raise MoraleError("nobody leads in this fight; name a group")
        if len(leaders) > 1:
            raise MoraleError(f"say which leader: {either(group.label(number) for group, number in leaders)}")
        if target.numbers or (target.count or 1) > 1:
            raise UsageError("there is one leader, so it takes no number")
        return leaders[0]

    def _in_order(self, group: Group, reach: Reach) -> list[int]:
        """Those within reach, with the most hurt first."""
        leader = self._fight.leading_number(group)
        keyed = []
        for number, combatant in group.numbered():
            precedence = reach.precedence(group, combatant)
            if precedence is not None and (reach.among is None or number in reach.among.get(group.name, ())):
                leads = number == leader
                keyed.append(
                    (precedence, leads and reach.spares_leader, combatant.hp - combatant.max_hp, leads, number)
                )
        return [key[-1] for key in sorted(keyed)]

    def _nobody_left(self, group: Group, reach: Reach) -> str:
        others = [
            other.name
            for other in _not_gone(self._fight.groups)
            if other.monster.name == group.monster.name and other.name != group.name
        ]
        if others:
            return f"no {group.name} is {reach.wanted}; did you mean {either(others)}?"
        return f"no {group.name} is {reach.wanted}"


def _singles_out(target: Target) -> bool:
    return bool(target.numbers) or name_key(target.name) == LEADER


def _likeliest(groups: Sequence[Group]) -> list[Group]:
    """Those who fight, or else those who are still there, or else all of them."""
    return [group for group in groups if group.anyone_fights()] or _not_gone(groups) or list(groups)


def _not_gone(groups: Sequence[Group]) -> list[Group]:
    return [group for group in groups if any(combatant.is_present for combatant in group.combatants)]


def _typed_numbers(group: Group, typed: Sequence[int]) -> list[int]:
    """Find creatures by the numbers that the GM sees. Of several numbers, those of the removed are passed over."""
    by_shown = {group.shown(number): number for number, _ in group.numbered()}
    for number in typed:
        if number not in by_shown and number not in group.removed:
            raise MoraleError(f"{group.name} has #{min(by_shown)} to #{max(by_shown)}, and no #{number}")
    if by_shown.keys().isdisjoint(typed):
        raise MoraleError(f"{group.name} #{typed[0]} has been removed")
    return [by_shown[number] for number in typed if number in by_shown]


def _by_number(group: Group, numbers: Sequence[int], reach: Reach) -> list[int]:
    for number in numbers:
        combatant = group.combatants[number - 1]
        if not reach.by_number(combatant):
            raise MoraleError(f"{group.label(number)} {_as_it_is(combatant)}")
    return list(numbers)


def _as_it_is(combatant: Combatant) -> str:
    return "has fled" if combatant.condition == "fled" else f"is {combatant.condition} already"
