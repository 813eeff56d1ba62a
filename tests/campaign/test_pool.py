"""Morale pools, and undo."""

from itertools import count

from conftest import pick
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)


def test_the_worked_example(morale):
    assert morale.one("pool add Graven --cha 12")["base"] == 1
    steps = ["damage Graven 1", "damage Graven 1", "restore Graven 3"]
    assert [morale.one(f"pool {step}")["current"] for step in steps] == [0, -1, 1]


def test_every_edge_of_the_tables(quick):
    names = (f"P{number}" for number in count())

    def base(flags):
        return quick.one(f"pool add {next(names)} {flags}")["base"]

    assert [base(f"--cha {cha}") for cha in (0, 6, 7, 14, 15, 20, 21, 26, 27, 99)] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    assert [base(f"--cha 6 --level {level}") for level in (1, 10, 11, 20, 21, 40)] == [0, 0, 1, 1, 2, 2]
    assert base("--cha 15 --halfling --bonus 2") == 5


def test_a_monsters_charisma(quick):
    assert pick(quick.one("pool add harpy"), "name", "base", "side") == ("Harpy", 2, "foes")
    assert pick(quick.one("pool add Old Red --monster unicorn"), "name", "base") == ("Old Red", 3)
    assert "--cha" in quick.fails("pool add thoul")
    assert "--cha" in quick.fails("pool add Graven")


def test_temporary_morale(quick):
    quick.ok("pool add G --cha 15")
    steps = [
        "temp G 3",
        "temp G 2",
        "damage G 1",
        "damage G 3",
        "temp G 1",
        "rest",
        "damage G 4",
        "rest G --restore 2",
        "rest --long",
    ]
    assert [pick(quick.one(f"pool {step}"), "current", "temporary") for step in steps] == [
        (2, 3), (2, 3), (2, 2), (1, 0), (1, 1), (1, 0), (-3, 0), (-1, 0), (2, 0),
    ]  # fmt: skip


def test_fear_and_the_check(quick):
    quick.ok("pool add G --cha 15")
    rows = [quick.one("pool fear G --kind terror --damage 1") for _ in range(4)]
    assert [row["terror"] for row in rows] == ["scared", "frightened", "frightened", "panicked"]
    assert [pick(row, "check_due", "damage_to_check") for row in rows] == [(False, 2), (False, 1), (True, 0), (True, 0)]
    assert [row["dread"] for row in rows] == ["shaken", "unnerved", "unnerved", "cowering"]
    assert "G is cowering" in quick.ok("pool fear G --kind dread").out


def test_the_check_is_bravery_and_the_tide_against_twenty(quick):
    quick.ok("pool add Imp --cha 8 --side foes")
    quick.ok("pool damage Imp 2")
    assert "No Bravery was given" in quick.ok("pool check --roll 20").out
    assert pick(quick.one("pool"), "check_due", "demoralized") == (False, False)
    assert pick(quick.one("pool check Imp --bravery 7 --roll 13"), "holds", "break_max", "target") == (True, 12, 20)
    quick.ok("pool add Ann --cha 21 --bravery 2")  # 3 against −1, so the Tide is 4
    assert pick(quick.one("pool check Imp --bravery 25 --roll 14"), "modifier", "holds") == (-20, False)
    assert pick(quick.one("pool check Ann --roll 1"), "score", "modifier", "holds") == (2, 20, True)
    assert [row["demoralized"] for row in quick.rows("pool")] == [True, False]
    assert not quick.one("pool restore Imp 1")["demoralized"]


def test_a_leader_checks_for_its_side_and_the_threat_can_pass(quick):
    for line in ("add Boss --cha 15 --side foes --bravery 9", "add 2 goblins", "add Ann --cha 15", "damage goblins 1"):
        quick.ok(f"pool {line}")
    assert pick(quick.one("pool check --leader Boss --roll 10"), "name", "holds", "break_max") == ("Boss", False, 10)
    assert [pick(row, "demoralized", "check_due") for row in quick.rows("pool")] == [
        (False, False), (True, False), (True, False), (False, False),
    ]  # fmt: skip
    assert [row["demoralized"] for row in quick.rows("pool calm foes")] == [False] * 3
    assert "not on the side" in quick.fails("pool check Ann --leader Boss", 2)


