"""The bestiaries that come with the program."""

from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.shelf import Card, Shelf, card_for, shelf_of
from morale_cli.files import cache as disk_cache
from morale_cli.files.bundled import bundled, bundled_names
from morale_cli.files.nodes import plain
from morale_cli.rules.model import BESTIARIES


@lru_cache(maxsize=64)
def search_order(preferred: tuple[str, ...]) -> tuple[str, ...]:
    """Name every bundled bestiary once, beginning with those that a ruleset prefers."""
    return tuple(dict.fromkeys([*preferred, *BESTIARIES, *bundled_names("monsters")]))


@cache
def bundled_shelf(name: str) -> Shelf:
    path = f"{bundled('monsters')}/{name}.yaml"
    return disk_cache.remembered(f"bestiary {name}", disk_cache.stamp(path), Shelf, lambda: shelf_of(_cards(path)))


def _cards(path: str) -> Iterator[Card]:
    from morale_cli.bestiary.readers import documents

    with open(path, encoding="utf-8") as file:
        text = file.read()
    for entry in documents.parse(path, text):
        if isinstance(entry, Exception):
            raise entry
        if isinstance(entry, Monster):
            source = f"{entry.header['title']} bestiary"
            yield card_for(
                replace(entry, fields=plain(entry.fields), source=source, line=None, entry=plain(entry.entry))
            )
