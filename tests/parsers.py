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
from morale_cli.grammar.answers import read_answer
from morale_cli.grammar.groups import read_groups
from morale_cli.grammar.melees import read_melee
from morale_cli.grammar.shorthand import Option, spell_out
from morale_cli.grammar.targets import readings_of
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


class Vocabulary:
    """A few names, ranks and situations, for the grammar of typed lines."""

    def is_name(self, text):
        return text.lower() in ("imp", "imps", "bog imp", "wolf", "wolves", "veteran", "room 7")

    def is_plural(self, text):
        return text.lower() in ("imps", "wolves")

    def is_encounter(self, text):
        return text.lower() in ("d20", "room 7")

    def is_rank(self, word):
        return word in ("veteran", "elite")

    def is_situation(self, word, names):
        return word.partition("=")[0] in ("losing", "archery")


OPTIONS = [
    Option("--mod", ("--mod", "-m"), takes_value=True, repeats=True),
    Option("--roll", ("--roll",), takes_value=True, repeats=False),
    Option("--hp", ("--hp",), takes_value=True, repeats=False),
    Option("--leader", ("--leader",), takes_value=True, repeats=False),
    Option("--each", ("--each",), takes_value=False, repeats=False),
    Option("--quiet", ("--quiet", "-q"), takes_value=False, repeats=False),
]


def command_line(text):
    for shorthand in (False, True):
        with suppress(MoraleError):
            spell_out(split_line(text), OPTIONS, shorthand=shorthand, is_stat_line=printed.may_hold_figures)


def groups(text):
    for takes_marks in (False, True):
        with suppress(MoraleError):
            read_groups(split_line(text), Vocabulary(), takes_marks=takes_marks)


def answer(text):
    for takes_charisma in (False, True):
        with suppress(MoraleError):
            read_answer(text, situations.offered(TRAINING.morale), takes_charisma=takes_charisma)


GRAMMAR_PARSERS = {
    "words": split_line,
    "command": command_line,
    "groups": groups,
    "targets": lambda text: readings_of(split_line(text), Vocabulary().is_name),
    "answer": answer,
    "melee": lambda text: read_melee(split_line(text)),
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
