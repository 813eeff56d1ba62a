"""Why a line was refused, and the lines that may have been meant."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from morale_cli.errors import MoraleError, UsageError, either, nearest
from morale_cli.grammar.commands import COMMANDS, Command, verbs
from morale_cli.grammar.labels import Label
from morale_cli.grammar.options import EVERYWHERE, dashed
from morale_cli.grammar.requests import Known
from morale_cli.grammar.tokens import has_dashes, join_line, split_line
from morale_cli.grammar.vocabulary import ATTACKS, FILLERS, NEGATIONS, listed
from morale_cli.names import singulars

MOST_OFFERS = 3

_MOST_TRIED = 24
_MOST_MENDS = 3
VERY_LIKELY = 0.78
_FOR_A_LINE_WITH_NO_VERB = ("check", "set", "hit", "event", "parley", "start", "show")
_CALLED = {
    "monsters": "monster",
    "groups": "monster",
    "party": "character",
    "retainers": "retainer",
    "pools": "pool",
    "rulesets": "ruleset",
}


class UnusedWords(Exception):
    """Some words mean nothing to a command. `beside` is the whole run of names and words that the first is in."""

    def __init__(self, labels: Sequence[Label], beside: str = "") -> None:
        self.labels = labels
        self.beside = beside


def refusal(unused: UnusedWords, command: Command, known: Known, *, has_a_name: bool = True) -> MoraleError:
    """Explain the first of the words that a command could not use, with what may have been meant by it."""
    if negation := next((label.text for label in unused.labels if _is_negation(label.text)), None):
        return UsageError(f"'{negation}' cannot be followed; say only what does happen")
    first = unused.labels[0]
    if first.kind == "lacking":
        return UsageError(f"{known.rules_title()} has no modifier for {first.value}").offering(first.text, ["-1", ""])
    options = (*command.options, *EVERYWHERE)
    if has_dashes(first.text):
        typed = first.text.partition("=")[0]
        flags = [dashed(spelling) for option in options for spelling in option.spellings]
        for option in options:
            if typed in (*map(dashed, option.spellings), option.letter):
                span = f"a whole number from {option.least:,} to {option.most:,}"
                wanted = span if option.takes == "number" else f"a value; see 'morale help {command.name}'"
                return UsageError(f"{typed} needs {wanted}")
        near = nearest(typed, flags, VERY_LIKELY)
        advice = f"did you mean {either(near)}?" if near else f"see 'morale help {command.name}'"
        return UsageError(f"no option {typed} in '{command.name}'; {advice}").offering(
            typed, [*near, typed.lstrip("-")]
        )
    run = [first]
    for label in unused.labels[1:]:
        if label.start == run[-1].end and label.kind == "word" and not has_dashes(label.text):
            run.append(label)
    problem = _unknown_words([label.text for label in run], unused.beside, command, known)
    if command.among == "creatures" and command.is_event and not has_a_name and first.text[0].isalpha():
        groups = [name for name, _ in known.words(command.among) if "#" not in name]
        problem.offering(" ".join(label.text for label in run), groups)
    if len(run) < len(unused.labels):
        problem.mends = (*problem.mends, {label.text: "" for label in unused.labels})
    return problem


def _unknown_words(words: list[str], beside: str, command: Command, known: Known) -> MoraleError:
    typed = " ".join(words)
    if command.option("files") and re.search(r"\w[./\\]\w", typed):
        return UsageError(f"if '{typed}' is a file, give it with `files=`").offering(typed, [f"-f {typed}"])
    names = [name for name, _ in known.words(command.among)]
    fixed = fixed_words(command, known)
    texts = dict.fromkeys([typed, *words, beside or typed])
    mends = [(text, other) for text in texts for other in _near(text, names, fixed)]
    likely = [(text, other) for text, other in mends if _near(text, [other], [], VERY_LIKELY)]
    near = list(dict.fromkeys(other for _, other in likely or mends))[:MOST_OFFERS]
    advice = f"did you mean {either(near)}?" if near else f"see 'morale help {command.name}'"

    is_name = typed[0].isalpha() and typed.lower() not in fixed
    if is_name and command.among == "creatures":
        groups = [name for name in names if "#" not in name]
        if command.is_about_situations:
            problem: MoraleError = UsageError(f"no situation or group '{typed}' in this fight; {advice}")
        else:
            problem = MoraleError(f"no '{typed}' in this fight; use {either(groups)}")
    elif is_name and command.takes == "dice" and not beside:
        problem = UsageError(f"'{typed}' is neither dice nor one of the ruleset's rolls; {advice}")
    elif is_name and command.among in _CALLED and command.takes != "new name":
        if not near and command.takes == "groups":
            advice = "see 'morale monsters list'"
        kind = UsageError if command.among == "rulesets" else MoraleError
        problem = kind(f"no {_CALLED[command.among]} '{beside or typed}'; {advice}")
    else:
        problem = UsageError(f"'{typed[:60]}' has no use in '{command.name}'; {advice}")

    problem.mends = tuple({text: other} for text, other in likely)
    monster = beside.replace(typed, "").strip()
    if monster and len(words) == 1 and command.option("leader") and command.takes == "groups":
        problem.offering(beside, [f"{typed}={monster}"])
    problem.offering(typed, [""])
    problem.mends += tuple({text: other} for text, other in mends if (text, other) not in likely)
    return problem


def fixed_words(command: Command, known: Known) -> list[str]:
    """List the words of a command, its options and its situations."""
    options = [word for option in command.options for word in option.spellings if not option.needs_dashes]
    situations = [id for id, _ in known.words("situations")]
    rolls = [name for name, _ in known.words("rolls")] if command.takes == "dice" else []
    return [*options, *situations, *rolls, *listed(command.words), *listed(command.fillers)]


def _near(text: str, names: Sequence[str], fixed: Sequence[str], at_least: float = 0.66) -> list[str]:
    """List the likeliest meanings of a word. A plural is matched by its singular too, and stays a plural."""
    if len(text) < 2 or not text[0].isalpha():
        return []
    if kinds := [name for name in names if name.endswith(f" {text.lower()}") and "," not in name]:
        return list(dict.fromkeys(kinds))[:MOST_OFFERS]  # `dragon` is no slip, but any of the dragons
    singular = next(singulars(text.lower()), None)
    found = nearest(text, [*fixed, *names], at_least)
    if singular and (names_alike := nearest(singular, names, at_least)):
        plurals = [name if name.endswith("s") else f"{name}s" for name in names_alike]
        found = [*(word for word in found if word in fixed), *plurals]
    return [word for word in found if word.lower() != text.lower()]


def _is_negation(word: str) -> bool:
    return word.lower().replace("’", "'").strip(",.!?;:") in NEGATIONS


def no_command(words: Sequence[str], *, at_table: bool) -> MoraleError:
    """Explain a line that has no verb."""
    known = [verb for verb in verbs(at_table=at_table) if len(verb) > 2]
    first = words[0]
    near = nearest(first, [command.shortest_name for command in COMMANDS.values()], VERY_LIKELY)
    near = near or nearest(first, known, VERY_LIKELY)
    advice = f"did you mean {either(near)}?" if near else "see 'morale help'"
    is_a_sentence = len(words) > 1 and not near and first.lower() in FILLERS
    problem = UsageError(
        f"that line has no command; {advice}" if is_a_sentence else f"no command '{first[:40]}'; {advice}"
    )
    if any(map(_is_negation, words)):
        return problem
    if words[-1].lower().rstrip("!.") in ATTACKS:  # it is offered only where it would run, as after a parley
        problem.offering(" ".join(words), ["start"])
    problem.offering(first, [*near, *commands_ending_with(first)])
    for word in words[1:]:
        problem.offering(word, nearest(word, known, VERY_LIKELY)[:2] if len(word) > 3 else [])
    if near:
        return problem.offering(first, [f"check {first}"])  # `trol` is as near to a monster as to `roll`
    offer_a_verb(problem, first)
    return problem.offering(first, [*nearest(first, known), "check"])


def offer_a_verb(problem: MoraleError, first_word: str) -> None:
    """Offer the line with each of the commonest verbs before it."""
    problem.offering(first_word, [f"{verb} {first_word}" for verb in _FOR_A_LINE_WITH_NO_VERB])


def commands_ending_with(word: str) -> list[str]:
    """List the commands of two words that have this for their second, as `party add` has `add`."""
    return [name for name, command in COMMANDS.items() if command.shortest_name.endswith(f" {word.lower()}")]


def offers(words: Sequence[str], problem: MoraleError, dry_run: Callable[[list[str]], object]) -> list[list[str]]:
    """List up to three whole lines that may have been meant by one that was refused.

    `dry_run` raises the problem of a line, or gives what the line asks for, so that two which mean the same count once.
    """
    found: list[tuple[object, list[str]]] = []
    for meaning, line in islice(_tried(join_line(words), problem, dry_run, set(), _MOST_MENDS), _MOST_TRIED):
        if line and all(meaning != other for other, _ in found):
            found.append((meaning, line))
        if len(found) == MOST_OFFERS:
            break
    return [line for _, line in found]


def _tried(
    line: str, problem: MoraleError, dry_run: Callable[[list[str]], object], seen: set[str], mends: int
) -> Iterator[tuple[object, list[str]]]:
    """Try each mend of a line, and then mend further those that have another fault. A failure gives no words."""
    still_wrong = []
    for mend in problem.mends:
        for mended in _mended(line, mend):
            if mended in seen or not mended:
                continue
            seen.add(mended)
            try:
                yield dry_run(split_line(mended)), split_line(mended)
            except MoraleError as further:
                yield None, []
                put_in = {word for other in mend.values() for word in other.split()}
                blamed = {word for other in further.mends for typed in other for word in typed.split()}
                if mends > 1 and put_in.isdisjoint(blamed):
                    still_wrong.append((mended, further))
    for mended, further_problem in still_wrong:
        yield from _tried(mended, further_problem, dry_run, seen, mends - 1)


def _mended(line: str, mend: dict[str, str]) -> list[str]:
    lines = [line]
    for typed, other in mend.items():
        lines = [mended for one in lines for mended in _replaced(one, typed, other)][: 1 if len(mend) > 1 else None]
    return lines


def _replaced(line: str, typed: str, other: str) -> Iterator[str]:
    """Put other words in each place where the typed ones stand."""
    if not typed:  # nobody was named, and somebody must be
        words = line.split()
        verb_length = 2 if " ".join(words[:2]).lower() in verbs(at_table=True) else 1
        yield " ".join([*words[:verb_length], other, *words[verb_length:]])
        return
    before = r"(?<![^\W\d])" if typed[:1].isalpha() else r"(?<![\w#+-])"
    after = r"(?![^\W\d])" if typed[-1:].isalpha() else r"(?!\w)"
    for match in re.finditer(before + r"[\s,.:;]*".join(map(re.escape, typed.split())) + after, line, re.IGNORECASE):
        yield " ".join(f"{line[: match.start()]}{other}{line[match.end() :]}".split())
