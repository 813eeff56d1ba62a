"""The tables and triggers of each bundled ruleset, from its rules."""

from fractions import Fraction
from itertools import groupby

import pytest

from morale_cli.bestiary.model import Monster
from morale_cli.dice import Roller
from morale_cli.engine import named_rolls, rolls, social
from morale_cli.engine.rule_listing import rules_of
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, Choice
from morale_cli.errors import MoraleError
from morale_cli.rules.catalog import Catalog
from morale_cli.rules.model import band_of, step


@pytest.fixture
def catalog(home):
    return Catalog(home / "rulesets")


def table(rule, score=None, situation=None, mod=0):
    """Write a roll's outcomes as `band:highest total`, from low totals to high."""
    choices = (Choice(situation),) if situation else ()
    setup = rolls.prepare(rule, None if score is None else Score(score), choices, (Addend("mod", mod),))
    runs = groupby(setup.chart.outcomes, key=setup.chart.outcomes.get)
    return " ".join(f"{band}:{max(totals)}" for band, totals in runs)


@pytest.mark.parametrize(
    ("ruleset", "section", "situation", "expected"),
    [
        ("bx", "reaction", None, "attacks:2 hostile:5 uncertain:8 indifferent:11 friendly:12"),
        ("dolmenwood", "reaction", None, "attacks:2 hostile:5 uncertain:8 indifferent:11 friendly:12"),
        ("dying-sun", "reaction", None, "extremely-negative:2 negative:5 neutral:8 positive:11 extremely-positive:12"),
        ("adnd1e", "reaction", None, "attacks:5 hostile:25 leans-negative:45 neutral:55 leans-positive:75 friendly:95 enthusiastic:100"),
        ("adnd2e", "reaction", "party-friendly", "friendly:7 indifferent:11 cautious:15 threatening:18 hostile:20"),
        ("adnd2e", "reaction", "party-indifferent", "friendly:6 indifferent:11 cautious:14 threatening:18 hostile:20"),
        ("adnd2e", "reaction", "party-threatening", "friendly:3 cautious:9 threatening:15 hostile:20"),
        ("adnd2e", "reaction", "party-hostile", "flight:5 cautious:8 threatening:12 hostile:20"),
        ("bfrpg", "reaction", None, "attacks:2 unfavourable:7 favourable:11 very-favourable:12"),
        ("acks", "reaction", None, "hostile:2 unfriendly:5 neutral:8 indifferent:11 friendly:12"),
        ("shadowdark", "reaction", None, "hostile:6 suspicious:8 neutral:9 curious:11 friendly:12"),
        ("cairn", "reaction", None, "hostile:2 wary:5 curious:8 kind:11 helpful:12"),
        ("mork-borg", "reaction", None, "kill:3 angered:6 indifferent:8 almost-friendly:10 helpful:12"),
        ("5e-2024", "reaction", None, "hostile:4 indifferent:8 friendly:12"),
        ("5e-2024", "reaction", "predator", "hostile:4 indifferent:6"),
        ("5e-2024", "reaction", "traveller", "hostile:4 indifferent:8 friendly:9"),
        ("5e-2024", "reaction", "kindly", "indifferent:8 friendly:12"),
        ("wwn", "reaction", None, "worst:2 worse:5 usual:8 better:11 best:12"),
        ("mausritter", "reaction", None, "hostile:2 unfriendly:5 unsure:8 talkative:11 helpful:12"),
        ("bx", "hiring", None, "ill-will:2 refuses:5 roll-again:8 accepts:11 eager:12"),
        ("dying-sun", "hiring", None, "insulted:2 refuses:5 wants-more:8 accepts:11 eager:12"),
        ("acks", "hiring", None, "ill-will:2 refuses:5 wants-more:8 accepts:11 eager:12"),
        ("bfrpg", "hiring", None, "ill-will:2 refuses:5 wants-more:8 accepts:11 eager:12"),
        ("acks", "loyalty", None, "enemy:2 resigns:5 grudging:8 stays:11 devoted:12"),
        ("acks", "morale", None, "retreats:2 withdraws:5 fights-on:8 pursues:11 no-more-checks:12"),
        ("dying-sun", "morale", None, "routs:2 flees:5 holds:8 presses-on:11 no-more-checks:12"),
    ],
)  # fmt: skip
def test_bands(catalog, ruleset, section, situation, expected):
    assert table(getattr(catalog.named(ruleset), section), situation=situation) == expected


