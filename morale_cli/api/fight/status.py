"""A fight as it stands: each group, and the checks that could come next."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.campaign import holders, pools
from morale_cli.campaign.holders import Holder
from morale_cli.campaign.model import CampaignState
from morale_cli.engine import rows
from morale_cli.engine.rolls import Setup
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.scales import Score
from morale_cli.fight.forecast import Forecast, Prospect
from morale_cli.fight.model import Combatant, Fight, Group, Pool
from morale_cli.fight.referee import DueCheck, Referee
from morale_cli.rules.model import Ruleset


class GroupStatus(Struct, frozen=True, kw_only=True):
    """One group of a fight. `next` has the checks that could come next, with the likeliest first."""

    group: Group
    ruleset: Ruleset
    score: Score
    state: str
    leader: int | None  # the number of the creature that leads the side
    situations: tuple[str, ...]
    next: tuple[Prospect, ...]
    on_demand: Setup | None = None  # a check that the GM could call, where no other is in sight
    due: tuple[tuple[DueCheck, Setup], ...] = ()  # the checks that have been put off, as they now stand
    pools: tuple[Holder, ...] = ()  # under rules that keep pools
    tide: int = 0  # in its side's favour

    @property
    def name(self) -> str:
        return self.group.name

    @property
    def count(self) -> int:
        return len(self.group.combatants)

    @property
    def standing(self) -> int:
        return self.group.standing()

    @property
    def hp(self) -> int | None:
        """The hit points of those who stand, if they are known."""
        if not self.group.has_hp:
            return None
        return sum(one.hp for one in self.group.combatants if one.condition == "standing")

    @property
    def hp_max(self) -> int | None:
        return sum(one.max_hp for one in self.group.combatants) if self.group.has_hp else None

    @property
    def is_check_due(self) -> bool:
        return bool(self.due) or any(one.pool.check_due and not one.is_out for one in self.pools)

    @property
    def coming(self) -> Setup | None:
        """The check that it will make next, if any is in sight."""
        if self.due:
            return self.due[0][1]
        if self.pools:
            return self.on_demand
        return self.next[0].setup if self.next else None

    def to_dict(self) -> JsonRow:
        group = self.group
        by_number = {one.member.number: one.pool for one in self.pools if one.member}
        coming = self.coming
        return {
            "name": group.name,
            "side": group.side,
            "ruleset": self.ruleset.name,
            **rows.score_keys(self.score),
            "count": self.count,
            "standing": self.standing,
            "fighting": sum(map(group.is_fighting, group.combatants)),
            "hp": self.hp,
            "hp_max": self.hp_max,
            "creatures": [self._creature_row(number, one, by_number.get(number)) for number, one in group.numbered()],
            "leader": self.leader is not None,
            "each": group.each,
            "apart": group.apart,
            "state": self.state,
            "passes": group.morale.passes,
            "situations": list(self.situations),
            "next_trigger": self.next[0].triggers[-1] if self.next else None,
            "check_due": self.is_check_due,
            "tide": self.tide if self.pools else None,
            **(rows.threshold_keys(coming.chart) if coming else rows.NO_THRESHOLD),
            "next": [_prospect_row(prospect) for prospect in self.next],
        }

    def _creature_row(self, number: int, combatant: Combatant, pool: Pool | None) -> JsonRow:
        return {
            "number": self.group.shown(number),
            "hp": combatant.hp if self.group.has_hp else None,
            "temporary_hp": combatant.temporary_hp,
            "morale": pool.total if pool else None,
            "condition": combatant.condition,
            "state": self.group.morale_of(combatant).state if combatant.is_present else "out",
        }

    def __repr__(self) -> str:
        return f"<GroupStatus {self.name}: {self.standing} of {self.count} stand, {self.state}>"


def _prospect_row(prospect: Prospect) -> JsonRow:
    return {
        "trigger": prospect.triggers[-1],
        "cause": prospect.cause,
        "amount": prospect.amount,
        "victim": prospect.victim,
        **rows.threshold_keys(prospect.setup.chart),
    }


def statuses(referee: Referee, state: CampaignState, fight: Fight) -> list[GroupStatus]:
    """List each group as it stands."""
    forecast = Forecast(referee, fight)
    everyone = holders.all_holders(replace(state, fight=fight)) if referee.keeps_pools else []
    found = []
    for group in fight.groups:
        now = forecast.field.circumstances(group)
        waiting = [referee.present_check(unit, now) for unit in referee.waiting_units(fight, group)]
        status = GroupStatus(
            group=group,
            ruleset=referee.ruleset,
            score=referee.subject(group).score,
            state=_state(group, referee.exemption(fight, group, now)),
            leader=fight.leading_number(group),
            situations=tuple(map(str, referee.situations_in_force(fight, group, now))),
            next=tuple(forecast.prospects(group)),
            due=tuple((check, referee.set_up(fight, check)) for check in waiting),
        )
        if referee.keeps_pools:
            status = _with_pools(status, everyone)
        elif status.state == "fighting" and not status.next:
            unit = referee.units(fight, group)[0]
            status = replace(status, on_demand=referee.set_up(fight, referee.present_check(unit, now)))
        found.append(status)
    return found


def _with_pools(status: GroupStatus, everyone: Sequence[Holder]) -> GroupStatus:
    """Add a group's pools, and the check of the one that is nearest to making it."""
    own = tuple(one for one in everyone if one.member and one.member.group == status.name)
    fighting = [one for one in own if not one.is_out]
    if not fighting or status.ruleset.pool is None:
        return replace(status, pools=own)
    lowest = min(fighting, key=lambda one: (not one.pool.check_due, one.pool.total))
    tide = holders.tide_for(lowest, everyone)
    return replace(status, pools=own, tide=tide, on_demand=pools.set_up_check(status.ruleset.pool, lowest.pool, tide))


def _state(group: Group, exemption: str | None) -> str:
    if not group.standing():
        return "out"
    fighting = [group.morale_of(one) for one in group.combatants if group.is_fighting(one)]
    if not fighting:
        return group.state()
    if exemption:
        return exemption
    return "steadfast" if all(morale.steadfast for morale in fighting) else "fighting"
