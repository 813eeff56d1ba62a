"""The fixed words of a typed line, other than those of commands and options. This file is data."""


def listed(text: str) -> tuple[str, ...]:
    """Split a list that is written with commas."""
    return tuple(part.strip() for part in text.split(",") if part.strip())


PROGRAM = "morale"

SURVIVORS = "survivors"
"""Among the groups of a fight, it stands for those who got away from an earlier one."""

HABIT_MARKS = "!/."
"""Chat bots want one of these before a command."""

FILLERS = frozenset(
    listed(
        """the, of, a, an, 's, them, their, they, they're, it, its, it's, this, that, these, those, my, our, me, us, i,
        we, you, there, is, are, was, were, has, have, gets, get, got, for, to, on, at, in, with, by, from, as, and,
        plus, because, since, after, using, under, now, just, also, then, again, please, ok, okay, let's, lets,
        want, wants, need, needs, make, give, show, list, current"""
    )
) | {",", "?", "&", "+"}
"""Words that change nothing. A command may list more of its own. A negation is never one."""

ASKING_FILLERS = frozenset(listed("what, what's, whats, who, who's, which, how"))
"""More that change nothing, in a command that only shows something."""

BINDING_FILLERS = frozenset(listed("of, the, more, those, these"))
"""The fillers that may stand between a count and what it counts."""

VALUE_FILLERS = frozenset(listed("of, is, to, at, a, an, the, ="))
"""The fillers that may stand between an option and its value."""

JOINING_WORDS = frozenset(listed("of, the, in, de, von, van"))
"""The small words that may stand inside a name, as in `Ulf of Kent`."""

NEGATIONS = frozenset(
    listed(
        """no, not, never, none, nobody, neither, nor, without, except, but, unless, cannot, can't, cant, don't, dont,
        doesn't, doesnt, didn't, didnt, won't, wont, isn't, isnt, aren't, arent, wasn't, weren't, hasn't, haven't"""
    )
)
"""A line with one of these is refused, and no offer leaves it out."""

QUESTION_OPENERS = frozenset(listed("is, are, was, were, has, have, what, what's, who, who's"))
"""With one of these first, `the ogre dead` is asked and not told."""

ONE = frozenset(listed("a, an, another"))
ALL_WORDS = frozenset(listed("all, everyone, everybody, both, every"))
ATTACKS = frozenset(listed("attack, attacks"))
VERSUS = frozenset(listed("vs, versus, against"))
BEFORE_A_NUMBER = frozenset(listed("number, num, nr, #"))
LOST = frozenset(listed("lost, lose, loses"))

NUMBERS = {
    word: value
    for value, word in enumerate(
        listed(
            """zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen,
            fifteen, sixteen, seventeen, eighteen, nineteen, twenty"""
        )
    )
} | {"thirty": 30, "forty": 40, "fifty": 50, "dozen": 12, "half a dozen": 6, "pair": 2}

ORDINALS = {
    word: value
    for value, word in enumerate(listed("first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth"), 1)
}

SIGNS = {"plus": "+", "minus": "-"}

PLAIN_SITUATIONS = (
    (
        ("half-lost",),
        "half being lost",
        """half lost, half down, half dead, half killed, half slain, half gone, half out, half casualties, half losses,
        half strength, half hp, half hit points, half health, bloodied""",
    ),
    (("first-blood",), "first blood", "first blood, first wound, first hit, wounded"),
    (
        ("first-death", "first-casualty"),
        "a first death",
        "first death, first casualty, first kill, first loss, first one dead, first one down",
    ),
    (
        ("leader-killed", "leader-down"),
        "a dead leader",
        "leader killed, leader dead, leader died, leader dies, leader slain, leader fled, leader lost, boss dead",
    ),
    (("leader-down", "leader-killed"), "a fallen leader", "leader down, leader out, leader asleep"),
    (("outnumbered",), "being outnumbered", "outnumbered"),
    (("surprised",), "surprise", "surprised, surprise, ambushed"),
    (("losing",), "losing", "losing"),
    (("advantage",), "advantage", "advantage"),
    (("disadvantage",), "disadvantage", "disadvantage"),
)
"""Situations in plain words, which may come in any order.

Each has the ids that it may have in a ruleset, what to call it where a ruleset has none of them, and its words.
"""
