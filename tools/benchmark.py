"""Time the installed `morale`, as ratios within one run. `docs/performance.md` gives the method.

python tools/benchmark.py [cold] [large] [files] [formats] [library] [prompt] [vault] [statblocks]
    [campaign] [--quick] [--seed N]
"""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice, product
from pathlib import Path

import bench_data

MORALE = str(Path(sys.executable).with_name("morale"))
EMPTY = """
import typer
from rich.console import Console
from rich.table import Table

app = typer.Typer()

@app.command()
def main():
    table = Table("a", "b")
    table.add_row("1", "2")
    Console().print(table)

app()
"""
LOAD = """
import sys, time, yaml
start = time.perf_counter()
yaml.load(open(sys.argv[1], "rb"), yaml.CSafeLoader)
print(time.perf_counter() - start)
"""
LIBRARY = """
import statistics, sys, timeit, morale_cli as morale
for call in sys.argv[1:]:
    print(statistics.median(timeit.repeat(f"morale.{call}", number=20, repeat=11, globals=globals())) / 20)
"""
LIBRARY_CALLS = [
    'check("goblin")',
    'check("goblin", situations=["losing"], roll=9)',
    'check("giant rat", ruleset="d20", mod=1)',
    'reaction("orc", cha=18)',
    'odds("goblin")',
]
REFUSED = [
    "check gobln losing",
    "kil kobold",
    "strat 6 orcs",
    "hire Cy emplyer Ann",
    "the kobolds are losing",
    "xyzzy plugh",
]
LARGE_ODDS = ["odds 40 goblins each", "odds 8 goblins 6 orcs 4 wolves 2 bugbears 1 ogre leader ogre -r adnd2e"]
ENCOUNTERS = """
encounters:
  D20:
    groups: [8 goblins, {monster: goblin, name: King, hp: 11, morale: 9, leader: true}]
  E22: [1 ogre]
"""
SETUP = [
    "party add Ann --cha 12",
    "pool add Ann",
    "pool add ogre",
    "hire Bo hp 6 wage 1 --roll 10",
    "faction Redfang -1",
    "start 4 orcs 1 gnoll",
    "surrender gnoll --roll 2",
    "end",
    "fight start 12 kobolds --hp 900",
    "fight check --roll 2",
]
# These cannot be repeated, so each is taken back after it has been timed.
UNDONE = [
    "leader kobold#2",
    "remove kobold#3",
    "join survivors",
    "survivors forget all",
    "release gnoll",
    "faction forget Redfang",
    "end",
]
COMMANDS = [
    "check goblin",
    "check aboleth -r training -s half",
    "check troll -r adnd1e --format json",
    "check giant rat losing -1",
    "check -f small.yaml",
    "check 'Imp: AC 6, HD 1, ML 7'",
    "reaction goblin --speaker Ann",
    "hire --cha 13",
    "convert-2d6-to-d20",
    "odds wolf -r training",
    "odds 6 goblins 1 ogre --leader ogre",
    "odds goblin --compare",
    "melee 10 heavy-horse lost 2 vs 20 heavy-foot lost 8",
    "roll 2d6+1",
    "party",
    "party set Ann --level 2",
    "pool",
    "pool damage Ann 1",
    "pool check Ann",
    "retainer",
    "retainer loyalty",
    "fight",
    "fight why",
    "fight hit kobold 1",
    "fight check -m 2 --roll 2",
    "fight save Den",
    "fight start 8 wolves 1 ogre",
    "fight start D20 -f caves.yaml",
    "sheet -f caves.yaml",
    "monsters list",
    "monsters show troll",
    "rulesets",
    "rulesets show bx",
    "campaign",
    "wander 1",
    "parley kobolds --new",
    "faction",
    "faction Redfang -1 stole a pig",
    "survivors",
    "question gnoll",
    "retainer Bo",
    "shares 2750",
    "wages 7",
    "party heal Bo 1",
    "rest",
    "recap",
    "log Bo",
    "set kobold#1 hp 800",
    "temp kobold#1 5",
    "keep goblin",
    *UNDONE,
    "note they hold the bridge",
    "run one-line.txt",
    "log",
    "undo",
    "--help",
]
BIG_FIGHT = "start " + " ".join(
    f"100 {name}"
    for name in [
        "goblins",
        "orcs",
        "kobolds",
        "gnolls",
        "bugbears",
        "hobgoblins",
        "ogres",
        "wolves",
        "bandits",
        "trolls",
    ]
)
BIG_EVENTS = ["hit ogre 1", "hit all 0", "kill goblin", "kill 10 orcs", "check", "status", "undo"]
FILE_RULESETS = ("bx", "d20", "training", "adnd1e", "5e", "cairn")


def run(command, **settings):
    """Seconds and peak megabytes of one process."""
    words = [MORALE, *shlex.split(command)] if isinstance(command, str) else command
    settings.setdefault("stdin", subprocess.DEVNULL)
    start = time.perf_counter()
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **settings)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def ratio(first, second, runs):
    """Two timers taken in turn."""
    return medians([(first(), second()) for _ in range(runs + 1)][1:], scale=1000)


