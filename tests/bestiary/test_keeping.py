"""Keeping a pasted block for another evening."""

from pathlib import Path

from conftest import pick, write

IMP = "Bog Imp: AC 6, HD 1-1, hp 3, ML 7 (9 with hag)"
HAG = "Mire Hag: AC 4, HD 5, hp 22, ML 10"


def test_what_was_pasted_is_there_next_week(morale):
    write("night.txt", f"{IMP}\n\nroll d6\n{HAG}\n\nroll d6\nkeep bog imp\n")
    morale.ok("run night.txt")
    assert pick(morale.one("check bog imp with-hag"), "name", "score") == ("Bog Imp", 9)
    assert morale.one("monsters show bog imp")["hp"] == 3
    assert morale("check 'mire hag'").status != 0

    write("night.txt", f"{IMP}\n\nroll d6\n{HAG}\n\nroll d6\nkeep\n")
    morale.ok("run night.txt")
    assert morale.one("check mire hag")["score"] == 10


def test_a_second_block_of_one_name_sets_the_first_aside(quick):
    quick.ok(f"keep '{IMP}'")
    ran = quick.ok("keep 'Bog Imp: HD 1, ML 5'")
    assert "bog-imp-kept.old" in ran.err
    assert "9 with hag" in Path("home/monsters/bog-imp-kept.old").read_text()
    assert quick.one("check bog imp")["score"] == 5


def test_nothing_is_kept_without_a_name(morale):
    assert "needs a name" in morale("keep 'AC 6, HD 1, ML 7'").err
    assert not Path("home/monsters").exists()
