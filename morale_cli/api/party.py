"""The party: players, retainers and prisoners, and who employs whom."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import dice
from morale_cli.api.calls import Words, checked
from morale_cli.api.context import Context
from morale_cli.api.parts import CampaignPart
from morale_cli.api.pools import with_new_base
from morale_cli.campaign import events, people
from morale_cli.campaign.aftermath import character_in
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import CampaignState, Character, Service
from morale_cli.campaign.narration import summary
from morale_cli.campaign.store import Change
from morale_cli.engine.rows import JsonRow
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.requests import Request
from morale_cli.names import NameIndex, name_key

# How alike two names are when one is taken for a slip. A Charisma is a sign that a new player is meant.
_ALIKE = 0.7
_ALIKE_WITH_CHARISMA = 0.8

_SHARES = {"none": "0", "quarter": "1/4", "third": "1/3", "half": "1/2", "full": "1", "whole": "1", "double": "2"}

Amount = int | float | Fraction | str
"""A wage or a share: a number, or text such as "1/2"."""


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
            "dice": service.dice if service and service.loyalty is not None else None,
            "score": captivity.score.value if captivity else None,
            "hp": one.hp,
            "hp_max": one.max_hp,
            "ran": service.has_run if service else None,
            "job": service.job if service else None,
            "wage": as_number(Fraction(service.wage)) if service and service.wage else None,
            "share": service.share if service else None,
            "ruleset": terms.ruleset if (terms := service or captivity) else None,
        }

    def __repr__(self) -> str:
        return f"<Person {self.name}, {self.role}>"


class PartyReport(Struct, frozen=True):
    """What a command did, and those whom it concerned. After a removal, they are those who remain."""

    events: Sequence[Event]
    people: Sequence[Person]

    def to_dict(self) -> JsonRow:
        return {"summary": summary(self.events), "people": [person.to_dict() for person in self.people]}

    def __repr__(self) -> str:
        return f"<PartyReport {summary(self.events)[:150]}>"


class People(CampaignPart):
    """What can be done to anyone in the party."""

    def set(
        self,
        name: Words,
        *,
        cha: int | None = None,
        level: int | None = None,
        loyalty: int | None = None,
        employer: str | None = None,
        morale: int | None = None,
        hp: int | None = None,
        job: str | None = None,
        wage: Amount | None = None,
        share: Amount | None = None,
    ) -> PartyReport:
        """Change someone's Charisma or level, which their pool follows, or a retainer's terms.

        `morale` is for rules that give retainers one, and `hp` is their hit points when unhurt. The `wage` is for a
        day, and the `share` of treasure is such as "1/2".
        """
        terms = {"loyalty": loyalty, "employer": employer, "morale": morale, "hp": hp, "job": job}
        return self._change("party set", _set, name, cha=cha, level=level, **terms, **as_typed(wage, share))


class Party(People):
    """The commands of `morale party`. Part of a name is enough, except to remove someone."""

    def members(self) -> list[Person]:
        """List everyone."""
        return [Person(one) for one in _party(self._read("party").context.state)]

    def add(self, name: Words, *, cha: int | None = None, level: int | None = None) -> PartyReport:
        """Add a player's character, whose Charisma and level are then known to reactions, hiring and pools."""
        return self._change("party add", _add, name, cha=cha, level=level)

    def rename(self, names: Words, new_name: str = "") -> PartyReport:
        """Give anyone another name, which may also follow the old one in `names`. Their pool and retainers follow."""
        if checked("new_name", new_name, str):
            names = [checked("names", names, str), "to", new_name]
        return self._change("party rename", _rename, names)

    def remove(self, names: Words) -> PartyReport:
        """Take people out of the party, with their pools."""
        return self._change("party remove", _remove, names)


def party_change(state: CampaignState, happened: Sequence[Event], shown: Sequence[Character]) -> Change[PartyReport]:
    """Make the change of a command whose report shows these people."""
    return Change(state, happened, PartyReport(happened, [Person(one) for one in shown]))


