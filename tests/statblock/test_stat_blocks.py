"""Printed stat blocks in arguments, plain text and notes: what is a monster, whose each figure is, and its name."""

import io
import json

import pytest
from conftest import pick, write

from morale_cli import limits, statblock
from morale_cli.bestiary.model import Encounter, Monster
from morale_cli.bestiary.readers import notes, stat_lines
from morale_cli.files.text import Text
from morale_cli.statblock import figures
from morale_cli.statblock.page import markdown_events


def read(reader, text, name="Page.md"):
    entries = reader.read(Text(name, text, iter(io.StringIO(text))))
    return [entry for entry in entries if not isinstance(entry, Encounter)]


def summary(entries, *fields):
    """Each monster's name with some fields as typed, or "problem"."""
    return [(e.name, *map(e.text, fields)) if isinstance(e, Monster) else "problem" for e in entries]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rats: AC 7, HD 1. Ogre: AC 5, HD 4+1, ML 10", [("Rats", None), ("Ogre", "10")]),
        ("Rats: AC 7, HD 1, Ogre ML 10", [("Rats", None), ("Ogre", "10")]),
        ("Rats: AC 7, HD 1 and an ogre (ML 10)", [("Rats", None), ("ogre", "10")]),
        ("Orcs: AC 6, HD 1, ML 8; orc leader: AC 5, HD 1, ML 9", [("Orcs", "8"), ("orc leader", "9")]),
        ("orcs: AC 6, HD 1, MV 40, ML 8\norc leader: HD 1, ML 9", [("orcs", "8"), ("orc leader", "9")]),
        ("Orcs (AC 6, HD 1, ML 8; chief: AC 5, ML 9)", [("Orcs", "8"), ("chief", "9")]),
        ("Rat: AC 7, HD 1, ML 5\nTroll; AC 4; HD 6+3; \x1b[31mML 10\x1b[0m", [("Rat", "5"), ("Troll", "10")]),
        ("Orc: HD 1, ML 8, HD 2, ML 9", [("Orc", "8"), "problem"]),
        ("Mule\nAC 7, HD 2\nImp\nML 5", [("Mule", None), ("Imp", "5")]),
        ("Mule: AC 7, HD 2. Its driver has morale 5.", [("Mule", None)]),
        ("Witch: HD 3; Special: summons rats (AC 7, HD 1, ML 5); ML 9", [("Witch", "9"), ("rats", "5")]),
        ("Imp: AC 6 (AC 4 with shield), HD 1, ML 7 (ML 9 with hag)", [("Imp", "7 (9 with hag)")]),
        ("Fen hag (AC: 4, HD: 5, hp: 22; Mv: 90 (30), Sv: F5, M: 9)", [("Fen hag", "9")]),
        ("Fen hag: AC: 4, HD: 5, M: 12, ML: 8", [("Fen hag", "8")]),
        ("Gnolls (6): Int Low; AL CE; AC 5; HD 2; ML steady (11)", [("Gnolls", "steady (11)")]),
        ("Cave Bear. AC 5, HD 7, ML 9. Kobold chief, AC 5, HD 2, ML 8", [("Cave Bear", "9"), ("Kobold chief", "8")]),
        ("Ember Cur, 4 HD\nArmor Class: 15\nSave As: Cleric: by HD\nMorale: – 9 (7) –", [("Ember Cur, 4 HD", "9 (7)")]),
        ("Wyrm\nHit Dice: 9\nMorale: 8\n\nAge\n1\n2\nHit Dice\n8\n9\nAttack Bonus\n+8\n+9", [("Wyrm", "8")]),
        ("\tWolf\tDire Wolf\nHit Dice:\t2\t4\nMorale:\t8\t9", [("Wolf", "8"), ("Dire Wolf", "9")]),
        ("Wolf Dire Wolf\nHit Dice: 2 4\nMorale: 8 9", ["problem"]),
        ("1,AC 2 HD 8 ML 10 AL N\n1,HD 5** AC 6 ML 7AL N", [("Creature", "10"), ("Creature", "7")]),
        ("Armor Class 15\nHit Points 7 (2d6)", ["problem"]),
        ("The chief has AC 5, HD 2 and ML 8.", ["problem"]),
        ("Three orcs guard the idol (AC 6, HD 1, ML 8).", [("orcs", "8")]),
        ("Three newts guard the idol (AC 6, HD 1, ML 8).", ["problem"]),
    ],
)  # fmt: skip
def test_each_figure_goes_to_its_own_monster(text, expected):
    assert summary(read(stat_lines, text), "morale") == expected


