"""How creatures react to the party."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Unpack

from msgspec import Struct

from morale_cli.api.calls import RollSettings, Who, only_result, read_call
from morale_cli.api.context import Context, begun
from morale_cli.api.lookup import EVERY_ROLE, THOSE_WHO_ROLL, MonsterLookup, count_of
from morale_cli.api.questions import social_question
from morale_cli.api.results import RollResult
from morale_cli.api.rolling import Rolling
from morale_cli.bestiary.model import NAMELESS, Encounter, Entry, GroupSpec, Monster
from morale_cli.dice import Roller
from morale_cli.engine import exemptions, rolls, situations, social
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.requests import Request
from morale_cli.names import is_same_name
from morale_cli.rules.model import Roll
from morale_cli.words import capitalized


class Meeting(Struct, frozen=True):
    """Whoever makes one reaction roll: a monster, a group of one kind, or a whole encounter."""

    name: str
    monsters: Sequence[Monster]
    count: int | None = None


def reaction(
    who: Who = "", *, cha: int | None = None, speaker: str | None = None, **settings: Unpack[RollSettings]
) -> RollResult:
    """Roll one reaction. `cha` is the Charisma of whoever speaks for the party, or `speaker` is their name."""
    return only_result(reaction_each(who, cha=cha, speaker=speaker, **settings), "reaction_each")


def reaction_each(
    who: Who = "", *, cha: int | None = None, speaker: str | None = None, **settings: Unpack[RollSettings]
) -> Iterator[RollResult]:
    """Roll a `reaction` for each monster or encounter named, or for each monster in `files`."""
    return begun(_reactions(*read_call("reaction", who, cha=cha, speaker=speaker, **settings)))


def _reactions(context: Context, request: Request) -> Iterator[RollResult]:
    lookup = MonsterLookup(context, context.ruleset)
    lookup = MonsterLookup(context, lookup.rules_of_encounters(request.groups) or context.ruleset)
    rule, lender = social.rule_for(lookup.ruleset, "reaction", context.catalog)
    rolling = Rolling(context, request, [rule])
    groups, cha = _without_speaker(context, lookup, request)
    meetings = _meetings(context, lookup, rule, groups, rolling.roller)

    def excuse(meeting: Meeting, choices: situations.Choices = ()) -> str | None:
        reasons = [
            exemptions.exemption(rule, one, choices=choices, rulesets=context.catalog) for one in meeting.monsters
        ]
        return reasons[0] if all(reasons) else None

    if not isinstance(meetings, list) or not all(isinstance(one, MoraleError) or excuse(one) for one in meetings):
        rolling.ask(social_question("Reaction", rule, wants_charisma=cha is None))
    charisma = social.charisma(rule, rolling.answer.cha if cha is None else cha, context.catalog)
    setup = rolls.prepare(rule, None, rolling.choices(situations.offered(rule)), charisma + rolling.modifier)

    def roll(meeting: Meeting) -> RollResult:
        reason = excuse(meeting, setup.choices)
        own_setup = rolls.excuse(rule, reason) if reason else setup
        result = rolls.make_roll(meeting.name, lookup.ruleset, own_setup, rolling.roller, meeting.monsters[0], lender)
        return RollResult(working=result, count=meeting.count)

    yield from context.each(meetings, roll)
    rolling.finish()


def _without_speaker(context: Context, lookup: MonsterLookup, request: Request) -> tuple[list[GroupSpec], int | None]:
    """Give those who react, and the speaker's Charisma. A player's character who is named is the speaker."""
    if any(group.after_versus for group in request.groups):
        raise UsageError("a reaction is toward the party, so it has no second side").offering("vs", [""])
    # A name that stands alone is likelier the monster's than a speaker's with nobody to speak to.
    roles = EVERY_ROLE if len(request.groups) > 1 else THOSE_WHO_ROLL
    speaker, reacting = request.text("speaker"), []
    for group in request.groups:
        character = lookup.character_meant(group, roles=roles)
        if character is None or character.role != "player":
            reacting.append(group)
        elif group.count or group.name:
            raise UsageError(f"{character.name} is a player's character, who may speak but does not react")
        elif speaker and not is_same_name(speaker, character.name):
            raise UsageError(f"one character speaks for the party; keep {speaker} or {character.name}")
        else:
            speaker = character.name
    return reacting, _charisma_of(context, speaker, request) if speaker else request.number("cha")


def _charisma_of(context: Context, speaker: str, request: Request) -> int:
    from morale_cli.campaign import people

    if "cha" in request.options:
        raise UsageError("give `speaker=` or `cha=`, and not both")
    character = people.one_named([speaker], context.state.characters, "character")
    if character.cha is None:
        raise MoraleError(f"the Charisma of {character.name} is not known; give it with 'morale party set'")
    return character.cha


def _meetings(
    context: Context, lookup: MonsterLookup, rule: Roll, groups: Sequence[GroupSpec], roller: Roller
) -> Iterable[Meeting | MoraleError]:
    """A pipe is read only if it is among the files, since a reaction needs no monster."""
    if groups:
        return [one for group in groups for one in _of_group(context, lookup, rule, group, roller)]
    if context.files:
        return (_of_entry(context, entry) for entry in lookup.entries())
    return [Meeting(NAMELESS, [Monster(NAMELESS)])]


def _of_entry(context: Context, entry: Entry) -> Meeting | MoraleError:
    if not isinstance(entry, Encounter):
        return Meeting(entry.name, [entry]) if isinstance(entry, Monster) else entry
    from morale_cli.api.fight.groups import gather, request_for

    groups = gather(context, request_for(entry)).groups
    return Meeting(entry.title or entry.name, [group.monster.as_monster(group.name) for group in groups])


def _of_group(
    context: Context, lookup: MonsterLookup, rule: Roll, group: GroupSpec, roller: Roller
) -> Iterator[Meeting | MoraleError]:
    if encounter := lookup.encounter_of(group):
        yield _of_entry(context, encounter)
        return
    count = count_of(group.count, group.monster, roller) if group.count else None
    lookup.mention_prisoner(group.monster)
    if character := lookup.character_meant(group, roles=THOSE_WHO_ROLL):
        captivity = character.captivity
        monster = captivity.monster.as_monster(character.name) if captivity else Monster(character.name)
        yield Meeting(character.name, [monster], count)
        return
    for entry in lookup.find_all(group, lambda monster: exemptions.exemption(rule, monster, rulesets=context.catalog)):
        yield (
            entry
            if isinstance(entry, MoraleError)
            else Meeting(capitalized(group.name or "") or entry.name, [entry], count)
        )
