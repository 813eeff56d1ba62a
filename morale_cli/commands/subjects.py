"""Who checks morale: the monsters that a command is about, each with its score."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from morale_cli import dice
from morale_cli.bestiary.model import Monster
from morale_cli.commands.picking import Picker
from morale_cli.commands.session import Session
from morale_cli.dice import Roller
from morale_cli.engine import scales, scoring
from morale_cli.engine.checks import Subject
from morale_cli.engine.scales import Score
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.model import Ruleset


def by_score(session: Session, ruleset: Ruleset) -> Picker:
    """A picker for which monsters with the same score are no tie."""

    def likeness(monster: Monster) -> object:
        if session.option("score") is not None:
            return None
        try:
            return replace(scoring.score_of(monster, ruleset, session.catalog), basis="")
        except MoraleError:
            return monster

    return Picker(session, ruleset, likeness)


def scorer(session: Session, ruleset: Ruleset, roller: Roller) -> Callable[[Monster], Score]:
    """Each monster's score: its own, or what `--score` gives, which is one for all or a roll each."""
    if (text := session.option("score")) is None:
        return lambda monster: scoring.score_of(monster, ruleset, session.catalog)
    rolled = scales.morale_of(ruleset).score.rolled
    if rolled and text.lower() in ("roll", "rolled", rolled, f"1{rolled}"):
        return lambda _: scoring.rolled_score(ruleset, roller.throw(dice.parse(rolled)).total)
    try:
        score = scoring.given_score(text, ruleset)
    except MoraleError as error:
        raise UsageError(f"--score: {error}") from None
    return lambda _: score


def scored(session: Session, words: Sequence[str] | None, roller: Roller) -> Iterable[Subject]:
    """A list, unless the monsters are streaming in."""
    score = scorer(session, session.ruleset, roller)
    monsters = by_score(session, session.ruleset).monsters(words)
    found = session.each(monsters, lambda monster: Subject(monster, score(monster)))
    return list(found) if isinstance(monsters, list) else found
