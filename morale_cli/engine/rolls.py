"""The one roll: setting it up from a score and situations, and making it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import dice
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.morale_text import NEVER_CHECKS
from morale_cli.dice import Roller, Throw
from morale_cli.engine.chart import Chart, chart, failed_by, foregone, reading
from morale_cli.engine.conditions import matches
from morale_cli.engine.exemptions import can_reason, exemption, exemption_for_now
from morale_cli.engine.scales import Score, fixed_words
from morale_cli.engine.situations import Addend, Choices
from morale_cli.engine.subjects import Subject
from morale_cli.engine.tally import Tally, applying_choices
from morale_cli.rules.model import RALLY, Band, Hiring, Morale, NamedRoll, Roll, Ruleset, band_of


class Setup(Struct, frozen=True, eq=False):
    """All that is known of a roll before the dice fall."""

    rule: Roll  # with any other dice or bands that a situation has brought
    stated: Score | None
    score: Score | None  # after the situations that change the score itself
    choices: Choices
    parts: tuple[Addend, ...]
    modifier: int
    target: int
    keep: int
    chart: Chart
    exempt: str | None = None  # why no roll is made
    texts: Mapping[str, str] = {}  # the other words that situations give to bands


class Result(Struct, frozen=True):
    """A roll and what came of it. `lender` is the ruleset whose rule was borrowed, if any."""

    name: str
    ruleset: Ruleset
    setup: Setup
    throw: Throw | None
    outcome: str | None
    text: str
    follow_up: tuple[Throw, str] | None = None
    monster: Monster | None = None
    lender: Ruleset | None = None
    triggers: tuple[str, ...] = ()  # what called for it, in a fight

    @property
    def throws(self) -> tuple[Throw, ...]:
        """Its dice: none, its roll, or its roll and the one that followed."""
        if self.throw is None:
            return ()
        return (self.throw, self.follow_up[0]) if self.follow_up else (self.throw,)

    @property
    def band(self) -> Band:
        assert self.outcome is not None
        return self.setup.chart.bands[self.outcome]

    @property
    def surrenders(self) -> bool:
        """Whether the rules say that it gives itself up, and leave the GM no choice of flight."""
        band = self.band
        if band.holds:
            return False
        if band.then and self.follow_up and band.then.bands[self.follow_up[1]].surrenders:
            return True
        return band.surrenders

    @property
    def likely(self) -> str | None:
        """What a creature that has broken is likely to do, unless the rules or the occasion have said what it does."""
        setup, rule = self.setup, self.setup.rule
        if not isinstance(rule, Morale) or not rule.likely or self.throw is None:
            return None
        band = self.band
        if band.holds or band.then or self.outcome in setup.texts or RALLY in self.triggers:
            return None
        if len([other for other in rule.bands.values() if not other.holds]) > 1:
            return None
        margin = reading(rule, self.throw.total, _number_of(setup.score), setup.modifier, setup.target)
        id = band_of(rule.likely, failed_by(setup.chart, self.throw.total, margin))
        unreasoning = rule.likely[id].unreasoning
        return unreasoning if unreasoning and not can_reason(self.monster) else id

    @property
    def likely_text(self) -> str | None:
        rule, likely = self.setup.rule, self.likely
        if isinstance(rule, Morale) and likely in rule.likely:
            return rule.likely[likely].text
        return likely

    @property
    def reminders(self) -> list[str]:
        return reminders(self.setup, self.monster)

    @property
    def shortfall(self) -> int | None:
        """How much more the total would need, where the rules name results by that."""
        setup = self.setup
        if setup.rule.shortfall_to is None or self.throw is None:
            return None
        if self.throw.total in setup.rule.naturals:
            return 0
        total = reading(setup.rule, self.throw.total, _number_of(setup.score), setup.modifier, setup.target)
        return max(0, setup.rule.shortfall_to - total)


@lru_cache(maxsize=16384)
def prepare(
    rule: Roll,
    stated: Score | None,
    choices: Choices = (),
    extra: tuple[Addend, ...] = (),
    subject: Subject | None = None,
) -> Setup:
    """Apply situations and extra modifiers to a score. Without a `subject`, no monster's figures are read."""
    choices = applying_choices(rule, choices, subject)
    monster = subject.monster if subject else None
    if isinstance(rule, Morale):
        if reason := exemption_for_now(rule, monster, stated.rank if stated else None, choices):
            stated = Score(None, NEVER_CHECKS, origin="exemption", basis=reason)
    elif not isinstance(rule, Hiring) and (reason := exemption(rule, monster, choices=choices)):
        return spared(rule, stated, choices, reason)
    setup = _from_tally(Tally(rule, stated, choices, subject), choices, extra)
    if isinstance(rule, NamedRoll) and setup.rule is not rule and len(setup.rule.bands) == 1:
        # A situation has left one outcome. The roll's own table always takes dice, so that the GM is asked about it.
        (only_band,) = setup.rule.bands.values()
        return replace(setup, exempt=only_band.text)
    return setup


