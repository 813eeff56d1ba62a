"""Who is meant by `Old Tom Hilda` among a campaign's characters, and where a new name ends."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from msgspec.structs import replace

from morale_cli.errors import MoraleError, UsageError, nearest
from morale_cli.grammar.groups import read_groups
from morale_cli.grammar.labels import Label
from morale_cli.grammar.numbers import take_lone_number
from morale_cli.grammar.options import AMOUNT, COUNT, EMPLOYER, REASON, SPEAKER
from morale_cli.grammar.requests import Known, Request
from morale_cli.grammar.suggestions import VERY_LIKELY, UnusedWords, fixed_words
from morale_cli.grammar.tokens import integer, is_modifier, is_number
from morale_cli.grammar.vocabulary import JOINING_WORDS, NEGATIONS
from morale_cli.names import looks_plural

EVERYONE = "all"


def read_people(labels: Sequence[Label], request: Request, _: Known) -> None:
    """Put the names of a line in its request, with any points."""
    amount, example = request.command.option(AMOUNT.name), request.command.examples.split("; ")[0]
    if amount:
        labels = [_with_thousands_read(label) for label in labels]
        if sum(label.kind == "number" for label in labels) > 1:
            raise UsageError(f"give one amount, in one coin or unit, as in '{example}'")
    if unknown := [label for label in labels if label.kind in ("word", "lacking")]:
        raise UnusedWords(unknown)
    for label in labels:
        if label.kind in ("name", "part"):
            request.words.append(label.text)
        elif label.kind == "all":
            request.words.append(EVERYONE)
        elif label.kind == "number" and amount and is_number(label.value):
            request.put(amount, integer(label.value))
        elif label.kind == "number":
            take_lone_number(label, request, has_names=True)
    if amount and amount.name not in request.options:
        raise UsageError(f"give {amount.help.lower().rstrip('.')}, with no sign, as in '{example}'")


def _with_thousands_read(label: Label) -> Label:
    if label.kind == "word" and re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", label.text):
        return replace(label, kind="number", value=label.text.replace(",", ""))
    return label


def read_new_name(labels: Sequence[Label], request: Request, known: Known) -> None:
    """Put a name that need not be known in the request. One of several words begins and ends with a capital."""
    parts = [label for label in labels if label.kind in ("name", "word")]
    if not parts and COUNT in request.command.options:  # in `hire 3 hirelings`, a filler is all that they are called
        parts = [after for one, after in pairwise(labels) if one.kind == "number" and looks_plural(after.text)]
    strays = [label for label in labels if label.kind not in ("name", "word", "filler", "verb", "number")]
    strays += [label for label in parts if label.kind == "word" and not _may_be_in_a_name(label.text)]
    if strays:
        raise UnusedWords(strays)
    if request.command.among == "groups" and len(parts) > 1 and all(label.kind == "name" for label in parts):
        read_groups(labels, request, known)  # they are all known, as in `pool add Ada Bryn 4 goblins`
        return
    for label in labels:
        if label.kind == "number" and COUNT in request.command.options and parts and label.end == parts[0].start:
            request.put(COUNT, label.value)
        elif label.kind == "number":
            take_lone_number(label, request, has_names=True)
    verb = next((label.start for label in labels if label.kind == "verb"), 0)
    if EMPLOYER in request.command.options and parts and parts[0].start < verb < parts[-1].start:
        request.put(EMPLOYER, " ".join(label.text for label in parts if label.start < verb))  # `Aldo hires Hilda`
        parts = [label for label in parts if label.start > verb]
    if not parts:
        return

    span = [label for label in labels if parts[0].start <= label.start < parts[-1].end]
    name = " ".join(" ".join(label.text for label in span).split())
    if len(parts) > 1:
        _require_one_name(name, parts, span, fixed_words(request.command, known))
    request.words = [name]


def refuse_two_people(labels: Sequence[Label]) -> None:
    """In `Aldo cha 13, Mira cha 16`, the fault is not the second Charisma but the second person."""
    named = [label.start for label in labels if label.kind in ("name", "part", "word")]
    options = [label for label in labels if label.option and not label.option.repeats]
    for first, second in combinations(options, 2):
        is_given_twice = first.option is second.option and first.value != second.value
        if is_given_twice and len(named) > 1 and any(first.start < start < second.start for start in named):
            raise UsageError("that reads as a list; give one person to a line")


def _may_be_in_a_name(word: str) -> bool:
    return word not in NEGATIONS and (word[0].isalpha() or " " in word or not any(map(str.isalnum, word)))


def _require_one_name(name: str, parts: Sequence[Label], span: Sequence[Label], fixed: Sequence[str]) -> None:
    first, last = parts[0].text, parts[-1].text
    if any(one.end != other.start for one, other in pairwise(span)):
        if last.islower() and not first.islower():
            raise UnusedWords(parts[-1:])
        problem = UsageError(f"'{last}' could be another person or part of '{first}'; give one whole name to a line")
        raise problem.offering(last, [""])
    if any(label.text.lower() in (",", "and", "&") for label in span):
        raise UsageError("that reads as a list; give one person to a line, or put a whole name in quotes")
    is_joined = all(label.text in JOINING_WORDS or (label in parts and not label.text[0].islower()) for label in span)
    if is_joined and not first[0].islower() and not last[0].islower():
        return
    capitalized = " ".join(label.text for label in parts if not label.text[0].islower())
    stray = next((label.text for label in reversed(parts) if label.text[0].islower()), last)
    problem = UsageError(f"'{stray}' has no use here; if it is part of the name, put '{name}' in quotes")
    problem.offering(stray, nearest(stray, fixed, VERY_LIKELY))
    raise problem.offering(name, [capitalized, f'"{name}"'] if capitalized else [f'"{name}"', last, first])


def read_renaming(labels: Sequence[Label], request: Request, known: Known) -> None:
    """Read someone's whole name, and then the new one: `Old Tom to Tam`, or `Old Tom Tam`."""
    telling = [label for label in labels if label.kind not in ("filler", "verb")]
    if telling and telling[0].kind != "name":
        problem = MoraleError(f"no character '{telling[0].text}'; give the whole name")
        raise problem.offering(telling[0].text, nearest(telling[0].text, [name for name, _ in known.words("party")]))
    if len(telling) < 2:
        raise UsageError("give the old name and then the new one, as in 'Tom to Old Tom'")
    read_new_name(labels[labels.index(telling[1]) :], request, known)
    request.words.insert(0, telling[0].text)


