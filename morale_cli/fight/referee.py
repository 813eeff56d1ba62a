"""The rules of one ruleset applied to a fight: who must check, and against what.

The tracked fight, its `Next:` lines and the odds all ask this one referee, so they cannot disagree.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict, replace

from morale_cli import limits
from morale_cli.engine import checks, rolls, scales, scoring, stated_scores, triggers
from morale_cli.engine.effects import THE_SCORE
from morale_cli.engine.rolls import Setup
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choice, Choices, is_moment, offered
from morale_cli.engine.subjects import Subject
from morale_cli.engine.triggers import Losses, Triggers, Wounds
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight import leaders
from morale_cli.fight.losses import Battlefield, Circumstances
from morale_cli.fight.model import Fight, Group, MoraleState, WaitingCheck
from morale_cli.rules.model import RALLY, Morale, Roll, Ruleset, Rulesets, Scale, Situation

_OWN = "own:"  # marks, among the triggers that have fired, those of a creature's own wounds


class LoyaltyCheck(Struct, frozen=True):
    """What a retainer with no morale rolls in its place."""

    ruleset: Ruleset
    rule: Roll
    lender: Ruleset | None
    score: Score
    choices: Choices


class Unit(Struct, frozen=True):
    """Whoever makes one roll: a whole group, or the creature with this number."""

    group: Group
    number: int | None
    morale: MoraleState
    wounds: Wounds | None = None
    is_single: bool = False

    @property
    def name(self) -> str:
        return self.group.label(self.number)


class DueCheck(Struct, frozen=True, kw_only=True):
    """A check that is about to be made. `marks` go among the unit's fired triggers."""

    unit: Unit
    circumstances: Circumstances
    triggers: tuple[str, ...] = ()
    situations: Choices = ()
    marks: tuple[str, ...] = ()
    is_lost: bool = False  # it has lost the same share again, and breaks with no roll


def check_of(ruleset: Ruleset) -> Morale:
    """Give the check of a fight. Under rules that only keep pools, it is the pool's, with Bravery as the score."""
    if ruleset.morale is None and ruleset.pool:
        bravery = Scale(kind="bonus", label="Bravery", min=-limits.NUMBER, max=limits.NUMBER)
        return Morale(**asdict(ruleset.pool.check), score=bravery)
    return scales.morale_of(ruleset)


