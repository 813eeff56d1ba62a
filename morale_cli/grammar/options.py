"""Each option, declared once. Its name is also its keyword in the library."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from morale_cli import limits
from morale_cli.bestiary.formats import InputFormat
from morale_cli.grammar.vocabulary import listed

Format = Literal["table", "json", "jsonl", "yaml", "csv", "markdown"]

Takes = Literal["nothing", "number", "word", "name", "score", "hit points", "rolls", "targets", "amount", "phrase"]
"""What follows an option."""

Among = Literal[
    "", "monsters", "groups", "creatures", "party", "retainers", "pools", "prisoners", "situations", "rulesets",
    "ranks", "campaigns", "rolls", "troops", "commands", "factions",
]  # fmt: skip
"""A kind of name that a campaign and its rules know."""


class Option(Struct, frozen=True):
    """An option. Each of its words works with dashes or without."""

    name: str
    takes: Takes
    help: str
    words: str = ""  # with commas between, and the usual one first; without any, it is its name
    letter: str = ""
    among: Among = ""  # where its values are known from
    choices: tuple[str, ...] = ()  # each of which is also an option by itself, as `--json` is
    least: int = -limits.NUMBER
    most: int = limits.NUMBER
    repeats: bool = False
    needs_dashes: bool = False
    hints: str = ""  # words that mean it only before a known name, or one with a capital, as `for` does

    @property
    def spellings(self) -> tuple[str, ...]:
        return listed(self.words) or (self.name.replace("_", " "),)

    @property
    def flag(self) -> str:
        """Its usual spelling with dashes."""
        return dashed(self.spellings[0])


def dashed(spelling: str) -> str:
    return f"--{spelling.replace(' ', '-')}"


# The settings, which say where a command runs and how it answers.

RULESET = Option(
    "ruleset", "word", "The rules to use, by name or file.", "ruleset, rules, system, edition", "-r", among="rulesets"
)
FILES = Option(
    "files", "word", "Monsters or encounters: a file, a folder, or - for a pipe.", "file", "-f", repeats=True
)
INPUT_FORMAT = Option("input_format", "word", "The file's format.", choices=get_args(InputFormat), needs_dashes=True)
ENCODING = Option("encoding", "word", "The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.")
SEED = Option("seed", "number", "Gives the same rolls again.", least=-(2**63), most=2**64)
CAMPAIGN = Option("campaign", "word", "The campaign, if not the one in use.", among="campaigns", needs_dashes=True)
FORMAT = Option("format", "word", "How to print it.", "format, output", choices=get_args(Format))
BRIEF = Option("brief", "nothing", "Gives a roll as one line.", "brief, short, quiet")
NO_INPUT = Option("no_input", "nothing", "Never ask.", needs_dashes=True)
PLAYERS = Option("players", "nothing", "Leaves out hit points, scores and thresholds.", needs_dashes=True)
HELP = Option("help", "nothing", "Explains the command.", letter="-h")

EVERYWHERE = (CAMPAIGN, FORMAT, BRIEF, NO_INPUT, HELP)
READING = (FILES, INPUT_FORMAT, ENCODING)
SCORED = (RULESET, *READING)
SETTINGS = (RULESET, SEED, PLAYERS, *EVERYWHERE, *READING)

# What is said of a roll.

SITUATIONS = Option(
    "situations", "word", "A situation. Its start is enough.", "situation", "-s", among="situations", repeats=True
)
MOD = Option("mod", "number", "Your own modifier. Positive always helps.", "mod, modifier, bonus", "-m", repeats=True)
ROLL = Option("roll", "rolls", "The bare total of real dice, as 7 or 3+4.", "roll, rolled, rolls, dice", repeats=True)
LATER = Option("later", "nothing", "Any check that is due waits, until you type 'check'.")

MODIFIERS = (SITUATIONS, MOD)
DICE = (*MODIFIERS, ROLL, SEED)

# Groups.

SCORE = Option(
    "score", "score", "A number or a rank, in place of its own.", "score, morale, ml, morale score", among="ranks"
)
WOUNDS = Option("hp", "hit points", "Its wounds, as in 12/20.", "hp, hit points")
COUNT = Option("count", "amount", "How many there are.", "count, x, ×", "-n")
GROUP_SCORE = replace(SCORE, help="A number or a rank, for all or as GROUP=VALUE.", repeats=True)
GROUP_HP = replace(WOUNDS, help="average, roll, dice, a number or 5,3,4; for all or as GROUP=HP.", repeats=True)
GROUP_CHA = Option("cha", "score", "A Charisma score, for all or as GROUP=N.", "cha, charisma, chr", repeats=True)
LEADER = Option(
    "leader",
    "name",
    "Who leads their side.",
    "leader, led by, led by 1, led by one, leads",
    among="groups",
    repeats=True,
)
SIDE = Option("side", "word", "Their side. The first is 'foes'.")
EACH = Option("each", "nothing", "Each creature checks alone.")
APART = Option("apart", "nothing", "They count only their own losses.")

GROUPS = (COUNT, GROUP_SCORE, GROUP_HP, GROUP_CHA, LEADER, SIDE, EACH, APART)

AMOUNT = Option("amount", "amount", "The points.", needs_dashes=True, least=0)
HALF = Option("half", "targets", "Those who saved, and take half.", among="creatures", repeats=True)

# People.

CHA = Option("cha", "number", "A Charisma score.", "cha, charisma, chr", least=0, most=100)
LEVEL = Option("level", "number", "The character's level.", "level, lvl", least=0)
SPEAKER = Option("speaker", "name", "Who of the party speaks.", among="party")
EMPLOYER = Option("employer", "name", "Whom they work for.", among="party", hints="for, by")
PLACE = Option("place", "name", "Where. Ill will is remembered there.", "place, town", hints="in")
OFFER = Option("offer", "number", "How good the offer is, -2 to 2.")
REPUTATION = Option("reputation", "number", "A bad name: -1 or -2.")
LOYALTY = Option("loyalty", "number", "Their loyalty, on the ruleset's scale.")
MORALE = Option("morale", "number", "Their morale, where the rules give retainers one.", "morale, ml")
HP = Option("hp", "number", "Their hit points, when unhurt.", "hp, hit points", least=1)
REASON = Option("reason", "word", "The reason, for the log.", needs_dashes=True)
AFTER_ADVENTURE = Option("after_adventure", "nothing", "Not in peril: one who fails quits.")
BRAVERY = Option("bravery", "number", "Its bonus on the check.")

SCORES_THAT_MAY_BE_MODIFIERS = (CHA,)
"""With a sign, the number after one of these is a modifier."""
