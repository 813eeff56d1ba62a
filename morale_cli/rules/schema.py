"""The JSON Schema of a ruleset file, for editors."""

from typing import Any

import msgspec

from morale_cli.rules.model import REMOVE, SET_BY_LOADER, Ruleset


def schema_text() -> bytes:
    """Write the model's schema, loosened for `extends`: any key may be left out, or removed."""
    generated = msgspec.json.schema(Ruleset)
    for key in SET_BY_LOADER:
        del generated["$defs"]["Ruleset"]["properties"][key]
    for part in generated["$defs"].values():
        part.pop("required", None)
        part["properties"] = {key: _removable(kind) for key, kind in part["properties"].items()}
    generated["$defs"]["Removed"] = {"enum": [None, REMOVE[-1]]}
    document = {"$schema": "https://json-schema.org/draft/2020-12/schema", **generated}
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def _removable(kind: dict[str, Any]) -> dict[str, Any]:
    """Let a value, and each value inside it, be `null` or `remove` as well."""
    kind = {key: value for key, value in kind.items() if key != "propertyNames"}
    if "additionalProperties" in kind:
        kind["additionalProperties"] = _removable(kind["additionalProperties"])
    return {"anyOf": [kind, {"$ref": "#/$defs/Removed"}]}
