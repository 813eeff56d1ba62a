"""The running fight of a campaign. Each method is one command of `morale fight`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Unpack

from msgspec.structs import replace

from morale_cli import dice, limits
from morale_cli.api import fight_status
from morale_cli.api.fight_status import GroupStatus
from morale_cli.api.fight_turns import FightReport, Turn, referee_for, referee_of, running_fight
from morale_cli.api.results import CheckResult
from morale_cli.api.session import RollSettings, Session, Settings, as_list
from morale_cli.campaign import events, prisoners
from morale_cli.campaign.events import Event
from morale_cli.campaign.fight import casualties, orders, rounds
from morale_cli.campaign.fight.casualties import Happening
from morale_cli.campaign.fight.model import Condition, Fight, Group, State
from morale_cli.campaign.fight.referee import Referee
from morale_cli.campaign.fight.targeting import Aim, FightNames
from morale_cli.campaign.model import CampaignState
from morale_cli.campaign.store import Change
from morale_cli.dice import Roller
from morale_cli.engine import situations
from morale_cli.engine.situations import is_situation_of
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.tokens import Words, as_words, integer, is_count, is_number, with_amount, without_situations

if TYPE_CHECKING:
    from morale_cli.api.group_options import ForGroups, GroupOptions

_ANY_GROUP = Aim(precedence=lambda group, combatant: 0, by_number=lambda combatant: True, means_whole_group=True)


class FightTracker:
    """Who is meant is written as at the table: `"goblin#2-5"`, `"3 goblins"`, `"all"`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def _session(self, settings: RollSettings) -> Session:
        return Session({**self._settings, **settings})

    def status(self) -> list[GroupStatus]:
        """Each group as it stands, or nothing if there is no fight."""
        session = self._session({})
        fight = session.state.fight
        return fight_status.statuses(referee_of(session, fight), fight) if fight else []

    def start(
        self,
        who: Words = "",
        *,
        score: "ForGroups" = None,
        hp: "ForGroups" = None,
        leader: str | Sequence[str] | None = None,
        side: str | None = None,
        each: bool = False,
        apart: bool = False,
        **settings: Unpack[RollSettings],
    ) -> FightReport:
        """Start a fight, in place of any that is running. Situations given here last."""
        from morale_cli.api.group_options import GroupOptions

        options = GroupOptions(score=score, hp=hp, leader=leader, side=side, each=each, apart=apart)
        return _add_groups(self._session(settings), who, options, is_joining=False)

    def join(
        self,
        who: Words = "",
        *,
        score: "ForGroups" = None,
        hp: "ForGroups" = None,
        leader: str | Sequence[str] | None = None,
        side: str | None = None,
        each: bool = False,
        apart: bool = False,
        **settings: Unpack[RollSettings],
    ) -> FightReport:
        """Bring more groups, or some of the party, into the fight."""
        from morale_cli.api.group_options import GroupOptions

        options = GroupOptions(score=score, hp=hp, leader=leader, side=side, each=each, apart=apart)
        return _add_groups(self._session(settings), who, options, is_joining=True)

    def hit(
        self,
        who: Words,
        damage: int | str | None = None,
        *,
        half: str | Sequence[str] | None = None,
        **settings: Unpack[RollSettings],
    ) -> FightReport:
        """Deal damage, which may be dice, and may be the last word of `who`. `half` names those who saved."""
        session = self._session(settings)

        def apply(turn: Turn) -> Happening:
            words, points, thrown = _with_points(session, turn.targets(as_words(who)), damage)
            saved = [as_words(typed) for typed in as_list(half)]
            happening = casualties.hit(turn.fight, words, points, saved, turn.referee.check.stands_at_zero)
            return replace(happening, events=[*thrown, *happening.events])

        return _event(session, "hit", apply)

    def heal(self, who: Words, amount: int | str | None = None, **settings: Unpack[RollSettings]) -> FightReport:
        """Heal, and put back on their feet. Healing 0 wakes a sleeper."""
        session = self._session(settings)

        def apply(turn: Turn) -> Happening:
            words, points, thrown = _with_points(session, turn.targets(as_words(who)), amount)
            happening = casualties.heal(turn.fight, words, points)
            return replace(happening, events=[*thrown, *happening.events])

        return _event(session, "heal", apply)

    def kill(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        return self._take_out("kill", who, "dead", settings)

    def down(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """Some are asleep, held or disabled."""
        return self._take_out("down", who, "down", settings)

    def flee(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        return self._take_out("flee", who, "fled", settings)

    def _take_out(self, command: str, who: Words, condition: Condition, settings: RollSettings) -> FightReport:
        return _event(
            self._session(settings),
            command,
            lambda turn: casualties.take_out(turn.fight, turn.targets(as_words(who)), condition),
        )

    def hold(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """They fight on, by the GM's word."""
        return self._rule("hold", who, "fighting", settings)

    def break_(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """They break, by the GM's word."""
        return self._rule("break", who, "broken", settings)

    def surrender(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """They surrender, and are kept as prisoners when the fight ends."""
        return self._rule("surrender", who, "surrendered", settings)

    def _rule(self, command: str, who: Words, state: State, settings: RollSettings) -> FightReport:
        return _event(
            self._session(settings),
            command,
            lambda turn: orders.rule(turn.referee, turn.fight, turn.targets(as_words(who)), state),
        )

    def check(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """A check now, for those named or for everyone who is fighting."""
        return _turn(
            self._session(settings),
            "check",
            lambda turn: turn.caller.on_demand(turn.fight, turn.targets(as_words(who))),
        )

    def rally(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """The broken roll to come back."""
        return _turn(
            self._session(settings), "rally", lambda turn: turn.caller.rally(turn.fight, turn.targets(as_words(who)))
        )

    def event(self, what: Words, *, side: str | None = None, **settings: Unpack[RollSettings]) -> FightReport:
        """Call triggers, and switch situations on or off, for the groups that are named after them or for a side."""

        def apply(turn: Turn) -> Happening:
            words, names = as_words(what), FightNames(turn.fight)
            if not words or not words[0].strip(","):
                raise UsageError("name a trigger or a situation")
            anyones = turn.referee.known_situations(turn.fight.groups)
            who, more = without_situations(words[1:], lambda word: is_situation_of(anyones, word), names.is_whole_name)
            groups = _groups_for_event(turn.fight, who, side)
            known = turn.referee.known_situations(groups)
            choices = tuple(situations.choose(id, known) for word in [words[0], *more] for id in word.split(",") if id)
            return orders.call_events(turn.referee, turn.fight, groups, tuple(dict.fromkeys(choices)))

        return _event(self._session(settings), "event", apply)

    def why(self, who: Words = "") -> list[CheckResult]:
        """The checks of the last command that made any, in full: all of them, or those of the groups named."""
        session = self._session({})
        fight = running_fight(session.state)
        records = fight.last_checks
        if words := as_words(who):
            named = {chosen.group.name for chosen in FightNames(fight).choose(words, _ANY_GROUP)}
            records = tuple(record for record in records if record.group in named)
        if not records:
            raise MoraleError(f"{' '.join(words)} had no part in the last check" if words else "nobody has checked yet")
        referee = referee_of(session, fight)
        return [CheckResult(working=rounds.worked_again(referee, fight, record)) for record in records]

    def save(self, name: str) -> str:
        """The fight as it began, as the text of an encounter file."""
        from morale_cli.api.fight_saving import encounter_file

        session = self._session({})
        fight = running_fight(session.state)
        return encounter_file(session, referee_of(session, fight), fight, name)

    def end(self) -> FightReport:
        """End the fight. Those who surrendered are kept with the party."""
        session = self._session({})

        def step(state: CampaignState) -> Change[FightReport]:
            fight = orders.with_rolled_surrenders(running_fight(state))
            state, taken = _take_prisoners(session, state, fight)
            report = FightReport(
                events=[events.FightEnded(tuple(map(casualties.strength, fight.groups)))], aftermath=taken
            )
            return Change(replace(state, fight=None), report.as_events(), report)

        return session.change("fight end", step).result


def _turn(session: Session, command: str, play: Callable[[Turn], Fight]) -> FightReport:
    def step(state: CampaignState) -> Change[FightReport]:
        fight = running_fight(state)
        turn = Turn(session, referee_of(session, fight), fight, is_rally=command == "rally")
        return turn.finish(state, play(turn))

    return session.change(f"fight {command}", step).result


def _event(session: Session, command: str, apply: Callable[[Turn], Happening]) -> FightReport:
    return _turn(session, command, lambda turn: turn.make_checks(apply(turn)))


def _with_points(session: Session, words: list[str], given: int | str | None) -> tuple[list[str], int, list[Event]]:
    """Who is meant, the points, and for the log any dice that were thrown for them."""
    if given is None:
        words, typed = with_amount(words, "wolf 4")
    else:
        typed = str(given)
    if is_number(typed):
        return words, integer(typed), []
    if not is_count(typed):
        raise UsageError(f"'{typed}' is not a number of hit points, from 0 to {limits.NUMBER:,}, or dice")
    thrown = Roller(seed=(session.seed or 0) + 1).throw(dice.parse(typed))  # not the dice of the checks
    return words, max(0, thrown.total), [events.DiceThrown(str(dice.parse(typed)), str(thrown))]


def _groups_for_event(fight: Fight, who: Sequence[str], side: str | None) -> list[Group]:
    names = FightNames(fight)
    if not who:
        return names.side(side or fight.sides[0].name)
    if side:
        raise UsageError("name groups or a `side=`, and not both")
    chosen = names.choose(who, _ANY_GROUP)
    if partly := [one.group.name for one in chosen if len(one.numbers) < len(one.group.combatants)]:
        raise UsageError(f"a situation is on for all of {partly[0]} or for none; for some of them, use 'check' with it")
    return [one.group for one in chosen]


def _take_prisoners(session: Session, state: CampaignState, fight: Fight) -> tuple[CampaignState, list[Event]]:
    """The rules are needed only if somebody surrendered, so that a fight can always be ended."""

    def referee() -> Referee:
        return referee_of(session, fight)

    return prisoners.take_prisoners(
        state,
        fight,
        lambda group: referee().subject(group).score,
        lambda name: session.library(referee().ruleset).knows(name),
    )


def _add_groups(session: Session, who: Words, options: "GroupOptions", is_joining: bool) -> FightReport:
    from morale_cli.api import mustering
    from morale_cli.campaign.fight import muster

    running = running_fight(session.state) if is_joining else None
    joining = (running, session.kept_rules.of_fight(running)) if running else None
    gathered = mustering.gather(session, who, options, joining)

    def step(state: CampaignState) -> Change[FightReport]:
        taken: list[Event] = []
        if state.fight and not is_joining:
            state, taken = _take_prisoners(session, state, orders.with_rolled_surrenders(state.fight))
            session.note("The last fight was not ended; 'undo' brings it back.")
        fight = running_fight(state) if is_joining else session.kept_rules.new_fight(gathered.ruleset)
        referee = referee_of(session, fight) if is_joining else referee_for(session, gathered.ruleset)
        happening = muster.add_groups(referee, fight, gathered.newcomers)
        arrived = events.Arrived(
            tuple(_arrival(happening.fight, group) for group in happening.fight.groups[len(fight.groups) :]),
            ruleset_title=None if is_joining else gathered.ruleset.title,
            encounter=", ".join(one.title or one.name for one in gathered.encounters) or None,
        )
        turn = Turn(session, referee, fight)
        turn.keep_situations()
        after = turn.make_checks(replace(happening, events=[*taken, arrived]))
        change = turn.finish(state, after)
        _ = change.result.groups  # worked out now, since a fight that cannot be shown must not be stored
        return change

    return session.change("fight join" if is_joining else "fight start", step).result


def _arrival(fight: Fight, group: Group) -> events.Arrival:
    source = None if group.character else group.monster.source
    return events.Arrival(
        group.name, len(group.combatants), group.side, source, fight.leading_number(group) is not None
    )
