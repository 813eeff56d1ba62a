"""The files of Foundry VTT, web APIs, Improved Initiative, Fight Club and Fantasy Statblocks."""

import json

import pytest
from conftest import pick, write

from morale_cli.bestiary.library import Library


def listed(quick, fields, flags=""):
    write("m.json", json.dumps({"name": "M", **fields}))
    return quick.one(f"check -f m.json {flags}")


def only_monster(name, text):
    (monster,) = Library(files=[str(write(name, text))]).entries()
    return monster


def scores(quick, flags):
    return [pick(row, "name", "score") for row in quick.rows(f"check {flags}")]


ACTOR = {
    "type": "npc",
    "system": {
        "abilities": {"wis": {"value": 14, "proficient": 1}, "cha": {"value": 8}},
        "attributes": {"hp": {"value": 2, "max": 45, "formula": "6d8+18"}},
        "details": {"type": {"value": "giant", "subtype": ""}, "cr": 5},
        "traits": {"size": "lg", "ci": {"value": []}},
    },
}
WIS_SAVE = {"value": 7, "proficiency": {"index": "saving-throw-wis"}}


@pytest.mark.parametrize(
    ("fields", "ruleset", "score"),
    [
        ({"type": "monster", "data": {"details": {"morale": "8"}, "hp": {"hd": "2d8"}}}, "bx", 8),
        ({"type": "monster", "system": {"details": {"morale": 8}, "hp": {"hd": "2d8+1"}}}, "adnd1e", 56),
        (ACTOR, "5e", 5),  # Wisdom +2, and proficiency +3 at challenge 5
        (ACTOR, "d20", 5),
        ({"ability_scores": {"wisdom": 8}, "saving_throws": {}}, "5e", -1),
        ({"ability_scores": {"wisdom": 8}, "saving_throws": {"wisdom": 2}}, "5e", 2),
        (
            {"type": {"key": "fey", "name": "Fey"}, "size": {"key": "small"}, "ability_scores": {"charisma": 14}},
            "d20",
            0,
        ),
        ({"wisdom": 12, "wisdom_save": None, "condition_immunities": ""}, "5e", 1),
        ({"wisdom": 12, "proficiencies": [WIS_SAVE]}, "5e", 7),
        ({"wisdom": 12, "condition_immunities": [{"index": "frightened"}]}, "5e", None),
        (
            {"Abilities": {"Wis": 16}, "Saves": [{"Name": "Con", "Modifier": 4}, {"Name": "Wis", "Modifier": 6}]},
            "5e",
            6,
        ),
        ({"Abilities": {"Wis": 16}, "Saves": [], "ConditionImmunities": []}, "5e", 3),
        ({"Abilities": {"Wis": 16}, "ConditionImmunities": ["Frightened"]}, "5e", None),
        ({"wis": 12, "saves": [{"name": "Wisdom", "desc": "+5"}]}, "5e", 5),
        ({"wis": 12, "saves": [{"dexterity": 2}, {"wisdom": 5}]}, "5e", 5),
        ({"wis": 12, "saves": ["Dex +2", "Wis −2"]}, "5e", -2),
        ({"wis": 12, "save": {"wis": "+4"}}, "5e", 4),
        ({"wisdom": 12, "saves": "Con +6, Wis +3"}, "5e", 3),
    ],
)
def test_other_programs_exports(quick, fields, ruleset, score):
    assert listed(quick, fields, f"-r {ruleset}")["score"] == score


OLD_SCHOOL = {"hp": {"hd": "3d8+1", "value": 2, "max": 14}, "details": {"morale": 4, "appearing": {"d": "2d4"}}}
BASIC_FANTASY = {"hitPoints": {"max": None}, "hitDice": {"size": "d8", "number": 3, "mod": 1}, "morale": {"value": 4}}
SHADOWDARK = {"abilities": {"wis": {"mod": 2}}, "attributes": {"hp": {"hd": 0, "max": 14}}, "level": {"value": 3}}


