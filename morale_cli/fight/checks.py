"""Making the checks of a fight: those that an event calls for, those that the GM calls, and rallies."""

from collections.abc import Callable, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.dice import Roller
from morale_cli.engine import named_rolls, rolls, situations
from morale_cli.engine.rolls import Result, Setup
from morale_cli.engine.situations import Choice, Choices, own_modifier
from morale_cli.errors import MoraleError, UsageError, either
from morale_cli.fight import orders
from morale_cli.fight.casualties import Happening
from morale_cli.fight.losses import Battlefield, with_recoveries_counted
from morale_cli.fight.model import CheckRecord, Combatant, Fight, Group, Member, MoraleState, State
from morale_cli.fight.referee import DueCheck, Referee
from morale_cli.fight.targeting import FightNames, Reach
from morale_cli.grammar.requests import Answer, Target
from morale_cli.grammar.tokens import faces_of
from morale_cli.rules.model import RALLY, Loyalty, NamedRoll, Roll

_CHECKS_NO_MORE = "checks no more"
NOT_WITH_LATER = "a check that waits takes no roll or modifier yet; give those with 'check'"


class FightCheck(Struct, frozen=True):
    """A check that was made in a fight."""

    result: Result
    record: CheckRecord
    is_last: bool = False  # after it, the unit checks no more


class Round(Struct, frozen=True):
    """Checks that are due together, each with its roll as it stands, and those made earlier for the same event."""

    fight: Fight
    due: Sequence[tuple[DueCheck, Setup]]
    earlier: Sequence[FightCheck]
    is_rally: bool = False


