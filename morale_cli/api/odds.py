"""The odds of breaking, with no roll: the threshold at each check of a lost fight, and the chance over all of them."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api.calls import Call, GroupSettings, Who, checked, only_result, read_call
from morale_cli.api.checks import lookup_for, subjects_in, with_choices
from morale_cli.api.context import Context, begun
from morale_cli.api.lookup import MonsterLookup
from morale_cli.api.rolling import Rolling
from morale_cli.bestiary.model import Encounter, Entry, Monster
from morale_cli.bestiary.morale_text import NEVER_FIGHTS
from morale_cli.engine import checks, rows, scales, scoring
from morale_cli.engine.conversion import TWO_DICE, Conversion, d20_bonuses, from_2d6, from_d20
from morale_cli.engine.games import stand_in_edition
from morale_cli.engine.rolls import Setup
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.situations import Choice, own_modifier
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight.losses import Battlefield
from morale_cli.fight.odds import BAND_SIZE, Bands, LostFight, Outlook, Stage, with_hit_points
from morale_cli.fight.referee import DueCheck
from morale_cli.grammar.requests import Request
from morale_cli.grammar.tokens import integer
from morale_cli.rules.model import Ruleset, Situation

_USUAL_DC = 10
_LONGEST_KEY = 10_000
"""Files with more entries than this are a bestiary, whose odds are given as it is read."""


class Odds(Struct, frozen=True, kw_only=True):
    """One group's odds in a fight that it goes on losing. `plain` is its check with no losses at all."""

    subject: Subject
    ruleset: Ruleset
    plain: Setup
    outlook: Outlook
    stand_in: str | None = None  # the other game whose figures gave the score
    shows_leader: bool = True
    encounter: Encounter | None = None  # the room or the encounter that it is in, where a file has several

    @property
    def name(self) -> str:
        return self.subject.monster.name

    @property
    def p_break(self) -> Fraction:
        """The chance that it breaks at some point."""
        if self.plain.score and self.plain.score.fixed == NEVER_FIGHTS:
            return Fraction(1)
        return self.outlook.p_break

    @property
    def stages(self) -> Sequence[Stage]:
        """Its checks in order. Where the rules call none by themselves, it is the check that the GM might call."""
        return self.outlook.stages or (Stage("any", "any check", self.plain),)

    @property
    def leader_falls(self) -> Stage | None:
        """The check that the fall of a leader would bring. It is no part of `p_break`."""
        return self.outlook.leader_falls if self.shows_leader else None

    def to_dict(self) -> JsonRow:
        plain, leader_falls = self.plain, self.leader_falls
        assert plain.score is not None
        return {
            "name": self.name,
            "encounter": self.encounter.name if self.encounter else None,
            "title": self.encounter.title or None if self.encounter else None,
            "count": self.outlook.count,
            "ruleset": self.ruleset.name,
            **rows.score_keys(plain.score),
            "stand_in": self.stand_in,
            "source": self.subject.monster.source,
            "dice": plain.rule.dice,
            "exempt": plain.exempt,
            **rows.threshold_keys(plain.chart),
            "stages": [stage_row(stage) for stage in self.stages],
            "leader_falls": stage_row(leader_falls) if leader_falls else None,
            **rows.chance_keys("p_break", self.p_break),
        }

    def __repr__(self) -> str:
        return f"<Odds {self.name} breaks at some point {self.p_break} of the time, under {self.ruleset.name}>"


def stage_row(stage: Stage) -> JsonRow:
    setup = stage.setup
    return {
        "trigger": stage.trigger,
        "modifier": setup.modifier,
        "target": rows.target_of(setup),
        **rows.threshold_keys(setup.chart),
    }


def odds(who: Who = "", *, lone: bool = False, **settings: Unpack[GroupSettings]) -> Odds:
    """Give the odds of one monster: for a band with no leader, or with `lone` for one creature."""
    return only_result(odds_each(who, lone=lone, **settings), "odds_each")


def odds_each(
    who: Who = "", *, lone: bool = False, no_leader: bool = False, **settings: Unpack[GroupSettings]
) -> Iterator[Odds]:
    """Give the odds of each monster by itself. With counts, a leader or an encounter, they are those of one fight.

    A room key or a file of encounters goes room by room. `no_leader` leaves out what the fall of a leader would do.
    """
    context, request = read_call("odds", who, lone=lone, no_leader=no_leader, **settings)
    if request.flag("no_leader") and request.several("leader"):
        raise UsageError("give `leader=` or `no_leader=`, and not both")
    if _is_a_fight(request):
        found = _of_fight(context, request)
    elif request.groups and _gives_charisma(request):
        found = _of_bands_with_charisma(context, request)
    elif context.files and not (request.groups or request.flag("lone") or request.several("score")):
        found = _of_files(context, request)
    else:
        found = _of_bands(context, request)
    return begun(replace(one, shows_leader=False) if request.flag("no_leader") else one for one in found)


