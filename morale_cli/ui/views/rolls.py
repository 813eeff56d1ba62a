"""Any roll: the verdict, the arithmetic, and every band with its bare totals and chance."""

from functools import lru_cache

from morale_cli import dice
from morale_cli.engine import scales, situations
from morale_cli.engine.rolls import Result, Setup
from morale_cli.engine.scales import Score
from morale_cli.rules.model import Loyalty, Morale, Ruleset
from morale_cli.ui import figures
from morale_cli.ui.view import BAD, GOOD, PLAIN, Block, Line, Record, Row, View
from morale_cli.words import number, signed

_FOOTNOTES = {"conversion": "* converted", "formula": "† by formula"}


def record(result: Result) -> Record:
    throw, follow_up = result.throw, result.follow_up
    found = {
        "name": result.name,
        "ruleset": result.ruleset.name,
        "outcome": result.outcome,
        "text": result.text,
        "roll": throw.total if throw else None,
        "faces": throw.faces if throw else (),
        "follow_up": {"roll": follow_up[0].total, "outcome": follow_up[1]} if follow_up else None,
        **_setup_keys(result.setup),
        "source": result.source,
        "borrowed_from": result.lender.name if result.lender else None,
    }
    if result.setup.rule.shortfall_to is not None:
        found["shortfall"] = result.shortfall
    return found


@lru_cache(maxsize=4096)
def _setup_keys(setup: Setup) -> Record:
    keys = {
        "dice": setup.rule.dice,
        "modifier": setup.modifier,
        "situations": [str(choice) for choice in setup.choices],
        "exempt": setup.exempt,
        "rebuilt": setup.rule.rebuilt,
        "odds": {band: str(chance) for band, chance in setup.chart.odds.items()},
    }
    if setup.score:
        keys |= {
            **score_keys(setup.score),
            "target": setup.target if setup.rule.compare == "over" else None,
            **figures.threshold_keys(setup.chart),
        }
    return keys


def score_keys(score: Score) -> Record:
    return {"score": score.value, "score_from": score.origin, "score_basis": score.basis or None}


def check_record(result: Result) -> Record:
    found = record(result)
    found["holds"] = result.band.holds
    found["triggers"] = result.triggers
    return found


def score_text(setup: Setup, score: Score | None = None) -> str:
    score = score or setup.score
    if score is None or score.value is None:
        return "–"
    return scales.figure(setup.rule.score, score.value) if isinstance(setup.rule, Morale) else number(score.value)


def arithmetic(ruleset: Ruleset, setup: Setup) -> str:
    """`B/X morale 7, losing −1 → 6`."""
    rule, stated, score = setup.rule, setup.stated, setup.score
    parts = [str(part) for part in setup.parts]
    if stated is None or score is None or stated.value is None or score.value is None:
        if len(parts) > 1:
            parts[-1] += f" → {signed(setup.modifier)}"
        return ", ".join([ruleset.title, *parts])
    label = rule.score.label if isinstance(rule, Morale) else "loyalty" if isinstance(rule, Loyalty) else ""
    remarks = ", ".join(remark for remark in (stated.rank, stated.note) if remark)
    text = " ".join(filter(None, [ruleset.title, label, score_text(setup, stated)]))
    text = ", ".join([text + (f" ({remarks})" if remarks else ""), *parts])
    if parts:
        total = score.value + (-setup.modifier if rule.compare == "reach" else setup.modifier)
        text += f" → {score_text(setup, Score(total))}"
    if rule.compare == "over" and not setup.exempt:
        text += f" against {setup.target}"
    return text


def provenance(score: Score | None, source: str | None) -> str:
    """How a score was reached, and where the monster was found."""
    how = ""
    if score:
        how = {
            "own": "its own score",
            "formula": f"by formula: {score.basis}",
            "conversion": f"converted from {score.basis}",
        }.get(score.origin, score.basis)
    text = "; ".join(part for part in (how, source and f"from {_the(source)}") if part)
    return text[:1].upper() + text[1:]


