"""The encounters that Obsidian's Initiative Tracker keeps in notes."""

import io

import pytest
from conftest import pick, write

from morale_cli.bestiary.readers import notes
from morale_cli.files.text import Text


def read(text):
    return list(notes.read(Text("vault/Ford.md", text, iter(io.StringIO(text)))))


def groups(encounter):
    return [(group.count, group.monster, group.name, group.hp, group.side) for group in encounter.groups]


@pytest.mark.parametrize(
    ("item", "group"),
    [
        ("Goblin", ("1", "Goblin", None, None, None)),
        ("Goblin, 7, 15, 2, 25", ("1", "Goblin", None, "7", None)),
        ("Goblin, , 15", ("1", "Goblin", None, None, None)),
        ("Bear, Black", ("1", "Bear, Black", None, None, None)),
        ("3: Goblin", ("3", "Goblin", None, None, None)),
        ("0: Goblin", ("1", "Goblin", None, None, None)),
        ("Goblin, 7, 15 (shield), 2", ("1", "Goblin", None, "7", None)),
        ("1d4 + 1d6: Goblin", ("1d4+1d6", "Goblin", None, None, None)),
        ("3 Goblin", ("3", "Goblin", None, None, None)),
        ("1d4 + 1: Wolf, 11, hidden, ally", ("1d4+1", "Wolf", None, "11", "party")),
        ("[[Goblin]]", ("1", "Goblin", None, None, None)),
        ("2: [Hobgoblin, Jim]", ("2", "Hobgoblin", "Jim", None, None)),
        ("[[Hobgoblin, Jim], 12, 13, friend]", ("1", "Hobgoblin", "Jim", "12", "party")),
        ("{creature: Ogre, name: Grug, hp: 30, ac: 11, friendly: true}", ("1", "Ogre", "Grug", "30", "party")),
        ("2:\n      creature: Orc\n      rollHP: true", ("2", "Orc", None, "roll", None)),
        ("2:\n    creature: Orc", ("2", "Orc", None, None, None)),
    ],
)
def test_each_way_to_write_a_creature(item, group):
    (encounter,) = read(f"```encounter\nname: A\nplayers: none\nxp: 50\ncreatures:\n  - {item}\n```")
    assert groups(encounter) == [group]


def test_names_come_from_the_heading_or_the_note():
    found = read(
        "`encounter: 3: Wolf, 1d4: Dire Wolf, Ogre`\n\n## Bridge\n\n> [!note]\n> ```encounter-table\n"
        "> name: Toll\n> creatures: [Troll]\n> ---\n> rollHP: true\n> creatures: [Orc]\n> ```\n\n`encounter: Imp`"
    )
    assert [(encounter.name, encounter.line) for encounter in found] == [
        ("Ford", 1),
        ("Toll", 7),
        ("Bridge", 10),
        ("Bridge 2", 14),
    ]
    assert [group[:2] for group in groups(found[0])] == [("3", "Wolf"), ("1d4", "Dire Wolf"), ("1", "Ogre")]
    assert groups(found[2]) == [("1", "Orc", None, "roll", None)]


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("creturs: [Orc]", "Ford.md:3: A: creturs: unknown key; did you mean creatures?"),
        ("creatures:\n  - creature: Orc\n    count: 3", "Ford.md:5: A: count: unknown key"),
        ("creatures:\n  - {creature: Orc, hp: lots}", "Ford.md:4: A: hp: 'lots' is not a whole number"),
        ("creatures:\n  - Orc, 5, alyy", "'alyy' is not a figure"),
        ("creatures: [Orc", "not valid YAML"),
    ],
)
def test_a_mistake_names_its_line(body, says):
    (problem,) = read(f"```encounter\nname: A\n{body}\n```")
    assert says in str(problem)


def test_the_inline_form_is_yaml():
    (encounter,) = read('`encounter: [[Hobgoblin, Jim], 12, 13], 2: [["Rat, Giant", Snug], 9], Ogre, 30`')
    assert [group[:4] for group in groups(encounter)] == [
        ("1", "Hobgoblin", "Jim", "12"),
        ("2", "Rat, Giant", "Snug", "9"),
        ("1", "Ogre", None, "30"),
    ]


def test_a_count_that_rolls_nothing_is_nobody(quick):
    write("ford.md", "```encounter\nname: Ford\ncreatures:\n - 1d2-2: Goblin\n - 2d1 + 3d1: Orc\n```")
    quick.ok("fight start Ford -f ford.md")
    assert [pick(row, "name", "count") for row in quick.rows("fight")] == [("Orc", 5)]


def test_a_statblock_takes_the_front_matter_of_the_note_that_it_links_to(quick):
    write("vault/fen/hag.md", "---\nstatblock: true\nname: Mire Hag\nmorale: 9\n---\n")
    write("vault/elder.md", "```statblock\nnote: [[fen/hag|the hag]]\nname: Elder\nhp: 40\n```")
    assert quick.one("check elder -f vault")["score"] == 9
