"""The 3.5e SRD's monsters, from the Monster Compendium's sheet. `build_bestiaries.py` writes them out."""

import csv
import io
import re
from fractions import Fraction

# The sheet has two columns headed `W`, so columns are taken by their places.
COLUMNS = {"name": 0, "size": 1, "type": 2, "dice": 4, "hp": 5, "will_save": 19, "int": 23, "wis": 24, "cha": 25}
BOOK_COLUMN = 30
SHORT_SIZES = {"dimin.": "diminutive", "garg.": "gargantuan", "coloss.": "colossal"}
HIT_DIE_SIDES = {"fey": 6, "magical beast": 10, "construct": 10, "ooze": 10, "dragon": 12, "undead": 12}

# In the Monster Manual's rows, but not in the SRD.
NOT_OPEN = (
    "Abeil", "Beholder", "Carrion Crawler", "Displacer Beast", "Gith", "Kuo-Toa", "Mind Flayer", "Slaad", "Umber Hulk",
    "Yuan-Ti",
)  # fmt: skip
# The sheet files monsters under these headings, which are no part of their names.
HEADINGS = (
    "Angel", "Demon", "Dinosaur", "Eladrin", "Genie", "Guardinal", "Hag", "Inevitable", "Lycanthrope", "Nightshade",
    "Planetouched", "Sphinx", "Sprite", "Chromatic", "Metallic",
)  # fmt: skip
# A variety that is only a size or an age goes in brackets, so that the plain name finds all of them.
SIZE_OR_AGE = (
    r"Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal|Greater|Elder|Minor|Average|\d+-Headed"
    r"|Juvenile|(Young |Mature )?Adult|(Very )?(Young|Old)|Ancient|(Great )?Wyrm|Wyrmling"
)
# The sheet's names that no rule turns into the SRD's, each with its aliases. Rows with one name are one monster.
NAMES = {
    "Aboleth, Mage": "Aboleth Mage",
    "Archon, Hound, Hero": "Hound Archon Hero",
    "Barghest, Greater": "Greater Barghest",
    "Demon, Nalfenshee": "Nalfeshnee",
    "Devil, Barbed (Hamatula)": "Barbed Devil, Hamatula",
    "Devil, Bearded (Barbazu)": "Bearded Devil, Barbazu",
    "Devil, Bone (Osyluth)": "Bone Devil, Osyluth",
    "Devil, Chain (Kyton)": "Chain Devil, Kyton",
    "Devil, Erinyes": "Erinyes",
    "Devil, Hellcat (Bezekira)": "Hellcat, Bezekira",
    "Devil, Horned (Cornugon)": "Horned Devil, Cornugon",
    "Devil, Ice (Gelugon)": "Ice Devil, Gelugon",
    "Devil, Imp": "Imp",
    "Devil, Lemure": "Lemure",
    "Devil, Pit Fiend": "Pit Fiend",
    "Eladrin, Bralani (humanoid form)": "Bralani",
    "Eladrin, Bralani (whirlwind form)": "Bralani",
    "Eladrin, Ghaele (globe form)": "Ghaele",
    "Eladrin, Ghaele (humanoid form)": "Ghaele",
    "Formian, Myrmarch": "Formian Myrmarch",
    "Formian, Queen": "Formian Queen",
    "Formian, Taskmaster": "Formian Taskmaster",
    "Formian, Warrior": "Formian Warrior",
    "Formian, Worker": "Formian Worker",
    "Gargoyle, Kapoacinth": "Kapoacinth",
    "Ghoul, Lacedon": "Lacedon",
    "Giant Ant, Queen": "Giant Ant (Queen)",
    "Giant Ant, Soldier": "Giant Ant (Soldier)",
    "Giant Ant, Worker": "Giant Ant (Worker)",
    "Giant, Frost, Jarl": "Frost Giant Jarl",
    "Giant, Stone, Elder": "Stone Giant Elder",
    "Golem, Stone, Greater": "Greater Stone Golem",
    "Harpy, Archer": "Harpy Archer",
    "Hell Hound, Nessian Warhound": "Nessian Warhound",
    "Horse, Heavy": "Heavy Horse, Horse",
    "Horse, Light": "Light Horse, Horse",
    "Horse, Warhorse, Heavy": "Heavy Warhorse, Warhorse",
    "Horse, Warhorse, Light": "Light Warhorse, Warhorse",
    "Lammasu, Golden Protector": "Golden Protector",
    "Lycanthrope, Wereboar, Dire, Hill Giant (dire boar form)": "Hill Giant Dire Wereboar (Dire Boar Form)",
    "Lycanthrope, Wereboar, Dire, Hill Giant (giant form)": "Hill Giant Dire Wereboar (Giant Form)",
    "Lycanthrope, Wereboar, Dire, Hill Giant (hybrid form)": "Hill Giant Dire Wereboar (Hybrid Form)",
    "Monstrous Centipede, Medium": "Medium Monstrous Centipede, Monstrous Centipede, Giant Centipede",
    "Monstrous Scorpion, Large": "Large Monstrous Scorpion, Monstrous Scorpion, Giant Scorpion",
    "Mummy, Lord": "Mummy Lord",
    "Nightmare, Cauchemar": "Cauchemar",
    "Ogre, Merrow": "Merrow",
    "Ooze, Black Pudding": "Black Pudding",
    "Ooze, Black Pudding, Elder": "Elder Black Pudding",
    "Ooze, Gelatinous Cube": "Gelatinous Cube",
    "Ooze, Gray": "Gray Ooze, Grey Ooze",
    "Ooze, Ochre Jelly": "Ochre Jelly",
    "Rat, Dire": "Dire Rat, Giant Rat",
    "Sahuagin, Malenti": "Malenti",
    "Sahuagin, Mutant": "Sahuagin Mutant",
    "Salamander, Average": "Salamander, Average Salamander",
    "Satyr (with pipes)": "Satyr",
    "Satyr (without pipes)": "Satyr",
    "Shadow, Greater": "Greater Shadow",
    "Snake, Constrictor, Giant": "Giant Constrictor Snake",
    "Sprite, Pixie (w/Otto's irresistible dance)": "Pixie",
    "Sprite, Pixie (w/o Otto's irresistible dance)": "Pixie",
    "Troll, Scrag": "Scrag",
    "Unicorn, Celestial Charger": "Celestial Charger",
    "Whale, Orca": "Orca",
    "Xorn, Average": "Xorn, Average Xorn",
}

