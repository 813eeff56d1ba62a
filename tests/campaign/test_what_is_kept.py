"""What the party, the log and the recap keep through corrections, and what players may see of it."""

import pytest
from conftest import pick, write


def play(runner, lines):
    for line in lines.split("; "):
        ran = runner.ok(line)
    return ran.out


def recap(runner):
    return [pick(row, "kind", "text") for row in runner.rows("recap")]


@pytest.mark.parametrize(
    "lines",
    [
        "start 3 skeletons; fight check",
        "start 3 orcs morale 2; fight check",
        "start 3 orcs; fight check roll 2; fight check roll 2; fight check",
        "start 3 orcs -r dying-sun; fight check roll 12 +5",
    ],
)
def test_players_are_not_told_who_needs_no_check(quick, lines):
    play(quick, lines)
    secrets = ("never", "no more")
    assert any(secret in quick.ok("log").out for secret in secrets)
    shown = quick.ok("log --players").out + quick.ok("recap --players").out
    assert not any(secret in shown for secret in secrets)


def test_a_last_check_looks_like_any_other_to_players(quick):
    shown = play(quick, "start 3 orcs -r dying-sun; fight check roll 12 +5 --players")
    assert "holds" in shown
    assert "no more" not in shown


def test_a_sheet_takes_the_words_after_an_encounter(quick):
    write("enc.yaml", "encounters: {gate: [4 goblins], hall: [2 orcs]}\ntables: {road: {dice: 1d2, 1-2: 5 orcs}}")
    gate, hall = quick.rows("sheet gate hp 1 morale 11 hall -f enc.yaml")
    assert pick(gate, "encounter", "hp", "score") == ("gate", [1, 1, 1, 1], 11)
    assert pick(hall, "encounter", "hp") == ("hall", [4, 4])
    assert "wandering table" in quick.fails("sheet road hp 1 -f enc.yaml", status=2)


def test_the_dead_come_back_only_when_singled_out(quick):
    play(quick, "start 4 goblins morale 12; kill 2 goblins; set goblins hp 3")
    assert pick(quick.one("fight"), "standing", "hp") == (2, 6)
    quick.ok("set goblin#1 hp 1")
    assert pick(quick.one("fight"), "standing", "hp") == (3, 7)


CAPTURE = "start 1 orc hp 4 morale 12; hit orc 2; surrender orc; end; rename Orc prisoner to Grub"


@pytest.mark.parametrize("line", ["retainer add Grub loyalty 7", "hire Grub roll 10"])
def test_a_prisoner_who_is_taken_on_is_still_hurt(quick, line):
    play(quick, f"{CAPTURE}; {line}")
    assert pick(quick.one("party"), "role", "hp", "hp_max") == ("retainer", 2, 4)


def test_a_player_can_be_made_a_retainer(quick):
    play(quick, "party add Aldo cha 13; retainer add Aldo loyalty 7")
    assert pick(quick.one("party"), "role", "cha") == ("retainer", 13)


def test_hit_points_in_a_fight_are_the_fights_to_set(quick):
    play(quick, "retainer add Tom loyalty 9 hp 4; start 2 orcs vs Tom")
    assert "Try: morale fight set Tom hp 10" in quick.fails("party set Tom hp 10")
    play(quick, "party set Tom wage 1; fight set Tom hp 10; hit Tom 1")
    assert pick(quick.one("party"), "hp", "hp_max") == (9, 10)


def test_a_speaker_who_is_renamed_still_speaks(quick):
    play(quick, "party add Aldo cha 8; parley orcs speaker Aldo roll 7; rename Aldo to Bran; party set Bran cha 18")
    renamed = quick.one("parley roll 7")["modifier"]
    play(quick, "party add Cy cha 8; parley new orcs speaker Cy roll 7; party set Cy cha 18")
    assert renamed == quick.one("parley roll 7")["modifier"] > 0


