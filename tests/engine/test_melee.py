"""Chainmail's morale after a round of melee."""

from fractions import Fraction

import pytest

from morale_cli.dice import Roller
from morale_cli.engine.melee import Troops, after_melee
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.catalog import Catalog


@pytest.fixture
def fight(home):
    def fight(first, second, die=1, ruleset="chainmail"):
        sides = [Troops(*troops) for troops in first], [Troops(*troops) for troops in second]
        return after_melee(Catalog(home).named(ruleset), sides, Roller([die]))

    return fight


def test_the_worked_example(fight):
    result = fight([("heavy horse", 10, 2)], [("heavy-foot", 20, 8)], die=3)
    assert (result.totals, result.doubled, result.gap, result.lower) == ((90, 64), True, 52, 1)
    assert (result.throw.total, result.outcome, result.text) == (3, "back-one", "falls back one move, in order")
    sixth = Fraction(1, 6)
    assert result.odds == {"back-half": sixth, "back-one": 2 * sixth, "retreats": 2 * sixth, "routs": sixth}
    assert list(result.odds) == ["back-half", "back-one", "retreats", "routs"]
    assert result.ruleset.name == "chainmail"
    assert result.sides == ((Troops("heavy-horse", 10, 2),), (Troops("heavy-foot", 20, 8),))


def test_the_order_of_the_sides_does_not_matter(fight):
    result = fight([("heavy-foot", 20, 8)], [("heavy-horse", 10, 2)], die=3)
    assert (result.totals, result.gap, result.lower) == ((64, 90), 52, 0)


def test_ratings(fight):
    ratings = {
        "peasants": 3, "Light Foot": 4, "heavy foot": 5, "elite foot": 6, "light horse": 6, "armoured foot": 7,
        "armored foot": 7, "armo": 7, "medium horses": 8, "heavy-horse": 9, "pikes": 9, "knight": 9,
    }  # fmt: skip
    assert {kind: fight([(kind, 1)], [("peasants", 1)]).totals[0] for kind in ratings} == ratings


def test_a_side_of_several_types(fight):
    result = fight([("knights", 5, 1), ("peasants", 16, 6)], [("light-foot", 12, 3)], die=5)
    # The first has 5 more survivors, and 4 × 9 + 10 × 3. The second lost 4 fewer, and has 9 × 4.
    assert (result.totals, result.doubled, result.gap, result.outcome) == ((71, 56), False, 15, "fights-on")


def test_a_side_may_be_wiped_out(fight):
    assert fight([("peasants", 3, 3)], [("knights", 1)], die=2).totals == (0, 16)


def test_with_equal_losses_no_die_is_thrown(fight):
    result = fight([("peasants", 9, 2)], [("peasants", 9, 2)])
    assert (result.throw, result.totals, result.loser, result.odds) == (None, (21, 21), None, {"fights-on": 1})


@pytest.mark.parametrize(
    ("gap", "outcome"),
    [(19, "fights-on"), (20, "back-half"), (39, "back-half"), (40, "back-one"), (59, "back-one"), (60, "retreats"), (79, "retreats"), (80, "routs"), (99, "routs"), (100, "surrenders")],
)  # fmt: skip
def test_bands(fight, gap, outcome):
    result = fight([("light-foot", gap), ("peasants", 5)], [("peasants", gap + 5)])
    assert (result.gap, result.outcome) == (gap, outcome)


@pytest.mark.parametrize(
    ("side", "says"),
    [
        ([], "both sides"),
        ([("heavy", 5)], "could be heavy-foot or heavy-horse"),
        ([("nights", 5)], "did you mean knights"),
        ([("knights", 0)], "from 1 to"),
        ([("knights", 1_000_001)], "from 1 to"),
        ([("knights", 5, 6)], "cannot lose 6"),
        ([("knights", 5, -1)], "cannot lose -1"),
    ],
)
def test_bad_troops_are_refused(fight, side, says):
    with pytest.raises(UsageError, match=says):
        fight(side, [("peasants", 5, 5)])


def test_a_ruleset_without_the_rule_says_so(fight):
    with pytest.raises(MoraleError, match="bx has no rule for morale after a melee"):
        fight([("knights", 5)], [("peasants", 5)], ruleset="bx")
