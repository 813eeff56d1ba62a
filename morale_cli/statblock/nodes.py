"""Turning a block of figures into the keys and values that a monster file would have."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from morale_cli.bestiary.fields import KEPT, TYPE_PATTERN, field_name
from morale_cli.bestiary.rooms import LEADS
from morale_cli.errors import MoraleError
from morale_cli.files.nodes import Node
from morale_cli.statblock.bare_words import put_bare_words
from morale_cli.statblock.evidence import Block
from morale_cli.statblock.figures import CONDITION_WORDS, Figure, pattern
from morale_cli.statblock.hit_points import put_count, put_hit_points
from morale_cli.statblock.labels import TIMES

# What may follow a morale and still be part of it: `7 on first sighting, 12 after engaged`, `5 / 8`.
_MORE_MORALE = (
    r"\s?/\s?[+-]?[0-9][^,;]*"
    rf"|(?:,\s[+-]?[0-9]+|,)?\s(?:{'|'.join(CONDITION_WORDS)})\b[^,;]*(?:,\s[+-]?[0-9]+\s[a-z][^,;]*)*"
)
_IMMUNE_TO_FRIGHT = r"\bfrightened\b|(?:^|[,;]|\bto|\band) ?fear(?: effects)?(?:[,;]| and|$)"


def node_of(block: Block) -> Node:
    """Give a block's name, count and figures as keys and values. A label keeps its printed spelling."""
    node = Node(block.figures[0].line)
    if named := block.get("name"):
        node.put("name", _whole_text(named).strip("\"'{}"), named.line)
    elif block.name:
        node.put("name", block.name.text, node.line)
        if block.name.text.startswith(("One ", "Lone ", "Single ")):
            node.put("aliases", block.name.text.partition(" ")[2], node.line)  # `One Ogre` may be just an ogre
        elif block.name.text.partition(" the ")[2].islower():
            node.put("aliases", block.name.text.partition(" the ")[0], node.line)  # `Grog the ogre` is Grog
        if block.name.leads:
            node.put(LEADS, "yes", node.line)
    with _kept_for_later(node, "count"):
        put_count(node, block)
    _put_figures(node, block)
    return node


@contextmanager
def _kept_for_later(node: Node, field: str) -> Iterator[None]:
    """Keep an error as a field's value. A wrong count stops a fight, but it should not stop a morale check."""
    try:
        yield
    except MoraleError as error:
        node.pop(field, None)
        node.put(field, error, node.line)


def _put_figures(node: Node, block: Block) -> None:
    for figure in block.figures:
        field = figure.label.field
        if field in KEPT and block.get(field) is not figure:
            continue
        if field == "hp":
            with _kept_for_later(node, "hp_each"):
                put_hit_points(node, figure, block)
        elif field not in ("name", "never_checks") and (value := _value(figure, block)):
            key = " ".join(figure.key.split())
            if field in KEPT and field_name(key) != field:
                key = field
            if key not in node and not (field == "" and field_name(key) in _known_fields(value, block)):
                node.put(key, value, figure.line)
    put_bare_words(node, block)
    _put_wisdom_save(node, block)
    if block.is_brave and "wis" in block.first_at:
        node.put("fright_advantage", "yes", node.line)
    for figure in block.figures:
        if _says_it_is_fearless(figure):
            node.put("fearless", "yes", figure.line)


def has_several_columns(block: Block) -> bool:
    """Tell whether a block is a table of several monsters whose columns have run together: `Morale: 8 9`."""
    figures = (block.get("morale"), block.get("hit_dice"))
    return all(figure and pattern(r"(?: [+-]?[0-9½][0-9*+()/-]*)+\s*").fullmatch(figure.rest) for figure in figures)


