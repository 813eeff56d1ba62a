"""Each command, declared once. The shell, the prompt, scripts, the library, completion and help all read this."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from morale_cli.grammar import options as o
from morale_cli.grammar.options import Among, Option
from morale_cli.grammar.vocabulary import listed

Job = Literal["rolls", "odds", "fight", "party", "pools", "lookup", "campaign", "table"]
"""A command's place in the help, and the module of `cli.commands` that runs it."""

Shape = Literal[
    "nothing", "text", "ruleset", "groups", "targets", "people", "new name", "renaming", "change", "values", "dice",
    "troops", "answer",
]  # fmt: skip
"""What a command's words are, apart from its options. `readings` has a reader for each."""

Rolls = Literal["", "morale", "reaction", "hiring", "loyalty", "fight", "rally", "pool", "named"]
"""The roll whose situations may be among a command's words."""


class Command(Struct, frozen=True, eq=False):
    """A command. Lists of words are written with commas between.

    Where several commands share a word, it means the first of them that can use the rest of the line.
    """

    name: str
    job: Job
    summary: str
    examples: str  # with semicolons between
    words: str = ""  # its other words. Any other start of its name is offered, and is not run.
    table_words: str = ""  # those that mean it only at the prompt and in a script
    implying: dict[str, str] = {}  # words that mean it together with some more, as `wake` is `heal 0`
    sign: str = ""  # with no verb, a number that has this sign means it
    fillers: str = ""  # further words that change nothing in it
    takes: Shape = "nothing"
    among: Among = ""  # the names that it knows
    rolls: Rolls = ""
    options: tuple[Option, ...] = ()
    lone_number: tuple[Option, ...] = ()  # what a number by itself could be
    is_event: bool = False  # it tells what happened, so a question never means it
    is_about_situations: bool = False  # those among its words are what it switches, and not only for its checks
    is_verbatim: bool = False  # at the prompt, the rest of its line is taken just as it is
    details: str = ""

    @property
    def shortest_name(self) -> str:
        """What the prompt calls it."""
        return "status" if self.name == "fight" else self.name.removeprefix("fight ")

    @property
    def only_shows(self) -> bool:
        """Whether it neither rolls dice nor tells of something that happened."""
        return not self.is_event and o.ROLL not in self.options

    def option(self, name: str) -> Option | None:
        return next((one for one in (*self.options, *o.EVERYWHERE) if one.name == name), None)


_OF_A_CHECK = """morale, roll, can you, if, whether, do, does, will, some, monster, --monster, penalty, flee, run,
    run away, break, hold, stay, rout"""
_OF_A_FIGHT = "fight, combat, battle, encounter, init, initiative"
_OF_DAMAGE = """hp, hit points, points, point, pts, more, each, fire, cold, acid, lightning, poison, thunder, force,
    radiant, necrotic, psychic, slashing, piercing, bludgeoning"""
_OF_A_RETAINER = "retainer, retainers, hireling, hirelings, henchman, henchmen, cohort, follower, named, called"
_SCORED = (o.RULESET, *o.READING)
_OF_A_PERSON = (o.CHA, o.LEVEL, o.LOYALTY, o.EMPLOYER, o.MORALE, o.HP)


def _in_a_fight(
    name: str, summary: str, examples: str, words: str, *, fillers: str = "", more: tuple[Option, ...] = ()
) -> Command:
    """Declare a command that tells what has happened to some creatures of the running fight."""
    return Command(
        f"fight {name}",
        "fight",
        summary,
        examples,
        words=f"{name}, {words}",
        fillers=f"{_OF_A_FIGHT}, more, remaining, {fillers}",
        takes="targets",
        among="creatures",
        rolls="fight",
        options=(*more, o.COUNT, *o.DICE),
        is_event=True,
    )


def _of_pools(name: str, summary: str, examples: str, words: str = "", *more: Option) -> Command:
    """Declare a command about some morale pools."""
    return Command(
        f"pool {name}",
        "pools",
        summary,
        examples,
        words=words,
        fillers="morale, pool, points, point",
        takes="people",
        among="pools",
        options=(*more, o.RULESET),
    )


