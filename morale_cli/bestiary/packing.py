"""An entry as bytes, for the cache, and back again with its lines and quotes."""

from enum import IntEnum
from itertools import islice
from typing import Any

import msgspec
from msgspec.msgpack import Ext, encode

from morale_cli import limits
from morale_cli.bestiary.encounter import Encounter, PreparedGroup, TypedGroups
from morale_cli.bestiary.model import Entry, Monster, Room
from morale_cli.errors import Fault, MoraleError
from morale_cli.files.nodes import Node, Quoted, Tagged, TaggedList

_MOST_HEADER_KEYS = 20


class _Kind(IntEnum):
    """What MessagePack has no type of its own for."""

    MONSTER = 1
    ENCOUNTER = 2
    PREPARED_GROUP = 3
    TYPED_GROUPS = 4
    FAULT = 5
    ERROR = 6
    NODE = 7
    QUOTED = 8
    TAGGED = 9
    TAGGED_LIST = 10
    ROOM = 11


def pack(entry: Entry) -> bytes:
    return encode(_packed(entry))


def packs_whole(entry: Entry) -> bool:
    """Tell whether nothing of an entry is lost in packing. A problem loses its bad entry, and a long header is cut."""
    if isinstance(entry, Monster):
        return not entry.header or _short_header(entry.header) == entry.header
    return isinstance(entry, Encounter)


def unpack(data: bytes) -> Any:
    return _DECODER.decode(data)


def _packed(value: Any) -> Any:
    """Copy a value into the types that MessagePack has. Each other type is wrapped, with its kind."""
    if type(value) is str or value is None:
        return value
    if isinstance(value, Quoted):
        return Ext(_Kind.QUOTED.value, value.encode())
    if isinstance(value, Node):
        lines = [value.lines.get(key, value.line) for key in value]
        return _wrapped(_Kind.NODE, value.line, value.tag, _each(value), _each(value.values()), lines)
    if isinstance(value, dict):
        return dict(zip(map(str, value), _each(value.values()), strict=True))
    if isinstance(value, TaggedList):
        return _wrapped(_Kind.TAGGED_LIST, value.tag, _each(value))
    if isinstance(value, list | tuple):
        return _each(value)
    if isinstance(value, Tagged):
        return _wrapped(_Kind.TAGGED, value.tag, str(value))
    if isinstance(value, str):
        return str(value)
    return _packed_record(value)


def _packed_record(value: Any) -> Any:
    if isinstance(value, Monster):
        short = msgspec.structs.replace(value, header=_short_header(value.header))
        return _wrapped(_Kind.MONSTER, *_each(msgspec.structs.astuple(short)))
    if isinstance(value, Room):
        return _wrapped(_Kind.ROOM, value.line, value.number, value.title)
    if isinstance(value, Encounter):
        return _wrapped(_Kind.ENCOUNTER, _packed(msgspec.structs.asdict(value)))
    if isinstance(value, PreparedGroup):
        return _wrapped(_Kind.PREPARED_GROUP, _packed(msgspec.structs.asdict(value)))
    if isinstance(value, TypedGroups):
        return _wrapped(_Kind.TYPED_GROUPS, str(value.text), value.line)
    if isinstance(value, Fault):
        return _wrapped(_Kind.FAULT, *_each((value.file, value.line, value.problem, value.name, value.field)))
    if isinstance(value, MoraleError):
        return _wrapped(_Kind.ERROR, str(value))
    return value


def _each(values: Any) -> list[Any]:
    return [value if type(value) is str else _packed(value) for value in values]


def _wrapped(kind: _Kind, *parts: Any) -> Ext:
    return Ext(kind.value, encode(parts))


def _short_header(header: dict[str, Any] | None) -> dict[str, str] | None:
    """Every monster of a file carries its header, so only the short texts in it are worth the room."""
    if not header:
        return None
    short = {}
    for key, value in islice(header.items(), _MOST_HEADER_KEYS):
        if type(key) is str and isinstance(value, str) and len(value) <= limits.FIELD_CHARS:
            short[key] = value
    return short


def _unwrapped(kind: int, data: memoryview) -> Any:
    if kind == _Kind.QUOTED:
        return Quoted(data, "utf-8")
    parts = _DECODER.decode(data)
    match kind:
        case _Kind.MONSTER:
            return Monster(*parts)
        case _Kind.ROOM:
            return Room(*parts)
        case _Kind.NODE:
            return _node(*parts)
        case _Kind.ENCOUNTER:
            return Encounter(**_with_tuples(parts[0]))
        case _Kind.PREPARED_GROUP:
            return PreparedGroup(**_with_tuples(parts[0]))
        case _Kind.TYPED_GROUPS:
            return TypedGroups(*parts)
        case _Kind.FAULT:
            return Fault(*parts)
        case _Kind.ERROR:
            return MoraleError(*parts)
    tag, content = parts
    tagged = Tagged(content) if kind == _Kind.TAGGED else TaggedList(content)
    tagged.tag = tag
    return tagged


def _node(line: int, tag: str | None, keys: list[str], values: list[Any], lines: list[int]) -> Node:
    node = Node(line)
    node.tag = tag
    node.update(zip(keys, values, strict=True))
    node.lines.update(zip(keys, lines, strict=True))
    return node


def _with_tuples(record: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in record.items()}


_DECODER = msgspec.msgpack.Decoder(ext_hook=_unwrapped)
