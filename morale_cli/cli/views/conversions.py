"""The table of 2d6 scores and d20 bonuses."""

from collections.abc import Sequence

from morale_cli.api.conversions import Conversion
from morale_cli.cli.blocks import Line, Row, View
from morale_cli.cli.views import figures
from morale_cli.words import signed


def _on_2d6(pair: Conversion) -> dict[str, str]:
    return {"2d6 score": str(pair.score), "Holds on 2d6": figures.percent(pair.p_2d6, 2)}


def _on_d20(pair: Conversion) -> dict[str, str]:
    return {"d20 bonus": signed(pair.d20_bonus), "Holds on d20": figures.percent(pair.p_d20, 0)}


def heading(dc: int, mod: int) -> list[Line]:
    lines = [Line(f"2d6 at or under a score, and d20 + bonus against DC {dc}", "bold")]
    if mod:
        lines.append(Line(f"With a modifier of {signed(mod)}, applied first"))
    return [*lines, Line()]


def footnotes(pairs: Sequence[Conversion]) -> list[Line]:
    notes = []
    if any(pair.p_d20 == 1 for pair in pairs):
        notes.append("100% is 95% where a natural 1 always fails.")
    if any(pair.p_d20 == 0 for pair in pairs):
        notes.append("0% is 5% where a natural 20 always holds.")
    if any(pair.score in (2, 12) for pair in pairs):
        notes.append("In B/X, a score of 2 never fights and 12 never checks.")
    return [Line(note, "dim") for note in notes]


FROM_2D6: View[Conversion] = View(lambda pair: Row(_on_2d6(pair) | _on_d20(pair)))
FROM_D20: View[Conversion] = View(lambda pair: Row(_on_d20(pair) | _on_2d6(pair)))
