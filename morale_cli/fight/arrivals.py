"""Bringing groups into a fight: how many there are, their hit points, and who leads them."""

from collections.abc import Collection, Sequence
from itertools import count as counting_from
from string import ascii_uppercase

from msgspec.structs import replace

from morale_cli import dice, limits
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.nested import scalar
from morale_cli.dice import Dice, Roller
from morale_cli.engine import situations
from morale_cli.engine.situations import Choice, Choices
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight import leaders
from morale_cli.fight.casualties import Happening
from morale_cli.fight.losses import Battlefield
from morale_cli.fight.model import PARTY_SIDE, Combatant, Fight, Group, Member, MoraleState, Side, StoredMonster
from morale_cli.fight.referee import Referee
from morale_cli.files.nodes import plain
from morale_cli.grammar.tokens import is_count, is_number
from morale_cli.names import name_key
from morale_cli.words import whole_number

AVERAGE = "average"
_ROLLED = ("roll", "rolled")


def number_appearing(monster: Monster) -> str:
    """As a count or dice. Of `2d4 (6d10)` or `0 (2d10)`, it is the first that is not zero."""
    text = (monster.text("number_appearing") or "").replace(" x ", "x")
    parts = text.translate(str.maketrans("(),;–", "    -")).split()
    counts = (_range_as_dice(part) for part in parts if part != "0")
    return next(filter(is_count, counts), "1")


def _range_as_dice(text: str) -> str:
    """`2-8` is 2d4, and `2-5` is d4+1."""
    first, _, last = text.partition("-")
    if not (is_number(first) and is_number(last) and 0 < int(first) < int(last)):
        return text
    return dice.spanning(int(first), int(last))


