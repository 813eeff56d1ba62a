"""What scripts rely on: the convert filter, streaming, limits, and text that stays text."""

import csv
import io
import json
import select
import subprocess
import sys

import pytest
import yaml
from conftest import MORALE, not_on_windows, pick, write


def as_typed(text):
    return list(yaml.load_all(text, yaml.BaseLoader))


def test_convert_keeps_everything_as_typed(morale):
    source = """
        title: Crypt
        monsters:
          - name: Imp
            hit_dice: 1-1
            flies: no
            quoted: "no"
            morale: 7 (9 with hag)
            code: 010
            cha: !!int "8"
            loot: {gp: +3, gems: [a, b]}
        system: bx
    """
    out = morale.ok("monsters convert --to d20", stdin=source).out
    (document,) = as_typed(out)
    assert pick(document, "title", "system") == ("Crypt", "bx")
    assert list(document["monsters"][0].items()) == [
        ("name", "Imp"), ("hit_dice", "1-1"), ("flies", "no"), ("quoted", "no"),
        ("morale", {"bx": "7 (9 with hag)", "d20": "+1 (+6 with hag)"}), ("code", "010"), ("cha", "8"),
        ("loot", {"gp": "+3", "gems": ["a", "b"]}),
    ]  # fmt: skip
    loaded = yaml.safe_load(out)["monsters"][0]
    assert pick(loaded, "flies", "quoted", "cha") == (False, "no", 8)
    assert pick(morale.one("check -r d20 -s hag", stdin=out), "score", "score_from") == (6, "own")
    assert morale.ok("monsters convert --to d20", stdin=out).out == out


@pytest.mark.parametrize(
    "source",
    [
        '- {name: Imp, morale: 7, flies: {"no": 1, "010": x, "<<": y}, dice: !d [1, 6], at: !!map {x: ""}, e: !e {}}',
        '[{"name": "Imp", "morale": 7, "flies": {"no": "no", "7": "7", "n": null, "t": true, "big": 1.5e3, "": []}}]',
    ],
)
def test_convert_keeps_quoted_keys_and_tags(morale, source):
    def typed(node):
        if isinstance(node, yaml.ScalarNode):
            return node.tag, node.value
        if isinstance(node, yaml.SequenceNode):
            return node.tag, [typed(item) for item in node.value]
        return node.tag, [(typed(key), typed(value)) for key, value in node.value if key.value != "morale"]

    out = morale.ok("monsters convert --to d20", stdin=source).out
    assert typed(yaml.compose(out)) == typed(yaml.compose(source.replace("1.5e3", "1500.0")))


@pytest.mark.parametrize("target", ["d20", "training", "adnd1e", "chainmail", "acks"])
def test_converted_monsters_check_as_before(morale, target):
    write("b.csv", "Name,ML,HD\nImp,4,1-1\nBones,12,1\nMouse,2,1/2")
    out = morale.ok(f"monsters convert --to {target} -f b.csv").out
    write(
        "b.yaml",
        "system: bx\nmonsters:\n- {name: Imp, ML: 4, HD: 1-1}\n- {name: Bones, ML: 12, HD: 1}\n- {name: Mouse, ML: 2, HD: 1/2}",
    )
    for ruleset in (target, "bx"):
        expected = [row["p_break_exact"] for row in morale.rows(f"odds -f b.yaml -r {ruleset}")]
        assert [row["p_break_exact"] for row in morale.rows(f"odds -r {ruleset}", stdin=out)] == expected


def test_what_cannot_be_converted_passes_through(morale):
    source = "- {name: A, morale: Varies}\n- {morale: 7}\n- {name: C, morale: 7}\n- {name: D, x: 1, x: 2}\n"
    ran = morale("monsters convert --to d20", stdin=source)
    assert (ran.status, len(ran.err.splitlines())) == (1, 3)
    assert as_typed(ran.out)[0][:3] == [
        {"name": "A", "morale": "Varies"},
        {"morale": "7"},
        {"name": "C", "morale": {"bx": "7", "d20": "+1"}},
    ]
    assert ran.out.endswith("- name: D\n  x: 1\n  x: 2\n")


def test_convert_never_writes_to_its_input():
    path = write("b.yaml", "- {name: A, morale: 7}\n")
    with path.open("a") as file:
        ran = subprocess.run(
            [MORALE, "monsters", "convert", "--to", "d20", "-f", path], stdout=file, stderr=subprocess.PIPE
        )
    assert (ran.returncode, path.read_text()) == (2, "- {name: A, morale: 7}\n")


@pytest.mark.parametrize(
    ("command", "sent"),
    [
        ("check --format jsonl", "system: bx\nmonsters:\n" + "- name: Imp\n  morale: 7\n" * 3),
        ("odds --format yaml", '{"name": "Imp", "morale": 7}\n'),
        ("check --format jsonl", '[\n{"name": "Imp", "morale": 7},\n'),
        ("check --format jsonl", '{"system": "bx", "monsters": [{"name": "Imp", "morale": 7}, '),
        ("check --format jsonl", "<compendium><monster><name>Imp</name><wis>9</wis></monster>\n"),
        ("reaction -f - --format jsonl", "name,morale\nImp,7\n"),
        ("monsters convert --to d20", "- name: Imp\n  morale: 7\n" * 3),
    ],
)
@not_on_windows
def test_results_come_while_the_pipe_is_open(command, sent):
    with subprocess.Popen([MORALE, *command.split()], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(sent.encode())
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 30)[0]
        assert b"Imp" in process.stdout.readline()
        process.stdin.close()
        process.stdout.read()


