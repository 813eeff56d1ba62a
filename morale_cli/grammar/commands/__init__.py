"""Each command, declared once. The shell, the prompt, scripts, the library, completion and help all read this."""

from morale_cli.grammar import options as o
from morale_cli.grammar.commands import campaign, encounters, fight, lookup, odds, party, pools, rolls, table
from morale_cli.grammar.commands.declaration import Command, Job, Rolls, Shape
from morale_cli.grammar.vocabulary import listed

__all__ = ["ANSWER", "COMMANDS", "CREATURES", "PROMPT", "Command", "Job", "Rolls", "Shape", "verbs"]

COMMANDS = {
    command.name: command
    for job in (fight, encounters, rolls, odds, party, pools, table, lookup, campaign)
    for command in job.COMMANDS
}

PROMPT = Command("prompt", "table", "Open the table prompt.", "", options=(o.RULESET, o.FILES))
"""A line with no command."""

ANSWER = Command(
    "answer", "rolls", "What applies to a roll.", "", takes="answer", options=(o.CHA, *o.MODIFIERS, o.ROLL, o.LATER)
)
"""What the GM types at a question."""

CREATURES = Command("creatures", "fight", "Some creatures.", "", takes="targets", among="creatures", rolls="fight")
"""The value of an option that takes targets."""


def verbs(*, at_table: bool) -> dict[str, list[Command]]:
    """Index the commands by each of their words."""
    found: dict[str, list[Command]] = {}
    for command in COMMANDS.values():
        table_words = listed(command.table_words) if at_table else ()
        for word in dict.fromkeys([command.name, *listed(command.words), *command.implying, *table_words]):
            found.setdefault(word, []).append(command)
    return found
