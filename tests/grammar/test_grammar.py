"""Every word of a line is used, or refused."""

import random
import shlex

import pytest
from conftest import pick, write

from morale_cli.grammar.tokens import split_line


def groups(runner, line):
    runner.ok(f"fight start {line}")
    return [pick(row, "name", "count") for row in runner.rows("fight")]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ogre", [("Ogre", 1)]),
        ("6 goblins, 2 giant rats and 1 ogre", [("Goblin", 6), ("Giant Rat", 2), ("Ogre", 1)]),
        ("8 goblins ogre", [("Goblin", 8), ("Ogre", 1)]),
        ("3 ogre zombies", [("Ogre Zombie", 3)]),
        ("2 pet=giant rat 'Old King=goblin'", [("Pet", 2), ("Old King", 1)]),
        ("2 goblins 2 goblins", [("Goblin", 2), ("Goblin B", 2)]),
        ("1 hydra 5 2 goblins", [("Hydra (5)", 1), ("Goblin", 2)]),
        ("2 goblins 1 goblin chief --score 'goblin chief=9'", [("Goblin", 2), ("goblin chief", 1)]),
        ("guard=goblin --hp 7,5,6", [("Guard", 3)]),
        ("10 heavy horse vs 20 peasants -r chainmail", [("Heavy Horse", 10), ("Peasants", 20)]),
        ("2 green dragons -r training", [("Green Dragon", 2)]),
        ("4 goblins leader ogre", [("Goblin", 4), ("Ogre", 1)]),
        ("4 goblins led by an ogre vs 2 guards", [("Goblin", 4), ("Guard", 2), ("Ogre", 1)]),
        ("1 bandit captain 6 bandits leader bandit captain -r 5e", [("Bandit Captain", 1), ("Bandit", 6)]),
        ("6 bandits leader bandit captain -r 5e", [("Bandit", 6), ("Bandit Captain", 1)]),
        ("4 goblins 1 ogre leader ogre losing", [("Goblin", 4), ("Ogre", 1)]),
    ],
)
def test_who_is_fighting(quick, line, expected):
    assert groups(quick, line) == expected


def test_a_plural_is_the_number_appearing(quick):
    assert {groups(quick, f"ogres --seed {seed}")[0][1] for seed in range(40)} == set(range(1, 7))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1 ogre hp 30 6 goblins", [(30, 10), (18, 7)]),
        ("6 goblins 1 ogre morale 12 hp 30", [(18, 7), (30, 12)]),
        ("6 goblins leader ogre hp 30 score 9", [(18, 7), (30, 9)]),
        ("Grum=ogre hp 30 leader Grum 2 goblins hp 5,6", [(30, 10), (11, 7)]),
        ("1 ogre hp 30 6 goblins --hp 2", [(30, 10), (12, 7)]),
    ],
)
def test_a_figure_without_dashes_is_for_the_group_that_it_follows(quick, line, expected):
    quick.ok(f"fight start {line}")
    assert [pick(row, "hp", "score") for row in quick.rows("fight")] == expected


def test_values_go_to_the_group_that_is_named(quick):
    quick.ok("fight start 3 wolves 1 wolf vs 2 orcs --leader wolf --hp 4 --hp wolf-b=20 --score orc=9 -s winning")
    assert [pick(row, "hp", "leader", "score", "situations") for row in quick.rows("fight")] == [
        (12, False, 6, ["winning"]),
        (20, True, 6, ["winning"]),
        (8, False, 9, []),
    ]


@pytest.mark.parametrize(
    ("line", "hurt"),
    [
        ("goblin#2-4", {"Goblin": [2, 3, 4]}),
        ("goblin '#2,' 4 ogre", {"Goblin": [2, 4], "Ogre": [1]}),
        ("3 goblins", {"Goblin": [1, 2, 3]}),
        ("goblin-a 2 goblin-b 1", {"Goblin": [2], "Goblin B": [1]}),
        ("goblin b all", {"Goblin B": [1, 2]}),
        ("guard2 and guard#3", {"Guard": [2, 3]}),
        ("ogre 2 guards", {"Guard": [1, 2], "Ogre": [1]}),
        ("the ogre", {"Ogre": [1]}),
        ("goblin#2,guard#3", {"Goblin": [2], "Guard": [3]}),
        ("leader for", {"Ogre": [1]}),
        ("all", {"Goblin": [1, 2, 3, 4], "Goblin B": [1, 2], "Guard": [1, 2, 3], "Ogre": [1]}),
    ],
)
def test_who_is_hit(quick, line, hurt):
    quick.ok("fight start 4 goblins 2 goblins 3 guard=goblin 1 ogre leader --hp 9")
    quick.ok(f"fight hit {line} 1")
    found = {
        row["name"]: [n for n, one in enumerate(row["creatures"], 1) if one["hp"] < 9] for row in quick.rows("fight")
    }
    assert {name: numbers for name, numbers in found.items() if numbers} == hurt


