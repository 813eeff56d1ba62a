"""Lines of one shape share a reading. That must give what reading each line the long way gives."""

import io
import random

import pytest

from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.printed import naming, reader
from morale_cli.bestiary.readers import notes, stat_lines
from morale_cli.files.text import Text

NAMES = [
    "Imp", "Bog Imp 12", "six goblins", "Two Orcs", "Orcs (3)", "The Hag", "Stats", "Fly", "Large humanoid", "OGRE",
    "Imp Creature 2", "Ogre, 4 HD", "Chaotic", "With Ogre", "Help! Rats", "Rats (big", "Orcs with clubs", "Worm", "Né",
]  # fmt: skip
FIGURES = [
    "AC #, HD #, hp #, ML #", "AC # [1#], HD #+#* (#hp), THAC0 1#, MV #0’ (30’), ML # (# with king), AL C",
    "HD #–1, hp #/#, ML 1#.", "HD #, hp #, #, ML #", "AC #, HD #, M: 1#", "AC #, HD #, Will #, ML #", "ML #0",
    "HD #, ML #, Cha 0#", "HD #, ML #; Chief: HD #, ML #", "HD #, HP #d#, ML # / #", "AC #, HD #, ML #, led by",
]  # fmt: skip
OTHER_LINES = ["", "", "hp 5", "Cave Bear", "AC 4, HD 7, ML 9", "They are hungry."]


def page(seed):
    rng = random.Random(seed)
    shapes = rng.sample(FIGURES, 2)
    lines = []
    for _ in range(80):
        figures = "".join(rng.choice("0123456789") if mark == "#" else mark for mark in rng.choice(shapes))
        lines.append(f"{rng.choice([*NAMES[:4] * 5, *NAMES])}: {figures}")
        if rng.random() < 0.2:
            lines.append(rng.choice(OTHER_LINES))
    return "\n".join(lines) + "\n"


def read(file_reader, text):
    entries = file_reader.read(Text("Page.md", text, iter(io.StringIO(text))))
    return [
        (one.name, one.system, one.line, repr(list(one.entry.items())), one.entry.lines)
        if isinstance(one, Monster)
        else str(one)
        for one in entries
    ]


@pytest.mark.parametrize("file_reader", [stat_lines, notes])
def test_the_short_way_gives_what_the_long_way_gives(monkeypatch, file_reader):
    pages = [page(seed) for seed in range(40)]
    short_way = [read(file_reader, text) for text in pages]
    monkeypatch.setattr(reader, "with_repeats_read", lambda pieces, _: pieces)
    monkeypatch.setattr(naming, "_plain_name", lambda _: None)
    for text, entries in zip(pages, short_way, strict=True):
        assert entries == read(file_reader, text)


def test_most_lines_of_a_list_are_not_read_the_long_way(monkeypatch):
    blocks_read = []
    node_of = reader.node_of
    monkeypatch.setattr(reader, "node_of", lambda block: blocks_read.append(block) or node_of(block))
    assert len(read(stat_lines, "".join(f"Imp {n}: AC 6, HD {n % 9 + 1}, ML 7\n" for n in range(100)))) == 100
    assert len(blocks_read) < 10
