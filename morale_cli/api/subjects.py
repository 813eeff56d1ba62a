"""Who makes a check outside a fight: the monsters or characters that were named, each with its score."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import dice, limits
from morale_cli.api import scores
from morale_cli.api.monster_lookup import MonsterLookup
from morale_cli.api.namesakes import THOSE_WHO_ROLL
from morale_cli.api.session import Session
from morale_cli.bestiary.model import NAMELESS, Monster
from morale_cli.dice import Roller
from morale_cli.engine import checks, scales, scoring, situations
from morale_cli.engine.situations import Choices, UnknownSituation
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.groups import GroupPhrase, Phrase
from morale_cli.grammar.tokens import Words, is_number, longest_name
from morale_cli.rules.model import Morale, Ruleset

T = TypeVar("T")


class Entrant(Struct, frozen=True):
    """Whoever checks, and how many of them there are if that was said."""

    subject: Subject
    count: int | None = None


def only_result(results: Iterable[T], plural_function: str) -> T:
    found = list(results)
    if len(found) != 1:
        raise UsageError(f"this gives {len(found)} results, where one was expected; use {plural_function}()")
    return found[0]


def count_of(typed: str, name: str, roller: Roller) -> int:
    """A count as it is, or dice thrown for one."""
    count = int(typed[:9]) if is_number(typed) else max(1, roller.throw(dice.parse(typed)).total)
    if not 1 <= count <= limits.GROUP:
        raise UsageError(f"{typed} {name}: a group has 1 to {limits.GROUP:,} creatures")
    return count


def capitalized(name: str) -> str:
    return name[:1].upper() + name[1:]


def name_of_rank(rank: str) -> str:
    """What to call those of whom only a rank is known."""
    return capitalized(rank.replace("-", " "))


def entrants(
    session: Session, lookup: MonsterLookup, phrase: Phrase, score: str | None, roller: Roller
) -> Iterable[Entrant]:
    """A list of those named or asked for, or else a stream of the monsters in the input."""
    if phrase.has_two_sides:
        raise UsageError("a check has no second side; leave out 'vs' to check each, or use 'morale fight start'")
    ruleset, catalog = lookup.ruleset, session.catalog
    groups: Sequence[GroupPhrase] = phrase.groups
    if not groups and score is not None and not session.files:
        groups = [GroupPhrase()]
    elif not groups and (name := lookup.ask_for_name()):
        groups = [GroupPhrase(monster=name)]
    if groups:
        if score is not None and all(group.rank for group in groups):
            raise UsageError(f"'{groups[0].rank}' and `score=` both give the score; keep one")
        return [entrant for group in groups for entrant in _of_group(session, lookup, group, score, roller)]

    def scored(monster: Monster) -> Entrant:
        if score is not None:
            return Entrant(Subject(monster, scores.given_score(score, ruleset, roller)))
        return Entrant(Subject(monster, scoring.score_of(monster, ruleset, catalog)))

    return session.each(lookup.streamed_monsters(), scored)


def _of_group(
    session: Session, lookup: MonsterLookup, group: GroupPhrase, score: str | None, roller: Roller
) -> Iterator[Entrant]:
    ruleset, given = lookup.ruleset, group.rank or score
    if not group.monster and given is None:
        raise UsageError(f"'{group.count}' could be `score=` {group.count} or `roll=` {group.count}; say which")
    count = count_of(group.count, group.monster, roller) if group.count else None

    def entrant(monster: Monster) -> Entrant:
        if group.name:
            monster = replace(monster, name=capitalized(group.name))
        if given is not None:
            return Entrant(Subject(monster, scores.given_score(given, ruleset, roller)), count)
        return Entrant(Subject(monster, lookup.score_of(monster)), count)

    if not group.monster:
        yield entrant(Monster(name_of_rank(group.rank) if group.rank else NAMELESS))
        return
    lookup.namesakes.mention_prisoner(group.monster)
    if subject := _character(session, lookup, group, given):
        if given is not None:
            subject = replace(subject, score=scores.given_score(given, ruleset, roller))
        yield Entrant(subject, count)
    elif given is not None:
        yield from session.each(lookup.find_all(group.monster, lambda _: None, any_name=True), entrant)
    else:
        yield from session.each(lookup.find_all(group.monster, lookup.same_score), entrant)


def _character(session: Session, lookup: MonsterLookup, group: GroupPhrase, given: str | None) -> Subject | None:
    character = lookup.namesakes.character_meant(group, roles=THOSE_WHO_ROLL)
    if character is None:
        return None
    subject = scores.subject_of(session, character, lookup.ruleset)
    if subject or given is not None:
        return subject
    if character.service:
        raise MoraleError(f"{character.name} is a retainer; use 'morale retainer loyalty'")
    raise MoraleError(f"{character.name} is a player's character, who makes no morale checks")


def with_choices(session: Session, check: Morale, found: Iterable[Entrant]) -> tuple[Iterable[Entrant], Choices]:
    """The situations of a check. A stream is read ahead only if it must supply a monster's own situation."""
    if not isinstance(found, list):
        try:
            return found, session.choices(situations.offered(check))
        except UnknownSituation:
            found = list(found)
    if not found or not session.situations:
        return found, ()
    return found, session.choices(checks.known_situations(check, [entrant.subject.score for entrant in found]))


def lookup_for_checks(session: Session, who: Words, *, in_groups: bool = False) -> tuple[MonsterLookup, Phrase]:
    """Read who is to check. A prisoner or a retainer keeps its own rules, unless others are named."""
    lookup = MonsterLookup(session, session.ruleset, session.ruleset.morale, in_groups=in_groups)
    phrase = lookup.phrase(who, takes_marks=in_groups)
    if phrase.groups and not lookup.library.knows(phrase.groups[0].monster) and not session.chosen_ruleset:
        own = _rules_of_character(session, lookup, phrase.groups[0].monster.split())
        if own and own.morale:
            lookup = MonsterLookup(session, own, own.morale, in_groups=in_groups)
            phrase = lookup.phrase(who, takes_marks=in_groups)
    scales.morale_of(lookup.ruleset)
    return lookup, phrase


def _rules_of_character(session: Session, lookup: MonsterLookup, words: Sequence[str]) -> Ruleset | None:
    """The words may run on into a situation that only the character's own rules know."""
    end = longest_name(words, 0, lambda text: lookup.namesakes.character(text) is not None)
    character = lookup.namesakes.character(" ".join(words[:end])) if end else None
    return scores.ruleset_of(session, character) if character else None
