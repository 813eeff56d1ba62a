"""From the groups that the GM asks for to those that fight: `GroupSpec` in, and `Group` out."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import limits
from morale_cli.api.calls import read_groups_in
from morale_cli.api.context import Context
from morale_cli.api.fight.building import GroupBuilder
from morale_cli.api.fight.referees import RosterReferee
from morale_cli.api.lookup import WHOLE_ROLES, MonsterLookup, OnTie, blamed_on
from morale_cli.api.survivors import with_survivors, with_words_of
from morale_cli.bestiary import rooms
from morale_cli.bestiary.model import Encounter, GroupSpec
from morale_cli.campaign.aftermath import character_in
from morale_cli.campaign.model import Character, Survivors
from morale_cli.engine import checks, situations
from morale_cli.engine.scales import Score
from morale_cli.errors import MoraleError, UsageError, either
from morale_cli.fight import arrivals
from morale_cli.fight.casualties import Happening
from morale_cli.fight.model import FIRST_SIDE, PARTY_SIDE, Fight, Group
from morale_cli.fight.referee import Referee, check_of
from morale_cli.grammar.commands import COMMANDS
from morale_cli.grammar.requests import Request
from morale_cli.names import is_same_name, name_key
from morale_cli.rules.model import Ruleset
from morale_cli.words import words


class Gathered(Struct, frozen=True):
    """Groups that are ready to fight. `leading` has the places of those who lead their sides."""

    ruleset: Ruleset
    groups: list[Group]
    leading: list[int]
    encounters: list[Encounter]
    returning: list[Survivors]
    were_just_met: bool


def request_for(encounter: Encounter) -> Request:
    """Make the request that would start an encounter."""
    return Request(
        COMMANDS["fight start"], groups=[GroupSpec(monster=encounter.name, is_encounter=True, encounter=encounter)]
    )


def opening(context: Context, request: Request) -> tuple[Referee, Happening]:
    """Give the fight that `start` would make of a request, before any check. Nothing is stored."""
    gathered = gather(context, request)
    referee = RosterReferee(context, gathered.ruleset)
    return referee, arrivals.add_groups(
        referee, Fight(ruleset=gathered.ruleset.name), gathered.groups, gathered.leading
    )


def gather(context: Context, request: Request, joining: Fight | None = None) -> Gathered:
    """Make the groups that a request names, or else those of the input. `joining` is the fight that they come into."""
    lookup = MonsterLookup(context, context.kept_rules.of_fight(joining) if joining else context.ruleset)
    were_just_met = _is_for_those_just_met(context, request)
    if were_just_met and not joining and not context.chosen_ruleset:
        lookup = MonsterLookup(context, context.kept_rules.followed(context.state.met[0].ruleset))
    if were_just_met:
        request = replace(request, groups=context.state.met_groups())
    request = replace(request, groups=request.groups or _unnamed(context, lookup, request))
    if not joining and (own := lookup.rules_of_encounters(request.groups)):
        lookup = MonsterLookup(context, own)
    check = check_of(lookup.ruleset)
    if not were_just_met:
        _refuse_repeats(request.groups)
    named, returning = with_survivors(context, lookup, request, joining)
    request = replace(request, groups=named)

    already_in = [
        one.name for group in (joining.groups if joining else ()) if (one := character_in(context.state, group))
    ]
    # Characters come into a fight by joining it, so there a name that a monster has too is theirs.
    specs = _Listing(context, lookup, already_in).of_line(request, "character" if joining else "refuse")
    specs = [replace(spec, side=spec.side or _side_of(spec, _usual_side(joining))) for spec in specs]
    _refuse_impossible(specs, already_in)

    builder = GroupBuilder(context, lookup, request.number("bravery"))
    built = [(spec, place, group) for spec in specs for place, group in enumerate(builder.groups(spec))]
    if not built:
        raise MoraleError("nobody came: the dice for the count showed 0")
    scores = [group.score for _, _, group in built if isinstance(group.score, Score)]
    known = checks.known_situations(check, scores)
    groups = []
    for spec, _, group in built:
        with blamed_on(spec.encounter if spec.encounter and not request.answer().situations else None, spec.line):
            choices = [situations.choose(id, known) for id in spec.situations]
        groups.append(replace(group, arrived_with={choice.id: choice.n for choice in choices}))
    leading = [number for number, (spec, place, _) in enumerate(built) if spec.leader and place == 0]
    encounters = list(filter(None, map(lookup.encounter_of, request.groups)))
    if were_just_met:
        encounters = list({spec.encounter.name: spec.encounter for spec in request.groups if spec.encounter}.values())
    return Gathered(lookup.ruleset, groups, leading, encounters, returning, were_just_met)


def _is_for_those_just_met(context: Context, request: Request) -> bool:
    return not request.groups and not context.files and context.has_campaign and bool(context.state.met_groups())


def listed_groups(context: Context, request: Request) -> list[GroupSpec]:
    """List a request's groups one by one, with those of its encounters. Nothing is rolled or scored."""
    lookup = MonsterLookup(context, context.ruleset)
    if own := lookup.rules_of_encounters(request.groups):
        lookup = MonsterLookup(context, own)
    return _Listing(context, lookup, ()).of_line(request, "monster")


