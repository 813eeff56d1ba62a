"""The JSON reader and the YAML writer against independent parsers, and the disk cache."""

import json
import os
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from morale_cli import limits
from morale_cli.files import cache, json_tree, yaml_tree
from morale_cli.files.dump import dump_as_typed, dump_data
from morale_cli.files.nodes import Node, plain

TRICKY = [
    "no",
    "Null",
    "~",
    "010",
    "1-1",
    "1:30",
    "1e3",
    "7/12",
    "2d6",
    "=",
    "<<",
    "- a",
    "? a",
    "a: b",
    "a #b",
    "k" * 1100,
]
TEXT = st.text(max_size=12) | st.text("ae01 -+:#,.'\"\n{}[]_", max_size=6) | st.sampled_from(TRICKY)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4))


@settings(max_examples=300)
@given(VALUES)
def test_data_loads_as_it_was_written(value):
    assert yaml.safe_load(dump_data([value])) == [value]


@settings(max_examples=300)
@given(VALUES, st.sampled_from([None, 1]))
def test_json_keeps_its_values_on_the_way_to_yaml(value, indent):
    tree = json_tree.load("a.json", json.dumps([value], indent=indent))
    text = dump_as_typed(tree)
    assert yaml.safe_load(text) == [value]
    assert dump_as_typed(yaml_tree.load("a.yaml", text)) == text


@given(st.lists(VALUES, max_size=4), st.integers(1, 9))
def test_json_may_arrive_in_pieces_of_any_size(values, size):
    text = json.dumps({"before": 1.25, "list": values, "after": "x"}, indent=1)
    tree = json_tree.JsonTree("a.json", (text[start : start + size] for start in range(0, len(text), size)))
    assert next(tree.documents()).kind == "mapping"
    top = Node(1)
    assert tree.fill(top, lambda key: key == "list")
    items = [item for item, _ in tree.items()]
    assert not tree.fill(top)
    assert plain(top) == {"before": "1.25", "list": [], "after": "x"}
    assert yaml.safe_load(dump_as_typed(items)) == values
    assert top.lines["after"] == text.count("\n")


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MORALE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_value_comes_back_only_under_its_key_and_to_the_same_code(cache_folder, monkeypatch):
    assert cache.remembered("a", 1, list[int], lambda: [7]) == [7]
    assert cache.remembered("a", 1, list[int], lambda: [8]) == [7]
    assert cache.load("a", 2, list[int]) is None
    monkeypatch.setattr(cache, "_code_stamp", lambda: 0)
    assert cache.load("a", 1, list[int]) is None


def test_a_damaged_cache_is_never_believed(cache_folder):
    cache.save("a", 1, [7, 8, 9])
    (file,) = cache_folder.iterdir()
    sound = file.read_bytes()
    for place in range(len(sound)):
        for damaged in (sound[:place], sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1 :]):
            file.write_bytes(damaged)
            assert cache.load("a", 1, list[int]) is None


def test_commands_work_where_the_cache_cannot_be_written(morale):
    Path("file").touch()
    ran = morale.ok("check goblin --format json", env={"MORALE_CACHE": "file/cache"})
    assert (ran.rows[0]["score"], ran.err) == (7, "")


def test_the_cache_is_bounded_and_removes_only_its_own_files(cache_folder, monkeypatch):
    monkeypatch.setattr(limits, "CACHE_FILES", 3)
    cache_folder.mkdir()
    (cache_folder / "mine.txt").touch()
    for number in range(10):
        cache.save(f"value {number}", None, number)
    assert len(list(cache_folder.iterdir())) == 4
    assert (cache_folder / "mine.txt").exists()


def test_an_edit_within_one_tick_of_the_clock_changes_the_stamp(monkeypatch):
    file = Path("a.yaml")
    file.write_text("morale: 7")
    status = file.stat()
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", lambda _: status)
        before = cache.stamp(file)
        file.write_text("morale: 8")
        after = cache.stamp(file)
    assert before != after