def _is_a_fight(request: Request) -> bool:
    scores = request.several("score")
    if len(scores) > 1 or any("=" in figure for figure in scores + request.several("cha")):
        return True
    if any(name in request.options for name in ("leader", "hp", "side", "each", "apart")):
        return True
    return any(
        one.count or one.is_encounter or one.hp or one.leader or one.each or one.apart or one.after_versus
        for one in request.groups
    )


def _gives_charisma(request: Request) -> bool:
    return "cha" in request.options or any(group.cha is not None for group in request.groups)


def _of_bands_with_charisma(context: Context, request: Request) -> Iterator[Odds]:
    """Give each band a fight to itself, for that is where a Charisma takes the place of the monster's own."""
    count = 1 if request.flag("lone") else BAND_SIZE
    options = {name: value for name, value in request.options.items() if name != "lone"}
    for group in request.groups:
        yield from _of_fight(context, replace(request, groups=[replace(group, count=str(count))], options=options))


def _of_fight(context: Context, request: Request) -> Iterator[Odds]:
    """Give each group's odds, for a fight that its own side goes on losing."""
    from morale_cli.api.fight.groups import opening

    if request.flag("lone"):
        raise UsageError("`lone=` is for a monster with no count; for one creature here, give it a count of 1")
    referee, start = opening(context, request)
    scales.morale_of(referee.ruleset)  # pools have no odds
    start = replace(start, fight=with_hit_points(start.fight))
    field, extra = Battlefield(start.fight), own_modifier(request.answer().mod)
    by_group: dict[str, Outlook] = {}
    for side in start.fight.sides:
        by_group |= LostFight(referee, side.name, extra=extra).outlooks(start)
    for group in start.fight.groups:
        subject = referee.subject(group)
        at_the_outset = DueCheck(unit=referee.unit(start.fight, group), circumstances=field.circumstances(group))
        yield Odds(
            subject=subject,
            ruleset=referee.ruleset,
            plain=referee.set_up(start.fight, at_the_outset, extra=extra),
            outlook=by_group[group.name],
            stand_in=stand_in_edition(subject.monster, subject.score, referee.ruleset, context.catalog),
        )


def _of_files(context: Context, request: Request) -> Iterator[Odds]:
    """Give the odds of each room of a key as a fight, or else those of each monster in the files."""
    lookup = MonsterLookup(context, context.ruleset)
    rest = lookup.entries()
    first = list(islice(rest, _LONGEST_KEY))  # a note's rooms come after its monsters
    if len(first) < _LONGEST_KEY and _is_a_key(first):
        return _of_rooms(context, request, lookup, first)
    monsters = (entry for entry in chain(first, rest) if not isinstance(entry, Encounter))
    return _of_bands(context, request, context.each(monsters, lambda one: Subject(one, lookup.score_of(one))))


def _is_a_key(entries: Sequence[Entry]) -> bool:
    """Tell whether there are encounters alone, or rooms. A bestiary's headings, with no number or count, are none."""
    encounters = [entry for entry in entries if isinstance(entry, Encounter)]
    if not any(isinstance(entry, Monster) for entry in entries):
        return bool(encounters)
    for one in encounters:
        is_counted = any(group.count or (group.figures and group.figures.has("count")) for group in one.groups)
        if one.room and (one.room.number or one.table or is_counted):
            return True
    return False


def _of_rooms(context: Context, request: Request, lookup: MonsterLookup, entries: Sequence[Entry]) -> Iterator[Odds]:
    from morale_cli.api.fight.groups import request_for
    from morale_cli.bestiary.rooms import encounters_of
    from morale_cli.bestiary.wandering import fights_of

    def of_room(room: Encounter) -> list[Odds]:
        fight = replace(request_for(room), options=request.options)
        return [replace(one, encounter=room) for one in _of_fight(context, fight)]

    for fights in context.each(encounters_of(entries), lambda one: fights_of(one, lookup.library.find_encounter)):
        yield from chain.from_iterable(context.each(fights, of_room))


def _of_bands(context: Context, request: Request, found: Iterable[Subject] | None = None) -> Iterator[Odds]:
    """Give the odds of each of some subjects, or else of those that the request names."""
    if _gives_charisma(request):
        raise UsageError("`cha=` is for a monster that is named; name one")
    lookup, rolling = lookup_for(context, request), Rolling(context, request, ())
    check = scales.morale_of(lookup.ruleset)
    if found is None:
        found = subjects_in(context, lookup, request, next(iter(request.several("score")), None), rolling.roller)
    found, choices = with_choices(rolling, check, found)
    bands = Bands(context.catalog, choices, rolling.modifier, lone=request.flag("lone"))
    count = 1 if request.flag("lone") else BAND_SIZE
    return context.each(found, lambda subject: _of_band(context, bands, lookup.ruleset, replace(subject, count=count)))


