"""Wandering tables, whether they are written in a file of encounters or printed in a room key."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from morale_cli import dice
from morale_cli.bestiary.model import Encounter, GroupSpec, TableRow, WanderingTable
from morale_cli.errors import Fault, MoraleError
from morale_cli.words import plain_dashes

FindEncounter = Callable[[str], Encounter | None]


def span_of(text: str) -> tuple[int, int] | None:
    """Read the totals that a row is for: `7`, `2-6`, or `91-00` on percentile dice."""
    span = re.fullmatch(r"([0-9]{1,4})(?: ?(?:-|to) ?([0-9]{1,4}))?", plain_dashes(text.strip()))
    if not span:
        return None
    low, high = (100 if end == "00" else int(end) for end in (span[1], span[2] or span[1]))
    return low, high


def table_of(typed_dice: str | None, rows: Sequence[TableRow]) -> WanderingTable:
    """Make a table, or raise if some total has no row or two. With no dice, it takes those that fit its rows."""
    if not rows:
        raise MoraleError("it has no rows; list them, as in [2d4 skeletons, 1d3 ghouls]")
    rows = sorted(rows, key=lambda row: row.low)
    thrown = dice.parse(typed_dice or dice.spanning(rows[0].low, max(row.high for row in rows)))
    if thrown.times != 1:
        raise MoraleError(f"'{thrown}' skips totals; give the table plain dice, such as 2d6")
    lowest, highest = thrown.total(thrown.count), thrown.total(thrown.count * thrown.sides)
    expected = lowest
    for row in rows:
        if not lowest <= row.low <= row.high <= highest:
            raise MoraleError(f"{thrown} shows {lowest} to {highest}, and there is a row for {row.low}-{row.high}")
        if row.low < expected:
            raise MoraleError(f"there are two rows for {row.low}; keep one")
        if row.low > expected:
            break
        expected = row.high + 1
    if expected <= highest:
        raise MoraleError(f"there is no row for {expected}, which {thrown} can show")
    return WanderingTable(str(thrown), tuple(rows))


def rolled_on(table: Encounter, total: int, find_encounter: FindEncounter) -> Encounter:
    """Give who comes for a total of a table's dice. A row may name an encounter, or another table to roll on."""
    assert table.table is not None
    row = next(row for row in table.table.rows if row.low <= total <= row.high)
    if table.problem:
        raise MoraleError(table.problem)
    if not row.groups:
        raise Fault(table.source, table.line, f"{total} is no monster: {row.text}", table.name)
    groups: list[GroupSpec] = []
    for group in row.groups:
        named = find_encounter(group.words) if group.words else None
        if named is None:
            groups.append(group)
        elif len(row.groups) == 1:
            return replace(named, faction=named.faction or table.faction)
        else:
            raise Fault(table.source, group.line, f"'{group.words}' needs a row to itself", table.name)
    return replace(table, groups=tuple(groups), table=None, title=row.totals)


def fights_of(encounter: Encounter, find_encounter: FindEncounter) -> list[Encounter | MoraleError]:
    """List each fight that an encounter can be: itself, or what each row of its table gives, short of another table."""
    if encounter.table is None or encounter.problem:
        return [replace(encounter, table=None)]
    found: list[Encounter | MoraleError] = []
    for row in filter(lambda row: row.groups, encounter.table.rows):
        try:
            fight = rolled_on(encounter, row.low, find_encounter)
        except MoraleError as error:
            found.append(error)
        else:
            found += [] if fight.table else [fight]
    return found
