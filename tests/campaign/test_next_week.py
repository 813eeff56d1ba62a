"""Two evenings, the recap between them, and the log of one name."""

import sqlite3
from contextlib import closing

import pytest
from conftest import pick, write

FIRST_EVENING = """
    party add Wren cha 13
    party add Aldric
    hire Pip for Wren job porter wage 1 hp 4 roll 10
    wander Road Wren roll 5 6
    parley threat roll 5
    parley roll 4
    start hp 6
    hit orc#2 2
    sleep orc#5
    kill orc#1 roll 10
    end place "room 12"
    question orc roll 12
    faction Redfang -1 killed their scouts
    shares 250
    note the idol is cursed
"""

SECOND_EVENING = """
    reaction 2 wolves faction Redfang roll 7
    start survivors 1 ogre
"""


def hours_pass(home, hours):
    with closing(sqlite3.connect(home / "campaign.db")) as db, db:
        db.execute("UPDATE log SET time = time - ?", [hours * 3600])


def recap(runner):
    return [pick(row, "kind", "text") for row in runner.rows("recap")]


def test_two_evenings(quick, home):
    write("road.yaml", "tables:\n  Road: {dice: 2d6, 2-6: 5 orcs, 7-12: 2 wolves}")
    write("first.txt", FIRST_EVENING)
    rows = quick.rows("run first.txt -f road.yaml")
    assert [pick(row, "count", "modifier", "outcome") for row in rows if "exchange" in row] == [
        (5, 1, "uncertain"),
        (5, 0, "hostile"),
        (5, -3, "attacks"),
    ]
    rout, prisoner = (row for row in rows if row.get("holds") is False)
    assert (rout["name"], prisoner["text"]) == ("Orc", "talks")
    assert [pick(row, "name", "amount") for row in rows if "left_over" in row] == [
        ("Wren", 100),
        ("Aldric", 100),
        ("Pip", 50),
    ]

    hours_pass(home, 7 * 24)
    assert recap(quick) == [
        ("hired", "Pip"),
        ("fight", "5 × Orc: they broke; 1 taken prisoner, 3 got away"),
        ("treasure", "Shares of 250"),
        ("prisoners", "Orc prisoner"),
        ("survivors", "3 × Orc (room 12)"),
        ("factions", "Redfang −1"),
        ("note", "the idol is cursed"),
    ]
    write("second.txt", SECOND_EVENING)
    assert quick.rows("run second.txt")[0]["modifier"] == -1
    orcs, ogre = quick.rows("fight")
    assert (pick(orcs, "count", "hp", "state"), ogre["name"]) == ((3, 16, "fighting"), "Ogre")
    assert quick.rows("survivors") == []
    assert ("fight", "3 × Orc, 1 × Ogre: still going on") in recap(quick)
    assert {kind for kind, _ in recap(quick)} == {"met", "fight", "prisoners", "factions"}

    while quick("undo").status == 0:
        pass
    assert [quick.rows(command) for command in ("party", "fight", "survivors", "faction")] == [[]] * 4
    with closing(sqlite3.connect(home / "campaign.db")) as db:
        assert db.execute("SELECT data FROM campaign").fetchone() == (b"{}",)


@pytest.mark.parametrize(("hours", "notes"), [(7, ["early", "late"]), (8, ["late"])])
def test_an_evening_ends_at_a_gap_of_eight_hours(quick, home, hours, notes):
    assert "Nothing has happened" in quick.ok("recap").out
    quick.ok("note early")
    hours_pass(home, hours)
    quick.ok("note late")
    assert [text for _, text in recap(quick)] == notes


def test_who_came_and_went_and_not_what_was_taken_back(quick):
    for name in ("Ann", "Bo", "Cy", "Di", "Ed"):
        quick.ok(f"retainer add {name} loyalty 7 hp 3")
    for line in ("undo", "loyalty Ann after-adventure roll 12", "start 2 orcs vs Bo Cy", "kill Bo Cy", "heal Cy#1 1"):
        quick.ok(line)
    assert recap(quick)[:3] == [("hired", "Ann, Bo, Cy, Di"), ("quit", "Ann"), ("died", "Bo")]


def test_a_long_evening_is_one_screen(quick):
    write("long.txt", "start 2 orcs\nkill orcs\nend\nnote more orcs\n" * 15)
    quick.ok("run long.txt")
    assert len(quick.ok("recap").out.splitlines()) <= 24
    assert len(quick.rows("recap")) == 30


def test_the_log_of_one_name(quick):
    lines = ["hire Al roll 10", "hire Alda roll 10", "start 4 wolves", "rename Al to Old Tom", "note old tom snores"]
    for line in lines:
        quick.ok(line)
    assert [row["id"] for row in quick.rows("log Old Tom")] == [1, 4, 5]
    assert [row["id"] for row in quick.rows("log Old Tom last 1")] == [5]
    assert [row["id"] for row in quick.rows("log wolves")] == [3]
    assert "Try: morale log Alda" in quick.fails("log Adla")


def test_players_are_told_no_secrets(quick):
    lines = ["hire Pip roll 10", "start 1 ogre hp 19", "hit ogre 6 roll 2", "end place den", "note Pip is a spy"]
    for line in (*lines, "adjust Pip -3 bribed", "faction Guild -2"):
        quick.ok(line)
    shown = quick.ok("log --players").out + quick.ok("recap --players").out
    assert "Pip accepts" in shown
    assert "Ogre takes 6" in shown
    assert not [secret for secret in ("spy", "oyalty", "of 19", "bribed", "Guild") if secret in shown]
