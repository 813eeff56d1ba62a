"""Reaction, hiring and the roster."""

from fractions import Fraction

import pytest
from conftest import pick


def test_reaction_bands(morale):
    odds = morale.one("reaction")["odds"]
    assert list(odds) == ["attacks", "hostile", "uncertain", "indifferent", "friendly"]
    assert [Fraction(chance) * 36 for chance in odds.values()] == [1, 9, 16, 9, 1]


def test_reaction_never_reads_a_pipe_unasked(morale):
    assert morale.one("reaction", stdin="not: [yaml")["name"] == "Creature"
    assert [row["name"] for row in morale.rows("reaction -f -", stdin="- name: A\n- name: B")] == ["A", "B"]


def test_charisma_is_a_score(quick):
    modifiers = [quick.one(f"reaction --cha {cha}")["modifier"] for cha in range(3, 19)]
    assert modifiers == [-2, -1, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2]
    assert [quick.one(f"reaction -r adnd1e --cha {cha}")["modifier"] for cha in range(3, 20)] == [
        -25, -20, -15, -10, -5, 0, 0, 0, 0, 0, 5, 10, 15, 25, 30, 35, 40,
    ]  # fmt: skip
    assert "--mod" in quick.fails("reaction --cha 2", 2)


def test_totals_far_outside_the_bands(quick):
    assert quick.one("reaction -m 500 --roll 2")["outcome"] == "friendly"
    assert quick.one("reaction -m -500 --roll 12")["outcome"] == "attacks"
    assert pick(quick.one("hire -m 500"), "outcome", "p_hire_exact") == ("eager", "1")
    assert pick(quick.one("hire -m -500"), "outcome", "p_hire_exact") == ("ill-will", "0")


@pytest.mark.parametrize(
    ("flags", "tops"),
    [
        ("-r adnd1e", {"attacks": 5, "hostile": 25, "leans-negative": 45, "neutral": 55, "leans-positive": 75, "friendly": 95, "enthusiastic": 100}),
        ("-r adnd2e -s party-friendly", {"friendly": 7, "indifferent": 11, "cautious": 15, "threatening": 18, "hostile": 20}),
        ("-r adnd2e", {"friendly": 6, "indifferent": 11, "cautious": 14, "threatening": 18, "hostile": 20}),
        ("-r adnd2e -s party-threatening", {"friendly": 3, "cautious": 9, "threatening": 15, "hostile": 20}),
        ("-r adnd2e -s party-hostile", {"flight": 5, "cautious": 8, "threatening": 12, "hostile": 20}),
        ("-r adnd2e -s party-hostile -m 2", {"flight": 7, "cautious": 10, "threatening": 14, "hostile": 20}),
        ("-r bfrpg", {"attacks": 2, "unfavourable": 7, "favourable": 11, "very-favourable": 12}),
        ("-r acks", {"hostile": 2, "unfriendly": 5, "neutral": 8, "indifferent": 11, "friendly": 12}),
        ("-r shadowdark", {"hostile": 6, "suspicious": 8, "neutral": 9, "curious": 11, "friendly": 12}),
        ("-r cairn", {"hostile": 2, "wary": 5, "curious": 8, "kind": 11, "helpful": 12}),
        ("-r mork-borg", {"kill": 3, "angered": 6, "indifferent": 8, "almost-friendly": 10, "helpful": 12}),
        ("-r dying-sun", {"extremely-negative": 2, "negative": 5, "neutral": 8, "positive": 11, "extremely-positive": 12}),
    ],
)  # fmt: skip
def test_reaction_tables(quick, flags, tops):
    totals = range(2, max(tops.values()) + 1)
    assert {quick.one(f"reaction {flags} --roll {total}")["outcome"]: total for total in totals} == tops


def test_dying_sun(quick):
    assert quick.one("reaction -r dying-sun --roll 12 -m -9")["outcome"] == "extremely-positive"
    row = quick.one("reaction -r dying-sun --roll 8 --cha 13 -s hostiles")
    assert pick(row, "outcome", "text", "shortfall", "rebuilt") == ("positive", "will parley", 2, True)
    assert quick.one("reaction skeleton -r dying-sun")["roll"] is None
    for command in ("check goblin", "hire"):
        assert "rebuilt" in quick.ok(f"{command} -r dying-sun").out
    assert pick(quick.one("hire -r dying-sun --roll 7"), "outcome", "hired", "p_hire_exact") == (
        "wants-more",
        False,
        "5/18",
    )