# Where the sheet differs from the SRD itself.
CORRECTIONS = {
    "Abyssal Greater Basilisk": {"sides": 10},
    "Air Elemental (Large)": {"hp": 60},
    "Black Dragon (Adult)": {"int": 12, "wis": 13},
    "Deinonychus": {"size": "large"},
    "Gelatinous Cube": {"size": "huge"},
    "Giant Ant (Soldier)": {"dice": "2"},
    "Gray Ooze": {"dice": "3", "hp": 31},
    "Megaraptor": {"size": "huge"},
    "Monstrous Spider (Colossal)": {"dice": "32", "hp": 208},
    "Monstrous Spider (Gargantuan)": {"dice": "16", "hp": 104},
    "Ochre Jelly": {"dice": "6"},
    "Pixie": {"will_save": 4},
    "Weasel": {"hp": 2},
    "Wererat (Rat Form)": {"size": "small"},
}
# The SRD's monsters that the sheet leaves out, in the order of `COLUMNS`.
LEFT_OUT = """\
Dwarf,medium,humanoid,1,6,-1,10,9,6
Elf,medium,humanoid,1,4,-1,10,9,8
Gnome,small,humanoid,1,6,-1,10,9,8
Halfling,small,humanoid,1,5,0,10,9,8
Skeleton,medium,undead,1,6,2,-,10,1
Wolf Skeleton,medium,undead,2,13,3,-,10,1
Owlbear Skeleton,large,undead,5,32,4,-,10,1
Troll Skeleton,large,undead,6,39,5,-,10,1
Chimera Skeleton,large,undead,9,58,6,-,10,1
Ettin Skeleton,large,undead,10,65,7,-,10,1
Advanced Megaraptor Skeleton,huge,undead,12,78,8,-,10,1
Cloud Giant Skeleton,huge,undead,17,110,10,-,10,1
Young Adult Red Dragon Skeleton,huge,undead,19,123,8,-,10,1
Kobold Zombie,small,undead,2,16,3,-,10,1
Zombie,medium,undead,2,16,3,-,10,1
Troglodyte Zombie,medium,undead,4,29,4,-,10,1
Bugbear Zombie,medium,undead,6,42,5,-,10,1
Ogre Zombie,large,undead,8,55,6,-,10,1
Minotaur Zombie,large,undead,12,81,8,-,10,1
Wyvern Zombie,large,undead,14,94,9,-,10,1
Gray Render Zombie,large,undead,20,133,12,-,10,1
"""
OTHER_ALIASES = {"Skeleton": ["Human Warrior Skeleton"], "Zombie": ["Human Commoner Zombie"]}


