"""Retainers as people: their terms, their cards, their pay, and each game's loyalty."""

from fractions import Fraction

import pytest
from conftest import pick, write
from hypothesis import given, settings
from hypothesis import strategies as st

import morale_cli as morale
from morale_cli import Campaign


def test_terms_are_given_at_the_hiring_and_changed_later(quick):
    quick.ok("hire Pip for Aldric job porter wage 1 share 1/4 hp 4 roll 10")
    assert pick(quick.one("retainer"), "job", "wage", "share", "hp") == ("porter", 1, "1/4", 4)
    assert pick(quick.one("set Pip job guide wage 0.5 share full"), "job", "wage", "share") == ("guide", 0.5, "1")
    assert "takes a number" in quick.fails("hire Bo wage lots roll 3", 2)
    assert "no retainer" in quick.fails("set Aldric wage 1", 2)


def test_a_card_tells_why_loyalty_changed_under_any_name_and_only_for_this_person(quick):
    for line in ("retainer add Pip loyalty 4", "adjust Pip -1 an earlier Pip", "dismiss Pip", "hire Pip roll 10"):
        quick.ok(line)
    for line in ("adjust Pip +2 saved her life", "rename Pip to Philippa", "adjust Philippa +3 a slip", "undo"):
        quick.ok(line)
    card = quick.one("retainer Philippa")
    assert pick(card, "loyalty", "share") == (9, "1/2")
    assert card["history"] == ["joined, loyalty 7", "loyalty 7 → 9 (saved her life)", "name Pip → Philippa"]
    assert "saved her life" in quick.ok("retainer Phil").out


@pytest.mark.parametrize(
    ("plural", "job"),
    [("porters", "porter"), ("mercenaries", "mercenary"), ("men-at-arms", "man-at-arms"), ("hirelings", "hireling"),
     ("spearmen", "spearman"), ("thieves", "thief"), ("dwarves", "dwarf"), ("guides", "guide"), ("slaves", "slave")],
)  # fmt: skip
def test_three_offers_are_one_change(quick, plural, job):
    assert [row["hired"] for row in quick.rows(f"hire 3 {plural} wage 1 roll 9 3 12")] == [True, False, True]
    assert [pick(row, "name", "job", "wage", "loyalty") for row in quick.rows("retainer")] == [
        (f"{job.capitalize()} 1", job, 1, 7),
        (f"{job.capitalize()} 3", job, 1, 8),
    ]
    quick.ok("undo")
    assert quick.rows("retainer") == []


def test_offers_stop_at_the_employers_limit(quick):
    assert "limit for Charisma 4" in quick.ok("hire 3 porters for Aldo cha 4 roll 11 11 11").err
    assert [row["name"] for row in quick.rows("retainer")] == ["Porter 1", "Porter 2"]
    with pytest.raises(morale.UsageError, match="hire_each"):
        morale.hire("3 guards")


def test_several_are_adjusted_at_once(quick):
    for name in ("Tom", "Old Tom", "Una"):
        quick.ok(f"retainer add {name} loyalty 7")
    quick.ok("adjust all +1 double share")
    quick.ok("adjust Old Tom and Una -2 left behind")
    assert [row["loyalty"] for row in quick.rows("retainer")] == [8, 6, 6]
    assert "no retainer" in quick.fails("adjust Una Zed +1")


def test_shares_and_wages(quick):
    for name in ("Ada", "Bryn", "Cato", "Dov", "Eir"):
        quick.ok(f"party add {name}")
    quick.ok("retainer add Pip loyalty 7 wage 2")
    assert [row["amount"] for row in quick.rows("shares 2,750 gp")] == [500] * 5 + [250]
    assert [pick(row, "amount", "left_over") for row in quick.rows("shares 100 Ada Pip")] == [(66, 1), (33, 1)]
    assert "Left over: 1" in quick.ok("shares 100 Ada Pip").out
    quick.ok("retainer add Una loyalty 7")
    assert [pick(row, "name", "amount") for row in quick.rows("wages 7")] == [("Pip", 14), ("Una", None)]
    assert quick.one("undo")["command"] == "wages"
    assert len(quick.rows("retainer")) == 2
    assert quick.one("redo")["command"] == "wages"


def test_a_house_rule_gives_another_share(quick):
    write("house.yaml", "extends: bx\ntreasure: {retainer-share: 1/4}")
    quick.ok("party add Ada")
    quick.ok("retainer add Pip loyalty 7 -r house.yaml")
    assert [row["amount"] for row in quick.rows("shares 100")] == [80, 20]


def test_no_treasure_is_made_or_lost():
    campaign = Campaign.open("c.db")
    campaign.party.add("Ada")
    campaign.retainers.add("Pip", loyalty=7)

    @settings(max_examples=25)
    @given(st.integers(0, 1_000_000), st.fractions(0, 3, max_denominator=8))
    def divide(treasure, share):
        campaign.retainers.set("Pip", share=share)
        ada, pip = campaign.retainers.shares(treasure)
        assert ada.amount + pip.amount + ada.left_over == treasure
        assert 0 <= Fraction(treasure) * share / (1 + share) - pip.amount < 1
        assert 0 <= Fraction(treasure) / (1 + share) - ada.amount < 1

    divide()


def test_a_dying_sun_retainer_has_morale_and_no_loyalty(quick):
    assert pick(quick.one("hire Kesh -r dying-sun roll 12"), "loyalty", "morale") == (None, 1)
    assert pick(quick.one("retainer add Tam -r dying-sun"), "loyalty", "morale") == (None, 0)
    assert "no loyalty" in quick.fails("set Kesh loyalty 8", 2)
    assert quick.one("adjust Tam -1 unpaid")["morale"] == -1
    rows = quick.rows("loyalty after-adventure roll 5 6")  # 6 or more holds
    assert [pick(row, "outcome", "leaves", "borrowed_from") for row in rows] == [
        ("holds", False, None),
        ("flees", True, None),
    ]


def test_an_acks_calamity_costs_a_point_and_a_level_adds_one_after_the_roll(quick):
    quick.ok("hire Kesh -r acks cha 13 roll 9")
    assert quick.one("loyalty Kesh calamity roll 8")["outcome"] == "stays"
    assert quick.one("retainer")["loyalty"] == 0
    assert quick.one("loyalty Kesh level roll 11")["outcome"] == "stays"
    assert quick.one("retainer Kesh")["history"][-1] == "loyalty 0 → 1 (level)"
    assert quick("loyalty Kesh after-adventure").status == 2


def test_situations_that_last_stay_with_the_retainer_until_another_of_their_kind(quick):
    quick.ok("retainer add Bo loyalty 50 -r osric")
    lines = ("conscript veteran peril", "", "henchman")
    assert [quick.one(f"loyalty Bo {line} roll 1")["modifier"] for line in lines] == [-10, -10, 20]
