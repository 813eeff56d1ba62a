"""The commands of a fight."""

from collections.abc import Callable
from functools import partial

from morale_cli.api.calls import Call
from morale_cli.api.fight.tracker import FightTracker
from morale_cli.api.fight.turns import FightReport
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.output.blocks import Document, Line, Page, Results, Shown
from morale_cli.cli.views import fight_table
from morale_cli.cli.views.fight_reports import report_blocks, report_for_players
from morale_cli.cli.views.people import changed_party
from morale_cli.cli.views.rolls import CHECKS, IN_FULL
from morale_cli.fight.targeting import FightNames


def status(invocation: Invocation) -> Page:
    context, request = invocation.call
    groups = invocation.campaign().fight.status()
    if not groups:
        lines = [Line("No fight yet: try 'start 6 goblins'.")]
        return Page(lambda: lines, for_players=lambda: lines)
    fight = context.state.fight if request.targets else None
    marked = [group.name for group in FightNames(fight).groups(request.targets)] if fight else []
    rows = (group.to_dict() for group in groups)
    return Page(lambda: fight_table.table(groups, marked), rows, lambda: fight_table.for_players(groups))


def play(act: Callable[[FightTracker, Call], FightReport], invocation: Invocation) -> Page:
    """Show what comes of something in a fight, less what a question has shown already."""
    report = act(invocation.campaign().fight, invocation.call)
    shown = already_shown(invocation)
    rows = [check.to_dict() for check in report.checks]
    return Page(lambda: report_blocks(report, *shown), rows, lambda: report_for_players(report))


def already_shown(invocation: Invocation) -> tuple[int, int]:
    """Count the events and the checks that a question has put on the screen."""
    asker = invocation.asker if invocation.is_for_people else None
    return (asker.events_shown, asker.checks_shown) if asker else (0, 0)


def survivors(invocation: Invocation) -> Results:
    return Results(invocation.campaign().survivors.groups(), fight_table.SURVIVORS, otherwise="Nobody has got away.")


def forget(invocation: Invocation) -> Results:
    gone = invocation.campaign().survivors.forget(invocation.call)
    return Results(gone, fight_table.SURVIVORS, above=[Line("Forgotten:")])


def why(invocation: Invocation) -> Results:
    return Results(invocation.campaign().fight.why(invocation.call), IN_FULL)


def save(invocation: Invocation) -> Document:
    return Document([invocation.campaign().fight.save(invocation.call)], "yaml")


COMMANDS: dict[str, Callable[[Invocation], Shown]] = {
    "fight": status,
    "fight start": partial(play, FightTracker.start),
    "fight join": partial(play, FightTracker.join),
    "fight hit": partial(play, FightTracker.hit),
    "fight heal": partial(play, FightTracker.heal),
    "fight kill": partial(play, FightTracker.kill),
    "fight down": partial(play, FightTracker.down),
    "fight flee": partial(play, FightTracker.flee),
    "fight event": partial(play, FightTracker.event),
    "fight check": partial(play, FightTracker.check),
    "fight hold": partial(play, FightTracker.hold),
    "fight break": partial(play, FightTracker.break_),
    "fight surrender": partial(play, FightTracker.surrender),
    "fight rally": partial(play, FightTracker.rally),
    "fight end": partial(play, FightTracker.end),
    "fight temp": partial(play, FightTracker.temp),
    "fight injure": partial(play, FightTracker.injure),
    "fight set": partial(play, FightTracker.set),
    "fight remove": partial(play, FightTracker.remove),
    "fight leader": partial(play, FightTracker.leader),
    "fight why": why,
    "fight save": save,
    "survivors": survivors,
    "survivors forget": forget,
    "question": lambda run: Results(run.campaign().prisoners.question(run.call), CHECKS),
    "release": lambda run: changed_party(run.campaign().prisoners.release(run.call)),
    "party heal": lambda run: changed_party(run.campaign().recovery.heal(run.call)),
    "party rest": lambda run: changed_party(run.campaign().recovery.rest(run.call)),
}
