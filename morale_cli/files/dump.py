"""Writing YAML in block style.

The layout is done here, because libyaml's emitter takes longer over a monster than all the rest of a command.
Any scalar but the simplest is still spelled by libyaml.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from morale_cli.files.nodes import Quoted, Tagged, Unparsed, as_text

_SIMPLE_TEXT = re.compile(r"(?:\w|[+-]\w)(?:[\w ().,/+*'%-]*[\w().,/+*'%])?")
_FRACTION_OR_DICE = re.compile(r"[0-9]+[/d][0-9]+(?:[+-][0-9]+)?")
_COLLECTIONS = (dict, list, tuple)
_COMMON_SCALARS = frozenset({str, Quoted, int, float, bool, type(None)})
_LONGEST_SIMPLE_KEY = 120
_NO_WRAPPING = 2**30

SpellScalar = Callable[[Any], str]


def dump_data(value: Any) -> str:
    """Write Python values as YAML that loads to the same values."""
    return _document(value, _data_scalar)


def dump_as_typed(value: Any) -> str:
    """Write a tree from `files.nodes`, with each scalar as it was typed."""
    return _document(value, _typed_scalar)


def _document(value: Any, spell: SpellScalar) -> str:
    lines: list[str] = []
    _write_after("", value, "", spell, lines)
    return "".join(lines)


def _write_after(lead: str, value: Any, indent: str, spell: SpellScalar, lines: list[str]) -> None:
    """Write a value that may begin on the line that `lead` begins, as a list's item does after its dash."""
    if not isinstance(value, _COLLECTIONS):
        lines.append(f"{lead}{spell(value)}\n")
        return
    if _has_tag(value):
        lines.append(f"{lead}{_spelled_tag(value)}\n")
        lead = indent = indent or " "
    if not value:
        lines.append(f"{lead}{{}}\n" if isinstance(value, dict) else f"{lead}[]\n")
    elif isinstance(value, dict):
        _write_mapping(lead, value, indent, spell, lines)
    else:
        _write_list(lead, value, indent, spell, lines)


def _write_mapping(lead: str, mapping: dict[Any, Any], indent: str, spell: SpellScalar, lines: list[str]) -> None:
    for key, value in mapping.items():
        if type(value) in _COMMON_SCALARS and (line := _scalar_line(key, value, spell)):
            lines.append(lead + line)
        else:
            _write_pair(lead, key, value, indent, spell, lines)
        lead = indent


@lru_cache(maxsize=8192, typed=True)
def _scalar_line(key: Any, value: Any, spell: SpellScalar) -> str | None:
    """Spell `key: value`, which most rows have in common with earlier ones. Return None for a very long key."""
    spelled_key = _spelled_key(key, spell)
    if spelled_key.startswith("? "):
        return None
    return f"{spelled_key}: {spell(value)}".rstrip(" ") + "\n"


def _write_pair(lead: str, key: Any, value: Any, indent: str, spell: SpellScalar, lines: list[str]) -> None:
    if type(value) is Unparsed:
        value = value.parse()
    spelled_key = _spelled_key(key, spell)
    if spelled_key.startswith("? "):
        spelled_key += f"\n{indent}"
    if not value or not isinstance(value, _COLLECTIONS) or _has_tag(value):
        _write_after(f"{lead}{spelled_key}: ", value, f"{indent}  ", spell, lines)
        return
    lines.append(f"{lead}{spelled_key}:\n")
    if isinstance(value, dict):
        _write_mapping(f"{indent}  ", value, f"{indent}  ", spell, lines)
    else:
        _write_list(indent, value, indent, spell, lines)


def _write_list(lead: str, items: Any, indent: str, spell: SpellScalar, lines: list[str]) -> None:
    for item in items:
        if type(item) in _COMMON_SCALARS:
            lines.append(f"{lead}- {spell(item)}\n")
        else:
            _write_after(f"{lead}- ", item, f"{indent}  ", spell, lines)
        lead = indent


def _spelled_key(key: Any, spell: SpellScalar) -> str:
    """YAML allows a very long key only after a question mark, with its colon on the next line."""
    spelled = spell(key) or "''"
    return f"? {spelled}" if len(spelled) > _LONGEST_SIMPLE_KEY else spelled


def _has_tag(collection: Any) -> bool:
    return getattr(collection, "tag", None) is not None


def _spelled_tag(collection: Any) -> str:
    return _spelled_by_libyaml("x", tag=collection.tag, may_be_plain=False).rpartition(" ")[0]


def _data_scalar(value: Any) -> str:
    if value is None:
        return "null"
    if isinstance(value, float):
        return _float_text(value)
    if not isinstance(value, str):
        return str(value).lower()
    if _SIMPLE_TEXT.fullmatch(value) and (type(as_text(value)) is str or _FRACTION_OR_DICE.fullmatch(value)):
        return str(value)
    return _spelled_by_libyaml(value, may_be_plain=_loads_as_text(value))


def _float_text(value: float) -> str:
    text = repr(value)
    if text.endswith(("inf", "nan")):
        return f"{text[:-3]}.{text[-3:]}"
    return text if "." in text else text.replace("e", ".0e")


def _loads_as_text(text: str) -> bool:
    import yaml

    resolver: Any = yaml.resolver.Resolver()
    return bool(resolver.resolve(yaml.ScalarNode, text, (True, False)).endswith(":str"))


def _typed_scalar(value: str) -> str:
    if type(value) is str:
        return _unquoted_scalar(value)
    if isinstance(value, Tagged):
        return _spelled_by_libyaml(str(value), tag=value.tag, may_be_plain=False)
    return _spelled_by_libyaml(str(value), may_be_plain=not isinstance(value, Quoted))


def _unquoted_scalar(text: str) -> str:
    if not text or _SIMPLE_TEXT.fullmatch(text):
        return text
    return _spelled_by_libyaml(text, may_be_plain=text not in ("=", "<<"))


def _spelled_by_libyaml(text: str, *, tag: str | None = None, may_be_plain: bool) -> str:
    """Spell one scalar on one line, in quotes where it needs them."""
    import yaml

    style = None if text.isprintable() else '"'
    scalar = yaml.ScalarEvent(None, tag, (may_be_plain, tag is None), str(text), style=style)
    start = [yaml.StreamStartEvent(), yaml.DocumentStartEvent(), yaml.SequenceStartEvent(None, None, True)]
    end = [yaml.SequenceEndEvent(), yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
    document: str = yaml.emit([*start, scalar, *end], Dumper=yaml.CSafeDumper, allow_unicode=True, width=_NO_WRAPPING)
    return document.removeprefix("- ").removesuffix("\n")
