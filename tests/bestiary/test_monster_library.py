"""Looking monsters up in files, folders and pipes. A namesake never stands in for one that could not be read."""

import os
from pathlib import Path

import pytest
from conftest import not_on_windows, write

from morale_cli.bestiary import sources
from morale_cli.bestiary.library import Library
from morale_cli.bestiary.model import Monster


def test_the_order_of_the_shelves():
    write("named.yaml", "{name: Goblin, morale: 4}")
    write("kept/goblins.csv", "name,morale\nGoblin,5")
    library = Library(files=["named.yaml"], folders=["kept"], bestiaries=["srd5"], added=[Monster("Goblin")])
    sources_found = [monsters[0].source for monsters in library.find("goblins")]
    assert sources_found[:5] == [None, "named.yaml", os.path.join("kept", "goblins.csv"), "5e bestiary", "B/X bestiary"]
    assert [monster.source for monster in library.distinct_monsters() if monster.name == "Goblin"] == [None]
    assert library.names().count("Goblin") == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "- {name: Goblin, morale: 5, morale: 6}"),
        ("a.yaml", "Goblin: 5\nGoblin: 6"),
        ("a.yaml", "- {nmae: Goblin, morale: 5}"),
        ("a.yaml", "- {name: Rat, morale: 5}\n- name: [\n- name: Goblin\n  morale: 5"),
        ("a.jsonl", '{"name": "Rat", "morale": 5}\n{"name": "Goblins", "mora'),
        ("a.jsonl", '{"name": "Goblin", "morale": 5 "hp": 3}\n'),
        ("a.csv", "name,morale\nGoblin,11,12"),
        ("a.csv", 'name,morale\n"Rat,5\nGoblin,11'),
        ("a.xml", "<c><monster><name>Goblin</name><wis>8</monster></c>"),
        ("Goblin.md", b"\x00\x81\x00"),
    ],
)
def test_an_unreadable_entry_refuses_its_own_name_and_no_other(quick, name, text):
    write(f"own/{name}", text)
    write("own/imp.yaml", "{name: Imp, morale: 6}")
    assert name in quick.fails("check goblin -f own")
    assert [row["score"] for row in quick.rows("check imp ogre -f own")] == [6, 10]


@pytest.mark.parametrize("path", ["sheet.csv", "missing.yaml", "empty"])
def test_a_named_path_that_gives_nothing_stops_every_look_up(quick, path):
    write("sheet.csv", "Beast,Nerve\nGoblin,11")
    os.mkdir("empty")
    assert path in quick.fails(f"check ogre -f {path}")
    assert not Library(files=[path]).knows("nonsense")


def test_a_pipe_that_breaks_off_may_have_held_any_name(morale):
    text = "- {name: Imp, morale: 6}\n- {name: Hag, morale: 9}\n- name: [\n- {name: Goblin, morale: 5}\n"
    assert morale.one("check imp -f -", stdin=text)["score"] == 6
    assert "stdin:" in morale.fails("check goblin -f -", stdin=text)


def test_only_validate_lists_a_file_that_has_nothing_to_do_with_monsters():
    write("own/imp.yaml", "{name: Imp, morale: 6}")
    write("own/settings.json", '{"theme": ')
    write("own/caves.db", b"SQLite format 3\x00 Goblin morale")
    library = Library(files=["own"])
    assert [entry.name for entry in library.entries()] == ["Imp"]
    _, problem = library.entries(every_problem=True)
    assert Path(problem.file).name == "settings.json"


@not_on_windows
def test_linked_folders_are_read_once(quick):
    write("elsewhere/imp.yaml", "{name: Imp, morale: 6}")
    os.mkdir("own")
    os.symlink("../elsewhere", "own/first")
    os.symlink("../elsewhere", "own/second")
    os.symlink("../elsewhere/imp.yaml", "own/again.yaml")
    os.symlink(".", "own/loop")
    os.mkfifo("own/pipe.yaml")
    assert quick.one("check -f own")["name"] == "Imp"


def test_an_edit_shows_at_once_in_this_process_and_the_next(morale, quick):
    for score in (5, 6, 7):
        write("own/imp.yaml", f"{{name: Imp, morale: {score}}}")
        assert morale.one("check imp -f own")["score"] == quick.one("check imp -f own")["score"] == score
        assert quick.one("check -f own/imp.yaml")["score"] == score
    write("own/goblin.yaml", "{name: Goblin, morale: 11}")
    assert morale.one("check goblin -f own")["score"] == 11
    os.remove("own/goblin.yaml")
    assert morale.one("check goblin -f own")["score"] == 7


def test_only_a_changed_file_is_read_again(monkeypatch):
    monkeypatch.setattr("morale_cli.files.cache._TICK_NANOSECONDS", 10**15)  # so that no stamp changes as it ages
    write("own/hag.yaml", "{name: Hag, morale: 9}")
    write("own/imp.yaml", "{name: Imp, morale: 6}")
    assert Library(folders=["own"]).knows("imp")
    files_read = []
    read_file = sources.read_file
    monkeypatch.setattr(sources, "read_file", lambda path, *a, **k: files_read.append(path) or read_file(path, *a, **k))
    write("own/imp.yaml", "{name: Sprite, morale: 6}")
    assert Library(folders=["own"]).names()[:2] == ["Hag", "Sprite"]
    assert [Path(path).name for path in files_read] == ["imp.yaml"]


def test_a_remembered_monster_is_as_it_was_read(morale):
    write("b.yaml", 'title: Mine\nmonsters:\n- name: Imp\n  "no": !x [1, "2"]\n  cha: !!int "8"\n  ML: 7\n  hd: x')
    streamed = morale.ok("monsters convert --to d20 -f b.yaml").out
    assert morale.ok("monsters convert --to d20 -f b.yaml").out == streamed
    assert morale.ok("monsters convert imp --to d20 -f b.yaml").out == streamed
    assert "b.yaml:7: Imp: hit_dice" in morale.fails("check imp -f b.yaml -r adnd1e")


def test_a_base_too_far_down_a_pipe_is_an_error(morale):
    text = "- {name: Goblin, morale: 11}\n" * 1000 + "- {name: Snik, extends: Goblin}\n"
    ran = morale("check --format json", stdin=text)
    assert (ran.status, len(ran.rows)) == (1, 1000)
    assert "Snik: a monster can be built on another only within" in ran.err
