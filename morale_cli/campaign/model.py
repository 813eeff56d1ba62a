"""What a campaign keeps: its characters, its factions, those who have just been met, and the running fight."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from morale_cli.bestiary.model import GroupSpec
from morale_cli.engine.scales import Score
from morale_cli.fight.model import Fight, Pool, StoredMonster
from morale_cli.names import NameIndex, name_key
from morale_cli.stored import Stored

Role = Literal["player", "retainer", "prisoner", "outsider"]
"""An outsider is not of the party, and is known only because it has a pool."""


class Service(Stored, frozen=True):
    """A retainer's terms. The loyalty is on the scale of `ruleset`, which rolls it on `dice`."""

    loyalty: int | None  # None where the rules give retainers a morale alone
    ruleset: str
    dice: str
    employer: str | None = None
    morale: int | None = None  # where the rules give retainers a morale apart from their loyalty
    loyalty_is_morale: bool = False
    next_check: int = 0  # a modifier on the next loyalty check alone
    hp: int | None = None  # when unhurt
    wounds: int = 0  # the hit points that they lack
    has_run: bool = False  # from the last fight that they were in
    rules_copy: str | None = None  # the key of the campaign's copy of that ruleset, as it was at the hiring
    job: str | None = None
    wage: str | None = None  # for a day. It and the share are fractions, such as "2" or "1/2".
    share: str | None = None  # of treasure, if one was agreed
    situations: tuple[str, ...] = ()  # those of the loyalty check that last

    @property
    def combat_morale(self) -> int | None:
        return self.loyalty if self.loyalty_is_morale else self.morale


class Captivity(Stored, frozen=True):
    """What a prisoner was when it surrendered. The score is on the scale of `ruleset`."""

    monster: StoredMonster
    ruleset: str
    score: Score
    hp: int | None = None
    max_hp: int | None = None
    rules_copy: str | None = None  # the key of the campaign's copy of that ruleset, as it was in the fight


class Character(Stored, frozen=True):
    """One person, who is the same in reactions, hiring, pools and fights."""

    name: str
    role: Role
    cha: int | None = None
    level: int | None = None
    pool: Pool | None = None
    service: Service | None = None
    captivity: Captivity | None = None

    @property
    def hp(self) -> int | None:
        """The hit points that a retainer or a prisoner has left, if they are known."""
        if self.service and self.service.hp is not None:
            return max(0, self.service.hp - self.service.wounds)
        return self.captivity.hp if self.captivity else None

    @property
    def max_hp(self) -> int | None:
        if self.captivity:
            return self.captivity.max_hp
        return self.service.hp if self.service else None


class Faction(Stored, frozen=True):
    """A tribe, a guild or a town. Its `modifier` is what it thinks of the party, in points."""

    name: str
    modifier: int = 0
    reasons: tuple[str, ...] = ()
    ill_will: bool = False  # one point of it is for an offer of work that gave offence, which is earned only once

    def changed(self, by: int, reason: str) -> "Faction":
        """The faction after something that the party did. Any amends put an end to its ill will."""
        reasons = (*self.reasons, reason) if reason else self.reasons
        return Faction(self.name, self.modifier + by, reasons, ill_will=self.ill_will and by <= 0)

    def offended(self, reason: str) -> "Faction":
        """The faction after an offer of work that gave offence."""
        return replace(self.changed(-1, reason), ill_will=True)


class MetGroup(Stored, frozen=True):
    """A group that has been met, and may be fought. One of the GM's own monsters comes with a copy of its figures."""

    spec: GroupSpec
    monster: StoredMonster | None = None

    def as_spec(self) -> GroupSpec:
        return replace(self.spec, figures=self.monster.as_monster(self.monster.name)) if self.monster else self.spec


class Parley(Stored, frozen=True, kw_only=True):
    """Talk with those who make one reaction roll, as it stands after an exchange."""

    name: str
    ruleset: str
    groups: tuple[MetGroup, ...] = ()
    count: int | None = None
    faction: str | None = None
    speaker: str | None = None
    cha: int | None = None
    situations: tuple[str, ...] = ()  # those that describe the meeting, and so last
    exchange: int = 0
    outcome: str | None = None
    step: tuple[int, int] | None = None  # how many outcomes are worse than that one, and how many there are

    def with_new_name(self, old: str, new: str) -> "Parley":
        """The parley with one character renamed, whether it speaks or is spoken to."""
        groups = tuple(
            replace(one, spec=replace(one.spec, monster=new, character=new)) if one.spec.character == old else one
            for one in self.groups
        )
        name = new if self.name == old and groups != self.groups else self.name
        return replace(self, name=name, groups=groups, speaker=new if self.speaker == old else self.speaker)


class Survivors(Stored, frozen=True, kw_only=True):
    """A group that outlived a fight. `group` has its count and its wounds, and any morale that is not its monster's."""

    group: GroupSpec
    monster: StoredMonster
    ruleset: str  # on whose scale that morale is
    rules_copy: str | None = None
    place: str | None = None
    fight: int = 1  # those of one fight have the same number, and the latest have the highest


class CampaignState(Stored, frozen=True):
    ruleset: str | None = None
    characters: tuple[Character, ...] = ()
    factions: tuple[Faction, ...] = ()
    met: tuple[Parley, ...] = ()  # those just met, until a fight or another meeting
    fight: Fight | None = None
    survivors: tuple[Survivors, ...] = ()
    fallen: dict[str, Character] = {}  # those who died in that fight, by their groups' names, in case they are revived

    def character(self, name: str) -> Character | None:
        """The character with just this name."""
        wanted = name_key(name)
        return next((one for one in self.characters if name_key(one.name) == wanted), None)

    def faction(self, name: str) -> Faction | None:
        """The faction of this name, in the singular or the plural, with `the` or without."""
        index = NameIndex(self.factions, lambda one: [_without_article(one.name)])
        return next(iter(index.exactly(name) or index.find(name) or index.find(_without_article(name))), None)

    def with_faction(self, changed: Faction) -> "CampaignState":
        by_name = {one.name: one for one in (*self.factions, changed)}
        return replace(self, factions=tuple(by_name.values()))

    def met_groups(self) -> list[GroupSpec]:
        """The groups that have just been met, as `start` takes them."""
        return [group.as_spec() for parley in self.met for group in parley.groups]

    def with_characters(self, *changed: Character) -> "CampaignState":
        """These characters in place of their namesakes, or after the others if they are new."""
        by_name = {one.name: one for one in (*self.characters, *changed)}
        return replace(self, characters=tuple(by_name.values()))

    def with_new_name(self, old: str, new: str) -> "CampaignState":
        """The campaign with one character renamed, also where it is an employer or in a parley."""
        characters = []
        for one in self.characters:
            if one.name == old:
                one = replace(one, name=new)
            if one.service and name_key(one.service.employer or "") == name_key(old):
                one = replace(one, service=replace(one.service, employer=new))
            characters.append(one)
        met = tuple(parley.with_new_name(old, new) for parley in self.met)
        return replace(self, characters=tuple(characters), met=met)

    def without_characters(self, names: Iterable[str]) -> "CampaignState":
        gone = set(names)
        return replace(self, characters=tuple(one for one in self.characters if one.name not in gone))


def _without_article(name: str) -> str:
    return name.lower().removeprefix("the ")
