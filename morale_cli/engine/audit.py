"""Everything that is wrong with a monster, and not only what one roll would meet."""

from collections.abc import Callable, Iterator
from functools import partial

from morale_cli import limits
from morale_cli.bestiary.fields import PARSED
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.dice import Roller, looks_like_dice
from morale_cli.engine import formula, scoring, stated_scores
from morale_cli.errors import Fault, MoraleError
from morale_cli.rules.model import Ruleset, Rulesets
from morale_cli.words import whole_number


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
    yield partial(_read_count, monster)
    yield partial(_read_each_ones_hit_points, monster)
    if ruleset.morale:
        yield partial(scoring.score_of, monster, ruleset, rulesets)
        yield partial(_read_every_score, monster, ruleset, rulesets)
    for name in rulesets.names():
        if check := rulesets.named(name).morale:
            yield partial(formula.score_by_formula, check.score, monster)


def _read_count(monster: Monster) -> None:
    text = monster.text("count")
    if text is None:
        return
    problem = monster.error("count", f"'{text[:40]}' is not a count; give 1 to {limits.GROUP:,}, or dice")
    if text.isdecimal():
        if not 1 <= int(text[:9]) <= limits.GROUP:
            raise problem
        return
    try:
        Roller(seed=0).total_of(text)
    except MoraleError:
        raise problem from None


def _read_each_ones_hit_points(monster: Monster) -> None:
    text = monster.text("hp_each")
    if text and not looks_like_dice(text) and any((whole_number(part) or 0) < 1 for part in text.split(",")):
        raise monster.error("hp_each", f"'{text[:40]}' is not hit points; give numbers with commas between")


def _read_every_score(monster: Monster, ruleset: Ruleset, rulesets: Rulesets) -> None:
    for system, text in monster.scores():
        source = stated_scores.source_ruleset(system, text, ruleset, rulesets)
        for alternate in stated_scores.stated_score(monster, text, source).alternates:
            if isinstance(alternate.score, str):
                raise MoraleError(alternate.score)