_FIGHT = (
    Command(
        "fight",
        "fight",
        "Show the fight, with the checks that could come next.",
        "status",
        words="status, st, fight status, state, how many, left, standing, hp, init list, combat, encounter",
        fillers=f"{_OF_A_FIGHT}, still, alive, up, remain, remaining, hp",
        takes="targets",
        among="creatures",
        details="A group that you name is marked.",
    ),
    Command(
        "fight start",
        "fight",
        "Start a fight.",
        "start 6 goblins led by an ogre; start 8 goblins king=goblin hp 15 leader king; start 12 bandits vs 6 guards",
        words="start, begin, new fight, new encounter, new combat, fight, encounter, combat",
        fillers=f"{_OF_A_FIGHT}, new",
        takes="groups",
        among="groups",
        rolls="morale",
        options=(*o.GROUPS, *_SCORED, *o.DICE),
        details="A count may be dice. Situations that you give here last. A running fight is replaced, and 'undo' "
        "brings it back.",
    ),
    Command(
        "fight join",
        "fight",
        "Bring more groups, or some of the party, into the fight.",
        "join 4 orcs; 3 more goblins arrive; join 6 militia side party",
        words="join, joins, add, arrive, arrives, appear, appears, show up, shows up, reinforcements, reinforce, more",
        sign="+",
        fillers=f"{_OF_A_FIGHT}, new",
        takes="groups",
        among="groups",
        rolls="fight",
        options=(*o.GROUPS, *o.READING, *o.DICE),
        is_event=True,
    ),
    replace(
        _in_a_fight(
            "hit",
            "Deal damage to one creature, or to many at once.",
            "hit wolf 4; troll takes 14; troll -6; hit goblins 6d6 half goblin#3",
            "damage, dmg, dam, hurt, wound, crit, takes, take, took, loses, deal, deals, fireball",
            fillers=_OF_DAMAGE,
            more=(o.AMOUNT, o.HALF),
        ),
        sign="-",
        details="'goblin' is the most hurt one, and 'goblins' is all of them. Damage may be dice or a sum.",
    ),
    replace(
        _in_a_fight(
            "heal",
            "Heal, and put back on their feet.",
            "heal troll 3; troll +3",
            "heals, healed, cure, regenerate, regenerates, regen, regains, recovers",
            fillers="hp, hit points, points, point, pts, up, back",
            more=(o.AMOUNT,),
        ),
        sign="+",
        implying={"wake": "--amount 0", "wakes": "--amount 0"},
        details="'wake' puts a sleeper back on its feet.",
    ),
    _in_a_fight(
        "kill",
        "Some are killed.",
        "kill goblin; kill 2 goblins; goblin#3 dies",
        "k, killed, dead, die, dies, died, slay, slain",
    ),
    _in_a_fight(
        "down",
        "Some are asleep, held or disabled.",
        "down 2 goblins; sleep wolves",
        """sleep, sleeps, asleep, slept, charm, charmed, stun, stunned, paralyze, paralyse, paralyzed, paralysed, held,
        hold person, web, webbed, disable, disabled, unconscious, knock out, knocked out, ko""",
        fillers="cast, casts, spell, put, fall, falls",
    ),
    _in_a_fight(
        "flee",
        "Some run away.",
        "flee goblin; the wolves run away",
        "flees, fled, runs, ran, run away, runs away, run off, runs off, escape, escapes, cause fear",
        fillers="away, off",
    ),
    replace(
        _in_a_fight(
            "event",
            "Call a trigger, or switch a situation on or off.",
            "event losing; event with-king goblins",
            "trigger",
            more=(o.SIDE,),
        ),
        is_about_situations=True,
        is_event=False,
        details="It is for the first side, unless you name groups or a side.",
    ),
    replace(
        _in_a_fight(
            "check", "Call a check now, for some or for everyone.", "fight check; fight check goblins losing -1", ""
        ),
        words="",
        table_words="check, c, morale, test, do, does, will",
        fillers=f"{_OF_A_FIGHT}, remaining, {_OF_A_CHECK}",
        lone_number=(o.ROLL,),
        is_event=False,
    ),
    _in_a_fight(
        "hold",
        "They fight on, whatever the dice said.",
        "hold goblins",
        "holds, fight on, fights on, stand firm, stands firm, keep fighting",
    ),
    _in_a_fight("break", "They break, with no roll.", "break goblin#2", "breaks, broke, rout, routs, routed"),
    _in_a_fight(
        "surrender",
        "They surrender, and are prisoners at the end.",
        "the troll surrenders; surrender all",
        "surrenders, surrendered, yield, yields, give up, gives up, capture, captured",
    ),
    replace(
        _in_a_fight("rally", "The broken roll to come back.", "rally", "rallies, regroup", fillers="try, tries"),
        rolls="rally",
        lone_number=(o.ROLL,),
    ),
    replace(
        _in_a_fight("why", "Show the last checks in full.", "why", "explain", fillers="did, do, last, check"),
        rolls="",
        options=(),
        is_event=False,
    ),
    Command("fight save", "fight", "Print the fight as an encounter file.", "save D20", words="save", takes="text"),
    Command(
        "fight end",
        "fight",
        "End the fight, and keep any prisoners.",
        "end",
        words="end, ends, over, done, finish, stop",
        fillers=_OF_A_FIGHT,
        is_event=True,
    ),
)

