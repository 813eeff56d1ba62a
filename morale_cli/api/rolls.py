"""Plain dice, the further rolls that a ruleset defines, and morale after a round of massed melee."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct

from morale_cli import dice
from morale_cli.api.calls import RollSettings, Words, only_result, read_call
from morale_cli.api.context import Context, begun
from morale_cli.api.lookup import MonsterLookup, count_of
from morale_cli.api.results import CheckResult, RollResult
from morale_cli.api.rolling import Rolling
from morale_cli.bestiary.model import NAMELESS, Monster
from morale_cli.dice import Dice, Roller, Throw
from morale_cli.engine import named_rolls, rolls, situations
from morale_cli.engine.melee import MeleeResult, after_melee
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.scales import Score
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.requests import Request
from morale_cli.words import slug

if TYPE_CHECKING:
    from morale_cli.campaign.events import Event


class DiceResult(Struct, frozen=True):
    """Dice that no rule reads."""

    dice: Dice
    throw: Throw
    modifier: int = 0

    @property
    def total(self) -> int:
        return self.throw.total + self.modifier

    @property
    def text(self) -> str:
        return f"{self.dice}{self.modifier:+}" if self.modifier else str(self.dice)

    def to_dict(self) -> JsonRow:
        return {"dice": self.text, "roll": self.total, "total": self.total, "faces": list(self.throw.faces)}

    def as_events(self) -> "list[Event]":
        from morale_cli.campaign.events import DiceThrown

        return [DiceThrown(self.text, str(Throw(self.total, self.throw.faces)))]

    def __repr__(self) -> str:
        return f"<DiceResult {self.text}: {self.total}>"


def roll(what: Words, *, score: int | None = None, **settings: Unpack[RollSettings]) -> DiceResult | RollResult:
    """Throw dice, as in "2d6+1", or make a roll that the ruleset defines, as in "instinct goblin".

    `score` is for such a roll, in place of the monster's own.
    """
    return only_result(roll_each(what, score=score, **settings), "roll_each")


def roll_each(
    what: Words, *, score: int | None = None, **settings: Unpack[RollSettings]
) -> Iterator[DiceResult | RollResult]:
    """Throw each of several dice, or make one of the ruleset's rolls for each of several monsters."""
    context, request = read_call("roll", what, score=score, **settings)
    if slug(request.words[0]) in context.ruleset.rolls:
        return begun(_named_rolls(context, request))
    if any(name in request.options for name in ("score", "situations", "roll")):
        raise UsageError("plain dice take no `score=`, `situations=` or `roll=`")
    try:
        thrown = [dice.parse(text) for text in request.words]
    except MoraleError as error:
        raise UsageError(str(error)) from None
    roller = Roller(seed=context.seed)
    return iter([DiceResult(one, roller.throw(one), request.answer().mod) for one in thrown])


def _named_rolls(context: Context, request: Request) -> Iterator[RollResult]:
    ruleset, score = context.ruleset, request.number("score")
    rule = ruleset.rolls[slug(request.words[0])]
    lookup, rolling = MonsterLookup(context, ruleset), Rolling(context, request, [rule])
    choices = rolling.choices(situations.offered(rule))
    kind = CheckResult if any(band.holds for band in rule.bands.values()) else RollResult

    def make(monster: Monster, count: str | None = None) -> RollResult:
        setup = named_rolls.set_up(rule, monster, None if score is None else Score(score), choices, rolling.modifier)
        how_many = count_of(count, monster.name, rolling.roller) if count else None
        return kind(working=rolls.make_roll(monster.name, ruleset, setup, rolling.roller, monster), count=how_many)

    for group in request.groups:
        if not group.monster:
            raise UsageError(f"'{group.count}' could be `score=` or `roll=`; say which")
        found = lookup.find_all(group, lambda monster: monster.text(rule.field or ""), any_name=score is not None)
        yield from context.each(found, partial(make, count=group.count))
    if not request.groups:
        yield from context.each(lookup.streamed_monsters() if context.files else [Monster(NAMELESS)], make)
    rolling.finish()


def melee(sides: Words, **settings: Unpack[RollSettings]) -> MeleeResult:
    """Work out a round such as "10 heavy-horse lost 2 vs 20 heavy-foot lost 8"."""
    context, request = read_call("melee", sides, **settings)
    rolling = Rolling(context, request, ())
    result = after_melee(
        context.chosen_ruleset or context.ruleset_having("melee"),
        (request.troops[0], request.troops[1]),
        rolling.roller,
    )
    rolling.finish()
    return result
