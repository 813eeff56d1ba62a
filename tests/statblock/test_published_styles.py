"""Habits of published books, modules and note-taking programs, each of which could be misread in silence."""

import json

import pytest
from conftest import write

import morale_cli as morale


def figures(file, text, *fields):
    """Each monster's name, with some fields as they were typed."""
    return [(monster.name, *map(monster.text, fields)) for monster in morale.load_monsters(write(file, text))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Newt\nAC 6, HD 4, MV\n90' (30'), SV F2, ML\n7, AL Neutral, XP 75\n", [("Newt", "7")]),
        ("Newt\nHIT DICE:\t1+1\nTHAC0:\t19\nMORALE:\tSteady (11-12)\n", [("Newt", "Steady (11-12)")]),
        ("Newt\nHit Dice\t1+1\nTHAC0\t19\nMorale\t8\n", [("Newt", "8")]),
        ("Newts, up to HD 5\nname,ML\nNewt,8\n", [("Newt", "8")]),
        ("Name       AC  HD   ML\nNewt       6   1-1  7\nGiant eft  7   2    8\n", [("Newt", "7"), ("Giant eft", "8")]),
        ("Newt: AC 6, HD 1, ML 7 [9 in water], AL N\n", [("Newt", "7 [9 in water]")]),
    ],
)
def test_a_text_file_is_a_sheet_only_if_it_has_a_real_header(text, expected):
    assert figures("pond.txt", text, "morale") == expected


def test_a_long_table_laid_out_with_spaces_keeps_every_row():
    rows = "".join(f"Newt {number}   1   7\n" for number in range(250))
    assert len(figures("pond.txt", f"Name   HD   ML\n{rows}")) == 250


@pytest.mark.parametrize(
    ("words", "name", "count"),
    [
        ("5 gnome wardens with several javelins each", "gnome wardens", "5"),
        ("By the well, two trolls armed with oars", "trolls", "2"),
        ("A gnoll with a whip", "gnoll", "1"),
        ("Here are 3 gnolls, each carrying a lantern", "gnolls", "3"),
        ("A knight in black plate armour", "knight", "1"),
        ("A witch lives here with a wolf", "wolf", "1"),
        ("The hall is shared with a flying sword", "flying sword", "1"),
    ],
)
def test_what_a_creature_carries_is_not_its_name(words, name, count):
    assert figures("key.txt", f"{words} (AC 6, HD 1, ML 7).", "count") == [(name, count)]


@pytest.mark.parametrize("words", ["A gloam hangs from the rafters", "The reeve dozes on his bench"])
def test_where_a_creature_is_is_not_its_name(quick, words):
    write("key.txt", f"{words} (AC 6, HD 1, ML 7).")
    assert "has no name" in quick.fails("check -f key.txt")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("At dusk: 3 Eel catchers. AC 7, HD 1, ML 8", "Eel catchers"),
        ("(Fiend) Eel-Men: AC 7, HD 1, ML 8", "(Fiend) Eel-Men"),
        ("EEL PRIEST CREATURE 2\nAC 16; Fort +5, Ref +7, Will +3\nHP 6", "Eel Priest"),
    ],
)
def test_names(text, name):
    assert figures("key.txt", text) == [(name,)]


@pytest.mark.parametrize(
    "name",
    [
        "Giant Fly",
        "Fly",
        "Animated Armor",
        "Gear Golem",
        "Level 2 Fighter",
        "Thief, level 3",
        "Men at Arms",
        "Hydra, 5 heads",
        "Sgt. Brak",
        "Fire Hound, 3 HD",
        "Huge Giant Crab",
        "Snake Man (Type 2)",
        "Herald of Chaos",
    ],
)
def test_a_name_may_hold_a_word_that_is_also_a_label(name):
    text = f"Eft: AC 6, HD 1, ML 7; half damage from fire; only 1 point from arrows\n{name}: AC 6, HD 2, ML 8\n"
    assert figures("key.txt", text, "morale") == [("Eft", "7"), (name, "8")]


def test_a_leader_in_brackets_after_a_morale_is_another_monster():
    text = "Efts: AC 6, HD 1, ML 8 (leader: HD 2, hp 12)"
    assert figures("key.txt", text, "hit_dice", "morale") == [("Efts", "1", "8"), ("leader", "2", None)]


def test_a_comma_in_a_thousand_hit_points():
    assert figures("key.txt", "Titan: HD 90, hp 1,020, ML 12", "hp", "count") == [("Titan", "1020", None)]


def test_abilities_under_their_initials():
    text = "# Ape\nAC 12, HP 10, LV 2\n\n|S|D|C|I|W|Ch|\n|-|-|-|-|-|-|\n|+2|+2|+1|-2|+1|0|\n"
    assert figures("ape.md", text, "wis", "cha") == [("Ape", "+1", "+0")]


def test_hit_points_with_boxes_to_tick():
    text = "3 Efts: AC 13, HD 1, Ml 8\nHP 2 ☐☐\n 6 ☐☐☐☐☐ ☐\n 1 ☐\n"
    assert figures("key.txt", text, "hp_each") == [("Efts", "2,6,1")]


