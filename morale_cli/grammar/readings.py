"""Finding the reading of a line that uses every word: its command, its options, and whom it is about."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from morale_cli import limits, statblock
from morale_cli.bestiary.fields import TELLING_WORDS
from morale_cli.dice import looks_like_dice
from morale_cli.engine import situations
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar import numbers, people, suggestions, vocabulary
from morale_cli.grammar.commands import ANSWER, COMMANDS, CREATURES, PROMPT, Command, Shape, verbs
from morale_cli.grammar.groups import is_about_one_group, read_groups
from morale_cli.grammar.labels import Label, Labels
from morale_cli.grammar.options import FORMAT, HELP, ROLL, RULESET, SETTINGS, SITUATIONS, Option, dashed
from morale_cli.grammar.requests import Answer, Known, Request, Target
from morale_cli.grammar.suggestions import UnusedWords
from morale_cli.grammar.targets import read_targets
from morale_cli.grammar.tokens import glued_parts, has_dashes, is_count, is_modifier, without_punctuation
from morale_cli.rules.model import Situation
from morale_cli.words import plain_dashes

KnownFor = Callable[[Command, Mapping[str, Any], Sequence[str]], Known]
"""Give what is known to a command, with these options and these words."""

_LONGEST_VERB = 4
_END_OF_OPTIONS = "--"


class _Verb(str):
    """The words that named a line's command, as one word that keeps its mark when others are split or joined."""

    __slots__ = ()


class _Unread(Exception):
    """A command could not use `count` words of a line. Its `problem` takes time to work out."""

    def __init__(self, count: int, problem: Callable[[], MoraleError], *, is_obstacle: bool = False) -> None:
        self.count = count
        self.is_obstacle = is_obstacle  # it could not run now, whatever its words
        self.problem = problem


def read_line(words: Sequence[str], known_for: KnownFor, *, at_table: bool) -> Request:
    """Read a whole line. Its verb may stand anywhere, and the first that can use all the other words is the one.

    A line with no words but settings opens the table prompt.
    """
    given = Request(PROMPT)
    words = _without_habits(take_settings(words, given), at_table=at_table)
    if not words:
        return replace(given, command=COMMANDS["help"]) if given.flag(HELP.name) else given

    failures: list[tuple[_Unread, list[str]]] = []
    loose: Request | None = None
    for command, marked in _candidates(words, at_table=at_table):
        if given.flag(HELP.name):
            return Request(COMMANDS["help"], words=command.name.split())
        try:
            request = _read(marked, Request(command, dict(given.options)), known_for)
        except _Unread as failure:
            failures.append((failure, marked))
            continue
        except MoraleError:
            if loose:
                break
            raise
        if request.flag(HELP.name):
            return Request(COMMANDS["help"], words=command.name.split())
        if not request.is_loose:
            return request
        loose = loose or request
    if loose:
        return loose
    if not failures:
        raise suggestions.no_command(words, at_table=at_table)
    named = [word for _, marked in failures for word in marked if isinstance(word, _Verb)]
    failures = [pair for pair in failures if not _is_cut_short(pair[1], named)]
    best, its_words = min(failures, key=lambda pair: pair[0].count)
    if not isinstance(its_words[0], _Verb) and isinstance(failures[0][1][0], _Verb):
        leading = [pair for pair in failures if isinstance(pair[1][0], _Verb)]
        if all(failure.is_obstacle for failure, _ in leading):  # `join survivors` lacks only a fight
            best, its_words = leading[0]
    problem, *others = [one.problem() for one, marked in failures if (one.count, marked) == (best.count, its_words)]
    problem.mends += tuple(mend for other in others for mend in other.mends)
    if problem.mends:
        other_commands = [{words[0]: name} for name in suggestions.commands_ending_with(words[0])]
        problem.mends = (*other_commands, *problem.mends)
        if not isinstance(its_words[0], _Verb):  # what was taken for the verb may be only an option, as `hp` is
            suggestions.offer_a_verb(problem, words[0])
    raise problem


def _is_cut_short(marked: Sequence[str], named: Sequence[str]) -> bool:
    """Tell whether a line's verb is only the start of a command's name that is in it, as `pool` is of `pool rest`."""
    verbs_in_it = [word for word in marked if isinstance(word, _Verb)]
    return any(other in COMMANDS and other.startswith(f"{verb} ") for verb in verbs_in_it for other in named)


def read_words(words: Sequence[str], request: Request, known_for: KnownFor) -> Request:
    """Read the words of a command that is known already. The request holds the options that came apart from them."""
    try:
        return _read(take_settings(words, request), request, known_for)
    except _Unread as failure:
        raise failure.problem() from None