def names_in(request: Request) -> list[str]:
    """Give the names of a command that must have some."""
    if not request.words:
        raise UsageError("say whom")
    return request.words


def in_the_fight(state: CampaignState, some: Sequence[Character]) -> str | None:
    """Name the first of some people who is in the running fight, which has their hit points for now."""
    fighting = [character_in(state, group) for group in state.fight.groups] if state.fight else []
    return next((one.name for one in some if one in fighting), None)


def _party(state: CampaignState) -> list[Character]:
    return [one for one in state.characters if one.role != "outsider"]


def _add(context: Context, request: Request) -> Change[PartyReport]:
    (name,) = names_in(request)
    known = context.state.character(name)
    if known and known.role != "outsider":
        raise MoraleError(f"there is a {known.role} '{known.name}' already; change them with 'morale party set'")
    added, base_moved = _with_abilities(context, replace(known or Character(name, "player"), role="player"), request)
    figures = tuple((label, n) for label, n in [("Charisma", added.cha), ("level", added.level)] if n is not None)
    happened = [events.Joined(added.name, "player", figures), *base_moved]
    return party_change(context.state.with_characters(added), happened, [added])


def _set(context: Context, request: Request) -> Change[PartyReport]:
    state = context.state
    before = people.one_named(request.words, _party(state), "character")
    given = [option.name for option in request.command.options if option.name in request.options]
    if not given:
        raise UsageError(
            "give a `cha=`, a `level=`, or one of a retainer's terms, such as `loyalty=`, `hp=` or `wage=`"
        )
    if "hp" in given and in_the_fight(state, [before]):
        problem = MoraleError(f"{before.name} is in the fight; use 'fight set' for hit points, or 'end' it first")
        raise problem.offering("party set", ["fight set"]).offering("retainer set", ["fight set"])
    after, base_moved = _with_abilities(context, before, request)
    old_figures: dict[str, int | str | None] = {"cha": before.cha, "level": before.level}
    new_figures = dict(request.options)
    happened: list[Event] = []
    if of_service := [name for name in given if name not in old_figures]:
        if (old := before.service) is None:
            raise UsageError(f"{before.name} is no retainer, and so has no `{of_service[0]}=`")
        service = with_terms(old, request)
        if patron := find_employer(state, request, retainer=before.name):
            happened += announce_if_new(state, patron)
            state, service = state.with_characters(patron), replace(service, employer=patron.name)
        after = replace(after, service=service)
        old_figures |= {name: getattr(old, name) for name in of_service}
        new_figures |= {name: getattr(service, name) for name in of_service}
    for name in given:
        happened.append(
            events.FigureSet(after.name, name.replace("cha", "Charisma"), old_figures[name], new_figures[name])
        )
    return party_change(state.with_characters(after), [*happened, *base_moved], [after])


def _rename(context: Context, request: Request) -> Change[PartyReport]:
    state = context.state
    old_name, name = request.words
    before = people.one_named([old_name], state.characters, "character")
    if (other := state.character(name)) and other is not before:
        raise MoraleError(f"'{other.name}' is taken already; choose another name")
    if state.fight and any(group.character == before.name for group in state.fight.groups):
        raise MoraleError(f"{before.name} is in the fight; rename them after 'morale end'")
    happened = [events.FigureSet(before.name, "name", before.name, name)]
    return party_change(state.with_new_name(before.name, name), happened, [replace(before, name=name)])


def _remove(context: Context, request: Request) -> Change[PartyReport]:
    gone = tuple(one.name for one in people.named(names_in(request), _party(context.state), "character", whole=True))
    state = context.state.without_characters(gone)
    return party_change(state, [events.Left(gone, "removed")], _party(state))


def _with_abilities(context: Context, character: Character, request: Request) -> tuple[Character, list[Event]]:
    """Give a character the Charisma and level in a request, and say what they did to its pool."""
    given = {name: request.options[name] for name in ("cha", "level") if name in request.options}
    return with_new_base(context, replace(character, **given)) if given else (character, [])