def test_an_area_effect_is_one_event_with_one_throw(quick):
    quick.ok("fight start 6 orcs --hp 40")
    quick.ok("fight hit orc#1-5 3d6 --half '2 orcs' --half orc#5 --seed 4")
    damage = [40 - one["hp"] for one in quick.one("fight")["creatures"]]
    full = damage[2]
    assert 3 <= full <= 18
    assert damage == [full // 2, full // 2, full, full, full // 2, 0]
    assert "not hit" in quick.fails("fight hit orc#1 4 --half orc#2", 2)


@pytest.mark.parametrize("saved", ["orc#2 orc#3", "orc#2 and orc#3", "orc#2,orc#3", "orc#2-3"])
def test_several_can_save_and_damage_can_be_a_sum(quick, saved):
    quick.ok("fight start 4 orcs --hp 40")
    quick.ok(f"fight hit orc#1-4 12+2 half {saved}")
    assert [one["hp"] for one in quick.one("fight")["creatures"]] == [26, 33, 33, 26]


def test_a_bare_hold_means_those_who_broke(quick):
    quick.ok("fight start 8 goblins 1 ogre")
    quick.ok("fight kill goblin roll 12 2 2")
    assert [row["state"] for row in quick.rows("fight")] == ["broken", "steadfast"]
    quick.ok("fight hold")
    assert [pick(row, "state", "standing") for row in quick.rows("fight")] == [("fighting", 7), ("steadfast", 1)]


def test_a_name_is_not_taken_for_a_flag(quick):
    quick.ok("pool add Long Tom --cha 8")
    quick.ok("pool damage Long Tom 3")
    assert quick.one("pool rest Long Tom")["current"] == -2


def test_files_given_to_a_command_and_to_its_subcommand_are_all_read(quick):
    write("a.yaml", "{name: Imp, morale: 7}")
    write("b.yaml", "{name: Hag, morale: 9}")
    assert [row["name"] for row in quick.rows("monsters -f a.yaml list -f b.yaml")] == ["Imp", "Hag"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("fight kill goblin 2 guard", ["'goblin#2' guard", "goblin and 2 guard"]),
        ("fight kill goblin --roll 9 2", ["second roll", "put the roll last"]),
        ("fight down 2d8 goblins", ["is dice", "roll 2d8"]),
        ("fight hit 2 goblins", ["hit points are missing", "hit goblins 2"]),
        ("fight start 8 veteran wolves", ["8 veteran=wolves", "one group or two"]),
        ("fight start 2 goblins 2 goblins --hp goblin=5", ["goblin-a or goblin-b"]),
        ("fight start 6 kobolds 1 ogre --apart ogre", ["named twice", "'ogre apart'"]),
        ("check goblin 9", ["count", "--roll 9"]),
        ("party add Aldo cha 13 Brenna", ["another person", "part of 'Aldo'"]),
        ("hire Bob 16", ["--cha 16", "--roll 16"]),
        ("hire Bob cha 16 --cha 12", ["twice"]),
        ("retainer adjust Una 10", ["Una +10", "Una -10"]),
    ],
)
def test_where_a_line_has_two_readings_the_error_gives_both(quick, line, says):
    quick.ok("fight start 4 goblins 3 guard=goblin")
    quick.ok("retainer add Una loyalty 7")
    error = quick.fails(line, 2)
    assert [text for text in says if text not in error] == []


def test_an_unknown_name_suggests_a_variant_or_a_situation(quick):
    assert "chief=goblin" in quick.fails("fight start 1 goblin chief")
    assert "did you mean losing" in quick.fails("check goblin losng")


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("check goblin -1 losing with-king roll 3+4", "check goblin -m -1 -s losing -s with-king --roll 7"),
        ("check goblin +1 -m 1 seed 4", "check goblin -m 2 --seed 4"),
        ("check veteran wolves -r training seed 1", "check wolf -r training --score veteran --seed 1"),
        ("check cult fanatic seed 1", "check 'cult fanatic' --seed 1"),
        ("check Imp: AC 6, hp 3, ML 9 --seed 1", "check 'Imp: AC 6, hp 3, ML 9' --seed 1"),
        ("hire +1 cha 16 offer -1 seed 1", "hire -m 1 --cha 16 --offer -1 --seed 1"),
        ("check goblin orc roll 9 5", "check goblin orc --roll 9 --roll 5"),
        ("odds goblin score 9", "odds goblin --score 9"),
        ("odds 6 goblins 1 ogre score 9", "odds 6 goblins 1 ogre --score ogre=9"),
        ("odds lone ogre", "odds ogre --lone"),
    ],
)
def test_shorthand(quick, short, full):
    assert quick.rows(short) == quick.rows(full)


def test_names_of_several_words_are_not_folded_together(quick):
    assert pick(quick.one("hire Young Tam employer Old Tom cha 13 +1 roll 10"), "name", "employer", "modifier") == (
        "Young Tam",
        "Old Tom",
        2,
    )


