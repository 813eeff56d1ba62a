"""A run of figures, and telling a stat block from prose that only mentions a figure."""

import re

from msgspec import Struct

from morale_cli.bestiary.printed.figures import Figure
from morale_cli.bestiary.printed.naming import Name
from morale_cli.bestiary.printed.openings import Lead

_OF_A_BODY = frozenset({"ac", "hp", "hit_dice"})
_OF_A_MIND = frozenset({"wis", "cha", "wil", "will_save", "wis_save"})


class Block(Struct):
    """The figures that seem to be one monster's. `name` is None where the text gives none."""

    lead: Lead
    name: Name | None
    figures: list[Figure] = []
    first_at: dict[str, int] = {}  # the place in `figures` of the first figure of each field
    names_inside: list[tuple[int, Name]] = []  # what may be another monster's name, and the figure after it
    inner: "list[Block]" = []  # the monsters that were mentioned in brackets while this one was open
    depth: int = 0  # the brackets that are open since it began
    beside_a_monster: bool = False  # its paragraph has already had a monster

    def add(self, figure: Figure) -> None:
        """Add a figure to the end."""
        field = figure.label.field
        earlier = self.get(field)
        if earlier:
            is_first = bool(figure.value) and not earlier.value
        else:
            is_first = bool(figure.value) or field == "morale" or not figure.label.is_key
        if is_first:
            self.first_at[field] = len(self.figures)
        self.figures.append(figure)

    def get(self, field: str) -> Figure | None:
        """Find the first figure of a field."""
        if field in self.first_at:
            return self.figures[self.first_at[field]]
        return None

    def stated(self) -> set[str]:
        """List the fields that have a proper value, and not only words after their label."""
        return {field for field, place in self.first_at.items() if field and self.figures[place].value}


def is_monster(block: Block, *, typed: bool = False) -> bool:
    """Tell whether a block is a monster's. What was `typed` as a monster needs less proof than a file's prose."""
    stated = block.stated()
    body = stated & _OF_A_BODY
    mind = stated & _OF_A_MIND
    if block.lead is Lead.SENTENCE:
        return ("morale" in stated and bool(body)) or (typed and "morale" in stated)
    if typed and (mind or "hit_dice" in stated or "morale" in block.first_at):
        return True
    if "morale" in block.first_at and body:
        return True
    if "morale" in stated:
        return bool(mind) or _stands_alone(block, "morale")
    if "hit_dice" in stated:
        if len(body) > 1 or mind or len(block.figures) > 2:
            return True
        return block.lead in (Lead.COLON, Lead.BRACKET) and _stands_alone(block, "hit_dice")
    if mind:
        return bool(body) or "type" in stated or _has_scores(block) or _stands_alone(block, "wil")
    if body == {"ac", "hp"}:
        return _is_more_than_an_object(block)
    return False


def _stands_alone(block: Block, field: str) -> bool:
    """Tell whether a figure is set out as one, as in `Imp: ML 5`, and is not the start of a remark."""
    figure = block.get(field)
    if figure is None:
        return False
    if figure.key.islower() and block.lead in (Lead.WORDS, Lead.BRACKET) and len(block.figures) == 1:
        return False
    if re.match(r"[+-]|[0-9]{3}(?!%)", figure.value):
        return False  # a modifier, as in `Fear: Morale -2`, or no score at all, as in `Course: ML 101`
    if block.name is None and "name" not in block.first_at:
        return len(block.figures) > 1 or block.lead is Lead.LINE
    return len(block.figures) > 1 or not figure.rest.strip(" .,;\v")


def _has_scores(block: Block) -> bool:
    """Tell whether it has a full set of ability scores, which the bonuses of a race or a spell are not."""
    scores = [block.get(field) for field in ("int", "wis", "cha")]
    return block.name is not None and all(score and score.value[0].isdigit() for score in scores)


def _is_more_than_an_object(block: Block) -> bool:
    """Doors and webs have armour and hit points too. They are mentioned in passing, singly, and do not attack."""
    if block.name is None:
        return len(block.figures) > 2 and block.lead is Lead.LINE
    if block.lead is not Lead.BRACKET:
        return True
    others = [figure for figure in block.figures if figure.value]
    return len(others) > 2 or block.beside_a_monster or block.name.count not in (None, "1")
