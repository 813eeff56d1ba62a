"""What every command of a fight shares: something happens, the checks are asked about and rolled, and all is stored."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from morale_cli.api import fight_status, scores
from morale_cli.api.fight_status import GroupStatus
from morale_cli.api.results import CheckResult
from morale_cli.api.session import Session
from morale_cli.campaign import fight_links
from morale_cli.campaign.events import Event
from morale_cli.campaign.fight.casualties import Happening
from morale_cli.campaign.fight.model import Fight, Group
from morale_cli.campaign.fight.referee import LoyaltyCheck, Referee
from morale_cli.campaign.fight.rounds import Caller, FightCheck, Round, Said
from morale_cli.campaign.fight.targeting import FightNames
from morale_cli.campaign.model import CampaignState
from morale_cli.campaign.narration import summary
from morale_cli.campaign.store import Change
from morale_cli.engine import situations, social
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Choice, is_situation_of
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError
from morale_cli.grammar.tokens import without_situations
from morale_cli.rules.model import Roll, Ruleset, Situation

PERIL = "peril"
"""The situation of a retainer's loyalty check in a fight."""


class FightReport:
    """What came of one command in a fight.

    `events` are what happened, `checks` are what that called for, and `aftermath` is what it meant for the party.
    """

    def __init__(
        self,
        *,
        events: Sequence[Event],
        checks: Sequence[CheckResult] = (),
        aftermath: Sequence[Event] = (),
        before: Callable[[], list[GroupStatus]] = list,
        after: Callable[[], list[GroupStatus]] = list,
    ) -> None:
        self.events = events
        self.checks = checks
        self.aftermath = aftermath
        self._before = before
        self._after = after

    @cached_property
    def groups_before(self) -> list[GroupStatus]:
        return self._before()

    @cached_property
    def groups(self) -> list[GroupStatus]:
        """Each group as it stands now."""
        return self._after()

    def as_events(self) -> list[Event]:
        return [*self.events, *(event for check in self.checks for event in check.as_events()), *self.aftermath]

    def __repr__(self) -> str:
        return f"<FightReport {summary(self.as_events())[:150]}>"


def running_fight(state: CampaignState) -> Fight:
    if state.fight is None:
        raise MoraleError("there is no fight; start one with 'morale fight start 6 goblins'")
    return state.fight


class _RosterReferee(Referee):
    """A referee that takes a retainer's morale and loyalty as the roster has them now."""

    def __init__(self, session: Session, ruleset: Ruleset) -> None:
        super().__init__(ruleset, session.catalog, self._kept_loyalty_check)
        self._session = session
        self._loyalty_checks: dict[str, LoyaltyCheck] = {}
        self._roster_subjects: dict[str, Subject] = {}

    def subject(self, group: Group) -> Subject:
        if not group.follows_roster:
            return super().subject(group)
        if group.name not in self._roster_subjects:
            character = fight_links.character_in(self._session.state, group)
            if character and (on_roster := scores.subject_of(self._session, character, self.ruleset)):
                group = replace(group, score=on_roster.score)
            self._roster_subjects[group.name] = super().subject(group)
        return self._roster_subjects[group.name]

    def _kept_loyalty_check(self, group: Group) -> LoyaltyCheck:
        if group.name not in self._loyalty_checks:
            self._loyalty_checks[group.name] = _loyalty_check(self._session, group)
        return self._loyalty_checks[group.name]


def referee_for(session: Session, ruleset: Ruleset) -> Referee:
    return _RosterReferee(session, ruleset)


def referee_of(session: Session, fight: Fight) -> Referee:
    """A fight keeps its ruleset as it was at the start."""
    return referee_for(session, session.kept_rules.of_fight(fight))


