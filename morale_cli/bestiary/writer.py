"""Writing entries as a YAML monster file again, each under the header that it had."""

from collections.abc import Iterable, Iterator
from typing import Any

from morale_cli.bestiary.building import system_of
from morale_cli.bestiary.model import Encounter, Entry, Monster
from morale_cli.files.dump import dump_as_typed

_NEW_DOCUMENT = "---\n"


def write(entries: Iterable[Entry]) -> Iterator[str]:
    """Give the file's text piece by piece. An entry that could not be read is written as it was."""
    header: Any = None
    has_begun = False
    list_is_open = False
    for entry in entries:
        if isinstance(entry, Encounter) and not entry.room:
            from morale_cli.bestiary.encounter_files import encounter_text

            yield (_NEW_DOCUMENT if has_begun else "") + encounter_text(entry)
            has_begun = True
            list_is_open = False
            continue
        body = getattr(entry, "entry", None)
        if not body:
            continue
        own_header = _header_of(entry) if isinstance(entry, Monster) else header
        if not list_is_open or (own_header is not header and own_header != header):
            if has_begun:
                yield _NEW_DOCUMENT
            if own_header:
                yield dump_as_typed(own_header) + "monsters:\n"
            header = own_header
            has_begun = list_is_open = True
        yield dump_as_typed([body])


def _header_of(monster: Monster) -> Any:
    """Return the keys that stood beside the monster's list, with its system where something else gave it that."""
    if monster.system is None or monster.system in (system_of(monster.header), system_of(monster.entry)):
        return monster.header
    return {"system": monster.system, **(monster.header or {})}
