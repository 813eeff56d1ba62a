"""Any monster's score under any ruleset.

The order is: the ruleset's own list of those who never check; the monster's own score; the rank of its kind; never
checking or never fighting in its own game; the ruleset's formula; and last, conversion. A kind that has a rank is
not on that list.
"""

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.morale_text import NEVER_CHECKS, NEVER_FIGHTS
from morale_cli.engine import doubts, exemptions, formula, kinds, scales
from morale_cli.engine.conversion import convert
from morale_cli.engine.games import game_of
from morale_cli.engine.scales import Score, morale_of
from morale_cli.engine.stated_scores import source_ruleset, stated_score
from morale_cli.errors import MoraleError
from morale_cli.rules.model import DEFAULT_RULESET, Morale, Ruleset, Rulesets


class _Foreign(Struct, frozen=True):
    """A score that a monster states for another ruleset."""

    score: Score
    ruleset: Ruleset


class _Morales(Struct):
    """What a monster states: a morale for the ruleset in question, or one for another, or why neither can be read."""

    own_text: str | None = None
    foreign: _Foreign | None = None
    error: MoraleError | None = None


def score_of(monster: Monster, ruleset: Ruleset, rulesets: Rulesets, in_use: Ruleset | None = None) -> Score:
    """Give a monster's score, or an error that says what it lacks.

    A morale that names no ruleset is read as it would be under `in_use`, which is `ruleset` unless given.
    """
    check = morale_of(ruleset)
    game = game_of(monster, rulesets)
    mindless = exemptions.is_mindless(monster, game)
    ranked = kinds.rank_of_its_kind(check.score, monster, mindless)
    if not ranked and (reason := exemptions.exemption_for_good(check, monster, mindless)):
        return _never_checks(reason)
    excused = None
    if mindless or game or exemptions.is_fearless(monster):
        excused = _excused_elsewhere(monster, game, ruleset, mindless)
    if excused and exemptions.own_list_decides(check, monster, game):
        excused = None
    morales = _morales_of(monster, ruleset, in_use or ruleset, rulesets)
    if morales.own_text is not None:
        if excused and exemptions.is_fearless(monster) and not monster.has_scores_by_ruleset():
            return excused
        return stated_score(monster, morales.own_text, ruleset)
    if ranked:
        return ranked
    foreign = morales.foreign
    if foreign and _carries_over(foreign.score, check, monster, game):
        return converted(foreign.score, foreign.ruleset, ruleset)
    if not excused and not foreign:
        doubts.refuse_doubtful(monster, check, game)
    if score := excused or _by_formula(monster, ruleset, game):
        return score
    if foreign:
        return converted(foreign.score, foreign.ruleset, ruleset)
    if morales.error:
        raise morales.error
    return _by_another_formula(monster, ruleset, game, rulesets)


def _morales_of(monster: Monster, ruleset: Ruleset, in_use: Ruleset, rulesets: Rulesets) -> _Morales:
    """Find the monster's morale for this ruleset, or else the first for another ruleset that can be read."""
    morales = _Morales()
    stated = monster.scores()
    if len(stated) > 1:  # a house rule's own score comes before that of the ruleset that it extends
        order = {name: -place for place, name in enumerate(ruleset.scales, 1)}
        stated.sort(key=lambda system_and_text: order.get(system_and_text[0] or "", 0))
    for system, text in stated:
        try:
            source = _source_of(monster, system, text, ruleset if system in ruleset.scales else in_use, rulesets)
            if source.name.lower() in ruleset.scales:
                return _Morales(own_text=text)
            if morales.foreign is None:
                morales.foreign = _Foreign(stated_score(monster, text, source), source)
        except MoraleError as error:
            morales.error = morales.error or error
    return morales


def _source_of(monster: Monster, system: str | None, text: str, in_use: Ruleset, rulesets: Rulesets) -> Ruleset:
    """Find whose scale one of a monster's morales is on."""
    try:
        source = source_ruleset(system, text, in_use, rulesets)
    except MoraleError as error:
        raise monster.error("morale", str(error)) from None
    if not system or not source.morale or source.morale.score.plain_numbers != "foreign":
        return source
    if monster.has_scores_by_ruleset() or formula.missing(source.morale.score, monster):
        return source
    # This game prints no morale, so one that stands beside the game's own figure is from an old-school book.
    return rulesets.named(DEFAULT_RULESET)


def _carries_over(foreign: Score, check: Morale, monster: Monster, game: Ruleset | None) -> bool:
    """Tell whether another ruleset's score makes no roll, and so outranks this ruleset's formula."""
    if foreign.fixed == NEVER_CHECKS:
        return not exemptions.own_list_decides(check, monster, game)
    return foreign.fixed == NEVER_FIGHTS


def _excused_elsewhere(monster: Monster, game: Ruleset | None, ruleset: Ruleset, mindless: bool) -> Score | None:
    """Give a score that never checks, if the monster makes no check in its own game, or is fearless or mindless."""
    if game and game.morale and game.morale.exempt:
        reason = exemptions.exemption_for_good(game.morale, monster, mindless)
        if reason and game.name.lower() not in ruleset.scales:
            return converted(_never_checks(reason), game, ruleset)
    if exemptions.is_fearless(monster):
        return _never_checks(exemptions.FEARLESS)
    if mindless:
        return _never_checks(exemptions.MINDLESS)
    return None


def _never_checks(reason: str) -> Score:
    return Score(None, NEVER_CHECKS, origin="exemption", basis=reason)


def _by_formula(monster: Monster, ruleset: Ruleset, game: Ruleset | None) -> Score | None:
    return formula.score_by_formula(morale_of(ruleset).score, monster, game.scales if game else ())


def _by_another_formula(monster: Monster, ruleset: Ruleset, game: Ruleset | None, rulesets: Rulesets) -> Score:
    """Convert the score that the monster's own game works out for it. No other game's formula is tried."""
    if monster.system and game is None:
        try:
            rulesets.named(monster.system)
        except MoraleError as error:
            raise monster.error("system", str(error)) from None
    if game and game.morale and (score := _by_formula(monster, game, game)):
        return converted(score, game, ruleset)
    advice = "give it a morale"
    lacking_in_its_game = formula.missing(game.morale.score, monster) if game and game.morale else []
    if needed := lacking_in_its_game or formula.missing(morale_of(ruleset).score, monster):
        advice += f", or its {' and '.join(needed)}"
    raise monster.error("morale", f"it has no score; {advice}, or use `score=`")


def converted(score: Score, source: Ruleset, target: Ruleset) -> Score:
    """Convert a score together with its conditional scores, and say where it came from."""
    source_check = morale_of(source)
    target_check = morale_of(target)
    alternates = []
    for alternate in score.alternates:
        if isinstance(alternate.score, Score):
            alternates.append(replace(alternate, score=convert(alternate.score, source_check, target_check)))
        else:
            alternates.append(alternate)
    basis = f"{source.title} {scales.brief(source_check.score, score)}"
    if score.basis:
        basis += f" ({score.basis})"
    return replace(
        convert(score, source_check, target_check), origin="conversion", basis=basis, alternates=tuple(alternates)
    )
