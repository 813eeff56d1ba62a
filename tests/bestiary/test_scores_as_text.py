"""Reading and writing scores: conditional ones, those of house formulas, and what is said of a bad one."""

import pytest
import yaml
from conftest import write

from morale_cli.bestiary.model import Monster
from morale_cli.engine import checks, scales, scoring, stated_scores
from morale_cli.engine.audit import audit
from morale_cli.engine.rescoring import rescored
from morale_cli.engine.situations import Choice
from morale_cli.errors import Fault, MoraleError
from morale_cli.rules.catalog import Catalog


@pytest.fixture
def catalog(home):
    return Catalog(home / "rulesets")


def monster(text):
    fields = yaml.load(f"{{{text}}}", yaml.BaseLoader)
    return Monster("Imp", fields, system=fields.get("system"), entry={"name": "Imp", **fields})


@pytest.mark.parametrize(
    ("text", "target", "morale"),
    [
        ("morale: '7 (9 with king, 12)'", "d20", {"bx": "7 (9 with king, 12)", "d20": "+1 (+6 with king, never checks)"}),
        ("morale: 7 (15 at home)", "adnd2e", {"bx": "7 (15 at home)", "adnd2e": "11"}),
        ("morale: 7", "acks", {"bx": "7", "acks": "-1"}),
        ("morale: 8", "acks", {"bx": "8", "acks": "+0"}),
        ("morale: 12", "acks", {"bx": "12", "acks": "+4"}),
        ("morale: 2", "acks", {"bx": "2", "acks": "-6"}),
        ("morale: 7, hit_dice: 2", "adnd1e", {"bx": "7", "adnd1e": "55%"}),
        ("morale: varies, hit_dice: 2", "adnd1e", {"bx": "varies", "adnd1e": "55%"}),
        ("morale: veteran", "bx", {"training": "veteran", "bx": "10"}),
        ("system: knave, morale: 8", "bx", {"knave": "8", "bx": "8"}),
        ("morale: {bx: 7, d20: '+9'}", "d20", {"bx": "7", "d20": "+9"}),
        ("morale: {bx: 7, d20: null}", "d20", {"bx": "7", "d20": "+1"}),
        ("wil: 8", "cairn", {"cairn": "8"}),
    ],
)  # fmt: skip
def test_a_score_is_added_to_those_that_a_monster_has(catalog, text, target, morale):
    entry = rescored(monster(text), catalog.named(target), catalog.named("bx"), catalog).entry
    assert entry == {**monster(text).entry, "morale": morale}


def test_the_new_morale_takes_the_place_of_the_old(catalog):
    before = Monster("Imp", {"morale": "7"}, entry={"Name": "Imp", "Morale": "7", "AC": "5"})
    assert list(rescored(before, catalog.named("d20"), catalog.named("bx"), catalog).entry) == ["Name", "morale", "AC"]


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("morale: 7, hit_dice: 2", []),
        ("morale: 7, hit_dice: lots, hp: -3", ["hit_dice", "hp"]),
        ("morale: 7 (15 at home)", ["morale"]),
        ("morale: {bx: 7, d20: 99}", ["morale"]),
        ("morale: {bx: 7, nonesuch: 7}", ["morale"]),
        ("morale: 7, type: kaiju, size: huge, cha: 3", ["type"]),
        ("hp: 3", ["morale"]),
    ],
)
def test_an_audit_finds_every_fault_once(catalog, text, faults):
    found = audit(monster(text), catalog.named("bx"), catalog)
    assert [(fault.name, fault.field) for fault in found] == [("Imp", field) for field in faults]


def test_an_audit_passes_on_an_entry_that_could_not_be_read(catalog):
    fault = Fault("imps.yaml", 3, "it has no name")
    assert audit(fault, catalog.named("bx"), catalog) == [fault]
    assert [str(found) for found in audit(MoraleError("empty"), catalog.named("bx"), catalog)] == ["empty"]


def test_conditional_scores_become_situations(catalog):
    training = catalog.named("training")
    score = stated_scores.given_score("green (veteran with king, 25 at home, 9)", training)
    known = checks.known_situations(training.morale, [score])
    assert (known["with-king"].text, known["score-9"].text) == ("its score is 15", "its score is 9")
    assert "25 is not a training score" in known["at-home"].text
    assert scales.written(training.morale.score, score) == "green (15 with king, 9)"
    setup = checks.set_up(training.morale, checks.Subject(Monster("Imp"), score), (Choice("with-king"),))
    assert (setup.score.value, setup.score.rank) == (15, "veteran")


@pytest.mark.parametrize(
    ("text", "expected"),
    [("never checks", (12, "never-checks")), ("never fights", (2, "never-fights")), ("fearless", (12, "never-checks"))],
)
def test_words_for_making_no_roll(catalog, text, expected):
    score = stated_scores.given_score(text, catalog.named("bx"))
    assert (score.value, score.fixed) == expected


@pytest.mark.parametrize(
    ("text", "says"),
    [("?", "'.' is not a score; use 2 to 12, militia, barbarians or trained"), ("milita", "'milita' is no rank in bx; did you mean militia")],
)  # fmt: skip
def test_a_bad_score_says_what_would_work(catalog, text, says):
    with pytest.raises(MoraleError, match=says):
        stated_scores.given_score(text, catalog.named("bx"))


def test_a_house_rules_own_score_comes_first(catalog):
    house = catalog.get(str(write("grim.yaml", "extends: bx")))
    for text in ("morale: {bx: 7, grim: 5}", "morale: {grim: 5, bx: 7}", "morale: {d20: '+1', bx: 5}"):
        score = scoring.score_of(monster(text), house, catalog, in_use=catalog.named("d20"))
        assert (score.value, score.origin) == (5, "own")


def test_the_ends_of_a_number_to_reach(catalog):
    house = catalog.get(
        str(write("mine.yaml", "extends: chainmail\nmorale: {score: {never-checks: 3, never-fights: 11}}"))
    )
    fixed = [stated_scores.given_score(text, house).fixed for text in ("2", "3", "4", "10", "11", "12")]
    assert fixed == ["never-checks", "never-checks", None, None, "never-fights", "never-fights"]


def test_a_house_formula(catalog):
    formula = "{size: {field: size, table: {small: 1, huge: 4}}, grit: {field: grit, otherwise: {field: level, steps: {1: 3, 5: 8}}}}"
    house = catalog.get(str(write("mine.yaml", f"extends: bx\nmorale: {{score: {{formula: {formula}}}}}")))

    def score(text):
        found = scoring.score_of(monster(text), house, catalog)
        return found.fixed or found.value

    # Each differs from the one before in one field, so nothing that is remembered may be used again.
    monsters = [
        "type: Small fey, level: 4",
        "type: Small fey, level: 5",
        "type: Huge fey, level: 5",
        "type: Huge fey, level: 5, grit: 1",
    ]
    assert [score(text) for text in monsters] == [4, 9, "never-checks", 5]
    with pytest.raises(MoraleError, match="Imp: grit: 'much' is not a number"):
        score("size: small, grit: much")
