"""A fight calls its own checks."""

import pytest
from conftest import pick, write


def checks(runner, *events):
    """For each event, what called each of its checks."""
    return [[row["triggers"] for row in runner.rows(f"fight {event}")] for event in events]


def test_six_goblins(morale):
    assert morale.rows("fight start 6 goblins") == []
    assert checks(morale, *["kill --roll 2"] * 5) == [[["first-death"]], [], [["half-lost"]], [], []]
    assert pick(morale.one("fight"), "standing", "passes", "state", "next_trigger") == (1, 2, "steadfast", None)


def test_three_dead_at_once_give_one_check(morale):
    morale.ok("fight start 6 goblins")
    assert checks(morale, "kill goblin 3 --roll 2", "kill") == [[["first-death", "half-lost"]], []]


def test_all_asleep_give_none(morale):
    morale.ok("fight start 6 goblins")
    assert morale.rows("fight down goblins 6") == []
    assert morale.rows("fight kill 2") == []


def test_eight_wolves(morale):
    assert morale.one("fight start 8 wolves -r training --score 15 -s showy-effect -s archery")["break_min"] is None
    assert pick(morale.one("fight"), "next_trigger", "break_min") == ("quarter-lost", 11)
    assert [morale.one("fight kill wolf 2 --roll 2")["break_min"] for _ in range(2)] == [11, 9]


def test_d20_half_lost_and_then_the_leader(morale):
    morale.ok("fight start 7 goblins 1 ogre --leader ogre -r d20")
    assert [row["target"] for row in morale.rows("fight kill goblin 4 --roll 20 --roll 20")] == [13, 13]
    assert pick(morale.one("fight kill ogre --roll 20"), "name", "target", "break_max") == ("Goblin", 16, 16)


def test_a_lone_ogre(morale):
    morale.ok("fight start 1 ogre --hp 20")
    events = ["hit ogre 1 --roll 2", "heal 1", "hit 14", "hit 1 --roll 2", "heal ogre 15", "hit 16"]
    assert checks(morale, *events) == [[["first-blood"]], [], [], [["three-quarters-lost"]], [], []]


def test_a_break_can_trigger_allies(quick):
    quick.ok("fight start 6 goblins 2 ogres")
    rows = quick.rows("fight kill goblin --roll 12 --roll 2 --roll 3")
    assert [pick(row, "name", "triggers", "holds") for row in rows] == [
        ("Goblin", ["first-death"], False),
        ("Ogre", ["first-death"], True),
        ("Ogre", ["half-lost"], True),
    ]
    assert [row["state"] for row in quick.rows("fight")] == ["broken", "steadfast"]


def test_sides_are_counted_apart(quick):
    quick.ok("fight start 4 bandits")
    quick.ok("fight join 4 militia --side caravan")
    assert [row["name"] for row in quick.rows("fight kill militia --roll 2")] == ["Militia"]


def test_reinforcements_count_only_the_losses_after_they_arrive(quick):
    quick.ok("fight start 4 goblins")
    quick.ok("fight kill 2 goblins --roll 2")
    assert quick.rows("fight join 8 orcs") == []
    assert pick(quick.one("fight kill orc --roll 2"), "name", "triggers") == ("Orc", ["first-death"])
    assert quick.rows("fight kill 3 orcs") == []  # four of the ten who then stood
    assert pick(quick.one("fight kill orc --roll 2"), "name", "triggers") == ("Orc", ["half-lost"])


def test_a_sleeper_who_wakes_counts_for_reinforcements(quick):
    for line in ("start 4 skeletons", "down 2 skeletons", "join 2 orcs", "wake skeletons"):
        quick.ok(f"fight {line}")
    assert quick.rows("fight down 2 skeletons") == []  # two of six
    assert pick(quick.one("fight down skeleton --roll 2"), "name", "triggers") == ("Orc", ["half-lost"])


def test_which_creature_is_meant(quick):
    quick.ok("fight start 3 wolves --hp 9,9,9 --leader wolf")
    for event in ("hit wolf#3 2", "hit wolf 3", "hit #1 8", "kill --roll 2", "down leader --roll 2"):
        quick.ok(f"fight {event}")
    assert [pick(c, "hp", "condition") for c in quick.one("fight")["creatures"]] == [
        (1, "down"),
        (9, "standing"),
        (4, "dead"),
    ]


def test_counts_and_hit_points(quick):
    def counts(words):
        for seed in range(40):
            quick.ok(f"fight start {words} --seed {seed}")
            yield quick.one("fight")

    assert {row["count"] for row in counts("goblins")} == set(range(2, 9))
    assert {row["count"] for row in counts("1d2 giant rats")} == {1, 2}
    assert {row["hp"] for row in counts("1 orc --hp roll")} == set(range(1, 9))
    quick.ok("fight start aboleth 2 orcs --hp orc=7 -r 5e")
    assert [pick(row, "count", "hp") for row in quick.rows("fight")] == [(1, 135), (2, 14)]


