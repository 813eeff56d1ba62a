"""A fight stays right where its rules meet: single creatures within a band, new leaders, and passing situations."""

from fractions import Fraction

import pytest
from conftest import pick, write
from test_fight_orders import play, states

import morale_cli as morale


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
    assert [row["name"] for row in play(quick, "check goblins ogre#2 --roll 2 --roll 2")] == ["Goblin", "Ogre #2"]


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


def test_the_odds_count_a_passing_situation_for_its_own_check():
    (odds,) = morale.odds_each("12 heavy-foot", ruleset="chainmail", situations=["charge-heavy", "flank"])
    assert [stage.setup.chart.p_hold for stage in odds.outlook.stages[:2]] == [Fraction(6, 36), Fraction(21, 36)]


def test_a_king_that_the_gm_switched_on_ends_while_the_leader_sleeps(quick):
    play(quick, "start 8 goblins --leader ogre -s with-king", "down ogre")
    assert quick.one("fight check goblins")["score"] == 7


def test_a_group_apart_does_not_check_for_the_leader_of_the_others(quick):
    play(quick, "start 4 goblins 1 ogre leader 3 orcs apart -r knave")
    assert [row["name"] for row in play(quick, "kill leader --roll 2")] == ["Goblin"]


def test_a_new_leader_renews_the_check_for_its_fall_and_no_other(quick):
    play(quick, "start 4 goblins --leader ogre -r d20", "kill ogre --roll 20")
    assert play(quick, "join --leader troll") == []
    assert quick.one("fight kill troll --roll 20")["triggers"] == ["leader-down", "leader-killed"]


def test_newcomers_are_not_excused_by_the_losses_of_the_enemy(quick):
    play(quick, "start 4 skeletons", "kill skeleton", "join 4 bandits --side party")
    assert quick.one("fight kill bandit --roll 2")["triggers"] == ["first-death"]


def test_several_groups_come_back_at_once_with_no_check(quick):
    play(quick, "start 2 goblins 2 orcs 8 skeletons", "break goblins orcs", "kill 7 skeletons")
    assert play(quick, "hold goblins orcs") == []


def test_several_triggers_at_once_call_one_check(quick):
    assert quick.one("fight start 8 goblins -r adnd2e -s surprised --roll 2")["triggers"] == ["surprised"]
    assert set(quick.one("fight event surrounded,cover-retreat --roll 2")["triggers"]) == {
        "surrounded",
        "cover-retreat",
    }


def test_an_individual_counts_its_own_hit_points_under_the_training_ranks(quick):
    play(quick, "start 4 ogres each --hp 20 -r training --score 20")
    assert pick(quick.one("fight hit ogre#2 10 --roll 2"), "name", "modifier") == ("Ogre #2", -4)


def test_a_rally_brings_back_only_the_broken_who_are_named(quick):
    play(quick, "start 9 goblins", "break goblin#1,2", "surrender goblin#3")
    assert "does not rally" in quick.ok("fight rally goblin#1 --roll 8").out
    assert "rallies" in quick.ok("fight rally goblin#1 --roll 7").out
    assert creatures(quick, "state")[:3] == ["fighting", "broken", "surrendered"]
    play(quick, "rally --roll 7")
    assert creatures(quick, "state")[:3] == ["fighting", "fighting", "surrendered"]


def test_a_unit_that_the_gm_breaks_may_rally_whatever_it_failed_before(quick):
    play(quick, "start 12 heavy-foot -r chainmail", "kill 4 --roll 2", "hold", "break")
    assert quick.one("fight rally")["holds"]


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ("12 heavy-foot -r chainmail", "event charge-heavy,flank --roll 9"),
        ("4 skeletons vs Hilda", "check Hilda --roll 8"),
        ("4 goblins --score 2", "check losing"),
    ],
)
def test_why_works_out_the_roll_that_was_made(quick, start, line):
    quick.ok("retainer add Hilda --loyalty 7")
    rows = play(quick, f"start {start}", line)
    assert [row["holds"] for row in rows] == [False]
    assert play(quick, "why") == rows


@pytest.mark.parametrize(
    ("appearing", "counts"),
    [("1-3", {1, 2, 3}), ("2-5", {2, 3, 4, 5}), ("2–4", {2, 3, 4}), ("0 (1d2)", {1, 2}), ("1d2 x 10", {10, 20})],
)
def test_the_number_appearing_as_books_print_it(quick, appearing, counts):
    write("imp.yaml", f"- {{name: Imp, morale: 5, number_appearing: '{appearing}'}}")
    fight = morale.Campaign.open("c.db", files=["imp.yaml"]).fight
    assert {fight.start("imps", seed=seed).groups[0].count for seed in range(30)} == counts


def test_hit_points_may_be_dice(quick):
    play(quick, "start 40 goblins --hp 1d3+1 --seed 1")
    assert set(creatures(quick, "hp")) == {2, 3, 4}


def test_a_group_answers_to_the_aliases_of_its_monster(quick):
    write("imp.yaml", "- {name: Imp, morale: 12, aliases: [quasit]}")
    play(quick, "start 3 imps 2 skeletons -f imp.yaml", "kill quasit")
    assert [row["standing"] for row in quick.rows("fight")] == [2, 2]


@pytest.mark.parametrize(
    ("before", "line", "status", "says"),
    [
        ("down skeleton#1,2", "down 2 skeletons", 1, "only 1 standing"),
        ("flee skeleton#2", "down skeleton#2", 1, "Skeleton #2 has fled"),
        ("kill skeleton#2", "kill skeleton#2", 1, "Skeleton #2 is dead already"),
        ("kill skeleton#2", "check skeleton#2", 1, "Skeleton #2 is not fighting"),
        ("join 2 zombies leader --side party", "kill leader", 1, "Skeleton #1 or Zombie #1"),
        ("hit skeleton 0", "kill 2 leader", 2, "one leader"),
        ("hit skeleton 0", "kill skeleton-a", 1, "no 'skeleton-a'"),
        ("join 2 skeletons; kill skeleton all", "kill skeleton", 1, "did you mean Skeleton B"),
    ],
)
def test_those_out_of_reach_are_named(quick, before, line, status, says):
    play(quick, "start 3 skeletons leader", *before.split("; "))
    assert says in quick.fails(f"fight {line}", status)


def test_next_gives_the_least_wound_that_calls_a_check(quick):
    def next_wounds(start):
        play(quick, f"start {start}")
        return [one["amount"] for one in quick.rows("fight")[0]["next"] if one["cause"] == "wound"]

    assert next_wounds("1 ogre --hp 20")[0] == 1
    assert next_wounds("1 ogre --hp 6 -r cairn") == [6]
    assert next_wounds("2 ogres --hp 20 -r training --score 20") == [10, 20]


def test_next_counts_the_hit_points_of_whoever_dies(quick):
    play(quick, "start 2 ogres --hp 20 -r training --score 12 --roll 2")
    assert [pick(one, "trigger", "amount", "break_min") for one in quick.one("fight")["next"]] == [
        ("quarter-lost", 10, 10),
        ("half-lost", 20, 8),
    ]


def test_situations_that_exclude_each_other_are_not_switched_on_together(quick):
    play(quick, "start 4 orcs -r training --roll 2", "event interrogation")
    assert "choose one" in quick.fails("fight event harsh-interrogation", 2)
    assert quick.one("fight")["situations"] == ["interrogation"]
