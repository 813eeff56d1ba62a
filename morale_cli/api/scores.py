"""Scores that do not come from a bestiary: those that the GM gives, and those of the party."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from morale_cli import dice
from morale_cli.api.session import Session
from morale_cli.bestiary.model import Monster
from morale_cli.dice import Roller
from morale_cli.engine import scales, scoring, stated_scores
from morale_cli.engine.scales import Score
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.model import Ruleset
from morale_cli.words import plain_dashes

if TYPE_CHECKING:
    from morale_cli.campaign.model import Character


def given_score(text: str, ruleset: Ruleset, roller: Roller) -> Score:
    """What `score=` says, on the ruleset's own scale. Where scores may be rolled, each call rolls anew."""
    rolled = scales.morale_of(ruleset).score.rolled
    if rolled and text.lower() in ("roll", "rolled", rolled, f"1{rolled}"):
        return stated_scores.rolled_score(ruleset, roller.throw(dice.parse(rolled)).total)
    try:
        return stated_scores.given_score(text, ruleset)
    except MoraleError as error:
        raise UsageError(f"`score=`: {error}") from None


def score_from_text(session: Session, name: str, text: str, source: Ruleset | None, target: Ruleset) -> Score:
    """A morale that is written on the scale of `source`, as a score under `target`."""
    monster = Monster(name, {"morale": text}, source.scales[-1] if source else None)
    return scoring.score_of(monster, target, session.catalog, source)


def ruleset_of(session: Session, character: "Character") -> Ruleset | None:
    """The rules that a retainer was hired under, or that a prisoner was taken under."""
    terms = character.service or character.captivity
    return session.kept_rules.followed(terms.ruleset) if terms else None


def subject_of(session: Session, character: "Character", ruleset: Ruleset) -> Subject | None:
    """A prisoner, or a retainer who has a morale, as one who checks under this ruleset."""
    source = ruleset_of(session, character)
    if source is None or source.morale is None:
        return None
    scale = source.morale.score
    if character.service:
        morale = character.service.combat_morale
        if morale is None:
            return None
        text = plain_dashes(scales.figure(scale, max(scale.min, min(scale.max, morale))))
        score = score_from_text(session, character.name, text, source, ruleset)
        return Subject(Monster(character.name, source="the roster"), score)
    assert character.captivity is not None
    captivity = character.captivity
    monster, score = captivity.monster.as_monster(character.name), captivity.score
    if source.scales[-1] not in ruleset.scales:
        if score.origin == "given":
            score = score_from_text(session, character.name, scales.written(scale, score), source, ruleset)
        else:
            score = scoring.score_of(monster, ruleset, session.catalog)
    return Subject(replace(monster, source="the party's prisoners"), score, captivity.hp, captivity.max_hp)