@pytest.mark.parametrize(
    ("system_id", "data", "ruleset", "score"),
    [
        ("ose", OLD_SCHOOL, "bx", 4),
        ("acks", OLD_SCHOOL, "acks", 4),
        ("wwn", OLD_SCHOOL, "wwn", 4),
        ("basicfantasyrpg", BASIC_FANTASY, "bfrpg", 4),
        ("shadowdark", SHADOWDARK, "shadowdark", 2),
        (None, {**OLD_SCHOOL, "thac0": {"throw": 10}, "saves": {"wand": {"value": 16}}}, "acks", 4),
        (None, {**OLD_SCHOOL, "saves": {"wand": {"value": 16}}}, "bx", 4),
        (None, {**OLD_SCHOOL, "details": {"morale": 4, "instinct": 0}}, "wwn", 4),
        ("wwn", {"hd": "3d8", "hp": {"max": 14}, "details": {"morale": 4}}, "wwn", 4),
        (None, BASIC_FANTASY, "bfrpg", 4),
        (None, {**SHADOWDARK, "darkAdapted": False}, "shadowdark", 2),
    ],
)
def test_an_actor_is_on_the_scale_of_its_system(quick, system_id, data, ruleset, score):
    actor = {"name": "M", "type": "monster", "system": data, "_stats": {"systemId": system_id}}
    monster = only_monster("m.json", json.dumps(actor))
    assert (monster.system, monster.hit_points(), monster.value("hit_dice")) == (ruleset, 14, 3)
    assert scores(quick, f"-f m.json -r {ruleset}") == [("M", score)]


def test_an_actor_keeps_its_instinct():
    actor = {"name": "M", "system": {"details": {"morale": 8, "instinct": 5}}}
    assert only_monster("m.json", json.dumps(actor)).value("instinct") == 5


def test_a_character_is_proficient_by_level(quick):
    wisdom = {"value": 14, "max": 20, "proficient": 1, "bonuses": {"save": "+ 1"}}
    classes = [{"type": "class", "system": {"levels": levels}} for levels in (6, 3)]
    character = {"type": "character", "system": {"abilities": {"wis": wisdom}}, "items": classes}
    assert listed(quick, character, "-r 5e")["score"] == 2 + 4 + 1  # level 9 has a proficiency of +4


def test_only_the_living_actors_of_a_pack_are_monsters(quick):
    def actor(key, name, morale):
        return {"_id": key, "name": name, "type": "monster", "data": {"details": {"morale": morale}}}

    records = [
        actor("a", "Imp", 5),
        actor("b", "Gone", 6),
        {"_id": "c", "name": "Fiends", "type": "Actor", "sorting": "a"},
        {"_id": "d", "name": "Sleep", "type": "spell", "system": {"lvl": 1}},
        {"_key": "!actors.items!a.e", "name": "Bite", "type": "weapon", "system": {}},
        {"$$deleted": True, "_id": "b"},
        actor("a", "Imp", 7),
        {"_id": "f", "name": "Hag", "img": "hag.png", "morale": 9, "data": {"page": 4}},
    ]
    write("packs/monsters.db", "\n".join(map(json.dumps, records)))
    assert scores(quick, "-f packs") == scores(quick, "-f packs/monsters.db") == [("Imp", 7), ("Hag", 9)]


@pytest.mark.parametrize("stored", [json.dumps, dict])
def test_all_that_improved_initiative_exports(stored):
    abbot = {"Name": "Abbot", "HP": {"Value": 66, "Notes": "(12d8+12)"}, "Abilities": {"Wis": 16}}
    export = {
        "ImprovedInitiative.Creatures": '["x1"]',
        "ImprovedInitiative.Creatures.x1": stored(abbot),
        "ImprovedInitiative.Spells.x2": stored({"Name": "Sleep", "Level": 1}),
    }
    monster = only_monster("export.json", json.dumps(export))
    assert (monster.name, monster.hit_points(), monster.value("hit_dice")) == ("Abbot", 66, 12)


