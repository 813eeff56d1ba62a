"""What a ruleset knows of a kind of monster: temperaments, domestic animals, ranks and packs."""

import pytest
from conftest import pick, write


def scores(quick, line):
    return [row["score"] for row in quick.rows(f"check {line}")]


def test_the_known_d20_bonuses(quick):
    names = "orc hobgoblin wolf owlbear wight 'hill giant' 'dire badger' mule 'heavy warhorse'"
    assert scores(quick, f"{names} -r d20") == [1, 2, 2, 5, 8, 4, 4, 0, 4]
    assert scores(quick, "'giant rat' 'giant centipede' 'giant scorpion' -r d20") == [3, -1, 9]


@pytest.mark.parametrize(
    ("monster", "bonus"),
    [
        ("name: Ogre, type: giant, size: large, cha: 7", 4 + 2 - 2 + 2),
        ("name: Hungry Ogres, type: giant, size: large, cha: 7", 4 + 2 - 2 + 2),
        ("name: Ogre, type: giant, size: large, cha: 7, temperament: timid", 4 + 2 - 2 - 4),
        ("name: Ogre, type: giant, size: large, cha: 7, temperament: normal", 4 + 2 - 2),
        ("name: Ogre Mage, type: giant, size: large, cha: 17", 4 + 2 + 3),
        ("name: Progressive, type: giant, size: large, cha: 7", 4 + 2 - 2),
        ("name: Kobold Warrior, type: humanoid, size: small, cha: 8", 3 - 2 - 1 - 4),
        ("name: Harpies, type: monstrosity, size: medium, cha: 13", 3 + 1 - 6),
        ("name: 'Scorpion, Monstrous (Huge)', type: vermin, size: huge, cha: 2", 5 + 3 - 4 + 6),
        ("name: Pack Mule, type: animal, size: large, cha: 6", 4 + 2 - 2 - 4),
        ("name: Pack Mule, type: animal, size: large, cha: 6, noncombatant: no", 4 + 2 - 2),
        ("name: War Dog, type: animal, size: medium, cha: 6", 4 - 2),
        ("name: Blink Dog, type: magical beast, size: medium, cha: 11", 3),
    ],
)
def test_a_gms_own_monster_has_what_its_kind_has(quick, monster, bonus):
    write("own.yaml", f"{{{monster}, int: 6}}")
    assert scores(quick, "-f own.yaml -r d20") == [bonus]


def test_a_kind_outlasts_a_new_name_and_counts_once(quick):
    write(
        "own.yaml",
        "[{name: Ogre, type: giant, size: large, cha: 7, hp: 9}, {name: Ox, type: animal, size: large, cha: 4}]",
    )
    assert scores(quick, "Grask=ogre -f own.yaml -r d20") == [6]
    assert pick(quick.one("check ox noncombatant -f own.yaml -r d20"), "score", "modifier") == (-1, 0)
    quick.ok("fight start Grask=ogre -f own.yaml -r d20")
    assert quick.one("fight")["score"] == 6


def test_the_training_article_ranks_bundled_monsters(quick):
    rows = quick.rows("check wolf antelope mule guard 'grey ooze' 'yellow mould' 'violet fungus' -r training")
    assert [row["score"] for row in rows] == [15, 8, 8, 10, 20, 20, 20]
    assert {row["score_from"] for row in rows} == {"rank"}
    assert rows[0]["p_hold_exact"] == "1"
    assert [row["roll"] for row in quick.rows("check skeleton 'iron golem' -r training")] == [None, None]


def test_a_score_of_its_own_comes_before_the_rank_of_its_kind(quick):
    write("own.yaml", "[{name: A, role: predator, morale: {training: 9}}, {name: Wolf, system: bx, morale: 7}]")
    assert scores(quick, "-f own.yaml -r training") == [9, 12]


@pytest.mark.parametrize("animal", ["wolf", "mule", "'giant rat'", "'crab spider'", "'brown bear'", "bison"])
def test_under_training_animals_never_surrender(quick, animal):
    ran = quick.ok(f"check {animal} -r training three-quarters-lost -9 roll 12")
    assert "breaks: withdraws" in ran.out
    assert "surrender" not in ran.out


@pytest.mark.parametrize(("who", "score"), [("wolf", 6), ("3 wolves", 6), ("4 wolves", 8), ("12 wolves", 8)])
def test_four_wolves_are_a_larger_pack(quick, who, score):
    assert scores(quick, who) == [score]


def test_a_pack_is_larger_in_other_games_and_in_the_odds(quick):
    assert scores(quick, "4 wolves -r knave") == [8]
    assert quick.one("odds lone wolf")["score"] == 6
    for band in ("wolf", "12 wolves"):
        assert pick(quick.one(f"odds {band}"), "score", "p_break_exact") == (8, "155/324")  # 1 − (13/18)²


def test_a_house_rule_names_its_own_kinds(quick):
    write(
        "house.yaml",
        "extends: bx\nmorale: {score: {packs: {in-larger-packs: 2}, kinds: {a: {names: [guard], rank: trained}}}}",
    )
    assert scores(quick, "2 wolves guard -r house.yaml") == [8, 8]
    write("bad.yaml", "extends: bx\nmorale: {score: {kinds: {a: {names: [guard], rank: traned}}}}")
    assert "did you mean trained" in quick.fails("rulesets validate bad.yaml")
