"""The manual says what the product does."""

import doctest
import re

import build_docs
import msgspec
import pytest
from conftest import ROOT, pick, write

import morale_cli
from morale_cli.api.calls import RollSettings, read_line
from morale_cli.grammar.commands import COMMANDS
from morale_cli.grammar.options import EVERYWHERE
from morale_cli.rules import model

MANUAL = "".join(page.read_text("utf-8") for page in build_docs.PAGES)


@pytest.mark.parametrize("page", build_docs.PAGES, ids=lambda page: page.name)
def test_examples_print_what_they_show_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert build_docs.with_fresh_examples(text) == text
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_rulings_are_current():
    assert (ROOT / "docs" / "rulings.md").read_text("utf-8") == build_docs.rulings()


def test_every_command_and_option_is_documented():
    quoted = " ".join(re.findall(r"`[^`\n]+`|morale>? .*", MANUAL))
    for command in COMMANDS.values():
        assert any(f"`{word}" in MANUAL for word in (command.name, command.name.split()[-1])), command.name
        for option in (*command.options, *EVERYWHERE):
            if option.takes != "amount":  # points and counts are typed as bare numbers
                assert option.flag in MANUAL or re.search(rf"\b{option.spellings[0]}\b", quoted), option.name


def test_the_librarys_examples_give_what_they_show_and_name_every_function():
    text = (ROOT / "docs" / "library.md").read_text("utf-8")
    build_docs.save_files(text, ".")
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "library.md", None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, len(examples.examples))
    functions = [name for name in morale_cli.__all__ if name.islower()]
    assert [name for name in (*functions, *RollSettings.__annotations__) if f"`{name}`" not in text] == []


# What a command's examples need to find in the campaign.
PRISONERS = ["start 2 orcs 1 ogre", "surrender all", "end"]
NEEDS = {
    "pool": ["pool add Orc --cha 9 --side foes", "pool add Graven --cha 9"],
    "pool add": ["party add Al cha 9"],
    "fight injure": ["start 4 goblins cha 10 -r pool"],
    "survivors": ["start 4 goblins", "end place room 12"],
    "question": PRISONERS,
    "release": PRISONERS,
    "party heal": ["retainer add Hilda loyalty 8 hp 6"],
    "faction forget": ["faction Redfang -1"],
    "shares": ["party add Al"],
    "wages": ["retainer add Pip loyalty 7 wage 1"],
    "fight": ["start 6 goblins 3 wolves 2 orcs --leader troll", "check orcs roll 12"],
    "party": ["party add Aldric", "hire Hilda --roll 9"],
    "retainer": ["hire Hilda --roll 9"],
    "log": ["note hello"],
    "undo": ["hire Hilda --roll 9"],
    "redo": ["party add Al", "undo"],
    "rulesets validate": ["rulesets new grim"],
}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_text_has_examples_that_run_and_mean_that_command(quick, monkeypatch, name):
    write("crypt.yaml", "name: Imp\nmorale: 7")
    write("bog.yaml", "name: Bog imp\nmorale: 7")
    write("crypt.csv", "name,morale\nImp,7")
    write("caves.yaml", "encounters: {D20: [2 orcs]}")
    write("evening.txt", "roll d6")
    write("vault/imp.md", "---\nmorale: 7\n---")
    examples = re.findall(r"^  morale (.*)", quick.ok(f"help {name}").out, re.MULTILINE)
    assert examples
    for number, example in enumerate(examples):
        monkeypatch.setenv("MORALE_HOME", f"home {number}")
        write("needs.txt", "\n".join(["# first", *NEEDS.get(name, NEEDS.get(name.split()[0], ()))]))
        quick.ok("run needs.txt")
        assert read_line(example.split(), folders="bog.yaml").request.command.name == name
        write("example.txt", f"Bog imp: AC 6, HD 1, ML 7\n{example}" if name == "monsters keep" else example)
        assert quick.ok(example if name == "run" or "--" in example else "run example.txt").out


def test_every_key_of_a_ruleset_is_documented():
    page = (ROOT / "docs" / "ruleset-keys.md").read_text("utf-8")
    parts = [part for part in vars(model).values() if isinstance(part, type) and issubclass(part, model.Part)]
    keys = {field.encode_name for part in parts for field in msgspec.structs.fields(part)} - set(model.SET_BY_LOADER)
    assert [key for key in keys if f"`{key}`" not in page] == []


def test_a_system_written_from_the_reference(quick):
    write(
        "ashfall.yaml",
        """
        title: Ashfall
        morale:
          dice: d12
          compare: over
          target: 8
          ties: break
          passes: 1
          naturals: {1: scatters}
          score:
            kind: bonus
            min: -6
            max: 8
            formula:
              grit: {field: grit, table: {soft: -1, hard: 2}}
              bulk: {field: hit_dice, per: 3}
          bands:
            scatters: {max: -4, text: scatters}
            bargains: {min: -3, max: -1, text: bargains}
            endures: {min: 0, holds: true, text: endures}
          situations:
            ash: {value: -1, takes: count, groups: [weather]}
            omen: {twice: best}
          groups:
            weather: {cap: 2}
          triggers:
            third-lost: {event: loss, at: 1/3, text: third lost}
        """,
    )
    write("m.yaml", "{name: Cinder, grit: Hard, hd: 7}")
    row = quick.one("check -f m.yaml -r ashfall.yaml -s ash=5")  # d12 + 4 − 2 must beat 8
    assert pick(row, "score", "modifier", "odds") == (4, -2, {"scatters": "1/4", "bargains": "1/4", "endures": "1/2"})
    assert quick.one("check -f m.yaml -r ashfall.yaml -s ash=5 -s omen")["p_hold_exact"] == "3/4"
    quick.ok("fight start 6 goblins -r ashfall.yaml")
    assert [[row["p_hold_exact"] for row in quick.rows("fight kill")] for _ in range(2)] == [[], ["7/12"]]
