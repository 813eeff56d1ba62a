"""Talk that goes on: reactions that the campaign remembers, and a player's own Diplomacy or Influence."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from morale_cli import limits
from morale_cli.api.calls import only_result
from morale_cli.api.context import Context
from morale_cli.api.fight.building import usual_count
from morale_cli.api.lookup import MonsterLookup, is_plural_typed
from morale_cli.api.reactions import Meeting, Reacting, rules_for
from morale_cli.api.results import RollResult
from morale_cli.bestiary.model import GroupSpec, Monster
from morale_cli.campaign.events import Event, Rolled
from morale_cli.campaign.model import MetGroup, Parley
from morale_cli.campaign.store import Change
from morale_cli.dice import Throw
from morale_cli.engine import rolls, social
from morale_cli.engine.rolls import Result
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.situations import Addend
from morale_cli.errors import MoraleError, UsageError, either
from morale_cli.fight.arrivals import copy_of
from morale_cli.grammar.options import MOD, ROLL, SITUATIONS
from morale_cli.grammar.requests import Request
from morale_cli.names import is_same_name
from morale_cli.rules.model import Ruleset

_SKILLS = ("diplomacy", "influence")  # each is an option, and a section of the rulesets that have it


class ParleyResult(RollResult, frozen=True, kw_only=True):
    """One exchange of a parley. `before` is the outcome of the one before it."""

    exchange: int
    before: str | None = None
    carries: int | None = 0  # what it adds to the next exchange, or None if the matter is settled
    skill: str | None = None  # where the roll was a player's own
    needed: int | None = None  # the total that wins a request
    remark: str = ""

    @property
    def succeeds(self) -> bool | None:
        """Whether a request was won, if one was made."""
        return None if self.needed is None or self.roll is None else self.roll >= self.needed

    def to_dict(self) -> JsonRow:
        return {
            **RollResult.to_dict(self),
            "exchange": self.exchange,
            "before": self.before,
            "settled": self.carries is None,
            "needed": self.needed,
            "succeeds": self.succeeds,
        }

    def as_events(self) -> list[Event]:
        exchange = f" (exchange {self.exchange})" if self.exchange > 1 else ""
        return [Rolled(self.name + exchange, self.text, tuple(map(str, self.working.throws)), self.modifier)]


def talk(context: Context, request: Request) -> Change[list[ParleyResult]]:
    """Make the next exchange with those just met, or the first with others. A `reaction` always begins anew."""
    earlier = context.state.met if request.command.name == "parley" and not request.flag("new") else ()
    ruleset = _rules(context, request, earlier)
    request, attitude = _without_attitude(context, request, ruleset)
    reacting = Reacting(context, request, ruleset)
    if earlier and not reacting.groups:
        talks = [(parley, _as_meeting(context, parley, ruleset)) for parley in earlier]
    else:
        meetings = _all_of(reacting.meetings())
        talks = [(_parley_with(context, meeting, ruleset, earlier), meeting) for meeting in meetings]
    exchange = Exchange(context, request, reacting, attitude)
    made = exchange.with_each(talks)
    results = [result for _, result in made]
    state = replace(context.state, met=tuple(parley for parley, _ in made))
    return Change(state, [event for result in results for event in result.as_events()], results, is_undoable=True)


def talk_with_one(context: Context, request: Request) -> Change[ParleyResult]:
    """Make an exchange that must be with one group or encounter."""
    change = talk(context, request)
    return Change(change.state, change.events, only_result(change.result, "parley_each"), is_undoable=True)


def _all_of(found: Iterable[Meeting | MoraleError]) -> list[Meeting]:
    """A parley is stored whole or not at all, so one who cannot be read stops it."""
    meetings: list[Meeting] = []
    for meeting in found:
        if isinstance(meeting, MoraleError):
            raise meeting
        if len(meetings) == limits.GROUPS:
            raise UsageError(f"a parley has at most {limits.GROUPS} groups; name those who are met")
        meetings.append(meeting)
    return meetings


def _rules(context: Context, request: Request, earlier: Sequence[Parley]) -> Ruleset:
    """A parley keeps its rules, unless others are named or it is with somebody else."""
    if not earlier or context.chosen_ruleset:
        return rules_for(context, request)
    lookup = MonsterLookup(context, context.ruleset)
    named = [group.label for group in request.groups if not lookup.character(group.monster)]
    known = [name for one in earlier for name in (one.name, *(group.spec.label for group in one.groups))]
    if all(any(is_same_name(name, other) for other in known) for name in named):
        return context.kept_rules.followed(earlier[0].ruleset)
    return rules_for(context, request)


def _without_attitude(context: Context, request: Request, ruleset: Ruleset) -> tuple[Request, str | None]:
    """Take out the attitude that the GM gives, which the grammar reads as a situation."""
    rule, _ = social.rule_for(ruleset, "reaction", context.catalog)
    typed = request.answer().situations
    named = [id for id in dict.fromkeys(typed) if id in social.attitudes(ruleset, rule) and id not in rule.situations]
    if not named:
        return request, None
    if len(named) > 1:
        raise UsageError(f"they have one attitude; keep {either(named)}")
    options = {name: value for name, value in request.options.items() if name != SITUATIONS.name}
    if others := [id for id in typed if id not in named]:
        options[SITUATIONS.name] = others
    return replace(request, options=options), named[0]


def _parley_with(context: Context, meeting: Meeting, ruleset: Ruleset, earlier: Sequence[Parley]) -> Parley:
    """Give the parley that is going on with those named, or else a new one. Another count is another band."""
    new = new_parley(context, meeting, ruleset)
    for parley in earlier:
        names = [parley.name, *(group.spec.label for group in parley.groups)]
        is_same_count = None in (parley.count, meeting.count) or parley.count == meeting.count
        is_same_faction = None in (parley.faction, meeting.faction) or parley.faction == meeting.faction
        if is_same_count and is_same_faction and any(is_same_name(name, meeting.name) for name in names):
            is_counted_now = meeting.count and not parley.count and len(parley.groups) == 1
            return replace(parley, count=new.count, groups=new.groups) if is_counted_now else parley
    return new


def new_parley(context: Context, meeting: Meeting, ruleset: Ruleset) -> Parley:
    """Make a parley that has had no exchange yet."""
    return Parley(
        name=meeting.name,
        ruleset=context.kept_rules.follow(ruleset),
        groups=tuple(_to_keep(group, monster) for group, monster in meeting.groups),
        count=meeting.count,
        faction=meeting.faction,
    )


def _to_keep(group: GroupSpec, monster: Monster) -> MetGroup:
    """Make a group fit to be stored. The GM's own monster is copied, since its file may not be named again."""
    encounter = replace(group.encounter, groups=()) if group.encounter else None
    kept = replace(group, figures=None, encounter=encounter)
    if group.character or (monster.book and not group.figures) or not monster.fields:
        return MetGroup(kept if kept.label or not group.figures else replace(kept, monster=monster.name))
    is_uncounted_band = not group.count and is_plural_typed(group.monster, monster)  # `start` works out how many
    count = None if is_uncounted_band else group.count or usual_count(group, monster)
    return MetGroup(replace(kept, monster=monster.name, count=count), copy_of(monster))