def test_from_a_file(quick):
    write("crypt.yaml", "- {name: Imp, morale: 5, number_appearing: 3}\n- {name: Hag, morale: 9, hit_dice: 4}")
    quick.ok("fight start -f crypt.yaml")
    assert [pick(row, "count", "hp") for row in quick.rows("fight")] == [(3, None), (1, 18)]
    assert "--hp" in quick.fails("fight hit imp 2")


def test_events_switch_situations_and_call_triggers(quick):
    quick.ok("fight start 6 goblins")
    assert quick.rows("fight event with-king") == []
    assert quick.one("fight")["break_min"] == 10
    quick.ok("fight event with-king")
    assert quick.one("fight")["break_min"] == 8
    quick.ok("fight start 6 goblins -r adnd2e")
    assert pick(quick.one("fight event surprised --roll 2"), "triggers", "modifier") == (["surprised"], -2)
    assert checks(quick, "event surprised --roll 2", "kill 2 --roll 2") == [[["surprised"]], [["quarter-lost"]]]
    assert quick.one("fight why")["situations"] == ["quarter-lost"]


def test_a_checks_own_flags_do_not_last(quick):
    quick.ok("fight start 6 goblins")
    assert quick.one("fight kill -s losing -m -1 --roll 2")["modifier"] == -2
    assert quick.one("fight kill 2 --roll 2")["modifier"] == 0


def test_a_needless_roll_is_set_aside(morale):
    morale.ok("fight start 6 goblins")
    assert "set aside" in morale.ok("fight hit 1 --roll 7").err
    assert morale.one("fight")["hp"] == 17


def test_starting_over_loses_nothing(quick):
    quick.ok("fight start 6 goblins")
    quick.ok("fight kill --roll 2")
    before = quick.rows("fight")
    assert "undo" in quick.ok("fight start 1 troll").err
    quick.ok("undo")
    assert quick.rows("fight") == before
    assert quick.rows("fight end") == quick.rows("fight") == []


@pytest.mark.parametrize(
    ("start", "events", "expected"),
    [
        ("6 skeletons", ["kill", "kill 2"], [[], []]),
        ("6 goblins -r bfrpg --roll 2", ["kill", "kill 2"], [[], ["half-lost"]]),
        (
            "8 goblins -r adnd2e",
            ["kill 2", "kill 2", "down", "kill"],
            [["quarter-lost"], ["half-lost"], [], ["further-death"]],
        ),
        ("4 goblins -r 5e", ["kill 2"], [["half-lost"]]),
        ("4 goblins -r 5e", ["event enemy-losses", "kill 2"], [[], []]),
        ("1 goblin -r 5e", ["hit 3", "hit 1"], [[], ["half-hit-points"]]),
        ("1 goblin -r cairn", ["hit 2", "hit 1"], [[], ["zero-hp"]]),
        ("1 ogre --hp 9 -r mork-borg", ["hit 5", "hit 1"], [[], ["two-thirds-lost"]]),
        ("9 --score heavy-foot -r chainmail", ["kill 2", "kill"], [[], ["third-lost"]]),
        ("4 goblins -r dying-sun", ["flee"], [["first-casualty"]]),
    ],
)
def test_each_rulesets_triggers(quick, start, events, expected):
    quick.ok(f"fight start {start}")
    passing = [f"{event} -m 40" for event in events] if "dying" not in start else events
    assert [[id for row in rows for id in row] for rows in checks(quick, *passing)] == expected


def test_acks_both_at_once(quick):
    quick.ok("fight start 4 goblins -r acks")
    assert quick.one("fight kill 2")["modifier"] == -2
    quick.ok("fight start 4 goblins -r acks")
    assert [quick.one(f"fight {event} --roll 9")["modifier"] for event in ("down 2", "kill")] == [0, 0]


def test_a_standing_leader_lends_its_figures(quick):
    quick.ok("fight start 5 goblins --leader aboleth -r 5e")
    assert [row["score"] for row in quick.rows("fight kill goblin 3 --roll 20 --roll 20")] == [6, 6]
    assert quick.one("fight kill leader")["score"] == -1


@pytest.mark.parametrize(
    ("line", "status", "says"),
    [
        ("kill", 1, "Goblin or Ogre"),
        ("kill troll", 1, "goblin or ogre"),
        ("kill goblin 7", 1, "only 6"),
        ("kill goblin 0", 2, "1 or more"),
        ("hit goblin#9 1", 1, "#1 to #6"),
        ("hit goblin", 2, "hit points"),
        ("kill goblin --roll 13", 2, "2 to 12"),
        ("kill goblin -s nope", 2, "no situation"),
        ("event nope", 2, "no situation"),
        ("start 1001 goblins", 2, "1,000"),
        ("start 9999d6 goblins", 1, "1,000"),
        ("start 3 goblins --hp 1,2", 2, "one number"),
        ("start 3 merchants", 1, "--score"),
    ],
)
def test_a_bad_event_changes_nothing(quick, line, status, says):
    quick.ok("fight start 6 goblins 1 ogre")
    before = quick.rows("fight")
    assert says in quick.fails(f"fight {line}", status)
    assert quick.rows("fight") == before
