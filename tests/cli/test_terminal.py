"""Questions and the table prompt, in a real pseudo-terminal."""

import os
import shlex
import time

import pexpect
import pyte
import pytest
from conftest import MORALE, pick, write

ENTER, DOWN, UP, CTRL_C, CTRL_D = "\r", "\x1b[B", "\x1b[A", "\x03", "\x04"
SITUATIONS = "Enter rolls"
QUESTION = "situations or Enter:"


class Terminal:
    """A program on a screen that answers it as a terminal would."""

    def __init__(self, command, **env):
        self.screen = pyte.Screen(80, 60)
        self.stream = pyte.Stream(self.screen)
        env = {**os.environ, "TERM": "xterm", "PATH": os.path.dirname(MORALE) + os.pathsep + os.defpath, **env}
        self.child = pexpect.spawn("sh", ["-c", f"exec {command}"], env=env, dimensions=(60, 80), encoding="utf-8")
        self.screen.write_process_input = self.child.send
        self.raw = ""

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.text
            try:
                self.raw += (data := self.child.read_nonblocking(65536, timeout=0.1))
                self.stream.feed(data)
            except pexpect.TIMEOUT:
                pass
            except pexpect.EOF:
                assert condition(), self.text

    def see(self, text):
        self.until(lambda: text in self.text)

    def type(self, keys, then_see):
        self.child.send(keys)
        self.see(then_see)

    def at_prompt(self):
        self.until(lambda: self.screen.display[self.screen.cursor.y].rstrip() == "morale>")

    def enter(self, line, then_see):
        self.at_prompt()
        self.type(line + ENTER, then_see)

    def status(self):
        self.until(lambda: self.child.flag_eof)
        self.child.close()
        assert "Traceback" not in self.raw
        return self.child.exitstatus


@pytest.fixture
def terminal():
    opened = []
    yield lambda *arguments, **env: opened.append(Terminal(*arguments, **env)) or opened[-1]
    for one in opened:
        one.child.close(force=True)


def test_enter_alone_rolls(terminal):
    screen = terminal("morale check goblin")
    for text in (SITUATIONS, "with-king", "losing                −1", "your modifier"):
        screen.see(text)
    screen.type(ENTER, "B/X morale 7")
    assert screen.status() == 0


def test_situations_a_modifier_and_the_flags_for_them(terminal, morale):
    screen = terminal("morale check goblin --seed 1")
    screen.see(SITUATIONS)
    screen.type(" " + DOWN * 2 + " " + UP * 3 + " " + ENTER, "your modifier:")
    screen.type("x" + ENTER, "From")
    screen.type("\x7f2" + ENTER, "B/X morale 9 (with-king), losing −1, modifier +2 → 10")
    assert screen.status() == 0
    flags = screen.text.partition("To skip the questions: ")[2].strip()
    assert shlex.split(flags) == ["-s", "with-king", "-s", "losing", "-m", "2"]
    assert morale.ok(f"check goblin --seed 1 {flags}").out.strip() in screen.text


def test_a_missing_monster_is_asked_for_with_completion(terminal):
    screen = terminal("morale check -m 0")
    screen.see("Which monster?")
    screen.type("hobg", "Hobgoblin")
    screen.child.send("\t" + ENTER + ENTER)
    screen.see("B/X morale 8")


def test_one_key_runs_an_offer(terminal):
    screen = terminal("morale check gobln -m 0")
    screen.see("1) morale check goblin -m 0")
    screen.see("Press 1")
    assert "B/X morale 7" not in screen.text
    screen.type("1", "B/X morale 7")
    assert screen.status() == 0


def test_an_offer_is_never_run_unasked(terminal, morale):
    screen = terminal("morale")
    screen.enter("start 6 goblins", "Goblin 6/6")
    screen.enter("kill gobln", "Press 1")
    screen.type(ENTER, "1) kill goblin")
    screen.enter("kil goblin", "no command 'kil'")
    screen.see("Press 1")
    screen.type("note they hold" + ENTER, "morale> note they hold")
    screen.enter("kill gobln", "Press 1")
    screen.type("1 goblin takes 1" + ENTER, "Goblin #1 takes 1")
    screen.at_prompt()
    assert morale.one("fight")["standing"] == 6
    assert morale.rows("log")[-2]["summary"] == "they hold"


