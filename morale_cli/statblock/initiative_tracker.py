"""The encounters that Obsidian's Initiative Tracker keeps in notes, in fences and inline."""

import re
from collections.abc import Iterator
from typing import Any

from morale_cli.bestiary.model import Encounter, GroupSpec
from morale_cli.bestiary.problems import EncounterFault
from morale_cli.errors import Fault, MoraleError, suggest
from morale_cli.files import yaml_tree
from morale_cli.files.nodes import Node
from morale_cli.statblock.counts import COUNT_IN_FIGURES, count_of
from morale_cli.statblock.page.pieces import Code

_ENCOUNTER_KEYS = ("name", "creatures", "players", "party", "hide", "xp", "rollHP")
_FRIENDLY = ("friend", "friendly", "ally")
_CREATURE_KEYS = ("creature", "name", "hp", "ac", "mod", "xp", "level", "hidden", "rollHP", *_FRIENDLY)
_FIGURE = r"[+-]?[0-9][0-9./d+ -]*(?:\([^()]*\))?|null|"


def encounters_in(code: Code, *, file: str, default_name: str) -> Iterator[Encounter | MoraleError]:
    """Read a fence, in which `---` parts one encounter from the next, or an inline `encounter:`."""
    if code.language == "inline-encounter":
        try:
            yield from _attempt(_inline(code, file), file, default_name)
        except Fault as fault:
            yield EncounterFault(file, code.number, fault.problem, name=default_name)
        return
    number = code.number
    for document in re.split(r"(?m)^---+[ \t]*$", code.text):
        try:
            mapping = yaml_tree.load(file, document, number)
        except Fault as fault:
            yield EncounterFault(file, fault.line, fault.problem, name=default_name, field=fault.field)
        else:
            if isinstance(mapping, Node):
                yield from _attempt(mapping, file, default_name)
            elif mapping:
                yield EncounterFault(file, number, "an encounter needs keys, such as 'name:' and 'creatures:'")
        number += document.count("\n")


def _inline(code: Code, file: str) -> Node:
    """Read `3: Wolf, [Ogre, 30]`, which is the inside of a YAML list. Loose figures stay with the name before them."""
    creatures: list[Any] = []
    for item in yaml_tree.load(file, f"[{code.text}]", code.number):
        is_figure = isinstance(item, str) and (re.fullmatch(_FIGURE, item) or item in ("hidden", *_FRIENDLY))
        if not is_figure or not creatures:
            creatures.append(item)
        elif isinstance(last := creatures[-1], Node):
            key = next(iter(last))
            last[key] = [*last[key], item] if isinstance(last[key], list) else f"{last[key]}, {item}"
        else:
            creatures[-1] = [*last, item] if isinstance(last, list) else f"{last}, {item}"
    node = Node(code.number)
    node.put("creatures", creatures, code.number)
    return node


def _attempt(node: Node, file: str, default_name: str) -> Iterator[Encounter | MoraleError]:
    name = node.get("name")
    if not isinstance(name, str) or not name.strip():
        name = default_name
    try:
        _check_keys(node, _ENCOUNTER_KEYS, file)
        creatures = node.get("creatures") or []
        if not isinstance(creatures, list):
            creatures = [creatures]
        reader = _GroupReader(file, node.lines.get("creatures", node.line), rolls_hp=_is_true(node.get("rollHP")))
        groups = tuple(reader.group(creature) for creature in creatures if creature)
    except Fault as fault:
        yield EncounterFault(file, fault.line, fault.problem, name=name, field=fault.field)
        return
    if groups:
        yield Encounter(name=" ".join(name.split()), groups=groups, source=file, line=node.line)


def _check_keys(node: Node, known: tuple[str, ...], file: str) -> None:
    for key in node:
        if key not in known:
            raise Fault(file, node.lines[key], f"unknown key; {suggest(key, known)}", field=key)


def _is_true(value: Any) -> bool:
    return isinstance(value, str) and value.lower() in ("true", "yes")


