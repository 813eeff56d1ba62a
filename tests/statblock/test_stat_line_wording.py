"""The many ways to write a stat line's name, count, hit points, type and grade."""

import json

import pytest
from conftest import pick, write
from test_stat_blocks import read, summary

from morale_cli import statblock
from morale_cli.bestiary.readers import notes, stat_lines


@pytest.mark.parametrize(
    ("line", "count", "hp", "each"),
    [
        ("Orcs: HD 1, hp 5 (x2), 8, ML 8", "3", None, "5,5,8"),
        ("Orcs: HD 1, hp 8, 5x2, 3 ×2, ML 8", "5", None, "8,5,5,3,3"),
        ("Orcs: HD 1, hp 4x3, ML 8", "3", "4", None),
        ("4 Orcs: HD 1, hp 4x3, ML 8", "4", "3", None),
        ("Orcs: HD 1, hp 9; 12, ML 8", "2", None, "9,12"),
        ("Orcs: HD 1; hp 9 12 7; ML 8", "3", None, "9,12,7"),
        ("an orc patrol (HD 1, hp 4, 3, ML 8)", "2", None, "4,3"),
        ("Orcs (HD 1, hp 4, ML 8) ×5", "5", "4", None),
        ("Orcs (HD 1, hp 4, ML 8) (x5) wait here.", "5", "4", None),
        ("Orcs: HD 1, hp 4, ML 8 x5", "5", "4", None),
        ("Orcs: HD 1, hp 4, ML 8 (x5)", "5", "4", None),
        ("Orc: HD 1; ML 8; hp 9; 2 claws", None, "9", None),
        ("Orc: HD 1; ML 8; hp 9; 2 x 1d6", None, "9", None),
        ("Orc: HD 1, ML 8, hp 9, 20 XP", None, "9", None),
        ("Orc: HD 1, ML 8, hp 9, Dmg 1d6 x2", None, "9", None),
    ],
)
def test_counts_and_hit_points(line, count, hp, each):
    (found,) = summary(statblock.monsters_in(line), "count", "hp", "hp_each", "morale")
    assert found[1:] == (count, hp, each, "8")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("6 orcs (HD 1, hp 4, 3, ML 8)", "there are 6, but 'hp 4, 3' is for 2"),
        ("6 orcs (HD 1, hp 4x3, ML 8)", "there are 6, but 'hp 4x3' is for 3"),
        ("6 orcs (HD 1, ML 8) x5", "both 6 and 5"),
        ("orcs (HD 1, ML 8; chief: HD 2, ML 9) x5", "a bracket with several monsters"),
        ("Orcs: HD 1, hp 5 (2), 8, ML 8", "cannot be read whole"),
        ("Orcs: HD 1, hp 5 (2x), ML 8", "cannot be read whole"),
        ("Orcs: HD 1, hp 4 x 1000, ML 8", "cannot be read whole"),
        ("Orcs: HD 1, hp 4x999, 5x999, ML 8", "limit of 1,000"),
    ],
)
def test_numbers_that_do_not_fit_are_a_problem(quick, line, problem):
    write("key.txt", line)
    assert problem in " ".join(quick.fails("fight start -f key.txt").split())
    validated = quick("monsters validate key.txt")
    assert problem in " ".join((validated.out + validated.err).split())
    assert quick.rows("check -f key.txt")[0]["score"] == 8


def test_a_fight_has_each_creature_of_a_list(quick):
    write("key.txt", "Orcs (HD 1, hp 5 (x2), 8, ML 8) keep wolves (HD 2, hp 9, ML 8) ×4.")
    rows = map(json.loads, quick("sheet -f key.txt --format jsonl").out.splitlines())
    assert [pick(row, "count", "hp") for row in rows] == [(3, [5, 5, 8]), (4, [9, 9, 9, 9])]


NAMES = [
    "Seven Sisters Acolyte", "Two Headed Troll", "One Eye", "Brain in a Jar", "Brain in a jar", "Man at arms",
    "Thing that should not be", "He Who Walks Behind", "A", "Mor", "Wil", "Mor the Black", "Old Mor",
]  # fmt: skip


@pytest.mark.parametrize(("reader", "form"), [(stat_lines, "{}:"), (notes, "- {}:"), (notes, "**{}:**")])
def test_a_name_before_a_colon_is_taken_whole(reader, form):
    lines = [f"{form.format(name)} AC 6, HD 1, ML 8\n" for name in NAMES]
    expected = [(name, None, "8") for name in NAMES]
    assert [summary(read(reader, line), "count", "morale")[0] for line in lines] == expected
    assert summary(read(reader, "".join(lines)), "count", "morale") == expected


@pytest.mark.parametrize(
    ("words", "name", "count"),
    [
        ("Seven Acolytes", "Acolytes", "7"),
        ("Six Goblin Guards", "Goblin Guards", "6"),
        ("Four Lizard Men", "Lizard Men", "4"),
        ("Six Drow", "Drow", "6"),
        ("Inside is an ogre", "ogre", "1"),
        ("Guarded by an ogre", "ogre", "1"),
        ("Stats for the ogre", "ogre", None),
        ("Orc with a club", "Orc", None),
        ("Lair of six goblins", "goblins", "6"),
    ],
)
def test_a_count_or_a_sentence_before_a_colon_is_no_part_of_the_name(words, name, count):
    assert summary(read(stat_lines, f"{words}: AC 6, HD 1, ML 8"), "count") == [(name, count)]


@pytest.mark.parametrize(
    "line",
    [
        "Grask: giant, large, Cha 16, hp 49",
        "Grask: Giant (Large); Cha 16; hp 49",
        "Grask (giant, large, Cha 16, hp 49)",
        "Grask: Cha 16, hp 49, giant, large",
        "Grask: large, Cha 16, giant, hp 49",
    ],
)
def test_type_and_size_come_in_any_order(quick, line):
    (grask,) = statblock.monsters_in(line)
    assert (grask.value("type"), grask.value("size")) == ("giant", "large")
    usual = quick("odds 'Grask: large giant, Cha 16, hp 49' --ruleset d20")
    assert usual.status == 0
    assert quick(f"odds '{line}' --ruleset d20").out == usual.out


def test_a_language_is_no_type():
    (grask,) = statblock.monsters_in("Grask: Cha 16, hp 49, Languages Common, Giant, Orc")
    assert not grask.has("type")


@pytest.mark.parametrize(("grade", "score"), [("Avg (8-10)", 9), ("Ave. (8-10)", 9), ("Champ (15-16)", 16)])
def test_a_grade_may_be_shortened(quick, grade, score):
    ran = quick(f"check 'Orc: ML {grade}, HD 1' --ruleset adnd2e --format jsonl")
    assert json.loads(ran.out)["score"] == score