def monsters_in(sheet):
    """List the SRD's monsters by name, from the text of the sheet."""
    found = {}
    for row in csv.reader(io.StringIO(sheet)):
        if "MM1" in row[BOOK_COLUMN] and not row[0].startswith(NOT_OPEN):
            figures = {field: row[column].strip() for field, column in COLUMNS.items()}
            name, *aliases = NAMES.get(figures["name"], name_of(figures["name"])).split(", ")
            found[name] = monster(name, aliases, figures)
    for row in csv.DictReader(io.StringIO(LEFT_OUT), fieldnames=list(COLUMNS)):
        found[row["name"]] = monster(row["name"], OTHER_ALIASES.get(row["name"]), row)
    assert CORRECTIONS.keys() <= found.keys()
    return [found[name] for name in sorted(found)]


def name_of(title):
    """Turn `Dragon, Chromatic, Red, Adult` into `Red Dragon (Adult)`, and `Wolf, Dire` into `Dire Wolf`."""
    title = re.sub(r", (Hunter|Web-spinner)$", "", title)  # spiders, which have the same figures either way
    title = re.sub(r"\(.* form\)", lambda form: form[0].title(), title)
    parts = [part for part in title.split(", ") if part not in HEADINGS]
    is_sized_in_its_name = parts[0] in ("Monstrous Centipede", "Monstrous Scorpion")
    if len(parts) > 1 and re.fullmatch(SIZE_OR_AGE, parts[-1]) and not is_sized_in_its_name:
        return f"{' '.join(reversed(parts[:-1]))} ({parts[-1]})"
    return " ".join(reversed(parts))


def monster(name, aliases, figures):
    figures = figures | CORRECTIONS.get(name, {})
    kind, size, hp = figures["type"].lower(), figures["size"].lower(), int(figures["hp"])
    return {
        "name": name,
        "aliases": aliases or None,
        "type": kind,
        "size": SHORT_SIZES.get(size, size),
        "int": "none" if figures["int"] == "-" else int(figures["int"]),
        "wis": int(figures["wis"]),
        "cha": int(figures["cha"]),
        "will_save": int(figures["will_save"]),
        "hit_dice": hit_dice(figures["dice"], figures.get("sides") or HIT_DIE_SIDES.get(kind, 8), hp),
        "hp": hp,
    }


def hit_dice(count, sides, hp):
    """The sheet gives only the number of dice. The die is that of the type, and the bonus makes up the average."""
    bonus = hp - max(1, Fraction(count) * (sides + 1) // 2)
    dice = f"{count} d{sides}" if "/" in count else f"{count}d{sides}"
    return f"{dice}{bonus:+}" if bonus else dice
