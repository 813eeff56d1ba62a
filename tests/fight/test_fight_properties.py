"""Under every ruleset, `Next:` is kept, `undo` is exact, nobody vanishes, and the odds are the tracked fight's."""

from collections import defaultdict
from fractions import Fraction
from itertools import count

import pytest
from conftest import ROOT
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

import morale_cli as morale
from morale_cli import Answer, Campaign, MoraleError

RULESETS = sorted(path.stem for path in (ROOT / "rulesets").glob("*.yaml") if path.stem != "pool")
FIGHTS = [
    "1 ogre",
    "2 goblins",
    "3 goblins",
    "5 goblins 1 ogre leader",
    "4 orcs leader 2 wolves",
    "4 goblins king=goblin 1 ogre apart",
    "3 kobolds each 1 ogre leader",
    "3 bandits leader vs 2 orcs 1 skeleton",
    "5 wolves 1 orc",
]


class Dice:
    """A GM who notes each round of checks, and then lets the program roll."""

    def __init__(self):
        self.rounds = []

    def fight_checks(self, question):
        self.rounds.append(question)
        return Answer()


@pytest.mark.parametrize("ruleset", [*RULESETS, "pool"])
def test_next_is_a_promise_undo_is_exact_and_nobody_vanishes(ruleset):
    files = count()
    picks, seeds = st.integers(0, 99), st.integers(0, 9999)

    class Fight(RuleBasedStateMachine):
        @initialize(groups=st.sampled_from(FIGHTS), seed=seeds)
        def start(self, groups, seed):
            self.gm, self.history = Dice(), []
            self.campaign = Campaign.open(f"{next(files)}.db", ruleset=ruleset, ask=self.gm)
            self.fight = self.campaign.fight
            self.fight.start(groups, hp="roll", seed=seed)

        def shown(self):
            groups = [(group.group, group.to_dict()) for group in self.fight.status()]
            return groups, self.campaign.survivors.groups(), self.campaign.party.members()

        def living_foes(self):
            """The hit points of each foe that lives: in the fight, held prisoner, or at large."""
            fighting = [
                (one.hp, one.max_hp)
                for status in self.fight.status()
                for one in status.group.combatants
                if one.condition != "dead" and status.group.side != "party"
            ]
            held = [(one.character.hp, one.character.max_hp) for one in self.campaign.party.members()]
            at_large = [
                tuple(map(int, figures.split("/")))
                for group in self.campaign.survivors.groups()
                for figures in group.kept.group.hp.split(",")
            ]
            return sorted([*fighting, *held, *at_large])

        def creature(self, pick):
            alive = [
                f"{group.name}#{group.group.shown(number)}"
                for group in self.fight.status()
                for number, one in group.group.numbered()
                if one.condition != "dead"
            ]
            return [alive[pick % len(alive)]] if alive else ["all"]

        def do(self, act):
            """The report of an action, or None if it is refused, which must then change nothing."""
            before, undoable = self.shown(), len(self.campaign.log())
            self.gm.rounds.clear()
            try:
                report = act()
            except MoraleError:
                assert (self.shown(), len(self.campaign.log())) == (before, undoable)
                return None
            self.history.append(before)
            return report

        def harm(self, act):
            """One wound or one death. The checks that it calls at once are as `Next:` gave them."""
            promised = {group.name: {one.setup.chart.breaks_on for one in group.next} for group in self.fight.status()}
            report = self.do(act)
            first_round = [one for one in self.gm.rounds[:1] if not one.earlier]
            thresholds = [(one.name, one.setup) for question in first_round for one in question.pending]
            thresholds += [(check.name, check.working.setup) for check in report.checks[:1]] if report else []
            for name, setup in thresholds:
                assert setup.chart.breaks_on in promised[name.partition(" #")[0]]

        @rule(pick=picks, damage=st.integers(1, 20), seed=seeds)
        def wound(self, pick, damage, seed):
            self.harm(lambda: self.fight.hit(self.creature(pick), damage, seed=seed))

        @rule(pick=picks, seed=seeds)
        def kill(self, pick, seed):
            self.harm(lambda: self.fight.kill(self.creature(pick), seed=seed))

        @rule(
            pick=picks,
            seed=seeds,
            how=st.sampled_from(["down", "flee", "check", "break_", "surrender", "hold", "rally"]),
        )
        def something_else(self, pick, seed, how):
            self.do(lambda: getattr(self.fight, how)(self.creature(pick), seed=seed))

        @rule(pick=picks, amount=st.integers(0, 5), seed=seeds)
        def heal(self, pick, amount, seed):
            self.do(lambda: self.fight.heal(self.creature(pick), amount, seed=seed))

        @rule(seed=seeds)
        def overrule(self, seed):
            self.do(lambda: self.fight.hold("all", seed=seed))

        @rule(
            pick=picks, amount=st.integers(0, 12), how=st.sampled_from(["hp", "max", "cha", "temp", "remove", "leader"])
        )
        def correct(self, pick, amount, how):
            who, fight = self.creature(pick), self.fight
            acts = {
                "temp": lambda: fight.temp(who, amount),
                "remove": lambda: fight.remove(who),
                "leader": lambda: fight.leader(who),
            }
            report = self.do(acts.get(how, lambda: fight.set(who, **{how: amount})))
            assert not self.gm.rounds
            assert report is None or not report.checks

        @rule(pick=picks, damage=st.integers(1, 9), seed=seeds)
        def wound_and_wait(self, pick, damage, seed):
            self.do(lambda: self.fight.hit(self.creature(pick), damage, resist=True, later=True, seed=seed))
            assert not self.gm.rounds

        @precondition(lambda _: ruleset == "pool")
        @rule(pick=picks, seed=seeds)
        def injure(self, pick, seed):
            self.do(lambda: self.fight.injure(self.creature(pick), seed=seed))

        @rule(seed=seeds)
        def reinforce(self, seed):
            self.do(lambda: self.fight.join("2 gnolls", side="foes", seed=seed))

        @rule(seed=seeds, is_ended=st.booleans())
        def meet_again(self, seed, is_ended):
            """A fight ends, or is replaced, and its survivors come back to another."""
            before = self.living_foes()
            if is_ended:
                assert self.do(lambda: self.fight.end(place="the well"))
                assert self.living_foes() == before
            assert self.do(lambda: self.fight.start("1 kobold", hp=99, seed=seed))
            self.do(lambda: self.fight.join("survivors", seed=seed))
            assert self.living_foes() == sorted([*before, (99, 99)])

        @rule(seed=seeds)
        def question_and_release(self, seed):
            before = self.living_foes()
            self.do(lambda: self.campaign.prisoners.question("all", seed=seed, mod=0))
            assert self.living_foes() == before
            held = len(self.campaign.party.members())
            self.do(lambda: self.campaign.prisoners.release("all"))
            assert len(self.living_foes()) == len(before) - held

        @precondition(lambda self: self.history)
        @rule()
        def undo(self):
            entry = self.campaign.undo().entry
            # The log has the start and then one entry for each action, apart from those of `undo` itself.
            actions = [line.entry.id for line in self.campaign.log() if line.entry.command != "undo"][1:]
            if entry.id not in actions:
                assert self.fight.status() == []
                self.start("3 goblins", 1)
            else:
                assert self.shown() == self.history[actions.index(entry.id)]
                if not self.fight.status():
                    assert self.do(lambda: self.fight.start("3 goblins", seed=1))

    run_state_machine_as_test(Fight, settings=settings(max_examples=10, stateful_step_count=14))


