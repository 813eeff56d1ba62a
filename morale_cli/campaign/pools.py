"""Morale as a resource, like hit points."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from morale_cli.campaign.model import Pool
from morale_cli.names import name_key
from morale_cli.rules.model import PoolRules, band_of, step

FearKind = Literal["terror", "dread"]


def base_morale(rules: PoolRules, *, cha: int, level: int, halfling: bool, bonus: int) -> int:
    base = step(rules.base, cha) + step(rules.level, level) + bonus
    if halfling:
        base += rules.halfling
    return base


def damage(rules: PoolRules, pool: Pool, amount: int) -> Pool:
    """Damage comes off temporary morale first. It makes a check due if it leaves too little."""
    absorbed = min(amount, pool.temporary)
    pool = replace(pool, temporary=pool.temporary - absorbed, current=pool.current - amount + absorbed)
    if amount > 0 and pool.total < rules.check_below:
        return replace(pool, check_due=True)
    return pool


def restore(rules: PoolRules, pool: Pool, amount: int) -> Pool:
    return _relieved(rules, replace(pool, current=min(pool.base, pool.current + amount)))


def grant_temporary(rules: PoolRules, pool: Pool, amount: int) -> Pool:
    return _relieved(rules, replace(pool, temporary=max(pool.temporary, amount)))


def rest(rules: PoolRules, pool: Pool, amount: int | None) -> Pool:
    """A short rest restores `amount`. A long one, given None, restores everything."""
    if amount is None:
        amount = pool.base - pool.current
    return restore(rules, replace(pool, temporary=0), amount)


def after_check(rules: PoolRules, pool: Pool, holds: bool) -> Pool:
    """One who is demoralized stays so until its morale recovers, whatever later checks say."""
    return _relieved(rules, replace(pool, check_due=False, demoralized=pool.demoralized or not holds))


def _relieved(rules: PoolRules, pool: Pool) -> Pool:
    return replace(
        pool,
        check_due=pool.check_due and pool.total < rules.check_below,
        demoralized=pool.demoralized and pool.total < rules.demoralized_below,
    )


def fear_band(rules: PoolRules, pool: Pool, kind: FearKind) -> str | None:
    """What this fear would do now, if the rules have a table for it."""
    bands = rules.terror if kind == "terror" else rules.dread
    return band_of(bands, pool.total) if bands else None


def fear_effect(rules: PoolRules, pool: Pool, kind: FearKind) -> str:
    if band := fear_band(rules, pool, kind):
        return (rules.terror if kind == "terror" else rules.dread)[band].text
    return f"is {'more' if is_susceptible(rules, pool) else 'no more'} susceptible to fear"


def is_susceptible(rules: PoolRules, pool: Pool) -> bool:
    return pool.total < rules.susceptible_below


def damage_to_check(rules: PoolRules, pool: Pool) -> int:
    if pool.check_due:
        return 0
    return max(1, pool.total - rules.check_below + 1)


def tide_for(side: str, pools: Sequence[Pool]) -> int:
    """How far a side's highest morale is above the highest of those who face it. With nobody facing it, 0."""
    own = [pool.total for pool in pools if name_key(pool.side) == name_key(side)]
    others = [pool.total for pool in pools if name_key(pool.side) != name_key(side)]
    if not own or not others:
        return 0
    return max(own) - max(others)
