"""Monsters in the sentences of a room key: each is read rightly or reported, and none is ever invented."""

import textwrap

import pytest
from conftest import pick, write
from hypothesis import given, settings
from hypothesis import strategies as st
from test_stat_blocks import read, summary

from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.readers import notes, stat_lines
from morale_cli.errors import Fault

KNOWN = [("troll", "trolls"), ("wolf", "wolves"), ("giant rat", "giant rats"), ("hungry ghoul", "hungry ghouls")]
INVENTED = [("mudling", "mudlings"), ("drain man", "drain men"), ("pale bog-wife", "pale bog-wives")]
COUNTS = {
    "three": "3", "12": "12", "a pair of": "2", "two dozen": "24", "twenty-four": "24", "1,000": "1000",
    "2d4": "2d4", "1d6 + 2": "1d6+2", "1d4 x 10": "1d4x10", "2 to 8": "2d4", "3-18": "3d6",
}  # fmt: skip

# `{s}` is the ending of a verb, and `{be}` is `is` or `are`. With the bracket just after it, any creature is read.
PLAIN = [
    "{who} {figures} wait{s} here.",
    "The cellar is damp. {who} {figures} play{s} at dice.",
    "In the corner lurk{s} {who} {figures}.",
    "Beyond the second door, {who} {figures} keep{s} watch.",
    "This room holds {who} {figures}.",
    "It is guarded by {who} {figures}, who will take 50 gp.",
    "{who}: {bare}.",
]
# With words between, a known monster is read.
APART = [
    "{who} block{s} the bridge {figures}.",
    "{who} lurk{s} in the shadows {figures}.",
    "{who} sit{s} by the fire {figures}.",
    "{who} with rusty glaives {figures} stand{s} guard.",
    "{who} {be} chained to a post {figures}.",
    "{who} will fight for anyone if paid 250 gp. {figures}",
    "If the lid is lifted, {who} attack{s} {figures}.",
    "{who} drop{s} from the ceiling on a 1 in 6 {figures}.",
]
# These may be too hard even then.
HARD = [
    "{who} guard{s} a chest {figures}.",
    "{who} want{s} 250 coins {figures}.",
    "{who} {be} here. Nobody has come for 30 years. {figures}",
    "{who} kneel{s} before the idol of a toad {figures}.",
    "{who} carr{s} 3 sacks and a lantern {figures}.",
]


@st.composite
def sentences(draw):
    """Give a sentence, what it says, and whether it must be read."""
    kind = draw(st.sampled_from(KNOWN + INVENTED))
    shape = draw(st.sampled_from(PLAIN + APART + (HARD if kind in KNOWN else HARD[2:4])))
    count = draw(st.sampled_from(["a", "a", "a", *COUNTS]))
    name, hp, morale = kind[count != "a"], draw(st.integers(1, 60)), draw(st.integers(2, 12))
    bare = f"AC 6, HD 2+1, hp {hp}, #AT 1, D 1-6, ML {morale}"
    ending, be = ("s", "is") if count == "a" else ("", "are")
    text = shape.format(who=f"{count} {name}", figures=f"({bare})", bare=bare, s=ending, be=be)
    text = text.replace("carrs", "carries").replace("carr ", "carry ")
    text = ". ".join(part[0].upper() + part[1:] for part in text.split(". "))
    must_be_read = shape in PLAIN or (shape in APART and kind in KNOWN)
    return text, (name, COUNTS.get(count, "1"), str(hp), str(morale)), must_be_read


