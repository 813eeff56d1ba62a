"""Monsters in every shape, format and spelling."""

import json
import re

import pytest
from conftest import pick, write

from morale_cli.bestiary.library import Library
from morale_cli.errors import MoraleError

SHAPES = {
    "header.yaml": "system: bx\nmonsters:\n  - {name: Imp, morale: 7}\n  - {name: Hag, morale: 9}",
    "late.yaml": "monsters:\n  - {name: Imp, morale: +1}\n  - {name: Hag, morale: +6}\nsystem: d20",
    "list.yaml": "- name: Imp\n  ML: 7\n- Name: Hag\n  Moral: '9'",
    "names.yaml": "title: My monsters\nImp: {morale: 7}\nHag:\n  morale: 9",
    "scores.yaml": "Imp: 7\nHag: 9",
    "chapters.yaml": "Fiends:\n  Imp: {morale: 7}\nCrones:\n  - Hag: {morale: 9}",
    "stream.yaml": "name: Imp\nmorale: 7\n---\n---\nname: Hag\nmorale: 9",
    "merge.yaml": "base: &b {morale: 7}\nmonsters:\n  - {<<: *b, name: Imp}\n  - {<<: *b, name: Hag, morale: 9}",
    "lines.yaml": "- 'Imp: AC 6, ML 7'\n- Hag: HD 4, ML 9",
    "fenced.yaml": "```yaml\n- {name: Imp, morale: 7}\n- {name: Hag, morale: 9}\n```",
    "array.json": '[{"name":"Imp","morale":7,"x":"\\ud83d\\ude00"},\n\t{"name":"Hag","morale":9.0}]',
    "page.json": '{"count": 2, "results": [{"name": "Imp", "morale": 7}, {"name": "Hag", "morale": 9}]}',
    "jq.json": '{\n  "name": "Imp",\n  "morale": 7\n}\n{\n  "name": "Hag",\n  "morale": 9\n}',
    "rows.jsonl": '{"name": "Imp", "morale": 7}\n\n{"name": "Hag", "morale": 9}',
    "strict.json": '[{"name": "Imp", "morale": 7, "x": "\x7f\x85 \\/ \\ud83d", "' + "k" * 2000 + '": 1},\n{"name"\n: "Hag", "morale": 9e0}]',
    "commas.json": '[{"name": "Imp", "morale": 7,},\n{name: Hag, morale: 9},\n]',
    "braces.jsonl": '{"name": "Imp", "morale": 7, "n": "{ [x"}\n{"name": "Hag", "morale": 9}',
    "typed.jsonl": "{name: Imp, morale: 7}\n{name: Hag, morale: 9}",
    "flow.yaml": "- {hp: 3, morale: 7, Name: Imp}\n- {ML: 9, Monster: Hag}",
    "anchor.yaml": "# mine\n- &imp {Monster: Imp, ML: 7}\n- {<<: *imp, Monster: Hag, ML: 9}",
    "directive.yaml": "%YAML 1.1\n---\n- ML: 7\n  Creature: Imp\n- ML: 9\n  Creature: Hag",
    "quoted.yaml": '- "ML": 7\n  "name": Imp\n- "ML": 9\n  "name": Hag',
    "beasts.csv": "No.,Beast,Morale\n1,Imp,7\n2,Hag,9",
    "total.csv": "name,ML,hp\nImp,7,3\nHag,9,20\nTotal,16,23",
    "corner.csv": ",HD,ML\nImp,1,7\nHag,4,9",
    "wrapped.csv": 'Title\n"Monster\nName","Hit\nDice","Morale\nScore"\nImp,1,7\nHag,4,9',
    "quotes.tsv": 'name\tnick\tML\tnotes\nImp\t"Mad" Jack\t7\t"two\nlines, ""so"""\nHag\t"Old\t9\t',
    "apps.xml": '\n<?xml version="1.0"?>\n<compendium><item><name>Rope</name></item><monster><name>Imp</name><morale>7</morale></monster>\n<npc><label>Hag</label><name>Crone</name><ML>9</ML></npc></compendium>',
    "plain.csv": "name,morale\nImp,7\nHag,9",
    "excel.csv": "sep=;\r\nMy bestiary;;\r\n;;\r\nMONSTER; Morale ;HD\r\nImp;7;'1-1\r\n;;\r\nHag; 9 ;4\r\n",
    "tabs.tsv": "Name\tML\tNotes\nImp\t7\t\nHag\t9\tsays, \"hello\"",
    "module.txt": "Level 1\n\n3 Imp (AC 6; HD 1-1; hp 3;\n#AT 1; ML 7; AL C)\n\nHag\nAn old crone who lives in the bog.\nAC 5 [14], HD 4* (18hp), Att 1 × claw (1d6), THAC0 16 [+3],\nMV 90' (30'), ML 9, AL Chaotic",
    "block.txt": "Imp\nArmor Class: 14\nHit Dice: 1-1\nNo. of Attacks: 1 weapon\nSave As: Fighter: 1\nMorale: 7\nXP: 10\n\nHag\nHit Dice: 4\nMorale: 9",
    "room.txt": "Imp: AC 6, HD 1, ML 7, AL C.  Hag:\xa0HD 4, Att. 2, ML 9",
    "wrapped.txt": "Imp: AC 6, HD 1,\nML 7, AL C. Hag: AC 5,\nHD 4, ML 9",
    "brackets.txt": "Imp (HP 2, Morale 7), Hag (HP 15, Morale 9)",
    "strange.txt": "## Imp\nDF +1, AR 1, HD 1, ML 7\nHag: AAC 14; HD 4; ML 9",
    "lines.md": "# The bog\n\n- **Imp:** **HD** 1, **ML** 7\n- **Hag:** **HD** 4, **ML** 9",
    "table.md": "# The bog\n\n| Name | HD | ML |\n|:--|--:|---|\n| Imp | 1 | 7 |\n\nThey keep:\n\n| Item | Kind | gp |\n|---|---|---|\n| Ring | tin | 5 |\n\n| ML | **Name** |\n|---|---|\n| 9 | Hag |",
    "ruled.md": "| Name | ML |\n|-|-|\n| Imp | 7 |\n|---|---|\n| Hag | 9 |\n\n| Item | gp |\n|-|-|\n| Ring | 5 |",
    "keylike.csv": "Name,Kind,Lair,Nerve,ML\nImp,Monster,NA,,7\nHag,Creature,,Fearless,9 (10 at home)",
    "paged.csv": "Monster_Name,ML\nImp,7\nMonster_Name,ML\nHag,9",
    "sections.csv": "Name,HD,ML\nImp,1,7\n,,\nName,ML,HD\nHag,9,4",
    "note.md": "# Bog\n```statblock\nname: Imp\nloot: [[R]] ([[C]])\ndesc: it says: no\nmoral: 7\n```\n> [!note]\n> ```statblock\n> name: Hag\n> morale: \"9\" # brave\n> ```",
}  # fmt: skip


