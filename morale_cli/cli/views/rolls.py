"""Any roll: the verdict, the arithmetic, and every band with its bare totals and its chance."""

from morale_cli import dice
from morale_cli.api.results import CheckResult, RollResult
from morale_cli.bestiary.model import Monster
from morale_cli.cli.output.blocks import BAD, BAR, GOOD, NEUTRAL, Block, Line, Row, Table, View
from morale_cli.cli.views import figures
from morale_cli.engine import situations
from morale_cli.engine.rolls import Result, Setup
from morale_cli.engine.scales import Score
from morale_cli.rules.model import RALLY, Loyalty, Morale, NamedRoll, Ruleset
from morale_cli.words import answer_in, capitalized, first_clause, signed

_SHORT_BAR_WIDTH = 12


def arithmetic(ruleset: Ruleset, setup: Setup) -> str:
    """`B/X morale 7, losing −1 → 6`."""
    rule, stated, score = setup.rule, setup.stated, setup.score
    parts = [str(part) for part in setup.parts]
    if stated is None or score is None or stated.value is None or score.value is None:
        if len(parts) > 1:
            parts[-1] += f" → {signed(setup.modifier)}"
        return ", ".join([ruleset.title, *parts])
    opening = " ".join(filter(None, [ruleset.title, _label(setup), figures.score_text(setup, stated)]))
    if remarks := ", ".join(filter(None, [stated.rank, stated.note])):
        opening += f" ({remarks})"
    text = ", ".join([opening, *parts])
    if parts:
        helped = -setup.modifier if rule.compare == "reach" else setup.modifier
        text += f" → {figures.score_text(setup, Score(score.value + helped))}"
    if rule.compare == "over" and not setup.exempt:
        text += f" against {setup.target}"
    return text


def _label(setup: Setup) -> str:
    """What the score of this roll is called."""
    if isinstance(setup.rule, Morale):
        return setup.rule.score.label
    if isinstance(setup.rule, NamedRoll):
        return setup.rule.field or ""
    return "loyalty" if isinstance(setup.rule, Loyalty) else ""


def provenance(score: Score | None, monster: Monster | None, stand_in: str | None = None) -> str:
    """How a score was reached, and where the monster was found."""
    parts = []
    if score and score.origin == "formula":
        parts.append(f"by formula: {score.basis}")
    elif score and score.origin == "conversion":
        parts.append(f"converted from {score.basis}")
    elif score:
        parts.append("its own score" if score.origin == "own" else score.basis)
    if monster and monster.source:
        parts.append(f"from the {monster.source}" if monster.book else f"from {monster.source}")
    text = "; ".join(filter(None, parts))
    if stand_in:
        text += f". Its {stand_in} figures stand in for this game's"
    return capitalized(text)


def _remarks(result: Result) -> str:
    setup, rule = result.setup, result.setup.rule
    in_the_sum = {part.label.split()[0].partition("=")[0] for part in setup.parts} | set(result.triggers)
    known = situations.offered(rule)
    others = [
        one
        for one in setup.choices
        if one.id not in in_the_sum and not (one.id in known and known[one.id].needs_number)
    ]
    remarks = [", ".join(map(str, others))]
    if result.shortfall:
        remarks.append(f"{result.shortfall} short of {rule.shortfall_to}")
    elif result.shortfall == 0:
        remarks.append(f"reaches {rule.shortfall_to}")
    if result.throw and result.throw.total in rule.naturals:
        remarks.append(f"a natural {result.throw.total}")
    if rule.rebuilt:
        remarks.append("rebuilt table")
    if result.lender:
        remarks.append(f"rule borrowed from {result.lender.title}")
    return "".join(f"; {remark}" for remark in remarks if remark)


def colour(result: RollResult) -> str:
    if isinstance(result, CheckResult):
        return GOOD if result.holds else BAD
    return GOOD if result.outcome and result.working.band.hired else NEUTRAL


def name_with_count(result: RollResult) -> str:
    return f"{result.count} × {result.name}" if result.count else result.name


def dice_text(result: Result) -> str:
    """`rolled 9 (4+5)`."""
    throws = result.throws
    if not throws:
        return "no roll"
    first = f"{throws[0]}{taken_as(result)}"
    return f"rolled {', then '.join([first, *map(str, throws[1:])])}"


def taken_as(result: Result) -> str:
    """Say how one real die was read, where the better or the worse of two counts."""
    if not result.setup.keep or result.throw is None or result.throw.dropped is not None:
        return ""
    return f", as the {'higher' if result.setup.keep == dice.KEEP_HIGHER else 'lower'} of two"


def causes(result: Result) -> str:
    """What called for a check in a fight. A loyalty check or a rally knows the triggers only by their ids."""
    triggers = result.setup.rule.triggers if isinstance(result.setup.rule, Morale) else {}
    return ", ".join(triggers[id].text if id in triggers else id.replace("-", " ") for id in result.triggers)


def advice(result: Result) -> list[str]:
    """Give what the broken are likely to do, and whatever else the GM should know of this check."""
    likely = [f"Likely: {result.likely_text}"] if result.likely else []
    return [*likely, *map(capitalized, result.reminders)]


