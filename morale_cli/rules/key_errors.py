"""Fitting a ruleset's data to the model, and saying key by key where it does not fit."""

import re
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import msgspec

from morale_cli.errors import either, suggest
from morale_cli.rules.inheritance import Keys, Problem
from morale_cli.rules.model import SET_BY_LOADER, Part, Ruleset

_IN_WORDS = {
    "int": "a whole number",
    "str": "text",
    "bool": "true or false",
    "object": "keys with values",
    "array": "a list, such as [a, b]",
}


def fit(data: Any, kind: Any) -> Any:
    return msgspec.convert(data, kind, strict=False, str_keys=True)


def misfits(data: Any, kind: Any = Ruleset, keys: Keys = ()) -> Iterator[Problem]:
    try:
        fit(data, kind)
    except msgspec.ValidationError as error:
        if get_origin(kind) in (Union, UnionType):
            kind = next(option for option in get_args(kind) if option is not NoneType)
        inner = list(_inside(data, kind, keys))
        yield from inner or [Problem(keys, _in_words(data, kind, str(error)))]


def _inside(data: Any, kind: Any, keys: Keys) -> Iterator[Problem]:
    if isinstance(data, dict) and isinstance(kind, type) and issubclass(kind, Part):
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
    elif isinstance(data, dict) and get_origin(kind) is dict:
        for key, value in data.items():
            yield from misfits(key, get_args(kind)[0], (*keys, key))
            yield from misfits(value, get_args(kind)[1], (*keys, key))
    elif isinstance(data, list) and get_origin(kind) is list:
        for item in data:
            yield from misfits(item, get_args(kind)[0], keys)


def _in_words(data: Any, kind: Any, message: str) -> str:
    if get_origin(kind) is Literal:
        return f"'{data}' is not allowed; use {either(get_args(kind))}"
    expected = re.match(r"Expected `(\w+)", message)
    found = f", not '{data}'" if isinstance(data, str) else ""
    return f"expected {_IN_WORDS.get(expected[1], expected[1])}{found}" if expected else message
