"""Varied monsters in every input format, a vault and a long campaign, for the benchmark."""

import csv
import json
import random
import sqlite3
from contextlib import closing

TYPES = ["humanoid", "animal", "undead", "giant", "fey", "dragon", "magical beast", "vermin"]
SIZES = ["tiny", "small", "medium", "large", "huge"]
TEMPERS = ["cowardly", "timid", "wary", "bold", "tenacious", "fanatical"]
WHEN = ["with king", "in lair", "fear of fire", "with brood", "at night", "in melee"]
SYLLABLES = ["bog", "grim", "ash", "ur", "fen", "mor", "ka", "thul", "wyr", "né", "sk", "ol"]


def monsters(count, seed):
    rng = random.Random(seed)
    for number in range(count):
        morale = str(rng.randint(2, 12))
        if rng.random() < 0.2:
            morale += f" ({rng.randint(3, 12)} {rng.choice(WHEN)})"
        hit_dice = rng.randint(1, 20)
        yield {
            "name": f"{''.join(rng.choices(SYLLABLES, k=3)).title()} {number}",
            "morale": morale,
            "hit_dice": f"{hit_dice}{rng.choice(['', '', '+1', '+3', '-1'])}",
            "hp": rng.randint(hit_dice, hit_dice * 8),
            "type": rng.choice(TYPES),
            "size": rng.choice(SIZES),
            "cha": rng.randint(1, 24),
            "temperament": rng.choice(TEMPERS),
        }


def block(monster, first="", rest=""):
    lines = [f"{key}: {value}\n" for key, value in monster.items()]
    return first + rest.join(lines)


def write(path, count, seed):
    """A bestiary in the format that the path's extension names."""
    rows = monsters(count, seed)
    if path.suffix == ".xlsx":
        return workbook(path, rows)
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".yaml":
            file.write("monsters:\n")
            file.writelines(block(row, "  - ", "    ") for row in rows)
        elif path.suffix == ".json":
            # Never all in memory: on Linux, a child's peak memory starts at its parent's.
            file.writelines(("," if n else "[") + json.dumps(row, indent=1) for n, row in enumerate(rows))
            file.write("]")
        elif path.suffix == ".jsonl":
            file.writelines(json.dumps(row) + "\n" for row in rows)
        elif path.suffix == ".csv":
            writer = csv.DictWriter(file, list(next(monsters(1, seed))))
            writer.writeheader()
            writer.writerows(rows)
        elif path.suffix == ".md":
            file.writelines(f"## {row['name']}\n```statblock\n{block(row)}```\n\n" for row in rows)
        elif path.suffix == ".xml":
            file.write("<compendium>\n")
            monster = "<monster><name>{name}</name><size>M</size><type>{type}</type><hp>{hp} (3d8)</hp><wis>{cha}</wis><cha>{cha}</cha></monster>\n"
            file.writelines(monster.format(**row) for row in rows)
            file.write("</compendium>\n")
        else:
            line = "{name}: AC 6, HD {hit_dice}, hp {hp}, MV 90' (30'), ML {morale}, AL C\n"
            file.writelines(line.format(**row) for row in rows)
    return path


def workbook(path, rows):
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for number, row in enumerate(rows):
        if not number:
            sheet.append(list(row))
        sheet.append(list(row.values()))
    book.save(path)
    return path


def vault(folder, notes, seed):
    """Half of the notes hold a monster."""
    prose = "The party went down to the river, and [[someone]] was waiting there.\n" * 30
    for number, monster in enumerate(monsters(notes, seed)):
        path = folder / f"part {number % 20}" / f"{monster['name']}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        statblock = f"```statblock\n{block(monster)}loot: [[R]] ([[C]])\n```\n" * (number % 2)
        path.write_text(f"---\ntags:\n  - note\n---\n{prose}{statblock}", "utf-8")
    return folder


def statblock_vault(folder, notes, seed):
    """Each note is 4 KB, with a `statblock` fence of 40 keys. A third of the fences are not valid YAML."""
    rng = random.Random(seed)
    prose = [
        "it",
        "lurks",
        "near",
        "water",
        "and",
        "strikes",
        "at",
        "those",
        "who",
        "stray",
        "from",
        "the",
        "path",
        "with",
        "claws",
        "or",
        "a",
        "bite",
    ]

    def traits(key):
        items = (
            f"  - name: {rng.choice(prose).title()}\n    desc: {' '.join(rng.choices(prose, k=30))}\n" for _ in "abc"
        )
        return f"{key}:\n{''.join(items)}"

    for number, monster in enumerate(monsters(notes, seed)):
        figures = monster | {
            "stats": [rng.randint(3, 18) for _ in range(5)] + [monster["cha"]],
            "ac": rng.randint(9, 20),
        }
        figures |= {f"detail_{place}": " ".join(rng.choices(prose, k=8)) for place in range(25)}
        figures["loot"] = "[[R]] ([[C]])" if number % 3 == 0 else "R and C"
        lists = "".join(map(traits, ("traits", "actions", "reactions", "ecology")))
        path = folder / f"part {number % 20}" / f"{monster['name']}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f"---\ntags: [monster]\nstatblock: inline\n---\n```statblock\n{block(figures)}{lists}```\n", "utf-8"
        )
    return folder


def lengthen(campaign, events):
    """Repeat a campaign's last event until its log is this long."""
    with closing(sqlite3.connect(campaign)) as db, db:
        last = "SELECT time, command, events, undo FROM log ORDER BY id DESC LIMIT 1"
        insert = "INSERT INTO log (time, command, events, undo) VALUES (?, ?, ?, ?)"
        db.executemany(insert, [db.execute(last).fetchone()] * events)
