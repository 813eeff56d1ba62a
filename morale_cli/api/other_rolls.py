"""Plain dice, and the further rolls that a ruleset defines, such as an Instinct check."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct

from morale_cli import dice
from morale_cli.api import subjects
from morale_cli.api.monster_lookup import MonsterLookup
from morale_cli.api.results import CheckResult, RollResult
from morale_cli.api.rows import JsonRow
from morale_cli.api.session import RollSettings, Session
from morale_cli.bestiary.model import NAMELESS, Monster
from morale_cli.dice import Dice, Roller, Throw
from morale_cli.engine import named_rolls, rolls, situations
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import own_modifier
from morale_cli.errors import MoraleError, UsageError, suggest
from morale_cli.grammar.tokens import Words, as_words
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
    """Throw dice, as in "2d6+1", or make a roll that the ruleset defines, as in "instinct goblin"."""
    return subjects.only_result(roll_each(what, score=score, **settings), "roll_each")


def roll_each(
    what: Words, *, score: int | None = None, **settings: Unpack[RollSettings]
) -> Iterator[DiceResult | RollResult]:
    """Throw each of several dice, or make a named roll for each of several monsters."""
    session, words = Session(settings), as_words(what)
    if not words:
        raise UsageError("say what to roll, as in 2d6+1")
    if slug(words[0]) in session.ruleset.rolls:
        yield from _named_roll(session, slug(words[0]), words[1:], score)
    elif dice.looks_like_dice(words[0]):
        if score is not None or session.situations or session.rolls:
            raise UsageError("plain dice take no `score=`, `situations=` or `roll=`")
        roller = Roller(seed=session.seed)
        texts = re.sub(
            r" ?([-+−x×*]) ?", r"\1", " ".join(words)
        ).split()  # `2d6 + 1` is one throw, and `2d6 d20` is two
        yield from [DiceResult(one, roller.throw(one), session.mod or 0) for one in map(_dice, texts)]
    else:
        named = suggest(words[0], session.ruleset.rolls) if session.ruleset.rolls else "it defines none"
        raise UsageError(f"'{words[0]}' is not dice, such as 2d6+1, or a roll of {session.ruleset.title}: {named}")


def _dice(text: str) -> Dice:
    try:
        return dice.parse(text)
    except MoraleError as error:
        raise UsageError(str(error)) from None


def _named_roll(session: Session, name: str, words: list[str], score: int | None) -> Iterator[RollResult]:
    ruleset = session.ruleset
    rule = ruleset.rolls[name]
    lookup = MonsterLookup(session, ruleset, rule)
    phrase = lookup.phrase(words)
    session.add_situations(phrase.situations)
    if any(not group.monster for group in phrase.groups):
        raise UsageError(f"'{phrase.groups[0].count}' could be `score=` or `roll=`; say which")
    roller = session.roller(rule)
    choices = session.choices(situations.offered(rule))

    def make(monster: Monster, count: str | None = None) -> RollResult:
        setup = named_rolls.set_up(
            rule, monster, None if score is None else Score(score), choices, own_modifier(session.mod)
        )
        kind = CheckResult if any(band.holds for band in rule.bands.values()) else RollResult
        how_many = subjects.count_of(count, monster.name, roller) if count else None
        return kind(working=rolls.make_roll(monster.name, ruleset, setup, roller, monster), count=how_many)

    for group in phrase.groups:
        found = lookup.find_all(
            group.monster, lambda monster: monster.text(rule.field or ""), any_name=score is not None
        )
        yield from session.each(found, partial(make, count=group.count))
    if not phrase.groups:
        yield from session.each(lookup.streamed_monsters() if session.files else [Monster(NAMELESS)], make)
    session.note_unused(roller)
