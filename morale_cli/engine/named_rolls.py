"""Setting up one of the further rolls that a ruleset defines, such as a rally."""

from morale_cli.bestiary.model import Monster
from morale_cli.engine import exemptions, rolls, situations
from morale_cli.engine.rolls import Setup
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choices
from morale_cli.rules.model import NamedRoll


def named_score(rule: NamedRoll, monster: Monster) -> Score | None:
    """Read a monster's score for this roll. A roll without a `field` has no score."""
    if not rule.field:
        return None
    value = monster.value(rule.field)
    if value is None:
        raise monster.error(rule.field, f"it has none; give it '{rule.field}:', or use `score=`")
    if not isinstance(value, int):
        raise monster.error(rule.field, f"'{value}' is not a whole number")
    return Score(value, origin="own")


def set_up(
    rule: NamedRoll,
    monster: Monster | None,
    score: Score | None = None,
    choices: Choices = (),
    extra: tuple[Addend, ...] = (),
) -> Setup:
    """Set up the roll for a monster, on its own score unless one is given."""
    applying = situations.gather(rule, choices)
    if reason := exemptions.exemption(rule, monster, choices=applying):
        return rolls.spared(rule, score, applying, reason)
    if score is None and monster:
        score = named_score(rule, monster)
    return rolls.prepare(rule, score, choices, extra)
