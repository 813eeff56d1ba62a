"""Morale as a resource, like hit points."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count as counting_from
from itertools import islice
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api.amounts import points_of
from morale_cli.api.calls import RollSettings, Words
from morale_cli.api.context import Context
from morale_cli.api.lookup import WHOLE_ROLES, MonsterLookup, count_of
from morale_cli.api.parts import CampaignPart
from morale_cli.api.pool_checks import PoolChecks, rules_of, ruleset_of
from morale_cli.api.results import CheckResult
from morale_cli.bestiary.model import GroupSpec
from morale_cli.campaign import events, holders, people, pools
from morale_cli.campaign.events import Event, FigureSet
from morale_cli.campaign.holders import Holder, all_holders, holders_meant
from morale_cli.campaign.model import CampaignState, Character
from morale_cli.campaign.narration import summary
from morale_cli.campaign.pools import FearKind
from morale_cli.campaign.store import Change
from morale_cli.dice import Roller
from morale_cli.engine.rows import JsonRow
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight.model import FIRST_SIDE, PARTY_SIDE, Pool
from morale_cli.grammar.requests import Request, Target
from morale_cli.names import name_key
from morale_cli.rules.model import PoolRules, Ruleset

_EVERYONE = [Target(all=True)]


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
    """What a command did, and the pools that it concerned. After a removal, they are those that remain.

    In a fight, `checks` are those that it made due.
    """

    events: Sequence[Event]
    pools: Sequence[PoolStatus]
    checks: Sequence[CheckResult] = ()

    def to_dict(self) -> JsonRow:
        return {
            "summary": summary(self.events),
            "pools": [status.to_dict() for status in self.pools],
            "checks": [check.to_dict() for check in self.checks],
        }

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
    """The commands of `morale pool`. `who` is a name, a side such as `"party"`, `"all"`, or some of a fight."""

    def status(self) -> list[PoolStatus]:
        """List every pool."""
        context, _ = self._read("pool")
        return [status_of(context, one) for one in all_holders(context.state)]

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
        """Give a pool to one of the party, to all of `"party"`, to someone new with a `cha`, or to monsters.

        `level`, `halfling` and any other `bonus` add to its base. With `monster`, the Charisma is that monster's.
        """
        figures = {"cha": cha, "level": level, "halfling": halfling, "bonus": bonus, "bravery": bravery}
        return self._change("pool add", _add, name, side=side, monster=monster, **figures)

    def damage(
        self, who: Words, amount: int | None = None, *, later: bool = False, **settings: Unpack[RollSettings]
    ) -> PoolReport:
        """Deal morale damage, to temporary morale first. In a fight, any check is rolled, unless it is for `later`."""
        step = partial(_by_points, "Damage", pools.damage)
        return self._change("pool damage", step, who, amount=amount, later=later, **settings)

    def restore(self, who: Words, amount: int | None = None) -> PoolReport:
        """Restore morale, up to the base."""
        return self._change("pool restore", partial(_by_points, "Restore", pools.restore), who, amount=amount)

    def temp(self, who: Words, amount: int | None = None) -> PoolReport:
        """Grant temporary morale. The higher amount is kept."""
        return self._change("pool temp", partial(_by_points, "Temporary", pools.grant_temporary), who, amount=amount)

    def rest(self, who: Words = "", *, restore: int | None = None, long: bool = False) -> PoolReport:
        """Rest some, or all. A short rest will `restore` a point for each of Resolve burned, and a `long` one all."""
        return self._change("pool rest", _rest, who, restore=restore, long=long)

    def fear(
        self,
        who: Words,
        kind: FearKind | None = None,
        *,
        damage: int | None = None,
        later: bool = False,
        **settings: Unpack[RollSettings],
    ) -> PoolReport:
        """Strike with the `kind` "terror" or "dread", after any morale `damage`."""
        return self._change("pool fear", _fear, who, kind=kind, damage=damage, later=later, **settings)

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
        return list(self._change("pool check", check_pools, who, bravery=bravery, leader=leader, **settings).checks)

    def tide(self, sides: Words = "") -> Tide:
        """Give the Tide of Battle between the two sides that are named, or the only two."""
        context, request = self._read("pool tide", sides)
        highest = holders.highest_of_each_side(all_holders(context.state))
        named = request.words if len(request.words) > 1 else "".join(request.words).split()
        wanted = {name_key(side) for side in named} or highest.keys()
        facing = [status_of(context, one) for side, one in highest.items() if side in wanted]
        if len(facing) != 2 or len(wanted) != 2:
            known = ", ".join(one.pool.side for one in highest.values()) or "none"
            fix = "name two of them" if len(highest) > 1 else "add a pool with another `side=`"
            raise MoraleError(f"the Tide is between two sides, and this campaign has: {known}; {fix}")
        return Tide((facing[0], facing[1]))

    def remove(self, who: Words) -> PoolReport:
        """Drop pools. Each name must be whole. One of the party stays in it."""
        return self._change("pool remove", _remove, who)


def status_of(context: Context, holder: Holder) -> PoolStatus:
    """Give a pool with the rules that it follows."""
    return PoolStatus(holder.name, holder.pool, ruleset_of(context, holder))


def _holder(character: Character) -> Holder:
    assert character.pool is not None
    return Holder(character.name, character.pool, character)


# Changes to pools.


def _by_points(
    cause: str, change: Callable[[PoolRules, Pool, int], Pool], context: Context, request: Request
) -> Change[PoolReport]:
    amount, thrown = points_of(context, request)
    return _changed(context, request, f"{cause} {amount}", lambda rules, pool: change(rules, pool, amount), thrown)


def injure(context: Context, request: Request) -> Change[PoolReport]:
    """Deal the morale damage of an injury."""
    return _changed(context, request, "Injury", lambda rules, pool: pools.damage(rules, pool, rules.injury))


def _rest(context: Context, request: Request) -> Change[PoolReport]:
    is_long = request.flag("long")
    if is_long and "restore" in request.options:
        raise UsageError("give `restore=` or `long=`, and not both")
    amount = None if is_long else request.number("restore") or 0
    cause = "Long rest" if is_long else "Short rest"
    return _changed(context, _for_all_unless_named(request), cause, partial(pools.rest, amount=amount))


def _fear(context: Context, request: Request) -> Change[PoolReport]:
    if "kind" not in request.options:
        raise UsageError("give the `kind=`, which is terror or dread")
    kind: FearKind = request.options["kind"]
    damage = partial(pools.damage, amount=request.number("damage") or 0)
    return _changed(context, request, kind.capitalize(), damage, fear=kind)


def _calm(context: Context, request: Request) -> Change[PoolReport]:
    def calmed(_: PoolRules, pool: Pool) -> Pool:
        return replace(pool, demoralized=False, check_due=False)

    return _changed(context, _for_all_unless_named(request), "The threat is gone", calmed)


def _for_all_unless_named(request: Request) -> Request:
    return replace(request, targets=request.targets or _EVERYONE)


def _changed(
    context: Context,
    request: Request,
    cause: str,
    change: Callable[[PoolRules, Pool], Pool],
    thrown: Sequence[Event] = (),
    fear: FearKind | None = None,
) -> Change[PoolReport]:
    """Change the pools that a request names. Checks that come due are rolled in a fight, or with real dice."""
    changed, due, moves = [], [], []
    for one in holders_meant(context.state, request.targets or [Target()]):
        rules = rules_of(context, one)
        pool = change(rules, one.pool)
        changed.append(replace(one, pool=pool))
        if pool.check_due and pool.total < one.pool.total and not one.is_out:
            due.append(changed[-1])
        effect = pools.fear_effect(rules, pool, fear) if fear else ""
        moves.append(events.PoolMove(one.name, one.pool.total, pool.total, effect))
    happened = [*thrown, events.PoolsChanged(cause, tuple(moves))]
    is_rolled = holders.pooled_fight(context.state) or "roll" in request.options
    checks = PoolChecks(context, request, holders.with_pools(context.state, changed), happened)
    checked = checks.make(due if is_rolled else [])
    happened += checked.put_off
    report = PoolReport(happened, _as_they_are(context, checked.state, changed), checked.results)
    return Change(checked.state, [*happened, *(event for one in checked.results for event in one.as_events())], report)


def _as_they_are(context: Context, state: CampaignState, earlier: Sequence[Holder]) -> list[PoolStatus]:
    now = {(one.name, one.member): one for one in all_holders(state)}
    return [status_of(context, now[one.name, one.member]) for one in earlier]


def _remove(context: Context, request: Request) -> Change[PoolReport]:
    if not request.words:
        raise UsageError("say whom")
    gone = people.named(request.words, [one for one in context.state.characters if one.pool], "pool", whole=True)
    state = context.state.with_characters(*(replace(one, pool=None) for one in gone))
    state = state.without_characters(one.name for one in gone if one.role == "outsider")
    happened = [events.Left(tuple(one.name for one in gone), "pool-removed")]
    return Change(state, happened, PoolReport(happened, [status_of(context, one) for one in all_holders(state)]))


def with_new_base(context: Context, character: Character) -> tuple[Character, list[Event]]:
    """Move the base of a character's pool to match a Charisma or a level that has just been given."""
    pool = character.pool
    if pool is None:
        return character, []
    for figure, old, new in [("Charisma", pool.from_cha, character.cha), ("level", pool.from_level, character.level)]:
        if old is None and new is not None:
            context.note(
                f"The pool of {character.name} was stored without a {figure}, so {figure} {new} is taken to be in its "
                "base already. If it is not, remove the pool and add it again."
            )
    moved = pools.with_figures(rules_of(context, _holder(character)), pool, cha=character.cha, level=character.level)
    has_moved = moved.base != pool.base
    happened: list[Event] = [FigureSet(character.name, "base morale", pool.base, moved.base)] if has_moved else []
    return replace(character, pool=moved), happened