_ROLLS = (
    Command(
        "check",
        "rolls",
        "Roll a morale check.",
        "check goblin losing -1; check ml 9 roll 7; check veteran wolves -r training; check -f crypt.yaml --csv",
        words="c, morale, ml, test, do, does, will",
        fillers=_OF_A_CHECK,
        takes="groups",
        among="monsters",
        rolls="morale",
        options=(o.SCORE, o.WOUNDS, o.COUNT, *_SCORED, *o.DICE),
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
        options=(Option("score", "number", "The score for one of the ruleset's rolls."), *_SCORED, *o.DICE),
        lone_number=(o.ROLL,),
    ),
    Command(
        "reaction",
        "rolls",
        "Roll how a creature reacts to the party.",
        "reaction; reaction goblin cha 16; reaction -r dying-sun hostiles",
        words="r, react, reacts, reactions, parley, meet, talk, greet",
        fillers="roll, check, can you, how, what, what's, do, does, will, some, monster, --monster, penalty, to the party",
        takes="groups",
        among="groups",
        rolls="reaction",
        options=(o.CHA, o.SPEAKER, o.COUNT, *_SCORED, *o.DICE),
        lone_number=(o.ROLL, o.CHA),
        details="The Charisma is that of whoever speaks for the party.",
    ),
    Command(
        "melee",
        "rolls",
        "Settle morale after a round of massed melee.",
        "melee 10 heavy-horse lost 2 vs 20 heavy-foot lost 8",
        takes="troops",
        among="troops",
        options=(o.RULESET, o.ROLL, o.SEED),
        details="Give each side as it was before the round. It uses Chainmail's rule, unless the ruleset has its own.",
    ),
)

_SCALES = ("2d6", "d20")

