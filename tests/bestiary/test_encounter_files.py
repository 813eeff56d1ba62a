"""The `encounters:` of a file."""

import json
from pathlib import Path

import pytest
import yaml
from conftest import write
from msgspec.structs import replace

from morale_cli.bestiary.encounter_files import encounter_text
from morale_cli.bestiary.library import Library
from morale_cli.bestiary.model import Encounter, GroupSpec, Monster
from morale_cli.errors import MoraleError

CAVES = """
ruleset: bx
monsters:
  - {name: Imp, morale: 6}
encounters:
  D20:
    title: The chief's room
    groups:
      - 8 goblins
      - {monster: goblin, name: Guard, count: 3, hp: [7, 5, 6]}
      - {monster: goblin, name: Chief, hp: 11, morale: 9, leader: true, situations: [{archery: 2}]}
    situations: [winning]
  E22: [1 ogre]
"""
CHIEFS_ROOM = Encounter(
    name="D20",
    title="The chief's room",
    groups=(
        GroupSpec(words="8 goblins"),
        GroupSpec(monster="goblin", name="Guard", count="3", hp="7,5,6"),
        GroupSpec(monster="goblin", name="Chief", hp="11", morale="9", leader=True, situations=("archery=2",)),
    ),
    situations=("winning",),
    ruleset="bx",
)


def without_places(encounter):
    return replace(encounter, source=None, line=None, groups=tuple(replace(g, line=None) for g in encounter.groups))


@pytest.mark.parametrize(("name", "text"), [("caves.yaml", CAVES), ("caves.json", json.dumps(yaml.safe_load(CAVES)))])
def test_encounters_stand_beside_monsters(name, text):
    write(f"own/{name}", text)
    library = Library(files=["own"])
    imp, chiefs_room, ogre = library.entries()
    assert (imp.name, imp.system, without_places(chiefs_room)) == ("Imp", "bx", CHIEFS_ROOM)
    assert without_places(ogre) == Encounter(name="E22", groups=(GroupSpec(words="1 ogre"),), ruleset="bx")
    assert library.encounters() == [chiefs_room, ogre]
    assert library.find_encounter("d20") == library.find_encounter("the chief's room") == chiefs_room
    assert library.find_encounter("D2") is None


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("groups:\n      - {monster: orc, cuont: 3}", "b.yaml:4: Gate: cuont: there is no such key; did you mean count?"),
        ("groups: [1 orc]\n    titel: x", "b.yaml:4: Gate: titel: there is no such key; did you mean title?"),
        ("groups: [{monster: orc, count: 1, count: 2}]", "count: it is given twice"),
        ("groups: [{monster: orc, leader: maybe}]", "neither true nor false"),
        ("groups: [{monster: orc, count: [1, 2]}]", "one value was expected"),
        ("groups: [{count: 3}]", "a group needs a monster"),
        ("title: Empty", "it has none"),
        ("groups: [1 orc]\n  Gate: [2 orcs]", "two encounters of this name"),
    ],
)  # fmt: skip
def test_a_mistake_stops_that_encounter_alone(body, says):
    write("b.yaml", f"encounters:\n  Gate:\n    {body}\n  Hall: [1 ogre]")
    library = Library(files=["b.yaml"])
    with pytest.raises(MoraleError) as raised:
        library.find_encounter("gate")
    assert says in str(raised.value)
    assert raised.value.name == "Gate"
    assert list(map(str, library.encounter_problems())) == [str(raised.value)]
    assert library.find_encounter("hall").name == "Hall"


def test_the_sheet_names_an_encounter_that_it_leaves_out(morale, home):
    folder = write("own/b.yaml", "encounters: {Gate: [{monster: orc, cuont: 3}], Hall: [1 ogre]}").parent
    write(home / "config.yaml", f"monsters: ['{folder.absolute()}']")
    ran = morale("sheet")
    assert (ran.status, "Hall" in ran.out, "Gate: cuont" in ran.err) == (1, True, True)


def test_two_encounters_of_one_name_are_a_tie():
    for name in ("a", "b"):
        write(f"own/{name}.yaml", "encounters: {Gate: [1 orc]}")
    with pytest.raises(MoraleError, match=r"a\.yaml:1.*b\.yaml:1"):
        Library(folders=["own"]).find_encounter("gate")


def test_a_rulesets_path_is_from_the_encounters_folder():
    write("own/b.yaml", "ruleset: grim.yaml\nencounters: {Gate: [1 imp]}\nmonsters: [{name: Imp, morale: 6}]")
    library = Library(files=["own"])
    assert Path(library.find_encounter("gate").ruleset) == Path("own/grim.yaml").absolute()
    assert next(library.find("imp"))[0].system is None


@pytest.mark.parametrize("name", ["D20", "no", "a: b", "12"])
def test_a_written_encounter_reads_back_equal(name):
    odd = GroupSpec(name="null", morale="+2", side="party", each=True, apart=True)
    encounter = replace(CHIEFS_ROOM, name=name, ruleset="d20", groups=(*CHIEFS_ROOM.groups, odd))
    monsters = [Monster("Imp", {"morale": "7", "hp": {"max": "3"}}), Monster("Hag", {"morale": {"bx": "9"}}, "bx")]
    write("saved.yaml", encounter_text(encounter, monsters))
    library = Library(files=["saved.yaml"])
    assert [without_places(found) for found in library.encounters()] == [encounter]
    imp, hag = library.monsters()[:2]
    assert (imp.scores(), imp.hit_points(), hag.scores()) == ([(None, "7")], 3, [("bx", "9")])


TABLES = """
    tables:
      Crypt: [2 skeletons, D20, Road]
      Road: {dice: 2d6, faction: Redfang, 2-6: 3 bandits, 7-12: [2 wolves, {monster: orc, name: Keeper}]}
    encounters:
      D20: [1 ogre]
"""


def test_wandering_tables(quick):
    write("t.yaml", TABLES)
    found = [(row["encounter"], row["totals"], row["count"], row["name"]) for row in quick.rows("sheet -f t.yaml")]
    assert found == [
        ("D20", None, 1, "Ogre"),
        ("Crypt", "1", 2, "Skeleton"),
        ("Crypt", "2", 1, "Ogre"),
        ("Road", "2-6", 3, "Bandit"),
        ("Road", "7-12", 2, "Wolf"),
        ("Road", "7-12", 1, "Keeper"),
    ]
    assert "wandering table" in quick("fight start Road -f t.yaml").err
    write("again.yaml", quick.ok("monsters convert --to bx -f t.yaml").out)
    assert quick.rows("sheet -f again.yaml") == quick.rows("sheet -f t.yaml")


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        ("{dice: d6, 1-3: orc, 5-6: ogre}", "no row for 4"),
        ("{dice: d6, 1-4: orc, 4-6: ogre}", "two rows for 4"),
        ("{dice: 2d6, 1-12: orc}", "2d6 shows 2 to 12"),
        ("{dise: d6, 1-6: orc}", "did you mean dice"),
        ("[orc, 2 gouls]", "did you mean ghouls"),
    ],
)
def test_a_mistake_in_a_table(quick, table, problem):
    write("t.yaml", f"tables:\n  Road: {table}")
    ran = quick("monsters validate t.yaml")
    assert (ran.status, problem in ran.out) == (1, True)
