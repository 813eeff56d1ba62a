"""Morale as a resource, like hit points."""

from typing import Literal

from msgspec.structs import replace

from morale_cli.engine import rolls
from morale_cli.engine.rolls import Setup
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choices
from morale_cli.fight.model import Pool
from morale_cli.rules.model import PoolRules, band_of, step
from morale_cli.words import signed

FearKind = Literal["terror", "dread"]


def base_morale(rules: PoolRules, *, cha: int, level: int, halfling: bool, bonus: int) -> int:
    base = step(rules.base, cha) + step(rules.level, level) + bonus
    if halfling:
        base += rules.halfling
    return base


def with_figures(rules: PoolRules, pool: Pool, *, cha: int | None, level: int | None) -> Pool:
    """Move a pool by the difference that a new Charisma or level makes, so that it keeps any bonus.

    A figure that the pool never knew moves nothing.
    """
    change = 0
    for table, old, new in [(rules.base, pool.from_cha, cha), (rules.level, pool.from_level, level)]:
        if old is not None and new is not None:
            change += step(table, new) - step(table, old)
    return replace(
        pool,
        base=pool.base + change,
        current=pool.current + change,
        from_cha=pool.from_cha if cha is None else cha,
        from_level=pool.from_level if level is None else level,
    )


def damage(rules: PoolRules, pool: Pool, amount: int) -> Pool:
    """Damage comes off temporary morale first. It makes a check due if it leaves too little."""
    absorbed = min(amount, pool.temporary)
    pool = replace(pool, temporary=pool.temporary - absorbed, current=pool.current - amount + absorbed)
    if amount > 0 and pool.total < rules.check_below:
        return replace(pool, check_due=True)
    return pool


def restore(rules: PoolRules, pool: Pool, amount: int) -> Pool:
    return _relieved(rules, replace(pool, current=min(pool.base, pool.current + amount)))


def corrected(rules: PoolRules, pool: Pool, morale: int) -> Pool:
    """Give a pool another current morale, which makes no check due. The base rises to it if need be."""
    return _relieved(rules, replace(pool, current=morale, base=max(pool.base, morale)))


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


def set_up_check(
    rules: PoolRules, pool: Pool, tide: int, choices: Choices = (), extra: tuple[Addend, ...] = ()
) -> Setup:
    """Set up a pool's check, with the Tide that is in its side's favour."""
    if rules.check_adds == "morale":
        score = Score(pool.total, note="morale")
    elif pool.bravery is None:
        score = Score(0, note="Bravery", basis="no Bravery was given")
    else:
        score = Score(pool.bravery, note="Bravery")
    return rolls.prepare(rules.check, score, choices, tide_modifier(rules, tide) + extra)


def tide_modifier(rules: PoolRules, tide: int) -> tuple[Addend, ...]:
    return (Addend(f"the Tide ({signed(tide)})", tide * rules.tide_bonus),) if tide and rules.tide_bonus else ()
