"""Every rule of a ruleset, each with its standing."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from morale_cli.engine import rule_words, scales
from morale_cli.engine.rule_words import comparison, worth
from morale_cli.rules.model import (
    ROLLS,
    Diplomacy,
    Hiring,
    Influence,
    Loyalty,
    MeleeRules,
    Morale,
    NamedRoll,
    Parley,
    PoolRules,
    Questioning,
    Range,
    Roll,
    Ruleset,
    Scale,
    Wandering,
    in_order,
)
from morale_cli.words import number, signed


class Rule(Struct, frozen=True):
    """One rule. `part` is the section of the ruleset that holds it, and `kind` is what sort of rule it is."""

    ruleset: str
    part: str
    kind: str
    id: str
    value: str
    text: str
    standing: str


class _Fact(NamedTuple):
    """A rule, before it is placed in its ruleset."""

    id: str
    text: str
    standing: str
    kind: str = "roll"
    value: str = ""


_Facts = Iterator[_Fact]


def rules_of(ruleset: Ruleset) -> Iterator[Rule]:
    """Yield a ruleset's rules, section by section, and then its rulings."""
    for part, facts in _parts(ruleset):
        for fact in facts:
            text = fact.text
            standing = fact.standing
            if fact.id in ruleset.rulings and standing != "ruling":
                if fact.kind == "roll" and standing != "house":
                    standing = "ruling"
                else:
                    text += "; see the rulings"
            yield Rule(ruleset.name, part, fact.kind, fact.id, value=fact.value, text=text, standing=standing)
    standing = "house" if ruleset.standing == "house" else "ruling"
    for id, text in ruleset.rulings.items():
        yield Rule(ruleset.name, part="rulings", kind="", id=id, value="", text=text, standing=standing)


def _parts(ruleset: Ruleset) -> Iterator[tuple[str, Iterable[_Fact]]]:
    for name in ROLLS:
        if rule := getattr(ruleset, name):
            yield name, _roll(rule)
    for roll_name, rule in ruleset.rolls.items():
        yield roll_name, _roll(rule)
    if ruleset.pool:
        yield "pool", _pool(ruleset.pool)
    if ruleset.melee:
        yield "melee", _melee(ruleset.melee)
    if ruleset.parley:
        yield "parley", _parley(ruleset.parley)
    if ruleset.diplomacy:
        yield "diplomacy", _diplomacy(ruleset.diplomacy)
    if ruleset.influence:
        yield "influence", _influence(ruleset.influence)
    if ruleset.questioning:
        yield "questioning", _questioning(ruleset.questioning)
    if treasure := ruleset.treasure:
        text = "a retainer's share, where a player has one"
        yield "treasure", [_Fact("retainer-share", text, treasure.standing, value=str(treasure.retainer_share))]
    if ruleset.wandering:
        yield "wandering", _wandering(ruleset.wandering)


def _roll(rule: Roll) -> _Facts:
    yield _Fact("ties" if rule.ties == "break" else "dice", comparison(rule), rule.standing)
    if limits := _limits(rule):
        yield _Fact("limits", "; ".join(limits), rule.standing)
    if rule.charisma:
        yield _Fact("charisma", rule_words.steps(rule.charisma), rule.standing)
    elif rule.ignores_charisma:
        yield _Fact("charisma", "it adds nothing", rule.standing)
    if rule.shortfall_to is not None:
        yield _Fact("shortfall", f"the result says how far it is from {rule.shortfall_to}", rule.standing)
    if rule.rebuilt:
        yield _Fact("rebuilt", "the table is rebuilt", "ruling")
    yield from _keys_of_its_kind(rule)
    for id, case in rule.exempt.items():
        yield _Fact(id, case.text, case.standing, kind="no roll")
    yield from _bands(rule.bands, "result" if rule.compare in ("high", "low") else "result by margin")
    for id, band in rule.bands.items():
        if band.then:
            yield from _bands(band.then.bands, f"after {id}, on {band.then.dice}", band.standing)
    for id, situation in rule.situations.items():
        text = rule_words.situation_text(rule, id)
        yield _Fact(id, text, situation.standing, kind="situation", value=worth(situation))
    for id, situation in rule.situations.items():
        yield from _bands(situation.bands, f"result with {id}", situation.standing)