BX_CHARISMA = [-2, -1, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2]
WIDE_CHARISMA = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("ruleset", "section", "from_3_up"),
    [
        ("bx", "reaction", BX_CHARISMA),
        ("bx", "hiring", BX_CHARISMA),
        ("dying-sun", "reaction", BX_CHARISMA),
        ("dying-sun", "hiring", BX_CHARISMA),
        ("adnd2e", "reaction", BX_CHARISMA),
        ("acks", "reaction", WIDE_CHARISMA),
        ("acks", "hiring", WIDE_CHARISMA),
        ("bfrpg", "reaction", WIDE_CHARISMA),
        ("bfrpg", "hiring", WIDE_CHARISMA),
        ("shadowdark", "reaction", [-4, -3, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4]),
        ("wwn", "reaction", [-2, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2]),
        ("adnd1e", "reaction", [-25, -20, -15, -10, -5, 0, 0, 0, 0, 0, 5, 10, 15, 25, 30, 35, 40]),
        ("cairn", "reaction", [None] * 16),
        ("mausritter", "reaction", [None] * 16),
        ("mork-borg", "reaction", [None] * 16),
        ("5e-2024", "reaction", [None] * 16),
    ],
)
def test_charisma(catalog, ruleset, section, from_3_up):
    rule = getattr(catalog.named(ruleset), section)
    addends = [social.charisma(rule, cha, catalog)[0] for cha in range(3, 3 + len(from_3_up))]
    assert [addend.value for addend in addends] == from_3_up
    assert all("Charisma" in addend.label for addend in addends)


@pytest.mark.parametrize(
    ("ruleset", "loyalty", "most", "is_morale"),
    [
        ("bx", [7 + n for n in WIDE_CHARISMA], [4 + n for n in WIDE_CHARISMA], False),
        ("bfrpg", [7 + n for n in WIDE_CHARISMA], [4 + n for n in WIDE_CHARISMA], True),
        ("acks", WIDE_CHARISMA, [4 + n for n in WIDE_CHARISMA], True),
        ("adnd1e", [50 + n for n in (-30, -25, -20, -15, -10, -5, 0, 0, 0, 0, 0, 5, 15, 20, 30, 40, 50)], [1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8, 10, 15, 20], False),
    ],
)  # fmt: skip
def test_retainers_by_charisma(catalog, ruleset, loyalty, most, is_morale):
    rule = catalog.named(ruleset).loyalty
    scores = range(3, 3 + len(loyalty))
    assert [social.by_charisma(rule.start, cha) for cha in scores] == loyalty
    assert [social.by_charisma(rule.most, cha) for cha in scores] == most
    assert rule.is_morale == is_morale
    for outside in (scores[0] - 1, scores[-1] + 1):
        with pytest.raises(MoraleError, match=f"3 to {scores[-1]}"):
            social.by_charisma(rule.start, outside)


def test_loyalty_checks(catalog):
    assert table(catalog.named("bx").loyalty, 7) == table(catalog.named("bfrpg").loyalty, 7) == "holds:7 breaks:12"
    assert table(catalog.named("adnd1e").loyalty, 55) == "holds:55 breaks:100"
    acks = catalog.named("acks").loyalty
    assert table(acks, 2) == "resigns:3 grudging:6 stays:9 devoted:12"
    effects = {id: (band.holds, band.leaves, band.next_time, band.loyalty) for id, band in acks.bands.items()}
    assert effects == {
        "enemy": (False, True, 0, 0),
        "resigns": (False, True, 0, 0),
        "grudging": (True, False, -1, 0),
        "stays": (True, False, 0, 0),
        "devoted": (True, False, 0, 2),
    }
    assert (acks.situations["pay"].min, acks.situations["pay"].max) == (-2, 2)


@pytest.mark.parametrize(("mod", "accepted"), [(-2, "1/8"), (-1, "2/7"), (0, "1/2"), (1, "5/7"), (2, "7/8")])
def test_a_bx_offer_in_the_end(catalog, mod, accepted):
    bx = catalog.named("bx")
    setup = rolls.prepare(bx.hiring, None, (Choice("offer", mod),))
    offer = social.offer("Bob", bx, bx, setup, Roller([7 - mod, 7 - mod, 12]))
    assert [(roll.name, roll.ruleset, roll.lender) for roll in offer.rolls] == [("Bob", bx, bx)] * 3
    assert offer.p_hire == Fraction(accepted)
    assert not offer.rolls[-1].band.again


