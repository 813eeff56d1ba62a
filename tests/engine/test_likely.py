"""What the broken are likely to do, from the margin of the roll that broke them."""

import pytest
from conftest import write

ON_2D6 = [None, "withdraws", "flees", "flees", "surrenders", "surrenders"]
ON_D20 = [None, *["withdraws"] * 3, *["flees"] * 5, "surrenders", "surrenders"]


@pytest.mark.parametrize(
    ("flags", "last_to_hold", "step", "expected"),
    [
        *((f"--score 7 -r {name}", 7, 1, ON_2D6) for name in ("bx", "bfrpg", "knave", "wwn", "dolmenwood")),
        ("--score 7 -s losing", 6, 1, ON_2D6),
        ("--score 8 -r training", 7, 1, ON_2D6),
        ("--score 7 -r training-ties-hold", 7, 1, ON_2D6),
        *((f"--score 9 -r {name}", 9, 1, ON_D20) for name in ("adnd2e", "cairn", "mausritter")),
        *((f"--score -4 -r {name}", 14, -1, ON_D20) for name in ("d20", "5e", "5e-2024")),
        ("--score +0 -r shadowdark", 15, -1, ON_D20),
        ("--score -2 -r dcc", 13, -1, ON_D20),
        ("--score -25 -r d20", 20, -1, ON_D20),  # only a natural 20 holds
    ],
)
def test_the_margin_says_what_is_likely(quick, flags, last_to_hold, step, expected):
    rolls = [last_to_hold + step * margin for margin in range(len(expected))]
    assert [quick.one(f"check {flags} --roll {roll}")["likely"] for roll in rolls] == expected


@pytest.mark.parametrize(
    ("line", "likely"),
    [
        ("goblin roll 12", "surrenders"),
        ("wolf roll 12", "panics"),
        ("owlbear -r d20 -9 roll 2", "panics"),
        ("wolf roll 7", "withdraws"),
        ("--score +20 -r d20 roll 1", "withdraws"),  # a 2 would have held
        ("--score 3 -2 roll 2", "withdraws"),  # nothing holds, and a 1 would have
        ("--score 2", None),
        ("goblin -r training siege half-lost roll 12", None),
        ("goblin -r adnd1e roll 100", None),
        ("goblin -r osric roll 100", None),
        ("goblin -r acks roll 2", None),
        ("goblin -r dying-sun roll 2", None),
        ("goblin -r mork-borg roll 12", None),
        ("peasants -r chainmail roll 2", None),
    ],
)
def test_minds_and_rules_with_results_of_their_own(quick, line, likely):
    assert quick.one(f"check {line}")["likely"] == likely


def test_it_is_shown(quick):
    assert "Likely: withdraws in order" in quick.ok("check goblin roll 8").out
    assert quick.ok("check goblin roll 10 --brief").out.endswith("likely flees\n")
    assert "panics" in quick.ok("check goblin orc wolf roll 2 2 12").out
    assert "Likely" not in quick.ok("check goblin roll 7").out
    assert list(quick.one("check goblin roll 10 --players")) == ["name", "result", "likely", "roll"]


def test_it_is_only_advice_in_a_fight(quick):
    quick.ok("fight start 6 goblins")
    assert quick.one("fight kill goblin --roll 12")["likely"] == "surrenders"
    assert quick.one("fight")["state"] == "broken"
    assert quick.one("fight rally --roll 12")["likely"] is None


def test_a_house_rule_changes_it(quick):
    write("house.yaml", "extends: bx\nmorale: {likely: {withdraws: {max: 2}, flees: {min: 3}}}")
    assert quick.one("check goblin roll 9 -r house.yaml")["likely"] == "withdraws"
    write("own.yaml", "extends: bx\nmorale: {bands: {breaks: {min: -2}, routs: {max: -3, text: routs}}}")
    assert quick.one("check goblin roll 9 -r own.yaml")["likely"] is None
    write("gap.yaml", "extends: bx\nmorale: {likely: {flees: {min: 3}}}")
    assert "a gap between" in quick.fails("rulesets validate gap.yaml")
