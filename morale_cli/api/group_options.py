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
from morale_cli.grammar.groups import GroupPhrase
from morale_cli.names import is_same_name, name_key
from morale_cli.words import words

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
        _leader(plans, leader, lookup).leads = True
    for name, hp in _by_group(options.hp):
        meant = [plan for plan in _meant(plans, name, f"`hp=` {name}={hp}") if not plan.has_typed_hp]
        if not meant:
            raise UsageError(f"those hit points are given twice, once as `hp=` {hp}; keep one")
        for plan in meant:
            plan.hp = hp
    for name, score in _by_group(options.score):
        # A rank is that group's own score, which one for all does not replace.
        meant = [plan for plan in _meant(plans, name, f"`score=` {name}={score}") if name or plan.score is None]
        if not meant:
            raise UsageError(f"a rank and `score=` {score} both give the score; keep one")
        for plan in meant:
            plan.score = score
    for plan in plans:
        plan.each |= options.each
        plan.apart |= options.apart
        plan.side = plan.side or _side_of(plan, options.side, first_side)
    leaders = [name_key(plan.side or "") for plan in plans if plan.leads]
    if len(set(leaders)) < len(leaders):
        raise UsageError("a side has one leader; keep one")
    if len(plans) > limits.GROUPS:
        raise MoraleError(f"a fight has at most {limits.GROUPS} groups; name those that are in it")


def _side_of(plan: GroupPlan, given: str | None, usual: str) -> str:
    """`given` is the `side=` of the call, and `usual` is the side that monsters take when none is given."""
    if plan.is_of_the_party and not given:
        return PARTY_SIDE
    before_versus = given or (PARTY_SIDE if plan.party_is_first else usual)
    if not plan.after_versus:
        return before_versus
    after_versus = usual if plan.party_is_first else PARTY_SIDE
    if name_key(after_versus) != name_key(before_versus):
        return after_versus
    return FIRST_SIDE if name_key(before_versus) == PARTY_SIDE else PARTY_SIDE


def _leader(plans: list[GroupPlan], name: str, lookup: MonsterLookup) -> GroupPlan:
    """Find the group that a leader is in. One who is in none is added to the plans, as a group of one."""
    if found := _named(plans, name):
        return _only([plan for plan in found if plan.count == "1"] or found, name)
    if plan := _named_in_part(plans, name):
        if plan.count not in (None, "1") and lookup.library.knows(name):
            raise UsageError(
                f"`leader=` {name} could be one of the {plan.label} or a monster of its own; "
                f"write `leader=` '{plan.label}', or add '1 {name}' to the groups"
            )
        return plan
    character = lookup.namesakes.character_meant(GroupPhrase(monster=name))
    if character and (same := [plan for plan in plans if plan.character == character]):
        return same[0]
    plans.append(GroupPlan(typed=name, count="1", character=character))
    return plans[-1]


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
    if plan := _named_in_part(plans, name):
        return [plan]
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


def _named_in_part(plans: Sequence[GroupPlan], name: str) -> GroupPlan | None:
    """Find the one group that has a name among the whole words of its own, as `bandit captain` has `captain`."""
    length = len(words(name))

    def has_the_name(plan: GroupPlan) -> bool:
        label = words(plan.label)
        return any(is_same_name(" ".join(label[start : start + length]), name) for start in range(len(label)))

    found = [plan for plan in plans if length and has_the_name(plan)]
    if len(found) > 1:
        raise UsageError(f"'{name}' could be {either(plan.label for plan in found)}; say which")
    return found[0] if found else None


def _only(plans: Sequence[GroupPlan], name: str) -> GroupPlan:
    if len(plans) > 1:
        lettered = either(f"{name}-{letter}" for letter in ascii_lowercase[: len(plans)])
        raise UsageError(f"'{name}' could be {lettered}; say which, or give a group a name of its own: chief={name}")
    return plans[0]
