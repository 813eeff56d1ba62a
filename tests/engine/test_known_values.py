"""The figures of each system's morale check, from its rules."""

import pytest
from conftest import pick, write


def test_bx_seven(morale):
    row = morale.one("check goblin --roll 8")
    assert pick(row, "name", "ruleset", "score", "p_hold_exact") == ("Goblin", "bx", 7, "7/12")
    assert pick(row, "break_min", "break_max", "holds", "outcome") == (8, 12, False, "breaks")
    assert row["odds"] == {"holds": "7/12", "breaks": "5/12"}
    assert pick(morale.one("check goblin --roll 8 -m 1"), "p_hold_exact", "holds") == ("13/18", True)
    assert morale.one("odds goblin")["p_break_exact"] == "95/144"


@pytest.mark.parametrize(
    ("line", "score", "modifier", "p_hold", "rolls"),
    [
        ("--score 2 -m 2", 2, 0, "0", False),
        ("--score 12 -m -2", 12, 0, "1", False),
        ("--score 11 -m 2", 11, 2, "1", True),
        ("--score 3 -m -2", 3, -2, "0", True),
        ("--score 7 -m 5", 7, 2, "5/6", True),
        ("--score 7 -s losing -s one-sided -m -1", 7, -2, "5/18", True),
        ("--score 7 -s winning -s kills -m -1", 7, 1, "13/18", True),
        ("--score 7 -s half-lost", 7, 0, "7/12", True),
        ("goblin -s with-king -m 2", 9, 2, "35/36", True),
        ("troll -s fire", 8, 0, "13/18", True),
        ("'driver ant' -s in-melee", 12, 0, "1", False),
        ("--score militia", 6, 0, "5/12", True),
        ("barbarians", 7, 0, "7/12", True),
        ("militia -s mounted -s elite -s fanatic -m 1", 10, 1, "35/36", True),
        ("--score trained -s mounted -s elite -s fanatic", 12, 0, "1", False),
    ],
)
def test_bx_caps_and_exemptions(quick, line, score, modifier, p_hold, rolls):
    row = quick.one(f"check {line}")
    assert pick(row, "score", "modifier", "p_hold_exact") == (score, modifier, p_hold)
    assert (row["roll"] is not None) == rolls


def test_conversion_table(morale):
    rows = morale.rows("convert-2d6-to-d20")
    assert [row["score"] for row in rows] == list(range(2, 13))
    assert [round(row["p_2d6"] * 36) for row in rows] == [1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36]
    assert [round(row["p_d20"] * 100) for row in rows] == [5, 10, 15, 30, 40, 60, 70, 85, 90, 95, 100]
    assert [row["d20_bonus"] for row in rows] == [-10, -9, -8, -5, -3, 1, 3, 6, 7, 8, 9]
    text = morale.ok("convert-2d6-to-d20").out
    assert all(part in text for part in ("2.78%", "natural 1", "12 never checks"))


def test_conversion_in_reverse(morale):
    rows = morale.rows("convert-2d6-to-d20 --reverse")
    assert [row["d20_bonus"] for row in rows] == list(range(-10, 10))
    assert [row["score"] for row in rows] == [2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8, 9, 9, 10, 11, 12]
    assert [row["score"] for row in morale.rows("convert-2d6-to-d20 --reverse -3 -10 +1")] == [6, 2, 7]


@pytest.mark.parametrize(
    ("line", "bonus"), [("7 --mod 1", 3), ("7 --mod -1", -3), ("7 --dc 15", 6), ("12 --mod 2", 9), ("2 --mod -1", -11)]
)
def test_conversion_modifies_first(quick, line, bonus):
    assert quick.one(f"convert-2d6-to-d20 {line}")["d20_bonus"] == bonus


def test_conversion_in_reverse_modifies_first(quick):
    assert quick.one("convert-2d6-to-d20 --reverse +1 --mod 2")["score"] == 8
    assert quick.one("convert-2d6-to-d20 --reverse +12")["p_d20"] == 1


