"""The GM is in charge: checks on demand, breaks overruled, rallies, and what a leader gives."""

import re

import pytest
from conftest import pick, write


def play(runner, *lines):
    """Run some commands of a fight, and give the rows of the last."""
    for line in lines:
        rows = runner.rows(f"fight {line}")
    return rows


def states(runner):
    return [row["state"] for row in runner.rows("fight")]


def test_a_called_check_counts_as_a_pass_until_there_are_no_more(quick):
    play(quick, "start 6 goblins 2 ogres")
    assert [pick(row, "name", "break_min") for row in play(quick, "check --roll 2 --roll 2")] == [
        ("Goblin", 8),
        ("Ogre", 11),
    ]
    assert play(quick, "check goblins losing -1 --roll 2")[0]["break_min"] == 6
    assert pick(quick.one("fight check goblins"), "roll", "holds", "exempt") == (None, True, "checks no more")
    assert [row["name"] for row in play(quick, "kill goblin --roll 2")] == ["Ogre"]


def test_a_called_check_has_the_present_losses(quick):
    play(quick, "start 8 goblins -r adnd1e", "kill 4 --roll 1")
    assert quick.one("fight check --roll 1")["modifier"] == -15


def test_one_creature_checks_breaks_and_is_overruled(quick):
    play(quick, "start 6 goblins")
    assert pick(quick.one("fight check goblin#2 --roll 12"), "name", "holds") == ("Goblin #2", False)
    assert pick(quick.one("fight"), "state", "standing", "fighting") == ("fighting", 6, 5)
    assert play(quick, "surrender goblin#3,4 --roll 2")[0]["triggers"] == ["half-lost"]
    play(quick, "hold goblin#2")
    assert [one["state"] for one in quick.one("fight")["creatures"]][1:4] == ["fighting", "surrendered", "surrendered"]


def test_those_who_come_back_do_not_check_for_what_they_missed(quick):
    play(quick, "start 2 goblins 8 skeletons", "kill skeleton --roll 12", "kill 5 skeletons")
    assert play(quick, "hold goblins") == play(quick, "hit skeleton 1") == []
    assert states(quick) == ["fighting", "never checks"]


def test_a_broken_creature_that_is_killed_is_dead(quick):
    play(quick, "start 1 ogre", "break ogre", "kill ogre")
    row = quick.one("fight")
    assert (row["state"], row["creatures"][0]["state"]) == ("out", "out")
    assert "broken" not in quick.ok("fight").out


def test_a_rally_is_a_fresh_check_and_no_pass(quick):
    play(quick, "start 8 goblins -r adnd1e", "kill 2 --roll 100")
    assert pick(quick.one("fight rally --roll 46"), "holds", "modifier") == (
        False,
        -5,
    )  # a quarter lost, and not itself
    assert quick.one("fight rally --roll 45")["holds"]
    assert pick(quick.one("fight"), "state", "passes") == ("fighting", 0)
    assert "nobody is broken" in quick.fails("fight rally")


def test_chainmails_charge_rally_and_second_loss(quick):
    play(quick, "start 12 heavy-foot -r chainmail")
    assert play(quick, "event charge-heavy,flank --roll 9")[0]["break_max"] == 9
    assert pick(quick.one("fight rally attacked --roll 3"), "holds", "p_hold_exact") == (False, "1/3")
    assert pick(quick.one("fight rally third-turn --roll 6"), "holds", "p_hold_exact") == (True, "1/6")
    assert play(quick, "kill 4 --roll 7")[0]["break_max"] == 6
    assert play(quick, "kill 3") == []
    assert pick(quick.one("fight kill"), "roll", "holds") == (None, False)
    assert "cannot rally" in quick.fails("fight rally")


def test_a_unit_that_runs_for_a_fourth_turn_is_removed(quick):
    play(quick, "start 12 peasants -r chainmail", "event charge-light --roll 2", "rally fourth-turn")
    assert "cannot rally" in quick.fails("fight rally")


