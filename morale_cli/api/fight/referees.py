"""The running fight of a campaign, and a referee for it that knows the party's roster."""

from contextlib import suppress

from msgspec.structs import replace

from morale_cli.api.context import NO_FIGHT, Context
from morale_cli.api.lookup import MonsterLookup
from morale_cli.bestiary.model import Monster
from morale_cli.campaign.aftermath import character_in
from morale_cli.campaign.model import CampaignState
from morale_cli.engine import scales, scoring, social
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Choice
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError
from morale_cli.fight.model import Fight, Group
from morale_cli.fight.referee import LoyaltyCheck, Referee
from morale_cli.rules.model import Ruleset

PERIL = "peril"
"""The situation of a retainer's loyalty check in a fight."""


def running_fight(state: CampaignState) -> Fight:
    """Give a campaign's fight, or say that it has none."""
    if state.fight is None:
        raise MoraleError(NO_FIGHT)
    return state.fight


class RosterReferee(Referee):
    """A referee that takes a retainer's morale and loyalty as the roster has them now."""

    def __init__(self, context: Context, ruleset: Ruleset, state: CampaignState | None = None) -> None:
        super().__init__(ruleset, context.catalog)
        self._context = context
        self._state = state  # where it differs from the context's

    def subject(self, group: Group) -> Subject:
        character = character_in(self._state or self._context.state, group) if group.follows_roster else None
        if character and (on_roster := MonsterLookup(self._context, self.ruleset).subject_of(character)):
            group = replace(group, score=on_roster.score)
        return super().subject(group)

    def loyalty_check(self, group: Group) -> LoyaltyCheck | None:
        if group.loyalty_ruleset is None:
            return None
        context = self._context
        character = character_in(context.state, group) or context.state.fallen.get(group.name)
        if character and character.service:
            ruleset, score = context.kept_rules.of_terms(character.service), Score(character.service.loyalty)
        else:
            assert isinstance(group.score, Score)
            ruleset, score = context.kept_rules.followed(group.loyalty_ruleset), group.score
        rule, lender = social.loyalty_rule(ruleset, context.catalog)
        lasting = character.service.situations if character and character.service else ()
        peril = (Choice(PERIL),) if PERIL in rule.situations else ()
        return LoyaltyCheck(ruleset, rule, lender, score, social.with_lasting(rule, lasting, peril))


def referee_of(context: Context, fight: Fight) -> Referee:
    """Give the referee of a fight, which keeps its ruleset as it was at the start."""
    return RosterReferee(context, context.kept_rules.of_fight(fight))


def stated_morale(context: Context, referee: Referee, group: Group, monster: Monster) -> str | None:
    """Write a group's morale as a file would, or give None if it is just what this monster would have anyway."""
    if referee.keeps_pools:
        pool = group.combatants[0].pool
        return str(pool.base) if pool and pool.from_cha is None else None
    score = referee.subject(group).score
    with suppress(MoraleError):
        if scoring.score_of(monster, referee.ruleset, context.catalog) == score:
            return None
    return scales.written(referee.check.score, score)
