"""The commands that give chances."""

from msgspec.structs import replace

from morale_cli.grammar import options as o
from morale_cli.grammar.commands.declaration import OF_A_CHECK, Command
from morale_cli.grammar.options import Option

_SCALES = ("2d6", "d20")

COMMANDS = (
    Command(
        "odds",
        "odds",
        "Show the odds of breaking, without a roll.",
        "odds goblin; odds 6 goblins led by an ogre; odds lone ogre --compare; odds -f crypt.yaml --markdown",
        words="chance, chances, probability, how likely",
        implying={"compare": "--compare"},
        fillers=f"{OF_A_CHECK}, check, breaks, breaking, flees, fleeing, runs, running, holds, holding",
        takes="groups",
        among="groups",
        rolls="morale",
        options=(
            *o.GROUPS,
            Option("lone", "nothing", "One creature, and not a band.", "lone, alone"),
            Option("no_leader", "nothing", "Leave out what a leader's fall would do."),
            Option("compare", "nothing", "One monster under every ruleset."),
            *o.SCORED,
            *o.MODIFIERS,
            o.SEED,
        ),
        lone_number=(o.GROUP_SCORE,),
        details="It gives the threshold at each check of a lost fight, and the chance of breaking at any of them.",
    ),
    Command(
        "convert-2d6-to-d20",
        "odds",
        "Look up 2d6 scores as d20 bonuses, and back.",
        "convert; convert 7 mod 1; convert 6-9; convert +4",
        words="convert, conv, 2d6-to-d20, what is, what's",
        implying={"convert-d20-to-2d6": "--reverse", "d20-to-2d6": "--reverse"},
        fillers="morale, ml, score, into",
        takes="values",
        options=(
            Option("reverse", "nothing", "From d20 bonuses to 2d6 scores. Numbers with signs mean that too."),
            Option("from", "word", "The dice that you have.", choices=_SCALES),
            Option("to", "word", "The dice that you want.", "to, in, into, on, as", choices=_SCALES),
            Option("dc", "number", "The DC of the d20 roll, which is 10 unless you give one.", least=1),
            replace(o.MOD, words="mod, modifier"),
        ),
        details="Each becomes the one whose chance is nearest. A modifier is applied first.",
    ),
)
