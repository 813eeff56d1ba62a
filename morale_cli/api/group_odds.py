"""The odds of several groups in one fight."""

from collections.abc import Iterator

from msgspec.structs import replace

from morale_cli.api import mustering
from morale_cli.api.fight_turns import referee_for
from morale_cli.api.group_options import GroupOptions
from morale_cli.api.odds_result import Odds
from morale_cli.api.session import Session
from morale_cli.bestiary.encounter import Encounter
from morale_cli.campaign.fight import fight_odds, muster
from morale_cli.campaign.fight.casualties import Happening
from morale_cli.campaign.fight.losses import Battlefield
from morale_cli.campaign.fight.model import Fight
from morale_cli.campaign.fight.referee import DueCheck, Referee
from morale_cli.engine.games import stand_in_edition
from morale_cli.engine.situations import own_modifier
from morale_cli.grammar.tokens import Words


def opening(session: Session, who: Words | Encounter, options: GroupOptions) -> tuple[Referee, Happening]:
    """The fight that `start` would make of these groups, before any check. Nothing is stored."""
    gathered = mustering.gather(session, who, options)
    referee = referee_for(session, gathered.ruleset)
    return referee, muster.add_groups(referee, Fight(ruleset=gathered.ruleset.name), gathered.newcomers)


def odds_of_fight(session: Session, who: Words, options: GroupOptions) -> Iterator[Odds]:
    """Each group's odds, for a fight that its own side goes on losing."""
    referee, start = opening(session, who, options)
    start = replace(start, fight=fight_odds.with_hit_points(start.fight))
    field, extra = Battlefield(start.fight), own_modifier(session.mod)
    by_group: dict[str, fight_odds.Outlook] = {}
    for side in start.fight.sides:
        by_group |= fight_odds.LostFight(referee, side.name, extra=extra).outlooks(start)
    for group in start.fight.groups:
        subject = referee.subject(group)
        at_the_outset = DueCheck(unit=referee.unit(start.fight, group), circumstances=field.circumstances(group))
        yield Odds(
            subject=subject,
            ruleset=referee.ruleset,
            plain=referee.set_up(start.fight, at_the_outset, extra=extra),
            outlook=by_group[group.name],
            stand_in=stand_in_edition(subject.monster, subject.score, referee.ruleset, session.catalog),
        )