def command_named(words: Sequence[str], *, at_table: bool) -> tuple[Command, list[str]] | None:
    """Give the command that some words begin with, and the words after its verb, without reading those."""
    for command, marked in _candidates(_without_habits(words, at_table=at_table), at_table=at_table):
        return (command, marked[1:]) if isinstance(marked[0], _Verb) else None
    return None


def has_verb(words: Sequence[str]) -> bool:
    """Tell whether any of some words is a command's, at the table prompt."""
    return any(_candidates(_without_habits(words, at_table=True), at_table=True))


# Finding the verb.


def _without_habits(words: Sequence[str], *, at_table: bool) -> list[str]:
    """Take off a chat bot's mark, and the program's own name before a command."""
    words = [word for word in words if word.strip()]
    if words and words[0][0] in vocabulary.HABIT_MARKS and words[0][1:2].isalpha():
        words[0] = words[0][1:]
    if words and words[0].lower() == vocabulary.PROGRAM and command_named(words[1:], at_table=at_table):
        return words[1:]
    return words


def _candidates(words: list[str], *, at_table: bool) -> Iterator[tuple[Command, list[str]]]:
    """Give each command that the line has a word of, with the line in which that word is marked as its verb."""
    index = verbs(at_table=at_table)
    bare = [word.lower().replace("’", "'").rstrip(",.!?:;") or word for word in words]
    for start in range(len(words)):
        for end in range(min(len(words), start + _LONGEST_VERB), start, -1):
            phrase = " ".join(bare[start:end])
            for command in index.get(phrase, ()):
                marks = ["?"] if words[end - 1].endswith("?") and phrase != "?" else []
                implied = command.implying.get(phrase, "").split()
                yield command, [*words[:start], _Verb(phrase), *implied, *marks, *words[end:]]
    for command in COMMANDS.values():
        if _needs_no_verb(command, bare):
            yield command, words


def _needs_no_verb(command: Command, words: Sequence[str]) -> bool:
    """Dice by themselves are thrown. A sign can be a verb too: `+3 goblins` arrive, and `troll +3` is healed."""
    if command.takes == "dice":
        return bool(words) and looks_like_dice(words[0])
    signed = [place for place, word in enumerate(words) if re.match(r"[+-][0-9]", plain_dashes(word))]
    places = [place for place in signed if plain_dashes(words[place])[0] == command.sign]
    if not places:
        return False
    is_first = places[0] == 0
    if command.takes == "groups":
        return is_first
    return not is_first and words[places[0] - 1] not in vocabulary.VALUE_FILLERS  # `troll is at -2` is no damage


# Settings, and the options of commands whose other words are plain text.


def take_settings(words: Sequence[str], request: Request) -> list[str]:
    """Put the settings that have dashes in a request, and give the other words."""
    return _take_options(words, SETTINGS, request, dashed_only=True)


def _take_options(words: Sequence[str], options: Sequence[Option], request: Request, *, dashed_only: bool) -> list[str]:
    """Put options of at most one word's value in a request, and give the other words."""
    spelled = {dashed(word): option for option in options for word in option.spellings}
    spelled |= {option.letter: option for option in options if option.letter}
    if not dashed_only:
        spelled = {word: option for option in options for word in option.spellings if not option.needs_dashes}
    others: list[str] = []
    unread = list(reversed(words))
    while unread:
        word = unread.pop()
        if word == _END_OF_OPTIONS:
            return [*others, word, *reversed(unread)]
        name, value = _name_and_value(word)
        option = None if isinstance(word, _Verb) else spelled.get(name)
        if FORMAT in options and word.removeprefix("--") in FORMAT.choices and has_dashes(word):
            request.put(FORMAT, word.removeprefix("--"))
        elif option is None or (not dashed_only and option.takes != "nothing" and not _fits(option, unread)):
            others.append(word)
        elif option.takes == "nothing" and not value:
            request.put(option, True)
        elif value or unread:
            request.put(option, _as_value(option, value or unread.pop()))
        else:
            raise UsageError(f"{name} needs a value")
    return others


def _name_and_value(word: str) -> tuple[str, str]:
    """Split `--seed=3` and `-m2`. Any other word has no value in it."""
    if not has_dashes(word):
        return word, ""
    if word.startswith("--"):
        name, _, value = word.partition("=")
        return name.lower(), value
    return word[:2], word[2:].removeprefix("=")


