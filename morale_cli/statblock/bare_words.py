"""Words that stand in a list of figures with no label: `Grask: humanoid, medium, Cha 16, hp 49, cowardly`."""

from collections.abc import Iterator

from morale_cli.bestiary.fields import SIZES, TYPE_PATTERN, field_name
from morale_cli.files.nodes import Node
from morale_cli.statblock.evidence import Block
from morale_cli.statblock.figures import pattern
from morale_cli.statblock.openings import Lead

_TEMPERAMENTS = ("cowardly", "timid", "wary", "bold", "tenacious", "fanatical")
_TYPE_AND_SIZE = rf"(?P<type>{TYPE_PATTERN}(?: ?\([^()]*\))??)(?: \(?(?P<size>{'|'.join(SIZES)})\)?)?"


def put_bare_words(node: Node, block: Block) -> None:
    """Put each type, size and temperament that has no label, unless the block gives that field in another way."""
    for item, line in _unlabelled_items(block):
        for field, value in _fields_in(item, block).items():
            if field not in map(field_name, node):
                node.put(field, value, line)


def _fields_in(item: str, block: Block) -> dict[str, str]:
    if item.lower() in _TEMPERAMENTS and "cha" in block.first_at:
        return {"temperament": item}
    if "type" in block.first_at:
        return {}
    if item.lower() in SIZES:
        return {"size": item}
    if found := pattern(_TYPE_AND_SIZE, True).fullmatch(item):
        return {field: value for field, value in found.groupdict().items() if value}
    return {}


def _unlabelled_items(block: Block) -> Iterator[tuple[str, int]]:
    """Give what stands between commas after the name, and after each key figure, with its line.

    What follows any other label is that label's own list, as in `Languages Common, Giant`.
    """
    first = block.figures[0]
    if block.lead in (Lead.COLON, Lead.BRACKET) and first.before.rstrip().endswith((",", ";")):
        after_name = pattern(r"(?s).*(?::|\((?![^()]*\)))").sub("", first.before)
        yield from ((item, first.line) for item in _items(after_name))
    for figure in block.figures:
        if len(figure.rest) > 2 and figure.label.is_key and figure.value and figure.rest[0] in ",;":
            yield from ((item, figure.line) for item in _items(figure.rest))


def _items(text: str) -> list[str]:
    """Split a list, as far as any label that is unknown to us."""
    items = pattern(r"[,;]").split(text.partition(":")[0])
    return [" ".join(item.split()).rstrip(".") for item in items if item.strip()]
