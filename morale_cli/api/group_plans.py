"""From a typed line, an encounter or a file to a plan for each group that is to fight."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from morale_cli import limits
from morale_cli.api.encounter_rules import blamed_on
from morale_cli.api.monster_lookup import WHOLE_ROLES, MonsterLookup
from morale_cli.api.namesakes import OnTie
from morale_cli.api.session import Session
from morale_cli.bestiary.encounter import Encounter, PreparedGroup, TypedGroups
from morale_cli.bestiary.model import Monster, RoomGroup
from morale_cli.campaign.fight.model import PARTY_SIDE
from morale_cli.campaign.model import Character
from morale_cli.errors import MoraleError, UsageError, either
from morale_cli.grammar.groups import GroupPhrase, Phrase


class GroupPlan(Struct, kw_only=True):
    """One group as it was asked for. Options of the command may still fill in what is None."""

    typed: str = ""  # the monster's name as it was written
    monster: Monster | None = None  # once it has been found
    character: Character | None = None
    name: str | None = None
    count: str | None = None
    hp: str | None = None
    has_typed_hp: bool = False  # as in `1 ogre hp 30`, which an option for all the groups does not replace
    score: str | None = None  # on the fight's own scale
    morale: str | None = None  # as an encounter's file has it, on the scale of that file's ruleset
    side: str | None = None
    after_versus: bool = False
    party_is_first: bool = False  # in its line, players or retainers stand before `vs`
    leads: bool = False
    each: bool = False
    apart: bool = False
    situations: tuple[str, ...] = ()
    encounter: Encounter | None = None
    line: int | None = None

    @property
    def label(self) -> str:
        """What an option calls the group."""
        return self.name or (self.monster.name if self.monster else self.typed)

    @property
    def is_of_the_party(self) -> bool:
        """Whether it is a player's character or a retainer. A prisoner may fight on either side."""
        return self.character is not None and self.character.role != "prisoner"


def whole_input(lookup: MonsterLookup) -> Encounter | list[Monster]:
    """The one encounter in the files or the pipe, or else their monsters."""
    monsters: list[Monster] = []
    encounters: list[Encounter] = []
    for entry in lookup.entries():
        if isinstance(entry, MoraleError):
            raise entry
        if isinstance(entry, Encounter):
            encounters.append(entry)
        elif len(monsters) <= limits.GROUPS:  # one too many is enough to refuse them
            monsters.append(entry)
    if len(encounters) > 1:
        raise UsageError(f"say which encounter: {either(encounter.name for encounter in encounters)}")
    return encounters[0] if encounters else monsters


class Planner:
    """Reads who is to fight. `already_in` names the characters who are in the fight."""

    def __init__(self, session: Session, lookup: MonsterLookup, already_in: Collection[str] = ()) -> None:
        self._already_in = already_in
        self.lookup = lookup
        self.encounters: list[Encounter] = []
        self._session = session

    def of_phrase(self, phrase: Phrase, on_tie: OnTie) -> list[GroupPlan]:
        plans = [plan for group in phrase.groups for plan in self._of_group(group, on_tie)]
        if phrase.has_two_sides and _party_is_first(plans):
            for plan in plans:
                plan.party_is_first = True
        return plans

    def of_encounter(self, encounter: Encounter) -> list[GroupPlan]:
        self.encounters.append(encounter)
        plans = []
        for group in encounter.groups:
            with blamed_on(encounter, group.line):
                for plan in self._of_prepared(group):
                    plan.encounter, plan.line = encounter, group.line
                    is_among_foes = plan.after_versus == plan.party_is_first
                    if is_among_foes and plan.side != PARTY_SIDE:
                        plan.situations += encounter.situations
                    plans.append(plan)
        return plans

    def _of_prepared(self, group: PreparedGroup | TypedGroups) -> list[GroupPlan]:
        if isinstance(group, RoomGroup):
            return [GroupPlan(monster=group.dweller)]
        if isinstance(group, TypedGroups):
            ruleset = self.lookup.ruleset
            phrase = MonsterLookup(self._session, ruleset, ruleset.morale).phrase(group.text, takes_marks=True)
            plans = self.of_phrase(phrase, on_tie="monster")
            for plan in plans:
                plan.situations = phrase.situations
            return plans
        plan = GroupPlan(
            typed=group.monster or "",
            name=group.name,
            count=group.count,
            hp=group.hp,
            morale=group.morale,
            side=group.side,
            leads=group.leader,
            each=group.each,
            apart=group.apart,
            situations=group.situations,
        )
        if group.monster:
            plan.character = self.lookup.namesakes.character_meant(GroupPhrase(monster=group.monster), on_tie="monster")
        return [plan]

    def _of_group(self, group: GroupPhrase, on_tie: OnTie) -> list[GroupPlan]:
        if group.rank and group.score:
            raise UsageError(f"{group.rank} and {group.score} both give the score; keep one")
        if group.is_encounter and (encounter := self.lookup.library.find_encounter(group.monster)):
            plans = self.of_encounter(encounter)
        elif not (group.count or group.name or group.rank) and (party := self._characters(group, on_tie)):
            plans = [GroupPlan(typed=character.name, character=character) for character in party]
        else:
            plans = [GroupPlan(typed=group.monster, name=group.name, count=group.count, score=group.rank)]
        for plan in plans:
            plan.after_versus |= group.after_versus
            plan.leads |= "leader" in group.marks
            plan.hp = group.hp or plan.hp
            plan.has_typed_hp = group.hp is not None
            plan.score = group.score or plan.score
            plan.each |= "each" in group.marks
            plan.apart |= "apart" in group.marks
        return plans

    def _characters(self, group: GroupPhrase, on_tie: OnTie) -> Sequence[Character]:
        """The character of this name, or all of those in a role."""
        name = group.monster
        if character := self.lookup.namesakes.character_meant(group, on_tie=on_tie):
            return [character]
        roles = WHOLE_ROLES.get(name.lower())
        if roles is None:
            return []
        found = [
            one for one in self._session.state.characters if one.role in roles and one.name not in self._already_in
        ]
        if not found:
            raise MoraleError(f"there are no {name.lower()} to bring in; see 'morale party'")
        return found


def _party_is_first(plans: Sequence[GroupPlan]) -> bool:
    """Tell whether the party is named before `vs`. Those whom an encounter brings along do not decide it."""
    named = [plan for plan in plans if plan.is_of_the_party and plan.encounter is None]
    before = [plan.label for plan in named if not plan.after_versus]
    after = [plan.label for plan in named if plan.after_versus]
    if before and after:
        raise UsageError(
            f"{before[0]} and {after[0]} are both of the party, which stands on one side of 'vs'; "
            f"to set one against the rest, bring them in with 'join' and a `side=`"
        )
    return bool(before)
