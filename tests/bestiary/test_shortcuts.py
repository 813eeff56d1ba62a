"""What is done only for speed gives the same answers as doing without it."""

import subprocess
import sys

import pytest
import yaml
from conftest import write

from morale_cli.bestiary import own_shelves
from morale_cli.bestiary.library import Library
from morale_cli.bestiary.skimming import skimmed
from morale_cli.errors import MoraleError

SKIMMED = {
    "plain": "```statblock\nname: Bog Imp\nmorale: 7\nloot: [[R]] ([[C]])\n```\n",
    "quoted": '---\naliases:\n- Fen Wife\nstatblock: inline\n---\n```statblock\n"name": "Hag, Mire"\n"morale": 9\n```\n',
    "family": "```statblock\r\nName: Crab (great)\r\naliases: [Nipper]\r\nhp: 9\r\nML: 8\r\n```\r\n",
    "twice": "```statblock\nname: Ogre\nmorale: 7\nmorale: 8\n```\n",
    "fight": "```statblock\nname: Toad\nML: 6\n```\n```encounter-table\nname: Pond\ncreatures:\n  - 2: Toad\n```\n",
}
READ_IN_FULL = {
    "nameless": "## Eel\n```statblock\nmorale: 5\n```\n",
    "built": "```statblock\nname: Imp Chief\nmonster: Bog Imp\nhp: 9\n```\n",
    "varied": "```statblock\nname: Newt\nhp: 2\nvariants:\n  pale: {morale: 4}\n```\n",
    "prose": "```statblock\nname: Leech\nmorale: 10\n```\n\nFen Rat: AC 7, HD 1, ML 5\n",
    "shown": "```statblock\nname: Goblin\n```\n",
}
NAMES = (
    "bog imps, mire hag, fen wife, crab, nipper, ogre, toad, pond, eel, imp chief, newt, leech, fen rat, goblin, owl"
)
WITHOUT_CACHES = """
import functools, runpy
real = functools.lru_cache
functools.lru_cache = lambda maxsize=128, typed=False: real(maxsize if callable(maxsize) else 0)
runpy.run_module("morale_cli", run_name="__main__")
"""


def answers(folder):
    """Give all that a library says of the vault, with a new library for each question."""

    def answer(question):
        try:
            return question(Library(files=[folder]))
        except MoraleError as error:
            return str(error).replace(folder, "")

    found = []
    for name in NAMES.split(", "):
        found.append(answer(lambda library, name=name: [one.to_dict() for one in next(library.find(name), [])]))
        found.append(answer(lambda library, name=name: getattr(library.find_encounter(name), "name", None)))
    found.append(answer(lambda library: [one.name for one in library.encounters()]))
    found.append(answer(lambda library: [one.to_dict() for one in library.monsters()[:20]]))
    return found


def test_a_skimmed_vault_answers_as_one_that_was_read(monkeypatch):
    for folder in ("first", "second"):
        for name, text in (SKIMMED | READ_IN_FULL).items():
            write(f"{folder}/{name}.md", text.encode())
    assert [name for name in SKIMMED | READ_IN_FULL if skimmed(f"first/{name}.md")] == list(SKIMMED)
    read = answers("first")
    assert read[0][0]["morale"] == "7"
    monkeypatch.setattr(own_shelves, "_MOST_FILES_READ_AT_ONCE", 0)
    assert answers("second") == read


@pytest.mark.parametrize("ruleset", ["bx", "d20"])
def test_remembering_changes_no_answer(morale, ruleset):
    rows = [f"M{n},{'' if n % 2 else n % 9 + 3},giant,large,{n % 5 + 8},{n % 3 + 1},x\n" for n in range(30)]
    write("many.csv", "Name,ML,Type,Size,Cha,HD,Loot\n" + "".join(rows))
    line = f"check -f many.csv -r {ruleset} --seed 1 --format yaml"
    without = subprocess.run([sys.executable, "-c", WITHOUT_CACHES, *line.split()], capture_output=True, check=True)
    assert without.stdout.decode() == morale.ok(line).out


def test_a_list_that_is_left_as_text_is_written_out_as_yaml_would_read_it(quick):
    block = "name: Imp\nwis: 12\ntraits:\n  - name: Brave\n    desc: 'It has advantage on saves\n      against fear.'\n"
    path = write("imp.md", f"```statblock\n{block}```\n")
    traits = yaml.safe_load(block)["traits"]
    assert yaml.safe_load(quick.ok("monsters convert --to 5e -r 5e -f imp.md").out)[0]["traits"] == traits
    (monster,) = Library(files=[str(path)]).entries(as_typed=True)
    assert monster.to_dict()["traits"] == traits
    assert monster.value("fright_advantage")