def test_fight_club_and_game_master(quick):
    write(
        "c.xml",
        """
        <campaign>
          <monster><name>Idol</name><size>M</size><hp>33 (6d8+6)</hp><wis>12</wis>
            <save>Constitution +4</save><save>Wisdom 3</save><trait><name>Crumble</name><text>HP 5</text></trait></monster>
          <monster><name>Husk &amp; Co</name><wis>8</wis><conditionImmune>charmed, frightened</conditionImmune></monster>
          <npc><label>Vex</label><name>Mage</name><abilities>9,14,11,17,14,11,</abilities><hpMax>40</hpMax>
            <size>3</size><savingThrow><ability>4</ability><modifier>5</modifier></savingThrow></npc>
          <combatant><monster><uid>5</uid></monster></combatant>
          <encounter><name>Ambush</name><combatant><monster>Goblin</monster></combatant></encounter>
        </campaign>
        """,
    )
    assert scores(quick, "-f c.xml -r 5e") == [("Idol", 3), ("Husk & Co", None), ("Vex", 5)]
    idol, _, vex = Library(files=["c.xml"]).entries()
    assert (idol.hit_points(), idol.value("hit_dice"), vex.hit_points()) == (33, 6, 40)
    assert vex.value("size") == "large"


def statblock(*lines):
    return "\n".join(["```statblock", *lines, "```", ""])


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        (["monster: Adult Black Dragon", "name: Vex"], 6),
        (["creature: Adult Black Dragon", "name: Vex", "stats: [23, 14, 21, 14, 20, 17]"], 6),  # its listed save stays
        (["extends: Goblin", "name: Vex", "stats: [8, 14, 10, 10, 16, 8]"], 3),  # it lists none, so Wisdom counts
        (["extends: [Goblin, Adult Black Dragon]", "name: Vex"], 6),
        (["extends: Nobody", "name: Vex", "stats: [8, 14, 10, 10, 16, 8]"], 3),
    ],
)
def test_a_statblock_is_built_on_a_bundled_monster(quick, lines, score):
    write("vex.md", statblock(*lines))
    assert scores(quick, "-f vex.md -r 5e") == scores(quick, "vex -f vex.md -r 5e") == [("Vex", score)]


def test_the_users_monster_is_the_base_before_a_bundled_one(morale):
    text = "- {name: Snik, extends: Chief}\n- {name: Chief, extends: goblin, hp: 9}\n- {name: Goblin, morale: 11}\n"
    write("b.yaml", text)
    for rows in (morale.rows("check -f b.yaml"), morale.rows("check", stdin=text)):
        assert [row["score"] for row in rows] == [11, 11, 11]


def test_a_bare_reference_is_no_second_monster(quick):
    write("vault/hag.md", statblock("name: Hag", "morale: 9"))
    write("vault/session.md", statblock("monster: Hag") + statblock("creature: Goblin"))
    write("vault/table.md", "| monster | ml |\n|---|---|\n| Ogre | 4 |\n")
    assert scores(quick, "-f vault") == [("Hag", 9), ("Ogre", 4)]
    assert not next(Library(files=["vault"]).find("ogre"))[0].has("hit_dice")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("{name: Goblin, extends: Nobody}", "built on 'Nobody'"),
        ("- {name: Goblin, extends: B}\n- {name: B, extends: C}\n- {name: C, extends: B}", "built on 'B'"),
        ("- {name: Goblin, extends: M0}\n" + "".join(f"- {{name: M{n}, extends: M{n + 1}}}\n" for n in range(60)), "limit of 50"),
    ],
    ids=["missing", "loop", "long"],
)  # fmt: skip
def test_a_base_that_cannot_be_had_is_an_error(quick, text, says):
    write("b.yaml", text)
    assert says in quick.fails("check goblin -f b.yaml")


def test_variants(quick):
    write(
        "b.yaml",
        """
        - name: Crab
          hit_dice: 2
          variants:
            small: {morale: 6}
            great:
              hit_dice: 4
              variants: [{name: old, morale: 9}, {name: Great Crab King, morale: 10}]
        - {name: Eel, morale: 5, variants: {giant: {morale: 8}}}
        - {name: Toad, morale: 4, variants: [red, green]}
        """,
    )
    assert scores(quick, "-f b.yaml") == [
        ("Crab (small)", 6), ("Crab (great, old)", 9), ("Great Crab King", 10), ("Eel", 5), ("Eel (giant)", 8), ("Toad", 4),
    ]  # fmt: skip
    assert [monster.value("hit_dice") for monster in Library(files=["b.yaml"]).entries()][:3] == [2, 4, 4]
