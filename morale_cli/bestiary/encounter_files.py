"""The `encounters:` and `tables:` of a YAML or JSON file: reading them, and writing one out."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from morale_cli.bestiary.fields import NULL
from morale_cli.bestiary.model import Encounter, Entry, GroupSpec, Monster, TableRow
from morale_cli.bestiary.nested import scalar
from morale_cli.bestiary.problems import EncounterFault
from morale_cli.bestiary.wandering import span_of, table_of
from morale_cli.errors import Fault, MoraleError, suggest
from morale_cli.files.dump import dump_as_typed
from morale_cli.files.nodes import DuplicateKey, Node, Quoted, YamlList, plain
from morale_cli.rules import locations

_SHARED_KEYS = ("title", "faction", "situations", "ruleset")
_ENCOUNTER_KEYS = ("groups", *_SHARED_KEYS)
_TABLE_KEYS = ("dice", "rows", *_SHARED_KEYS)
_TEXT_KEYS = ("monster", "name", "count", "hp", "morale", "side")
_FLAG_KEYS = ("leader", "each", "apart")
_GROUP_KEYS = (*_TEXT_KEYS, *_FLAG_KEYS, "situations")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


def encounters_in(value: Any, *, file: str, line: int, header: Node, key: str = "encounters") -> Iterator[Entry]:
    """Read what stands under `encounters:` or `tables:`. `header` holds the keys beside it, such as `ruleset`."""
    if not isinstance(value, Node):
        if value:
            problem = f"give each one a name, as in '{key}: {{Gatehouse: [6 goblins]}}'"
            yield Fault(file, line, problem, field=key, entry="")
        return
    for name, body in value.items():
        reader = _EncounterReader(file, str(name), value.lines[name])
        try:
            if isinstance(name, DuplicateKey):
                raise reader.fault(value.lines[name], None, f"there are two {key} of this name; rename one")
            yield reader.table(body, header) if key.lower() == "tables" else reader.encounter(body, header)
        except EncounterFault as fault:
            yield from reader.unknown_keys or [fault]


class _EncounterReader:
    """Reads one encounter. A mistake is raised as an `EncounterFault`."""

    def __init__(self, file: str, name: str, line: int) -> None:
        self._file = file
        self._name = name
        self._line = line
        self.unknown_keys: list[EncounterFault] = []

    def fault(self, line: int, key: str | None, problem: str) -> EncounterFault:
        return EncounterFault(self._file, line, problem, self._name, key)

    def encounter(self, body: Any, header: Node) -> Encounter:
        if not isinstance(body, Node):  # the short form, which is only the groups
            groups = body
            body = Node(self._line)
            body.put("groups", groups, self._line)
        body = self._with_known_keys(body, _ENCOUNTER_KEYS)
        groups = tuple(self._group(item, line) for item, line in _items_with_lines(body, "groups"))
        if self.unknown_keys:
            raise self.unknown_keys[0]
        if not groups:
            raise self.fault(self._line, "groups", "it has none; list them, as in 'groups: [6 goblins]'")
        return replace(self._without_groups(body, header), groups=groups)

    def table(self, body: Any, header: Node) -> Encounter:
        """Read a list of rows with equal chances, or a mapping from the totals of some dice to rows."""
        if not isinstance(body, Node):
            listed = body
            body = Node(self._line)
            body.put("rows", listed, self._line)
        rows = []
        others = Node(body.line)
        for key, value in body.items():
            if span := span_of(key):
                rows.append(TableRow(*span, self._row(value, body.lines[key])))
            else:
                others.put(key, value, body.lines[key])
        others = self._with_known_keys(others, _TABLE_KEYS)
        for number, (item, line) in enumerate(_items_with_lines(others, "rows"), 1):
            rows.append(TableRow(number, number, self._row(item, line)))
        if self.unknown_keys:
            raise self.unknown_keys[0]
        dice = self._text(others, "dice")
        try:
            table = table_of(dice, rows)
        except MoraleError as error:
            raise self.fault(self._line, None, str(error)) from None
        return replace(self._without_groups(others, header), table=table)

    def _row(self, value: Any, line: int) -> tuple[GroupSpec, ...]:
        groups = tuple(self._group(item, line) for item in _as_list(value))
        if not groups:
            raise self.fault(line, None, "this row has nobody; write who comes, as in '2-6: 3d4 bandits'")
        return groups

    def _without_groups(self, body: Node, header: Node) -> Encounter:
        return Encounter(
            name=self._name,
            faction=self._text(body, "faction"),
            title=self._text(body, "title") or "",
            situations=self._situations(body),
            ruleset=self._ruleset(body, header),
            source=self._file,
            line=self._line,
        )

    def _group(self, item: Any, line: int) -> GroupSpec:
        if isinstance(item, str):
            return GroupSpec(words=str(item), line=line)
        if not isinstance(item, Node):
            raise self.fault(line, "groups", "a group is text such as '6 goblins', or a mapping, and not a list")
        item = self._with_known_keys(item, _GROUP_KEYS)
        if isinstance(item.get("hp"), list) and all(isinstance(hp, str) for hp in item["hp"]):
            item["hp"] = ",".join(item["hp"])
        group = GroupSpec(
            monster=self._text(item, "monster") or "",
            name=self._text(item, "name"),
            count=self._text(item, "count"),
            hp=self._text(item, "hp"),
            morale=self._text(item, "morale"),
            side=self._text(item, "side"),
            leader=self._flag(item, "leader"),
            each=self._flag(item, "each"),
            apart=self._flag(item, "apart"),
            situations=self._situations(item),
            line=item.line,
        )
        if not group.monster and not group.name:
            raise self.fault(item.line, "monster", "a group needs a monster, or else a name and a morale")
        return group

    def _with_known_keys(self, node: Node, known: Sequence[str]) -> Node:
        """Copy a mapping with its keys in lower case. Every unknown key is noted, so that all are reported at once."""
        copy = Node(node.line)
        for key, value in node.items():
            line = node.lines[key]
            if key.lower() in copy:
                raise self.fault(line, str(key), "it is given twice; keep one")
            if key.lower() in known:
                copy.put(key.lower(), value, line)
            else:
                self.unknown_keys.append(self.fault(line, str(key), f"there is no such key; {suggest(key, known)}"))
        return copy

    def _text(self, node: Node, key: str) -> str | None:
        value = node.get(key, "")
        if not isinstance(value, str):
            raise self.fault(node.lines[key], key, "one value was expected, not a list or a mapping")
        if not value or (value in NULL and not isinstance(value, Quoted)):
            return None
        return str(value)

    def _flag(self, node: Node, key: str) -> bool:
        text = self._text(node, key) or "false"
        if text.lower() not in _FLAGS:
            raise self.fault(node.lines[key], key, f"'{text[:40]}' is neither true nor false")
        return _FLAGS[text.lower()]

    def _situations(self, node: Node) -> tuple[str, ...]:
        """Read `[winning, archery=2]`, `winning, archery=2` or `[winning, {archery: 2}]`."""
        found = []
        for item in _as_list(node.get("situations", "")):
            if isinstance(item, str):
                found += [part.strip() for part in item.split(",") if part.strip()]
            elif isinstance(item, dict) and all(isinstance(level, str) for level in item.values()):
                found += [f"{situation}={level}" for situation, level in item.items()]
            else:
                raise self.fault(node.lines["situations"], "situations", "list their ids, as in [winning, archery=2]")
        return tuple(found)

    def _ruleset(self, body: Node, header: Node) -> str | None:
        """Return a ruleset's name, or the whole path of its file, which is written from the encounter's folder."""
        header_key = next((key for key in header if key.lower() == "ruleset"), "ruleset")
        ruleset = self._text(body, "ruleset") or self._text(header, header_key)
        if ruleset and ruleset.lower().endswith(locations.SUFFIXES):
            return os.path.abspath(os.path.join(os.path.dirname(self._file), os.path.expanduser(ruleset)))
        return ruleset


def _items_with_lines(body: Node, key: str) -> list[tuple[Any, int]]:
    """List each item under a key with its own line, or where that is not known with the line of the list."""
    items = body.get(key, "")
    if isinstance(items, YamlList):
        return [(item, line) for item, line in zip(items, items.lines, strict=True) if item not in NULL]
    return [(item, body.lines[key]) for item in _as_list(items)]


def _as_list(value: Any) -> list[Any]:
    items = value if isinstance(value, list) else [value]
    return [item for item in items if item not in NULL]


def encounter_text(encounter: Encounter, monsters: Sequence[Monster] = ()) -> str:
    """Write a whole file that holds one encounter, and any monsters that it needs."""
    body: dict[str, Any] = {}
    if encounter.title:
        body["title"] = _quoted_if_blank(encounter.title)
    if encounter.faction:
        body["faction"] = _quoted_if_blank(encounter.faction)
    if encounter.table:
        body["dice"] = encounter.table.dice
        for row in encounter.table.rows:
            body[row.totals] = [_group_body(group) for group in row.groups]
    else:
        body["groups"] = [_group_body(group) for group in encounter.groups]
    if encounter.situations:
        body["situations"] = list(encounter.situations)

    document: dict[str, Any] = {}
    if encounter.ruleset:
        # At the top of a file, `ruleset` would also give its scale to each monster that names none.
        if all(monster.system for monster in monsters):
            document["ruleset"] = encounter.ruleset
        else:
            body["ruleset"] = encounter.ruleset
    document["tables" if encounter.table else "encounters"] = {encounter.name: body}
    if monsters:
        document["monsters"] = [_monster_body(monster) for monster in monsters]
    return dump_as_typed(document)


def _group_body(group: GroupSpec) -> str | dict[str, Any]:
    if group.words:
        return group.words
    body: dict[str, Any] = {key: _quoted_if_blank(getattr(group, key)) for key in _TEXT_KEYS if getattr(group, key)}
    body |= {key: "true" for key in _FLAG_KEYS if getattr(group, key)}
    if group.situations:
        body["situations"] = list(group.situations)
    return body


def _monster_body(monster: Monster) -> dict[str, Any]:
    """Keep the figures that a rule can use: each field that is one value, and the scores by ruleset."""
    body: dict[str, Any] = {"name": monster.name}
    if monster.system:
        body["system"] = monster.system
    for field, value in monster.fields.items():
        if field in ("name", "system") or not monster.has(field):
            continue
        if isinstance(scalar(value), str):
            body[field] = scalar(value)
        elif field in ("morale", "aliases") and isinstance(value, dict | list):
            body[field] = plain(value)
    return body


def _quoted_if_blank(text: str) -> str:
    return Quoted(text) if text in NULL else text
