"""`morale roll`."""

from typing import Annotated

from morale_cli.api.other_rolls import DiceResult, roll_each
from morale_cli.api.results import RollResult
from morale_cli.cli import options
from morale_cli.cli.blocks import Block, Line, Row, View
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views import rolls


@command("ruleset", *options.FILES, *options.DICE)
def main(
    invocation: Invocation,
    words: Annotated[
        list[str], options.words("DICE... | NAME [MONSTER]...", "Dice, or a roll that the ruleset defines.", "rolls")
    ],
    score: Annotated[int | None, options.bounded("--score", help="The score for a named roll.")] = None,
) -> None:
    """Throw dice, or make one of the ruleset's own rolls.

    \b
    Examples:
      morale roll 2d6+1
      morale roll instinct --score 4 -r wwn
    """
    results = roll_each(words, score=score, **invocation.roll_settings())
    invocation.show(invocation.logged(results), View(_row, _card, most_cards=2))


def _faces(result: DiceResult) -> str:
    return "+".join(map(str, result.throw.faces))


def _row(result: DiceResult | RollResult) -> Row:
    if isinstance(result, RollResult):
        return rolls.row(result)
    return Row({"Dice": result.text, "Total": str(result.total), "Faces": _faces(result)})


def _card(result: DiceResult | RollResult) -> list[Block]:
    if isinstance(result, RollResult):
        return rolls.card(result)
    faces = "" if _faces(result) == str(result.total) else f" ({_faces(result)})"
    return [Line(f"{result.text}: {result.total}{faces}", "bold")]
