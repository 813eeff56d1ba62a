"""Who is meant by `8 veteran wolves 3 guard=goblin vs 6 guards`, for every command that takes monsters."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from msgspec.structs import replace

from morale_cli.bestiary.model import GroupSpec
from morale_cli.errors import UsageError, nearest
from morale_cli.grammar.labels import Label
from morale_cli.grammar.numbers import take_lone_number
from morale_cli.grammar.options import LEADER
from morale_cli.grammar.requests import Known, Request
from morale_cli.grammar.suggestions import VERY_LIKELY, UnusedWords, fixed_words
from morale_cli.grammar.vocabulary import NEGATIONS
from morale_cli.names import is_same_name

_NAMING = ("name", "encounter", "word")


def is_about_one_group(label: Label, request: Request) -> bool:
    """Tell whether an option is for the group that it follows, as `hp 30` is, and not for all, as `--hp 30` is."""
    if label.option is None or request.command.takes != "groups":
        return False
    if label.option.name == "count" or label.option is LEADER:
        return True
    is_for_a_fight = LEADER in request.command.options
    is_figure = label.option.name in ("hp", "score", "cha", "each", "apart") and "=" not in label.text
    return is_for_a_fight and is_figure and not label.has_dashes


def read_groups(labels: Sequence[Label], request: Request, known: Known) -> None:
    """Put a line's groups in its request."""
    scores = [
        label.start for label in labels if label.kind == "filler" and label.option and label.option.name == "score"
    ]
    reader = _GroupReader(request, known, min(scores, default=inf))
    telling = [label for label in _with_names_joined(labels) if label.kind not in ("filler", "verb")]
    for place, label in enumerate(telling):
        reader.take(label, following=telling[place + 1] if place + 1 < len(telling) else None)
    request.groups = reader.finish()


def _with_names_joined(labels: Sequence[Label]) -> list[Label]:
    """Words that name nothing run together, and take in a monster beside them: `goblin chief` is one name."""
    joined: list[Label] = []
    for label in labels:
        last = joined[-1] if joined else label
        is_one_name = {last.kind, label.kind} in ({"word"}, {"word", "name"}) and last.end == label.start
        is_quoted = any(" " in one.text and one.end - one.start == 1 for one in (last, label))
        if is_one_name and not is_quoted and not (label.kind == "name" and label.value):
            parts = (*_unknown_parts(last), *_unknown_parts(label))
            joined[-1] = Label("word", last.start, label.end, f"{last.text} {label.text}", parts)
        else:
            joined.append(label)
    return joined


def _unknown_parts(label: Label) -> tuple[Label, ...]:
    return (label.value or (label,)) if label.kind == "word" else ()


