"""What the keys of a situation or an exemption do to a roll, in a ruleset that is made for the purpose."""

import pytest
import yaml
from conftest import write

from morale_cli import dice
from morale_cli.bestiary.model import Monster
from morale_cli.engine import checks, named_rolls, rolls, scoring, situations, social, stated_scores
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.catalog import Catalog


@pytest.fixture
def house(home):
    def house(text):
        catalog = Catalog(home)
        return catalog.validate(str(write("house.yaml", text))), catalog

    return house


def chosen(rule, typed):
    return tuple(situations.choose(word, situations.offered(rule)) for word in typed.split())


@pytest.fixture
def check(house):
    def check(rules, fields, typed=""):
        """Set up a morale check under house rules, for a monster that is written as the inside of a YAML mapping."""
        ruleset, catalog = house(rules)
        monster = Monster("Imp", yaml.load(f"{{{fields}}}", yaml.BaseLoader))
        who = checks.Subject(monster, scoring.score_of(monster, ruleset, catalog))
        known = checks.known_situations(ruleset.morale, [who.score])
        return checks.set_up(ruleset.morale, who, tuple(situations.choose(word, known) for word in typed.split()))

    return check


@pytest.mark.parametrize(
    ("rules", "fields", "typed", "score", "modifier", "working"),
    [
        ("extends: bx", "morale: 7", "kills winning losing one-sided", 7, 0, "kills-without-losses +2, losing −1, one-sided-magic −1"),
        ("extends: bx", "morale: 7", "elite fanatic losing", 10, -1, "elite +1, fanatic +2, losing −1"),
        ("extends: bx", "morale: 11", "fanatic losing", 12, 0, "fanatic +2"),
        ("extends: bx", "morale: 2", "elite losing", 3, -1, "elite +1, losing −1"),
        ("extends: bx", "int: none", "elite losing", None, 0, ""),
        ("extends: bx\nmorale: {cap: 1}", "morale: 7", "losing one-sided", 7, -1, "losing −1, one-sided-magic −1, capped at −1"),
        ("extends: training", "morale: 12", "archery=2 archery=2 huge", 12, -5, "archery=4 −4, huge-artillery −3, missiles capped at −5"),
        ("extends: training", "morale: 12", "ferocious=2 ferocious", 12, 2, "ferocious +2"),
        ("extends: chainmail", "morale: knights", "charge-heavy", 5, 0, "charge-heavy makes it 5"),
        ("extends: chainmail", "morale: {chainmail: 7}", "charge-heavy", 9, 0, "charge-heavy −2"),
        ("extends: chainmail", "morale: {chainmail: 12}", "charge-heavy", 14, 0, "charge-heavy −2"),
        ("extends: bx\nmorale: {situations: {drill: {value: 1, takes: count, to-score: true}}}", "morale: 5", "drill=3", 8, 0, "drill=3 +3"),
        ("extends: knave\nmorale: {groups: {g: {keep: worst}}, situations: {a: {value: -1, takes: count, groups: [g]}, b: {value: -2, groups: [g]}}}", "morale: 7", "b a=3", 7, -3, "a=3 −3"),
        ("extends: d20", "morale: +1, noncombatant: yes", "noncombatant", 1, -4, "noncombatant −4"),
    ],
)  # fmt: skip
def test_the_working(check, rules, fields, typed, score, modifier, working):
    setup = check(rules, fields, typed)
    assert (setup.score.value, setup.modifier, ", ".join(map(str, setup.parts))) == (score, modifier, working)


CAPTAIN = "morale: {situations: {captain: {takes: level, max: 20, stands-in: score, when-higher: true}}}"