def system_shown(block: Block) -> str | None:
    """Name the game that a block's style shows. A morale is left to say for itself what scale it is on."""
    stated = block.stated()
    if "morale" in stated:
        return None
    if "wil" in stated:
        return "cairn"
    if "will_save" in stated:
        if "action_dice" in stated or ("initiative" in stated and stated.isdisjoint({"type", "cha", "challenge"})):
            return "dcc"
        return "d20"
    wisdom = block.get("wis")
    if wisdom is None:
        return None
    if wisdom.value[0] in "+-":
        if "level" in stated:
            return "shadowdark"
        return None
    initiative = block.get("initiative")
    if len(_numbers(wisdom.value)) == 3 or (initiative and "(" in initiative.value):
        return "5e-2024"
    if "hit_dice" not in stated and (
        "(" in wisdom.value or "challenge" in stated or {"ac", "type"} <= stated or "wis_save" in stated
    ):
        return "5e"
    return None


def _says_it_is_fearless(figure: Figure) -> bool:
    if figure.label.field == "never_checks":
        return not figure.rest.strip(" .,;\v")  # `Immune to morale checks while its queen lives` is only a case
    if figure.label.field == "immunities":
        return pattern(_IMMUNE_TO_FRIGHT, True).search(_whole_text(figure)) is not None
    return False


def _known_fields(value: str, block: Block) -> set[str]:
    """List the fields that a label of no meaning to us must not fill. `Type: Undead` may, but `Type: B` may not."""
    if "type" not in block.first_at and pattern(TYPE_PATTERN, True).search(value):
        return set(KEPT) - {"type"}
    return set(KEPT)


def _value(figure: Figure, block: Block) -> str:
    field = figure.label.field
    if field == "morale":
        return _morale(figure, block)
    if field in ("wis", "cha", "int", "wil") and figure.value[0].isdigit():
        return str(_numbers(figure.value)[0])
    if field in ("wis", "cha", "wil", "will_save", "wis_save"):
        return "".join(figure.value.split())
    if field == "type":
        return " ".join(re.sub(r"^(\w+),", r"\1", figure.value).split())
    if field in ("hit_dice", "int", "size", "instinct"):
        return " ".join(figure.value.split())
    return _whole_text(figure)


def _whole_text(figure: Figure) -> str:
    return " ".join((figure.value + figure.rest).split()).strip(" ,;.·•")


def _morale(figure: Figure, block: Block) -> str:
    if not figure.value:
        if "will_save" in block.first_at:
            return ""  # under this label, Pathfinder tells in words when a creature flees
        return " ".join(re.split(r"[,;](?![^()]*\))", figure.rest)[0].split()).rstrip(".")
    text = figure.value
    if text.endswith(")"):
        text = pattern(rf"{TIMES}$").sub("", text)  # `ML 8 (x5)` ends with a count
    if more := pattern(_MORE_MORALE).match(figure.rest):
        text += more[0]
    # `7 (ML 9 with hag)` repeats its label.
    return " ".join(pattern(r"\b(?:ML|[Mm]orale):?\s(?=[+-]?[0-9])").sub("", text).split())


def _put_wisdom_save(node: Node, block: Block) -> None:
    """Work out the Wisdom save. A 5e block lists it only where it differs from the modifier."""
    if "wis_save" in block.stated():
        return
    for figure in block.figures:
        if figure.label.field == "saves" and (
            listed := pattern(r"wis[a-z.:]*\s?([+-]\s?[0-9]+)", True).search(figure.value)
        ):
            node.put("wis_save", "".join(listed[1].split()), figure.line)
            return
    wisdom = block.get("wis")
    if wisdom is None or system_shown(block) not in ("5e", "5e-2024"):
        return
    score, *bonuses = _numbers(wisdom.value)
    save = (score - 10) // 2
    if len(bonuses) == 2:
        save = bonuses[1]
    node.put("wis_save", f"{save:+}", wisdom.line)


def _numbers(text: str) -> list[int]:
    return [int("".join(number.split())) for number in pattern(r"(?:[+-]\s?)?[0-9]{1,6}").findall(text)]