def _loyalty_check(session: Session, group: Group) -> LoyaltyCheck:
    """A retainer's loyalty is as the roster has it now."""
    assert group.loyalty_ruleset is not None
    assert isinstance(group.score, Score)
    ruleset = session.kept_rules.followed(group.loyalty_ruleset)
    rule, lender = social.loyalty_rule(ruleset, session.catalog)
    character = fight_links.character_in(session.state, group)
    score = Score(character.service.loyalty) if character and character.service else group.score
    return LoyaltyCheck(ruleset, rule, lender, score, (Choice(PERIL),) if PERIL in rule.situations else ())


class Turn:
    """One command in a fight. `fight` is as it was before, and has nobody in it at the start."""

    def __init__(self, session: Session, referee: Referee, fight: Fight, *, is_rally: bool = False) -> None:
        self.referee = referee
        self.fight = fight
        self.events: Sequence[Event] = ()
        self._session = session
        self._own_rally = referee.own_rally if is_rally else None
        self._typed = list(session.situations)
        self._roller = session.roller(*self._rules(fight))
        self.caller = Caller(referee, self._roller, self._hear)

    def _rules(self, fight: Fight) -> list[Roll]:
        loyalty = [check.rule for group in fight.groups if (check := self.referee.loyalty_check(group))]
        return [self._own_rally] if self._own_rally else [self.referee.check, *loyalty]

    def _known(self, fight: Fight) -> Mapping[str, Situation]:
        if self._own_rally:
            return situations.offered(self._own_rally)
        of_loyalty = {id: one for rule in self._rules(fight)[1:] for id, one in situations.offered(rule).items()}
        return {**of_loyalty, **self.referee.known_situations(fight.groups)}

    def targets(self, words: Sequence[str]) -> list[str]:
        """The words that say who. Any situations among them are taken for the checks."""
        is_situation = partial(is_situation_of, self._known(self.fight))
        others, found = without_situations(words, is_situation, FightNames(self.fight).is_whole_name)
        self._typed += [id for word in found for id in word.split(",") if id]
        return others

    def keep_situations(self) -> None:
        """The situations of the call have been given to the groups, and so are not for these checks alone."""
        self._typed = []

    def make_checks(self, happening: Happening) -> Fight:
        """Make the checks that something calls for."""
        self.events = happening.events
        self._said(happening.fight)  # a situation that is unknown is refused, whether or not a check is due
        return self.caller.after_event(self.fight, happening)

    def finish(self, state: CampaignState, fight: Fight) -> Change[FightReport]:
        session = self._session
        session.note_unused(self._roller)
        if not self.caller.made and self._typed:
            session.note(
                f"No check was due, so {', '.join(self._typed)} is set aside. 'event ID' makes a situation last."
            )
        if not self.caller.made and session.mod:
            session.note("No check was due, so the modifier is set aside.")
        aftermath = fight_links.follow_turn(state, self.fight, fight)
        for note in aftermath.notes:
            session.note(note)
        report = FightReport(
            events=self.events,
            checks=[_as_result(check) for check in self.caller.made],
            aftermath=aftermath.events,
            before=partial(fight_status.statuses, self.referee, self.fight),
            after=partial(fight_status.statuses, self.referee, fight),
        )
        return Change(aftermath.state, report.as_events(), report)

    def _said(self, fight: Fight) -> Said:
        known = self._known(fight)
        return Said(tuple(situations.choose(typed, known) for typed in self._typed), self._session.mod or 0)

    def _hear(self, round: Round) -> Said:
        """What the GM says of a round of checks: what came with the call, or else the answer to one question."""
        if not self._session.should_ask or self._typed or not round.due:
            return self._said(round.fight)
        from morale_cli.api import fight_questions

        known = self._known(round.fight)
        earlier = [_as_result(check) for check in round.earlier]
        question = fight_questions.question_for(self.referee, round, known, self.events, earlier)
        answer = self._session.ask_once((len(earlier), question.title), lambda asker: asker.fight_checks(question))
        return Said(tuple(situations.choose(typed, known) for typed in answer.situations), answer.mod, answer.rolls)


def _as_result(check: FightCheck) -> CheckResult:
    return CheckResult(working=check.result, is_last=check.is_last)
