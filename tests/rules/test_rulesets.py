"""House rules, their errors, and the config file."""

import json
import re

import jsonschema
import pytest
import yaml
from conftest import ROOT, pick, write


def test_the_bundled_rulesets_are_valid(morale):
    assert len(morale.rows("rulesets validate")) == len(list((ROOT / "rulesets").glob("*.yaml")))


def test_new_writes_a_file_that_works(morale, home):
    morale.ok("rulesets new grim --extends bx")
    path = home / "rulesets" / "grim.yaml"
    assert pick(morale.one("check goblin -r grim"), "ruleset", "score", "score_from") == ("grim", 7, "own")
    edited = re.sub(r"^# (?=morale:| )", "", path.read_text(), flags=re.MULTILINE)
    path.write_text(edited)
    assert morale.one("check goblin -r grim -s cornered -s winning")["modifier"] == 3
    assert "already" in morale.fails("rulesets new grim --extends d20")
    assert path.read_text() == edited
    morale.fails("rulesets new bx")
    morale.fails("rulesets new ../up", 2)


def test_extends_adds_changes_and_removes(quick):
    write("house/base.yaml", "extends: bx\nmorale:\n  situations:\n    losing: {value: -2}\n    winning: null")
    write(
        "house/top.yaml",
        """
        extends: base
        morale:
          triggers:
            first-death: null
            quarter-lost: {event: loss, at: 1/4, text: quarter lost}
          bands:
            breaks: {min: -3}
            routs: {max: -4, text: routs}
        """,
    )
    row = quick.one("check goblin -r house/top.yaml -s losing --roll 9")
    assert pick(row, "modifier", "outcome", "break_min") == (-2, "routs", 6)
    quick.fails("check goblin -r house/top.yaml -s winning", 2)
    assert [s["trigger"] for s in quick.one("odds goblin -r house/top.yaml")["stages"]] == ["quarter-lost", "half-lost"]
    standing = {
        row["id"]: row["standing"] for row in quick.rows("rulesets show house/top.yaml") if row["part"] == "morale"
    }
    assert pick(standing, "losing", "routs", "mounted", "one-sided-magic") == (
        "house",
        "house",
        "published",
        "second-hand",
    )


def test_a_changed_scale_converts_and_a_namesake_extends(quick):
    write(
        "wide.yaml", "extends: bx\nmorale:\n  dice: d20\n  score: {min: 1, max: 20, never-checks: 20, never-fights: 1}"
    )
    assert pick(quick.one("check goblin -r wide.yaml"), "score", "score_from") == (12, "conversion")
    write("bx.yaml", "extends: bx\nmorale: {cap: 4}")
    assert quick.one("check goblin -r ./bx.yaml -m 4")["modifier"] == 4


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("morale:\n  situatons: {}", "bad.yaml:3: morale.situatons: unknown key; did you mean situations?"),
        ("morale:\n  situations:\n    x:\n      valeu: 1", "bad.yaml:5: morale.situations.x.valeu: unknown key; did you mean value?"),
        ("morale:\n  cap: lots", "bad.yaml:3: morale.cap: expected a whole number, not 'lots'"),
        ("morale:\n  compare: below", "bad.yaml:3: morale.compare: 'below' is not allowed"),
        ("morale:\n  dice: 2x6", "bad.yaml:3: morale.dice: '2x6' is not dice"),
        ("morale:\n  dice: 999d999", "bad.yaml:3: morale.dice: dice times sides is over the limit"),
        ("reaction:\n  bands:\n    hostile: {max: 4}", "bad.yaml:4: reaction.bands.hostile: a gap"),
        ("reaction:\n  bands:\n    hostile: {max: 6}", "bad.yaml:4: reaction.bands.hostile: 'hostile' and 'uncertain' overlap"),
        ("reaction:\n  bands:\n    friendly: {max: 12}", "bad.yaml:4: reaction.bands.friendly: a gap above 12"),
        ("morale:\n  naturals: {2: hold}", "bad.yaml:3: morale.naturals: no band 'hold'; did you mean holds?"),
        ("morale:\n  situations:\n    x: {groups: [luck]}", "bad.yaml:4: morale.situations.x.groups: no group 'luck'"),
        ("morale:\n  situations:\n    loosing: null", "bad.yaml:4: morale.situations.loosing: nothing to remove; did you mean losing?"),
        ("morale:\n  triggers:\n    x: {event: loss, text: x}", "bad.yaml:4: morale.triggers.x.at: give the share"),
        ("morale:\n  triggers:\n    x: {event: loss}", "bad.yaml:4: morale.triggers.x: it needs 'text:'"),
        ("morale:\n  cap: 1\n  cap: 2", "bad.yaml:4: cap: it is given twice"),
        ("morale: !!python/object/apply:os.system [id]", "bad.yaml:2: morale: expected keys with values"),
    ],
)  # fmt: skip
def test_errors_name_the_file_and_line(quick, text, says):
    write("bad.yaml", f"extends: bx\n{text}")
    assert says in quick.fails("rulesets validate bad.yaml")
    assert says in quick.fails("check goblin -r bad.yaml")