def _unnamed(context: Context, lookup: MonsterLookup, request: Request) -> list[GroupSpec]:
    """Give the groups of a request that names none: the one that is asked for, or what is in the files or the pipe."""
    if not context.files and ("leader" in request.options or "score" in request.options):
        return [] if "leader" in request.options else [GroupSpec()]
    if asked := lookup.ask_for_monster():
        return read_groups_in(asked[0].monster, context).groups
    return rooms.only_fight(lookup.entries())


def _refuse_repeats(specs: Sequence[GroupSpec]) -> None:
    """In `start 1 dragon --apart dragon`, the last word would bring a second dragon."""
    for place, spec in enumerate(specs):
        is_bare = spec.monster and not (spec.count or spec.name or spec.score or spec.is_encounter or spec.leader)
        if is_bare and any(is_same_name(spec.monster, other.label) for other in specs[:place]):
            raise UsageError(
                f"'{spec.monster}' is named twice; for a second group give it a count, "
                f"or for one that stands apart write '{spec.monster} apart'"
            ).offering(spec.monster, [f"1 {spec.monster}"])


def _refuse_impossible(specs: Sequence[GroupSpec], already_in: Sequence[str]) -> None:
    leaders = [name_key(spec.side or "") for spec in specs if spec.leader]
    if len(set(leaders)) < len(leaders):
        raise UsageError("a side has one leader; keep one")
    if len(specs) > limits.GROUPS:
        raise MoraleError(f"a fight has at most {limits.GROUPS} groups; name those that are in it")
    if twice := [spec.character for spec in specs if spec.character in already_in]:
        raise MoraleError(f"{twice[0]} is in the fight already")


def _usual_side(fight: Fight | None) -> str:
    """Monsters join the first side, unless that is the party's and has its characters in it."""
    if fight is None:
        return FIRST_SIDE
    side = fight.sides[0].name
    if name_key(side) == PARTY_SIDE and any(group.character for group in fight.groups if group.side == side):
        return FIRST_SIDE
    return side


def _side_of(spec: GroupSpec, first_side: str) -> str:
    """Give the side of a group that names none: the first, or after `vs` the one that faces it."""
    if not spec.after_versus:
        return first_side
    return FIRST_SIDE if name_key(first_side) == PARTY_SIDE else PARTY_SIDE


