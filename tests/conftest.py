import json
import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings

from morale_cli.cli.running import run

ROOT = Path(__file__).parent.parent
MORALE = str(Path(sys.executable).with_name("morale"))

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell, signal, link or pipe")


def words_of(line):
    """Split a line as a POSIX shell would. A path of Windows keeps its separators."""
    return shlex.split(re.sub(rf"{re.escape(os.sep)}(?=\w)", "/", line))


@dataclass
class Ran:
    status: int
    out: str
    err: str

    def __post_init__(self):
        self.out, self.err = (text.replace(os.linesep, "\n") for text in (self.out, self.err))
        assert "Traceback" not in self.err
        assert "a bug in morale" not in self.err

    @property
    def rows(self):
        return json.loads(self.out)


class Morale:
    """Runs a command line, given as it would be typed after `morale`."""

    def __call__(self, line, stdin=None, env=None):
        data = dedent(stdin).encode() if isinstance(stdin, str) else stdin or b""
        done = subprocess.run(
            [MORALE, *words_of(line)], input=data, capture_output=True, env={**os.environ, **(env or {})}, timeout=60
        )
        return Ran(done.returncode, done.stdout.decode(), done.stderr.decode())

    def ok(self, line, **settings):
        ran = self(line, **settings)
        assert ran.status == 0, ran.err
        return ran

    def rows(self, line, **settings):
        return self.ok(f"{line} --format json", **settings).rows

    def one(self, line, **settings):
        (row,) = self.rows(line, **settings)
        return row

    def fails(self, line, status=1, **settings):
        """The error of a command that must give no result."""
        ran = self(line, **settings)
        assert (ran.status, ran.out) == (status, ""), ran.err
        return ran.err


class InProcess(Morale):
    """The same command without a new process, as the table prompt runs it: for tests that run hundreds."""

    def __init__(self, capture):
        self.capture = capture

    def __call__(self, line):
        return Ran(run(words_of(line)), *self.capture.readouterr())


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch):
    """Each test has a folder to work in, and a user's folder of its own."""
    for name in [name for name in os.environ if name.startswith("MORALE_")]:
        monkeypatch.delenv(name)
    for name in ("NO_COLOR", "FORCE_COLOR", "PYTHONIOENCODING", "PYTHONUNBUFFERED", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("MORALE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MORALE_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def morale():
    return Morale()


@pytest.fixture
def quick(capfd):
    return InProcess(capfd)


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(dedent(text).lstrip("\n").encode() if isinstance(text, str) else text)
    return path


def pick(row, *keys):
    return tuple(row[key] for key in keys)
