"""The commands about those whom the party meets, and what they think of it."""

from msgspec.structs import replace

from morale_cli.grammar import options as o
from morale_cli.grammar.commands.declaration import Command
from morale_cli.grammar.options import Option

FACTION = Option("faction", "name", "Their faction, whose regard is added.", among="factions")

COMMANDS = (
    Command(
        "parley",
        "encounters",
        "Roll a reaction that is remembered, or the next exchange of that talk.",
        "parley kobolds cha 13; parley bribe 2; parley orcs unfriendly diplomacy 22 -r d20",
        words="parlay, talk, negotiate",
        implying={"diplomacy": "diplomacy", "influence": "influence"},
        fillers="roll, check, try, tries, some, go on, goes on, next, to the party",
        takes="groups",
        among="groups",
        rolls="parley",
        options=(
            o.CHA,
            o.SPEAKER,
            FACTION,
            Option("diplomacy", "number", "A player's Diplomacy total.", least=-100, most=200),
            Option("influence", "number", "A player's total to win a request.", least=-100, most=200),
            Option("new", "nothing", "These are others than those just met.", "new, anew"),
            o.COUNT,
            o.PLAYERS,
            *o.SCORED,
            *o.DICE,
        ),
        lone_number=(o.ROLL, o.CHA),
        details="Naming others begins anew. 'start' with nobody named is a fight with them.",
    ),
    Command(
        "wander",
        "encounters",
        "Roll who comes, how far off, who is surprised, and their reaction.",
        "wander 2; wander 1 cha 13 roll 6 roll 9",
        words="wandering, wanderers, wandering monster, wandering monsters, random encounter",
        fillers="roll, check, table",
        takes="phrase",
        among="party",
        rolls="reaction",
        options=(o.CHA, o.SPEAKER, FACTION, o.PLAYERS, *o.SCORED, *o.DICE),
        details="Give a level of the dungeon, or a table of yours. Real dice are for the table, then the reaction.",
    ),
    Command(
        "faction",
        "encounters",
        "Show what factions and towns think of the party, or change that.",
        "faction Redfang -1 killed their ogre; factions",
        words="factions, faction list",
        takes="change",
        among="factions",
        options=(replace(o.AMOUNT, help="The change.", least=-100, most=100), o.REASON),
        details="Changes add up, and need their signs.",
    ),
    Command(
        "faction forget",
        "encounters",
        "Drop a faction.",
        "faction forget Redfang",
        words="forget faction, faction remove, remove faction",
        takes="text",
        among="factions",
    ),
)
