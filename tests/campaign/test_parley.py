"""Talk that goes on, and the factions that colour it."""

import pytest
from conftest import pick, write

from morale_cli import Campaign, UsageError

FIVE_BANDS = ["bx", "acks", "cairn", "dolmenwood", "dying-sun", "mausritter", "mork-borg", "shadowdark", "wwn", "knave"]


@pytest.mark.parametrize("ruleset", FIVE_BANDS)
def test_five_bands_carry_from_the_second_and_fourth_and_the_outer_ones_settle(quick, ruleset):
    by_band = {}
    for total in range(2, 13):
        first = quick.one(f"parley new goblins -r {ruleset} --roll {total}")
        second = quick.one("parley --roll 7")
        by_band[first["outcome"]] = "settled" if second["roll"] is None else second["modifier"]
        assert pick(second, "ruleset", "exchange") == (ruleset, 1 if first["settled"] else 2)
    assert list(by_band.values()) == ["settled", -4, 0, 4, "settled"]


@pytest.mark.parametrize(("ruleset", "total"), [("bfrpg", 4), ("adnd1e", 10), ("adnd2e", 16), ("5e-2024", 1)])
def test_other_tables_carry_nothing(quick, ruleset, total):
    quick.ok(f"parley goblins -r {ruleset} --roll {total}")
    assert pick(quick.one(f"parley --roll {total}"), "modifier", "exchange") == (0, 2)


def test_a_bribe_and_what_is_carried_last_one_exchange_and_the_speaker_stays(quick):
    quick.ok("party add Wren cha 13")
    quick.ok("party add Aldric cha 3")
    lines = ["kobolds Wren roll 3", "bribe 2 roll 8", "threat roll 7", "Aldric roll 8", "kobolds roll 8"]
    assert [pick(quick.one(f"parley {line}"), "modifier", "outcome", "exchange") for line in lines] == [
        (1, "hostile", 1),
        (-1, "uncertain", 2),
        (0, "uncertain", 3),
        (-2, "uncertain", 4),
        (-2, "uncertain", 5),
    ]
    assert pick(quick.one("parley orcs roll 8"), "modifier", "exchange") == (0, 1)
    quick.ok("undo")
    assert pick(quick.one("parley bribe 3 roll 8"), "name", "modifier", "exchange") == ("Kobold", 1, 6)
    assert "1 to 3" in quick.fails("parley bribe=4", 2)


def test_a_house_rule_changes_the_numbers(quick):
    write("house.yaml", "extends: bx\nparley: {carries: {2d6: [-6, -2, 0, 2, 6]}, situations: {threat: {value: +2}}}")
    quick.ok("parley orcs roll 2 -r house.yaml")
    assert quick.one("parley threat roll 7")["modifier"] == -4


def test_what_describes_the_meeting_lasts(quick):
    quick.ok("parley wolves predator roll 3 -r 5e-2024")
    assert quick.one("parley roll 6")["dice"] == "d6"
    assert quick.one("parley kindly roll 12")["situations"] == ["kindly"]


def test_a_reaction_is_a_parley_at_the_prompt_and_stores_nothing_in_a_shell(quick, home):
    quick.ok("reaction kobolds roll 4")
    assert not (home / "campaign.db").exists()
    write("evening.txt", "reaction kobolds roll 4\nparley roll 7\nreaction kobolds roll 7")
    assert [pick(row, "modifier", "exchange") for row in quick.rows("run evening.txt")] == [(0, 1), (-4, 2), (0, 1)]
    assert quick.rows("reaction kobolds")[0].keys() < quick.one("parley").keys()


def test_talk_turns_into_a_fight_with_just_those_and_that_ends_it(quick):
    write("cave.yaml", "- {name: Imp, morale: 5, hp: 3}")
    met = quick.rows("parley 3d6 imps 1 ogre -f cave.yaml roll 4 roll 7")
    write("cave.yaml", "")
    assert [row["modifier"] for row in quick.rows("parley roll 7 roll 7")] == [-4, 0]
    quick.ok("start")
    assert [pick(row, "name", "count", "score") for row in quick.rows("fight")] == [
        ("Imp", met[0]["count"], 5),
        ("Ogre", 1, 10),
    ]
    assert quick.one("parley ogre roll 7")["exchange"] == 1


def test_an_encounter_reacts_as_one_and_fights_as_it_was_prepared(quick):
    write("cave.yaml", "encounters:\n  D20: {faction: Redfang, groups: [6 goblins hp 2, ogre leader]}")
    quick.ok("faction Redfang -2")
    assert pick(quick.one("parley D20 -f cave.yaml roll 7"), "modifier", "outcome") == (-2, "hostile")
    quick.ok("start")
    assert [pick(row, "count", "leader") for row in quick.rows("fight")] == [(6, False), (1, True)]
    assert quick.rows("fight")[0]["hp"] == 12


