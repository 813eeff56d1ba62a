"""Fitting a ruleset's data to the model, and saying key by key where it does not fit."""

import re
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import msgspec

from morale_cli.errors import either, suggest
from morale_cli.rules.model import SET_BY_LOADER, Part, Ruleset
from morale_cli.rules.problems import Keys, Problem

_TYPES_IN_WORDS = {
    "int": "a whole number",
    "str": "text",
    "bool": "true or false",
    "object": "keys with values",
    "array": "a list, such as [a, b]",
}


def fit(data: Any, kind: Any) -> Any:
    """Convert plain data to a type of the model."""
    return msgspec.convert(data, kind, strict=False, str_keys=True)


def misfits(data: Any, kind: Any = Ruleset, keys: Keys = ()) -> Iterator[Problem]:
    """Yield a problem for each of the innermost values that do not fit. msgspec itself reports only the first."""
    try:
        fit(data, kind)
    except msgspec.ValidationError as error:
        if get_origin(kind) in (Union, UnionType):
            kind = next(option for option in get_args(kind) if option is not NoneType)
        inner = list(_misfits_inside(data, kind, keys))
        yield from inner
        if not inner:
            yield Problem(keys, _in_words(data, kind, str(error)))


def _misfits_inside(data: Any, kind: Any, keys: Keys) -> Iterator[Problem]:
    if isinstance(data, dict) and isinstance(kind, type) and issubclass(kind, Part):
        yield from _misfits_in_part(data, kind, keys)
    elif isinstance(data, dict) and get_origin(kind) is dict:
        key_kind, value_kind = get_args(kind)
        for key, value in data.items():
            yield from misfits(key, key_kind, (*keys, key))
            yield from misfits(value, value_kind, (*keys, key))
    elif isinstance(data, list) and get_origin(kind) is list:
        for item in data:
            yield from misfits(item, get_args(kind)[0], keys)


def _misfits_in_part(data: dict[str, Any], kind: type[Part], keys: Keys) -> Iterator[Problem]:
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    known = [name for name in fields if kind is not Ruleset or name not in SET_BY_LOADER]
    for key, value in data.items():
        if key in known:
            yield from misfits(value, fields[key].type, (*keys, key))
        else:
            yield Problem((*keys, key), f"unknown key; {suggest(key, known)}")
    for name, field in fields.items():
        if field.required and name not in data:
            yield Problem(keys, f"it needs '{name}:'")


def _in_words(data: Any, kind: Any, message: str) -> str:
    """Put one of msgspec's messages into a GM's words."""
    if get_origin(kind) is Literal:
        return f"'{data}' is not allowed; use {either(get_args(kind))}"
    expected = re.match(r"Expected `(\w+)", message)
    if not expected:
        return message
    words = f"expected {_TYPES_IN_WORDS.get(expected[1], expected[1])}"
    if isinstance(data, str):
        words += f", not '{data}'"
    return words
