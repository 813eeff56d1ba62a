"""Groups ready to fight, from what the GM typed: each with its monster, count, hit points and score."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api.encounter_rules import blamed_on, ruleset_of_encounters
from morale_cli.api.group_building import GroupBuilder
from morale_cli.api.group_options import GroupOptions, apply_options
from morale_cli.api.group_plans import GroupPlan, Planner, whole_input
from morale_cli.api.monster_lookup import MonsterLookup
from morale_cli.api.namesakes import OnTie
from morale_cli.api.session import Session
from morale_cli.bestiary.encounter import Encounter
from morale_cli.campaign.fight.model import FIRST_SIDE, PARTY_SIDE, Fight
from morale_cli.campaign.fight.muster import Newcomer
from morale_cli.campaign.fight_links import character_in
from morale_cli.engine import checks, scales, situations
from morale_cli.engine.scales import Score
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.tokens import Words
from morale_cli.names import is_same_name, name_key
from morale_cli.rules.model import Ruleset


class Muster(Struct, frozen=True):
    ruleset: Ruleset
    newcomers: list[Newcomer]
    encounters: list[Encounter]


def gather(
    session: Session, who: Words | Encounter, options: GroupOptions, joining: tuple[Fight, Ruleset] | None = None
) -> Muster:
    """The groups that are named, or else those of the input. `joining` is the fight that they come into."""
    ruleset = joining[1] if joining else session.ruleset
    if not joining and not session.chosen_ruleset:
        ruleset = ruleset_of_encounters(session, _encounters_named(session, who)) or ruleset
    lookup = MonsterLookup(session, ruleset, scales.morale_of(ruleset), in_groups=True)
    already_in = _characters_in(session, joining[0]) if joining else []
    planner = Planner(session, lookup, already_in)
    # Characters come into a fight by joining it, so there a name that a monster has too is theirs.
    plans = _plans(session, planner, who, options, on_tie="character" if joining else "refuse")
    own = None if joining else ruleset_of_encounters(session, planner.encounters)
    if own and own is not ruleset:  # the encounter was not named, but came from the input or from a question
        return gather(session, planner.encounters[0], options)
    apply_options(plans, options, lookup, first_side=_usual_side(joining[0]) if joining else FIRST_SIDE)
    if twice := [plan.typed for plan in plans if plan.character and plan.character.name in already_in]:
        raise MoraleError(f"{twice[0]} is in the fight already")
    builder = GroupBuilder(session, lookup)
    newcomers = [newcomer for plan in plans for newcomer in builder.newcomers(plan)]
    return Muster(ruleset, _with_situations(session, ruleset, newcomers), planner.encounters)


def _characters_in(session: Session, fight: Fight) -> list[str]:
    found = (character_in(session.state, group) for group in fight.groups)
    return [character.name for character in found if character]


def _usual_side(fight: Fight) -> str:
    """Monsters join the first side, unless that is the party's and has its characters in it."""
    side = fight.sides[0].name
    if name_key(side) == PARTY_SIDE and any(group.character for group in fight.groups if group.side == side):
        return FIRST_SIDE
    return side


def _encounters_named(session: Session, who: Words | Encounter) -> list[Encounter]:
    if isinstance(who, Encounter):
        return [who]
    lookup = MonsterLookup(session, session.ruleset, session.ruleset.morale, in_groups=True)
    return lookup.encounters_in(lookup.phrase(who, takes_marks=True))


def _plans(
    session: Session, planner: Planner, who: Words | Encounter, options: GroupOptions, on_tie: OnTie
) -> list[GroupPlan]:
    if isinstance(who, Encounter):
        return planner.of_encounter(who)
    phrase = planner.lookup.phrase(who, takes_marks=True)
    session.add_situations(phrase.situations)
    if phrase.groups:
        plans = planner.of_phrase(phrase, on_tie)
        _refuse_repeats(plans)
        return plans
    if not session.files and (options.leader or options.score is not None):
        return [] if options.leader else [GroupPlan()]
    if name := planner.lookup.ask_for_name():
        return _plans(session, planner, name, options, on_tie)
    found = whole_input(planner.lookup)
    if isinstance(found, Encounter):
        return planner.of_encounter(found)
    return [GroupPlan(monster=monster) for monster in found]


def _refuse_repeats(plans: Sequence[GroupPlan]) -> None:
    """In `start 1 dragon --apart dragon`, the last word would bring a second dragon."""
    for place, plan in enumerate(plans):
        is_bare = plan.typed and not (plan.count or plan.name or plan.score or plan.encounter)
        earlier = [other for other in plans[:place] if other.character == plan.character]
        if is_bare and any(is_same_name(plan.typed, other.label) for other in earlier):
            raise UsageError(
                f"'{plan.typed}' is named twice; for a second group give it a count, "
                f"or for one that stands apart write '{plan.typed} apart'"
            )


def _with_situations(
    session: Session, ruleset: Ruleset, planned: Sequence[tuple[Newcomer, GroupPlan]]
) -> list[Newcomer]:
    """Each group with its encounter's situations. Those of the call are for the side that is named first."""
    check = scales.morale_of(ruleset)
    own_scores = [newcomer.group.score for newcomer, _ in planned if isinstance(newcomer.group.score, Score)]
    known = checks.known_situations(check, own_scores)
    given = session.choices(known)
    found = []
    for newcomer, plan in planned:
        with blamed_on(plan.encounter, plan.line):
            own = tuple(situations.choose(id, known) for typed in plan.situations for id in typed.split(","))
        is_first_side = name_key(newcomer.group.side) == name_key(planned[0][0].group.side)
        found.append(replace(newcomer, situations=own + given if is_first_side else own))
    return found
