"""`check`, `odds` and the look-ups, as a GM or a script meets them."""

import csv
import io
import json
import shlex
import subprocess

import pytest
import yaml
from conftest import MORALE, not_on_windows, pick, write

from morale_cli.cli.views.help import JOBS


def test_the_verdict_comes_first(morale):
    lines = morale.ok("check goblin -s losing --roll 9").out.splitlines()
    assert lines[0].startswith("Goblin breaks: flees or surrenders")
    assert lines[0].endswith("rolled 9")
    assert lines[1] == "B/X morale 7, losing −1 → 6"
    assert [line.split()[:3] for line in lines[-2:]] == [["2–6", "holds", "41.7%"], ["7–12", "breaks", "58.3%"]]
    assert lines[-1].endswith("◀ 9")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("goblins", ["Goblin"]),
        ("'Giant rat'", ["Giant Rat"]),
        ("'rat, giant'", ["Giant Rat"]),
        ("giant rats wolves", ["Giant Rat", "Wolf"]),
        ("'normal wolf'", ["Wolf"]),
        ("doppelganger", ["Doppelgänger"]),
        ("owlbear", ["Owl Bear"]),
        ("lizard men harpies dwarves", ["Lizard Man", "Harpy", "Dwarf"]),
        ("ogre zombie", ["Ogre", "Zombie"]),
        ("'ogre zombie'", ["Ogre Zombie"]),
        ("hydra", ["Hydra"]),
        ("goblin chief --score 8", ["goblin chief"]),
        ("'Old Tom' 'Cult leader' orc --score 8", ["Old Tom", "Cult leader", "Orc"]),
    ],
)
def test_names(quick, typed, found):
    assert [row["name"] for row in quick.rows(f"check {typed}")] == found


def test_the_users_files_come_first(morale):
    write("mine.yaml", "name: Goblins\nmorale: 4")
    assert pick(morale.one("check goblin -f mine.yaml"), "score", "source") == (4, "mine.yaml")


def test_a_real_tie_is_an_error(quick):
    assert "Hydra (5)" in quick.fails("check hydra -r adnd1e")
    write("two.yaml", "- {name: Imp, morale: 5}\n- {name: Imp, morale: 9}")
    assert "two.yaml:1) or Imp (two.yaml:2)" in quick.fails("check imp -f two.yaml")


@pytest.mark.parametrize(
    ("line", "status", "says"),
    [
        ("check gobln", 1, "did you mean goblin"),
        ("check dragon", 1, "black dragon"),
        ("check merchant", 1, "--score"),
        ("check goblin -s losng", 2, "did you mean losing"),
        ("check goblin -s w", 2, "with-king or winning"),
        ("check orc -s with-king", 2, "no situation 'with-king'"),
        ("check goblin -s losing=2", 2, "takes no number"),
        ("check goblin -r training -s ferocious=3", 2, "1 to 2"),
        ("check goblin -r d20 -s leader-cha", 2, "leader-cha=N"),
        ("check goblin -r training -s hunt -s siege", 2, "choose one"),
        ("check goblin -r trainng", 2, "did you mean training"),
        ("check goblin -r pool", 1, "morale pool"),
        ("check goblin --roll 13", 2, "2 to 12"),
        ("check skeleton --roll 1", 2, "2 to 12"),
        ("check --score 13", 2, "2 to 12"),
        ("check --score vetran -r training", 2, "veteran"),
        ("check --score 1d6", 2, "not a score"),
        ("check goblin -m 99999999999999999999", 2, "1,000,000"),
        ("check goblin --format xml", 2, "'xml'"),
        ("check -f nowhere.yaml", 1, "nowhere.yaml: no such file"),
        ("check", 1, "empty"),
        ("chek", 2, "did you mean check"),
        ("convert-2d6-to-d20 13", 2, "--reverse"),
        ("convert-2d6-to-d20 --revers", 2, "did you mean --reverse"),
        ("odds goblin orc --compare", 2, "one monster"),
    ],
)
def test_errors_say_what_would_work(morale, line, status, says):
    error = morale.fails(line, status)
    assert says in error
    assert len([line for line in error.splitlines() if not line.startswith("Try: ")]) == 1


