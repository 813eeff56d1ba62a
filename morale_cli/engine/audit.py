"""Everything that is wrong with a monster, and not only what one roll would meet."""

from collections.abc import Callable, Iterator
from functools import partial

from morale_cli.bestiary.fields import PARSED
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.engine import formula, scoring, stated_scores
from morale_cli.errors import Fault, MoraleError
from morale_cli.rules.model import Ruleset, Rulesets


def audit(entry: Entry, ruleset: Ruleset, rulesets: Rulesets) -> list[Fault]:
    """List the faults of one entry of a file, in the order of their lines."""
    if isinstance(entry, Fault):
        return [entry]
    if isinstance(entry, MoraleError):
        return [Fault(None, None, str(entry))]
    if not isinstance(entry, Monster):
        return []
    faults: dict[str, Fault] = {}
    for attempt in _attempts(entry, ruleset, rulesets):
        try:
            attempt()
        except Fault as fault:
            faults.setdefault(str(fault), fault)
        except MoraleError as error:
            located = entry.error("morale", str(error))
            faults.setdefault(str(located), located)
    return sorted(faults.values(), key=lambda fault: fault.line or 0)


def _attempts(monster: Monster, ruleset: Ruleset, rulesets: Rulesets) -> Iterator[Callable[[], object]]:
    """Yield each reading of the monster that some roll could need."""
    for field in PARSED:
        yield partial(monster.value, field)
    for field in ("count", "hp_each"):
        yield partial(monster.text, field)
    if ruleset.morale:
        yield partial(scoring.score_of, monster, ruleset, rulesets)
        yield partial(_read_every_score, monster, ruleset, rulesets)
    for name in rulesets.names():
        if check := rulesets.named(name).morale:
            yield partial(formula.score_by_formula, check.score, monster)


def _read_every_score(monster: Monster, ruleset: Ruleset, rulesets: Rulesets) -> None:
    for system, text in monster.scores():
        source = stated_scores.source_ruleset(system, text, ruleset, rulesets)
        for alternate in stated_scores.stated_score(monster, text, source).alternates:
            if isinstance(alternate.score, str):
                raise MoraleError(alternate.score)