@pytest.mark.parametrize(
    ("rules", "fields", "typed", "value", "fixed", "note"),
    [
        (f"extends: bx\n{CAPTAIN}", "morale: 7", "captain=8", 8, None, "captain=8"),
        (f"extends: bx\n{CAPTAIN}", "morale: 7", "captain=7", 7, None, ""),
        (f"extends: bx\n{CAPTAIN}", "morale: 7", "captain=6", 7, None, ""),
        (f"extends: bx\n{CAPTAIN}", "morale: 7", "captain=15", 12, "never-checks", "captain=15"),
        (f"extends: bx\n{CAPTAIN}", "morale: 2", "captain=9", 2, "never-fights", ""),
        (f"extends: bx\n{CAPTAIN}", "morale: 7 (8 at home)", "at-home captain=9", 9, None, "at-home, captain=9"),
        (f"extends: chainmail\n{CAPTAIN}", "morale: peasants", "captain=5", 5, None, "captain=5"),
        (f"extends: chainmail\n{CAPTAIN}", "morale: peasants", "captain=9", 8, None, ""),
        ("extends: 5e", "wis_save: 3", "leader-save=1", 1, None, "leader-save=1"),
        ("extends: d20", "morale: +1", "leader-cha=14", 3, None, "leader-cha=14, its own taken as 10"),
        ("extends: d20", "morale: +1, cha: 6", "leader-cha=14", 5, None, "leader-cha=14"),
        ("extends: bx", "morale: 7 (12 in melee)", "in-melee", 12, "never-checks", "in-melee"),
    ],
)
def test_a_figure_that_stands_in(check, rules, fields, typed, value, fixed, note):
    stated = check(rules, fields, typed).stated
    assert (stated.value, stated.fixed, stated.note) == (value, fixed, note)


@pytest.mark.parametrize(
    ("rules", "fields", "typed", "says"),
    [
        ("extends: d20\nmorale: {situations: {leader-cha: {assumed: null}}}", "morale: +1", "leader-cha=14", "Imp: cha: leader-cha needs the monster's own"),
        ("extends: bx", "morale: '7 (8 at home, 9 with king)'", "at-home with-king", "Imp: morale: choose one of at-home and with-king"),
        ("extends: bx", "morale: 7 (15 at home)", "at-home", "Imp: morale: 15 is not a house score"),
        ("extends: training", "morale: 7", "hunt siege", "choose one of hunt or siege"),
        ("extends: training", "morale: 7", "interrogation=2", "the hit points of Imp are not known"),
        ("extends: training", "morale: 7", "ferocious=3", "ferocious=N takes a whole number from 1 to 2"),
        ("extends: training", "morale: 7", "ferocious=0", "ferocious=N takes a whole number from 1 to 2"),
        ("extends: training", "morale: 7", "flanked=2", "flanked takes no number"),
        ("extends: training", "morale: 7", "artillery", "could be large-artillery or huge-artillery"),
        ("extends: training", "morale: 7", "flankde", "no situation 'flankde' here; did you mean flanked"),
        ("extends: training", "morale: 7", "=2", "no situation '' here"),
        ("extends: 5e", "wis: 7", "leader-save", "leader-save=N takes a whole number from −15 to 30"),
    ],
)  # fmt: skip
def test_errors(check, rules, fields, typed, says):
    with pytest.raises(MoraleError, match=says):
        check(rules, fields, typed)


@pytest.mark.parametrize(
    ("base", "score", "typed", "p_hold"),
    [
        ("5e", "wis_save: -1", "lucky", "3/4"),
        ("5e", "wis_save: -1", "cursed", "1/4"),
        ("5e", "wis_save: -1", "lucky cursed", "1/2"),
        ("mausritter", "wil: 10", "lucky", "3/4"),
        ("mausritter", "wil: 10", "cursed", "1/4"),
        ("cairn", "wil: 20", "small-die", "1"),
        ("cairn", "wil: 0", "small-die", "1/12"),
    ],
)
def test_other_ways_to_roll(check, base, score, typed, p_hold):
    others = "{lucky: {twice: best}, cursed: {twice: worst}, small-die: {dice: d12}}"
    assert str(check(f"extends: {base}\nmorale: {{situations: {others}}}", score, typed).chart.p_hold) == p_hold


