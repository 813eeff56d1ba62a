"""Scores that are computed from a monster's figures, and conditions on those figures."""

from functools import lru_cache

from msgspec import Struct

from morale_cli.bestiary.fields import Value, parse
from morale_cli.bestiary.model import Monster
from morale_cli.engine import scales
from morale_cli.engine.kinds import with_figures_of_its_kind
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend
from morale_cli.errors import MoraleError, suggest
from morale_cli.rules.model import Scale, Term, step
from morale_cli.words import number


class _Points(Struct, frozen=True):
    """What one term adds to a score, and the words for that. An optional term that adds nothing has no words."""

    value: int
    words: str = ""


_NOTHING = _Points(0)


def score_by_formula(scale: Scale, monster: Monster, games: tuple[str, ...] = ()) -> Score | None:
    """Work out a monster's score, or give None if there is no formula or the monster lacks a field for it.

    `games` names the monster's own game, which a term may be `not-for`.
    """
    if not scale.formula:
        return None
    monster = with_figures_of_its_kind(scale, monster)
    total, words = 0, []
    for label, term in scale.formula.items():
        if term.not_for and not set(games).isdisjoint(term.not_for):
            continue
        try:
            points = _points(label, term, monster)
        except MoraleError:
            if missing(scale, monster):  # an odd field does not matter to a formula that cannot be used anyway
                return None
            raise
        if points is None:
            return None
        total += points.value
        if points.words:
            words.append(points.words)
    score = scales.on_scale(scale, total)
    return Score(score.value, score.fixed, origin="formula", basis=", ".join(words))


def _points(label: str, first: Term, monster: Monster) -> _Points | None:
    """Give what a term adds for a monster, or None if the monster lacks a field that it must have."""
    term = _usable(first, monster) if first.otherwise else first
    if term and not term.field:
        return _points_for(label, term, "")
    if term and term.field and (typed := monster.text(term.field)) is not None:
        try:
            return _points_for(label if term is first else term.field, term, typed)
        except MoraleError as error:
            raise monster.error(term.field, str(error)) from None
    return _NOTHING if first.optional else None


@lru_cache(maxsize=4096)
def _points_for(label: str, term: Term, typed: str) -> _Points:
    """Give what a term adds when its field is typed like this."""
    if not term.field:
        return _Points(term.value, str(Addend(label, term.value)))
    figure = parse(term.field, typed)
    value = term_value(term, figure)
    if term.optional and not value:
        return _NOTHING
    return _Points(value, str(Addend(_label(label, figure, value), value)))


def missing(scale: Scale, monster: Monster) -> list[str]:
    """List the fields that the formula needs and the monster lacks."""
    needed = [term for term in scale.formula.values() if not term.optional]
    return [term.field for term in needed if term.field and _usable(term, monster) is None]


def _usable(term: Term | None, monster: Monster) -> Term | None:
    """Find the first of a term and its `otherwise` terms that the monster has the field for."""
    while term and term.field and not monster.has(term.field):
        term = term.otherwise
    return term


def _label(label: str, figure: Value, value: int) -> str:
    if isinstance(figure, str):
        return figure.replace("-", " ")
    if isinstance(figure, bool) or figure == value:
        return label
    return f"{label} ({number(figure)})"


def term_value(term: Term, figure: Value) -> int:
    """Give what a term adds for a monster's figure."""
    if term.table:
        word = str(figure)
        if word not in term.table:
            raise MoraleError(f"'{word}' is not in the rules; {suggest(word, term.table)}")
        return term.table[word]
    if isinstance(figure, str):
        raise MoraleError(f"'{figure}' is not a number")
    if term.steps:
        return step(term.steps, int(figure))
    value = (figure - term.above) // term.per * term.value
    if term.at_least is None:
        return value
    return max(value, term.at_least)


def gain(scale: Scale, field: str, *, old: Value, new: Value) -> int:
    """Give how much a formula's score rises when one of its fields changes."""
    terms = [term for term in scale.formula.values() if term.field == field]
    return sum(term_value(term, new) - term_value(term, old) for term in terms)
