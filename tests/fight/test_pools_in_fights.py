"""A fight under rules that keep pools. A goblin's Charisma of 6 gives it 0, and a harpy's 17 gives it 2."""

from conftest import pick

from morale_cli import Answer, Campaign


def play(quick, *lines):
    return [quick.rows(line) for line in lines][-1]


def morale(quick):
    return {row["name"]: row["total"] for row in quick.rows("pool")}


def test_pool_commands_take_a_fight_s_targets(quick):
    play(quick, "start 4 goblins 1 harpy -r pool", "pool temp goblin#2-3 2", "pool damage harpy 1", "kill goblin#4")
    assert morale(quick) == {"Goblin #1": 0, "Goblin #2": 2, "Goblin #3": 2, "Harpy": 1}
    play(quick, "pool damage goblins 1 later", "pool restore 1 goblin 5", "pool rest harpy long")
    assert morale(quick) == {"Goblin #1": 0, "Goblin #2": 1, "Goblin #3": 1, "Harpy": 2}
    assert play(quick, "end", "pool") == []


def test_the_dead_leave_the_tide(quick):
    play(quick, "party add Ada cha 12", "start 2 goblins 1 harpy vs Ada -r pool")
    assert pick(quick.one("tide"), "leading", "tide") == ("foes", 1)
    assert pick(quick.one("injure goblin#1 roll 15"), "modifier", "holds") == (5, True)
    assert "The Tide is with party" in quick.ok("kill harpy").out
    assert [row["tide"] for row in quick.rows("fight")] == [-1, None, 1]
    assert pick(quick.one("injure goblin#2 roll 20"), "modifier", "holds") == (-10, False)
    assert "1 demoralized" in quick.ok("fight").out
    assert quick.one("why")["modifier"] == -10


def test_a_due_check_is_asked_and_may_wait(quick):
    class Gm:
        answers = [Answer(later=True), Answer(rolls=(17,))]

        def fight_checks(self, question):
            assert [one.name for one in question.pending] == ["Goblin #2"]
            return self.answers.pop(0)

    fight = Campaign.open(ruleset="pool", ask=Gm()).fight
    fight.start("2 goblins", bravery=3)
    assert not fight.injure("goblin#2").checks
    assert quick.one("fight")["check_due"]
    assert [check.holds for check in fight.check().checks] == [True]
    assert not quick.one("fight")["check_due"]


def test_a_pool_comes_from_a_charisma_or_is_given(quick):
    assert "needs a Charisma" in quick.fails("start 'Bog imp: HD 1, ML 7' -r pool")
    play(quick, "start 1 goblin cha 21 2 cultists morale 2 -r pool", "set cultist#1 morale -1")
    assert list(morale(quick).values()) == [3, -1, 2]
    assert not any(row["check_due"] for row in quick.rows("pool"))


def test_pools_for_the_party_and_for_several_names(quick):
    play(quick, "party add Ada cha 16", "party add Bryn cha 8", "retainer add Pip loyalty 7")
    assert "Pip" in quick.ok("pool add party").err
    assert morale(quick) == {"Ada": 2, "Bryn": 1}
    play(quick, "undo", "pool add Ada Bryn 2 goblins")
    assert morale(quick) == {"Ada": 2, "Bryn": 1, "Goblin 1": 0, "Goblin 2": 0}
