"""Where the party meets the monsters: sides, names that both have, deaths, and figures that both keep."""

import pytest
from conftest import pick, write


def play(quick, *lines):
    for line in lines:
        ran = quick.ok(line)
    return ran


def sides(quick):
    return {row["name"]: row["side"] for row in quick.rows("fight")}


def roster(quick):
    return [row["name"] for row in quick.rows("party")]


@pytest.fixture
def party(quick):
    play(quick, "party add Brenna --cha 18", "retainer add Hilda --loyalty 8")


@pytest.mark.parametrize(
    ("line", "allies"),
    [
        ("party vs 6 goblins", ["Brenna", "Hilda"]),
        ("6 goblins vs party", ["Brenna", "Hilda"]),
        ("Hilda 4 orcs vs 6 goblins", ["Hilda", "Orc"]),
        ("4 orcs Hilda vs 6 goblins", ["Hilda", "Orc"]),
        ("6 goblins vs 4 orcs Hilda", ["Hilda", "Orc"]),
    ],
)
def test_the_half_with_the_characters_is_the_party(quick, party, line, allies):
    quick.ok(f"fight start {line}")
    assert sides(quick) == {"Goblin": "foes", **dict.fromkeys(allies, "party")}


def test_a_side_that_is_given_names_the_first_half(quick, party):
    quick.ok("fight start Hilda vs 6 goblins --side rebels")
    assert sides(quick) == {"Hilda": "rebels", "Goblin": "foes"}


@pytest.mark.parametrize("line", ["party vs 6 goblins", "Hilda"])
def test_monsters_do_not_join_the_party_because_it_came_first(quick, party, line):
    play(quick, f"fight start {line}", "fight join 2 orcs")
    assert sides(quick)["Orc"] == "foes"


def test_characters_in_both_halves_are_refused(quick, party):
    assert "both of the party" in quick.fails("fight start Hilda vs Brenna 6 goblins", 2)


def test_the_odds_are_the_same_whichever_half_is_first(quick, party):
    assert quick.rows("odds Hilda 3 orcs vs 6 goblins")[:2] == quick.rows("odds 6 goblins vs Hilda 3 orcs")[1:]


@pytest.mark.parametrize("command", ["fight start", "check", "odds", "reaction", "fight start 2 orcs --leader"])
def test_a_name_of_both_a_retainer_and_a_monster_is_refused(quick, command):
    quick.ok("retainer add Bandit --loyalty 8")
    error = " ".join(quick.fails(f"{command} bandit", 2).split())
    assert "'1 bandit'" in error
    assert "'retainer Bandit'" in error


@pytest.mark.parametrize("who", ["1 bandit", "bandits", "boss=bandit", "camp -f camp.yaml", "den -f camp.yaml"])
def test_each_way_to_write_the_monster_leaves_its_namesake_alone(quick, who):
    write("camp.yaml", "encounters:\n  camp: [bandit]\n  den: [{monster: bandit}]\n")
    play(quick, "retainer add Bandit --loyalty 8", f"fight start {who}")
    assert set(sides(quick).values()) == {"foes"}
    quick.ok("fight kill all")
    assert roster(quick) == ["Bandit"]


@pytest.mark.parametrize("line", ["join Bandit", "join retainers", "start 2 bandits retainer Bandit"])
def test_each_way_to_write_the_retainer(quick, line):
    play(quick, "retainer add Bandit --loyalty 8", "fight start 2 orcs", f"fight {line}")
    assert list(sides(quick).values()) == ["foes", "party"]


def test_a_player_is_no_rival_to_a_monster_where_only_the_monster_could_roll(quick):
    quick.ok("party add Wolf --cha 8")
    assert quick.one("check wolf")["name"] == quick.one("reaction wolf")["name"] == "Wolf"
    assert "'player Wolf'" in " ".join(quick.fails("fight start wolf", 2).split())


