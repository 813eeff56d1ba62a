"""What makes the odds of a large fight quick must not change them."""

from fractions import Fraction

import pytest

import morale_cli as morale
from morale_cli import Campaign
from morale_cli.fight import odds
from morale_cli.fight.forecast import Forecast
from morale_cli.fight.losses import Battlefield
from morale_cli.fight.model import Combatant, Fight, Group, StoredMonster
from morale_cli.fight.referee import Referee


def test_moments_that_differ_only_in_hit_points_are_not_merged():
    def moment(hp):
        ogre = Group(name="Ogre", side="foes", monster=StoredMonster("Ogre"), combatants=(Combatant(hp, 19),))
        return odds._Moment(Fight(ruleset="bx", groups=(ogre,)))

    assert moment(19).key() == moment(19).key() != moment(18).key()


def test_forty_who_check_alone():
    """Under B/X 39 goblins check at the first death, and 20 at half. Each holds 7 times in 12."""
    assert morale.odds("40 goblins each").p_break == 1 - Fraction(7, 12) ** (39 + 20)


@pytest.mark.parametrize("ruleset", ["bx", "d20", "training", "adnd2e", "chainmail", "5e-2024"])
@pytest.mark.parametrize("groups", ["3 orcs 2 wolves 2 goblins 1 ogre leader", "2 orcs 3 goblins each 1 ogre apart"])
def test_forgetting_how_each_was_lost_changes_no_chance(monkeypatch, ruleset, groups):
    def chances():
        return [one.p_break for one in morale.odds_each(groups, ruleset=ruleset)]

    merged = chances()
    monkeypatch.setattr(odds, "_with_losses_alike", lambda group: group)
    assert chances() == merged


def test_bands_that_share_their_work_have_their_own_odds():
    names = ["goblin", "orc", "wolf", "gnoll", "hobgoblin", "kobold", "bandit", "skeleton"]
    together = [one.to_dict() for one in morale.odds_each(names)]
    assert together == [morale.odds(name).to_dict() for name in names]


def test_five_mixed_groups_are_not_refused():
    found = list(morale.odds_each("12 goblins 10 orcs 8 hobgoblins 6 gnolls 4 bugbears", ruleset="adnd2e"))
    assert [0 < one.p_break < 1 for one in found] == [True] * 5


class Forgetful(dict):
    def __contains__(self, key):
        return False


@pytest.mark.parametrize("ruleset", ["bx", "training", "adnd2e", "5e"])
def test_what_is_worked_out_once_is_the_same_as_when_it_is_worked_out_each_time(monkeypatch, ruleset):
    fight = Campaign.open(ruleset=ruleset).fight
    fight.start("5 wolves 4 orcs leader 1 ogre apart vs 3 bandits each", later=True)
    fight.hit("orc ogre bandit", 2, later=True)
    fight.join("3 gnolls", later=True)
    remembered = [group.to_dict() for group in fight.status()]

    def forget(cls, *names):
        def begin(self, *arguments, as_usual=cls.__init__):
            as_usual(self, *arguments)
            for name in names:
                assert getattr(self, name) == {}
                setattr(self, name, Forgetful())

        monkeypatch.setattr(cls, "__init__", begin)

    forget(Referee, "_triggers")
    forget(Battlefield, "_circumstances")
    forget(Forecast, "_victims", "_rows", "_deepest")
    assert [group.to_dict() for group in fight.status()] == remembered