def read_change(words: Sequence[str], request: Request) -> None:
    """Read the name, the change and the reason of `Old Tom -1 left in the pit`."""
    place = next((place for place, word in enumerate(words) if is_modifier(word.removesuffix(","))), len(words))
    if place < len(words):
        request.put(request.command.option(AMOUNT.name) or AMOUNT, integer(words[place].removesuffix(",")))
    elif AMOUNT.name not in request.options and (bare := next(filter(is_number, words), None)):
        advice = f"; 'morale set NAME loyalty {bare}' makes the loyalty {bare}"
        problem = UsageError(f"'{bare}' needs a sign{advice if request.command.among == 'retainers' else ''}")
        raise problem.offering(bare, [f"+{bare}", f"-{bare}"])
    request.words = [" ".join(words[:place])] if words[:place] else []
    request.options[REASON.name] = " ".join([*words[place + 1 :], request.text(REASON.name) or ""]).strip()


def read_phrase(labels: Sequence[Label], request: Request, _: Known) -> None:
    """Put a phrase that need not be known in the request, twice: without the fillers at its ends, and then whole.

    Where the command has a speaker, one of the party who is named is that speaker.
    """
    if SPEAKER in request.command.options:
        for label in labels:
            if label.kind == "name":
                request.put(SPEAKER, label.text)
        labels = [label for label in labels if label.kind != "name"]
    parts = [label for label in labels if label.kind not in ("filler", "verb")]
    if strays := [label for label in parts if label.text.lower() in NEGATIONS or label.has_dashes]:
        raise UnusedWords(strays)
    verb = next((label for label in labels if label.kind == "verb"), None)
    whole = [label for label in labels if label is not verb and label.text not in (",", "?")]
    trimmed = [label for label in whole if parts and parts[0].start <= label.start < parts[-1].end]
    request.words = [_as_one(trimmed), _as_one(whole)]


def _as_one(labels: Sequence[Label]) -> str:
    return " ".join(label.value if label.kind == "number" else label.text for label in labels)
