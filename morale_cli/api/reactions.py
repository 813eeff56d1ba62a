"""How creatures react to the party."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api.calls import RollSettings, Who, only_result, read_call
from morale_cli.api.context import Context, begun
from morale_cli.api.lookup import EVERY_ROLE, THOSE_WHO_ROLL, MonsterLookup, blamed_on, count_of
from morale_cli.api.questions import social_question
from morale_cli.api.results import RollResult
from morale_cli.api.rolling import Rolling
from morale_cli.bestiary.model import NAMELESS, Encounter, Entry, GroupSpec, Monster
from morale_cli.engine import exemptions, rolls, situations, social
from morale_cli.engine.games import game_of
from morale_cli.engine.rolls import Setup
from morale_cli.engine.situations import Addend, Choices
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight.model import PARTY_SIDE
from morale_cli.grammar.requests import Request
from morale_cli.names import is_same_name
from morale_cli.rules.model import Roll, Ruleset
from morale_cli.words import capitalized

if TYPE_CHECKING:
    from morale_cli.campaign.model import Character


class Meeting(Struct, frozen=True):
    """Whoever makes one reaction roll: a monster, a group of one kind, or a whole encounter.

    `groups` has each of its groups with that group's monster.
    """

    name: str
    groups: Sequence[tuple[GroupSpec, Monster]] = ()
    count: int | None = None
    faction: str | None = None

    @property
    def monsters(self) -> list[Monster]:
        """Those who react, which the party's own side does not."""
        return [monster for group, monster in self.groups if is_of_the_foes(group)] or [Monster(self.name)]


def reaction(
    who: Who = "",
    *,
    cha: int | None = None,
    speaker: str | None = None,
    faction: str | None = None,
    **settings: Unpack[RollSettings],
) -> RollResult:
    """Roll one reaction. `cha` is the Charisma of whoever speaks for the party, or `speaker` is their name.

    What the `faction` of those who react thinks of the party is added. Nothing is stored: see `Campaign.parley`.
    """
    return only_result(reaction_each(who, cha=cha, speaker=speaker, faction=faction, **settings), "reaction_each")


def reaction_each(
    who: Who = "",
    *,
    cha: int | None = None,
    speaker: str | None = None,
    faction: str | None = None,
    **settings: Unpack[RollSettings],
) -> Iterator[RollResult]:
    """Roll a `reaction` for each monster or encounter named, or for each monster in `files`."""
    return begun(_reactions(*read_call("reaction", who, cha=cha, speaker=speaker, faction=faction, **settings)))


def _reactions(context: Context, request: Request) -> Iterator[RollResult]:
    reacting = Reacting(context, request, rules_for(context, request))
    meetings = reacting.meetings()
    cha = reacting.charisma()
    if not isinstance(meetings, list) or any(isinstance(one, Meeting) and not reacting.excuse(one) for one in meetings):
        cha = reacting.ask("Reaction", cha)
    choices = reacting.choices()
    usual = reacting.set_up(choices, cha, reacting.faction)

    def roll(meeting: Meeting) -> RollResult:
        has_own_faction = meeting.faction != reacting.faction
        return reacting.roll(meeting, reacting.set_up(choices, cha, meeting.faction) if has_own_faction else usual)

    yield from context.each(meetings, roll)
    reacting.rolling.finish()


def rules_for(context: Context, request: Request) -> Ruleset:
    """Give the rules of an encounter that a request names, or else those in use."""
    return MonsterLookup(context, context.ruleset).rules_of_encounters(request.groups) or context.ruleset


