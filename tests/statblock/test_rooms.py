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


BARROW = """
    # The Barrow
    ## Level 1
    ### 1. Gate
    Two statues and 3 chairs. 4 hungry wolves are chained here.
    #### Treasure
    300 gp.
    ### 2. Hall
    Four orcs (AC 6, HD 1, ML 8) led by a sergeant (AC 5, HD 2, ML 9) keep **2 bog lurkers**.
    #### Snik
    AC 6, HD 1, hp 3, ML 5
    #### The tunnels below
    Two newts (AC 6, HD 1, ML 5).
    ### 3. Shrine
    A statue of a dragon stands over a pit. The tracks of three wolves lead north.
    ## Level 2
    ### 1. Stair
    An ogre sleeps here.
"""


@pytest.mark.parametrize(
    ("room", "groups"),
    [
        ("gate", [("Hungry wolves", 4, False)]),
        ("room 2", [("orcs", 4, False), ("sergeant", 1, True), ("Snik", 1, False), ("Bog Lurker", 2, False)]),
        ("level 2 room 1", [("Ogre", 1, False)]),
        ("room 1 stair", [("Ogre", 1, False)]),
    ],
)
def test_who_is_in_a_room(quick, room, groups):
    write("key.md", BARROW)
    write("own.yaml", "- {name: Bog Lurker, morale: 7}")
    quick.ok(f"fight start {room} -f key.md -f own.yaml")
    assert rows(quick("fight --format jsonl"), "name", "count", "leader") == groups


def test_a_room_where_monsters_are_only_spoken_of_is_no_fight(quick):
    write("key.md", BARROW)
    assert "no room 3" in quick.fails("fight start room 3 -f key.md")


def test_a_title_never_hides_a_monster(quick):
    write("key.md", "## 1. Goblins\nTwo newts (AC 6, HD 1, ML 5).")
    quick.ok("fight start goblin -f key.md")
    assert rows(quick("fight --format jsonl"), "name") == [("Goblin",)]


def test_in_plain_text_a_room_ends_at_a_heading_but_not_at_the_head_of_a_page(quick):
    text = "8. TOMB: Dust.\nWight: HD 3, ML 9\n14\nThe Black Barrow\nRat: HD 1, ML 5\nB. THE WARREN\n4 Imps: HD 1, ML 6"
    write("key.txt", text)
    found = rows(quick("sheet -f key.txt --format jsonl"), "encounter", "name")
    assert found == [("8", "Wight"), ("8", "Rat"), ("The Warren", "Imps")]


TABLES = {
    "cells.md": "## Prowlers\n|d6|Who|No.|\n|-|-|-|\n|1-2|Ghouls|3|\n|3|A cold wind||\n|4-6|Newts (HD 1, ML 6)|2|",
    "list.md": "Wandering monsters:\n\n1-2. 3 ghouls\n\n3. A cold wind\n\n4-6. 2 Newts (HD 1, ML 6)",
    "pdf.txt": "Prowlers\n1-2 3 Ghouls: AC 6, HD 2,\nML 9\n3 A cold wind.\n4-6 2 Newts: AC 6, #At\n1 bite, HD 1, ML 6",
}


@pytest.mark.parametrize("file", TABLES)
def test_a_wandering_table_is_kept_as_a_table(quick, file):
    write(file, TABLES[file] + "\n\n7. Den. Two imps (HD 1, ML 7).\n")
    found = rows(quick(f"sheet -f {file} --format jsonl"), "totals", "count", "score")
    assert found == [(None, 2, 7), ("1-2", 3, 9), ("4-6", 2, 6)]
    assert "A cold wind" in quick(f"sheet -f {file}").out
    assert "say which" in quick(f"fight start -f {file}").err


def test_a_printed_table_with_a_gap_is_a_problem(quick):
    write("key.md", "## Prowlers\n|d6|Who|\n|-|-|\n|1-2|3 ghouls|\n|4-6|2 orcs|")
    assert "no row for 3" in quick("monsters validate key.md").out
