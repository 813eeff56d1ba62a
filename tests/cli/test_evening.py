"""Prepared encounters, the sheet, and scripts of table commands."""

import csv

import pytest
from conftest import pick, write

LAIR = """
    monsters:
      - {name: Mud Imp, morale: 5 (8 with hag), hp: 2}
    encounters:
      D20:
        title: The hag's den
        groups:
          - 6 mud imps
          - {monster: goblin, name: Guard, count: 2, hp: [7, 5], each: true}
          - {name: Hag, hp: 14, morale: 10, leader: true}
        situations: [winning]
      12: [1 ogre]
    """


@pytest.fixture(autouse=True)
def lair():
    write("lair.yaml", LAIR)


def test_a_whole_evening(morale):
    script = """
        # The party, and three offers of work
        party add Aldric cha 16
        party add O'Brien cha 9
        hire D'Arcy employer O'Brien roll 10
        hire Old Tom employer Aldric roll 7 roll 11
        hire Bo employer Aldric place Ur -1 roll 2
        react D20 speaker Aldric roll 3
        note the hag's "offer" is 5 -x
        start D20
        join retainers hp 6
        hit imp all guard#1 6 half guard#1 roll 2 roll 2 roll 2
        check hag roll 12
        surrender guards
        end
        check guard prisoner 1 -r training interrogation=1 roll 12
        roll 2d6+1
        loyalty after-adventure roll 12 roll 2
        """
    assert morale.ok("run -f lair.yaml", stdin=script).err == ""
    assert [pick(row, "name", "role", "hp") for row in morale.rows("party")] == [
        ("Aldric", "player", None),
        ("O'Brien", "player", None),
        ("Old Tom", "retainer", 6),
        ("Guard prisoner 1", "prisoner", 4),
        ("Guard prisoner 2", "prisoner", 5),
    ]
    story = "\n".join(row["summary"] for row in morale.rows("log"))
    told = [
        "Old Tom accepts eagerly: +1 loyalty, rolled 7, then 11 +1",
        "Bo refuses, with ill will",
        "The hag's den is hostile",
        'the hag\'s "offer" is 5 -x',
        "Mud Imp #1–6 take 6: killed",
        "Hag breaks",
        "Guard prisoner 1 breaks: talks",
        "2d6+1: ",
        "D'Arcy quits",
    ]
    assert [story.index(text) for text in told] == sorted(story.index(text) for text in told)
    undoing = morale("run", stdin="undo\n" * 20)
    assert "line 14: there is nothing to undo" in undoing.err
    assert [morale.rows(command) for command in ("party", "fight")] == [[], []]
    assert morale.one("hire --place Ur")["modifier"] == 0


def test_a_script_stops_at_its_first_error(morale):
    write("night.txt", "start 6 goblins\r\n\r\nkill troll\r\nkill\r\n")
    ran = morale("run night.txt")
    assert (ran.status, morale.one("fight")["standing"]) == (1, 6)
    assert ran.err.startswith("error: night.txt, line 3: no 'troll'")
    assert morale("run", stdin="run night.txt").status == 2


def test_a_scripts_rows_are_one_array(morale):
    rows = morale.rows("run", stdin="use d20\ncheck ogre roll 1\nstart 2 orcs\nsleep roll 1\nstatus\nquit\nend")
    assert [pick(row, "name", "ruleset") for row in rows] == [("Ogre", "d20"), ("Orc", "d20"), ("Orc", "d20")]


def test_at_the_table_check_is_the_fights_if_it_names_nobody_else(morale):
    lines = [
        "start 6 goblins -s winning",
        "check roll 2",
        "check orc roll 2",
        "check goblin score 7 roll 2",
        "check goblin2 -1 roll 2",
    ]
    rows = morale.rows("run", stdin="\n".join(lines))
    assert [pick(row, "name", "modifier") for row in rows] == [
        ("Goblin", 1),
        ("Orc", 0),
        ("Goblin", 0),
        ("Goblin #2", 0),
    ]
    assert morale.one("check goblin")["modifier"] == 0


def test_a_stat_line_at_the_table_can_be_named_next(morale):
    rows = morale.rows("run", stdin="Goblin: AC 6, HD 2, hp 9, ML 11\nstart 2 goblins\nstatus")
    assert [pick(row, "score", "hp") for row in rows] == [(11, 18)]


def test_encounters_are_named_by_every_command(quick, home):
    write(home / "config.yaml", f"monsters: [{write('lair.yaml', LAIR).resolve()}]")
    quick.ok("fight start d20")
    quick.ok("fight join 12")
    quick.ok("fight join 12 goblins")
    assert [pick(row, "name", "count", "break_min") for row in quick.rows("fight")] == [
        ("Mud Imp", 6, 10), ("Guard", 2, 9), ("Hag", 1, 12), ("Ogre", 1, 11), ("Goblin", 12, 8),
    ]  # fmt: skip
    assert quick.one("odds 12")["p_break_exact"] == "23/144"
    assert quick.one("reaction the hag\\'s den")["name"] == "The hag's den"
    assert "D20 or 12" in quick.fails("fight start -f lair.yaml", 2)


def test_an_encounter_brings_its_ruleset_and_its_scores_convert(quick):
    write("ford.yaml", "ruleset: training\nencounters:\n  Ford: [{name: Thug, count: 2, morale: 12}]")
    for line, expected in [("Ford", ("training", 12)), ("", ("training", 12)), ("Ford -r bx", ("bx", 7))]:
        quick.ok(f"fight start {line} -f ford.yaml")
        assert pick(quick.one("fight"), "ruleset", "score") == expected