def test_pikes_stand_against_a_charge_and_still_check_for_losses(quick):
    play(quick, "start 10 swiss-pikes -r chainmail")
    assert pick(quick.one("fight event charge-heavy"), "roll", "holds") == (None, True)
    assert quick.one("fight kill 5 --roll 5")["break_max"] == 4


def test_a_state_lasts_until_it_is_switched_off(quick):
    play(quick, "start 8 goblins -r adnd2e")
    assert pick(quick.one("fight event cannot-harm,outnumbered -m 20"), "triggers", "modifier") == (["cannot-harm"], 8)
    assert quick.one("fight kill 2 -m 20")["modifier"] == 6
    assert play(quick, "event cannot-harm") == []
    assert quick.one("fight")["situations"] == ["outnumbered"]


def test_a_king_inspires_only_while_he_stands(quick):
    play(quick, "start 8 goblins king=goblin")
    thresholds = []
    for line in ("hit king 0", "down king", "heal king 0", "break king", "hold king"):
        play(quick, line)
        thresholds.append(quick.rows("fight")[0]["break_min"])
    assert thresholds == [10, 8, 10, 8, 10]
    assert play(quick, "kill king --roll 2")[0]["break_min"] == 8


def test_orcs_have_their_eight_while_a_leader_stands(quick):
    assert play(quick, "start 8 orcs --leader ogre", "kill orc --roll 2 --roll 2")[0]["score"] == 8
    assert play(quick, "kill leader", "check --roll 2")[0]["score"] == 6


def test_a_with_king_that_the_gm_switched_on_ends_with_the_leader(quick):
    play(quick, "start 8 goblins --leader ogre -s with-king")
    assert play(quick, "kill ogre --roll 2")[0]["score"] == 7
    assert "ended" in quick.fails("fight event with-king")


def test_a_downed_leader_is_not_a_killed_one(quick):
    play(quick, "start 7 goblins --leader ogre -r d20", "hit ogre 1 --roll 20 --roll 20")
    assert pick(quick.one("fight down ogre --roll 20"), "triggers", "target") == (["leader-down"], 12)
    assert pick(quick.one("fight kill ogre --roll 20"), "triggers", "target") == (["leader-killed"], 16)


def test_a_broken_leader_lends_nothing(quick):
    play(quick, "start 5 goblins --leader aboleth -r 5e")
    assert quick.one("fight check goblins --roll 20")["score"] == 6
    assert quick.one("fight break aboleth --roll 20")["score"] == -1


def test_a_new_leader_replaces_the_old(quick):
    play(
        quick,
        "start 7 goblins --leader ogre -r d20 -s leadership",
        "hit ogre 1 --roll 20 --roll 20",
        "join --leader troll",
    )
    assert [pick(row, "leader", "situations") for row in quick.rows("fight")] == [(False, []), (False, []), (True, [])]
    assert [pick(row, "name", "target") for row in play(quick, "kill ogre --roll 20")] == [("Troll", 10)]
    assert quick.one("fight kill leader --roll 20")["target"] == 16


def test_a_final_band_ends_the_checks(quick):
    play(quick, "start 8 goblins -r acks")
    assert quick.one("fight kill --roll 12 -m 2")["outcome"] == "no-more-checks"
    assert play(quick, "kill 4") == []
    assert states(quick) == ["steadfast"]


def test_healing_stops_at_the_maximum_and_raises_the_dead_only_with_points(quick):
    play(quick, "start 3 skeletons --hp 6", "hit skeleton#1 2", "kill skeleton#2", "heal skeleton#1 9")
    assert "1 or more" in quick.fails("fight heal skeleton#2 0")
    play(quick, "heal skeleton#2 4")
    assert [one["hp"] for one in quick.one("fight")["creatures"]] == [6, 4, 6]


