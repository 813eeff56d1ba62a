"""Morale as a resource, like hit points."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count as counting_from
from itertools import islice
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import questions
from morale_cli.api.calls import RollSettings, Words
from morale_cli.api.context import Context
from morale_cli.api.lookup import MonsterLookup, count_of
from morale_cli.api.parts import CampaignPart
from morale_cli.api.results import CheckResult
from morale_cli.api.rolling import Rolling
from morale_cli.campaign import events, people, pools
from morale_cli.campaign.events import Event, FigureSet
from morale_cli.campaign.model import CampaignState, Character, Pool
from morale_cli.campaign.narration import summary
from morale_cli.campaign.pools import FearKind
from morale_cli.campaign.store import Change
from morale_cli.dice import Roller
from morale_cli.engine import rolls, situations
from morale_cli.engine.rolls import Setup
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight.model import FIRST_SIDE, PARTY_SIDE
from morale_cli.grammar.people import EVERYONE
from morale_cli.grammar.requests import Request
from morale_cli.grammar.tokens import integer
from morale_cli.names import name_key
from morale_cli.rules.model import PoolRules, Ruleset, step
from morale_cli.words import signed


class PoolStatus(Struct, frozen=True):
    """Someone's pool, with the rules that it follows."""

    name: str
    pool: Pool
    ruleset: Ruleset

    @property
    def rules(self) -> PoolRules:
        assert self.ruleset.pool is not None
        return self.ruleset.pool

    def to_dict(self) -> JsonRow:
        pool, rules = self.pool, self.rules
        return {
            "name": self.name,
            "side": pool.side,
            "base": pool.base,
            "current": pool.current,
            "temporary": pool.temporary,
            "total": pool.total,
            "bravery": pool.bravery,
            "terror": pools.fear_band(rules, pool, "terror"),
            "dread": pools.fear_band(rules, pool, "dread"),
            "susceptible": pools.is_susceptible(rules, pool),
            "demoralized": pool.demoralized,
            "check_due": pool.check_due,
            "damage_to_check": pools.damage_to_check(rules, pool),
        }

    def __repr__(self) -> str:
        return f"<PoolStatus {self.name} {self.pool.total} of {self.pool.base}>"


class PoolReport(Struct, frozen=True):
    """What a command did, and the pools that it concerned. After a removal, they are those that remain."""

    events: Sequence[Event]
    pools: Sequence[PoolStatus]

    def to_dict(self) -> JsonRow:
        return {"summary": summary(self.events), "pools": [status.to_dict() for status in self.pools]}

    def __repr__(self) -> str:
        return f"<PoolReport {summary(self.events)[:150]}>"


class Tide(Struct, frozen=True):
    """The highest pool of each of two sides, with the leading one first."""

    highest: tuple[PoolStatus, PoolStatus]

    @property
    def bonus(self) -> int:
        return self.highest[0].pool.total - self.highest[1].pool.total

    @property
    def leading(self) -> str | None:
        return self.highest[0].pool.side if self.bonus else None

    def to_dict(self) -> JsonRow:
        return {
            "leading": self.leading,
            "tide": self.bonus,
            "highest": {one.pool.side: one.pool.total for one in self.highest},
        }

    def __repr__(self) -> str:
        return f"<Tide {self.leading or 'even'} {self.bonus:+}>"


