"""The commands that roll, and store nothing."""

from morale_cli.grammar import options as o
from morale_cli.grammar.commands.declaration import OF_A_CHECK, Command
from morale_cli.grammar.commands.encounters import FACTION
from morale_cli.grammar.options import Option

COMMANDS = (
    Command(
        "check",
        "rolls",
        "Roll a morale check.",
        "check goblin losing -1; check ml 9 roll 7; check veteran wolves -r training; check -f crypt.yaml --csv",
        words="c, morale, ml, test, do, does, will",
        fillers=OF_A_CHECK,
        takes="groups",
        among="monsters",
        rolls="morale",
        options=(o.SCORE, o.WOUNDS, o.COUNT, *o.SCORED, *o.DICE, o.PLAYERS),
        lone_number=(o.SCORE, o.ROLL),
        details="It is for the monsters that you name, a score, or every monster in a file or a pipe. At the prompt, "
        "it is the fight's check if it names nobody, or somebody in the fight.",
    ),
    Command(
        "roll",
        "rolls",
        "Throw dice, or make one of the ruleset's own rolls.",
        "roll 2d6+1; roll instinct score 4 -r wwn",
        words="r, throw, dice",
        takes="dice",
        among="monsters",
        rolls="named",
        options=(Option("score", "number", "The score for one of the ruleset's rolls."), *o.SCORED, *o.DICE, o.PLAYERS),
        lone_number=(o.ROLL,),
    ),
    Command(
        "reaction",
        "rolls",
        "Roll how a creature reacts to the party.",
        "reaction; reaction goblin cha 16; reaction -r dying-sun hostiles",
        words="r, react, reacts, reactions, meet, greet",
        fillers="""roll, check, can you, how, what, what's, do, does, will, some, monster, --monster, penalty,
            to the party""",
        takes="groups",
        among="groups",
        rolls="reaction",
        options=(o.CHA, o.SPEAKER, FACTION, o.COUNT, *o.SCORED, *o.DICE, o.PLAYERS),
        lone_number=(o.ROLL, o.CHA),
        details="The Charisma is that of whoever speaks for the party. At the prompt it begins a parley.",
    ),
    Command(
        "melee",
        "rolls",
        "Settle morale after a round of massed melee.",
        "melee 10 heavy-horse lost 2 vs 20 heavy-foot lost 8",
        takes="troops",
        among="troops",
        options=(o.RULESET, o.ROLL, o.SEED, o.PLAYERS),
        details="Give each side as it was before the round. It uses Chainmail's rule, unless the ruleset has its own.",
    ),
)