def test_given_rolls_go_in_order_and_the_rest_are_rolled(quick):
    rows = quick.rows("check goblin skeleton orc kobold --roll 3 --roll 11")
    assert [row["roll"] for row in rows[:3]] == [3, None, 11]
    assert sum(rows[3]["faces"]) == rows[3]["roll"]
    assert "set aside" in quick.ok("check goblin --roll 3 --roll 4").err


def test_a_seed_gives_the_same_output(morale):
    line = "check goblin orc kobold gnoll bugbear --seed"
    assert morale.ok(f"{line} 1").out == morale.ok(f"{line} 1").out != morale.ok(f"{line} 2").out


def test_a_monsters_own_situation_applies_in_a_stream_only_to_it(morale):
    monsters = "- {name: A, morale: 5}\n- {name: B, morale: 7 (9 with hag)}\n"
    assert [row["score"] for row in morale.rows("check -s with-hag", stdin=monsters)] == [5, 9]
    morale.fails("check -s with-hog", 2, stdin=monsters)


@pytest.mark.parametrize("command", ["check goblin skeleton orc --seed 1", "odds goblin orc", "monsters list wolf"])
def test_the_formats_carry_the_same_data(quick, command):
    rows = quick.rows(command)
    assert [json.loads(line) for line in quick.ok(f"{command} --format jsonl").out.splitlines()] == rows
    assert yaml.safe_load(quick.ok(f"{command} --format yaml").out) == rows
    table = list(csv.DictReader(io.StringIO(quick.ok(f"{command} --format csv").out)))
    assert [(row["name"], row["score"]) for row in table] == [(row["name"], str(row["score"])) for row in rows]
    sheet = [line for line in quick.ok(f"{command} --format markdown").out.splitlines() if line.startswith("|")]
    assert [line.split(" | ")[0][2:] for line in sheet[2:]] == [row["name"] for row in rows]


def test_the_odds_sheet_has_a_row_a_monster(morale):
    lines = morale.ok("odds goblin skeleton --format markdown").out.splitlines()
    assert lines[0].startswith("| Name | Score | First death | Half lost | Chance to break |")
    assert lines[2].startswith("| Goblin | 7 | 8+ | 8+ | 66.0% |")
    assert lines[3].startswith("| Skeleton | 12 | cannot | cannot | 0% |")


def test_the_checks_of_a_lone_creature_a_band_and_a_leaders_fall(quick):
    def triggers(line):
        return [stage["trigger"] for stage in quick.one(f"odds {line}")["stages"]]

    assert triggers("ogre --lone") == ["first-blood", "three-quarters-lost"]
    assert triggers("ogre -r d20") == ["first-blood", "half-lost"]
    assert pick(quick.one("odds ogre -r d20")["leader_falls"], "trigger", "target") == ("leader-killed", 16)
    assert quick.one("odds ogre -r d20 --no-leader")["leader_falls"] is None


def test_only_a_certainty_prints_as_one(quick):
    assert ">99.9%" in quick.ok("odds --score 2 -r adnd2e -m 4").out
    write("rare.yaml", "extends: bx\nmorale: {dice: 5d6, cap: 99}")
    assert "<0.1%" in quick.ok("check --score 5 -r rare.yaml").out


@pytest.mark.parametrize(
    "line",
    [
        "check goblin -r d20 -s leader-cha=16",
        "check goblin orc aboleth 'water elemental' skeleton",
        "odds wolf -r training",
        "odds wolf aboleth -r adnd1e",
        "odds goblin --compare",
        "reaction -r dying-sun -m 9",
        "convert-2d6-to-d20",
        "monsters list -r d20",
        "monsters show aboleth",
        "rulesets",
        "rulesets show training",
        "fight start 8 wolves 1 ogre -r training -s showy",
    ],
)
def test_it_fits_sixty_columns(morale, line):
    assert 0 < max(map(len, morale.ok(line, env={"COLUMNS": "60"}).out.splitlines())) <= 60


