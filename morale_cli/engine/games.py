"""Which game a monster's figures come from."""

from functools import lru_cache

from morale_cli.bestiary.model import Monster
from morale_cli.engine.scales import Score
from morale_cli.errors import MoraleError
from morale_cli.rules.model import Ruleset, Rulesets


def game_of(monster: Monster, rulesets: Rulesets) -> Ruleset | None:
    """Find the ruleset that a monster names as its system, or else the first whose formula claims it.

    A monster with a plain morale and no system is not claimed, since the games with formulas print no morale.
    """
    if monster.system:
        return _named_if_known(monster.system, rulesets)
    if isinstance(monster.fields.get("morale"), str) and monster.has("morale"):
        return None
    for ruleset, claims in _claims(rulesets):
        if claims[0] in monster.fields and all(map(monster.has, claims)):
            return ruleset
    return None


@lru_cache(maxsize=8)
def _claims(rulesets: Rulesets) -> list[tuple[Ruleset, list[str]]]:
    """List each set of fields that shows a game, with the bundled games first."""
    found = []
    for name in rulesets.all_names():
        ruleset = _named_if_known(name, rulesets)
        if ruleset and ruleset.morale:
            scale = ruleset.morale.score
            found += [(ruleset, fields) for fields in (scale.claims, *scale.styles) if fields]
    return found


def _named_if_known(system: str, rulesets: Rulesets) -> Ruleset | None:
    """An unknown or broken ruleset is an error only where a score depends on it, and scoring reports it there."""
    try:
        return rulesets.named(system)
    except MoraleError:
        return None


def stand_in_edition(monster: Monster, score: Score, ruleset: Ruleset, rulesets: Rulesets) -> str | None:
    """Give the title of the other game whose figures were put into this ruleset's formula, if any were."""
    if score.origin != "formula" or not monster.system:
        return None
    game = _named_if_known(monster.system, rulesets)
    if game is None or game.name.lower() in _names_of_the_game(ruleset, rulesets):
        return None
    return game.title


def _names_of_the_game(ruleset: Ruleset, rulesets: Rulesets) -> list[str]:
    """List a ruleset, and those that it extends as far as the first bundled one. House rules are the same game."""
    names = []
    for name in reversed(ruleset.scales):
        names.append(name)
        if name in rulesets.names():
            break
    return names