_ODDS = (
    Command(
        "odds",
        "odds",
        "Show the odds of breaking, without a roll.",
        "odds goblin; odds 6 goblins led by an ogre; odds lone ogre --compare; odds -f crypt.yaml --markdown",
        words="chance, chances, probability, how likely",
        implying={"compare": "--compare"},
        fillers=f"{_OF_A_CHECK}, check, breaks, breaking, flees, fleeing, runs, running, holds, holding",
        takes="groups",
        among="groups",
        rolls="morale",
        options=(
            *o.GROUPS,
            Option("lone", "nothing", "One creature, and not a band.", "lone, alone"),
            Option("no_leader", "nothing", "Leave out what a leader's fall would do."),
            Option("compare", "nothing", "One monster under every ruleset."),
            *_SCORED,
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

_PARTY = (
    Command(
        "hire",
        "party",
        "Offer someone work.",
        "hire cha 13 offer 1; hire Hilda for Aldo cha 13",
        words="hires, recruit, employ",
        fillers=f"{_OF_A_RETAINER}, try, roll",
        takes="new name",
        among="party",
        rolls="hiring",
        options=(o.CHA, o.OFFER, o.REPUTATION, o.EMPLOYER, o.PLACE, o.HP, o.RULESET, *o.DICE),
        lone_number=(o.CHA, o.ROLL),
        details="One who has a name and accepts joins the party. The Charisma is the employer's, and is remembered.",
    ),
    Command("party", "party", "Show the players, retainers and prisoners.", "party", words="roster, players, pcs"),
    Command(
        "party add",
        "party",
        "Add a player's character.",
        "party add Brenna cha 13 level 2",
        words="add player, add pc, add character, new player, new pc, player add, pc add",
        fillers="party, named, called",
        takes="new name",
        among="party",
        options=(o.CHA, o.LEVEL),
        lone_number=(o.CHA,),
    ),
    Command(
        "party set",
        "party",
        "Change anyone's figures.",
        "set Aldric level 4; set Hilda loyalty 10",
        words="set, retainer set, change",
        takes="people",
        among="party",
        options=_OF_A_PERSON,
    ),
    Command(
        "party rename",
        "party",
        "Give anyone another name.",
        "rename Aldric to Sir Aldric",
        words="rename",
        takes="renaming",
        among="party",
    ),
    Command(
        "party remove",
        "party",
        "Take people out of the party, by their whole names.",
        "party remove Aldric",
        words="remove",
        fillers="party",
        takes="people",
        among="party",
    ),
    Command("retainer", "party", "Show the retainers.", "retainers", words="retainers, hirelings, henchmen, followers"),
    Command(
        "retainer add",
        "party",
        "Enter a retainer, with no roll.",
        "retainer add Old Tom loyalty 9",
        words="add retainer, add hireling, add henchman",
        fillers="named, called",
        takes="new name",
        among="party",
        options=(o.LOYALTY, o.EMPLOYER, o.MORALE, o.HP, o.RULESET),
        lone_number=(o.LOYALTY,),
    ),
    Command(
        "retainer loyalty",
        "party",
        "Test the loyalty of some retainers, or of all.",
        "loyalty Hilda +1; loyalty after-adventure",
        words="loyalty, loyal",
        fillers=f"{_OF_A_RETAINER}, check, test, roll, morale, do, does, will, stay",
        takes="people",
        among="retainers",
        rolls="loyalty",
        options=(o.AFTER_ADVENTURE, o.RULESET, *o.DICE),
        lone_number=(o.ROLL,),
    ),
    Command(
        "retainer adjust",
        "party",
        "Raise or lower a retainer's loyalty.",
        "adjust Hilda -1 left in the pit",
        words="adjust",
        takes="change",
        among="retainers",
        options=(replace(o.AMOUNT, least=o.MOD.least), o.REASON),
        details="The change needs its sign. The reason goes in the log.",
    ),
    Command(
        "retainer dismiss",
        "party",
        "Take retainers off the roster, by their whole names.",
        "dismiss Hilda",
        words="dismiss, fire, sack, let go, quits, retainer remove",
        fillers=_OF_A_RETAINER,
        takes="people",
        among="retainers",
        is_event=True,
    ),
)

_POOLS = (
    Command(
        "pool",
        "pools",
        "Show each morale pool, and the damage that would make its check due.",
        "pool",
        words="pools, pool status",
        fillers="morale",
        options=(o.RULESET,),
    ),
    Command(
        "pool add",
        "pools",
        "Give a pool to one of the party, to someone new, or to monsters.",
        "pool add Graven cha 12 level 11; pool add 4 goblins",
        takes="new name",
        among="groups",
        options=(
            o.CHA,
            o.LEVEL,
            Option("halfling", "nothing", "It is a halfling."),
            Option("bonus", "number", "What other options add to its base."),
            o.BRAVERY,
            replace(o.SIDE, help="Its side: party, or foes for a monster."),
            Option("monster", "name", "Take the Charisma from this monster.", among="monsters"),
            o.COUNT,
            *_SCORED,
        ),
        lone_number=(o.CHA,),
    ),
    _of_pools(
        "damage", "Deal morale damage, to temporary morale first.", "pool damage Graven 1", "damage, pool hit", o.AMOUNT
    ),
    _of_pools("restore", "Restore morale, up to the base.", "pool restore Graven 3", "restore, pool heal", o.AMOUNT),
    _of_pools("temp", "Grant temporary morale. The higher is kept.", "pool temp Graven 2", "temp", o.AMOUNT),
    _of_pools(
        "rest",
        "Rest some, or all. Temporary morale is lost.",
        "pool rest Graven restore 2; pool rest long",
        "",
        Option("restore", "number", "Resolve burned.", least=0),
        Option("long", "nothing", "A long rest, which restores all."),
    ),
    _of_pools(
        "fear",
        "Strike with Terror or Dread.",
        "pool fear party terror damage 1",
        "fear",
        Option("kind", "word", "The kind of fear.", choices=("terror", "dread")),
        Option("damage", "number", "Morale damage, dealt first.", least=0),
    ),
    replace(
        _of_pools(
            "check",
            "Roll Bravery and the Tide, for those named or those who must.",
            "pool check Graven bravery 6; pool check leader Graven",
            "",
            o.BRAVERY,
            Option("leader", "name", "Who makes one check for their side.", among="pools"),
            *o.DICE,
        ),
        rolls="pool",
        lone_number=(o.ROLL,),
    ),
    _of_pools("calm", "The threat is gone, so they are demoralized no more.", "pool calm party", "calm"),
    Command("pool tide", "pools", "Show which side the Tide of Battle is with.", "tide", words="tide", takes="text"),
    _of_pools("remove", "Remove pools, by their whole names.", "pool remove Graven"),
)

_LOOKUP = (
    Command(
        "monsters show",
        "lookup",
        "Show a monster's figures and its score.",
        "show goblin -r adnd1e",
        words="show, monster, stats, info, lookup, look up, describe, what is, what's, tell me about, monster show",
        fillers="morale, ml, score, stat block, about",
        takes="groups",
        among="monsters",
        options=_SCORED,
    ),
    Command(
        "monsters list",
        "lookup",
        "List monsters with their scores.",
        "monsters giant; monsters list -f vault/",
        words="monsters, bestiary, search, find, monster list, monsters search",
        takes="text",
        options=(Option("every_edition", "nothing", "Every edition's, and not only the ruleset's.", "all"), *_SCORED),
        details="They are those of a file, or else your own and the bundled ones.",
    ),
    Command(
        "monsters convert",
        "lookup",
        "Add a ruleset's score to each monster.",
        "monsters convert --to d20 -f crypt.csv",
        words="convert",
        takes="groups",
        among="monsters",
        options=(Option("to", "word", "The ruleset to score them for.", among="rulesets"), *_SCORED),
        details="It writes YAML, with all else kept as typed. A morale that names no ruleset is read as under -r.",
    ),
    Command(
        "monsters validate",
        "lookup",
        "List every problem in monsters and encounters.",
        "monsters validate crypt.yaml -r d20",
        words="validate",
        takes="text",
        options=_SCORED,
    ),
    Command(
        "sheet",
        "lookup",
        "Print a page to run the night from.",
        "sheet -f caves.yaml --markdown; sheet 8 goblins 1 ogre",
        takes="groups",
        among="groups",
        rolls="morale",
        options=(*o.GROUPS, o.SITUATIONS, *_SCORED, o.SEED),
        details="It has each group's hit points and thresholds, the modifiers, and the reaction table.",
    ),
    Command(
        "rulesets list",
        "lookup",
        "List the bundled rulesets and your own.",
        "rulesets",
        words="rulesets, ruleset, rules, systems, editions, use",
        fillers="available, all",
    ),
    Command(
        "rulesets show",
        "lookup",
        "Show every rule, with its standing.",
        "rulesets show training",
        words="rules show, ruleset show, show rules, show ruleset",
        takes="text",
        among="rulesets",
        options=(o.RULESET,),
        details="A rule is published, second-hand, a ruling of ours, or a house rule.",
    ),
    Command(
        "rulesets new",
        "lookup",
        "Start a file of house rules in your folder.",
        "rulesets new grim --extends bx",
        takes="text",
        options=(Option("extends", "word", "The rules that it changes.", among="rulesets"),),
    ),
    Command(
        "rulesets validate",
        "lookup",
        "List every problem in rulesets.",
        "rulesets validate grim",
        takes="text",
        among="rulesets",
        options=(o.RULESET,),
    ),
    Command("rulesets schema", "lookup", "Print the JSON Schema of a ruleset, for editors.", "rulesets schema"),
)

_CAMPAIGN = (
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
        fillers="so far",
        options=(
            Option("last", "number", "How many. A table has 20, and other formats all.", letter="-n", least=1),
            Option("all", "nothing", "The whole log."),
        ),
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

_TABLE = (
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

COMMANDS = {one.name: one for one in (*_FIGHT, *_ROLLS, *_ODDS, *_PARTY, *_POOLS, *_TABLE, *_LOOKUP, *_CAMPAIGN)}

PROMPT = Command("prompt", "table", "Open the table prompt.", "", options=(o.RULESET, o.FILES))
"""A line with no command."""

ANSWER = Command(
    "answer", "rolls", "What applies to a roll.", "", takes="answer", options=(o.CHA, *o.MODIFIERS, o.ROLL)
)
"""What the GM types at a question."""

CREATURES = Command("creatures", "fight", "Some creatures.", "", takes="targets", among="creatures")
"""The value of an option that takes targets."""


def verbs(*, at_table: bool) -> dict[str, list[Command]]:
    """Index the commands by each of their words."""
    found: dict[str, list[Command]] = {}
    for command in COMMANDS.values():
        table_words = listed(command.table_words) if at_table else ()
        for word in dict.fromkeys([command.name, *listed(command.words), *command.implying, *table_words]):
            found.setdefault(word, []).append(command)
    return found
