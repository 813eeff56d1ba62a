"""The GM's own modifier on a roll, and the dice that a roll came to."""

from morale_cli.dice import Throw
from morale_cli.engine.rolls import Result
from morale_cli.engine.situations import Addend


def own_modifier(mod: int | None) -> tuple[Addend, ...]:
    """The GM's own modifier, as a part of a roll's arithmetic."""
    return (Addend("modifier", mod),) if mod else ()


def throws_of(result: Result) -> tuple[Throw, ...]:
    """The dice of a result: none, its roll, or its roll and the one that followed it."""
    if result.throw and result.follow_up:
        return result.throw, result.follow_up[0]
    return (result.throw,) if result.throw else ()
