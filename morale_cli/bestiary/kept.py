"""Monsters that the GM has asked to keep. Each is a YAML file of its own, which the GM may edit or delete."""

import os
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from morale_cli.bestiary.model import NAMELESS, Monster
from morale_cli.errors import Fault, MoraleError
from morale_cli.files.dump import dump_as_typed
from morale_cli.words import slug

_LONGEST_FILE_NAME = 60


class KeptMonsters:
    """The folder that monsters are kept in, during one command."""

    def __init__(self, folder: str, *, dry_run: bool, on_note: Callable[[str], None]) -> None:
        self._folder = folder
        self._dry_run = dry_run
        self._on_note = on_note
        self._written: set[Path] = set()

    def add(self, monster: Monster) -> Monster:
        """Write a monster's file, and give the monster with that file as its source."""
        if monster.name == NAMELESS or not slug(monster.name):
            raise MoraleError("a monster needs a name to be kept; put one before its figures, with a colon")
        for field, value in monster.fields.items():
            if isinstance(value, MoraleError):
                raise monster.error(field, str(value))
        # The ending keeps clear of the names that Windows reserves, such as `con`.
        path = Path(self._folder, f"{slug(monster.name)[:_LONGEST_FILE_NAME]}-kept.yaml")
        if path in self._written:
            raise monster.error("name", "another of this name has just been kept; rename one")
        self._written.add(path)
        figures = {"name": monster.name} | monster.to_dict()
        if not self._dry_run:
            try:
                self._write(path, dump_as_typed(figures))
            except OSError as error:
                raise Fault(str(path), None, str(error.strerror).lower()) from None
        return replace(monster, source=str(path), book=None)

    def _write(self, path: Path, text: str) -> None:
        """Put the text in a file. What was there is set aside, under a name that is not searched."""
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.read_text("utf-8", errors="replace") != text:
            earlier = path.with_suffix(".old")
            os.replace(path, earlier)
            self._on_note(f"The one that was kept before is now {earlier}.")
        path.write_text(text, "utf-8")
