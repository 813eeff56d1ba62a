"""Whatever is typed, in any order: a refusal changes nothing, `undo` is exact, and nobody is lost."""

from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from morale_cli import Campaign, MoraleError, hire_each
from morale_cli.api.calls import context_of

SEEDS = st.integers(0, 9999)
TALK = ["", "", "3 orcs", "kobolds Wren", "2 wolves 1 ogre", "bribe", "threat", "zombies", "orcs faction Redfang"]


def test_a_campaign_remembers_exactly():
    files = count()

    class Evenings(RuleBasedStateMachine):
        @initialize(ruleset=st.sampled_from(["bx", "d20", "acks", "dying-sun", "5e-2024", "adnd2e"]))
        def begin(self, ruleset):
            self.settings = {"campaign": f"{next(files)}.db", "default_ruleset": ruleset}
            self.campaign, self.history = Campaign.open(**self.settings), []
            self.do(lambda: self.campaign.party.add("Wren", cha=13))

        def state(self):
            return context_of(**self.settings).state

        def do(self, act):
            """Give the result of a command, or None if it is refused."""
            before, entries = self.state(), len(self.campaign.log())
            try:
                result = act()
            except MoraleError:
                assert (self.state(), len(self.campaign.log())) == (before, entries)
                return None
            self.history.append((self.campaign.log()[-1].entry.id, before, self.state()))
            self.campaign.recap()
            return result

        @rule(words=st.sampled_from(TALK), seed=SEEDS)
        def parley(self, words, seed):
            self.do(lambda: self.campaign.parley_each(words, seed=seed))

        @rule(level=st.integers(1, 9), seed=SEEDS)
        def wander_and_fight(self, level, seed):
            met = self.do(lambda: self.campaign.wander(level, seed=seed))
            if report := self.do(lambda: self.campaign.fight.start(seed=seed)):
                assert sum(group.count for group in report.groups) == met.count
                assert not self.state().met

        @rule(by=st.integers(-2, 2))
        def faction(self, by):
            self.do(lambda: self.campaign.factions.adjust("Redfang", by, reason="a deed"))

        @rule(seed=SEEDS)
        def hire(self, seed):
            self.do(lambda: hire_each("2 porters for Wren in Ur", wage=1, hp=4, seed=seed, **self.settings))

        @rule(command=st.sampled_from(["shares", "wages"]), amount=st.integers(0, 999))
        def pay(self, command, amount):
            self.do(lambda: getattr(self.campaign.retainers, command)(amount))

        @rule(by=st.integers(-1, 1))
        def adjust(self, by):
            self.do(lambda: self.campaign.retainers.adjust("all", by))

        @rule(who=st.sampled_from(["", "survivors", "4 goblins"]), seed=SEEDS)
        def start(self, who, seed):
            self.do(lambda: self.campaign.fight.start(who, seed=seed))

        @precondition(lambda self: self.state().fight)
        @rule(how=st.sampled_from(["kill", "down", "flee", "surrender", "break_"]), pick=st.integers(0, 99), seed=SEEDS)
        def harm(self, how, pick, seed):
            names = [f"{group.name}#{n}" for group in self.state().fight.groups for n, _ in group.numbered()]
            self.do(lambda: getattr(self.campaign.fight, how)([names[pick % len(names)]], seed=seed))

        @precondition(lambda self: self.state().fight)
        @rule()
        def end(self):
            def kept():
                state = self.state()
                prisoners = sum(one.role == "prisoner" for one in state.characters)
                return prisoners + sum(int(one.group.count) for one in state.survivors)

            living = sum(one.condition != "dead" for group in self.state().fight.groups for one in group.combatants)
            before = kept()
            assert self.do(self.campaign.fight.end)
            assert kept() == before + living

        @precondition(lambda self: self.history)
        @rule()
        def undo_and_redo(self):
            now, undone = self.state(), self.campaign.undo().entry.id
            while self.history[-1][0] != undone:  # an offer that was refused left nothing to take back
                _, before, after = self.history.pop()
                assert before == after
            assert self.state() == self.history[-1][1]
            self.campaign.redo()
            assert self.state() == now
            if len(self.history) > 1:
                self.campaign.undo()
                self.history.pop()

    run_state_machine_as_test(Evenings, settings=settings(max_examples=12, stateful_step_count=20))
