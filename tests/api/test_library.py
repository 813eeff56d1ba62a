"""`import morale_cli` does whatever a command does."""

import subprocess
import sys
from fractions import Fraction

import pytest
from conftest import write

import morale_cli as morale


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (lambda: morale.check("goblin", situations=["losing"], roll=9), "check goblin -s losing --roll 9"),
        (lambda: morale.check("giant rat", ruleset="d20", mod=-1, seed=3), "check giant rat -r d20 -1 --seed 3"),
        (lambda: morale.check(score=8, roll="3+4"), "check --score 8 --roll 7"),
        (lambda: morale.check("Imp: AC 6, ML 9", roll=2), "check 'Imp: AC 6, ML 9' --roll 2"),
        (lambda: morale.odds("goblin"), "odds goblin"),
        (lambda: morale.reaction("orc", cha=18, seed=1), "reaction orc --cha 18 --seed 1"),
        (lambda: morale.hire(cha=13, seed=1), "hire --cha 13 --seed 1"),
        (lambda: morale.roll("2d6+1", seed=1), "roll 2d6+1 --seed 1"),
        (lambda: morale.melee("5 knights vs 9 peasants"), "melee 5 knights vs 9 peasants"),
        (lambda: morale.convert_2d6_to_d20([7])[0], "convert-2d6-to-d20 7"),
        (lambda: next(morale.show_monsters("troll")), "monsters show troll"),
    ],
)
def test_a_result_is_the_commands_row_and_has_a_short_repr(quick, call, line):
    assert call().to_dict() == quick.one(line)
    assert len(repr(call())) < 160


def test_a_result_explains_itself():
    result = morale.check("goblin", situations=["losing"], roll=9)
    assert (result.holds, result.outcome, result.break_min, result.p_hold) == (False, "breaks", 7, Fraction(5, 12))
    assert morale.odds("goblin").p_break == Fraction(95, 144)


def test_changing_a_row_changes_no_other():
    morale.check("goblin").to_dict()["odds"].clear()
    assert morale.check("goblin").to_dict()["odds"] == {"holds": "7/12", "breaks": "5/12"}


def test_errors_name_a_parameter_which_the_command_line_spells_as_a_flag(quick):
    with pytest.raises(morale.MoraleError, match="`score=`"):
        morale.check("merchant")
    assert "use --score" in quick.fails("check merchant")
    with pytest.raises(morale.UsageError, match="check_each"):
        morale.check("goblin orc")
    with pytest.raises(TypeError, match="situation"):
        morale.check("goblin", situation="losing")


def test_a_bad_entry_raises_unless_problems_are_asked_for():
    path = write("crypt.yaml", "- {name: Imp, morale: 5}\n- {morale: 7}")
    with pytest.raises(morale.MoraleError, match=r"crypt\.yaml:2"):
        morale.load_monsters(path)
    problems = []
    monsters = morale.load_monsters(path, on_problem=problems.append)
    assert (len(monsters), len(problems)) == (1, 1)
    assert morale.check("imp", monsters=monsters).score == 5


def test_an_edited_file_shows_at_once(home):
    for score, cap in [(5, 1), (9, 2)]:
        write("imp.yaml", f"{{name: Imp, morale: {score}}}")
        write(home / "rulesets" / "mine.yaml", f"extends: bx\nmorale: {{cap: {cap}}}")
        write(home / "config.yaml", "ruleset: mine")
        result = morale.check("imp", files="imp.yaml", mod=5)
        assert (result.score, result.modifier) == (score, cap)


def test_questions_go_to_the_callers_asker_unless_the_config_says_never(home):
    class Asker:
        def conditions(self, question):
            assert [one.id for one in question.suggestions][:2] == ["with-king", "winning"]
            return question.read("9 with-king")

    assert morale.check("goblin", ask=Asker()).to_dict() == morale.check("goblin with-king", roll=9).to_dict()
    write(home / "config.yaml", "ask: never")
    assert morale.check("goblin", ask=Asker()).score == 7


def test_a_step_that_runs_twice_asks_once_and_keeps_its_dice():
    campaign = morale.Campaign.open("caves.db")
    campaign.fight.start("6 goblins 1 ogre")
    questions = []

    class Interrupted:
        def fight_checks(self, question):
            if not questions:
                campaign.party.add("Aldric")  # as another terminal might
            questions.append(question)
            return morale.Answer() if question.earlier else morale.Answer(mod=2, rolls=(12,))

    report = campaign.fight.kill("goblin", ask=Interrupted())
    assert [question.title for question in questions] == ["First death", "Half lost, as Goblin breaks"]
    assert questions[1].earlier[1].to_dict() == report.checks[1].to_dict()
    assert ([person.name for person in campaign.party.members()], report.groups[0].state) == (["Aldric"], "broken")


def test_it_imports_no_interface_and_prints_nothing():
    program = """
import sys, morale_cli as morale
for name in morale.__all__:
    getattr(morale, name)
campaign = morale.Campaign.open("c.db")
campaign.fight.start("6 goblins"), campaign.fight.kill(roll=[3, 4]), campaign.pools.add("ogre"), campaign.retainers.roster()
morale.hire("Bo", campaign=campaign), morale.sheet("2 orcs"), morale.show_ruleset().rules()
sys.exit(bool({"typer", "rich", "questionary", "prompt_toolkit"} & sys.modules.keys()))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
