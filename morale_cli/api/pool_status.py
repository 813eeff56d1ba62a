"""Pools as they stand, and the Tide of Battle between two sides."""

from collections.abc import Sequence

from msgspec import Struct

from morale_cli.api.rows import JsonRow
from morale_cli.campaign import pools
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import Pool
from morale_cli.campaign.narration import summary
from morale_cli.rules.model import PoolRules, Ruleset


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
