"""Whose figures give a score, and who never checks."""

import pytest
import yaml
from conftest import ROOT, pick, write

from morale_cli.bestiary.model import Monster
from morale_cli.engine import checks, scoring
from morale_cli.engine.games import stand_in_edition
from morale_cli.engine.situations import Choice
from morale_cli.errors import MoraleError
from morale_cli.rules.catalog import Catalog

CHECKING = sorted(path.stem for path in (ROOT / "rulesets").glob("*.yaml") if path.stem != "pool")
FIFTH = ("5e", "5e-2024")
LIFELESS = ("construct", "ooze", "plant", "undead")
NEVER = "never-checks"


@pytest.fixture
def catalog(home):
    return Catalog(home / "rulesets")


@pytest.fixture
def score(catalog):
    def score(ruleset, text):
        """Give the score of a monster that is written as the inside of a YAML mapping."""
        found = scoring.score_of(monster(text), catalog.get(ruleset), catalog)
        return found.fixed or found.value

    return score


def monster(text):
    fields = yaml.load(f"{{{text}}}", yaml.BaseLoader)
    return Monster("Imp", fields, system=fields.get("system"))


@pytest.fixture(scope="module")
def bundled():
    files = [yaml.load(path.read_text("utf-8"), yaml.CBaseLoader) for path in (ROOT / "monsters").glob("*.yaml")]
    return [Monster(row["name"], row, system=file["system"]) for file in files for row in file["monsters"]]


def should_never_check(fields, system, ruleset):
    """The rule, worked out from the bestiary's own text."""
    fearless = "fearless" in fields
    mindless = fields.get("int") == "none"
    if system in FIFTH and not mindless:
        mindless = fields["type"].split()[-1] in LIFELESS and int(fields["int"]) <= 3
        mindless = mindless or (fields["type"] == "construct" and fearless)
    if ruleset.startswith("training") and mindless and fields.get("type") in ("plant", "ooze"):
        return False
    if ruleset == "d20" and "type" in fields and "int" in fields:
        return mindless and fields["type"] in LIFELESS
    if ruleset in FIFTH and system in FIFTH:
        return fearless
    twelve = fields.get("morale", "").startswith("12")
    if "morale" in fields and (system == ruleset or (system, ruleset) == ("bx", "dolmenwood")):
        return twelve
    return twelve or fearless or mindless


@pytest.mark.parametrize("ruleset", CHECKING)
def test_just_the_fearless_and_the_mindless_never_check(catalog, bundled, ruleset):
    wrong = []
    for each in bundled:
        if each.fields.get("morale", "").lower() in ("varies", "special"):
            continue
        never = scoring.score_of(each, catalog.named(ruleset), catalog).fixed == NEVER
        if never != should_never_check(each.fields, each.system, ruleset):
            wrong.append((each.system, each.name))
    assert len(bundled) == 2127
    assert wrong == []


def test_every_bundled_skeleton_and_zombie_is_mindless(bundled):
    found = [each for each in bundled if {"Skeleton", "Zombie"} & set(each.name.replace(",", "").split())]
    assert len(found) > 20
    assert {each.fields.get("int") for each in found} == {"none"}


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("skeleton -r adnd1e", False),
        ("berserker -r adnd1e", False),
        ("tarrasque -r shadowdark", False),
        ("'gray ooze' -r d20", False),
        ("'grey ooze' -r d20", False),
        ("'iron golem' -r d20", False),
        ("tarrasque -r d20", True),
        ("'monstrous scorpion' -r d20", True),
        ("zombie -r 5e", True),
        ("knight -r 5e", True),
        ("knight -r 5e-2024", False),
        ("skeleton -r adnd2e", False),
        ("skeleton -r adnd2e --score mindless", True),
    ],
)
def test_who_rolls(quick, line, rolls):
    assert (quick.one(f"check {line}")["roll"] is not None) == rolls


@pytest.mark.parametrize(
    ("line", "source", "score"),
    [
        ("goblin", "B/X bestiary", 7),
        ("aboleth", "5e bestiary", 9),
        ("goblin -r shadowdark", "5e bestiary", -1),
        ("goblin -r dcc", "5e bestiary", -1),
        ("goblin -r adnd1e", "B/X bestiary", 50),
        ("'ancient gold dragon' -r 5e-2024", "5e (2024) bestiary", 10),
        ("'goblin boss' -r 5e", "5e (2024) bestiary", -1),
        ("orc -r 5e-2024", "5e bestiary", 0),
        ("orc -r bfrpg", "Basic Fantasy bestiary", 8),
        ("aboleth -r bfrpg", "Basic Fantasy Field Guide bestiary", 9),
    ],
)
def test_which_bestiary(quick, line, source, score):
    assert pick(quick.one(f"check {line}"), "source", "score") == (source, score)


