"""Scores that are computed from a monster's figures, and conditions on those figures."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from morale_cli.bestiary.fields import WRITTEN_IN, Value
from morale_cli.bestiary.model import Monster
from morale_cli.engine import scales
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend
from morale_cli.errors import MoraleError, suggest
from morale_cli.rules.model import Scale, Term, When, step
from morale_cli.words import number

_MOST_REMEMBERED = 20_000
_INSIDE_OTHER_FIELDS = {**WRITTEN_IN, "size": "type"}


class _Points(NamedTuple):
    """What one term adds to a score, and the words for that. An optional term that adds nothing has no words."""

    value: int
    words: str


class Formula:
    """A scale's formula. It remembers its work by the fields as typed, since a long file repeats them often."""

    def __init__(self, scale: Scale, games: Collection[str]) -> None:
        self._scale = scale
        self._terms = {label: term for label, term in scale.formula.items() if not set(games) & set(term.not_for)}
        self._fields_of = {label: _fields_read(term) for label, term in self._terms.items()}
        self._fields = list(dict.fromkeys(field for fields in self._fields_of.values() for field in fields))
        self._scores: dict[object, Score | None] = {}
        self._points: dict[object, _Points | None] = {}

    def score(self, monster: Monster) -> Score | None:
        """Work out a monster's score, or give None if it lacks a field that the formula needs."""
        typed = tuple(map(monster.fields.get, self._fields))
        try:
            return self._scores[typed]
        except TypeError:  # a list or a mapping cannot be remembered
            return self._add_up([self._evaluate(label, monster) for label in self._terms])
        except KeyError:
            pass
        if len(self._scores) > _MOST_REMEMBERED:
            self._scores.clear()
            self._points.clear()
        score = self._add_up([self._remembered(label, monster) for label in self._terms])
        self._scores[typed] = score
        return score

    def _add_up(self, terms: list[_Points | None]) -> Score | None:
        total = 0
        words = []
        for points in terms:
            if points is None:
                return None
            total += points.value
            if points.words:
                words.append(points.words)
        on_scale = scales.on_scale(self._scale, total)
        return Score(on_scale.value, on_scale.fixed, origin="formula", basis=", ".join(words))

    def _remembered(self, label: str, monster: Monster) -> _Points | None:
        typed = (label, *map(monster.fields.get, self._fields_of[label]))
        if typed not in self._points:
            self._points[typed] = self._evaluate(label, monster)
        return self._points[typed]

    def _evaluate(self, label: str, monster: Monster) -> _Points | None:
        first = self._terms[label]
        term = _usable(first, monster)
        if term is None:
            return _Points(0, "") if first.optional else None
        if not term.field:
            return _Points(term.value, str(Addend(label, term.value)))
        figure = monster.value(term.field)
        assert figure is not None
        try:
            value = term_value(term, figure)
        except MoraleError as error:
            raise monster.error(term.field, str(error)) from None
        if term.optional and not value:
            return _Points(0, "")
        if term is not first:
            label = term.field
        return _Points(value, str(Addend(_label(label, figure, value), value)))


@lru_cache(maxsize=256)
def _formula(scale: Scale, games: tuple[str, ...]) -> Formula:
    return Formula(scale, games)


def score_by_formula(scale: Scale, monster: Monster, games: tuple[str, ...] = ()) -> Score | None:
    """Work out a monster's score, or give None if there is no formula or the monster lacks a field for it.

    `games` names the monster's own game, which a term may be `not-for`.
    """
    if not scale.formula:
        return None
    try:
        return _formula(scale, games).score(monster)
    except MoraleError:
        if missing(scale, monster):  # an odd field does not matter to a formula that cannot be used anyway
            return None
        raise


def missing(scale: Scale, monster: Monster) -> list[str]:
    """List the fields that the formula needs and the monster lacks."""
    needed = [term for term in scale.formula.values() if not term.optional]
    return [term.field for term in needed if term.field and _usable(term, monster) is None]


def _usable(term: Term | None, monster: Monster) -> Term | None:
    """Find the first of a term and its `otherwise` terms that the monster has the field for."""
    while term and term.field and not monster.has(term.field):
        term = term.otherwise
    return term


def _fields_read(term: Term | None) -> list[str]:
    """List the fields in which a term's figure may be written."""
    fields = []
    while term and term.field:
        fields.append(term.field)
        if term.field in _INSIDE_OTHER_FIELDS:
            fields.append(_INSIDE_OTHER_FIELDS[term.field])
        term = term.otherwise
    return fields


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


def matches(when: When, monster: Monster | None, rank: str | None = None, mindless: bool = False) -> bool:
    """Tell whether a monster fits a condition. A field that is absent or unreadable fits nothing.

    The field `rank` is the rank of its score. A `mindless` monster is taken to have Intelligence 0.
    """
    for field, wanted in when.items():
        value: Value | None = None
        if field == "rank":
            value = rank or "none"
        elif field == "int" and mindless:
            value = 0
        elif monster and (field in monster.fields or field in _INSIDE_OTHER_FIELDS):
            try:
                value = monster.value(field)
            except MoraleError:
                return False
        if value is None or str(value).lower() not in wanted:
            return False
    return True
