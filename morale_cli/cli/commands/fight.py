"""`morale fight`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from morale_cli.cli import options, output
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.errors import MoraleError

if TYPE_CHECKING:
    from morale_cli.api.fight_turns import FightReport
    from morale_cli.api.fights import FightTracker

_MUSTER = (*options.FILES, *options.DICE)

Side = Annotated[str | None, typer.Option(metavar="S", help="Their side; the first is 'foes'.")]
Each = Annotated[bool, typer.Option("--each", help="Each creature checks alone.")]
Apart = Annotated[bool, typer.Option("--apart", help="They count only their own losses.")]
Some = Annotated[
    list[str] | None, options.words("[WHO]...", "goblin, 2 goblins, goblin#2-5, goblin all, or all.", "creatures")
]
Whole = Annotated[
    list[str] | None, options.words("[WHO]...", "Groups, creatures such as goblin#2, or all.", "creatures")
]
SomeAndPoints = Annotated[
    list[str], options.words("[WHO]... N", "goblin is the most hurt one. N may be dice.", "creatures")
]


def _play(invocation: Invocation, act: "Callable[[FightTracker], FightReport]") -> None:
    """Show what comes of a command, and then run any other that was typed at its question."""
    from morale_cli.cli.views.fight_reports import report_blocks
    from morale_cli.cli.views.rolls import CHECKS

    asker = invocation.asker
    try:
        report = act(invocation.campaign().fight)
    except (KeyboardInterrupt, MoraleError):
        if asker and (asker.events_shown or asker.checks_shown):
            output.note("Taken back: nothing has changed.")
        raise
    if not invocation.is_for_people:
        invocation.show(report.checks, CHECKS)
    elif asker:
        output.draw(report_blocks(report, asker.events_shown, asker.checks_shown))
    else:
        output.draw(report_blocks(report))
    if asker and asker.next_line:
        from morale_cli.cli.interpreter import Interpreter, table_for

        invocation.has_failed |= bool(Interpreter(invocation, table_for(invocation)).run_line(asker.next_line))


@command()
def main(invocation: Invocation) -> None:
    """Track a fight, and check when the rules say so.

    Alone, it shows everyone, with the checks that could come next.

    \b
    Examples:
      morale fight start 6 goblins
      morale fight kill
    """
    from morale_cli.cli.views import fight_table

    groups = invocation.campaign().fight.status()
    if groups and invocation.is_for_people:
        output.draw(fight_table.table(groups))
    else:
        invocation.show(groups, fight_table.GROUPS, otherwise="No fight yet: try 'fight start 6 goblins'.")


@main.command("start", "ruleset", *_MUSTER)
def start(
    invocation: Invocation,
    words: options.Groups = None,
    score: options.GroupScores = None,
    hp: options.GroupHitPoints = None,
    leader: options.Leaders = None,
    side: Side = None,
    each: Each = False,
    apart: Apart = False,
) -> None:
    """Start a fight.

    Situations that you give here last for the whole fight.
    A running fight is replaced, and 'morale undo' brings it back.

    \b
    Examples:
      morale fight start 8 wolves -r training -s in-pack
      morale fight start 8 goblins king=goblin --hp king=15 --leader king
      morale fight start 12 bandits vs 6 guards
    """
    settings = invocation.roll_settings()
    _play(
        invocation,
        lambda fight: fight.start(
            words or (), score=score, hp=hp, leader=leader, side=side, each=each, apart=apart, **settings
        ),
    )


@main.command("join", *_MUSTER)
def join(
    invocation: Invocation,
    words: options.Groups = None,
    score: options.GroupScores = None,
    hp: options.GroupHitPoints = None,
    leader: options.Leaders = None,
    side: Side = None,
    each: Each = False,
    apart: Apart = False,
) -> None:
    """Bring more groups, or retainers, into the fight.

    \b
    Examples:
      morale fight join 4 orcs
      morale fight join 6 militia --side party
    """
    settings = invocation.roll_settings()
    _play(
        invocation,
        lambda fight: fight.join(
            words or (), score=score, hp=hp, leader=leader, side=side, each=each, apart=apart, **settings
        ),
    )


@main.command("hit", *options.DICE)
def hit(
    invocation: Invocation,
    words: SomeAndPoints,
    half: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO", help="Those who saved, and take half.", autocompletion=options.completing("creatures")
        ),
    ] = None,
) -> None:
    """Deal damage to one creature, or to many at once.

    \b
    Examples:
      morale fight hit wolf 4
      morale fight hit goblin#2-5 6d6 --half goblin#3
    """
    _play(invocation, lambda fight: fight.hit(words, half=half, **invocation.roll_settings()))


@main.command("heal", *options.DICE)
def heal(invocation: Invocation, words: SomeAndPoints) -> None:
    """Heal, and put back on their feet; 0 wakes a sleeper.

    \b
    Example:
      morale fight heal troll 3
    """
    _play(invocation, lambda fight: fight.heal(words, **invocation.roll_settings()))


@main.command("kill", *options.DICE)
def kill(invocation: Invocation, words: Some = None) -> None:
    """Some are killed.

    \b
    Examples:
      morale fight kill 2 goblins
      morale fight kill leader --roll 9
    """
    _play(invocation, lambda fight: fight.kill(words or (), **invocation.roll_settings()))


@main.command("down", *options.DICE)
def down(invocation: Invocation, words: Some = None) -> None:
    """Some are asleep, held or disabled.

    \b
    Example:
      morale fight down goblin all
    """
    _play(invocation, lambda fight: fight.down(words or (), **invocation.roll_settings()))


@main.command("flee", *options.DICE)
def flee(invocation: Invocation, words: Some = None) -> None:
    """Some run away.

    \b
    Example:
      morale fight flee goblin
    """
    _play(invocation, lambda fight: fight.flee(words or (), **invocation.roll_settings()))


@main.command("event", *options.DICE)
def event(
    invocation: Invocation,
    words: Annotated[
        list[str],
        options.words(
            "ID[=N][,ID]... [GROUP]...", "Triggers or situations, for a whole side unless groups follow.", "events"
        ),
    ],
    side: Annotated[str | None, typer.Option(metavar="S", help="Else the first side.")] = None,
) -> None:
    """Call a trigger, or switch a situation on or off.

    \b
    Examples:
      morale fight event losing
      morale fight event with-king goblins
    """
    _play(invocation, lambda fight: fight.event(words, side=side, **invocation.roll_settings()))


@main.command("check", *options.DICE)
def check(invocation: Invocation, words: Whole = None) -> None:
    """Call a check now, for some or for everyone.

    \b
    Examples:
      morale fight check
      morale fight check goblins losing -1
    """
    _play(invocation, lambda fight: fight.check(words or (), **invocation.roll_settings()))


@main.command("hold", *options.DICE)
def hold(invocation: Invocation, words: Whole = None) -> None:
    """They fight on, whatever the dice said.

    \b
    Example:
      morale fight hold goblins
    """
    _play(invocation, lambda fight: fight.hold(words or (), **invocation.roll_settings()))


@main.command("break", *options.DICE)
def break_(invocation: Invocation, words: Whole = None) -> None:
    """They break, with no roll.

    \b
    Example:
      morale fight break goblin#2
    """
    _play(invocation, lambda fight: fight.break_(words or (), **invocation.roll_settings()))


@main.command("surrender", *options.DICE)
def surrender(invocation: Invocation, words: Whole = None) -> None:
    """They surrender, and become prisoners at the end.

    \b
    Example:
      morale fight surrender all
    """
    _play(invocation, lambda fight: fight.surrender(words or (), **invocation.roll_settings()))


@main.command("rally", *options.DICE)
def rally(invocation: Invocation, words: Whole = None) -> None:
    """The broken roll to come back.

    \b
    Example:
      morale fight rally
    """
    _play(invocation, lambda fight: fight.rally(words or (), **invocation.roll_settings()))


@main.command("why")
def why(invocation: Invocation, words: Whole = None) -> None:
    """Show the last check in full.

    \b
    Example:
      morale fight why
    """
    from morale_cli.cli.views.rolls import IN_FULL

    invocation.show(invocation.campaign().fight.why(words or ()), IN_FULL)


@main.command("save", is_free_text=True)
def save(
    invocation: Invocation, words: Annotated[list[str], options.words("NAME", "What to call the encounter.")]
) -> None:
    """Print the fight as an encounter file.

    \b
    Example:
      morale fight save D20
    """
    invocation.show_document(invocation.campaign().fight.save(" ".join(words)), "yaml")


@main.command("end")
def end(invocation: Invocation) -> None:
    """End the fight, and keep any prisoners.

    \b
    Example:
      morale fight end
    """
    _play(invocation, lambda fight: fight.end())
