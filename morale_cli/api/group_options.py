"""What `score=`, `hp=`, `leader=` and `side=` say of the groups that are to fight."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from msgspec import Struct

from morale_cli import limits
from morale_cli.api.group_plans import GroupPlan
from morale_cli.api.monster_lookup import MonsterLookup
from morale_cli.api.session import as_list
from morale_cli.campaign.fight.model import FIRST_SIDE, PARTY_SIDE
from morale_cli.errors import MoraleError, UsageError, either
from morale_cli.names import is_same_name, name_key

ForGroups = str | int | Sequence[str] | Mapping[str, str | int] | None
"""One value for all the groups, or values by group: `"king=9"`, a list of those, or `{"king": 9}`."""


class GroupOptions(Struct, frozen=True, kw_only=True):
    """What is said of the groups, apart from their names."""

    score: ForGroups = None
    hp: ForGroups = None
    leader: str | Sequence[str] | None = None
    side: str | None = None
    each: bool = False
    apart: bool = False


def apply_options(plans: list[GroupPlan], options: GroupOptions, lookup: MonsterLookup, first_side: str) -> None:
    for leader in as_list(options.leader):
        found = _named(plans, leader)
        found = [plan for plan in found if plan.count == "1"] or found
        if not found:
            found = [GroupPlan(typed=leader, count="1", character=lookup.character(leader))]
            plans += found
        _only(found, leader).leads = True
    for name, hp in _by_group(options.hp):
        for plan in _meant(plans, name, f"`hp=` {name}={hp}"):
            plan.hp = hp
    for name, score in _by_group(options.score):
        # A rank is that group's own score, which one for all does not replace.
        meant = [plan for plan in _meant(plans, name, f"`score=` {name}={score}") if name or plan.score is None]
        if not meant:
            raise UsageError(f"a rank and `score=` {score} both give the score; keep one")
        for plan in meant:
            plan.score = score
    own_side = options.side or first_side
    other_side = FIRST_SIDE if name_key(own_side) == PARTY_SIDE else PARTY_SIDE
    for plan in plans:
        plan.each |= options.each
        plan.apart |= options.apart
        is_of_the_party = plan.character is not None and plan.character.role != "prisoner" and not options.side
        if plan.side is None and is_of_the_party:
            plan.side = PARTY_SIDE
        elif plan.side is None:
            plan.side = other_side if plan.after_versus else own_side
    leaders = [name_key(plan.side or "") for plan in plans if plan.leads]
    if len(set(leaders)) < len(leaders):
        raise UsageError("a side has one leader; keep one")
    if len(plans) > limits.GROUPS:
        raise MoraleError(f"a fight has at most {limits.GROUPS} groups; name those that are in it")


def _by_group(given: ForGroups) -> list[tuple[str, str]]:
    """Each value with the name of its group, which is empty for all of them. That one comes first."""
    if isinstance(given, Mapping):
        pairs = [(name, str(value)) for name, value in given.items()]
    else:
        parts = [str(text).rpartition("=") for text in as_list(given)]
        pairs = [(name, value) for name, _, value in parts]
    keys = [name_key(name) for name, _ in pairs]
    if twice := [name for name, _ in pairs if keys.count(name_key(name)) > 1]:
        whose = twice[0] or "all the groups"
        raise UsageError(f"there are two values for {whose}; write GROUP=VALUE for each")
    return sorted(pairs, key=lambda pair: bool(pair[0]))


def _meant(plans: list[GroupPlan], name: str, option: str) -> list[GroupPlan]:
    if not name:
        return plans
    if found := _named(plans, name):
        return [_only(found, name)]
    raise UsageError(f"{option}: no '{name}' is joining the fight")


def _named(plans: Sequence[GroupPlan], name: str) -> list[GroupPlan]:
    """The groups that go by a name. Two of one monster are `goblin-a` and `goblin-b` as well."""
    if found := [plan for plan in plans if is_same_name(plan.label, name)]:
        return found
    stem, _, letter = name_key(name).rpartition("-")
    if len(letter) != 1 or letter not in ascii_lowercase:
        return []
    place = ascii_lowercase.index(letter)
    return [plan for plan in plans if is_same_name(plan.label, stem)][place : place + 1]


def _only(plans: Sequence[GroupPlan], name: str) -> GroupPlan:
    if len(plans) > 1:
        lettered = either(f"{name}-{letter}" for letter in ascii_lowercase[: len(plans)])
        raise UsageError(f"'{name}' could be {lettered}; say which, or give a group a name of its own: chief={name}")
    return plans[0]
