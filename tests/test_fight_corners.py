"""A fight stays right where its rules meet: single creatures within a band, new leaders, and passing situations."""

import pytest
from conftest import pick
from test_fight_orders import play, states


def creatures(runner, key):
    return [one[key] for one in runner.rows("fight")[0]["creatures"]]


@pytest.mark.parametrize("joining", ["4 orcs leader", "1 troll leader 4 orcs", "4 orcs 1 troll leader"])
def test_those_who_come_with_a_new_leader_check_when_it_falls(quick, joining):
    play(quick, "start 8 goblins --leader ogre -r d20", "kill ogre --roll 20", f"join {joining} -s leadership")
    assert [row["situations"] for row in quick.rows("fight") if row["name"] == "Orc"] == [["leadership"]]
    rows = play(quick, "kill leader --roll 20 --roll 20")
    assert [pick(row, "name", "target") for row in rows] == [("Goblin", 16), ("Orc", 16)]


def test_a_creature_that_has_passed_twice_stays_when_its_band_breaks(quick):
    play(quick, "start 6 goblins", "check goblin#2 --roll 2", "check goblin#2 --roll 2")
    assert "no more" not in quick.ok("fight kill goblin#1 --roll 12").out
    assert creatures(quick, "state") == ["out", "fighting", "broken", "broken", "broken", "broken"]
    assert states(quick) == ["steadfast"]


def test_those_held_back_from_a_broken_band_are_done_after_two_passes(quick):
    play(quick, "start 8 goblins", "break goblins", "hold goblin#1-6", "check --roll 2", "check --roll 2")
    assert play(quick, "kill 2") == []


def test_one_held_back_from_a_broken_band_does_not_check_for_those_who_ran(quick):
    play(quick, "start 8 goblins", "break goblins")
    assert play(quick, "hold goblin#1") == []


def test_a_check_that_the_band_failed_has_served_for_its_wounded(quick):
    play(quick, "start 6 orcs leader -r 5e --hp 16", "hit orc#2-4 8", "hit orc#1-4 8 --roll 1")
    assert play(quick, "hold orcs") == []


@pytest.mark.parametrize("event", ["surprised,further-check=3", "surrounded,further-check=3 -m -2"])
def test_a_passing_situation_keeps_its_count(quick, event):
    play(quick, "start 8 goblins -r adnd2e")
    assert quick.one(f"fight event {event} --roll 2")["modifier"] == -5


def test_a_passing_situation_needs_a_check_to_count_for(quick):
    assert "one check alone" in quick.fails("fight start 12 heavy-foot -r chainmail -s flank", 2)
    assert quick.one("fight start 12 heavy-foot -r chainmail -s flank -s charge-heavy --roll 12")["break_max"] == 9
    assert "one check alone" in quick.fails("fight event flank", 2)


@pytest.mark.parametrize("who", ["2 skeletons skeleton#1", "skeleton#1 2 skeletons"])
def test_a_count_beside_a_number_means_others(quick, who):
    play(quick, "start 4 skeletons", f"kill {who}")
    assert creatures(quick, "condition") == ["dead", "dead", "dead", "standing"]


def test_groups_check_in_the_order_named(quick):
    play(quick, "start 4 goblins 2 ogres")
    assert [row["name"] for row in play(quick, "check goblins ogre#2")] == ["Goblin", "Ogre #2"]


@pytest.mark.parametrize(("name", "breaks_on"), [("Goblin King", 10), ("King Grak", 10), ("King's Guard", 8)])
def test_who_is_a_king(quick, name, breaks_on):
    play(quick, f'start 6 goblins "{name}=goblin"')
    assert quick.rows("fight")[0]["break_min"] == breaks_on


def test_one_who_is_removed_does_not_rally_with_the_others(quick):
    play(quick, "start 12 heavy-foot -r chainmail", "break heavy-foot#1", "rally fourth-turn")
    assert "cannot rally" in quick.fails("fight rally")
    play(quick, "event charge-heavy --roll 2", "rally")
    assert creatures(quick, "state") == ["broken"] + ["fighting"] * 11


def test_a_check_for_its_own_wounds_is_not_the_first_of_two_losses(quick):
    play(quick, "start 3 heavy-foot each --hp 6 -r chainmail", "hit heavy-foot#1 2 --roll 12")
    assert [row["roll"] for row in play(quick, "kill heavy-foot#3 --roll 12 --roll 11")] == [12, 11]