def _the(source: str) -> str:
    return f"the {source}" if source.endswith(" bestiary") else source


def book(source: str | None) -> str:
    """A bundled bestiary's title, for a table. A file's name would be the same in every row."""
    return source.removesuffix(" bestiary") if source and source.endswith(" bestiary") else ""


def footnote(score: Score | None) -> str:
    """How a score was reached, for a table. Its first character marks the score."""
    return _FOOTNOTES.get(score.origin, "") if score else ""


def _remarks(result: Result) -> str:
    setup, rule = result.setup, result.setup.rule
    shown = {part.label.split()[0].partition("=")[0] for part in setup.parts} | set(result.triggers)
    known = situations.offered(rule)
    remarks = [", ".join(str(c) for c in setup.choices if c.id not in shown and not known[c.id].stands_in)]
    if result.shortfall is not None:
        remarks.append(
            f"{result.shortfall} short of {rule.shortfall_to}" if result.shortfall else f"reaches {rule.shortfall_to}"
        )
    if result.throw and result.throw.total in rule.naturals:
        remarks.append(f"a natural {result.throw.total}")
    remarks.append("rebuilt table" if rule.rebuilt else "")
    remarks.append(f"rule borrowed from {result.lender.title}" if result.lender else "")
    return "".join(f"; {remark}" for remark in remarks if remark)


def colour(result: Result) -> str:
    if result.setup.score is None:
        return GOOD if result.outcome and result.band.hired else PLAIN
    return GOOD if result.band.holds else BAD


def heading(result: Result, rolled: str | None = None) -> list[Block]:
    rule, setup = result.setup.rule, result.setup
    lines: list[Block] = [
        Line(f"{result.name} {result.text}", f"bold {colour(result)}", rolled or result.dice),
        Line(arithmetic(result.ruleset, setup) + _remarks(result)),
    ]
    remarks = [provenance(setup.score, result.source)]
    if isinstance(rule, Morale) and result.triggers:
        called = f"Called by: {', '.join(rule.triggers[id].text for id in result.triggers)}"
        remarks = [called, *remarks * bool(footnote(setup.score))]
    lines += [Line(remark, "dim") for remark in remarks if remark]
    return lines


def bands(result: Result) -> list[Block]:
    if not result.throw:
        return []
    chart, rows = result.setup.chart, []
    die = str(dice.parse(result.setup.rule.dice))
    width = figures.BAR if max(map(len, chart.odds)) < 12 else 12
    for band, chance in chart.odds.items():
        rolled = band == result.outcome
        cells = {
            die: (figures.runs(chart.totals(band), chart.outcomes) or "none"),
            "Result": band,
            "Chance": figures.percent(chance),
            " ": figures.bar(chance, width) + (f"  ◀ {result.throw.total}" if rolled else ""),
        }
        rows.append(Row(cells, colour(result) if rolled else ""))
    return [Line(), rows]


def card(result: Result) -> list[Block]:
    return [*heading(result), *bands(result)]


def row(result: Result) -> Row:
    setup = result.setup
    cells = {
        "Name": result.name,
        "Result": setup.exempt or (result.follow_up[1] if result.follow_up else result.outcome or ""),
        "Roll": str(result.throw.total) if result.throw else "–",
        "Score": score_text(setup) + footnote(setup.score)[:1] if setup.score else "",
        "Net": signed(setup.modifier) if setup.modifier else "",
    }
    if setup.score:
        cells["Breaks on"] = figures.threshold(setup.chart)
        cells["Chance"] = figures.break_percent(setup.chart)
    elif result.outcome:
        cells["Chance"] = figures.percent(setup.chart.odds[result.outcome])
    cells["From"] = book(result.source)
    return Row(cells, BAD if colour(result) == BAD else "", footnote(setup.score))


CHECK = View(check_record, row, card, cards=2)
REACTION = View(record, row, card)
