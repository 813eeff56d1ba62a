"""A morale as a monster states it or the GM types it: whose scale it is on, and what it is worth there."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.morale_text import NEVER_CHECKS, NEVER_FIGHTS, Mark, Stated, parse_morale
from morale_cli.engine import scales
from morale_cli.engine.scales import Alternate, Score, morale_of
from morale_cli.errors import MoraleError, either
from morale_cli.rules.model import DEFAULT_RULESET, Ruleset, Rulesets, Scale
from morale_cli.words import slug


@lru_cache(maxsize=4096)
def source_ruleset(system: str | None, text: str, ruleset: Ruleset, rulesets: Rulesets) -> Ruleset:
    """Find the ruleset on whose scale a morale is written, when `ruleset` is the one in use."""
    named = None
    if system in ruleset.scales:
        named = ruleset
    elif system is not None:
        named = rulesets.named(system)
    try:
        mark = parse_morale(text).mark
    except MoraleError:
        if named:
            return named
        raise
    likeliest = named or ruleset
    if mark.word in (NEVER_CHECKS, NEVER_FIGHTS) or mark.is_fearless:
        return likeliest
    if mark.word or mark.percent:
        if recognising := _first_to_recognise(mark, likeliest, rulesets):
            return recognising
        if not named:
            raise MoraleError(f"'{text}' is not a score or a rank; give it one, or use `score=`")
    if named or mark.signed:
        return likeliest
    return _ruleset_of_plain_number(mark.number or 0, ruleset, rulesets)


def _first_to_recognise(mark: Mark, likeliest: Ruleset, rulesets: Rulesets) -> Ruleset | None:
    """A rank or a percentage tells its own scale."""
    if likeliest.morale and scales.recognises(likeliest.morale.score, mark):
        return likeliest
    for name in (DEFAULT_RULESET, *rulesets.names()):
        other = rulesets.named(name)
        if other.morale and scales.recognises(other.morale.score, mark):
            return other
    return None


def _ruleset_of_plain_number(value: int, ruleset: Ruleset, rulesets: Rulesets) -> Ruleset:
    """A number with no sign and no system is on the scale in use, or else on the default ruleset's."""
    scale = morale_of(ruleset).score
    if scale.plain_numbers is None and scale.kind == "rating":
        return ruleset
    if scale.plain_numbers == "own" and _fits(scale, value):
        return ruleset
    default = rulesets.named(DEFAULT_RULESET)
    if scale.plain_numbers == "foreign" or _fits(morale_of(default).score, value):
        return default
    return ruleset


def _fits(scale: Scale, value: int) -> bool:
    return scale.min <= value <= scale.max


def stated_score(monster: Monster, text: str, ruleset: Ruleset) -> Score:
    """Read a monster's morale on a ruleset's scale."""
    try:
        return _read(text, ruleset)
    except MoraleError as error:
        raise monster.error("morale", str(error)) from None


@lru_cache(maxsize=4096)
def _read(text: str, ruleset: Ruleset) -> Score:
    stated = parse_morale(text)
    try:
        score = scales.read(ruleset, stated.mark)
    except MoraleError as error:
        raise MoraleError(f"{error}; name its scale with 'system: RULESET', or use `score=`") from None
    return replace(score, origin="own", alternates=tuple(_alternates(stated, ruleset)))


def _alternates(stated: Stated, ruleset: Ruleset) -> Iterator[Alternate]:
    for condition, mark in stated.conditional:
        id = slug(condition) or f"score-{slug(str(mark))}"
        try:
            yield Alternate(id, condition, scales.read(ruleset, mark), pack=morale_of(ruleset).score.packs.get(id))
        except MoraleError as error:
            if mark.number is not None:  # a word that is no rank is only a remark
                yield Alternate(id, condition, str(error))


def given_score(text: str, ruleset: Ruleset) -> Score:
    """Read a score that the GM gives. It is always on the ruleset's own scale."""
    scale = morale_of(ruleset).score
    try:
        stated = parse_morale(text)
    except MoraleError:
        raise MoraleError(f"'{text}' is not a score; use {either([scales.span(scale), *scale.ranks])}") from None
    score = scales.read(ruleset, stated.mark)
    return replace(score, alternates=tuple(_alternates(stated, ruleset)))


def rolled_score(ruleset: Ruleset, total: int) -> Score:
    """Make a score of the total of the scale's `rolled` dice."""
    scale = morale_of(ruleset).score
    return replace(scales.on_scale(scale, total), basis=f"score rolled on {scale.rolled}")