@pytest.mark.parametrize(
    ("ruleset", "text", "expected"),
    [
        # Never checking outranks a formula, and so does never fighting.
        ("adnd1e", "morale: 12, hit_dice: 1", NEVER),
        ("adnd1e", "morale: 2, hit_dice: 9", "never-fights"),
        ("adnd1e", "morale: 11, hit_dice: 1", 50),
        ("adnd1e", "fearless: yes, hit_dice: 1", NEVER),
        ("adnd1e", "fearless: no, hit_dice: 1", 50),
        ("adnd1e", "morale: fearless, hit_dice: 1", NEVER),
        ("cairn", "morale: 12, wil: 3", NEVER),
        ("5e", "system: acks, morale: 4, wis: 10", NEVER),
        ("knave", "int: none", NEVER),
        ("knave", "system: bx, morale: 7, int: 0", NEVER),
        ("bx", "morale: fearless", NEVER),
        ("adnd2e", "morale: fearless", 20),
        ("bx", "morale: Fearless (19-20)", 11),
        # A score of its own stands, except that `fearless` outranks one that names no ruleset.
        ("bx", "morale: 7, int: none", 7),
        ("bx", "morale: 7, fearless: yes", NEVER),
        ("bx", "morale: {value: 7}, fearless: yes", NEVER),
        ("bx", "morale: {bx: 7}, fearless: yes", 7),
        # The lists of d20 and 5e.
        ("d20", "type: giant, size: large, cha: 10, int: 6, morale: 12", 6),
        ("d20", "type: giant, size: large, cha: 10, int: 6, fearless: yes", 6),
        ("d20", "type: giant, size: large, cha: 10, morale: 12", NEVER),
        ("d20", "type: giant, size: large, cha: 10, int: 6, morale: 2", "never-fights"),
        ("d20", "type: ooze, size: large, cha: 10, int: 3", 8),
        ("d20", "type: ooze, size: large, cha: 10, int: 3, wis_save: 0", NEVER),
        ("d20", "type: ooze, size: large, cha: 10, int: 4, wis_save: 0", 8),
        ("d20", "system: 5e, type: construct, size: large, cha: 10, int: 6, fearless: yes", NEVER),
        ("5e", "type: ooze, int: 1, wis_save: -2", -2),
        ("5e", "system: d20, type: vermin, int: none, wis: 10", NEVER),
        # Whose scale a plain number is on.
        ("acks", "morale: 2", 2),
        ("acks", "morale: 0", 0),
        ("acks", "morale: 4", NEVER),
        ("acks", "morale: 5", -3),
        ("acks", "system: bx, morale: 2", "never-fights"),
        ("bx", "system: acks, morale: 2", 10),
        ("cairn", "morale: 7", 12),
        ("mausritter", "morale: 7", 12),
        ("cairn", "morale: 7, wil: 4", 4),
        ("cairn", "system: cairn, morale: 7, wil: 4", 4),
        ("bx", "system: cairn, morale: 9, wil: 4", 9),
        ("cairn", "system: cairn, morale: 7", 7),
        ("cairn", "morale: {cairn: 7}, wil: 4", 7),
        ("cairn", "wil: 0", 0),
        ("adnd1e", "morale: 65", 65),
        ("bx", "morale: 72%", 8),
        ("bx", "system: bfrpg, morale: 2", 3),
        ("bx", "morale: {nonesuch: 3, acks: 2, knave: 4}", 10),
        # The number after the hit dice.
        ("adnd1e", "system: 5e, hit_dice: 6d10+18", 75),
        ("adnd1e", "system: 5e-2024, hit_dice: 6d10+18", 75),
        ("adnd1e", "system: d20, hit_dice: 4d8+11", 65),
        ("adnd1e", "wis_save: 1, hit_dice: 6d10+18", 75),
        ("adnd1e", "morale: 7, type: giant, size: large, cha: 6, hit_dice: 4+1", 66),
        # A Will save, or what stands in for it.
        ("dcc", "will_save: +3, wis_save: 1, wis: 18", 3),
        ("dcc", "wis_save: 1, wis: 18", 1),
        ("dcc", "wis: 18", 4),
        ("d20", "type: Small Humanoid, cha: {value: 14}", 3),
        ("d20", "morale: 7, type: kaiju", 1),
    ],
)
def test_scores(score, ruleset, text, expected):
    assert score(ruleset, text) == expected


@pytest.mark.parametrize(
    ("ruleset", "text", "says"),
    [
        ("cairn", "morale: 14", "14 is not a bx score"),
        ("bx", "morale: +2", r"\+2 is not a bx score"),
        ("bx", "morale: plucky", "'plucky' is not a score or a rank"),
        ("bx", "system: bx, morale: plucky", "no rank in bx; use militia"),
        ("knave", "system: knave, morale: plucky", "no rank in knave; use 2 to 12"),
        ("bx", "system: nonesuch, wis_save: 2", "Imp: system: no ruleset 'nonesuch'"),
        ("d20", "type: giant", "Imp: morale: it has no score; give it a morale, or its size and cha, or use"),
        ("d20", "type: kaiju, size: huge, cha: 3", "Imp: type: 'kaiju' is not in the rules"),
    ],
)
def test_errors(score, ruleset, text, says):
    with pytest.raises(MoraleError, match=says):
        score(ruleset, text)