NEEDED = {
    "hostile": [None, 20, 25, 35, 50],
    "unfriendly": [None, 5, 15, 25, 40],
    "indifferent": [None, None, 1, 15, 30],
    "friendly": [None, None, None, 1, 20],
    "helpful": [None, None, None, None, 1],
}
ATTITUDES = list(NEEDED)


@pytest.mark.parametrize("attitude", ATTITUDES)
def test_diplomacy_at_and_just_under_each_total(attitude):
    campaign = Campaign.open("c.db", ruleset="d20")
    for place, total in enumerate(NEEDED[attitude]):
        if total:
            outcomes = [campaign.parley(f"orcs {attitude}", diplomacy=n).outcome for n in (total - 1, total)]
            assert outcomes == ATTITUDES[place - 1 : place + 1]


def test_a_rolled_reaction_is_the_attitude_that_diplomacy_starts_from(quick):
    assert "attitude" in quick.fails("parley orcs diplomacy 20 -r d20", 2)
    quick.ok("parley orcs roll 2 -r d20")
    assert pick(quick.one("diplomacy 20"), "before", "outcome", "exchange") == ("hostile", "unfriendly", 2)
    assert "whole total" in quick.fails("parley diplomacy 20 bribe", 2)
    assert "has no Diplomacy" in quick.fails("parley goblins diplomacy 20", 2)


def test_influence_needs_15_or_the_intelligence_and_leaves_the_attitude(quick):
    quick.ok("parley goblins roll 2 -r 5e-2024")
    rows = [quick.one(f"parley influence {total}") for total in (14, 15)]
    assert [pick(row, "outcome", "needed", "succeeds") for row in rows] == [
        ("hostile", 15, False),
        ("hostile", 15, True),
    ]
    assert "disadvantage" in quick.ok("parley influence 3").out
    write("sage.yaml", "{name: Sage, int: 18, wis: 10}")
    assert pick(quick.one("parley sage influence 17 -f sage.yaml -r 5e-2024"), "needed", "succeeds") == (18, False)


@pytest.mark.parametrize("ruleset", ["bx", "d20", "5e-2024", "adnd2e", "house.yaml"])
def test_the_mindless_make_no_friends(quick, ruleset):
    write(
        "house.yaml",
        "reaction: {dice: d6, compare: high, bands: {bad: {max: 3, text: bad}, good: {min: 4, text: good}}}",
    )
    for command in ("reaction", "parley"):
        assert pick(quick.one(f"{command} zombie -r {ruleset}"), "roll", "outcome") == (None, None)


def test_a_parley_for_one_result_stores_nothing_when_there_are_several():
    campaign = Campaign.open("c.db")
    with pytest.raises(UsageError, match="parley_each"):
        campaign.parley("orcs 1 ogre")
    assert campaign.log() == []


def test_regard_adds_up_and_is_applied_by_itself(quick):
    quick.ok("faction Red Fang -1 killed their ogre")
    quick.ok("faction the red fangs -1 took the idol")
    assert quick.rows("faction") == [
        {"name": "Red Fang", "modifier": -2, "reasons": ["killed their ogre", "took the idol"]}
    ]
    assert quick.one("reaction orcs faction Red Fang")["modifier"] == -2
    assert quick.one("reaction orcs faction Red Fang -r adnd1e")["modifier"] == -10
    assert quick.one("parley orcs faction Red Fang roll 9")["outcome"] == "uncertain"
    quick.ok("faction Red Fang +3 gave it back")
    assert quick.one("parley roll 7")["modifier"] == 1
    assert "Try: morale reaction orcs faction Red Fang" in quick.fails("reaction orcs faction Redfng")
    assert "needs a sign" in quick.fails("faction Red Fang 2", 2)
    quick.ok("faction forget Red Fang")
    assert quick.rows("faction") == []
    quick.ok("undo")
    assert quick.one("faction Red Fang")["modifier"] == 1


def test_a_towns_ill_will_is_earned_once_and_can_be_made_up_for(quick):
    for name in ("Bo", "Cy"):
        quick.ok(f"hire {name} in Threshold roll 2")
    assert pick(quick.one("faction"), "name", "modifier") == ("Threshold", -1)
    assert quick.one("reaction bandits faction Threshold")["modifier"] == -1
    quick.ok("faction Threshold -1 burned the inn")
    assert quick.one("hire in Threshold")["modifier"] == -2
    quick.ok("faction Threshold +3 slew the dragon")
    assert pick(quick.one("hire in Threshold"), "modifier", "situations") == (1, [])


def test_each_in_a_file_reacts_as_it_would_alone(quick):
    write(
        "cave.yaml",
        "encounters: {D1: {faction: Redfang, groups: [2 orcs]}, D2: [2 orcs], D3: {faction: Redfang, groups: [ogre]}}",
    )
    quick.ok("faction Redfang -2")
    alone = [quick.one(f"reaction {name} -f cave.yaml roll 7") for name in ("D1", "D2", "D3")]
    assert quick.rows("reaction -f cave.yaml roll 7 7 7") == alone
    assert [row["modifier"] for row in alone] == [-2, 0, -2]
