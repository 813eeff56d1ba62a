"""What the GM has said of a roll: its situations, a modifier, and the totals of real dice."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import limits
from morale_cli.errors import UsageError
from morale_cli.grammar.tokens import roll_total


class RollInput(Struct, frozen=True, kw_only=True):
    """The situations are as they were typed. `mod` is None until one is given, even one of 0."""

    situations: tuple[str, ...] = ()
    mod: int | None = None
    rolls: tuple[int, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not self.situations and self.mod is None and not self.rolls

    def with_situations(self, typed: Iterable[str]) -> "RollInput":
        """The same with more situations. Each text may be several, with commas between."""
        return replace(self, situations=self.situations + _one_by_one(typed))


def _one_by_one(typed: Iterable[str]) -> tuple[str, ...]:
    return tuple([part for text in typed for part in text.split(",")])


def read_roll_input(*, situations: Iterable[str], mod: int | None, rolls: Iterable[int | str]) -> RollInput:
    """Read what came with a call."""
    totals = tuple([total if type(total) is int else roll_total(str(total)) for total in rolls])
    if abs(mod or 0) > limits.NUMBER:
        raise UsageError(f"`mod=` runs from −{limits.NUMBER:,} to {limits.NUMBER:,}")
    return RollInput(situations=_one_by_one(situations), mod=mod, rolls=totals)
