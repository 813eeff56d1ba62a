"""Reaction and hiring: the rolls that take a Charisma, and that a ruleset may borrow."""

from fractions import Fraction

from msgspec import Struct

from morale_cli.dice import Roller
from morale_cli.engine import rolls
from morale_cli.engine.rolls import Result, Setup
from morale_cli.engine.situations import Addend
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.model import DEFAULT_RULESET, Loyalty, Roll, RollName, Ruleset, Rulesets, Steps, step

_ENDLESS = Fraction(99, 100)


class Offer(Struct, frozen=True):
    """Every roll of an offer of work, and the chance of a yes in the end."""

    rolls: tuple[Result, ...]
    p_hire: Fraction


def rule_for(ruleset: Ruleset, name: RollName, rulesets: Rulesets) -> tuple[Roll, Ruleset | None]:
    """Give a ruleset's own roll, or else the default ruleset's together with that lender."""
    if own := getattr(ruleset, name):
        return own, None
    lender = rulesets.named(DEFAULT_RULESET)
    borrowed = getattr(lender, name)
    if not borrowed:
        raise MoraleError(f"neither {ruleset.name} nor {lender.name} has a '{name}:' section")
    return borrowed, lender


def loyalty_rule(ruleset: Ruleset, rulesets: Rulesets) -> tuple[Loyalty, Ruleset | None]:
    """Give a ruleset's loyalty check, and its lender if it is borrowed."""
    rule, lender = rule_for(ruleset, "loyalty", rulesets)
    assert isinstance(rule, Loyalty)
    return rule, lender


def by_charisma(table: Steps, cha: int) -> int:
    """Look up a Charisma score. One outside the table is refused, since it is likely to be a modifier."""
    if not min(table) <= cha <= max(table):
        raise UsageError(f"`cha=` takes the Charisma score, {min(table)} to {max(table)}; for a modifier use `mod=`")
    return step(table, cha)


def charisma(rule: Roll, cha: int | None, rulesets: Rulesets) -> tuple[Addend, ...]:
    """Give the modifier for a Charisma. A roll with no table for it uses the default ruleset's."""
    if cha is None:
        return ()
    if rule.charisma:
        return (Addend(f"Charisma ({cha})", by_charisma(rule.charisma, cha)),)
    if rule.ignores_charisma:
        return (Addend("Charisma adds nothing in this game"),)
    lender = rulesets.named(DEFAULT_RULESET)
    if not lender.reaction or not lender.reaction.charisma:
        raise UsageError("these rules have no Charisma table; use `mod=`")
    return (Addend(f"Charisma ({cha}, as in {lender.title})", by_charisma(lender.reaction.charisma, cha)),)


def offer(name: str, ruleset: Ruleset, lender: Ruleset | None, setup: Setup, roller: Roller) -> Offer:
    """Roll until there is an answer."""
    p_again = setup.chart.chance("again")
    if p_again > _ENDLESS:
        raise MoraleError("with these modifiers the offer is rolled again almost for ever")
    made = [rolls.make_roll(name, ruleset, setup, roller, lender=lender)]
    while made[-1].band.again:
        made.append(rolls.make_roll(name, ruleset, setup, roller, lender=lender))
    return Offer(tuple(made), p_hire=setup.chart.chance("hired") / (1 - p_again))
