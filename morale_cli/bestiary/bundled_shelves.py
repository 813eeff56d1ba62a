"""The bundled bestiaries as shelves. The reader of printed pages asks them which words name a monster."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.shelf import Card, Shelf, best_matches, card_for, shelf_of
from morale_cli.files import cache as disk_cache
from morale_cli.files.bundled import bundled, bundled_names


def is_bundled(name: str) -> bool:
    """Tell whether any bundled bestiary has a monster of this name."""
    return any(bundled_cards(bestiary, name) for bestiary in bundled_names("monsters"))


def bundled_cards(bestiary: str, name: str) -> list[Card]:
    return best_matches([bundled_shelf(bestiary)], name, ["monster"])


@cache
def bundled_shelf(name: str) -> Shelf:
    path = f"{bundled('monsters')}/{name}.yaml"
    return disk_cache.remembered(f"bestiary {name}", disk_cache.stamp(path), Shelf, lambda: shelf_of(_cards_in(path)))


def _cards_in(path: str) -> Iterator[Card]:
    from morale_cli.bestiary.building import build_monster, system_of
    from morale_cli.files import yaml_tree

    with open(path, encoding="utf-8") as file:
        bestiary = yaml_tree.load(path, file.read())
    title, system = str(bestiary["title"]), system_of(bestiary)
    for node in bestiary["monsters"]:
        monster = build_monster(node, file=path, system=system)
        assert isinstance(monster, Monster), monster
        yield card_for(replace(monster, source=f"{title} bestiary", book=title, line=None))
