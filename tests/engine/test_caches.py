"""The engine's few caches change no answer."""

import sys

import pytest
from conftest import ROOT

from morale_cli.cli.views import figures
from morale_cli.engine import chart, conversion, formula, rolls, rows

CACHED = [
    rolls.prepare,
    chart.chart,
    conversion._convert_number,
    rows.threshold_keys,
    figures.threshold,
    figures.break_percent,
]


@pytest.mark.parametrize(
    "line", ["check -r cairn --format json", "check -r d20 half-lost --format markdown", "odds --format json"]
)
def test_the_answers_are_the_same_without_them(quick, monkeypatch, line):
    line = f"{line} -f {ROOT / 'monsters' / 'bx.yaml'} --seed 1"
    with_them = quick(line)
    for module in [module for name, module in sys.modules.items() if name.startswith("morale_cli.")]:
        for name, value in list(vars(module).items()):
            if any(value is cached for cached in CACHED):
                monkeypatch.setattr(module, name, value.__wrapped__)
    assert quick(line) == with_them
    assert len(with_them.out.splitlines()) > 200


@pytest.mark.parametrize("ruleset", ["d20", "dcc", "adnd1e"])
def test_a_formula_gives_the_same_without_remembering_its_terms(quick, monkeypatch, ruleset):
    line = f"monsters list -r {ruleset} -f {ROOT / 'monsters'} --format json"
    remembering = quick.ok(line).rows
    monkeypatch.setattr(formula, "_points_for", formula._points_for.__wrapped__)
    assert quick.ok(line).rows == remembering
    assert sum(row["score_from"] == "formula" for row in remembering) > 500