EXEMPT = """
extends: bx
morale:
  exempt:
    undead: {when: {type: [undead]}, unless: [losing], text: no fear}
    giants: {when: {type: [giant]}, during: [winning], text: sure of it}
    drilled: {when: {rank: [trained]}, text: drilled}
"""


@pytest.mark.parametrize(
    ("fields", "typed", "reason"),
    [
        ("morale: 7, type: undead", "", "no fear"),
        ("morale: 7, type: undead", "losing", None),
        ("morale: 7, type: giant", "", None),
        ("morale: 7, type: giant", "winning", "sure of it"),
        ("morale: 7, type: fey", "winning", None),
        ("morale: trained", "", "drilled"),
        ("morale: 7, type: [odd]", "", None),
    ],
)
def test_exemptions_that_depend_on_a_rank_or_a_situation(check, fields, typed, reason):
    setup = check(EXEMPT, fields, typed)
    if reason:
        assert (setup.exempt, setup.score.origin, setup.score.basis) == ("never checks", "exemption", reason)
    else:
        assert (setup.exempt, setup.score.value) == (None, 7)


def test_to_score_and_exempt_outside_the_morale_check(house):
    section = "{cap: 1, situations: {kin: {value: 3, to-score: true}, oath: {}}, exempt: {oath: {during: [oath], text: sworn}}}"
    ruleset, _ = house(f"extends: bx\nloyalty: {section}\nreaction: {section}")
    mod = (Addend("mod", 2),)
    loyalty = rolls.prepare(ruleset.loyalty, Score(5), chosen(ruleset.loyalty, "kin"), mod)
    assert (loyalty.stated.value, loyalty.score.value, loyalty.modifier) == (5, 8, 1)
    assert rolls.prepare(ruleset.reaction, None, chosen(ruleset.reaction, "kin"), mod).modifier == 4

    def sworn(rule, score):
        result = rolls.make_roll("Tam", ruleset, rolls.prepare(rule, score, chosen(rule, "oath")), dice.Roller())
        return result.throw, result.outcome, result.text, result.setup.score, result.setup.modifier

    assert sworn(ruleset.loyalty, Score(2)) == (None, "holds", "sworn", Score(2), 0)
    assert sworn(ruleset.reaction, None) == (None, None, "makes no roll: sworn", None, 0)


def test_the_mindless_of_another_game_make_no_reaction_roll(quick):
    write("m.yaml", "- {name: Ooze, type: ooze, int: 1, system: 5e}\n- {name: Wolf, type: beast, int: 1, system: 5e}")
    assert [row["exempt"] for row in quick.rows("reaction -f m.yaml -r dying-sun")] == ["it is mindless", None]


@pytest.mark.parametrize(
    ("ruleset", "holds", "outcome"),
    [("acks", True, "fights-on"), ("acks", False, "withdraws"), ("adnd1e", False, "falls-back")],
)
def test_a_decided_check_has_the_mildest_outcome(home, ruleset, holds, outcome):
    rules = Catalog(home).named(ruleset)
    setup = rolls.decided(rules.morale, Score(1), holds=holds, reason="checks no more")
    result = rolls.make_roll("Imp", rules, setup, dice.Roller(), Monster("Imp", source="imps.yaml"), lender=rules)
    assert (result.throw, result.outcome, result.text, setup.chart.p_hold) == (None, outcome, "checks no more", holds)
    assert (result.name, result.ruleset, result.monster.source, result.lender) == ("Imp", rules, "imps.yaml", rules)


