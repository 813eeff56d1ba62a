"""The commands of morale pools."""

from collections.abc import Callable
from functools import partial

from morale_cli.api.calls import Call
from morale_cli.api.pools import PoolReport, Pools
from morale_cli.cli.commands.fight import already_shown
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.output.blocks import BAD, Line, Results
from morale_cli.cli.views import pools as views
from morale_cli.cli.views.fight_reports import so_far
from morale_cli.cli.views.rolls import CHECKS
from morale_cli.fight.events import PutOff


def status(invocation: Invocation) -> Results:
    return Results(
        invocation.campaign().pools.status(), views.POOLS, otherwise="No pools yet: try 'pool add NAME cha N'."
    )


def change(act: Callable[[Pools, Call], PoolReport], invocation: Invocation) -> Results:
    report = act(invocation.campaign().pools, invocation.call)
    events_shown, _ = already_shown(invocation)
    above = so_far(report.events[events_shown:], report.checks)
    is_put_off = any(isinstance(event, PutOff) for event in report.events)
    if not is_put_off and (due := [one.name for one in report.pools if one.pool.check_due]):
        above.append(Line(f"{', '.join(due)} must check: pool check", BAD))
    return Results(report.pools, views.POOLS, above=above)


def check(invocation: Invocation) -> Results:
    results = invocation.campaign().pools.check(invocation.call)
    remarks = ["That one check is for the whole side."] if invocation.call.request.text("leader") else []
    if len(results) > CHECKS.most_cards:  # a table has no room for what each card would say
        scores = [result.working.setup.score for result in results]
        remarks += {f"Where +0 is shown, {score.basis}." for score in scores if score and score.basis}
    return Results(results, CHECKS, below=[Line(remark, "dim") for remark in remarks])


def tide(invocation: Invocation) -> Results:
    return Results([invocation.campaign().pools.tide(invocation.call)], views.TIDE)


COMMANDS: dict[str, Callable[[Invocation], Results]] = {
    "pool": status,
    "pool add": partial(change, Pools.add),
    "pool damage": partial(change, Pools.damage),
    "pool restore": partial(change, Pools.restore),
    "pool temp": partial(change, Pools.temp),
    "pool rest": partial(change, Pools.rest),
    "pool fear": partial(change, Pools.fear),
    "pool calm": partial(change, Pools.calm),
    "pool remove": partial(change, Pools.remove),
    "pool check": check,
    "pool tide": tide,
}
