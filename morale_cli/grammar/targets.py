"""Who is meant by `goblin#2-5 ogre`, `3 goblins` or `goblin all`, among those in a fight."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import dice, limits
from morale_cli.errors import UsageError
from morale_cli.grammar.tokens import ALL, IsName, integer, is_number, longest_name
from morale_cli.words import plain_dashes

_MOST_COUNTS = 8  # each may belong to the name on either side of it, so the readings double with each


class Target(Struct, frozen=True):
    """Some creatures of one group. With no name it is the only group, or with `all` it is everyone."""

    name: str = ""
    numbers: tuple[int, ...] = ()  # as in `#2,4`
    count: int | None = None
    all: bool = False

    @property
    def is_bare(self) -> bool:
        return not self.numbers and self.count is None and not self.all

    def __str__(self) -> str:
        if self.numbers:
            return f"{self.name}#{','.join(map(str, self.numbers))}"
        return f"{ALL if self.all else self.count or 1} {self.name}".strip()


class _Token(Struct, frozen=True):
    kind: Literal["name", "numbers", "count"]
    text: str


def readings_of(words: Sequence[str], is_name: IsName, *, may_be_numbered: bool = False) -> list[list[Target]]:
    """Each way to read the words. There are two where a count stands between two names.

    With `may_be_numbered`, `orc 3` can be `orc#3` as well as three orcs.
    """
    tokens = list(_tokens(_apart_from_numbers(words, is_name), is_name))
    if not tokens:
        return [[Target()]]
    if sum(token.kind == "count" for token in tokens) > _MOST_COUNTS:
        raise UsageError(f"a line takes at most {_MOST_COUNTS} counts; name creatures by number, as in goblin#1-4")
    if len(tokens) == 1 and tokens[0].kind == "count":
        return [[_counted(Target(), tokens[0].text)]]
    readings = list(_readings(tokens))
    if may_be_numbered and [token.kind for token in tokens] == ["name", "count"] and is_number(tokens[1].text):
        readings.append([Target(tokens[0].text, _numbers(tokens[1].text))])
    if not readings:
        raise UsageError(f"'{' '.join(words)}' has a count that belongs to no name; write '2 goblins' or 'goblin#2'")
    return readings


def _apart_from_numbers(words: Sequence[str], is_name: IsName) -> list[str]:
    """The words with each `#2-5` on its own. `guard2` is `guard#2`, unless a group has that name."""
    found: list[str] = []
    for word in [part for typed in words for part in re.split(r"(?<=[0-9]),(?=[^\W\d])", typed)]:
        if dice.looks_like_dice(word) and word[0].isdigit() and not is_number(word):
            raise UsageError(f"'{word}' is dice, and not a count; throw them first with 'roll {word}'")
        if found and found[-1].startswith("#") and found[-1].endswith(",") and word[:1].isdigit():
            found[-1] += word
        elif "#" in word and not (is_name(word) and not word.partition("#")[2][:1].isdigit()):
            name, _, numbers = word.partition("#")
            found += filter(None, [name.strip(), f"#{numbers}"])
        elif not is_name(word) and (match := re.fullmatch(r"(.*[^\W\d])([0-9][0-9,–-]*)", word)):
            found += [match[1], f"#{match[2]}"]
        elif word.lower() != "and":
            found.append(word.removesuffix(","))
    return found


def _tokens(words: list[str], is_name: IsName) -> Iterator[_Token]:
    place = 0
    while place < len(words):
        word, end = words[place], place + 1
        if word.startswith("#"):
            yield _Token("numbers", word)
        elif is_number(word) or word.lower() == ALL:
            yield _Token("count", word.lower())
        else:
            before_numbers = next((n for n in range(place, len(words)) if words[n].startswith("#")), len(words))
            end = longest_name(words[:before_numbers], place, is_name) or end
            name = " ".join(words[place:end])
            if name.lower() != "the" or end == len(words):  # `kill the chief`
                yield _Token("name", name)
        place = end


def _readings(tokens: Sequence[_Token]) -> Iterator[list[Target]]:
    if not tokens:
        yield []
        return
    first, *rest = tokens
    following = rest[0] if rest else None
    starts: list[tuple[Target, Sequence[_Token]]] = []
    if first.kind == "numbers":
        starts.append((Target(numbers=_numbers(first.text)), rest))
    elif first.kind == "count":
        if following and following.kind == "name" and not (rest[1:] and rest[1].kind == "numbers"):
            starts.append((_counted(Target(following.text), first.text), rest[1:]))
    elif following and following.kind == "numbers":
        listed = next((n for n, token in enumerate(rest) if token.kind != "numbers"), len(rest))
        numbers = tuple(number for token in rest[:listed] for number in _numbers(token.text))
        starts.append((Target(first.text, numbers), rest[listed:]))
    else:
        starts.append((Target(first.text), rest))
        if following and following.kind == "count":
            starts.append((_counted(Target(first.text), following.text), rest[1:]))
    for target, remaining in starts:
        for others in _readings(remaining):
            yield [target, *others]


def _counted(target: Target, word: str) -> Target:
    if word == ALL:
        return replace(target, all=True)
    if integer(word) < 1:
        raise UsageError("give a count of 1 or more, or 'all'")
    return replace(target, count=integer(word))


def _numbers(text: str) -> tuple[int, ...]:
    """The creatures of `#2,4-6`."""
    numbers: list[int] = []
    for part in plain_dashes(text).removesuffix(",").split(","):
        match = re.fullmatch(r"#?([0-9]{1,6})(?:-#?([0-9]{1,6}))?", part)
        if not match or not int(match[1]) <= int(match[2] or match[1]) <= limits.GROUP:
            raise UsageError(f"'{text}' names no creatures; write #2, #2,4 or #2-5")
        numbers += range(int(match[1]), int(match[2] or match[1]) + 1)
    return tuple(numbers)