def test_look_ups(quick):
    assert {row["name"] for row in quick.rows("monsters list wolves")} >= {"Wolf", "Dire Wolf", "Winter Wolf"}
    assert "Troll: B/X morale 10 (8 fear of fire)" in quick.ok("monsters show troll").out
    standing = {row["id"]: row["standing"] for row in quick.rows("rulesets show bx") if row["part"] == "morale"}
    assert pick(standing, "losing", "one-sided-magic", "first-blood") == ("published", "second-hand", "ruling")
    assert {row["standing"] for row in quick.rows("rulesets show training") if row["id"] == "ties"} == {"ruling"}


def test_rolls_and_look_ups_write_nothing(morale, home):
    for line in ("check goblin", "reaction", "odds goblin", "convert-2d6-to-d20", "hire --place Ur", "pool", "log"):
        morale.ok(line)
    assert not home.exists()


def test_version_and_help(morale):
    assert morale.ok("--version").out.startswith("morale 0.")
    assert morale.ok("").out == morale.ok("help").out


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("check thou", "thoul"),
        ("check goblin -s wit", "with-king"),
        ("check -r training -s sho", "showy-effect"),
        ("odds -r mo", "mork-borg"),
        ("fig", "fight"),
    ],
)
def test_shell_completion(morale, line, offered):
    words = {"COMP_WORDS": f"morale {line}", "COMP_CWORD": str(len(line.split()))}
    assert morale.ok("", env={"_MORALE_COMPLETE": "complete_bash", **words}).out.split() == [offered]


@pytest.mark.parametrize(
    "line", ["check goblin", "check goblin --format json", "monsters convert goblin --to d20", "--help"]
)
@not_on_windows
def test_a_closed_stdout_is_no_error(line):
    done = subprocess.run(f"{shlex.quote(MORALE)} {line} >&-", shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "line", ["check goblin orc kobold --seed 1", "odds goblin", "check goblin --seed 1", "fight start 12 ogres"]
)
def test_no_figure_is_split_at_twenty_columns(morale, line):
    wide, narrow = (morale.ok(line, env={"COLUMNS": columns}).out for columns in ("200", "20"))
    assert max(map(len, narrow.splitlines())) <= 20
    whole, kept = ({word.strip(":") for word in text.split() if word[0].isdigit()} for text in (wide, narrow))
    assert kept <= whole
    assert whole - kept <= {"228/228"}  # a fight's hit points are the last column that it drops


def test_a_star_in_a_note_is_not_expanded(morale):
    write("stray.txt", "")
    morale.ok("note paid 5 * 10 gp")
    assert morale.one("log")["summary"] == "paid 5 * 10 gp"


def test_another_editions_figures_are_said_to_stand_in(quick):
    assert "Its 5e figures stand in" in " ".join(quick.ok("check cult fanatic -r d20").out.split())
    assert [row["stand_in"] for row in quick.rows("check cult fanatic ogre -r d20")] == ["5e", None]
    assert "another edition's figures" in quick.ok("odds cult fanatic ogre -r d20").out


def test_a_monster_is_listed_once_unless_all_are_asked_for(quick):
    def sources(flags):
        return [row["source"] for row in quick.rows(f"monsters list troll {flags}") if row["name"] == "Troll"]

    assert (sources(""), sources("-r d20")) == (["B/X bestiary"], ["3.5e bestiary"])
    assert len(sources("--all")) == 5


def test_the_help_fits_one_screen_and_its_examples_run_in_order(quick):
    assert len(quick.ok("help").out.splitlines()) <= 23
    write("examples.txt", "\n".join(line for _, examples in JOBS.values() for line in examples.split(" · ")))
    quick.ok("run examples.txt")
