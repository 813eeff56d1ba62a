"""What every command of a fight shares: something happens, the checks are asked about and rolled, and all is stored."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from morale_cli.api import questions
from morale_cli.api.context import Context
from morale_cli.api.fight.referees import RosterReferee
from morale_cli.api.fight.status import GroupStatus, statuses
from morale_cli.api.questions import FightQuestion, Pending, Suggestion
from morale_cli.api.results import CheckResult
from morale_cli.api.rolling import Rolling
from morale_cli.campaign.aftermath import follow_turn
from morale_cli.campaign.events import Event
from morale_cli.campaign.narration import summary
from morale_cli.campaign.store import Change
from morale_cli.engine import rolls
from morale_cli.engine.rows import JsonRow
from morale_cli.errors import UsageError
from morale_cli.fight import leaders
from morale_cli.fight.casualties import Happening
from morale_cli.fight.checks import NOT_WITH_LATER, CheckMaker, FightCheck, Round
from morale_cli.fight.events import PutOff
from morale_cli.fight.model import Fight
from morale_cli.fight.referee import Referee
from morale_cli.grammar.requests import Answer, Request
from morale_cli.rules.model import Situation
from morale_cli.words import capitalized


class FightReport:
    """What came of one command in a fight.

    `events` are what happened, `checks` are what that called for, and `aftermath` is what it meant for the party.
    """

    def __init__(
        self,
        *,
        events: Sequence[Event],
        checks: Sequence[CheckResult] = (),
        aftermath: Sequence[Event] = (),
        before: Callable[[], list[GroupStatus]] = list,
        after: Callable[[], list[GroupStatus]] = list,
    ) -> None:
        self.events = events
        self.checks = checks
        self.aftermath = aftermath
        self._before = before
        self._after = after

    @cached_property
    def groups_before(self) -> list[GroupStatus]:
        return self._before()

    @cached_property
    def groups(self) -> list[GroupStatus]:
        """Each group as it stands now."""
        return self._after()

    def as_events(self) -> list[Event]:
        return [*self.events, *(event for check in self.checks for event in check.as_events()), *self.aftermath]

    def to_dict(self) -> JsonRow:
        return {
            "summary": summary(self.as_events()),
            "checks": [check.to_dict() for check in self.checks],
            "groups": [group.to_dict() for group in self.groups],
        }

    def __repr__(self) -> str:
        return f"<FightReport {summary(self.as_events())[:150]}>"


class Turn:
    """One command in a fight. `fight` is as it was before, and has nobody in it at the start."""

    def __init__(self, context: Context, request: Request, referee: Referee, fight: Fight) -> None:
        self.context = context
        self.request = request
        self.referee = referee
        self.fight = fight
        self.state = context.state  # the campaign, with whatever this command changes apart from its fight
        self.events: list[Event] = []
        self._is_rally = request.command.rolls == "rally"
        self._rolling = Rolling(context, request, referee.rules_of(fight, is_rally=self._is_rally))
        self._groups_before = partial(statuses, referee, context.state, fight)
        self.checks = CheckMaker(referee, self._rolling.roller, self._ask)

    def keep_situations(self) -> None:
        """Leave the request's situations out of these checks, since they have been given to the groups."""
        self._rolling.answer = replace(self._rolling.answer, situations=())

    def take_new_figures(self) -> None:
        """Go on with a referee that has not seen the scores from before a correction."""
        self.referee = RosterReferee(self.context, self.referee.ruleset, self.state)

    def after(self, happening: Happening) -> Fight:
        """Make the checks that something calls for."""
        self.events += happening.events
        self._rolling.choices(self._known(happening.fight))  # one that is unknown is refused, check or no check
        return self.checks.after_event(self.fight, happening)

    def finish(self, fight: Fight) -> Change[FightReport]:
        """Give the campaign with the fight as it now is, and the report of this turn."""
        context, answer = self.context, self._rolling.answer
        self._rolling.finish()
        if answer.later and (answer.rolls or answer.mod):
            raise UsageError(NOT_WITH_LATER)
        if (chosen := context.chosen_ruleset) and chosen.name != self.referee.ruleset.name:
            context.note(
                f"The fight keeps its own rules, {self.referee.ruleset.title}, so {chosen.title} is set aside."
            )
        if not self.checks.made and not self.checks.waiting and answer.situations:
            typed = ", ".join(answer.situations)
            context.note(f"No check was due, so {typed} is set aside. 'event ID' makes a situation last.")
        if not self.checks.made and answer.mod:
            context.note("No check was due, so the modifier is set aside.")
        aftermath = follow_turn(self.state, self.fight, fight)
        for note in aftermath.notes:
            context.note(note)
        put_off = [PutOff(tuple(dict.fromkeys(self.checks.waiting)))] if self.checks.waiting else []
        report = FightReport(
            events=self.events,
            checks=[_as_result(check) for check in self.checks.made],
            aftermath=[*put_off, *aftermath.events],
            before=self._groups_before,
            after=partial(statuses, self.referee, aftermath.state, fight),
        )
        return Change(aftermath.state, report.as_events(), report)

    def _known(self, fight: Fight) -> Mapping[str, Situation]:
        return self.referee.situations_of(fight, is_rally=self._is_rally)

    def _ask(self, round: Round) -> Answer:
        """Give what the GM says of a round of checks: what came with the request, or the answer to one question."""
        is_open = any(len(set(setup.chart.outcomes.values())) > 1 for _, setup in round.due)
        is_own_rally = round.is_rally and self.referee.own_rally is not None  # a situation may give it other dice
        if self._rolling.asker is None or self._rolling.answer.later or not (is_open or is_own_rally):
            return replace(self._rolling.answer, rolls=())  # its real dice are with the roller already
        earlier = [_as_result(check) for check in round.earlier]
        return self._rolling.asker.fight_checks(
            _question_for(self.referee, round, self._known(round.fight), self.events, earlier)
        )


