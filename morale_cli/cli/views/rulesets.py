"""Rulesets, and each of their rules with its standing."""

from collections.abc import Sequence

from morale_cli.api.rulesets import RulesetInfo
from morale_cli.cli.output.blocks import Block, Line, Row, Table, View
from morale_cli.engine.rows import JsonRow


def page(info: RulesetInfo, rules: Sequence[JsonRow]) -> list[Block]:
    ruleset = info.ruleset
    blocks: list[Block] = [
        Line(f"{ruleset.title}: {ruleset.about}" if ruleset.about else ruleset.title, heading_level=1)
    ]
    if ruleset.source:
        blocks.append(Line(ruleset.source, "dim"))
    if borrowed := info.borrowed():
        blocks.append(Line(f"Borrowed from {info.lender.title}: {', '.join(borrowed)}"))
    blocks.append(Line(f"Standing: {ruleset.standing}, unless marked"))
    sections: dict[str, list[Row]] = {}
    for rule in rules:
        text = rule["text"] if rule["standing"] == ruleset.standing else f"{rule['text']} [{rule['standing']}]"
        title = rule["part"].capitalize()
        if rule["kind"] not in ("", "roll"):
            title += f": {rule['kind']}"
        sections.setdefault(title, []).append(Row({"Rule": rule["id"], "Value": rule["value"], "Meaning": text}))
    for title, rows in sections.items():
        blocks += [Line(), Line(title, heading_level=2), Table(rows, shows_headings=False)]
    return blocks


def _row(info: RulesetInfo) -> Row:
    ruleset = info.ruleset
    check = ruleset.morale or (ruleset.pool and ruleset.pool.check)
    return Row({"Ruleset": ruleset.name, "Dice": check.dice if check else "", "System": ruleset.about or ruleset.title})


LIST: View[RulesetInfo] = View(_row)
