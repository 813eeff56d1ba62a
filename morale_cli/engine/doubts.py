"""Figures that are there and cannot be read. A score is never worked out as if they were absent."""

from morale_cli.bestiary.lookalikes import refuse_lookalikes
from morale_cli.bestiary.model import Monster
from morale_cli.engine import exemptions
from morale_cli.rules.model import Morale, Ruleset, Term


def refuse_doubtful(monster: Monster, check: Morale, game: Ruleset | None) -> None:
    """Raise the problem of a figure that could change the score of a monster which states none."""
    if monster.book:
        return
    needed = _fields_for(check)
    if game and game.morale and game.morale is not check:
        needed |= _fields_for(game.morale)
    if _depends_on_a_mind(monster, check, game):
        needed.add("int")
        monster.value("int")
        monster.value("fearless")
    refuse_lookalikes(monster, needed)


def _fields_for(check: Morale) -> set[str]:
    fields = set()
    term: Term | None
    for term in check.score.formula.values():
        while term and term.field:
            fields.add(term.field)
            term = term.otherwise
    return fields or {"morale"}


def _depends_on_a_mind(monster: Monster, check: Morale, game: Ruleset | None) -> bool:
    """Tell whether having no Intelligence would excuse this monster from the check."""
    if exemptions.own_list_decides(check, monster, game):
        return exemptions.exemption_for_good(check, monster, mindless=True) is not None
    return True
