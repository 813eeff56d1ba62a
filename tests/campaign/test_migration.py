"""What a release stored opens whole, and keeps its meaning."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from conftest import ROOT, pick, write


@pytest.fixture
def old(home):
    def load(name, *replacements):
        script = (ROOT / "tests" / "campaign" / name).read_text("utf-8")
        for text, other in replacements:
            assert text in script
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
    old("campaign-1.sql", ('{"ruleset":"bx","groups"', f'{{"ruleset":"{gone.as_posix()}","groups"'))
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


def all_of_it(runner):
    return {**everything(runner), "faction": runner.rows("faction")}


def test_format_2_opens_whole_and_is_undone_to_nothing(quick, old):
    old("campaign-2.sql")
    assert [pick(row, "name", "role", "cha", "loyalty", "score", "hp", "hp_max") for row in quick.rows("party")] == [
        ("Aldo", "player", 13, None, None, None, None),
        ("Hilda", "retainer", None, 8, None, 5, 5),
        ("Kesh", "retainer", None, 7, None, None, None),
        ("Ogre prisoner", "prisoner", None, None, 10, 12, 20),
    ]
    assert pick(quick.one("pool"), "name", "current", "base") == ("Aldo", 0, 1)
    assert [pick(row, "name", "standing", "hp", "passes") for row in quick.rows("fight")] == [
        ("Goblin", 5, 19, 1),
        ("Hilda", 1, 5, 0),
    ]
    assert pick(quick.one("faction"), "name", "modifier") == ("Old Ford", -1)
    assert quick.one("hire --place 'Old Ford'")["modifier"] == -1
    assert len(quick.rows("log")) == 18

    quick.ok("redo")  # the last thing that the old release did was to take back an offer in Ur
    assert [row["name"] for row in quick.rows("faction")] == ["Old Ford", "Ur"]
    towns = []
    while quick("undo").status == 0:
        towns.append(len(all_of_it(quick)["faction"]))
    assert towns == [1] * 14 + [0, 0]
    assert all_of_it(quick) == {"pool": [], "party": [], "fight": [], "faction": []}


def test_a_fight_of_format_2_goes_on(quick, old):
    old("campaign-2.sql")
    assert pick(quick.one("kill 2 goblins --roll 8"), "holds", "break_min") == (False, 8)
    assert quick.one("check 'ogre prisoner' --roll 11")["holds"] is False


POOL = '"pool":{"side":"party","base":1,"current":0,"ruleset":"pool","from_cha":13,"from_level":3}},{"name":"Hilda"'


def damaged_by(state, stored, event, undo):
    """Give the edits to the campaign that a call with a wrong type made, as version 0.2.0 stored them."""
    entry = f"INSERT INTO log VALUES (19, 1799000000, 'pool damage', CAST('[{event}]' AS BLOB), 0, CAST('[{undo}]' AS BLOB));"
    return (state, stored), ("COMMIT;", f"{entry} COMMIT;")


@pytest.mark.parametrize(("left", "current", "changes"), [("-2.0", -2, 16), ("-1.5", 0, 15)])
def test_damage_that_was_no_whole_number_is_mended(quick, old, left, current, changes):
    """`pools.damage("Aldo", 4 / 2)` stands for 2 points, and `3 / 2` for nothing, so that is taken back."""
    event = f'{{"type":"PoolsChanged","cause":"Damage","moves":[["Aldo",0,{left},""]]}}'
    undo = '["put",["characters",0,"pool","current"],0]'
    old("campaign-2.sql", *damaged_by(POOL, POOL.replace('"current":0', f'"current":{left}'), event, undo))
    assert quick.one("pool")["current"] == current
    assert ("was taken back" in quick.rows("log")[-1]["summary"]) == (left == "-1.5")
    assert [quick("undo").status for _ in range(changes + 1)] == [0] * changes + [1]
    assert quick.rows("party") == []


def test_true_for_a_number_and_a_number_for_words_are_mended(quick, old):
    event = '{"type":"FigureSet","name":"Aldo","figure":"level","before":3,"after":true,"reason":5}'
    undo = '["put",["characters",0,"pool","from_level"],3]'
    old("campaign-2.sql", *damaged_by(POOL, POOL.replace('"from_level":3', '"from_level":true'), event, undo))
    assert quick.one("pool")["current"] == 0
    assert "Aldo" in quick.rows("log")[-1]["summary"]
    assert quick.one("undo")["id"] == 19


@pytest.mark.parametrize("format", [1, 2])
def test_a_copy_of_the_older_file_is_kept_beside_it(quick, old, format):
    path = old(f"campaign-{format}.sql")
    before = path.read_bytes()
    quick.ok("party")
    quick.ok("party")
    (copy,) = path.parent.glob("campaign.db.*")
    assert (copy.name, copy.read_bytes()) == (f"campaign.db.format{format}", before)
    assert path.read_bytes() != before


def test_a_campaign_in_use_whose_file_has_gone_is_an_error(quick, home):
    quick.ok("campaign new desert -r training")
    (home / "campaigns" / "desert.db").unlink()
    for line in ("party", "check goblin", "hire Bo"):
        assert "'desert' is gone" in quick.fails(line)
    assert not list((home / "campaigns").iterdir())
    quick.ok("campaign use default")
    assert quick.rows("party") == []


def test_a_failed_new_campaign_does_not_block_the_retry(quick, monkeypatch):
    assert quick("campaign new desert -r nowhere").status != 0

    def full_disk(*_):
        raise OSError("no space left")

    with monkeypatch.context() as patch:
        patch.setattr("morale_cli.campaign.tables.save_rulesets", full_disk)
        assert "no space left" in quick.fails("campaign new desert -r training")
    assert pick(quick.one("campaign new desert -r training"), "name", "ruleset") == ("desert", "training")


@pytest.mark.skipif(sys.platform == "win32", reason="a mistake here would open a device")
@pytest.mark.parametrize("name", ["con", "NUL", "Aux", "prn", "com1", "LPT9"])
def test_a_campaign_does_not_take_a_name_that_windows_reserves(quick, name):
    assert "Windows" in quick.fails(f"campaign new {name}", 2)
    assert "Windows" in quick.fails(f"party add Al --campaign {name}.db", 2)
    assert not list(Path().rglob("*.db"))
    quick.ok(f"campaign new {name}-game")


@pytest.mark.parametrize("is_from_format_2", [False, True])
def test_stored_scores_keep_their_scale_when_a_house_ruleset_changes_its_base(quick, old, is_from_format_2):
    house = write("house.yaml", "extends: bx").resolve()
    if is_from_format_2:
        old(
            "campaign-2.sql",
            ('"ruleset":"bx"', f'"ruleset":"{house.as_posix()}"'),
            ("('bx',", f"('{house.as_posix()}',"),
        )
    else:
        quick.ok("retainer add Hilda --loyalty 8 -r house.yaml")
        for line in ("start 1 ogre -r house.yaml", "surrender ogre", "end"):
            quick.ok(line)
    write("house.yaml", "extends: adnd1e\n")
    stays = quick.one("loyalty Hilda --after-adventure --roll 8")
    assert pick(stays, "dice", "p_hold_exact", "leaves") == ("2d6", "13/18", False)
    assert pick(quick.one("check 'ogre prisoner' --roll 10"), "dice", "score", "holds") == ("2d6", 10, True)
