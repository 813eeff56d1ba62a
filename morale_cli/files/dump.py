"""Writing YAML through libyaml's emitter."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import yaml

from morale_cli.files.yaml_tree import Quoted, Tagged

_RESOLVER: Any = yaml.resolver.Resolver()
_LIST = yaml.SequenceStartEvent(None, None, True), yaml.SequenceEndEvent()
_MAPPING = yaml.MappingStartEvent(None, None, True), yaml.MappingEndEvent()


def dump_data(value: Any) -> str:
    """Python values as YAML that loads to the same values."""
    return _dump(value, _data_scalar)


def dump_as_typed(value: Any) -> str:
    """A tree from `files.yaml_tree`, with each scalar as it was typed."""
    return _dump(value, _typed_scalar)


def _dump(value: Any, scalar: Callable[[Any], yaml.Event]) -> str:
    def events(item: Any) -> Iterator[yaml.Event]:
        if isinstance(item, dict):
            yield _MAPPING[0]
            for key, inner in item.items():
                yield scalar(key)
                yield from events(inner)
            yield _MAPPING[1]
        elif isinstance(item, list | tuple):
            yield _LIST[0]
            for inner in item:
                yield from events(inner)
            yield _LIST[1]
        else:
            yield scalar(item)

    start = yaml.StreamStartEvent(), yaml.DocumentStartEvent()
    end = yaml.DocumentEndEvent(), yaml.StreamEndEvent()
    stream = [*start, *events(value), *end]
    text: str = yaml.emit(stream, Dumper=yaml.CSafeDumper, allow_unicode=True, width=10_000)
    return text.removesuffix("...\n") if text.endswith("\n...\n") else text


@lru_cache(maxsize=4096, typed=True)
def _data_scalar(value: Any) -> yaml.Event:
    if isinstance(value, str):
        is_text = _RESOLVER.resolve(yaml.ScalarNode, value, (True, False)).endswith(":str")
        return yaml.ScalarEvent(None, None, (is_text, True), str(value))
    text = "null" if value is None else str(value).lower()
    if isinstance(value, float) and "." not in text:
        text = text.replace("e", ".0e")
    return yaml.ScalarEvent(None, None, (True, False), text)


def _typed_scalar(value: str) -> yaml.Event:
    if isinstance(value, Tagged):
        return yaml.ScalarEvent(None, value.tag, (False, False), str(value))
    return yaml.ScalarEvent(None, None, (not isinstance(value, Quoted), True), str(value))
