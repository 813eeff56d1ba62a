"""A score, and how one is read and written on a ruleset's own scale."""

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
    origin: str = "given"  # or "own", "rank", "formula", "conversion", "exemption"
    basis: str = ""
    alternates: tuple["Alternate", ...] = ()
    note: str = ""  # the situation that put this score in place of the usual one


class Alternate(Struct, frozen=True):
    """The score that a monster has in a situation of its own, or why that cannot be read.

    With `pack`, the situation applies by itself to a group of that many or more.
    """

    id: str
    condition: str
    score: Score | str
    pack: int | None = None


def morale_of(ruleset: Ruleset) -> Morale:
    """Give a ruleset's morale check, or an error if it has none."""
    if ruleset.morale:
        return ruleset.morale
    advice = "add a 'morale:' section to it"
    if ruleset.pool:
        advice = "it keeps pools, which need a Charisma: see 'morale pool'"
    raise MoraleError(f"{ruleset.name} has no morale check; {advice}")


def on_scale(scale: Scale, value: int, rank: str | None = None) -> Score:
    """Make a score of a number. It is kept within the scale, and fixed where the scale says so."""
    value = max(scale.min, min(scale.max, value))
    if scale.never_checks is not None and _at_least_as_brave(scale, value, scale.never_checks):
        return Score(value, NEVER_CHECKS, rank)
    if scale.never_fights is not None and _at_least_as_brave(scale, scale.never_fights, value):
        return Score(value, NEVER_FIGHTS, rank)
    return Score(value, rank=rank)


def _at_least_as_brave(scale: Scale, value: int, other: int) -> bool:
    if scale.kind == "target":  # a number to reach is better the lower it is
        return value <= other
    return value >= other


def fixed_score(scale: Scale, fixed: str) -> Score:
    """Make a score that never checks or never fights, with the scale's number for that if it has one."""
    if fixed == NEVER_CHECKS:
        return Score(scale.never_checks, fixed)
    return Score(scale.never_fights, fixed)


def recognises(scale: Scale, mark: Mark) -> bool:
    """Tell whether the scale has this word, or is in percent like this number."""
    if mark.word is None:
        return mark.percent and scale.kind == "percent"
    return mark.word in scale.grades or (mark.number is None and mark.word in scale.ranks)


def read(ruleset: Ruleset, mark: Mark) -> Score:
    """Read a number or a rank on this ruleset's scale."""
    scale = morale_of(ruleset).score
    if mark.word in (NEVER_CHECKS, NEVER_FIGHTS):
        return fixed_score(scale, mark.word)
    if mark.word is not None and not recognises(scale, mark):
        if mark.is_fearless:
            return fixed_score(scale, NEVER_CHECKS)
        raise _unknown_rank(ruleset, mark.word, str(mark))
    if mark.number is None:
        if score := of_rank(scale, mark.word or ""):
            return score
        raise _unknown_rank(ruleset, mark.word or "", str(mark))
    wrong_kind = (mark.percent and scale.kind != "percent") or (mark.signed and scale.kind != "bonus")
    if wrong_kind or not scale.min <= mark.number <= scale.max:
        raise MoraleError(f"{mark} is not a {ruleset.name} score, which runs from {span(scale)}")
    return on_scale(scale, mark.number)


def of_rank(scale: Scale, rank: str) -> Score | None:
    """Give the score of a rank or a grade, if the scale has it. One rank may be another name for a second."""
    values = {**scale.grades, **scale.ranks}
    value = values.get(rank)
    if isinstance(value, str):
        rank = value
        value = values.get(rank)
    return on_scale(scale, value, rank) if isinstance(value, int) else None


def _unknown_rank(ruleset: Ruleset, word: str, typed: str) -> MoraleError:
    scale = morale_of(ruleset).score
    advice = f"use {span(scale)}"
    if scale.ranks or scale.grades:
        advice = suggest(word, {**scale.ranks, **scale.grades})
    return MoraleError(f"'{typed}' is no rank in {ruleset.name}; {advice}")


def figure(scale: Scale, value: int) -> str:
    """Write a number as this scale does."""
    if scale.kind == "percent":
        return f"{number(value)}%"
    if scale.kind != "bonus":
        return number(value)
    if value == 0:
        return "+0"
    return signed(value)


def span(scale: Scale) -> str:
    return f"{figure(scale, scale.min)} to {figure(scale, scale.max)}"


def brief(scale: Scale, score: Score) -> str:
    """Write a score in a word or two."""
    if score.value is None:
        return fixed_words(score)
    return figure(scale, score.value)


def fixed_words(score: Score) -> str:
    """Write `never checks` or `never fights`."""
    return (score.fixed or "").replace("-", " ")


def written(scale: Scale, score: Score) -> str:
    """Write a score as a monster file gives it: `7 (9 with king)`."""
    text = score.rank or brief(scale, score)
    others = []
    for alternate in score.alternates:
        if isinstance(alternate.score, Score):
            others.append(f"{brief(scale, alternate.score)} {alternate.condition}".strip())
    if others:
        text += f" ({', '.join(others)})"
    return plain_dashes(text)
