"""The page to print for the night."""

from collections.abc import Iterator, Sequence

from morale_cli import dice
from morale_cli.api.questions import Suggestion
from morale_cli.api.sheets import Sheet, SheetEncounter, SheetGroup, SheetRules, SheetTable
from morale_cli.bestiary.model import GroupSpec
from morale_cli.cli.output.blocks import Block, Line, Row, Table
from morale_cli.cli.views import figures
from morale_cli.engine import scales
from morale_cli.engine.chart import low_is_good
from morale_cli.rules.model import Morale, Steps
from morale_cli.words import signed

_BOX = "☐"
_MOST_BOXES = 50  # for one creature; past that, its hit points are written as a number
_MOST_CREATURES = 20  # in a group, to be listed one by one


def page(sheet: Sheet) -> list[Block]:
    blocks: list[Block] = []
    for encounter in sheet.encounters:
        blocks += _encounter(encounter, names_ruleset=len(sheet.rules) > 1)
    for table in sheet.tables:
        blocks += _wandering_table(table)
    for rules in sheet.rules:
        blocks += _rules(rules)
    return blocks[:-1]


def _heading(text: str) -> Line:
    return Line(text, heading_level=2)


def _encounter(encounter: SheetEncounter, names_ruleset: bool) -> Iterator[Block]:
    title = f"{encounter.name}: {encounter.title}" if encounter.title else encounter.name
    yield _heading(f"{title} ({encounter.ruleset.title})" if names_ruleset else title)
    has_sides = len({one.group.side for one in encounter.groups}) > 1
    yield Table([Row({"Group": _who(one, has_sides), "Hit points": _hit_points(one)}) for one in encounter.groups])
    yield Line()
    yield Line("Each breaks on:")
    yield Table([_thresholds(one) for one in encounter.groups])
    for one in encounter.groups:
        for situation, setup in one.other_scores:
            then = setup.exempt or f"morale {figures.score_text(setup)}, {figures.breaks_on(setup.chart)}"
            yield Line(f"{one.group.name}, {situation}: {then}.")
    yield Line()


def _wandering_table(table: SheetTable) -> Iterator[Block]:
    rows = []
    for row, fight in table.rows:
        checks = [one.plain for one in fight.groups] if fight else []
        cells = {
            table.dice: _span(row.low, row.high),
            "Who": ", ".join(map(_as_written, row.groups)) or row.text,
            "Morale": ", ".join(check.exempt or figures.score_text(check) for check in checks),
            "Breaks on": ", ".join(figures.threshold(check.chart) for check in checks if not check.exempt),
        }
        rows.append(Row(cells))
    yield _heading(table.name)
    yield Table(rows)
    yield Line()


def _as_written(group: GroupSpec) -> str:
    count = group.count or (group.figures.text("count") if group.figures else None)
    return group.words or f"{count or ''} {group.label}".strip()


def _who(one: SheetGroup, has_sides: bool) -> str:
    group = one.group
    remarks = [group.side] if has_sides else []
    if one.leads:
        remarks.append("leader" if len(group.combatants) == 1 else "#1 leads")
    if group.each:
        remarks.append("each checks alone")
    if group.apart:
        remarks.append("apart")
    name = f"{len(group.combatants)} × {group.name}"
    return f"{name} ({', '.join(remarks)})" if remarks else name


def _thresholds(one: SheetGroup) -> Row:
    """The totals on which a group breaks, in a column for each check."""
    cells = {
        "Group": one.group.name,
        "Morale": ", ".join([one.plain.exempt or figures.score_text(one.plain), *one.situations]),
    }
    for check in one.checks:
        heading = f"{check.stage.text} ({check.when})" if check.when else check.stage.text
        cells[heading.capitalize()] = figures.threshold(check.stage.setup.chart)
    cells["At your call"] = "" if one.plain.exempt else figures.threshold(one.plain.chart)
    return Row(cells)


def _hit_points(one: SheetGroup) -> str:
    """Boxes to tick, in fives: one for each hit point, or in a large group one for each creature."""
    hit_points = [combatant.max_hp for combatant in one.group.combatants]
    if not one.group.has_hp:
        return f"a box each: {_boxes(len(hit_points))}"
    if len(hit_points) > _MOST_CREATURES:
        return f"{_span(min(hit_points), max(hit_points))} hp, and a box each: {_boxes(len(hit_points))}"
    return " · ".join(_boxes_of_a_creature(hp) for hp in hit_points)


def _boxes_of_a_creature(hp: int) -> str:
    return f"{hp}:{_boxes(hp) if hp <= _MOST_BOXES else '________'}"


def _boxes(count: int) -> str:
    return " ".join(_BOX * min(5, count - start) for start in range(0, count, 5))


def _rules(rules: SheetRules) -> Iterator[Block]:
    check = scales.morale_of(rules.ruleset)
    yield _heading(f"{rules.ruleset.title} morale")
    yield Line(_how_to_roll(check))
    yield _modifiers(rules.modifiers, check)
    yield Line()
    reaction = rules.reaction
    yield _heading(f"Reaction, as in {rules.lender.title}" if rules.lender else f"{rules.ruleset.title} reaction")
    chart, die = reaction.chart, str(dice.parse(reaction.rule.dice))
    rows = [
        Row(
            {
                die: _span(reaction.rule.bands[band].min, reaction.rule.bands[band].max),
                "Reaction": chart.bands[band].text,
            }
        )
        for band in chart.odds
    ]
    yield Table(rows)
    if reaction.rule.charisma:
        verb = "Subtract" if low_is_good(reaction.rule) else "Add"
        yield Line(f"{verb} for the speaker's Charisma: {_by_score(reaction.rule.charisma)}.")
    yield _modifiers(rules.reaction_modifiers, None)
    yield Line()


def _span(low: int | None, high: int | None) -> str:
    if low is None or high is None:
        return f"{high} or less" if low is None else f"{low} or more"
    return str(low) if low == high else f"{low}–{high}"


def _by_score(table: Steps) -> str:
    lows = sorted(table)
    highs = [low - 1 for low in lows[1:]] + lows[-1:]
    return ", ".join(f"{_span(low, high)} is {signed(table[low])}" for low, high in zip(lows, highs, strict=True))


def _how_to_roll(check: Morale) -> str:
    way = "Take a modifier off the roll" if low_is_good(check) else "Add a modifier to the roll"
    sentences = [f"Roll {dice.parse(check.dice)}. The thresholds count losses and each group's own situations already."]
    sentences.append(f"{way}; a positive one always helps.")
    for trigger in check.triggers.values():
        if trigger.needs and trigger.checks:  # it takes two things at once, so it has no column
            sentences.append(f"A creature also checks at {trigger.text}.")
    if check.cap is not None:
        sentences.append(f"Modifiers add up to ±{check.cap} at most.")
    if check.passes:
        sentences.append(f"After {check.passes} passes, a group checks no more.")
    if len(check.bands) > 2:
        sentences.append(
            f"Results{'' if check.compare in ('high', 'low') else ' by margin'}: "
            + "; ".join(f"{_span(band.min, band.max)} {band.text}" for band in check.bands.values())
            + "."
        )
    return " ".join(sentences)


def _modifiers(suggestions: Sequence[Suggestion], check: Morale | None) -> Table:
    rows = []
    for one in suggestions:
        trigger = check.triggers.get(one.id) if check else None
        calls = trigger is not None and trigger.event == "called" and trigger.checks
        rows.append(
            Row({"Situation": one.id, "Worth": one.worth, "When": f"{one.text}; calls a check" if calls else one.text})
        )
    return Table(rows)
