"""The help, which is made from the commands' declarations."""

from morale_cli.cli.output.blocks import Block, Line, Row, Table
from morale_cli.grammar.commands import COMMANDS, Command, Job
from morale_cli.grammar.options import EVERYWHERE, HELP, Option
from morale_cli.grammar.vocabulary import listed

JOBS: dict[Job, tuple[str, str]] = {
    "rolls": ("Roll", "check goblin losing -1 · reaction orc cha 16"),
    "odds": ("Chances", "odds 6 goblins led by an ogre · convert 7"),
    "encounters": ("Meet", "wander 2 · parley kobolds · parley bribe"),
    "fight": ("Fight", "start 6 goblins · goblin takes 4 · 2 goblins die"),
    "party": ("Party", "party add Aldo cha 13 · hire Hilda for Aldo"),
    "pools": ("Pools", "pool add Graven cha 12 · pool damage Graven 1"),
    "lookup": ("Look up", "show troll · monsters giant"),
    "campaign": ("Campaign", ""),
    "table": ("Prompt", ""),
}
"""Each job's title in the list of commands, with some examples."""

_VALUES = {
    "number": "N",
    "amount": "N",
    "rolls": "N",
    "hit points": "HP",
    "targets": "WHO",
    "name": "NAME",
    "nothing": "",
}
_MOST_OTHER_WORDS = 10


def overview(prefix: str) -> list[Block]:
    """List the commands by job, on one screen. `prefix` is what a line begins with where it was typed."""
    rows = []
    for job, (title, examples) in JOBS.items():
        commands = [command for command in COMMANDS.values() if command.job == job]
        names = dict.fromkeys(map(_short_name, commands))
        if len({command.name.split()[0] for command in commands}) == 1:
            names = dict.fromkeys(command.name.split()[-1] for command in commands)
        rows.append(Row({"Job": title, "Commands": "  ".join(names)}))
        if examples:
            rows.append(Row({"Commands": examples}, "dim"))
    closing = (
        "Paste a stat block, and you can name that monster." if not prefix else "'morale' alone opens the table prompt."
    )
    return [
        Line("Say what you want, or what happened, in the words that come first."),
        Table(rows, shows_headings=False),
        Line(f"'{prefix}help start' explains one. {closing}"),
    ]


def _short_name(command: Command) -> str:
    """Give the one word by which the list knows a command."""
    first, _, second = command.shortest_name.partition(" ")
    if second in listed(command.words):
        return second
    return next((word for word in listed(command.words) if first.startswith(f"{word}-")), first)


def of_command(command: Command, prefix: str) -> list[Block]:
    """Explain one command: what it does, examples, its other words, its options, and the commands under it."""
    blocks: list[Block] = [Line(f"{prefix}{command.name}: {command.summary} {command.details}".strip()), Line()]
    blocks += [Line(f"  {prefix}{example}", whole=True) for example in command.examples.split("; ")]
    others = [word for word in (*listed(command.words), *command.implying) if word != command.shortest_name]
    if others:
        blocks += [Line(), Line(f"Also: {', '.join(others[:_MOST_OTHER_WORDS])}", "dim")]
    family = command.name.removesuffix(" list")
    if under := [one for one in COMMANDS.values() if one.name.startswith(f"{family} ") and one is not command]:
        blocks += [
            Line(),
            Table([Row({"Command": one.name, "Summary": one.summary}) for one in under], shows_headings=False),
        ]
    options = [option for option in (*command.options, *EVERYWHERE) if option is not HELP]
    blocks += [Line(), Table([_option_row(option) for option in options], shows_headings=False)]
    if command.takes not in ("text", "nothing"):
        blocks.append(Line("Most options need no dashes.", "dim"))
    return blocks


def _option_row(option: Option) -> Row:
    spelling = ", ".join(filter(None, [option.letter, option.flag]))
    value = _VALUES.get(option.takes, "VALUE")
    choices = f" It is {', '.join(option.choices[:-1])} or {option.choices[-1]}." if option.choices else ""
    return Row({"Option": f"{spelling} {value}".strip(), "Help": option.help + choices})
