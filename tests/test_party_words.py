"""Every word of a line about the party is used or refused, and no answer is lost."""

from pathlib import Path

import pytest
from conftest import write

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