class _GroupReader:
    """Reads the items of one `creatures` list. Each may be text, a list or a mapping, after a count or not."""

    def __init__(self, file: str, line: int, *, rolls_hp: bool) -> None:
        self._file = file
        self._line = line
        self._rolls_hp = rolls_hp

    def group(self, item: Any) -> GroupSpec:
        """Read one item."""
        count = None
        if isinstance(item, Node) and item:
            self._line = item.line
            first_key = next(iter(item))
            if re.fullmatch(COUNT_IN_FIGURES, first_key):
                count = first_key
                item = self._after_count(item, first_key)
        elif isinstance(item, str) and (counted := re.fullmatch(rf"({COUNT_IN_FIGURES})(?:: ?| )(.+)", item)):
            count, item = counted[1], counted[2]
        if isinstance(item, str):
            item = self._mapping_of_text(item)
        elif isinstance(item, list):
            item = self._mapping_of_list(item)
        _check_keys(item, _CREATURE_KEYS, self._file)
        return self._prepared(item, count)

    def _after_count(self, item: Node, count: str) -> Any:
        """Give what a count applies to: its value, or the keys beside it."""
        if len(item) == 1:
            return item[count]
        if item[count] not in ("", "null"):
            raise Fault(self._file, item.line, "give each creature a line of its own, beginning with '-'")
        del item[count]
        return item

    def _mapping_of_text(self, text: str) -> Node:
        """Read `Goblin, 7, 15, 2, ally`: a name, then hit points and figures that morale does not use."""
        name, *others = [part.strip() for part in text.split(",")]
        while others and not re.fullmatch(_FIGURE, others[0]) and others[0] not in ("hidden", *_FRIENDLY):
            name += f", {others.pop(0)}"
        return self._mapping_of_list([[name.strip("[]")], *others])

    def _mapping_of_list(self, items: list[Any]) -> Node:
        """Read `[Hobgoblin, Jim]`, or `[[Hobgoblin, Jim], 12, 13]` with its hit points first."""
        names, figures = items[:2], items[2:]
        if items and isinstance(items[0], list):
            names, figures = items[0], items[1:]
        elif len(names) == 2 and (re.fullmatch(_FIGURE, str(names[1])) or names[1] in ("hidden", *_FRIENDLY)):
            names, figures = items[:1], items[1:]
        node = Node(self._line)
        for key, name in zip(("creature", "name"), names, strict=False):
            node.put(key, name, self._line)
        for place, figure in enumerate(figures):
            if figure in ("hidden", *_FRIENDLY):
                node.put(figure, "true", self._line)
            elif not re.fullmatch(_FIGURE, str(figure)):
                problem = f"'{str(figure)[:40]}' is not a figure; after the name come hit points, 'ally' or 'hidden'"
                raise Fault(self._file, self._line, problem)
            elif place == 0:
                node.put("hp", figure, self._line)
        return node

    def _prepared(self, node: Node, count: str | None) -> GroupSpec:
        name = self._text(node, "name")
        monster = self._text(node, "creature")
        if not monster:
            monster, name = name, None
        if not monster:
            raise Fault(self._file, self._line, "this creature has no name", field="creatures")
        hp = self._text(node, "hp")
        if hp and not re.fullmatch("[0-9]{1,6}", hp):
            raise Fault(self._file, node.lines["hp"], f"'{hp[:40]}' is not a whole number", field="hp")
        if not hp and (_is_true(node.get("rollHP")) or (self._rolls_hp and "rollHP" not in node)):
            hp = "roll"
        side = None
        if any(_is_true(node.get(key)) for key in _FRIENDLY):
            side = "party"
        count = count_of(count or "1")
        if count == "0":
            count = "1"  # as the tracker itself reads it
        return GroupSpec(monster=monster, name=name, count=count, hp=hp, side=side, line=self._line)

    def _text(self, node: Node, key: str) -> str | None:
        value = node.get(key, "")
        while isinstance(value, list) and len(value) == 1:
            value = value[0]  # YAML reads the link `[[Goblin]]` as a list in a list
        if not isinstance(value, str):
            raise Fault(self._file, node.lines[key], "one value was expected, not a list or a mapping", field=key)
        if value in ("", "null"):
            return None
        return value.strip()
