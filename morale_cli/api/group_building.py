"""Turning the plan of a group into its creatures, with their count, hit points and score."""

from collections.abc import Iterator

from msgspec.structs import replace

from morale_cli.api import scores, subjects
from morale_cli.api.encounter_rules import blamed_on
from morale_cli.api.group_plans import GroupPlan
from morale_cli.api.monster_lookup import MonsterLookup, is_plural_typed, is_stat_line
from morale_cli.api.session import Session
from morale_cli.bestiary.model import NAMELESS, Monster
from morale_cli.bestiary.morale_text import NEVER_CHECKS
from morale_cli.campaign.fight import muster
from morale_cli.campaign.fight.model import FIRST_SIDE, Combatant, Group
from morale_cli.campaign.fight.muster import Newcomer
from morale_cli.campaign.model import Character
from morale_cli.dice import Roller
from morale_cli.engine import scoring
from morale_cli.engine.scales import Score
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError, UsageError


class GroupBuilder:
    def __init__(self, session: Session, lookup: MonsterLookup) -> None:
        self._session = session
        self._lookup = lookup
        self._ruleset = lookup.ruleset
        # These are not the dice of the first check.
        self._roller = Roller(seed=None if session.seed is None else session.seed + 1)

    def newcomers(self, plan: GroupPlan) -> Iterator[tuple[Newcomer, GroupPlan]]:
        with blamed_on(plan.encounter, plan.line):
            groups = (
                [self._of_character(plan)]
                if plan.character
                else [self._of_monster(plan, one) for one in self._monsters(plan)]
            )
        for place, group in enumerate(groups):
            yield Newcomer(group, leads=plan.leads and place == 0), plan

    def _monsters(self, plan: GroupPlan) -> list[Monster]:
        has_score = plan.score is not None or plan.morale is not None
        if plan.monster:
            return [plan.monster]
        if not plan.typed:
            if not has_score:
                raise UsageError(f"'{plan.count or plan.name}' needs a monster after it, or a `score=`")
            is_rank = plan.score is not None and self._lookup.is_rank(plan.score)
            return [Monster(plan.name or (subjects.name_of_rank(plan.score or "") if is_rank else NAMELESS))]
        monsters = []
        for entry in self._lookup.find_all(
            plan.typed, _same_hit_points if has_score else lambda one: one, any_name=has_score
        ):
            if isinstance(entry, MoraleError):
                raise entry
            monsters.append(entry)
        return monsters

    def _of_monster(self, plan: GroupPlan, monster: Monster) -> Group:
        name = subjects.capitalized(plan.name) if plan.name else monster.name
        count = subjects.count_of(plan.count or _usual_count(plan, monster), name, self._roller)
        own_hp = None if plan.hp else monster.text("hp_each")
        if own_hp and own_hp.count(",") + 1 not in (1, count):
            own_hp = None
        hit_points = muster.hit_points((plan.hp or own_hp or muster.AVERAGE).lower(), monster, count, self._roller)
        return self._group(plan, name, Subject(monster, self._score(plan, monster)), hit_points, count)

    def _score(self, plan: GroupPlan, monster: Monster) -> Score:
        session = self._session
        if plan.score is not None:
            return scores.given_score(plan.score, self._ruleset, self._roller)
        if plan.morale is not None:
            reference = plan.encounter.ruleset if plan.encounter else None
            source = session.catalog.get(reference) if reference else None
            return scores.score_from_text(session, monster.name, plan.morale, source, self._ruleset)
        return scoring.score_of(monster, self._ruleset, session.catalog)

    def _of_character(self, plan: GroupPlan) -> Group:
        """A retainer with no morale checks loyalty, and a player's character never checks."""
        character, loyalty_ruleset = plan.character, None
        assert character is not None
        subject = scores.subject_of(self._session, character, self._ruleset)
        monster = subject.monster if subject else Monster(character.name, {"cha": str(character.cha or "")})
        follows_roster = False
        if plan.score is not None or plan.morale is not None:
            score = self._score(plan, monster)
        elif subject:
            score, follows_roster = subject.score, character.service is not None
        elif character.service:
            score, loyalty_ruleset = Score(character.service.loyalty), character.service.ruleset
        else:
            score = Score(None, NEVER_CHECKS, origin="exemption", basis="its player decides")
        hit_points = muster.hit_points(plan.hp.lower(), monster, 1, self._roller) if plan.hp else None
        group = self._group(plan, character.name, Subject(monster, score), hit_points, 1)
        if combatant := _as_on_the_roster(character, hit_points):
            group = replace(group, has_hp=True, combatants=(combatant,))
        return replace(group, character=character.name, follows_roster=follows_roster, loyalty_ruleset=loyalty_ruleset)

    def _group(self, plan: GroupPlan, name: str, subject: Subject, hit_points: list[int] | None, count: int) -> Group:
        return Group(
            name=name,
            side=plan.side or FIRST_SIDE,
            monster=muster.copy_of(subject.monster),
            combatants=tuple(Combatant(hp, hp) for hp in hit_points or [1] * count),
            score=subject.score,
            has_hp=hit_points is not None,
            each=plan.each,
            apart=plan.apart,
        )


def _as_on_the_roster(character: Character, given: list[int] | None) -> Combatant | None:
    """Give a character's hit points, if the roster has them. Those that the GM gives are what it has left."""
    if character.hp is None or character.max_hp is None:
        return None
    hp = given[0] if given else character.hp
    return Combatant(hp, max(hp, character.max_hp))


def _same_hit_points(monster: Monster) -> object:
    return monster.text("hp"), monster.text("hit_dice")


def _usual_count(plan: GroupPlan, monster: Monster) -> str:
    """`ogre` is one, and `ogres` are the number appearing. A list of hit points says how many by itself."""
    if plan.hp and "," in plan.hp:
        return str(plan.hp.count(",") + 1)
    if plan.monster is None and not is_plural_typed(plan.typed, monster) and not is_stat_line(plan.typed):
        return "1"
    return monster.text("count") or muster.number_appearing(monster)
