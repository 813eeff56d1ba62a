"""Who is meant by `goblin#2-5 ogre`, `3 goblins` or `goblin all` among those in a fight, and for how many points."""

from collections.abc import Sequence

from msgspec.structs import replace

from morale_cli.errors import UsageError
from morale_cli.grammar.labels import Label
from morale_cli.grammar.numbers import take_lone_number
from morale_cli.grammar.options import AMOUNT, COUNT
from morale_cli.grammar.requests import Known, Request, Target
from morale_cli.grammar.suggestions import UnusedWords
from morale_cli.grammar.tokens import integer, is_number
from morale_cli.grammar.vocabulary import BINDING_FILLERS, NEGATIONS, listed

_NAMES = ("name", "part")
_COUNTS = ("number", "one", "all", "option")


def read_targets(labels: Sequence[Label], request: Request, known: Known) -> None:
    """Put a line's creatures in its request, with any points."""
    _refuse_a_doer(labels, request)
    if unknown := [label for label in labels if label.kind in ("word", "lacking")]:
        raise UnusedWords(unknown)
    is_subject_first = _is_subject_first(labels)
    labels = [label for label in labels if label.kind != "filler" or label.text.lower() not in BINDING_FILLERS]
    has_amount = AMOUNT in request.command.options
    if has_amount and AMOUNT.name not in request.options:
        labels = _without_amount(labels, request, known)
    singles_out = has_amount or is_subject_first or COUNT not in request.command.options
    reader = _TargetReader(labels, request, known, number_is_a_label=singles_out)
    request.targets = reader.read()


def _refuse_a_doer(labels: Sequence[Label], request: Request) -> None:
    """In `ogre deals 6`, it is not the ogre that is hurt. Only those whom it happens to are to be named."""
    words = listed(request.command.doer_words)
    verb = next((place for place, label in enumerate(labels) if label.text.lower() in words), 0)
    before, after = labels[:verb], labels[verb + 1 :]
    if not any(label.kind in (*_NAMES, "word") for label in before) or any(label.kind == "word" for label in after):
        return
    doer = " ".join(label.text for label in before)
    problem = UsageError(f"'{doer}' is who does it; name only those whom it happens to")
    if any(label.kind in _NAMES for label in after) and not any(label.text.lower() in NEGATIONS for label in before):
        problem.offering(f"{doer} {labels[verb].text}", [request.command.shortest_name])
    raise problem


def _is_subject_first(labels: Sequence[Label]) -> bool:
    """Tell whether the creatures are named before the verb. In `ogre hit Hilda`, one of them is only the doer."""
    verb = next((place for place, label in enumerate(labels) if label.kind == "verb"), 0)
    before, after = ([label for label in part if label.kind in _NAMES] for part in (labels[:verb], labels[verb:]))
    if before and after:
        problem = UsageError(f"name only those whom it happens to, and not both {before[0].text} and {after[0].text}")
        raise problem.offering(before[0].text, [""])
    return bool(before)


def _without_amount(labels: list[Label], request: Request, known: Known) -> list[Label]:
    """The points are the last number that stands beside no name, or else the last that does not count a plural."""
    places = [place for place, label in enumerate(labels) if label.kind == "number"]
    counts = [place for place in places if _is_before_a_plural(labels, place, known)]
    free = [place for place in places if place not in counts]
    if not free:
        points = "points" if request.command.among == "pools" else "hit points"
        problem = UsageError(f"give the {points}, with no sign, as in '{request.command.shortest_name} wolf 4'")
        for place in counts:
            number, name = labels[place].text, labels[place + 1].text
            problem = UsageError(f"'{number} {name}' counts creatures, so the {points} are missing")
            problem.offering(f"{number} {name}", [f"{name} {number}"])
        raise problem
    apart = [
        place for place in free if not any(label.kind in _NAMES for label in labels[max(0, place - 1) : place + 2])
    ]
    place = (apart or free)[-1]
    if place > 1 and labels[place - 2].kind == "number" and labels[place - 1].text.lower() in ("and", "&"):
        raise UsageError(f"give the hit points as one number, or as a sum such as {labels[place - 2].text}+2")
    request.put(AMOUNT, labels[place].value)
    return [*labels[:place], replace(labels[place], kind="filler"), *labels[place + 1 :]]


def _is_before_a_plural(labels: Sequence[Label], place: int, known: Known) -> bool:
    following = labels[place + 1 : place + 2]
    return any(label.kind in _NAMES and known.is_plural(label.text) for label in following)


