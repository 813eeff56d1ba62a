"""JSON Lines, and Foundry's `.db` packs. A line that is not JSON does not stop the others."""

import os
from collections.abc import Iterator
from typing import Any

import msgspec

from morale_cli.bestiary.entry_finder import EntryFinder
from morale_cli.bestiary.model import Entry
from morale_cli.errors import Fault
from morale_cli.files import json_tree
from morale_cli.files.text import Text


class _PackRecord(msgspec.Struct):
    id: str = msgspec.field(name="_id")


def read(text: Text) -> Iterator[Entry]:
    finder = EntryFinder(text.name)
    replaced = _replaced_lines(text.name) if text.name.lower().endswith(".db") else set()
    for number, line in enumerate(text.lines, 1):
        line = line.strip()
        if not line or number in replaced:
            continue
        try:
            value = _value_of(text.name, line, number)
        except Fault as error:
            yield Fault(
                text.name, number, f"{error.problem.partition(';')[0]}; each line holds one monster", entry=line
            )
        else:
            yield from finder.entries(value, number)


def _value_of(name: str, line: str, number: int) -> Any:
    """Read a line of JSON, or one that was typed as YAML, such as `{name: Imp, morale: 7}`."""
    try:
        return json_tree.load(name, line, number)
    except Fault as json_error:
        from morale_cli.files import yaml_tree

        try:
            return yaml_tree.load(name, line, number)
        except Fault:
            raise json_error from None


def _replaced_lines(path: str) -> set[int]:
    """Find the lines of a pack that no longer count. Foundry edits or deletes a record by adding a line for it."""
    replaced: set[int] = set()
    if not os.path.isfile(path):
        return replaced
    last_line_by_id: dict[str, int] = {}
    decoder = msgspec.json.Decoder(_PackRecord)
    with open(path, "rb") as file:
        for number, line in enumerate(file, 1):
            try:
                record = decoder.decode(line)
            except (msgspec.MsgspecError, UnicodeError, RecursionError):
                continue  # the reading proper reports it
            if record.id in last_line_by_id:
                replaced.add(last_line_by_id[record.id])
            last_line_by_id[record.id] = number
    return replaced
