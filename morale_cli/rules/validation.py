"""Whether a ruleset of the right shape makes sense: its dice, its bands, and the ids it uses."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise

from morale_cli import dice, limits
from morale_cli.engine.chart import in_order
from morale_cli.errors import MoraleError, suggest
from morale_cli.files.bundled import bundled_names
from morale_cli.rules.inheritance import Keys, Problem
from morale_cli.rules.model import ROLLS, Band, Loyalty, Morale, Range, Roll, Ruleset, Scale

Problems = Iterator[Problem]


def problems(ruleset: Ruleset) -> Problems:
    yield from _known(("bestiaries",), ruleset.bestiaries, bundled_names("monsters"), "bestiary")
    for name in ROLLS:
        if rule := getattr(ruleset, name):
            yield from _roll((name,), rule, decides=name in ("morale", "loyalty"))
    if hiring := ruleset.hiring:
        yield from _unless(
            any(b.hired for b in hiring.bands.values()), ("hiring", "bands"), "no band has 'hired: true'"
        )
    if pool := ruleset.pool:
        yield from _roll(("pool", "check"), pool.check, decides=True)
        yield from _ranges(("pool", "terror"), pool.terror)
        yield from _unless(pool.base and pool.level, ("pool",), "'base' and 'level' need a row each")
    has_rules = ruleset.pool or any(getattr(ruleset, name) for name in ROLLS)
    yield from _unless(has_rules, (), "it has no rules; add 'morale:' or 'extends:'")


def _unless(fine: object, keys: Keys, message: str) -> Problems:
    if not fine:
        yield Problem(keys, message)


def _known(keys: Keys, used: Iterable[str], known: Collection[str], what: str) -> Problems:
    for id in used:
        if id not in known:
            yield Problem(keys, f"no {what} '{id}'; {suggest(id, known)}")


def _dice(keys: Keys, text: str) -> Problems:
    try:
        parsed = dice.parse(text)
    except MoraleError as error:
        yield Problem(keys, str(error))
        return
    small = parsed.count * parsed.sides <= limits.ROLL_TOTALS
    yield from _unless(small, keys, f"dice times sides is over the limit of {limits.ROLL_TOTALS}")


def _ranges(keys: Keys, bands: Mapping[str, Range]) -> Problems:
    """Every number must fall in exactly one band."""
    if not (ids := in_order(bands)):
        yield Problem(keys, "it needs at least one band")
        return
    for id, band in bands.items():
        if band.min is not None and band.max is not None and band.min > band.max:
            yield Problem((*keys, id), "its min is above its max")
    if (low := bands[ids[0]].min) is not None:
        yield Problem((*keys, ids[0]), f"a gap below {low}; the lowest band has no 'min'")
    if (high := bands[ids[-1]].max) is not None:
        yield Problem((*keys, ids[-1]), f"a gap above {high}; the highest band has no 'max'")
    for below, above in pairwise(ids):
        end, start = bands[below].max, bands[above].min
        if end is None or start is None or start <= end:
            yield Problem((*keys, above), f"'{below}' and '{above}' overlap", (*keys, below))
        elif start > end + 1:
            gap = f"a gap between '{below}' and '{above}': no band has {end + 1}"
            yield Problem((*keys, above), gap, (*keys, below))


def _bands(keys: Keys, bands: Mapping[str, Band], rule: Roll, decides: bool) -> Problems:
    yield from _ranges(keys, bands)
    both = {band.holds for band in bands.values()} == {True, False}
    yield from _unless(both or not decides, keys, "one band must have 'holds: true', and one not")
    yield from _known((*keys[:1], "naturals"), rule.naturals.values(), bands, "band")
    for id, band in bands.items():
        yield from _unless(band.holds or not band.final, (*keys, id), "only a band that holds can be final")
        if band.then:
            yield from _dice((*keys, id, "then", "dice"), band.then.dice)
            yield from _ranges((*keys, id, "then", "bands"), band.then.bands)


def _roll(keys: Keys, rule: Roll, decides: bool) -> Problems:
    ids = [*rule.situations, *(rule.triggers if isinstance(rule, Morale) else ())]
    bad_dice = list(_dice((*keys, "dice"), rule.dice))
    yield from bad_dice
    for total in () if bad_dice else rule.naturals:
        possible = total in dice.weights(dice.parse(rule.dice))
        yield from _unless(possible, (*keys, "naturals", str(total)), f"{rule.dice} cannot show it")
    yield from _bands((*keys, "bands"), rule.bands, rule, decides)
    for here, cap in [(keys, rule.cap), *(((*keys, "groups", id), g.cap) for id, g in rule.groups.items())]:
        yield from _unless((cap or 0) >= 0, (*here, "cap"), "write it without a sign; it works both ways")
    for id in ids:
        here = (*keys, "situations" if id in rule.situations else "triggers", id)
        yield from _unless(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id), here, "write ids as lower-case-words")
    for id, situation in rule.situations.items():
        here = (*keys, "situations", id)
        yield from _known((*here, "groups"), situation.groups, rule.groups, "group")
        yield from _known((*here, "implied-by"), situation.implied_by, ids, "situation")
        yield from _known((*here, "says"), situation.says, rule.bands, "band")
        numbered = situation.takes or not (situation.stands_in or situation.damage)
        yield from _unless(numbered, here, "it needs 'takes: level' or 'takes: count'")
        if situation.bands:
            yield from _bands((*here, "bands"), situation.bands, rule, decides)
    for id, case in rule.exempt.items():
        yield from _known((*keys, "exempt", id), case.during + case.unless, ids, "situation")
    if isinstance(rule, Morale):
        yield from _morale(keys, rule, ids)
    if isinstance(rule, Loyalty):
        yield from _unless(rule.start and rule.most, keys, "'start' and 'most' need a row each")


def _morale(keys: Keys, rule: Morale, ids: list[str]) -> Problems:
    scale = rule.score
    yield from _scale((*keys, "score"), scale, ids)
    as_target = (scale.kind == "target") == (rule.compare == "reach")
    yield from _unless(as_target, (*keys, "compare"), "'compare: reach' and 'kind: target' go together")
    yield from _unless(rule.passes is None or rule.passes > 0, (*keys, "passes"), "use 1 or more")
    fields = ["score", *(term.field for term in scale.formula.values() if term.field)]
    for id, situation in rule.situations.items():
        here = (*keys, "situations", id)
        yield from _known((*here, "by-rank"), situation.by_rank, scale.ranks, "rank")
        yield from _known((*here, "stands-in"), filter(None, [situation.stands_in]), fields, "field in the formula")
    for id, trigger in rule.triggers.items():
        here = (*keys, "triggers", id)
        yield from _known((*here, "unless"), trigger.unless, ids, "situation")
        ranks = map(str, trigger.when.get("rank", ()))
        yield from _known((*here, "when"), ranks, [*scale.ranks, "none"], "rank")
        share = re.fullmatch(r"[0-9]{1,3}(/[1-9][0-9]{0,2})?|[01]?\.[0-9]{1,6}", str(trigger.at))
        fine = share and trigger.share <= 1 and (trigger.share > 0 or trigger.event != "loss")
        yield from _unless(fine, (*here, "at"), "give the share lost, such as 'at: 1/2'")


def _scale(keys: Keys, scale: Scale, ids: list[str]) -> Problems:
    fixed = {scale.never_checks, scale.never_fights}
    fits = 0 < scale.max - scale.min <= 1_000 and len({*range(scale.min, scale.max + 1)} - fixed) > 0
    yield from _unless(fits, keys, "'max' must be above 'min', by 1,000 at most")
    yield from _known((*keys, "compare-at"), scale.compare_at, ids, "situation")
    if scale.rolled:
        yield from _dice((*keys, "rolled"), scale.rolled)
    numbered = {id: value for id, value in scale.ranks.items() if isinstance(value, int)}
    for id, value in {**scale.grades, **scale.ranks}.items():
        here = (*keys, "ranks" if id in scale.ranks else "grades", id)
        if isinstance(value, str):
            yield from _known(here, [value], numbered, "rank")
        else:
            yield from _unless(scale.min <= value <= scale.max, here, "it is outside the scale")
    for id, first in scale.formula.items():
        term = first
        while term:
            yield from _unless(term.per > 0, (*keys, "formula", id), "'per' must be 1 or more")
            if not term.otherwise:
                break
            term = term.otherwise