@pytest.mark.parametrize("command", ["check", "reaction"])
def test_a_prisoner_is_mentioned_when_its_name_finds_a_monster(quick, command):
    ended = play(quick, "fight start 2 guard=hobgoblin", "fight surrender all", "fight end")
    assert "question guard" in " ".join(ended.out.split())
    assert "Guard prisoner 1" in quick.ok(f"{command} guard --roll 6").err
    assert "Guard prisoner 1" in quick.fails(f"{command} guard prisoner")
    assert quick.one(f"{command} guard prisoner 2")["name"] == "Guard prisoner 2"


def test_a_prisoner_is_questioned_at_the_prompt_while_its_kind_fights(morale):
    script = "start 1 ogre\nsurrender\nend\nstart 2 ogres\ncheck ogre prisoner roll 2\n"
    assert "Ogre prisoner keeps silent" in morale.ok("run", stdin=script).out


def test_a_player_named_in_a_reaction_speaks(quick, party):
    assert quick.one("reaction orc Brenna --roll 7") == quick.one("reaction orc --cha 18 --roll 7")
    assert quick.one("reaction Brenna --roll 7") == quick.one("reaction --cha 18 --roll 7")
    assert [row["name"] for row in quick.rows("reaction orc Hilda")] == ["Orc", "Hilda"]
    quick.ok("party add Aldric --cha 9")
    assert "one character speaks" in quick.fails("reaction orc Brenna Aldric", 2)


def test_a_leader_is_found_by_a_word_of_its_name(quick):
    quick.ok("fight start 1 bandit captain 6 bandits --leader captain --hp captain=50 -r 5e")
    captain, bandits = quick.rows("fight")
    assert pick(captain, "name", "hp") == ("Bandit Captain", 50)
    assert captain["leader"]
    assert not bandits["leader"]


@pytest.mark.parametrize("line", ["1 bandit captain 1 orc-captain=orc --leader captain", "4 dire wolves --leader wolf"])
def test_a_leader_with_two_readings_is_refused(quick, line):
    assert "could be" in quick.fails(f"fight start {line} -r 5e", 2)


def test_a_check_has_no_second_side(quick):
    assert "no second side" in quick.fails("check goblin vs orc", 2)


def test_a_count_beside_a_score_is_used_in_the_odds(quick):
    def figures(line):
        return {key: value for key, value in quick.one(line).items() if "chance" in key or "break" in key}

    assert figures("odds 2 --score 7") == figures("odds 2 goblins --score 7") != figures("odds --score 7")


def test_a_fight_and_a_reaction_take_the_same_ruleset_from_their_encounters(quick):
    write("a.yaml", "encounters:\n  camp: [2 orcs]\n")
    write("b.yaml", "ruleset: acks\nencounters:\n  den: [2 goblins]\n")
    quick.ok("fight start camp den -f a.yaml -f b.yaml")
    rows = quick.rows("fight") + quick.rows("reaction camp den -f a.yaml -f b.yaml")
    assert [row["ruleset"] for row in rows] == ["acks"] * 4


def test_an_event_is_for_the_foes_though_the_party_came_first(quick, party):
    play(quick, "fight start party vs 6 goblins", "fight event losing")
    assert [row["name"] for row in quick.rows("fight") if row["situations"]] == ["Goblin"]


@pytest.fixture
def hilda_is_dead(quick):
    play(quick, "retainer add Hilda --loyalty 8", "fight start 2 orcs", "fight join Hilda --hp 5", "fight kill hilda")
    assert roster(quick) == []


def test_the_dead_are_buried_once(quick, hilda_is_dead):
    play(quick, "retainer add Hilda --loyalty 10", "fight hit orc 1", "fight join Hilda")
    assert roster(quick) == ["Hilda"]
    quick.ok("fight kill hilda-b")
    assert roster(quick) == []


def test_the_revived_are_back_on_the_roster(quick, hilda_is_dead):
    assert "Hilda is with the party" in quick.ok("fight heal hilda#1 3").out
    assert pick(quick.one("party"), "name", "loyalty") == ("Hilda", 8)
    quick.ok("undo")
    assert roster(quick) == []


def test_the_revived_do_not_replace_a_namesake(quick, hilda_is_dead):
    ran = play(quick, "retainer add Hilda --loyalty 10", "fight heal hilda#1 3")
    assert "stays off the roster" in ran.err
    quick.ok("fight kill hilda")
    assert quick.one("party")["loyalty"] == 10