@pytest.mark.parametrize("format", ["table", "json", "jsonl", "yaml", "csv", "markdown"])
def test_it_ends_quietly_when_the_reader_closes(format):
    write("many.yaml", "- {name: Imp, morale: 7}\n" * 9000)
    line = [MORALE, "check", "-f", "many.yaml", "--format", format]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_long_table_has_every_row(morale):
    out = morale.ok("check", stdin="".join(f"- {{name: M{n}, morale: 7}}\n" for n in range(4100))).out
    assert [line.split()[0] for line in out.splitlines() if "Name" not in line and "──" not in line] == [
        f"M{n}" for n in range(4100)
    ]


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"name: A\n{BOMB}", "aliases expand past the limit"),
        ("name: A\nx: " + "[" * 5000 + "]" * 5000, "nested deeper than the limit"),
        ('{"name": "A", "x": ' + "[" * 60 + "]" * 60 + "}", "nested deeper than the limit"),
        ('[{"name": "A", "x": ' + "[" * 200_000, "nested deeper than the limit"),
        ("<compendium>" + "<monster>" * 5000, "nested deeper than the limit"),
        (
            '<!DOCTYPE c [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><c><monster><name>&b;</name></monster></c>',
            "never expanded",
        ),
        ("name: A\nx: &x [*x]", "names no anchor"),
        ("name: A\nhit_dice: 9999d8", "limit of 1,000 dice"),
    ],
    ids=["aliases", "nesting", "json", "long json", "xml", "entities", "loop", "dice"],
)
def test_limits(morale, text, says):
    assert says in morale.fails("check -r adnd1e", stdin=text)


def test_the_limit_on_size(morale):
    with open("big.yaml", "wb") as file:
        file.truncate(257 * 2**20)
    assert "256 MB" in morale.fails("check -f big.yaml")


def test_a_system_too_late_to_honour_is_an_error(morale):
    ran = morale("check --format jsonl", stdin="monsters:\n" + "- {name: A, morale: 7}\n" * 5001 + "system: training\n")
    assert ran.status == 1
    assert "move it to the top" in ran.err


NAMES = ["[bold]", "[/x]", "[[Undead]]", "a|b", "=SUM(A1)", "Doppelgänger", ":smile:", "\x1b[2Jboo", "<b>*x*</b>"]


@pytest.fixture
def odd_names():
    write("odd.json", json.dumps([{"name": name, "morale": 7} for name in NAMES]))
    return "-f odd.json"


def test_text_stays_text_in_tables(morale, odd_names):
    for command in ("check", "odds", "monsters show", "fight start"):
        out = morale.ok(f"{command} {odd_names}").out
        assert all(name.replace("\x1b", "\\x1b") in out for name in NAMES)
    assert "[/x]\\x1b" in morale.fails("check '[/x]\x1b'", 2)


def test_text_stays_text_in_data(morale, odd_names):
    assert [row["name"] for row in morale.rows(f"check {odd_names}")] == NAMES
    assert [row["name"] for row in yaml.safe_load(morale.ok(f"check {odd_names} --format yaml").out)] == NAMES
    sheet = morale.ok(f"check {odd_names} --format markdown").out
    assert all(text in sheet for text in ("a\\|b", "\\[\\[Undead\\]\\]", "\\<b\\>\\*x\\*"))
    table = morale.ok(f"check {odd_names} --format csv").out
    assert "'=SUM(A1)" in [row["name"] for row in csv.DictReader(io.StringIO(table))]
    assert "\x1b" not in sheet + table


def test_text_stays_text_in_the_campaign(morale):
    name = "Bo'); DROP TABLE state; --[red]"
    morale.ok(f'pool add "{name}" --cha 9')
    assert morale.one("pool")["name"] == name
    assert name in morale.ok("log").out


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_output_that_is_not_utf8(encoding, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    line = [MORALE, "check", "doppelganger", "-s", "losing", "--roll", "3"]
    assert "losing -1 > 9" in subprocess.check_output(line).decode(encoding)
    assert (
        json.loads(subprocess.check_output([*line, "--format", "json"]).decode(encoding))[0]["name"] == "Doppelgänger"
    )


@pytest.mark.parametrize("format", ["table", "json"])
def test_windows_word_for_a_closed_pipe_ends_the_run_quietly(format):
    program = f"""
import errno, io, sys
from morale_cli.cli.running import run

class Closed(io.FileIO):
    def write(self, data):
        type(self).write = io.FileIO.write
        raise OSError(errno.EINVAL, "Invalid argument")

sys.stdout = io.TextIOWrapper(io.BufferedWriter(Closed(1, "w", closefd=False)), encoding="utf-8")
sys.exit(run(["check", "goblin", "--format", "{format}"]))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_a_star_in_a_path_is_expanded_without_a_shell(quick):
    write("a.yaml", "Imp: 7")
    write("b.yaml", "Hag: 9")
    assert [row["name"] for row in quick.rows("check -f '*.yaml'")] == ["Imp", "Hag"]


def test_a_pipe_gets_utf_8_whatever_the_locale(morale):
    ran = morale.ok("check", stdin="Гоблин: 7", env={"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "C"})
    assert ran.out.startswith("Гоблин ")
