"""The rules that a campaign keeps: copies as they were when a score was stored, and the last good one of each file."""

from collections.abc import Callable

import msgspec

from morale_cli.campaign import tables
from morale_cli.campaign.model import Captivity, Service
from morale_cli.campaign.store import Store
from morale_cli.engine import social
from morale_cli.errors import MoraleError
from morale_cli.fight.model import Fight
from morale_cli.rules.catalog import Catalog
from morale_cli.rules.model import Ruleset


class KeptRules:
    """The rules of one campaign. Copies are stored along with its next change."""

    def __init__(self, catalog: Catalog, store: Store, note: Callable[[str], None]) -> None:
        self._catalog = catalog
        self._store = store
        self._note = note
        self._followed: dict[str, Ruleset] = {}
        self._copies: dict[str, Ruleset] = {}

    def follow(self, ruleset: Ruleset) -> str:
        """Give the reference by which something stored will follow this ruleset's file."""
        reference = next((known for known, kept in self._followed.items() if kept is ruleset), None)
        reference = reference or self._catalog.reference(ruleset)
        self._store.keep_ruleset(reference, msgspec.json.encode(ruleset))
        return reference

    def followed(self, reference: str) -> Ruleset:
        """Give the ruleset as its file has it now, or its last good copy if the file cannot be read."""
        if reference not in self._followed:
            try:
                ruleset = self._catalog.get(reference)
                self._store.keep_ruleset(reference, msgspec.json.encode(ruleset))
            except MoraleError as problem:
                copy = self._store.kept_ruleset(reference)
                if copy is None:
                    raise MoraleError(f"the campaign needs its ruleset back: {problem}") from None
                self._note(f"Using the campaign's last good copy of these rules ({problem}).")
                ruleset = _decoded(copy)
            self._followed[reference] = ruleset
        return self._followed[reference]

    def keep_copy(self, ruleset: Ruleset) -> str:
        """Keep a ruleset as it is now, and give the key of that copy."""
        data = msgspec.json.encode(ruleset)
        key = tables.digest(data)
        self._store.keep_ruleset(key, data)
        self._copies[key] = ruleset
        return key

    def new_fight(self, ruleset: Ruleset) -> Fight:
        """Make a fight with nobody in it, which keeps the ruleset as it is now."""
        return Fight(ruleset=self.follow(ruleset), rules_copy=self.keep_copy(ruleset))

    def of_fight(self, fight: Fight) -> Ruleset:
        """Give the rules that a fight began under. It has no copy if their file was gone when it was migrated."""
        return self._copy(fight.rules_copy) if fight.rules_copy else self.followed(fight.ruleset)

    def of_terms(self, terms: Service | Captivity) -> Ruleset:
        """Give a retainer's or a prisoner's rules. Edits to their file apply, unless they change a score's scale."""
        now = self.followed(terms.ruleset)
        then = self._copy(terms.rules_copy) if terms.rules_copy else now
        if self._scales(terms, now) == self._scales(terms, then):
            return now
        self._note(f"The scores of {terms.ruleset} have changed their scale, so those from before keep the old rules.")
        return then

    def _scales(self, terms: Service | Captivity, ruleset: Ruleset) -> list[object]:
        """List what must stay the same for the scores in some terms to keep their meaning."""
        found: list[object] = []
        if isinstance(terms, Service):
            loyalty, _ = social.loyalty_rule(ruleset, self._catalog)
            found += [loyalty.dice, loyalty.compare]
        if ruleset.morale and (isinstance(terms, Captivity) or terms.combat_morale is not None):
            found += [ruleset.scales[0], ruleset.morale.dice, ruleset.morale.compare, ruleset.morale.score.kind]
        return found

    def _copy(self, key: str) -> Ruleset:
        if key not in self._copies:
            data = self._store.kept_ruleset(key)
            if data is None:
                raise MoraleError(f"{self._store.path}: a copy of some rules is missing, so restore it from a backup")
            self._copies[key] = _decoded(data)
        return self._copies[key]


def _decoded(data: bytes) -> Ruleset:
    try:
        return msgspec.json.decode(data, type=Ruleset)
    except msgspec.DecodeError as error:
        problem = f"the campaign's copy of a ruleset is damaged ({error}), so restore it from a backup"
        raise MoraleError(problem) from None
