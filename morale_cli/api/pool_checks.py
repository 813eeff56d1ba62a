"""The check of a pool: Bravery and the Tide of Battle against a target."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import questions
from morale_cli.api.context import Context
from morale_cli.api.questions import FightQuestion, Pending
from morale_cli.api.results import CheckResult
from morale_cli.api.rolling import Rolling
from morale_cli.campaign import holders, pools
from morale_cli.campaign.events import Event
from morale_cli.campaign.holders import Holder
from morale_cli.campaign.model import CampaignState
from morale_cli.engine import rolls, situations
from morale_cli.engine.rolls import Setup
from morale_cli.errors import UsageError
from morale_cli.fight.checks import NOT_WITH_LATER, record_of
from morale_cli.fight.events import PutOff
from morale_cli.grammar.requests import Request
from morale_cli.grammar.tokens import faces_of
from morale_cli.rules.model import PoolRules, Ruleset


class Checked(Struct, frozen=True):
    """The campaign after some checks, their results, and the event of their being put off if they were."""

    state: CampaignState
    results: Sequence[CheckResult] = ()
    put_off: Sequence[Event] = ()


def ruleset_of(context: Context, holder: Holder) -> Ruleset:
    """Give the rules that a pool follows. Those of a creature in a fight are the fight's."""
    if holder.character is None and context.state.fight:
        return context.kept_rules.of_fight(context.state.fight)
    return context.ruleset_having("pool", holder.pool.ruleset)


def rules_of(context: Context, holder: Holder) -> PoolRules:
    rules = ruleset_of(context, holder).pool
    assert rules is not None
    return rules


class PoolChecks:
    """Makes the checks of one command. `state` is the campaign after whatever `happened` to call for them."""

    def __init__(
        self, context: Context, request: Request, state: CampaignState, happened: Sequence[Event] = ()
    ) -> None:
        self._context = context
        self._request = request
        self._state = state
        self._happened = happened
        self._everyone = holders.all_holders(state)

    def make(self, rollers: Sequence[Holder], on_behalf_of: Sequence[Holder] = ()) -> Checked:
        """Roll for each of some holders. With `on_behalf_of`, one leader rolls, and the result is theirs."""
        context = self._context
        rolling = Rolling(context, self._request, [rules_of(context, one).check for one in rollers])
        if rollers and rolling.asker and not rolling.answer.later and "bravery" not in self._request.options:
            self._ask(rolling, rollers)
        if rollers and rolling.answer.later:
            if rolling.answer.rolls or rolling.answer.mod:
                raise UsageError(NOT_WITH_LATER)
            waiting = [replace(one, pool=replace(one.pool, check_due=True)) for one in rollers]
            return Checked(
                holders.with_pools(self._state, waiting), put_off=[PutOff(tuple(one.name for one in rollers))]
            )
        results, changed, records = [], [], []
        for one in rollers:
            result = rolls.make_roll(one.name, ruleset_of(context, one), self._set_up(rolling, one), rolling.roller)
            results.append(CheckResult(working=result))
            changed += self._after(on_behalf_of or [one], holds=result.band.holds)
            if one.member:
                tide = pools.tide_modifier(rules_of(context, one), holders.tide_for(one, self._everyone))
                record = record_of(result, one.member.group, rolling.answer.mod, is_rally=False)
                records.append(replace(record, extra=tide, score=record.score and replace(record.score, note="")))
        rolling.finish()
        if not rollers and (rolling.answer.mod or rolling.answer.situations):
            context.note("No check was rolled, so what you gave for one is set aside.")
        state = holders.with_pools(self._state, changed)
        if records and state.fight:
            state = replace(state, fight=replace(state.fight, last_checks=tuple(records)))
        return Checked(state, results)

    def _ask(self, rolling: Rolling, rollers: Sequence[Holder]) -> None:
        assert rolling.asker is not None
        rule = rules_of(self._context, rollers[0]).check
        if not holders.pooled_fight(self._state):
            rolling.ask(questions.social_question(questions.title_for([one.name for one in rollers]), rule))
            return
        pending = [Pending(one.name, (), self._set_up(rolling, one)) for one in rollers]
        if all(len(set(one.setup.chart.outcomes.values())) == 1 for one in pending):
            return  # no roll could change the result
        question = FightQuestion(
            title="Morale check",
            rules=[rule],
            known=situations.offered(rule),
            suggestions=questions.suggestions(rule),
            most_rolls=len(rollers),
            pending=pending,
            events=self._happened,
            earlier=(),
        )
        rolling.answer = rolling.asker.fight_checks(question)
        rolling.roller.unused.extend(sum(faces_of(roll)) for roll in rolling.answer.rolls)

    def _set_up(self, rolling: Rolling, holder: Holder) -> Setup:
        rules, pool = rules_of(self._context, holder), holder.pool
        if (bravery := self._request.number("bravery")) is not None:
            if rules.check_adds == "morale":
                title = ruleset_of(self._context, holder).title
                raise UsageError(f"the check of {title} adds morale, and no Bravery; use `mod=`")
            pool = replace(pool, bravery=bravery)
        choices = rolling.choices(situations.offered(rules.check))
        return pools.set_up_check(rules, pool, holders.tide_for(holder, self._everyone), choices, rolling.modifier)

    def _after(self, covered: Sequence[Holder], *, holds: bool) -> list[Holder]:
        after = [replace(one, pool=pools.after_check(rules_of(self._context, one), one.pool, holds)) for one in covered]
        if not holds and not any(one.pool.demoralized for one in after):
            self._context.note("That passes at once: only those whose morale is negative stay demoralized.")
        return after
