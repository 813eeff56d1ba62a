"""The worked examples of the four articles, each replayed as a tracked fight with bundled monsters."""

from conftest import pick


def breaks_on(quick, line, name=None):
    """The lowest total that breaks, in the one check that a line calls for."""
    (row,) = [row for row in quick.rows(f"fight {line}") if name in (None, row["name"])]
    return row["break_min"]


def test_great_dungeon_harpies_at_each_dc(quick):
    def harpies(line):
        (row,) = [row for row in quick.rows(f"fight {line} --roll 20 --roll 20") if row["name"] == "Harpy"]
        return pick(row, "score", "target", "p_hold_exact")

    quick.ok("fight start 11 harpies led by an ogre -r d20")
    assert harpies("hit harpy 1") == (1, 10, "3/5")
    assert quick.rows("fight kill 3 harpies") == []  # a quarter only raises the DC
    assert harpies("check harpies") == (1, 11, "11/20")
    assert harpies("down ogre") == (1, 12, "1/2")
    assert harpies("kill 2 harpies") == (1, 13, "9/20")
    assert harpies("kill ogre") == (1, 16, "3/10")


def test_great_dungeon_a_single_creature_counts_its_hit_points(quick):
    quick.ok("fight start ogre -r d20")  # +6, and 29 hit points
    assert pick(quick.one("fight hit ogre 8 roll 20"), "triggers", "target", "break_max") == (["first-blood"], 11, 4)
    assert quick.rows("fight hit ogre 6") == []
    assert pick(quick.one("fight hit ogre 1 roll 20"), "triggers", "target", "break_max") == (["half-lost"], 13, 6)


def test_great_dungeon_leaders(quick):
    """An orc is +1 with Charisma 6, so a Charisma of 14 makes it +5, and Leadership +7."""
    quick.ok("fight start 4 orcs Grask=orc cha 14 leader Grask -r d20")
    assert quick.one("fight check orcs roll 20")["break_max"] == 4
    assert quick.one("fight check orcs leadership roll 20")["break_max"] == 2
    assert pick(quick.one("fight kill Grask roll 20"), "target", "break_max") == (16, 14)


def test_great_dungeon_sleep_and_flight_are_not_first_blood(quick):
    quick.ok("fight start 8 goblins -r d20")
    assert quick.rows("fight sleep goblin") == quick.rows("fight flee goblin") == []
    assert pick(quick.one("fight hit goblin 1 roll 20"), "triggers", "target") == (["first-blood"], 11)


def test_great_dungeon_skeletons_never_check(quick):
    quick.ok("fight start 4 skeletons -r d20")
    assert quick.rows("fight kill 3 skeletons") == []


def test_training_wolves(quick):
    assert breaks_on(quick, "start 8 wolves -r training roll 2") is None
    quick.ok("fight event showy-effect,archery=1")
    assert breaks_on(quick, "hit wolf#1-4 6 roll 2") == 11
    assert "half lost (20 hp)" in quick.ok("fight").out
    assert breaks_on(quick, "kill wolf#5-6 roll 2") == 9
    quick.ok("fight event outnumbered,flanked")
    assert breaks_on(quick, "check roll 2") == 7


def test_training_kobolds(quick):
    start = "start 4 kobolds morale 13 -r training -s surprised,outnumbered,larger-foe roll 2"
    assert breaks_on(quick, start) == 9
    assert breaks_on(quick, "kill kobold roll 2") == 7
    assert breaks_on(quick, "kill kobold roll 5") == 5
    quick.ok("fight end place cave")
    assert pick(quick.one("survivors"), "name", "count", "place") == ("Kobold", 2, "cave")


def test_training_dragon(quick):
    quick.ok("fight start 6 kobolds 1 red dragon morale 17 hp 100 apart -r training roll 2 2")
    assert [row["name"] for row in quick.rows("fight kill 3 kobolds roll 2")] == ["Kobold"]
    assert breaks_on(quick, "hit dragon 25 roll 2") is None
    assert breaks_on(quick, "hit dragon 50 roll 2") == 11
    quick.ok("fight event outnumbered,archery=1 dragon")
    assert breaks_on(quick, "check dragon roll 2") == 9


def test_pool_graven(quick):
    def morale():
        return next(row["current"] for row in quick.rows("pool") if row["name"] == "Graven")

    quick.ok("party add Graven cha 12")
    quick.ok("fight start 2 orcs vs Graven -r pool")
    assert morale() == 1
    quick.ok("pool damage Graven 1")
    assert morale() == 0
    assert quick.one("fight injure Graven roll 20")["modifier"] == -5  # the orcs, at 0, now have the Tide
    assert morale() == -1
    quick.ok("pool restore Graven 3")
    quick.ok("fight end")
    assert morale() == 1


def test_dying_sun_checks_at_the_first_casualty_and_at_half_and_so_do_retainers(quick):
    quick.ok("hire Kesh hp 6 -r dying-sun roll 9")
    quick.ok("hire Oru hp 6 -r dying-sun roll 9")
    quick.ok("fight start 6 bandits vs retainers -r dying-sun")
    assert pick(quick.one("fight kill bandit roll 7"), "name", "holds") == ("Bandit", True)
    assert quick.rows("fight kill bandit") == []
    assert pick(quick.one("fight kill bandit roll 3"), "triggers", "holds") == (["half-lost"], False)
    assert pick(quick.one("fight kill Kesh roll 7"), "name", "ruleset", "holds") == ("Oru", "dying-sun", True)