@pytest.mark.parametrize(
    ("sentence", "name", "count"),
    [
        ("Room 2. Six goblins", "goblins", "6"),
        ("Beyond the door lurk 2d4 hungry wolves", "hungry wolves", "2d4"),
        ("It is held by a pair of cave bears", "cave bears", "2"),
        ("Two dozen kobolds wait here", "kobolds", "24"),
        ("Half a dozen rats", "rats", "6"),
        ("Four orcs are playing dice", "orcs", "4"),
        ("Six rats and their king", "king", None),
        ("An ogre sleeps here", "ogre", "1"),
        ("They serve under Grog the Vile", "Grog the Vile", None),
        ("Deep in shadow broods old **Mother Nettle**", "Mother Nettle", None),
        ("3× Skeleton", "Skeleton", "3"),
    ],
)
def test_names_and_counts_in_a_room_key(sentence, name, count):
    assert summary(read(notes, f"{sentence} (AC 6, HD 1, ML 7)."), "count") == [(name, count)]


@pytest.mark.parametrize(
    ("printed_hp", "hp", "each", "count"),
    [
        ("3 each", "3", None, None),
        ("8, 3, 2", None, "8,3,2", "3"),
        ("8, 3 and 2", None, "8,3,2", "3"),
        ("8, 2 claws", "8", None, None),
        ("8, 1d6 bite", "8", None, None),
        ("12/20", "20", None, None),
    ],
)
def test_hit_points_in_a_room_key(printed_hp, hp, each, count):
    found = statblock.monsters_in(f"orcs (HD 1, hp {printed_hp}, ML 8)")
    assert summary(found, "hp", "hp_each", "count") == [("orcs", hp, each, count)]


FIFTH = """
    {{monster,frame
    ## Gutter Sage
    *Small fey, neutral*
    ___
    **Armor Class** :: 12
    **Hit Points**  :: 27 (6d6 + 6)
    ___
    |STR|DEX|CON|INT|WIS|CHA|
    |:-:|:-:|:-:|:-:|:-:|:-:|
    |7 (-2)|14 (+2)|12 (+1)|13 (+1)|17 (+3)|11 (+0)|
    ___
    ### Actions
    ***Web.*** The webbing can be attacked (AC 10; hp 5; immune to poison). Make a DC 12 Wisdom saving throw.
    }}

    > ## Tomb Sage
    > - **Armor Class** 12
    > - **Hit Points** 22 (4d8 + 4)
    >
    > |STR|DEX|CON|INT|WIS|CHA|
    > |-|-|-|-|-|-|
    > |10 (+0)|10 (+0)|10 (+0)|10 (+0)|13 (+1)|10 (+0)|
    >
    > - **Condition Immunities** charmed, frightened

    # Ash Sage

    ## Stat block

    | Stat | Value |
    |-|-|
    | Armor Class | 18 |
    | Hit Points | 33 (6d8 + 6) |

    | Ability | Score | Mod | Save |
    |-|-|-|-|
    | Wis | 14 | +2 | +5 |
"""
PATHFINDER = """
    # Cutpurse
    **Source** Street Tales pg. 30
    **XP** 200
    Human Rogue 1

    NE Medium humanoid

    ##### Defense
    **AC** 17, touch 10, flat-footed 17
    **hp** 5 (1d8+1)
    **Fort** +3, **Ref** +0, **Will** +4

    **Rogue Talents**

    ##### Tactics
    **Morale** She flees at once.
    **Base Statistics** AC 12; hp 4

    ##### Statistics
    **Str** 9, **Dex** 14, **Con** 10, **Int** 17, **Wis** 10, **Cha** 14
"""
HTML_TABLE = """
    <table><tr><th></th><th>Gust, Small</th><th>Gust, Large</th></tr>
    <tr><th>Hit Dice:</th><td>2</td><td>8</td></tr>

    <tr><th>Morale:</th><td colspan="2">9</td></tr></table>
"""
SIDEWAYS = "| Bear | Black | Cave |\n|-|-|-|\n| Hit Dice: | 4 | 7 |\n| Morale: | 7 | 9 |\n"


