"""Advantage, disadvantage and another DC."""

import pytest
from conftest import pick, write


@pytest.mark.parametrize("ruleset", ["5e", "5e-2024"])
@pytest.mark.parametrize(
    ("words", "p_hold", "kept"),
    [
        ("advantage roll 3 15", "3/4", 15),
        ("advantage roll 15 3", "3/4", 15),
        ("disadvantage roll 15 3", "1/4", 3),
        ("advantage roll 3", "3/4", 3),  # one number is the die that was kept
        ("advantage disadvantage roll 3", "1/2", 3),
    ],
)
def test_two_real_dice(quick, ruleset, words, p_hold, kept):
    ran = quick.ok(f"check goblin {words} -r {ruleset} --format json")
    assert [pick(row, "p_hold_exact", "roll") for row in ran.rows] == [(p_hold, kept)]
    assert "set aside" not in ran.err


def test_several_checks_take_one_die_each_or_two(quick):
    for dice, kept in (("3 15", [3, 15]), ("3 15 9 4", [15, 9])):
        assert [row["roll"] for row in quick.rows(f"check goblin orc advantage roll {dice} -r 5e")] == kept


def test_overwhelmed_is_a_disadvantage(quick):
    assert quick.one("check goblin overwhelmed disadvantage -r 5e")["p_hold_exact"] == "1/4"
    assert quick.one("check goblin overwhelmed advantage -r 5e")["p_hold_exact"] == "1/2"


@pytest.mark.parametrize("ruleset", ["5e", "5e-2024", "d20", "shadowdark", "dcc"])
@pytest.mark.parametrize("words", ["goblin dc 17", "dc 17 goblin", "goblin --dc 17", "goblin -s dc=17"])
def test_another_dc(quick, ruleset, words):
    assert pick(quick.one(f"check {words} --score +2 -r {ruleset}"), "target", "break_max") == (17, 14)


def test_the_gms_dc_outranks_that_of_a_situation(quick):
    assert quick.one("check goblin leader-killed dc 8 -r d20")["target"] == 8
    assert "takes a whole number" in quick.fails("check goblin dc -r d20", status=2)
    assert "no situation 'dc'" in quick.fails("check goblin -s dc=15", status=2)


def test_advantage_against_fright_is_mentioned_and_not_applied(quick):
    write("own.yaml", "{name: Zealot, system: 5e, wis: 10, fright_advantage: yes}")
    assert "advantage against fright" in quick.ok("check zealot -f own.yaml -r 5e").out
    assert quick.one("check zealot -f own.yaml -r 5e")["p_hold_exact"] == "11/20"
    assert quick.one("check zealot advantage -f own.yaml -r 5e")["reminders"] == []
    assert [len(row["reminders"]) for row in quick.rows("check knight goblin -r 5e")] == [1, 0]
    for many in ("knight --brief", "knight goblin orc"):
        assert "advantage" in quick.ok(f"check {many} -r 5e").out


def test_the_screen_says_how_one_real_die_was_taken(quick):
    assert "rolled 14, as the lower of two" in quick.ok("check wolves roll 14 disadvantage -r 5e").out
    assert "rolled 14, as the higher of two" in quick.ok("check wolves roll 14 advantage -r 5e").out
    assert "of two" not in quick.ok("check wolves roll 14 3 advantage -r 5e").out
