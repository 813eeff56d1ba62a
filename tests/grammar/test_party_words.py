"""Every word of a line about the party is used or refused, and no answer is lost."""

from pathlib import Path

import pytest
from conftest import pick, write

import morale_cli


class InterruptedGM:
    """Answers a question while another terminal changes the campaign, so that the step runs again."""

    def __init__(self, campaign, line):
        self.campaign = campaign
        self.line = line

    def conditions(self, question):
        self.campaign.party.add("Latecomer")  # a second question would fail here
        return question.read(self.line)


def test_an_offer_that_is_made_again_keeps_the_answer():
    campaign = morale_cli.Campaign.open("c.db")
    offer = morale_cli.hire("Bo", employer="Al", ask=InterruptedGM(campaign, "cha 18 7"), campaign=campaign)
    assert (offer.modifier, offer.loyalty) == (2, 10)


def test_a_loyalty_check_that_is_made_again_keeps_the_answer():
    campaign = morale_cli.Campaign.open("c.db")
    campaign.retainers.add("Hilda", loyalty=8)
    (check,) = campaign.retainers.loyalty("Hilda", ask=InterruptedGM(campaign, "after-adventure 12"))
    assert (check.text, check.leaves) == ("quits", True)


@pytest.mark.parametrize("said", ["-s after", "-s AFTER-ADVENTURE", "After-Adventure", "--after-adventure"])
def test_nobody_quits_by_part_of_a_name(quick, said):
    quick.ok("retainer add Hilda loyalty 8")
    assert "whole name" in quick.fails(f"retainer loyalty Hil {said} roll 12")
    assert quick.one(f"retainer loyalty Hilda {said} roll 12")["leaves"]


def test_an_adjustment_keeps_a_loyalty_in_range(quick):
    quick.ok("retainer add Al loyalty 8")
    assert "cannot be rolled on 2d6" in quick.fails("retainer adjust Al +9999", 2)
    assert quick.one("retainer")["loyalty"] == 8


def test_one_folder_needs_no_list():
    write("c.yaml", "- {name: Zorkling, morale: 5}")
    assert morale_cli.check("zorkling", folders="c.yaml").name == "Zorkling"


def test_a_mistyped_campaign_starts_no_other(quick):
    quick.ok("campaign new Salt Caves")
    quick.ok("campaign use default")
    quick.ok("party add Bo --campaign 'Salt Caves'")
    assert quick.one("party --campaign salt-caves")["name"] == "Bo"
    for line in ("party", "party add Cy"):
        assert "did you mean salt-caves" in quick.fails(f"{line} --campaign salt-cavs", 2)
    assert [path.name for path in Path().iterdir()] == ["home"]


@pytest.mark.parametrize("path", ["caves.db", "caves.sqlite", "./caves", "games/caves"])
def test_a_path_starts_a_campaign_file(quick, path):
    quick.ok("campaign new caves")
    quick.ok(f"party add Bo --campaign {path}")
    assert quick.one(f"party --campaign {Path(path)}")["name"] == "Bo"
    assert quick.rows("party") == []


