"""The commands about morale pools."""

from msgspec.structs import replace

from morale_cli.grammar import options as o
from morale_cli.grammar.commands.declaration import Command
from morale_cli.grammar.options import Option


def _of_pools(name: str, summary: str, examples: str, words: str = "", *more: Option) -> Command:
    """Declare a command about some morale pools."""
    return Command(
        f"pool {name}",
        "pools",
        summary,
        examples,
        words=words,
        fillers="morale, pool, points, point",
        takes="targets",
        among="pools",
        options=(*more, o.RULESET),
    )


COMMANDS = (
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
        "Give a pool to some of the party, to someone new, or to monsters.",
        "pool add Graven cha 12 level 11; pool add party; pool add 4 goblins",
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
            *o.SCORED,
        ),
        lone_number=(o.CHA,),
    ),
    _of_pools(
        "damage",
        "Deal morale damage, to temporary morale first.",
        "pool damage Graven 1",
        "damage, pool hit",
        o.AMOUNT,
        *o.DICE,
        o.LATER,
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
        *o.DICE,
        o.LATER,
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
    replace(_of_pools("remove", "Remove pools, by their whole names.", "pool remove Graven"), takes="people"),
)
