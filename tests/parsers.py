"""Each parser that we wrote, as a function of text that returns or raises `MoraleError`.

`test_parsers.py` throws seeded text at them, and `tools/fuzz.py` a coverage-guided fuzzer.
"""

import io
import tempfile
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from morale_cli import dice
from morale_cli.bestiary import printed, spellings, writer
from morale_cli.bestiary.formats import READERS
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.recognise import recognise
from morale_cli.engine import scoring, situations
from morale_cli.engine.audit import audit
from morale_cli.engine.rescoring import rescored
from morale_cli.engine.stated_scores import given_score
from morale_cli.errors import MoraleError
from morale_cli.files.text import Text
from morale_cli.rules.catalog import Catalog

CATALOG = Catalog(Path("no-such-folder"))
BX, D20, TRAINING = map(CATALOG.named, ("bx", "d20", "training"))


def use(entries):
    """Do to entries what the commands do: validate them, convert them and write them out."""
    converted = []
    for entry in entries:
        audit(entry, BX, CATALOG)
        if isinstance(entry, Monster):
            with suppress(MoraleError):
                converted.append(rescored(entry, D20, BX, CATALOG))
            with suppress(MoraleError):
                entry.hit_points()
    list(writer.write([*entries, *converted]))


def monster_file(format, text):
    reader = import_module(f"morale_cli.bestiary.readers.{READERS[format or recognise(text)]}")
    use(list(reader.read(Text("file", text, iter(io.StringIO(text, newline=None))))))


def pasted_block(text):
    printed.may_hold_figures(text)
    use(printed.monsters_in(text))


def house_rules(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "house.yaml")
        path.write_text(f"extends: bx\n{text}", "utf-8", errors="replace")
        ruleset = Catalog(Path(folder)).validate(str(path))
    scoring.score_of(Monster("Goblin", {"morale": "7", "hit_dice": "1", "cha": "6"}, "bx"), ruleset, CATALOG)


def fields(text):
    for field in spellings.PARSED:
        with suppress(MoraleError):
            spellings.parse(field, text)


PARSERS = {
    **{format: partial(monster_file, format) for format in ("yaml", "json", "jsonl", "csv", "xml", "markdown", "text")},
    "pipe": partial(monster_file, None),
    "pasted": pasted_block,
    "ruleset": house_rules,
    "fields": fields,
    "score": lambda text: given_score(text, TRAINING),
    "dice": dice.parse,
    "situation": lambda text: situations.choose(text, situations.offered(TRAINING.morale)),
}

WORDS = [
    "name", "name: ", "morale: ", "ML ", "HD ", "hp ", "hit_dice: ", "system: ", "monsters:", "stats: ", "type: ",
    "number_appearing: ", "data: ", "bx", "7", "12", "1/2", "1-1", "2d6", "+3", "½", "%", " (9 with king)", "veteran",
    "Steady (11-12)", "never checks", "\n", "\n  ", "\n- ", "\n---\n", ": ", ", ", ";", "{", "}", "[", "]", '"', "&a ",
    "*a", "<<: ", "!!int ", "null", "=", "```statblock\n", "```\n", "name,morale\n", '{"name": "A", ', "morale:\n  ",
    "dice: ", "bands: ", "situations: ", "triggers: ", "score: ", "cap: ", "min: ", "max: ", "at: ", "formula: ",
    "AC ", "Wis ", "Cha ", " WIL", "Will ", "M: ", "Imp", "six ", " the ", " (", ")", ". ", "\t", "\n\n", "\n# ", "**", "|",
    "\n|-|-|\n", "> [!note] ", "<td>", "<tr>", "</table>", "Small humanoid", "STR DEX CON INT WIS CHA ", "CR ",
    "```encounter\n", "creatures:", "`encounter: ", "`", "[[", "]]",
]  # fmt: skip


def survives(parser, text):
    """True, unless the parser raises anything but our own error."""
    with suppress(MoraleError):
        PARSERS[parser](text)
    return True