def test_d20_creatures(morale):
    bonuses = {
        "harpy": 1, "unicorn": 6, "dryad": 0, "kobold": -4, "medusa": 4, "monstrous-centipede": -1,
        "giant-crocodile": 5, "ogre": 6, "troll": 6, "dire-rat": 3, "lizardfolk": 7, "minotaur": 9, "gargoyle": 8,
        "monstrous-scorpion": 9, "stirge": 4, "goblin": -1, "skeleton": None,
    }  # fmt: skip
    rows = morale.rows(f"check -r d20 {' '.join(bonuses)}")
    assert [row["score"] for row in rows] == list(bonuses.values())
    assert [row["roll"] is None for row in rows] == [bonus is None for bonus in bonuses.values()]


@pytest.mark.parametrize(
    ("line", "p_hold"),
    [
        ("--score +1", "3/5"),
        ("--score +1 -s quarter-lost", "11/20"),
        ("--score +1 -s leader-down -s quarter-lost", "1/2"),
        ("--score +1 -s half-lost", "9/20"),
        ("--score +1 -s half-lost -s leader-killed", "3/10"),
        ("--score +30", "19/20"),
        ("--score -30", "1/20"),
        ("--score +1 -s leadership -s noncombatant", "1/2"),
        ("--score +1 -s morale-bonus=2 -s morale-bonus=4 -s morale-penalty=1 -s morale-penalty=2", "7/10"),
        ("goblin -s leader-cha=14", "7/10"),  # its own Charisma 6 gives −2, and 14 gives +2
        ("harpy -s leader-cha=14", "3/5"),
        ("harpy -m 2", "7/10"),
        ("commoner -s noncombatant", "1/2"),  # humanoid 3, and −4 only once
    ],
)
def test_d20_situations(quick, line, p_hold):
    assert quick.one(f"check -r d20 {line}")["p_hold_exact"] == p_hold


def test_d20_looks_in_its_own_bestiary_then_5e_then_bx(quick):
    rows = quick.rows("check -r d20 goblin knight thoul")
    assert [pick(row, "score_from", "source", "score") for row in rows] == [
        ("formula", "3.5e bestiary", -1),
        ("formula", "5e bestiary", 5),  # humanoid 3, Charisma 15
        ("conversion", "B/X bestiary", 7),  # B/X 10
    ]


@pytest.mark.parametrize(
    ("rating", "net", "breaks_on"),
    [
        (15, 0, None),
        (15, -4, 11),
        (15, -6, 9),
        (15, -8, 7),
        (13, -4, 9),
        (13, -6, 7),
        (13, -8, 5),
        (17, -2, None),
        (17, -6, 11),
        (17, -8, 9),
    ],
)
def test_training_worked_examples(quick, rating, net, breaks_on):
    assert quick.one(f"check -r training --score {rating} -m {net}")["break_min"] == breaks_on
    assert quick.one(f"check -r training-ties-hold --score {rating} -m {net}")["break_min"] == (
        breaks_on and breaks_on + 1
    )


def test_training_ladder(morale):
    row = morale.one("odds --score veteran -r training -s showy -s archery")
    assert [stage["break_min"] for stage in row["stages"]] == [None, 11, 9, 7]
    assert row["p_break_exact"] == "1877/2592"  # 1 − 11/12 × 13/18 × 5/12


def test_training_ranks_and_roles(quick):
    ratings = {
        "fanatic": 20, "crack": 18, "veteran": 15, "regular": 12, "militia": 10, "green": 8, "irregular": 6,
        "herbivore": 8, "mob": 8, "town-guard": 10, "young-predator": 12, "predator": 15, "in-lair": 15,
        "hungry-predator": 18, "guarding-treasure": 18, "guarding-young": 20,
    }  # fmt: skip
    assert {rank: quick.one(f"check -r training --score {rank}")["score"] for rank in ratings} == ratings
    rolled = {quick.one(f"check -r training --score roll --seed {seed}")["score"] for seed in range(150)}
    assert rolled == set(range(1, 21))


