"""`morale pool`."""

from typing import Annotated

import typer

from morale_cli.api.pool_status import PoolReport
from morale_cli.campaign.pools import FearKind
from morale_cli.cli import options
from morale_cli.cli.blocks import Line
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views import pools as views
from morale_cli.cli.views.log import event_lines
from morale_cli.errors import UsageError
from morale_cli.grammar.tokens import integer, is_number

WhoAndPoints = Annotated[list[str], options.words("WHO N", "Names, a side or all, and then the points.", "pools")]
Whoever = Annotated[list[str] | None, options.words("[WHO]...", "Names or a side; else everyone.", "pools")]
Bravery = Annotated[int | None, options.bounded("--bravery", help="Its bonus on the check.")]


def _show(invocation: Invocation, report: PoolReport) -> None:
    above = event_lines(report.events)
    if due := [status.name for status in report.pools if status.pool.check_due]:
        above.append(Line(f"{', '.join(due)} must check: pool check", "red"))
    invocation.show(report.pools, views.POOLS, above=above)


def _who_and_points(words: list[str]) -> tuple[list[str], int]:
    *who, points = words
    if not is_number(points):
        raise UsageError("give the points last, with no sign, as in 'Graven 1'")
    return who, integer(points)


@command("ruleset")
def main(invocation: Invocation) -> None:
    """Keep morale as a pool, like hit points.

    Alone, it shows every pool: what Terror and Dread would do now, and the damage that makes a check due.

    \b
    Examples:
      morale pool add Graven --cha 12
      morale pool damage Graven 1
    """
    invocation.show(
        invocation.campaign().pools.status(), views.POOLS, otherwise="No pools yet: try 'pool add NAME cha N'."
    )


@main.command("add", "ruleset", *options.FILES)
def add(
    invocation: Invocation,
    words: Annotated[
        list[str], options.words("[COUNT] NAME", "One of the party, someone new, or a monster.", "groups")
    ],
    cha: options.Charisma = None,
    level: options.Level = None,
    halfling: Annotated[bool, typer.Option("--halfling", help="It is a halfling.")] = False,
    bonus: Annotated[int, options.bounded(help="What other options add to its base.")] = 0,
    bravery: Bravery = None,
    side: Annotated[str | None, typer.Option(metavar="S", help="Its side: party, or foes for a monster.")] = None,
    monster: Annotated[str | None, typer.Option(metavar="KIND", help="Take the Charisma from this monster.")] = None,
) -> None:
    """Give a creature a pool.

    \b
    Examples:
      morale pool add Graven --cha 12 --level 11
      morale pool add 4 goblins
    """
    pools = invocation.campaign().pools
    _show(
        invocation,
        pools.add(
            words, cha=cha, level=level, halfling=halfling, bonus=bonus, bravery=bravery, side=side, monster=monster
        ),
    )


@main.command("damage", "ruleset")
def damage(invocation: Invocation, words: WhoAndPoints) -> None:
    """Deal morale damage, to temporary morale first.

    \b
    Examples:
      morale pool damage Graven 1
      morale pool damage all 1
    """
    _show(invocation, invocation.campaign().pools.damage(*_who_and_points(words)))


@main.command("restore", "ruleset")
def restore(invocation: Invocation, words: WhoAndPoints) -> None:
    """Restore morale, up to the base.

    \b
    Example:
      morale pool restore Graven 3
    """
    _show(invocation, invocation.campaign().pools.restore(*_who_and_points(words)))


@main.command("temp", "ruleset")
def temp(invocation: Invocation, words: WhoAndPoints) -> None:
    """Grant temporary morale; the higher is kept.

    \b
    Example:
      morale pool temp Graven 2
    """
    _show(invocation, invocation.campaign().pools.temp(*_who_and_points(words)))


@main.command("rest", "ruleset")
def rest(
    invocation: Invocation,
    words: Whoever = None,
    amount: Annotated[int | None, options.bounded("--restore", help="Resolve burned.", least=0)] = None,
    long: Annotated[bool, typer.Option("--long", help="A long rest: back to the base.")] = False,
) -> None:
    """Rest some, or all. Temporary morale is lost.

    \b
    Examples:
      morale pool rest Graven --restore 2
      morale pool rest --long
    """
    _show(invocation, invocation.campaign().pools.rest(words or (), restore=amount, long=long))


@main.command("fear", "ruleset")
def fear(
    invocation: Invocation,
    words: Annotated[list[str], options.words("WHO...", "Names, a side or all.", "pools")],
    kind: Annotated[FearKind, typer.Option(metavar="terror|dread", help="The kind of fear.")],
    amount: Annotated[int, options.bounded("--damage", help="Morale damage, dealt first.", least=0)] = 0,
) -> None:
    """Strike with Terror or Dread.

    \b
    Example:
      morale pool fear party --kind terror --damage 1
    """
    _show(invocation, invocation.campaign().pools.fear(words, kind, damage=amount))


@main.command("check", "ruleset", *options.DICE)
def check(
    invocation: Invocation,
    words: Annotated[list[str] | None, options.words("[WHO]...", "Else those for whom it is due.", "pools")] = None,
    bravery: Bravery = None,
    leader: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Who makes one check for their side.", autocompletion=options.completing("pools")
        ),
    ] = None,
) -> None:
    """Roll Bravery and the Tide, or be demoralized.

    \b
    Examples:
      morale pool check Graven --bravery 6
      morale pool check --leader Graven
    """
    from morale_cli.cli.views.rolls import CHECKS

    results = invocation.campaign().pools.check(
        words or (), bravery=bravery, leader=leader, **invocation.roll_settings()
    )
    remarks = ["That one check is for the whole side."] if leader else []
    if len(results) > CHECKS.most_cards:  # a table has no room for what each card would say
        remarks += {
            f"Where +0 is shown, {score.basis}."
            for one in results
            if (score := one.working.setup.score) and score.basis
        }
    invocation.show(results, CHECKS, below=[Line(remark, "dim") for remark in remarks])


@main.command("calm", "ruleset")
def calm(invocation: Invocation, words: Whoever = None) -> None:
    """The threat is gone: they are demoralized no more.

    \b
    Example:
      morale pool calm party
    """
    _show(invocation, invocation.campaign().pools.calm(words or ()))


@main.command("tide")
def tide(
    invocation: Invocation,
    words: Annotated[list[str] | None, options.words("[SIDE SIDE]", "Where there are more than two.")] = None,
) -> None:
    """Show which side the Tide of Battle is with.

    \b
    Example:
      morale pool tide
    """
    invocation.show([invocation.campaign().pools.tide(words or ())], views.TIDE)


@main.command("remove", "ruleset")
def remove(
    invocation: Invocation, words: Annotated[list[str], options.words("WHO...", "Whole names, a side or all.", "pools")]
) -> None:
    """Remove pools.

    \b
    Example:
      morale pool remove Graven
    """
    _show(invocation, invocation.campaign().pools.remove(words))
