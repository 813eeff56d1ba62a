"""Everything that is wrong with a monster, and not only what one roll would meet."""

from collections.abc import Callable, Iterator
from functools import partial

from morale_cli.bestiary import spellings
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.engine import formula, scoring
from morale_cli.errors import Fault, MoraleError
from morale_cli.rules.model import Ruleset, Rulesets


def audit(entry: Entry, ruleset: Ruleset, rulesets: Rulesets) -> list[Fault]:
    if not isinstance(entry, Monster):
        return [entry if isinstance(entry, Fault) else Fault(None, None, str(entry))]
    found: dict[str, Fault] = {}
    for test in _tests(entry, ruleset, rulesets):
        try:
            test()
        except MoraleError as error:
            fault = error if isinstance(error, Fault) else entry.error("morale", str(error))
            found.setdefault(str(fault), fault)
    return sorted(found.values(), key=lambda fault: fault.line or 0)


def _tests(monster: Monster, ruleset: Ruleset, rulesets: Rulesets) -> Iterator[Callable[[], object]]:
    for field in spellings.PARSED:
        yield partial(monster.value, field)
    if ruleset.morale:
        yield partial(scoring.score_of, monster, ruleset, rulesets)
        yield partial(_each_score, monster, ruleset, rulesets)
    for other in map(rulesets.named, rulesets.names()):
        if other.morale and not formula.missing(other.morale.score, monster):
            yield partial(formula.evaluate, other.morale.score, monster)


def _each_score(monster: Monster, ruleset: Ruleset, rulesets: Rulesets) -> None:
    for system, text in monster.scores():
        home = scoring.source_ruleset(system, text, ruleset, rulesets)
        for other in scoring.stated_score(monster, text, home).alternates:
            if isinstance(other.score, str):
                raise MoraleError(other.score)