MODIFIERS = {
    "training": {
        "quarter-lost": -2, "half-lost quarter-lost": -4, "three-quarters-lost half-lost": -6, "organized-foe": -1,
        "outnumbered": -1, "in-pack": 1, "harmful-magic": -2, "showy-effect": -1, "flanked": -1, "larger-foe": -1,
        "larger-or-mounted": 1, "surprised": -2, "archery=3": -3, "large-artillery": -2,
        "large-artillery huge-artillery": -3, "archery=4 huge-artillery flanked": -6, "ferocious=2": 2, "unusual": 1,
        "overconfident greedy rank cunning-plan=3": 6,
    },
    "adnd1e": {
        "superior-force": 0, "superior-force quarter-lost": -5, "leader-down quarter-lost": -10,
        "half-lost leader-down": -15, "leader-killed half-lost": -30, "enemy-deserted=2": 10, "enemy-slain=3": 30,
        "kills-without-losses": 20, "friend-killed=2": -20, "losses-without-kills": -10, "friend-deserted=2": -30,
        "outclassed": -20,
    },
    "adnd2e": {
        "cannot-harm": -8, "abandoned": -6, "quarter-lost": -2, "half-lost quarter-lost": -4,
        "strongest-ally-killed ill-treated outnumbered": -12, "surprised enemy-casters no-enemy-slain hd-half": -8,
        "chaotic hd-under-1 leader-other-alignment further-check=2": -5, "lawful defensive-terrain hd-4-8": 3,
        "hd-9-14 favoured outnumbers allied-caster": 8, "hd-15 defending-home": 6, "hated-enemy": 4,
    },
    "chainmail": {"flank": -1, "rear": -2, "fatigued": -1, "counter-charging-foot": 1, "counter-charging-horse": 2},
    "acks": {"first-death": 0, "first-death half-lost": -2},
}  # fmt: skip


@pytest.mark.parametrize("ruleset", MODIFIERS)
def test_modifiers_have_their_signs(quick, ruleset):
    def net(ids):
        return quick.one(f"check goblin -r {ruleset} -s {' -s '.join(ids.split())}")["modifier"]

    assert {ids: net(ids) for ids in MODIFIERS[ruleset]} == MODIFIERS[ruleset]


def test_training_occasions(quick):
    def said(line):
        return pick(quick.one(f"check -r training {line} --roll 12"), "modifier", "text")

    assert said("--score green -s hunt") == (0, "breaks: does not attack")
    assert said("--score green -s siege") == (0, "breaks: surrenders")
    assert said("orc -s interrogation=1") == (-2, "breaks: talks")  # 1 of its 4 hit points
    assert said("orc -s harsh-interrogation=1") == (-4, "breaks: talks")
    assert said("deer")[1] == "breaks: withdraws"
    assert quick.one("check -r training 'monstrous scorpion'")["roll"] is None


def test_scores_convert_by_nearest_chance(quick):
    write("all.yaml", "system: bx\nmonsters:\n" + "".join(f"- {{name: M{n}, morale: {n}}}\n" for n in range(2, 13)))

    def scores(ruleset):
        rows = quick.rows(f"check -f all.yaml -r {ruleset}")
        assert [row["exempt"] for row in rows] == ["never fights", *[None] * 9, "never checks"]
        return [row["score"] for row in rows[1:-1]]

    assert scores("adnd2e") == [5, 6, 8, 10, 11, 13, 15, 16, 18]
    assert scores("d20") == [-9, -8, -5, -3, 1, 3, 6, 7, 8]
    assert scores("training")[4] == 12
    assert scores("chainmail") == [11, 10, 9, 8, 7, 6, 5, 4, 3]
    for same_dice in ("mork-borg", "bfrpg", "wwn", "knave", "dolmenwood"):
        assert scores(same_dice) == list(range(3, 12))


def test_no_creature_gains_an_exemption_by_conversion(quick):
    write("ends.yaml", "- {name: Rock, morale: {training: 20}}\n- {name: Mouse, morale: {training: 1}}")
    assert [row["score"] for row in quick.rows("check -f ends.yaml")] == [11, 3]


def test_adnd1e(quick):
    write("hd.yaml", "".join(f"- {{name: M, hit_dice: {hd}}}\n" for hd in ("4+1", "6+3", "1/2", "1-1", "1")))
    assert [row["score"] for row in quick.rows("check -f hd.yaml -r adnd1e")] == [66, 78, 50, 50, 50]
    outcomes = {
        20: "holds", 21: "falls-back", 35: "falls-back", 36: "retreats", 50: "retreats", 51: "panics", 70: "panics",
        71: "surrenders",
    }  # fmt: skip
    assert {n: quick.one(f"check -r adnd1e --score 20% --roll {n}")["outcome"] for n in outcomes} == outcomes


