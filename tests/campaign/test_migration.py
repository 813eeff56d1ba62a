"""A campaign of format 1 opens whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from conftest import ROOT, pick


@pytest.fixture
def old(home):
    def load(name, *replacements):
        script = (ROOT / "tests" / name).read_text("utf-8")
        for text, other in replacements:
            script = script.replace(text, other)
        home.mkdir()
        with closing(sqlite3.connect(home / "campaign.db")) as db:
            db.executescript(script)
        return home / "campaign.db"

    return load


def everything(runner):
    return {command: runner.rows(command) for command in ("pool", "party", "fight")}


def test_it_opens_whole_and_is_undone_to_nothing(quick, old):
    old("campaign-1.sql")
    assert pick(quick.one("pool"), "name", "current", "temporary") == ("Graven", 2, 3)
    assert [pick(row, "name", "role", "cha", "employer", "loyalty") for row in quick.rows("party")] == [
        ("Graven", "player", None, None, None),
        ("Hilda", "retainer", None, "Aldo", 8),
        ("Aldo", "player", 13, None, None),
    ]
    assert pick(quick.one("hire --employer Aldo --place Ur"), "modifier", "situations") == (0, ["ill-will"])
    assert [pick(row, "standing", "passes", "situations", "leader") for row in quick.rows("fight")] == [
        (5, 1, ["with-king"], False),
        (1, 1, [], True),
    ]
    assert [row["summary"] for row in quick.rows("log")][2:4] == [
        "Bo refuses, with ill will, rolled 2",
        "Hilda accepts, rolled 9 +1",
    ]
    assert [row["break_min"] for row in quick.rows("fight kill goblin 3 --roll 2 --roll 2")] == [10, 11]

    quick.ok("undo")
    assert quick.one("undo")["command"] == "fight kill"
    assert [pick(row, "standing", "passes") for row in quick.rows("fight")] == [(6, 0), (1, 0)]
    quick.ok("undo")
    assert quick.rows("fight") == []
    quick.ok("undo")
    assert [row["name"] for row in quick.rows("party")] == ["Graven"]
    quick.ok("undo")
    assert quick.one("hire --place Ur")["situations"] == []
    quick.ok("undo")
    assert quick.one("pool")["temporary"] == 0
    quick.ok("undo")
    assert everything(quick) == {"pool": [], "party": [], "fight": []}
    assert "nothing to undo" in quick.fails("undo")


def test_what_was_stored_keeps_its_meaning_under_rules_that_have_changed(quick, old):
    old("campaign-1-mixed.sql")
    # ACKS borrowed the loyalty of B/X then, so this 9 is rolled under on 2d6, and is no bonus of +9.
    assert pick(quick.one("retainer loyalty Kesh --roll 10"), "holds", "p_hold_exact") == (False, "5/6")
    assert quick.one("check Tam")["score"] == 1
    assert [pick(row, "name", "current", "check_due") for row in quick.rows("pool")] == [
        ("Kesh", 2, False),
        ("Ogre", -2, True),
    ]
    assert [row["name"] for row in quick.rows("party")] == ["Kesh", "Tam", "Mira"]
    assert [pick(row, "side", "state", "situations") for row in quick.rows("fight")] == [
        ("foes", "fighting", []),
        ("party", "broken", []),
    ]
    assert quick.one("fight kill foot 4 --roll 12")["break_max"] == 6  # the charge is over
    assert [row["undone"] for row in quick.rows("log")][6:8] == [True, False]
    while quick("undo").status == 0:
        everything(quick)
    assert everything(quick) == {"pool": [], "party": [], "fight": []}


def test_a_fight_whose_ruleset_is_gone_waits_for_it(quick, old):
    gone = Path("gone.yaml").resolve()
    old("campaign-1.sql", ('{"ruleset":"bx","groups"', f'{{"ruleset":"{gone}","groups"'))
    assert quick.one("pool")["name"] == "Graven"
    assert "needs its ruleset back" in quick.fails("fight")
    gone.write_text("extends: bx")
    assert quick.rows("fight")[0]["standing"] == 5


def test_a_migration_that_fails_changes_nothing(quick, old):
    path = old("campaign-1.sql", ('{"pools":[]}', '{"pools":7}'))
    before = path.read_bytes()
    assert "damaged" in quick.fails("pool")
    assert path.read_bytes() == before


def test_a_read_only_file_can_be_looked_at(quick, old, monkeypatch):
    path = old("campaign-1.sql")
    before = path.read_bytes()
    monkeypatch.setattr("os.access", lambda *_: False)  # a superuser may write to any file
    assert quick.rows("fight")[0]["standing"] == 5
    assert path.read_bytes() == before


def test_a_pools_base_moves_only_from_figures_that_are_known(quick, old):
    old("campaign-1.sql")  # its log says that Graven's base of 2 is from Charisma 15
    assert "stored without a level" in quick.ok("party set Graven --level 11").err
    assert quick.one("pool")["base"] == 2
    quick.ok("party set Graven --level 21")
    assert quick.one("pool")["base"] == 3
    quick.ok("party set Graven --cha 8")
    assert quick.one("pool")["base"] == 2
