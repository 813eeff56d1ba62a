"""What a GM types at a question: real dice, situations and a modifier, in any order."""

from collections.abc import Mapping

from msgspec import Struct

from morale_cli.engine import situations
from morale_cli.errors import UsageError
from morale_cli.grammar.tokens import integer, is_modifier, roll_total
from morale_cli.rules.model import Situation


class Answer(Struct, frozen=True, kw_only=True):
    """The GM's answer to a question about a roll. An empty one means that the program simply rolls."""

    situations: tuple[str, ...] = ()
    mod: int = 0
    rolls: tuple[int, ...] = ()
    cha: int | None = None


def read_answer(line: str, known: Mapping[str, Situation], *, takes_charisma: bool = False) -> Answer:
    """Read a line such as `9 4 losing -1`."""
    chosen, rolls = [], []
    mod, cha = 0, None
    unread = line.replace(",", " ").lower().split()
    while unread:
        word = unread.pop(0)
        if word == "cha" and takes_charisma and unread:
            cha = integer(unread.pop(0))
        elif word in ("mod", "-m", "--mod") and unread:
            mod += integer(unread.pop(0))
        elif word in ("roll", "--roll", "-s") and unread:
            continue  # what follows says the same by itself
        elif is_modifier(word):
            mod += integer(word)
        elif word[0].isdigit():
            rolls.append(roll_total(word))
        elif word.startswith("-"):
            raise UsageError(f"'{word}' is not a roll, a situation or a modifier")
        else:
            chosen.append(str(situations.choose(word, known)))
    return Answer(situations=tuple(chosen), mod=mod, rolls=tuple(rolls), cha=cha)
