"""3.5e, Pathfinder and OSRIC blocks as people keep them, and text that came out of a PDF."""

import pytest
from conftest import write

import morale_cli as morale

ROWS = [("Hit Dice:", "5d8+10 (32 hp)"), ("Attack:", "Bite +9 (1d8+5"), ("Saves:", "Fort +4, Ref +1, Will +2")]
ROWS.append(("Abilities:", "Str 20, Dex 10, Con 14, Int 12, Wis 12, Cha 17"))
HERO_LAB = """
    Fen Lurker      CR 7
    LE Huge aberration
    Init +5; Senses darkvision 60 ft.
    ------------
    Defense
    ------------
    AC 20, touch 14
    hp 32 (5d8+10)
    Fort +6, Ref +9, Will +2
    ------------
    Offense
    ------------
    Speed 40 ft.
    ------------
    Statistics
    ------------
    Str 14, Dex 20, Con 16, Int 12, Wis 14, Cha 17
"""
CELLS = "".join(f"<tr>\n<th>{label}</th>\n<td>{value}</td>\n</tr>\n" for label, value in ROWS)
WEB_TABLE = f"<h2>\nFen Lurker\n</h2>\n<table><tr><td></td><td>Huge Aberration</td></tr>\n{CELLS}</table>"
FILES = {
    "cell.md": "| | Fen Lurker Huge Aberration (Aquatic) |\n|-|-|\n" + "".join(f"|{a}|{b}|\n" for a, b in ROWS),
    "hero.md": HERO_LAB,
    "hero.txt": HERO_LAB,
    "page.html": f"<html><head><title>SRD</title></head><body>{WEB_TABLE}</body></html>",
    "laid-out.htm": f"<table><tr><td>Menu</td><td>{WEB_TABLE}</td></tr></table>",
}


@pytest.mark.parametrize("file", FILES)
def test_one_block_stays_one_monster(file):
    (monster,) = morale.load_monsters(write(file, FILES[file]))
    figures = [monster.value(field) for field in ("size", "type", "cha", "will_save")]
    assert (monster.name, monster.hit_points(), figures) == ("Fen Lurker", 32, ["huge", "aberration", 17, 2])


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("FEN BOAR\nFREQUENCY Rare\nHIT DICE 6\nLAIR CHANCE 40%\nINTELLIGENCE Low (5)\nMORALE 8", "Fen Boar", None),
        ("Gazer\n\nHit Dice: 6\n\nSpecial: Immune to Fire,\n\nSleep\n\nSave: F3\n\nMorale: 8", "Gazer", None),
        ("Each has 1d4 sp.\n5 Newts: AC 13, HD 1,\nSv F1, ML 8", "Newts", "5"),
        ("4 Guards level 1 with mail and\nbuckler: AC 15, HD 1, ML 8", "Guards level 1", "4"),
        ("**Gallows Fly**: AC6[13],HD2,ML8", "Gallows Fly", None),
    ],
)
def test_bare_labels_and_wrapped_lines(text, name, count):
    (monster,) = morale.load_monsters(write("page.txt", text))
    assert (monster.name, monster.text("count"), monster.text("morale")) == (name, count, "8")


def test_a_printed_trait_gives_advantage_against_fright():
    block = "Medium humanoid\n\nAC 18\n\nHit Points 52\n\nWis 11 (+0), Cha 15 (+2)\n\n"
    brave = "***Brave.*** It has advantage on saving throws against being frightened.\n\n"
    found = morale.load_monsters(write("a.md", f"## Knight\n{block}{brave}## Squire\n{block}"))
    assert [monster.has("fright_advantage") for monster in found] == [True, False]