def check_pools(context: Context, request: Request) -> Change[PoolReport]:
    """Roll the check of those named, or of those for whom it is due. A leader rolls once for its side."""
    state, everyone = context.state, all_holders(context.state)
    named = holders_meant(state, request.targets)
    checks = PoolChecks(context, request, state)
    if leader := request.text("leader"):
        leading, *others = holders_meant(state, [Target(leader)])
        if others:
            raise UsageError(f"name one leader, not {leading.name} and {others[0].name}")
        if strangers := [one.name for one in named if one.side != leading.side]:
            raise UsageError(f"{strangers[0]} is not on the side of {leading.name}")
        checked = checks.make([leading], on_behalf_of=named or [one for one in everyone if one.side == leading.side])
        whose = f"{leading.name}, for {leading.pool.side},"
        logged = [CheckResult(working=replace(one.working, name=whose)) for one in checked.results]
    else:
        rollers = named or [one for one in everyone if one.pool.check_due and not one.is_out]
        if not rollers:
            raise MoraleError("no check is due; name someone to roll one anyway")
        checked = checks.make(rollers)
        logged = list(checked.results)
    happened = [*checked.put_off, *(event for one in logged for event in one.as_events())]
    return Change(checked.state, happened, PoolReport(checked.put_off, (), checked.results))