class _GroupReader:
    def __init__(self, request: Request, known: Known, score_at: float) -> None:
        self._score_at = score_at  # the place of a score for all that was typed with no dashes
        self._request = request
        self._known = known
        self._groups: list[GroupSpec] = []
        self._unknown: dict[int, Label] = {}  # the names that are not known, by the places of their groups
        self._lone_numbers: list[Label] = []
        self._is_open = False  # whether the last group has a count or a rank, and still lacks its monster
        self._after_versus = False
        self._leader: str | None = None  # one who has just been named, as in `leader ogre hp 30`
        self._last: Label | None = None

    def take(self, label: Label, following: Label | None) -> None:
        """Add one label to the groups so far."""
        before_a_name = following is not None and following.kind in (*_NAMING, "rank")
        if label.kind == "option":
            self._take_option(label, following)
        elif label.kind == "versus":
            if self._after_versus or not self._groups or following is None:
                raise UsageError(f"'{label.text}' stands once, between two sides, as in '12 bandits vs 6 guards'")
            self._after_versus, self._is_open = True, False
        elif label.kind == "number" and before_a_name:
            self._begin(count=label.value, is_open=True)
        elif label.kind == "number":
            self._take_number(label)
        elif label.kind == "rank":
            self._take_rank(label, before_a_name)
        elif label.kind in _NAMING:
            self._take_name(label)
        elif label.kind != "one":
            raise UnusedWords([label])
        self._last = label

    def _begin(self, *, is_open: bool, count: str | None = None) -> None:
        self._groups.append(GroupSpec(count=count, after_versus=self._after_versus))
        self._is_open = is_open
        self._leader = None

    def _change(self, **parts: object) -> None:
        self._groups[-1] = replace(self._groups[-1], **parts)

    def _take_name(self, label: Label) -> None:
        is_encounter = label.kind == "encounter" and not self._is_open  # with a count, it is the monster of that name
        if not self._is_open:
            self._refuse_adjective(label)
            self._begin(is_open=True)
        if label.kind == "word":
            self._unknown[len(self._groups) - 1] = label
        own_name = label.value if label.kind == "name" else None
        self._change(monster=label.text, name=own_name, is_encounter=is_encounter)
        self._is_open = False

    def _refuse_adjective(self, second: Label) -> None:
        """In `8 veteran wolves`, the first monster is in the singular though there are eight."""
        first = self._last
        if first is None or first.kind != "name" or second.kind != "name" or first.end != second.start:
            return
        count = self._groups[-1].count
        if count in (None, "1") or first.value or second.value or self._known.is_plural(first.text):
            return
        one, other = first.text, second.text
        problem = UsageError(f"these rules have no rank '{one}', so '{count} {one} {other}' is one group or two")
        raise problem.offering(f"{one} {other}", [f"{one}={other}", f"{one} 1 {other}"])

    def _take_rank(self, label: Label, before_a_name: bool) -> None:
        is_for_the_last = bool(self._groups) and not self._groups[-1].score and (self._is_open or not before_a_name)
        if not is_for_the_last:
            self._begin(is_open=True)
        self._change(score=label.text)

    def _take_number(self, label: Label) -> None:
        """A number that counts nobody after it is the count of a plural before it, or of those who have a score."""
        is_for_a_fight = LEADER in self._request.command.options and not self._request.command.lone_number
        last = self._groups[-1] if self._groups else None
        if last and not last.count and is_for_a_fight and self._known.is_plural(last.monster):
            self._change(count=label.value)
        elif not last and (is_for_a_fight or "score" in self._request.options):
            self._begin(count=label.value, is_open=False)
        else:
            self._lone_numbers.append(label)

    def _take_option(self, label: Label, following: Label | None) -> None:
        option = label.option
        assert option is not None
        if option is LEADER and label.value:
            self._request.put(option, label.value)
            self._leader = label.value
        elif option is LEADER and label.text.lower() == "leads" and self._is_named_again():
            self._leader = self._groups.pop().monster
            self._request.put(option, self._leader)
        elif self._leader and option.name in ("hp", "score", "cha"):
            self._request.put(option, f"{self._leader}={label.value}")
        elif option.name == "count" and (not self._groups or self._groups[-1].count):
            self._begin(count=label.value, is_open=True)
        elif not self._groups and option is not LEADER:
            self._request.put(option, label.value)
        elif not self._groups or getattr(self._groups[-1], option.name):
            raise UsageError(f"'{label.text}' comes once, after the group that it is about")
        elif option.name == "hp" and following and following.text.lower() == "each" and following.start == label.end:
            problem = UsageError(f"in '{label.text} each', 'each' could mean that each creature checks alone")
            raise problem.offering(f"{label.text} each", [label.text, f"each {label.text}"])
        else:
            self._change(**{option.name: True if option is LEADER else label.value})
            self._is_open = self._is_open and option.name == "count"

    def _is_named_again(self) -> bool:
        """In `6 orcs and an ogre, the ogre leads`, the last name brings nobody new."""
        if not self._groups:
            return False
        *earlier, last = self._groups
        is_bare = last == GroupSpec(monster=last.monster, after_versus=last.after_versus)
        allies = [one for one in earlier if one.after_versus == last.after_versus]
        return is_bare and any(is_same_name(last.monster, one.label) for one in allies)

    def _is_stray(self, parts: Sequence[Label]) -> bool:
        """With a score any name will do, but not what is left over after that score, or a slip for a situation."""
        fixed = fixed_words(self._request.command, self._known)
        is_a_slip = any(nearest(part.text, fixed, VERY_LIKELY + 0.05) for part in parts if part.text.islower())
        return is_a_slip or (parts[0].start > self._score_at and parts[0].text.islower())

    def finish(self) -> list[GroupSpec]:
        """Give the groups, or refuse what is left over."""
        has_score = "score" in self._request.options
        for place, label in self._unknown.items():
            parts = _unknown_parts(label)
            is_a_name = all(part.text[0].isalpha() and part.text.lower() not in NEGATIONS for part in parts)
            if not is_a_name or not (has_score or self._groups[place].score) or self._is_stray(parts):
                unknown = [part for other in self._unknown.values() for part in _unknown_parts(other)]
                raise UnusedWords(unknown[unknown.index(parts[0]) :], beside=label.text if label.value else "")
        for label in self._lone_numbers:
            counted = next((group.monster for group in reversed(self._groups) if not group.count), None)
            take_lone_number(label, self._request, has_names=bool(self._groups), counted=counted)
        for first, _ in pairwise(self._groups):
            if not first.monster and not first.score:
                raise UsageError(f"'{first.count}' counts nobody; put a monster after it")
        return self._groups