def _limits(rule: Roll) -> list[str]:
    limits = []
    if rule.cap is not None:
        limits.append(f"net modifier at most ±{rule.cap}")
    limits += [f"a natural {total}: {band}" for total, band in rule.naturals.items()]
    limits += [f"{id} at most ±{group.cap}" for id, group in rule.groups.items() if group.cap is not None]
    return limits


def _keys_of_its_kind(rule: Roll) -> _Facts:
    if isinstance(rule, Morale):
        yield from _scale(rule.score)
        yield from _morale(rule)
    elif isinstance(rule, Hiring) and rule.hires_check_morale:
        yield _Fact("hires-check-morale", "retainers roll morale like anyone else", rule.standing)
    elif isinstance(rule, Loyalty):
        yield _Fact("start", f"by Charisma, {rule_words.steps(rule.start)}", rule.standing)
        yield _Fact("most", f"by Charisma, {rule_words.steps(rule.most)}", rule.standing)
        yield _Fact("average-charisma", f"{rule.average_charisma}, where none is given", "ruling")
        if rule.is_morale:
            yield _Fact("is-morale", "the same number is its morale in combat", rule.standing)
    elif isinstance(rule, NamedRoll):
        yield _Fact("about", rule.text, rule.standing)
        if rule.field:
            yield _Fact("score", f"the monster's {rule.field}", rule.standing)


def _bands(bands: Mapping[str, Range], kind: str, standing: str | None = None) -> _Facts:
    for id in in_order(bands):
        band = bands[id]
        yield _Fact(id, rule_words.band_text(band), standing or band.standing, kind=kind, value=rule_words.span(band))


def _scale(scale: Scale) -> _Facts:
    limits = [scales.span(scale)]
    if scale.never_fights is not None:
        limits.append(f"{scales.figure(scale, scale.never_fights)} never fights")
    if scale.never_checks is not None:
        limits.append(f"{scales.figure(scale, scale.never_checks)} never checks")
    if scale.rolled:
        limits.append(f"it may be rolled on {scale.rolled}")
    yield _Fact("score", "; ".join(limits), scale.standing)
    if scale.plain_numbers == "own":
        yield _Fact("plain-numbers", "a morale with no sign is on this scale, if it fits", "ruling")
    elif scale.plain_numbers == "foreign":
        yield _Fact("plain-numbers", f"a monster's morale is never its {scale.label}", "ruling")
    if scale.compare_at:
        yield _Fact("compare-at", f"scores are converted at {', '.join(scale.compare_at)}", "ruling")
    if scale.claims:
        yield _Fact("claims", f"a monster with no score is of this game if it has {', '.join(scale.claims)}", "ruling")
    for id, ranks in (("ranks", scale.ranks), ("grades", scale.grades)):
        if ranks:
            yield _Fact(id, ", ".join(f"{rank} {value}" for rank, value in ranks.items()), scale.standing)
    for label, term in scale.formula.items():
        yield _Fact(label, rule_words.term_text(term), term.standing, kind="formula")
    for id, kind in scale.kinds.items():
        yield _Fact(id, rule_words.kind_text(kind), kind.standing, kind="kind of monster")
    for id, least in scale.packs.items():
        yield _Fact(
            id, f"a monster's own score for this applies in a pack of {least}, while half are left", scale.standing
        )


def _morale(check: Morale) -> _Facts:
    if check.passes:
        yield _Fact("passes", f"after {check.passes} it checks no more", check.standing)
    if check.stands_at_zero:
        yield _Fact("zero", "a creature at 0 hit points still stands", check.standing)
    if check.on_its_turn:
        yield _Fact("on-its-turn", "a check that is due is made at the start of the creature's turn", check.standing)
    if check.rally_after:
        yield _Fact("rally-after", f"only those who broke at {', '.join(check.rally_after)} rally", check.standing)
    if check.own_list:
        whom = [f"of {' or '.join(check.own_list.games)}"] if check.own_list.games else []
        if check.own_list.has:
            whom.append(f"with {' and '.join(check.own_list.has)}")
        text = f"only these rules can excuse a monster {' '.join(whom)}".strip()
        yield _Fact("own-list", text, check.own_list.standing)
    for id, case in check.mindless.items():
        yield _Fact(id, case.text, case.standing, kind="mindless in other games")
    yield from _bands(check.likely, "likely, when it fails by")
    for id, reminder in check.reminders.items():
        yield _Fact(id, reminder.text, reminder.standing, kind="reminder")
    for id, trigger in check.triggers.items():
        text = rule_words.trigger_text(trigger)
        yield _Fact(id, text, trigger.standing, kind="trigger", value=rule_words.trigger_share(trigger))