class CheckMaker:
    """Makes the checks of one command, and gathers them in `made`. `ask` gives what the GM says of each round."""

    def __init__(self, referee: Referee, roller: Roller, ask: Callable[[Round], Answer]) -> None:
        self.made: list[FightCheck] = []
        self.waiting: list[str] = []  # the names of those whose checks have been put off
        self._referee = referee
        self._roller = roller
        self._ask = ask

    def after_event(self, before: Fight | None, happening: Happening) -> Fight:
        """Every check that an event makes due. A break is an event in its turn, for the allies."""
        fight, called, moments = with_recoveries_counted(happening.fight), happening.called, happening.moments
        field = Battlefield(fight, _groups_with_new_dead(before, fight))
        while due := list(self._referee.due_checks(field, called)):
            rolling = []
            for one in due:
                if self._referee.exemption(fight, one.unit.group, one.circumstances):
                    fight = self._referee.after_check(fight, one, holds=None)
                else:
                    rolling.append(replace(one, situations=one.situations + moments))
            fight = self._make(fight, rolling)
            field, called, moments = Battlefield(fight), {}, ()
        return replace(fight, last_checks=tuple(one.record for one in self.made)) if self.made else fight

    def on_demand(self, fight: Fight, targets: Sequence[Target]) -> Fight:
        """A check now, in the fight's present state, for those named, or for those whose checks wait, or for all."""
        referee, field = self._referee, Battlefield(fight)
        waiting = {group.name: referee.waiting_units(fight, group) for group in fight.groups}
        units = [] if targets else list(chain.from_iterable(waiting.values()))
        for member in () if units else _named(fight, targets, "fighting"):
            its_own = waiting[member.group] if member.number is None else []
            units += its_own or [referee.unit(fight, fight.group(member.group), member.number)]
        due = [referee.present_check(unit, field.circumstances(unit.group)) for unit in units]
        return self.after_event(None, Happening(self._make(fight, due)))

    def rally(self, fight: Fight, targets: Sequence[Target]) -> Fight:
        """The broken roll to come back. Where the rules have no rally, it is a fresh check that counts as no pass."""
        due = [self._rally_check(fight, member) for member in self._may_rally(fight, targets)]
        returning = []
        answer = self._answer(fight, due, is_rally=True)
        if answer.later:
            raise UsageError("a rally is never due, so nothing is rolled; type 'rally' when its time comes")
        for one, result, record in self._rolled(fight, due, answer, is_rally=True):
            self.made.append(FightCheck(result, record))
            member = Member(one.unit.group.name, one.unit.number)
            if result.band.holds:
                fight = self._rallied(fight, member)
                returning.append(member)
            elif result.band.removed:
                fight = fight.with_groups(fight.group(member.group).with_morale(member.number, _removed))
        return self.after_event(None, Happening(orders.with_returned(self._referee, fight, returning)))

    def _may_rally(self, fight: Fight, targets: Sequence[Target]) -> list[Member]:
        broken = _named(fight, targets, "broken")
        able = [member for member in broken if self._can_come_back(fight, member)]
        if not able or (targets and len(able) < len(broken)):
            gone = either(fight.group(one.group).label(one.number) for one in broken if one not in able)
            raise MoraleError(f"under these rules {gone} is removed, and cannot rally; 'hold' overrules that")
        return able

    def _can_come_back(self, fight: Fight, member: Member) -> bool:
        group = fight.group(member.group)
        return any(
            combatant.condition == "standing" and self._can_rally(group.morale_of(combatant))
            for number, combatant in group.numbered()
            if member.number in (None, number)
        )

    def _can_rally(self, morale: MoraleState) -> bool:
        allowed = self._referee.check.rally_after
        if morale.state != "broken" or morale.removed:
            return False
        return not allowed or not morale.broke_at or not set(allowed).isdisjoint(morale.broke_at)

    def _rallied(self, fight: Fight, member: Member) -> Fight:
        def come_back(morale: MoraleState) -> MoraleState:
            return orders.with_state(morale, "fighting") if self._can_rally(morale) else morale

        return fight.with_groups(fight.group(member.group).with_morale(member.number, come_back))

    def _rally_check(self, fight: Fight, member: Member) -> DueCheck:
        """It does not count itself among the losses."""
        back = with_recoveries_counted(self._rallied(fight, member))
        group = back.group(member.group)
        unit = self._referee.unit(back, group, member.number)
        return self._referee.present_check(unit, Battlefield(back).circumstances(group))

    def _make(self, fight: Fight, due: Sequence[DueCheck]) -> Fight:
        answer = self._answer(fight, due, is_rally=False)
        if answer.later:
            if answer.rolls or answer.mod:
                raise UsageError(NOT_WITH_LATER)
            to_wait = [one for one in due if not self._set_up(fight, one, (), 0, is_rally=False).exempt]
            for one in to_wait:
                fight = self._referee.put_off(fight, one, self._choices(fight, answer, is_rally=False))
                self.waiting.append(one.unit.name)
            due = [one for one in due if one not in to_wait]
        for one, result, record in self._rolled(fight, due, answer, is_rally=False):
            if result.throw or one.is_lost:
                fight = self._referee.after_check(fight, one, holds=result.band.holds, final=result.band.final)
            else:
                fight = self._referee.after_check(fight, one, holds=None)
            if result.throw and result.surrenders:
                fight = fight.with_groups(fight.group(one.unit.group.name).with_morale(one.unit.number, _giving_up))
            morale = self._referee.unit(fight, fight.group(one.unit.group.name), one.unit.number).morale
            is_last = bool(result.throw and result.band.holds) and morale.steadfast
            self.made.append(FightCheck(result, record, is_last))
        return fight

    def _answer(self, fight: Fight, due: Sequence[DueCheck], *, is_rally: bool) -> Answer:
        """Ask about the checks of one round."""
        as_they_stand = [(one, self._set_up(fight, one, (), 0, is_rally)) for one in due]
        # A ruleset's own rally is asked about even where it is certain, since a situation can change that.
        uses_own_roll = is_rally and self._referee.own_rally is not None
        to_roll = [(one, setup) for one, setup in as_they_stand if uses_own_roll or not setup.exempt]
        return self._ask(Round(fight, to_roll, list(self.made), is_rally))

    def _choices(self, fight: Fight, answer: Answer, *, is_rally: bool) -> Choices:
        known = self._referee.situations_of(fight, is_rally=is_rally)
        return tuple(situations.choose(typed, known) for typed in answer.situations)

    def _rolled(
        self, fight: Fight, due: Sequence[DueCheck], answer: Answer, *, is_rally: bool
    ) -> list[tuple[DueCheck, Result, CheckRecord]]:
        """Roll the checks of one round. Real dice go in order. With enough, a check with advantage takes two."""
        choices = self._choices(fight, answer, is_rally=is_rally)
        setups = [self._set_up(fight, one, choices, answer.mod, is_rally) for one in due]
        real_dice = [sum(faces_of(roll)) for roll in answer.rolls]
        both_dice = rolls.gives_both_dice(setups, len(real_dice) + len(self._roller.unused))
        uses_own_roll = is_rally and self._referee.own_rally is not None
        made = []
        for one, setup in zip(due, setups, strict=True):
            if not setup.exempt:  # it is given only its own, since a roll that follows it must not take the next one's
                its_share = 2 if both_dice and setup.keep else 1
                self._roller.unused.extend(real_dice[:its_share])
                del real_dice[:its_share]
            result = _result_of(self._referee, one.unit.group, one.unit.name, setup, self._roller, both_dice)
            result = _with_cause(result, (RALLY,) if is_rally else one.triggers)
            made.append((one, result, record_of(result, one.unit.group.name, answer.mod, uses_own_roll)))
        self._roller.unused.extend(real_dice)
        return made

    def _set_up(self, fight: Fight, due: DueCheck, choices: Choices, mod: int, is_rally: bool) -> Setup:
        referee = self._referee
        if is_rally and (own_roll := referee.own_rally):
            monster = referee.subject(due.unit.group).monster
            return named_rolls.set_up(own_roll, monster, None, choices, own_modifier(mod))
        setup = referee.set_up(fight, due, choices, own_modifier(mod))
        if due.unit.morale.steadfast and not is_rally and setup.score:
            return rolls.decided(setup.rule, setup.score, holds=True, reason=_CHECKS_NO_MORE)
        return setup


