"""Working out one group for a fight: its count, its hit points, and its score or its pools."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from morale_cli.api.checks import name_of_rank
from morale_cli.api.context import Context
from morale_cli.api.lookup import MonsterLookup, blamed_on, count_of, is_plural_typed, monsters_in_stat_line
from morale_cli.api.pools import charisma_of
from morale_cli.bestiary.model import NAMELESS, GroupSpec, Monster
from morale_cli.bestiary.morale_text import NEVER_CHECKS
from morale_cli.campaign import pools
from morale_cli.campaign.model import Character
from morale_cli.dice import Roller
from morale_cli.engine.scales import Score
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight import arrivals
from morale_cli.fight.model import FIRST_SIDE, Combatant, Group, Pool
from morale_cli.grammar.options import CHA
from morale_cli.words import capitalized, whole_number


class GroupBuilder:
    """Works out the creatures of a group: their count, their hit points and their score."""

    def __init__(self, context: Context, lookup: MonsterLookup, bravery: int | None) -> None:
        if bravery is not None and lookup.ruleset.morale:
            raise UsageError(f"{lookup.ruleset.title} has no Bravery; use `score=`")
        self._context = context
        self._lookup = lookup
        self._bravery = bravery
        self._roller = Roller(seed=None if context.seed is None else context.seed + 1)  # not the dice of the checks

    def groups(self, spec: GroupSpec) -> list[Group]:
        """Make a group, or one for each monster of a stat line."""
        with blamed_on(spec.encounter, spec.line):
            if spec.character and (character := self._context.state.character(spec.character)):
                return [self._of_character(spec, character)]
            return [group for monster in self._monsters(spec) if (group := self._of_monster(spec, monster))]

    def _monsters(self, spec: GroupSpec) -> Iterator[Monster]:
        has_score = spec.score is not None or spec.morale is not None
        if not spec.monster and not spec.figures:
            if not has_score:
                raise UsageError(f"'{spec.count or spec.name}' needs a monster after it, or a `score=`")
            is_rolled = (spec.score or "").lower().startswith("roll")
            yield Monster(spec.name or (not is_rolled and name_of_rank(spec.score)) or NAMELESS)
            return
        for entry in self._lookup.find_all(
            spec, _same_hit_points if has_score else lambda one: one, any_name=has_score
        ):
            if isinstance(entry, MoraleError):
                raise entry
            yield entry

    def _of_monster(self, spec: GroupSpec, monster: Monster) -> Group | None:
        """Make a group of one monster. There is none if the dice for its count show 0."""
        name = capitalized(spec.name) if spec.name else monster.name
        typed = spec.count or usual_count(spec, monster)
        count = count_of(typed, name, self._roller, least=1 if typed.isdigit() else 0)
        if count == 0:
            self._context.note(f"{typed} came up 0, so there is no {name}.")
            return None
        own_hp = None if spec.hp else monster.text("hp_each")
        if own_hp and own_hp.count(",") + 1 not in (1, count):
            own_hp = None
        combatants = arrivals.combatants((spec.hp or own_hp or arrivals.AVERAGE).lower(), monster, count, self._roller)
        monster = _with_charisma(spec, monster)
        if self._lookup.ruleset.morale:
            return _group(spec, name, monster, combatants, count, self._score(spec, monster))
        return _with_pool(_group(spec, name, monster, combatants, count), self._pool(spec, monster))

    def _pool(self, spec: GroupSpec, monster: Monster, level: int = 1) -> Pool:
        """Make a creature's pool, from the morale that is given, or else from its Charisma in any bestiary."""
        ruleset, side = self._lookup.ruleset, spec.side or FIRST_SIDE
        assert ruleset.pool is not None
        follows = self._context.kept_rules.follow(ruleset)
        source = spec.encounter.ruleset if spec.encounter else None
        is_morale_a_pool = source is not None and self._context.catalog.get(source).morale is None
        if typed := spec.score or (spec.morale if is_morale_a_pool else None):
            if (base := whole_number(typed)) is None:
                raise UsageError(f"the morale of a pool is a number, and not '{typed}'")
            return Pool(side, base, base, bravery=self._bravery, ruleset=follows)
        cha = monster.value("cha")
        if not isinstance(cha, int) and not spec.character:
            with suppress(MoraleError):
                cha = charisma_of(self._context, ruleset, monster.name)[1]
        if not isinstance(cha, int):
            problem = MoraleError(f"a pool needs a Charisma, and that of {monster.name} is not known; give a `cha=`")
            raise problem.offering(spec.monster, [f"{spec.monster} cha 10"])
        base = pools.base_morale(ruleset.pool, cha=cha, level=level, halfling=False, bonus=0)
        return Pool(side, base, base, bravery=self._bravery, ruleset=follows, from_cha=cha, from_level=level)

    def _score(self, spec: GroupSpec, monster: Monster) -> Score:
        if spec.score is not None:
            return self._lookup.given_score(spec.score, self._roller)
        if spec.morale is not None:
            reference = spec.encounter.ruleset if spec.encounter else None
            source = self._context.catalog.get(reference) if reference else None
            return self._lookup.score_from_text(monster.name, spec.morale, source)
        return self._lookup.score_of(monster)

    def _of_character(self, spec: GroupSpec, character: Character) -> Group:
        """A retainer with no morale checks loyalty, and a player's character never checks."""
        subject = self._lookup.subject_of(character) if self._lookup.ruleset.morale else None
        if subject:
            monster = subject.monster
        elif character.captivity:
            monster = character.captivity.monster.as_monster(character.captivity.monster.name)
        else:
            monster = Monster(character.name, {"cha": str(character.cha or "")})
        monster = _with_charisma(spec, monster)
        group = _group(spec, character.name, monster, self._as_hurt_as_it_is(spec, character, monster), 1)
        group = replace(group, character=character.name)
        if character.captivity and not spec.cha:
            group = replace(group, monster=character.captivity.monster)
        if not self._lookup.ruleset.morale:
            return _with_pool(group, character.pool or self._pool(spec, monster, character.level or 1))
        if spec.score is not None or spec.morale is not None:
            return replace(group, score=self._score(spec, monster))
        if subject:
            return replace(group, score=subject.score, follows_roster=character.service is not None)
        if character.service:
            return replace(group, score=Score(character.service.loyalty), loyalty_ruleset=character.service.ruleset)
        if character.captivity:  # it was taken under rules that keep pools
            return replace(group, score=self._score(spec, monster))
        return replace(group, score=Score(None, NEVER_CHECKS, origin="exemption", basis="its player decides"))

    def _as_hurt_as_it_is(self, spec: GroupSpec, character: Character, monster: Monster) -> list[Combatant] | None:
        """Give a character's hit points. One number from the GM is what it has left of those on the roster."""
        given = arrivals.combatants(spec.hp.lower(), monster, 1, self._roller) if spec.hp else None
        if character.hp is None or character.max_hp is None or "/" in (spec.hp or ""):
            return given
        left = given[0].hp if given else character.hp
        return [arrivals.wounded(left, max(left, character.max_hp))]