def test_a_count_is_one_roll_and_is_shown(quick):
    assert pick(quick.one("check 4 kobolds"), "name", "count") == ("Kobold", 4)
    assert {quick.one(f"reaction 2d4 goblins --seed {seed}")["count"] for seed in range(60)} == set(range(2, 9))
    assert quick.ok("check 4 kobolds").out.startswith("4 × Kobold")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hire D'Arcy --employer O'Brien", ["hire", "D'Arcy", "--employer", "O'Brien"]),
        ("check 'ogre zombie' \"giant rat\" “fire beetle”", ["check", "ogre zombie", "giant rat", "fire beetle"]),
        ("check 'will-o'-wisp swarm' king='giant rat'", ["check", "will-o'-wisp swarm", "king=giant rat"]),
        ("note 'twas the boys' idea", ["note", "twas the boys", "idea"]),
        ("hit goblin#2 C:\\x 30'", ["hit", "goblin#2", "C:\\x", "30'"]),
    ],
)
def test_quotes_and_apostrophes(line, words):
    assert split_line(line) == words


# Each piece says something of its own, so that no two lines which differ by one word can mean the same.
PIECES = {
    "check": [
        "3 goblins",
        "giant rat",
        "2 boss=orc",
        "losing",
        "with-king",
        "-3",
        "roll 9",
        "hp 1/3",
        "trained wolves",
    ],
    "hire": ["Bob", "Old Tom", "+1", "cha 18", "offer -2", "employer Ann", "ill-will", "roll 11"],
    "fight start": [
        "3 goblins",
        "giant rat",
        "2 boss=orc",
        "vs 4 bandits",
        "apart",
        "each",
        "leader ogre",
        "losing",
        "hp 9",
        "trained wolves",
    ],
    "fight hit": ["goblin#2-3", "4 guards", "ogre", "wolf all", "losing", "-1", "roll 2"],
}
STRAYS = ["zork", "7", "9d4", "all", "vs", "cha", "+2"]


@pytest.mark.parametrize("command", PIECES)
def test_every_word_of_a_generated_line_changes_the_request_or_is_refused(quick, command):
    rng, files = random.Random(command), iter(range(10**6))

    def outcome(words):
        """All that a line does, or None if it is refused."""
        flag = f"--campaign {next(files)}.db"
        if command == "fight hit":
            quick.ok(f"fight start 6 goblins 6 guard=goblin 3 wolves 1 ogre --hp 4 --score 7 {flag}")
        ran = quick(f"{command} {shlex.join(words)} --seed 1 --format json {flag}")
        if ran.status:
            return None
        return ran.out, ran.err, quick.ok(f"fight --format json {flag}").out, quick.ok(f"party {flag}").out

    accepted = 0
    for _ in range(30):
        pieces = rng.sample(PIECES[command], rng.randint(1, 4)) + rng.sample(STRAYS, rng.random() < 0.3)
        rng.shuffle(pieces)
        words = " ".join(pieces).split() + (["5"] if command == "fight hit" else [])
        if (whole := outcome(words)) is None:
            continue
        accepted += 1
        for place, word in enumerate(words):
            if not (word == "all" and words.count("all") > 1):
                assert outcome(words[:place] + words[place + 1 :]) != whole, (words, word)
    assert accepted >= 10


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("hit orcs 6 half orc 2", [6, 3, 6]),
        ("hit orcs 8 half orc 2 and 3", [8, 4, 4]),
        ("hit orcs half orc#2 6", [6, 3, 6]),
        ("hit orcs half orc 2 6", [6, 3, 6]),
        ("orc 2 takes 4 plus 2", [0, 6, 0]),
        ("orc 2 takes 12 halved", [0, 6, 0]),
        ("deal 5 to orc#3", [0, 0, 5]),
    ],
)
def test_which_number_is_the_damage(quick, line, damage):
    quick.ok("start 3 orcs --hp 20")
    quick.ok(line)
    assert [20 - one["hp"] for one in quick.one("fight")["creatures"]] == damage


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("ogre deals 6 damage", []),
        ("ogre hits Gunnar for 4", []),
        ("orc 3 hits the ogre for 1", ["hit the ogre for 1"]),
        ("Mira kills orc#2", ["kill 'orc#2'"]),
        ("no, 9", []),
    ],
)
def test_the_doer_is_never_the_one_who_is_hurt(quick, line, offers):
    quick.ok("start 3 orcs 1 ogre")
    ran = quick(line)
    assert ran.status
    assert [text.removeprefix("Try: morale ") for text in ran.err.splitlines()[1:]] == offers


def test_hit_points_below_zero_are_not_damage(quick):
    quick.ok("start 3 orcs")
    assert quick("orc 2 is at -2").status
    assert quick.one("fight")["hp"] == 12
