"""Random monsters, printed in each style, wrapped at random widths and set among prose, are read back exactly."""

import io
import textwrap
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morale_cli.bestiary.model import Encounter, Monster
from morale_cli.bestiary.readers import notes, stat_lines
from morale_cli.files.text import Text

FIRST = ["", "Bog", "Pale", "Giant", "Attack", "Fire", "Will-o'", "Élan", "Speed", "Small"]
LAST = ["Imp", "Hag", "Wyrm", "Stalker", "Doppelgänger", "Hound", "Crab", "Knight", "Ooze-kin"]
COUNTS = {"2": "two", "3": "three", "6": "six", "12": "a dozen", "24": "twenty-four", "2d4": "2d4", "9": "9"}
PROSE = [
    "They hunt by night, and their morale is poor when the sun is up.",
    "A hit drains 2 hp per round until the wound is bound.",
    "The door (AC 15, hp 20) is barred from within.",
    "Each victim must succeed on a DC 13 Wisdom saving throw or lose 1d4 Strength.",
    "Treasure is kept in a chest: 300 gp, 2 gems and a map to Level 3.",
    "Speed is their only defence. Will anyone follow them down the stair?",
    "Large beasts avoid the place, as do creatures of 4 HD or more.",
    "With a leader present, they gain +1 to morale and +2 to damage.",
]


@dataclass
class Made:
    name: str
    hd: int
    hp: int
    morale: int
    other_morale: int
    wis: int
    cha: int
    save: int
    count: str
    fearless: bool


MONSTERS = st.builds(
    Made,
    name=st.tuples(st.sampled_from(FIRST), st.sampled_from(LAST)).map(lambda parts: " ".join(parts).strip()),
    hd=st.integers(1, 20),
    hp=st.integers(1, 200),
    morale=st.integers(2, 12),
    other_morale=st.integers(2, 12),
    wis=st.integers(1, 20),
    cha=st.integers(1, 20),
    save=st.integers(-3, 9),
    count=st.sampled_from(list(COUNTS)),
    fearless=st.booleans(),
)


def modifier(score):
    return f"{(score - 10) // 2:+}".replace("-", "−")


# Each style gives the lines that it prints, and what must be read from them. A line wraps, but is never joined to another.


def one_line(m):
    text = f"{m.name}: AC 6 [13], HD {m.hd}+1* ({m.hp}hp), Att 1 × claw (1d6), THAC0 19 [0], MV 90' (30'), SV D12 W13 P14 B15 S16 (1), ML {m.morale} ({m.other_morale} with king), AL Chaotic, XP 1,250, NA 2d4 (6d10), TT R."
    return [text], {"morale": f"{m.morale} ({m.other_morale} with king)", "hit_dice": m.hd, "points": m.hp}


def room_key(m):
    others = ["3"] * (int(m.count) - 1) if m.count.isdigit() else ["3", "2"]
    each = [str(m.hp), *others]
    text = f"The cellar is damp. It is held by {COUNTS[m.count]} {m.name.lower()}s (AC 6, HD {m.hd}, hp {', '.join(each)}, #AT 1, D 1-6, ML {m.morale}), who play at dice."
    return [text], {"name": f"{m.name.lower()}s", "count": m.count, "hp_each": ",".join(each), "morale": str(m.morale), "hit_dice": m.hd}  # fmt: skip


def label_to_a_line(m):
    lines = [m.name, "Armor Class: 15 (11)", f"Hit Dice: {m.hd}**", "No. of Attacks: 2 claws, 1 bite or by weapon", "No. Appearing: 2d6, Lair 4d6", "Save As: Fighter: 4", f"Morale: {m.morale} on first sighting, 12 after engaged", "XP: 240"]  # fmt: skip
    return lines, {"morale": f"{m.morale} on first sighting, 12 after engaged", "hit_dice": m.hd}


def adnd(m):
    lines = [m.name, "FREQUENCY: Rare", "INTELLIGENCE: Low (5-7)", "ARMOR CLASS: 6", f"HIT DICE: {m.hd}+2", "SPECIAL ATTACKS: Poison, and a leap of thirty feet", "SIZE: L (8' tall)", "MORALE: Steady (11-12)", "XP VALUE: 65"]  # fmt: skip
    return lines, {"morale": "Steady (11-12)", "hit_dice": m.hd, "size": "large", "int": 5}


def fifth(m):
    lines = [m.name, "Medium humanoid (any race), lawful evil", "Armor Class 15 (leather armor, shield)", f"Hit Points {m.hp} ({m.hd}d8 + 4)", "Speed 30 ft., swim 20 ft.", "STR DEX CON INT WIS CHA", f"8 (−1) 14 (+2) 10 (+0) 10 (+0) {m.wis} ({modifier(m.wis)}) {m.cha} ({modifier(m.cha)})"]  # fmt: skip
    save = (m.wis - 10) // 2
    if m.save > 2:
        lines.append(f"Saving Throws Dex +4, Wis +{m.save}, Cha +1")
        save = m.save
    if m.fearless:
        lines.append("Condition Immunities charmed, exhaustion, frightened, poisoned")
    lines += ["Senses darkvision 60 ft., passive Perception 9", "Challenge 1/4 (50 XP)"]
    return lines, {"system": "5e", "wis_save": save, "cha": m.cha, "points": m.hp, "hit_dice": m.hd, "fearless": m.fearless or None}  # fmt: skip


