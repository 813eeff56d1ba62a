"""A campaign: one game's party, pools and fight, with a log that can be undone."""

import os
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Unpack

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.api import home
from morale_cli.api.calls import FilePath, RollSettings, Settings, Who, Words, checked, context_of, path_of, read_call
from morale_cli.api.context import Context
from morale_cli.api.parts import CampaignPart
from morale_cli.campaign import history
from morale_cli.campaign.events import Event, FigureSet, Noted, Rolled
from morale_cli.campaign.history import RecapLine
from morale_cli.campaign.model import CampaignState
from morale_cli.campaign.narration import summary
from morale_cli.campaign.store import Change
from morale_cli.campaign.tables import LogEntry
from morale_cli.engine.melee import MeleeResult
from morale_cli.engine.rows import JsonRow
from morale_cli.errors import MoraleError, UsageError, nearest
from morale_cli.grammar.requests import Request

if TYPE_CHECKING:
    from morale_cli.api.factions import Factions
    from morale_cli.api.fight.tracker import FightTracker
    from morale_cli.api.parleys import ParleyResult
    from morale_cli.api.party import Party
    from morale_cli.api.pools import Pools
    from morale_cli.api.prisoners import Prisoners
    from morale_cli.api.recovery import Recovery
    from morale_cli.api.results import RollResult
    from morale_cli.api.retainers import Retainers
    from morale_cli.api.rolls import DiceResult
    from morale_cli.api.survivors import SurvivorList
    from morale_cli.api.wandering import WanderResult


class SpeakerSettings(RollSettings, total=False):
    """The further keyword arguments of a reaction."""

    cha: int | None
    speaker: str | None
    faction: str | None


class ParleySettings(SpeakerSettings, total=False):
    """The further keyword arguments of a parley."""

    diplomacy: int | None
    influence: int | None
    new: bool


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


class Recap(Struct, frozen=True):
    """The last evening in short. It has no beginning if nothing has happened yet."""

    began: datetime | None
    lines: list[RecapLine]

    def to_dict(self) -> JsonRow:
        return {"began": self.began and self.began.isoformat(), "lines": [line.to_dict() for line in self.lines]}


class CampaignInfo(Struct, frozen=True, kw_only=True):
    """A campaign as it is listed."""

    name: str
    ruleset: str | None
    in_use: bool
    path: str

    def to_dict(self) -> JsonRow:
        return {"name": self.name, "ruleset": self.ruleset, "in_use": self.in_use, "path": self.path}