def test_adnd2e(quick):
    assert quick.one("check -r adnd2e --score 12")["p_hold_exact"] == "16/25"
    assert quick.one("check -r adnd2e --score regular -s half-lost")["p_hold_exact"] == "7/25"
    ratings = {
        "peaceful-animal": 3, "predator": 7, "ordinary-human": 7, "mob": 9, "militia": 10, "green": 11, "hireling": 12,
        "henchman": 15, "mindless": 18, "unreliable": 3, "unsteady": 6, "average": 9, "steady": 12, "elite": 14,
        "champion": 16, "fanatic": 18, "fearless": 20, "low-intelligence": 10, "semi-intelligent": 11,
        "animal-intelligence": 12,
    }  # fmt: skip
    assert {rank: quick.one(f"check -r adnd2e --score {rank}")["score"] for rank in ratings} == ratings


@pytest.mark.parametrize(
    ("troops", "loss", "numbers"),
    [
        ("peasants", "quarter", [8, 9, 10, 11]),
        ("light-foot", "quarter", [8, 8, 9, 10]),
        ("heavy-foot", "third", [7, 7, 8, 9]),
        ("armoured-foot", "third", [6, 6, 7, 8]),
        ("light-horse", "quarter", [8, 5, 6, 7]),
        ("medium-horse", "third", [7, 4, 5, 6]),
        ("heavy-horse", "half", [6, 3, 4, 5]),
        ("swiss-pikes", "half", [5, None, None, None]),
        ("knights", "half", [4, 3, 4, 5]),
    ],
)
def test_chainmail(quick, troops, loss, numbers):
    flags = ["", "-s charge-light", "-s charge-medium", "-s charge-heavy"]
    rows = [quick.one(f"check -r chainmail --score {troops} {flag}") for flag in flags]
    assert [row["break_max"] and row["break_max"] + 1 for row in rows] == numbers
    stages = [stage["trigger"] for stage in quick.one(f"odds -r chainmail --score {troops}")["stages"]]
    if loss == "half":  # the same loss again would leave nobody
        assert stages == ["half-lost"]
    else:
        assert stages == [f"{loss}-lost", f"{loss}-lost-again"]


def test_pikes_roll_when_not_facing(quick):
    assert quick.one("check -r chainmail --score swiss-pikes -s charge-light -s rear")["break_max"] == 6


@pytest.mark.parametrize(
    ("line", "p_hold"),
    [
        ("goblin -r 5e", "1/2"),
        ("goblin -r 5e -s overwhelmed", "1/4"),
        ("goblin -r 5e -s leader-save=4", "3/4"),
        ("--score +9 -r 5e", "1"),
        ("lich -r 5e -m -20", "1"),
        ("goblin -r bfrpg", "7/12"),
        ("goblin -r knave -m 1", "13/18"),
        ("--score 0 -r shadowdark", "3/10"),
        ("--score 20 -r cairn", "19/20"),
        ("--score 1 -r cairn -m -3", "1/20"),
        ("--score 8 -r cairn -s leader-wil=12", "3/5"),
        ("--score 8 -r cairn -s leader-wil=4", "2/5"),
        ("--score 0 -r acks", "13/18"),
        ("--score 0 -r acks -m 5", "11/12"),
        ("--score -6 -r acks -m 2", "0"),
        ("--score +4 -r acks -m -2", "1"),
        ("--score 12 -r mork-borg -m -1", "35/36"),
        ("--score -10 -r dying-sun", "1/36"),
        ("--score 2 -r bfrpg", "1/36"),
        ("--score 12 -r bfrpg -m -2", "1"),
        ("'goblin warrior' -r 5e-2024", "1/2"),
        ("'goblin warrior' -r 5e-2024 -s leader-save=4", "3/4"),
        ("--score +2 -r dcc", "3/5"),
        ("--score +0 -r dcc -m 9", "7/10"),
        ("--score +0 -r dcc -m -9", "3/10"),
        ("goblin -r dcc", "9/20"),
        ("goblin -r shadowdark", "1/4"),
        ("--score +0 -r shadowdark -s leader-wis=4", "1/2"),
        ("--score civilian -r wwn", "7/12"),
        ("--score soldier -r wwn", "13/18"),
        ("--score veteran -r wwn", "5/6"),
        ("--score elite -r wwn", "11/12"),
        ("--score automaton -r wwn", "1"),
        ("goblin -r dolmenwood -m 5", "5/6"),
        ("--score 7 -r knave", "7/12"),
        ("--score 9 -r mausritter", "9/20"),
        ("--score 20 -r mausritter", "1"),
    ],
)
def test_todays_games(quick, line, p_hold):
    assert quick.one(f"check {line}")["p_hold_exact"] == p_hold


