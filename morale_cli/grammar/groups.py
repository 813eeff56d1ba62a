"""Who is meant by `8 veteran wolves 3 guard=goblin vs 6 guards`, for every command that takes monsters."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.errors import UsageError
from morale_cli.grammar.tokens import MOST_WORDS_IN_A_NAME, VERSUS, figure_named, is_count, is_modifier, is_number

_MARKS = ("each", "apart", "leader")


class Vocabulary(Protocol):
    """The words that mean something under one ruleset, with one set of monster files."""

    def is_name(self, text: str) -> bool: ...

    def is_plural(self, text: str) -> bool: ...

    def is_encounter(self, text: str) -> bool: ...

    def is_rank(self, word: str) -> bool: ...

    def is_situation(self, word: str, names: Sequence[str]) -> bool:
        """Whether a word is the whole id of a situation: the ruleset's, or one of these monsters' own."""


class GroupPhrase(Struct, frozen=True, kw_only=True):
    """One group as it was typed. `monster` is empty where only a count or a rank was given."""

    monster: str = ""
    count: str | None = None
    name: str | None = None
    rank: str | None = None
    marks: tuple[str, ...] = ()  # of "each", "apart" and "leader"
    hp: str | None = None
    score: str | None = None
    is_encounter: bool = False
    after_versus: bool = False


class Phrase(Struct, frozen=True):
    groups: tuple[GroupPhrase, ...] = ()
    situations: tuple[str, ...] = ()

    @property
    def has_two_sides(self) -> bool:
        return any(group.after_versus for group in self.groups)


class _Token(Struct, frozen=True):
    kind: Literal["count", "name", "encounter", "rank", "mark", "hp", "score", "versus", "unknown"]
    text: str
    own_name: str | None = None
    was_quoted: bool = False


def read_groups(words: Sequence[str], vocabulary: Vocabulary, *, takes_marks: bool = False) -> Phrase:
    """The groups and situations of a line.

    With `takes_marks`, a group may be followed by `each`, `apart`, `leader`, `hp 7` or `score 9`.
    """
    tokens = _tokens(_without_commas(words), vocabulary, takes_marks)
    if not takes_marks:
        tokens = [replace(token, kind="unknown") if token.kind == "mark" else token for token in tokens]
    names = [token.text for token in tokens if token.kind == "name"]
    situations = [token for place, token in enumerate(tokens) if _is_situation(tokens, place, vocabulary, names)]
    tokens = [token for token in tokens if not any(token is situation for situation in situations)]
    groups = _groups(_with_labels_joined(tokens))
    _refuse_two_readings(groups, vocabulary)
    return Phrase(tuple(groups), tuple(token.text for token in situations))


def _without_commas(words: Sequence[str]) -> list[str]:
    """A list may be typed as `6 goblins, 2 wolves and 1 ogre`."""
    kept = []
    for place, word in enumerate(words):
        before_count = place + 1 < len(words) and is_count(words[place + 1])
        if not (before_count and word.lower() == "and"):
            kept.append(word.removesuffix(",") if before_count else word)
    return kept


def _tokens(words: Sequence[str], vocabulary: Vocabulary, takes_figures: bool) -> list[_Token]:
    tokens: list[_Token] = []
    unread = list(words)
    while unread:
        counted = bool(tokens) and tokens[-1].kind in ("count", "rank")
        if takes_figures and (figure := figure_named(unread[0], unread[1:])):
            token, length = _Token(figure, unread[1]), 2
        else:
            token, length = _first_token(_before_figures(unread) if takes_figures else unread, vocabulary, counted)
        tokens.append(replace(token, was_quoted=True) if " " in unread[0] else token)
        del unread[:length]
    return tokens


def _before_figures(words: list[str]) -> list[str]:
    """A name ends where `hp 30` begins, though the two together could pass for a stat line."""
    for place in range(1, len(words)):
        if figure_named(words[place], words[place + 1 :]):
            return words[:place]
    return words


def _first_token(words: list[str], vocabulary: Vocabulary, counted: bool) -> tuple[_Token, int]:
    """What the words begin with, and how many words that takes."""
    word = words[0]
    if is_modifier(word):
        raise UsageError(f"'{word}' is a modifier; give it as `mod=`")
    if word.lower() in VERSUS:
        return _Token("versus", word), 1
    if not counted and (length := _encounter_length(words, vocabulary)):
        return _Token("encounter", " ".join(words[:length])), length
    if is_count(word):
        return _Token("count", word), 1
    own_name, equals, monster = word.partition("=")
    if equals and own_name and monster[:1].isalpha() and not vocabulary.is_name(word):
        rest = [monster, *words[1:]]
        length = _name_length(rest, vocabulary, counted=False) or 1
        return _Token("name", " ".join(rest[:length]), own_name), length
    length = _name_length(words, vocabulary, counted)
    if length < 2 and len(words) > 1 and vocabulary.is_rank(f"{word} {words[1]}"):
        return _Token("rank", f"{word} {words[1]}"), 2
    if length < 2 and vocabulary.is_rank(word) and (not length or _name_length(words[1:], vocabulary, counted=False)):
        return _Token("rank", word), 1
    if length:
        return _Token("name", " ".join(words[:length])), length
    if word.lower() in _MARKS:
        return _Token("mark", word.lower()), 1
    return _Token("unknown", word), 1


def _encounter_length(words: list[str], vocabulary: Vocabulary) -> int:
    """`D20` and `12` may be rooms, but before a monster they are counts."""
    for length in range(min(len(words), MOST_WORDS_IN_A_NAME), 0, -1):
        if vocabulary.is_encounter(" ".join(words[:length])):
            is_a_count = length == 1 and is_count(words[0]) and _name_length(words[1:], vocabulary, counted=True)
            return 0 if is_a_count else length
    return 0


def _name_length(words: list[str], vocabulary: Vocabulary, counted: bool) -> int:
    """How many of the first words make one name. `giant rat` is one, but `ogre zombie` is two without a count."""
    for length in range(min(len(words), MOST_WORDS_IN_A_NAME), 1, -1):
        run, rest = words[:length], words[length:]
        if not vocabulary.is_name(" ".join(run)):
            continue
        if is_number(run[-1]) and rest and _name_length(rest, vocabulary, counted=True):
            continue  # the 5 of `hydra 5 goblins` counts the goblins
        if not all(map(vocabulary.is_name, run)):
            return length
        if counted and not vocabulary.is_plural(run[0]):
            return length
    return int(bool(words) and vocabulary.is_name(words[0]))


def _is_situation(tokens: list[_Token], place: int, vocabulary: Vocabulary, names: list[str]) -> bool:
    """A word that is a rank too, such as `elite`, is the rank where a monster follows it or none is named."""
    token = tokens[place]
    if token.kind == "rank":
        followed = place + 1 < len(tokens) and tokens[place + 1].kind == "name"
        return bool(names) and not followed and vocabulary.is_situation(token.text, names)
    return token.kind == "unknown" and vocabulary.is_situation(token.text, names)


def _with_labels_joined(tokens: list[_Token]) -> list[_Token]:
    """Words that name nothing run together, and take in the monsters beside them: `goblin chief` is one name."""
    joined: list[_Token] = []
    for token in tokens:
        if joined and _are_one_name(joined[-1], token):
            joined[-1] = _Token("unknown", f"{joined[-1].text} {token.text}", joined[-1].own_name)
        else:
            joined.append(token)
    return joined


def _are_one_name(first: _Token, second: _Token) -> bool:
    if second.own_name or first.was_quoted or second.was_quoted:
        return False
    return {first.kind, second.kind} in ({"unknown"}, {"unknown", "name"})


def _groups(tokens: list[_Token]) -> list[GroupPhrase]:
    groups: list[GroupPhrase] = []
    after_versus = False
    is_open = False  # whether the last group has a count or a rank, and still lacks its monster
    for token in tokens:
        if token.kind == "versus":
            if after_versus or not groups or token is tokens[-1]:
                raise UsageError(f"'{token.text}' stands once, between two sides, as in '12 bandits vs 6 guards'")
            after_versus, is_open = True, False
        elif token.kind == "mark":
            if not groups:
                raise UsageError(f"'{token.text}' comes after the group that it is about")
            groups[-1] = replace(groups[-1], marks=(*groups[-1].marks, token.text))
            is_open = False
        elif token.kind in ("hp", "score"):
            if not groups or getattr(groups[-1], token.kind):
                raise UsageError(f"'{token.kind} {token.text}' comes once, after the group that it is about")
            groups[-1] = replace(groups[-1], **{token.kind: token.text})
            is_open = False
        else:
            if not is_open or token.kind == "count" or (token.kind == "rank" and groups[-1].rank):
                groups.append(GroupPhrase(after_versus=after_versus))
            groups[-1] = _with_token(groups[-1], token)
            is_open = token.kind in ("count", "rank")
    return groups


def _with_token(group: GroupPhrase, token: _Token) -> GroupPhrase:
    if token.kind == "count":
        return replace(group, count=token.text)
    if token.kind == "rank":
        return replace(group, rank=token.text)
    return replace(group, monster=token.text, name=token.own_name, is_encounter=token.kind == "encounter")


def _refuse_two_readings(groups: list[GroupPhrase], vocabulary: Vocabulary) -> None:
    for first, second in pairwise(groups):
        if first.monster and not second.monster and not second.count:
            raise UsageError(f"a rank comes before its monster, as in '{second.rank} {first.monster}'")
        if not second.monster and not second.rank:
            count = second.count
            raise UsageError(
                f"'{count}' could be a count or a roll; a count comes before its monster, "
                f"as in '{count} {first.monster or 'goblins'}', and real dice are `roll=` {count}"
            )
        if not first.monster and not first.rank:
            raise UsageError(f"'{first.count}' counts nobody; put a monster after it")
        if _reads_as_an_adjective(first, second, vocabulary):
            one, other = first.monster, second.monster
            raise UsageError(
                f"'{first.count} {one} {other}' could be {first.count} {other} that are {one}, or two groups. "
                f"These rules have no rank '{one}': write '{first.count} {one}={other}' for one group, "
                f"or give the {other} a count of their own"
            )


def _reads_as_an_adjective(first: GroupPhrase, second: GroupPhrase, vocabulary: Vocabulary) -> bool:
    """In `8 veteran wolves`, the first monster is in the singular though there are eight."""
    if first.count in (None, "1") or first.name or first.marks or first.after_versus != second.after_versus:
        return False
    if second.count or second.name or second.rank or second.is_encounter:
        return False
    return vocabulary.is_name(first.monster) and not vocabulary.is_plural(first.monster)
