"""Who makes no roll: those on a roll's own list, the fearless and the mindless."""

from morale_cli.bestiary.model import Monster
from morale_cli.engine.conditions import matches
from morale_cli.engine.situations import Choices
from morale_cli.rules.model import Exemption, Morale, Roll, Ruleset, When

FEARLESS = "it is fearless"
MINDLESS = "it is mindless"

_IS_FEARLESS: When = {"fearless": ["true"]}
_HAS_NO_INTELLIGENCE: When = {"int": ["0"]}
_HAS_AN_ANIMALS_MIND: When = {"int": ["0", "1", "2"]}
_IS_AN_ANIMAL: When = {"type": ["animal", "beast", "vermin", "ooze"]}


def exemption(rule: Roll, monster: Monster | None, choices: Choices = ()) -> str | None:
    """Say why this monster makes no such roll, if it makes none."""
    if not rule.exempt:
        return None
    chosen = {choice.id for choice in choices}
    for case in rule.exempt.values():
        if _applies_during(case, chosen) and matches(case.when, monster):
            return case.text
    return None


def exemption_for_good(check: Morale, monster: Monster, mindless: bool) -> str | None:
    """Say why this monster never makes this check, whatever its score and its situation."""
    for case in check.exempt.values():
        if not is_for_now(case) and matches(case.when, monster, mindless=mindless):
            return case.text
    return None


def exemption_for_now(check: Morale, monster: Monster | None, rank: str | None, choices: Choices) -> str | None:
    """Say why this monster makes no check with this rank and in these situations."""
    chosen = {choice.id for choice in choices}
    for case in check.exempt.values():
        if is_for_now(case) and _applies_during(case, chosen) and matches(case.when, monster, rank):
            return case.text
    return None


def is_for_now(case: Exemption) -> bool:
    """Tell whether an exemption depends on a rank or a situation."""
    return bool(case.during or case.unless) or "rank" in case.when


def _applies_during(case: Exemption, chosen: set[str]) -> bool:
    if case.during and chosen.isdisjoint(case.during):
        return False
    return chosen.isdisjoint(case.unless)


def is_fearless(monster: Monster) -> bool:
    return "fearless" in monster.fields and matches(_IS_FEARLESS, monster)


def is_mindless(monster: Monster, game: Ruleset | None) -> bool:
    """Tell whether a monster has no Intelligence, or counts as mindless in its own game."""
    if "int" in monster.fields and matches(_HAS_NO_INTELLIGENCE, monster):
        return True
    if game and game.morale:
        for case in game.morale.mindless.values():
            if matches(case.when, monster):
                return True
    return False


def can_reason(monster: Monster | None) -> bool:
    """Tell whether a creature has more than an animal's mind. One whose mind is not known has."""
    return not (matches(_HAS_AN_ANIMALS_MIND, monster) or matches(_IS_AN_ANIMAL, monster))


def own_list_decides(check: Morale, monster: Monster, game: Ruleset | None) -> bool:
    """Tell whether this check's own list is all that can excuse this monster."""
    own_list = check.own_list
    if own_list is None:
        return False
    if own_list.games and not (game and set(game.scales).intersection(own_list.games)):
        return False
    return all(map(monster.has, own_list.has))
