"""One call of the library: its settings, and the rules, monsters and campaign that they lead to."""

import os
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

from morale_cli.api import campaign_files, config
from morale_cli.api.roll_input import RollInput, read_roll_input
from morale_cli.bestiary.formats import InputFormat
from morale_cli.bestiary.library import Library
from morale_cli.bestiary.model import Monster
from morale_cli.dice import Roller
from morale_cli.engine import rolls, situations
from morale_cli.engine.situations import Choices
from morale_cli.errors import MoraleError, UsageError
from morale_cli.files import cache
from morale_cli.rules.catalog import Catalog
from morale_cli.rules.model import DEFAULT_RULESET, Roll, Ruleset, Situation

if TYPE_CHECKING:
    from morale_cli.api.kept_rules import KeptRules
    from morale_cli.api.questions import Asker, Question
    from morale_cli.campaign.model import CampaignState
    from morale_cli.campaign.store import Change, Store
    from morale_cli.grammar.answers import Answer

T = TypeVar("T")
Item = TypeVar("Item")
FilePath = str | os.PathLike[str]


class Settings(TypedDict, total=False):
    """The keyword arguments that every function of the library takes. `docs/library.md` explains each."""

    ruleset: FilePath | None
    default_ruleset: str | None
    files: FilePath | Sequence[FilePath] | None
    input_format: InputFormat | None
    encoding: str | None
    monsters: Sequence[Monster]
    folders: FilePath | Sequence[FilePath] | None
    campaign: FilePath | None
    ask: "Asker | None"
    on_problem: Callable[[MoraleError], None] | None
    on_note: Callable[[str], None] | None
    on_wait: Callable[[], None] | None


class RollSettings(Settings, total=False):
    """The further keyword arguments of whatever rolls dice."""

    situations: str | Sequence[str] | None
    mod: int | None
    roll: int | str | Sequence[int | str] | None
    seed: int | None


_catalogs: dict[str, Catalog] = {}  # by the user's folder; kept between calls, for as long as its files are unchanged
_SETTINGS = frozenset(RollSettings.__annotations__)


def as_list(given: object) -> list[Any]:
    """One value, several or none, as a list."""
    if given is None:
        return []
    if isinstance(given, list | tuple):
        return list(given)
    return [given]