class Reacting:
    """The reactions of one command: who makes them, who speaks for the party, and the dice.

    `earlier_rolls` are any others that the command makes first, and that real dice may be for.
    """

    def __init__(
        self, context: Context, request: Request, ruleset: Ruleset, earlier_rolls: Sequence[Roll] = ()
    ) -> None:
        self.ruleset = ruleset
        self.rule, self.lender = social.rule_for(ruleset, "reaction", context.catalog)
        self.parley_rules = social.parley_rules(ruleset, context.catalog)
        self.rolling = Rolling(context, request, [*earlier_rolls, self.rule])
        self._context = context
        self._request = request
        self._lookup = MonsterLookup(context, ruleset)
        self.groups, self.speaker = self._groups_and_speaker()
        self.faction = None
        if typed := request.text("faction"):
            from morale_cli.campaign.people import faction_named

            self.faction = faction_named(typed, context.state).name

    # Who speaks.

    def _groups_and_speaker(self) -> "tuple[list[GroupSpec], Character | None]":
        """A player's character who is named among the groups is the speaker."""
        groups = self._request.groups
        if any(group.after_versus for group in groups):
            raise UsageError("a reaction is toward the party, so it has no second side").offering("vs", [""])
        # A name that stands alone is likelier the monster's than a speaker's with nobody to speak to.
        roles = EVERY_ROLE if len(groups) > 1 else THOSE_WHO_ROLL
        speaker, reacting = self._request.text("speaker"), []
        for group in groups:
            character = self._lookup.character_meant(group, roles=roles)
            if character is None or character.role != "player":
                reacting.append(group)
            elif group.count or group.name:
                raise UsageError(f"{character.name} is a player's character, who may speak but does not react")
            elif speaker and not is_same_name(speaker, character.name):
                raise UsageError(f"one character speaks for the party; keep {speaker} or {character.name}")
            else:
                speaker = character.name
        if not speaker:
            return reacting, None
        if "cha" in self._request.options:
            raise UsageError("give `speaker=` or `cha=`, and not both")
        from morale_cli.campaign import people

        return reacting, people.one_named([speaker], self._context.state.characters, "character")

    def charisma(self) -> int | None:
        """Give the Charisma that came with the request, as a number or as a speaker."""
        if self.speaker and self.speaker.cha is None:
            raise MoraleError(f"the Charisma of {self.speaker.name} is not known; give it with 'morale party set'")
        return self.speaker.cha if self.speaker else self._request.number("cha")

    # Who reacts.

    def meetings(self) -> Iterable[Meeting | MoraleError]:
        """List those named, or stream those in the files. A pipe is not read unasked: a reaction needs no monster."""
        if self.groups:
            return [one for group in self.groups for one in self._of_group(group)]
        if self._context.files:
            return map(self._of_entry, self._lookup.entries())
        return [Meeting(NAMELESS, faction=self.faction)]

    def _of_entry(self, entry: Entry) -> Meeting | MoraleError:
        if isinstance(entry, Monster):
            return Meeting(entry.name, [(GroupSpec(figures=entry), entry)], faction=self.faction)
        return self.of_encounter(entry) if isinstance(entry, Encounter) else entry

    def of_encounter(self, encounter: Encounter) -> Meeting:
        """Give all those of an encounter, who react as one. How many there are is not rolled yet."""
        from morale_cli.api.fight.groups import listed_groups, request_for

        groups = []
        for group in listed_groups(self._context, request_for(encounter)):
            with blamed_on(group.encounter, group.line):
                for entry in self._monsters_of(group):
                    if isinstance(entry, MoraleError):
                        raise entry
                    groups.append((group, entry))
        return Meeting(encounter.title or encounter.name, groups, faction=self.faction or encounter.faction)

    def _of_group(self, group: GroupSpec) -> Iterator[Meeting | MoraleError]:
        if encounter := self._lookup.encounter_of(group):
            yield self.of_encounter(encounter)
            return
        count = count_of(group.count, group.monster, self.rolling.roller) if group.count else None
        self._lookup.mention_prisoner(group.monster)
        if character := self._lookup.character_meant(group, roles=THOSE_WHO_ROLL):
            group = replace(group, character=character.name)
        group = replace(group, count=str(count) if count else None)
        for entry in self._monsters_of(group):
            if isinstance(entry, MoraleError):
                yield entry
            else:
                yield Meeting(capitalized(group.name or "") or entry.name, [(group, entry)], count, self.faction)

    def _monsters_of(self, group: GroupSpec) -> Sequence[Monster | MoraleError]:
        if group.character and (character := self._context.state.character(group.character)):
            captivity = character.captivity
            return [captivity.monster.as_monster(character.name) if captivity else Monster(character.name)]
        if not group.monster and not group.figures and (group.score or group.morale):
            return [Monster(group.name or NAMELESS)]
        return self._lookup.find_all(group, self._exemption, any_name=bool(group.score or group.morale))

    # The roll.

    def _exemption(self, monster: Monster, choices: Choices = ()) -> str | None:
        """The mindless make no reaction, whatever the rules' own list says."""
        if exemptions.is_mindless(monster, game_of(monster, self._context.catalog)):
            return exemptions.MINDLESS
        return exemptions.exemption(self.rule, monster, choices=choices)

    def excuse(self, meeting: Meeting, choices: Choices = ()) -> str | None:
        """Say why none of those met makes a roll, if none does."""
        reasons = [self._exemption(monster, choices) for monster in meeting.monsters]
        return reasons[0] if all(reasons) else None

    def ask(self, title: str, cha: int | None) -> int | None:
        """Ask what applies, if nothing was said. Give the Charisma: the one that was known, or that of the answer."""
        self.rolling.ask(social_question(title, self.rule, wants_charisma=cha is None))
        return self.rolling.answer.cha if cha is None else cha

    def choices(self) -> Choices:
        return self.rolling.choices(situations.offered(self.rule))

    def set_up(self, choices: Choices, cha: int | None, faction: str | None, extra: tuple[Addend, ...] = ()) -> Setup:
        """Set up a roll, with a speaker's Charisma, a faction's regard and the GM's own modifier."""
        context = self._context
        extra += social.charisma(self.rule, cha, context.catalog)
        if faction and context.has_campaign and (known := context.state.faction(faction)):
            extra += social.regard(self.parley_rules, self.rule, known.name, known.modifier)
        return rolls.prepare(self.rule, None, choices, extra + self.rolling.modifier)

    def roll(self, meeting: Meeting, setup: Setup) -> RollResult:
        if reason := self.excuse(meeting, setup.choices):
            setup = rolls.excuse(self.rule, reason)
        monster = meeting.monsters[0]
        result = rolls.make_roll(meeting.name, self.ruleset, setup, self.rolling.roller, monster, self.lender)
        return RollResult(working=result, count=meeting.count)


def is_of_the_foes(group: GroupSpec) -> bool:
    return not group.after_versus and group.side != PARTY_SIDE