@pytest.mark.parametrize("ruleset", ["bx", "d20", "training"])
def test_a_saved_fight_starts_the_same_fight(quick, ruleset):
    quick.ok(
        f"fight start 4 mud imps each 2 guard=goblin 2 goblins 2 goblins vs 1 ogre leader -f lair.yaml -r {ruleset} --score guard=9 --hp guard=roll -m 40"
    )
    began = quick.rows("fight")
    quick.ok("fight kill 2 imps")
    write("saved.yaml", quick.ok("fight save Room 3").out)
    quick.ok("fight start Room 3 -f saved.yaml -m 40")
    figures = ("name", "side", "ruleset", "score", "creatures", "leader", "each", "next")
    assert [pick(row, *figures) for row in quick.rows("fight")] == [pick(row, *figures) for row in began]


def test_validate_names_each_bad_group_with_its_line(quick):
    write(
        "bad.yaml",
        "encounters:\n  A:\n    - 2 gobblins\n    - {monster: orc, count: 2, hp: [1, 2, 3]}\n  B:\n    groups: [1 orc]\n    situations: [wining]\n",
    )
    ran = quick("monsters validate bad.yaml --format json")
    assert ran.status == 1
    assert [pick(row, "name", "line") for row in ran.rows] == [("A", 3), ("A", 4), ("B", 6)]
    assert "1 monster, 2 encounters, no problems" in quick.ok("monsters validate lair.yaml").out


def test_the_sheet_has_all_that_the_night_needs(quick):
    imps, _, _, ogre = quick.rows("sheet -f lair.yaml")
    assert [pick(stage, "trigger", "when", "break_min") for stage in imps["stages"]] == [
        ("first-death", None, 10),
        ("half-lost", "5 of 9 out", 10),
    ]
    assert [pick(other, "situation", "break_min") for other in imps["other_scores"]] == [("no longer with-hag", 7)]
    assert [stage["when"] for stage in ogre["stages"]] == [None, "15 hp lost"]
    page = quick.ok("sheet -f lair.yaml --format markdown").out
    assert [line for line in page.splitlines() if line.startswith("#")] == [
        "## D20: The hag's den",
        "## 12",
        "## B/X morale",
        "## B/X reaction",
    ]
    assert "7:☐☐☐☐☐ ☐☐" in page
    assert page.count("| losing | −1 |") == page.count("is uncertain") == 1


def test_the_sheet_has_a_leaders_fall_and_a_bosss_own_wounds(quick):
    bandits, captain = quick.rows("sheet 4 bandits 1 bandit captain leader -r 5e")
    assert [pick(stage, "trigger", "break_max") for stage in bandits["stages"]] == [
        ("half-lost", 7),
        ("leader-down", 9),
    ]
    assert pick(captain["stages"][-1], "trigger", "when") == ("half-hit-points", "33 hp lost")


def test_the_sheet_has_every_check_of_a_group_whoever_falls_first(quick):
    orcs, _ = quick.rows("sheet 3 orcs 9 goblins -r training")
    assert [stage["when"] for stage in orcs["stages"] if stage["when"]] == [
        "10 hp lost",
        "20 hp lost",
        "30 hp lost",
    ]  # of 3 × 4 + 9 × 3


def test_dice_and_a_rulesets_own_rolls(quick):
    assert {quick.one(f"roll d4 + 1 --seed {seed}")["total"] for seed in range(30)} == {2, 3, 4, 5}
    assert [row["dice"] for row in quick.rows("roll 2d6 d20")] == ["2d6", "d20"]
    write("wolf.yaml", "{name: Wolf, morale: 7, instinct: 4}")
    assert pick(quick.one("roll instinct wolf -r wwn -f wolf.yaml --roll 4"), "outcome", "p_hold_exact") == (
        "blunders",
        "3/5",
    )
    assert "instinct" in quick.fails("roll instict -r wwn", 2)


def test_a_melee(quick):
    row = quick.one("melee 10 heavy horse lost 2 vs 20 heavy-foot lost 8 --roll 3")
    assert pick(row, "totals", "gap", "loser", "outcome") == ([90, 64], 52, "20 heavy-foot", "back-one")
    mixed = quick.one("melee 10 knights lost 1, 15 peasants lost 3 vs 12 light-foot lost 4")
    assert pick(mixed, "totals", "gap", "roll") == ([13 + 81 + 36, 32], 98, None)
    assert "two sides" in quick.fails("melee 10 knights lost 1", 2)
    assert "needs a count" in quick.fails("melee 10 knights lost vs 2 peasants", 2)


def test_a_script_as_csv_has_the_columns_of_every_command(quick):
    write("night.txt", "party add Al cha 12\ncheck goblin roll 9\nstart 2 orcs\nsleep orc roll 2\nwake orc\n")
    al, goblin, *_ = csv.DictReader(quick.ok("run night.txt --format csv").out.splitlines())
    assert (al["cha"], goblin["roll"], goblin["outcome"]) == ("12", "9", "breaks")
    assert quick.one("fight")["standing"] == 2
    write("night.txt", "save Den")
    assert "YAML" in quick("run night.txt --format json").err


def test_a_room_is_found_in_the_files_of_a_script_or_the_prompt(quick):
    write("key.md", "## 7. Crypt\nThree ghouls (AC 6, HD 2, hp 9, 8, 11, ML 9) feed here.\n")
    write("night.txt", "start room 7")
    quick.ok("run night.txt -f key.md")
    assert pick(quick.one("fight"), "count", "hp", "score") == (3, 28, 9)
