"""The question before the checks of a fight."""

from collections.abc import Mapping, Sequence

from morale_cli.api import questions
from morale_cli.api.questions import FightQuestion, Pending, Suggestion
from morale_cli.api.results import CheckResult
from morale_cli.campaign.events import Event
from morale_cli.campaign.fight import leaders
from morale_cli.campaign.fight.referee import Referee
from morale_cli.campaign.fight.rounds import Round
from morale_cli.rules.model import Situation


def question_for(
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
    return FightQuestion(
        title=_title(round, pending),
        rules=list(dict.fromkeys(one.setup.rule for one in pending)),
        known=known,
        suggestions=_suggestions(referee, round),
        most_rolls=len(pending),
        pending=pending,
        events=events,
        earlier=earlier,
    )


def _title(round: Round, pending: Sequence[Pending]) -> str:
    """What calls for the checks: `First death`, or `Half lost, as Goblin breaks`."""
    calls = list(dict.fromkeys(call for one in pending for call in one.calls))
    title = ", ".join(calls) or ("rally" if round.is_rally else "your check")
    broken = [check.result.name for check in round.earlier if not check.result.band.holds]
    if len(broken) == 1:
        title += f", as {broken[0]} breaks"
    elif broken:
        title += ", as the others break"
    return title[:1].upper() + title[1:]


def _suggestions(referee: Referee, round: Round) -> list[Suggestion]:
    """The situations that can apply, less those that the fight knows by itself."""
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
