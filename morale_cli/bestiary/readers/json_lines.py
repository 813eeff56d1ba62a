"""JSON Lines, and Foundry's `.db` packs. A line that is not JSON does not stop the others."""

import os
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import msgspec

from morale_cli.bestiary.entry_finder import EntryFinder
from morale_cli.bestiary.model import Entry
from morale_cli.errors import Fault
from morale_cli.files import json_tree
from morale_cli.files.text import Text

_ALL_BUT_THE_LAST_OF_EACH_ID = """
    SELECT line FROM records WHERE line NOT IN (SELECT max(line) FROM records GROUP BY id) ORDER BY line
"""


class _PackRecord(msgspec.Struct):
    id: str = msgspec.field(name="_id")


def read(text: Text) -> Iterator[Entry]:
    finder = EntryFinder(text.name)
    replaced = _replaced_lines(text.name)
    next_replaced = next(replaced, None)
    for number, line in enumerate(text.lines, 1):
        line = line.strip()
        if number == next_replaced:
            next_replaced = next(replaced, None)
            continue
        if not line:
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


def _replaced_lines(path: str) -> Iterator[int]:
    """Give, in order, the lines of a pack that no longer count. Foundry edits or deletes a record by adding a line.

    The ids are sorted in a temporary database, so that a long pack takes no more memory than a short one.
    """
    if not path.lower().endswith(".db") or not os.path.isfile(path):
        return

    import sqlite3

    with closing(sqlite3.connect("")) as database:
        try:
            database.execute("CREATE TABLE records (line INTEGER PRIMARY KEY, id TEXT)")
            database.executemany("INSERT INTO records VALUES (?, ?)", _lines_with_ids(path))
            for (number,) in database.execute(_ALL_BUT_THE_LAST_OF_EACH_ID):
                yield number
        except sqlite3.Error as error:
            raise Fault(path, None, f"no temporary file could be written to read this pack ({error})") from None


def _lines_with_ids(path: str) -> Iterator[tuple[int, str]]:
    decoder = msgspec.json.Decoder(_PackRecord)
    with open(path, "rb") as file:
        for number, line in enumerate(file, 1):
            try:
                yield number, decoder.decode(line).id
            except (msgspec.MsgspecError, UnicodeError, RecursionError):
                continue  # the reading proper reports it
