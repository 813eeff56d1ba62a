"""Morale after a round of melee between two bodies of troops."""

from fractions import Fraction
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct

from morale_cli.api.rows import JsonRow
from morale_cli.api.session import RollSettings, Session
from morale_cli.dice import Roller
from morale_cli.engine import melee as engine
from morale_cli.errors import UsageError
from morale_cli.grammar.melees import read_melee
from morale_cli.grammar.tokens import Words, as_words
from morale_cli.rules.model import Ruleset

if TYPE_CHECKING:
    from morale_cli.campaign.events import Event


class MeleeResult(Struct, frozen=True):
    """`totals` are before any doubling, and `gap` is after it."""

    working: engine.Melee

    @property
    def names(self) -> list[str]:
        """What each side is called: its types of troops."""
        return [" and ".join(f"{troops.count} {troops.kind}" for troops in side) for side in self.working.sides]

    @property
    def loser(self) -> str | None:
        return None if self.working.loser is None else self.names[self.working.loser]

    @property
    def totals(self) -> tuple[int, int]:
        return self.working.totals

    @property
    def gap(self) -> int:
        return self.working.gap

    @property
    def outcome(self) -> str:
        return self.working.outcome

    @property
    def odds(self) -> dict[str, Fraction]:
        return dict(self.working.odds)

    def to_dict(self) -> JsonRow:
        melee = self.working
        return {
            "ruleset": melee.ruleset.name,
            "sides": self.names,
            "roll": melee.throw.total if melee.throw else None,
            "totals": list(melee.totals),
            "doubled": melee.doubled,
            "gap": melee.gap,
            "loser": self.loser,
            "loser_side": None if melee.loser is None else melee.loser + 1,
            "outcome": melee.outcome,
            "text": melee.text,
            "odds": {band: str(chance) for band, chance in melee.odds.items()},
        }

    def as_events(self) -> "list[Event]":
        from morale_cli.campaign.events import Rolled

        throw = self.working.throw
        return [Rolled(self.loser or "Each side", self.working.text, (str(throw),) if throw else ())]

    def __repr__(self) -> str:
        return f"<MeleeResult {self.loser or 'each side'} {self.working.text} (gap {self.gap})>"


def melee(sides: Words, **settings: Unpack[RollSettings]) -> MeleeResult:
    """Work out a round such as "10 heavy-horse lost 2 vs 20 heavy-foot lost 8"."""
    session = Session(settings)
    if session.situations or session.mod:
        raise UsageError("a melee takes no `situations=` or `mod=`")
    roller = Roller(session.rolls, session.seed)
    result = engine.melee(ruleset_with_melee(session), read_melee(as_words(sides)), roller)
    session.note_unused(roller)
    return MeleeResult(result)


def ruleset_with_melee(session: Session) -> Ruleset:
    """The ruleset in use, unless none was named and it has no such rule: then the first bundled one that has."""
    if session.ruleset.melee or session.chosen_ruleset:
        return session.ruleset
    bundled = map(session.catalog.named, session.catalog.names())
    return next((ruleset for ruleset in bundled if ruleset.melee), session.ruleset)
