"""The shape of the code: which way imports go, and what the engine may know."""

import ast
import re
import subprocess
import sys

import pytest
from conftest import ROOT

SOURCES = sorted((ROOT / "morale_cli").rglob("*.py"))
BASE = ("dice", "errors", "limits", "names", "words")
MODELS = ("rules.model", "bestiary.model", "bestiary.morale_text", "bestiary.spellings")
MAY_IMPORT = {
    "files": (),
    "engine": MODELS,
    "rules": ("files", "dice", "engine.chart"),
    "bestiary": ("files",),
    "campaign": ("engine", *MODELS, "bestiary.names", "bestiary.nested", "files.yaml_tree"),
    "ui": ("engine", "campaign", *MODELS, "bestiary.nested", "files.yaml_tree", "files.dump"),
    "commands": ("files", "engine", "rules", "bestiary", "campaign", "ui", "__version__"),
}
INTERFACE = {"typer", "rich", "questionary", "prompt_toolkit"}
INPUT_AND_OUTPUT = {"os", "sys", "io", "pathlib", "sqlite3", "yaml", "time"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_go_one_way(package):
    allowed = tuple(f"morale_cli.{name}" for name in (*BASE, package, *MAY_IMPORT[package]))
    for path in (ROOT / "morale_cli" / package).rglob("*.py"):
        names = list(imports(path))
        assert [n for n in names if n.startswith("morale_cli") and not n.startswith(allowed)] == [], path
        libraries = {name.partition(".")[0] for name in names}
        assert package in ("commands", "ui") or not libraries & INTERFACE, path
        if package in ("engine", "campaign") and path.name != "store.py":
            assert not libraries & INPUT_AND_OUTPUT, path


def test_the_code_names_no_ruleset_but_the_defaults():
    names = {path.stem for path in (ROOT / "rulesets").glob("*.yaml")} - {"pool"}  # also a command and a section
    found = []
    for path in SOURCES:
        tree = ast.parse(path.read_text("utf-8"))
        prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}  # help texts have examples
        strings = [
            n.value
            for n in ast.walk(tree)
            if isinstance(n, ast.Constant) and isinstance(n.value, str) and n not in prose
        ]
        # "d20" is also a die, in the name and the headings of convert-2d6-to-d20.
        found += [
            (path.name, name)
            for text in strings
            for name in names
            if text == name or (name != "d20" and re.search(rf"\b{name}\b", text))
        ]
    assert found == [("model.py", "bx")]


def test_a_plain_check_imports_nothing_heavy():
    line = [sys.executable, "-X", "importtime", "-m", "morale_cli", "check", "goblin", "--format", "json"]
    imported = {
        row.split("|")[-1].strip() for row in subprocess.run(line, capture_output=True, text=True).stderr.splitlines()
    }
    assert "typer" in imported
    assert not imported & {"rich.console", "questionary", "prompt_toolkit", "sqlite3", "charset_normalizer", "pydantic"}
