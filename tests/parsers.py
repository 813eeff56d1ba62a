"""Each parser that we wrote, as a function of text that returns or raises `MoraleError`.

`test_parsers.py` throws seeded text at them, and `tools/fuzz.py` a coverage-guided fuzzer.
"""

import io
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from morale_cli import dice
from morale_cli.bestiary import spellings, writer
from morale_cli.bestiary.formats import READERS
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.recognise import recognise
from morale_cli.campaign import muster
from morale_cli.engine import scoring, situations
from morale_cli.engine.audit import audit
from morale_cli.engine.checks import Subject
from morale_cli.engine.ladder import ladder
from morale_cli.engine.rescoring import rescored
from morale_cli.errors import MoraleError
from morale_cli.files import yaml_tree
from morale_cli.files.text import Text
from morale_cli.rules import catalog
from morale_cli.rules.inheritance import Layer
from morale_cli.ui.views import monsters, rulesets

CATALOG = catalog.Catalog(Path("no-such-folder"))
BX, D20, TRAINING = map(CATALOG.named, ("bx", "d20", "training"))


def monster_file(format, text):
    reader = import_module(f"morale_cli.bestiary.readers.{READERS[format or recognise(text)]}")
    entries = list(reader.read(Text("file", text, iter(io.StringIO(text, newline=None)))))
    for entry in list(entries):
        audit(entry, BX, CATALOG)
        if isinstance(entry, Monster):
            monsters.record(monsters.Listed(entry, BX, "no score"))
            with suppress(MoraleError):
                entries.append(rescored(entry, D20, BX, CATALOG))
            with suppress(MoraleError):
                count = muster.how_many(None, entry, dice.Roller())
                muster.group_of(entry, "foes", 1, muster.hit_points("roll", entry, min(count, 1), dice.Roller()), None)
    list(writer.write(entries))


def house_rules(text):
    if isinstance(data := yaml_tree.load("file", text), yaml_tree.Node):
        ruleset = catalog.build([*CATALOG.layers(Path(BX.path)), Layer(Path("file"), data, True)], thorough=True)
        rulesets.card(ruleset, BX)
        goblin = Monster("Goblin", {"morale": "7", "hit_dice": "1", "cha": "6"}, "bx")
        ladder(ruleset, Subject(goblin, scoring.score_of(goblin, ruleset, CATALOG)), (), ())


def fields(text):
    for field in spellings.PARSED:
        with suppress(MoraleError):
            spellings.parse(field, text)


PARSERS = {
    **{format: partial(monster_file, format) for format in ("yaml", "jsonl", "csv", "markdown", "text")},
    "pipe": partial(monster_file, None),
    "ruleset": house_rules,
    "fields": fields,
    "score": lambda text: scoring.given_score(text, TRAINING),
    "dice": dice.parse,
    "situation": lambda text: situations.choose(text, situations.offered(TRAINING.morale)),
}

WORDS = [
    "name", "name: ", "morale: ", "ML ", "HD ", "hp ", "hit_dice: ", "system: ", "monsters:", "stats: ", "type: ",
    "number_appearing: ", "data: ", "bx", "7", "12", "1/2", "1-1", "2d6", "+3", "½", "%", " (9 with king)", "veteran",
    "Steady (11-12)", "never checks", "\n", "\n  ", "\n- ", "\n---\n", ": ", ", ", ";", "{", "}", "[", "]", '"', "&a ",
    "*a", "<<: ", "!!int ", "null", "=", "```statblock\n", "```\n", "name,morale\n", '{"name": "A", ', "morale:\n  ",
    "dice: ", "bands: ", "situations: ", "triggers: ", "score: ", "cap: ", "min: ", "max: ", "at: ", "formula: ",
]  # fmt: skip


def survives(parser, text):
    """True, unless the parser raises anything but our own error."""
    with suppress(MoraleError):
        PARSERS[parser](text)
    return True