def _fits(option: Option, unread: Sequence[str]) -> bool:
    """Tell whether the next word could be the value of a setting that has no dashes."""
    value = unread[-1] if unread else ""
    if not value or isinstance(value, _Verb) or value in vocabulary.FILLERS:
        return False
    return value.isdigit() if option.takes == "number" else (not option.choices or value.lower() in option.choices)


def _as_value(option: Option, text: str) -> int | str:
    if option.takes in ("number", "amount"):
        if not re.fullmatch(r"[+-]?[0-9]{1,20}", plain_dashes(text)):
            raise UsageError(f"`{option.name}=` takes a whole number, and not '{text[:40]}'")
        return int(plain_dashes(text))
    return text.lower() if option.choices else text


# Reading the rest.


def _read(words: Sequence[str], request: Request, known_for: KnownFor) -> Request:
    command = request.command
    if len(words) > limits.WORDS:
        raise UsageError(f"a line has at most {limits.WORDS:,} words")
    words = [word for word in words if word.strip()]
    if command.takes in ("text", "change"):
        _read_text(words, request, known_for)
    else:
        words = _tokens(words, command)
        if command.takes != "answer":
            words = _take_options(words, SETTINGS, request, dashed_only=False)
        if not request.flag(HELP.name):
            request = _read_labelled(words, request, known_for)
    request.is_loose |= bool(unused_settings(request))
    return request


def unused_settings(request: Request) -> list[Option]:
    """List the settings that were given to a command that has no use for them."""
    return [one for one in SETTINGS if one.name in request.options and not request.command.option(one.name)]


def _read_text(words: list[str], request: Request, known_for: KnownFor) -> None:
    """Read a command whose words are plain text, and in which only what has dashes is an option."""
    command = request.command
    verb = next((place for place, word in enumerate(words) if isinstance(word, _Verb)), -1)
    if any(word.lower() not in vocabulary.FILLERS for word in words[: max(verb, 0)]):
        raise _Unread(len(words), lambda: suggestions.no_command(words, at_table=True))
    words = _take_options(words[verb + 1 :], command.options, request, dashed_only=True)
    end = words.index(_END_OF_OPTIONS) if _END_OF_OPTIONS in words else len(words)
    if unknown := [Label("word", 0, 1, word) for word in words[:end] if has_dashes(word) and " " not in word]:
        raise suggestions.refusal(UnusedWords(unknown), command, known_for(command, request.options, ()))
    words = [word for word in words[:end] if word != "?"] + words[end + 1 :]
    if command.takes == "change":
        people.read_change(words, request)
    else:
        request.words = words


def _tokens(words: list[str], command: Command) -> list[str]:
    """Give the words as they are to be labelled: a stat block as one, and the others without their punctuation."""
    if command.takes == "groups":
        words = _with_stat_block_joined(words, command)
    tokens: list[str] = []
    for word in words:
        name, value = _name_and_value(word)
        if isinstance(word, _Verb):
            tokens.append(word)
        elif value:
            tokens += [name, value]
        elif word != _END_OF_OPTIONS:
            tokens += without_punctuation(word, is_last=word is words[-1])
        is_a_sum = len(tokens) > 2 and is_count(tokens[-3].partition("+")[0]) and is_count(tokens[-1])
        if is_a_sum and tokens[-2] == "plus" and command.option("amount"):
            tokens[-2] = "+"
        if is_a_sum and (tokens[-2] == "+" or (command.takes == "dice" and tokens[-2] in "-−x×*")):
            tokens[-3:] = ["".join(tokens[-3:])]
    return tokens


def _with_stat_block_joined(words: list[str], command: Command) -> list[str]:
    """`check Imp: AC 6, hp 3, ML 7 losing` has a block in which `hp 3` is no option, and then a situation."""
    start = int(bool(words) and isinstance(words[0], _Verb))
    end = next(
        (place for place, word in enumerate(words) if has_dashes(word) or (" " in word and place >= start)), None
    )
    plain = words[start:end]
    option_words = {word for option in command.options for spelling in option.spellings for word in spelling.split()}
    labels = {word.lower() for word in plain if word.isupper() or word.istitle()} & TELLING_WORDS - option_words
    marked = next(
        (n for n, word in enumerate(plain) if word.endswith(":") or word[0] == "(" or word.lower() in labels), None
    )
    if marked is None or not statblock.may_hold_figures(" ".join(plain)):
        return words
    first = max((n + 1 for n, word in enumerate(plain[:marked]) if word.lower() in vocabulary.VERSUS), default=0)
    text = " ".join(plain[first:])
    count = len(text[: statblock.block_length(text)].split())
    if not count:
        return words
    block = " ".join(plain[first : first + count]).rstrip(",")
    return [*words[: start + first], block, *_with_stat_block_joined(words[start + first + count :], command)]


