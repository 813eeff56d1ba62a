"""Who comes down the corridor."""

from collections import Counter

import pytest
from conftest import pick, write

from morale_cli import Campaign

TABLES = """
    tables:
      Old Crypt: [2d4 skeletons, 1d3 ghouls, D20]
      Road: {dice: 2d6, 2-6: 3 bandits, 7-11: 2 wolves, 12: Old Crypt}
      Quiet: [1d2-2 rats, 1d2-2 rats]
    encounters:
      D20: {faction: Redfang, groups: [2d6 goblins, ogre leader]}
"""


@pytest.mark.parametrize(
    ("level", "total", "name", "most"),
    [(1, 1, "Acolyte", 8), (1, 10, "Kobold", 16), (1, 20, "Wolf", 12), (2, 7, "Grey Ooze", 1), (3, 16, "Ogre", 6),
     (4, 18, "Troll", 8), (5, 12, "Minotaur", 6), (7, 1, "Basilisk", 6), (8, 7, "Red Dragon", 4), (30, 2, "Chimera", 2)],
)  # fmt: skip
def test_the_dungeon_tables(level, total, name, most):
    met = Campaign.open("c.db").wander(level, roll=total)
    assert met.name == name
    assert 1 <= met.count <= most


@pytest.mark.parametrize("level", [1, 2, 3, 4, 6, 8])
def test_every_row_can_be_fought_in_the_numbers_that_were_seen(level):
    campaign = Campaign.open("c.db")
    for total in range(1, 21):
        met = campaign.wander(level, roll=total, seed=total)
        assert [(group.name, group.count) for group in campaign.fight.start().groups] == list(met.groups)


def test_distance_and_surprise_have_their_chances():
    campaign = Campaign.open("c.db", dry_run=True)
    met = [campaign.wander(1, roll=12, seed=seed) for seed in range(300)]
    assert {one.distance for one in met} == set(range(20, 121, 10))
    surprised = Counter(side for one in met for side in one.surprised)
    assert all(75 <= surprised[side] <= 125 for side in ("party", "foes"))  # a third, within three deviations


def test_real_dice_are_for_the_table_and_then_the_reaction_and_talk_goes_on(quick):
    write("t.yaml", TABLES)
    quick.ok("party add Wren cha 13")
    row = quick.one("wander Road Wren -f t.yaml roll 5 4")
    assert pick(row, "table", "name", "count", "modifier", "outcome") == ("Road", "Bandit", 3, 1, "hostile")
    assert pick(quick.one("parley roll 9"), "name", "modifier", "exchange") == ("Bandit", -3, 2)
    assert len(quick.ok("wander Road -f t.yaml").out.splitlines()) == 2
    assert "2 to 12" in quick.fails("wander Road -f t.yaml roll 13", 2)
    assert "Try: morale wander Road" in quick.fails("wander Raod -f t.yaml")


def test_a_row_may_be_an_encounter_another_table_or_nobody(quick):
    write("t.yaml", TABLES)
    quick.ok("faction Redfang -2")
    row = quick.one("wander old crypt -f t.yaml roll 3 7")
    assert pick(row, "name", "modifier") == ("Goblin, Ogre", -2)
    quick.ok("start")
    assert [pick(one, "name", "count") for one in quick.rows("fight")] == [tuple(one.values()) for one in row["groups"]]
    assert quick.rows("fight")[1]["leader"]
    assert quick.one("wander Road -f t.yaml roll 12")["name"] in ("Skeleton", "Ghoul", "Goblin, Ogre")
    assert pick(quick.one("wander Quiet -f t.yaml"), "count", "outcome") == (0, None)


def test_a_table_that_leads_to_itself_is_refused(quick):
    write("t.yaml", "tables: {Maze: [Maze, Maze]}")
    assert "Maze" in quick.fails("wander -f t.yaml")
    assert quick.rows("log") == []


@pytest.mark.parametrize("name", ["The Road", "Wandering Monsters", "Table 2", "Halls of the Dead", "Level 2"])
def test_a_table_may_have_fillers_in_its_name(quick, name):
    write("t.yaml", f"tables: {{{name}: [1 imp score 7, 1 imp score 7], Other: [1 orc, 2 orcs]}}")
    assert pick(quick.one(f"wander {name} -f t.yaml"), "table", "name") == (name, "Imp")


def test_the_table_of_a_room_key(quick):
    write(
        "key.md",
        """
        ## Wandering Monsters

        | d4 | Monster |
        |---|---|
        | 1-2 | 3 cultists (AC 9, HD 1, hp 2, ML 9) |
        | 3-4 | 1d6 skeletons |
        """,
    )
    assert pick(quick.one("wander -f key.md roll 2 9"), "count", "outcome") == (3, "indifferent")
    quick.ok("start")
    assert pick(quick.one("fight"), "count", "hp", "score") == (3, 6, 9)
