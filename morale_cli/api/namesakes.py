"""Whether a name means one of the party or a monster, since a retainer may be called Bandit."""

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from morale_cli.api.session import Session
from morale_cli.bestiary.library import Library
from morale_cli.errors import MoraleError, UsageError
from morale_cli.files import cache
from morale_cli.grammar.groups import GroupPhrase
from morale_cli.names import is_same_name, name_key

if TYPE_CHECKING:
    from morale_cli.campaign.model import Character

EVERY_ROLE = ("player", "retainer", "prisoner")
THOSE_WHO_ROLL = ("retainer", "prisoner")

OnTie = Literal["refuse", "monster", "character"]
"""What to make of a name that is both a character's and a monster's."""

_last_party: dict[tuple[str, cache.Stamp], list[str]] = {}  # of the one campaign that was last looked at


class Namesakes:
    def __init__(self, session: Session, library: Library) -> None:
        self._session = session
        self._library = library
        self._has_campaign = session.has_campaign()

    def character(self, name: str) -> "Character | None":
        """Find one of the party by the whole of their name. Their role may come first, as in `retainer Bandit`."""
        if not self._has_campaign:
            return None
        state = self._session.state
        found = state.character(name)
        if found and found.role in EVERY_ROLE:
            return found
        role, _, rest = name.lower().partition(" ")
        if role in EVERY_ROLE and (found := state.character(rest)) and found.role == role:
            return found
        return None

    def character_meant(
        self, group: GroupPhrase, *, roles: Collection[str] = EVERY_ROLE, on_tie: OnTie = "refuse"
    ) -> "Character | None":
        """Give the character that a typed group stands for, or None if it stands for a monster.

        Only a character in one of `roles` is a rival to a monster of the same name.
        """
        name = group.monster
        if not self._has_campaign:
            return None
        if not self._library.knows(name):
            return self.character(name)
        if group.count or group.name or group.rank or on_tie == "monster":
            return None
        if name_key(name) not in map(name_key, self._names_in_party):
            return None
        character = self.character(name)
        if character is None or character.role not in roles:
            return None
        for_monster = f"for the monster write '1 {name.lower()}', or the plural"
        if on_tie == "refuse":
            for_character = f"for the {character.role} write '{character.role} {character.name}'"
            raise UsageError(f"'{name}' is both a monster and one of the party; {for_monster}, and {for_character}")
        self._session.note(f"{character.name} is taken to be the {character.role}; {for_monster}.")
        return character

    def prisoner_called(self, name: str) -> str | None:
        """Give the name of the first prisoner who was taken from a group of this name."""
        for whole_name in self._names_in_party:
            group, is_prisoner, _ = whole_name.rpartition(" prisoner")
            if is_prisoner and (is_same_name(group, name) or is_same_name(f"{group} prisoner", name)):
                return whole_name
        return None

    def mention_prisoner(self, name: str) -> None:
        """Say how to name a prisoner, where the GM may have meant it by the name of a monster."""
        if self._has_campaign and (prisoner := self.prisoner_called(name)) and self._library.knows(name):
            self._session.note(f"'{name}' is the monster. For the one that the party holds, write \"{prisoner}\".")

    @cached_property
    def _names_in_party(self) -> list[str]:
        """The names are kept in the cache, so that a plain check of a monster need not open the campaign."""
        session = self._session
        if not self._has_campaign:
            return []

        def read() -> list[str]:
            return [character.name for character in session.state.characters]

        path = session.campaign_path
        stamp = cache.stamp(path)
        try:
            if (path, stamp) not in _last_party:
                _last_party.clear()
                _last_party[path, stamp] = cache.remembered(f"party of {path}", stamp, list[str], read)
            return _last_party[path, stamp]
        except MoraleError:
            return []  # a roll for a monster needs no campaign, so one that cannot be read does not stop it