def _read_labelled(words: list[str], request: Request, known_for: KnownFor) -> Request:
    command = request.command
    known = known_for(command, request.options, words)
    if (obstacle := known.obstacle()) and (
        command.rolls or command.is_event or command.takes != "targets" or _has_names(words, command)
    ):
        raise _Unread(len(words) + 1, lambda: obstacle, is_obstacle=True)
    if command.is_event and _is_a_question(words):
        question = UsageError("that reads as a question, so nothing is changed")
        raise _Unread(0, lambda: question.offering(" ".join(words), ["status"]))
    labels = _labels(words, command, known)
    if without_rules := _take_ruleset(labels, request, known):
        known = known_for(command, request.options, without_rules)
        labels = _labels(without_rules, command, known)
    labels = _unglued(labels, command, known)

    first_problem: MoraleError | UnusedWords | None = None
    for way in labels.ways():
        _refuse_unclear_roll(way, command)
        try:
            return _assembled(way, replace(request, options=dict(request.options), words=[]), known)
        except (MoraleError, UnusedWords) as problem:
            first_problem = first_problem or problem
    if isinstance(first_problem, UnusedWords):
        unused = first_problem
        has_a_name = any(label.kind in ("name", "part") for label in next(labels.ways()))
        raise _Unread(len(unused.labels), lambda: suggestions.refusal(unused, command, known, has_a_name=has_a_name))
    assert first_problem is not None
    raise first_problem


def _has_names(words: Sequence[str], command: Command) -> bool:
    """Tell whether a line says more than its verb. A bare `status` needs no fight."""
    return bool(_labels(words, replace(command, among=""), Known({})).unknown_places())


def _is_a_question(words: Sequence[str]) -> bool:
    is_verb_first = not words or isinstance(words[0], _Verb) or not any(isinstance(word, _Verb) for word in words)
    return not is_verb_first and ("?" in words or words[0].lower() in vocabulary.QUESTION_OPENERS)


def _labels(words: Sequence[str], command: Command, known: Known) -> Labels:
    verb = next((range(n, n + 1) for n, word in enumerate(words) if isinstance(word, _Verb)), range(-1, -1))
    return Labels(words, verb, command, known)


def _take_ruleset(labels: Labels, request: Request, known: Known) -> list[str] | None:
    """Take words that mean nothing else, as `5e` does in `check orc 5e`, for the ruleset. Give the other words."""
    words, shape = labels.words, request.command.takes
    places = labels.unknown_places()
    if shape in ("new name", "renaming"):  # a word that is first, or has a capital, is a name there
        places = [place for place in places[1:] if not words[place].istitle()] + [
            p for p in places[:1] if words[p][0].isdigit()
        ]
    elif shape == "dice":
        places = [place for place in places if not is_count(words[place])]
    elif shape == "answer":
        return None
    for start in places:
        for end in range(min(len(words), start + _LONGEST_VERB), start, -1):
            text = " ".join(words[start:end])
            if end - 1 in places and known.match(text, "rulesets"):
                request.put(RULESET, text)
                return [*words[:start], ",", *words[end:]]
    return None


def _unglued(labels: Labels, command: Command, known: Known) -> Labels:
    """Split each unknown word, such as `5orcs` or `cha13`, whose parts mean more than the whole does."""
    for place in reversed(labels.unknown_places()):
        word = labels.words[place]
        parts = [word] if " " in word or is_count(word) or has_dashes(word) else glued_parts(word)
        if len(parts) < 2:
            continue
        is_option = any(parts[0].lower() in option.spellings for option in command.options)
        if command.takes == "targets" and parts[0][0].isalpha() and not is_option:
            sign = "-" if command.is_event else ""  # `kill orc-2` is the second orc, and `check orc-2` has a modifier
            parts = [f"#{part.lstrip(sign)}" if part.lstrip(sign)[:1].isdigit() else part for part in parts]
        split = _labels([*labels.words[:place], *parts, *labels.words[place + 1 :]], command, known)
        is_better = len(split.unknown_places()) < len(labels.unknown_places())
        if is_better or "#" in word or (word[0].isdigit() and command.takes in ("groups", "targets")):
            labels = split
    return labels


