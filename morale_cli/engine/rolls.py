"""The one roll: setting it up from a score and situations, and making it."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import dice
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.morale_text import NEVER_CHECKS
from morale_cli.dice import Roller, Throw
from morale_cli.engine import scales, situations
from morale_cli.engine.chart import Chart, band_of, chart, foregone, low_is_good, reading
from morale_cli.engine.formula import matches
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choices
from morale_cli.rules.model import Band, Morale, Roll, Ruleset
from morale_cli.words import signed


class Setup(Struct, frozen=True, eq=False):
    """All that is known of a roll before the dice fall."""

    rule: Roll
    stated: Score | None
    score: Score | None  # after the situations that change the score itself
    choices: Choices
    parts: tuple[Addend, ...]
    modifier: int
    target: int
    keep: int
    chart: Chart
    exempt: str | None = None


class Result(Struct, frozen=True):
    """A roll and what came of it. `lender` is the ruleset whose rule was borrowed, if any."""

    name: str
    ruleset: Ruleset
    setup: Setup
    throw: Throw | None
    outcome: str | None
    text: str
    follow_up: tuple[Throw, str] | None = None
    source: str | None = None
    lender: Ruleset | None = None
    triggers: tuple[str, ...] = ()  # what called for it, in a fight

    @property
    def dice(self) -> str:
        """`rolled 9 (4+5)`."""
        second = f", then {self.follow_up[0]}" if self.follow_up else ""
        return f"rolled {self.throw}{second}" if self.throw else "no roll"

    @property
    def summary(self) -> str:
        """The roll in a line, for the log."""
        modifier = f" {signed(self.setup.modifier)}" if self.setup.modifier else ""
        return f"{self.name} {self.text}, {self.dice}{modifier}"

    @property
    def band(self) -> Band:
        assert self.outcome is not None
        return self.setup.chart.bands[self.outcome]

    @property
    def shortfall(self) -> int | None:
        """How much more the total would need, where the rules name results by that."""
        setup, goal = self.setup, self.setup.rule.shortfall_to
        if goal is None or self.throw is None:
            return None
        if self.throw.total in setup.rule.naturals:
            return 0
        score = setup.score.value or 0 if setup.score else 0
        total = reading(setup.rule, self.throw.total, score, setup.modifier, setup.target)
        return max(0, goal - total)


@lru_cache(maxsize=4096)
def prepare(rule: Roll, stated: Score | None, choices: Choices = (), extra: tuple[Addend, ...] = ()) -> Setup:
    """Apply situations and extra modifiers to a score."""
    choices = situations.gather(rule, choices)
    known = situations.offered(rule)
    active = [known[choice.id] for choice in choices]
    score, changes = _change_score(rule, stated, choices)
    if score and score.fixed:
        certain = foregone(rule, score.fixed == NEVER_CHECKS)
        exempt = score.fixed.replace("-", " ")
        return Setup(rule, stated, score, choices, changes, 0, rule.target, 0, certain, exempt)
    modifier, parts = situations.add_up(rule, choices, extra)
    target = max([s.target for s in active if s.target is not None], default=rule.target)
    luck = any(s.twice == "best" for s in active) - any(s.twice == "worst" for s in active)
    keep = -luck if low_is_good(rule) else luck
    table = next((choice.id for choice in choices if known[choice.id].bands), None)
    odds = chart(rule, score.value or 0 if score else 0, modifier, target, keep, table)
    return Setup(rule, stated, score, choices, (*changes, *parts), modifier, target, keep, odds)


def _change_score(rule: Roll, score: Score | None, choices: Choices) -> tuple[Score | None, tuple[Addend, ...]]:
    if not isinstance(rule, Morale) or score is None or score.value is None:
        return score, ()
    value, parts = score.value, []
    for choice in choices:
        situation = situations.offered(rule)[choice.id]
        if score.rank in situation.by_rank:
            value = situation.by_rank[score.rank]
            parts.append(Addend(f"{choice} makes it {value}"))
        elif situation.to_score and not (score.fixed and score.origin == "exemption"):
            value = scales.braver(rule.score, value, situations.worth(rule, choice))
            parts.append(Addend(str(choice), situations.worth(rule, choice)))
    if not parts:
        return score, ()
    changed = scales.on_scale(rule.score, value)
    return replace(score, value=changed.value if changed.fixed else value, fixed=changed.fixed), tuple(parts)


def exemption(rule: Roll, monster: Monster | None, rank: str | None = None, choices: Choices = ()) -> str | None:
    """Why this monster makes no such roll, if it makes none."""
    for case in rule.exempt.values():
        if (
            matches(case.when, monster, rank)
            and (not case.during or any(choice.id in case.during for choice in choices))
            and not any(choice.id in case.unless for choice in choices)
        ):
            return case.text
    return None


def excuse(rule: Roll, reason: str) -> Setup:
    """A roll without a score that is not made, and so has no outcome."""
    return Setup(rule, None, None, (), (), 0, rule.target, 0, foregone(rule, None), reason)


def decided(rule: Roll, score: Score | None, *, holds: bool, reason: str) -> Setup:
    """A check that is settled with no roll. The reason becomes the text of its result."""
    return Setup(rule, score, score, (), (), 0, rule.target, 0, foregone(rule, holds), reason)


def make_roll(
    name: str,
    ruleset: Ruleset,
    setup: Setup,
    roller: Roller,
    monster: Monster | None = None,
    lender: Ruleset | None = None,
) -> Result:
    """Roll the dice, unless the setup says that no roll is made."""
    source = monster.source if monster else None
    if setup.exempt:
        outcome = next(iter(setup.chart.outcomes.values()), None)
        text = setup.exempt if outcome else f"makes no roll: {setup.exempt}"
        return Result(name, ruleset, setup, None, outcome, text, None, source, lender)
    throw = roller.roll(dice.parse(setup.rule.dice), setup.keep)
    outcome = setup.chart.outcomes[throw.total]
    band = setup.chart.bands[outcome]
    text, follow_up = band.text, None
    for wording in band.wordings:
        if matches(wording.when, monster):
            text = wording.text
    if band.then:
        second = roller.roll(dice.parse(band.then.dice))
        follow_up = second, band_of(band.then.bands, second.total)
        text = band.then.bands[follow_up[1]].text
    for choice in setup.choices:
        text = situations.offered(setup.rule)[choice.id].says.get(outcome, text)
    return Result(name, ruleset, setup, throw, outcome, text, follow_up, source, lender)


def require_possible(rules: Sequence[Roll], totals: list[int]) -> None:
    """Refuse, before anything is rolled, a total that none of these rolls' dice can show."""
    follow_ups = [band.then.dice for rule in rules for band in rule.bands.values() if band.then]
    for total in totals:
        dice.require_possible(total, *map(dice.parse, [*(rule.dice for rule in rules), *follow_ups]))
