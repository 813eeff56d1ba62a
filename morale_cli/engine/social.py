"""Reaction, parley and hiring: the rolls that take a Charisma, and the rules that a ruleset may borrow."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import dice
from morale_cli.dice import Roller
from morale_cli.engine import rolls, situations
from morale_cli.engine.rolls import Result, Setup
from morale_cli.engine.situations import Addend, Choices
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.model import (
    DEFAULT_RULESET,
    Diplomacy,
    Loyalty,
    Parley,
    Roll,
    RollName,
    Ruleset,
    Rulesets,
    Situation,
    Steps,
    in_order,
    step,
)

_ENDLESS = Fraction(99, 100)


class Offer(Struct, frozen=True):
    """Every roll of an offer of work, and the chance of a yes in the end."""

    rolls: tuple[Result, ...]
    p_hire: Fraction


def section_of(ruleset: Ruleset, name: str, rulesets: Rulesets) -> tuple[Any, Ruleset | None]:
    """Give a section of a ruleset, or else the default ruleset's together with that lender."""
    if own := getattr(ruleset, name):
        return own, None
    lender = rulesets.named(DEFAULT_RULESET)
    borrowed = getattr(lender, name)
    if not borrowed:
        raise MoraleError(f"neither {ruleset.name} nor {lender.name} has a '{name}:' section")
    return borrowed, lender


def rule_for(ruleset: Ruleset, name: RollName, rulesets: Rulesets) -> tuple[Roll, Ruleset | None]:
    """Give one of a ruleset's rolls, and any lender of it. A reaction has the situations of a parley too."""
    rule, lender = section_of(ruleset, name, rulesets)
    if name == "reaction":
        rule = replace(rule, situations={**parley_rules(ruleset, rulesets).situations, **rule.situations})
    return rule, lender


def parley_rules(ruleset: Ruleset, rulesets: Rulesets) -> Parley:
    return ruleset.parley or rulesets.named(DEFAULT_RULESET).parley or Parley()


def has_loyalty(ruleset: Ruleset) -> bool:
    """Tell whether retainers have a loyalty. Where they check morale instead, none is borrowed for them."""
    return bool(ruleset.loyalty) or not (ruleset.hiring and ruleset.hiring.hires_check_morale and ruleset.morale)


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


def regard(parley: Parley, rule: Roll, faction: str, points: int) -> tuple[Addend, ...]:
    """Give the modifier for what a faction thinks of the party."""
    worth = next((value for text, value in parley.regard.items() if _has_dice(rule, text)), 1)
    return (Addend(faction, points * worth),) if points else ()


def worst_first(rule: Roll) -> list[str]:
    """List the bands of a reaction, from the most hostile to the most friendly."""
    return in_order(rule.bands)[:: -1 if rule.compare == "low" else 1]


def carried(parley: Parley, rule: Roll, step: tuple[int, int] | None) -> int | None:
    """Give what a reaction adds to the next exchange, or None if it has settled the matter.

    `step` is its place among the bands, from the worst, and the number of those.
    """
    place, count = step or (0, 0)
    for text, by_band in parley.carries.items():
        if _has_dice(rule, text) and len(by_band) == count == len(rule.bands):
            value = by_band[place]
            return None if value == "settles" else value
    return 0


def _has_dice(rule: Roll, text: str) -> bool:
    return dice.looks_like_dice(text) and dice.parse(text) == dice.parse(rule.dice)


def attitudes(ruleset: Ruleset, reaction: Roll) -> list[str]:
    """List the attitudes that a GM can give those who are met, from the worst to the best."""
    return list(ruleset.diplomacy.attitudes) if ruleset.diplomacy else worst_first(reaction)


def with_attitudes(ruleset: Ruleset, rulesets: Rulesets) -> Roll:
    """Give a reaction that has each attitude among its situations, so that a typed line may name one."""
    rule, _ = rule_for(ruleset, "reaction", rulesets)
    named = dict.fromkeys(attitudes(ruleset, rule), Situation(text="their attitude so far"))
    return replace(rule, situations={**named, **rule.situations})


def after_diplomacy(rule: Diplomacy, attitude: str, total: int) -> str:
    """Give the attitude that a player's total leads to. One that reaches none is a step below the least of them."""
    ladder, needed = list(rule.attitudes), rule.attitudes[attitude]
    if reached := [other for other in needed if total >= needed[other]]:
        return max(reached, key=ladder.index)
    return ladder[max(0, min(map(ladder.index, needed)) - 1)]


def with_lasting(rule: Roll, lasting: Sequence[str], choices: Choices) -> Choices:
    """Add the situations that last to those named now. One that is named replaces the others of its group."""
    known = situations.offered(rule)
    named = {name for one in choices if one.id in known for name in (one.id, *known[one.id].groups)}
    kept = [situations.choose(id, known) for id in lasting if situations.whole_id(known, id)]
    return (*(one for one in kept if named.isdisjoint((one.id, *known[one.id].groups))), *choices)
