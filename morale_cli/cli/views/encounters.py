"""A parley, a wandering band, and the factions."""

from typing import TYPE_CHECKING

from morale_cli.campaign.narration import sighting
from morale_cli.cli.output.blocks import NEUTRAL, Block, Line, Row, View
from morale_cli.cli.views import rolls
from morale_cli.words import answer_in, signed

if TYPE_CHECKING:
    from morale_cli.api.factions import FactionInfo
    from morale_cli.api.parleys import ParleyResult
    from morale_cli.api.wandering import WanderResult


def _dice(result: "ParleyResult") -> str:
    """`rolled 8; bribe +1`, or a player's own total."""
    if result.skill:
        return f"{result.skill.title()} {result.roll}{f' against {result.needed}' if result.needed else ''}"
    parts = ", ".join(map(str, result.working.setup.parts))
    return "; ".join(filter(None, [rolls.dice_text(result.working), parts]))


def _is_change(result: "ParleyResult") -> bool:
    return result.before is not None and result.roll is not None and result.needed is None


def _exchange_line(result: "ParleyResult") -> Line:
    name = rolls.name_with_count(result)
    if not _is_change(result):
        return Line(f"{name} {result.text}", NEUTRAL, _dice(result), answer_in(result.text))
    change = f"still {result.outcome}" if result.before == result.outcome else f"{result.before} → {result.outcome}"
    return Line(f"{name}: {change} (exchange {result.exchange})", NEUTRAL, _dice(result), f" {change.split()[-1]}")


def _parley_card(result: "ParleyResult") -> list[Block]:
    """The first roll is shown as any reaction is. What follows it takes one line."""
    is_first_roll = result.before is None and result.roll is not None and not result.skill
    if is_first_roll:
        return rolls.card(result)
    remarks = [result.remark]
    if result.carries is None and result.roll is not None and not result.skill:
        remarks.append("That settles it.")
    return [_exchange_line(result), *(Line(text, "dim") for text in remarks if text)]


def _parley_row(result: "ParleyResult") -> Row:
    cells = {
        "Name": rolls.name_with_count(result),
        "Was": result.before or "",
        "Result": (result.outcome if result.needed is None else None) or answer_in(result.text),
        "Roll": "–" if result.roll is None else str(result.roll),
        "Net": signed(result.modifier) if result.modifier else "",
        "Exchange": str(result.exchange) if result.exchange > 1 else "",
    }
    return Row(cells, verdict="Result")


def _parley_line(result: "ParleyResult") -> Line:
    return rolls.line(result) if result.before is None and not result.skill else _exchange_line(result)


def _parley_for_players(result: "ParleyResult") -> Row:
    return Row({"Name": rolls.name_with_count(result), "Result": answer_in(result.text)})


def _wander_card(result: "WanderResult") -> list[Block]:
    rolled = "" if result.roll is None else f"rolled {result.roll}"
    if result.modifier:
        rolled += f" {signed(result.modifier)}"
    return [
        Line(sighting(result.sighting), right=f"{result.table}: {result.table_roll}"),
        Line(f"{result.name} {result.text}", NEUTRAL, rolled, answer_in(result.text)),
    ]


def _wander_for_players(result: "WanderResult") -> Row:
    return Row({"Who": sighting(result.sighting), "Result": answer_in(result.text)})


def _wander_row(result: "WanderResult") -> Row:
    cells = {"Table": result.table, **_wander_for_players(result).cells, "Roll": _dice(result)}
    return Row(cells, verdict="Result")


def _faction_row(faction: "FactionInfo") -> Row:
    return Row({"Faction": faction.name, "Regard": signed(faction.modifier), "Reasons": "; ".join(faction.reasons)})


PARLEY: "View[ParleyResult]" = View(_parley_row, _parley_card, line=_parley_line, for_players=_parley_for_players)
WANDER: "View[WanderResult]" = View(_wander_row, _wander_card, for_players=_wander_for_players)
FACTIONS: "View[FactionInfo]" = View(_faction_row)