class Pools(CampaignPart):
    """The commands of `morale pool`. `who` is a name, a side such as `"party"`, or `"all"`."""

    def status(self) -> list[PoolStatus]:
        """List every pool."""
        context, _ = self._read("pool")
        return [status_of(context, one) for one in _holders(context.state)]

    def add(
        self,
        name: Words,
        *,
        cha: int | None = None,
        level: int | None = None,
        halfling: bool = False,
        bonus: int = 0,
        bravery: int | None = None,
        side: str | None = None,
        monster: str | None = None,
    ) -> PoolReport:
        """Give a pool to one of the party, to someone new with a `cha`, or to each of some monsters.

        `level`, `halfling` and any other `bonus` add to its base. With `monster`, the Charisma is that monster's.
        """
        figures = {"cha": cha, "level": level, "halfling": halfling, "bonus": bonus, "bravery": bravery}
        return self._change("pool add", _add, name, side=side, monster=monster, **figures)

    def damage(self, who: Words, amount: int | None = None) -> PoolReport:
        """Deal morale damage, to temporary morale first."""
        return self._change("pool damage", partial(_by_points, "Damage", pools.damage), who, amount=amount)

    def restore(self, who: Words, amount: int | None = None) -> PoolReport:
        """Restore morale, up to the base."""
        return self._change("pool restore", partial(_by_points, "Restore", pools.restore), who, amount=amount)

    def temp(self, who: Words, amount: int | None = None) -> PoolReport:
        """Grant temporary morale. The higher amount is kept."""
        return self._change("pool temp", partial(_by_points, "Temporary", pools.grant_temporary), who, amount=amount)

    def rest(self, who: Words = "", *, restore: int | None = None, long: bool = False) -> PoolReport:
        """Rest some, or all. A short rest will `restore` a point for each of Resolve burned, and a `long` one all."""
        return self._change("pool rest", _rest, who, restore=restore, long=long)

    def fear(self, who: Words, kind: FearKind | None = None, *, damage: int | None = None) -> PoolReport:
        """Strike with the `kind` "terror" or "dread", after any morale `damage`."""
        return self._change("pool fear", _fear, who, kind=kind, damage=damage)

    def calm(self, who: Words = "") -> PoolReport:
        """Say that the threat is gone, so that some or all are demoralized no more."""
        return self._change("pool calm", _calm, who)

    def check(
        self,
        who: Words = "",
        *,
        bravery: int | None = None,
        leader: str | None = None,
        **settings: Unpack[RollSettings],
    ) -> list[CheckResult]:
        """Roll the check of those named, or of all for whom it is due. A `leader` makes one for its whole side."""
        return self._change("pool check", _check, who, bravery=bravery, leader=leader, **settings)

    def tide(self, sides: Words = "") -> Tide:
        """Give the Tide of Battle between the two sides that are named, or the only two."""
        context, request = self._read("pool tide", sides)
        highest: dict[str, PoolStatus] = {}
        statuses = [status_of(context, one) for one in _holders(context.state)]
        for status in sorted(statuses, key=lambda status: -status.pool.total):
            highest.setdefault(name_key(status.pool.side), status)
        named = request.words if len(request.words) > 1 else "".join(request.words).split()
        wanted = {name_key(side) for side in named} or highest.keys()
        facing = [status for side, status in highest.items() if side in wanted]
        if len(facing) != 2 or len(wanted) != 2:
            known = ", ".join(status.pool.side for status in highest.values()) or "none"
            fix = "name two of them" if len(highest) > 1 else "add a pool with another `side=`"
            raise MoraleError(f"the Tide is between two sides, and this campaign has: {known}; {fix}")
        return Tide((facing[0], facing[1]))

    def remove(self, who: Words) -> PoolReport:
        """Drop pools. Each name must be whole. One of the party stays in it."""
        return self._change("pool remove", _remove, who)


def status_of(context: Context, character: Character) -> PoolStatus:
    """Give a character's pool with the rules that it follows."""
    assert character.pool is not None
    return PoolStatus(character.name, character.pool, context.ruleset_having("pool", character.pool.ruleset))


def _holders(state: CampaignState) -> list[Character]:
    return [one for one in state.characters if one.pool]


def _named(state: CampaignState, names: Sequence[str], *, whole: bool = False) -> list[Character]:
    if not names:
        raise UsageError("say whom")
    return people.named(names, _holders(state), "pool", whole=whole)


# Changes to pools.


def _by_points(
    cause: str, change: Callable[[PoolRules, Pool, int], Pool], context: Context, request: Request
) -> Change[PoolReport]:
    amount = integer(str(request.options["amount"]))
    if amount < 0:
        raise UsageError("give the points with no sign")
    return _changed(context, request.words, f"{cause} {amount}", lambda rules, pool: change(rules, pool, amount))


def _rest(context: Context, request: Request) -> Change[PoolReport]:
    is_long = request.flag("long")
    if is_long and "restore" in request.options:
        raise UsageError("give `restore=` or `long=`, and not both")
    amount = None if is_long else request.number("restore") or 0
    cause = "Long rest" if is_long else "Short rest"
    return _changed(context, request.words or [EVERYONE], cause, partial(pools.rest, amount=amount))


def _fear(context: Context, request: Request) -> Change[PoolReport]:
    if "kind" not in request.options:
        raise UsageError("give the `kind=`, which is terror or dread")
    kind: FearKind = request.options["kind"]
    damage = partial(pools.damage, amount=request.number("damage") or 0)
    return _changed(context, request.words, kind.capitalize(), damage, kind)


def _calm(context: Context, request: Request) -> Change[PoolReport]:
    def calmed(_: PoolRules, pool: Pool) -> Pool:
        return replace(pool, demoralized=False, check_due=False)

    return _changed(context, request.words or [EVERYONE], "The threat is gone", calmed)


