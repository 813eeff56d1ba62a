"""Stat lines as modules print them: `Bog imp: AC 6, HD 1-1, hp 3, ML 7 (9 with hag)`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from morale_cli.bestiary.model import Entry
from morale_cli.bestiary.shapes import Shapes
from morale_cli.bestiary.spellings import FIGURES, SPELLINGS, field_name
from morale_cli.files.text import Text
from morale_cli.files.yaml_tree import Node

_LONGEST = 10_000
_KEY = re.compile(
    r"(?<![^\W\d_])(?:"
    # A short key in capitals is a key wherever it stands; any other only before a figure.
    r"(ML|HD|AC|AL|MV|SZ|XP|NA|TT|SV|SA|SD|MR|DMG|THAC[0O]|#AT|(?<=[;,] )Morale)(?![^\W\d_])"
    r"|(?i:(ml|morale?|hd|hit dice|hp|hit points|ac|armou?r class|no\. appearing|no\. enc\.?|mv"
    r"|move(?:ment)?|attacks?|att?k?|dmg|damage|save|xp|str|dex|con|int|wis|cha|wil)"
    r"(?=[:= ]+[-+−–]?[0-9½¼]| ?:))"
    r")[:= ]*"
)
# "3 HP, 12 WIL": the figure comes first.
_FIGURE_FIRST = re.compile(r"(?:^|(?<=[ (]))([0-9]+) (HP|WIL|STR|DEX)(?=[,.)]|$)")
_LABEL = re.compile(r"[A-Z][\w. ]{1,24}: *")  # a block may give a figure to each line
# A list marker or a count before a name; a count after it, or figures whose keys we do not know.
_AROUND_NAME = re.compile(
    r"^[A-Z]{2} [-+]?[0-9]+[,;].*|^[-+*•#>\s'\"]*(?:[0-9][0-9d+-]*[.,)x×]?(?:\s+|$))?"
    r"|(?:\([0-9d+-]+\))?: *[A-Z]{2,4} [-+]?[0-9].*|\([0-9d+-]+\)[:.\s(]*$"
)
_MORALE = re.compile(r"\b(?:ML|Ml|ml|[Mm]orale)\b")
_NAME = r"[*_]*(?:[0-9]+ )?[A-Z][a-z][^.;:,()0-9]{0,40}(?:\([0-9d+-]+\))?"
# The stop before another monster: a sentence that begins "Chief: AC", or a name with a morale of its own.
_ANOTHER = re.compile(
    rf"\. (?={_NAME}:[* ]+AC\b)"
    rf"|[.;,] (?={_NAME}[:(* ]+(?=(?:AC|HD|hp|HP|M[Ll]|Morale)\b)(?:[^.]|\. ?[0-9]){{0,300}}?{_MORALE.pattern})"
)


def parse(line: str, number: int = 0) -> Node | None:
    """The fields of a line, if it is a monster's."""
    name, stats = _split(line, number)
    return _monster(name, stats) if _is_monster(stats) else None


def read(text: Text) -> Iterator[Entry]:
    """A stat line may wrap over several lines, and its name may stand above it."""
    shapes = Shapes(text.name)
    heading, held, name, stats = "", "", "", Node(0)
    for number, line in _apart(chain(text.lines, [""])):
        found = _split(line, number)
        if held and _continues(held, stats, line, *found):
            held += f"{'; ' if _LABEL.match(line) else ' '}{line}"
            stats = _split(held, stats.line)[1]
            continue
        if _is_monster(stats):
            yield shapes.monster(_monster(name, stats))
        name, stats = found[0] or heading, found[1]
        held = line if stats else ""
        if stats or not line:
            heading = ""
        elif not heading and len(line.split()) <= 5:
            heading = line.strip("#*: ")


def _apart(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Numbered lines with plain spacing, cut where a named monster follows another's morale."""
    for number, line in enumerate(lines, 1):
        line, start = " ".join(line.split()), 0
        while (morale := _MORALE.search(line, start)) and (another := _ANOTHER.search(line, morale.end())):
            yield number, line[start : another.start()]
            start = another.end()
        yield number, line[start:]


def _continues(held: str, stats: Node, line: str, name: str, more: Node) -> bool:
    """Whether a line is more of the monster above it. One with a name of its own is not."""
    keys = set(map(field_name, stats))
    if not line or not keys.isdisjoint(map(field_name, more)) or len(held) > _LONGEST:
        return False
    if (label := _LABEL.match(line)) and name and _KEY.match(line, label.end()):
        return False
    if line.startswith("(") or held.count("(") > held.count(")") or held.endswith((",", ";")):
        return True
    return "morale" not in keys and bool(label or (more and not name[:1].isupper()))


def _split(line: str, number: int) -> tuple[str, Node]:
    """The text before the first key, as a name, and each key with its value."""
    line = " ".join(line[:_LONGEST].split())
    if "**" in line:
        line = re.sub(r"\*\*(?=[^\W\d_])|(?<=[^\W\d_]|:)\*\*", "", line)
    if "(ML" in line:
        line = re.sub(r"(ML:? [0-9]+ ?\()ML:? ", r"\1", line)
    if "WIL" in line or " HP," in line:
        line = _FIGURE_FIRST.sub(r"\2 \1", line)
    name, *parts = _KEY.split(line)
    stats, seen = Node(number), set()
    for short, long, value in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if (field := field_name(short or long)) not in seen:
            seen.add(field)
            stats.put(short or long, _value(value, field), number)
    return _AROUND_NAME.sub("", name).strip(" :;,.([-–—*"), stats


@lru_cache(maxsize=4096)
def _value(text: str, field: str) -> str:
    """A value; one that we read ends at the first stop outside its brackets."""
    depth = 0
    for mark in re.finditer(r"[()\[\],;]|\. ", text):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if depth < 0 or (depth == 0 and field in SPELLINGS and mark[0] not in ")]"):
            text = text[: mark.start()]
            break
    if field == "hit_dice":  # what follows may be a movement that has lost its key
        text = re.sub(r"(?<=[0-9*)]) [0-9]+['\"].*", "", text)
    return text.strip(" ,;.")


def _is_monster(stats: Node) -> bool:
    figures = [key for key in stats if field_name(key) in FIGURES]
    return bool(figures) and (len(stats) > 1 or figures[0].upper() in ("ML", "HD", "MORALE"))


def _monster(name: str, stats: Node) -> Node:
    node = Node(stats.line)
    node.put("name", name or (f"Line {stats.line}" if stats.line else "Creature"), stats.line)
    for key, value in stats.items():
        node.put(key, value, stats.line)
    return node
