"""Nobody vanishes: survivors, prisoners, and retainers who stay hurt."""

import pytest
from conftest import pick, write


def play(quick, *lines):
    return [quick.rows(line) for line in lines][-1]


def survivors(quick):
    return [pick(row, "name", "count", "hp", "place") for row in quick.rows("survivors")]


def fighting(quick):
    return [pick(row, "name", "count", "hp", "hp_max") for row in quick.rows("fight")]


def test_the_living_are_prisoners_or_survivors(quick):
    play(quick, "start 6 skeletons hp 6 vs 2 orcs", "hit skeleton#1 2", "flee skeleton#1", "down skeleton#2")
    play(quick, "surrender skeleton#3", "kill skeleton#4", "fight break skeleton#5", "end place room 12")
    assert survivors(quick) == [("Skeleton", 3, 16, "room 12")]
    assert [row["role"] for row in quick.rows("party")] == ["prisoner"] * 2


@pytest.fixture
def two_fights(quick):
    play(quick, "start 3 orcs hp 6", "hit orc 2", "end place 'room 12'", "start 2 gnolls hp 9", "end place the well")


@pytest.mark.parametrize(
    ("line", "expected", "left"),
    [
        ("start survivors", [("Gnoll", 2, 18, 18)], ["Orc"]),
        ("start survivors room 12", [("Orc", 3, 16, 18)], ["Gnoll"]),
        ("start survivors from 'Room 12' 4 orcs", [("Orc", 3, 16, 18), ("Orc B", 4, 16, 16)], ["Gnoll"]),
        ("start 1 ogre and the survivors", [("Ogre", 1, 19, 19), ("Gnoll", 2, 18, 18)], ["Orc"]),
        ("start survivors room 12 and the well", [("Orc", 3, 16, 18), ("Gnoll", 2, 18, 18)], []),
    ],
)
def test_who_comes_back(quick, two_fights, line, expected, left):
    assert quick.rows(line) == []
    assert fighting(quick) == expected
    assert [name for name, *_ in survivors(quick)] == left
    quick.ok("undo")
    assert len(survivors(quick)) == 2


def test_survivors_are_forgotten_by_place_by_name_or_all(quick, two_fights):
    assert "room 12" in quick.fails("survivors forget")
    for which, left in [("room 12", ["Gnoll"]), ("gnolls", ["Orc"]), ("all", [])]:
        quick.ok(f"survivors forget {which}")
        assert [name for name, *_ in survivors(quick)] == left
        quick.ok("undo")


def test_survivors_keep_their_names_scores_and_leader_when_their_file_is_gone(quick):
    path = write("imps.yaml", "- {name: Mire imp, morale: 5, hp: 4}")
    play(quick, "start 3 mire imps chief=goblin morale 11 leader chief 2 cultists morale 9 -f imps.yaml", "end")
    path.unlink()
    play(quick, "start 1 ogre", "join survivors")
    assert [pick(row, "name", "score", "leader") for row in quick.rows("fight")[1:]] == [
        ("Mire imp", 5, False), ("Chief", 11, True), ("Cultist", 9, False),
    ]  # fmt: skip


def test_a_score_that_was_given_is_converted_for_other_rules(quick):
    play(quick, "start 2 orcs morale 9", "end", "start survivors -r d20")
    assert quick.one("fight")["score"] == 6


def test_old_wounds_call_no_check_and_leave_first_blood_unspent(quick):
    play(quick, "start ogre hp 20 -r d20", "hit ogre 12 roll 20", "end")
    assert play(quick, "start survivors -r d20") == []
    assert pick(quick.one("hit ogre 1 roll 20"), "triggers", "target") == (["first-blood"], 13)


def test_a_fight_that_is_replaced_leaves_survivors_too(quick):
    play(quick, "start 2 orcs", "start 1 ogre")
    assert survivors(quick) == [("Orc", 2, 8, None)]


@pytest.mark.parametrize(
    ("ruleset", "talks", "keeps_silent"),
    [("bx", 12, 2), ("d20", 1, 20), ("adnd1e", 100, 1), ("mork-borg", 12, 2), ("dying-sun", 2, 12), ("pool", 1, 20)],
)
def test_a_prisoner_talks_or_keeps_silent_under_any_rules(quick, ruleset, talks, keeps_silent):
    play(quick, f"start 2 orcs -r {ruleset}", "surrender all", "end")
    rows = quick.rows(f"question orcs roll {talks} {keeps_silent}")
    assert [row["text"] for row in rows] == ["talks", "keeps silent"]


def test_which_prisoners_are_meant(quick):
    play(quick, "start 2 orcs 1 ogre", "sleep all", "end")
    assert [row["name"] for row in quick.rows("question orc ogre")] == ["Orc prisoner 1", "Ogre prisoner"]
    assert [row["name"] for row in quick.rows("question orc prisoner 2")] == ["Orc prisoner 2"]
    assert "say which" in quick.fails("release", 2)
    assert [row["name"] for row in quick.rows("release orcs")] == ["Ogre prisoner"]
    assert play(quick, "release prisoners", "party") == []


def test_a_prisoner_who_flees_a_fight_is_a_survivor(quick):
    play(quick, "start 1 ogre", "hit ogre 4 roll 2", "surrender", "end", "start 1 skeleton 'ogre prisoner'")
    play(quick, "flee ogre prisoner", "kill skeleton", "end")
    assert (quick.rows("party"), survivors(quick)) == ([], [("Ogre prisoner", 1, 15, None)])


def test_a_retainer_stays_hurt_until_she_is_healed_or_rests(quick):
    play(quick, "retainer add Hilda loyalty 7 hp 6", "start 2 orcs")
    assert play(quick, "join Hilda hp 2") == []
    assert quick.one("hit Hilda 1 roll 12")["holds"] is False
    assert "in the fight" in quick.fails("rest")
    quick.ok("end")
    assert pick(quick.one("party"), "hp", "hp_max") == (1, 6)
    assert quick.one("heal Hilda 3")["hp"] == 4
    assert quick.one("heal all 9")["hp"] == 6
    play(quick, "start 2 orcs vs Hilda", "hit Hilda 2 roll 2", "end", "rest")
    assert quick.one("party")["hp"] == 6


def test_a_retainer_who_ran_is_marked_until_she_rests(quick):
    play(quick, "retainer add Hilda loyalty 7", "start 2 orcs vs Hilda", "flee Hilda", "end")
    assert "ran" in quick.ok("party").out
    quick.ok("rest")
    assert "ran" not in quick.ok("party").out


def test_a_fight_with_those_just_met(quick):
    play(quick, "parley 5 orcs -r d20 roll 7", "start")
    assert pick(quick.one("fight"), "name", "count", "ruleset") == ("Orc", 5, "d20")
    assert quick("start").status != 0  # they are met no longer
