"""Refresh what the docs take from the product: examples' output, the picture, the schema and the rulings.

A `console` block's `$` or `morale>` lines are run in order, in one folder for each page. A fenced block
whose first line is `# NAME.yaml` is saved there first. `tests/test_docs.py` fails if any page would change.
"""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import pexpect
import pyte
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import MONOKAI
from rich.text import Text

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
# What is typed for the picture, each with the text that shows that the program is ready for more.
PICTURED = [
    ("start 6 goblins and an ogre", "Breaks on"),
    ("ogre takes 3", "Ogre takes"),
    ("a goblin dies", "First death."),
    ("9 4", "Half lost,"),
    ("6", "checks no more"),
    ("end", "Survivors"),
]
EVENING = "Friday 8 January"  # in place of today, which a recap names
RULINGS = """\
# Rulesets and rulings

Each rule is **published** (read in the rule text), **second-hand** (read in an implementation or a summary), or a
**ruling** of ours, where the source is silent, lost or at odds with itself. `morale rulesets show NAME` gives every
figure with its standing.

A ruleset with no reaction, hiring or loyalty rule borrows that of `bx`, and so does a roll with no Charisma table; the
result says so. The rulings for [fights](fights.md#how-a-fight-counts) and for [conversion](monsters.md#scores) hold for all.

<!-- tools/build_docs.py writes this page from the rulesets. -->
"""


def environment(folder):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("MORALE_", "NO_COLOR"))}
    path = str(Path(sys.executable).parent) + os.pathsep + env["PATH"]
    cache = os.environ.get("MORALE_CACHE", folder)
    return env | {"PATH": path, "MORALE_HOME": folder, "MORALE_CACHE": cache, "COLUMNS": "80", "PYTHONUTF8": "1"}


def run(command, folder, script=()):
    piped = "\n".join(script).encode()
    done = subprocess.run(command, shell=True, cwd=folder, env=environment(folder), input=piped, capture_output=True)
    if done.returncode:
        raise RuntimeError(f"{command} {script}: {done.stderr.decode()}")
    return re.sub(r"(?<=The evening of ).*", EVENING, done.stdout.decode())


def with_fresh_examples(text):
    with tempfile.TemporaryDirectory() as folder:
        save_files(text, folder)

        def fresh(block):
            if block[1].startswith("morale>"):
                lines = re.findall(r"^morale> (.*)", block[1], re.MULTILINE)
                return f"```console\n{run('morale run', folder, script=lines)}```"
            commands = re.findall(r"^\$ (.*)", block[0], re.MULTILINE)
            return "```console\n" + "\n".join(f"$ {command}\n{run(command, folder)}" for command in commands) + "```"

        return re.sub(r"```console\n(.*?)```", fresh, text, flags=re.DOTALL)


def save_files(text, folder):
    for content, name in re.findall(r"```\w+\n(# (\S+\.yaml)\n.*?)```", text, re.DOTALL):
        Path(folder, name).write_text(content, "utf-8")


def rulings():
    page = RULINGS
    with tempfile.TemporaryDirectory() as folder:
        for ruleset in json.loads(run("morale rulesets --format json", folder)):
            rules = json.loads(run(f"morale rulesets show {ruleset['name']} --format json", folder))
            holds = f" The check: {ruleset['holds_when']}." if ruleset["holds_when"] else ""
            page += f"\n## `{ruleset['name']}`\n\n{ruleset['about']}.{holds}\n\n"
            page += f"Source ({ruleset['standing']}): {ruleset['source']}\n"
            if found := [f"- {rule['text']}\n" for rule in rules if rule["part"] == "rulings"]:
                page += "\n" + "".join(found)
    return page


def played_screen(folder):
    """The table prompt, in a pseudo-terminal, after a short fight."""
    screen = pyte.Screen(88, 24)
    stream = pyte.Stream(screen)
    env = environment(folder) | {"TERM": "xterm", "COLUMNS": str(screen.columns)}
    morale = str(Path(sys.executable).with_name("morale"))
    child = pexpect.spawn(morale, env=env, dimensions=(screen.lines, screen.columns), encoding="utf-8")
    screen.write_process_input = child.send

    def wait_for(text):
        while text not in "\n".join(screen.display):
            stream.feed(child.read_nonblocking(65536, timeout=10))
        with suppress(pexpect.TIMEOUT):
            while True:
                stream.feed(child.read_nonblocking(65536, timeout=0.3))

    wait_for("morale>")
    for typed, shown in PICTURED:
        child.send(f"{typed}\r")
        wait_for(shown)
    child.close(force=True)
    return screen


def picture():
    with tempfile.TemporaryDirectory() as folder:
        screen = played_screen(folder)
    console = Console(record=True, width=screen.columns, file=io.StringIO())
    for row in range(1, screen.lines):  # the first is the greeting
        if screen.display[row].strip():
            cells = (screen.buffer[row][column] for column in range(screen.columns))
            styled = ((cell.data, Style(color=cell.fg, bold=cell.bold, reverse=cell.reverse)) for cell in cells)
            console.print(
                Text.assemble(
                    *(
                        ("".join(text for text, _ in run), style)
                        for style, run in groupby(styled, key=lambda cell: cell[1])
                    )
                )
            )
    svg = console.export_svg(title="morale", theme=MONOKAI, unique_id="morale")
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # it must not fetch a font


def main():
    for page in PAGES:
        page.write_text(with_fresh_examples(page.read_text("utf-8")), "utf-8")
    (DOCS / "rulings.md").write_text(rulings(), "utf-8")
    (DOCS / "screen.svg").write_text(picture(), "utf-8")
    with tempfile.TemporaryDirectory() as folder:
        (DOCS / "ruleset.schema.json").write_text(run("morale rulesets schema", folder), "utf-8")


if __name__ == "__main__":
    main()
