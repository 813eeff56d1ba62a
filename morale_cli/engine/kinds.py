"""What a ruleset knows of a kind of monster, whichever file or bestiary the monster comes from."""

from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.engine import scales
from morale_cli.engine.conditions import matches
from morale_cli.engine.scales import Score
from morale_cli.names import singulars
from morale_cli.rules.model import Kind, Scale
from morale_cli.words import words


def with_figures_of_its_kind(scale: Scale, monster: Monster) -> Monster:
    """Give a monster the figures that its kind has, where it states none of its own."""
    settled = set()
    for kind in scale.kinds.values():
        for field in kind.has:
            if field in settled:
                continue
            if monster.has(field):
                settled.add(field)
            elif _is_of(kind, monster):
                monster = replace(monster, fields={**monster.fields, field: str(kind.has[field])})
    return monster


def rank_of_its_kind(scale: Scale, monster: Monster, mindless: bool) -> Score | None:
    """Give the score of the rank that these rules give to this kind of monster, if they give one."""
    for kind in scale.kinds.values():
        if kind.rank and _is_of(kind, monster, mindless) and (score := scales.of_rank(scale, kind.rank)):
            return replace(score, origin="rank", basis=f"the rank of its kind: {kind.rank.replace('-', ' ')}")
    return None


def _is_of(kind: Kind, monster: Monster, mindless: bool = False) -> bool:
    if not matches(kind.when, monster, mindless=mindless):
        return False
    if not kind.names and not kind.but_not:
        return True
    in_its_name = {form for word in words(monster.name) for form in (word, *singulars(word))}
    if kind.names and not _has_any(in_its_name, kind.names):
        return False
    return not _has_any(in_its_name, kind.but_not)


def _has_any(in_its_name: set[str], names: list[str]) -> bool:
    """Tell whether all the words of one of these names are there, in any order."""
    return any(map(in_its_name.issuperset, map(words, names)))