class Referee:
    """Knows who must check in a fight, and against what."""

    def __init__(self, ruleset: Ruleset, rulesets: Rulesets) -> None:
        self.ruleset = ruleset
        self.check = check_of(ruleset)
        self.keeps_pools = ruleset.morale is None  # each creature has a pool, and no trigger calls a check
        self.own_rally = ruleset.rolls.get(RALLY)  # without one, a rally is a fresh check
        self._rulesets = rulesets
        self._triggers: dict[tuple[str, bool, bool], Triggers] = {}
        self._has_own_triggers = any(trigger.of == "own-hit-points" for trigger in self.check.triggers.values())

    def subject(self, group: Group) -> Subject:
        """Give a group's monster with its score."""
        monster, score = group.monster.as_monster(group.name), group.score
        if self.keeps_pools:
            pool = group.combatants[0].pool
            score = Score((pool and pool.bravery) or 0)
        elif loyalty := self.loyalty_check(group):
            score = loyalty.score
        elif isinstance(score, str):
            score = stated_scores.given_score(score, self.ruleset)
        elif score is None:
            score = scoring.score_of(group.monster.as_monster(group.monster.name), self.ruleset, self._rulesets)
        return Subject(monster, score)

    def loyalty_check(self, group: Group) -> LoyaltyCheck | None:
        """Give what a retainer rolls in place of morale. Only a referee that knows the roster has any."""
        return None

    def known_situations(self, groups: Iterable[Group]) -> Mapping[str, Situation]:
        """The ruleset's situations, and these monsters' own."""
        return checks.known_situations(self.check, [self.subject(group).score for group in groups])

    def rules_of(self, fight: Fight, *, is_rally: bool = False) -> list[Roll]:
        """List the rolls that a command may make: the check and retainers' loyalty, or else the ruleset's rally."""
        if is_rally and self.own_rally:
            return [self.own_rally]
        return [self.check, *(check.rule for group in fight.groups if (check := self.loyalty_check(group)))]

    def situations_of(self, fight: Fight, *, is_rally: bool = False) -> Mapping[str, Situation]:
        """Give every situation that the GM may name for those rolls."""
        rules = self.rules_of(fight, is_rally=is_rally)
        known = {id: situation for rule in rules for id, situation in offered(rule).items()}
        return {**known, **self.known_situations(fight.groups)} if self.check in rules else known

    def moments_among(self, choices: Iterable[Choice], *, has_check: bool) -> Choices:
        """The situations that count for one check alone. They are refused if nothing calls for that check."""
        moments = tuple(one for one in choices if is_moment(self.check, one.id) and one.id not in self.check.triggers)
        if moments and not has_check:
            raise UsageError(
                f"{moments[0].id} counts for one check alone; give it together with the event that calls that"
            )
        return moments

    # Who checks.

    def unit(self, fight: Fight, group: Group, number: int | None = None) -> Unit:
        if number is None and len(group.combatants) > 1:
            return Unit(group, None, group.morale_as_a_band())
        combatant = group.combatants[(number or 1) - 1]
        wounds = Wounds(combatant.max_hp, combatant.max_hp - combatant.hp) if group.has_hp else None
        if len(group.combatants) == 1:
            return Unit(group, None, group.morale, wounds, is_single=True)
        is_single = group.each or number == fight.leading_number(group)
        return Unit(group, number, group.morale_of(combatant), wounds, is_single)

    def units(self, fight: Fight, group: Group) -> list[Unit]:
        """Who rolls when this group checks: the group, or each creature that is fighting."""
        if not group.each:
            return [self.unit(fight, group)]
        return [self.unit(fight, group, number) for number, one in group.numbered() if group.is_fighting(one)]

    def checks_members_alone(self, group: Group) -> bool:
        """Whether one creature's wounds can make it check, while the rest of its group does not."""
        return len(group.combatants) > 1 and group.has_hp and (group.each or self._has_own_triggers)

    def due_checks(self, field: Battlefield, called: Mapping[str, Collection[str]]) -> Iterator[DueCheck]:
        """Every check that is due. `called` has, for each group, the triggers that the GM has just called."""
        for group in field.fight.groups:
            if not field.fighting(group):
                continue
            now = field.circumstances(group)
            units = self.units(field.fight, group)
            due = [check for unit in units if (check := self.due_check(unit, now, called.get(group.name, ())))]
            yield from due or self.due_for_wounded(field.fight, group, now)

    def due_for_wounded(self, fight: Fight, group: Group, now: Circumstances) -> Iterator[DueCheck]:
        """The checks that members of a band must make alone, for their own wounds."""
        if group.each or not self.checks_members_alone(group):
            return
        for number, one in group.numbered():
            if one.hp == one.max_hp or not group.is_fighting(one):
                continue
            if check := self.due_check(self.unit(fight, group, number), now):
                yield check

    def due_check(self, unit: Unit, now: Circumstances, called: Collection[str] = ()) -> DueCheck | None:
        """The check that these circumstances call for, if any. Crossing several triggers at once gives one."""
        if unit.morale.steadfast:
            return None
        met = self.met_triggers(unit, now, called)
        marks = [mark for mark, id in met.items() if self._fires(unit, mark, id, called)]
        if unit.number is not None and not unit.group.each:
            of_the_band = self.met_triggers(Unit(unit.group, None, unit.group.morale), now)
            marks = [mark for mark in marks if mark not in of_the_band]
        if again := self._lost_again(unit, now, met):
            return DueCheck(unit=unit, circumstances=now, triggers=(again,), marks=tuple(marks), is_lost=True)
        if not marks:
            return None
        lasting_marks = tuple(mark for mark in marks if self.check.triggers[met[mark]].event != "called")
        return self._check_for(unit, now, met, [met[mark] for mark in marks], lasting_marks)

    def present_check(self, unit: Unit, now: Circumstances) -> DueCheck:
        """A check in the fight's present state, with nothing new to call for it."""
        return self._check_for(unit, now, self.met_triggers(unit, now), (), ())

    def _check_for(
        self, unit: Unit, now: Circumstances, met: Mapping[str, str], firing: Iterable[str], marks: tuple[str, ...]
    ) -> DueCheck:
        """Make the check of some triggers. It is also any check that the unit has waiting."""
        waiting = unit.morale.waiting or WaitingCheck(())
        calls = tuple(dict.fromkeys((*waiting.triggers, *firing)))
        following = triggers.following(self.check, dict.fromkeys(met.values()), calls)
        moments = tuple(Choice(*pair) for pair in waiting.moments if Choice(*pair) not in following)
        return DueCheck(unit=unit, circumstances=now, triggers=calls, situations=following + moments, marks=marks)

    def waiting_units(self, fight: Fight, group: Group) -> list[Unit]:
        """List those of a group whose check has been put off, and who are still there to make it."""
        if not group.each and group.morale.waiting:
            return [self.unit(fight, group)] if group.anyone_fights() else []
        numbers = [n for n, one in group.numbered() if group.is_fighting(one) and group.morale_of(one).waiting]
        return [self.unit(fight, group, number) for number in numbers]

    def met_triggers(self, unit: Unit, now: Circumstances, called: Collection[str] = ()) -> dict[str, str]:
        """The id of each trigger that holds, under the mark that it leaves when it fires."""
        group, losses = unit.group, now.losses
        switched_on = [*group.situations, *called]
        concerning = self.triggers_for(group, lone=losses.size == 1, single=unit.is_single)
        if named := [id for id in switched_on if id in self.check.triggers and id not in concerning]:
            concerning = {**concerning, **{id: self.check.triggers[id] for id in named}}
        ids = triggers.met(concerning, losses, switched_on, unit.wounds)
        if not group.each or losses.size == 1:
            return {id: id for id in ids}
        met = {id: id for id in ids if concerning[id].event != "wound" or id in switched_on}
        if unit.wounds:
            old_wounds = group.combatants[(unit.number or 1) - 1].old_wounds
            alone = Losses(size=1, hp=unit.wounds.max_hp, hp_lost=unit.wounds.lost, hp_out=old_wounds)
            as_if_alone = self.triggers_for(group, lone=True, single=True)
            for id in triggers.met(as_if_alone, alone, list(met)):
                trigger = as_if_alone[id]
                is_of_wounds = trigger.event in ("wound", "loss") and trigger.of in ("members", "hit-points")
                if is_of_wounds and triggers.is_met(trigger, alone):
                    met[_OWN + id] = id
        return met

    def triggers_for(self, group: Group, *, lone: bool, single: bool) -> Triggers:
        """Give the triggers that losses can meet for a group. Those that the GM calls concern anyone."""
        key = group.name, lone, single
        if key not in self._triggers:
            who = self.subject(group)
            applying = triggers.applying(self.check, who.monster, who.score.rank, lone, single)
            self._triggers[key] = {id: trigger for id, trigger in applying.items() if trigger.event != "called"}
        return self._triggers[key]

    def _fires(self, unit: Unit, mark: str, id: str, called: Collection[str]) -> bool:
        trigger = self.check.triggers[id]
        if not trigger.checks:
            return False
        if id in called:
            return True
        if trigger.event == "called" or id in unit.group.situations:
            return False
        return trigger.event == "each-death" or mark not in unit.morale.fired

    def _lost_again(self, unit: Unit, now: Circumstances, met: Mapping[str, str]) -> str | None:
        if unit.morale.lost_at_pass is None:
            return None
        for mark, id in met.items():
            trigger = self.check.triggers[id]
            if trigger.again and not mark.startswith(_OWN):
                lost, whole = triggers.counted_for(trigger, now.losses, unit.wounds)
                if lost - unit.morale.lost_at_pass >= triggers.least_to_reach(trigger.share, whole, trigger.beyond):
                    return id
        return None

    # Against what.

    def set_up(self, fight: Fight, due: DueCheck, choices: Choices = (), extra: tuple[Addend, ...] = ()) -> Setup:
        """The roll for a check, with what the GM adds to it."""
        group = due.unit.group
        who = self.subject(group)
        if loyalty := self.loyalty_check(group):
            return rolls.prepare(loyalty.rule, loyalty.score, loyalty.choices + choices, extra)
        chosen = (*due.situations, *choices)
        in_force = self.situations_in_force(fight, group, due.circumstances, chosen)
        lasting = tuple(one for one in in_force if one.id in self.check.situations or one.id not in self.check.triggers)
        named = {choice.id for choice in (*lasting, *chosen)}
        lent = tuple(one for one in self._lent_by_leader(fight, group, due.circumstances) if one.id not in named)
        setup = checks.set_up(self.check, who, lent + lasting + chosen, extra)
        if due.is_lost and not setup.exempt:
            reason = "breaks: it has lost as much again"
            return rolls.decided(self.check, setup.score or who.score, holds=False, reason=reason)
        return setup

    def exemption(self, fight: Fight, group: Group, now: Circumstances) -> str | None:
        """Why a group makes no checks at all for the present, if it makes none."""
        return self.set_up(fight, DueCheck(unit=Unit(group, None, group.morale), circumstances=now)).exempt

    def situations_in_force(self, fight: Fight, group: Group, now: Circumstances, chosen: Choices = ()) -> Choices:
        """The situations that last: the GM's, less those that ended with a leader, and a king's or a pack's."""
        in_force = [
            Choice(id, n)
            for id, n in group.situations.items()
            if not leaders.has_ended(self.check, fight, group, now, id)
        ]
        own = [other.id for other in self.subject(group).score.alternates if isinstance(other.score, Score)]
        if any(choice.id in own for choice in chosen):  # a monster has one score at a time
            return tuple(choice for choice in in_force if choice.id not in own)
        if not any(choice.id in own for choice in in_force):
            with_someone = [Choice(id) for id in own if leaders.is_present(fight, group, now, id)]
            in_force += with_someone[:1] or self.by_numbers(group, now)
        return tuple(in_force)

    def by_numbers(self, group: Group, now: Circumstances) -> Choices:
        """Give the situation of its own that a pack is in for as long as enough of it are left."""
        left = now.left_in_pack(group)
        return () if left is None else checks.by_numbers(self.subject(group), len(group.combatants), left)

    def _lent_by_leader(self, fight: Fight, group: Group, now: Circumstances) -> Iterator[Choice]:
        """The figures that a standing leader lends to its side. To its own group it lends only what it alone has."""
        leader = fight.leader_of(group.side)
        if leader is None or now.losses.leader != "standing":
            return
        leading = fight.group(leader.group)
        own_cha = leading.combatants[(leader.number or 1) - 1].cha
        for id, situation in self.check.situations.items():
            if not (situation.from_leader and situation.stands_in):
                continue
            if situation.stands_in == "cha" and own_cha is not None:
                yield Choice(id, own_cha)
            elif leading.name != group.name and isinstance(figure := self._figure(leading, situation.stands_in), int):
                yield Choice(id, figure)

    def _figure(self, group: Group, field: str) -> object:
        who = self.subject(group)
        if field == THE_SCORE:
            return None if group.loyalty_ruleset else who.score.value
        try:
            return who.monster.value(field)
        except MoraleError:
            return None

    # What comes of it.

    def after_check(self, fight: Fight, due: DueCheck, *, holds: bool | None, final: bool = False) -> Fight:
        """The fight after a check. `holds` is None if the unit turned out to be exempt."""
        lost = None
        for id in due.triggers:
            trigger = self.check.triggers[id]
            if trigger.again and id in due.marks and not due.is_lost:
                lost = triggers.counted_for(trigger, due.circumstances.losses, due.unit.wounds)[0]

        def change(morale: MoraleState) -> MoraleState:
            morale = with_marks(morale, due.marks)
            if morale.waiting:
                morale = replace(morale, waiting=None)
            if lost is not None or due.is_lost:
                morale = replace(morale, lost_at_pass=lost)
            if holds is None or morale.state != "fighting" or morale.steadfast:
                return morale
            if not holds:
                return replace(morale, state="broken", broke_at=due.triggers)
            passes = morale.passes + 1
            is_done = final or (self.check.passes is not None and passes >= self.check.passes)
            return replace(morale, passes=passes, steadfast=is_done)

        group = fight.group(due.unit.group.name)
        if due.unit.number is None:  # the band's check serves for its wounded too
            for own in list(self.due_for_wounded(fight, group, due.circumstances)):
                group = group.with_morale(own.unit.number, partial(with_marks, marks=own.marks))
        return fight.with_groups(group.with_morale(due.unit.number, change))

    def put_off(self, fight: Fight, due: DueCheck, choices: Choices) -> Fight:
        """The fight with a check left waiting. `choices` are what the GM has said of it so far."""
        moments = [*(one for one in due.situations if one.id not in self.check.triggers), *choices]
        moments += [one for one in due.situations if one.id in self.check.triggers and is_moment(self.check, one.id)]
        waiting = WaitingCheck(due.triggers, tuple((one.id, one.n) for one in moments))
        fight = self.after_check(fight, due, holds=None)
        group = fight.group(due.unit.group.name)
        return fight.with_groups(group.with_morale(due.unit.number, lambda morale: replace(morale, waiting=waiting)))

    def with_nothing_due(self, fight: Fight) -> Fight:
        """The fight in which nobody will check for the losses and the wounds that there are by now."""
        field = Battlefield(fight)
        for group in fight.groups:
            now = field.circumstances(group)
            alone = [due.unit for due in self.due_for_wounded(fight, group, now)]
            for unit in (*self.units(fight, group), *alone):
                met = self.met_triggers(unit, now)
                marks = [mark for mark, id in met.items() if self.check.triggers[id].event not in ("start", "called")]
                if not set(marks).issubset(unit.morale.fired):
                    group = group.with_morale(unit.number, partial(with_marks, marks=marks))
            fight = fight.with_groups(group)
        return fight

    def caught_up(self, field: Battlefield, group: Group, number: int | None = None) -> Group:
        """A group, or one creature, that will not check for what happened while it was away."""
        unit = self.unit(field.fight, group, number)
        met = self.met_triggers(unit, field.circumstances(group))
        marks = [mark for mark, id in met.items() if self.check.triggers[id].event != "called"]
        return group.with_morale(number, partial(with_marks, marks=marks))


def with_marks(morale: MoraleState, marks: Iterable[str]) -> MoraleState:
    return replace(morale, fired=tuple(dict.fromkeys((*morale.fired, *marks))))
