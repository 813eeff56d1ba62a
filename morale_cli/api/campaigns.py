"""A campaign: one game's party, pools and fight, with a log that can be undone."""

import os
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import campaign_files
from morale_cli.api.rows import JsonRow
from morale_cli.api.session import FilePath, Session, Settings
from morale_cli.campaign.events import Event, FigureSet, Noted
from morale_cli.campaign.model import CampaignState
from morale_cli.campaign.narration import summary
from morale_cli.campaign.tables import LogEntry
from morale_cli.errors import MoraleError, UsageError

if TYPE_CHECKING:
    from morale_cli.api.fights import FightTracker
    from morale_cli.api.party import Party
    from morale_cli.api.pools import Pools
    from morale_cli.api.retainers import Retainers


class Loggable(Protocol):
    def as_events(self) -> list[Event]: ...


class LogLine(Struct, frozen=True):
    """What one command did."""

    entry: LogEntry

    @property
    def summary(self) -> str:
        return summary(self.entry.events)

    def to_dict(self) -> JsonRow:
        entry = self.entry
        return {
            "id": entry.id,
            "time": datetime.fromtimestamp(entry.time).astimezone().isoformat(),
            "command": entry.command,
            "summary": self.summary,
            "undone": entry.undone,
        }

    def __repr__(self) -> str:
        return f"<LogLine {self.entry.id}: {self.summary[:150]}>"


class CampaignInfo(Struct, frozen=True, kw_only=True):
    name: str
    ruleset: str | None
    in_use: bool
    path: str

    def to_dict(self) -> JsonRow:
        return {"name": self.name, "ruleset": self.ruleset, "in_use": self.in_use, "path": self.path}


def _change_ruleset(name: str, session: Session) -> None:
    """Give a campaign the session's ruleset. Its retainers, its pools and a running fight keep their own."""
    from morale_cli.campaign.store import Change

    if name == campaign_files.DEFAULT_CAMPAIGN:
        raise UsageError(
            "the default campaign follows the `ruleset:` of your config file; "
            "change that, or start another with 'morale campaign new'"
        )
    reference = session.kept_rules.follow(session.ruleset)

    def step(state: CampaignState) -> Change[None]:
        return Change(replace(state, ruleset=reference), [FigureSet(name, "ruleset", state.ruleset, reference)], None)

    if session.state.ruleset != reference:
        session.change("campaign use", step)


class Campaign:
    """The settings that a campaign is opened with hold for every call on it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @classmethod
    def open(cls, name_or_path: FilePath | None = None, **settings: Unpack[Settings]) -> "Campaign":
        """A named campaign or a file, or else the one in use. A file is made on its first change."""
        if name_or_path is not None:
            settings["campaign"] = name_or_path
        return cls(settings)

    @classmethod
    def new(cls, name: str, *, ruleset: FilePath | None = None) -> "Campaign":
        """Make a named campaign in the user's folder, and use it from now on."""
        probe = Session({"ruleset": ruleset})
        name = campaign_files.new_name(name)
        if name in campaign_files.names(probe.home):
            raise MoraleError(f"there is a campaign '{name}' already; go back to it with 'morale campaign use {name}'")
        session = Session({"campaign": campaign_files.path_of(probe.home, name)})
        chosen = probe.chosen_ruleset
        session.store.create(CampaignState(ruleset=session.kept_rules.follow(chosen) if chosen else None))
        return cls.use(name)

    @classmethod
    def use(cls, name: str, *, ruleset: FilePath | None = None) -> "Campaign":
        """Use a named campaign from now on. A `ruleset` becomes its own."""
        home = Session({}).home
        name = campaign_files.existing_name(home, name)
        if ruleset:
            _change_ruleset(name, Session({"campaign": campaign_files.path_of(home, name), "ruleset": ruleset}))
        campaign_files.use(home, name)
        return cls.open(campaign_files.path_of(home, name))

    @staticmethod
    def all(**settings: Unpack[Settings]) -> list[CampaignInfo]:
        """The named campaigns, and the file in use if it is none of them."""
        session = Session(settings)
        paths = {campaign_files.path_of(session.home, name): name for name in campaign_files.names(session.home)}
        paths.setdefault(session.campaign_path, session.campaign_path)

        def info(path: str) -> CampaignInfo:
            ruleset = Session({"campaign": path}).state.ruleset
            return CampaignInfo(name=paths[path], ruleset=ruleset, in_use=path == session.campaign_path, path=path)

        return list(session.each(paths, info))

    @property
    def path(self) -> str:
        return Session(self._settings).campaign_path

    @cached_property
    def fight(self) -> "FightTracker":
        from morale_cli.api.fights import FightTracker

        return FightTracker(self._settings)

    @cached_property
    def party(self) -> "Party":
        from morale_cli.api.party import Party

        return Party(self._settings)

    @cached_property
    def retainers(self) -> "Retainers":
        from morale_cli.api.retainers import Retainers

        return Retainers(self._settings)

    @cached_property
    def pools(self) -> "Pools":
        from morale_cli.api.pools import Pools

        return Pools(self._settings)

    def note(self, text: str) -> LogLine:
        """Write something in the log."""
        if not text.strip():
            raise UsageError("say what to note")
        return LogLine(Session(self._settings).store.record("note", [Noted(text.strip())]))

    def record(self, command: str, results: Iterable[Loggable]) -> None:
        """Write rolls that were made outside the campaign in its log."""
        if happened := [event for result in results for event in result.as_events()]:
            Session(self._settings).store.record(command, happened)

    def undo(self) -> LogLine:
        """Take back the last change. Again, it takes back the one before."""
        return LogLine(Session(self._settings).store.undo())

    def redo(self) -> LogLine:
        """Bring back what `undo` has just taken back."""
        return LogLine(Session(self._settings).store.redo())

    def log(self, last: int | None = None) -> list[LogLine]:
        """The whole log, or its last few entries, from the oldest on."""
        return [LogLine(entry) for entry in Session(self._settings).store.entries(last)]

    def __fspath__(self) -> str:
        """A campaign can be given as `campaign=` to any function of the library."""
        return self.path

    def __repr__(self) -> str:
        return f"<Campaign {os.path.basename(self.path)}>"