def test_a_prisoner_who_is_renamed_is_still_spoken_to(quick):
    play(quick, f"{CAPTURE}; parley Grub roll 7; rename Grub to Snik")
    assert pick(quick.one("parley roll 7"), "name", "exchange") == ("Snik", 2)
    quick.ok("start")
    assert pick(quick.one("fight"), "name", "hp") == ("Snik", 2)


def test_wages_are_added_up_exactly(quick):
    for name in ("Ann", "Bo", "Cy"):
        quick.ok(f"retainer add {name} loyalty 7 wage 1/3")
    assert "In all: 1\n" in quick.ok("wages 1").out


@pytest.mark.parametrize(
    ("plural", "name"),
    [
        ("heroes", "Hero"),
        ("foxes", "Fox"),
        ("witches", "Witch"),
        ("nurses", "Nurse"),
        ("thieves", "Thief"),
        ("knaves", "Knave"),
        ("mercenaries", "Mercenary"),
        ("men-at-arms", "Man-at-arms"),
        ("samurai", "Samurai"),
    ],
)
def test_those_hired_together_are_named_in_the_singular(quick, plural, name):
    assert [row["name"] for row in quick.rows(f"hire 2 {plural}")] == [f"{name} 1", f"{name} 2"]


def test_a_recap_leaves_out_those_who_were_never_there(quick):
    play(quick, "start 5 orcs 1 ogre; remove ogre; remove 2 orcs; start 2 wolves")
    assert recap(quick)[0] == ("fight", "3 × Orc: 3 got away")


def test_a_recap_has_talks_treasure_and_failed_loyalty(quick):
    write("enc.yaml", "encounters: {gate: {title: The Bridge, groups: [4 goblins, 1 ogre]}}")
    play(quick, "party add Aldo; retainer add Ann loyalty 7; retainer add Bo loyalty 7; loyalty Ann Bo roll 12 2")
    play(
        quick, "parley 3 orcs roll 7; parley roll 12; parley gate -f enc.yaml roll 2; start; kill all; end; shares 300"
    )
    assert recap(quick) == [
        ("hired", "Ann, Bo"),
        ("wavered", "Ann"),
        ("met", "Orc is friendly"),
        ("fight", "4 × Goblin, 1 × Ogre: none left"),
        ("treasure", "Shares of 300"),
    ]


def test_a_narrow_screen_keeps_the_party_a_table_and_wounds_in_sight(quick, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    play(quick, f"{CAPTURE}; party add Aldric cha 13 level 2; hire Hilda for Aldric job torchbearer hp 4 roll 10")
    shown = quick.ok("party").out
    assert "Name:" not in shown
    assert "2/4" in shown
    assert "39/59" in play(quick, "start ogre 4 goblins -r 5e; hit ogre 20; status")


def test_treasure_is_one_amount_in_one_coin(quick):
    quick.ok("party add Aldo")
    assert "one amount, in one coin" in quick.fails("shares 300 gp 500 sp", status=2)
    assert quick.one("shares 500 sp")["amount"] == 500


@pytest.mark.parametrize(
    ("line", "groups"),
    [
        ("6 orcs and an ogre, the ogre leads", [("Orc", 6), ("Ogre", 1)]),
        ("6 orcs, an ogre leads", [("Orc", 6), ("Ogre", 1)]),
    ],
)
def test_one_who_is_named_again_to_lead_is_not_another(quick, line, groups):
    assert "Ogre (leader)" in quick.ok(f"start {line}").out
    assert [pick(row, "name", "count") for row in quick.rows("fight")] == groups


def test_two_people_on_a_line_and_a_rest_for_the_night(quick):
    assert "one person to a line" in quick.fails("party add Aldo cha 13, Mira cha 16", status=2)
    assert "given twice" in quick.fails("party add Aldo cha 13 cha 16", status=2)
    assert "4/4" in play(quick, f"{CAPTURE}; we rest for the night")


def test_an_attack_after_a_parley_is_offered_as_a_start(quick):
    quick.ok("parley 3 orcs")
    assert "Try: morale start\n" in quick.fails("they attack", status=2)
