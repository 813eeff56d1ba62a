"""The keys of a ruleset, put into words."""

from morale_cli.engine import situations
from morale_cli.rules.model import Band, Kind, Likely, Range, Roll, Situation, Steps, Term, Trigger, When
from morale_cli.words import number, signed

_WHO = {
    "group": "for a group",
    "lone": "for a lone creature",
    "single": "for a lone creature, a leader or a group of one",
}
_COUNTED_IN = {"hit-points": "in hit points", "own-hit-points": "in its own hit points", "allies": "of its allies"}


def comparison(rule: Roll) -> str:
    """Say when a roll holds, such as `2d6 ≤ score`."""
    under = "≤"
    over = "≥"
    if rule.ties == "break":
        under = "<"
        over = ">"
    match rule.compare:
        case "under":
            return f"{rule.dice} {under} score"
        case "over":
            return f"{rule.dice} + score {over} {rule.target}"
        case "reach":
            return f"{rule.dice} {over} score"
        case "high" | "low":
            return f"{rule.dice}, {rule.compare} is good"


def worth(situation: Situation) -> str:
    """Say what a situation does, in a word or two."""
    if situation.target is not None:
        return f"DC {situation.target}"
    if situation.twice:
        return f"{situation.twice} of 2"
    if situation.needs_number or situation.damage:
        return "N"
    if situation.by_rank:
        return "by rank"
    if situation.dice:
        return situation.dice
    if not situation.value:
        return ""
    if situation.takes:
        return f"{signed(situation.value)}×N"
    return signed(situation.value)


def with_remarks(text: str, remarks: list[str]) -> str:
    """Put remarks in brackets after a text."""
    if not remarks:
        return text
    return f"{text} ({'; '.join(remarks)})".strip()


def span(band: Range) -> str:
    """Write the numbers that a band covers."""
    if band.min is None and band.max is None:
        return "any"
    if band.min is None:
        return f"≤{number(band.max or 0)}"
    if band.max is None:
        return f"≥{number(band.min)}"
    if band.min == band.max:
        return number(band.min)
    return f"{number(band.min)} to {number(band.max)}"


def steps(table: Steps) -> str:
    return ", ".join(f"{low}+: {number(value)}" for low, value in sorted(table.items()))


def condition(when: When) -> str:
    return " and ".join(f"{field} {' or '.join(map(str, values))}" for field, values in when.items())


def term_text(term: Term) -> str:
    """Say how a term of a formula is worked out."""
    if not term.field:
        text = number(term.value)
    elif term.table:
        text = ", ".join(f"{word} {signed(value)}" for word, value in term.table.items())
    elif term.steps:
        text = f"by {term.field}, {steps(term.steps)}"
    else:
        text = f"{signed(term.value)} for each {term.per} of {term.field}"
        if term.above:
            text += f" above {term.above}"
        if term.at_least is not None:
            text += f", and at least {number(term.at_least)}"
    if term.otherwise:
        text += f"; or else {term_text(term.otherwise)}"
    remarks = []
    if term.optional:
        remarks.append("if it is given")
    if term.not_for:
        remarks.append(f"not for monsters of {', '.join(term.not_for)}")
    return with_remarks(text, remarks)


def kind_text(kind: Kind) -> str:
    """Say what a kind of monster has, and which monsters are of it."""
    given = [f"{field} {value}" for field, value in kind.has.items()]
    if kind.rank:
        given.append(f"rank {kind.rank}")
    whom = [", ".join(kind.names), condition(kind.when)]
    if kind.but_not:
        whom.append(f"not {', '.join(kind.but_not)}")
    return with_remarks(", ".join(given), list(filter(None, whom)))


def band_text(band: Range) -> str:
    """Give a band's text, with whatever else it does."""
    if isinstance(band, Likely) and band.unreasoning:
        return f"{band.text} if it can reason, or else {band.unreasoning}"
    if not isinstance(band, Band):
        return band.text
    flags = {
        "no more checks": band.final,
        "a prisoner at the end": band.surrenders,
        "it cannot rally": band.removed,
        "hired": band.hired,
        "roll again": band.again,
        "ill will in that place": band.ill_will,
        "off the roster": band.leaves,
        f"loyalty {signed(band.loyalty)}": band.loyalty,
        f"morale {signed(band.morale)}": band.morale,
        f"next check {signed(band.next_time)}": band.next_time,
    }
    remarks = [remark for remark, applies in flags.items() if applies]
    remarks += [f"for {condition(wording.when)}, '{wording.text}'" for wording in band.wordings]
    return with_remarks(band.text, remarks)


def situation_text(rule: Roll, id: str) -> str:
    """Give a situation's text, with whatever its `worth` does not tell."""
    situation = rule.situations[id]
    ranks = ", ".join(f"{rank} {score}" for rank, score in situation.by_rank.items())
    other_words = ", ".join(f"'{text}'" for text in situation.says.values())
    flags = {
        f"N is {number(situation.min)} to {situation.max:,}": situation.takes and situation.max != Situation().max,
        "to the score, outside the cap": situation.to_score and not situation.by_rank,
        ranks: situation.by_rank,
        f"N stands in for its {situation.stands_in}": situation.stands_in,
        "when higher": situation.when_higher,
        f"its own is {situation.assumed} if not known": situation.assumed is not None,
        "taken from the leader in a fight": situation.from_leader,
        "ends with the leader": situation.needs_leader,
        "for one check": situation.moment,
        f"listed for {condition(situation.offered_when)}": situation.offered_when,
        f"not if its {situation.unless_has} is counted already": situation.unless_has,
        f"follows from {' with '.join(situation.implied_by)}": situation.implied_by,
        f"{situation.damage} damage for each of N": situation.damage,
        "N is the DC": situation.sets_target,
        f"then loyalty {signed(situation.loyalty)} for good": situation.loyalty,
        "it stays with the retainer": situation.lasts,
        f"{situation.compare} is good": situation.compare,
        f"says {other_words}": situation.says,
    }
    remarks = [
        f"{group}: {rule.groups[group].keep} only" for group in situation.groups if rule.groups[group].keep != "all"
    ]
    remarks += [remark for remark, applies in flags.items() if applies]
    return with_remarks(situations.describe(rule, id), remarks)


def trigger_share(trigger: Trigger) -> str:
    """Write the share of losses at which a trigger is met, if it has one."""
    if not trigger.share:
        return ""
    if trigger.beyond:
        return f">{trigger.share}"
    return str(trigger.share)


def trigger_text(trigger: Trigger) -> str:
    """Give a trigger's text, with its limits."""
    flags = {
        _WHO.get(trigger.who, ""): trigger.who != "any",
        _COUNTED_IN.get(trigger.of, "of the members"): trigger.of != "members",
        "the GM calls it": trigger.event == "called",
        "it lasts": trigger.lasts,
        condition(trigger.when) or "for all": trigger.when,
        "no check": not trigger.checks,
        f"with {' and '.join(trigger.needs)}": trigger.needs,
        f"unless {' or '.join(trigger.unless)}": trigger.unless,
        "the same loss again breaks it": trigger.again,
    }
    return with_remarks(trigger.text, [remark for remark, applies in flags.items() if applies])
