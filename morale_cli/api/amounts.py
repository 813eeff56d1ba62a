"""The points of a command that deals damage or heals."""

from morale_cli import dice, limits
from morale_cli.api.context import Context
from morale_cli.campaign.events import DiceThrown, Event
from morale_cli.dice import Roller
from morale_cli.errors import UsageError
from morale_cli.grammar.requests import Request
from morale_cli.grammar.tokens import integer, is_number, worked_out


def points_of(context: Context, request: Request) -> tuple[int, list[Event]]:
    """Give a request's `amount`, which may be a sum or dice, with the throw of any dice for the log."""
    typed = str(request.options["amount"])
    amount = worked_out(typed)
    if amount is None:
        raise UsageError(f"'{typed}' is not a number of points, from 0 to {limits.NUMBER:,}, or dice")
    if is_number(amount):
        return integer(amount), []
    thrown = Roller(seed=context.dice_seed + 1).throw(dice.parse(amount))  # not the dice of the checks
    return max(0, thrown.total), [DiceThrown(str(dice.parse(amount)), str(thrown))]
