"""What holds for any line: a negation never runs, every offer does, and every door reads it alike."""

import random
import shlex
import shutil

import pytest
from conftest import write

import morale_cli
from morale_cli.grammar.commands import COMMANDS
from morale_cli.grammar.vocabulary import FILLERS, NEGATIONS

SET_UP = ["party add Aldric cha 13", "retainer add Hilda loyalty 8", "start 6 goblins 3 wolves 1 troll --hp 20"]
LINES = [
    "kill 2 goblins",
    "the troll surrenders",
    "troll takes 4",
    "sleep wolves",
    "goblin#3 dies",
    "3 more goblins arrive",
    "check ogre losing -1",
    "reaction kobold cha 16",
    "hire Bob for Aldric",
    "dismiss Hilda",
    "loyalty Hilda +1",
    "odds 6 orcs led by an ogre",
    "start 4 orcs vs 2 bandits",
    "event losing",
    "end",
    "undo",
]
GROUPS = ["3 goblins", "giant rat", "2 boss=orc", "four kobolds", "5gnolls", "an ogre", "2 wolves"]
REMARKS = ["apart", "each", "hp 9", "ml 10", "losing", "led by a troll", "leader bugbear", "vs 4 bandits"]


@pytest.fixture
def afresh(quick, home):
    """Run a line on a copy of one campaign, and give what it printed and what the campaign then holds."""
    for line in SET_UP:
        quick.ok(f"{line} --campaign ./start.db")

    def run(line):
        shutil.copy("start.db", "copy.db")
        ran = quick(f"{line} --campaign ./copy.db --seed 1")
        return ran, [quick.rows(f"{view} --campaign ./copy.db") for view in ("fight", "party")]

    return run


def offers(ran):
    lines = [line.removeprefix("Try: morale ") for line in ran.err.splitlines() if line.startswith("Try: ")]
    return [line.replace("--campaign ./copy.db", "").replace("--seed 1", "") for line in lines]


def with_word(line, word, rng):
    words = line.split()
    words.insert(rng.randint(0, len(words)), word)
    return shlex.join(words)


def with_slip(line, rng):
    """Drop, double or swap a letter of one word, or put in a word that means nothing."""
    words = line.split()
    place = rng.choice([place for place, word in enumerate(words) if word.isalpha()])
    word, at = words[place], rng.randrange(len(words[place]))
    words[place] = rng.choice(
        [
            word[:at] + word[at + 1 :],
            word[: at + 1] + word[at:],
            word[:at] + word[at : at + 2][::-1] + word[at + 2 :],
            f"zork {word}",
        ]
    )
    return shlex.join(" ".join(words).split())


@pytest.mark.parametrize("line", LINES)
def test_a_negation_never_runs_and_no_offer_leaves_it_out(afresh, line):
    rng, (_, before) = random.Random(line), afresh("version")
    assert afresh(line)[0].status == 0
    for negation in rng.sample(sorted(NEGATIONS), 5):
        ran, after = afresh(with_word(line, negation, rng))
        assert (bool(ran.status), ran.out, after) == (True, "", before), ran.out
        assert all(negation in shlex.split(offer) for offer in offers(ran))


def test_every_offer_runs_and_making_it_changes_nothing(afresh):
    rng, (_, before), tried = random.Random(7), afresh("version"), 0
    for line in LINES * 2:
        slip = with_slip(line, rng)
        ran, after = afresh(slip)
        if ran.status:
            assert after == before, slip
        for offer in offers(ran):
            tried += 1
            assert afresh(offer)[0].status == 0, (slip, offer)
    assert tried >= 30


@pytest.mark.parametrize("line", LINES)
def test_a_filler_at_either_end_changes_nothing(afresh, line):
    ran, after = afresh(line)
    for filler in random.Random(line).sample(["please", "ok", "now", "just", "then"], 2):
        assert filler in FILLERS
        for padded in (f"{filler} {line}", f"{line} {filler}"):
            again, after_again = afresh(padded)
            assert (again.out, after_again) == (ran.out, after), padded


@pytest.mark.parametrize("seed", range(12))
def test_the_shell_a_script_an_encounter_file_and_the_library_read_a_line_alike(quick, seed):
    rng = random.Random(seed)
    words = [
        *rng.sample(GROUPS, rng.randint(1, 3)),
        *rng.sample(REMARKS[:5], rng.randint(0, 2)),
        rng.choice(REMARKS[5:]),
    ]
    line = " ".join(words).replace("hp 9 each", "each hp 9")
    quick.ok(f"start {line} --seed 1 --campaign ./shell.db")
    write("script.txt", f"start {line} --seed 1")
    quick.ok("run script.txt --campaign ./script.db")
    write("caves.yaml", f"encounters:\n  Den: [{line}]")
    quick.ok("start Den -f caves.yaml --seed 1 --campaign ./file.db")
    morale_cli.Campaign.open(campaign="./library.db").fight.start(line, seed=1)
    shell, *others = (quick.rows(f"fight --campaign ./{door}.db") for door in ("shell", "script", "file", "library"))
    assert others == [shell] * 3, line


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_each_command_has_help_with_its_examples(quick, command):
    text = " ".join(quick.ok(f"help {command.name}").out.split())
    assert command.summary in text
    assert all(example.strip() in text for example in command.examples.split(";"))
