"""A monster with one more score written under its `morale`."""

from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.engine import scales, scoring
from morale_cli.errors import MoraleError
from morale_cli.rules.model import Ruleset, Rulesets


def rescored(monster: Monster, target: Ruleset, in_use: Ruleset, rulesets: Rulesets) -> Monster:
    """Its `morale` becomes scores by ruleset: those that it had, as typed, and the target's."""
    score = scoring.score_of(monster, target, rulesets, in_use)
    stated = monster.fields.get("morale")
    scores = dict(stated) if isinstance(stated, dict) and "value" not in stated else {}
    for system, text in () if scores else monster.scores():
        try:
            scores[system or scoring.source_ruleset(None, text, in_use, rulesets).name] = text
        except MoraleError:
            scores[in_use.name] = text
    if scores.get(target.name, "") in ("", "null"):
        scores[target.name] = scales.written(scales.morale_of(target).score, score)
    entry = {}
    for key, value in (monster.entry or {"name": monster.name}).items():
        entry["morale" if key.lower() == "morale" else key] = value
    return replace(monster, entry={**entry, "morale": scores})
