"""`morale pool`."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated

import typer
from msgspec.structs import replace

from morale_cli import limits
from morale_cli.campaign import pools
from morale_cli.campaign.model import Campaign, Change, Pool, find_all, require_new
from morale_cli.commands import options
from morale_cli.commands.command import command
from morale_cli.commands.session import Session
from morale_cli.rules.model import PoolRules, Ruleset
from morale_cli.ui.view import Line
from morale_cli.ui.views import pools as views
from morale_cli.words import number

DEFAULT_POOL_RULESET = "pool"

_SHARED = ("ruleset", "campaign")
_POOLS = options.completing("pools")
Name = Annotated[str, typer.Argument(metavar="NAME", help="Whose pool.", autocompletion=_POOLS)]
_NAMES = typer.Argument(metavar="NAME...", help="Whose pools.", autocompletion=_POOLS)
Amount = Annotated[int, typer.Argument(metavar="N", min=0, max=limits.NUMBER, help="Points of morale.")]


def _rules(session: Session) -> tuple[Ruleset, PoolRules]:
    """The ruleset in use if it has pools, and else the one that does."""
    ruleset = session.ruleset if session.ruleset.pool else session.catalog.named(DEFAULT_POOL_RULESET)
    assert ruleset.pool is not None
    return ruleset, ruleset.pool


def _show(session: Session, change: Change[Pool]) -> None:
    due = [f"{pool.name} must check: pool check" for pool in change.results if pool.check_due]
    above = [Line(change.summary, "bold"), *(Line(text, "red") for text in due[:1] if len(change.results) == 1)]
    session.show(change.results, views.view(_rules(session)[1]), above)


def _apply(session: Session, names: Sequence[str], what: str, change: Callable[[PoolRules, Pool], Pool]) -> None:
    rules = _rules(session)[1]
    _show(session, session.change(lambda c: pools.apply(c, names, what, lambda pool: change(rules, pool))))


@command(*_SHARED)
def main(session: Session) -> None:
    """Keep morale as a pool, like hit points.

    Alone, it shows every pool: what Terror would do now, and the damage that makes a check due.

    \b
    Examples:
      morale pool add Graven --cha 12
      morale pool damage Graven 1
    """
    kept = session.store.read().pools
    hint = "No pools yet: try 'morale pool add NAME --cha N'."
    session.show(kept, views.view(_rules(session)[1]), otherwise=hint)


@main.command("add", *_SHARED, *options.FILES)
def add(
    session: Session,
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME", help="A character, or a monster.", autocompletion=options.completing("monsters")
        ),
    ],
    cha: options.Charisma = None,
    level: Annotated[int, options.bounded(help="Its level.", least=0)] = 1,
    halfling: Annotated[bool, typer.Option("--halfling", help="It is a halfling.")] = False,
    bonus: Annotated[int, options.bounded(help="What other options add to its base.")] = 0,
    side: Annotated[str | None, typer.Option(metavar="S", help="Its side: party, or foes for a monster.")] = None,
    monster: Annotated[str | None, typer.Option(metavar="KIND", help="Take the Charisma from this monster.")] = None,
) -> None:
    """Give a creature a pool.

    \b
    Examples:
      morale pool add Graven --cha 12 --level 11
      morale pool add ogre
    """
    ruleset, rules = _rules(session)
    name = " ".join(words)
    side = side or ("party" if cha is not None else "foes")
    if cha is None:
        from morale_cli.commands.picking import Picker, UnknownMonster

        try:
            found = Picker(session, ruleset, lambda one: one.text("cha")).find(monster or name, having="cha")
        except UnknownMonster as error:
            raise UnknownMonster(f"give a --cha, or name a monster: {error}") from None
        if not isinstance(score := found.value("cha"), int):
            raise found.error("cha", "a pool needs a Charisma, and it has none; give a --cha")
        name, cha = name if monster else found.name, score
    base = pools.base_morale(rules, cha, level, halfling, bonus)
    pool = Pool(name, side, base, base)

    def step(campaign: Campaign) -> Change[Pool]:
        require_new(campaign.pools, pool.name, "pool")
        summary = f"{pool.name} has morale {number(base)}, from Charisma {cha}"
        return Change(replace(campaign, pools=(*campaign.pools, pool)), summary, [pool])

    _show(session, session.change(step))


@main.command("damage", *_SHARED)
def damage(session: Session, name: Name, amount: Amount) -> None:
    """Deal morale damage, to temporary morale first.

    \b
    Example:
      morale pool damage Graven 1
    """
    _apply(session, [name], f"Damage {amount}", lambda rules, pool: pools.damage(rules, pool, amount))


@main.command("restore", *_SHARED)
def restore(session: Session, name: Name, amount: Amount) -> None:
    """Restore morale, up to the base.

    \b
    Example:
      morale pool restore Graven 3
    """
    _apply(session, [name], f"Restore {amount}", lambda rules, pool: pools.restore(rules, pool, amount))


@main.command("temp", *_SHARED)
def temp(session: Session, name: Name, amount: Amount) -> None:
    """Grant temporary morale; the higher is kept.

    \b
    Example:
      morale pool temp Graven 2
    """
    _apply(session, [name], f"Temporary {amount}", lambda rules, pool: pools.grant_temporary(rules, pool, amount))


@main.command("rest", *_SHARED)
def rest(
    session: Session,
    names: Annotated[list[str] | None, _NAMES] = None,
    amount: Annotated[int | None, options.bounded("--restore", help="Resolve burned.", least=0)] = None,
    long: Annotated[bool, typer.Option("--long", help="A long rest: back to the base.")] = False,
) -> None:
    """Rest some, or all. Temporary morale is lost.

    \b
    Examples:
      morale pool rest Graven --restore 2
      morale pool rest --long
    """
    if long and amount is not None:
        raise typer.BadParameter("give --restore or --long, not both.")
    what, points = ("Long rest", None) if long else ("Short rest", amount or 0)
    _apply(session, names or (), what, lambda rules, pool: pools.rest(rules, pool, points))


@main.command("fear", *_SHARED)
def fear(
    session: Session,
    name: Name,
    kind: Annotated[pools.FearKind, typer.Option(metavar="terror|dread", help="The kind of fear.")],
    amount: Annotated[int, options.bounded("--damage", help="Morale damage, dealt first.", least=0)] = 0,
) -> None:
    """Strike a creature with Terror or Dread.

    \b
    Example:
      morale pool fear Graven --kind terror --damage 1
    """
    rules = _rules(session)[1]

    def step(campaign: Campaign) -> Change[Pool]:
        change = pools.apply(campaign, [name], kind.capitalize(), lambda pool: pools.damage(rules, pool, amount))
        (pool,) = change.results
        return replace(change, summary=f"{pool.name} {pools.fear_effect(rules, pool, kind)} ({change.summary})")

    _show(session, session.change(step))


@main.command("check", *_SHARED, *options.DICE)
def check(session: Session, names: Annotated[list[str], _NAMES]) -> None:
    """Roll a check on current and temporary morale.

    \b
    Example:
      morale pool check Graven
    """
    from morale_cli.commands import rolling
    from morale_cli.engine import rolls, situations
    from morale_cli.engine.scales import Score
    from morale_cli.ui.views.rolls import CHECK

    ruleset, rules = _rules(session)
    known = situations.offered(rules.check)

    @cache
    def conditions() -> rolling.Conditions:
        if rolling.should_ask(session):
            return rolling.ask(session, rolling.title(names), rules.check, known)[0]
        return rolling.given(session, known)

    def step(campaign: Campaign) -> Change[rolls.Result]:
        roller = rolling.roller(session, rules.check)
        results = [
            rolls.make_roll(pool.name, ruleset, rolls.prepare(rules.check, Score(pool.total), *conditions()), roller)
            for pool in find_all(campaign.pools, names, "pool")
        ]
        rolling.note_unused(session, roller)
        after = pools.apply(campaign, names, "", lambda pool: replace(pool, check_due=False)).campaign
        return Change(after, "; ".join(result.summary for result in results), results)

    session.show(session.change(step).results, CHECK)


@main.command("tide", "campaign")
def tide(
    session: Session,
    sides: Annotated[
        list[str] | None, typer.Argument(metavar="[SIDE SIDE]", help="Where there are more than two.")
    ] = None,
) -> None:
    """Show which side the Tide of Battle is with.

    \b
    Example:
      morale pool tide
    """
    session.show([pools.tide(session.store.read().pools, sides or ())], views.TIDE)


@main.command("remove", *_SHARED)
def remove(session: Session, names: Annotated[list[str], _NAMES]) -> None:
    """Remove pools.

    \b
    Example:
      morale pool remove Graven
    """
    _show(session, session.change(lambda campaign: pools.remove(campaign, names)))
