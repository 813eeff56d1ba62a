"""A whole note: its front matter, its printed stat blocks, and the fences of Obsidian's plugins."""

import os
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from morale_cli.bestiary.building import fields_of, system_of
from morale_cli.bestiary.fields import FIGURES, field_name
from morale_cli.bestiary.model import NAMELESS, Encounter, Entry, Monster
from morale_cli.bestiary.references import linked_note
from morale_cli.errors import Fault, MoraleError
from morale_cli.files.nodes import Node
from morale_cli.statblock.loose_yaml import read_keys
from morale_cli.statblock.naming import as_title
from morale_cli.statblock.page.markdown import markdown_pieces
from morale_cli.statblock.reader import Draft, Embedded, PageReader
from morale_cli.statblock.room_key import with_rooms
from morale_cli.words import words

_MAKE_FRONT_MATTER_A_MONSTER = frozenset({"morale", "hit_dice", "stats", "wil", "cha"})
_ADDED_TO_ANY_MONSTER = frozenset({"aliases", "size"}) | FIGURES
_REFERENCES = frozenset({"monster", "creature", "extends"})
_ENCOUNTER_LANGUAGES = ("encounter", "encounter-table", "inline-encounter")
_LONGEST_FRONT_MATTER = 10_000


class Note:
    """One note. Its front matter adds to the monster that the note is about, and hides nothing in its body.

    Without `reads_prose` its paragraphs are passed over, because they are known to hold no figures.
    """

    def __init__(self, file: str, lines: Iterator[str], *, reads_prose: bool = True) -> None:
        self._file = file
        self._reads_prose = reads_prose
        self._reader = PageReader(file)
        top = _top_lines(lines)
        self._front = Node(1)
        self._body = chain(top, lines)
        self._first_line = 1
        rules = [place for place, line in enumerate(top) if line.rstrip() == "---"]
        if len(rules) == 2:
            self._front = read_keys(file, top[rules[0] + 1 : -1], rules[0] + 2)
        if self._front:
            self._body = chain(lines)
            self._first_line = len(top) + 1
        self._front_fields = {field: value for field, value in fields_of(self._front).items() if value != ""}
        self._system = system_of(self._front)
        self._encounter_names: Counter[str] = Counter()

    def entries(self) -> Iterator[Entry]:
        """Give the note's monsters, encounters and problems, and then its rooms."""
        return with_rooms(self._entries(), self._reader.places, self._file)

    def _entries(self) -> Iterator[Entry]:
        front_is_monster = not _MAKE_FRONT_MATTER_A_MONSTER.isdisjoint(self._front_fields)
        findings = self._findings()
        opening = list(islice(findings, 2))
        is_only_one = sum(isinstance(found, Draft) for found in opening) == 1
        is_joined = False
        for found in chain(opening, findings):
            if not isinstance(found, Draft):
                yield found
                continue
            is_sole_block = is_only_one and any(found is first for first in opening)
            if is_sole_block and found.stands_alone and found.name() is None and self._title():
                found = found.with_name(self._title())
            if self._front and not is_joined and self._is_its_subject(found, is_sole_block):
                self._add_front_matter(found.node, everything=front_is_monster)
                is_joined = True
                yield self._linkable(found.build(self._file, self._system))
            else:
                yield found.build(self._file, self._system)
        if front_is_monster and not is_joined:
            draft = Draft(self._front)
            if draft.name() is None:
                draft = draft.with_name(self._title() or NAMELESS)
            yield self._linkable(draft.build(self._file))

    def _linkable(self, entry: Entry) -> Entry:
        """Let the monster of the front matter be found by the note's file name, as `note:` in a statblock does."""
        if isinstance(entry, Monster) and self._file.endswith(".md"):
            entry.fields["aliases"] = [*entry.aliases(), os.path.basename(self._file)]
        return entry

    def _title(self) -> str:
        """Give the note's own name: the one in its front matter, or else its file's."""
        for field in ("name", "title"):
            if isinstance(name := self._front_fields.get(field), str):
                return name
        if self._file == "stdin":
            return ""
        return os.path.splitext(os.path.basename(self._file))[0]

    def _is_its_subject(self, draft: Draft, is_sole_block: bool) -> bool:
        if words(draft.name() or "") == words(self._title()):
            return True
        names_another = "name" in self._front_fields and not _MAKE_FRONT_MATTER_A_MONSTER.isdisjoint(self._front_fields)
        return is_sole_block and draft.stands_alone and not names_another

    def _add_front_matter(self, node: Node, *, everything: bool) -> None:
        """Add the keys that the body lacks. Two morales that disagree are an error, and neither is chosen."""
        own = fields_of(node)
        for key, value in self._front.items():
            field = field_name(key)
            if field == "morale" and isinstance(value, dict):
                node.put("morale", value, self._front.lines[key])
            elif field == "morale" and value and own.get(field, value) != value:
                problem = f"the front matter says '{value}' and the note says '{own[field]}'; keep one"
                node.fault = Fault(self._file, self._front.lines[key], problem, field=field)
            elif field not in own and field != "name" and (everything or field in _ADDED_TO_ANY_MONSTER):
                node.put(key, value, self._front.lines[key])

    def _findings(self) -> Iterator[Draft | Encounter | MoraleError]:
        pieces = markdown_pieces(self._file, self._body, self._first_line, with_paragraphs=self._reads_prose)
        for found in self._reader.read(pieces):
            if not isinstance(found, Embedded):
                yield found
            elif found.code.language == "statblock":
                yield from self._statblock(found)
            elif found.code.language in _ENCOUNTER_LANGUAGES:
                yield from self._encounters(found)

    def _statblock(self, found: Embedded) -> Iterator[Draft]:
        """Read a fence of Fantasy Statblocks. One that refers to another monster may have no figures of its own."""
        node = read_keys(self._file, found.code.text.split("\n"), found.code.number)
        given = [key for key, value in node.items() if value != ""]
        refers = not _REFERENCES.isdisjoint(map(str.lower, given)) or (
            "name" in given and linked_note(node.get("note"))
        )
        if FIGURES.isdisjoint(map(field_name, given)) and not refers:
            return
        draft = Draft(node, stands_alone=True)
        if draft.name() is None and "name" not in self._front_fields and (heading := _name_under(found.heading)):
            draft = draft.with_name(heading)
        yield draft

    def _encounters(self, found: Embedded) -> Iterator[Encounter | MoraleError]:
        """Read the tracker's encounters. Several with no name under one heading are numbered from the second."""
        from msgspec.structs import replace

        from morale_cli.statblock.initiative_tracker import encounters_in

        default_name = found.heading or self._title() or "Encounter"
        for entry in encounters_in(found.code, file=self._file, default_name=default_name):
            if isinstance(entry, Encounter) and entry.name == default_name:
                self._encounter_names[default_name] += 1
                if self._encounter_names[default_name] > 1:
                    entry = replace(entry, name=f"{default_name} {self._encounter_names[default_name]}")
            yield entry


def _name_under(heading: str | None) -> str | None:
    if heading and (name := as_title(heading)):
        return name.text
    return None


def _top_lines(lines: Iterator[str]) -> list[str]:
    """Take the lines as far as the first that is not blank. If that opens front matter, take them to its end."""
    top = []
    for line in lines:
        top.append(line)
        if line.strip():
            break
    if top and top[-1].rstrip() == "---":
        for line in islice(lines, _LONGEST_FRONT_MATTER):
            top.append(line)
            if line.rstrip() == "---":
                break
    return top