class Session:
    """The settings of one call. `roll_input` is what the GM has said of its rolls so far."""

    def __init__(self, settings: RollSettings | Settings) -> None:
        if not _SETTINGS.issuperset(settings):
            raise TypeError(f"unexpected keyword argument '{min(settings.keys() - _SETTINGS)}'")
        given: RollSettings = settings  # type: ignore[assignment]
        self.settings = given
        self.files = [os.path.expanduser(path) for path in as_list(given.get("files"))]
        self.roll_input = read_roll_input(
            situations=as_list(given.get("situations")), mod=given.get("mod"), rolls=as_list(given.get("roll"))
        )
        self.seed = given.get("seed")
        self.home = config.home()
        self.config = config.load(self.home)
        self.catalog = _catalog(self.home)
        self.asker = given.get("ask") if self.config.ask else None
        self._answers: dict[object, Answer] = {}
        self._held_notes: list[str] | None = None

    # The rules and the monsters.

    @property
    def chosen_ruleset(self) -> Ruleset | None:
        """The ruleset that was named for this call, if one was."""
        reference = self.settings.get("ruleset")
        return self.catalog.get(os.fspath(reference)) if reference else None

    @cached_property
    def ruleset(self) -> Ruleset:
        """The ruleset in use: the one named, or else the campaign's, or else the configured one."""
        if chosen := self.chosen_ruleset:
            return chosen
        if default := self.settings.get("default_ruleset"):
            return self.catalog.get(default)
        if reference := self._campaigns_ruleset():
            return self.kept_rules.followed(reference)
        return self.catalog.get(self.config.ruleset or DEFAULT_RULESET)

    def _campaigns_ruleset(self) -> str | None:
        """The default campaign has no ruleset of its own, so a plain check need not open it."""
        if self._chosen_campaign is None:
            return None
        key = self._chosen_campaign, cache.stamp(self._chosen_campaign)
        if key not in _campaign_rulesets:
            _campaign_rulesets.clear()
            _campaign_rulesets[key] = self.state.ruleset
        return _campaign_rulesets[key]

    def library(self, ruleset: Ruleset, files: Sequence[str] | None = None) -> Library:
        return Library(
            files=self.files if files is None else files,
            folders=(*map(os.fspath, as_list(self.settings.get("folders"))), *self.config.monsters),
            bestiaries=ruleset.bestiaries,
            input_format=self.settings.get("input_format"),
            encoding=self.settings.get("encoding"),
            added=self.settings.get("monsters", ()),
        )

    # The campaign.

    @cached_property
    def _chosen_campaign(self) -> str | None:
        """The file of the campaign in use, unless that is the default one."""
        if reference := self.settings.get("campaign") or os.environ.get("MORALE_CAMPAIGN"):
            return campaign_files.find(self.home, os.fspath(reference))
        name = campaign_files.name_in_use(self.home)
        return None if name == campaign_files.DEFAULT_CAMPAIGN else campaign_files.path_of(self.home, name)

    @property
    def campaign_path(self) -> str:
        return self._chosen_campaign or campaign_files.path_of(self.home, campaign_files.DEFAULT_CAMPAIGN)

    @cached_property
    def store(self) -> "Store":
        from morale_cli.campaign.store import Store

        return Store(self.campaign_path, self.catalog.get, self.settings.get("on_wait"))

    @cached_property
    def state(self) -> "CampaignState":
        """The campaign as it was when this call first looked."""
        return self.store.read()

    def has_campaign(self) -> bool:
        return os.access(self.campaign_path, os.F_OK)

    @cached_property
    def kept_rules(self) -> "KeptRules":
        from morale_cli.api.kept_rules import KeptRules

        return KeptRules(self.catalog, self.store, self.note)

    def change(self, command: str, step: "Callable[[CampaignState], Change[T]]") -> "Change[T]":
        """Change the campaign, under this command's name in the log.

        The step runs again if another terminal got in first. It then starts from what came with the call, and
        meets the same dice and the same answers.
        """
        if self.seed is None:
            self.seed = random.getrandbits(64)
        given = self.roll_input

        def fresh_step(state: "CampaignState") -> "Change[T]":
            self._held_notes = []
            self.roll_input = given
            self.state = state
            return step(state)

        change = self.store.change(command, fresh_step)
        notes, self._held_notes = self._held_notes or [], None
        for text in dict.fromkeys(notes):
            self._tell(text)
        return change

    # What the GM says of a roll.

    @property
    def situations(self) -> list[str]:
        return list(self.roll_input.situations)

    @property
    def mod(self) -> int | None:
        return self.roll_input.mod

    @property
    def rolls(self) -> list[int]:
        return list(self.roll_input.rolls)

    def add_situations(self, typed: Sequence[str]) -> None:
        if typed:
            self.roll_input = self.roll_input.with_situations(typed)

    def choices(self, known: Mapping[str, Situation]) -> Choices:
        return tuple([situations.choose(typed, known) for typed in self.roll_input.situations])

    def roller(self, *rules: Roll) -> Roller:
        """Dice that give the GM's own rolls first. A total that none of these rules can show is refused."""
        totals = self.roll_input.rolls
        if totals:
            rolls.require_possible(rules, totals)
        return Roller(totals, self.seed)

    def note_unused(self, roller: Roller) -> None:
        if roller.unused:
            self.note(f"`roll=` {', '.join(map(str, roller.unused))} was not needed, and is set aside.")

    @property
    def should_ask(self) -> bool:
        """A question is put only if there is someone to ask, and nothing has been said of the roll."""
        return self.asker is not None and self.roll_input.is_empty

    def ask_once(self, key: object, ask: "Callable[[Asker], Answer]") -> "Answer":
        if key not in self._answers:
            assert self.asker is not None
            self._answers[key] = ask(self.asker)
        return self._answers[key]

    def ask_conditions(self, question: "Question") -> "Answer":
        """Ask what applies to a roll. The answer then stands as if it had been given with the call."""
        answer = self.ask_once(question.title, lambda asker: asker.conditions(question))
        self.roll_input = RollInput(situations=tuple(answer.situations), mod=answer.mod, rolls=tuple(answer.rolls))
        return answer

    # Problems and notes.

    def report(self, problem: MoraleError) -> None:
        """Hand a bad entry to `on_problem` and go on, or with no such function raise it."""
        on_problem = self.settings.get("on_problem")
        if on_problem is None:
            raise problem
        on_problem(problem)

    def each(self, items: Iterable[Item | MoraleError], work: Callable[[Item], T]) -> Iterator[T]:
        """The results of the work that succeeds. Bad data is reported, and a bad request ends the call."""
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
        """A remark for the GM. One made during a step is passed on only when the step has been stored."""
        if self._held_notes is None:
            self._tell(text)
        else:
            self._held_notes.append(text)

    def _tell(self, text: str) -> None:
        if on_note := self.settings.get("on_note"):
            on_note(text)


_campaign_rulesets: dict[tuple[str, cache.Stamp], str | None] = {}  # of the one file that was last looked at


def _catalog(home: str) -> Catalog:
    if home not in _catalogs or not _catalogs[home].is_current():
        _catalogs[home] = Catalog(Path(home, "rulesets"))
    return _catalogs[home]