def test_every_hiring_and_loyalty_rule_has_the_usual_situations(catalog):
    for ruleset in map(catalog.named, catalog.names()):
        if hiring := ruleset.hiring:
            assert {"offer", "bad-name"} <= set(hiring.situations)
            assert ("ill-will" in hiring.situations) == any(band.ill_will for band in hiring.bands.values())
        if ruleset.loyalty:
            occasions = {id for id, one in ruleset.loyalty.situations.items() if "occasion" in one.groups}
            assert occasions == ({"calamity", "level"} if ruleset.name == "acks" else {"peril", "after-adventure"})


@pytest.mark.parametrize(("roll", "mod", "short"), [(6, 0, 5), (6, 2, 3), (11, 1, 0), (12, -5, 0)])
def test_dying_sun_shortfall(catalog, roll, mod, short):
    ruleset = catalog.named("dying-sun")
    setup = rolls.prepare(ruleset.morale, Score(mod))
    assert rolls.make_roll("Imp", ruleset, setup, Roller([roll])).shortfall == short


def triggers(ruleset):
    """Write each trigger that calls for a check, as its event, its share and whom it is for."""
    found = set()
    for id, trigger in ruleset.morale.triggers.items():
        if trigger.event == "called":
            words = [id, "lasts" if trigger.lasts else "once"]
        else:
            words = [trigger.event, str(trigger.share or ""), trigger.who.replace("any", "")]
        if trigger.checks:
            found.add(":".join(filter(None, words)))
    return found


@pytest.mark.parametrize(
    ("ruleset", "passes", "expected"),
    [
        ("bx", 2, "death:group loss:1/2:group wound:lone loss:3/4:lone"),
        ("dolmenwood", 2, "death:group loss:1/2:group wound:lone loss:3/4:lone"),
        ("d20", None, "wound loss:1/2 leader-down leader-killed"),
        ("training", None, "start loss:1/4 loss:1/2 loss:3/4"),
        ("dying-sun", None, "casualty loss:1/2"),
        ("adnd1e", None, "superior-force:lasts loss:1/4 loss:1/2 leader-down leader-killed"),
        ("adnd2e", None, "loss:1/4 loss:1/2 each-death:1/2:group leader-down surprised:once superior-force:lasts ally-killed-by-magic:once cannot-harm:lasts surrounded:lasts cover-retreat:once use-up-item:once offered-surrender:once"),
        ("5e", None, "surprised:once cannot-harm:lasts loss:1/2:single loss:1/2:group leader-down"),
        ("5e-2024", None, "before-the-fight:once loss:1/2"),
        ("bfrpg", None, "start loss:1/2"),
        ("acks", None, "death:group loss:1/2"),
        ("shadowdark", None, "loss:1/2"),
        ("cairn", None, "casualty:group loss:1/2:group loss:1:lone"),
        ("mork-borg", None, "leader-killed loss:1/2:group loss:2/3:lone"),
        ("dcc", None, "death:group loss:1/2"),
        ("wwn", None, "casualty:group civilian-threatened:once losing:lasts terrifying-foe:lasts"),
        ("knave", None, "loss:1/2 leader-down"),
        ("mausritter", None, "casualty:group outmatched:lasts critical-damage:once"),
    ],
)  # fmt: skip
def test_triggers(catalog, ruleset, passes, expected):
    assert triggers(catalog.named(ruleset)) == set(expected.split())
    assert catalog.named(ruleset).morale.passes == passes


def test_the_pool(catalog):
    pool = catalog.named("pool").pool
    assert [step(pool.base, cha) for cha in (1, 6, 7, 14, 15, 20, 21, 26, 27, 40)] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert [step(pool.level, level) for level in (1, 10, 11, 20, 21)] == [0, 0, 1, 1, 2]
    assert [band_of(pool.terror, n) for n in (1, 0, -1, -2)] == ["scared", "frightened", "frightened", "panicked"]
    assert [band_of(pool.dread, n) for n in (1, 0, -1, -2)] == ["shaken", "unnerved", "unnerved", "cowering"]
    assert (pool.halfling, pool.check_adds, pool.tide_bonus, pool.check_below) == (1, "bravery", 5, 0)
    assert table(pool.check, 10, mod=-5) == "breaks:14 holds:20"


