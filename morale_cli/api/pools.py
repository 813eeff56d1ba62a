"""Morale as a resource, like hit points. Each method is one command of `morale pool`."""

from collections.abc import Callable, Sequence
from itertools import count as counting_from
from itertools import islice
from typing import Unpack

from msgspec.structs import replace

from morale_cli import limits
from morale_cli.api.party import named, require_figures
from morale_cli.api.pool_lookup import holders_named, pool_holders, ruleset_for_pools, status_of
from morale_cli.api.pool_status import PoolReport, PoolStatus, Tide
from morale_cli.api.results import CheckResult
from morale_cli.api.session import RollSettings, Session, Settings
from morale_cli.campaign import events, pools
from morale_cli.campaign.fight.model import FIRST_SIDE, PARTY_SIDE
from morale_cli.campaign.model import CampaignState, Character, Pool
from morale_cli.campaign.pools import FearKind
from morale_cli.campaign.store import Change
from morale_cli.dice import Roller
from morale_cli.errors import MoraleError, UnknownMonster, UsageError
from morale_cli.grammar.people import read_new_name
from morale_cli.grammar.tokens import ALL, Words, as_words, is_count
from morale_cli.names import name_key
from morale_cli.rules.model import PoolRules, Ruleset


class Pools:
    """Whose pools are meant is written as at the table: `"Old Tom"`, a side such as `"party"`, or `"all"`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def status(self) -> list[PoolStatus]:
        session = Session(self._settings)
        return [status_of(session, one) for one in pool_holders(session.state)]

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
        """Give a pool to one of the party, to someone new with a `cha`, or to each of some monsters."""
        require_figures(cha, level)
        if cha is not None and monster:
            raise UsageError("give `cha=` or `monster=`, and not both")
        session = Session(self._settings)
        ruleset = ruleset_for_pools(session)
        assert ruleset.pool is not None
        rules = ruleset.pool

        def step(state: CampaignState) -> Change[PoolReport]:
            added = []
            for one in _new_holders(session, state, ruleset, as_words(name), cha, monster):
                assert one.cha is not None
                own_level = one.level if level is None else level
                base = pools.base_morale(rules, cha=one.cha, level=own_level or 1, halfling=halfling, bonus=bonus)
                own_side = side or (PARTY_SIDE if one.role in ("player", "retainer") else FIRST_SIDE)
                if state.character(one.name) is None:
                    one = replace(
                        one, role="player" if name_key(own_side) == PARTY_SIDE and cha is not None else "outsider"
                    )
                pool = Pool(
                    own_side,
                    base,
                    base,
                    bravery=bravery,
                    ruleset=session.kept_rules.follow(ruleset),
                    from_cha=one.cha,
                    from_level=own_level or 1,
                )
                added.append(replace(one, level=own_level, pool=pool))
            happened = [events.PoolAdded(tuple(one.name for one in added), base, added[0].cha or 0)]
            return Change(
                state.with_characters(*added),
                happened,
                PoolReport(happened, [status_of(session, one) for one in added]),
            )

        return session.change("pool add", step).result

    def damage(self, who: Words, amount: int) -> PoolReport:
        """Deal morale damage, to temporary morale first."""
        return self._apply(
            "damage", who, f"Damage {_points(amount)}", lambda rules, pool: pools.damage(rules, pool, amount)
        )

    def restore(self, who: Words, amount: int) -> PoolReport:
        return self._apply(
            "restore", who, f"Restore {_points(amount)}", lambda rules, pool: pools.restore(rules, pool, amount)
        )

    def temp(self, who: Words, amount: int) -> PoolReport:
        """Grant temporary morale. The higher is kept."""
        cause = f"Temporary {_points(amount)}"
        return self._apply("temp", who, cause, lambda rules, pool: pools.grant_temporary(rules, pool, amount))

    def rest(self, who: Words = "", *, restore: int | None = None, long: bool = False) -> PoolReport:
        """A short rest restores a point for each of Resolve that is burned, and a `long` one restores all."""
        if long and restore is not None:
            raise UsageError("give `restore=` or `long=`, and not both")
        amount = None if long else _points(restore or 0)
        cause = "Long rest" if long else "Short rest"
        return self._apply("rest", as_words(who) or [ALL], cause, lambda rules, pool: pools.rest(rules, pool, amount))

    def fear(self, who: Words, kind: FearKind, *, damage: int = 0) -> PoolReport:
        """Strike with Terror or Dread, after any damage."""
        if kind not in ("terror", "dread"):
            raise UsageError("`kind=` is terror or dread")
        amount = _points(damage)
        return self._apply("fear", who, kind.capitalize(), lambda rules, pool: pools.damage(rules, pool, amount), kind)

    def calm(self, who: Words = "") -> PoolReport:
        """The threat is gone, so they are demoralized no more."""
        words = as_words(who) or [ALL]
        return self._apply(
            "calm", words, "The threat is gone", lambda _, pool: replace(pool, demoralized=False, check_due=False)
        )

    def check(
        self,
        who: Words = "",
        *,
        bravery: int | None = None,
        leader: str | None = None,
        **settings: Unpack[RollSettings],
    ) -> list[CheckResult]:
        """Roll the check of those named, or of all for whom it is due. A `leader` makes one for its whole side."""
        from morale_cli.api.pool_checks import check_pools

        given: RollSettings = {**self._settings, **settings}
        return check_pools(Session(given), as_words(who), bravery, leader)

    def tide(self, sides: Words = "") -> Tide:
        """The Tide of Battle between the two sides that are named, or the only two."""
        highest: dict[str, PoolStatus] = {}
        for status in sorted(self.status(), key=lambda status: -status.pool.total):
            highest.setdefault(name_key(status.pool.side), status)
        wanted = {name_key(side) for side in as_words(sides)} or highest.keys()
        facing = [status for side, status in highest.items() if side in wanted]
        if len(facing) != 2 or len(wanted) != 2:
            known = ", ".join(status.pool.side for status in highest.values()) or "none"
            fix = "name two of them" if len(highest) > 1 else "add a pool with another `side=`"
            raise MoraleError(f"the Tide is between two sides, and this campaign has: {known}; {fix}")
        return Tide((facing[0], facing[1]))

    def remove(self, who: Words) -> PoolReport:
        """Drop pools. Each name must be whole. One of the party stays in it."""
        session = Session(self._settings)

        def step(state: CampaignState) -> Change[PoolReport]:
            gone = holders_named(state, named(who), whole_names=True)
            state = state.with_characters(*(replace(one, pool=None) for one in gone))
            state = state.without_characters(one.name for one in gone if one.role == "outsider")
            happened = [events.Left(tuple(one.name for one in gone), "pool-removed")]
            return Change(
                state, happened, PoolReport(happened, [status_of(session, one) for one in pool_holders(state)])
            )

        return session.change("pool remove", step).result

    def _apply(
        self,
        command: str,
        who: Words,
        cause: str,
        change: Callable[[PoolRules, Pool], Pool],
        fear: FearKind | None = None,
    ) -> PoolReport:
        session = Session(self._settings)

        def step(state: CampaignState) -> Change[PoolReport]:
            statuses, moves = [], []
            for one in holders_named(state, named(who)):
                before = status_of(session, one)
                pool = change(before.rules, before.pool)
                state = state.with_characters(replace(one, pool=pool))
                statuses.append(replace(before, pool=pool))
                effect = pools.fear_effect(before.rules, pool, fear) if fear else ""
                moves.append(events.PoolMove(one.name, before.pool.total, pool.total, effect))
            happened = [events.PoolsChanged(cause, tuple(moves))]
            return Change(state, happened, PoolReport(happened, statuses))

        return session.change(f"pool {command}", step).result


def _points(amount: int) -> int:
    if not 0 <= amount <= limits.NUMBER:
        raise UsageError(f"give from 0 to {limits.NUMBER:,} points")
    return amount


def _new_holders(
    session: Session, state: CampaignState, ruleset: Ruleset, words: Sequence[str], cha: int | None, monster: str | None
) -> list[Character]:
    """Those who are to get a pool, each with a Charisma. A count before the name makes that many, numbered."""
    from morale_cli.api.subjects import count_of

    has_count = len(words) > 1 and is_count(words[0])
    known = None if has_count else state.character(" ".join(words))
    if known and known.role != "outsider":
        if known.pool:
            raise MoraleError(f"{known.name} has a pool already")
        if cha is None and (monster or known.cha is None):
            kind = known.captivity.monster.name if known.captivity else None
            if not (monster or kind):
                raise MoraleError(f"the Charisma of {known.name} is not known; give a `cha=`")
            cha = _charisma_of(session, ruleset, monster or kind or "")[1]
        return [known if cha is None else replace(known, cha=cha)]
    name = read_new_name(words[1:] if has_count else words, "pool")
    new = Character(name, "player", cha=cha)
    if cha is None:
        found_name, found_cha = _charisma_of(session, ruleset, monster or name)
        new = Character(name if monster else found_name, "outsider", cha=found_cha)
    count = count_of(words[0], name, Roller()) if has_count else 1
    has_namesakes = any(state.character(name) for name in (new.name, f"{new.name} 1", f"{new.name} 2"))
    if count == 1 and not (has_count and has_namesakes):
        if state.character(new.name):
            raise MoraleError(f"there is a pool '{new.name}' already; choose another name, or put a count before it")
        return [new]
    taken = {name_key(one.name) for one in state.characters}
    numbered = (f"{new.name} {number}" for number in counting_from(1))
    return [replace(new, name=free) for free in islice((one for one in numbered if name_key(one) not in taken), count)]


def _charisma_of(session: Session, ruleset: Ruleset, name: str) -> tuple[str, int]:
    """A monster's proper name, and its Charisma from the first bestiary that gives one."""
    from morale_cli.api.monster_lookup import MonsterLookup

    try:
        found = MonsterLookup(session, ruleset).find(name, lambda monster: monster.text("cha"), having="cha")
    except UnknownMonster as error:
        raise UnknownMonster(f"give a `cha=`, or name a monster: {error}") from None
    cha = found.value("cha")
    if not isinstance(cha, int):
        raise found.error("cha", "a pool needs a Charisma, and it has none; give a `cha=`")
    return found.name, cha
