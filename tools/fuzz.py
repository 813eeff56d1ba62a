"""Fuzz the parsers under coverage. It needs `pip install atheris`.

python tools/fuzz.py PARSER [-max_total_time=60]     PARSER is a key of `PARSERS` in tests/parsers.py
"""

import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

with atheris.instrument_imports(include=["morale_cli"]):
    import parsers

    from morale_cli.bestiary.readers import documents, json_lines, notes, sheets, stat_lines  # noqa: F401
    from morale_cli.rules import shape, validation  # noqa: F401

SEEDS = [
    "system: bx\nmonsters:\n- {name: A, morale: 7 (9 with king), hit_dice: 1-1, number_appearing: 2-8}\n",
    '{"name": "A", "system": {"abilities": {"wis": {"value": 8}}, "details": {"cr": 1}}, "stats": [1,2,3,4,5,6]}',
    "name;ML;HD;type;size;cha\nA;Steady (11-12);1/2;undead;sm;8\n",
    "---\naliases: [B]\n---\n```statblock\nname: A\nmorale: {bx: 7}\nsaves:\n - wis: 2\n```\n",
    "3 Imps: AC 6, HD 1d8+1 plus 2d8 (9 hp), hp 3, ML 7 (9 with hag)\n",
    "morale:\n  dice: 3d6\n  score: {min: 3, max: 18, formula: {a: {field: cha, steps: {3: 1}}}}\n  triggers: {x: {event: loss, at: 1/3, text: x}}\n",
]


def main():
    parser, *flags = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, seed in enumerate(SEEDS):
            (corpus / str(number)).write_text(seed, "utf-8")
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in parsers.WORDS)
        words.write_text("".join(f'"{word}"\n' for word in escaped))
        arguments = [sys.argv[0], str(corpus), f"-dict={words}", "-max_len=400", "-timeout=5", *flags]
        atheris.Setup(arguments, lambda data: parsers.survives(parser, data.decode(errors="ignore")))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
