"""Whom an action reaches first, what newcomers bring, and the details of the odds."""

from fractions import Fraction

import pytest
from conftest import pick, write
from test_fight_orders import play
from test_where_rules_meet import creatures

import morale_cli as morale


def test_a_kill_takes_one_who_fights_before_one_who_runs(quick):
    play(quick, "start 3 skeletons", "break skeleton#1", "kill skeleton")
    assert creatures(quick, "condition") == ["standing", "dead", "standing"]


def test_the_most_hurt_is_the_one_who_has_lost_most(quick):
    play(quick, "start 2 skeletons --hp 3,9", "hit skeleton#2 1", "kill skeleton")
    assert creatures(quick, "condition") == ["standing", "dead"]


def test_healing_nothing_finds_the_sleeper(quick):
    play(quick, "start 3 skeletons", "hit skeleton#1 1", "down skeleton#3", "heal skeleton 0")
    assert creatures(quick, "condition") == ["standing"] * 3


def test_a_group_named_as_a_side_is_that_group(quick):
    play(quick, "start 2 foes=skeleton 2 zombies", "kill foes")
    assert [row["standing"] for row in quick.rows("fight")] == [0, 2]


def test_a_side_is_the_same_in_any_letter_case(quick):
    play(quick, "start 2 goblins", "join 2 orcs --side FOES")
    assert [row["side"] for row in quick.rows("fight")] == ["foes", "foes"]


def test_newcomers_check_at_the_start_of_their_own_encounter(quick):
    play(quick, "start 4 goblins -r bfrpg --roll 2")
    assert pick(quick.one("fight join 4 orcs --roll 2"), "name", "triggers") == ("Orc", ["encounter-starts"])


def test_half_a_hit_die_is_rolled_on_a_d4(quick):
    play(quick, "start 60 kobolds --hp roll --seed 1")
    assert set(creatures(quick, "hp")) == {1, 2, 3, 4}


def test_the_gms_word_is_told_for_the_group_or_for_those_named(quick):
    play(quick, "start 2 skeletons")
    assert quick.ok("fight break skeleton#2").out.splitlines()[0] == "Skeleton #2 breaks, by your word"
    assert quick.ok("fight surrender skeletons").out.splitlines()[0] == "Skeleton surrenders, by your word"


def test_an_individual_who_comes_back_does_not_excuse_the_others(quick):
    play(quick, "start 2 goblins each 8 skeletons", "break goblin#1", "down goblin#2", "kill skeleton", "hold goblin#1")
    assert quick.one("fight heal goblin#2 0 --roll 2")["name"] == "Goblin #2"


def test_orcs_with_no_leader_may_be_given_one_by_the_gms_word(quick):
    play(quick, "start 8 orcs", "event with-leader")
    assert quick.one("fight check --roll 2")["score"] == 8


def test_a_score_named_for_one_check_leaves_the_lasting_situations_on(quick):
    play(quick, "start 8 goblins -s losing")
    assert pick(quick.one("fight check with-king --roll 2"), "score", "modifier") == (9, -1)


def test_a_called_trigger_concerns_whoever_it_is_called_for(quick):
    play(quick, "start 1 ogre")
    assert quick.one("fight event half-lost --roll 2")["triggers"] == ["half-lost"]


def test_half_of_its_allies_leaves_the_creature_itself_out(quick):
    play(quick, "start 4 bandits -r 5e-2024 --hp 10", "hit bandit#1 5")
    assert quick.one("fight kill bandit#2,3 --roll 20")["name"] == "Bandit #1"


def test_a_rally_takes_the_gms_modifier_and_names_one_creature(quick):
    play(quick, "start 12 heavy-foot -r chainmail", "break heavy-foot#2")
    row = quick.one("fight rally heavy-foot#2 third-turn +1 --roll 5")
    assert pick(row, "name", "holds") == ("Heavy foot #2", True)


def test_a_group_that_checks_no_more_still_shows_its_score(quick):
    play(quick, "start 4 goblins", "check --roll 2", "check --roll 2")
    assert quick.one("fight check")["score"] == quick.one("fight why")["score"] == 7


def test_the_odds_of_individuals_are_that_any_of_them_breaks():
    """Both check at the start, and the last one again at half: three checks that each hold on 7 or less."""
    (odds,) = morale.odds_each("2 goblins each", ruleset="bfrpg", score=7, hp=1)
    assert odds.p_break == 1 - Fraction(7, 12) ** 3


def test_the_fall_of_a_king_who_leads_is_checked_without_him():
    goblins, _ = morale.odds_each("6 goblins king=goblin leader", ruleset="knave")
    assert goblins.outlook.leader_falls.setup.chart.p_hold == Fraction(7, 12)


def test_a_lone_creature_of_unknown_hit_points_is_worn_down_in_the_odds():
    write("hag.yaml", "- {name: Hag, morale: 7}")
    (odds,) = morale.odds_each("1 hag", files=["hag.yaml"])
    assert odds.p_break == Fraction(95, 144)


@pytest.mark.parametrize("ruleset", ["d20", "mork-borg"])
def test_next_foretells_the_death_of_the_leader(quick, ruleset):
    play(quick, f"start 8 goblins --leader ogre -r {ruleset}")
    assert ("leader-killed", "Ogre") in [pick(one, "trigger", "victim") for one in quick.rows("fight")[0]["next"]]


def test_why_has_the_score_that_spared_them_the_roll(quick):
    rows = play(quick, "start 4 goblins --score 10", "check fanatic")
    assert pick(rows[0], "score", "exempt") == (12, "never checks")
    assert play(quick, "why") == rows


def test_those_who_never_check_never_break_in_the_odds():
    goblins, skeletons = morale.odds_each("4 goblins 4 skeletons")
    assert (goblins.p_break, skeletons.p_break) == (Fraction(5, 12), 0)
