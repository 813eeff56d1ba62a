"""The settings of one call of the library, and the rules, monsters and campaign that they lead to."""

import os
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import home
from morale_cli.api.home import Config
from morale_cli.api.questions import Asker, RememberingAsker
from morale_cli.bestiary.formats import InputFormat
from morale_cli.bestiary.library import KEPT_FOLDER, Library
from morale_cli.bestiary.model import Monster
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.requests import Request
from morale_cli.rules.catalog import Catalog
from morale_cli.rules.model import DEFAULT_RULESET, Ruleset

if TYPE_CHECKING:
    from morale_cli.campaign.kept_rules import KeptRules
    from morale_cli.campaign.model import CampaignState, Character
    from morale_cli.campaign.store import Change, Store

T = TypeVar("T")
Item = TypeVar("Item")

NO_FIGHT = "there is no fight; start one with 'morale start 6 goblins'"


class Context(Struct, frozen=True, kw_only=True, dict=True):
    """Where a call runs. `docs/library.md` explains each setting. Nothing is read until it is needed."""

    ruleset_name: str | None = None  # the name or path that was given for this call
    default_ruleset: str | None = None
    files: tuple[str, ...] = ()
    input_format: InputFormat | None = None
    encoding: str | None = None
    monsters: tuple[Monster, ...] = ()
    folders: tuple[str, ...] = ()
    campaign: str | None = None
    seed: int | None = None
    read_stdin: bool = False
    dry_run: bool = False
    ask: Asker | None = None
    on_problem: Callable[[MoraleError], None] | None = None
    on_note: Callable[[str], None] | None = None
    on_wait: Callable[[], None] | None = None
    on_progress: Callable[[int], None] | None = None
    libraries: dict[object, Library] = {}  # shared with each context that is made from this one

    @cached_property
    def home(self) -> str:
        return home.folder()

    @cached_property
    def config(self) -> Config:
        return home.read_config(self.home)

    @cached_property
    def catalog(self) -> Catalog:
        if not _catalog(self.home).is_current():
            _catalog.cache_clear()
        return _catalog(self.home)

    @cached_property
    def dice_seed(self) -> int:
        """The seed that was given, or else one for this call."""
        return random.getrandbits(64) if self.seed is None else self.seed

    @property
    def asker(self) -> Asker | None:
        return self.ask if self.config.ask else None

    # The rules and the monsters.

    @property
    def chosen_ruleset(self) -> Ruleset | None:
        """The ruleset that was named for this call, if one was."""
        return self.catalog.get(self.ruleset_name) if self.ruleset_name else None

    @cached_property
    def ruleset(self) -> Ruleset:
        """The ruleset in use: the one named, or else the table's, or the campaign's, or the configured one."""
        if reference := self.ruleset_name or self.default_ruleset:
            return self.catalog.get(reference)
        if not self.is_default_campaign and self.state.ruleset:
            return self.kept_rules.followed(self.state.ruleset)
        return self.catalog.get(self.config.ruleset or DEFAULT_RULESET)

    def ruleset_having(self, section: Literal["pool", "melee"], own: str | None = None) -> Ruleset:
        """Give rules that have a section: those named for this call, or something's `own`, or those in use.

        Where none of those has it, they are the first bundled rules that do.
        """
        if (chosen := self.chosen_ruleset) and getattr(chosen, section):
            return chosen
        usual = self.kept_rules.followed(own) if own else self.ruleset
        names = sorted(self.catalog.names(), key=lambda name: name != section)
        return next((one for one in chain([usual], map(self.catalog.named, names)) if getattr(one, section)), usual)

    def library(self, ruleset: Ruleset) -> Library:
        """Give the monsters and encounters, in the order that a ruleset prefers."""
        key = tuple(ruleset.bestiaries), self.files, self.input_format, self.encoding
        if key not in self.libraries:
            kept = os.path.join(self.home, KEPT_FOLDER)
            folders = (*self.folders, *self.config.monsters)
            self.libraries[key] = Library(
                files=self.files,
                folders=(*folders, kept) if os.path.isdir(kept) else folders,
                bestiaries=ruleset.bestiaries,
                input_format=self.input_format,
                encoding=self.encoding,
                added=self.monsters,
                on_progress=self.on_progress,
            )
        return self.libraries[key]

    # The campaign.

    @cached_property
    def campaign_path(self) -> str:
        return home.find_campaign(self.home, self.campaign or os.environ.get("MORALE_CAMPAIGN"))

    @property
    def is_default_campaign(self) -> bool:
        return self.campaign_path == home.campaign_path(self.home, home.DEFAULT_CAMPAIGN)

    @property
    def has_campaign(self) -> bool:
        return os.path.exists(self.campaign_path)

    @cached_property
    def store(self) -> "Store":
        from morale_cli.campaign.store import Store

        return Store(self.campaign_path, self.catalog, self.on_wait, dry_run=self.dry_run)

    @cached_property
    def state(self) -> "CampaignState":
        """The campaign as it was when this context first looked."""
        return self.store.read()

    @cached_property
    def characters(self) -> "Sequence[Character]":
        """Those whom the campaign knows. A roll for a monster needs none, so a campaign that is damaged has none."""
        try:
            return self.state.characters if self.has_campaign else ()
        except MoraleError:
            return ()

    @cached_property
    def kept_rules(self) -> "KeptRules":
        from morale_cli.campaign.kept_rules import KeptRules

        return KeptRules(self.catalog, self.store, self.note)

    def change(self, step: "Callable[[Context, Request], Change[T]]", request: Request) -> T:
        """Run a step of the campaign, and store what it did under the request's command.

        The step runs with no lock held, so that it may ask questions. If another terminal has changed the campaign
        meanwhile, it runs again, and meets the same dice and the same answers.
        """
        asker = RememberingAsker(self.ask) if self.ask else None
        while True:
            notes: list[str] = []
            attempt = replace(self, seed=self.dice_seed, ask=asker, on_note=notes.append)
            change = step(attempt, request)
            if attempt.store.commit(request.command.name, attempt.state, change):
                break
        for text in dict.fromkeys(notes):
            self.note(text)
        return change.result

    # Problems and notes.

    def report(self, problem: MoraleError) -> None:
        """Hand a bad entry to `on_problem` and go on, or with no such function raise it."""
        if self.on_problem is None:
            raise problem
        self.on_problem(problem)

    def each(self, items: Iterable[Item | MoraleError], work: Callable[[Item], T]) -> Iterator[T]:
        """Give the results of the work that succeeds. Bad data is reported, and a bad request ends the call."""
        for item in items:
            try:
                if isinstance(item, MoraleError):
                    raise item
                result = work(item)
            except UsageError:
                raise
            except MoraleError as problem:
                self.report(problem)
            else:
                yield result

    def note(self, text: str) -> None:
        """Pass on a remark for the GM."""
        if self.on_note:
            self.on_note(text)


@cache
def _catalog(folder: str) -> Catalog:
    """Rulesets are kept from call to call, and their charts with them, for as long as their files are unchanged."""
    return Catalog(Path(folder, "rulesets"))


def begun(results: Iterable[T]) -> Iterator[T]:
    """Work out the first of some results now, so that a wrong argument is raised at the call."""
    rest = iter(results)
    return chain(list(islice(rest, 1)), rest)
