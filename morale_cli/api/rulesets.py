"""Looking up rulesets, and starting one's own."""

import os
import re
from collections.abc import Iterator
from typing import Unpack

from msgspec import Struct

from morale_cli.api.calls import FilePath, Settings, Words, context_of, path_of, paths_meant, read_call
from morale_cli.api.context import Context, begun
from morale_cli.engine.rows import JsonRow
from morale_cli.engine.rule_words import comparison
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.model import DEFAULT_RULESET, OTHER_SECTIONS, ROLLS, Ruleset

_LONGEST_NAME = 60
_LENT = ("reaction", "hiring", "loyalty", "parley", "questioning", "treasure", "wandering")


class RulesetInfo(Struct, frozen=True):
    """A ruleset as it is listed and shown."""

    ruleset: Ruleset
    lender: Ruleset  # whose sections it borrows, where it has none

    @property
    def name(self) -> str:
        return self.ruleset.name

    def borrowed(self) -> list[str]:
        """The sections that it takes from the lender. Where retainers roll morale, they need no loyalty."""
        ruleset = self.ruleset
        lacking = [name for name in _LENT if getattr(self.lender, name) and not getattr(ruleset, name)]
        if ruleset.hiring and ruleset.hiring.hires_check_morale:
            return [name for name in lacking if name != "loyalty"]
        return lacking

    def rules(self) -> list[JsonRow]:
        """Every rule, with its standing."""
        from msgspec.structs import asdict

        from morale_cli.engine.rule_listing import rules_of

        return [asdict(rule) for rule in rules_of(self.ruleset)]

    def to_dict(self) -> JsonRow:
        ruleset = self.ruleset
        sections = [name for name in (*ROLLS, *OTHER_SECTIONS) if getattr(ruleset, name)]
        return {
            "name": ruleset.name,
            "title": ruleset.title,
            "about": ruleset.about,
            "holds_when": comparison(ruleset.morale) if ruleset.morale else None,
            "rules": [*sections, *ruleset.rolls],
            "standing": ruleset.standing,
            "source": ruleset.source,
        }

    def __repr__(self) -> str:
        return f"<RulesetInfo {self.name}>"


def _info(context: Context, ruleset: Ruleset) -> RulesetInfo:
    return RulesetInfo(ruleset, context.catalog.named(DEFAULT_RULESET))


def list_rulesets(**settings: Unpack[Settings]) -> Iterator[RulesetInfo]:
    """Give the bundled rulesets, and the user's own."""
    context = context_of(**settings)
    return context.each(context.catalog.all_names(), lambda name: _info(context, context.catalog.named(name)))


def show_ruleset(name: FilePath | None = None, **settings: Unpack[Settings]) -> RulesetInfo:
    """Give the ruleset with this name or path, or else the one in use."""
    context = context_of(**settings)
    reference = "" if name is None else path_of("name", name)
    return _info(context, context.catalog.get(reference) if reference else context.ruleset)


def validate_rulesets(*names: FilePath, **settings: Unpack[Settings]) -> Iterator[RulesetInfo]:
    """Give those of these rulesets, or of all, that have no problems. The problems of the others are reported."""
    context = context_of(**settings)
    wanted = paths_meant(path_of("a name", name) for name in names) or list(filter(None, [context.ruleset_name]))
    valid = context.each(wanted or context.catalog.all_names(), context.catalog.validate)
    return begun(_info(context, ruleset) for ruleset in valid)


def new_ruleset(name: Words, *, extends: FilePath | None = None) -> RulesetInfo:
    """Start a file of house rules in the user's folder, which `extends` other rules and as yet changes none."""
    from morale_cli.rules.starter import starter

    context, request = read_call("rulesets new", name, extends=extends)
    catalog, new_name = context.catalog, " ".join(request.words)
    if not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", new_name) or len(new_name) > _LONGEST_NAME:
        raise UsageError("a ruleset's name is lower-case letters, digits and hyphens, as in 'my-rules'")
    if new_name in catalog.all_names():
        raise MoraleError(f"there is a ruleset '{new_name}' already; choose another name")
    base = catalog.get(request.text("extends") or DEFAULT_RULESET)
    if context.dry_run:
        return _info(context, base)
    os.makedirs(catalog.folder, exist_ok=True)
    with open(os.path.join(catalog.folder, f"{new_name}.yaml"), "x", encoding="utf-8") as file:
        file.write(starter(new_name, base, catalog.reference(base)))
    return show_ruleset(new_name)


def ruleset_schema() -> str:
    """The JSON Schema of a ruleset file, for editors."""
    from morale_cli.rules.schema import schema_text

    return schema_text().decode()