def test_extends_errors(quick):
    write("a.yaml", "title: A\nextends: b")
    write("b.yaml", "extends: a.yaml")
    assert "b.yaml:1: extends: it is circular (a → b → a)" in quick.fails("check goblin -r a.yaml")
    write("c.yaml", "extends: trainng")
    assert "c.yaml:1: extends: no ruleset 'trainng'; did you mean training" in quick.fails("rulesets validate c.yaml")


def test_a_broken_house_rule_stops_no_other(quick, home):
    write(home / "rulesets" / "oops.yaml", "extends: [")
    assert quick.one("check aboleth")["score"] == 9
    ran = quick("rulesets --format json")
    assert (ran.status, "oops.yaml" in ran.err, len(ran.rows)) == (1, True, 22)


def test_the_published_schema(morale):
    text = morale.ok("rulesets schema").out
    assert json.loads(text) == json.loads((ROOT / "docs" / "ruleset.schema.json").read_text("utf-8"))
    validator = jsonschema.Draft202012Validator(json.loads(text))
    for path in (ROOT / "rulesets").glob("*.yaml"):
        validator.validate(json.loads(json.dumps(yaml.safe_load(path.read_text("utf-8")))))
    assert not validator.is_valid({"morale": {"situatons": {}}})
    assert not validator.is_valid({"morale": {"compare": "below"}})


def test_config_and_what_overrides_it(morale, home):
    write(home / "config.yaml", "ruleset: d20\nmonsters: [mine]")
    write(home / "mine" / "imp.yaml", "name: Bog Imp\nmorale: 7")
    write("other/imp.yaml", "name: Bog Imp\nmorale: 9")
    assert pick(morale.one("check bog-imp"), "ruleset", "score") == ("d20", 1)
    env = {"MORALE_RULESET": "mork-borg", "MORALE_MONSTERS": "other"}
    assert pick(morale.one("check bog-imp", env=env), "ruleset", "score") == ("mork-borg", 9)
    assert pick(morale.one(f"check bog-imp -r B/X -f {home / 'mine'}", env=env), "ruleset", "score") == ("bx", 7)
    write(home / "config.yaml", "rulset: d20")
    assert "config.yaml:1: rulset: unknown key; did you mean ruleset?" in morale.fails("check goblin")


def test_the_reference_has_every_key_and_its_examples_work(quick):
    page = (ROOT / "docs" / "ruleset-keys.md").read_text("utf-8")
    schema = json.loads(quick.ok("rulesets schema").out)
    keys = {key for part in schema["$defs"].values() for key in part.get("properties", ())}
    assert [key for key in keys if f"`{key}`" not in page] == []
    examples = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    assert len(examples) > 10
    for example in examples:
        write("example.yaml", example)
        quick.ok("rulesets validate example.yaml")
        quick.ok("rulesets show example.yaml")


def test_a_house_rule_still_opens_when_its_base_has_dropped_what_it_removes(quick):
    write("mine.yaml", "extends: acks\nloyalty: {situations: {peril: null}}")
    quick.ok("check goblin -r mine.yaml")
    write("slip.yaml", "extends: acks\nloyalty: {situations: {calamty: null}}")
    assert "did you mean calamity" in quick.fails("check goblin -r slip.yaml")


@pytest.mark.parametrize("text", ["- {name: Imp, morale: 7}", "monsters: [{name: Imp, morale: 7}]"])
def test_a_file_of_monsters_in_place_of_a_ruleset_is_told_its_option(quick, text):
    write("mine.yaml", text)
    assert "a file of monsters is given with -f" in quick.fails("use mine.yaml")