@pytest.mark.parametrize("reader", [stat_lines, notes], ids=["text", "markdown"])
@settings(max_examples=300)
@given(page=st.lists(sentences(), min_size=1, max_size=4), width=st.integers(20, 120), is_cramped=st.booleans())
def test_each_monster_is_read_rightly_or_reported(reader, page, width, is_cramped):
    paragraphs = [text for text, _, _ in page]
    if is_cramped and reader is stat_lines:
        paragraphs = [" ".join(text.removesuffix(".") + "." for text in paragraphs)]
    # An editor of Markdown never begins a line with what would open a list.
    wrapped = [textwrap.fill(text.replace(" + ", "\0+ "), width, break_on_hyphens=False) for text in paragraphs]
    text = "\n\n".join(wrapped).replace("\0", " ") + "\n"
    found = read(reader, text)
    assert len(found) == len(page), text
    for entry, (_, said, must_be_read) in zip(found, page, strict=True):
        if isinstance(entry, Monster) or must_be_read:
            assert summary([entry], "count", "hp", "morale") == [said], text
        else:
            assert isinstance(entry, Fault), text
            assert entry.line


@pytest.mark.parametrize(
    ("words", "name", "count"),
    [
        ("The troll blocks the bridge", "troll", None),
        ("3 level 2 fighters", "level 2 fighters", "3"),
        ("A 7 headed hydra", "7 headed hydra", "1"),
        ("One hundred and twenty orcs", "orcs", "120"),
        ("3 Level 2 Fighters", "Level 2 Fighters", "3"),
        ("Goblins (2 to 8)", "Goblins", "2d4"),
        ("Four orcs, two of them asleep", "orcs", "4"),
        ("A young cyclops", "young cyclops", "1"),
        ("Two of the guards", "guards", "2"),
        ("The goblin king", "goblin king", None),
        ("Grog the ogre", "Grog the ogre", None),
        ("An ogre named Grog", "Grog", None),
        ("A swarm of bats", "swarm of bats", "1"),
        ("Two **mudlings** are chained here", "mudlings", "2"),
        ("Three mudlings with glaives", "mudlings", "3"),
    ],
)
def test_a_name_with_evidence(words, name, count):
    assert summary(read(notes, f"{words} (AC 6, HD 1, ML 7)."), "count") == [(name, count)]


@pytest.mark.parametrize(
    "words",
    [
        "A mudling blocks the bridge",
        "An ogre guards a chest",
        "Two orcs kneel before their chief",
        "This mudling will fight if paid 250 gp",
        "10 foot tall ogre",
        "10+1d6 orcs",
        "A mudling kneels before the idol of a toad",
        "A mudling attacks",
        "It hides in a corner",
        "A cage with a mudling",
    ],
)
def test_a_name_without_evidence_is_a_problem(words):
    assert summary(read(notes, f"{words} (AC 6, HD 1, ML 7).")) == ["problem"]


@pytest.mark.parametrize(
    ("figures", "hp"),
    [
        ("HD 1, hp 12 total", [4, 4, 4]),
        ("HD 1, hp 13 between them", [5, 4, 4]),
        ("HD 1, hp 2d6+10", [17] * 3),
        ("HD 1, hp 4-8", [6] * 3),
        ("HD 1½", [6] * 3),  # one and a half times 4.5, rounded down
        ("HD 1 1/2", [6] * 3),
        ("HD 9d10 (hp 61)", [61] * 3),
    ],
)
def test_hit_points_are_read_whole(quick, figures, hp):
    write("key.txt", f"3 imps (AC 6, {figures}, ML 8).")
    assert pick(quick.one("sheet -f key.txt"), "count", "hp") == (3, hp)


@pytest.mark.parametrize("printed", ["12+3", "4 or 7", "8 per head", "4.5", "1d4 x 10"])
def test_hit_points_that_are_read_in_part_are_a_problem(quick, printed):
    write("key.txt", f"1. Den\nImp (AC 6, HD 1, hp {printed}, ML 8).")
    assert "cannot be read whole" in quick.fails("fight start room 1 -f key.txt")
    assert quick("monsters validate key.txt").out.count("cannot be read whole") == 1


def test_figures_in_a_sentence_of_their_own():
    text = "A troll blocks the bridge. AC 4, HD 6, ML 4\n\nA mudling bars the way. AC 6, HD 1, ML 7\n"
    assert summary(read(stat_lines, text), "morale") == [("troll", "4"), "problem"]