def line(result: RollResult, rolled: str | None = None) -> Line:
    """Give a roll as one line, with the totals that would break, or else those that give its result."""
    working, setup = result.working, result.working.setup
    if result.outcome is None:
        return Line(f"{name_with_count(result)} {result.text}", NEUTRAL, whole=True)
    parts = [rolled or dice_text(working)]
    if isinstance(result, CheckResult) and working.throw:
        parts.append(threshold(setup))
    elif working.throw:
        parts.append(f"on {figures.runs(setup.chart.totals(result.outcome), setup.chart.outcomes, open_top=True)}")
    text = f"{name_with_count(result)} {answer_in(result.text)}: {', '.join(parts)}"
    if working.likely:
        text += f"; likely {working.likely}"
    text += "".join(f"; {reminder}" for reminder in working.reminders)
    return Line(text, colour(result), verdict=f" {answer_in(result.text)}", whole=True)


def threshold(setup: Setup) -> str:
    """Give `breaks on 8+`, or for a roll that is not morale `fails on 8+`."""
    return figures.breaks_on(setup.chart, "fail" if isinstance(setup.rule, Loyalty | NamedRoll) else "break")


def heading(result: RollResult, rolled: str | None = None) -> list[Block]:
    working, setup = result.working, result.working.setup
    lines: list[Block] = [
        Line(
            f"{name_with_count(result)} {result.text}",
            colour(result),
            rolled or dice_text(working),
            answer_in(result.text),
        ),
        Line(arithmetic(working.ruleset, setup) + _remarks(working)),
    ]
    lines += map(Line, advice(working))
    if working.triggers:
        lines.append(Line(f"Called by: {causes(working)}", "dim"))
    if text := provenance(setup.score, working.monster, result.stand_in):
        lines.append(Line(text, "dim"))
    return lines


def bands(result: RollResult) -> list[Block]:
    if result.roll is None:
        return []
    setup = result.working.setup
    chart, rows = setup.chart, []
    width = figures.BAR_WIDTH if max(map(len, chart.odds)) < _SHORT_BAR_WIDTH else _SHORT_BAR_WIDTH
    for band, chance in chart.odds.items():
        cells = {
            str(dice.parse(setup.rule.dice)): figures.runs(chart.totals(band), chart.outcomes) or "none",
            "Result": _band_name(setup, band),
            "Chance": figures.percent(chance),
            BAR: figures.bar(chance, width),
        }
        if band == result.outcome:
            rows.append(Row({**cells, BAR: f"{cells[BAR]}  ◀ {result.roll}"}, colour(result)))
        else:
            rows.append(Row(cells))
    return [Line(), Table(rows)]


def _band_name(setup: Setup, band: str) -> str:
    """A retainer does not hold or break, but stays, flees or quits. A prisoner talks or keeps silent."""
    if isinstance(setup.rule, Loyalty) or (isinstance(setup.rule, Morale) and band in setup.texts):
        return setup.texts.get(band, setup.chart.bands[band].text).partition(":")[0]
    return band


def verdict(result: RollResult) -> str:
    """What came of a roll, in a word or two."""
    working = result.working
    if working.triggers == (RALLY,):
        return working.text
    if working.follow_up:
        return working.follow_up[1]
    return _band_name(working.setup, working.outcome) if working.outcome else ""


def card(result: RollResult) -> list[Block]:
    return [*heading(result), *bands(result)]


def row(result: RollResult) -> Row:
    setup = result.working.setup
    footnote = figures.footnote(setup.score, result.stand_in)
    is_loyalty = isinstance(setup.rule, Loyalty)
    cells = {
        "Name": name_with_count(result),
        "Result": setup.exempt or verdict(result),
        "Roll": "–" if result.roll is None else str(result.roll),
        "Loyalty" if is_loyalty else "Score": figures.score_text(setup) + footnote[:1] if setup.score else "",
        "Net": signed(setup.modifier) if setup.modifier else "",
    }
    if isinstance(result, CheckResult):
        cells["Fails on" if is_loyalty else "Breaks on"] = figures.threshold(setup.chart)
        cells["Chance to fail" if is_loyalty else "Chance to break"] = figures.break_percent(setup.chart)
        cells["Likely"] = result.likely or ""
    elif result.outcome:
        cells["Chance of that"] = figures.percent(setup.chart.odds[result.outcome])
    cells["Note"] = "; ".join(reminder.partition(":")[0] for reminder in result.working.reminders)
    cells["From"] = (result.working.monster.book or "") if result.working.monster else ""
    return Row(cells, BAD if colour(result) == BAD else "", footnote, verdict="Result")


def for_players(result: RollResult) -> Row:
    """Give what happens and the dice, with no score, modifier or chance."""
    working = result.working
    text = first_clause(result.text) if working.throw and working.band.final else result.text
    cells = {
        "Name": name_with_count(result),
        "Result": text if working.throw else verdict(result) or "no roll",
        "Likely": working.likely or "",
        "Roll": ", then ".join(map(str, working.throws)),
    }
    return Row(cells, verdict="Result")


CHECKS: View[RollResult] = View(row, card, most_cards=2, line=line, for_players=for_players)
ROLLS: View[RollResult] = View(row, card, line=line, for_players=for_players)
IN_FULL: View[RollResult] = View(row, card, most_cards=10, for_players=for_players)