def test_whose_pools_are_meant(quick):
    for line in ("Old Tom --cha 15", "Tom --cha 15", "Aldo --cha 15", "Ald --cha 15", "2 goblins", "1 goblin"):
        quick.ok(f"pool add {line}")

    def names(line):
        return [row["name"] for row in quick.rows(f"pool {line}")]

    assert names("damage Old Tom 1") == ["Old Tom"]
    assert names("damage tom goblin2 1") == ["Tom", "Goblin 2"]
    assert names("damage goblins 1") == names("damage foes 1") == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert len(names("damage all 1")) == 7
    assert "Aldo" in names("remove Ald")
    assert "whole name" in quick.fails("pool remove Ald")


def test_the_tide(quick):
    quick.ok("pool add A --cha 12")
    assert "two sides" in quick.fails("pool tide")
    for line in ("add B --cha 15", "add C --cha 7 --side orcs", "temp C 4"):
        quick.ok(f"pool {line}")
    assert pick(quick.one("pool tide"), "leading", "tide") == ("orcs", 3)
    assert [row["name"] for row in quick.rows("pool remove C")] == ["A", "B"]


def test_bad_input_changes_nothing(quick, home):
    quick.fails("pool damage Zed 1")
    assert not home.exists()
    quick.ok("pool add G --cha 15")
    assert "already" in quick.fails("pool add g --cha 3")
    quick.fails("pool damage G -1", 2)
    quick.fails("pool rest --long --restore 1", 2)
    assert quick.one("pool")["total"] == 2


def test_invariants_and_undo(quick):
    files = count()
    amounts = st.integers(0, 4)

    class Pools(RuleBasedStateMachine):
        """Beside the campaign runs a model of the rules; `history` holds what `pool` showed."""

        @initialize(base=st.integers(0, 4))
        def start(self, base):
            self.flag = f"--campaign {next(files)}.db"
            quick.ok(f"pool add G --cha 0 --bonus {base} {self.flag}")
            self.base, self.current, self.temporary, self.history = base, base, 0, []

        def do(self, line):
            before = self.shown()
            quick.ok(f"pool {line} {self.flag}")
            if self.shown() != before:
                self.history.append(before)

        def shown(self):
            return quick.one(f"pool {self.flag}")

        @rule(n=amounts)
        def damage(self, n):
            self.do(f"damage G {n}")
            self.current, self.temporary = self.current - max(0, n - self.temporary), max(0, self.temporary - n)

        @rule(n=amounts)
        def restore(self, n):
            self.do(f"restore G {n}")
            self.current = min(self.base, self.current + n)

        @rule(n=amounts)
        def temp(self, n):
            self.do(f"temp G {n}")
            self.temporary = max(self.temporary, n)

        @rule(n=st.none() | amounts)
        def rest(self, n):
            self.do("rest --long" if n is None else f"rest --restore {n}")
            self.current, self.temporary = self.base if n is None else min(self.base, self.current + n), 0

        @precondition(lambda self: self.history)
        @rule()
        def undo(self):
            quick.ok(f"undo {self.flag}")
            earlier = self.history.pop()
            assert self.shown() == earlier
            self.current, self.temporary = pick(earlier, "current", "temporary")

        @invariant()
        def agrees_with_the_model(self):
            row = self.shown()
            assert pick(row, "base", "current", "temporary") == (self.base, self.current, self.temporary)
            assert row["current"] <= row["base"]
            assert row["total"] == row["current"] + row["temporary"] >= row["current"]

    run_state_machine_as_test(Pools, settings=settings(max_examples=15, stateful_step_count=20))
