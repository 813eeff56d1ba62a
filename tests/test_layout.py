"""The shape of the code: which way imports go, and what the engine may know."""

import ast
import graphlib
import re
import subprocess
import sys

import pytest
from conftest import ROOT

PACKAGE = ROOT / "morale_cli"
SOURCES = sorted(PACKAGE.rglob("*.py"))
BASE = ("dice", "errors", "limits", "names", "stored", "words")
LAYERS = ["files", "rules", "bestiary", "statblock", "engine", "grammar", "fight", "campaign", "api", "cli"]
"""Each package may import only those before it."""

INTERFACE = {"typer", "rich", "questionary", "prompt_toolkit"}
INPUT_AND_OUTPUT = {"os", "sys", "io", "pathlib", "sqlite3", "yaml", "time"}
TOUCH_THE_CAMPAIGN_FILE = {"store.py", "tables.py", "migrations.py", "format_1.py"}


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def imports(path):
    """Every name that a file imports, inside functions and for type checking too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", LAYERS)
def test_imports_go_one_way(package):
    allowed = {*BASE, "__version__", *LAYERS[: LAYERS.index(package) + 1]}
    if package == "bestiary":  # its readers of notes and text hand them on, and get monsters back
        allowed.add("statblock")
    for path in (PACKAGE / package).rglob("*.py"):
        names = list(imports(path))
        assert {name.split(".")[1] for name in names if name.startswith("morale_cli.")} <= allowed, path
        libraries = {name.partition(".")[0] for name in names}
        assert package == "cli" or not libraries & INTERFACE, path
        if package in ("engine", "grammar", "fight", "campaign") and path.name not in TOUCH_THE_CAMPAIGN_FILE:
            assert not libraries & INPUT_AND_OUTPUT, path


def test_no_modules_import_each_other_in_a_circle():
    modules = {module_name(path): path for path in SOURCES}
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports(path)} & modules.keys()
        for module, path in modules.items()
    }
    graphlib.TopologicalSorter(graph).prepare()


def test_only_the_readers_of_other_games_files_name_a_ruleset():
    names = {path.stem for path in (ROOT / "rulesets").glob("*.yaml")} - {"pool"}  # also a command and a section
    found = []
    for path in SOURCES:
        if path.parts[len(PACKAGE.parts)] in ("bestiary", "statblock") or path.name == "migrations.py":
            continue
        if path.parent == PACKAGE / "grammar" / "commands":  # their examples name rulesets
            continue
        tree = ast.parse(path.read_text("utf-8"))
        prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}  # help texts have examples
        constants = [node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in prose]
        for text in (node.value for node in constants if isinstance(node.value, str)):
            # "d20" is also a die, in the name and the headings of convert-2d6-to-d20.
            found += [
                (path.name, name)
                for name in names
                if (name != "d20" and re.search(rf"\b{name}\b", text)) or (text == name and "grammar" not in path.parts)
            ]
    assert set(found) == {("model.py", "bx"), ("model.py", "bfrpg")}  # the default, and the bestiaries in order


def test_a_plain_check_imports_nothing_heavy():
    line = [sys.executable, "-X", "importtime", "-m", "morale_cli", "check", "goblin", "--format", "json"]
    subprocess.run(line, capture_output=True, check=True)  # the first run fills the cache
    report = subprocess.run(line, capture_output=True, text=True).stderr
    imported = {row.split("|")[-1].strip() for row in report.splitlines()}
    assert "morale_cli.api.checks" in imported
    assert not imported & {
        "typer",
        "rich.console",
        "questionary",
        "prompt_toolkit",
        "sqlite3",
        "yaml",
        "charset_normalizer",
        "pydantic",
    }
