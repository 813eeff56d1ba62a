"""Whether a ruleset of the right shape makes sense: its dice, its bands, and the ids that it uses."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise

from morale_cli import dice, limits
from morale_cli.errors import MoraleError, suggest
from morale_cli.rules.model import (
    BESTIARIES,
    OTHER_SECTIONS,
    RALLY,
    ROLLS,
    Band,
    Kind,
    MeleeRules,
    Morale,
    Parley,
    PoolRules,
    Range,
    Roll,
    Ruleset,
    Scale,
    Situation,
    Term,
    Trigger,
    in_order,
)
from morale_cli.rules.problems import Keys, Problem

Problems = Iterator[Problem]

_ID = r"[a-z0-9]+(-[a-z0-9]+)*"
_SHARE = r"[0-9]{1,3}(/[1-9][0-9]{0,2})?|[01]?\.[0-9]{1,6}"
_WIDEST_SCALE = 1_000


def problems(ruleset: Ruleset) -> Problems:
    """Yield everything that is wrong with a ruleset."""
    yield from _unknown(("bestiaries",), ruleset.bestiaries, BESTIARIES, "bestiary")
    sections = {name: getattr(ruleset, name) for name in ROLLS if getattr(ruleset, name)}
    for name, rule in sections.items():
        yield from _roll((name,), rule, must_decide=name in ("morale", "loyalty"))
    if ruleset.morale:
        yield from _morale(("morale",), ruleset.morale)
    if ruleset.hiring and not any(band.hired for band in ruleset.hiring.bands.values()):
        yield Problem(("hiring", "bands"), "no band has 'hired: true'")
    if ruleset.loyalty and not (ruleset.loyalty.start and ruleset.loyalty.most):
        yield Problem(("loyalty",), "'start' and 'most' need a row each")
    for roll_name, named_roll in ruleset.rolls.items():
        yield from _named_roll(roll_name, named_roll)
    if ruleset.pool:
        yield from _pool(ruleset.pool)
    if ruleset.melee:
        yield from _melee(ruleset.melee)
    yield from _encounters(ruleset)
    if not (sections or ruleset.rolls or any(getattr(ruleset, name) for name in OTHER_SECTIONS)):
        yield Problem((), "it has no rules; add 'morale:' or 'extends:'")


def _unknown(keys: Keys, used: Iterable[str], known: Collection[str], what: str, harmless: bool = False) -> Problems:
    for id in used:
        if id not in known:
            yield Problem(keys, f"no {what} '{id}'; {suggest(id, known)}", harmless=harmless)


def _dice(keys: Keys, text: str) -> Problems:
    try:
        parsed = dice.parse(text)
    except MoraleError as error:
        yield Problem(keys, str(error))
        return
    if parsed.count * parsed.sides > limits.ROLL_TOTALS:
        yield Problem(keys, f"dice times sides is over the limit of {limits.ROLL_TOTALS}")


def _ranges(keys: Keys, bands: Mapping[str, Range]) -> Problems:
    """Every number must fall in exactly one band."""
    ids = in_order(bands)
    if not ids:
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
        end = bands[below].max
        start = bands[above].min
        if end is None or start is None or start <= end:
            yield Problem((*keys, above), f"'{below}' and '{above}' overlap", other=(*keys, below))
        elif start > end + 1:
            message = f"a gap between '{below}' and '{above}': no band has {end + 1}"
            yield Problem((*keys, above), message, other=(*keys, below))


def _bands(keys: Keys, bands: Mapping[str, Band], must_decide: bool) -> Problems:
    yield from _ranges(keys, bands)
    if must_decide and {band.holds for band in bands.values()} != {True, False}:
        yield Problem(keys, "one band must have 'holds: true', and one not")
    for id, band in bands.items():
        if band.final and not band.holds:
            yield Problem((*keys, id), "only a band that holds can be final")
        if band.removed and band.holds:
            yield Problem((*keys, id), "a band that holds cannot be 'removed'")
        if band.then:
            yield from _dice((*keys, id, "then", "dice"), band.then.dice)
            yield from _ranges((*keys, id, "then", "bands"), band.then.bands)


def _situation_ids(rule: Roll) -> list[str]:
    if isinstance(rule, Morale):
        return [*rule.situations, *rule.triggers]
    return list(rule.situations)


def _roll(keys: Keys, rule: Roll, must_decide: bool) -> Problems:
    bad_dice = list(_dice((*keys, "dice"), rule.dice))
    yield from bad_dice
    for total in rule.naturals:
        if not bad_dice and total not in dice.weights(dice.parse(rule.dice)):
            yield Problem((*keys, "naturals", str(total)), f"{rule.dice} cannot show it")
    yield from _bands((*keys, "bands"), rule.bands, must_decide)
    yield from _unknown((*keys, "naturals"), rule.naturals.values(), rule.bands, "band")
    yield from _cap(keys, rule.cap)
    for id, group in rule.groups.items():
        yield from _cap((*keys, "groups", id), group.cap)
    for id, situation in rule.situations.items():
        yield from _situation((*keys, "situations", id), situation, rule, must_decide)
    for id, case in rule.exempt.items():
        yield from _unknown((*keys, "exempt", id), case.during + case.unless, _situation_ids(rule), "situation")


def _cap(keys: Keys, cap: int | None) -> Problems:
    if cap is not None and cap < 0:
        yield Problem((*keys, "cap"), "write it without a sign; it works both ways")


def _id(keys: Keys) -> Problems:
    if not re.fullmatch(_ID, keys[-1]):
        yield Problem(keys, "write ids as lower-case-words")


def _situation(keys: Keys, situation: Situation, rule: Roll, must_decide: bool) -> Problems:
    yield from _id(keys)
    yield from _unknown((*keys, "groups"), situation.groups, rule.groups, "group")
    yield from _unknown((*keys, "implied-by"), situation.implied_by, _situation_ids(rule), "situation")
    yield from _unknown((*keys, "says"), situation.says, {**rule.bands, **situation.bands}, "band", harmless=True)
    if (situation.needs_number or situation.damage) and not situation.takes:
        yield Problem(keys, "it needs 'takes: level' or 'takes: count'")
    if situation.dice:
        yield from _dice((*keys, "dice"), situation.dice)
    if situation.compare and not situation.bands:
        yield Problem((*keys, "compare"), "another comparison needs its own 'bands:'")
    if situation.bands:
        yield from _bands((*keys, "bands"), situation.bands, must_decide)
        yield from _unknown((*keys, "bands"), rule.naturals.values(), situation.bands, "band for the natural roll")


def _morale(keys: Keys, rule: Morale) -> Problems:
    scale = rule.score
    yield from _scale((*keys, "score"), scale, _situation_ids(rule))
    if (scale.kind == "target") != (rule.compare == "reach"):
        yield Problem((*keys, "compare"), "'compare: reach' and 'kind: target' go together")
    if rule.passes is not None and rule.passes < 1:
        yield Problem((*keys, "passes"), "use 1 or more")
    fields = ["score", *(term.field for term in scale.formula.values() if term.field)]
    for id, situation in rule.situations.items():
        here = (*keys, "situations", id)
        yield from _unknown((*here, "by-rank"), situation.by_rank, scale.ranks, "rank")
        offered_to = map(str, situation.offered_when.get("rank", ()))
        yield from _unknown((*here, "offered-when"), offered_to, [*scale.ranks, "none"], "rank", harmless=True)
        if situation.stands_in:
            yield from _unknown((*here, "stands-in"), [situation.stands_in], fields, "field in the formula")
    for id, trigger in rule.triggers.items():
        yield from _trigger((*keys, "triggers", id), trigger, rule)
    if rule.likely:
        yield from _ranges((*keys, "likely"), rule.likely)
    for id, reminder in rule.reminders.items():
        unless = (*keys, "reminders", id, "unless")
        yield from _unknown(unless, reminder.unless, _situation_ids(rule), "situation", harmless=True)
    yield from _unknown((*keys, "rally-after"), rule.rally_after, rule.triggers, "trigger", harmless=True)


def _trigger(keys: Keys, trigger: Trigger, rule: Morale) -> Problems:
    yield from _id(keys)
    yield from _unknown((*keys, "unless"), trigger.unless, _situation_ids(rule), "situation")
    yield from _unknown((*keys, "needs"), trigger.needs, _situation_ids(rule), "situation")
    ranks = map(str, trigger.when.get("rank", ()))
    yield from _unknown((*keys, "when"), ranks, [*rule.score.ranks, "none"], "rank")
    is_share = re.fullmatch(_SHARE, str(trigger.at)) and trigger.share <= 1
    if not is_share or (trigger.event == "loss" and trigger.share == 0):
        yield Problem((*keys, "at"), "give the share lost, such as 'at: 1/2' or 'at: 0.5'")


def _scale(keys: Keys, scale: Scale, situation_ids: list[str]) -> Problems:
    if not 0 < scale.max - scale.min <= _WIDEST_SCALE:
        yield Problem(keys, f"'max' must be above 'min', by {_WIDEST_SCALE:,} at most")
    elif {scale.never_checks, scale.never_fights}.issuperset(range(scale.min, scale.max + 1)):
        yield Problem(keys, "no score between 'min' and 'max' is left to roll")
    yield from _unknown((*keys, "compare-at"), scale.compare_at, situation_ids, "situation")
    if scale.rolled:
        yield from _dice((*keys, "rolled"), scale.rolled)
    numbered = [id for id, value in scale.ranks.items() if isinstance(value, int)]
    for id, value in {**scale.grades, **scale.ranks}.items():
        here = (*keys, "ranks" if id in scale.ranks else "grades", id)
        if isinstance(value, str):
            yield from _unknown(here, [value], numbered, "rank", harmless=True)
        elif not scale.min <= value <= scale.max:
            # An inherited rank is brought within the scale, as any other score is.
            yield Problem(here, "it is outside the scale", harmless=True)
    for id, term in scale.formula.items():
        yield from _term((*keys, "formula", id), term)
    for id, kind in scale.kinds.items():
        yield from _kind((*keys, "kinds", id), kind, scale)


def _kind(keys: Keys, kind: Kind, scale: Scale) -> Problems:
    if not (kind.names or kind.when):
        yield Problem(keys, "say which monsters are of this kind, with 'names:' or 'when:'")
    if not (kind.has or kind.rank):
        yield Problem(keys, "say what they have, with 'has:' or 'rank:'")
    if kind.rank:
        yield from _unknown((*keys, "rank"), [kind.rank], scale.ranks, "rank", harmless=True)


def _term(keys: Keys, term: Term) -> Problems:
    if term.per < 1:
        yield Problem(keys, "'per' must be 1 or more")
    if term.otherwise:
        yield from _term(keys, term.otherwise)


def _named_roll(name: str, rule: Roll) -> Problems:
    keys = ("rolls", name)
    yield from _id(keys)
    if dice.looks_like_dice(name):
        yield Problem(keys, "this name would be read as dice; choose another")
    yield from _roll(keys, rule, must_decide=False)
    tables = [rule.bands, *(situation.bands for situation in rule.situations.values())]
    if name == RALLY and not any(band.holds for bands in tables for band in bands.values()):
        yield Problem((*keys, "bands"), "no band has 'holds: true', so nobody could rally")


def _pool(pool: PoolRules) -> Problems:
    yield from _roll(("pool", "check"), pool.check, must_decide=True)
    yield from _ranges(("pool", "terror"), pool.terror)
    if pool.dread:
        yield from _ranges(("pool", "dread"), pool.dread)
    if not (pool.base and pool.level):
        yield Problem(("pool",), "'base' and 'level' need a row each")


def _melee(melee: MeleeRules) -> Problems:
    yield from _dice(("melee", "dice"), melee.dice)
    yield from _ranges(("melee", "bands"), melee.bands)
    rated = [id for id, rating in melee.ratings.items() if isinstance(rating, int)]
    if not rated:
        yield Problem(("melee", "ratings"), "it needs at least one type of troops")
    for id, rating in melee.ratings.items():
        if isinstance(rating, str):
            yield from _unknown(("melee", "ratings", id), [rating], rated, "type of troops")


def _encounters(ruleset: Ruleset) -> Problems:
    """Check the sections about meeting monsters, talking to them, and dividing what they had."""
    if ruleset.parley:
        yield from _parley(ruleset.parley)
    attitudes = ruleset.diplomacy.attitudes if ruleset.diplomacy else {}
    for id, needed in attitudes.items():
        yield from _unknown(("diplomacy", "attitudes", id), needed, attitudes, "attitude")
        if not needed:
            yield Problem(("diplomacy", "attitudes", id), "give the total that reaches another attitude")
    if ruleset.treasure and not re.fullmatch(_SHARE, str(ruleset.treasure.retainer_share)):
        yield Problem(("treasure", "retainer-share"), "give a share such as 1/2 or 1")
    if wandering := ruleset.wandering:
        yield from _dice(("wandering", "distance"), wandering.distance)
        yield from _dice(("wandering", "surprise-dice"), wandering.surprise_dice)
        if not wandering.levels or not all(table and all(table) for table in wandering.levels.values()):
            yield Problem(("wandering", "levels"), "it needs a level, and each level a list of monsters")


def _parley(parley: Parley) -> Problems:
    for key, by_dice in (("carries", parley.carries), ("regard", parley.regard)):
        for written in by_dice:
            yield from _dice(("parley", key, written), written)
    for id, situation in parley.situations.items():
        yield from _situation(("parley", "situations", id), situation, any_reaction(parley), must_decide=False)


def any_reaction(parley: Parley) -> Roll:
    """A parley's situations join those of any ruleset's reaction, so they can count on no band or group."""
    return Roll(dice="2d6", compare="high", bands={}, situations=parley.situations)
