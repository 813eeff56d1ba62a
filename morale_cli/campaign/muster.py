"""Bringing groups into a fight."""

from collections.abc import Sequence
from itertools import count as counter

from msgspec.structs import replace

from morale_cli import dice, limits
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.nested import scalar
from morale_cli.campaign.model import Creature, Fight, Group, key
from morale_cli.dice import Dice, Roller
from morale_cli.errors import MoraleError, UsageError
from morale_cli.files.yaml_tree import plain
from morale_cli.words import whole_number

AVERAGE, ROLLED = "average", "roll"


def is_count(word: str) -> bool:
    return word.isascii() and (word.isdigit() or dice.looks_like_dice(word))


def how_many(typed: str | None, monster: Monster, roller: Roller) -> int:
    """A count, or dice for one; without either, the number appearing, or one."""
    if typed is None:
        # Of "2d4 (6d10)" or "0 (2d10)", the first that is not zero.
        appearing = (monster.text("number_appearing") or "").replace(" x ", "x")
        parts = appearing.translate(str.maketrans("(),;–", "    -")).split()
        counts = (_range_as_dice(part) for part in parts if part != "0")
        typed = next(filter(is_count, counts), "1")
    count = int(typed[:9]) if typed.isdigit() else roller.throw(dice.parse(typed)).total
    if (typed.isdigit() and count < 1) or count > limits.GROUP:
        raise UsageError(f"{typed} {monster.name}: a group has 1 to {limits.GROUP:,} creatures")
    return max(1, count)


def _range_as_dice(text: str) -> str:
    """`2-8` is 2d4, and `2-5` is d4+1."""
    low, _, high = text.partition("-")
    if not (text.isascii() and low.isdigit() and high.isdigit() and 0 < int(low) < int(high)):
        return text
    a, b = int(low), int(high)
    return f"{a}d{b // a}" if b % a == 0 else f"d{b - a + 1}+{a - 1}"


def hit_points(how: str, monster: Monster, count: int, roller: Roller) -> list[int] | None:
    """Each creature's: the average, rolled, one number for all, or a number each."""
    if how not in (AVERAGE, ROLLED, "rolled"):
        given = [whole_number(part) or 0 for part in how.split(",")]
        if min(given) < 1 or len(given) not in (1, count):
            each = f"one number, or {count} with commas between"
            raise UsageError(f"--hp {how}: for {monster.name} give {AVERAGE}, {ROLLED}, {each}")
        return given * (count // len(given))
    try:
        average = monster.hit_points()
        hit_dice = monster.hit_dice() if how != AVERAGE else None
    except MoraleError:
        if how != AVERAGE:
            raise
        return None  # a fight can be tracked by heads alone
    if average is None or hit_dice is None:
        return [average] * count if average else None
    whole = int(hit_dice.count)
    sides = hit_dice.sides if whole else 2 * hit_dice.average
    # The stated average may hold a bonus that the hit dice leave out.
    pool = Dice(whole or 1, sides, average - hit_dice.average + hit_dice.bonus)
    return [max(1, roller.throw(pool).total) if average > 1 else 1 for _ in range(count)]


def group_of(monster: Monster, side: str, count: int, hp: Sequence[int] | None, score: str | None) -> Group:
    figures: dict[str, object] = {
        field: plain(monster.fields[field]) for field in ("morale", "aliases") if field in monster.fields
    }
    for field, value in monster.fields.items():
        if isinstance(text := scalar(value), str) and len(text) <= limits.FIELD_CHARS:
            figures.setdefault(field, str(text))
    creatures = tuple(Creature(points, points) for points in hp or [1] * count)
    return Group(monster.name, side, figures, creatures, monster.system, monster.source, score, bool(hp))


def join(fight: Fight, group: Group) -> Fight:
    """Add a group. A second one of the same name is lettered, and a new leader takes over."""
    if len(fight.groups) >= limits.GROUPS:
        raise MoraleError(f"a fight has at most {limits.GROUPS} groups; name those that are in it")
    taken = {key(other.name) for other in fight.groups}
    marks = (chr(ord("A") + n) if n < 26 else str(n) for n in counter(1))
    name = group.name
    while key(name) in taken:
        name = f"{group.name} {next(marks)}"
    side = next((g.side for g in fight.groups if key(g.side) == key(group.side)), group.side)
    others = tuple(
        replace(other, leads=False) if group.leads and other.side == side else other for other in fight.groups
    )
    return replace(fight, groups=(*others, replace(group, name=name, side=side)))