def _changed(
    context: Context,
    names: Sequence[str],
    cause: str,
    change: Callable[[PoolRules, Pool], Pool],
    fear: FearKind | None = None,
) -> Change[PoolReport]:
    state, statuses, moves = context.state, [], []
    for one in _named(state, names):
        before = status_of(context, one)
        pool = change(before.rules, before.pool)
        state = state.with_characters(replace(one, pool=pool))
        statuses.append(replace(before, pool=pool))
        effect = pools.fear_effect(before.rules, pool, fear) if fear else ""
        moves.append(events.PoolMove(one.name, before.pool.total, pool.total, effect))
    happened = [events.PoolsChanged(cause, tuple(moves))]
    return Change(state, happened, PoolReport(happened, statuses))


def _remove(context: Context, request: Request) -> Change[PoolReport]:
    gone = _named(context.state, request.words, whole=True)
    state = context.state.with_characters(*(replace(one, pool=None) for one in gone))
    state = state.without_characters(one.name for one in gone if one.role == "outsider")
    happened = [events.Left(tuple(one.name for one in gone), "pool-removed")]
    return Change(state, happened, PoolReport(happened, [status_of(context, one) for one in _holders(state)]))


def with_new_base(context: Context, character: Character) -> tuple[Character, list[Event]]:
    """Move the base of a character's pool to match a Charisma or a level that has just been given.

    The base moves by the difference, so that it keeps any bonus. A figure that the pool never knew moves nothing.
    """
    pool = character.pool
    if pool is None:
        return character, []
    cha = pool.from_cha if character.cha is None else character.cha
    level = pool.from_level if character.level is None else character.level
    rules = status_of(context, character).rules
    change = 0
    for figure, table, old, new in [
        ("Charisma", rules.base, pool.from_cha, cha),
        ("level", rules.level, pool.from_level, level),
    ]:
        if old is not None and new is not None:
            change += step(table, new) - step(table, old)
        elif new is not None:
            context.note(
                f"The pool of {character.name} was stored without a {figure}, so {figure} {new} is taken to be in its "
                "base already. If it is not, remove the pool and add it again."
            )
    moved = replace(pool, base=pool.base + change, current=pool.current + change, from_cha=cha, from_level=level)
    happened: list[Event] = [FigureSet(character.name, "base morale", pool.base, moved.base)] if change else []
    return replace(character, pool=moved), happened


# New pools.


def _add(context: Context, request: Request) -> Change[PoolReport]:
    if "cha" in request.options and "monster" in request.options:
        raise UsageError("give `cha=` or `monster=`, and not both")
    ruleset = context.ruleset_having("pool")
    assert ruleset.pool is not None
    halfling, bonus = request.flag("halfling"), request.number("bonus") or 0
    added = []
    for one in _new_holders(context, request, ruleset):
        assert one.cha is not None
        level = request.options.get("level", one.level)
        base = pools.base_morale(ruleset.pool, cha=one.cha, level=level or 1, halfling=halfling, bonus=bonus)
        side = request.text("side") or (PARTY_SIDE if one.role in ("player", "retainer") else FIRST_SIDE)
        if context.state.character(one.name) is None:
            one = replace(
                one, role="player" if name_key(side) == PARTY_SIDE and "cha" in request.options else "outsider"
            )
        pool = Pool(
            side,
            base,
            base,
            bravery=request.number("bravery"),
            ruleset=context.kept_rules.follow(ruleset),
            from_cha=one.cha,
            from_level=level or 1,
        )
        added.append(replace(one, level=level, pool=pool))
    happened = [events.PoolAdded(tuple(one.name for one in added), base, added[0].cha or 0)]
    report = PoolReport(happened, [status_of(context, one) for one in added])
    return Change(context.state.with_characters(*added), happened, report)


def _new_holders(context: Context, request: Request, ruleset: Ruleset) -> list[Character]:
    """List those who are to get a pool, each with a Charisma. A count before the name makes that many, numbered."""
    if not request.words:
        raise UsageError("a pool needs a name")
    state, (name,) = context.state, request.words
    cha, monster, typed_count = request.number("cha"), request.text("monster"), request.text("count")
    known = None if typed_count else state.character(name)
    if known and known.role != "outsider":
        if known.pool:
            raise MoraleError(f"{known.name} has a pool already")
        if cha is None and (monster or known.cha is None):
            kind = known.captivity.monster.name if known.captivity else None
            if not (monster or kind):
                raise MoraleError(f"the Charisma of {known.name} is not known; give a `cha=`")
            cha = _charisma_of(context, ruleset, monster or kind or "")[1]
        return [known if cha is None else replace(known, cha=cha)]
    new = Character(name, "player", cha=cha)
    if cha is None:
        found_name, found_cha = _charisma_of(context, ruleset, monster or name)
        new = Character(name if monster else found_name, "outsider", cha=found_cha)
    count = count_of(typed_count, name, Roller(seed=context.seed)) if typed_count else 1
    has_namesakes = any(state.character(name) for name in (new.name, f"{new.name} 1", f"{new.name} 2"))
    if count == 1 and not (typed_count and has_namesakes):
        if state.character(new.name):
            raise MoraleError(f"there is a pool '{new.name}' already; choose another name, or put a count before it")
        return [new]
    taken = {name_key(one.name) for one in state.characters}
    numbered = (f"{new.name} {number}" for number in counting_from(1))
    return [replace(new, name=free) for free in islice((one for one in numbered if name_key(one) not in taken), count)]