@pytest.mark.parametrize(
    ("situation", "expected", "rolled"),
    [
        (None, "rallies:6", True),
        ("attacked", "rallies:2 runs-on:6", True),
        ("second-turn", "runs-on:2 rallies:6", True),
        ("third-turn", "runs-on:5 rallies:6", True),
        ("fourth-turn", "removed:6", False),
    ],
)
def test_chainmail_rally(catalog, situation, expected, rolled):
    chainmail = catalog.named("chainmail")
    rally = chainmail.rolls["rally"]
    assert table(rally, situation=situation) == expected
    setup = named_rolls.set_up(rally, Monster("Pikes"), choices=(Choice(situation),) if situation else ())
    result = rolls.make_roll("Pikes", chainmail, setup, Roller(seed=1))
    assert (result.throw is not None) == rolled
    assert result.band.holds == (result.outcome == "rallies")
    assert result.band.removed == (situation == "fourth-turn")


def test_a_fight_rallies_by_that_table(quick):
    quick.ok("fight start 12 militia -r chainmail --score light-foot")
    quick.ok("fight event charge-heavy --roll 3")
    assert "does not rally" in quick.ok("fight rally -s third-turn --roll 5").out
    assert "removed" in quick.ok("fight rally -s fourth-turn").out
    assert "cannot rally" in quick.fails("fight rally")


def test_a_modifier_helps_a_unit_that_rallies_on_low_rolls(catalog):
    assert table(catalog.named("chainmail").rolls["rally"], situation="attacked", mod=1) == "rallies:3 runs-on:6"


def test_wwn_instinct(catalog):
    instinct = catalog.named("wwn").rolls["instinct"]
    bandit = Monster("Bandit", {"instinct": "4"})
    assert named_rolls.set_up(instinct, bandit).chart.totals("blunders") == [1, 2, 3, 4]
    assert named_rolls.set_up(instinct, bandit, Score(2)).chart.totals("blunders") == [1, 2]
    assert named_rolls.set_up(instinct, bandit, extra=(Addend("mod", 1),)).chart.totals("blunders") == [1, 2, 3]
    with pytest.raises(MoraleError, match="Goblin: instinct: it has none"):
        named_rolls.set_up(instinct, Monster("Goblin"))


@pytest.mark.parametrize(
    ("ruleset", "part", "id", "standing"),
    [
        ("bx", "morale", "losing", "published"),
        ("bx", "morale", "kills-without-losses", "second-hand"),
        ("bx", "morale", "first-blood", "ruling"),
        ("d20", "morale", "own-list", "ruling"),
        ("training", "morale", "ties", "ruling"),
        ("dying-sun", "reaction", "neutral", "ruling"),
        ("adnd1e", "morale", "mindless", "second-hand"),
        ("adnd1e", "reaction", "charisma", "second-hand"),
        ("adnd2e", "morale", "hated-enemy", "published"),
        ("adnd2e", "morale", "ranks", "published"),
        ("adnd2e", "morale", "grades", "ruling"),
        ("adnd2e", "morale", "further-death", "second-hand"),
        ("adnd2e", "reaction", "cautious", "published"),
        ("chainmail", "morale", "flank", "second-hand"),
        ("chainmail", "rally", "attacked", "published"),
        ("chainmail", "melee", "back-one", "published"),
        ("bfrpg", "morale", "losing", "ruling"),
        ("5e-2024", "morale", "fearless", "ruling"),
        ("wwn", "reaction", "charisma", "ruling"),
        ("wwn", "instinct", "blunders", "published"),
        ("pool", "pool", "unnerved", "published"),
    ],
)
def test_standings(catalog, ruleset, part, id, standing):
    found = {rule.standing for rule in rules_of(catalog.named(ruleset)) if (rule.part, rule.id) == (part, id)}
    assert found == {standing}


@pytest.mark.parametrize("ruleset", ["shadowdark", "dcc", "dolmenwood"])
def test_nothing_second_hand_is_shown_as_published(catalog, ruleset):
    assert {rule.standing for rule in rules_of(catalog.named(ruleset))} <= {"second-hand", "ruling"}