class _Listing:
    """Lists the groups of a line one by one: those of its encounters too, and each of the party that it names."""

    def __init__(self, context: Context, lookup: MonsterLookup, already_in: Sequence[str]) -> None:
        self._context = context
        self._lookup = lookup
        self._already_in = already_in

    def of_line(self, request: Request, on_tie: OnTie) -> list[GroupSpec]:
        """List a line's groups, with what its options say of them. Its situations are for the side named first."""
        specs = [one for group in request.groups for one in self._of_group(group, on_tie)]
        side = request.text("side")
        as_typed, specs = specs, self._with_party_after_versus(specs)
        is_party_named = side is not None and specs != as_typed  # as in `Hilda vs 6 goblins side rebels`
        for name in request.several("leader"):
            self._mark_leader(specs, name)
        for figure in ("hp", "score", "cha"):
            _give_figure(specs, figure, request.several(figure), request.groups)
        for place, spec in enumerate(specs):
            spec = replace(spec, each=spec.each or request.flag("each"), apart=spec.apart or request.flag("apart"))
            if is_party_named and not spec.side:
                spec = replace(spec, side=side if spec.after_versus else FIRST_SIDE)
            elif side and not spec.side:
                spec = replace(spec, side=_side_of(spec, side))
            elif not spec.side and self._is_of_the_party(spec):
                spec = replace(spec, side=PARTY_SIDE)
            specs[place] = spec
        sides = [name_key(spec.side or _side_of(spec, FIRST_SIDE)) for spec in specs]
        given = request.answer().situations
        return [
            replace(spec, situations=spec.situations + given) if own == sides[0] else spec
            for spec, own in zip(specs, sides, strict=True)
        ]

    def _of_group(self, group: GroupSpec, on_tie: OnTie) -> list[GroupSpec]:
        if encounter := self._lookup.encounter_of(group):
            return [with_words_of(group, spec) for spec in self._of_encounter(encounter)]
        if not (group.count or group.name) and (party := self._characters(group, on_tie)):
            return [replace(group, monster=one.name, character=one.name) for one in party]
        return [group]

    def _of_encounter(self, encounter: Encounter) -> Iterator[GroupSpec]:
        under_its_rules = replace(self._context, ruleset_name=self._lookup.ruleset.path)
        for group in encounter.groups:
            with blamed_on(encounter, group.line):
                if group.words:
                    specs = self.of_line(read_groups_in(group.words, under_its_rules), on_tie="monster")
                else:
                    character = self._lookup.character_meant(group, on_tie="monster")
                    specs = [replace(group, character=character.name if character else None)]
            for spec in specs:
                is_among_foes = not spec.after_versus and spec.side != PARTY_SIDE
                own = spec.situations + encounter.situations if is_among_foes else spec.situations
                yield replace(spec, encounter=encounter, line=group.line, situations=own)

    def _characters(self, group: GroupSpec, on_tie: OnTie) -> Sequence[Character]:
        """List the character of this name, or all of those in a role."""
        if character := self._lookup.character_meant(group, on_tie=on_tie):
            return [character]
        roles = WHOLE_ROLES.get(group.monster.lower(), ())
        found = [one for one in self._context.characters if one.role in roles and one.name not in self._already_in]
        if roles and not found:
            raise MoraleError(f"there are no {group.monster.lower()} to bring in; see 'morale party'")
        return found

    def _is_of_the_party(self, spec: GroupSpec) -> bool:
        """Tell whether a group is a player's character or a retainer. A prisoner may fight on either side."""
        character = self._context.state.character(spec.character) if spec.character else None
        return character is not None and character.role != "prisoner"

    def _with_party_after_versus(self, specs: list[GroupSpec]) -> list[GroupSpec]:
        """Turn `retainers vs 6 goblins` round. Those whom an encounter brings along do not decide it."""
        named = [spec for spec in specs if self._is_of_the_party(spec) and spec.encounter is None]
        before = [spec.label for spec in named if not spec.after_versus]
        after = [spec.label for spec in named if spec.after_versus]
        if before and after:
            raise UsageError(
                f"{before[0]} and {after[0]} are both of the party, which stands on one side of 'vs'; "
                f"to set one against the rest, bring them in with 'join' and a `side=`"
            )
        if before and any(spec.after_versus for spec in specs):
            return [replace(spec, after_versus=not spec.after_versus) for spec in specs]
        return specs

    def _mark_leader(self, specs: list[GroupSpec], name: str) -> None:
        """Mark the group that a leader is in. One who is in none is added, as a group of one."""
        if places := _named(specs, name):
            place = _only([place for place in places if specs[place].count == "1"] or places, name)
        elif places := _named_in_part(specs, name):
            place = places[0]
            if specs[place].count not in (None, "1") and self._lookup.library.knows(name):
                label = specs[place].label
                raise UsageError(
                    f"`leader=` {name} could be one of the {label} or a monster of its own; "
                    f"write `leader=` '{label}', or add '1 {name}' to the groups"
                )
        else:
            character = self._lookup.character_meant(GroupSpec(monster=name))
            if not (character and any(spec.character == character.name for spec in specs)):
                specs.append(GroupSpec(monster=name, count="1", character=character.name if character else None))
            place = max(n for n, spec in enumerate(specs) if not character or spec.character == character.name)
        specs[place] = replace(specs[place], leader=True)


