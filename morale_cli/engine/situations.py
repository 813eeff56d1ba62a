"""The situations that the GM names: reading them, and deciding which of them apply together."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from morale_cli.errors import UsageError, either, nearest, suggest
from morale_cli.rules.model import Morale, Roll, Situation
from morale_cli.words import number, signed, slug, whole_number


class Choice(Struct, frozen=True):
    """A situation by its whole id, with its `=N`."""

    id: str
    n: int | None = None

    @property
    def amount(self) -> int:
        """How many times the situation counts. Without an `=N` it counts once."""
        if self.n is None:
            return 1
        return self.n

    def __str__(self) -> str:
        if self.n is None:
            return self.id
        return f"{self.id}={self.n}"


Choices = tuple[Choice, ...]


class Addend(Struct, frozen=True):
    """One line of the arithmetic that is shown to the GM. Without a value it is only a remark."""

    label: str
    value: int | None = None

    def __str__(self) -> str:
        if self.value is None:
            return self.label
        return f"{self.label} {signed(self.value)}"


def own_modifier(mod: int | None) -> tuple[Addend, ...]:
    """The GM's own modifier, as a part of a roll's arithmetic."""
    return (Addend("modifier", mod),) if mod else ()


class UnknownSituation(UsageError):
    """No situation goes by this name."""


_ANOTHER_DC = Situation(text="another DC", takes="level", max=100, sets_target=True, standing="ruling")


def offered(rule: Roll) -> Mapping[str, Situation]:
    """Give a roll's situations, and its triggers, which are worth 0 unless they are situations too.

    Any roll against a DC has `dc=N` as well.
    """
    found = dict(rule.situations)
    if rule.compare == "over":
        found.setdefault("dc", _ANOTHER_DC)
    if isinstance(rule, Morale):
        for id, trigger in rule.triggers.items():
            found.setdefault(id, Situation(text=trigger.text, words=trigger.words, standing=trigger.standing))
    return found


def describe(rule: Roll, id: str) -> str:
    """Give a situation's text, or else that of the trigger with its id."""
    text = offered(rule)[id].text
    if not text and isinstance(rule, Morale) and id in rule.triggers:
        return rule.triggers[id].text
    return text


def is_moment(check: Morale, id: str) -> bool:
    """Tell whether a situation counts for one check alone, as a charge does."""
    trigger = check.triggers.get(id)
    if trigger and trigger.event == "called":
        return not trigger.lasts
    return id in check.situations and check.situations[id].moment


def whole_id(known: Mapping[str, Situation], text: str) -> str | None:
    """Give the situation whose whole id a text is, or one of whose `words` it is, with any `=N`."""
    name, equals, number = text.partition("=")
    wanted = slug(name)
    if wanted not in known:
        wanted = next((id for id, situation in known.items() if wanted in map(slug, situation.words)), "")
    if not wanted or (equals and not (known[wanted].takes and whole_number(number) is not None)):
        return None
    return f"{wanted}{equals}{number}"


def choose(typed: str, known: Mapping[str, Situation]) -> Choice:
    """Read `ID` or `ID=N`. The start of an id is enough, or of one of its words, if only one id fits."""
    name, equals_sign, digits = typed.partition("=")
    id = _meant_by(name, known)
    situation = known[id]
    if not equals_sign and not situation.needs_number:
        return Choice(id)
    if not situation.takes:
        raise UsageError(f"{id} takes no number; write it alone, and use `mod=` for the rest")
    n = whole_number(digits)
    if n is None or not situation.min <= n <= situation.max:
        raise UsageError(f"{id}=N takes a whole number from {number(situation.min)} to {situation.max:,}")
    return Choice(id, n)


def _meant_by(name: str, known: Mapping[str, Situation]) -> str:
    if id := whole_id(known, name):
        return id
    wanted = slug(name)
    ids = [id for id in known if id.startswith(wanted)] or [id for id in known if f"-{wanted}" in id]
    if not wanted or not ids:
        problem = UnknownSituation(f"no situation '{name}' here; {suggest(wanted, known)}")
        raise problem.offering(name, nearest(wanted, known))
    if len(ids) > 1:
        raise UsageError(f"'{name}' could be {either(ids)}; type more of it").offering(name, ids)
    return ids[0]


def merge(rule: Roll, choices: Iterable[Choice]) -> list[Choice]:
    """List each of this roll's situations once. Counts add up, and of two levels the higher stands."""
    known = offered(rule)
    found: dict[str, Choice] = {}
    for choice in choices:
        if choice.id not in known:
            continue
        earlier = found.get(choice.id)
        takes = known[choice.id].takes
        if earlier and takes == "count":
            found[choice.id] = Choice(choice.id, earlier.amount + choice.amount)
        elif earlier and takes == "level":
            found[choice.id] = Choice(choice.id, max(earlier.amount, choice.amount))
        else:
            found[choice.id] = choice
    return list(found.values())


def gather(rule: Roll, choices: Choices) -> Choices:
    """Give the situations that apply: those named and those they imply, less those that another excludes."""
    if not choices:
        return ()
    found = merge(rule, choices)
    named = {choice.id for choice in found}
    for id, situation in rule.situations.items():
        if situation.implied_by and id not in named and named.issuperset(situation.implied_by):
            found.append(Choice(id))
    for group in rule.groups:
        excluded = _excluded(rule, group, found)
        found = [choice for choice in found if choice not in excluded]
    return tuple(found)


def _excluded(rule: Roll, group: str, choices: list[Choice]) -> list[Choice]:
    """List the chosen members of a group that another member excludes."""
    known = offered(rule)
    members = [choice for choice in choices if group in known[choice.id].groups]
    keep = rule.groups[group].keep
    if keep == "all" or len(members) < 2:
        return []
    if keep == "one":
        raise UsageError(f"choose one of {either(member.id for member in members)}")
    members.sort(key=lambda choice: known[choice.id].value * choice.amount, reverse=keep == "best")
    return members[1:]
