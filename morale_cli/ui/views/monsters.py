"""Monsters as they are listed and shown, and their faults."""

from msgspec import Struct

from morale_cli.bestiary.model import Monster
from morale_cli.bestiary.nested import scalar
from morale_cli.bestiary.spellings import SPELLINGS
from morale_cli.engine import scales
from morale_cli.engine.scales import Score
from morale_cli.errors import Fault
from morale_cli.files.yaml_tree import plain
from morale_cli.rules.model import Ruleset
from morale_cli.ui.view import Block, Line, Record, Row, View
from morale_cli.ui.views import rolls
from morale_cli.words import whole_number

_FIELDS = [field for field in SPELLINGS if field not in ("name", "system", "aliases", "stats")]


class Listed(Struct, frozen=True):
    """A monster with its score under a ruleset, or the reason why it has none."""

    monster: Monster
    ruleset: Ruleset
    score: Score | str


def _figure(monster: Monster, field: str) -> object:
    raw = monster.fields.get(field)
    if raw is None or not monster.has(field):
        return None
    if not isinstance(text := scalar(raw), str):
        return plain(raw)
    number = whole_number(text) if text.isdigit() else None
    return str(text) if number is None else number


def record(listed: Listed) -> Record:
    """In the form of a monster file, so that it can be read again."""
    monster, score = listed.monster, listed.score
    return {
        "name": monster.name,
        "system": monster.system,
        **{field: _figure(monster, field) for field in _FIELDS},
        "scored_under": listed.ruleset.name,
        **(rolls.score_keys(score) if isinstance(score, Score) else dict.fromkeys(rolls.score_keys(Score(0)))),
        "source": monster.source,
    }


def row(listed: Listed) -> Row:
    monster, score = listed.monster, listed.score
    brief, footnote = "–", ""
    if isinstance(score, Score):
        scale = scales.morale_of(listed.ruleset).score
        brief = "no roll" if score.value is None else scales.figure(scale, score.value)
        footnote = rolls.footnote(score)
    cells = {
        "Name": monster.name,
        "Score": brief + footnote[:1],
        "HD": str(_figure(monster, "hit_dice") or "").partition("(")[0].strip(),
        "From": rolls.book(monster.source),
    }
    return Row(cells, footnote=footnote)


def card(listed: Listed) -> list[Block]:
    monster, score = listed.monster, listed.score
    if isinstance(score, Score):
        scale = scales.morale_of(listed.ruleset).score
        verdict = f"{listed.ruleset.title} {scale.label} " * (score.value is not None) + scales.written(scale, score)
        remark = rolls.provenance(score, monster.source)
    else:
        verdict, remark = f"no score under {listed.ruleset.title}", score
    figures = {field: _figure(monster, field) for field in _FIELDS}
    rows = [
        Row(
            {
                " ": field,
                "  ": ", ".join(f"{k} {v}" for k, v in value.items()) if isinstance(value, dict) else str(value),
            }
        )
        for field, value in figures.items()
        if value is not None
    ]
    return [Line(f"{monster.name}: {verdict}", "bold"), Line(remark, "dim"), Line(), rows]


def _fault_record(fault: Fault) -> Record:
    return {"file": fault.file, "line": fault.line, "name": fault.name, "field": fault.field, "problem": fault.problem}


def _fault_row(fault: Fault) -> Row:
    return Row({key.capitalize(): str(value or "") for key, value in _fault_record(fault).items()})


LIST = View(record, row)
SHOW = View(record, row, card, cards=10)
FAULTS = View(_fault_record, _fault_row)
