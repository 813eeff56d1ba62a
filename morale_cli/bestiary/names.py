"""The other names that a monster goes by, and looking for monsters by a part of a name."""

import re
from collections.abc import Iterable, Iterator

from morale_cli.bestiary.model import Monster
from morale_cli.names import is_same_name, word_forms
from morale_cli.words import words

BASES = "extends"
"""The field that names the monsters that one is built on."""

_ORDINARY = ("normal", "common")


def family(name: str) -> str:
    """Return the name without its variety: `Hydra (5)` is one of the family `Hydra`."""
    if "(" not in name and "," not in name:
        return name
    return re.sub(r"\([^()]*\)$|, \w+ form$", "", name, flags=re.IGNORECASE).rstrip() or name


def other_names(monster: Monster) -> list[str]:
    """List what else finds a monster: its aliases, and its family's name. `Rat, Normal` is found as `rat`."""
    found = [*monster.aliases(), *_names_without_level(monster.name)]
    family_words = [word for word in words(family(monster.name)) if word not in _ORDINARY]
    if family_words == words(monster.name):
        return found
    return [" ".join(family_words), *found]


def _names_without_level(title: str) -> list[str]:
    """`Orc, 1st-Level Warrior` is found as `orc warrior`, and since it is the ordinary orc, as `orc` too."""
    if "," not in title:
        return []
    kind, _, variety = title.partition(",")
    match words(variety):
        case ["1st", "level", *profession] if profession:
            return [kind, " ".join([kind, *profession])]
        case [_, "level", *profession] if profession:
            return [" ".join([kind, *profession])]
    return []


def titles_headed_by(titles: Iterable[str], name: str) -> list[str]:
    """List the titles that have a name before their comma or square bracket, as `Orc, Black` has `orc`."""
    start = name[:2].lower()  # this spares nearly all of a long list the slower test
    likely = [title for title in titles if ("," in title or "[" in title) and title[:2].lower() == start]
    return [title for title in likely if is_same_name(title.replace("[", ",").partition(",")[0], name)]


def search(monsters: Iterable[Monster], text: str) -> Iterator[Monster]:
    """Give those whose name holds every word of the text, in the singular or the plural."""
    # A short word must begin a word of the name, so that `rat` does not find a pirate.
    forms = [[word if len(word) > 3 else f" {word}" for word in form] for form in word_forms(text)]
    for monster in monsters:
        name = f" {' '.join(words(monster.name))}"
        if any(all(word in name for word in form) for form in forms):
            yield monster