def _as_result(check: FightCheck) -> CheckResult:
    return CheckResult(working=check.result, is_last=check.is_last)


def _question_for(
    referee: Referee,
    round: Round,
    known: Mapping[str, Situation],
    events: Sequence[Event],
    earlier: Sequence[CheckResult],
) -> FightQuestion:
    pending = [
        Pending(due.unit.name, tuple(referee.check.triggers[id].text for id in due.triggers), setup)
        for due, setup in round.due
    ]
    reminders = [
        f"{due.unit.group.name}: {text}"
        for due, setup in round.due
        for text in rolls.reminders(setup, referee.subject(due.unit.group).monster)
    ]
    may_roll_twice = any(situation.twice for situation in known.values())
    return FightQuestion(
        title=". ".join([_title(round, pending), *dict.fromkeys(reminders)]),
        rules=list(dict.fromkeys(one.setup.rule for one in pending)),
        known=known,
        suggestions=_suggestions(referee, round),
        most_rolls=len(pending) * (2 if may_roll_twice else 1),
        pending=pending,
        events=events,
        earlier=earlier,
    )


def _title(round: Round, pending: Sequence[Pending]) -> str:
    """Say what calls for the checks: `First death`, or `Half lost, as Goblin breaks`."""
    calls = list(dict.fromkeys(call for one in pending for call in one.calls))
    title = ", ".join(calls) or ("rally" if round.is_rally else "your check")
    broken = [check.result.name for check in round.earlier if not check.result.band.holds]
    if len(broken) == 1:
        title += f", as {broken[0]} breaks"
    elif broken:
        title += ", as the others break"
    return capitalized(title)


def _suggestions(referee: Referee, round: Round) -> list[Suggestion]:
    """List the situations that can apply, less those that the fight knows by itself."""
    check = referee.check
    if round.is_rally and (own_roll := referee.own_rally):
        return questions.suggestions(own_roll)
    tracked = {id for id, trigger in check.triggers.items() if trigger.event != "called" or id not in check.situations}
    tracked |= {id for id, situation in check.situations.items() if situation.implied_by or situation.damage}
    settled_for_each = []
    for due, _ in round.due:
        group, now = due.unit.group, due.circumstances
        in_force = {choice.id for choice in referee.situations_in_force(round.fight, group, now)}
        ended = {
            id for id in referee.known_situations([group]) if leaders.has_ended(check, round.fight, group, now, id)
        }
        not_its_own = referee.known_situations(round.fight.groups).keys() - referee.known_situations([group]).keys()
        settled_for_each.append(in_force | ended | not_its_own | set(due.triggers))
    subjects = [referee.subject(due.unit.group) for due, _ in round.due]
    return questions.suggestions(check, subjects, leaving_out=tracked | set.intersection(*settled_for_each))
