"""The odds of breaking, with no roll: the threshold at each check of a lost fight, and the chance over all of them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import scores, subjects
from morale_cli.api.monster_lookup import MonsterLookup
from morale_cli.api.odds_result import Odds
from morale_cli.api.session import RollSettings, Session
from morale_cli.campaign.fight import fight_odds
from morale_cli.dice import Roller
from morale_cli.engine import checks, scales, scoring
from morale_cli.engine.games import stand_in_edition
from morale_cli.engine.situations import Addend, Choice, Choices, own_modifier
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.groups import Phrase
from morale_cli.grammar.tokens import Words
from morale_cli.rules.model import Ruleset, Rulesets, Situation

if TYPE_CHECKING:
    from morale_cli.api.group_options import ForGroups


def odds(who: Words = "", *, score: "ForGroups" = None, lone: bool = False, **settings: Unpack[RollSettings]) -> Odds:
    """The odds of one monster: for a band with no leader, or with `lone` for one creature."""
    return subjects.only_result(odds_each(who, score=score, lone=lone, **settings), "odds_each")


def odds_each(
    who: Words = "",
    *,
    score: "ForGroups" = None,
    hp: "ForGroups" = None,
    leader: str | Sequence[str] | None = None,
    lone: bool = False,
    no_leader: bool = False,
    **settings: Unpack[RollSettings],
) -> Iterator[Odds]:
    """The odds of each monster by itself. With counts, a leader or an encounter, they are those of one fight."""
    session = _session_without_dice(settings)
    if leader and no_leader:
        raise UsageError("give `leader=` or `no_leader=`, and not both")
    lookup, phrase = subjects.lookup_for_checks(session, who, in_groups=True)
    one_score = _one_score(score)
    if leader or hp is not None or (score and one_score is None) or _is_a_fight(phrase, has_score=bool(one_score)):
        from morale_cli.api.group_odds import odds_of_fight
        from morale_cli.api.group_options import GroupOptions

        if lone:
            raise UsageError("`lone=` is for a monster with no count; for one creature here, give it a count of 1")
        found = odds_of_fight(session, who, GroupOptions(score=score, hp=hp, leader=leader))
        yield from (replace(one, shows_leader=not no_leader) for one in found)
        return
    session.add_situations(phrase.situations)
    ruleset = lookup.ruleset
    entrants = subjects.entrants(session, lookup, phrase, one_score, Roller(seed=session.seed))
    entrants, choices = subjects.with_choices(session, scales.morale_of(ruleset), entrants)
    band = _Band(session.catalog, choices, own_modifier(session.mod), lone, not no_leader)
    yield from session.each(entrants, lambda entrant: band.odds(ruleset, entrant.subject))


def _session_without_dice(settings: RollSettings) -> Session:
    session = Session(settings)
    if session.rolls:
        raise UsageError("odds make no roll, so they take no `roll=`")
    return session


def _one_score(score: "ForGroups") -> str | None:
    """The score, if it is one for everybody."""
    if isinstance(score, list | tuple) and len(score) == 1:
        score = score[0]
    return str(score) if isinstance(score, str | int) and "=" not in str(score) else None


def _is_a_fight(phrase: Phrase, *, has_score: bool) -> bool:
    """A bare number is a count only beside a score, since `odds 9` is likelier to mean the score."""
    counted = any(group.count and (group.monster or group.rank or has_score) for group in phrase.groups)
    described = any(group.is_encounter or group.marks or group.hp or group.score for group in phrase.groups)
    return counted or described or phrase.has_two_sides


class _Band(Struct, frozen=True):
    """How the odds of a monster with no count are asked for."""

    rulesets: Rulesets
    choices: Choices
    extra: tuple[Addend, ...]
    lone: bool
    shows_leader: bool

    def odds(self, ruleset: Ruleset, subject: Subject) -> Odds:
        plain = checks.set_up(scales.morale_of(ruleset), subject, self.choices, self.extra)
        return Odds(
            subject=subject,
            ruleset=ruleset,
            plain=plain,
            outlook=fight_odds.of_a_band(
                ruleset, self.rulesets, subject, plain, self.choices, self.extra, lone=self.lone
            ),
            stand_in=stand_in_edition(subject.monster, subject.score, ruleset, self.rulesets),
            shows_leader=self.shows_leader,
        )


def compare(
    who: Words = "", *, score: "ForGroups" = None, lone: bool = False, **settings: Unpack[RollSettings]
) -> list[Odds]:
    """One monster under every ruleset. In each, `plain` is the check at which that ruleset's scores are converted."""
    session = _session_without_dice(settings)
    lookup, phrase = subjects.lookup_for_checks(session, who)
    session.add_situations(phrase.situations)
    if any(group.count for group in phrase.groups) or (score and _one_score(score) is None):
        raise UsageError("`compare=` takes one monster, with no count")
    entrants = list(subjects.entrants(session, lookup, phrase, _one_score(score), Roller(seed=session.seed)))
    if len(entrants) > 1:
        raise UsageError("`compare=` takes one monster")
    if not entrants:
        return []
    typed = phrase.groups[0].monster if phrase.groups else ""
    everywhere = list(_under_each_ruleset(session, lookup, typed, entrants[0].subject))
    known: dict[str, Situation] = {}
    for ruleset, subject in everywhere:
        known |= checks.known_situations(scales.morale_of(ruleset), [subject.score])
    band = _Band(session.catalog, session.choices(known), own_modifier(session.mod), lone, shows_leader=False)

    def compared(pair: tuple[Ruleset, Subject]) -> Odds:
        ruleset, subject = pair
        check = scales.morale_of(ruleset)
        plain = checks.set_up(check, subject, band.choices + tuple(map(Choice, check.score.compare_at)), band.extra)
        return replace(band.odds(ruleset, subject), plain=plain)

    return list(session.each(everywhere, compared))


def _under_each_ruleset(
    session: Session, home: MonsterLookup, typed: str, first: Subject
) -> Iterator[tuple[Ruleset, Subject]]:
    """The monster as each ruleset would find it. A score that names no scale is on the first one's."""
    catalog, monster = session.catalog, first.monster
    is_bundled = bool(monster.source) and not monster.line and first.score.origin != "given"
    name = typed if typed and home.library.knows(typed) else monster.name
    rulesets = {ruleset.path: ruleset for ruleset in (*session.each(catalog.all_names(), catalog.named), home.ruleset)}
    for ruleset in rulesets.values():
        if not ruleset.morale:
            continue
        try:
            if first.score.origin == "given":
                text = scales.written(scales.morale_of(home.ruleset).score, first.score)
                yield (
                    ruleset,
                    Subject(
                        replace(monster, source=None),
                        scores.score_from_text(session, name, text, home.ruleset, ruleset),
                    ),
                )
                continue
            lookup = MonsterLookup(session, ruleset)
            found = lookup.find(name, lookup.same_score) if is_bundled and lookup.library.knows(name) else monster
            yield ruleset, Subject(found, scoring.score_of(found, ruleset, catalog, home.ruleset))
        except MoraleError as error:
            session.report(MoraleError(f"{ruleset.name}: {error}"))
