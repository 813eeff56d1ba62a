"""The thresholds through a fight: one group's checks, a sheet of many, or one monster under every ruleset.

The table of 2d6 scores and d20 bonuses is here too.
"""

from collections.abc import Sequence

from morale_cli import dice
from morale_cli.api.odds import Odds
from morale_cli.cli.output.blocks import BAR, Block, Line, Row, Table, View
from morale_cli.cli.views import figures, rolls
from morale_cli.engine import scales
from morale_cli.engine.conversion import Conversion
from morale_cli.fight.odds import Stage
from morale_cli.words import signed

_BAR_WIDTH = 12
_LEADER_FALLS = "if a leader falls"


def headline(odds: Odds) -> Line:
    plain = odds.plain
    if plain.exempt:
        return Line(f"{odds.name} {plain.exempt}", verdict=plain.exempt)
    on_dice = f"on {dice.parse(plain.rule.dice)}"
    if not odds.outlook.stages:
        return Line(f"{odds.name} checks only if you call it", right=on_dice)
    chance = figures.percent(odds.p_break)
    return Line(f"{odds.name} breaks at some point: {chance}", right=on_dice, verdict=chance)


def _where(odds: Odds) -> str:
    return " ".join(dict.fromkeys(filter(None, [odds.encounter.name, odds.encounter.title]))) if odds.encounter else ""


def card(odds: Odds) -> list[Block]:
    plain = odds.plain
    lines: list[Block] = [headline(odds), Line(rolls.arithmetic(odds.ruleset, plain))]
    if text := rolls.provenance(plain.score, odds.subject.monster, odds.stand_in):
        lines.append(Line(text, "dim"))
    if odds.encounter:
        lines.insert(0, Line(_where(odds), "dim"))
    if plain.exempt:
        return lines
    rows = [_stage_row(stage, text) for text, stage in _stages(odds).items()]
    if odds.leader_falls:
        rows.append(_stage_row(odds.leader_falls, _LEADER_FALLS, "dim"))
    return [*lines, Line(), Table(rows)]


def _stages(odds: Odds) -> dict[str, Stage]:
    """Each check under its text. One that repeats, and so depends on the size of the band, is listed once."""
    found: dict[tuple[str, object], list[Stage]] = {}
    for stage in odds.stages:
        found.setdefault((stage.text, stage.setup.chart.breaks_on), []).append(stage)
    texts: dict[str, Stage] = {}
    for (text, _), stages in found.items():
        if len(stages) > 1:
            text = f"{text} ({len(stages)} in a band of {odds.outlook.count})"
        texts[f"{text}, later" if text in texts else text] = stages[0]
    return texts


def _stage_row(stage: Stage, text: str, style: str = "") -> Row:
    setup, chart = stage.setup, stage.setup.chart
    cells = {
        "When": text,
        "Net": signed(setup.modifier),
        "DC": str(setup.target) if setup.rule.compare == "over" else "",
        "Breaks on": figures.threshold(chart),
        "Chance to break": figures.break_percent(chart) if chart.breaks_on else "",
        BAR: figures.bar(1 - chart.p_hold, _BAR_WIDTH),
    }
    return Row(cells, style)


def _score(odds: Odds) -> tuple[str, str]:
    footnote = figures.footnote(odds.plain.score, odds.stand_in)
    return figures.score_text(odds.plain) + footnote[:1], footnote


def _row_in_a_room(odds: Odds) -> Row:
    """Rooms differ in what calls for a check, so the checks share one column."""
    score, footnote = _score(odds)
    checks = dict.fromkeys(f"{stage.text} {figures.threshold(stage.setup.chart)}" for stage in odds.stages)
    cells = {
        "Where": _where(odds),
        "Name": f"{odds.outlook.count} × {odds.name}",
        "Score": score,
        "Breaks on": odds.plain.exempt or ", ".join(checks),
        "Chance": figures.percent(odds.p_break),
    }
    return Row(cells, footnote=footnote, verdict="Chance")


def row(odds: Odds) -> Row:
    if odds.encounter:
        return _row_in_a_room(odds)
    score, footnote = _score(odds)
    cells = {"Name": odds.name, "Score": score}
    for stage in odds.stages:
        cells.setdefault(stage.text.capitalize(), figures.threshold(stage.setup.chart))
    cells["Chance to break"] = figures.percent(odds.p_break)
    if odds.leader_falls:
        cells[_LEADER_FALLS.capitalize()] = figures.threshold(odds.leader_falls.setup.chart)
    cells["From"] = odds.subject.monster.book or ""
    return Row(cells, footnote=footnote, verdict="Chance to break")


def compared_row(odds: Odds) -> Row:
    score, footnote = _score(odds)
    cells = {
        "Ruleset": odds.ruleset.name,
        "Score": score,
        "Dice": str(dice.parse(odds.plain.rule.dice)),
        "Breaks on": figures.threshold(odds.plain.chart),
        "At one check": figures.break_percent(odds.plain.chart),
        "In a fight": figures.percent(odds.p_break),
        "From": odds.subject.monster.book or "",
    }
    return Row(cells, footnote=footnote)


def key_to_comparison(compared: list[Odds]) -> Line:
    situations = {one.ruleset.name: scales.morale_of(one.ruleset).score.compare_at for one in compared}
    exceptions = "; ".join(f"{name} at {', '.join(ids)}" for name, ids in situations.items() if ids)
    return Line(f"Chances are of breaking: at one check ({exceptions}), and at any check of a lost fight.", "dim")


ODDS: View[Odds] = View(row, card, line=headline)
COMPARED: View[Odds] = View(compared_row)


def _on_2d6(pair: Conversion) -> dict[str, str]:
    return {"2d6 score": str(pair.score), "Holds on 2d6": figures.percent(pair.p_2d6, 2)}


def _on_d20(pair: Conversion) -> dict[str, str]:
    return {"d20 bonus": signed(pair.d20_bonus), "Holds on d20": figures.percent(pair.p_d20, 0)}


def conversion_heading(pair: Conversion) -> list[Line]:
    lines = [Line(f"2d6 at or under a score, and d20 + bonus against DC {pair.dc}")]
    if pair.modifier:
        lines.append(Line(f"With a modifier of {signed(pair.modifier)}, applied first"))
    return [*lines, Line()]


def conversion_footnotes(pairs: Sequence[Conversion]) -> list[Line]:
    notes = []
    if any(pair.p_d20 == 1 for pair in pairs):
        notes.append("100% is 95% where a natural 1 always fails.")
    if any(pair.p_d20 == 0 for pair in pairs):
        notes.append("0% is 5% where a natural 20 always holds.")
    if any(pair.score in (2, 12) for pair in pairs):
        notes.append("In B/X, a score of 2 never fights and 12 never checks.")
    return [Line(note, "dim") for note in notes]


FROM_2D6: View[Conversion] = View(lambda pair: Row(_on_2d6(pair) | _on_d20(pair), verdict="d20 bonus"))
FROM_D20: View[Conversion] = View(lambda pair: Row(_on_d20(pair) | _on_2d6(pair), verdict="2d6 score"))
