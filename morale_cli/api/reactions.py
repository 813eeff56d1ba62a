"""How creatures react to the party."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import subjects
from morale_cli.api.encounter_rules import ruleset_of_encounters
from morale_cli.api.monster_lookup import MonsterLookup
from morale_cli.api.namesakes import EVERY_ROLE, THOSE_WHO_ROLL
from morale_cli.api.results import RollResult
from morale_cli.api.session import RollSettings, Session
from morale_cli.bestiary.encounter import Encounter
from morale_cli.bestiary.model import NAMELESS, Monster
from morale_cli.dice import Roller
from morale_cli.engine import exemptions, rolls, situations, social
from morale_cli.engine.situations import own_modifier
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.groups import GroupPhrase, Phrase
from morale_cli.grammar.tokens import Words, as_words
from morale_cli.names import is_same_name
from morale_cli.rules.model import Roll, Ruleset


class _Met(Struct, frozen=True):
    """Whoever makes one reaction roll: a monster, a group of one kind, or a whole encounter."""

    name: str
    monsters: Sequence[Monster]
    count: int | None = None


def reaction(
    who: Words = "", *, cha: int | None = None, speaker: str | None = None, **settings: Unpack[RollSettings]
) -> RollResult:
    """Roll one reaction. `cha` is the Charisma of whoever speaks for the party, or `speaker` is their name."""
    return subjects.only_result(reaction_each(who, cha=cha, speaker=speaker, **settings), "reaction_each")


def reaction_each(
    who: Words = "", *, cha: int | None = None, speaker: str | None = None, **settings: Unpack[RollSettings]
) -> Iterator[RollResult]:
    """Roll a reaction for each monster or encounter named, or for each monster in `files`."""
    session = Session(settings)
    lookup, phrase = _read(session, who, session.ruleset)
    if own := ruleset_of_encounters(session, lookup.encounters_in(phrase)):
        lookup, phrase = _read(session, who, own)
    phrase, speaker = _without_speaker(lookup, phrase, speaker)
    ruleset = lookup.ruleset
    rule, lender = social.rule_for(ruleset, "reaction", session.catalog)
    session.add_situations(phrase.situations)
    roller = session.roller(rule)
    met = _whom(session, lookup, rule, phrase, roller)
    if speaker:
        cha = _speakers_charisma(session, speaker, cha)
    elif cha is None and session.should_ask:
        from morale_cli.api.questions import social_question

        cha = session.ask_conditions(social_question("Reaction", rule, wants_charisma=True)).cha
        roller.unused.extend(session.rolls)
    choices = session.choices(situations.offered(rule))
    setup = rolls.prepare(rule, None, choices, social.charisma(rule, cha, session.catalog) + own_modifier(session.mod))

    def roll(one: _Met) -> RollResult:
        reasons = [
            exemptions.exemption(rule, monster, choices=setup.choices, rulesets=session.catalog)
            for monster in one.monsters
        ]
        own_setup = rolls.excuse(rule, reasons[0]) if reasons[0] and all(reasons) else setup
        return RollResult(
            working=rolls.make_roll(one.name, ruleset, own_setup, roller, one.monsters[0], lender), count=one.count
        )

    yield from session.each(met, roll)
    session.note_unused(roller)


def _read(session: Session, who: Words, ruleset: Ruleset) -> tuple[MonsterLookup, Phrase]:
    rule, _ = social.rule_for(ruleset, "reaction", session.catalog)
    lookup = MonsterLookup(session, ruleset, rule, in_groups=True)
    return lookup, lookup.phrase(who)


def _without_speaker(lookup: MonsterLookup, phrase: Phrase, speaker: str | None) -> tuple[Phrase, str | None]:
    """Give those who react, and the speaker. A player's character never reacts, so one who is named speaks."""
    if phrase.has_two_sides:
        raise UsageError("a reaction is toward the party, so it has no second side")
    # A name that stands alone is likelier the monster's than a speaker's with nobody to speak to.
    roles = EVERY_ROLE if len(phrase.groups) > 1 else THOSE_WHO_ROLL
    reacting = []
    for group in phrase.groups:
        character = None if group.is_encounter else lookup.namesakes.character_meant(group, roles=roles)
        if character is None or character.role != "player":
            reacting.append(group)
        elif group.count or group.name:
            raise UsageError(f"{character.name} is a player's character, who may speak but does not react")
        elif speaker and not is_same_name(speaker, character.name):
            raise UsageError(f"one character speaks for the party; keep {speaker} or {character.name}")
        else:
            speaker = character.name
    return replace(phrase, groups=tuple(reacting)), speaker


def _whom(
    session: Session, lookup: MonsterLookup, rule: Roll, phrase: Phrase, roller: Roller
) -> Iterable[_Met | MoraleError]:
    """A pipe is read only if it is among the files, since a reaction needs no monster."""
    if phrase.groups:
        return [one for group in phrase.groups for one in _of_group(session, lookup, rule, group, roller)]
    if session.files:
        return (_of_entry(session, entry) for entry in lookup.entries())
    return [_Met(NAMELESS, [Monster(NAMELESS)])]


def _of_entry(session: Session, entry: Monster | Encounter | MoraleError) -> _Met | MoraleError:
    if isinstance(entry, Monster):
        return _Met(entry.name, [entry])
    if isinstance(entry, MoraleError):
        return entry
    from morale_cli.api import mustering
    from morale_cli.api.group_options import GroupOptions

    # Its own situations are those of morale, and the call's are those of the reaction.
    plain = Session({**session.settings, "situations": None})
    groups = [newcomer.group for newcomer in mustering.gather(plain, entry, GroupOptions()).newcomers]
    return _Met(entry.title or entry.name, [group.monster.as_monster(group.name) for group in groups])


def _of_group(
    session: Session, lookup: MonsterLookup, rule: Roll, group: GroupPhrase, roller: Roller
) -> Iterator[_Met | MoraleError]:
    if not group.monster:
        raise UsageError(f"'{group.count}' could be `cha=` {group.count} or `roll=` {group.count}; say which")
    if group.is_encounter and (encounter := lookup.library.find_encounter(group.monster)):
        yield _of_entry(session, encounter)
        return
    count = subjects.count_of(group.count, group.monster, roller) if group.count else None
    lookup.namesakes.mention_prisoner(group.monster)
    character = lookup.namesakes.character_meant(group, roles=THOSE_WHO_ROLL)
    if character:
        monster = (
            character.captivity.monster.as_monster(character.name) if character.captivity else Monster(character.name)
        )
        yield _Met(character.name, [monster], count)
        return
    for entry in lookup.find_all(
        group.monster, lambda monster: exemptions.exemption(rule, monster, rulesets=session.catalog)
    ):
        if isinstance(entry, MoraleError):
            yield entry
        else:
            yield _Met(subjects.capitalized(group.name) if group.name else entry.name, [entry], count)


def _speakers_charisma(session: Session, speaker: str, given: int | None) -> int:
    from morale_cli.grammar.people import read_person

    if given is not None:
        raise UsageError("give `speaker=` or `cha=`, and not both")
    character = read_person(as_words(speaker), session.state.characters, "character")
    if character.cha is None:
        raise MoraleError(f"the Charisma of {character.name} is not known; give it with 'morale party set'")
    return character.cha