def test_a_dying_sun_retainer_checks_morale(quick):
    assert pick(quick.one("hire Kesh -r dying-sun --roll 12"), "loyalty", "morale") == (None, 1)
    assert quick.one("check kesh -r dying-sun")["score"] == 1
    quick.ok("hire Hilda --roll 10")
    assert quick.one("check hilda")["score"] == quick.rows("retainer")[-1]["loyalty"]


def test_a_borrowed_rule_says_so(quick):
    assert pick(quick.one("reaction -r d20"), "ruleset", "borrowed_from") == ("d20", "bx")
    assert "borrowed from B/X" in quick.ok("hire -r d20").out


def test_chance_of_a_yes_in_the_end(quick):
    assert [quick.one(f"hire --offer {n}")["p_hire_exact"] for n in range(-2, 3)] == ["1/8", "2/7", "1/2", "5/7", "7/8"]
    assert quick.one("hire --cha 18 --offer 1 --reputation -2")["modifier"] == 1
    quick.fails("hire --offer 3", 2)
    quick.fails("hire --reputation 1", 2)


def test_roll_again_is_followed_through(morale):
    row = morale.one("hire --roll 7 --roll 6 --roll 9")
    assert pick(row, "rolls", "roll", "hired") == ([7, 6, 9], 9, True)
    assert "rolled 7, then 6, then 9" in morale.ok("hire --roll 7 --roll 6 --roll 9").out
    assert morale.rows("retainer") == []


def test_loyalty_and_limits_follow_charisma(quick):
    for cha, most, loyalty in [
        (3, 1, 4),
        (4, 2, 5),
        (5, 2, 5),
        (6, 3, 6),
        (8, 3, 6),
        (9, 4, 7),
        (12, 4, 7),
        (13, 5, 8),
        (15, 5, 8),
        (16, 6, 9),
        (17, 6, 9),
        (18, 7, 10),
    ]:
        for number in range(most):
            assert quick.one(f"hire R{cha}-{number} --employer E{cha} --cha {cha} -m 20")["loyalty"] == loyalty + 1
        assert "limit" in quick.fails(f"hire Extra --employer e{cha} --roll 12")


def test_adnd1e_loyalty_is_on_its_own_scale(quick):
    starts = [quick.one(f"hire -r adnd1e --cha {cha} -m 20")["loyalty"] - 1 for cha in range(3, 20)]
    assert starts == [20, 25, 30, 35, 40, 45, 50, 50, 50, 50, 50, 55, 65, 70, 80, 90, 100]
    quick.ok("hire Odo -r adnd1e --cha 15 --roll 9")
    assert pick(quick.one("retainer loyalty Odo"), "dice", "p_hold_exact") == ("d100", "13/20")


def test_ill_will_is_remembered_in_its_place(morale):
    morale.ok("hire --place Ur --roll 2")
    assert morale.one("hire --place Ur")["modifier"] == 0
    for name in ("Bo", "Cy"):
        morale.ok(f"hire {name} --place Ur --roll 2")
    assert [morale.one(f"hire --place {place}")["modifier"] for place in ("ur", "Kish")] == [-1, 0]


def test_the_roster(morale):
    morale.ok("hire Old Hilda --employer Aldo --cha 13 --roll 9")
    morale.ok("hire Bo --roll 9")
    assert "already" in morale.fails("hire bo --roll 9")
    assert [pick(row, "name", "employer", "loyalty") for row in morale.rows("retainer")] == [
        ("Old Hilda", "Aldo", 8),
        ("Bo", None, 7),
    ]
    assert morale.one("retainer adjust hilda -2 --reason 'left in a pit'")["loyalty"] == 6
    assert "left in a pit" in morale.ok("log").out
    assert [row["text"] for row in morale.rows("retainer loyalty --roll 7 --roll 7")] == ["flees", "stays"]
    assert len(morale.rows("retainer")) == 2
    assert morale.one("retainer loyalty old hilda --after-adventure --roll 7")["text"] == "quits"
    assert morale.one("retainer")["name"] == "Bo"
    assert morale.rows("retainer dismiss Bo") == []
