"""Options without their dashes: `-1` is a modifier, and `cha 16` is the option of that name."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from msgspec import Struct

from morale_cli.errors import UsageError
from morale_cli.grammar.tokens import ARTICLES, VERSUS, figure_named, is_count, is_modifier, is_roll
from morale_cli.words import plain_dashes

_MODIFIER = "--mod"
# Options whose value is a name, and so never a number.
_TAKE_A_NAME = ("--employer", "--place", "--speaker", "--leader", "--side", "--monster")
_OF_A_PERSON = ("--cha", "--level", "--loyalty")
# Among groups, these words mark the one group that they follow.
_NEVER_SHORT = ("--each", "--apart", "--help", "--all")


class Option(Struct, frozen=True):
    """What the shorthand needs to know of a command's option."""

    name: str  # its long spelling, with the dashes
    spellings: tuple[str, ...]
    takes_value: bool
    repeats: bool


class _Line:
    """A command line as it is being spelled out."""

    def __init__(self, words: Sequence[str], options: Sequence[Option]) -> None:
        self.unread = list(words)
        self.by_spelling = {spelling: option for option in options for spelling in option.spellings}
        self.arguments: list[str] = []
        self.options: list[str] = []
        self.given: dict[str, str] = {}
        self._new_leader: tuple[str, int] | None = None  # its name, and how many arguments came before it

    def add_option(self, option: Option, value: str | None) -> None:
        if value is None:
            self.options.append(option.name)
            return
        if not option.repeats and self.given.setdefault(option.name, value) != value:
            raise UsageError(f"{option.name} is given twice, as {self.given[option.name]} and {value}; keep one")
        self.options += [option.name, value]

    def take_value(self, option: Option) -> str | None:
        """An option's value. A person or a place may have a name of several words."""
        if not option.takes_value or not self.unread:
            return None
        parts = [self.unread.pop(0)]
        label = option.name.removeprefix("--")
        if label in ("cha", "level", "loyalty", "offer", "reputation"):
            if parts[0].isalpha():
                raise UsageError(f"'{label}' needs a number after it, and not '{parts[0]}'")
            if parts[0].endswith(",") and self.unread and f"--{self.unread[0].lstrip('-')}" not in self.by_spelling:
                raise UsageError("that reads as a list; give one person to a line")
            return parts[0].removesuffix(",")
        while self.arguments and self.unread and self._continues_name(option, self.unread[0]):
            parts.append(self.unread.pop(0))
        return " ".join(parts)

    def _continues_name(self, option: Option, word: str) -> bool:
        if not word[:1].isalpha() or "=" in word or f"--{word}" in self.by_spelling:
            return False
        if option.name == "--speaker":  # a monster or a situation may follow
            return word[0].isupper()
        return option.name in ("--employer", "--place") and (word[0].isupper() or "-" not in word)

    def read_option(self, option: Option, *, has_dashes: bool) -> None:
        """Add an option, with as many of the next words as belong to it."""
        if option.name == "--leader" and self.unread:
            self._new_leader = self._take_leader(has_dashes), len(self.arguments)
            self.add_option(option, self._new_leader[0])
        elif option.name == "--half" and self.unread:
            self.add_option(option, self._take_creatures())
        else:
            self.add_option(option, self.take_value(option))
        if option.name == "--roll":
            self._read_more_rolls(option, has_dashes)
        if option.name in _OF_A_PERSON and "--speaker" not in self.by_spelling:
            self._refuse_second_name()

    def _refuse_second_name(self) -> None:
        """In `party add Aldo cha 13 Brenna`, the two names must not run together."""
        word = self.unread[0] if self.unread else ""
        if self.arguments and word.istitle() and not self._begins_an_option(word):
            name = " ".join(self.arguments)
            raise UsageError(f"'{word}' could be another person or part of '{name}'; give one whole name to a line")

    def read_group_figure(self, word: str) -> bool:
        """Among groups, `hp 30` is for the one that it follows. Tell whether the word begins such a figure."""
        figure = figure_named(word, self.unread)
        if figure is None or "--leader" not in self.by_spelling or not self.arguments:
            return False
        if "--lone" in self.by_spelling and not any(map(is_count, self.arguments)):  # odds for a monster, not a fight
            return False
        value = self.unread.pop(0)
        if self._new_leader and self._new_leader[1] == len(self.arguments):  # `leader ogre hp 30`
            self.add_option(self.by_spelling[f"--{figure}"], f"{self._new_leader[0]}={value}")
        else:
            self.arguments += [word, value]
        return True

    def _take_leader(self, has_dashes: bool) -> str:
        """A leader's name, which may be `bandit captain`. One that the line has named already ends as it did there."""
        named = f" {' '.join(self.arguments).lower().replace('=', ' ')} "
        if len(self.unread) > 1 and self.unread[0].lower() in ARTICLES:
            self.unread.pop(0)
        name = self.unread.pop(0)
        while self.unread and self.unread[0].isalpha():
            word = self.unread[0].lower()
            if f" {name.lower()} {word} " not in named:
                is_complete = has_dashes or not self.arguments or f" {name.lower()} " in named
                if is_complete or word in VERSUS or f"--{word}" in self.by_spelling:
                    break
            name += f" {self.unread.pop(0)}"
        return name

    def _take_creatures(self) -> str:
        """Those who saved: `orc#2 orc#3`, or `2 orcs`. Only after the damage is it plain where they end."""
        parts = [self.unread.pop(0)]
        if self.arguments and (is_count(self.arguments[-1]) or is_roll(self.arguments[-1])):
            if is_count(parts[0]) and self.unread and self.unread[0].isalpha():
                parts.append(self.unread.pop(0))
            while self.unread and ("#" in self.unread[0] or self.unread[0].lower() == "and"):
                parts.append(self.unread.pop(0))
        return " ".join(parts)

    def _read_more_rolls(self, option: Option, has_dashes: bool) -> None:
        """`roll 9 5` at the end of a line is two rolls, as it is at the question. Elsewhere the 5 could be a count."""
        if not self.unread or not is_roll(self.unread[0]):
            return
        first = self.options[-1]
        if not has_dashes:
            plain = list(takewhile(lambda word: not self._begins_an_option(word), self.unread))
            if all(map(is_roll, plain)):
                for _ in plain:
                    self.add_option(option, self.unread.pop(0))
                return
        if self.arguments:
            raise UsageError(
                f"'{self.unread[0]}' could be a second roll or part of what comes before; "
                f"write '--roll {first} --roll {self.unread[0]}', or put the roll last"
            )

    def _begins_an_option(self, word: str) -> bool:
        return _looks_like_an_option(word) or is_modifier(word) or f"--{word.lower()}" in self.by_spelling

    def short_option(self, word: str) -> Option | None:
        """The option that this plain word stands for here, if any."""
        option = self.by_spelling.get(f"--{word.lower()}")
        if option is None or option.name in _NEVER_SHORT:
            return None
        if not option.takes_value:  # `pool add halfling` names a monster, and `pool rest Long Tom` a man
            if not word.islower():
                return None
            if self.arguments and is_count(self.arguments[-1]):
                return None
            return option if self.arguments or option.name != "--halfling" else None
        if not self.unread or (self.unread[0].startswith("-") and not is_modifier(self.unread[0])):
            return None
        if option.name in _TAKE_A_NAME and is_count(self.unread[0]):
            return None
        return option


