"""One run of one command: its shared options as settings of the library, and the showing of its results."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import typer

from morale_cli.api.session import RollSettings, Settings
from morale_cli.cli import data_formats, output, streams
from morale_cli.cli.asker import TerminalAsker
from morale_cli.cli.blocks import Block, View
from morale_cli.cli.options import SharedOptions
from morale_cli.cli.output import Format, Result
from morale_cli.cli.progress import progress
from morale_cli.cli.table_state import Origin
from morale_cli.errors import MoraleError, UsageError

if TYPE_CHECKING:
    from morale_cli.api.campaigns import Campaign


class Invocation:
    def __init__(self, context: typer.Context) -> None:
        self.context = context
        self.origin: Origin = context.obj
        self.table = context.obj.table if context.obj else None
        self.options = SharedOptions.of(context)
        self.format: Format = self.options.format or "table"
        self.has_failed = False
        self.notes: list[str] = []  # shown after the results
        may_ask = (
            not self.options.no_input and not (self.table and self.table.is_script) and not context.resilient_parsing
        )
        self.asker = None
        if may_ask and streams.is_terminal():
            self.asker = TerminalAsker(context.find_root().command, to_stdout=self.is_for_people)

    @property
    def is_for_people(self) -> bool:
        return self.format == "table" and not (self.table and self.table.rows is not None)

    def settings(self) -> Settings:
        """The options as the library takes them."""
        options, table = self.options, self.table
        return {
            "ruleset": options.ruleset,
            "default_ruleset": table.ruleset if table else None,
            "files": options.files,
            "input_format": options.input_format,
            "encoding": options.encoding,
            "monsters": table.pasted if table else (),
            "folders": table.files if table else (),
            "campaign": options.campaign or (table.campaign if table else None),
            "ask": self.asker,
            "on_problem": self.report,
            "on_note": self.notes.append,
            "on_wait": _say_that_we_wait,
        }

    def roll_settings(self) -> RollSettings:
        options = self.options
        mod = sum(options.mod) if options.mod else None
        return {
            **self.settings(),
            "situations": options.situations,
            "mod": mod,
            "roll": options.rolls,
            "seed": options.seed,
        }

    def campaign(self) -> "Campaign":
        from morale_cli.api.campaigns import Campaign

        return Campaign.open(**self.settings())

    def report(self, problem: MoraleError) -> None:
        """Name a bad entry and go on. The command will end with status 1."""
        self.has_failed = True
        output.error(problem, self.table.place if self.table else "")

    def show(
        self,
        results: Iterable[Result],
        view: View[Result],
        *,
        above: Sequence[Block] = (),
        below: Sequence[Block] = (),
        otherwise: str = "",
    ) -> None:
        if self.table and self.table.rows is not None:
            self.table.rows += [result.to_dict() for result in results]
        else:
            output.emit(progress.over(results), view, self.format, above=above, below=below, otherwise=otherwise)

    def show_page(self, blocks: Sequence[Block], rows: Iterable[dict[str, Any]]) -> None:
        """Show a page for people, or its rows as data."""
        if self.table and self.table.rows is not None:
            self.table.rows += rows
        elif self.format == "table":
            output.draw(blocks)
        elif self.format == "markdown":
            output.write(data_formats.markdown_page(blocks))
        else:
            output.write(data_formats.WRITERS[self.format](rows))

    def show_document(self, text: str, format: Format) -> None:
        """Show a whole file, which has a format of its own."""
        if self.options.format not in (None, format) or (self.table and self.table.rows is not None):
            raise UsageError(f"this command writes {format.upper()}, and no other format")
        output.write([text.encode()])

    def logged(self, results: Iterable[Any]) -> Iterable[Any]:
        """At the table, and in a script, every roll goes in the campaign's log."""
        if self.table is None:
            return results
        made = list(results)
        self.campaign().record(self.context.command_path.partition(" ")[2], made)
        return made

    def finish(self) -> None:
        for text in dict.fromkeys(self.notes):
            output.note(text)
        if self.asker and (flags := self.asker.flags_for_the_answers(is_at_table=self.table is not None)):
            output.note(f"To skip the questions: {flags}")
        if self.has_failed:
            raise typer.Exit(1)


def _say_that_we_wait() -> None:
    output.note("Waiting for another program that is holding the campaign. Ctrl-C gives up.")
