"""The commands of a fight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Unpack

from msgspec.structs import replace

from morale_cli.api.amounts import points_of
from morale_cli.api.calls import GroupSettings, RollSettings, Who, Words
from morale_cli.api.context import Context
from morale_cli.api.fight.referees import RosterReferee, referee_of, running_fight, stated_morale
from morale_cli.api.fight.status import GroupStatus, statuses
from morale_cli.api.fight.turns import FightReport, Turn
from morale_cli.api.parts import CampaignPart
from morale_cli.api.results import CheckResult
from morale_cli.campaign import aftermath, holders
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import CampaignState
from morale_cli.campaign.store import Change
from morale_cli.engine import situations
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight import arrivals, casualties, checks, corrections, events, orders
from morale_cli.fight.casualties import Happening
from morale_cli.fight.model import Condition, Fight, Group, State
from morale_cli.fight.targeting import FightNames
from morale_cli.grammar.requests import Request, Target

if TYPE_CHECKING:
    from morale_cli.api.pools import PoolReport

Act = Callable[[Turn], Fight]
"""What one command does. It gives the fight as that is after any checks."""


class TurnSettings(RollSettings, total=False):
    """The further keyword arguments of a command in a fight. With `later`, any check waits for `check`."""

    later: bool


class ArrivalSettings(GroupSettings, total=False):
    """The further keyword arguments of `start` and `join`. `bravery` is for rules that keep pools."""

    later: bool
    bravery: int | None


class FightTracker(CampaignPart):
    """The running fight of a campaign. `who` is written as at the table: `"goblin#2-5"`, `"3 goblins"`, `"all"`."""

    def status(self) -> list[GroupStatus]:
        """List each group as it stands, or nothing if there is no fight."""
        context, _ = self._read("fight")
        fight = context.state.fight
        return statuses(referee_of(context, fight), context.state, fight) if fight else []

    def start(self, who: Who = "", **settings: Unpack[ArrivalSettings]) -> FightReport:
        """Start a fight, in place of any that is running, as in `start("8 goblins king=goblin", leader="king")`.

        `score`, `hp` and `cha` are for all the groups, or by group. Situations that are given here last. `"survivors"`
        brings back those who got away, and with nobody named it is a fight with those just met.
        """
        return self._change("fight start", _add_groups, who, **settings)

    def join(self, who: Who = "", **settings: Unpack[ArrivalSettings]) -> FightReport:
        """Bring more groups, or some of the party, into the fight. It takes what `start` does."""
        return self._change("fight join", _add_groups, who, **settings)

    def hit(
        self,
        who: Words,
        damage: int | str | None = None,
        *,
        half: str | Sequence[str] | None = None,
        resist: bool = False,
        **settings: Unpack[TurnSettings],
    ) -> FightReport:
        """Deal `damage`, which may be dice, and may be among the words of `who`.

        `half` names those who saved, and with `resist` the damage is halved for all.
        """
        return self._play("fight hit", _hit, who, amount=damage, half=half, resist=resist, **settings)

    def heal(self, who: Words, amount: int | str | None = None, **settings: Unpack[TurnSettings]) -> FightReport:
        """Heal, and put back on their feet. An `amount` of 0 wakes a sleeper."""
        return self._play("fight heal", _heal, who, amount=amount, **settings)

    def temp(self, who: Words, amount: int | str | None = None) -> FightReport:
        """Give temporary hit points, which are spent first. The higher amount is kept, and 0 takes them away."""
        return self._play("fight temp", _temp, who, amount=amount)

    def injure(self, who: Words = "", **settings: Unpack[TurnSettings]) -> FightReport:
        """Deal the morale damage of an injury, to some who have pools."""
        from morale_cli.api.pools import injure

        return self._change("fight injure", partial(_of_pools, injure), who, **settings)

    def set(
        self,
        who: Words,
        *,
        hp: int | str | None = None,
        max: int | None = None,
        score: int | str | None = None,
        cha: int | None = None,
        bravery: int | None = None,
    ) -> FightReport:
        """Correct hit points or their `max`, a morale `score`, a Charisma or a pool's `bravery`. It calls no check."""
        from morale_cli.api.fight.figures import set_figures

        return self._play("fight set", set_figures, who, hp=hp, max=max, score=score, cha=cha, bravery=bravery)

    def remove(self, who: Words) -> FightReport:
        """Take out creatures that were never there. They are no loss, and the others keep their numbers."""
        return self._play("fight remove", _remove, who)

    def leader(self, who: Words) -> FightReport:
        """Make one creature the leader of its side."""
        return self._play("fight leader", _name_leader, who)

    def kill(self, who: Words = "", **settings: Unpack[TurnSettings]) -> FightReport:
        """Say that some are killed."""
        return self._play("fight kill", partial(_take_out, "dead"), who, **settings)

    def down(self, who: Words = "", **settings: Unpack[TurnSettings]) -> FightReport:
        """Say that some are asleep, held or disabled."""
        return self._play("fight down", partial(_take_out, "down"), who, **settings)

    def flee(self, who: Words = "", **settings: Unpack[TurnSettings]) -> FightReport:
        """Say that some run away."""
        return self._play("fight flee", partial(_take_out, "fled"), who, **settings)

    def hold(self, who: Words = "", **settings: Unpack[TurnSettings]) -> FightReport:
        """Rule that some fight on, whatever the dice said."""
        return self._play("fight hold", partial(_rule, "fighting"), who, **settings)

    def break_(self, who: Words = "", **settings: Unpack[TurnSettings]) -> FightReport:
        """Rule that some break, with no roll."""
        return self._play("fight break", partial(_rule, "broken"), who, **settings)

    def surrender(self, who: Words = "", **settings: Unpack[TurnSettings]) -> FightReport:
        """Rule that some surrender. They are kept as prisoners when the fight ends."""
        return self._play("fight surrender", partial(_rule, "surrendered"), who, **settings)

    def check(self, who: Words = "", **settings: Unpack[TurnSettings]) -> FightReport:
        """Call a check now, for those named. With nobody named, it is for those whose checks wait, or for all."""
        return self._change("fight check", _check, who, **settings)

    def rally(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """Roll for the broken to come back."""
        return self._play("fight rally", _rally, who, **settings)

    def event(self, what: Words, *, side: str | None = None, **settings: Unpack[TurnSettings]) -> FightReport:
        """Call triggers, and switch situations on or off, for the groups that are named with them or for a `side`."""
        return self._play("fight event", _event, what, side=side, **settings)

    def why(self, who: Words = "") -> list[CheckResult]:
        """Give the checks of the last command that made any, in full: all of them, or those of the groups named."""
        context, request = self._read("fight why", who)
        fight = running_fight(context.state)
        named = [group.name for group in FightNames(fight).groups(request.targets)] if request.targets else []
        records = [record for record in fight.last_checks if not named or record.group in named]
        if not records:
            raise MoraleError(
                f"{', '.join(named)} had no part in the last check" if named else "nobody has checked yet"
            )
        referee = referee_of(context, fight)
        return [CheckResult(working=checks.worked_again(referee, fight, record)) for record in records]

    def save(self, name: Words) -> str:
        """Give the fight as it began, as the text of an encounter file."""
        from morale_cli.api.fight.saving import encounter_file

        context, request = self._read("fight save", name)
        return encounter_file(context, running_fight(context.state), " ".join(request.words))

    def end(self, words: Words = "", *, place: str | None = None) -> FightReport:
        """End the fight. Foes who surrendered or sleep become prisoners, and the others who live go to a `place`."""
        return self._change("fight end", _end, words, place=place)

    def _play(self, command: str, act: Act, who: Words, /, **arguments: object) -> FightReport:
        return self._change(command, partial(_take_turn, act), who, **arguments)


def _take_turn(act: Act, context: Context, request: Request) -> Change[FightReport]:
    fight = running_fight(context.state)
    turn = Turn(context, request, referee_of(context, fight), fight)
    return turn.finish(act(turn))


def _hit(turn: Turn) -> Fight:
    targets, saved = turn.request.targets, turn.request.several("half")
    resisted, stands_at_zero = turn.request.flag("resist"), turn.referee.check.stands_at_zero
    return turn.after(
        casualties.hit(turn.fight, targets, _points(turn), saved, resisted=resisted, stands_at_zero=stands_at_zero)
    )


def _temp(turn: Turn) -> Fight:
    return turn.after(casualties.grant_temporary(turn.fight, turn.request.targets, _points(turn)))


def _remove(turn: Turn) -> Fight:
    return _corrected(turn, corrections.remove(turn.fight, turn.request.targets))


def _name_leader(turn: Turn) -> Fight:
    return _corrected(turn, corrections.name_leader(turn.referee, turn.fight, turn.request.targets))


def _corrected(turn: Turn, correction: Happening) -> Fight:
    turn.events += correction.events
    return corrections.settled(turn.referee, correction.fight)


def _heal(turn: Turn) -> Fight:
    return turn.after(casualties.heal(turn.fight, turn.request.targets, _points(turn)))


def _take_out(condition: Condition, turn: Turn) -> Fight:
    return turn.after(casualties.take_out(turn.fight, turn.request.targets, condition))


def _rule(state: State, turn: Turn) -> Fight:
    return turn.after(orders.rule(turn.referee, turn.fight, turn.request.targets, state))


def _check(context: Context, request: Request) -> Change[FightReport]:
    if not holders.pooled_fight(context.state):
        return _take_turn(lambda turn: turn.checks.on_demand(turn.fight, request.targets), context, request)
    from morale_cli.api.pools import check_pools

    fighting = [one for one in holders.all_holders(context.state) if one.member and not one.is_out]
    if not request.targets and not any(one.pool.check_due for one in fighting):
        fight = running_fight(context.state)
        request = replace(
            request, targets=[Target(group.name, all=True) for group in fight.groups if group.anyone_fights()]
        )
    return _of_pools(check_pools, context, request)


def _of_pools(
    step: "Callable[[Context, Request], Change[PoolReport]]", context: Context, request: Request
) -> Change[FightReport]:
    """Run a step that changes pools, and report it as a fight does."""
    change = step(context, request)

    def groups_in(state: CampaignState) -> list[GroupStatus]:
        return statuses(referee_of(context, state.fight), state, state.fight) if state.fight else []

    before, after = partial(groups_in, context.state), partial(groups_in, change.state)
    report = FightReport(events=change.result.events, checks=change.result.checks, before=before, after=after)
    return Change(change.state, change.events, report)


def _rally(turn: Turn) -> Fight:
    return turn.checks.rally(turn.fight, turn.request.targets)


def _event(turn: Turn) -> Fight:
    request, names = turn.request, FightNames(turn.fight)
    if not request.words:
        raise UsageError("name a trigger or a situation")
    if request.targets and request.text("side"):
        raise UsageError("name groups or a `side=`, and not both")
    if request.targets:
        groups = names.groups(request.targets, whole_for="a situation")
    else:
        groups = names.side(request.text("side") or turn.fight.sides[0].name)
    known = turn.referee.known_situations(groups)
    choices = dict.fromkeys(situations.choose(id, known) for id in request.words)
    return turn.after(orders.call_events(turn.referee, turn.fight, groups, tuple(choices)))


def _points(turn: Turn) -> int:
    """Give the hit points of a request. Any dice that are thrown for them go in the log."""
    points, thrown = points_of(turn.context, turn.request)
    turn.events += thrown
    return points


def _end(context: Context, request: Request) -> Change[FightReport]:
    fight, place = orders.with_rolled_surrenders(running_fight(context.state)), request.text("place")
    state, left_behind = _wound_up(context, context.state, fight, place)
    if place and not any(isinstance(event, events.GotAway) for event in left_behind):
        context.note(f"Nobody got away, so '{place}' is set aside.")
    report = FightReport(
        events=[events.FightEnded(tuple(map(casualties.strength, fight.groups)))], aftermath=left_behind
    )
    return Change(replace(state, fight=None, met=()), report.as_events(), report)


def _wound_up(
    context: Context, state: CampaignState, fight: Fight, place: str | None
) -> tuple[CampaignState, list[Event]]:
    """Keep a fight's survivors and prisoners. Only prisoners need its rules, so it can be ended if those are lost."""

    def morale_of(group: Group) -> str | None:
        try:
            referee = referee_of(context, fight)
        except MoraleError:
            return None
        return stated_morale(context, referee, group, group.monster.as_monster(group.monster.name))

    state, got_away = aftermath.keep_survivors(state, fight, place, morale_of)
    state, taken = aftermath.take_prisoners(
        state,
        fight,
        lambda group: referee_of(context, fight).subject(group).score,
        lambda name: context.library(context.kept_rules.of_fight(fight)).knows(name),
    )
    return state, [*taken, *got_away]


def _add_groups(context: Context, request: Request) -> Change[FightReport]:
    from morale_cli.api.fight.groups import gather
    from morale_cli.api.survivors import without

    state, taken = context.state, list[Event]()
    running = running_fight(state) if request.command.name == "fight join" else None
    gathered = gather(context, request, running)
    state = replace(state, survivors=without(state.survivors, gathered.returning))
    if gathered.were_just_met or not running:
        state = replace(state, met=())
    if state.fight and not running:
        state, taken = _wound_up(context, state, orders.with_rolled_surrenders(state.fight), None)
        context.note("The last fight was not ended; 'undo' brings it back.")
    fight = running or context.kept_rules.new_fight(gathered.ruleset)
    referee = RosterReferee(context, gathered.ruleset)
    happening = arrivals.add_groups(referee, fight, gathered.groups, gathered.leading)
    arrived = events.Arrived(
        tuple(_arrival(happening.fight, group) for group in happening.fight.groups[len(fight.groups) :]),
        ruleset_title=None if running else gathered.ruleset.title,
        encounter=", ".join(one.title or one.name for one in gathered.encounters) or None,
    )
    turn = Turn(context, request, referee, fight)
    turn.state = state
    turn.keep_situations()
    turn.events += [*taken, arrived]
    change = turn.finish(turn.after(happening))
    _ = change.result.groups  # worked out now, since a fight that cannot be shown must not be stored
    return change


def _arrival(fight: Fight, group: Group) -> events.Arrival:
    source = None if group.character else group.monster.source
    return events.Arrival(
        group.name, len(group.combatants), group.side, source, fight.leading_number(group) is not None
    )