def spell_out(
    words: Sequence[str], options: Sequence[Option], *, shorthand: bool, is_stat_line: Callable[[str], bool]
) -> list[str]:
    """A command's words with every option in full, then `--`, then its arguments.

    Without `shorthand`, as for the text of a note, plain words are always arguments.
    """
    line = _Line(_with_stat_line_joined(words, is_stat_line) if shorthand else words, options)
    while line.unread:
        word = line.unread.pop(0)
        if word == "--":
            line.arguments += line.unread
            break
        if shorthand and word.lower() == "led" and line.unread[:1] == ["by"] and "--leader" in line.by_spelling:
            word = "leader"
            line.unread.pop(0)
        if option := line.by_spelling.get(word):
            line.read_option(option, has_dashes=True)
        elif is_modifier(word) and _MODIFIER in line.by_spelling and shorthand:
            line.add_option(line.by_spelling[_MODIFIER], plain_dashes(word))
        elif word.startswith("--") and (option := line.by_spelling.get(word.partition("=")[0])) and option.takes_value:
            line.add_option(option, word.partition("=")[2])
        elif _looks_like_an_option(word):
            line.options.append(word)  # `-m2`, or a misspelling for the parser to name
        elif shorthand and line.read_group_figure(word):
            continue
        elif shorthand and (option := line.short_option(word)):
            line.read_option(option, has_dashes=False)
        else:
            line.arguments.append(word)
    if not line.arguments:
        return line.options
    if line.options and (last := line.by_spelling.get(line.options[-1])) and last.takes_value:
        raise UsageError(f"{last.name} needs a value")
    return [*line.options, "--", *line.arguments]


def _looks_like_an_option(word: str) -> bool:
    return word.startswith("-") and word.lstrip("-")[:1].isalpha() and "\n" not in word


def _with_stat_line_joined(words: Sequence[str], is_stat_line: Callable[[str], bool]) -> Sequence[str]:
    """`check Imp: AC 6, hp 3, ML 7` without quotes is one argument, in which `hp 3` is no option."""
    end = next((place for place, word in enumerate(words) if _looks_like_an_option(word)), len(words))
    plain = words[:end]
    if any(" " in word for word in plain) or not any(word.endswith(":") or word.startswith("(") for word in plain):
        return words
    joined = " ".join(plain)
    return [joined, *words[end:]] if is_stat_line(joined) else words
