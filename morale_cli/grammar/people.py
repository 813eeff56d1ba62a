"""Who is meant by `Old Tom Hilda`, among the characters of a campaign."""

import re
from collections.abc import Sequence

from morale_cli.errors import MoraleError, UsageError, either, suggest
from morale_cli.grammar.tokens import IsName, integer, is_count, is_modifier, is_number, longest_name
from morale_cli.names import Named, NameIndex, only_one


def read_people(words: Sequence[str], among: Sequence[Named], what: str, *, whole_names: bool = False) -> list[Named]:
    """Those named, each once. The longest known name is taken first, so `Old Tom` is never Tom as well.

    Part of a name is enough unless `whole_names` is set, as it is for whatever removes someone.
    """
    index = NameIndex(among)
    found: dict[str, Named] = {}
    place = 0
    while place < len(words):
        end = longest_name(words, place, lambda text: bool(_exactly(index, text)))
        if end is None and not whole_names:
            end = longest_name(words, place, lambda text: bool(index.begun_by(text)))
        if end is None:
            raise _unknown(" ".join(words[place:]), index, what)
        typed = " ".join(words[place:end])
        one = only_one(_exactly(index, typed) or index.begun_by(typed), typed)
        found[one.name] = one
        place = end
    return list(found.values())


def read_person(words: Sequence[str], among: Sequence[Named], what: str) -> Named:
    """The one person that these words name."""
    if not words:
        raise UsageError(f"name the {what}")
    found = read_people(words, among, what)
    if len(found) > 1:
        raise UsageError(f"name one {what}, not {' and '.join(one.name for one in found)}")
    return found[0]


def read_new_name(words: Sequence[str], what: str) -> str:
    """A name that is not known yet. A number among its words is refused, since it was likely meant as a figure."""
    for word in words:
        if is_modifier(word):
            raise UsageError(f"'{word}' is a modifier, which has no use here")
        if is_count(word):
            readings = f"say what it is, as in `cha=` {word}, or put the whole name in quotes"
            raise UsageError(f"'{word}' could be a figure or a part of the name; {readings}")
        if word == "and" or ("," in word and " " not in word):
            raise UsageError(f"that reads as a list; give one {what} to a line, or put a whole name in quotes")
    name = " ".join(" ".join(words).split())
    if not name:
        raise UsageError(f"a {what} needs a name")
    return name


def stray_word(words: Sequence[str], is_situation: IsName) -> str | None:
    """A word that seems to have strayed into a new name, as in `Ann generous` or `al losing`.

    A name that begins with a capital also ends with one, as `Ulf the Bold` does.
    """
    for word in words[1:]:
        if word.islower() and is_situation(word):
            return word
    if len(words) > 1 and words[0][:1].isupper() and words[-1].islower():
        return words[-1]
    return None


def read_renaming(words: Sequence[str], among: Sequence[Named]) -> tuple[Named, str]:
    """The one who is named first, by their whole name, and the new name: `Old Tom to Tam`, or `Old Tom Tam`."""
    index = NameIndex(among)
    end = longest_name(words, 0, lambda text: bool(_exactly(index, text)))
    if end is None and words:
        raise _unknown(words[0], index, "character")
    new_words = list(words[end:])
    if new_words[:1] == ["to"]:
        new_words.pop(0)
    if not new_words:
        raise UsageError("give the old name and then the new one, as in 'Tom to Old Tom'")
    return read_person(words[:end], among, "character"), read_new_name(new_words, "character")


def read_adjustment(words: Sequence[str]) -> tuple[Sequence[str], int, str]:
    """The name, the change and the reason of `Old Tom -1 left in the pit`."""
    for place, word in enumerate(words):
        if is_modifier(word):
            return words[:place], integer(word), " ".join(words[place + 1 :])
    if bare := next(filter(is_number, words), None):
        readings = f"+{bare} adds to the loyalty, and 'morale retainer set NAME loyalty {bare}' makes it {bare}"
        raise UsageError(f"'{bare}' needs a sign: {readings}")
    raise UsageError("give the change with its sign, as in 'Hilda -1'")


def _exactly(index: NameIndex[Named], typed: str) -> list[Named]:
    """`goblin2` is `Goblin 2`."""
    return index.exactly(typed) or index.exactly(re.sub(r"(?<=[^\W\d])([0-9]+)$", r" \1", typed))


def _unknown(typed: str, index: NameIndex[Named], what: str) -> MoraleError:
    if partly := index.begun_by(typed):
        return MoraleError(f"no {what} '{typed}'; give the whole name, as in {either(one.name for one in partly)}")
    return MoraleError(f"no {what} '{typed}'; {suggest(typed, [one.name for one in index.items])}")