def _pool(pool: PoolRules) -> _Facts:
    def fact(id: str, text: str, value: str = "") -> _Fact:
        return _Fact(id, text, pool.standing, kind="pool", value=value)

    yield fact("base", f"by Charisma, {rule_words.steps(pool.base)}")
    yield fact("level", rule_words.steps(pool.level))
    yield fact("halfling", "to the base", value=signed(pool.halfling))
    yield fact("susceptible-below", "below this it is more susceptible to fear", value=number(pool.susceptible_below))
    yield fact("check-below", "damage that leaves it below this makes a check due", value=number(pool.check_below))
    yield fact("injury", "morale damage for each injury", value=number(pool.injury))
    yield fact("check-adds", f"the check's score is its {pool.check_adds}")
    if pool.tide_bonus:
        yield fact("tide-bonus", "to the check, for each point of the Tide", value=signed(pool.tide_bonus))
    text = "after a failure it is demoralized while below this"
    yield fact("demoralized-below", text, value=number(pool.demoralized_below))
    yield from _bands(pool.terror, "terror", pool.standing)
    yield from _bands(pool.dread, "dread", pool.standing)
    yield from _roll(pool.check)


def _melee(melee: MeleeRules) -> _Facts:
    sums = f"each side adds its lead in losses × {melee.dice}, its lead in survivors, and its survivors × their rating"
    yield _Fact("dice", sums, melee.standing)
    yield _Fact("ratings", ", ".join(f"{kind} {rating}" for kind, rating in melee.ratings.items()), melee.standing)
    if melee.doubled_up_to:
        text = f"the gap is doubled with {melee.doubled_up_to} figures a side or fewer"
        yield _Fact("doubled-up-to", text, melee.standing)
    yield from _bands(melee.bands, "result for the lower side, by gap")


def _parley(parley: Parley) -> _Facts:
    for dice, carried in parley.carries.items():
        bands = ", ".join(signed(one) if isinstance(one, int) else one for one in carried)
        yield _Fact("carries", f"to the next exchange, from the worst band up: {bands}", parley.standing, value=dice)
    others = "".join(f", or {points} on {dice}" for dice, points in parley.regard.items())
    yield _Fact("regard", f"a point of a faction's regard is 1{others}", parley.standing)
    for id, situation in parley.situations.items():
        yield _Fact(id, situation.text, situation.standing, kind="situation", value=worth(situation))


def _diplomacy(diplomacy: Diplomacy) -> _Facts:
    for attitude, needed in diplomacy.attitudes.items():
        totals = ", ".join(f"{other} {total}" for other, total in needed.items())
        yield _Fact(attitude, totals, diplomacy.standing, kind="the total that is needed, from")


def _influence(influence: Influence) -> _Facts:
    text = "wins the request"
    if influence.field:
        text += f"; it needs the monster's {influence.field} if that is higher"
    yield _Fact("target", text, influence.standing, value=number(influence.target))
    for attitude, has in influence.player_has.items():
        yield _Fact(attitude, f"the player has {has}", influence.standing)


def _questioning(questioning: Questioning) -> _Facts:
    yield _Fact("holds", f"a prisoner {questioning.holds}", questioning.standing)
    yield _Fact("breaks", f"a prisoner {questioning.breaks}", questioning.standing)
    if questioning.modifier:
        yield _Fact("modifier", "to a prisoner's check", questioning.standing, value=signed(questioning.modifier))


def _wandering(wandering: Wandering) -> _Facts:
    standing = wandering.standing
    yield _Fact("distance", f"in {wandering.unit}", standing, value=wandering.distance)
    text = f"each side is surprised on {wandering.surprised_up_to} or less"
    yield _Fact("surprise", text, standing, value=wandering.surprise_dice)
    for level, table in sorted(wandering.levels.items()):
        entries = (entry if isinstance(entry, str) else " or ".join(entry) for entry in table)
        yield _Fact(str(level), ", ".join(entries), standing, kind="from dungeon level")