def _give_figure(specs: list[GroupSpec], figure: str, values: Sequence[str], typed: Sequence[GroupSpec]) -> None:
    """Give groups the `hp=` or `score=` of a line. One for all does not replace what was typed after a group."""
    pairs = sorted(
        ((name, value) for name, _, value in (text.rpartition("=") for text in values)), key=lambda pair: bool(pair[0])
    )
    keys = [name_key(name) for name, _ in pairs]
    if twice := [name for name, _ in pairs if keys.count(name_key(name)) > 1]:
        raise UsageError(f"there are two values for {twice[0] or 'all the groups'}; write GROUP=VALUE for each")
    is_typed_for_encounter = any(group.is_encounter and getattr(group, figure) for group in typed)
    has_own = [bool(getattr(spec, figure)) and (spec.encounter is None or is_typed_for_encounter) for spec in specs]
    for name, value in pairs:
        places = list(range(len(specs)))
        if name and not (places := _named(specs, name) or _named_in_part(specs, name)):
            raise UsageError(f"`{figure}=` {name}={value}: no '{name}' is joining the fight")
        meant = [place for place in ([_only(places, name)] if name else places) if not has_own[place]]
        if not meant:
            raise UsageError(f"that is given twice, once after its group and once as `{figure}=` {value}; keep one")
        for place in meant:
            specs[place] = replace(specs[place], **{figure: value})


def _named(specs: Sequence[GroupSpec], name: str) -> list[int]:
    """List the places of the groups that go by a name. Two of one monster are `goblin-a` and `goblin-b` as well."""
    if found := [place for place, spec in enumerate(specs) if is_same_name(spec.label, name)]:
        return found
    stem, _, letter = name_key(name).rpartition("-")
    if len(letter) != 1 or letter not in ascii_lowercase:
        return []
    number = ascii_lowercase.index(letter)
    return [place for place, spec in enumerate(specs) if is_same_name(spec.label, stem)][number : number + 1]


def _named_in_part(specs: Sequence[GroupSpec], name: str) -> list[int]:
    """Find the one group that has a name among the whole words of its own, as `bandit captain` has `captain`."""
    length = len(words(name))

    def has_the_name(spec: GroupSpec) -> bool:
        label = words(spec.label)
        return any(is_same_name(" ".join(label[start : start + length]), name) for start in range(len(label)))

    found = [place for place, spec in enumerate(specs) if length and has_the_name(spec)]
    if len(found) > 1:
        raise UsageError(f"'{name}' could be {either(specs[place].label for place in found)}; say which")
    return found


def _only(places: Sequence[int], name: str) -> int:
    if len(places) > 1:
        lettered = [f"{name}-{letter}" for letter in ascii_lowercase[: len(places)]]
        problem = f"'{name}' could be {either(lettered)}; say which, or give a group a name of its own: chief={name}"
        raise UsageError(problem).offering(name, lettered)
    return places[0]