def _as_meeting(context: Context, parley: Parley, ruleset: Ruleset) -> Meeting:
    lookup = MonsterLookup(context, ruleset)
    groups = []
    for group in (one.as_spec() for one in parley.groups):
        character = context.state.character(group.character) if group.character else None
        if character and character.captivity:
            monster = character.captivity.monster.as_monster(character.name)
        elif group.character or not group.monster:
            monster = Monster(parley.name)
        else:
            monster = group.figures or lookup.find(group.monster, lambda _: None, any_name=True)
        groups.append((group, monster))
    return Meeting(parley.name, groups, parley.count, parley.faction)


class Exchange:
    """What the party says or does, once, to those whom it has met. `attitude` is theirs by the GM's word."""

    def __init__(self, context: Context, request: Request, reacting: Reacting, attitude: str | None = None) -> None:
        self._context = context
        self._request = request
        self._reacting = reacting
        self._attitude = attitude
        self._attitudes = social.attitudes(reacting.ruleset, reacting.rule)
        self._says_how = any(option.name in request.options for option in (SITUATIONS, MOD, ROLL))
        skills = [name for name in _SKILLS if name in request.options]
        for name in skills:
            if not getattr(reacting.ruleset, name):
                raise self._lacking(name)
        if len(skills) > 1 or (skills and self._says_how):
            raise UsageError(f"`{skills[0]}=` is the player's whole total, so it takes no other roll or modifier")
        self._skill = skills[0] if skills else None

    def _lacking(self, skill: str) -> MoraleError:
        catalog = self._context.catalog
        having = [name for name in catalog.names() if getattr(catalog.named(name), skill)]
        problem = UsageError(
            f"{self._reacting.ruleset.title} has no {skill.title()}; roll a reaction, or name rules that do"
        )
        total = f"{skill} {self._request.number(skill)}"
        return problem.offering(total, [f"{total} -r {name}" for name in having])

    def with_each(self, talks: Sequence[tuple[Parley, Meeting]]) -> list[tuple[Parley, ParleyResult]]:
        """Give each parley as it stands after this exchange, and what came of it."""
        reacting = self._reacting
        talks = [(self._as_told(parley), meeting) for parley, meeting in talks]
        to_roll = [parley for parley, meeting in talks if self._is_rolled(parley) and not reacting.excuse(meeting)]
        if to_roll:
            reacting.charisma()  # a speaker whose Charisma is not known is refused
            cha = reacting.ask("Parley" if to_roll[0].exchange else "Reaction", to_roll[0].cha)
            talks = [(parley if parley.cha else replace(parley, cha=cha), meeting) for parley, meeting in talks]
        made = [self._with_one(parley, meeting) for parley, meeting in talks]
        reacting.rolling.finish()
        return made

    def _as_told(self, parley: Parley) -> Parley:
        """Give a parley the speaker, the faction, the rules and the attitude of this request."""
        reacting, context = self._reacting, self._context
        speaker = reacting.speaker or context.state.character(parley.speaker or "")
        if "cha" in self._request.options:
            parley = replace(parley, speaker=None, cha=self._request.number("cha"))
        elif speaker:
            parley = replace(parley, speaker=speaker.name, cha=speaker.cha)
        if self._attitude:
            parley = self._with_attitude(parley, self._attitude)
        reference = context.kept_rules.follow(reacting.ruleset)
        return replace(parley, faction=reacting.faction or parley.faction, ruleset=reference)

    def _with_attitude(self, parley: Parley, attitude: str) -> Parley:
        return replace(parley, outcome=attitude, step=(self._attitudes.index(attitude), len(self._attitudes)))

    def _carried(self, parley: Parley) -> int | None:
        return social.carried(self._reacting.parley_rules, self._reacting.rule, parley.step)

    def _is_rolled(self, parley: Parley) -> bool:
        """An attitude by itself is the GM's word, and needs no dice."""
        is_by_word = self._attitude and not self._says_how
        return not self._skill and not is_by_word and self._carried(parley) is not None

    def _with_one(self, parley: Parley, meeting: Meeting) -> tuple[Parley, ParleyResult]:
        reacting, before = self._reacting, parley.outcome
        if reacting.excuse(meeting) or self._is_rolled(parley):
            parley, result = self._by_dice(parley, meeting)
        elif self._skill == "diplomacy":
            parley, result = self._by_diplomacy(parley, meeting)
        elif self._skill == "influence":
            result = self._by_influence(parley, meeting)
        elif self._attitude and not self._says_how:
            result = self._unrolled(parley, meeting, f"{self._words_for(parley)}, by your word", reason="by your word")
        else:
            result = self._unrolled(parley, meeting, self._words_for(parley), reason="the matter is settled")
            result = replace(result, remark="The matter is settled. To meet others, name them after 'parley new'.")
        if result.roll is not None or not parley.exchange:
            parley = replace(parley, exchange=parley.exchange + 1)
        carries = self._carried(parley)
        return parley, replace(
            result, exchange=parley.exchange, before=result.before or before, carries=carries, count=parley.count
        )

    def _by_dice(self, parley: Parley, meeting: Meeting) -> tuple[Parley, ParleyResult]:
        """Situations that describe the meeting last. A bribe or a threat is for one roll."""
        reacting = self._reacting
        choices = social.with_lasting(reacting.rule, parley.situations, reacting.choices())
        lasting = tuple(choice for choice in choices if choice.id not in reacting.parley_rules.situations)
        carried = self._carried(parley)
        extra = (Addend(f"was {parley.outcome}", carried),) if carried else ()
        working = reacting.roll(meeting, reacting.set_up(choices, parley.cha, parley.faction, extra)).working
        ladder = social.worst_first(working.setup.rule)
        if working.outcome:
            parley = replace(parley, outcome=working.outcome, step=(ladder.index(working.outcome), len(ladder)))
        return replace(parley, situations=tuple(map(str, lasting))), ParleyResult(working=working, exchange=0)

    def _attitude_of(self, parley: Parley) -> str | None:
        """A reaction that was rolled stands for the attitude in the same place."""
        place, count = parley.step or (0, 0)
        return self._attitudes[place] if count == len(self._attitudes) else None

    def _by_diplomacy(self, parley: Parley, meeting: Meeting) -> tuple[Parley, ParleyResult]:
        rule, before = self._reacting.ruleset.diplomacy, self._attitude_of(parley)
        assert rule is not None
        if before is None:
            problem = UsageError(f"roll a reaction first, or give their attitude: {either(self._attitudes)}")
            middle_first = sorted(
                self._attitudes, key=lambda id: abs(self._attitudes.index(id) - len(self._attitudes) // 2)
            )
            raise problem.offering("diplomacy", [f"{id} diplomacy" for id in middle_first])
        after = social.after_diplomacy(rule, before, self._request.options["diplomacy"])
        parley = self._with_attitude(parley, after)
        return parley, replace(self._unrolled(parley, meeting, f"is {after}"), before=before)

    def _by_influence(self, parley: Parley, meeting: Meeting) -> ParleyResult:
        """It wins the request or does not, and leaves their attitude as it was."""
        rule = self._reacting.ruleset.influence
        assert rule is not None
        own = [monster.value(rule.field) for monster in meeting.monsters] if rule.field else []
        needed = max([rule.target, *(value for value in own if isinstance(value, int))])
        text = "does as asked" if self._request.options["influence"] >= needed else "refuses"
        edge = rule.player_has.get(parley.outcome or "")
        remark = f"The player has {edge} with the {parley.outcome}." if edge else ""
        return replace(self._unrolled(parley, meeting, text), needed=needed, remark=remark)

    def _words_for(self, parley: Parley) -> str:
        band = (
            None
            if self._attitude and self._reacting.ruleset.diplomacy
            else self._reacting.rule.bands.get(parley.outcome or "")
        )
        return band.text.partition(":")[0] if band else f"is {parley.outcome}"

    def _unrolled(self, parley: Parley, meeting: Meeting, text: str, reason: str | None = None) -> ParleyResult:
        """Make the result of an exchange for which the GM threw no dice."""
        reacting = self._reacting
        setup = replace(rolls.excuse(reacting.rule, ""), exempt=reason)
        throw = Throw(self._request.options[self._skill]) if self._skill else None
        working = Result(
            meeting.name, reacting.ruleset, setup, throw, parley.outcome, text, monster=meeting.monsters[0]
        )
        return ParleyResult(working=working, exchange=0, skill=self._skill)