def test_individuals_check_on_their_own_wounds_and_their_sides_losses(quick):
    play(quick, "start 4 ogres --each --hp 20")
    assert pick(quick.one("fight hit ogre#2 1 --roll 2"), "name", "triggers") == ("Ogre #2", ["first-blood"])
    rows = play(quick, "kill ogre#4 --roll 12 --roll 2 --roll 2 --roll 2")
    assert [pick(row, "name", "triggers", "holds") for row in rows] == [
        ("Ogre #1", ["first-death"], False),
        ("Ogre #2", ["first-death"], True),
        ("Ogre #3", ["first-death"], True),
        ("Ogre #3", ["half-lost"], True),  # the second has passed twice
    ]


def test_a_group_apart_counts_only_itself_and_is_not_counted(quick):
    play(quick, "start 4 goblins 1 ogre apart")
    assert [row["name"] for row in play(quick, "kill goblin --roll 2")] == ["Goblin"]
    assert pick(quick.one("fight hit ogre 1 --roll 12"), "name", "triggers") == ("Ogre", ["first-blood"])
    assert [row["triggers"] for row in play(quick, "kill goblin --roll 2")] == [["half-lost"]]


def test_a_5e_leader_within_a_band_checks_alone_at_half(quick):
    play(quick, "start 6 orcs --leader orc -r 5e --hp 16")
    assert play(quick, "hit orc#2 8") == []
    assert pick(quick.one("fight hit leader 8 --roll 20"), "name", "triggers") == ("Orc #1", ["half-hit-points"])


def test_5e_2024_needs_wounds_and_either_lost_allies_or_fright(quick):
    play(quick, "start 5 bandits -r 5e-2024 --hp 10")
    assert play(quick, "hit bandit#1 5") == play(quick, "kill bandit#2,3") == []
    assert [row["name"] for row in play(quick, "kill bandit#4 --roll 20")] == ["Bandit #1"]
    play(quick, "start 5 bandits -r 5e-2024 --hp 10", "hit bandit#3 5")
    assert [row["name"] for row in play(quick, "event frightened --roll 20")] == ["Bandit #3"]


def test_why_has_what_the_leader_lent(quick):
    rows = play(quick, "start 4 goblins --leader unicorn -r d20", "check goblins --seed 1")
    assert rows[0]["score"] == 8  # humanoid +3, small −2, and the unicorn's Charisma of 24
    assert play(quick, "why") == rows


def test_why_gives_the_same_check_again(quick):
    rows = play(
        quick,
        "start 7 goblins 1 ogre --leader ogre -r d20 -s leadership",
        "kill 4 goblins morale-penalty=2 -1 --seed 3",
    )
    assert play(quick, "why") == rows
    assert {row["name"] for row in play(quick, "why ogre")} == {"Ogre"}
    assert "Called by: first blood, half lost" in quick.ok("fight why goblins").out


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("hit ogre 3", ["Ogre takes 3: 16 of 19 hp"]),
        ("hit goblin#2-3 2", ["Goblin #2–3 take 2: 1 of 3 hp each"]),
        (
            "kill goblin --roll 9 --roll 4 --roll 6",
            [
                "Goblin #1 is killed: 5 of 6 stand",
                "  Goblin   breaks   rolled 9   breaks on 8+    first death",
                "  Ogre     holds    rolled 4   breaks on 11+   first death",
                "  Ogre     holds    rolled 6   breaks on 11+   half lost; it checks no more",
                "Likely: flees (Goblin)",
            ],
        ),
    ],
)
def test_the_screen_says_what_happened_and_no_more(quick, line, lines):
    play(quick, "start 6 goblins 1 ogre")
    assert quick.ok(f"fight {line}").out.splitlines() == lines


def test_next_gives_both_a_wound_and_a_death_and_never_a_check_for_nobody(quick):
    play(quick, "start 3 goblins -r d20")
    assert {pick(one, "cause", "break_max") for one in quick.one("fight")["next"]} == {("wound", 10), ("deaths", 11)}
    play(quick, "start 2 goblins", "down --roll 2")
    assert [one["cause"] for one in quick.one("fight")["next"]] == ["fall"]  # only the sleeper's death
    play(quick, "kill goblin#1 --roll 2")
    assert quick.one("fight")["next"] == []


