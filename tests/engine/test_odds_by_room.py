"""`odds` of a file: a room key goes room by room, and a bestiary monster by monster."""

from conftest import pick, write

KEY = """
    # The Cellars

    ## 1. Guard room

    6 goblins (AC 6, HD 1-1, hp 3, ML 7) and 1 ogre (AC 5, HD 4+1, hp 20, ML 10).

    ## 2. Cell

    1 ghoul (AC 6, HD 2, hp 8, ML 9).
    """


def test_a_key_goes_by_room(quick):
    write("key.md", KEY)
    rows = quick.rows("odds -f key.md")
    assert [pick(row, "title", "count", "p_break_exact") for row in rows] == [
        ("Guard room", 6, "95/144"),
        ("Guard room", 1, "23/144"),
        ("Cell", 1, "11/36"),
    ]
    assert [stage["trigger"] for stage in rows[2]["stages"]] == ["first-blood", "three-quarters-lost"]
    assert "2 Cell" in quick.ok("odds -f key.md").out
    assert [row["break_min"] for row in quick.rows("odds -f key.md losing")] == [7, 10, 9]


def test_a_piped_key_does_too(morale):
    assert [row["count"] for row in morale.rows("odds -f -", stdin=KEY)] == [6, 1, 1]


def test_prepared_encounters_and_tables(quick):
    write("caves.yaml", "encounters: {A1: [4 orcs]}\ntables: {Road: [3 bandits, 2 gnolls]}")
    rows = quick.rows("odds -f caves.yaml")
    assert [pick(row, "name", "count") for row in rows] == [("Orc", 4), ("Bandit", 3), ("Gnoll", 2)]
    assert rows[0]["encounter"] == "A1"


def test_the_headings_of_a_bestiary_are_no_rooms(quick):
    write("book.md", "# Marsh\n\nBog Imp: AC 6, HD 1, ML 7\n\n# Hills\n\nCrag Imp: AC 6, HD 2, ML 8\n")
    assert [pick(row, "name", "encounter", "count") for row in quick.rows("odds -f book.md")] == [
        ("Bog Imp", None, 12),
        ("Crag Imp", None, 12),
    ]