def _result_of(
    referee: Referee, group: Group, name: str, setup: Setup, roller: Roller, both_dice: bool = False
) -> Result:
    monster = referee.subject(group).monster
    loyalty = referee.loyalty_check(group)
    if loyalty and isinstance(setup.rule, Loyalty):
        return rolls.make_roll(name, loyalty.ruleset, setup, roller, monster, loyalty.lender)
    return rolls.make_roll(name, referee.ruleset, setup, roller, monster, both_dice=both_dice)


def worked_again(referee: Referee, fight: Fight, record: CheckRecord) -> Result:
    """The check that a record was made of."""
    group = fight.group(record.group)
    loyalty = referee.loyalty_check(group)
    rule: Roll = loyalty.rule if loyalty else referee.check
    if record.rally:
        rule = referee.ruleset.rolls[RALLY]
    known = situations.offered(rule)
    choices = tuple(Choice(id, n) for id, n in record.situations if id in known)
    if record.reason and not record.rally:
        setup = replace(rolls.decided(rule, record.score, holds=record.holds, reason=record.reason), choices=choices)
    else:
        # The recorded score has whatever a leader lent in it already, so only a rally reads the monster again.
        subject = referee.subject(group) if record.rally else None
        setup = rolls.prepare(rule, record.score, choices, record.extra + own_modifier(record.mod), subject)
    result = _result_of(referee, group, record.name, setup, Roller(throw.total for throw in record.throws))
    return _with_cause(replace(result, throw=record.throws[0] if record.throws else None), record.triggers)


def _with_cause(result: Result, triggers: tuple[str, ...]) -> Result:
    """A rally that is only a fresh check is worded as a rally."""
    if triggers == (RALLY,) and not isinstance(result.setup.rule, NamedRoll):
        result = replace(result, text="rallies" if result.band.holds else "does not rally")
    return replace(result, triggers=triggers)


def record_of(result: Result, group: str, mod: int, is_rally: bool) -> CheckRecord:
    setup = result.setup
    return CheckRecord(
        name=result.name,
        group=group,
        rally=is_rally,
        score=setup.score if setup.exempt else setup.stated,  # only a roll has its situations applied again
        situations=tuple((choice.id, choice.n) for choice in setup.choices),
        mod=mod,
        triggers=result.triggers,
        throws=result.throws,
        holds=result.band.holds,
        reason=setup.exempt,
    )


def _groups_with_new_dead(before: Fight | None, after: Fight) -> list[str]:
    def dead(group: Group) -> int:
        return sum(combatant.condition == "dead" for combatant in group.combatants)

    pairs = zip(before.groups if before else (), after.groups, strict=False)
    return [new.name for old, new in pairs if new is not old and dead(new) > dead(old)]


def _giving_up(morale: MoraleState) -> MoraleState:
    return replace(morale, gave_up=morale.state == "broken")


def _removed(morale: MoraleState) -> MoraleState:
    """Those of a group who are not running stay on the field."""
    return replace(morale, removed=morale.state == "broken")


def _named(fight: Fight, targets: Sequence[Target], state: State) -> list[Member]:
    """Those named, or everyone, who is on their feet and in this state."""

    def precedence(group: Group, combatant: Combatant) -> int | None:
        return 0 if combatant.condition == "standing" and group.morale_of(combatant).state == state else None

    reach = Reach(precedence=precedence, by_number=lambda combatant: True, means_whole_group=True, wanted=state)
    found = FightNames(fight).choose(targets or [Target(all=True)], reach)
    for chosen in found:
        for number in chosen.numbers:
            if precedence(chosen.group, chosen.group.combatants[number - 1]) is None:
                raise MoraleError(f"{chosen.group.label(number)} is not {state}")
    return list(chain.from_iterable(map(orders.members, found)))