def combatants(how: str, monster: Monster, count: int, roller: Roller) -> list[Combatant] | None:
    """Make creatures with some `hit_points`, which may also give wounds, as in `4/6,6`. None if they are unknown."""
    if "/" not in how:
        found = hit_points(how, monster, count, roller)
        return None if found is None else [Combatant(hp, hp) for hp in found]
    made = [wounded(*left_and_most(part)) for part in how.split(",")]
    if len(made) not in (1, count):
        raise UsageError(f"`hp=` {how}: for {monster.name} give one figure, or {count} with commas between")
    return made * (count // len(made))


def left_and_most(text: str) -> tuple[int, int]:
    """Read hit points such as `4/6`. A single number is both."""
    left_text, slash, most_text = text.partition("/")
    left, most = whole_number(left_text), whole_number(most_text if slash else left_text)
    if left is None or most is None or not 0 <= left <= most or not 1 <= most <= limits.NUMBER:
        raise UsageError(f"`hp=` {text}: give the hit points left and the most that it has, as in 4/6")
    return left, most


def wounded(hp: int, max_hp: int) -> Combatant:
    """Make a creature that brings its wounds with it."""
    return Combatant(hp, max_hp, old_wounds=max_hp - hp)


def hit_points(how: str, monster: Monster, count: int, roller: Roller) -> list[int] | None:
    """Each creature's hit points: the average, rolled, one number for all, or a number each. None if unknown."""
    if how in _ROLLED:
        return _rolled_hit_points(monster, count, roller)
    if how == AVERAGE:
        try:
            average = monster.hit_points()
        except MoraleError:
            return None  # a fight can be tracked by heads alone
        return [average] * count if average else None
    if not is_number(how) and is_count(how):
        return [max(1, roller.throw(dice.parse(how)).total) for _ in range(count)]
    given = [whole_number(part) or 0 for part in how.split(",")]
    if min(given) < 1 or len(given) not in (1, count):
        forms = f"{AVERAGE}, roll, dice, one number, or {count} with commas between"
        raise UsageError(f"`hp=` {how}: for {monster.name} give {forms}")
    return given * (count // len(given))


def _rolled_hit_points(monster: Monster, count: int, roller: Roller) -> list[int] | None:
    average, hit_dice = monster.hit_points(), monster.hit_dice()
    if not average:
        return None
    if hit_dice is None or average == 1:
        return [average] * count
    whole_dice = int(hit_dice.count)
    sides = hit_dice.sides if whole_dice else 2 * hit_dice.average
    # The stated average may hold a bonus that the hit dice leave out.
    pool = Dice(whole_dice or 1, sides, average - hit_dice.average + hit_dice.bonus)
    return [max(1, roller.throw(pool).total) for _ in range(count)]


def copy_of(monster: Monster) -> StoredMonster:
    """A monster's morale, its aliases, and each of its fields that is a short text."""
    figures: dict[str, object] = {}
    for field, value in monster.fields.items():
        if field in ("morale", "aliases"):
            figures[field] = plain(value)
        elif isinstance(text := scalar(value), str) and len(text) <= limits.FIELD_CHARS:
            figures[field] = str(text)
    return StoredMonster(monster.name, figures, monster.system, monster.source, monster.book)


def add_groups(referee: Referee, fight: Fight, newcomers: Sequence[Group], leading: Collection[int]) -> Happening:
    """Bring groups into a fight. They do not count what their side lost before, and their own wounds call no check.

    Each brings the situations in its `arrived_with`. `leading` has the places of those who lead their sides.
    """
    if len(fight.groups) + len(newcomers) > limits.GROUPS:
        raise MoraleError(f"a fight has at most {limits.GROUPS} groups; name those that are in it")
    before, so_far, called = fight, Battlefield(fight), {}
    for place, newcomer in enumerate(newcomers):
        group = replace(newcomer, name=_free_name(fight, newcomer.name), side=_side_name(fight, newcomer.side))
        choices = _known_to(referee, group)
        lasting = {choice.id: choice.n for choice in choices if not situations.is_moment(referee.check, choice.id)}
        called[group.name] = tuple(choice.id for choice in choices if choice.id in referee.check.triggers)
        group = replace(group, situations=lasting, arrived_with={choice.id: choice.n for choice in choices})
        fight = _with_side(fight, group, place in leading).with_groups(
            replace(group, came_after=so_far.lost_so_far(group))
        )
    brought = dict.fromkeys(Choice(*pair) for newcomer in newcomers for pair in newcomer.arrived_with.items())
    checks_on_arrival = any(trigger.event == "start" for trigger in referee.check.triggers.values())
    moments = referee.moments_among(brought, has_check=checks_on_arrival or any(called.values()))
    fight = referee.with_nothing_due(without_old_leaders(referee, before, fight))
    return Happening(fight, called=called, moments=moments)


def _known_to(referee: Referee, group: Group) -> Choices:
    choices = [Choice(*pair) for pair in group.arrived_with.items()]
    own = {other.id for other in referee.subject(group).score.alternates}
    return (*(choice for choice in choices if choice.id in own), *situations.merge(referee.check, choices))


def _free_name(fight: Fight, name: str) -> str:
    """A second group of the same name is lettered."""
    taken = {name_key(group.name) for group in fight.groups}
    free = name
    for place in counting_from(1):
        if name_key(free) not in taken:
            break
        free = f"{name} {ascii_uppercase[place] if place < len(ascii_uppercase) else place}"
    return free


def _side_name(fight: Fight, typed: str) -> str:
    return next((side.name for side in fight.sides if name_key(side.name) == name_key(typed)), typed)


def _with_side(fight: Fight, group: Group, leads: bool) -> Fight:
    """The fight with this group's side in it. A new leader takes the place of the old."""
    sides = {side.name: side for side in fight.sides}
    old_leader = fight.leader_of(group.side)
    sides[group.side] = Side(group.side, Member(group.name, 1) if leads else old_leader)
    in_order = list(sides.values())
    # The first side is the one that commands mean when they name none, and that is never the characters' own.
    if any(one.character and name_key(one.side) == PARTY_SIDE for one in (*fight.groups, group)):
        in_order.sort(key=lambda side: name_key(side.name) == PARTY_SIDE)
    return replace(fight, sides=tuple(in_order))


def without_old_leaders(referee: Referee, before: Fight, fight: Fight) -> Fight:
    """Where a leader is replaced, what came from the old one is over, and the fall of the new one calls for a check."""
    of_leaders = {id for id, trigger in referee.check.triggers.items() if trigger.event.startswith("leader")}

    def forget(morale: MoraleState) -> MoraleState:
        return replace(morale, fired=tuple(mark for mark in morale.fired if mark not in of_leaders))

    followers = []
    for place, group in enumerate(fight.groups):
        old_leader = before.leader_of(group.side)
        if old_leader is None or old_leader == fight.leader_of(group.side):
            continue
        kept = group.situations
        if place < len(before.groups):  # what a newcomer brings comes from the new leader
            kept = {id: n for id, n in kept.items() if not leaders.comes_from_leader(referee.check, id)}
        followers.append(replace(group.with_morale(None, forget), situations=kept))
    return fight.with_groups(*followers)
