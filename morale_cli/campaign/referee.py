"""When the groups of a fight must check, in what situations, and what comes of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.campaign.blows import is_fighting, monster_of
from morale_cli.campaign.model import Fight, Group, key, with_changed
from morale_cli.dice import Roller
from morale_cli.engine import checks, rolls, scales, scoring, situations, triggers
from morale_cli.engine.checks import THE_SCORE, Subject
from morale_cli.engine.rolls import Result, Setup
from morale_cli.engine.situations import Addend, Choice, Choices
from morale_cli.engine.triggers import Losses, Triggers
from morale_cli.errors import MoraleError
from morale_cli.rules.model import Ruleset, Rulesets, Situation

Ask = Callable[[list[Subject]], tuple[Choices, tuple[Addend, ...]]]
"""The GM's situations and modifier for these checks. It is called only when one is due."""


class Outlook(Struct, frozen=True):
    """A group as it stands, and its next check if things go on badly."""

    group: Group
    who: Subject
    ruleset: Ruleset
    state: str
    trigger: str | None = None
    distance: str = ""
    setup: Setup | None = None


def losses(fight: Fight, side: str) -> Losses:
    size = hp = out = dead = hp_lost = 0
    leader: Literal["none", "standing", "down", "killed"] = "none"
    enemy_losses = False
    for group in fight.groups:
        conditions = [
            "fled" if group.broken and creature.condition == "standing" else creature.condition
            for creature in group.creatures
        ]
        gone = len(conditions) - conditions.count("standing")
        if key(group.side) != key(side):
            enemy_losses |= gone > 0
            continue
        size, out, dead = size + len(conditions), out + gone, dead + conditions.count("dead")
        for creature, condition in zip(group.creatures, conditions, strict=True):
            hp += creature.most
            hp_lost += creature.most - (creature.hp if condition == "standing" else 0)
        if group.leads:
            leader = "standing" if conditions[0] == "standing" else "down" if conditions[0] == "down" else "killed"
    return Losses(size, hp, out, dead, hp_lost, leader, enemy_losses)


