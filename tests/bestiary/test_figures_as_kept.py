"""Figures in the shapes that people keep them in: read rightly, or named as a problem."""

import json

import pytest
from conftest import pick, write

HULK = "name: Hulk\nsize: Large\ntype: construct\nsaves: Fort +4, Ref +3, Will +5\n"
LURKER = {"name": "Lurker", "size": "Huge", "type": "Aberration"}


def checked(quick, fields, flags):
    write("m.json", json.dumps({"name": "M", **fields}))
    return quick.one(f"check -f m.json {flags}")


@pytest.mark.parametrize("blank", ["None", "null", "'-'", "'---'", "—", "~", "N/A"])
def test_a_blank_among_six_abilities_spoils_no_other(quick, blank):
    write("a.md", f"```statblock\n{HULK}pf1e_stats: [24, 9, {blank}, {blank}, 11, 1]\n```")
    assert quick.one("check -f a.md -r d20")["roll"] is None
    write("b.md", f"```statblock\n{HULK}pf1e_stats: [24, 9, {blank}, 10, 11, 1]\n```")
    assert quick.one("check -f b.md -r d20")["score"] == 6 + 2 - 5


@pytest.mark.parametrize(
    "fields",
    [
        {"stats": [{"Str ": "20"}, {" Int": "12"}, {" Wis": "12"}, {" Cha": "17"}]},
        {"abilities": [{"name": "Int", "score": 12}, {"name": "Charisma", "score": 17}]},
        {"abilities": "Str 20, Dex 10, Con —, Int 12, Wis 12, Cha 17"},
        {"abilityScores": {"charisma": 17}},
        {"Cha mod": 3},
        {"Cha score": 17},
    ],
)
def test_abilities_with_their_names(quick, fields):
    assert checked(quick, LURKER | fields, "-r d20")["score"] == 2 + 3 + 3


@pytest.mark.parametrize("saves", [{"fort": 1, "will": 4}, [{"Fort": "+1"}, {" Will": "+4"}], "Fort +1, Will +4*"])
def test_a_will_save_among_the_others(quick, saves):
    assert checked(quick, {"saves": saves}, "-r dcc")["score"] == 4


def test_an_unreadable_intelligence_is_a_problem_where_it_decides(quick):
    write("hulk.yaml", f"{HULK}cha: 1\nint: '??'")
    assert "int: '??'" in quick.fails("check -f hulk.yaml -r d20")
    assert checked(quick, LURKER | {"cha": 10, "int": "??"}, "-r d20")["score"] == 5
    assert checked(quick, {"morale": 8, "int": "??"}, "")["score"] == 8


@pytest.mark.parametrize(("grade", "score"), [("Semi-", 65), ("Very", 65), ("Low to average", 65), ("Non-", None)])
def test_a_grade_of_intelligence(quick, grade, score):
    assert checked(quick, {"hd": 4, "int": grade}, "-r adnd1e")["score"] == score


@pytest.mark.parametrize(
    ("hp", "value"), [("2d6+10", 17), ("4-8", 6), ("33 (6d8+6)", 33), ("12 each", 12), ("9 hp", 9)]
)
def test_hit_points_are_read_whole(quick, hp, value):
    write("m.yaml", f"{{name: M, morale: 7, hp: {hp}}}")
    assert quick.one("monsters list -f m.yaml")["hp"] == value


@pytest.mark.parametrize("hp", ["12 total", "7, 5, 6", "10+2", "7/12", "8 or 12"])
def test_hit_points_that_are_not_one_figure_are_a_problem(quick, hp):
    write("m.yaml", f"{{name: M, morale: 7, hp: '{hp}'}}")
    assert f"hp: '{hp}'" in quick("monsters validate m.yaml").out


@pytest.mark.parametrize("heading", ["Save Throws", "Saving Throw", "Wisdom Saving Throw"])
def test_other_headings_of_saves(quick, heading):
    value = "+7" if "Wisdom" in heading else "DEX +6, WIS +7"
    assert checked(quick, {"wis": 13, heading: value}, "-r 5e")["score"] == 7


@pytest.mark.parametrize(
    ("ruleset", "key", "field"),
    [
        ("5e", "Wis Save Bonus", "wis_save"),
        ("5e", "Sav Throws", "wis_save"),
        ("d20", "Temperment", "temperament"),
        ("bx", "Morale Value", "morale"),
        ("bx", "Moarle", "morale"),
    ],
)
def test_a_key_that_looks_like_a_needed_figure_is_a_problem(quick, ruleset, key, field):
    fields = LURKER | {"wis": 13, "cha": 10, key: "7"}
    write("m.json", json.dumps(fields))
    assert f"looks like '{field}'" in quick.fails(f"check -f m.json -r {ruleset}")