class Chooser:
    """A GM whose dice fall in the bands that a script names, and in the first one once it runs out."""

    def __init__(self):
        self.begin([])

    def begin(self, script):
        self.script, self.taken, self.chance = script, [], Fraction(1)

    def fight_checks(self, question):
        rolls = []
        for pending in question.pending:
            chart = pending.setup.chart
            kinds = defaultdict(list)
            for band, chance in chart.odds.items():
                if chance:
                    kinds[chart.bands[band].holds, chart.bands[band].final].append(band)
            choice = self.script[len(self.taken)] if len(self.taken) < len(self.script) else 0
            bands = list(kinds.values())[choice]
            self.taken.append((choice, len(kinds)))
            self.chance *= sum(chart.odds[band] for band in bands)
            rolls.append(chart.totals(bands[0])[0])
        return Answer(rolls=tuple(rolls))


def lose(fight, wounds_count):
    """Deaths one by one in the order named, with the leader last. Give who broke.

    A lone creature is worn down first, and so is each creature where its own `wounds_count`.
    """
    broke = set()
    while True:
        groups = fight.status()
        broke |= {group.name for group in groups if group.state == "broken"}
        fighting = [
            (number == group.leader, place, f"{group.name}#{number}", one.hp)
            for place, group in enumerate(groups)
            for number, one in group.group.numbered()
            if group.group.is_fighting(one)
        ]
        if not fighting:
            return broke
        *_, target, hp = min(fighting)
        if (len(groups) == 1 == groups[0].count and hp) or (wounds_count and hp > 1):
            fight.hit([target], 1)
        else:
            fight.kill([target])


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("groups", ["1 goblin", "5 goblins", "3 orcs 1 ogre leader"])
def test_the_odds_are_those_of_the_tracked_fight_over_all_its_rolls(ruleset, groups):
    gm, chances, script = Chooser(), defaultdict(Fraction), []
    fight = Campaign.open("c.db", ruleset=ruleset, ask=gm).fight
    while script is not None:
        gm.begin(script)
        fight.start(groups, hp=5)
        for name in lose(fight, wounds_count=ruleset.startswith("5e")):
            chances[name] += gm.chance
        # The next script changes the last choice that has another way to go.
        open_choices = [place for place, (choice, ways) in enumerate(gm.taken) if choice + 1 < ways]
        last = open_choices[-1] if open_choices else None
        script = None if last is None else [*(choice for choice, _ in gm.taken[:last]), gm.taken[last][0] + 1]
    odds = {one.name: one.p_break for one in morale.odds_each(groups, hp=5, ruleset=ruleset)}
    assert odds == {name: chances[name] for name in odds}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_monster_with_no_count_is_a_band_of_twelve(ruleset):
    assert morale.odds("goblin", ruleset=ruleset).p_break == morale.odds("12 goblins", ruleset=ruleset).p_break
    assert morale.odds("ogre", lone=True, ruleset=ruleset).p_break == morale.odds("1 ogre", ruleset=ruleset).p_break
