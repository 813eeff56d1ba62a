"""Matching what a GM types to a name: of a monster, a group in a fight, a character or an encounter."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic, Protocol, TypeVar

from morale_cli.errors import MoraleError, either
from morale_cli.words import slug, words

# A plural's ending, the ending of its singular, and a pattern for what usually comes before them, if anything does.
_PLURAL_ENDINGS = (
    ("s", "", "[^su]"),
    ("es", "", "ch|sh|ss|x|o"),
    ("ies", "y", "[^aeioubkx]"),
    ("ves", "f", "[rl]|ie"),
    ("men", "man", ""),
    ("i", "us", None),
    ("es", "s", None),
    ("ae", "a", None),
    ("ice", "ouse", r"\b[lm]"),
    ("xen", "x", "o"),
)
_MOST_WORDS_VARIED = 8


class HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=HasName)


def name_key(name: str) -> str:
    """Names that differ only in case, accents or punctuation have the same key."""
    return slug(name) or name


def word_forms(name: str) -> Iterator[list[str]]:
    """The words of a name as typed, and then with each word in turn made singular or plural."""
    parts = words(name) or [name]
    yield parts
    for place, word in enumerate(parts[:_MOST_WORDS_VARIED]):
        for other in (*singulars(word), f"{word}s"):
            yield [*parts[:place], other, *parts[place + 1 :]]


def singulars(word: str) -> Iterator[str]:
    """Each word that this one could be the plural of."""
    for plural, singular, _ in _PLURAL_ENDINGS:
        if word.endswith(plural) and (singular or word != plural):
            yield word.removesuffix(plural) + singular


def singular_of(name: str) -> str:
    """Give the likeliest singular of a name that is in no bestiary: `hero`, `mercenary` or `man-at-arms`."""
    noun, *rest = re.split("([ -](?:at|of|in)[ -])", name, maxsplit=1)
    for plural, singular, before in reversed(_PLURAL_ENDINGS):  # the plain `s` is the last resort
        if before is not None and re.search(f"(?:{before}){plural}$", noun, re.IGNORECASE):
            return "".join([noun[: -len(plural)], singular, *rest])
    return name


def keys_of(parts: Sequence[str]) -> tuple[str, str]:
    """A name's words in any order (`rat, giant`), and run together (`owlbear`)."""
    return " ".join(sorted(parts)), "".join(parts)


def keys_to_try(typed: str) -> tuple[str, ...]:
    """The keys that typed text may stand for, with the likeliest first."""
    return tuple(dict.fromkeys(key for parts in word_forms(typed) for key in keys_of(parts)))


class NameIndex(Generic[Named]):
    """Things by name. `other_names` gives the further names of each, such as its aliases."""

    def __init__(self, items: Iterable[Named], other_names: Callable[[Named], Iterable[str]] = lambda _: ()) -> None:
        self.items = list(items)
        self._other_names = other_names

    @cached_property
    def _by_own_name(self) -> dict[str, list[Named]]:
        return self._keyed(lambda item: [item.name])

    @cached_property
    def _by_other_name(self) -> dict[str, list[Named]]:
        return self._keyed(self._other_names)

    def _keyed(self, names_of: Callable[[Named], Iterable[str]]) -> dict[str, list[Named]]:
        found = defaultdict(list)
        for item in self.items:
            for key in {key for name in names_of(item) if name for key in keys_of(words(name) or [name])}:
                found[key].append(item)
        return found

    def exactly(self, typed: str) -> list[Named]:
        """Those with just this name, give or take case, accents and punctuation."""
        wanted = name_key(typed)
        return [item for item in self.items if name_key(item.name) == wanted]

    def find(self, typed: str) -> list[Named]:
        """Those that go by this whole name, in the singular or the plural: one, none, or a tie."""
        keys = keys_to_try(typed)
        for key in keys:
            if found := self._by_own_name.get(key):
                return [item for item in found if item.name.casefold() == typed.casefold()] or found
        for key in keys:
            if found := self._by_other_name.get(key):
                return found
        return []

    def begun_by(self, typed: str) -> list[Named]:
        """Those whose name begins with this text, or else those in which a later word does."""
        as_typed, *other_forms = ("-".join(parts) for parts in word_forms(typed))
        if not as_typed:
            return []
        # A singular or a plural of what was typed must be a whole word, or "Als" would find Aldo.
        starts = (f"-{as_typed}", *(f"-{form}-" for form in other_forms))
        keyed = [(f"-{name_key(item.name)}-", item) for item in self.items]
        found = [item for key, item in keyed if key.startswith(starts)]
        return found or [item for key, item in keyed if any(start in key for start in starts)]


def is_plural_of(typed: str, name: str) -> bool:
    """Whether typed text is this name with one word in the plural: `giant rats`, `lizard men`."""
    parts, wanted = words(typed), set(keys_of(words(name)))
    for place, word in enumerate(parts):
        for singular in singulars(word):
            if wanted.intersection(keys_of([*parts[:place], singular, *parts[place + 1 :]])):
                return True
    return False


def looks_plural(name: str) -> bool:
    """Tell whether a name that is in no bestiary ends as a plural does: `cultists` or `spearmen`, but not `Magnus`."""
    return name.lower().endswith(("s", "men")) and not name.lower().endswith(("ss", "us", "is"))


def is_same_name(first: str, second: str) -> bool:
    """Whether two texts are one name, though either may be in the plural."""
    first_keys, second_keys = keys_of(words(first) or [first]), keys_of(words(second) or [second])
    return not set(first_keys).isdisjoint(second_keys) or is_plural_of(first, second) or is_plural_of(second, first)


def only_one(found: Sequence[Named], typed: str) -> Named:
    """The one match of those found. A tie is an error, and is never guessed."""
    if len(found) > 1:
        names = [item.name for item in found]
        raise MoraleError(f"'{typed}' could be {either(names)}; say which").offering(typed, names)
    return found[0]
