"""A room key has an encounter in each room."""

import json

import pytest
from conftest import pick, write

GUARDS = "Six goblins (AC 6, HD 1-1, hp 4, ML 7) and a chief (AC 5, HD 2, hp 9, ML 8) wait here."
KENNEL = "4 wolves (AC 7, HD 2+2, ML 8) and two goblins (AC 6, HD 1-1, hp 2, 3, ML 5)."
KEYS = {
    "headings.md": f"# Caves\n## 12. Guard room\n{GUARDS}\n## 13. Kennel\n### Inside\n1. {KENNEL}\n",
    "list.md": f"# Caves\n\n12. **Guard room.** {GUARDS}\n13. **Kennel.** {KENNEL}\n",
    "paragraphs.txt": f"Caves\n12. Guard room. {GUARDS}\n13) Kennel\n{KENNEL}\n",
    "words.txt": f"Room 12: Guard room\n{GUARDS}\n\nAREA 13 - Kennel\n\n{KENNEL}\n",
}


def rows(ran, *keys):
    assert ran.status == 0, ran.err
    return [pick(json.loads(line), *keys) for line in ran.out.splitlines()]


@pytest.mark.parametrize("file", KEYS)
def test_a_sheet_has_an_encounter_for_each_room(quick, file):
    write(file, KEYS[file])
    for _ in ("read", "remembered"):
        assert rows(quick(f"sheet -f {file} --format jsonl"), "encounter", "title", "name", "hp", "score") == [
            ("12", "Guard room", "goblins", [4] * 6, 7),
            ("12", "Guard room", "chief", [9], 8),
            ("13", "Kennel", "wolves", [11] * 4, 8),
            ("13", "Kennel", "goblins", [2, 3], 5),
        ]
    sheet = quick(f"sheet -f {file}").out
    assert "4 of 7 out" in sheet
    assert "3 of 6 out" in sheet


@pytest.mark.parametrize(
    ("file", "text", "encounters"),
    [
        ("a.md", f"Rat: HD 1, ML 5\n## Gate\n{GUARDS}\n## Den\n{KENNEL}", ["Gate", "Gate", "Den", "Den", "Encounter"]),
        ("b.md", "# Book\n## Rat\nHD 1, ML 5\n## Orcs\nOrc: HD 1, ML 8", ["Encounter", "Encounter"]),
        ("c.txt", f"{GUARDS}\n\n{KENNEL}", ["Encounter"] * 4),
        ("d.txt", "1. Den\nRat: AC 7, HD 1, ML\n5. Orc: HD 1, ML 8", ["1", "1"]),
        ("e.md", "## 1. Gate\nRat: HD 1, ML 5\n## 2. Den\nImp: HD 1, ML 5\n\n`encounter: 3: Imp`", ["2. Den", "1"]),
    ],
)
def test_what_is_a_room(quick, file, text, encounters):
    write(file, text)
    assert [name for (name,) in rows(quick(f"sheet -f {file} --format jsonl"), "encounter")] == encounters


def test_a_room_keeps_every_figure_of_its_monsters(quick):
    line = "Grask: large giant, Cha 16, hp 49, Will +5, cowardly"
    write("room.txt", f"1. Den\n{line}")
    write("plain.txt", line)
    in_a_room, plain = (quick(f"sheet -f {file} --ruleset d20 --format jsonl") for file in ("room.txt", "plain.txt"))
    assert rows(in_a_room, "score", "hp", "stages") == rows(plain, "score", "hp", "stages")


def test_a_fight_starts_in_one_room(quick):
    write("key.md", KEYS["headings.md"])
    assert quick("fight start room 13 -f key.md").status == 0
    assert rows(quick("fight --format jsonl"), "name", "count") == [("wolves", 4), ("goblins", 2)]


def test_a_problem_in_a_room_is_named(quick):
    write("key.md", f"## 1. Gate\n{GUARDS}\n\nThree newts guard the idol (AC 6, HD 1, ML 8).\n## 2. Den\n{KENNEL}")
    assert "key.md:4" in quick.fails("fight start room 1 -f key.md")
    sheet = quick("sheet -f key.md")
    assert (sheet.status, "key.md:4" in sheet.err) == (1, True)
    assert quick("fight start room 2 -f key.md").status == 0


def test_two_rooms_with_one_number_are_not_guessed_between(quick):
    write("key.md", f"## 1. Gate\n{GUARDS}\n## 1. Den\n{KENNEL}")
    assert "room 1 Gate (key.md:1) or room 1 Den (key.md:3)" in quick.fails("fight start room 1 -f key.md")