def with_terms(service: Service, request: Request) -> Service:
    """Give a retainer's terms with those that are in a request."""
    if "morale" in request.options and service.morale is None:
        raise UsageError("under these rules a retainer has no morale apart from its loyalty")
    given: dict[str, Any] = {name: request.options[name] for name in ("morale", "hp", "job") if name in request.options}
    given |= {name: _fraction(name, request.options[name]) for name in ("wage", "share") if name in request.options}
    service = replace(service, **given)
    if "hp" in given:
        service = replace(service, wounds=min(service.wounds, given["hp"] - 1))
    return with_loyalty(service, request.options["loyalty"]) if "loyalty" in request.options else service


def as_typed(wage: Amount | None, share: Amount | None) -> dict[str, str]:
    """Give a wage and a share as the text that a line would have."""
    given = {name: value for name, value in {"wage": wage, "share": share}.items() if value is not None}
    return {name: str(checked(name, value, int, float, Fraction, str)) for name, value in given.items()}


def _fraction(name: str, typed: str) -> str:
    text = typed.lower().replace("½", "1/2").replace("¼", "1/4").removesuffix("gp")
    if name == "share":
        text = _SHARES.get(text, text)
    if not re.fullmatch(r"[0-9]{1,6}(/[1-9][0-9]{0,2})?|[0-9]{0,6}\.[0-9]{1,3}", text):
        raise UsageError(f"`{name}=` takes a number such as 2, 1/2 or 0.5, and not '{typed[:40]}'")
    return str(Fraction(text))


def as_number(amount: Fraction) -> int | float:
    """Give an amount of money as a whole number if it is one, or else to three places."""
    return int(amount) if amount.denominator == 1 else round(float(amount), 3)


def with_loyalty(service: Service, loyalty: int) -> Service:
    """Give a retainer's terms with another loyalty, or refuse one that is far beyond its dice."""
    if service.loyalty is None:
        raise UsageError("under these rules a retainer has a `morale=`, and no loyalty")
    if abs(loyalty) > 2 * max(dice.weights(dice.parse(service.dice))):
        raise UsageError(f"a loyalty of {loyalty} cannot be rolled on {service.dice}; is the `ruleset=` right?")
    return replace(service, loyalty=loyalty)


def find_employer(state: CampaignState, request: Request, *, retainer: str) -> Character | None:
    """Give the character that a request names as the employer, or else a new player of that name."""
    typed = " ".join((request.text("employer") or "").split())
    if not typed:
        return None
    if name_key(typed) == name_key(retainer):
        raise UsageError(f"{retainer} cannot hire themselves")
    if known := state.character(typed):
        return known
    if near := _near_miss(state, typed, has_charisma="cha" in request.options):
        problem = MoraleError(
            f"no player '{typed}'; a new one is added with 'morale party add', or did you mean {near}?"
        )
        raise problem.offering(typed, [near])
    return Character(typed, "player")


def _near_miss(state: CampaignState, typed: str, *, has_charisma: bool) -> str | None:
    """Give the name that was likely meant. Names with numbers in them are alike on purpose."""
    hirers = [one for one in state.characters if one.role in ("player", "retainer")]
    if not has_charisma and (begun := NameIndex(hirers).begun_by(typed)):
        return begun[0].name
    if any(letter.isdigit() for letter in typed):
        return None
    by_key = {name_key(one.name): one.name for one in hirers}
    near = get_close_matches(name_key(typed), by_key, n=1, cutoff=_ALIKE_WITH_CHARISMA if has_charisma else _ALIKE)
    return by_key[near[0]] if near else None


def announce_if_new(state: CampaignState, employer: Character | None) -> list[Event]:
    """Give the joining of an employer whom the campaign does not have yet."""
    if employer is None or state.character(employer.name):
        return []
    figures = () if employer.cha is None else (("Charisma", employer.cha),)
    return [events.Joined(employer.name, "player", figures)]
