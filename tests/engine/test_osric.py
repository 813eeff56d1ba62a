"""OSRIC's figures, which are not those of the first edition."""

import pytest
from conftest import pick

from morale_cli.rules.catalog import Catalog


@pytest.fixture
def osric(tmp_path):
    return Catalog(tmp_path).named("osric")


def test_every_hit_die_counts_and_extra_hit_points_do_not(quick):
    assert [quick.one(f"check 'Brute: HD {hd}' -r osric")["score"] for hd in ("8+1", "1", "1/2")] == [90, 55, 50]
    assert quick.one("check 'Brute: HD 8+1' -r adnd1e")["score"] == 86


def test_the_margins(quick):
    outcomes = [quick.one(f"check --score 40% -r osric --roll {roll}")["outcome"] for roll in (40, 41, 65, 66, 90, 91)]
    assert outcomes == ["holds", "withdraws", "withdraws", "flees", "flees", "surrenders"]


def test_the_modifiers_add_up(quick):
    values = {
        "friend-lost=2": -10, "quarter-lost": -5, "half-lost": -15, "fewer": -10, "outnumbered": -20, "leader-down": -25,
        "enemy-lost=3": 15, "enemy-quarter-lost": 5, "enemy-half-lost": 15, "outnumbers": 10,
    }  # fmt: skip
    assert {id: quick.one(f"check orc -r osric -s {id}")["modifier"] for id in values} == values
    assert quick.one(f"check orc -r osric -s {','.join(values)},leader-killed")["modifier"] == sum(values.values())


def test_two_passes_end_the_checks(quick):
    quick.ok("fight start 8 orcs -r osric")
    assert pick(quick.one("fight kill orc#1-2 --roll 1"), "modifier", "holds") == (-5, True)
    assert pick(quick.one("fight kill orc#3-4 --roll 1"), "modifier", "holds") == (-20, True)
    assert quick.rows("fight event superior-force") == []


def test_it_shares_the_reaction_and_the_charisma_table(osric, tmp_path):
    first = Catalog(tmp_path).named("adnd1e")

    def figures(rules):
        bands = {id: (band.min, band.max) for id, band in rules.reaction.bands.items()}
        return bands, rules.reaction.charisma, rules.loyalty.start, rules.loyalty.most

    assert figures(osric) == figures(first)


def test_what_lasts_with_a_retainer(osric):
    found = {}
    for situation in osric.loyalty.situations.values():
        if situation.lasts:
            found.setdefault(situation.groups[0], []).append(situation.value)
    assert found == {
        "status": [-20, -10, 10],
        "service": [-5, 5],
        "training": [-30, -20, -10, 10, 20, 30],
        "pay": [-20, -15, -10, -5, 5, 10],
        "treatment": [-20, -10, 10, 20],
        "discipline": [-10, 10],
        "employer-law": [10, -10],
        "employer-good": [5, -5],
    }


def test_years_of_service_count_up_to_25(quick):
    quick.ok("retainer add Pip --loyalty 50 -r osric")
    assert [quick.one(f"retainer loyalty Pip -s years={n} --roll 1")["modifier"] for n in (2, 9)] == [10, 25]