class _TargetReader:
    """With `number_is_a_label`, `goblin 2` is the second goblin. Otherwise it is two of them."""

    def __init__(self, labels: list[Label], request: Request, known: Known, *, number_is_a_label: bool) -> None:
        self._labels = labels
        self._request = request
        self._known = known
        self._number_is_a_label = number_is_a_label
        self._targets: dict[int, Target] = {}  # by the places of their names
        telling = [label.kind for label in labels if label.kind not in ("filler", "verb")]
        self._counts_follow = bool(telling) and telling[0] in _NAMES and telling[-1] not in _NAMES

    def read(self) -> list[Target]:
        names = [place for place, label in enumerate(self._labels) if label.kind in _NAMES]
        self._targets = {place: Target(self._labels[place].text) for place in names}
        for place, label in enumerate(self._labels):
            if label.kind == "numbers" or label.kind in _COUNTS:
                self._attach(label, self._owner(place), place)
        targets = [self._targets[place] for place in sorted(self._targets)]
        return [self._with_plural(target) for target in targets]

    def _with_plural(self, target: Target) -> Target:
        is_uncounted = target.name and not target.numbers and target.count is None
        return (
            replace(target, all=True, is_plural=True) if is_uncounted and self._known.is_plural(target.name) else target
        )

    def _owner(self, place: int) -> int | None:
        """Find the name that a count or a list of numbers belongs to."""
        label = self._labels[place]
        after = place + 1 if place + 1 in self._targets else None
        earlier = max((other for other in self._targets if other < place), default=None)
        before = earlier if earlier == place - 1 else None
        if label.kind == "one":
            return after
        if label.kind == "numbers" and label.text[0].isalpha() and after is not None:  # as in `third goblin`
            return after
        if label.kind in ("numbers", "option") or after is None:
            is_whole = label.kind != "number" or before is not None or self._number_is_a_label
            return (earlier if is_whole else None) if earlier is not None else after
        if before is None or not self._targets[before].is_bare:
            return after
        if self._counts_follow or label.kind == "all":
            return before
        first, second = self._labels[before].text, self._labels[after].text
        if self._known.is_plural(second) and not self._known.is_plural(first):
            return after
        problem = UsageError(f"'{label.text}' could belong to {first} or to {second}")
        others = [
            f"{first}#{label.text} {second}",
            f"{first} and {label.text} {second}",
            f"{label.text} {first} {second}",
        ]
        raise problem.offering(f"{first} {label.text} {second}", others)

    def _attach(self, label: Label, owner: int | None, place: int) -> None:
        command = self._request.command
        if label.kind == "number" and (
            (command.rolls == "" and not command.is_event and not command.option("amount"))
            or (owner is None and (self._targets or command.lone_number))
        ):
            take_lone_number(label, self._request, has_names=True)
        if owner is None and self._targets:
            raise UnusedWords([label])
        owner = place if owner is None else owner
        target = self._targets.get(owner, Target())
        if label.kind == "numbers" and (target.numbers or target.is_bare):
            self._targets[owner] = replace(target, numbers=target.numbers + label.value)
        elif label.kind == "number" and target.all:  # as in `all 3 goblins`
            self._targets[owner] = replace(target, all=False, count=_count(label))
        elif not target.is_bare:
            problem = UsageError(f"'{label.text}' is one number too many for {target.name or 'this line'}")
            raise problem.offering(label.text, [f"roll {label.text}", ""])
        elif label.kind == "all":
            self._targets[owner] = replace(target, all=True)
        elif owner < place and label.kind == "number" and not self._known.is_plural(target.name):
            self._targets[owner] = self._after_a_singular(target, label)
        else:
            self._targets[owner] = replace(target, count=_count(label))

    def _after_a_singular(self, target: Target, label: Label) -> Target:
        if self._request.command.lone_number:
            problem = UsageError(f"'{label.text}' could be `roll=` {label.text}, or one {target.name} by its number")
            others = [f"{target.name} roll {label.text}", f"{target.name}#{label.text}"]
            raise problem.offering(f"{target.name} {label.text}", others)
        if self._number_is_a_label:
            return replace(target, numbers=(_count(label),))
        return replace(target, count=_count(label))


def _count(label: Label) -> int:
    text = label.value or "1"
    if not is_number(text):
        raise UsageError(f"'{text}' is dice, and not a count; throw them first with 'roll {text}'")
    if integer(text) < 1:
        raise UsageError("give a count of 1 or more, or 'all'")
    return integer(text)