def medians(pairs, scale):
    """The median of each of two times, and of their ratios."""
    first, second = (scale * statistics.median(times) for times in zip(*pairs, strict=True))
    return f"{first:.0f} | {second:.0f} | {statistics.median(x / y for x, y in pairs):.2f}"


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def empty(**settings):
    return run([sys.executable, "empty.py"], **settings)[0]


def repeatable(command, **settings):
    took = run(command, **settings)[0]
    if command in UNDONE:
        run("undo")
    return took


def cold(options):
    """Rich draws in colour where FORCE_COLOR is set, as it does on a terminal."""
    table("Command", "In colour, ms", "Empty program, ms", "Ratio", "Ratio into a pipe")
    colour = {**os.environ, "FORCE_COLOR": "1"}
    for command in COMMANDS:
        set_up()
        for _ in range(2 * options.runs + 2 if command == "undo" else 0):
            run("pool damage Ann 1")
        in_colour = ratio(lambda c=command: repeatable(c, env=colour), lambda: empty(env=colour), options.runs)
        piped = ratio(lambda c=command: repeatable(c), empty, options.runs)
        row(f"`{command}`", in_colour, piped.rpartition(" ")[2])
    row(
        "`monsters list`, to its first rows",
        ratio(lambda: first_rows("monsters list", env=colour), lambda: empty(env=colour), options.runs),
        "",
    )
    for line in ("morale check gob", "morale check goblin -s "):
        asked = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        env = {**os.environ, "_MORALE_COMPLETE": "complete_bash", **asked}
        row(f"Tab after `{line}`", ratio(lambda e=env: run("", env=e)[0], empty, options.runs), "")


def files(options):
    table("`check --format jsonl`", "Monsters", "ms", "`CSafeLoader`, ms", "Ratio")
    path = bench_data.write(Path("many.yaml"), 20_000, options.seed)

    def load():
        return float(subprocess.check_output([sys.executable, "-c", LOAD, path]))

    def piped():
        with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as cat:
            return run("check --format jsonl", stdin=cat.stdout)[0]

    row("piped", "20,000", ratio(piped, load, 5))
    for rules in FILE_RULESETS:
        command = f"check -f {path} --format jsonl -r {rules}"
        row(f"`-f`, `-r {rules}`", "20,000", ratio(lambda c=command: run(c)[0], load, 5))
    table("Reader", *(f"{size:,}: s, MB" for size in options.sizes))
    for suffix in ("yaml", "json", "jsonl", "csv", "md", "txt", "xml", "xlsx"):
        paths = (bench_data.write(Path(f"n.{suffix}"), n, options.seed) for n in options.sizes)
        row(suffix, *(measure(f"check -f {path} --format jsonl") for path in paths))


def measure(command):
    return "{:.2f}, {:.0f}".format(*run(command))


def formats(options):
    table("20,000 monsters", "ms", "`check --format jsonl`, ms", "Ratio")
    path = bench_data.write(Path("many.yaml"), 20_000, options.seed)
    commands = [f"check --format {name}" for name in ("table", "json", "yaml", "csv", "markdown")]
    commands += ["odds --format jsonl", "reaction --format jsonl", "monsters convert --to d20"]
    for command in commands:
        timers = (lambda c=c: run(f"{c} -f {path}")[0] for c in (command, "check --format jsonl"))
        row(f"`{command}`", ratio(*timers, 5))


def library(_options):
    table("A warm call of the library", "ms")
    lines = subprocess.check_output([sys.executable, "-c", LIBRARY, *LIBRARY_CALLS], text=True).splitlines()
    for call, seconds in zip(LIBRARY_CALLS, lines, strict=True):
        row(f"`{call}`", f"{1000 * float(seconds):.2f}")


def first_rows(command, **settings):
    """Seconds until a command has printed something."""
    start = time.perf_counter()
    with subprocess.Popen([MORALE, *command.split()], stdout=subprocess.PIPE, **settings) as process:
        process.stdout.read(1)
        took = time.perf_counter() - start
        process.stdout.read()
    return took


def large(options):
    table("Large work", "ms", "Against, ms", "Ratio")
    for command in LARGE_ODDS:
        row(f"`{command}`, against the empty program", ratio(lambda c=command: run(c)[0], empty, options.runs))
    timers = []
    for count in (100, 10):
        groups = ", ".join(
            f"1000 band{letters}=goblin" for letters in map("".join, islice(product("abcdefghij", repeat=2), count))
        )
        Path(f"host{count}.yaml").write_text(f"encounters: {{Host: [{groups}]}}")
        timers.append(lambda c=count: run(f"sheet -f host{c}.yaml")[0])
    row("`sheet` for 100 groups of 1,000, against 10", ratio(*timers, 3))


