"""A run of figures, and telling a stat block from prose that only mentions a figure."""

import re

from msgspec import Struct

from morale_cli.bestiary.fields import OF_A_BODY, OF_A_MIND
from morale_cli.statblock.figures import Figure
from morale_cli.statblock.naming import Name
from morale_cli.statblock.openings import Lead


class NameInside(Struct):
    """What may be the next monster's name, and the place among a block's figures of the one that follows it."""

    place: int
    name: Name
    is_sure: bool = False  # it is set out as a title, so no figure need come twice to prove it


class Block(Struct):
    """The figures that seem to be one monster's. `name` is None where the text gives none."""

    lead: Lead
    name: Name | None
    figures: list[Figure] = []
    first_at: dict[str, int] = {}  # the place in `figures` of the first figure of each field
    name_inside: NameInside | None = None
    inner: "list[Block]" = []  # the monsters that were mentioned in brackets while this one was open
    depth: int = 0  # the brackets that are open since it began
    beside_a_monster: bool = False  # its sentence has already had a monster
    shares_its_bracket: bool = False  # another monster began in the same bracket
    count_after: str | None = None  # the `×5` after its closing bracket
    is_brave: bool = False  # its traits give it advantage against fright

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

    def has_key_figure(self) -> bool:
        """Tell whether it has any of the figures that a monster has only once."""
        return any(figure.label.is_key and figure.value for figure in self.figures)

    def has_body(self) -> bool:
        """Tell whether it has an armour class, hit dice or hit points."""
        return not OF_A_BODY.isdisjoint(self.first_at)

    def stated(self) -> set[str]:
        """List the fields that have a proper value, and not only words after their label."""
        return {field for field, place in self.first_at.items() if field and self.figures[place].value}


def is_monster(block: Block, *, typed: bool = False) -> bool:
    """Tell whether a block is a monster's. What was `typed` as a monster needs less proof than a file's prose."""
    stated = block.stated()
    body = stated & OF_A_BODY
    mind = stated & OF_A_MIND
    if block.lead is Lead.SENTENCE:
        return ("morale" in stated and bool(body)) or (typed and "morale" in stated)
    if typed and (mind or "hit_dice" in stated or "morale" in block.first_at):
        return True
    if "morale" in block.first_at and body - {"hp"}:
        return True
    if _has_a_likely_morale(block) and (body or (mind and _values_in(block) > 2) or _stands_alone(block, "morale")):
        return True
    if "hit_dice" in stated:
        if len(body) > 1 or mind or _values_in(block) > 2:
            return True
        return block.lead in (Lead.COLON, Lead.BRACKET) and _stands_alone(block, "hit_dice")
    if mind:
        return bool(body) or "type" in stated or _has_scores(block) or _stands_alone(block, "wil")
    if body == {"ac", "hp"}:
        return _is_more_than_an_object(block)
    return False


def _values_in(block: Block) -> int:
    return sum(1 for figure in block.figures if figure.value)


def _has_a_likely_morale(block: Block) -> bool:
    """Tell a score from the morale of a ship's crew or an army, which may be `75` or `0-100`, and from dice."""
    morale = block.get("morale")
    if morale is None or not morale.value:
        return False
    return re.match(r"(?:2[1-9]|[3-9][0-9]|[0-9]{3,})(?![0-9]* ?%)|[0-9]+(?:-[0-9]{3}|d)", morale.value) is None


def _stands_alone(block: Block, field: str) -> bool:
    """Tell whether a figure is set out as one, as in `Imp: ML 5`, and is not the start of a remark."""
    figure = block.get(field)
    if figure is None:
        return False
    if figure.key.islower() and block.lead is not Lead.COLON and "name" not in block.first_at:
        return False
    if figure.value.startswith(("+", "-")) and _values_in(block) < 3:
        return False  # a modifier, as in `Fear: Morale -2`
    if "%" in figure.value and figure.key != "ML":
        return False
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
        is_set_out = len(block.figures) > 2 or block.figures[0].line != block.figures[-1].line
        return is_set_out and block.lead is Lead.LINE
    if block.lead is not Lead.BRACKET:
        return True
    return _values_in(block) > 2 or block.beside_a_monster or block.name.count not in (None, "1")
