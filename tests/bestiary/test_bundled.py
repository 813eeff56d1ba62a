"""The 3.5e bestiary, and which of the bundled monsters a name finds."""

import pytest
from conftest import pick

KNOWN_BONUSES = {
    "orc": 1, "hobgoblin": 2, "wolf": 2, "owlbear": 5, "wight": 8, "hill giant": 4, "dire badger": 4, "mule": 0,
    "heavy warhorse": 4, "giant rat": 3, "giant centipede": -1, "giant scorpion": 9, "goblin": -1,
}  # fmt: skip


@pytest.mark.parametrize(("name", "bonus"), KNOWN_BONUSES.items())
def test_a_third_edition_monster_has_its_own_figures(quick, name, bonus):
    assert pick(quick.one(f"check '{name}' -r d20"), "score", "stand_in") == (bonus, None)


def test_the_bestiary_has_only_open_monsters_and_all_are_sound(quick):
    rows = [row for row in quick.rows("monsters list -r d20") if row["source"] == "3.5e bestiary"]
    assert len(rows) == 589
    names = " ".join(row["name"].lower() for row in rows)
    closed = ("beholder", "carrion", "displacer", "gith", "kuo-toa", "flayer", "slaad", "umber", "yuan-ti")
    assert [word for word in closed if word in names] == []
    assert [row["name"] for row in rows if row["score"] is None and row["int"] != "none"] == []


def test_a_dragon_is_found_by_its_age(quick):
    assert quick.one("monsters show adult black dragon -r d20")["int"] == 12
    assert "Red Dragon (Adult)" in quick.fails("check red dragon -r d20")


@pytest.mark.parametrize(
    ("line", "score"), [("knights -r chainmail", 4), ("knight -r chainmail", 4), ("veterans -r training", 15)]
)
def test_a_rank_comes_before_another_games_monster(quick, line, score):
    assert quick.one(f"check {line}")["score"] == score


def test_the_gms_own_monster_comes_before_a_rank(quick):
    quick.ok("keep 'Knight: AC 2, HD 3, ML 12'")
    assert quick.one("check knight -r chainmail")["roll"] is None
