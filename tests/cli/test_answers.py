"""What the question of a fight does with its answer, in a real pseudo-terminal."""

import shlex

from test_terminal import ENTER, terminal  # noqa: F401

QUESTION = "or Enter:"


def test_a_lasting_situation_shows_how_to_keep_it_on(terminal, morale):  # noqa: F811
    morale.ok("start 8 goblins")
    screen = terminal("morale kill goblin")
    screen.see(QUESTION)
    screen.type("losing 3" + ENTER, "To keep it on: ")
    assert screen.status() == 0
    line = screen.text.partition("To keep it on: ")[2].partition("\n")[0]
    assert shlex.split(line) == ["event", "losing", "goblin"]
    assert morale.one("status")["break_min"] == 8
    morale.ok(line)
    assert morale.one("status")["break_min"] == 7


def test_a_passing_one_does_not(terminal, morale):  # noqa: F811
    morale.ok("start 8 goblins -r adnd2e")
    screen = terminal("morale kill 2 goblins")
    screen.see(QUESTION)
    screen.type("further-check roll 3" + ENTER, "holds")
    assert screen.status() == 0
    assert "keep it on" not in screen.text


def test_both_dice_with_advantage(terminal, morale):  # noqa: F811
    morale.ok("start 4 goblins -r 5e")
    screen = terminal("morale kill 2 goblins")
    screen.see(QUESTION)
    screen.type("advantage 3 15" + ENTER, "rolled 15")
    assert screen.status() == 0


def test_later_is_no_answer_outside_a_fight(terminal):  # noqa: F811
    screen = terminal("morale check goblin")
    screen.see("Enter rolls")
    screen.type("later" + ENTER, "only a check in a fight can wait")
