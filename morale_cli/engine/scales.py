"""A score, and reading one on a ruleset's own scale."""

from msgspec import Struct

from morale_cli.bestiary.morale_text import NEVER_CHECKS, NEVER_FIGHTS, Mark
from morale_cli.errors import MoraleError, suggest
from morale_cli.rules.model import Morale, Ruleset, Scale
from morale_cli.words import number, plain_dashes, signed


class Score(Struct, frozen=True):
    """A number on some scale, or the reason why no roll is made, and where it came from."""

    value: int | None
    fixed: str | None = None  # NEVER_CHECKS or NEVER_FIGHTS
    rank: str | None = None
    origin: str = "given"  # or "own", "formula", "conversion", "exemption"
    basis: str = ""
    alternates: tuple["Alternate", ...] = ()
    note: str = ""  # the situation that put this score in place of the usual one


class Alternate(Struct, frozen=True):
    """The score that a monster has in a situation of its own, or why that cannot be read."""

    id: str
    condition: str
    score: Score | str


def morale_of(ruleset: Ruleset) -> Morale:
    if ruleset.morale:
        return ruleset.morale
    instead = "it keeps pools, which need a Charisma: see 'morale pool'"
    instead = instead if ruleset.pool else "add a 'morale:' section to it"
    raise MoraleError(f"{ruleset.name} has no morale check; {instead}")


def on_scale(scale: Scale, value: int, rank: str | None = None) -> Score:
    """A number as a score: kept on the scale, and fixed where the scale says so."""
    value = max(scale.min, min(scale.max, value))
    if scale.never_checks is not None and _bravery(scale, value - scale.never_checks) >= 0:
        return Score(value, NEVER_CHECKS, rank)
    if scale.never_fights is not None and _bravery(scale, value - scale.never_fights) <= 0:
        return Score(value, NEVER_FIGHTS, rank)
    return Score(value, None, rank)


def _bravery(scale: Scale, change: int) -> int:
    return -change if scale.kind == "target" else change


def braver(scale: Scale, value: int, by: int) -> int:
    """A score made better. A number to reach gets better by going down."""
    return value + _bravery(scale, by)


def fixed_score(scale: Scale, fixed: str) -> Score:
    return Score(scale.never_checks if fixed == NEVER_CHECKS else scale.never_fights, fixed)


def speaks(scale: Scale, mark: Mark) -> bool:
    """Whether the scale has this word, or is in percent like this number."""
    if mark.word is None:
        return mark.percent and scale.kind == "percent"
    return mark.word in scale.grades or (mark.number is None and mark.word in scale.ranks)


def read(ruleset: Ruleset, mark: Mark) -> Score:
    """A number or a rank on this ruleset's scale."""
    scale = morale_of(ruleset).score
    if mark.word in (NEVER_CHECKS, NEVER_FIGHTS):
        return fixed_score(scale, mark.word)
    if mark.word is not None and not speaks(scale, mark):
        known = suggest(mark.word, {**scale.ranks, **scale.grades})
        known = known if scale.ranks or scale.grades else f"use {span(scale)}"
        raise MoraleError(f"'{mark}' is no rank in {ruleset.name}; {known}")
    if mark.number is None:
        assert mark.word is not None
        rank, value = mark.word, {**scale.grades, **scale.ranks}[mark.word]
        if isinstance(value, str):
            rank, value = value, int(scale.ranks[value])
        return on_scale(scale, value, rank)
    wrong_kind = (mark.percent and scale.kind != "percent") or (mark.signed and scale.kind != "bonus")
    if wrong_kind or not scale.min <= mark.number <= scale.max:
        raise MoraleError(f"{mark} is not a {ruleset.name} score, which runs from {span(scale)}")
    return on_scale(scale, mark.number)


def figure(scale: Scale, value: int) -> str:
    """A number as this scale writes it."""
    if scale.kind == "bonus":
        return signed(value) if value else "+0"
    return f"{number(value)}{'%' if scale.kind == 'percent' else ''}"


def span(scale: Scale) -> str:
    return f"{figure(scale, scale.min)} to {figure(scale, scale.max)}"


def brief(scale: Scale, score: Score) -> str:
    """A score in a word."""
    return figure(scale, score.value) if score.value is not None else _fixed_words(score)


def _fixed_words(score: Score) -> str:
    return (score.fixed or "").replace("-", " ")


def written(scale: Scale, score: Score) -> str:
    """A score as a monster file gives it: `7 (9 with king)`."""
    others = [
        f"{brief(scale, other.score)} {other.condition}".strip()
        for other in score.alternates
        if isinstance(other.score, Score)
    ]
    text = (score.rank or brief(scale, score)) + (f" ({', '.join(others)})" if others else "")
    return plain_dashes(text)
