"""Monsters as they are listed and shown."""

from morale_cli.api.monsters import FIGURE_FIELDS, MonsterInfo
from morale_cli.cli.output.blocks import Block, Line, Row, Table, View
from morale_cli.cli.output.render import with_flags
from morale_cli.cli.views import figures, rolls
from morale_cli.engine import scales
from morale_cli.errors import Fault


def _row(info: MonsterInfo) -> Row:
    score, brief = info.score, "–"
    if score and score.value is None:
        brief = "no roll"
    elif score and score.value is not None:
        brief = scales.figure(scales.morale_of(info.ruleset).score, score.value)
    footnote = figures.footnote(score, info.stand_in)
    cells = {
        "Name": info.name,
        "Score": brief + footnote[:1],
        "HD": str(info.figure("hit_dice") or "").partition("(")[0].strip(),
        "From": info.monster.book or "",
    }
    return Row(cells, footnote=footnote)


def _verdict(info: MonsterInfo) -> str:
    if info.score is None:
        return f"no score under {info.ruleset.title}"
    scale = scales.morale_of(info.ruleset).score
    if info.score.value is None:
        return scales.written(scale, info.score)
    return f"{info.ruleset.title} {scale.label} {scales.written(scale, info.score)}"


def _card(info: MonsterInfo) -> list[Block]:
    remark = rolls.provenance(info.score, info.monster, info.stand_in) if info.score else with_flags(info.problem)
    rows = []
    for field in FIGURE_FIELDS:
        value = info.figure(field)
        if isinstance(value, dict):
            value = ", ".join(f"{key} {item}" for key, item in value.items())
        if value is not None:
            rows.append(Row({"Field": field, "Value": str(value)}))
    return [
        Line(f"{info.name}: {_verdict(info)}", verdict=_verdict(info)),
        Line(remark, "dim"),
        Line(),
        Table(rows, shows_headings=False),
    ]


def pasted_line(info: MonsterInfo) -> Line:
    hp = f", {info.hit_points()} hp" if info.hit_points() else ""
    return Line(f"{info.name} is ready: {_verdict(info)}{hp}", right="'keep' saves it")


def _kept_line(info: MonsterInfo) -> list[Block]:
    return [Line(f"{info.name} is kept in {info.monster.source}", whole=True)]


LIST: View[MonsterInfo] = View(_row)
KEPT: View[MonsterInfo] = View(_row, _kept_line, most_cards=10)
SHOW: View[MonsterInfo] = View(_row, _card, most_cards=10)


PROBLEMS: View[Fault] = View(
    lambda fault: Row({key.capitalize(): str(value or "") for key, value in fault.to_dict().items()})
)
