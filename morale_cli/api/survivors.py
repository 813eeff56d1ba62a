"""Those who got away from a fight, and their return."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api.calls import Words
from morale_cli.api.context import Context
from morale_cli.api.lookup import MonsterLookup
from morale_cli.api.parts import CampaignPart
from morale_cli.bestiary.model import Encounter, GroupSpec
from morale_cli.campaign.model import Survivors
from morale_cli.campaign.store import Change
from morale_cli.engine import scales
from morale_cli.engine.rows import JsonRow
from morale_cli.errors import MoraleError, UsageError, either, nearest
from morale_cli.fight.arrivals import left_and_most
from morale_cli.fight.events import Forgotten
from morale_cli.fight.model import Fight
from morale_cli.grammar.requests import Request
from morale_cli.grammar.vocabulary import ALL_WORDS, SURVIVORS
from morale_cli.names import is_same_name, name_key

_NONE = "nobody has got away yet"


class SurvivingGroup(Struct, frozen=True):
    """One group that outlived a fight."""

    kept: Survivors

    @property
    def name(self) -> str:
        return self.kept.group.label

    @property
    def count(self) -> int:
        return int(self.kept.group.count or 1)

    @property
    def place(self) -> str | None:
        return self.kept.place

    @property
    def hp(self) -> int | None:
        """The hit points that they have left between them, if those are known."""
        return sum(left for left, _ in self._hit_points()) if self.kept.group.hp else None

    @property
    def hp_max(self) -> int | None:
        return sum(most for _, most in self._hit_points()) if self.kept.group.hp else None

    def _hit_points(self) -> list[tuple[int, int]]:
        return [left_and_most(part) for part in (self.kept.group.hp or "").split(",")]

    def to_dict(self) -> JsonRow:
        return {"name": self.name, "count": self.count, "hp": self.hp, "hp_max": self.hp_max, "place": self.place}

    def __repr__(self) -> str:
        return f"<SurvivingGroup {self.count} × {self.name}>"


class SurvivorList(CampaignPart):
    """The commands of `morale survivors`. They come back through `fight.start("survivors")` or `fight.join`."""

    def groups(self) -> list[SurvivingGroup]:
        """List each group that got away, with the latest last."""
        return [SurvivingGroup(one) for one in self._read("survivors").context.state.survivors]

    def forget(self, which: Words) -> list[SurvivingGroup]:
        """Forget those of a place, or of a name, or `"all"`. Give those who are forgotten."""
        return self._change("survivors forget", _forget, which)


def _forget(context: Context, request: Request) -> Change[list[SurvivingGroup]]:
    everyone, typed = context.state.survivors, " ".join(request.words)
    if not everyone:
        raise MoraleError(_NONE)
    gone = _of_place(everyone, typed) or [one for one in everyone if is_same_name(typed, one.group.label)]
    if not gone and typed.lower() in (*ALL_WORDS, SURVIVORS):
        gone = list(everyone)
    if not gone:
        known = list(dict.fromkeys([*_places(everyone), *(one.group.label.lower() for one in everyone), "all"]))
        problem = MoraleError(f"say which survivors to forget: {either(known)}")
        raise problem.offering(typed, nearest(typed, known))
    groups = [SurvivingGroup(one) for one in gone]
    state = replace(context.state, survivors=without(everyone, gone))
    return Change(state, [Forgotten(tuple((one.name, one.count) for one in groups))], groups)


def without(everyone: Sequence[Survivors], gone: Sequence[Survivors]) -> tuple[Survivors, ...]:
    return tuple(one for one in everyone if one not in gone)


def _places(everyone: Sequence[Survivors]) -> list[str]:
    return list(dict.fromkeys(one.place for one in everyone if one.place))


def _of_place(everyone: Sequence[Survivors], place: str) -> list[Survivors]:
    return [one for one in everyone if one.place and name_key(one.place) == name_key(place)]


def with_survivors(
    context: Context, lookup: MonsterLookup, request: Request, joining: Fight | None
) -> tuple[list[GroupSpec], list[Survivors]]:
    """Give a request's groups with the word `survivors` spelt out, and those who so come back.

    They are those of the places that follow that word, or else those of the latest fight.
    """
    at = next((n for n, spec in enumerate(request.groups) if spec.monster.lower() == SURVIVORS), None)
    if at is None:
        return request.groups, []
    everyone, word = context.state.survivors, request.groups[at]
    if not everyone:
        raise MoraleError(_NONE)
    returning: list[Survivors] = []
    others = []
    for spec in request.groups[at + 1 :]:
        if not spec.count and (of_place := _of_place(everyone, spec.monster)):
            returning += without(of_place, returning)
            word = with_words_of(spec, word)
        else:
            others.append(spec)
    if word.count or word.name or word.hp:
        raise UsageError("survivors come back as they left, with no other count, name or hit points")
    returning = returning or [one for one in everyone if one.fight == everyone[-1].fight]
    has_leader = (
        bool(request.several("leader"))
        or any(spec.leader for spec in request.groups)
        or (joining is not None and any(side.leader for side in joining.sides))
    )
    specs: list[GroupSpec] = []
    for one in returning:
        spec = with_words_of(replace(word, leader=word.leader and not specs), _spec_of(context, lookup, one))
        if has_leader and not (word.leader and not specs):
            spec = replace(spec, leader=False)
        has_leader |= spec.leader
        specs.append(spec)
    return [*request.groups[:at], *specs, *others], returning


def with_words_of(typed: GroupSpec, spec: GroupSpec) -> GroupSpec:
    """Give a group whatever was typed after a word that stands for it."""
    parts = ("hp", "score", "cha", "after_versus", "leader", "each", "apart")
    return replace(spec, **{part: value for part in parts if (value := getattr(typed, part))})


def _spec_of(context: Context, lookup: MonsterLookup, survivors: Survivors) -> GroupSpec:
    """Give a kept group with its monster, and with any morale of its own on the scale of the rules in use."""
    spec = replace(survivors.group, figures=survivors.monster.as_monster(survivors.monster.name))
    if spec.morale is None:
        return spec
    then = context.kept_rules.of_fight(Fight(ruleset=survivors.ruleset, rules_copy=survivors.rules_copy))
    if bool(then.morale) != bool(lookup.ruleset.morale):  # a pool and a score say nothing of each other
        return replace(spec, morale=None)
    if lookup.ruleset.morale:
        score = lookup.score_from_text(spec.label, spec.morale, then)
        spec = replace(spec, morale=scales.written(lookup.ruleset.morale.score, score))
    return replace(spec, encounter=Encounter(name=SURVIVORS, groups=(), ruleset=lookup.ruleset.path))
