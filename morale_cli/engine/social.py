"""Reaction and hiring: the rolls that take a Charisma, and that a ruleset may borrow."""

from fractions import Fraction

from msgspec import Struct

from morale_cli.dice import Roller
from morale_cli.engine import rolls
from morale_cli.engine.rolls import Result, Setup
from morale_cli.engine.situations import Addend
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.model import DEFAULT_RULESET, Loyalty, Roll, RollName, Ruleset, Rulesets, Steps, step


class Offer(Struct, frozen=True):
    """Every roll of an offer of work, and the chance of a yes in the end."""

    rolls: tuple[Result, ...]
    p_hire: Fraction


def rule_for(ruleset: Ruleset, name: RollName, rulesets: Rulesets) -> tuple[Roll, Ruleset | None]:
    """A ruleset's own roll, or the default ruleset's together with that lender."""
    if own := getattr(ruleset, name):
        return own, None
    lender = rulesets.named(DEFAULT_RULESET)
    if not (borrowed := getattr(lender, name)):
        raise MoraleError(f"neither {ruleset.name} nor {lender.name} has a '{name}:' section")
    return borrowed, lender


def loyalty_rule(ruleset: Ruleset, rulesets: Rulesets) -> tuple[Loyalty, Ruleset | None]:
    rule, lender = rule_for(ruleset, "loyalty", rulesets)
    assert isinstance(rule, Loyalty)
    return rule, lender


def by_charisma(table: Steps, cha: int) -> int:
    if not min(table) <= cha <= max(table):
        span = f"{min(table)} to {max(table)}"
        raise UsageError(f"--cha takes the Charisma score, {span}; for a modifier use --mod")
    return step(table, cha)


def charisma(rule: Roll, cha: int | None, rulesets: Rulesets) -> tuple[Addend, ...]:
    """The modifier for a Charisma. A roll with no table for it uses the default ruleset's."""
    if cha is None:
        return ()
    if rule.charisma:
        return (Addend(f"Charisma ({cha})", by_charisma(rule.charisma, cha)),)
    if rule.ignores_charisma:
        return (Addend("Charisma adds nothing in this game"),)
    lender = rulesets.named(DEFAULT_RULESET)
    table = rule_for(lender, "reaction", rulesets)[0].charisma
    if not table:
        raise UsageError("these rules have no Charisma table; use --mod")
    return (Addend(f"Charisma ({cha}, as in {lender.title})", by_charisma(table, cha)),)


def offer(name: str, ruleset: Ruleset, lender: Ruleset | None, setup: Setup, roller: Roller) -> Offer:
    """Roll until there is an answer."""
    again = setup.chart.chance("again")
    if again > Fraction(99, 100):
        raise MoraleError("with these modifiers the offer is rolled again almost for ever")
    made = [rolls.make_roll(name, ruleset, setup, roller, lender=lender)]
    while made[-1].band.again:
        made.append(rolls.make_roll(name, ruleset, setup, roller, lender=lender))
    return Offer(tuple(made), setup.chart.chance("hired") / (1 - again))
