"""A monster with one more score written under its `morale`."""

from typing import Any

from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.engine import scales, scoring, stated_scores
from morale_cli.errors import MoraleError
from morale_cli.rules.model import Ruleset, Rulesets


def rescored(monster: Monster, target: Ruleset, in_use: Ruleset, rulesets: Rulesets) -> Monster:
    """Turn a monster's `morale` into scores by ruleset: those that it had, as typed, and the target's."""
    score = scoring.score_of(monster, target, rulesets, in_use)
    scores = _scores_by_ruleset(monster, in_use, rulesets)
    if scores.get(target.name, "") in ("", "null"):
        scores[target.name] = scales.written(scales.morale_of(target).score, score)
    entry = {}
    for key, value in (monster.entry or {"name": monster.name}).items():
        if isinstance(value, MoraleError):
            raise monster.error(key, str(value))
        if key.lower() == "morale":
            entry["morale"] = value
        else:
            entry[key] = value
    entry["morale"] = scores
    return replace(monster, entry=entry)


def _scores_by_ruleset(monster: Monster, in_use: Ruleset, rulesets: Rulesets) -> dict[str, Any]:
    if monster.has_scores_by_ruleset():
        return dict(monster.fields["morale"])
    scores = {}
    for system, text in monster.scores():
        try:
            scores[system or stated_scores.source_ruleset(None, text, in_use, rulesets).name] = text
        except MoraleError:
            scores[in_use.name] = text
    return scores