class Referee:
    """Applies one ruleset to a fight."""

    def __init__(self, ruleset: Ruleset, rulesets: Rulesets) -> None:
        self.ruleset = ruleset
        self.check = scales.morale_of(ruleset)
        self._rulesets = rulesets

    def subject(self, group: Group) -> Subject:
        monster = monster_of(group)
        if group.score is not None:
            return Subject(monster, scoring.given_score(group.score, self.ruleset))
        return Subject(monster, scoring.score_of(monster, self.ruleset, self._rulesets))

    def knows(self, group: Group, choice: Choice) -> bool:
        """Whether a situation is the ruleset's, or this monster's own."""
        return choice.id in checks.known_situations(self.check, [self.subject(group).score])

    def to_offer(self, fight: Fight, due: Iterable[Subject]) -> Mapping[str, Situation]:
        """The situations to ask the GM about: not those that the fight knows by itself."""
        tracked = {id for id, trigger in self.check.triggers.items() if trigger.event != "called"}
        tracked |= {id for id, situation in self.check.situations.items() if situation.implied_by}
        lasting = [set(group.lasting) for group in fight.groups if is_fighting(group)]
        tracked |= set.intersection(*lasting) if lasting else set()
        known = checks.known_situations(self.check, (who.score for who in due))
        return {id: situation for id, situation in known.items() if id not in tracked}

    def checks_on_arrival(self, groups: Sequence[Group]) -> bool:
        return bool(self._due(Fight(""), Fight("", tuple(groups))))

    def arrive(self, fight: Fight, group: Group, lasting: Choices) -> Group:
        """A group as it joins. It does not check for what its side lost before it came."""
        own = [choice for choice in lasting if choice.id not in situations.offered(self.check)]
        kept = [*(c for c in own if self.knows(group, c)), *situations.merge(self.check, lasting)]
        lost = losses(fight, group.side)
        concerning = self._triggers(group, lone=False)
        past = triggers.met(concerning, lost) if lost.size else []
        fired = tuple(id for id in past if concerning[id].event != "start")
        return replace(group, lasting={choice.id: choice.n for choice in kept}, fired=fired)

    def call_checks(self, before: Fight, fight: Fight, ask: Ask, roller: Roller) -> tuple[Fight, list[Result]]:
        """Every check that an event makes due. A break is an event in turn, for the allies."""
        results: list[Result] = []
        while due := self._due(before, fight):
            before = fight
            chosen, extra = ask([self.subject(group) for group, _, _ in due])
            for group, firing, following in due:
                setup = self._set_up(before, group, following + chosen, extra)
                group = replace(group, fired=tuple(dict.fromkeys((*group.fired, *firing))))
                if not setup.exempt:
                    result = rolls.make_roll(group.name, self.ruleset, setup, roller, monster_of(group))
                    results.append(replace(result, triggers=tuple(firing)))
                    group = self._after(group, result)
                fight = replace(fight, groups=with_changed(fight.groups, group))
        return fight, results

    def outlook(self, fight: Fight, group: Group) -> Outlook:
        who = self.subject(group)
        now = self._set_up(fight, group, (), ())
        state = self._state(group, now)
        lost = losses(fight, group.side)
        concerning = self._triggers(group, lone=lost.size == 1)
        ahead = triggers.upcoming(concerning, lost, group.fired, group.lasting)
        if state != "fighting" or not (coming := next(ahead, None)):
            return Outlook(group, who, self.ruleset, state)
        then, met, firing = coming
        led = fight if then.leader == lost.leader else Fight(fight.ruleset)
        setup = self._set_up(led, group, triggers.following(self.check, met, firing), ())
        distance = ""
        if then.out > lost.out:
            distance = f"{then.out - lost.out} more"
        elif then.hp_lost > lost.hp_lost + 1 and group.has_hp:
            distance = f"{then.hp_lost - lost.hp_lost} hp more"
        return Outlook(group, who, self.ruleset, state, firing[-1], distance, setup)

    def _state(self, group: Group, now: Setup) -> str:
        if not is_fighting(group):
            return "broken" if group.broken else "out"
        return now.exempt or ("steadfast" if group.steadfast else "fighting")

    def _triggers(self, group: Group, lone: bool) -> Triggers:
        who = self.subject(group)
        concerning = triggers.applying(self.check, who.monster, who.score.rank, lone)
        called = {id: t for id, t in self.check.triggers.items() if id in group.lasting}
        return {**concerning, **called}

    def _due(self, before: Fight, fight: Fight) -> list[tuple[Group, list[str], Choices]]:
        due = []
        sides = {side: losses(fight, side) for side in {group.side for group in fight.groups}}
        for group in fight.groups:
            if not is_fighting(group) or group.steadfast:
                continue
            lost = sides[group.side]
            lost = replace(lost, fresh_death=lost.dead > losses(before, group.side).dead)
            concerning = self._triggers(group, lone=lost.size == 1)
            now = triggers.met(concerning, lost, group.lasting)
            if not (firing := triggers.due(concerning, now, group.fired)):
                continue
            if not self._set_up(fight, group, (), ()).exempt:
                due.append((group, firing, triggers.following(self.check, now, firing)))
        return due

    def _set_up(self, fight: Fight, group: Group, choices: Choices, extra: tuple[Addend, ...]) -> Setup:
        lasting = tuple(
            Choice(id, n)
            for id, n in group.lasting.items()
            if id in self.check.situations or id not in self.check.triggers
        )
        choices = (*lasting, *choices)
        named = {choice.id for choice in choices}
        lent = tuple(choice for choice in self._from_leader(fight, group) if choice.id not in named)
        return checks.set_up(self.check, self.subject(group), lent + choices, extra)

    def _from_leader(self, fight: Fight, group: Group) -> Sequence[Choice]:
        """The figures that a standing leader lends to the others of its side."""
        leader = next((g for g in fight.groups if g.leads and g.side == group.side), group)
        if leader.name == group.name or leader.broken or leader.creatures[0].condition != "standing":
            return ()
        lent = []
        for id, situation in self.check.situations.items():
            if situation.from_leader and (field := situation.stands_in):
                who = self.subject(leader)
                try:
                    figure = who.score.value if field == THE_SCORE else who.monster.value(field)
                except MoraleError:
                    continue
                if isinstance(figure, int):
                    lent.append(Choice(id, figure))
        return lent

    def _after(self, group: Group, result: Result) -> Group:
        if not result.band.holds:
            return replace(group, broken=True)
        passes = group.passes + 1
        return replace(group, passes=passes, steadfast=result.band.final or passes == self.check.passes)


def switch(fight: Fight, groups: Sequence[Group], choice: Choice) -> tuple[Fight, bool]:
    """Switch a lasting situation on for these groups, or off if all of them have it so."""
    on = not all(choice.id in g.lasting and choice.n in (None, g.lasting[choice.id]) for g in groups)
    changed = []
    for group in groups:
        others = {id: n for id, n in group.lasting.items() if id != choice.id}
        changed.append(replace(group, lasting={**others, choice.id: choice.n} if on else others))
    return replace(fight, groups=with_changed(fight.groups, *changed)), on