def test_the_list_of_situations_does_not_swallow_the_next_command(terminal):
    screen = terminal("morale")
    screen.enter("check goblin", SITUATIONS)
    screen.type("start 6 orcs" + ENTER, "Orc 6/6")


def test_the_bar_shortens_in_a_large_fight(terminal):
    screen = terminal("morale")
    screen.enter("start 9 goblins 9 orcs 9 kobolds 9 gnolls 9 hobgoblins 9 bugbears 9 bandits", "foes 63/63")


def test_questions_stay_out_of_the_results(terminal):
    screen = terminal("morale reaction --format csv > out.csv")
    screen.see(SITUATIONS)
    screen.type(" " + ENTER, "Charisma:")
    screen.child.send("18" + ENTER)
    assert screen.status() == 0
    with open("out.csv") as file:
        header, row = file.read().splitlines()
    assert header.startswith("name,")
    assert ",2d6,2," in row


@pytest.mark.parametrize("flags", ["--no-input", "-s losing", "-m 0", "--roll 7"])
def test_nothing_is_asked_once_something_is_said(terminal, flags):
    screen = terminal(f"morale check goblin {flags}")
    assert screen.status() == 0
    assert SITUATIONS not in screen.raw


def test_a_fight_asks_only_when_a_check_is_due_and_ctrl_c_changes_nothing(terminal, morale):
    for line in ("start 6 goblins", "hit 1"):
        assert terminal(f"morale fight {line}").status() == 0
    before = morale.rows("log")
    screen = terminal("morale fight kill")
    screen.see("Goblin #1 is killed: 5 of 6 stand\n? First death. Goblin breaks on 8+. Roll, " + QUESTION)
    screen.child.send(CTRL_C)
    assert screen.status() == 130
    assert "nothing has changed" in screen.text
    assert morale.rows("log") == before


def test_colour_and_no_color(terminal):
    coloured, plain = terminal("morale check goblin --roll 9"), terminal("morale check goblin --roll 9", NO_COLOR="1")
    assert coloured.status() == plain.status() == 0
    assert coloured.text == plain.text
    assert [screen.screen.buffer[0][0].fg for screen in (coloured, plain)] == ["red", "default"]


def test_progress_is_shown_on_a_terminal(terminal):
    write(
        "slow.sh",
        'for n in 1 2 3 4; do echo \'{"name": "A", "morale": 7}\'; sleep 0.5; done | morale check --format csv > out.csv',
    )
    screen = terminal("sh slow.sh")
    assert screen.status() == 0
    assert " monsters…" in screen.raw
    assert screen.text.strip() == ""


def test_the_table_prompt(terminal, morale, home):
    screen = terminal("morale")
    screen.see("B/X · no fight")
    screen.enter("start 6 goblins", "Goblin 6/6")
    screen.enter("kill goblin 2 --roll 3", "Goblin   holds")
    screen.enter("hit goblin#6 1", "Goblin #6 takes 1")
    screen.enter("chek", "no command 'chek'")
    screen.child.send(ENTER)
    screen.enter("check will-o'-wisp -m 0", "Will-o'-Wisp")
    screen.enter("kill", QUESTION)
    screen.child.send(CTRL_C)
    screen.at_prompt()
    screen.type("half a line", "half a line")
    screen.child.send(CTRL_C)
    morale.ok("fight flee --roll 3")
    screen.see("Goblin 3/6")
    screen.enter("use training", "Training · fight")
    screen.enter("odds --score veteran", "Training rating 15")
    screen.enter("help kill", "Some are killed.")
    screen.at_prompt()
    screen.child.send(CTRL_D)
    assert screen.status() == 0
    again = terminal("morale")
    again.at_prompt()
    again.type(UP, "morale> help kill")


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("rea", "reaction"),
        ("check hobg", "check hobgoblin"),
        ("kill og", "kill ogre"),
        ("event with", "event with-king"),
        ("check orc -s los", "check orc -s losing"),
        ("check ogre los", "check ogre losing"),
        ("reaction speaker al", "reaction speaker aldric"),
        ("use mo", "use mork-borg"),
        ("pool dam", "pool damage"),
        ("check --sco", "check --score"),
    ],
)
def test_completion_at_the_table_prompt(terminal, morale, typed, completed):
    morale.ok("run", stdin="start 6 goblins 1 ogre\nparty add Aldric")
    screen = terminal("morale")
    screen.at_prompt()
    screen.type(typed + "\t", f"morale> {completed}")