def _of_band(context: Context, bands: Bands, ruleset: Ruleset, subject: Subject) -> Odds:
    plain = checks.set_up(scales.morale_of(ruleset), subject, bands.choices, bands.extra)
    return Odds(
        subject=subject,
        ruleset=ruleset,
        plain=plain,
        outlook=bands.outlook(ruleset, subject, plain),
        stand_in=stand_in_edition(subject.monster, subject.score, ruleset, context.catalog),
    )


def compare(who: Who = "", *, lone: bool = False, **settings: Unpack[GroupSettings]) -> list[Odds]:
    """Give one monster's odds under every ruleset. In each, `plain` is the check at which scores are converted."""
    context, request = read_call("odds", who, lone=lone, **settings)
    if _is_a_fight(request) or _gives_charisma(request):
        raise UsageError("`compare=` takes one monster, with no count, hit points, Charisma or leader")
    lookup, rolling = lookup_for(context, request), Rolling(context, request, ())
    found = list(subjects_in(context, lookup, request, next(iter(request.several("score")), None), rolling.roller))
    if len(found) > 1:
        raise UsageError("`compare=` takes one monster")
    if not found:
        return []
    typed = request.groups[0].monster if request.groups else ""
    everywhere = list(_under_each_ruleset(context, lookup, typed, found[0]))
    known: dict[str, Situation] = {}
    for ruleset, subject in everywhere:
        known |= checks.known_situations(scales.morale_of(ruleset), [subject.score])
    bands = Bands(context.catalog, rolling.choices(known), rolling.modifier, lone=request.flag("lone"))

    def compared(pair: tuple[Ruleset, Subject]) -> Odds:
        ruleset, subject = pair
        check = scales.morale_of(ruleset)
        plain = checks.set_up(check, subject, bands.choices + tuple(map(Choice, check.score.compare_at)), bands.extra)
        return replace(_of_band(context, bands, ruleset, subject), plain=plain, shows_leader=False)

    return list(context.each(everywhere, compared))


def _under_each_ruleset(
    context: Context, home: MonsterLookup, typed: str, first: Subject
) -> Iterator[tuple[Ruleset, Subject]]:
    """Give the monster as each ruleset would find it. A score that names no scale is on the first one's."""
    catalog, monster = context.catalog, first.monster
    name = typed if typed and home.library.knows(typed) else monster.name
    rulesets = {ruleset.path: ruleset for ruleset in (*context.each(catalog.all_names(), catalog.named), home.ruleset)}
    for ruleset in rulesets.values():
        if not ruleset.morale:
            continue
        lookup = MonsterLookup(context, ruleset)
        try:
            if first.score.origin == "given":
                text = scales.written(scales.morale_of(home.ruleset).score, first.score)
                found, score = (
                    replace(monster, source=None, book=None),
                    lookup.score_from_text(name, text, home.ruleset),
                )
            else:
                found = lookup.find(name, lookup.same_score) if monster.book and lookup.library.knows(name) else monster
                score = scoring.score_of(found, ruleset, catalog, home.ruleset)
        except MoraleError as error:
            context.report(MoraleError(f"{ruleset.name}: {error}"))
        else:
            yield ruleset, Subject(found, score)


def convert_2d6_to_d20(
    values: Iterable[int] | Call = (), *, reverse: bool = False, dc: int | None = None, mod: int | None = None
) -> list[Conversion]:
    """Convert some 2d6 scores to d20 bonuses against a `dc`, which is 10 unless given. With no values, convert all.

    With `reverse`, the values are d20 bonuses. The modifier `mod` is applied before converting.
    """
    words = values if isinstance(values, Call) else [str(checked("a value", value, int)) for value in values]
    _, request = read_call("convert-2d6-to-d20", words, reverse=reverse, dc=dc, mod=mod)
    numbers = list(map(integer, request.words))
    target, modifier = request.number("dc") or _USUAL_DC, request.answer().mod
    if request.flag("reverse"):
        return [from_d20(bonus, modifier, target) for bonus in numbers or d20_bonuses(target)]
    if wrong := [str(score) for score in numbers if score not in TWO_DICE]:
        problem = UsageError(f"{wrong[0]} is not a 2d6 score, 2 to 12; for a d20 bonus add `reverse=`")
        raise problem.offering(wrong[0], [f"+{wrong[0]}"])
    return [from_2d6(score, modifier, target) for score in numbers or TWO_DICE]