class Campaign(CampaignPart):
    """One game. The settings that it is opened with hold for every call on it."""

    @classmethod
    def open(cls, name_or_path: FilePath | None = None, **settings: Unpack[Settings]) -> "Campaign":
        """Open a named campaign or a file, or else the one in use. A file is made on its first change."""
        if name_or_path is not None:
            settings["campaign"] = path_of("name_or_path", name_or_path)
        context_of(**settings)
        return cls(settings)

    @classmethod
    def new(cls, name: Words, *, ruleset: FilePath | None = None) -> "Campaign":
        """Make a named campaign in the user's folder, and use it from now on. A `ruleset` becomes its own."""
        context, request = read_call("campaign new", name, ruleset=ruleset)
        new_name = home.new_campaign_name(context.home, " ".join(request.words))
        context = replace(context, campaign=home.campaign_path(context.home, new_name))
        chosen = context.chosen_ruleset
        context.store.create(CampaignState(ruleset=context.kept_rules.follow(chosen) if chosen else None))
        return cls._used(context, new_name)

    @classmethod
    def use(cls, name: Words, *, ruleset: FilePath | None = None) -> "Campaign":
        """Use a named campaign from now on. A `ruleset` becomes its own."""
        context, request = read_call("campaign use", name, ruleset=ruleset)
        known_name = home.known_campaign_name(context.home, " ".join(request.words))
        context = replace(context, campaign=home.campaign_path(context.home, known_name))
        if context.chosen_ruleset:
            context.change(_change_ruleset, request)
        return cls._used(context, known_name)

    @classmethod
    def _used(cls, context: Context, name: str) -> "Campaign":
        if not context.dry_run:
            home.use_campaign(context.home, name)
        return cls.open(context.campaign_path)

    @staticmethod
    def all(**settings: Unpack[Settings]) -> list[CampaignInfo]:
        """List the named campaigns, and the file in use if it is none of them."""
        context = context_of(**settings)
        paths = {home.campaign_path(context.home, name): name for name in home.campaign_names(context.home)}
        in_use = next(context.each([context], lambda _: context.campaign_path), None)
        if in_use:
            paths.setdefault(in_use, in_use)

        def info(path: str) -> CampaignInfo:
            ruleset = replace(context, campaign=path).state.ruleset
            return CampaignInfo(name=paths[path], ruleset=ruleset, in_use=path == in_use, path=path)

        return list(context.each(paths, info))

    @property
    def path(self) -> str:
        return self._context().campaign_path

    @cached_property
    def fight(self) -> "FightTracker":
        from morale_cli.api.fight.tracker import FightTracker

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

    @cached_property
    def factions(self) -> "Factions":
        from morale_cli.api.factions import Factions

        return Factions(self._settings)

    def parley(self, who: Who = "", **settings: Unpack[ParleySettings]) -> "ParleyResult":
        """Roll a reaction that is remembered. With nobody named, or the same again, it is their next exchange.

        It takes what `reaction` does. `diplomacy` or `influence` is a player's own total, and `new` begins anew.
        """
        from morale_cli.api.parleys import talk_with_one

        return self._change("parley", talk_with_one, who, **settings)

    def parley_each(self, who: Who = "", **settings: Unpack[ParleySettings]) -> "list[ParleyResult]":
        """Make a `parley` with several groups, each of which reacts for itself."""
        from morale_cli.api.parleys import talk

        return self._change("parley", talk, who, **settings)

    def wander(self, table: Words | int = "", **settings: Unpack[SpeakerSettings]) -> "WanderResult":
        """Roll on a wandering table of your own, or on the ruleset's for a level of the dungeon.

        `parley` and `fight.start` go on from there. Real dice are for the table first, and then the reaction.
        """
        from morale_cli.api.wandering import wander

        return self._change("wander", wander, str(table) if type(table) is int else table, **settings)

    @cached_property
    def survivors(self) -> "SurvivorList":
        from morale_cli.api.survivors import SurvivorList

        return SurvivorList(self._settings)

    @cached_property
    def prisoners(self) -> "Prisoners":
        from morale_cli.api.prisoners import Prisoners

        return Prisoners(self._settings)

    @cached_property
    def recovery(self) -> "Recovery":
        from morale_cli.api.recovery import Recovery

        return Recovery(self._settings)

    def note(self, text: Words) -> LogLine:
        """Write something in the log."""
        context, request = self._read("note", text)
        if not (words := " ".join(request.words).strip()):
            raise UsageError("say what to note")
        return LogLine(context.store.record("note", [Noted(words)]))

    def record(self, command: str, results: "Iterable[RollResult | DiceResult | MeleeResult]") -> None:
        """Write rolls that were made outside the campaign in its log, under the name of their `command`."""
        checked("command", command, str)
        if happened := [event for result in results for event in _events_of(result)]:
            self._context().store.record(command, happened)

    def undo(self) -> LogLine:
        """Take back the last change. Again, it takes back the one before."""
        return LogLine(self._context().store.undo())

    def redo(self) -> LogLine:
        """Bring back what `undo` has just taken back."""
        return LogLine(self._context().store.redo())

    def log(self, last: int | None = None, *, about: Words = "") -> list[LogLine]:
        """List the whole log, or its `last` few entries, from the oldest on. With `about`, only one name's."""
        context, request = self._read("log", about, last=last)
        last = request.number("last")
        name, _ = request.words
        if not name:
            return [LogLine(entry) for entry in context.store.entries(last)]
        if name.isdigit():
            raise UsageError(f"'{name}' could be `last=` {name}; say so").offering(name, [f"last {name}"])
        log = context.store.entries(None)
        found = history.about(name, log)
        if not found:
            known = [one.name for one in context.state.characters] + [one.name for one in context.state.factions]
            problem = MoraleError(f"the log has nothing about '{name}'").offering(name, nearest(name, known))
            raise problem.offering("log", ["note"] if " " in name else [])
        return [LogLine(entry) for entry in found[-(last or len(found)) :]]

    def recap(self) -> Recap:
        """Sum up the last evening, which began after a gap of eight hours in the log."""
        context = self._context()
        evening = context.store.last_evening()
        began = datetime.fromtimestamp(evening[0].time).astimezone() if evening else None
        return Recap(began, history.recap(evening, context.state))

    def _context(self) -> Context:
        return context_of(**self._settings)

    def __fspath__(self) -> str:
        """A campaign can be given as `campaign=` to any function of the library."""
        return self.path

    def __repr__(self) -> str:
        return f"<Campaign {os.path.basename(self.path)}>"


def _events_of(result: object) -> list[Event]:
    if isinstance(result, MeleeResult):
        return [Rolled(result.loser or "Each side", result.text, (str(result.throw),) if result.throw else ())]
    if not hasattr(result, "as_events"):
        raise TypeError(f"only the result of a roll can be recorded, and not {type(result).__name__}")
    return list(result.as_events())


def _change_ruleset(context: Context, request: Request) -> Change[None]:
    """Give a campaign the ruleset that is named. Its retainers, its pools and a running fight keep their own."""
    if context.is_default_campaign:
        raise UsageError(
            "the default campaign follows the `ruleset:` of your config file; "
            "change that, or start another with 'morale campaign new'"
        )
    state, reference = context.state, context.kept_rules.follow(context.ruleset)
    happened = [FigureSet(" ".join(request.words), "ruleset", state.ruleset, reference)]
    return Change(replace(state, ruleset=reference), happened, None)
