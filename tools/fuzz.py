"""Fuzz the parsers under coverage. It needs `pip install atheris`.

python tools/fuzz.py PARSER [-max_total_time=60]     PARSER is a key of `PARSERS` in tests/parsers.py
"""

import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

with atheris.instrument_imports(include=["morale_cli"]):
    import parsers

    # Most modules are imported only on use, and would otherwise not be followed by the fuzzer.
    for package in ("bestiary", "bestiary.readers", "statblock", "statblock.page", "files", "grammar", "rules"):
        for module in pkgutil.iter_modules(import_module(f"morale_cli.{package}").__path__):
            import_module(f"morale_cli.{package}.{module.name}")

SEEDS = [
    "system: bx\nmonsters:\n- {name: A, morale: 7 (9 with king), hit_dice: 1-1, number_appearing: 2-8}\n",
    '{"name": "A", "system": {"abilities": {"wis": {"value": 8}}, "details": {"cr": 1}}, "stats": [1,2,3,4,5,6]}',
    "name;ML;HD;type;size;cha\nA;Steady (11-12);1/2;undead;sm;8\n",
    "---\naliases: [B]\n---\n```statblock\nname: A\nmorale: {bx: 7}\nsaves:\n - wis: 2\n```\n",
    "3 Imps: AC 6, HD 1d8+1 plus 2d8 (9 hp), hp 3, ML 7 (9 with hag)\n",
    "Six orcs (AC 6, HD 1, hp 8, 3, ML 8) and Vesh the Pale (2): M: 9, 4 HP, 9 WIL.\n\tA\tB\nHD:\t1\t2\nML:\t7\t8\n",
    "## A\n*Small fey*\n\n**AC** 1 **HP** 2 (1d4)\n\n|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n|1|2|3|4|5 (-3)|6|\n\nSaves Wis +1\n",
    "|A|B|C|\n|-|-|-|\n|HD|1|2|\n|ML|7|8|\n\n|Name|ML|\n|-|-|\n|[[a]]|7|\n\n<table><tr><th>HD<td colspan=2>1</table>\n",
    "```encounter\nname: A\ncreatures:\n - 2: B, 3, ally\n - [[B, C], 4]\n - {creature: B, hp: 2}\n```\n`encounter: 1d4: B`\n",
    "8 veteran wolves 3 guard=imp leader vs 2d4 imps, 'bog imp' losing -1 roll 9 --mod=2",
    "imp 2 3 wolves #1 all",
    "20 heavy foot lost 3 vs 10 light horse",
    "morale:\n  dice: 3d6\n  score: {min: 3, max: 18, formula: {a: {field: cha, steps: {3: 1}}}}\n  triggers: {x: {event: loss, at: 1/3, text: x}}\n",
]


def main():
    parser, *flags = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, seed in enumerate(SEEDS):
            (corpus / str(number)).write_text(seed, "utf-8")
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in parsers.WORDS + parsers.TYPED_WORDS)
        words.write_text("".join(f'"{word}"\n' for word in escaped))
        arguments = [sys.argv[0], str(corpus), f"-dict={words}", "-max_len=400", "-timeout=5", *flags]
        atheris.Setup(arguments, lambda data: parsers.survives(parser, data.decode(errors="ignore")))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
