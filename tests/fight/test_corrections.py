"""Putting a fight right, temporary hit points and resistance, and checks that wait."""

import os

import pexpect
import pytest
from conftest import MORALE, pick, write

from morale_cli import Campaign


def play(quick, *lines):
    """Run some lines of a fight, and give the checks of the last."""
    return [quick.rows(f"fight {line}") for line in lines][-1]


def group(quick, name):
    return next(row for row in quick.rows("fight") if row["name"] == name)


def hit_points(quick, name):
    return {one["number"]: one["hp"] for one in group(quick, name)["creatures"]}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["set ogre hp 3"], (3, 19)),
        (["set ogre hp 25"], (25, 25)),
        (["set ogre hp 12/40"], (12, 40)),
        (["set ogre max 30"], (30, 30)),
        (["set ogre hp 10", "set ogre max 30"], (10, 30)),
        (["set ogre hp 10", "set ogre max hp 8"], (8, 8)),
        (["kill ogre", "set ogre hp 2"], (2, 19)),
        (["set ogre hp 0"], (0, 19)),
    ],
)
def test_hit_points_are_corrected_with_no_check(quick, lines, expected):
    assert play(quick, "start ogre", *lines) == []
    assert pick(group(quick, "Ogre"), "hp", "hp_max") == expected


def test_a_number_after_a_name_singles_one_out(quick):
    play(quick, "start 3 goblins", "set goblin 2 hp 1")
    assert hit_points(quick, "Goblin") == {1: 3, 2: 1, 3: 3}


def test_no_check_comes_later_for_a_correction_and_first_blood_is_unspent(quick):
    assert play(quick, "start ogre -r d20", "set ogre hp 10", "heal ogre 1") == []
    assert pick(*play(quick, "hit ogre 1 roll 20"), "triggers", "target") == (["first-blood"], 13)


def test_a_score_and_a_charisma_are_corrected(quick):
    play(quick, "start 4 orcs chief=orc morale chief=8", "set chief morale 9")
    assert [row["score"] for row in quick.rows("fight")] == [6, 9]
    assert "one score" in quick.fails("fight set orc#2 morale 9", 2)
    play(quick, "start 4 orcs Grask=orc leader Grask -r d20", "set Grask cha 14")
    assert [row["break_max"] for row in quick.rows("fight")] == [4, 4]


def test_a_named_monster_keeps_its_temperament_under_a_leader(quick):
    """A giant is 4, large 2 and bold 2, with 4 more from a Charisma of 18."""
    play(quick, "start Grask=ogre boss=orc cha 18 leader boss -r d20")
    assert play(quick, "check Grask dc 20 roll 20")[0]["break_max"] == 7


def test_one_of_a_group_leads_with_its_own_charisma(quick):
    play(quick, "start 5 orcs -r d20", "leader orc#2", "set leader cha 14")
    assert play(quick, "check roll 20")[0]["break_max"] == 4
    assert pick(*play(quick, "flee orc#2 roll 20"), "target", "break_max") == (16, 14)


def test_the_fall_of_a_new_leader_calls_a_check_again(quick):
    play(quick, "start 9 orcs leader -r d20", "flee leader roll 20")
    assert play(quick, "leader orc#5") == []
    assert play(quick, "check roll 20")[0]["target"] == 10
    assert play(quick, "flee leader roll 20")[0]["target"] == 16


def test_a_character_s_figures_are_corrected_on_the_roster_too(quick):
    quick.ok("party add Ada cha 9")
    quick.ok("retainer add Kesh loyalty 0 hp 5 -r acks")
    play(quick, "start 2 orcs vs party -r acks", "set Ada cha 15", "set Kesh morale 2", "set Kesh hp 3")
    assert [pick(row, "cha", "morale", "hp") for row in quick.rows("party")] == [(15, None, None), (None, 2, 3)]
    assert group(quick, "Kesh")["score"] == 2


def test_the_removed_are_no_loss_and_the_others_keep_their_numbers(quick):
    assert play(quick, "start 5 goblins hp 1,2,3,4,5", "leader goblin#4", "remove goblin#2") == []
    assert hit_points(quick, "Goblin") == {1: 1, 3: 3, 4: 4, 5: 5}
    assert "Goblin #4 takes 1" in quick.ok("fight hit leader 1").out
    assert "has been removed" in quick.fails("fight kill goblin#2")
    assert play(quick, "kill goblin#1-3 roll 2")[0]["triggers"] == ["first-death", "half-lost"]


def test_those_removed_by_count_are_the_last_of_the_untouched(quick):
    play(quick, "start 5 goblins 1 ogre", "hit goblin#5 1", "remove 2 goblins", "remove ogre")
    assert list(hit_points(quick, "Goblin")) == [1, 2, 5]
    assert "nobody" in quick.fails("fight remove goblins")


def test_a_retainer_who_was_never_there_did_not_die(quick):
    quick.ok("retainer add Hilda loyalty 7 hp 4")
    play(quick, "start 2 orcs vs Hilda", "kill Hilda", "remove Hilda")
    assert quick.one("party")["name"] == "Hilda"