def test_a_table_of_wandering_monsters_with_a_stat_line_in_each_row():
    text = "| d6 | Monster | No. | Stats |\n|-|-|-|-|\n| 1 | Efts | 2d4 | AC 6, HD 1, ML 7 |\n"
    assert figures("key.md", text, "count", "morale") == [("Efts", "2d4", "7")]


FIFTH_EDITION = "## Eft\n*Small beast*\n\n**AC** 12 **HP** 7 (2d6)\n\n"
SIX_SCORES = "|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n|10|10|10|10|{}|10|\n\n"


@pytest.mark.parametrize(
    ("rest", "save"),
    [
        ("| | |MOD|SAVE|\n|-|-|-|-|\n|Int|9|--1|--1|\n|Wis|6|--2|+1|\n|Cha|5|--3|--3|\n", "+1"),
        (SIX_SCORES.format("12 (+1/+4)"), "+4"),
        (SIX_SCORES.format("12") + "**Saving Throws** Strength +4, Dexterity +5, and Wisdom +3", "+3"),
        (SIX_SCORES.format("12") + "**Saving Throws** Dex +5 (with advantage), Wis +3", "+3"),
    ],
)
@pytest.mark.parametrize("fence", ["{}", "```homebrewery-statblock\n{}\n```\n"])
def test_wisdom_saves(fence, rest, save):
    assert figures("eft.md", fence.format(FIFTH_EDITION + rest), "wis_save") == [("Eft", save)]


def test_a_list_of_spells_does_not_end_a_block():
    text = "# Eel Bard\n\nAC 18, hp 9, Will +3\n\n### Spells Known\n\nsleep\n\n## Statistics\n\nInt 8, Wis 12, Cha 13\n"
    assert figures("eel.md", text, "cha") == [("Eel Bard", "13")]


def test_dataview_fields_in_brackets():
    assert figures("eel.md", "# Eel\n[hd:: 3] [morale:: 9]\n", "hit_dice", "morale") == [("Eel", "3", "9")]


@pytest.mark.parametrize(
    ("trait", "fearless"),
    [
        ("Undead. Immune to morale checks.", "yes"),
        ("Leader. Its allies are immune to morale checks.", None),
        ("Loyal. Immune to morale checks while its queen lives.", None),
    ],
)
def test_shadowdarks_immunity_to_morale(trait, fearless):
    text = f"WISP\nAC 11, HP 11, S +2, D +1, C +2, I -3, W -1, Ch +0, AL C, LV 2\n{trait}\n"
    assert figures("wisp.txt", text, "fearless") == [("Wisp", fearless)]
    actor = {"name": "Wisp", "system": {"darkAdapted": True}, "items": [{"system": {"description": trait}}]}
    assert figures("wisp.json", json.dumps(actor), "fearless") == [("Wisp", fearless)]


def test_a_temperament_needs_no_label():
    assert figures("urk.txt", "Urk: huge giant, Cha 9, hp 80, cowardly", "temperament") == [("Urk", "cowardly")]


def test_fantasy_statblocks_for_pathfinder():
    text = "```statblock\nname: Eft\nhp: 6\nsaves: Fort +3, Ref +2, Will -1\npf1e_stats: [11, 15, 12, 10, 9, 6]\n```\n"
    assert figures("eft.md", text, "will_save", "cha") == [("Eft", "-1", "6")]


def test_of_two_sizes_the_first_is_taken():
    assert figures("eft.json", '{"name": "Eft", "hp": 4, "size": ["S", "M"]}', "size") == [("Eft", "S")]


@pytest.mark.parametrize("typed", ["N/A", "n/a (mindless)", "N.A."])
def test_not_applicable_is_no_score(typed):
    with pytest.raises(morale.MoraleError, match="gives no score"):
        morale.check("eft", files=[write("eft.yaml", f"- {{name: Eft, morale: {typed}}}")])


@pytest.mark.parametrize(
    ("text", "asked", "problem"),
    [
        ("The goblin has AC 5, HD 2, ML 8.", "goblin", "has no name"),
        ("A giant rat guards a shelf (AC 5, HD 2, ML 8).", "'giant rats'", "has no name"),
        ("Name HD AC Move ML\nGoblin 1 10 30 7\nOrc 1 13 30 8", "orc", "have run together"),
    ],
)
def test_no_bundled_monster_stands_in_for_one_whose_name_was_not_made_out(quick, text, asked, problem):
    write("key.txt", f"Imp: HD 1, ML 5\n\n{text}\n")
    assert problem in quick.fails(f"check {asked} -f key.txt")
    quick.ok("check imp -f key.txt")
    quick.ok("check troll -f key.txt")


@pytest.mark.parametrize(
    ("prose", "others"),
    [("It *hides* in [[Reeds]].", []), ("It hides, and keeps a newt (AC 6, HD 1, ML 5).", [("newt", 3)])],
)
def test_the_prose_beside_a_statblock_fence(prose, others):
    write("pond.md", f"## Eft\n\n{prose}\n\n```statblock\nmorale: 7\n```\n\n> More prose.\n")
    assert [(monster.name, monster.line) for monster in morale.load_monsters("pond.md")] == [*others, ("Eft", 6)]