def _from_tally(tally: Tally, choices: Choices, extra: tuple[Addend, ...]) -> Setup:
    rule = tally.rule
    score = tally.score
    parts = tally.score_parts
    modifier = keep = 0
    target = rule.target
    exempt = None
    if score and score.fixed:
        exempt = fixed_words(score)
        odds = foregone(rule, holds=score.fixed == NEVER_CHECKS)
    else:
        modifier, modifier_parts = tally.net_modifier(extra)
        parts = parts + modifier_parts
        target = tally.target
        keep = tally.keep
        odds = chart(rule, _number_of(score), modifier, target, keep)
    return Setup(
        rule=rule,
        stated=tally.stated,
        score=score,
        choices=choices,
        parts=tuple(parts),
        modifier=modifier,
        target=target,
        keep=keep,
        chart=odds,
        exempt=exempt,
        texts=tally.texts,
    )


def _number_of(score: Score | None) -> int:
    if score is None or score.value is None:
        return 0
    return score.value


def spared(rule: Roll, score: Score | None, choices: Choices, reason: str) -> Setup:
    """Set up a roll that someone is exempt from. They hold, if the roll has such a thing as holding."""
    if any(band.holds for band in rule.bands.values()):
        return replace(decided(rule, score, holds=True, reason=reason), choices=choices)
    return replace(excuse(rule, reason), choices=choices)


def excuse(rule: Roll, reason: str) -> Setup:
    """Set up a roll that is not made, and so has no outcome."""
    return _without_dice(rule, None, foregone(rule, holds=None), reason)


def decided(rule: Roll, score: Score | None, *, holds: bool, reason: str) -> Setup:
    """Set up a check that is settled with no roll. The reason becomes the text of its result."""
    return _without_dice(rule, score, foregone(rule, holds=holds), reason)


def _without_dice(rule: Roll, score: Score | None, odds: Chart, reason: str) -> Setup:
    return Setup(
        rule=rule,
        stated=score,
        score=score,
        choices=(),
        parts=(),
        modifier=0,
        target=rule.target,
        keep=0,
        chart=odds,
        exempt=reason,
    )


def reminders(setup: Setup, monster: Monster | None) -> list[str]:
    """List what the rules would have the GM know of this monster at its check."""
    if not isinstance(setup.rule, Morale) or not setup.rule.reminders or setup.exempt:
        return []
    chosen = {choice.id for choice in setup.choices}
    return [
        one.text
        for one in setup.rule.reminders.values()
        if chosen.isdisjoint(one.unless) and matches(one.when, monster)
    ]


def gives_both_dice(setups: Sequence[Setup], real_dice: int) -> bool:
    """Tell whether there are enough real dice for each roll with advantage or disadvantage to take two."""
    return real_dice >= sum(2 if setup.keep else 1 for setup in setups if not setup.exempt)


def _throw(setup: Setup, roller: Roller, both_dice: bool) -> Throw:
    rolled = setup.chart.dice
    if not (both_dice and setup.keep):
        return roller.roll(rolled, setup.keep)
    dropped, kept = sorted([roller.roll(rolled), roller.roll(rolled)], key=lambda throw: throw.total * setup.keep)
    return replace(kept, dropped=dropped.total)


def make_roll(
    name: str,
    ruleset: Ruleset,
    setup: Setup,
    roller: Roller,
    monster: Monster | None = None,
    lender: Ruleset | None = None,
    *,
    both_dice: bool = False,
) -> Result:
    """Roll the dice, unless the setup says that no roll is made.

    Where the better or the worse of two counts, a real die is the one that was kept, unless `both_dice` are given.
    """
    if setup.exempt:
        outcome = next(iter(setup.chart.outcomes.values()), None)
        text = setup.exempt if outcome else f"makes no roll: {setup.exempt}"
        return Result(name, ruleset, setup, throw=None, outcome=outcome, text=text, monster=monster, lender=lender)
    throw = _throw(setup, roller, both_dice)
    outcome = setup.chart.outcomes[throw.total]
    band = setup.chart.bands[outcome]
    text = band.text
    follow_up = None
    for wording in band.wordings:
        if matches(wording.when, monster, setup.score.rank if setup.score else None):
            text = wording.text
    if band.then:
        second_throw = roller.roll(dice.parse(band.then.dice))
        second_outcome = band_of(band.then.bands, second_throw.total)
        follow_up = (second_throw, second_outcome)
        text = band.then.bands[second_outcome].text
    text = setup.texts.get(outcome, text)
    return Result(name, ruleset, setup, throw, outcome, text, follow_up=follow_up, monster=monster, lender=lender)


def require_possible(rules: Sequence[Roll], real_dice: Sequence[Sequence[int]]) -> None:
    """Refuse, before anything is rolled, real dice that none of these rolls' dice can show."""
    for faces in real_dice:
        dice.require_possible(faces, *(each for rule in rules for each in _all_dice(rule)))


def _all_dice(rule: Roll) -> list[dice.Dice]:
    """List a roll's own dice, and then any that a situation or a second roll may bring."""
    written = [rule.dice]
    bands = list(rule.bands.values())
    for situation in rule.situations.values():
        bands += situation.bands.values()
        if situation.dice:
            written.append(situation.dice)
    written += [band.then.dice for band in bands if band.then]
    return [dice.parse(text) for text in written]
