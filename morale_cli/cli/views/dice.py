"""Plain dice, and morale after a round of melee."""

from morale_cli.api.results import RollResult
from morale_cli.api.rolls import DiceResult
from morale_cli.cli.output.blocks import BAD, BAR, GOOD, Block, Line, Row, Table, View
from morale_cli.cli.views import figures, rolls
from morale_cli.engine.melee import MeleeResult


def _faces(result: DiceResult) -> str:
    return "+".join(map(str, result.throw.faces))


def _dice_row(result: DiceResult | RollResult) -> Row:
    if isinstance(result, RollResult):
        return rolls.row(result)
    return Row({"Dice": result.text, "Total": str(result.total), "Faces": _faces(result)})


def _dice_card(result: DiceResult | RollResult) -> list[Block]:
    if isinstance(result, RollResult):
        return rolls.card(result)
    return [_dice_line(result)]


def _dice_line(result: DiceResult | RollResult) -> Line:
    if isinstance(result, RollResult):
        return rolls.line(result)
    faces = "" if _faces(result) == str(result.total) else f" ({_faces(result)})"
    return Line(f"{result.text}: {result.total}{faces}", verdict=f" {result.total}")


def _melee_line(melee: MeleeResult) -> Line:
    assert melee.ruleset.melee is not None
    holds = melee.outcome == next(id for id, band in melee.ruleset.melee.bands.items() if band.covers(0))
    who = "Each side" if holds else f"The side of {melee.loser}"
    rolled = f"rolled {melee.throw}" if melee.throw else "no roll"
    return Line(f"{who} {melee.text}", GOOD if holds else BAD, rolled, verdict=melee.text)


def _melee_card(melee: MeleeResult) -> list[Block]:
    headline = _melee_line(melee)
    sums = ", ".join(f"{total} for {name}" for total, name in zip(melee.totals, melee.names, strict=True))
    gap = (
        f"a gap of {melee.gap // 2}, doubled to {melee.gap}" if melee.doubled and melee.gap else f"a gap of {melee.gap}"
    )
    rows = [
        Row(
            {
                "The lower side": band,
                "Chance": figures.percent(chance),
                BAR: figures.bar(chance) + ("  ◀" if band == melee.outcome else ""),
            },
            headline.style if band == melee.outcome else "",
        )
        for band, chance in melee.odds.items()
    ]
    return [headline, Line(f"{melee.ruleset.title}: {sums}; {gap}"), Line(), Table(rows)]


def _melee_row(melee: MeleeResult) -> Row:
    totals = " to ".join(map(str, melee.totals))
    return Row(
        {
            "Sides": " vs ".join(melee.names),
            "Totals": totals,
            "Gap": str(melee.gap),
            "Loser": melee.loser or "",
            "Result": melee.outcome,
        }
    )


def _melee_for_players(melee: MeleeResult) -> Row:
    return Row({"Sides": " vs ".join(melee.names), "Result": _melee_line(melee).text, "Roll": str(melee.throw or "")})


def _dice_for_players(result: DiceResult | RollResult) -> Row:
    return rolls.for_players(result) if isinstance(result, RollResult) else _dice_row(result)


MELEE: View[MeleeResult] = View(_melee_row, _melee_card, line=_melee_line, for_players=_melee_for_players)
DICE: View[DiceResult | RollResult] = View(
    _dice_row, _dice_card, most_cards=2, line=_dice_line, for_players=_dice_for_players
)
