"""The party: players, retainers and prisoners. Each method is one command of `morale party`."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import limits
from morale_cli.api.pool_lookup import with_new_base
from morale_cli.api.rows import JsonRow
from morale_cli.api.session import Session, Settings
from morale_cli.campaign import events
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import CampaignState, Character
from morale_cli.campaign.narration import summary
from morale_cli.campaign.store import Change
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.people import read_new_name, read_people, read_person, read_renaming
from morale_cli.grammar.tokens import Words, as_words

_HIGHEST_ABILITY = 100


class Person(Struct, frozen=True):
    """One of the party."""

    character: Character

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def role(self) -> str:
        return self.character.role

    @property
    def loyalty(self) -> int | None:
        return self.character.service.loyalty if self.character.service else None

    def to_dict(self) -> JsonRow:
        one = self.character
        service, captivity = one.service, one.captivity
        return {
            "name": one.name,
            "role": one.role,
            "cha": one.cha,
            "level": one.level,
            "employer": service.employer if service else None,
            "loyalty": self.loyalty,
            "morale": service.combat_morale if service else None,
            "dice": service.dice if service else None,
            "score": captivity.score.value if captivity else None,
            "hp": one.hp,
            "hp_max": one.max_hp,
            "ruleset": terms.ruleset if (terms := service or captivity) else None,
        }

    def __repr__(self) -> str:
        return f"<Person {self.name}, {self.role}>"


class PartyReport(Struct, frozen=True):
    """What a command did, and those whom it concerned. After a removal, they are those who remain."""

    events: Sequence[Event]
    people: Sequence[Person]

    def __repr__(self) -> str:
        return f"<PartyReport {summary(self.events)[:150]}>"


def party_change(state: CampaignState, happened: Sequence[Event], people: Sequence[Character]) -> Change[PartyReport]:
    return Change(state, happened, PartyReport(happened, [Person(one) for one in people]))


def _party(state: CampaignState) -> list[Character]:
    return [one for one in state.characters if one.role != "outsider"]


class Party:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def members(self) -> list[Person]:
        return [Person(one) for one in _party(Session(self._settings).state)]

    def add(self, name: Words, *, cha: int | None = None, level: int | None = None) -> PartyReport:
        """Add a player's character, whose figures are then known to reactions, hiring and pools."""
        new_name = read_new_name(as_words(name), "character")
        require_figures(cha, level)
        session = Session(self._settings)

        def step(state: CampaignState) -> Change[PartyReport]:
            known = state.character(new_name)
            if known and known.role != "outsider":
                raise MoraleError(
                    f"there is a {known.role} '{known.name}' already; change them with 'morale party set'"
                )
            player = replace(known or Character(new_name, "player"), role="player")
            added, base_moved = _with_figures(session, player, cha=cha, level=level)
            figures = tuple(
                (label, n) for label, n in [("Charisma", added.cha), ("level", added.level)] if n is not None
            )
            happened = [events.Joined(added.name, "player", figures), *base_moved]
            return party_change(state.with_characters(added), happened, [added])

        return session.change("party add", step).result

    def set(self, name: Words, *, cha: int | None = None, level: int | None = None) -> PartyReport:
        """Change someone's Charisma or level. The base of their pool follows."""
        if cha is None and level is None:
            raise UsageError("give a `cha=` or a `level=`")
        require_figures(cha, level)
        session = Session(self._settings)

        def step(state: CampaignState) -> Change[PartyReport]:
            before = read_person(as_words(name), _party(state), "character")
            after, base_moved = _with_figures(session, before, cha=cha, level=level)
            changes = [("Charisma", before.cha, cha), ("level", before.level, level)]
            happened = [
                events.FigureSet(after.name, figure, old, new) for figure, old, new in changes if new is not None
            ]
            return party_change(state.with_characters(after), [*happened, *base_moved], [after])

        return session.change("party set", step).result

    def rename(self, names: Words, new_name: str = "") -> PartyReport:
        """Give anyone another name, which may also follow the old one in `names`. Their pool and retainers follow."""
        words = [*as_words(names), "to", new_name] if new_name else as_words(names)

        def step(state: CampaignState) -> Change[PartyReport]:
            before, name = read_renaming(words, state.characters)
            if (other := state.character(name)) and other is not before:
                raise MoraleError(f"'{other.name}' is taken already; choose another name")
            if state.fight and any(group.character == before.name for group in state.fight.groups):
                raise MoraleError(f"{before.name} is in the fight; rename them after 'morale fight end'")
            happened = [events.FigureSet(before.name, "name", before.name, name)]
            return party_change(state.with_new_name(before.name, name), happened, [replace(before, name=name)])

        return Session(self._settings).change("party rename", step).result

    def remove(self, names: Words) -> PartyReport:
        """Take people out of the party, with their pools. Each name must be whole."""

        def step(state: CampaignState) -> Change[PartyReport]:
            gone = tuple(one.name for one in read_people(named(names), _party(state), "character", whole_names=True))
            state = state.without_characters(gone)
            return party_change(state, [events.Left(gone, "removed")], _party(state))

        return Session(self._settings).change("party remove", step).result


def named(names: Words) -> list[str]:
    if words := as_words(names):
        return words
    raise UsageError("say whom")


def require_figures(cha: int | None, level: int | None) -> None:
    if cha is not None and not 0 <= cha <= _HIGHEST_ABILITY:
        raise UsageError(f"`cha=` takes the Charisma score, 0 to {_HIGHEST_ABILITY}")
    if level is not None and not 0 <= level <= limits.NUMBER:
        raise UsageError(f"`level=` runs from 0 to {limits.NUMBER:,}")


def _with_figures(
    session: Session, character: Character, *, cha: int | None, level: int | None
) -> tuple[Character, list[Event]]:
    """A character with the figures that are given, and what they did to its pool."""
    if cha is None and level is None:
        return character, []
    if cha is not None:
        character = replace(character, cha=cha)
    if level is not None:
        character = replace(character, level=level)
    return with_new_base(session, character)