def test_a_house_trigger_on_the_enemys_losses_is_foretold(quick):
    write("bold.yaml", "extends: bx\nmorale: {triggers: {blooded: {event: enemy-loss, text: an enemy falls}}}")
    play(quick, "start 4 goblins vs 4 skeletons -r bold.yaml")
    assert "blooded" in [one["trigger"] for one in quick.rows("fight")[0]["next"]]
    assert quick.one("fight kill skeleton")["triggers"] == ["blooded"]


class TestTheArticlesExamples:
    """The three worked examples of the training ranks, as tracked fights."""

    def test_wolves(self, quick):
        assert play(quick, "start 8 veteran wolves -r training")[0]["break_min"] is None
        play(quick, "event showy-effect,archery")
        assert play(quick, "hit wolf#1-4 6 --roll 10")[0]["break_min"] == 11
        assert play(quick, "kill wolf#1-2", "hit wolf#5-6 5 --roll 8")[0]["break_min"] == 9
        play(quick, "event outnumbered,flanked")
        assert play(quick, "check --roll 7")[0]["break_min"] == 7
        assert states(quick) == ["broken"]

    def test_kobolds(self, quick):
        start = "start 4 kobolds -r training --score 13 surprised outnumbered larger-foe --roll 2"
        assert [play(quick, line)[0]["break_min"] for line in (start, "kill --roll 2", "kill --roll 5")] == [9, 7, 5]

    def test_the_dragon_among_her_kobolds(self, quick):
        play(
            quick,
            "start 12 kobolds 1 red dragon apart -r training --score kobold=13 --score 'red dragon=17' --hp 'red dragon=200' --roll 2",
        )
        assert [row["name"] for row in play(quick, "kill 9 kobolds --roll 12")] == ["Kobold"]
        assert pick(quick.one("fight hit dragon 50"), "modifier", "break_min") == (-2, None)
        assert quick.one("fight hit dragon 100 --roll 2")["break_min"] == 11
        play(quick, "event outnumbered,archery dragon")
        assert quick.one("fight check dragon --roll 2")["break_min"] == 9


@pytest.mark.parametrize(
    ("rules", "dice", "surrenders"),
    [
        ("adnd1e", "--roll 100 -m -1", True),  # a goblin's 50% is missed by 51
        ("adnd1e", "--roll 100", False),
        ("mork-borg", "--roll 12 --roll 4", True),
        ("mork-borg", "--roll 12 --roll 3", False),
    ],
)
def test_a_surrender_that_is_rolled_gives_prisoners(quick, rules, dice, surrenders):
    quick.ok(f"fight start 6 goblins -r {rules}")
    quick.ok(f"fight check {dice}")
    quick.ok("fight end")
    assert len(quick.rows("party")) == (6 if surrenders else 0)


def test_undo_keeps_the_order_of_situations(quick):
    for line in ["start 6 goblins", "event losing", "event mounted", "event losing"]:
        quick.ok(f"fight {line}")
    quick.ok("undo")
    assert quick.one("fight")["situations"] == ["losing", "mounted"]


def test_redo_brings_back_each_change_until_another_is_made(quick):
    seen = []
    for line in ["start 6 goblins", "kill --roll 2", "surrender all", "end"]:
        quick.ok(f"fight {line}")
        seen.append((quick.rows("fight"), quick.rows("party")))
    for _ in range(3):
        quick.ok("undo")
    for expected in seen[1:]:
        quick.ok("redo")
        assert (quick.rows("fight"), quick.rows("party")) == expected
    assert "nothing to redo" in quick.fails("redo")
    quick.ok("undo")
    assert (quick.rows("fight"), quick.rows("party")) == seen[2]
    quick.ok("party add Al")
    assert "nothing to redo" in quick.fails("redo")


def test_a_group_with_no_check_in_sight_shows_what_a_called_one_needs(quick):
    out = quick.ok("fight start 1 ogre 6 goblins -r 5e-2024").out
    assert re.search(r"Ogre .* if you call one +1–11", out)  # its Wisdom save of −2 must reach 10