# New pools.


def _add(context: Context, request: Request) -> Change[PoolReport]:
    if "cha" in request.options and "monster" in request.options:
        raise UsageError("give `cha=` or `monster=`, and not both")
    ruleset, state = context.ruleset_having("pool"), context.state
    happened: list[Event] = []
    added: list[Character] = []
    for spec in _to_get_pools(context, request):
        new = [
            _with_pool(context, request, ruleset, one) for one in _new_holders(context, state, request, ruleset, spec)
        ]
        happened.append(events.PoolAdded(tuple(one.name for one in new), _holder(new[0]).pool.base, new[0].cha or 0))
        state = state.with_characters(*new)
        added += new
    return Change(state, happened, PoolReport(happened, [status_of(context, _holder(one)) for one in added]))


def _to_get_pools(context: Context, request: Request) -> list[GroupSpec]:
    """List the names of a request with their counts. `party` and the like are those of it who have no pool yet."""
    specs = request.groups or [GroupSpec(monster=name, count=request.text("count")) for name in request.words]
    if not specs:
        raise UsageError("a pool needs a name")
    state, found = context.state, []
    for spec in specs:
        roles = () if state.character(spec.monster) else WHOLE_ROLES.get(spec.monster.lower(), ())
        members = [one for one in state.characters if one.role in roles and not one.pool]
        if roles and not members:
            raise MoraleError(f"none of the {spec.monster.lower()} lacks a pool; 'morale party add' adds a player")
        lacking = [one for one in members if one.cha is None and "cha" not in request.options]
        if lacking and len(lacking) < len(members):
            names = ", ".join(one.name for one in lacking)
            context.note(f"No pool for {names}, whose Charisma is not known; add one with a `cha=`.")
            members = [one for one in members if one not in lacking]
        found += [GroupSpec(monster=one.name) for one in members] or [spec]
    return found


