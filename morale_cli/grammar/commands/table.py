"""The commands of the table prompt itself."""

from morale_cli.grammar import options as o
from morale_cli.grammar.commands.declaration import Command

COMMANDS = (
    Command(
        "use",
        "table",
        "Change the ruleset until you leave the prompt.",
        "use training; rules 3.5",
        words="rules, ruleset, system, edition, switch, play, set rules, set ruleset, change rules",
        fillers="rules, ruleset, morale",
        takes="ruleset",
        among="rulesets",
        options=(o.RULESET,),
    ),
    Command(
        "run",
        "table",
        "Run commands from a file or a pipe, one to a line.",
        "run evening.txt",
        takes="text",
        options=(o.RULESET, o.FILES, o.ENCODING),
        details="Nothing is asked, and it stops at the first error. A line that begins with # is a comment.",
    ),
    Command(
        "help",
        "table",
        "List the commands, or explain one.",
        "help; help start",
        words="?, h, commands, how do i, what can you do",
        takes="text",
        among="commands",
    ),
    Command("version", "table", "Show the version.", "version", words="--version"),
    Command("quit", "table", "Leave the prompt, as Ctrl-D does.", "quit", words="q, exit, bye"),
)
