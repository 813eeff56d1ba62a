"""Lines that are mostly numbers: a number by itself, scores to convert, dice, troops, and an answer to a question."""

from collections.abc import Sequence

from morale_cli.engine.melee import Troops
from morale_cli.errors import UsageError, either
from morale_cli.grammar.labels import Label
from morale_cli.grammar.options import MOD, ROLL, SITUATIONS
from morale_cli.grammar.requests import Known, Request
from morale_cli.grammar.suggestions import UnusedWords
from morale_cli.grammar.tokens import has_dashes, integer, is_modifier, is_number
from morale_cli.grammar.vocabulary import LOST, VERSUS

_FORM_OF_A_MELEE = "write it as in '10 heavy-horse lost 2 vs 20 heavy-foot lost 8'"


def take_lone_number(label: Label, request: Request, *, has_names: bool, counted: str | None = None) -> None:
    """A number with nobody named is the score, where there is one. Any other is unclear, and is refused."""
    options = [option for option in request.command.lone_number if option.name not in request.options]
    if options and options[0].takes == "score" and not has_names:
        request.put(options[0], label.value)
        return
    if not options and not counted:
        raise UnusedWords([label])
    options.sort(key=lambda option: option.takes == "score")
    meanings = [f"`{option.name}=` {label.text}" for option in options]
    if counted:
        meanings.append(f"a count, as in '{label.text} {counted}'")
    problem = UsageError(f"'{label.text}' could be {either(meanings)}; say what it is")
    problem.offering(label.text, [f"{option.spellings[0]} {label.text}" for option in options])
    raise problem.offering(f"{counted} {label.text}", [f"{label.text} {counted}"] if counted else [])


def read_values(labels: Sequence[Label], request: Request, _: Known) -> None:
    """Read the scores to convert. Those with signs are d20 bonuses, or beside a 2d6 score they are its modifier."""
    values: list[str] = []
    for label in labels:
        if label.kind == "number":
            values.append(label.value)
        elif label.kind == "numbers":
            values += map(str, label.value)
        elif label.kind not in ("filler", "verb"):
            raise UnusedWords([label])
    given, wanted = request.text("from"), request.text("to")
    if given and given == wanted:
        raise UsageError(f"`from=` and `to=` are both {given}; keep one")
    signed = [value for value in values if is_modifier(value)]
    is_reversed = request.flag("reverse") or given == "d20" or wanted == "2d6"
    if not is_reversed and not given and not wanted:
        is_reversed = bool(values) and signed == values
    if not is_reversed and signed == values != []:
        raise UsageError(f"{signed[0]} has a sign, so it is a d20 bonus and no 2d6 score")
    if not is_reversed:
        for value in signed:
            request.put(request.command.option(MOD.name) or MOD, integer(value))
        values = [value for value in values if value not in signed]
    request.options["reverse"] = is_reversed
    request.words = values


def read_troops(labels: Sequence[Label], request: Request, _: Known) -> None:
    """Read two sides, each of which is one or more of `COUNT TYPE`, with `lost N` if it lost any."""
    if options := [label for label in labels if has_dashes(label.text)]:
        raise UnusedWords(options)
    telling = [label for label in labels if label.kind not in ("filler", "verb")]
    words = [word for label in telling for word in (label.value or label.text).lower().split()]
    places = [place for place, word in enumerate(words) if word in VERSUS]
    if len(places) != 1:
        raise UsageError(f"a melee has two sides; {_FORM_OF_A_MELEE}")
    request.troops = [_side(words[: places[0]]), _side(words[places[0] + 1 :])]


def _side(unread: list[str]) -> list[Troops]:
    side = []
    while unread:
        count, kind, lost = unread.pop(0), [], "0"
        while unread and not is_number(unread[0]) and unread[0] not in LOST:
            kind.append(unread.pop(0))
        if unread and unread[0] in LOST:
            lost = "".join(unread[1:2])
            del unread[:2]
        if not (is_number(count) and kind and is_number(lost)):
            typed = " ".join([count, *kind])
            raise UsageError(f"'{typed}' needs a count, a type of troops and any losses; {_FORM_OF_A_MELEE}")
        side.append(Troops(" ".join(kind), integer(count), integer(lost)))
    return side


def read_answer(labels: Sequence[Label], request: Request, _: Known) -> None:
    """Read a line such as `9 4 losing -1`. The start of a situation is enough there, so any word is taken for one."""
    for label in labels:
        if label.kind == "number":
            request.put(ROLL, label.value if label.text.isalpha() else label.text)
        elif label.kind == "word" and label.text[0].isalpha():
            request.put(SITUATIONS, label.text)
        elif label.kind != "filler":
            raise UnusedWords([label])
