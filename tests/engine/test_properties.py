"""What must hold for every bundled ruleset, whichever they are. icepool is the oracle for odds."""

import operator
from fractions import Fraction

import icepool
import pytest
import yaml
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

FILES = {path.stem: yaml.safe_load(path.read_text("utf-8")) for path in sorted((ROOT / "rulesets").glob("*.yaml"))}


def overlaid(below, above):
    if not isinstance(below, dict) or not isinstance(above, dict):
        return above
    merged = {**below, **{key: overlaid(below.get(key), value) for key, value in above.items()}}
    return {key: value for key, value in merged.items() if value is not None}


def rules(name):
    return overlaid(rules(FILES[name]["extends"]), FILES[name]) if "extends" in FILES[name] else FILES[name]


CHECKING = [name for name in FILES if "morale" in rules(name)]
REACTING = [name for name in FILES if "reaction" in rules(name)]


def die(rule):
    count, sides = rule["dice"].split("d")
    return int(count or 1) @ icepool.d(int(sides))


def expected_odds(rule, score, modifier):
    """Each band's chance, worked out from the YAML by the rules in `docs/ruleset-keys.md`."""
    modifier = max(-rule.get("cap", 999), min(rule.get("cap", 999), modifier))
    rolled, tie = die(rule), rule.get("ties") == "break"

    def band(total):
        if total in rule.get("naturals", {}):
            return rule["naturals"][total]
        value = {
            "under": score + modifier - total - tie,
            "over": total + score + modifier - rule.get("target", 0) - tie,
            "reach": total + modifier - score - tie,
            "high": total + score + modifier,
            "low": total - score - modifier,
        }[rule["compare"]]
        (found,) = [id for id, b in rule["bands"].items() if b.get("min", value) <= value <= b.get("max", value)]
        return found

    outcomes = rolled.map(band)
    return {id: outcomes.probability(id) for id in rule["bands"]}


def scores(name):
    scale = rules(name)["morale"]["score"]
    fixed = (scale.get("never-fights"), scale.get("never-checks"))
    return st.integers(scale["min"], min(scale["max"], 120)).filter(lambda score: score not in fixed)


def situations(name):
    check = rules(name)["morale"]
    plain = [id for id, s in check.get("situations", {}).items() if "stands-in" not in s and "damage" not in s]
    plain = [id for id in plain if "occasion" not in check["situations"][id].get("groups", ())]
    ids = st.lists(st.sampled_from([*plain, *check["triggers"]]), max_size=4, unique=True)
    return ids.map(lambda chosen: "".join(f" -s {id}" for id in chosen))


def fractions(row):
    return {band: Fraction(chance) for band, chance in row["odds"].items()}


@pytest.mark.parametrize("name", CHECKING)
@settings(max_examples=20)
@given(data=st.data(), modifier=st.integers(-12, 12))
def test_odds_agree_with_icepool(quick, name, data, modifier):
    score, rule = data.draw(scores(name)), rules(name)["morale"]
    row = quick.one(f"check -r {name} --score {score} -m {modifier}")
    expected = expected_odds(rule, score, modifier)
    assert fractions(row) == expected
    assert sum(fractions(row).values()) == 1
    assert Fraction(row["p_hold_exact"]) == sum(p for id, p in expected.items() if rule["bands"][id].get("holds"))


@pytest.mark.parametrize("name", REACTING)
@settings(max_examples=10)
@given(modifier=st.integers(-40, 40))
def test_reaction_odds_agree_with_icepool(quick, name, modifier):
    row = quick.one(f"reaction -r {name} -m {modifier}")
    assert fractions(row) == expected_odds(rules(name)["reaction"], 0, modifier)


@pytest.mark.parametrize("name", CHECKING)
@settings(max_examples=4)
@given(data=st.data(), modifier=st.integers(-4, 4))
def test_each_forced_roll_agrees_with_the_threshold(quick, name, data, modifier):
    line = f"check -r {name} --score {data.draw(scores(name))} -m {modifier}{data.draw(situations(name))}"
    first = quick.one(line)
    breaking = range(first["break_min"], first["break_max"] + 1) if first["break_min"] else ()
    for total in die(rules(name)["morale"]).outcomes():
        assert quick.one(f"{line} --roll {total}")["holds"] == (total not in breaking)


@pytest.mark.parametrize("name", CHECKING)
@settings(max_examples=4)
@given(data=st.data())
def test_the_printed_table_agrees_with_the_verdict(quick, name, data):
    total = data.draw(st.sampled_from(die(rules(name)["morale"]).outcomes()))
    line = f"check -r {name} --score {data.draw(scores(name))} --roll {total}"
    (marked,) = [text.split() for text in quick.ok(line).out.splitlines() if "◀" in text]
    low, _, high = marked[0].partition("–")
    assert int(low) <= total <= int(high or low)
    assert marked[1] == quick.one(line)["outcome"]


@pytest.mark.parametrize("name", CHECKING)
@settings(max_examples=8)
@given(data=st.data())
def test_a_larger_modifier_never_hurts(quick, name, data):
    line = f"check -r {name} --score {data.draw(scores(name))}{data.draw(situations(name))}"
    chances = [quick.one(f"{line} -m {modifier}")["p_hold"] for modifier in (-40, -3, -1, 0, 1, 2, 5, 40)]
    assert all(map(operator.le, chances, chances[1:]))


@pytest.mark.parametrize("save", range(-5, 10))
def test_disadvantage_agrees_with_icepool(quick, save):
    expected = (icepool.lowest(icepool.d20, icepool.d20) + save).probability(">=", 10)
    assert Fraction(quick.one(f"check -r 5e --score {save} -s overwhelmed")["p_hold_exact"]) == expected


@pytest.mark.parametrize("flags", ["--score 7", "--score 0 -r 5e -s overwhelmed"])
def test_the_dice_fall_as_the_odds_say(morale, flags):
    rows = morale.rows(f"check -f - {flags} --seed 5", stdin="- name: x\n" * 4000)
    assert sum(row["holds"] for row in rows) / 4000 == pytest.approx(rows[0]["p_hold"], abs=0.025)


@pytest.mark.parametrize("name", CHECKING)
def test_every_bundled_monster_has_a_score(quick, name):
    ran = quick(f"odds -r {name} -f {ROOT / 'monsters'} --format json")
    unscored = {line.split(": ")[2] for line in ran.err.splitlines()}
    assert unscored <= {"Merchant", "Headless Horseman", "Hiveling"}  # their books give them no morale
    assert len(ran.rows) + len(unscored) == 233 + 3 + 334 + 589 + 330 + 638
