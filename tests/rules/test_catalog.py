"""Loading rulesets: the cache, noticing changes, and house rules that were written for an earlier release."""

import subprocess
import sys

import msgspec
import pytest
from conftest import write

from morale_cli.engine import rolls
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Choice
from morale_cli.errors import MoraleError
from morale_cli.rules.catalog import Catalog
from morale_cli.rules.model import BESTIARIES, Ruleset


@pytest.fixture
def folder(home):
    return home / "rulesets"


def test_a_ruleset_can_be_stored_as_json(folder):
    catalog = Catalog(folder)
    for ruleset in map(catalog.named, catalog.names()):
        copy = msgspec.json.decode(msgspec.json.encode(ruleset), type=Ruleset)
        assert repr(copy) == repr(ruleset)
        assert sorted(copy.bestiaries) == sorted(BESTIARIES)


def test_a_second_process_parses_no_yaml(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("MORALE_CACHE", str(tmp_path / "cache"))
    code = f"import sys, pathlib, morale_cli.rules.catalog as c; c.Catalog(pathlib.Path({str(folder)!r})).named('ose'); print('yaml' in sys.modules)"
    said = [subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout for _ in range(2)]
    assert said == ["True\n", "False\n"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("house/top.yaml", "extends: base\nmorale: {cap: 5}"),
        ("home/rulesets/base.yaml", "extends: bx\nmorale: {cap: 5}"),
        ("home/rulesets/bx.yaml", "extends: bx\nmorale: {cap: 5}"),
        ("house/base.yaml", "extends: bx\nmorale: {cap: 5}"),
    ],
)
def test_an_edit_or_a_new_namesake_shows_at_once(folder, file, text):
    write("house/top.yaml", "extends: base")
    write(folder / "base.yaml", "extends: bx\nmorale: {passes: 3}")
    catalog = Catalog(folder)
    assert catalog.get("house/top.yaml").morale.cap == 2
    assert catalog.is_current()
    write(file, text)
    assert not catalog.is_current()
    assert Catalog(folder).get("house/top.yaml").morale.cap == 5


def test_a_first_file_in_the_folder_is_noticed(folder):
    catalog = Catalog(folder)
    bundled = catalog.named("B/X")
    assert catalog.reference(bundled) == "bx"
    write(folder / "bx.yaml", "extends: bx")
    assert not catalog.is_current()
    assert catalog.reference(bundled) == bundled.path


OWN_LOYALTY = """
loyalty:
  dice: d20
  compare: under
  average-charisma: 10
  start: {3: 10, 18: 14}
  most: {3: 2, 18: 4}
  bands: {ok: {min: 0, holds: true, text: ok}, gone: {max: -1, text: gone}}
hiring:
  dice: d6
  compare: high
  bands: {refuses: {max: 3, text: no}, accepts: {min: 4, hired: true, text: yes}}
"""


@pytest.mark.parametrize("base", ["acks", "bfrpg"])
def test_a_whole_section_replaces_one_that_its_base_once_lacked(folder, base):
    write(folder / "old.yaml", f"extends: {base}\nreaction: {{charisma: {{3: -1, 9: 0, 18: 1}}}}{OWN_LOYALTY}")
    write(folder / "newer.yaml", "extends: old\nreaction: {charisma: {13: 1}}")
    write(folder / "part.yaml", f"extends: {base}\nloyalty: {{cap: 1}}")
    catalog = Catalog(folder)
    old = catalog.validate("old")
    assert (list(old.loyalty.bands), old.loyalty.is_morale) == (["ok", "gone"], False)
    assert list(old.hiring.bands) == ["refuses", "accepts"]
    assert old.reaction.charisma == {3: -1, 9: 0, 18: 1}
    assert catalog.validate("newer").reaction.charisma == {3: -1, 9: 0, 13: 1, 18: 1}
    assert catalog.validate("part").loyalty.is_morale


@pytest.mark.parametrize(
    ("text", "situation", "holds"),
    [
        ("extends: bfrpg\nmorale: {passes: null, score: {never-fights: null}, situations: {mounted: null, losing: {value: -2}}}", "losing", "5/18"),
        ("extends: bx\nmorale: {score: {ranks: null}}", "mounted", "13/18"),
        ("extends: chainmail\nmorale: {bands: {breaks: null, routs: {max: -1, text: routs}}}", "charge-heavy", "5/18"),
        ("extends: chainmail\nmorale: {exempt: null, triggers: {charge-light: null}}", "flank", "5/12"),
        ("extends: 5e\nmorale: {triggers: {cannot-harm: {event: wound}, half-hit-points: {event: death}}}", "cannot-harm", "9/10"),
        ("extends: adnd2e\nmorale: {score: {max: 9, grades: null, ranks: {militia: null, green: null, regular: null, hireling: null, elite: null, henchman: null, mindless: null}}}", "lawful", "7/25"),
    ],
)  # fmt: skip
def test_a_house_rule_does_not_answer_for_what_its_base_has_gained(folder, text, situation, holds):
    write(folder / "old.yaml", text)
    check = Catalog(folder).validate("old").morale
    assert str(rolls.prepare(check, Score(7), (Choice(situation),)).chart.p_hold) == holds


def test_a_pool_without_the_newer_keys_means_what_it_did(folder):
    write(
        folder / "old.yaml",
        """
        pool:
          base: {0: 1}
          level: {1: 0}
          halfling: 0
          susceptible-below: 0
          check-below: 0
          terror: {afraid: {text: is afraid}}
          check: {dice: d20, compare: over, target: 10, bands: {ok: {min: 0, holds: true, text: ok}, gone: {max: -1, text: gone}}}
        """,
    )
    pool = Catalog(folder).validate("old").pool
    assert (pool.check_adds, pool.tide_bonus, pool.dread) == ("morale", 0, {})


@pytest.mark.parametrize(("at", "share"), [("1/2", "1/2"), ("0.5", "1/2"), (".25", "1/4"), ("1", "1"), ("1.0", "1")])
def test_a_share_is_a_fraction_or_a_decimal(folder, at, share):
    write(folder / "mine.yaml", f"extends: bx\nmorale: {{triggers: {{half-lost: {{at: {at}}}}}}}")
    assert str(Catalog(folder).validate("mine").morale.triggers["half-lost"].share) == share


@pytest.mark.parametrize("at", ["0", "1.5", "3/2", "1/0", "50", "half", "-0.5"])
def test_what_is_no_share_is_refused(folder, at):
    write(folder / "mine.yaml", f"extends: bx\nmorale: {{triggers: {{half-lost: {{at: {at}}}}}}}")
    with pytest.raises(MoraleError, match=r"mine.yaml:2: morale.triggers.half-lost.at: give the share"):
        Catalog(folder).named("mine")
