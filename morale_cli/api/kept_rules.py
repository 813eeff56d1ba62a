"""The rules that a campaign keeps: a fight's as they were at its start, and the last good copy of each file."""

from collections.abc import Callable
from functools import lru_cache

import msgspec

from morale_cli.campaign import tables
from morale_cli.campaign.fight.model import Fight
from morale_cli.campaign.store import Store
from morale_cli.errors import MoraleError
from morale_cli.rules.catalog import Catalog
from morale_cli.rules.model import Ruleset

_fight_rules: dict[str, Ruleset] = {}  # by digest, so a copy that has been read once never goes stale


class KeptRules:
    def __init__(self, catalog: Catalog, store: Store, note: Callable[[str], None]) -> None:
        self._catalog = catalog
        self._store = store
        self._note = note
        self._followed: dict[str, Ruleset] = {}

    def follow(self, ruleset: Ruleset) -> str:
        """The reference by which something stored will follow this ruleset's file."""
        reference = next((known for known, kept in self._followed.items() if kept is ruleset), None)
        reference = reference or self._catalog.reference(ruleset)
        self._store.keep_ruleset(reference, _encoded(ruleset))
        return reference

    def followed(self, reference: str) -> Ruleset:
        """The ruleset as its file has it now, or its last good copy if the file cannot be read."""
        if reference not in self._followed:
            try:
                ruleset = self._catalog.get(reference)
                self._store.keep_ruleset(reference, _encoded(ruleset))
            except MoraleError as problem:
                copy = self._store.kept_ruleset(reference)
                if copy is None:
                    raise MoraleError(f"the campaign needs its ruleset back: {problem}") from None
                self._note(f"Using the campaign's last good copy of these rules ({problem}).")
                ruleset = _decoded(copy)
            self._followed[reference] = ruleset
        return self._followed[reference]

    def new_fight(self, ruleset: Ruleset) -> Fight:
        """A fight with nobody in it, which keeps the ruleset as it is now."""
        data = _encoded(ruleset)
        key = tables.digest(data)
        self._store.keep_ruleset(key, data)
        _fight_rules.setdefault(key, ruleset)
        return Fight(ruleset=self.follow(ruleset), rules_copy=key)

    def of_fight(self, fight: Fight) -> Ruleset:
        key = fight.rules_copy
        if key is None:  # its file was gone when the campaign was migrated
            return self.followed(fight.ruleset)
        if key not in _fight_rules:
            copy = self._store.kept_ruleset(key)
            if copy is None:
                raise MoraleError(f"{self._store.path}: the fight's rules are missing, so restore it from a backup")
            _fight_rules[key] = _decoded(copy)
        return _fight_rules[key]


@lru_cache(maxsize=16)
def _encoded(ruleset: Ruleset) -> bytes:
    return msgspec.json.encode(ruleset)


@lru_cache(maxsize=16)
def _decoded(data: bytes) -> Ruleset:
    try:
        return msgspec.json.decode(data, type=Ruleset)
    except msgspec.DecodeError as error:
        raise MoraleError(
            f"the campaign's copy of a ruleset is damaged ({error}), so restore it from a backup"
        ) from None
