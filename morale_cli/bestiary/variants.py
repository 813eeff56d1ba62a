"""One entry that holds several kinds of a monster under `variants`, such as the small and the great crab."""

from collections.abc import Iterator

from morale_cli.bestiary.building import build_monster
from morale_cli.bestiary.fields import FIGURES, field_name
from morale_cli.bestiary.model import Entry, Monster
from morale_cli.files.nodes import Node
from morale_cli.words import words

VARIANTS = "variants"


def variants_of(monster: Monster) -> Iterator[Entry]:
    """Give a monster for each variant, which has its parent's figures except where it gives its own.

    The parent is a monster too if it has a score of its own, or if no variant has any figures.
    """
    variants = _labelled_variants(monster.fields[VARIANTS])
    if not variants or monster.can_be_scored_alone():
        yield _without_variants(monster) if variants else monster
    for label, variant in variants:
        node = Node(variant.line)
        node.put("name", _variant_name(monster.name, label), variant.line)
        own_fields = set(map(field_name, variant))
        for key, value in monster.entry.items():
            if field_name(key) not in (*own_fields, "name", "aliases", VARIANTS):
                node.put(key, value, monster.entry.lines[key])
        for key, value in variant.items():
            if field_name(key) != "name":
                node.put(key, value, variant.lines[key])
        entry = build_monster(node, file=monster.source or "", system=monster.system, header=monster.header)
        if isinstance(entry, Monster) and VARIANTS in entry.fields:
            yield from variants_of(entry)
        else:
            yield entry


def _labelled_variants(variants: object) -> list[tuple[str, Node]]:
    """List the variants that have figures, from a mapping by label or from a list of named mappings."""
    if isinstance(variants, dict):
        labelled = list(variants.items())
    elif isinstance(variants, list):
        labelled = [(str(number), item) for number, item in enumerate(variants, 1)]
    else:
        return []
    found = []
    for label, variant in labelled:
        if not isinstance(variant, Node):
            continue
        fields = {field_name(key): value for key, value in variant.items()}
        if VARIANTS in fields or not FIGURES.isdisjoint(fields):
            own_name = fields.get("name")
            found.append((own_name if own_name and isinstance(own_name, str) else label, variant))
    return found


def _variant_name(parent: str, label: str) -> str:
    """`small` under `Crab` is `Crab (small)`, and `Great Crab` stays as it is."""
    if set(words(parent)) <= set(words(label)):
        return label
    if parent.endswith(")"):
        return f"{parent[:-1]}, {label})"
    return f"{parent} ({label})"


def _without_variants(monster: Monster) -> Monster:
    """The variants are entries of their own now, and must not be written out a second time inside this one."""
    node = Node(monster.entry.line)
    for key, value in monster.entry.items():
        if field_name(key) != VARIANTS:
            node.put(key, value, monster.entry.lines[key])
    fields = {field: value for field, value in monster.fields.items() if field != VARIANTS}
    return Monster(monster.name, fields, monster.system, monster.source, monster.line, node, monster.header)
