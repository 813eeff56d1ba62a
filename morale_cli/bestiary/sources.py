"""From a file, a folder or a pipe to the reader of its format."""

import os
import re
from collections.abc import Iterator
from importlib import import_module
from itertools import chain

from morale_cli.bestiary import references
from morale_cli.bestiary.fields import FIGURES, field_name
from morale_cli.bestiary.folders import files_under, is_folder, is_foundry_database
from morale_cli.bestiary.formats import EXTENSIONS, READERS, WORKBOOKS, InputFormat, ReadOptions
from morale_cli.bestiary.model import Encounter, Entry, Monster, NoMonsters
from morale_cli.bestiary.names import BASES
from morale_cli.bestiary.problems import EncounterFault, UnrelatedFault, legible_text, shows_signs_of_monsters
from morale_cli.bestiary.recognise import format_of, is_workbook
from morale_cli.bestiary.variants import VARIANTS, variants_of
from morale_cli.errors import Fault, MoraleError
from morale_cli.files.text import Text, decoded, display_name, open_bytes


def read(path: str, options: ReadOptions, *, every_problem: bool = False) -> Iterator[Entry]:
    """Give every entry under a path. Problems are given too, so that the other files are still read."""
    if not is_folder(path):
        yield from read_file(path, options, in_folder=False)
        return
    found = False
    for file in files_under(path):
        for entry in read_file(file, options, in_folder=True):
            if not isinstance(entry, UnrelatedFault):
                found = True
                yield entry
            elif every_problem:
                yield entry
    if not found:
        yield NoMonsters(path, None, "no monsters in this folder")


def read_file(path: str, options: ReadOptions, *, in_folder: bool) -> Iterator[Entry]:
    """Give the entries of one file. In a folder, a file that is about something else gives none."""
    if is_foundry_database(path):
        export = "right-click an actor in Foundry and choose Export Data, or run 'fvtt package unpack'"
        yield Fault(path, None, f"this is a Foundry database, which cannot be read; {export}")
        return
    try:
        entries = _entries_in(path, options)
        yield from _if_about_monsters(entries) if in_folder else entries
    except NoMonsters as error:
        if not in_folder:
            yield error
    except Fault as error:
        if in_folder and not shows_signs_of_monsters(legible_text(path)):
            yield UnrelatedFault(error.file, error.line, error.problem)
        else:
            yield error


def _entries_in(path: str, options: ReadOptions) -> Iterator[Entry]:
    name = display_name(path)
    with open_bytes(path) as blocks:
        sample = next(blocks)
        if sample.startswith(b"SQLite format 3"):
            raise NoMonsters(name, None, "this is a database, such as a campaign, and not a file of monsters")
        blocks = chain([sample], blocks)
        input_format: InputFormat | None = options.input_format
        if input_format in WORKBOOKS or (input_format is None and is_workbook(sample)):
            from morale_cli.bestiary.readers import workbooks

            entries = workbooks.read(name, b"".join(blocks))
            nothing_found = "no monsters found in this workbook"
        else:
            text = _without_fence(decoded(name, blocks, options.encoding))
            by_extension = EXTENSIONS.get(os.path.splitext(path)[1].lower())
            input_format = input_format or format_of(text.head, by_extension)
            entries = import_module(f"morale_cli.bestiary.readers.{READERS[input_format]}").read(text)
            nothing_found = f"no monsters found when read as {input_format}; `input_format=` names another"
            if not text.head.strip():
                nothing_found = "the input is empty, so it has no monsters"

        found = False
        for entry in _finished(entries, in_note=input_format == "markdown"):
            found = True
            yield entry
        if not found:
            raise NoMonsters(name, None, nothing_found)


def _finished(entries: Iterator[Entry], *, in_note: bool) -> Iterator[Entry]:
    """Do what is the same for every reader: mark a statblock's bases, and make a monster of each variant."""
    for entry in entries:
        if not isinstance(entry, Monster):
            yield entry
            continue
        monster = references.with_statblock_bases(entry) if in_note else entry
        if monster is None:
            continue
        if VARIANTS in monster.fields:
            yield from variants_of(monster)
        else:
            yield monster


def _without_fence(text: Text) -> Text:
    """Take away the Markdown fence that was copied along with some data."""
    if not text.head[:100].lstrip().startswith("```") or "statblock" in text.head:
        return text
    fence = re.match(r"\s*```(ya?ml|jsonl?|[ct]sv|te?xt|xml)?\s*\n", text.head)
    if not fence:
        return text
    lines = ("\n" if line.startswith("```") else line for line in text.lines)
    return Text(text.name, text.head[fence.end() :].partition("\n```")[0], lines)


def _if_about_monsters(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Give a file's entries, unless none of them has a field that only monsters have."""
    held = []
    for entry in entries:
        held.append(entry)
        if _is_about_monsters(entry):
            yield from held
            yield from entries
            return


def _is_about_monsters(entry: Entry) -> bool:
    if isinstance(entry, Monster):
        return not FIGURES.isdisjoint(entry.fields) or BASES in entry.fields
    if isinstance(entry, Encounter | EncounterFault):
        return True
    return _is_about_figures(entry)


def _is_about_figures(problem: MoraleError) -> bool:
    bad_entry = getattr(problem, "entry", None)
    if bad_entry is None:
        return not isinstance(problem, NoMonsters)
    if isinstance(bad_entry, dict):
        return not FIGURES.isdisjoint(map(field_name, bad_entry))
    if isinstance(bad_entry, str):
        return shows_signs_of_monsters(bad_entry)
    return True  # a row under a header that has our fields