def test_a_named_roll(house):
    ruleset, _ = house(
        """
        rolls:
          greed:
            text: It takes a bribe on its greed or less.
            field: greed
            dice: d10
            compare: low
            bands:
              refuses: {max: 0, holds: true, text: refuses}
              haggles: {min: 1, max: 3, holds: true, text: haggles}
              takes-it: {min: 4, text: takes it, wordings: [{when: {type: [dragon]}, text: hoards it}]}
            situations:
              watched: {dice: d20}
              lucky: {twice: best}
              friend: {takes: level, stands-in: score}
            exempt:
              saints: {when: {type: [celestial]}, unless: [watched], text: is above it}
        """
    )
    greed = ruleset.rolls["greed"]

    assert str(rolls.prepare(greed, Score(5), chosen(greed, "lucky")).chart.p_hold) == "24/25"
    assert rolls.prepare(greed, Score(5), chosen(greed, "friend=2")).score.value == 2

    def roll(total, typed="", **fields):
        monster = Monster("Imp", fields)
        setup = named_rolls.set_up(greed, monster, choices=chosen(greed, typed))
        result = rolls.make_roll("Imp", ruleset, setup, dice.Roller([total]), monster)
        return result.outcome, result.text

    assert roll(9, greed="5") == ("takes-it", "takes it")
    assert roll(9, greed="5", type="dragon") == ("takes-it", "hoards it")
    assert roll(9, type="celestial") == ("haggles", "is above it")
    assert roll(15, "watched", greed="15", type="celestial") == ("refuses", "refuses")
    with pytest.raises(MoraleError, match="Imp: greed: 'vast' is not a whole number"):
        roll(9, greed="vast")
    rolls.require_possible([greed], [(20,)])
    with pytest.raises(UsageError, match="21: d10 shows 1 to 10"):
        rolls.require_possible([greed], [(1,), (21,)])


def test_an_offer_that_would_never_end_is_refused(house):
    ruleset, _ = house("extends: bx\nhiring: {dice: d2+5}")
    with pytest.raises(MoraleError, match="almost for ever"):
        social.offer("Bob", ruleset, None, rolls.prepare(ruleset.hiring, None), dice.Roller())


def test_two_throws_are_made_and_the_worse_is_kept(check):
    setup = check("extends: 5e", "wis_save: 0", "overwhelmed")
    throws = [rolls.make_roll("Imp", None, setup, dice.Roller(seed=seed)).throw for seed in range(20)]
    assert all(throw.total <= throw.dropped for throw in throws)


def test_wordings_by_rank_and_second_rolls(house):
    ruleset, _ = house(
        "extends: mork-borg\nmorale: {score: {ranks: {mob: 5}}, bands: {holds: {wordings: [{when: {rank: [mob]}, text: mills about}]}}}"
    )

    def text(score, *totals):
        setup = rolls.prepare(ruleset.morale, stated_scores.given_score(score, ruleset))
        return rolls.make_roll("Imp", ruleset, setup, dice.Roller(totals)).text

    assert [text("mob", 2), text("5", 2), text("5", 9, 4)] == ["mills about", "holds: fights on", "breaks: surrenders"]
    rolls.require_possible([ruleset.morale], [(1,)])
    with pytest.raises(UsageError, match="1: 2d6 shows 2 to 12"):
        rolls.require_possible([ruleset.reaction], [(1,)])


@pytest.mark.parametrize(("fields", "choices"), [({}, ["hurt"]), ({"type": "undead"}, ["hurt", "rotting"])])
def test_wounds_meet_the_triggers_of_a_lone_creature(house, fields, choices):
    ruleset, _ = house(
        """
        extends: knave
        morale:
          score: {ranks: {mob: 5}}
          situations: {hurt: {value: -1}, rotting: {value: -1, offered-when: {type: [undead]}}}
          triggers:
            hurt: {event: loss, at: 1/2, who: lone, when: {rank: [mob]}, text: hurt}
            rotting: {event: wound, when: {type: [undead]}, text: falling apart}
        """
    )
    who = checks.Subject(Monster("Imp", fields), Score(5, rank="mob"), hp=4, max_hp=8)
    assert [choice.id for choice in checks.set_up(ruleset.morale, who).choices] == choices
    assert checks.is_offered(ruleset.morale.situations["rotting"], who) == ("rotting" in choices)
    assert situations.describe(ruleset.morale, "rotting") == "falling apart"