@pytest.mark.parametrize(
    ("text", "ruleset", "expected"),
    [
        (FIFTH, "5e", [("Gutter Sage", 3), ("Tomb Sage", None), ("Ash Sage", 5)]),
        (PATHFINDER, "dcc", [("Cutpurse", 4)]),
        (HTML_TABLE, "bx", [("Gust, Small", 9), ("Gust, Large", 9)]),
        ("| Name | HD | ML |\n|-|-|\n| Imp | 1 | 7 |\n\n| Name | ML |\n| Hag | 9 |", "bx", [("Imp", 7), ("Hag", 9)]),
        (SIDEWAYS, "bx", [("Bear, Black", 7), ("Bear, Cave", 9)]),
        ("## Bear\n" + SIDEWAYS.replace("| Bear |", "| |"), "bx", [("Bear, Black", 7), ("Bear, Cave", 9)]),
        ("## Imp\n| AC | HD | ML |\n|-|-|-|\n| 6 | 1 | 7 |", "bx", [("Imp", 7)]),
        ("| d6 | Beast | ML |\n|-|-|-|\n| 1 | [[Trolls\\|Troll]] | 10 |", "bx", [("Troll", 10)]),
        ("| d6 | What |\n|-|-|\n| 1 | 2d4 imps (HD 1, ML 7) |\n| 2 | Ogre: HD 4, ML 10 |", "bx", [("imps", 7), ("Ogre", 10)]),
        ("# Monsters\n## GOBLIN\n_Ours scare easily_\n\n**AC** 12, **HP** 6, **S** +0 **D** +2 **C** +0 **I** -1 **W** -3 **Ch** -2, **LV** 1", "shadowdark", [("Goblin", -3)]),
        ("> [!info]+ Bog Thing — LV 4\n> **HD** 3 | **AC** 13<br>\n> Mv Slow | Ml 9", "bx", [("Bog Thing", 9)]),
        ("Imp\n\nHit Dice: 1\n\nMorale: 7\n---\n", "bx", [("Imp", 7)]),
        ("---\nlayout: default\n---\n# Knight\n\n6 HP, 1 Armor, 12 STR, 9 DEX, 14 WIL", "cairn", [("Knight", 14)]),
        ("# Orc\n\nChaotic Humanoid\n\n## Statistics\nHD 1, ML 8\n# Imp\nChaotic Fiend\nHD 1, ML 7", "bx", [("Orc", 8), ("Imp", 7)]),
        ("# Beetle\n4hp, 1 Armor, 12 STR, 14 DEX, 8 WIL", "cairn", [("Beetle", 8)]),
        ("---\nmorale: 6\n---\n# `=this.file.name`\n**AC** 7, **HD** 1", "bx", [("Bog Rat", 6)]),
        ("---\nmorale: 6\n---\nIt keeps a toad (HD 1, ML 5).", "bx", [("toad", 5), ("Bog Rat", 6)]),
        ("---\nsystem: d20\n---\n## Imp\nHD 1, ML 4", "d20", [("Imp", 4)]),
        ("## Imp\n- ```statblock\n  morale: 7\n  ```\n```\nHag: HD 4, ML 9\n```", "bx", [("Imp", 7), ("Hag", 9)]),
    ],
)  # fmt: skip
def test_notes(quick, text, ruleset, expected):
    write("vault/Bog Rat.md", text)
    for path in ("'vault/Bog Rat.md'", "vault"):
        assert [pick(row, "name", "score") for row in quick.rows(f"check -f {path} -r {ruleset}")] == expected


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("---\nmorale: 6\n---\n# Imp\nHD 1, ML 8", "n.md:2: Imp: morale: the front matter says '6'"),
        ("| Name | ML |\n|-|-|\n| [[Imps|Imp]] | 7 |", "n.md:3: [[Imps: more cells than columns"),
        ("| Age | HD | ML |\n|-|-|-|\n| Young | 2 | 7 |\n| Old | 9 | 9 |", "n.md:1: this table has monsters' figures"),
        ("Prose.\n\nIts guard has AC 5, HD 2, ML 8.", "n.md:3: 'AC 5, HD 2, ML 8' has no name"),
        ("## Imp\nHD 1\nMorale: Varies", "n.md:3: Imp: morale: 'Varies' gives no score"),
        ("Imp: HD 1, ML 1O", "'1O' gives no score"),
        (f"Imp: HD 1, ML 7 ({'very ' * 200}brave)", "over the limit of 500 characters"),
        ("Imp: ML 7 " + "a" * limits.PARAGRAPH_CHARS, "over the limit of 1,000,000 characters"),
        ("Imp: ML 7 " + "*a* " * 100_000, "over the limit of 300,000 pieces"),
    ],
    ids=range(9),
)
def test_a_problem_names_its_place(quick, text, says):
    write("n.md", text)
    assert says in quick.fails("check -f n.md")


