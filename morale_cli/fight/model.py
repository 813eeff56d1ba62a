"""A fight as it is stored: sides, groups of combatants, and the state of their morale."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.dice import Throw
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend
from morale_cli.stored import Stored

FIRST_SIDE = "foes"
PARTY_SIDE = "party"

Condition = Literal["standing", "down", "dead", "fled"]
State = Literal["fighting", "broken", "surrendered"]
Situations = dict[str, int | None]
"""Situations by id, each with its `=N`."""


class StoredMonster(Stored, frozen=True):
    """A copy of a monster's figures, so that its file may go away."""

    name: str
    figures: dict[str, object] = {}
    system: str | None = None
    source: str | None = None
    book: str | None = None

    def with_charisma(self, cha: int) -> "StoredMonster":
        """The monster with another Charisma, and so no longer as its book has it."""
        return replace(self, figures={**self.figures, "cha": str(cha)}, book=None)

    def as_monster(self, name: str) -> Monster:
        return Monster(name, self.figures, self.system, self.source, book=self.book)


class Pool(Stored, frozen=True):
    """Morale as a resource, like hit points."""

    side: str
    base: int
    current: int
    temporary: int = 0
    check_due: bool = False
    demoralized: bool = False
    bravery: int | None = None
    ruleset: str | None = None  # without one, it follows the rules in use
    # The figures that the base was worked out from. A pool from format 1 may not know them.
    from_cha: int | None = None
    from_level: int | None = None

    @property
    def total(self) -> int:
        return self.current + self.temporary


class WaitingCheck(Stored, frozen=True):
    """A check that the GM has put off: what called for it, and the situations that count for it alone."""

    triggers: tuple[str, ...]
    moments: tuple[tuple[str, int | None], ...] = ()


class MoraleState(Stored, frozen=True):
    """What has come of the checks of a group, or of one creature."""

    state: State = "fighting"
    passes: int = 0
    steadfast: bool = False  # it checks no more
    fired: tuple[str, ...] = ()  # the triggers that have called their check
    lost_at_pass: int | None = None  # for a trigger that comes `again`
    broke_at: tuple[str, ...] = ()  # the triggers of the check that it failed
    removed: bool = False  # it can no longer rally
    gave_up: bool = False  # it broke so badly that it surrenders, unless it rallies
    waiting: WaitingCheck | None = None


class Combatant(Stored, frozen=True, array_like=True):
    """One creature. It shares its group's morale until it checks, breaks or surrenders by itself."""

    hp: int
    max_hp: int
    condition: Condition = "standing"
    morale: MoraleState | None = None
    temporary_hp: int = 0
    old_wounds: int = 0  # the hit points that it lacks from before this fight, or by the GM's correction
    cha: int | None = None  # where it differs from that of its kind
    pool: Pool | None = None  # in a fight whose rules keep pools

    @property
    def fresh_wounds(self) -> int:
        """The hit points that it has lost to blows in this fight."""
        return max(0, self.max_hp - self.hp - self.old_wounds)

    @property
    def is_present(self) -> bool:
        """Whether it is still on the field, on its feet or not."""
        return self.condition in ("standing", "down")


class EarlierLosses(Stored, frozen=True):
    """What a side had lost before a group arrived, which that group does not count."""

    out: int = 0
    dead: int = 0
    hp: int = 0
    blood: int = 0  # those of the hit points that were lost to blows in this fight


