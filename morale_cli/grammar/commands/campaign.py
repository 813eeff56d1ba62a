"""The commands about a campaign and its history."""

from morale_cli.grammar import options as o
from morale_cli.grammar.commands.declaration import Command
from morale_cli.grammar.options import Option

COMMANDS = (
    Command(
        "undo",
        "campaign",
        "Take back the last change. Again, it takes back the one before.",
        "undo",
        words="u, oops, whoops, back, go back, take back, take that back, revert, scratch that",
        fillers="last, one, change, wait",
    ),
    Command("redo", "campaign", "Bring back what 'undo' has just taken back.", "redo"),
    Command(
        "note", "campaign", "Write something in the log.", "note they hold the bridge", takes="text", is_verbatim=True
    ),
    Command(
        "log",
        "campaign",
        "Show what has happened, with the dice.",
        "log; log last 5 --markdown",
        words="history, happened",
        fillers="so far, about",
        takes="phrase",
        options=(
            Option("last", "number", "How many. A table has 20, and other formats all.", letter="-n", least=1),
            Option("all", "nothing", "The whole log."),
            o.PLAYERS,
        ),
        details="With a name, it shows only the entries about that one.",
    ),
    Command(
        "recap",
        "campaign",
        "Sum up the last evening.",
        "recap",
        words="summary, last time, last week, last session, previously",
        fillers="happened, last, evening, session, week, time",
        options=(o.PLAYERS,),
        details="An evening ends at a gap of eight hours.",
    ),
    Command("campaign", "campaign", "List your campaigns.", "campaign", words="campaigns, campaign list"),
    Command(
        "campaign new",
        "campaign",
        "Start a campaign, with its own party and rules, and use it from now on.",
        "campaign new desert -r training",
        words="new campaign",
        takes="text",
        options=(o.RULESET,),
    ),
    Command(
        "campaign use",
        "campaign",
        "Go over to another campaign.",
        "campaign use default",
        words="use campaign, campaign switch",
        takes="text",
        among="campaigns",
        options=(o.RULESET,),
        details="With -r, that ruleset is the campaign's own from now on.",
    ),
)
