"""One party, in reactions, hiring, pools and fights."""

from conftest import pick


def test_a_players_figures_are_known_everywhere(quick):
    quick.ok("party add Sir Aldric --cha 18 --level 11")
    assert quick.one("reaction --speaker aldric")["modifier"] == 2
    assert pick(quick.one("hire Hilda --employer 'Sir Aldric' --roll 8"), "loyalty", "employer") == (10, "Sir Aldric")
    assert pick(quick.one("pool add sir aldric"), "name", "base", "side") == ("Sir Aldric", 3, "party")
    quick.ok("party set Aldric --cha 13")
    assert (quick.one("reaction --speaker aldric")["modifier"], quick.one("pool")["base"]) == (1, 2)
    assert "already" in quick.fails("party add sir aldric")
    assert "did you mean Sir Aldric" in quick.fails("hire Bo --employer Aldric")
    assert "whole name" in quick.fails("party remove Aldric")
    assert [row["name"] for row in quick.rows("party remove Sir Aldric")] == ["Hilda"]
    assert quick.rows("pool") == []


def test_the_longest_known_name_is_one_person(quick):
    for name in ("Tom", "Old Tom", "Una"):
        quick.ok(f"retainer add {name} --loyalty 7")
    assert pick(quick.one("retainer adjust Old Tom +2 paid 10 gold"), "name", "loyalty") == ("Old Tom", 9)
    assert pick(quick.one("retainer set Una --loyalty 10 --employer Ann"), "loyalty", "employer") == (10, "Ann")
    assert [row["name"] for row in quick.rows("retainer dismiss Old Tom")] == ["Tom", "Una"]
    assert "whole name" in quick.fails("retainer dismiss Un")
    assert "cannot be rolled on 2d6" in quick.fails("retainer set Una --loyalty 70", 2)


def test_the_screen_says_who_quits(quick):
    for name in ("Ann", "Bo", "Cy"):
        quick.ok(f"retainer add {name} --loyalty 7")
    lines = quick.ok("retainer loyalty --after-adventure --roll 7 --roll 8 --roll 2").out.splitlines()
    assert [line.split()[:2] for line in lines[2:5]] == [["Ann", "stays"], ["Bo", "quits"], ["Cy", "stays"]]
    assert lines[-1].startswith("Off the roster: Bo")


def test_acks_loyalty_changes_with_each_check_and_is_morale(quick):
    assert pick(quick.one("hire Kesh -r acks --cha 16 --roll 7"), "loyalty", "morale") == (2, 2)
    rolls = [quick.one(f"retainer loyalty Kesh --roll {roll}") for roll in (4, 8, 10)]
    assert [pick(row, "outcome", "modifier") for row in rolls] == [("grudging", 0), ("stays", -1), ("devoted", 0)]
    assert quick.one("check Kesh")["exempt"] == "never checks"  # +4
    assert pick(quick.one("retainer loyalty Kesh -m -2 --roll 2"), "outcome", "leaves") == ("resigns", True)
    assert quick.rows("retainer") == []


def test_retainers_fight_on_their_loyalty_and_the_dead_leave_the_roster(quick):
    quick.ok("party add Aldric --cha 10")
    quick.ok("retainer add Hilda --loyalty 9")
    quick.ok("retainer add Bo --loyalty 5")
    quick.ok("fight start 4 goblins")
    quick.ok("fight join retainers --hp 4")
    quick.ok("fight join Aldric")
    assert "already" in quick.fails("fight join Hilda")
    quick.ok("retainer adjust Hilda +1")
    row = quick.one("fight hit Bo 4 --roll 11")
    assert pick(row, "name", "text", "break_min", "situations") == ("Hilda", "flees", 11, ["peril"])
    assert [row["name"] for row in quick.rows("retainer loyalty --after-adventure --roll 2")] == ["Hilda"]
    quick.ok("undo")
    assert [row["name"] for row in quick.rows("retainer")] == ["Hilda", "Bo"]


def test_prisoners_keep_their_wounds_their_score_and_their_rules(quick):
    quick.ok("fight start 3 veteran orcs 1 ogre -r training --hp 20 --roll 2 --roll 2")
    for line in ("hit orc#2 10", "kill orc#1 --roll 2 --roll 2", "surrender all", "end"):
        quick.ok(f"fight {line}")
    assert [pick(row, "name", "role", "hp") for row in quick.rows("party")] == [
        ("Orc prisoner 1", "prisoner", 10),
        ("Orc prisoner 2", "prisoner", 20),
        ("Ogre prisoner", "prisoner", 20),
    ]
    assert pick(quick.one("check orc prisoner 1 interrogation=5"), "ruleset", "score", "modifier") == (
        "training",
        15,
        -6,
    )
    assert quick.one("check ogre prisoner -r bx")["score"] == 10
    assert quick.one("check ogre")["source"] == "B/X bestiary"
    assert quick.one("hire Ogre prisoner --roll 10")["hired"]
    assert quick.rows("party")[-1]["role"] == "retainer"


def test_a_new_fight_keeps_the_prisoners_of_the_last(quick):
    for _ in range(2):
        quick.ok("fight start ogre")
        quick.ok("fight surrender")
    quick.ok("fight end")
    assert [row["name"] for row in quick.rows("party")] == ["Ogre prisoner", "Ogre prisoner 2"]


def test_wounds_without_a_fight(quick):
    assert [quick.one(f"check ogre -r d20 --hp {hp}")["target"] for hp in ("29/29", "21", "10/20")] == [10, 11, 13]
    assert "12/20" in quick.fails("check ogre --hp 21/20", 2)