def _charisma_of(context: Context, ruleset: Ruleset, name: str) -> tuple[str, int]:
    """Give a monster's proper name, and its Charisma from the first bestiary that has one."""
    lookup = MonsterLookup(context, ruleset)
    try:
        found = lookup.find(name, lambda monster: monster.text("cha"), having="cha")
    except MoraleError as error:
        if not lookup.library.knows(name):
            error.args = (f"give a `cha=`, or name a monster: {error}",)
        raise
    cha = found.value("cha")
    if not isinstance(cha, int):
        raise found.error("cha", "a pool needs a Charisma, and it has none; give a `cha=`")
    return found.name, cha


# The check: Bravery and the Tide of Battle against a target.


def _check(context: Context, request: Request) -> Change[list[CheckResult]]:
    state, leader, bravery = context.state, request.text("leader"), request.number("bravery")
    checks = _who_checks(state, request.words, leader)
    statuses = [status_of(context, roller) for roller, _ in checks]
    rolling = Rolling(context, request, [status.rules.check for status in statuses])
    if bravery is None:
        title = questions.title_for([status.name for status in statuses])
        rolling.ask(questions.social_question(title, statuses[0].rules.check))
    results: list[CheckResult] = []
    happened: list[Event] = []
    for status, (_, covered) in zip(statuses, checks, strict=True):
        name = f"{status.name}, for {status.pool.side}," if leader else status.name
        result = rolls.make_roll(name, status.ruleset, _set_up(rolling, state, status, bravery), rolling.roller)
        after = [_after_check(context, one, result.band.holds) for one in covered]
        if not result.band.holds and not any(one.pool and one.pool.demoralized for one in after):
            context.note("That passes at once: only those whose morale is negative stay demoralized.")
        state = state.with_characters(*after)
        happened += CheckResult(working=result).as_events()
        results.append(CheckResult(working=replace(result, name=status.name)))
    rolling.finish()
    return Change(state, happened, results)


def _who_checks(
    state: CampaignState, names: Sequence[str], leader: str | None
) -> list[tuple[Character, list[Character]]]:
    """List each one who rolls, with those whom that roll is for."""
    named = people.named(names, _holders(state), "pool")
    if leader:
        leading = people.one_named([leader], _holders(state), "pool")
        side = [one for one in _holders(state) if _side(one) == _side(leading)]
        if strangers := [one.name for one in named if one not in side]:
            raise UsageError(f"{strangers[0]} is not on the side of {leading.name}")
        return [(leading, named or side)]
    due = [one for one in _holders(state) if one.pool and one.pool.check_due]
    if not named and not due:
        raise MoraleError("no check is due; name someone to roll one anyway")
    return [(one, [one]) for one in named or due]


def _side(character: Character) -> str:
    return name_key(character.pool.side) if character.pool else ""


def _set_up(rolling: Rolling, state: CampaignState, status: PoolStatus, bravery: int | None) -> Setup:
    rules, pool = status.rules, status.pool
    if rules.check_adds == "morale":
        if bravery is not None:
            raise UsageError(f"the check of {status.ruleset.title} adds morale, and no Bravery; use `mod=`")
        score = Score(pool.total, note="morale")
    elif bravery is not None or pool.bravery is not None:
        score = Score(pool.bravery if bravery is None else bravery, note="Bravery")
    else:
        score = Score(0, note="Bravery", basis="no Bravery was given")
    tide = pools.tide_for(pool.side, [one.pool for one in state.characters if one.pool])
    parts = (Addend(f"the Tide ({signed(tide)})", tide * rules.tide_bonus),) if tide and rules.tide_bonus else ()
    choices = rolling.choices(situations.offered(rules.check))
    return rolls.prepare(rules.check, score, choices, parts + rolling.modifier)


def _after_check(context: Context, character: Character, holds: bool) -> Character:
    status = status_of(context, character)
    return replace(character, pool=pools.after_check(status.rules, status.pool, holds))
