"""A prisoner's check, which decides whether it talks."""

from msgspec.structs import replace

from morale_cli.engine import checks
from morale_cli.engine.rolls import Result, Setup
from morale_cli.engine.situations import Addend, Choices
from morale_cli.engine.subjects import Subject
from morale_cli.rules.model import DEFAULT_RULESET, Morale, Questioning, Ruleset, Rulesets


def questioning(ruleset: Ruleset, rulesets: Rulesets) -> Questioning | None:
    """Give a ruleset's own rule for questioning, or else the default ruleset's."""
    return ruleset.questioning or rulesets.named(DEFAULT_RULESET).questioning


def set_up(check: Morale, rule: Questioning | None, who: Subject, choices: Choices, extra: tuple[Addend, ...]) -> Setup:
    """Set up a prisoner's check. It has no second roll for flight or surrender, which would take another's dice."""
    if rule and rule.modifier:
        extra += (Addend("a prisoner", rule.modifier),)
    setup = checks.set_up(check, who, choices, extra)
    bands = {id: replace(band, then=None) for id, band in setup.chart.bands.items()}
    return replace(setup, chart=replace(setup.chart, bands=bands))


def questioned(result: Result, rule: Questioning | None) -> Result:
    """Word a check as a prisoner's, unless a situation has given it words of its own."""
    setup = result.setup
    if rule is None or (setup.texts and not setup.exempt):
        return result
    texts = {id: rule.holds if band.holds else rule.breaks for id, band in setup.chart.bands.items()}
    text = rule.holds if result.band.holds else rule.breaks
    if setup.exempt:
        text += f": it {setup.exempt}"
    return replace(result, setup=replace(setup, texts=texts), text=text)
