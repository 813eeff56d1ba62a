"""How far off `Next:` says each check is. The figures are worked by hand from the shares of each ruleset."""

import pytest
from conftest import pick


def coming(runner, name):
    row = next(row for row in runner.rows("fight") if row["name"] == name)
    return [pick(one, "trigger", "cause", "amount") for one in row["next"]]


@pytest.mark.parametrize(
    ("lines", "name", "expected"),
    [
        (["start 8 goblins"], "Goblin", [("first-death", "deaths", 1)]),
        (["start 8 goblins", "kill"], "Goblin", [("half-lost", "deaths", 3)]),
        # Of 12 in all, 6 must be out.
        (["start 2 orcs 2 kobolds 8 goblins", "kill goblin"], "Orc", [("half-lost", "deaths", 5)]),
        # Of 7, 4 must be out, and the orc can be among the 3 who are left.
        (["start 1 orc 1 kobold 1 gnoll 1 ogre 3 goblins", "kill goblin"], "Orc", [("half-lost", "deaths", 3)]),
        # Each side counts its own.
        (["start 8 goblins vs 4 orcs", "kill goblin orc"], "Orc", [("half-lost", "deaths", 1)]),
        (["start 8 goblins vs 12 orcs", "kill goblin orc"], "Orc", [("half-lost", "deaths", 5)]),
        (["start ogre --hp 20"], "Ogre", [("first-blood", "wound", 1), ("three-quarters-lost", "wound", 15)]),
        (["start ogre --hp 20", "hit ogre 4"], "Ogre", [("three-quarters-lost", "wound", 11)]),
        # Three quarters of 3 hit points is all of them, and the dead make no check.
        (["start ogre --hp 3", "hit ogre 1"], "Ogre", []),
    ],
)
def test_the_next_checks_and_their_distance(quick, lines, name, expected):
    for line in lines:
        quick.ok(f"fight {line}" + " --roll 2" * 6)  # every check is passed
    assert coming(quick, name) == expected


def test_a_wound_to_one_of_a_band_can_be_nearer_than_a_death(quick):
    quick.ok("fight start 4 wolves --hp 10 -r training --roll 2")
    quick.ok("fight hit wolf 3")
    assert coming(quick, "Wolf")[0] == ("quarter-lost", "wound", 7)
    quick.ok("fight start 2 ogres --hp 20 -r training --roll 2")
    quick.ok("fight hit ogre 3")
    assert ("quarter-lost", "wound", 7) in coming(quick, "Ogre")


def test_each_creature_that_checks_alone_has_its_own_distance(quick):
    quick.ok("fight start 2 ogres --hp 20,40 --each")
    quick.ok("fight hit ogre#1-2 4 --roll 2 --roll 2")
    assert ("three-quarters-lost", "wound", 11) in coming(quick, "Ogre")
