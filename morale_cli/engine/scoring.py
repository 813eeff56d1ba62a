"""Any monster's score under any ruleset: its own, by formula, or by conversion, in that order."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.morale_text import NEVER_CHECKS, NEVER_FIGHTS, Stated, parse_morale
from morale_cli.engine import formula, scales
from morale_cli.engine.conversion import convert
from morale_cli.engine.rolls import exemption
from morale_cli.engine.scales import Alternate, Score, morale_of
from morale_cli.errors import MoraleError, either
from morale_cli.rules.model import DEFAULT_RULESET, Ruleset, Rulesets
from morale_cli.words import slug

_NAME_THE_SCALE = "name its scale with 'system: RULESET', or give a --score"


def score_of(monster: Monster, ruleset: Ruleset, rulesets: Rulesets, in_use: Ruleset | None = None) -> Score:
    """The monster's score, or an error that says what it lacks.

    A morale that names no ruleset is read as under `in_use`, which is `ruleset` unless given.
    """
    if score := _by_exemption(monster, ruleset):
        return score
    stated: list[tuple[Ruleset, str]] = []
    unreadable = None
    scores = monster.scores()
    if len(scores) > 1:  # a house rule's own score comes before that of the ruleset it extends
        order = {name: -place for place, name in enumerate(ruleset.scales, 1)}
        scores.sort(key=lambda score: order.get(score[0] or "", 0))
    for system, text in scores:
        try:
            home = source_ruleset(system, text, ruleset if system in ruleset.scales else in_use or ruleset, rulesets)
        except MoraleError as error:
            unreadable = unreadable or monster.error("morale", str(error))
            continue
        if home.name.lower() in ruleset.scales:
            return stated_score(monster, text, ruleset)
        stated.append((home, text))
    if score := _by_formula(monster, ruleset):
        return score
    if stated:
        home, text = stated[0]
        return _converted(_by_exemption(monster, home) or stated_score(monster, text, home), home, ruleset)
    if unreadable:
        raise unreadable
    for home in _claimants(monster, rulesets):
        if score := _by_exemption(monster, home) or _by_formula(monster, home):
            return _converted(score, home, ruleset)
    needs = formula.missing(morale_of(ruleset).score, monster)
    figures = f", or its {' and '.join(needs)}" if needs else ""
    raise monster.error("morale", f"it has no score; give it a morale{figures}, or use --score")


@lru_cache(maxsize=4096)
def source_ruleset(system: str | None, text: str, ruleset: Ruleset, rulesets: Rulesets) -> Ruleset:
    """The ruleset on whose scale a morale is written, when `ruleset` is the one in use."""
    named = None if system is None else ruleset if system in ruleset.scales else rulesets.named(system)
    try:
        mark = parse_morale(text).mark
    except MoraleError:
        if named:
            return named
        raise
    first = named or ruleset
    if mark.word in (NEVER_CHECKS, NEVER_FIGHTS):
        return first
    if mark.word or mark.percent:  # such a morale tells its own scale
        for other in chain([first], map(rulesets.named, [DEFAULT_RULESET, *rulesets.names()])):
            if other.morale and scales.speaks(other.morale.score, mark):
                return other
        if not named:
            raise MoraleError(f"'{text}' is not a score or a rank; give it one, or use --score")
    if named or mark.signed or morale_of(ruleset).score.kind == "rating":
        return first
    default = rulesets.named(DEFAULT_RULESET)
    usual = morale_of(default).score
    return default if usual.min <= (mark.number or 0) <= usual.max else ruleset


def _claimants(monster: Monster, rulesets: Rulesets) -> Iterator[Ruleset]:
    """The rulesets whose formulas may speak for a monster that states no score."""
    if monster.system:
        try:
            if (own := rulesets.named(monster.system)).morale and own.morale.score.claims:
                yield own
        except MoraleError as error:
            raise monster.error("system", str(error)) from None
    for other in map(rulesets.named, rulesets.names()):
        claims = other.morale.score.claims if other.morale else []
        if claims and all(map(monster.has, claims)):
            yield other


def _by_exemption(monster: Monster, ruleset: Ruleset) -> Score | None:
    if reason := exemption(morale_of(ruleset), monster):
        return Score(None, NEVER_CHECKS, origin="exemption", basis=reason)
    return None


def _by_formula(monster: Monster, ruleset: Ruleset) -> Score | None:
    scale = morale_of(ruleset).score
    if not scale.formula or formula.missing(scale, monster):
        return None
    parts = formula.evaluate(scale, monster)
    score = scales.on_scale(scale, sum(part.value or 0 for part in parts))
    return replace(score, origin="formula", basis=", ".join(map(str, parts)))


def stated_score(monster: Monster, text: str, ruleset: Ruleset) -> Score:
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
        raise MoraleError(f"{error}; {_NAME_THE_SCALE}") from None
    return replace(score, origin="own", alternates=tuple(_alternates(stated, ruleset)))


def _alternates(stated: Stated, ruleset: Ruleset) -> Iterator[Alternate]:
    for condition, mark in stated.conditional:
        id = slug(condition) or f"score-{slug(str(mark))}"
        try:
            yield Alternate(id, condition, scales.read(ruleset, mark))
        except MoraleError as error:
            if mark.number is not None:  # a word that is no rank is only a remark
                yield Alternate(id, condition, str(error))


@lru_cache(maxsize=4096)
def _converted(score: Score, home: Ruleset, ruleset: Ruleset) -> Score:
    source, target = morale_of(home), morale_of(ruleset)
    alternates = tuple(
        replace(other, score=convert(other.score, source, target)) if isinstance(other.score, Score) else other
        for other in score.alternates
    )
    basis = f"{home.title} {scales.brief(source.score, score)}"
    basis += f" ({score.basis})" if score.basis else ""
    converted = convert(score, source, target)
    return replace(converted, origin="conversion", basis=basis, alternates=alternates)


def given_score(text: str, ruleset: Ruleset) -> Score:
    """A `--score`, which is always on the ruleset's own scale."""
    scale = morale_of(ruleset).score
    try:
        stated = parse_morale(text)
    except MoraleError:
        known = either([scales.span(scale), *scale.ranks])
        raise MoraleError(f"'{text}' is not a score; use {known}") from None
    score = scales.read(ruleset, stated.mark)
    return replace(score, alternates=tuple(_alternates(stated, ruleset)))


def rolled_score(ruleset: Ruleset, total: int) -> Score:
    scale = morale_of(ruleset).score
    return replace(scales.on_scale(scale, total), basis=f"score rolled on {scale.rolled}")