def test_a_follow_up_roll_says_how_it_breaks(quick):
    rows = [quick.one(f"check goblin -r mork-borg --roll 8 --roll {second}") for second in (3, 4)]
    assert [row["follow_up"]["outcome"] for row in rows] == ["flees", "surrenders"]


def test_a_final_band_ends_the_checks(quick):
    # Breaks 10/36; goes on to a second check 25/36; a 12 ends it.
    assert quick.one("odds --score 0 -r acks")["p_break_exact"] == "305/648"


def test_compare_has_every_ruleset_with_a_check(morale):
    rows = {row["ruleset"]: row for row in morale.rows("odds goblin --compare")}
    assert set(rows) == {row["name"] for row in morale.rows("rulesets") if "morale" in row["rules"]}
    assert [rows[name]["score"] for name in ("bx", "d20", "5e", "adnd2e", "training")] == [7, -1, -1, 11, 12]
    assert rows["training"]["p_hold_exact"] == "7/12"


def test_compare_reads_a_bare_morale_on_one_scale(quick):
    write("imp.yaml", "name: Imp\nmorale: 7")
    for line in ("-f imp.yaml", "--score 7"):
        assert {row["ruleset"]: row["score"] for row in quick.rows(f"odds {line} --compare")}["adnd2e"] == 11


def test_the_odds_under_5e_2024_count_each_wounded_creature(quick):
    # Once two of four are out, each of the other two checks at half its hit points, and holds 1/2.
    assert quick.one("odds 4 'goblin warriors' -r 5e-2024")["p_break_exact"] == "3/4"
    assert [stage["trigger"] for stage in quick.one("odds goblin -r 5e-2024")["stages"]] == ["half-hit-points"] * 6


@pytest.mark.parametrize("words", ["goblin cha 18", "goblin --cha 18"])
def test_the_odds_of_a_band_use_the_charisma_that_is_given(quick, words):
    # Humanoid +3, small -2 and Charisma +4 hold on 16 faces against DC 10, and on 13 against DC 13.
    assert pick(quick.one(f"odds {words} -r d20"), "count", "score", "p_break_exact") == (12, 5, "12/25")
    assert pick(quick.one(f"odds {words} -r d20 --lone"), "count", "score") == (1, 5)


def test_a_charisma_that_the_odds_cannot_use_is_refused(quick):
    write("m.yaml", "- {name: Imp, morale: 7}")
    assert "from 0 to 100" in quick.fails("odds goblin cha 999 -r d20", status=2)
    assert "Charisma" in quick.fails("odds goblin cha 18 --compare", status=2)
    assert "name one" in quick.fails("odds -f m.yaml --cha 18", status=2)


def test_odds_under_rules_with_no_check_are_refused_once(quick):
    assert quick.fails("odds goblin orc -r pool").count("has no morale check") == 1


@pytest.mark.parametrize("command", ["check", "question"])
def test_no_real_die_is_spent_on_whether_a_prisoner_flees(quick, command):
    for line in ("start 1 orc 1 goblin -r mork-borg", "surrender all", "end"):
        quick.ok(line)
    rows = quick.rows(f'{command} "Orc prisoner" "Goblin prisoner" --roll 12 --roll 2')
    assert [pick(row, "roll", "follow_up") for row in rows] == [(12, None), (2, None)]