@pytest.mark.parametrize(
    "line",
    [
        "Hilda for Cedric in Black Rock",
        "Hilda in Black Rock for cedric",
        "Hilda employer cedric in Black Rock",
        "Hilda place Black Rock for Cedric",
        "Hilda employer Cedric +0 in Black Rock",
    ],
)
def test_an_offer_names_its_employer_and_its_place_in_any_order(quick, line):
    quick.ok("party add Cedric cha 16")
    quick.ok("hire Bo place Black Rock roll 2")
    offer = quick.one(f"hire {line} roll 9")
    assert pick(offer, "name", "employer", "loyalty", "situations") == ("Hilda", "Cedric", 9, ["ill-will"])
    assert [row["name"] for row in quick.rows("party")] == ["Cedric", "Hilda"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("hire Tom employer Cedric generous roll 9", "'generous' has no use"),
        ("hire Bob cha 13 employer Al losing", "no modifier for losing"),
        ("hire bob cha 13 employer al losing", "no modifier for losing"),
        ("hire Ann generous", "'generous' has no use"),
        ("hire Ann in Ur generous", "'generous' has no use"),
        ("hire Ann generous offer employer Aldo roll 8", "'generous' has no use"),
        ("hire Cy employer Cedrik", "did you mean Cedric"),
        ("hire Cy employer Cedrik cha 16", "did you mean Cedric"),
        ("hire Cy for Cedric +1 employer Al", "employer is given twice"),
        ("hire Man at Arms", "put 'Man at Arms' in quotes"),
        ("hire Cy place", "'place' has no use"),
        ("retainer add Cy loyalty 8 employer Cedric generous", "'generous' has no use"),
        ("retainer add Al loyalty 8 employer al", "cannot hire themselves"),
        ("retainer set Una employer Una", "cannot hire themselves"),
        ("party add Aldo cha 13, Brenna cha 9, Cy cha 16", "one person to a line"),
        ("party add Aldo, Brenna", "to a line"),
        ("party add Aldo and Brenna", "to a line"),
        ("party rename Una Cedric", "taken already"),
        ("party rename Ced Bo", "whole name"),
        ("party rename Una", "the new one"),
    ],
)
def test_a_word_with_no_use_is_refused_and_nothing_is_stored(quick, line, says):
    quick.ok("party add Cedric cha 16")
    quick.ok("retainer add Una loyalty 7")
    ran = quick(line)
    assert ran.status != 0
    assert says in " ".join(ran.err.split())
    assert len(quick.rows("log")) == 2


def test_names_of_several_words_stay_whole(quick):
    offer = quick.one("hire 'Tom the bold' employer Ulf of Kent cha 9, place Hole in the Oak roll 9")
    assert pick(offer, "name", "employer") == ("Tom the bold", "Ulf of Kent")


def test_a_situation_is_known_with_capitals_and_commas(quick):
    assert pick(quick.one("hire Bo Ill-Will,bad-name=1"), "name", "modifier") == ("Bo", -2)


def test_a_new_employer_is_announced_once(quick):
    assert "Aldo is with the party: player, Charisma 13" in quick.ok("hire Bo employer Aldo cha 13 roll 9").out
    assert "is with the party" not in quick.ok("hire Cy employer Aldo roll 9").out
    assert "Mira is with the party" in quick.ok("retainer add Di loyalty 7 employer Mira").out
    assert "Zed is with the party" in quick.ok("retainer set Di employer Zed").out


def test_a_pools_base_follows_every_change_of_charisma(quick):
    quick.ok("pool add Zed cha 8 side foes")
    for line, base in [
        ("hire Tom employer Zed cha 18 roll 9", 2),
        ("party add Zed cha 5", 0),
        ("party set Zed cha 8", 1),
        ("party set Zed level 11", 2),
    ]:
        quick.ok(line)
        assert pick(quick.one("pool"), "base", "current") == (base, base)


def test_a_new_name_takes_the_pool_and_the_retainers_along(quick):
    quick.ok("pool add Old Tom cha 12")
    quick.ok("retainer add Una loyalty 7 employer Old Tom")
    quick.ok("party rename Old Tom Sir Thomas")
    assert (quick.one("pool")["name"], quick.one("retainer")["employer"]) == ("Sir Thomas", "Sir Thomas")
    quick.ok("fight start 2 orcs vs Una")
    assert "is in the fight" in quick.fails("party rename Una to Oona")
    quick.ok("fight end")
    quick.ok("party rename Una to Oona")
    assert [row["name"] for row in quick.rows("party")] == ["Sir Thomas", "Oona"]


def test_a_retainer_has_hit_points(quick):
    assert quick.one("retainer add Osric employer Cedric loyalty 10 hp 14")["hp"] == 14
    assert pick(quick.one("retainer set Osric hp 9"), "hp", "hp_max", "loyalty") == (9, 9, 10)


def test_a_campaigns_ruleset_can_be_changed(quick):
    quick.ok("campaign new caves -r bx")
    quick.ok("campaign use caves -r training")
    assert quick.one("check goblin")["ruleset"] == "training"
    assert "config file" in quick.fails("campaign use default -r acks", 2)
    quick.ok("undo")
    assert quick.one("check goblin")["ruleset"] == "bx"