def test_temporary_hit_points_go_first_and_do_not_add_up(quick):
    assert play(quick, "start ogre", "temp ogre 5", "temp ogre 3", "hit ogre 4") == []  # it is no wound
    assert group(quick, "Ogre")["creatures"][0]["temporary_hp"] == 1
    assert play(quick, "hit ogre 3 roll 2")[0]["triggers"] == ["first-blood"]
    assert group(quick, "Ogre")["hp"] == 17


def test_half_damage_is_rounded_down(quick):
    play(
        quick,
        "start 4 skeletons hp 20",
        "hit skeleton#1-2 7 half skeleton#2",
        "hit skeleton#3-4 7 resist half skeleton#4",
    )
    assert hit_points(quick, "Skeleton") == {1: 13, 2: 17, 3: 17, 4: 19}


def test_advantage_and_another_dc(quick):
    play(quick, "start 3 goblins 1 ogre -r 5e")
    assert pick(*play(quick, "check goblins advantage roll 3 15"), "roll", "p_hold_exact") == (15, "3/4")
    assert [row["roll"] for row in play(quick, "check advantage roll 3 15 17 4")] == [15, 17]
    assert [row["roll"] for row in play(quick, "check advantage roll 18 19")] == [18, 19]
    assert pick(*play(quick, "check goblins dc 19 roll 20"), "target", "break_max") == (19, 19)
    assert pick(*play(quick, "hit ogre 30 disadvantage roll 3 15"), "roll", "holds") == (3, False)


class Patient:
    def fight_checks(self, question):
        return question.read("later")


def test_a_check_waits_until_it_is_called_and_is_rolled_as_things_then_stand(quick):
    fight = Campaign.open(ruleset="d20", ask=Patient()).fight
    fight.start("8 goblins 1 skeleton vs 2 orcs")
    assert fight.hit("goblin", 1).checks == []
    assert [row["check_due"] for row in quick.rows("fight")] == [True, False, False]
    assert "due now: first blood" in " ".join(quick.ok("fight").out.split())
    assert play(quick, "kill 3 goblins") == []
    assert pick(*play(quick, "check roll 20"), "name", "triggers", "target") == ("Goblin", ["first-blood"], 11)
    assert not group(quick, "Goblin")["check_due"]


def test_a_waiting_check_is_one_with_the_next(quick):
    play(quick, "start 4 goblins -r d20", "hit goblin 1 later")
    assert play(quick, "kill 2 goblins roll 20")[0]["triggers"] == ["first-blood", "half-lost"]
    assert not group(quick, "Goblin")["check_due"]


def test_a_waiting_check_keeps_what_counts_for_it_alone(quick):
    play(quick, "start 4 goblins", "kill goblin losing later")
    assert play(quick, "check roll 2")[0]["break_min"] == 7
    assert "no roll" in quick.fails("fight kill goblin later roll 5", 2)


def test_the_gm_s_word_settles_a_waiting_check(quick):
    play(quick, "start 4 goblins", "kill goblin later", "hold goblins")
    assert not group(quick, "Goblin")["check_due"]


def test_a_pack_has_its_score_until_fewer_than_half_are_left(quick):
    play(quick, "start 3 wolves")
    assert group(quick, "Wolf")["break_min"] == 7
    assert play(quick, "start 4 wolves", "kill 2 wolves roll 2")[0]["break_min"] == 9
    assert play(quick, "start 4 wolves", "kill 3 wolves roll 2")[0]["break_min"] == 7


def test_a_saved_fight_keeps_its_situations_and_its_leader_s_charisma(quick):
    play(quick, "start 6 orcs Grask=orc cha 14 leader Grask -r d20 -s leadership,morale-penalty=1")
    before = [pick(row, "name", "situations", "break_max") for row in quick.rows("fight")]
    assert "leadership" in before[0][1]
    write("saved.yaml", quick.ok("fight save Lair").out)
    play(quick, "end", "start Lair -f saved.yaml")
    assert [pick(row, "name", "situations", "break_max") for row in quick.rows("fight")] == before


@pytest.mark.parametrize(
    "line", ["start 6 goblins hp 37", "", "hit goblins 4", "set goblin hp 29", "kill goblin roll 2"]
)
def test_players_see_no_hit_points_scores_or_thresholds(quick, line):
    play(quick, "start 6 goblins hp 37")
    shown = quick.ok(f"fight {line} --players").out
    assert not [secret for secret in ("37", "33", "29", "222", "8+", "hp", "Next") if secret in shown]
    assert "Goblin" in shown or line.startswith("set")


def test_markdown_says_what_happened(quick):
    play(quick, "start 6 goblins")
    assert "Goblin #1 is killed" in quick.ok("fight kill goblin roll 2 --format markdown").out.replace("\\", "")


def test_later_at_the_question_of_a_terminal():
    table = pexpect.spawn(MORALE, env={**os.environ, "TERM": "xterm"}, dimensions=(40, 160), encoding="utf-8")
    try:
        for shown, typed in [
            ("morale>", "start 4 goblins -r d20"),
            ("first blood", "hit goblin 1"),
            ("later or Enter", "later"),
            ("will check later", "check roll 20"),
            ("rolled 20", "quit"),
        ]:
            table.expect(shown, timeout=60)
            table.send(f"{typed}\r")
    finally:
        table.close(force=True)
