"""The thresholds through a fight: one group's checks, a sheet of many, or one monster under every ruleset."""

from morale_cli import dice
from morale_cli.api.odds_result import Odds
from morale_cli.campaign.fight.fight_odds import Stage
from morale_cli.cli.blocks import BAR, Block, Line, Row, Table, View
from morale_cli.cli.views import figures, rolls
from morale_cli.engine import scales
from morale_cli.words import signed

_BAR_WIDTH = 12
_LEADER_FALLS = "if a leader falls"


def card(odds: Odds) -> list[Block]:
    plain = odds.plain
    if plain.exempt:
        headline = Line(f"{odds.name} {plain.exempt}", "bold")
    elif not odds.outlook.stages:
        headline = Line(f"{odds.name} checks only if you call it", "bold", f"on {dice.parse(plain.rule.dice)}")
    else:
        headline = Line(
            f"{odds.name} breaks at some point: {figures.percent(odds.p_break)}",
            "bold",
            f"on {dice.parse(plain.rule.dice)}",
        )
    lines: list[Block] = [headline, Line(rolls.arithmetic(odds.ruleset, plain))]
    if text := rolls.provenance(plain.score, odds.subject.monster.source, odds.stand_in):
        lines.append(Line(text, "dim"))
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


def row(odds: Odds) -> Row:
    score, footnote = _score(odds)
    cells = {"Name": odds.name, "Score": score}
    for stage in odds.stages:
        cells.setdefault(stage.text.capitalize(), figures.threshold(stage.setup.chart))
    cells["Chance to break"] = figures.percent(odds.p_break)
    if odds.leader_falls:
        cells[_LEADER_FALLS.capitalize()] = figures.threshold(odds.leader_falls.setup.chart)
    cells["From"] = figures.book(odds.subject.monster.source)
    return Row(cells, footnote=footnote)


def compared_row(odds: Odds) -> Row:
    score, footnote = _score(odds)
    cells = {
        "Ruleset": odds.ruleset.name,
        "Score": score,
        "Dice": str(dice.parse(odds.plain.rule.dice)),
        "Breaks on": figures.threshold(odds.plain.chart),
        "At one check": figures.break_percent(odds.plain.chart),
        "In a fight": figures.percent(odds.p_break),
        "From": figures.book(odds.subject.monster.source),
    }
    return Row(cells, footnote=footnote)


def key_to_comparison(compared: list[Odds]) -> Line:
    situations = {one.ruleset.name: scales.morale_of(one.ruleset).score.compare_at for one in compared}
    exceptions = "; ".join(f"{name} at {', '.join(ids)}" for name, ids in situations.items() if ids)
    return Line(f"Chances are of breaking: at one check ({exceptions}), and at any check of a lost fight.", "dim")


ODDS: View[Odds] = View(row, card)
COMPARED: View[Odds] = View(compared_row)