def _group(
    spec: GroupSpec,
    name: str,
    monster: Monster,
    combatants: list[Combatant] | None,
    count: int,
    score: Score | None = None,
) -> Group:
    return Group(
        name=name,
        side=spec.side or FIRST_SIDE,
        monster=arrivals.copy_of(monster),
        combatants=tuple(combatants or [Combatant(1, 1)] * count),
        score=score,
        has_hp=combatants is not None,
        each=spec.each,
        apart=spec.apart,
    )


def _with_pool(group: Group, pool: Pool) -> Group:
    return replace(group, combatants=tuple(replace(one, pool=pool) for one in group.combatants))


def _with_charisma(spec: GroupSpec, monster: Monster) -> Monster:
    if spec.cha is None:
        return monster
    if not spec.cha.isdigit() or not CHA.least <= int(spec.cha[:9]) <= CHA.most:
        raise UsageError(f"`cha=` takes a score from {CHA.least} to {CHA.most} with no sign, and not '{spec.cha}'")
    return arrivals.copy_of(monster).with_charisma(int(spec.cha)).as_monster(monster.name)


def _same_hit_points(monster: Monster) -> object:
    return monster.text("hp"), monster.text("hit_dice")


def usual_count(spec: GroupSpec, monster: Monster) -> str:
    """`ogre` is one, and `ogres` are the number appearing. A list of hit points says how many by itself."""
    if spec.hp and "," in spec.hp:
        return str(spec.hp.count(",") + 1)
    if spec.figures is None and not is_plural_typed(spec.monster, monster) and not monsters_in_stat_line(spec.monster):
        return "1"
    return monster.text("count") or arrivals.number_appearing(monster)
