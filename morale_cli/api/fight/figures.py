"""Correcting the figures of creatures in a fight, and of the characters that they are."""

from msgspec.structs import replace

from morale_cli.api.fight.turns import Turn
from morale_cli.api.lookup import MonsterLookup
from morale_cli.api.pools import with_new_base
from morale_cli.campaign import holders, pools
from morale_cli.campaign.aftermath import character_in
from morale_cli.dice import Roller
from morale_cli.engine import scales
from morale_cli.engine.scales import Score
from morale_cli.errors import UsageError
from morale_cli.fight import corrections
from morale_cli.fight.arrivals import left_and_most
from morale_cli.fight.casualties import singled_out
from morale_cli.fight.events import Corrected
from morale_cli.fight.model import Fight, Group, Member
from morale_cli.fight.targeting import Chosen, FightNames
from morale_cli.words import number, whole_number

_FIGURES = ("hp", "max", "score", "cha", "bravery")


def set_figures(turn: Turn) -> Fight:
    """Give the figures of a request to its targets. A bare name is one creature for hit points, and else its group."""
    given = [name for name in _FIGURES if name in turn.request.options]
    if not given:
        problem = UsageError("say what to set: `hp=`, `max=`, `score=` or `cha=`")
        for typed in (str(n) for target in turn.request.targets for n in target.numbers):
            problem.offering(typed, [f"hp {typed}", f"morale {typed}"])
        raise problem
    is_of_the_kind = "hp" not in given and "max" not in given
    reach = replace(corrections.ANYONE, means_whole_group=is_of_the_kind)
    fight = turn.fight
    for chosen in FightNames(fight).choose(turn.request.targets, reach):
        if not is_of_the_kind:
            chosen = replace(chosen, group=_with_hit_points(turn, chosen))
        if "cha" in given:
            chosen = replace(chosen, group=_with_charisma(turn, chosen))
        if "score" in given and not turn.referee.keeps_pools:
            chosen = replace(chosen, group=_with_score(turn, chosen))
        fight = fight.with_groups(chosen.group)
        if "bravery" in given or turn.referee.keeps_pools:
            fight = _with_pools(turn, fight, chosen)
    turn.take_new_figures()
    return corrections.settled(turn.referee, fight)


def _tell(turn: Turn, chosen: Chosen, figure: str, value: object) -> None:
    turn.events.append(Corrected(chosen.group.name, singled_out(chosen.group, chosen.numbers), figure, str(value)))


def _with_hit_points(turn: Turn, chosen: Chosen) -> Group:
    typed, max_hp = turn.request.text("hp"), turn.request.number("max")
    hp = None
    if typed and "/" in typed and max_hp is None:
        hp, max_hp = left_and_most(typed)
    elif typed and ((hp := whole_number(typed)) is None or not typed.isdigit()):
        raise UsageError(f"`hp=` {typed}: give one number, or the hit points left and the most, as in 4/6")
    group = corrections.with_hit_points(chosen, hp, max_hp, stands_at_zero=turn.referee.check.stands_at_zero)
    alike: dict[str, list[int]] = {}
    for n in chosen.numbers:
        one = group.combatants[n - 1]
        alike.setdefault(f"{one.hp} of {one.max_hp}{', dead' if one.condition == 'dead' else ''}", []).append(n)
    for text, numbers in alike.items():
        _tell(turn, Chosen(group, tuple(numbers)), "hp", text)
    return group


def _with_charisma(turn: Turn, chosen: Chosen) -> Group:
    """A whole group is scored again if its score came from its figures. One creature keeps its own, to lead with."""
    group, cha = chosen.group, turn.request.options["cha"]
    _tell(turn, chosen, "Charisma", cha)
    if len(chosen.numbers) < len(group.combatants):
        return corrections.changed(chosen, lambda one: replace(one, cha=cha))
    if character := character_in(turn.state, group):
        character, base_moved = with_new_base(turn.context, replace(character, cha=cha))
        turn.state = turn.state.with_characters(character)
        turn.events += base_moved
    group = replace(
        corrections.changed(chosen, lambda one: replace(one, cha=None)), monster=group.monster.with_charisma(cha)
    )
    if isinstance(group.score, Score) and group.score.origin == "formula":
        lookup = MonsterLookup(turn.context, turn.referee.ruleset)
        group = replace(group, score=lookup.score_of(group.monster.as_monster(group.monster.name)))
    return group


def _with_score(turn: Turn, chosen: Chosen) -> Group:
    group, typed = chosen.group, str(turn.request.options["score"])
    if len(chosen.numbers) < len(group.combatants):
        name = group.name.lower()
        raise UsageError(
            f"a group has one score, so set it for all of {group.name}; to give one creature its own, "
            f"'remove' it, and then 'join chief={name} morale {typed}'"
        )
    character = character_in(turn.state, group)
    if character and character.service and group.follows_roster:
        morale = whole_number(typed)
        if morale is None:
            raise UsageError(f"a retainer's morale is a number, and not '{typed}'")
        service = character.service
        service = replace(service, loyalty=morale) if service.loyalty_is_morale else replace(service, morale=morale)
        turn.state = turn.state.with_characters(replace(character, service=service))
        _tell(turn, chosen, "morale", number(morale))
        return group
    score = MonsterLookup(turn.context, turn.referee.ruleset).given_score(typed, Roller(seed=turn.context.dice_seed))
    _tell(turn, chosen, "morale", scales.brief(turn.referee.check.score, score))
    own_situations = {other.id for other in turn.referee.subject(group).score.alternates}
    situations = {id: n for id, n in group.situations.items() if id not in own_situations}
    return replace(group, score=score, situations=situations, follows_roster=False, loyalty_ruleset=None)


def _with_pools(turn: Turn, fight: Fight, chosen: Chosen) -> Fight:
    """Under rules that keep pools, morale is what is in the pool now, and its base follows Charisma."""
    request, rules = turn.request, turn.referee.ruleset.pool
    if rules is None or not turn.referee.keeps_pools:
        raise UsageError(f"{turn.referee.ruleset.title} has no Bravery; use `score=`")
    typed, bravery = request.text("score"), request.number("bravery")
    morale = whole_number(typed) if typed else None
    if typed and morale is None:
        raise UsageError(f"the morale of a pool is a number, and not '{typed}'")
    state = replace(turn.state, fight=fight)
    members, changed = {Member(chosen.group.name, n) for n in chosen.numbers}, []
    for holder in holders.all_holders(state):
        if holder.member in members:
            pool = pools.with_figures(rules, holder.pool, cha=request.number("cha"), level=None)
            pool = pool if morale is None else pools.corrected(rules, pool, morale)
            changed.append(replace(holder, pool=pool if bravery is None else replace(pool, bravery=bravery)))
    for figure, value in [("morale", morale), ("Bravery", bravery)]:
        if value is not None:
            _tell(turn, chosen, figure, number(value))
    turn.state = holders.with_pools(state, changed)
    return turn.state.fight or fight
