"""The commands of a fight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Unpack

from msgspec.structs import replace

from morale_cli import dice, limits
from morale_cli.api.calls import GroupSettings, RollSettings, Who, Words
from morale_cli.api.context import Context
from morale_cli.api.fight.referees import RosterReferee, referee_of, running_fight
from morale_cli.api.fight.status import GroupStatus, statuses
from morale_cli.api.fight.turns import FightReport, Turn
from morale_cli.api.parts import CampaignPart
from morale_cli.api.results import CheckResult
from morale_cli.campaign import aftermath
from morale_cli.campaign.events import DiceThrown, Event
from morale_cli.campaign.model import CampaignState
from morale_cli.campaign.store import Change
from morale_cli.dice import Roller
from morale_cli.engine import situations
from morale_cli.errors import MoraleError, UsageError
from morale_cli.fight import arrivals, casualties, checks, events, orders
from morale_cli.fight.model import Condition, Fight, Group, State
from morale_cli.fight.targeting import FightNames
from morale_cli.grammar.requests import Request
from morale_cli.grammar.tokens import integer, is_number, worked_out

Act = Callable[[Turn], Fight]
"""What one command does. It gives the fight as that is after any checks."""


class FightTracker(CampaignPart):
    """The running fight of a campaign. `who` is written as at the table: `"goblin#2-5"`, `"3 goblins"`, `"all"`."""

    def status(self) -> list[GroupStatus]:
        """List each group as it stands, or nothing if there is no fight."""
        context, _ = self._read("fight")
        fight = context.state.fight
        return statuses(referee_of(context, fight), fight) if fight else []

    def start(self, who: Who = "", **settings: Unpack[GroupSettings]) -> FightReport:
        """Start a fight, in place of any that is running, as in `start("8 goblins king=goblin", leader="king")`.

        `score` and `hp` are for all the groups, or by group. Situations that are given here last.
        """
        return self._change("fight start", _add_groups, who, **settings)

    def join(self, who: Who = "", **settings: Unpack[GroupSettings]) -> FightReport:
        """Bring more groups, or some of the party, into the fight. It takes what `start` does."""
        return self._change("fight join", _add_groups, who, **settings)

    def hit(
        self,
        who: Words,
        damage: int | str | None = None,
        *,
        half: str | Sequence[str] | None = None,
        **settings: Unpack[RollSettings],
    ) -> FightReport:
        """Deal `damage`, which may be dice, and may be among the words of `who`. `half` names those who saved."""
        return self._play("fight hit", _hit, who, amount=damage, half=half, **settings)

    def heal(self, who: Words, amount: int | str | None = None, **settings: Unpack[RollSettings]) -> FightReport:
        """Heal, and put back on their feet. An `amount` of 0 wakes a sleeper."""
        return self._play("fight heal", _heal, who, amount=amount, **settings)

    def kill(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """Say that some are killed."""
        return self._play("fight kill", partial(_take_out, "dead"), who, **settings)

    def down(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """Say that some are asleep, held or disabled."""
        return self._play("fight down", partial(_take_out, "down"), who, **settings)

    def flee(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """Say that some run away."""
        return self._play("fight flee", partial(_take_out, "fled"), who, **settings)

    def hold(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """Rule that some fight on, whatever the dice said."""
        return self._play("fight hold", partial(_rule, "fighting"), who, **settings)

    def break_(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """Rule that some break, with no roll."""
        return self._play("fight break", partial(_rule, "broken"), who, **settings)

    def surrender(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """Rule that some surrender. They are kept as prisoners when the fight ends."""
        return self._play("fight surrender", partial(_rule, "surrendered"), who, **settings)

    def check(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """Call a check now, for those named or for everyone who is fighting."""
        return self._play("fight check", _check, who, **settings)

    def rally(self, who: Words = "", **settings: Unpack[RollSettings]) -> FightReport:
        """Roll for the broken to come back."""
        return self._play("fight rally", _rally, who, **settings)

    def event(self, what: Words, *, side: str | None = None, **settings: Unpack[RollSettings]) -> FightReport:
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

    def end(self) -> FightReport:
        """End the fight. Those who surrendered are kept with the party."""
        return self._change("fight end", _end)

    def _play(self, command: str, act: Act, who: Words, /, **arguments: object) -> FightReport:
        return self._change(command, partial(_take_turn, act), who, **arguments)


def _take_turn(act: Act, context: Context, request: Request) -> Change[FightReport]:
    fight = running_fight(context.state)
    turn = Turn(context, request, referee_of(context, fight), fight)
    return turn.finish(context.state, act(turn))


def _hit(turn: Turn) -> Fight:
    targets, saved = turn.request.targets, turn.request.several("half")
    return turn.after(casualties.hit(turn.fight, targets, _points(turn), saved, turn.referee.check.stands_at_zero))


def _heal(turn: Turn) -> Fight:
    return turn.after(casualties.heal(turn.fight, turn.request.targets, _points(turn)))


def _take_out(condition: Condition, turn: Turn) -> Fight:
    return turn.after(casualties.take_out(turn.fight, turn.request.targets, condition))


def _rule(state: State, turn: Turn) -> Fight:
    return turn.after(orders.rule(turn.referee, turn.fight, turn.request.targets, state))


def _check(turn: Turn) -> Fight:
    return turn.checks.on_demand(turn.fight, turn.request.targets)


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
    typed = str(turn.request.options["amount"])
    amount = worked_out(typed)
    if amount is None:
        raise UsageError(f"'{typed}' is not a number of hit points, from 0 to {limits.NUMBER:,}, or dice")
    if is_number(amount):
        return integer(amount)
    thrown = Roller(seed=(turn.context.seed or 0) + 1).throw(dice.parse(amount))  # not the dice of the checks
    turn.events.append(DiceThrown(str(dice.parse(amount)), str(thrown)))
    return max(0, thrown.total)


def _end(context: Context, _: Request) -> Change[FightReport]:
    fight = orders.with_rolled_surrenders(running_fight(context.state))
    state, taken = _take_prisoners(context, fight)
    report = FightReport(events=[events.FightEnded(tuple(map(casualties.strength, fight.groups)))], aftermath=taken)
    return Change(replace(state, fight=None), report.as_events(), report)


def _take_prisoners(context: Context, fight: Fight) -> tuple[CampaignState, list[Event]]:
    """The rules are needed only if somebody surrendered, so that a fight can always be ended."""
    return aftermath.take_prisoners(
        context.state,
        fight,
        lambda group: referee_of(context, fight).subject(group).score,
        lambda name: context.library(context.kept_rules.of_fight(fight)).knows(name),
    )


def _add_groups(context: Context, request: Request) -> Change[FightReport]:
    from morale_cli.api.fight.groups import gather

    state, taken = context.state, list[Event]()
    running = running_fight(state) if request.command.name == "fight join" else None
    gathered = gather(context, request, running)
    if state.fight and not running:
        state, taken = _take_prisoners(context, orders.with_rolled_surrenders(state.fight))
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
    turn.keep_situations()
    turn.events += [*taken, arrived]
    change = turn.finish(state, turn.after(happening))
    _ = change.result.groups  # worked out now, since a fight that cannot be shown must not be stored
    return change


def _arrival(fight: Fight, group: Group) -> events.Arrival:
    source = None if group.character else group.monster.source
    return events.Arrival(
        group.name, len(group.combatants), group.side, source, fight.leading_number(group) is not None
    )
