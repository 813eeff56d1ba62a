"""Stat blocks as books print them and people paste them.

One reader serves every style, in plain text and in Markdown. The work goes in this order:

- `page` cuts a text into the `pieces` of a page, and reads its tables.
- `figures` finds each label and its value in a paragraph, by the table in `bestiary.fields`.
- `blocks` gathers the figures of one monster, under the name that `naming` finds for them.
- `evidence` tells a stat block from prose that only mentions a figure.
- `nodes` turns a block into the keys and values that a monster file would have.
- `places` notes where each room and each row of a wandering table begins, and `room_key` makes encounters of them.

This module imports none of them until a text needs it, because every argument passes through here.
"""

from typing import TYPE_CHECKING

from morale_cli.bestiary.fields import TELLING_WORDS

if TYPE_CHECKING:
    from morale_cli.bestiary.model import Entry

_PUNCTUATION_TO_SPACES = str.maketrans(dict.fromkeys("0123456789:;,.=()[]|*_", " "))


def may_hold_figures(text: str) -> bool:
    """Tell, very quickly, whether a text is worth giving to `monsters_in`. Names and commands are not."""
    text_words = text.translate(_PUNCTUATION_TO_SPACES).split()
    labels = {word for word in text_words if word.lower() in TELLING_WORDS}
    if not labels:
        return False
    if len(labels) > 1 or ":" in text or "\n" in text:
        return True
    (label,) = labels
    if label in ("ML", "Morale"):
        return text_words[-1] != label or not text.endswith(label)
    # `Bandit, WIL 9` has a figure after its label, but `Hellhound, 3 HD` is only a name.
    return not label.islower() and text.partition(label)[2].strip()[:1].isdigit()


def monsters_in(text: str, source: str | None = None) -> "list[Entry]":
    """Find every monster, and every problem, in an argument or a pasted block. It may be Markdown."""
    from morale_cli.statblock.reader import read_typed

    return read_typed(text, source)


def block_length(text: str) -> int:
    """Give the length of the stat block that a typed line begins with, or 0. Other words may follow its last figure."""
    from morale_cli.statblock.figures import figures_in

    if not monsters_in(text) or not (figures := figures_in(text)):
        return 0
    last = figures[-1]
    end = last.end if last.value else last.end + len(text[last.end :].partition(" ")[0])
    while text.count("(", 0, end) > text.count(")", 0, end) and ")" in text[end:]:
        end = text.index(")", end) + 1
    return end + len(text[end:].partition(" ")[0])
