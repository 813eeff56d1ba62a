"""The GM's word in a fight: who holds, breaks or surrenders, and which situations are on."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from morale_cli.engine import situations
from morale_cli.engine.situations import Choice, Choices
from morale_cli.errors import MoraleError, either
from morale_cli.fight import events, leaders
from morale_cli.fight.casualties import Happening
from morale_cli.fight.events import FightEvent
from morale_cli.fight.losses import Battlefield, with_recoveries_counted
from morale_cli.fight.model import Combatant, Fight, Group, Member, MoraleState, State
from morale_cli.fight.referee import Referee
from morale_cli.fight.targeting import Chosen, FightNames, Reach
from morale_cli.grammar.requests import Target


def members(chosen: Chosen) -> Iterator[Member]:
    """The whole group, or each creature that was singled out or that checks alone."""
    group = chosen.group
    if len(group.combatants) == 1 or (chosen.is_whole and not group.each):
        yield Member(group.name)
    else:
        yield from (Member(group.name, number) for number in sorted(chosen.numbers))


def rule(referee: Referee, fight: Fight, targets: Sequence[Target], state: State) -> Happening:
    """Put groups or creatures in a state, with no roll."""

    def precedence(group: Group, combatant: Combatant) -> int | None:
        if not combatant.is_present:
            return None
        is_asleep = combatant.condition == "down"
        if group.morale_of(combatant).state != state:
            return 1 if is_asleep else 0
        return 3 if is_asleep else 2

    if not targets and state == "fighting":
        targets = _who_gave_up(fight)
    happened = []
    returning: list[Member] = []
    for chosen in FightNames(fight).choose(targets, Reach(precedence=precedence, means_whole_group=True)):
        group = chosen.group
        is_whole = chosen.is_whole or len(group.combatants) == 1
        for number in [None] if is_whole else chosen.numbers:
            group = group.with_morale(number, lambda morale: with_state(morale, state))
        if state == "fighting":
            returning += members(chosen)
        fight = fight.with_groups(group)
        happened.append(events.Ruled(group.name, () if is_whole else group.all_shown(chosen.numbers), state))
    return Happening(with_returned(referee, fight, returning), happened)


def _who_gave_up(fight: Fight) -> list[Target]:
    """A bare `hold` overrules the dice, so it means the group that has stopped fighting, if there is one."""
    names = [
        group.name
        for group in fight.groups
        if any(one.is_present and group.morale_of(one).state != "fighting" for one in group.combatants)
    ]
    if len(names) > 1:
        raise MoraleError(f"say which group: {either([*names, 'all'])}")
    return [Target(name) for name in names]


def with_state(morale: MoraleState, state: State) -> MoraleState:
    return replace(morale, state=state, broke_at=(), removed=False, gave_up=False, waiting=None)


def with_rolled_surrenders(fight: Fight) -> Fight:
    """At the end of a fight, those whom the dice told to surrender have done so."""

    def surrender(morale: MoraleState) -> MoraleState:
        return with_state(morale, "surrendered") if morale.gave_up else morale

    return fight.with_groups(*(group.with_morale(None, surrender) for group in fight.groups))


def with_returned(referee: Referee, fight: Fight, returning: Sequence[Member]) -> Fight:
    """Those who come back to the fight do not check for what their side lost in the meantime."""
    fight = with_recoveries_counted(fight)
    field = Battlefield(fight)
    for member in returning:
        group = referee.caught_up(field, fight.group(member.group), member.number)
        if member.number is not None and not group.each:  # it goes on to check with its band
            group = referee.caught_up(field, group)
        fight = fight.with_groups(group)
    return fight


def call_events(referee: Referee, fight: Fight, groups: Sequence[Group], choices: Choices) -> Happening:
    """Call each trigger that is a moment, and switch each other situation on, or off if it is on."""
    happened: list[FightEvent] = []
    called: dict[str, tuple[str, ...]] = {}
    for choice in choices:
        concerned = [fight.group(one.name) for one in groups if choice.id in referee.known_situations([one])]
        names = tuple(group.name for group in concerned)
        if situations.is_moment(referee.check, choice.id):
            fires = True
            happened.append(events.Called(situations.describe(referee.check, choice.id) or choice.id, names))
        else:
            fight, fires = _switch(referee, fight, concerned, choice)
            happened.append(events.Switched(str(choice), names, on=fires))
        if fires and choice.id in referee.check.triggers:
            called |= {name: (*called.get(name, ()), choice.id) for name in names}
    return Happening(fight, happened, called, referee.moments_among(choices, has_check=bool(called)))


def _switch(referee: Referee, fight: Fight, groups: Sequence[Group], choice: Choice) -> tuple[Fight, bool]:
    """Switch a lasting situation on for these groups, or off if all of them have it so."""
    field = Battlefield(fight)
    goes_on = not all(_is_on(referee, field, group, choice) for group in groups)
    for group in groups:
        kept = {id: n for id, n in group.situations.items() if id != choice.id}
        if goes_on:
            _require_switchable(referee, field, group, choice.id)
            own = {other.id for other in referee.subject(group).score.alternates}
            if choice.id in own:  # a monster has one score at a time
                kept = {id: n for id, n in kept.items() if id not in own}
            kept[choice.id] = choice.n
        switched = replace(group, situations=kept)
        fight = fight.with_groups(switched)
        if goes_on:
            _require_compatible(referee, field, switched)
    return fight, goes_on


def _is_on(referee: Referee, field: Battlefield, group: Group, choice: Choice) -> bool:
    if choice.id not in group.situations or choice.n not in (None, group.situations[choice.id]):
        return False
    return not leaders.has_ended(referee.check, field.fight, group, field.circumstances(group), choice.id)


def _require_compatible(referee: Referee, field: Battlefield, group: Group) -> None:
    """Set up a check, which refuses situations that cannot be on together, before they are stored."""
    unit = referee.unit(field.fight, group)
    referee.set_up(field.fight, referee.present_check(unit, field.circumstances(group)))


def _require_switchable(referee: Referee, field: Battlefield, group: Group, id: str) -> None:
    now = field.circumstances(group)
    if Choice(id) in referee.by_numbers(group, now):
        raise MoraleError(f"{id} is on for {group.name} by itself, for as long as half of them fight")
    if leaders.is_present(field.fight, group, now, id):
        raise MoraleError(f"{id} is on for {group.name} by itself, for as long as that creature stands")
    if leaders.has_ended(referee.check, field.fight, group, now, id):
        raise MoraleError(f"{id} ended for {group.name} when its leader went out; a new leader can join")