@pytest.mark.parametrize("name", SHAPES)
def test_shapes_by_extension_and_in_a_pipe(morale, name):
    write(name, SHAPES[name])
    for rows in (morale.rows(f"check -f {name}"), morale.rows("check", stdin=SHAPES[name].encode())):
        assert [pick(row, "name", "score") for row in rows] == [("Imp", 7), ("Hag", 9)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(quick, encoding, newline):
    texts = {
        "b.csv": "name;hd;morale\nDoppelgänger;½;10\n",
        "b.yaml": "- name: Doppelgänger\n  hd: ½\n  morale: 10\n",
        "b.json": '[{"name": "Doppelgänger",\n"hd": "½", "morale": 10}]\n',
    }
    for name, text in texts.items():
        write(name, text.replace("\n", newline).encode(encoding))
        assert pick(quick.one(f"check -f {name} -r adnd1e"), "name", "score") == ("Doppelgänger", 50)


def test_an_accent_may_be_the_last_byte(quick):
    for encoding in ("cp1252", "utf-8"):
        write("b.csv", "morale,name\n7,Café".encode(encoding))
        assert quick.one("check -f b.csv")["name"] == "Café"


@pytest.mark.parametrize("padding", [0, 1])
def test_a_character_may_lie_across_the_end_of_the_sample(padding):
    write("b.yaml", f"#{' ' * padding}{'é' * 2_200_000}\n- {{name: Café, morale: 7}}\n")
    assert [monster.name for monster in Library(files=["b.yaml"]).entries()] == ["Café"]


def test_another_encoding_can_be_named():
    write("b.csv", "name,morale\nŻółw,7".encode("cp1250"))
    assert [monster.name for monster in Library(files=["b.csv"], encoding="cp1250").entries()] == ["Żółw"]
    with pytest.raises(MoraleError, match="takes a name such as"):
        list(Library(files=["b.csv"], encoding="zip").entries())


def test_a_space_between_thousands_does_not_cut_hit_points_short():
    write("b.csv", "name;hp\nTitan;1\u202f200")
    assert [monster.hit_points() for monster in Library(files=["b.csv"]).entries()] == [1200]


def test_input_format_overrides_the_extension(quick):
    write("b.yaml", "name,morale\nImp,7")
    assert quick.one("check -f b.yaml --input-format csv")["score"] == 7


def listed(quick, fields, flags="", command="check"):
    write("m.json", json.dumps({"name": "M", **fields}))
    return quick.one(f"{command} -f m.json {flags}")


@pytest.mark.parametrize(
    ("text", "score", "situation", "then"),
    [
        ("7 (9 with king)", 7, "with-king", 9),
        ("7(12 in melee)", 7, "in-melee", 12),
        ("10 (8 fear of fire)", 10, "fear-of-fire", 8),
        ("5 (7)", 5, "score-7", 7),
        ("5 / 8", 5, "score-8", 8),
        ("8 or 12", 8, "score-12", 12),
        ("6 (8 with chief, 9 in lair)", 6, "in-lair", 9),
        ("7 (+2 with king)", 7, "with-king", 9),
        ("– 10 –", 10, "half-lost", 10),
        ("7 or see below", 7, "half-lost", 7),
        ("010", 10, "half-lost", 10),
    ],
)
def test_morale_spellings(quick, text, score, situation, then):
    assert listed(quick, {"morale": text})["score"] == score
    assert listed(quick, {"morale": text}, f"-s {situation}")["score"] == then


@pytest.mark.parametrize(
    "text", ["Varies", "Special", "N/A", "-", "", None, "1d6+6", "7.5", "7-9", "13", "0", "+3", [7, 9]]
)
def test_no_score_is_never_a_default(quick, text):
    write("m.json", json.dumps({"name": "M", "hit_dice": 3, "morale": text}))
    error = quick.fails("check -f m.json")
    assert error.startswith("error: m.json:1: M: morale: ")
    assert re.search("--score|`score=`", error) or isinstance(text, list)
    assert quick.one("check -f m.json --score 6")["score"] == 6


@pytest.mark.parametrize(
    ("text", "ruleset", "score", "origin"),
    [
        ("Steady (11-12)", "adnd2e", 12, "own"),
        ("Fanatic (18)", "adnd2e", 18, "own"),
        ("Steady (11-12)", "bx", 7, "conversion"),  # 64% is nearest to 58%
        ("65%", "adnd1e", 65, "own"),
        ("65%", "d20", 2, "conversion"),
        ("veteran", "training", 15, "own"),
        ("veteran", "bx", 10, "conversion"),  # 15 at half lost holds 33/36
        ("7", "training", 7, "own"),
        ("7", "d20", 1, "conversion"),
        ("7", "adnd1e", 58, "conversion"),
        ("11", "chainmail", 3, "conversion"),
        ("+7", "d20", 7, "own"),
        ({"bx": 7, "training": "veteran", "d20": 4}, "d20", 4, "own"),
        ({"training": "veteran"}, "training-ties-hold", 15, "own"),
        ({"training": 15, "training-ties-hold": 9}, "training-ties-hold", 9, "own"),
        ({"bx": "65%"}, "d20", 2, "conversion"),
    ],
)
def test_whose_scale_a_morale_is_on(quick, text, ruleset, score, origin):
    assert pick(listed(quick, {"morale": text}, f"-r {ruleset}"), "score", "score_from") == (score, origin)


def test_hit_dice_spellings(quick):
    scores = {
        "1-1": 50, "1–1": 50, "1 -1": 50, "½* (2hp)": 50, "1/2": 50, "Half": 50, "6+1** (28hp)": 76, "5*+1": 71, "1hp": 50,
        "1d4 HP*": 50, "5 to 12": 70, "3-7": 60, "3D6+3": 63, "20d10 + 40": 185, "1/4 d8 (1 hp)": 50,
        "1d8+1 plus 6d8+30 (62 hp)": 111, "6d8+6d10+2": 107,
    }  # fmt: skip
    assert {text: listed(quick, {"HD": text}, "-r adnd1e")["score"] for text in scores} == scores


@pytest.mark.parametrize(
    ("fields", "bonus"),
    [
        ({"type": "Small Humanoid (Goblinoid)", "CHA": 8}, 0),
        ({"type": "Large aberration, lawful evil", "charisma": "18 (+4)"}, 8),
        ({"type": "swarm of Tiny beasts", "size": "med", "cha": 3}, 0),
        ({"type": [["Undead"]], "size": "L (8' tall)", "cha": 10, "int": 6}, 8),
        ({"type": "[[Undead]]", "size": "Small or Medium", "cha": 1, "int": "—"}, None),
        ({"type": "ooze", "size": "grg", "cha": 1, "int": None}, None),
        ({"type": "vermin", "size": "sm", "cha": 2, "int": "None"}, -1),
        ({"type": "Monstrous Humanoid", "size": "lg", "stats": [8, 14, 10, 10, 8, 8], "temperament": "Bold"}, 7),
        ({"type": "fiend", "size": "tiny", "stats": [0, 1, 0, -1, -1, 2]}, 4),
    ],
)
def test_type_size_and_abilities(quick, fields, bonus):
    assert listed(quick, fields, "-r d20")["score"] == bonus


def test_a_field_that_is_not_needed_stops_nothing(quick):
    odd = {"morale": 7, "cha": "lots", "size": [1, 2], "hit_dice": "Jan-1", "int": {}, "hp": "x"}
    assert [listed(quick, odd, f"-r {name}")["score"] for name in ("bx", "training", "d20")] == [7, 7, 1]
    assert "m.json:1: M: hit_dice:" in quick.fails("check -f m.json -r adnd1e")


def test_a_vault(quick):
    write("vault/Bog Imp.md", "---\nmorale: 6\ntags: [monster]\n---\nSmall and damp.")
    write(
        "vault/a/hag.md",
        "---\naliases:\n  - Crone\n---\n```statblock\nname: Hag\nstats: ['4', '18', '5 [14]', '16']\nML: 9\n```",
    )
    write("vault/session.md", "---\nname: Session 1\n---\nThey met.\n```statblock\nmonster: Hag\n```")
    write("vault/study.md", "Monday: ML 9 to 10, then lunch")
    write("vault/loot.csv", "item,gp\nRing,50")
    write("vault/layout.json", '{"name": "My layout", "blocks": []}')
    write("vault/readme.txt", "Some notes: all mine.\nNothing else.")
    write("vault/.trash/old.md", "```statblock\nname: Old\nmorale: 2\n```")
    assert [pick(row, "name", "score") for row in quick.rows("check -f vault")] == [("Bog Imp", 6), ("Hag", 9)]
    assert quick.one("check crone -f vault")["name"] == "Hag"


def test_a_stat_line_never_lends_its_morale_to_the_one_above(quick):
    write("s.txt", "Bandit 4 HP, 1 Armor, 9 WIL, sword\nSeth, Goblin Morale 7\nMule: AC 7, HD 2\nImp: ML 5")
    rows = quick.rows("monsters list -f s.txt")
    assert [pick(row, "name", "morale", "wil") for row in rows] == [
        ("Bandit", None, 9),
        ("Seth, Goblin", 7, None),
        ("Mule", None, None),
        ("Imp", 5, None),
    ]


@pytest.mark.parametrize(
    "rest", ["(ML 9 with hag), HD 2", "(9 with hag, Chief HD 3), HD 2", "(9 with hag), Save As HD 2"]
)
def test_more_figures_after_a_morale_are_not_another_monster(quick, rest):
    write("s.txt", f"Imp: ML 7 {rest}")
    assert pick(quick.one("check -f s.txt -s hag"), "name", "score") == ("Imp", 9)


def test_stat_lines(quick):
    line = "'Bog imp: AC 6, HD 1-1, hp 3, ML 7 (9 with hag)'"
    assert pick(quick.one(f"check {line} -s hag"), "name", "score") == ("Bog imp", 9)


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("b.yaml", "- {name: A, morale: 7}\n- name: B\n  morale: 99\n- {name: C, morale: 7}", "b.yaml:3: B: morale: 99"),
        ("b.yaml", "- {name: A, morale: 7}\n- name: B\n  morale: 5\n  morale: 6\n- {name: C, morale: 7}", "b.yaml:4: B: morale: it is given twice"),
        ("b.yaml", "- {name: A, morale: 7}\n- {name: B, ML: 5, Morale: 6}\n- {name: C, morale: 7}", "'ML' and 'Morale' disagree"),
        ("b.yaml", "- {name: A, morale: 7}\n- {title: B, ac: 6}\n- {name: C, morale: 7}", "b.yaml:2: name: this monster has no name"),
        ("b.yaml", "- {name: A, morale: 7}\n- B\n- {name: C, morale: 7}", "b.yaml:2: 'B' is only text"),
        ("b.yaml", "A: 7\nB: Varies\nC: 7", "b.yaml:2: B: morale:"),
        ("b.yaml", "A: 7\nC: 7\nA: 9", "b.yaml:3: A: it is given twice"),
        ("b.yaml", "- {name: A, morale: 7}\n- {name: B, morale: 7, system: xb}\n- {name: C, morale: 7}", "no ruleset 'xb'"),
        ("b.jsonl", '{"name": "A", "morale": 7}\n{"name": "B", "mor\n{"name": "C", "morale": 7}', "b.jsonl:2: not valid JSON"),
        ("b.json", '[{"name": "A", "morale": 7},\n{"name": "B",\n"x": {"a": "\\": {"},\n"morale": 99},\n{"name": "C", "morale": 7}]', "b.json:4: B: morale: 99"),
        ("b.json", '[{"name": "A", "morale": 7},\n{"name": "B", "morale": 5,\n"morale": 6},\n{"name": "C", "morale": 7}]', "b.json:3: B: morale: it is given twice"),
        ("b.xml", "<c><monster><name>A</name><ml>7</ml></monster>\n<monster><name>B</name><ml>5</ml><ml>6</ml></monster><monster><name>C</name><ml>7</ml></monster></c>", "b.xml:2: B: ml: it is given twice"),
        ("b.csv", "name,morale\nA,7\nB,8-May\nC,7", "b.csv:3: B: morale: the spreadsheet has turned this into a date"),
        ("b.csv", "name,morale\nA,7\nB,5/8/2024\nC,7", "into a date"),
        ("b.csv", "name;morale\nA;7\nB;08. Mai\nC;7", "into a date"),
        ("b.csv", "name,morale\nA,7\nRat, giant,8\nC,7", "b.csv:3: more cells than columns"),
    ],
)  # fmt: skip
def test_one_bad_entry_does_not_stop_the_others(morale, name, text, says):
    write(name, text)
    ran = morale(f"check -f {name} --format json")
    assert (ran.status, [row["name"] for row in ran.rows]) == (1, ["A", "C"])
    assert says in ran.err


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("b.yaml", "name: A\nx:\n\tmorale: 7", "b.yaml:3: not valid YAML"),
        ("b.yaml", "- name: A\n\tmorale: 7", "not tabs"),
        ("b.yaml", "\n\n", "empty"),
        ("b.csv", "a,b\n1,2", "no header row"),
        ("b.csv", 'name,morale\n"A,7\nB,8', "check its quotes"),
        ("b.xlsx", b"PK\x03\x04\x00\x00\x81", "not a workbook"),
        ("b.csv", b"name,morale\n\x00\x81", "save it as UTF-8"),
        ("b.json", '[\n{"name": "A",\n"morale": 7\n"hp": 3}]', "b.json:4: not valid JSON"),
        ("b.json", '{"name": "A", // mine\n"morale": 7}', "remove any comments"),
        ("b.xml", "<compendium>\n<monster><name>A & B</name>", "b.xml:2: not valid XML"),
        ("b.db", b"SQLite format 3\x00goblin morale", "a database"),
    ],
)
def test_a_bad_file_names_its_cause(quick, name, text, says):
    write(name, text)
    assert says in quick.fails(f"check -f {name}")


def test_validate_lists_every_problem(morale):
    write("b.yaml", "- name: A\n  morale: 7 (19 with king)\n  cha: lots\n- name: B\n  hd: x\n- {name: C, morale: 7}")
    ran = morale("monsters validate b.yaml --format json")
    assert ran.status == 1
    assert [pick(row, "file", "line", "name", "field") for row in ran.rows] == [
        ("b.yaml", 2, "A", "morale"),
        ("b.yaml", 3, "A", "cha"),
        ("b.yaml", 4, "B", "morale"),
        ("b.yaml", 5, "B", "hit_dice"),
    ]
    assert "1 monster, no problems" in morale.ok("monsters validate", stdin="{name: C, morale: 7}").out
