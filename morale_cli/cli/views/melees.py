"""Morale after a round of melee."""

from morale_cli.api.melees import MeleeResult
from morale_cli.cli.blocks import BAD, BAR, GOOD, Block, Line, Row, Table, View
from morale_cli.cli.views import figures


def _card(result: MeleeResult) -> list[Block]:
    melee = result.working
    assert melee.ruleset.melee is not None
    holds = result.outcome == next(id for id, band in melee.ruleset.melee.bands.items() if band.covers(0))
    colour = GOOD if holds else BAD
    who = "Each side" if holds else f"The side of {result.loser}"
    sums = ", ".join(f"{total} for {name}" for total, name in zip(result.totals, result.names, strict=True))
    gap = (
        f"a gap of {result.gap // 2}, doubled to {result.gap}"
        if melee.doubled and result.gap
        else f"a gap of {result.gap}"
    )
    rows = [
        Row(
            {
                "The lower side": band,
                "Chance": figures.percent(chance),
                BAR: figures.bar(chance) + ("  ◀" if band == result.outcome else ""),
            },
            colour if band == result.outcome else "",
        )
        for band, chance in result.odds.items()
    ]
    headline = Line(f"{who} {melee.text}", f"bold {colour}", f"rolled {melee.throw}" if melee.throw else "no roll")
    return [headline, Line(f"{melee.ruleset.title}: {sums}; {gap}"), Line(), Table(rows)]


def _row(result: MeleeResult) -> Row:
    totals = " to ".join(map(str, result.totals))
    return Row(
        {
            "Sides": " vs ".join(result.names),
            "Totals": totals,
            "Gap": str(result.gap),
            "Loser": result.loser or "",
            "Result": result.outcome,
        }
    )


MELEE: View[MeleeResult] = View(_row, _card)
