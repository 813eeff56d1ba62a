"""The check of a morale pool: Bravery and the Tide of Battle against a target."""

from collections.abc import Sequence

from msgspec.structs import replace

from morale_cli.api.pool_lookup import holders_named, pool_holders, status_of
from morale_cli.api.pool_status import PoolStatus
from morale_cli.api.results import CheckResult
from morale_cli.api.session import Session
from morale_cli.campaign import pools
from morale_cli.campaign.events import Event
from morale_cli.campaign.model import CampaignState, Character
from morale_cli.campaign.store import Change
from morale_cli.engine import rolls, situations
from morale_cli.engine.rolls import Setup
from morale_cli.engine.scales import Score
from morale_cli.engine.situations import Addend, own_modifier
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.people import read_person
from morale_cli.grammar.tokens import as_words
from morale_cli.names import name_key
from morale_cli.words import signed


def check_pools(session: Session, words: Sequence[str], bravery: int | None, leader: str | None) -> list[CheckResult]:
    def step(state: CampaignState) -> Change[list[CheckResult]]:
        checks = _who_checks(state, words, leader)
        statuses = [status_of(session, roller) for roller, _ in checks]
        if session.should_ask and bravery is None:
            from morale_cli.api import questions

            title = questions.title_for([status.name for status in statuses])
            session.ask_conditions(questions.social_question(title, statuses[0].rules.check))
        dice = session.roller(*(status.rules.check for status in statuses))
        results: list[CheckResult] = []
        happened: list[Event] = []
        for status, (_, covered) in zip(statuses, checks, strict=True):
            name = f"{status.name}, for {status.pool.side}," if leader else status.name
            result = rolls.make_roll(name, status.ruleset, _set_up(session, state, status, bravery), dice)
            after = [_after_check(session, one, result.band.holds) for one in covered]
            if not result.band.holds and not any(one.pool and one.pool.demoralized for one in after):
                session.note("That passes at once: only those whose morale is negative stay demoralized.")
            state = state.with_characters(*after)
            happened += CheckResult(working=result).as_events()
            results.append(CheckResult(working=replace(result, name=status.name)))
        session.note_unused(dice)
        return Change(state, happened, results)

    return session.change("pool check", step).result


def _who_checks(
    state: CampaignState, words: Sequence[str], leader: str | None
) -> list[tuple[Character, list[Character]]]:
    """Each one who rolls, with those whom that roll is for."""
    named = holders_named(state, words)
    if leader:
        leading = read_person(as_words(leader), pool_holders(state), "pool")
        side = [one for one in pool_holders(state) if _side(one) == _side(leading)]
        if strangers := [one.name for one in named if one not in side]:
            raise UsageError(f"{strangers[0]} is not on the side of {leading.name}")
        return [(leading, named or side)]
    due = [one for one in pool_holders(state) if one.pool and one.pool.check_due]
    if not named and not due:
        raise MoraleError("no check is due; name someone to roll one anyway")
    return [(one, [one]) for one in named or due]


def _side(character: Character) -> str:
    return name_key(character.pool.side) if character.pool else ""


def _set_up(session: Session, state: CampaignState, status: PoolStatus, bravery: int | None) -> Setup:
    rules, pool = status.rules, status.pool
    if rules.check_adds == "morale":
        if bravery is not None:
            raise UsageError(f"the check of {status.ruleset.title} adds morale, and no Bravery; use `mod=`")
        score = Score(pool.total, note="morale")
    elif bravery is not None or pool.bravery is not None:
        score = Score(pool.bravery if bravery is None else bravery, note="Bravery")
    else:
        score = Score(0, note="Bravery", basis="no Bravery was given")
    tide = pools.tide_for(pool.side, [one.pool for one in state.characters if one.pool])
    parts = (Addend(f"the Tide ({signed(tide)})", tide * rules.tide_bonus),) if tide and rules.tide_bonus else ()
    choices = session.choices(situations.offered(rules.check))
    return rolls.prepare(rules.check, score, choices, parts + own_modifier(session.mod))


def _after_check(session: Session, character: Character, holds: bool) -> Character:
    status = status_of(session, character)
    return replace(character, pool=pools.after_check(status.rules, status.pool, holds))