def test_the_prose_of_a_vault_is_neither_monsters_nor_problems():
    note = """
## Cleric
**Hit Dice:** 1d8 per cleric level
**Armor:** Light
**Saving Throws:** Wisdom, Charisma

| Level | XP | HD |
|-|-|-|
| 1 | 0 | 1d6 |
| 2 | 1500 | 2d6 |

| Charisma | Retainers | Morale |
|-|-|-|
| 3 | 1 | 4 |
| 4-5 | 2 | 5 |

## Crew
| Stat | Range |
|-|-|
| HP | 50-150 |
| Morale | 0-100 |

## Session 4
Morale: low. We fought a 4 HD ogre; Bob is at 3 hp, AC 5. The door (AC 15, hp 20) held.
Add 250 ml of water. Will 3 of them come? Roll morale 2d6. Morale 12 means never check.

- Monday: ML 9 to 10, then lunch
- Course: ML 101
- Fear: Morale -2
- Elf: Int +1, Wis +1, Cha +2
- Retainers have ML 7 by default.
"""
    assert read(notes, note) == []


def test_a_long_note_reads_the_same_in_parts(monkeypatch):
    rows = "".join(f"| Row {n} | 7 |\n" for n in range(250))
    lines = "".join(f"Line {n}: HD 1,\nML 8.\n" for n in range(150))
    note = f"{SIDEWAYS}\n- ```statblock\n  name: A\n\n  morale: 5\n  ```\n\n" * 5 + f"|Name|ML|\n|-|-|\n{rows}\n{lines}"
    whole = [(monster.name, monster.line, monster.text("morale")) for monster in read(notes, note)]
    assert len(whole) == 5 * 3 + 250 + 150
    for size in (7, 50, 333):
        monkeypatch.setattr(markdown_events, "_PART_BYTES", size)
        assert [(monster.name, monster.line, monster.text("morale")) for monster in read(notes, note)] == whole


@pytest.mark.parametrize(
    ("argument", "ruleset", "name", "score"),
    [
        ("Grask: medium humanoid, Cha 16, hp 49", "d20", "Grask", 6),
        ("AC 6, HD 1, ML 7", "bx", "Creature", 7),
        ("ML 7", "bx", "Creature", 7),
        ("imp: hd 1, ml 7", "bx", "imp", 7),
        ("Guard: ML veteran", "training", "Guard", 15),
        ("Bandit, WIL 9", "cairn", "Bandit", 9),
    ],
)
def test_a_block_as_an_argument(quick, argument, ruleset, name, score):
    assert pick(quick.one(f"check '{argument}' -r {ruleset}"), "name", "score") == (name, score)


@pytest.mark.parametrize(
    "text",
    ["goblin", "Hellhound, 3 HD", "Will-o'-wisp", "start 3 orcs hp 7,5,6", "reaction orc cha 16", "morale check orc"],
)
def test_names_and_commands_are_not_figures(text):
    assert not statblock.may_hold_figures(text)


@pytest.mark.parametrize(
    ("fields", "flags", "score"),
    [
        ({"morale": "– 9 (7) –"}, "-s score-7", 7),
        ({"morale": "– -1 –"}, "-r acks", -1),
        ({"morale": "7 on first sighting, 12 after engaged"}, "", 7),
        ({"morale": "7 on first sighting, 11 after engaged"}, "-s after-engaged", 11),
        ({"morale": "9 to 12 (see below)"}, "", 9),
        ({"morale": "fearless", "system": "adnd2e"}, "-r adnd2e", 20),
        ({"hd": "5d8+10+5"}, "-r adnd1e", 85),  # 50, 5 for each die past the first, and 1 for each point
        ({"type": "magicalBeast", "size": "large", "cha": 10}, "-r d20", 5),  # type +3, size +2
    ],
)
def test_spellings_from_published_blocks(quick, fields, flags, score):
    write("m.json", json.dumps({"name": "M", **fields}))
    assert quick.one(f"check -f m.json {flags}")["score"] == score


def test_fearless_makes_no_roll(quick):
    assert quick.one("check 'Wall: HD 3, ML fearless'")["roll"] is None


@pytest.mark.parametrize(("dice", "average"), [("1d4 + -1", 1), ("5d8+10+5", 37)])
def test_hit_dice_with_several_terms(dice, average):
    assert Monster("M", {"hit_dice": dice}).hit_points() == average


def test_a_remembered_pattern_is_the_one_that_would_be_compiled():
    for ignore_case in (False, True, False):
        assert figures.pattern("hp", ignore_case) == figures.pattern.__wrapped__("hp", ignore_case)