def _with_pool(context: Context, request: Request, ruleset: Ruleset, one: Character) -> Character:
    assert ruleset.pool is not None
    assert one.cha is not None
    level = request.options.get("level", one.level)
    halfling, bonus = request.flag("halfling"), request.number("bonus") or 0
    base = pools.base_morale(ruleset.pool, cha=one.cha, level=level or 1, halfling=halfling, bonus=bonus)
    side = request.text("side") or (PARTY_SIDE if one.role in ("player", "retainer") else FIRST_SIDE)
    if context.state.character(one.name) is None:
        one = replace(one, role="player" if name_key(side) == PARTY_SIDE and "cha" in request.options else "outsider")
    pool = Pool(
        side,
        base,
        base,
        bravery=request.number("bravery"),
        ruleset=context.kept_rules.follow(ruleset),
        from_cha=one.cha,
        from_level=level or 1,
    )
    return replace(one, level=level, pool=pool)


def _new_holders(
    context: Context, state: CampaignState, request: Request, ruleset: Ruleset, spec: GroupSpec
) -> list[Character]:
    """List those who are to get a pool, each with a Charisma. A count before the name makes that many, numbered."""
    name, cha, monster = spec.monster, request.number("cha"), request.text("monster")
    known = None if spec.count else state.character(name)
    if known and known.role != "outsider":
        if known.pool:
            raise MoraleError(f"{known.name} has a pool already")
        if cha is None and (monster or known.cha is None):
            kind = known.captivity.monster.name if known.captivity else None
            if not (monster or kind):
                raise MoraleError(f"the Charisma of {known.name} is not known; give a `cha=`")
            cha = charisma_of(context, ruleset, monster or kind or "")[1]
        return [known if cha is None else replace(known, cha=cha)]
    new = Character(name, "player", cha=cha)
    if cha is None:
        found_name, found_cha = charisma_of(context, ruleset, monster or name)
        new = Character(name if monster else found_name, "outsider", cha=found_cha)
    count = count_of(spec.count, name, Roller(seed=context.seed)) if spec.count else 1
    has_namesakes = any(state.character(name) for name in (new.name, f"{new.name} 1", f"{new.name} 2"))
    if count == 1 and not (spec.count and has_namesakes):
        if state.character(new.name):
            raise MoraleError(f"there is a pool '{new.name}' already; choose another name, or put a count before it")
        return [new]
    taken = {name_key(one.name) for one in state.characters}
    numbered = (f"{new.name} {number}" for number in counting_from(1))
    return [replace(new, name=free) for free in islice((one for one in numbered if name_key(one) not in taken), count)]


def charisma_of(context: Context, ruleset: Ruleset, name: str) -> tuple[str, int]:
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
