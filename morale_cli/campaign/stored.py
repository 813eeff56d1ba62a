"""The base of every record in a campaign file."""

from msgspec import Struct

from morale_cli.bestiary.model import Monster


class Stored(Struct, frozen=True, omit_defaults=True):
    """A part of the stored format. Changing a released one needs a new `tables.FORMAT` and a migration."""


class StoredMonster(Stored, frozen=True):
    """A copy of a monster's figures, so that its file may go away."""

    name: str
    figures: dict[str, object] = {}
    system: str | None = None
    source: str | None = None

    def as_monster(self, name: str) -> Monster:
        return Monster(name, self.figures, self.system, self.source)
