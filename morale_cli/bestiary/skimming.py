"""Telling the names in a note without reading its figures, so that a look-up in a large vault reads only one note.

Only a note of the plainest shape is skimmed: its entries are all in fences, and each fence gives its own name.
"""

import os
import re
from itertools import pairwise

from morale_cli.bestiary.fields import FIGURES, field_name
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.names import BASES, other_names
from morale_cli.bestiary.readers.notes import may_hold_entries
from morale_cli.bestiary.shelf import Card, CardKind
from morale_cli.bestiary.variants import VARIANTS
from morale_cli.files.nodes import plain
from morale_cli.statblock.loose_yaml import read_keys

_LONGEST_NOTE_BYTES = 100_000
_FENCE_LANGUAGES = ("statblock", "encounter", "encounter-table")
_TOP_KEY = re.compile(r"\n([^\s#:-][^:\n]*):")
_FRONT_MATTER = re.compile(r"---(\n.*?)\n---\n", re.DOTALL)


def skimmed(file: str) -> list[Card] | None:
    """Make a card with only the names for each entry of a note. Return None if the note must be read in full."""
    text = _text_of(file)
    parts = f"\n{text}".split("\n```")
    fences, prose = parts[1::2], "\n".join(parts[::2])
    if not fences or len(parts) % 2 == 0 or may_hold_entries(prose.replace("\nstatblock:", "\n")):
        return None
    front = _FRONT_MATTER.match(text)
    front_lines = _lines_by_field(front[1] if front else "")
    if VARIANTS in front_lines:
        return None
    cards = []
    for fence in fences:
        language = fence.partition("\n")[0]
        lines = _lines_by_field(fence)
        if language not in _FENCE_LANGUAGES or "\n---" in fence or not _stands_alone(language, lines):
            return None
        name = read_keys(file, lines["name"], 1)
        if [key.lower() for key in name] != ["name"] or not isinstance(title := next(iter(name.values())), str):
            return None
        if title in ("", "null"):
            return None
        aliases = [*_aliases_in(lines), *_aliases_in(front_lines)]
        monster = Monster(" ".join(title.split()), {"aliases": aliases})
        names = [*other_names(monster), os.path.basename(file)]
        kind: CardKind = "unread monster" if language == "statblock" else "unread encounter"
        cards.append(Card(kind, monster.name, names, os.fsencode(file)))
    return cards


def _text_of(file: str) -> str:
    """Give the text of a short note in UTF-8, and nothing for any other file."""
    if not file.lower().endswith(".md"):
        return ""
    try:
        with open(file, "rb") as opened:
            data = opened.read(_LONGEST_NOTE_BYTES)
        return data.decode("utf-8-sig").replace("\r\n", "\n") if len(data) < _LONGEST_NOTE_BYTES else ""
    except (OSError, UnicodeError):
        return ""


def _lines_by_field(text: str) -> dict[str, list[str]]:
    """Give the fields of some YAML, with the lines of those that hold names."""
    found: dict[str, list[str]] = {}
    for key, next_key in pairwise([*_TOP_KEY.finditer(text), None]):
        assert key is not None
        field = field_name(key[1])
        lines = found.setdefault(field, [])
        if field in ("name", "aliases"):
            lines += text[key.start() + 1 : next_key.start() if next_key else None].split("\n")
    return found


def _stands_alone(language: str, lines: dict[str, list[str]]) -> bool:
    """Tell whether a fence gives one entry, under a name of its own."""
    if "name" not in lines or VARIANTS in lines or BASES in lines:
        return False
    return language != "statblock" or not FIGURES.isdisjoint(lines)


def _aliases_in(lines: dict[str, list[str]]) -> list[str]:
    values = plain(read_keys("", lines.get("aliases", []), 1)).values()
    return [alias for value in values for alias in Monster("", {"aliases": value}).aliases()]