@pytest.mark.parametrize("lines", [["end", "start 2 orcs", "join Hilda"], ["start 2 orcs vs Hilda"]])
def test_the_dead_of_one_fight_mean_nothing_in_the_next(quick, hilda_is_dead, lines):
    play(quick, "retainer add Hilda --loyalty 10", *(f"fight {line}" for line in lines))
    assert quick.one("fight check Hilda --roll 2")["score"] == 10
    quick.ok("fight kill Hilda")
    assert roster(quick) == []


def test_a_retainer_who_is_lettered_is_still_the_retainer(quick):
    play(quick, "retainer add Wolf --loyalty 8", "fight start 2 wolves", "fight join Wolf")
    assert "in the fight already" in quick.fails("fight join Wolf")
    quick.ok("fight kill wolf#1")
    assert roster(quick) == ["Wolf"]
    quick.ok("fight kill wolf-b")
    assert roster(quick) == []


@pytest.mark.parametrize(("option", "score"), [("", 4), ("--score 2", 2)])
def test_a_retainers_morale_follows_the_roster_unless_one_was_given(quick, option, score):
    play(quick, "retainer add Hilda --loyalty 1 -r acks", "fight start 2 orcs -r acks", f"fight join Hilda {option}")
    play(quick, "fight", "retainer adjust Hilda +3")
    assert quick.rows("fight")[1]["score"] == score
    assert quick.one("fight check Hilda --roll 7")["score"] == score


def test_a_prisoner_keeps_the_wounds_of_a_later_fight(quick):
    play(quick, "fight start ogre --hp 19", "fight hit 10 --roll 2", "fight surrender", "fight end")
    play(quick, "fight start 2 orcs", "fight join ogre prisoner", "fight hit ogre prisoner 5 --roll 2", "fight end")
    assert pick(quick.one("party"), "hp", "hp_max") == (4, 19)


@pytest.mark.parametrize(("option", "left"), [("", 6), ("--hp 2", 2)])
def test_a_retainer_joins_with_the_hit_points_of_the_roster(quick, option, left):
    play(quick, "retainer add Hilda --loyalty 8 --hp 6", "fight start 2 orcs", f"fight join Hilda {option}")
    assert pick(quick.rows("fight")[1], "hp", "hp_max") == (left, 6)


def own_monster(title):
    write("own.yaml", f'- {{name: "{title}", morale: 11, hp: 13}}\n')


@pytest.mark.parametrize(
    ("title", "typed"),
    [
        ("Orc, 1st-Level Warrior", "orcs"),
        ("Orc, 1st-Level Warrior", "orc warriors"),
        ("Orc, 9th-Level Fighter", "orc fighters"),
        ("Snarl, Lesser", "snarls"),
        ("Snarl [elite]", "snarls"),
    ],
)
def test_an_own_monster_goes_by_the_head_of_its_title(quick, title, typed):
    own_monster(title)
    quick.ok(f"fight start 6 {typed} -f own.yaml")
    assert pick(quick.one("fight"), "name", "count", "score") == (title, 6, 11)


@pytest.mark.parametrize("title", ["Orc, Black", "Orc, 9th-Level Fighter"])
def test_a_special_variety_is_mentioned_and_does_not_replace_the_ordinary_monster(quick, title):
    own_monster(title)
    assert title in " ".join(quick.ok("fight start 6 orcs -f own.yaml").err.split())
    assert quick.one("fight")["name"] == "Orc"


def test_a_giant_rat_is_no_variety_of_rat(quick):
    own_monster("Rat, Giant")
    ran = quick.ok("check rat -f own.yaml --format json")
    assert (ran.rows[0]["score"], ran.err) == (5, "")


def test_a_character_who_leads_is_in_the_fight_once(quick, party):
    quick.ok("fight start 2 orcs vs Hilda --leader 'retainer Hilda'")
    assert [row["name"] for row in quick.rows("fight")] == ["Orc", "Hilda"]
    assert "in the fight already" in quick.fails("fight join 2 goblins --leader Hilda")