def _assembled(way: Sequence[Label], request: Request, known: Known) -> Request:
    """Make a request of one way through the labels, or raise what is wrong with that way."""
    if request.command.takes in ("new name", "people"):
        people.refuse_two_people(way)
    rest = []
    for label in way:
        option = label.option
        if (
            option is None
            or is_about_one_group(label, request)
            or (option.name == "count" and request.command.rolls == "fight")
        ):
            rest.append(label)
        elif option.takes == "rolls":
            for total in label.value:
                request.put(option, total)
        elif option.takes == "targets":
            request.put(option, _targets_in(label.value or (people.EVERYONE,), known))
        elif option is SITUATIONS and request.command.is_about_situations and not label.has_dashes:
            request.words += label.value.split(",")
        elif label.value is None:
            raise UnusedWords([label])
        elif option.name == "loyalty" and not label.has_dashes and is_modifier(label.text.split()[-1]):
            raise UsageError(
                f"a number with a sign is no loyalty; 'adjust' changes one, and `loyalty=` {label.value} sets it"
            )
        elif option.name == "from" and label.end - label.start == 1 and _is_wanted(label, way, request):
            request.options["to"] = label.value
        else:
            request.put(option, label.value)
            if option.name == "score" and not label.has_dashes:
                rest.append(replace(label, kind="filler"))  # a name that is not known comes before it
    if lacking := [label for label in rest if label.kind == "lacking"]:
        raise UnusedWords(lacking)
    request.is_loose = any(label.kind == "part" for label in rest)
    _READERS[request.command.takes](rest, request, known)
    return request


def _is_wanted(scale: Label, way: Sequence[Label], request: Request) -> bool:
    """In `convert 8 d20` the d20 is wanted, and in `convert d20 +4` or `convert +4 d20` it is what is given."""
    before = [label.value for label in way if label.kind == "number" and label.start < scale.start]
    return "from" in request.options or (bool(before) and is_modifier(before[0]) != (scale.value == "d20"))


def _refuse_unclear_roll(way: Sequence[Label], command: Command) -> None:
    """In `kill goblin --roll 9 2`, the last number could be another roll, or the count of those named before it."""
    if command.takes != "targets" or command.option("amount"):
        return
    for place, label in enumerate(way):
        kinds_before = {one.kind for one in way[:place]} - {"verb", "filler", "option"}
        is_uncounted = bool(kinds_before) and kinds_before <= {"name", "part"}
        if label.option is ROLL and label.has_dashes and is_uncounted and len(label.value) == 2:
            first, second = label.value
            problem = UsageError(f"'{second}' could be a second roll or a count; put the roll last")
            raise problem.offering(label.text, [f"roll {first} {second}", f"{second} roll {first}"])


def _targets_in(words: Sequence[str], known: Known) -> list[Target]:
    words = _tokens([part for word in words for part in word.split()], CREATURES)
    labels = _unglued(_labels(words, CREATURES, known), CREATURES, known)
    return _assembled(next(labels.ways()), Request(CREATURES), known).targets


def _read_nothing(labels: Sequence[Label], request: Request, _: Known) -> None:
    if unused := [label for label in labels if label.kind not in ("filler", "verb")]:
        raise UnusedWords(unused)
    if request.command.takes == "ruleset" and RULESET.name not in request.options:
        raise UnusedWords(labels[:1])


def _read_dice(labels: Sequence[Label], request: Request, known: Known) -> None:
    """Read some dice, or else one of the ruleset's own rolls and those who make it."""
    telling = [label for label in labels if label.kind not in ("filler", "verb")]
    if telling and known.match(telling[0].text, "rolls"):
        request.words = [telling[0].text]
        read_groups(telling[1:], request, known)
        return
    unused = [label for label in telling if not is_count(label.text) or label.text.isdigit()]
    if unused or not telling:
        raise UnusedWords(unused or [Label("word", 0, 1, "roll")])
    request.words = [label.text for label in telling]


_READERS: dict[Shape, Callable[[Sequence[Label], Request, Known], None]] = {
    "nothing": _read_nothing,
    "ruleset": _read_nothing,
    "groups": read_groups,
    "targets": read_targets,
    "people": people.read_people,
    "new name": people.read_new_name,
    "renaming": people.read_renaming,
    "phrase": people.read_phrase,
    "values": numbers.read_values,
    "dice": _read_dice,
    "troops": numbers.read_troops,
    "answer": numbers.read_answer,
}


def read_answer(line: str, offered: Mapping[str, Situation]) -> Answer:
    """Read what the GM types at a question: real dice, situations and a modifier, in any order."""
    known = Known(offered)
    answer = read_words(line.split(), Request(ANSWER), lambda *_: known).answer()
    return replace(answer, situations=tuple(str(situations.choose(typed, offered)) for typed in answer.situations))
