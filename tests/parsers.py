"""Each parser that we wrote, as a function of text that returns or raises `MoraleError`.

`test_parsers.py` throws seeded text at them, and `tools/fuzz.py` a coverage-guided fuzzer.
"""

import io
import tempfile
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from morale_cli import dice, statblock
from morale_cli.bestiary import fields as monster_fields
from morale_cli.bestiary import writer
from morale_cli.bestiary.formats import READERS
from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.recognise import recognise
from morale_cli.engine import scoring, situations
from morale_cli.engine.audit import audit
from morale_cli.engine.rescoring import rescored
from morale_cli.engine.stated_scores import given_score
from morale_cli.errors import MoraleError
from morale_cli.files.text import Text
from morale_cli.grammar import readings
from morale_cli.grammar.requests import Known
from morale_cli.grammar.tokens import split_line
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
    statblock.may_hold_figures(text)
    use(statblock.monsters_in(text))


def house_rules(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "house.yaml")
        path.write_text(f"extends: bx\n{text}", "utf-8", errors="replace")
        ruleset = Catalog(Path(folder)).validate(str(path))
    scoring.score_of(Monster("Goblin", {"morale": "7", "hit_dice": "1", "cha": "6"}, "bx"), ruleset, CATALOG)


def fields(text):
    for field in monster_fields.PARSED:
        with suppress(MoraleError):
            monster_fields.parse(field, text)


class FewNames(Known):
    """A few names, ranks and situations, for the grammar of typed lines."""

    def match(self, text, among):
        if text.lower() in ("d20", "room 7") and among == "groups":
            return "encounter"
        return (
            "name" if among != "rulesets" and text.lower() in ("imp", "imps", "bog imp", "wolves", "veteran") else None
        )

    def is_plural(self, name):
        return name.lower() in ("imps", "wolves")

    def is_rank(self, text):
        return text in ("veteran", "elite")

    def words(self, among):
        return [("imp", "")]


def typed_line(verb, text):
    known = FewNames(situations.offered(TRAINING.morale))
    readings.read_line([*verb.split(), *split_line(text)], lambda *_: known, at_table=True)


GRAMMAR_PARSERS = {
    "words": split_line,
    "line": partial(typed_line, ""),
    **{
        verb: partial(typed_line, verb)
        for verb in ("start", "check", "hit", "hire", "convert", "melee", "roll", "adjust")
    },
    "answer": lambda text: readings.read_answer(text, situations.offered(TRAINING.morale)),
}

PARSERS = {
    **GRAMMAR_PARSERS,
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

TYPED_WORDS = [
    "imp", "imps", "bog", "wolves", "veteran", "elite", "room", "7", "0", "12", "2d4", "d20", "3+4", "+1", "-2", "−1",
    "vs", "and", "each", "apart", "leader", "all", "lost", "losing", "archery=2", "guard=imp", "=", "#2", "1-3", "2x",
    "imp2", "imps,", ",", '"', "'", "“", "”", '""', "--", "--mod", "--roll=", "-m", "-q", "roll", "hp", "cha", "Imp:",
    "ML", "(", "²", "heavy", "foot",
]  # fmt: skip


def survives(parser, text):
    """True, unless the parser raises anything but our own error."""
    with suppress(MoraleError):
        PARSERS[parser](text)
    return True
