"""Looking up rulesets, and starting one's own."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import Unpack

from msgspec import Struct

from morale_cli.api.rows import JsonRow
from morale_cli.api.rule_words import comparison
from morale_cli.api.session import FilePath, Session, Settings
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.model import DEFAULT_RULESET, ROLLS, Ruleset

_LONGEST_NAME = 60


class RulesetInfo(Struct, frozen=True):
    ruleset: Ruleset
    lender: Ruleset  # whose reaction, hiring and loyalty it borrows, where it has none

    @property
    def name(self) -> str:
        return self.ruleset.name

    def rules(self) -> list[JsonRow]:
        """Every rule, with its standing."""
        from msgspec.structs import asdict

        from morale_cli.api.rule_listing import rules_of

        return [asdict(rule) for rule in rules_of(self.ruleset)]

    def to_dict(self) -> JsonRow:
        ruleset = self.ruleset
        sections = [name for name in (*ROLLS, "pool", "melee") if getattr(ruleset, name)]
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


def _info(session: Session, ruleset: Ruleset) -> RulesetInfo:
    return RulesetInfo(ruleset, session.catalog.named(DEFAULT_RULESET))


def list_rulesets(**settings: Unpack[Settings]) -> Iterator[RulesetInfo]:
    """The bundled rulesets, and the user's own."""
    session = Session(settings)
    return session.each(session.catalog.all_names(), lambda name: _info(session, session.catalog.named(name)))


def show_ruleset(name: FilePath | None = None, **settings: Unpack[Settings]) -> RulesetInfo:
    """The ruleset with this name or path, or else the one in use."""
    session = Session(settings)
    return _info(session, session.catalog.get(os.fspath(name)) if name else session.ruleset)


def validate_rulesets(*names: FilePath, **settings: Unpack[Settings]) -> Iterator[RulesetInfo]:
    """Those of these rulesets, or of all, that have no problems. The problems of the others are reported."""
    session = Session(settings)
    wanted: Sequence[FilePath] = names or list(filter(None, [settings.get("ruleset")])) or session.catalog.all_names()
    return session.each(wanted, lambda name: _info(session, session.catalog.validate(os.fspath(name))))


def new_ruleset(name: str, *, extends: FilePath = DEFAULT_RULESET) -> RulesetInfo:
    """Start a file of house rules in the user's folder. It changes nothing until it is edited."""
    from morale_cli.rules.starter import starter

    session = Session({})
    catalog = session.catalog
    if not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", name) or len(name) > _LONGEST_NAME:
        raise UsageError("a ruleset's name is lower-case letters, digits and hyphens, as in 'my-rules'")
    if name in catalog.all_names():
        raise MoraleError(f"there is a ruleset '{name}' already; choose another name")
    base = catalog.get(os.fspath(extends))
    os.makedirs(catalog.folder, exist_ok=True)
    with open(os.path.join(catalog.folder, f"{name}.yaml"), "x", encoding="utf-8") as file:
        file.write(starter(name, base, catalog.reference(base)))
    return show_ruleset(name)


def ruleset_schema() -> str:
    """The JSON Schema of a ruleset file, for editors."""
    from morale_cli.rules.schema import schema_text

    return schema_text().decode()
