"""The thresholds through a fight: one monster's ladder, a sheet of many, or every ruleset."""

from functools import lru_cache

from morale_cli import dice
from morale_cli.engine.ladder import Ladder, Stage
from morale_cli.ui import figures
from morale_cli.ui.view import Block, Line, Record, Row, View
from morale_cli.ui.views import rolls
from morale_cli.words import signed


def record(ladder: Ladder) -> Record:
    assert ladder.plain.score is not None
    return {
        "name": ladder.who.monster.name,
        "ruleset": ladder.ruleset.name,
        **rolls.score_keys(ladder.plain.score),
        "source": ladder.who.monster.source,
        "dice": ladder.plain.rule.dice,
        "exempt": ladder.plain.exempt,
        **figures.threshold_keys(ladder.plain.chart),
        "stages": [_stage_keys(stage) for stage in ladder.stages],
        **figures.chance_keys("p_break", ladder.p_break),
    }


@lru_cache(maxsize=4096)
def _stage_keys(stage: Stage) -> Record:
    setup = stage.setup
    return {
        "trigger": stage.id,
        "modifier": setup.modifier,
        "target": setup.target if setup.rule.compare == "over" else None,
        **figures.threshold_keys(setup.chart),
    }


def card(ladder: Ladder) -> list[Block]:
    plain, monster = ladder.plain, ladder.who.monster
    chance = figures.percent(ladder.p_break)
    verdict = plain.exempt or f"breaks at some point: {chance}"
    lines: list[Block] = [
        Line(f"{monster.name} {verdict}", "bold", "" if plain.exempt else f"on {dice.parse(plain.rule.dice)}"),
        Line(rolls.arithmetic(ladder.ruleset, plain)),
    ]
    if text := rolls.provenance(plain.score, monster.source):
        lines.append(Line(text, "dim"))
    return lines if plain.exempt else [*lines, Line(), [_stage_row(stage) for stage in ladder.stages]]


def _stage_row(stage: Stage) -> Row:
    setup, chart = stage.setup, stage.setup.chart
    cells = {
        "When": stage.text,
        "Net": signed(setup.modifier),
        "DC": str(setup.target) if setup.rule.compare == "over" else "",
        "Breaks on": figures.threshold(chart),
        "Chance": figures.break_percent(chart) if chart.breaks_on else "",
        " ": figures.bar(1 - chart.p_hold, 12),
    }
    return Row(cells)


def row(ladder: Ladder) -> Row:
    stages = {s.text.capitalize(): figures.threshold(s.setup.chart) for s in ladder.stages}
    cells = {
        "Name": ladder.who.monster.name,
        "Score": rolls.score_text(ladder.plain) + rolls.footnote(ladder.plain.score)[:1],
        **stages,
        "Breaks": figures.percent(ladder.p_break),
        "From": rolls.book(ladder.who.monster.source),
    }
    return Row(cells, footnote=rolls.footnote(ladder.plain.score))


def compared_row(ladder: Ladder) -> Row:
    plain = ladder.plain
    cells = {
        "Ruleset": ladder.ruleset.name,
        "Score": rolls.score_text(plain) + rolls.footnote(plain.score)[:1],
        "Dice": str(dice.parse(plain.rule.dice)),
        "Breaks on": figures.threshold(plain.chart),
        "Chance": figures.break_percent(plain.chart),
        "Fight": figures.percent(ladder.p_break),
        "From": rolls.book(ladder.who.monster.source),
    }
    return Row(cells, footnote=rolls.footnote(plain.score))


ODDS = View(record, row, card)
COMPARED = View(record, compared_row)
