"""Morale pools, and the Tide of Battle."""

from morale_cli.api.pools import PoolStatus, Tide
from morale_cli.campaign import pools
from morale_cli.cli.output.blocks import BAD, BAR, Block, Line, Row, Table, View
from morale_cli.cli.views import figures
from morale_cli.cli.views.fight_table import tide_text
from morale_cli.fight.model import Pool
from morale_cli.words import number, signed

_BAR_WIDTH = 6
_MOST_TEMPORARY_SHOWN = 3


def _bar(pool: Pool) -> str:
    width = min(_BAR_WIDTH, max(0, pool.base))
    return figures.gauge(pool.current, pool.base, width) + "▒" * min(_MOST_TEMPORARY_SHOWN, pool.temporary)


def _check(status: PoolStatus) -> str:
    if status.pool.check_due:
        return "due now"
    return f"after {pools.damage_to_check(status.rules, status.pool)} damage"


def _row(status: PoolStatus) -> Row:
    pool, rules = status.pool, status.rules
    cells = {
        "Name": f"{status.name} (demoralized)" if pool.demoralized else status.name,
        "Side": pool.side,
        "Morale": f"{number(pool.current)}/{number(pool.base)}",
        BAR: _bar(pool),
        "Temp": signed(pool.temporary) if pool.temporary else "",
        "Bravery": "" if pool.bravery is None else signed(pool.bravery),
        "Terror / Dread": " / ".join(
            filter(None, [pools.fear_band(rules, pool, "terror"), pools.fear_band(rules, pool, "dread")])
        ),
        "Check": _check(status),
    }
    return Row(cells, BAD if pools.is_susceptible(rules, pool) else "")


def _tide_card(tide: Tide) -> list[Block]:
    rows = [Row({"Side": one.pool.side, "Highest": one.name, "Morale": number(one.pool.total)}) for one in tide.highest]
    return [Line(tide_text(tide.leading, tide.bonus), verdict=tide.leading or "even"), Line(), Table(rows)]


POOLS: View[PoolStatus] = View(_row)
TIDE: View[Tide] = View(
    lambda tide: Row({"Leading": tide.leading or "neither", "Tide": signed(tide.bonus)}), _tide_card
)
