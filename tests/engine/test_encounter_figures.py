"""The figures for before and after the roll, and who makes no reaction."""

import pytest
from conftest import ROOT, write

from morale_cli.rules.catalog import Catalog

RULESETS = sorted(path.stem for path in (ROOT / "rulesets").glob("*.yaml"))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_mindless_make_no_reaction_roll(quick, ruleset):
    rows = quick.rows(f"reaction zombie 'gelatinous cube' orc -r {ruleset}")
    assert [row["roll"] is None for row in rows] == [True, True, False]


def test_one_line_says_why_there_is_no_reaction(quick):
    assert quick.ok("reaction zombie --brief").out == "Zombie makes no roll: it is mindless\n"


def test_the_figures(tmp_path):
    bx, d20, revised, acks = map(Catalog(tmp_path).named, ("bx", "d20", "5e-2024", "acks"))
    assert bx.parley.carries == {"2d6": ["settles", -4, 0, 4, "settles"]}
    assert bx.parley.regard == {"d100": 5}
    assert (bx.parley.situations["bribe"].value, bx.parley.situations["bribe"].max) == (1, 3)
    assert bx.parley.situations["threat"].value == -1
    assert bx.treasure.retainer_share == "1/2"
    wandering = bx.wandering
    assert (len(wandering.levels), wandering.distance, wandering.surprised_up_to) == (6, "2d6x10", 2)
    totals = [list(needed.values()) for needed in d20.diplomacy.attitudes.values()]
    assert totals == [[20, 25, 35, 50], [5, 15, 25, 40], [1, 15, 30], [1, 20], [1]]
    assert (revised.influence.target, revised.influence.field) == (15, "int")
    assert [acks.loyalty.situations[id].loyalty for id in ("calamity", "level")] == [-1, 1]


@pytest.mark.parametrize(
    ("ruleset", "parts"),
    [("bx", {"parley", "questioning", "treasure", "wandering"}), ("d20", {"diplomacy"}), ("5e-2024", {"influence"})],
)
def test_they_are_shown(quick, ruleset, parts):
    assert parts <= {row["part"] for row in quick.rows(f"rulesets show {ruleset}")}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("parley: {carries: {2x6: [0]}}", "parley.carries.2x6: '2x6' is not dice"),
        ("parley: {situations: {x: {groups: [a]}}}", "no group 'a'"),
        ("parley: {situations: {x: {damage: 1, takes: count}}}", "it does nothing under reaction"),
        ("treasure: {retainer-share: half}", "give a share"),
        ("wandering: {distance: far}", "'far' is not dice"),
        ("diplomacy: {attitudes: {cold: {wram: 5}, warm: {warm: 1}}}", "did you mean warm"),
    ],
)
def test_mistakes_in_them_are_found(quick, text, says):
    write("bad.yaml", f"extends: bx\n{text}")
    assert says in quick.fails("rulesets validate bad.yaml")


@pytest.mark.parametrize("ruleset", ["bx", "d20", "acks", "mork-borg", "training"])
def test_a_prisoner_talks_or_keeps_silent(quick, ruleset):
    for line in (f"fight start 1 orc -r {ruleset}", "fight surrender orc", "fight end"):
        quick.ok(line)
    rows = [quick.one(f"check 'orc prisoner' -m -3 --roll {roll}") for roll in (2, 12)]
    assert {row["holds"]: row["text"] for row in rows} == {True: "keeps silent", False: "talks"}
    assert [row["likely"] for row in rows] == [None, None]


def test_a_house_rule_for_questioning(quick):
    write("house.yaml", "extends: bx\nquestioning: {breaks: sings, modifier: -2}")
    for line in ("fight start 1 ogre -r house.yaml", "fight surrender ogre", "fight end"):
        quick.ok(line)
    assert quick.one("check 'ogre prisoner' --roll 9")["text"] == "sings"


@pytest.mark.parametrize(
    ("occasion", "says"), [("hunted", "bolts"), ("alarm", "does not look into it"), ("pursuit", "gives up the chase")]
)
def test_the_further_occasions_of_training(quick, occasion, says):
    assert quick.one(f"check green {occasion} -r training --roll 12")["text"] == f"breaks: {says}"