def prompt(options):
    """From Enter to the next prompt, in a pseudo-terminal."""
    import pexpect

    set_up()
    env = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(MORALE, env=env, dimensions=(40, 100), maxread=65536)
    child.delaybeforesend = child.delayafterread = None
    ready = "\x1b[?2004h"  # the line editor switches bracketed paste on when it takes over
    child.expect_exact(ready)

    def timed(line):
        child.send(f"{line} --no-input")
        child.expect([pexpect.TIMEOUT], timeout=0.05)
        child.buffer = b""
        start = time.perf_counter()
        child.send("\r")
        child.expect_exact(ready)
        took = 1000 * (time.perf_counter() - start)
        if (b"error:" in child.before) != (line in REFUSED):
            sys.exit(f"failed: {line}\n{child.before.decode()}")
        if line in UNDONE:
            timed("undo")
        return took

    table("At the table prompt", "First, ms", "Median, ms")
    for command in [*COMMANDS[:-1], *REFUSED]:
        set_up()
        times = [timed(command) for _ in range(options.runs)]
        row(f"`{command}`", f"{times[0]:.0f}", f"{statistics.median(times):.0f}")
    table("With 10 groups of 100", *(f"`{ruleset}`: first, median, ms" for ruleset in ("bx", "training", "d20")))
    for event in BIG_EVENTS:
        cells = []
        for ruleset in ("bx", "training", "d20"):
            timed(f"{BIG_FIGHT} --hp roll -r {ruleset} -m 20")
            times = [
                timed(event if event in ("status", "undo") else f"{event} -m 20 {'--roll 7 ' * 10}") for _ in range(7)
            ]
            cells.append(f"{times[0]:.0f}, {statistics.median(times):.0f}")
        row(f"`{event}`", *cells)
    child.close()


LOAD_FENCES = r"""
import pathlib, re, sys, yaml
for path in pathlib.Path(sys.argv[1]).rglob("*.md"):
    for fence in re.findall(r"(?s)```statblock\n(.*?)```", path.read_text("utf-8")):
        try:
            yaml.load(fence, yaml.CSafeLoader)
        except yaml.YAMLError:
            pass
"""


def statblocks(options):
    table("3,500 notes with a `statblock` each", "ms", "Loading the fences, ms", "Ratio")
    folder = bench_data.statblock_vault(Path("statblocks"), 3_500, options.seed)
    name = next(folder.rglob("*.md")).stem
    time.sleep(2.5)  # the cache reads the content of a file that has only just been written

    def load():
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", LOAD_FENCES, folder], check=True)
        return time.perf_counter() - start

    def first_look_up():
        shutil.rmtree(os.environ["MORALE_CACHE"], ignore_errors=True)
        run("check goblin")  # so that only the vault is new
        return run(f"check '{name}' -f {folder}")[0]

    row("the first look-up by name", ratio(first_look_up, load, 5))
    row("checking all of them", ratio(lambda: run(f"check -f {folder} --format jsonl")[0], load, 5))


def vault(options):
    table("A vault of 2,000 notes", "ms", "Empty program, ms", "Ratio")
    folder = bench_data.vault(Path("vault"), 2_000, options.seed)
    time.sleep(2.5)  # the cache reads the content of a file that has only just been written
    first = run(f"check goblin -f {folder}")[0]
    row("`check goblin -f vault`, the first time", medians([(first, empty())], scale=1000))
    row("`check goblin -f vault`, read before", ratio(lambda: run(f"check goblin -f {folder}")[0], empty, options.runs))


def set_up(flag=""):
    """A small campaign, in place of the last."""
    Path(os.environ["MORALE_HOME"], "campaign.db").unlink(missing_ok=True)
    Path("set-up.txt").write_text("\n".join(SETUP))
    run(f"run set-up.txt {flag}")


def campaign(options):
    table("100,000 logged events", "ms", "New campaign, ms", "Ratio")
    for name in ("new.db", "old.db"):
        set_up(f"--campaign {name}")
        for _ in range(30):
            run(f"pool damage Ann 1 --campaign {name}")
    bench_data.lengthen("old.db", 100_000)
    for command in ("pool", "pool damage Ann 1", "fight hit kobold 1", "log", "undo"):
        timers = (lambda c=f"{command} --campaign {n}": run(c)[0] for n in ("old.db", "new.db"))
        row(f"`{command}`", ratio(*timers, options.runs))


def main():
    parts = {
        part.__name__: part for part in (cold, large, files, formats, library, prompt, vault, statblocks, campaign)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--quick", action="store_true", help="fewer runs, and no 200,000")
    parser.add_argument("--seed", type=int, default=1, help="for other monsters")
    options = parser.parse_args()
    options.runs = 7 if options.quick else 21
    options.sizes = [200, 20_000] if options.quick else [200, 20_000, 200_000]
    folder = tempfile.mkdtemp()
    os.chdir(folder)
    for name in [name for name in os.environ if name.startswith("MORALE_")]:
        del os.environ[name]
    os.environ |= {"MORALE_HOME": folder, "MORALE_CACHE": os.path.join(folder, "cache")}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    try:
        Path("empty.py").write_text(EMPTY)
        bench_data.write(Path("small.yaml"), 10, options.seed)
        Path("caves.yaml").write_text(ENCOUNTERS)
        Path("one-line.txt").write_text("roll d6\n")
        for name in options.parts or parts:
            parts[name](options)
    finally:
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