def test_a_number_typed_at_the_list_is_the_roll(terminal):
    screen = terminal("morale check goblin")
    screen.see(SITUATIONS)
    assert "mercenaries" not in screen.text
    screen.type("13" + ENTER, "2d6 shows 2 to 12")
    screen.type("\x7f\x7flosi 4+5 -1" + ENTER, "rolled 9")
    screen.see("B/X morale 7, losing −1, modifier −1 → 5")


def test_the_list_gives_each_monsters_own_score_with_its_name(terminal):
    terminal("morale check goblin hobgoblin").see("score: Goblin 9, Hobgoblin 10")


def test_the_question_takes_dice_situations_and_a_modifier(terminal, morale):
    morale.ok("fight start 6 goblins 1 ogre")
    screen = terminal("morale")
    screen.enter("kill goblin", "? First death. Goblin breaks on 8+, Ogre on 11+.\n  Rolls, " + QUESTION)
    screen.type("9 4 5" + ENTER, "2 rolls at most")
    screen.type("\x7flos\t", "losing")
    screen.type(" -1" + ENTER, "? Half lost, as Goblin breaks. Ogre breaks on 11+.\n  Roll, " + QUESTION)
    assert "  Goblin   breaks   rolled 9   breaks on 6+   first death" in screen.text
    screen.type("?" + ENTER, SITUATIONS)
    assert "half-lost" not in screen.text
    screen.type("winn 6" + ENTER, "rolled 6   breaks on 12   half lost; it checks no more")
    assert screen.text.count("is killed") == screen.text.count("Goblin   breaks") == 1


@pytest.mark.parametrize("ahead", [False, True])
def test_a_command_typed_at_the_question_is_not_lost(terminal, morale, ahead):
    morale.ok("fight start 12 goblins 1 skeleton")
    screen = terminal("morale")
    if ahead:
        screen.enter("kill goblin" + ENTER + "kill skeleton" + ENTER + "note done", "Noted: done")
    else:
        screen.enter("kill goblin", QUESTION)
        screen.type("kill skeleton" + ENTER, "Skeleton is killed")
    rolled, killed = morale.rows("log")[1:3]
    assert ("rolled" in rolled["summary"], killed["summary"]) == (True, "Skeleton is killed")
    assert [row["standing"] for row in morale.rows("fight")] == [11, 0]


def test_rolls_can_be_typed_ahead(terminal, morale):
    screen = terminal("morale")
    screen.enter(ENTER.join(["start 6 goblins", "kill", "3", "kill 2", "12", "note done"]), "Noted: done")
    assert pick(morale.one("fight"), "standing", "passes", "state") == (3, 1, "broken")


def test_ask_never_skips_the_questions(terminal, morale, home):
    write(home / "config.yaml", "ask: never")
    morale.ok("fight start 6 goblins")
    for line in ("fight kill", "check orc"):
        screen = terminal(f"morale {line}")
        assert screen.status() == 0
        assert "Enter" not in screen.raw


def test_a_check_in_a_shell_mentions_the_fights_own(terminal, morale):
    morale.ok("fight start 6 goblins")
    screens = [terminal(f"morale check {name} --roll 2") for name in ("goblin", "orc")]
    assert [(screen.status(), "fight check" in screen.text) for screen in screens] == [(0, True), (0, False)]


@pytest.mark.parametrize("brackets", [("\x1b[200~", "\x1b[201~"), ("", "")], ids=["marked", "as if typed"])
def test_a_pasted_block_can_be_named_in_the_next_command(terminal, brackets):
    block = ENTER.join(["Bog Hag", "", "Armor Class: 5", "Hit Dice: 3+1", "Morale: 9 (11 in lair)"])
    screen = terminal("morale")
    screen.enter(block.join(brackets) + ENTER + "check bog hag in-lair roll 2", "B/X morale 11 (in-lair)")
    assert "Bog Hag is ready: B/X morale 9 (11 in lair), 14 hp" in screen.text
    assert "error" not in screen.text


def test_the_prompt_keeps_its_campaign_when_another_terminal_starts_one(terminal, morale):
    screen = terminal("morale")
    screen.enter("start 6 goblins", "Goblin 6/6")
    morale.ok("campaign new desert")
    screen.enter("hit goblin 1", "Goblin #1 takes 1")
    screen.enter("campaign use desert", "desert · B/X · no fight")
