"""Keys that are spelled right but can do nothing where they stand. Validation refuses them, and loading does not."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec

from morale_cli.errors import either
from morale_cli.rules.model import RALLY, ROLLS, Band, Morale, Part, Roll, Ruleset, Situation, Term, Trigger, Verdict
from morale_cli.rules.problems import Keys, Problem
from morale_cli.rules.validation import any_reaction

Problems = Iterator[Problem]

_POOL_CHECK = "a pool's check"
_RALLY = "the rally"
_NAMED = "a named roll"
_WITH_A_MONSTER = ("morale", "reaction", _NAMED, _RALLY)
_THAT_HOLD = ("morale", "loyalty", _POOL_CHECK, _NAMED, _RALLY)

# For each key that does not work under every kind of roll, the kinds under which it does.
_ROLL_KEYS = {
    "charisma": ("reaction", "hiring"),
    "ignores-charisma": ("reaction", "hiring"),
    "exempt": ("reaction", *_THAT_HOLD),
}
_EXEMPTION_KEYS = {"when": _WITH_A_MONSTER}
_BAND_KEYS = {
    "holds": _THAT_HOLD,
    "final": ("morale",),
    "surrenders": ("morale",),
    "removed": (_RALLY,),
    "hired": ("hiring",),
    "again": ("hiring",),
    "ill-will": ("hiring",),
    "morale": ("hiring",),
    "loyalty": ("hiring", "loyalty"),
    "next-time": ("loyalty",),
    "leaves": ("loyalty",),
    "wordings": _WITH_A_MONSTER,
}
_SITUATION_KEYS = dict.fromkeys(
    ("by-rank", "assumed", "from-leader", "needs-leader", "moment", "offered-when", "unless-has", "damage"), ("morale",)
) | dict.fromkeys(("loyalty", "lasts"), ("loyalty",))

# For each key of a trigger that does not work with every event, the events with which it does.
_TRIGGER_KEYS = {
    "at": ("loss", "each-death"),
    "beyond": ("loss", "each-death"),
    "of": ("loss",),
    "again": ("loss",),
    "lasts": ("called",),
}


class _Place(NamedTuple):
    """A roll, with where it is in the file and what kind it is."""

    keys: Keys
    rule: Roll
    kind: str
    has_score: bool


def problems(ruleset: Ruleset) -> Problems:
    """Yield a problem for each key that does nothing."""
    for place in _rolls(ruleset):
        yield from _in_roll(place)
    if ruleset.morale:
        yield from _in_morale(ruleset.morale)
    if ruleset.hiring:
        if not ruleset.morale:
            yield from _needing(("hiring",), ruleset.hiring, ["hires-check-morale"], "a 'morale:' section")
        for id, band in ruleset.hiring.bands.items():
            keys = ("hiring", "bands", id)
            if not band.hired:
                yield from _needing(keys, band, ["loyalty", "morale"], "'hired: true'")
            elif not ruleset.hiring.hires_check_morale:
                yield from _needing(keys, band, ["morale"], "'hires-check-morale: true'")
    if ruleset.loyalty and not ruleset.morale:
        yield from _needing(("loyalty",), ruleset.loyalty, ["is-morale"], "a 'morale:' section")


def _rolls(ruleset: Ruleset) -> Iterator[_Place]:
    for name in ROLLS:
        if rule := getattr(ruleset, name):
            yield _Place((name,), rule, kind=name, has_score=name in ("morale", "loyalty"))
    if ruleset.pool:
        yield _Place(("pool", "check"), ruleset.pool.check, kind=_POOL_CHECK, has_score=True)
    if ruleset.parley:
        yield _Place(("parley",), any_reaction(ruleset.parley), kind="reaction", has_score=False)
    for roll_name, rule in ruleset.rolls.items():
        kind = _RALLY if roll_name == RALLY else _NAMED
        yield _Place(("rolls", roll_name), rule, kind=kind, has_score=bool(rule.field))


def _keys_in_use(part: Part) -> set[str]:
    """Name the keys of a part that say something other than their default."""
    return set(msgspec.to_builtins(part))


def _misplaced(keys: Keys, part: Part, works_under: Mapping[str, tuple[str, ...]], kind: str) -> Problems:
    in_use = _keys_in_use(part)
    for key, kinds in works_under.items():
        if key in in_use and kind not in kinds:
            yield Problem((*keys, key), f"it does nothing under {kind}; it is for {either(kinds)}, so remove it")


def _needing(keys: Keys, part: Part, candidates: list[str], needed: str) -> Problems:
    in_use = _keys_in_use(part)
    for key in candidates:
        if key in in_use:
            yield Problem((*keys, key), f"it does nothing without {needed}; add that, or remove it")


def _in_roll(place: _Place) -> Problems:
    keys = place.keys
    rule = place.rule
    yield from _misplaced(keys, rule, _ROLL_KEYS, place.kind)
    if rule.compare != "over":
        yield from _needing(keys, rule, ["target"], "'compare: over'")
    if rule.compare != "high":
        yield from _needing(keys, rule, ["shortfall-to"], "'compare: high'")
    if rule.compare in ("high", "low"):
        yield from _needing(keys, rule, ["ties"], "'compare: under', 'over' or 'reach'")
    if rule.charisma and rule.ignores_charisma:
        yield Problem((*keys, "ignores-charisma"), "it does nothing beside a 'charisma:' table; remove one of them")
    for id, case in rule.exempt.items():
        yield from _misplaced((*keys, "exempt", id), case, _EXEMPTION_KEYS, place.kind)
    yield from _in_bands((*keys, "bands"), rule.bands, place.kind)
    for id, situation in rule.situations.items():
        yield from _in_situation((*keys, "situations", id), situation, place)


def _in_bands(keys: Keys, bands: Mapping[str, Band], kind: str) -> Problems:
    for id, band in bands.items():
        verdicts: dict[Keys, Verdict] = {(*keys, id): band}
        if band.then:
            verdicts |= {(*keys, id, "then", "bands", inner): one for inner, one in band.then.bands.items()}
        for place, verdict in verdicts.items():
            yield from _misplaced(place, verdict, _BAND_KEYS, kind)
            if band.holds:
                yield from _needing(place, verdict, ["surrenders"], "a band that breaks")


def _in_situation(keys: Keys, situation: Situation, place: _Place) -> Problems:
    yield from _misplaced(keys, situation, _SITUATION_KEYS, place.kind)
    yield from _in_bands((*keys, "bands"), situation.bands, place.kind)
    if place.rule.compare != "over":
        yield from _needing(keys, situation, ["target", "sets-target"], "'compare: over'")
    if not situation.takes:
        yield from _needing(keys, situation, ["min", "max"], "'takes:'")
    if not situation.stands_in:
        yield from _needing(keys, situation, ["when-higher", "assumed", "from-leader"], "'stands-in:'")
    elif not place.has_score:
        yield Problem((*keys, "stands-in"), f"it does nothing under {place.kind}, which has no score; remove it")
    elif situation.stands_in == "score":
        yield from _needing(keys, situation, ["assumed"], "a field of the formula in 'stands-in:'")
    elif place.kind != "morale":
        yield Problem((*keys, "stands-in"), f"{place.kind} has no formula; use 'stands-in: score'")


def _in_morale(check: Morale) -> Problems:
    for id, trigger in check.triggers.items():
        yield from _in_trigger(("morale", "triggers", id), trigger)
    if not check.score.formula:
        yield from _needing(("morale", "score"), check.score, ["claims", "styles"], "a 'formula:'")
        for id, kind in check.score.kinds.items():
            yield from _needing(("morale", "score", "kinds", id), kind, ["has"], "a 'formula:'")
    for label, term in check.score.formula.items():
        yield from _in_term(("morale", "score", "formula", label), term)


def _in_trigger(keys: Keys, trigger: Trigger) -> Problems:
    for key, events in _TRIGGER_KEYS.items():
        if trigger.event not in events:
            yield from _needing(keys, trigger, [key], f"the event {either(events)}")


def _in_term(keys: Keys, term: Term) -> Problems:
    in_use = _keys_in_use(term)
    if not term.field:
        of_a_field = ["table", "steps", "above", "per", "at-least", "optional", "otherwise"]
        yield from _needing(keys, term, of_a_field, "a 'field:'")
    elif term.table or term.steps:
        looked_up_in = "table" if term.table else "steps"
        for key in ("steps", "value", "above", "per", "at-least"):
            if key in in_use and key != looked_up_in:
                yield Problem((*keys, key), f"it does nothing beside '{looked_up_in}:'; remove one of them")
    if term.otherwise:
        yield from _in_term((*keys, "otherwise"), term.otherwise)
        if term.otherwise.not_for:
            yield Problem((*keys, "otherwise", "not-for"), "it does nothing here; put it on the first term")
