"""One run of one command, and what lasts from one to the next at the table prompt and in a script."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from morale_cli.api.calls import Call, Settings
from morale_cli.bestiary.model import Monster
from morale_cli.cli.repl.asker import TerminalAsker
from morale_cli.grammar.options import PLAYERS

if TYPE_CHECKING:
    from morale_cli.api.campaigns import Campaign


class Sitting(Struct, kw_only=True):
    """An evening at the table prompt, or one run of a script."""

    ruleset: str | None = None
    campaign: str | None = None
    files: tuple[str, ...] = ()
    pasted: list[Monster] = []
    is_script: bool = False
    has_quit: bool = False
    place: str = ""  # the script's file and line, for its errors
    rows: list[dict[str, Any]] | None = None  # where a script gathers its results, to print them as data

    def settings(self) -> Settings:
        return {
            "default_ruleset": self.ruleset,
            "campaign": self.campaign,
            "monsters": self.pasted,
            "folders": self.files,
        }


class Invocation(Struct):
    """A line that has been read, and where it was typed. In a shell there is no `sitting`."""

    call: Call
    sitting: Sitting | None
    run_line: Callable[[str, Sitting], int]
    asker: TerminalAsker | None = None
    status: int = 0

    @property
    def is_for_people(self) -> bool:
        """Whether what a question shows beforehand is part of the command's own output."""
        is_gathered = self.sitting is not None and self.sitting.rows is not None
        request = self.call.request
        return request.text("format") in (None, "table") and not is_gathered and not request.flag(PLAYERS.name)

    def settings(self) -> Settings:
        """Give the settings for a function of the library that takes no words."""
        context = self.call.context
        return {
            "ruleset": context.ruleset_name,
            "default_ruleset": context.default_ruleset,
            "campaign": context.campaign,
            "dry_run": context.dry_run,
            "on_problem": context.on_problem,
            "on_note": context.on_note,
            "on_wait": context.on_wait,
        }

    def campaign(self) -> "Campaign":
        from morale_cli.api.campaigns import Campaign

        return Campaign.open(**self.settings())

    def new_sitting(self) -> Sitting:
        """Give the sitting that this command is in, or else a new one with its settings."""
        context = self.call.context
        return self.sitting or Sitting(ruleset=context.ruleset_name, campaign=context.campaign, files=context.files)

    def logged(self, results: Iterable[Any]) -> Iterable[Any]:
        """At the prompt and in a script, put some rolls in the campaign's log."""
        if self.sitting is None:
            return results
        made = list(results)
        self.campaign().record(self.call.request.command.name, made)
        return made
