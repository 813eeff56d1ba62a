"""The campaign file is never lost."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from conftest import MORALE, Morale, not_on_windows, pick, write


def test_twenty_at_once_all_count(morale):
    morale.ok("pool add G --cha 12")
    running = [subprocess.Popen([MORALE, "pool", "damage", "G", "1"], stdout=subprocess.DEVNULL) for _ in range(20)]
    assert [process.wait() for process in running] == [0] * 20
    assert morale.one("pool")["current"] == 1 - 20
    assert len(morale.rows("log")) == 21


def test_several_at_once_can_create_the_file(morale):
    running = [
        subprocess.Popen([MORALE, "pool", "add", f"P{n}", "--cha", "9"], stdout=subprocess.DEVNULL) for n in range(8)
    ]
    assert [process.wait() for process in running] == [0] * 8
    assert len(morale.rows("pool")) == 8


# The real command, killed after its new state has reached the file and before it commits.
KILLED_WHILE_WRITING = """
import os, signal
from morale_cli.__main__ import main
from morale_cli.campaign import tables

def append_entry(db, command, events, undo):
    db.execute("PRAGMA cache_size = 1")
    real(db, command, list(events) * 100_000, undo)
    os.kill(os.getpid(), signal.SIGKILL)

real, tables.append_entry = tables.append_entry, append_entry
main()
"""


@not_on_windows
def test_a_kill_in_the_middle_of_a_write(morale, home):
    morale.ok("pool add G --cha 12")
    before = (home / "campaign.db").read_bytes()
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, "pool", "damage", "G", "5"])
    assert killed.returncode == -signal.SIGKILL
    assert (home / "campaign.db").read_bytes() != before
    assert morale.one("pool")["current"] == 1
    assert morale.one("pool damage G 1")["current"] == 0


def change(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


SPOILERS = {
    "text": (lambda path: path.write_text("name: Goblin\n" * 50), "not a campaign"),
    "other database": (lambda path: (path.unlink(), change(path, "CREATE TABLE t (x)")), "not a campaign"),
    "newer": (lambda path: change(path, "PRAGMA user_version = 99"), "newer"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    "bad state": (lambda path: change(path, "UPDATE campaign SET data = '{\"characters\": 1}'"), "damaged"),
    "no log": (lambda path: change(path, "DROP TABLE log"), "damaged"),
}


@pytest.mark.parametrize("kind", SPOILERS)
def test_a_bad_file_is_named_and_left_alone(quick, kind):
    path = Path("c.db")
    quick.ok("pool add G --cha 12 --campaign c.db")
    spoil, says = SPOILERS[kind]
    spoil(path)
    before = path.read_bytes()
    for line in ("pool damage G 1", "fight start 2 orcs", "hire Bo"):
        assert says in quick.fails(f"{line} --campaign c.db")
    assert path.read_bytes() == before


def test_undo_goes_back_to_the_start(morale):
    for line in ("pool add G --cha 12", "hire Bo --roll 9", "retainer loyalty --roll 4", "fight start 2 orcs"):
        morale.ok(line)
    assert [morale.one("undo")["command"] for _ in range(3)] == ["fight start", "hire", "pool add"]
    assert "nothing to undo" in morale.fails("undo")
    assert morale.rows("pool") == morale.rows("retainer") == morale.rows("fight") == []
    log = morale.rows("log")
    assert [row["undone"] for row in log[:4]] == [True, True, False, True]
    assert "rolled 4" in log[2]["summary"]


def test_where_the_campaign_is(morale):
    morale.ok("pool add A --cha 9", env={"MORALE_CAMPAIGN": "env/a.db"})
    morale.ok("pool --campaign b.db add B --cha 9", env={"MORALE_CAMPAIGN": "env/a.db"})
    assert [morale.one(f"pool --campaign {path}")["name"] for path in ("env/a.db", "b.db")] == ["A", "B"]


@pytest.mark.skipif(sys.platform == "win32", reason="SQLite reads such a file as empty only on POSIX")
def test_a_file_of_one_byte_is_an_empty_campaign(quick):
    write("fat.db", b"S")
    assert quick.rows("pool --campaign fat.db") == []
    assert quick.one("pool add G --cha 12 --campaign fat.db")["base"] == 1


@not_on_windows
def test_waiting_for_another_program_is_said_and_ctrl_c_ends_it(morale, home):
    morale.ok("pool add G --cha 12")
    with closing(sqlite3.connect(home / "campaign.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        waiting = subprocess.Popen([MORALE, "pool", "damage", "G", "1"], stderr=subprocess.PIPE, text=True)
        assert "Waiting" in waiting.stderr.readline()
        waiting.send_signal(signal.SIGINT)
        assert waiting.wait(timeout=15) == 130  # it would wait for 30 seconds by itself
    assert morale.one("pool")["current"] == 1


def test_an_event_stores_only_what_it_changed(quick, home):
    quick.ok("fight start " + "1000 orcs " * 10)
    for event in ("hit orc#500 1", "kill orc#7 -m 9"):
        quick.ok(f"fight {event}")
        with closing(sqlite3.connect(home / "campaign.db")) as db:
            (size,) = db.execute("SELECT length(events) + length(undo) FROM log ORDER BY id DESC").fetchone()
        assert size < (500 if event.startswith("hit") else 5000)


def test_a_fight_keeps_its_rules_as_they_were(quick):
    rules = write("grim.yaml", "extends: bx\nmorale: {situations: {cornered: {value: 2}}}")
    quick.ok("fight start 6 goblins -r grim.yaml -s cornered")
    write("grim.yaml", "extends: bx\nmorale: {situations: {cornered: {value: -2}}}")
    assert quick.one("fight")["break_min"] == 10
    rules.unlink()
    assert Morale().one("fight kill --roll 9")["holds"]  # in a new process, which has only the campaign's copy


def test_retainers_and_pools_follow_their_file_or_its_last_good_copy(morale):
    def rules(target, check_below):
        loyalty = f"{{compare: over, target: {target}, start: {{13: 1}}}}"
        write("mine.yaml", f"extends: bx\nloyalty: {loyalty}")
        write("jumpy.yaml", f"extends: pool\npool: {{check-below: {check_below}}}")

    def figures():
        return morale.one("retainer loyalty Ann --roll 12")["break_max"], morale.one("pool temp Bo 0")[
            "damage_to_check"
        ]

    rules(7, 2)
    morale.ok("hire Ann --cha 13 -r mine.yaml --roll 10")
    morale.ok("pool add Bo --cha 27 -r jumpy.yaml")
    assert figures() == (5, 3)
    rules(9, 3)
    assert figures() == (7, 2)
    for name in ("mine.yaml", "jumpy.yaml"):
        Path(name).unlink()
    assert figures() == (7, 2)
    assert "last good copy" in morale.ok("retainer loyalty Ann --roll 12").err


def test_named_campaigns_keep_apart(quick):
    quick.ok("hire Bo --roll 10")
    quick.ok("campaign new Salt Desert -r training")
    assert quick.rows("retainer") == []
    assert [quick.one(f"check goblin {flag}")["ruleset"] for flag in ("", "-r d20", "--campaign default")] == [
        "training", "d20", "bx",
    ]  # fmt: skip
    assert "nothing to undo" in quick.fails("undo")
    assert [pick(row, "name", "ruleset", "in_use") for row in quick.rows("campaign")] == [
        ("default", None, False),
        ("salt-desert", "training", True),
    ]
    assert "already" in quick.fails("campaign new salt-desert")
    assert "did you mean salt-desert" in quick.fails("campaign use salt-dessert", 2)
    quick.ok("campaign use default")
    assert quick.one("retainer")["name"] == "Bo"


def test_a_fight_outlives_its_monster_file(quick):
    path = write("imp.yaml", "name: Imp\nmorale: 5\nhp: 3")
    quick.ok("fight start 4 imps -f imp.yaml")
    path.unlink()
    assert quick.one("fight kill")["score"] == 5