def test_other_keys_stop_nothing(quick):
    others = {"Temperment": "bold", "Dex Save": 3, "temp hp": 5, "Spell Save DC": 14, "Initiative": 2, "Mortal": "no"}
    assert checked(quick, {"wis": 14, **others}, "-r 5e")["score"] == 2


def test_saves_that_are_listed_with_no_bonus_are_a_problem(quick):
    write("m.yaml", "{name: M, wis: 14, saves: 'Dex, Wis'}")
    assert "not its bonus" in quick.fails("check -f m.yaml -r 5e")


def test_a_programs_own_keys_are_no_monsters(quick):
    write("m.json", json.dumps({"_metadata": {"pages": [4], "note": "draft"}, "items": [{"name": "Boar", "ml": 8}]}))
    assert pick(quick.one("check -f m.json"), "name", "score") == ("Boar", 8)


def test_a_d35e_actor(quick):
    abilities = {"int": {"value": 2, "total": 2}, "wis": {"value": 14}, "cha": {"value": 2, "total": 6}}
    attributes = {"creatureType": "magicalBeast", "hd": {"total": 2}, "savingThrows": {"will": {"total": 3}}}
    data = {"abilities": abilities, "attributes": attributes, "details": {"type": ""}, "traits": {"size": "sm"}}
    assert checked(quick, {"type": "npc", "data": data}, "-r d20")["score"] == 3 - 2 - 2
    attributes["creatureType"], abilities["int"] = "undead", {"value": None, "total": 0}
    assert checked(quick, {"type": "npc", "data": data}, "-r d20")["roll"] is None


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("<p>Immune to morale checks.</p>", False),
        ("<p>1/day, immune to morale checks, +1d4 damage (3 rounds).</p>", True),
        ("While its chief lives, it is immune to morale checks.", True),
    ],
)
def test_only_a_lasting_immunity_to_morale_counts(quick, text, rolls):
    actor = {"type": "NPC", "system": {"abilities": {"wis": {"mod": 0}}, "darkAdapted": True}}
    for fields in ({"items": [{"type": "NPC Feature", "system": {"description": text}}]}, {}):
        if not fields:
            actor["system"]["notes"] = text
        assert (checked(quick, actor | fields, "-r shadowdark")["roll"] is not None) == rolls


@pytest.mark.parametrize(
    ("fields", "fearless", "advantage"),
    [
        ({"condition_immunities": "charmed, frightened"}, "yes", None),
        ({"condition_immunities": "frightened (while raging)"}, None, None),
        ({"conditionImmune": [{"conditionImmune": ["frightened"], "cond": True}]}, None, None),
        ({"traits": [{"name": "Brave", "desc": "It has advantage on saves against being frightened."}]}, None, "yes"),
        ({"traits": [{"desc": "It has disadvantage on saving throws against being frightened."}]}, None, None),
        ({"traits": [{"desc": "It has advantage on attack rolls. Its prey is frightened."}]}, None, None),
        ({"system": {"abilities": {"wis": 10}, "traits": {"ci": {"custom": "Advantage vs. fear"}}}}, None, "yes"),
        ({"system": {"abilities": {"wis": 10}, "traits": {"ci": {"custom": "Frightened"}}}}, "yes", None),
    ],
)
def test_defences_against_fright(quick, fields, fearless, advantage):
    write("m.json", json.dumps({"name": "M", "wis": 10, **fields}))
    assert pick(quick.one("monsters list -f m.json -r 5e"), "fearless", "fright_advantage") == (fearless, advantage)


@pytest.mark.parametrize("ruleset", ["acks", "bx"])
def test_an_acks_morale_of_na_never_checks(quick, ruleset):
    assert checked(quick, {"system": "acks", "morale": "NA"}, f"-r {ruleset}")["roll"] is None


@pytest.mark.parametrize(
    "line", ["check -f packs", "check -f packs/bog", "check imp -f packs", "check imp -f packs/bog"]
)
def test_a_foundry_database_says_how_to_export_it(quick, line):
    write("packs/bog/CURRENT", "MANIFEST-000002\n")
    write("packs/bog/000005.ldb", b"\0\1")
    assert "Export Data" in quick.fails(line)


@pytest.mark.parametrize(
    "figures", ["count: 3", "count: 2d4", "count: 0", "count: 5000", "count: many", "hp_each: '3,4'", "hp_each: lots"]
)
def test_validate_passes_just_the_numbers_that_start_can_use(quick, figures):
    write("m.yaml", f"{{name: Imp, morale: 7, number_appearing: 2, {figures}}}")
    is_sound = figures in ("count: 3", "count: 2d4", "hp_each: '3,4'")
    assert (quick("monsters validate m.yaml").status == 0) == is_sound
    assert (quick("start -f m.yaml").status == 0) == is_sound