def fifth_2024(m):
    lines = [m.name, "Small or Medium Fey, Neutral", "AC 17 Initiative +2 (12)", f"HP {m.hp} ({m.hd}d6)", "Str 10 +0 +0 Dex 15 +2 +2 Con 10 +0 +0", f"Int 10 +0 +0 Wis {m.wis} {modifier(m.wis)} {m.save:+} Cha {m.cha} {modifier(m.cha)} +0", "CR 1 (XP 200; PB +2)"]  # fmt: skip
    return lines, {"system": "5e-2024", "wis_save": m.save, "cha": m.cha, "points": m.hp, "type": "fey"}


def third(m):
    lines = [m.name, "Large Magical Beast", f"Hit Dice: {m.hd}d10+6 ({m.hp} hp)", "Speed: 40 ft. (8 squares)", "Armor Class: 15 (–1 size, +1 Dex, +5 natural), touch 10, flat-footed 14", f"Saves: Fort +5, Ref +3, Will {m.save:+}", f"Abilities: Str 17, Dex 13, Con 15, Int 2, Wis {m.wis}, Cha {m.cha}", "Challenge Rating: 2"]  # fmt: skip
    return lines, {"system": "d20", "will_save": m.save, "cha": m.cha, "points": m.hp, "type": "magical-beast", "size": "large"}  # fmt: skip


def pathfinder(m):
    lines = [f"{m.name} CR 4", "XP 1,200", "CE Small undead (gnome)", "Init +2; Senses low-light vision; Perception +6", "DEFENSE", "AC 15, touch 13, flat-footed 13 (+2 armor, +2 Dex, +1 size)", f"hp {m.hp} ({m.hd}d6+10)", f"Fort +3, Ref +3, Will {m.save:+}", "STATISTICS", f"Str 8, Dex 14, Con —, Int 17, Wis {m.wis}, Cha {m.cha}"]  # fmt: skip
    return lines, {"system": "d20", "will_save": m.save, "cha": m.cha, "points": m.hp, "type": "undead"}


def shadowdark(m):
    wis = (m.wis - 10) // 2
    lines = [m.name, "A stooped hunter that is caked in the black mud of the fens.", f"AC 13, HP {m.hp}, ATK 1 claw +3 (1d6), MV near, S +2, D +1, C +1, I -2, W {wis:+}, Ch -2, AL C, LV {m.hd}"]  # fmt: skip
    return lines, {"system": "shadowdark", "wis": 10 + 2 * wis, "points": m.hp}


def cairn(m):
    return [m.name, f"{m.hp} HP, 1 Armor, 12 STR, 9 DEX, {m.wis} WIL, thorn lance (d8)"], {"system": "cairn", "wil": m.wis, "points": m.hp}  # fmt: skip


def dcc(m):
    text = f"{m.name} (4): Init +2; Atk claw +1 melee (1d4); AC 15; HD {m.hd}d8+2; hp {m.hp} each; MV 30’; Act 1d20; SP heals 2 hp per round; SV Fort +3, Ref +0, Will {m.save:+}; AL C."
    return [text], {"system": "dcc", "will_save": m.save, "count": "4", "points": m.hp, "hit_dice": m.hd}


STYLES = [one_line, room_key, label_to_a_line, adnd, fifth, fifth_2024, third, pathfinder, shadowdark, cairn, dcc]


def wrapped(lines, width, as_markdown):
    """Wrap each line. An editor of Markdown never begins a line with what would open a list."""
    printed = []
    for line in lines:
        if as_markdown:
            line = line.replace(" + ", "\0+ ")
        printed += textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
    return "\n".join(printed).replace("\0", " ")


def as_read(monster, expected):
    assert isinstance(monster, Monster), str(monster)
    got = {"name": monster.name, "system": monster.system, "points": monster.hit_points()}
    for field in expected.keys() - got.keys():
        got[field] = monster.text(field) if field in ("morale", "count", "hp_each") else monster.value(field)
    return {field: got[field] for field in expected}


@pytest.mark.parametrize("as_markdown", [False, True], ids=["text", "markdown"])
@settings(max_examples=250)
@given(
    page=st.lists(
        st.tuples(st.sampled_from(STYLES), MONSTERS, st.lists(st.sampled_from(PROSE), max_size=3)), max_size=5
    ),
    width=st.integers(24, 130),
    is_cramped=st.booleans(),
)
def test_printed_monsters_are_read_back(as_markdown, page, width, is_cramped):
    paragraphs, wanted = [], []
    for style, made, prose in page:
        lines, expected = style(made)
        if is_cramped and len(lines) == 1:
            lines, prose = [" ".join([*prose[:1], *lines, *prose[1:]])], []
        if as_markdown and lines[0] == made.name:
            paragraphs.append(f"## {lines.pop(0)}")
        paragraphs += [wrapped(lines, width, as_markdown), wrapped([" ".join(prose)], width, as_markdown)]
        wanted.append({"name": made.name, "system": None} | expected)
    between = "\n" if is_cramped and not as_markdown else "\n\n"
    text = between.join(filter(None, paragraphs)) + "\n"
    reader = notes if as_markdown else stat_lines
    entries = reader.read(Text("page", text, iter(io.StringIO(text))))
    found = [entry for entry in entries if not isinstance(entry, Encounter)]
    assert len(found) == len(wanted), text
    assert [as_read(monster, expected) for monster, expected in zip(found, wanted, strict=True)] == wanted, text
