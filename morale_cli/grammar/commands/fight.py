"""The commands of a tracked fight."""

from msgspec.structs import replace

from morale_cli.grammar import options as o
from morale_cli.grammar.commands.declaration import OF_A_CHECK, Command
from morale_cli.grammar.options import Option

_OF_A_FIGHT = "fight, combat, battle, encounter, init, initiative"
_OF_DAMAGE = """hp, hit points, points, point, pts, more, each, fire, cold, acid, lightning, poison, thunder, force,
    radiant, necrotic, psychic, slashing, piercing, bludgeoning"""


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
        options=(*more, o.COUNT, *o.DICE, o.LATER, o.PLAYERS),
        is_event=True,
    )


def _correction(name: str, summary: str, examples: str, words: str, *options: Option, fillers: str = "") -> Command:
    """Declare a command that changes some creatures of the running fight, and calls no check."""
    return replace(
        _in_a_fight(name, summary, examples, words, fillers=fillers), rolls="", options=(*options, o.PLAYERS)
    )


_BRAVERY = replace(o.BRAVERY, help="Their Bravery, under rules that keep pools.")

COMMANDS = (
    Command(
        "fight",
        "fight",
        "Show the fight, with the checks that could come next.",
        "status",
        words="status, st, fight status, state, how many, left, standing, hp, init list, combat, encounter",
        fillers=f"{_OF_A_FIGHT}, still, alive, up, remain, remaining, hp",
        takes="targets",
        among="creatures",
        options=(o.PLAYERS,),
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
        options=(*o.GROUPS, _BRAVERY, *o.SCORED, *o.DICE, o.LATER, o.PLAYERS),
        details="A count may be dice. Situations that you give here last. A running fight is replaced, and 'undo' "
        "brings it back. 'survivors' are those who last got away. With nobody named, it is those just met.",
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
        options=(*o.GROUPS, _BRAVERY, *o.READING, *o.DICE, o.LATER, o.PLAYERS),
        is_event=True,
    ),
    replace(
        _in_a_fight(
            "hit",
            "Deal damage to one creature, or to many at once.",
            "hit wolf 4; troll takes 14; troll -6; hit goblins 6d6 half goblin#3",
            "damage, dmg, dam, hurt, wound, crit, takes, take, took, loses, deal, deals, hits, fireball",
            fillers=_OF_DAMAGE,
            more=(
                o.AMOUNT,
                o.HALF,
                Option(
                    "resist",
                    "nothing",
                    "They take half, rounded down.",
                    "resist, resists, resisted, resistant, resistance, halved",
                ),
            ),
        ),
        doer_words="deal, deals, hits",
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
    _correction(
        "temp",
        "Give temporary hit points, which are spent first.",
        "temp troll 5",
        "temporary, thp, temp hp",
        o.AMOUNT,
        o.COUNT,
        fillers="hp, hit points, points, gains, gain, each",
    ),
    replace(
        _in_a_fight(
            "injure",
            "Deal an injury's morale damage, under the pool.",
            "injure goblin#2",
            "injures, injured, injury, pool injure",
            fillers="takes, suffers",
        ),
        among="pools",
        rolls="pool",
    ),
    _correction(
        "set",
        "Correct a figure. It calls no check.",
        "set troll hp 10; set troll max 30; set goblins morale 9; set troll cha 14",
        "change, correct",
        replace(o.WOUNDS, help="The hit points that they have left."),
        Option("max", "number", "Their hit points when unhurt.", "max, max hp, maximum, maximum hp, hp max", least=1),
        o.SCORE,
        o.CHA,
        _BRAVERY,
    ),
    _correction("remove", "They were never there, and are no loss.", "remove goblin#3", "delete, rm", o.COUNT),
    _correction(
        "leader",
        "Name a new leader.",
        "leader goblin#1",
        "new leader, leads, promote, takes command",
        fillers="becomes",
    ),
    replace(
        _in_a_fight(
            "kill",
            "Some are killed.",
            "kill goblin; kill 2 goblins; goblin#3 dies",
            "k, killed, dead, die, dies, died, slay, slain, kills, slays",
        ),
        doer_words="kills, slay, slays",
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
        fillers=f"{_OF_A_FIGHT}, remaining, {OF_A_CHECK}",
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
        options=(o.COUNT, *o.DICE, o.PLAYERS),
        lone_number=(o.ROLL,),
    ),
    replace(
        _in_a_fight("why", "Show the last checks in full.", "why", "explain", fillers="did, do, last, check"),
        rolls="",
        options=(o.PLAYERS,),
        is_event=False,
    ),
    Command("fight save", "fight", "Print the fight as an encounter file.", "save D20", words="save", takes="text"),
    Command(
        "fight end",
        "fight",
        "End the fight, and keep its prisoners and survivors.",
        "end; end place room 12",
        words="end, ends, over, done, finish, stop",
        fillers=_OF_A_FIGHT,
        options=(Option("place", "phrase", "Where the survivors went."), o.PLAYERS),
        is_event=True,
    ),
    Command("survivors", "fight", "Show those who got away.", "survivors", words="survivors list, who got away"),
    Command(
        "survivors forget",
        "fight",
        "Forget the survivors of a place, or of a name, or all.",
        "survivors forget room 12; survivors forget all",
        words="forget survivors, forget",
        takes="text",
    ),
    Command(
        "question",
        "fight",
        "Roll whether a prisoner talks.",
        "question ogre; question orcs -1",
        words="interrogate",
        takes="people",
        among="prisoners",
        rolls="morale",
        options=(o.RULESET, *o.DICE, o.PLAYERS),
        lone_number=(o.ROLL,),
        details="'orc' is the first of those prisoners, and 'orcs' is all of them.",
    ),
    Command(
        "release",
        "fight",
        "Let prisoners go.",
        "release ogre; release prisoners",
        words="free, set free",
        takes="people",
        among="prisoners",
        is_event=True,
    ),
    Command(
        "party heal",
        "fight",
        "Heal retainers or prisoners outside a fight.",
        "party heal Hilda 3",
        words="heal, heals, healed, cure, regains, recovers",
        fillers="hp, hit points, points, point, pts",
        takes="targets",
        among="party",
        options=(o.AMOUNT, o.SEED),
        is_event=True,
    ),
    Command(
        "party rest",
        "fight",
        "Make everyone whole, outside a fight.",
        "rest",
        words="rest, rests, long rest, party rests",
        fillers="party, take, takes, night, overnight",
        takes="targets",
        among="party",
        is_event=True,
    ),
)