@pytest.mark.parametrize("ruleset", CHECKING)
@pytest.mark.parametrize(
    "text",
    [
        "system: acks, morale: -1", "system: bfrpg, morale: 8", "system: wwn, morale: 9", "system: shadowdark, wis: -1",
        "system: 5e, wis: 12", "system: 5e-2024, wis_save: +2", "system: cairn, wil: 8", "system: mausritter, wil: 8",
        "system: dcc, will_save: -2", "system: d20, type: giant, size: large, cha: 7",
    ],
)  # fmt: skip
def test_a_monster_of_any_game_has_a_score_in_every_other(score, ruleset, text):
    assert isinstance(score(ruleset, text), int)


@pytest.mark.parametrize("ruleset", ["d20", "bx", "cairn"])
@pytest.mark.parametrize(
    ("text", "lacks"),
    [
        ("will_save: 2, size: large, cha: 17", "its type,"),
        ("will_save: 2, size: large, type: giant", "its cha,"),
        ("system: d20, will_save: 1", "its type and size and cha,"),
    ],
)
def test_a_monster_that_lacks_a_figure_is_not_scored_as_another_games(score, ruleset, text, lacks):
    with pytest.raises(MoraleError, match=lacks):
        score(ruleset, text)


@pytest.mark.parametrize(
    ("ruleset", "text", "origin", "basis", "edition"),
    [
        ("d20", "system: 5e, type: beast, size: small, cha: 5, noncombatant: no", "formula", "beast +4, small −2, Charisma (5) −3", "5e"),
        ("d20", "system: d20, type: fey, size: tiny, cha: 10, noncombatant: yes", "formula", "fey 0, tiny −3, Charisma (10) 0, noncombatant −4", None),
        ("mine.yaml", "system: d20, type: fey, size: tiny, cha: 10", "formula", "fey 0, tiny −3, Charisma (10) 0", None),
        ("5e-2024", "system: 5e, wis_save: 2", "formula", "Wisdom save +2", "5e"),
        ("5e", "wis: 14", "formula", "wis (14) +2", None),
        ("adnd1e", "system: bx, hit_dice: 2+1", "formula", "base +50, hit dice (2) +5, extra hit points +1", "B/X"),
        ("5e", "system: bx, morale: 7", "conversion", "B/X 7", None),
        ("bx", "system: cairn, wil: 8", "conversion", "Cairn 8 (WIL +8)", None),
        ("bx", "system: 5e, fearless: yes", "conversion", "5e never checks (it is immune to fright)", None),
        ("bx", "int: none", "exemption", "it is mindless", None),
        ("bx", "fearless: yes", "exemption", "it is fearless", None),
    ],
)  # fmt: skip
def test_a_score_says_where_it_came_from(catalog, ruleset, text, origin, basis, edition):
    write("mine.yaml", "extends: d20")
    found = scoring.score_of(monster(text), catalog.get(ruleset), catalog)
    assert (found.origin, found.basis) == (origin, basis)
    assert stand_in_edition(monster(text), found, catalog.get(ruleset), catalog) == edition


def subject(catalog, ruleset, text, **wounds):
    return checks.Subject(monster(text), scoring.score_of(monster(text), catalog.named(ruleset), catalog), **wounds)


@pytest.mark.parametrize(
    ("wounds", "choices", "modifier"),
    [
        ({"hp": 16, "max_hp": 20}, [], 0),
        ({"hp": 15, "max_hp": 20}, [], -2),
        ({"hp": 12, "max_hp": 20}, [Choice("interrogation", 2)], -4),
        ({"hp": 12, "max_hp": 20}, [Choice("interrogation", 1)], -2),
        ({"hp": 2}, [], -6),
        ({}, [Choice("harsh-interrogation", 2)], -4),
    ],
)
def test_wounds_outside_a_fight(catalog, wounds, choices, modifier):
    who = subject(catalog, "training", "morale: veteran, hp: 8", **wounds)
    assert checks.set_up(catalog.named("training").morale, who, tuple(choices)).modifier == modifier


@pytest.mark.parametrize(("text", "offered"), [("morale: 7", False), ("morale: trained", True)])
def test_mercenary_modifiers_are_offered_to_mercenaries(catalog, text, offered):
    situations = catalog.named("bx").morale.situations
    assert checks.is_offered(situations["mounted"], subject(catalog, "bx", text)) == offered
    assert checks.is_offered(situations["losing"], subject(catalog, "bx", text))


def test_a_ruleset_in_the_users_folder_claims_monsters(home):
    write(home / "rulesets" / "broken.yaml", "extends: [")
    write(
        home / "rulesets" / "grit.yaml",
        "extends: knave\nmorale: {score: {claims: [grit], formula: {grit: {field: grit}}}}",
    )
    catalog = Catalog(home / "rulesets")
    assert scoring.score_of(monster("grit: 7"), catalog.named("adnd2e"), catalog).value == 11