class Group(Stored, frozen=True, kw_only=True):
    """Creatures of one kind, which make one roll together unless they check `each` alone."""

    name: str
    side: str
    monster: StoredMonster
    combatants: tuple[Combatant, ...]
    score: Score | str | None = None  # worked out, or as typed, or else the monster's own
    has_hp: bool = True
    each: bool = False
    apart: bool = False  # it counts only its own losses, and its allies do not count them
    character: str | None = None  # the name of the campaign's character that it is
    follows_roster: bool = False  # its score is that character's morale, as the roster has it at each check
    loyalty_ruleset: str | None = None  # for a retainer whose check is loyalty, the rules of that check
    morale: MoraleState = MoraleState()
    situations: Situations = {}  # those that last
    arrived_with: Situations = {}
    came_after: EarlierLosses = EarlierLosses()
    removed: tuple[int, ...] = ()  # in rising order, the numbers that the GM saw for those who were removed

    def morale_of(self, combatant: Combatant) -> MoraleState:
        return combatant.morale or self.morale

    def morale_as_a_band(self) -> MoraleState:
        """The morale for a check that they make together. They check no more once that is so of each who fights."""
        if not self.anyone_fights():
            return self.morale
        steadfast = all(self.morale_of(one).steadfast for one in self.combatants if self.is_fighting(one))
        return replace(self.morale, steadfast=steadfast)

    def is_fighting(self, combatant: Combatant) -> bool:
        return combatant.condition == "standing" and (combatant.morale or self.morale).state == "fighting"

    def numbered(self) -> Iterator[tuple[int, Combatant]]:
        """Each combatant with its number, which starts at 1."""
        return enumerate(self.combatants, 1)

    def shown(self, number: int) -> int:
        """Give the number that the GM sees and types for a creature. It stays the same when another is removed."""
        for gap in self.removed:
            number += gap <= number
        return number

    def all_shown(self, numbers: Iterable[int]) -> tuple[int, ...]:
        return tuple(map(self.shown, numbers))

    def standing(self) -> int:
        return sum(combatant.condition == "standing" for combatant in self.combatants)

    def anyone_fights(self) -> bool:
        return any(map(self.is_fighting, self.combatants))

    def state(self) -> State:
        """A group is fighting for as long as any of it is. After that, it is what most of those who stand are."""
        states = Counter(self.morale_of(one).state for one in self.combatants if one.condition == "standing")
        if not states or "fighting" in states:
            return "fighting"
        return states.most_common(1)[0][0]

    def own_name(self) -> str | None:
        """The name that the GM gave the group. It has none if it goes by its monster's, with or without a letter."""
        stem, _, letter = self.name.rpartition(" ")
        is_lettered = stem == self.monster.name and len(letter) == 1
        return None if self.name == self.monster.name or is_lettered else self.name

    def label(self, number: int | None) -> str:
        """What the group, or one creature of it, is called."""
        if number is None or len(self.combatants) == 1:
            return self.name
        return f"{self.name} #{self.shown(number)}"

    def with_combatants(self, changed: dict[int, Combatant]) -> "Group":
        combatants = list(self.combatants)
        for number, combatant in changed.items():
            combatants[number - 1] = combatant
        return replace(self, combatants=tuple(combatants))

    def with_morale(self, number: int | None, change: Callable[[MoraleState], MoraleState]) -> "Group":
        """The group after a change to the morale of one creature, or with no number to that of them all."""
        if number is not None and len(self.combatants) > 1:
            combatant = self.combatants[number - 1]
            return self.with_combatants({number: replace(combatant, morale=change(self.morale_of(combatant)))})
        own = {n: replace(one, morale=change(one.morale)) for n, one in self.numbered() if one.morale}
        changed = self.with_combatants(own) if own else self
        return replace(changed, morale=change(self.morale))


class Member(Stored, frozen=True, array_like=True):
    """One creature of a group, by its number, or with no number the whole group."""

    group: str
    number: int | None = None


class Side(Stored, frozen=True):
    name: str
    leader: Member | None = None


class CheckRecord(Stored, frozen=True, kw_only=True):
    """Enough of a check to work it out again, for `why`."""

    name: str
    group: str
    rally: bool = False  # it was the ruleset's own roll to rally
    score: Score | None = None
    situations: tuple[tuple[str, int | None], ...] = ()
    mod: int = 0
    extra: tuple[Addend, ...] = ()  # what else was added, such as the Tide
    triggers: tuple[str, ...] = ()
    throws: tuple[Throw, ...] = ()
    holds: bool
    reason: str | None = None  # why no roll was made


class Fight(Stored, frozen=True, kw_only=True):
    ruleset: str  # its name or path
    rules_copy: str | None = None  # the key of the campaign's copy of that ruleset, as it was at the start
    sides: tuple[Side, ...] = ()
    groups: tuple[Group, ...] = ()
    last_checks: tuple[CheckRecord, ...] = ()

    def group(self, name: str) -> Group:
        return next(group for group in self.groups if group.name == name)

    def leader_of(self, side: str) -> Member | None:
        return next((one.leader for one in self.sides if one.name == side), None)

    def leading_number(self, group: Group) -> int | None:
        """The number of the creature in this group that leads its side, if one does."""
        leader = self.leader_of(group.side)
        if leader and leader.group == group.name:
            return leader.number
        return None

    def with_groups(self, *changed: Group) -> "Fight":
        """These groups in place of their namesakes, or after the others if they are new."""
        by_name = {group.name: group for group in (*self.groups, *changed)}
        return replace(self, groups=tuple(by_name.values()))
