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
    for kind in _kinds_of(scale, monster):
        lacking = {field: str(value) for field, value in kind.has.items() if not monster.has(field)}
        monster = replace(monster, fields={**monster.fields, **lacking})
    return monster


def rank_of_its_kind(scale: Scale, monster: Monster, mindless: bool) -> Score | None:
    """Give the score of the rank that these rules give to this kind of monster, if they give one."""
    for kind in _kinds_of(scale, monster, mindless):
        if kind.rank and (score := scales.of_rank(scale, kind.rank)):
            return replace(score, origin="rank", basis=f"the rank of its kind: {kind.rank.replace('-', ' ')}")
    return None


def _kinds_of(scale: Scale, monster: Monster, mindless: bool = False) -> list[Kind]:
    if not scale.kinds:
        return []
    in_its_name = {form for word in words(monster.name) for form in (word, *singulars(word))}

    def is_named(names: list[str]) -> bool:
        return any(in_its_name.issuperset(name.lower().split()) for name in names)

    return [
        kind
        for kind in scale.kinds.values()
        if (not kind.names or is_named(kind.names))
        and not is_named(kind.but_not)
        and matches(kind.when, monster, mindless=mindless)
    ]
