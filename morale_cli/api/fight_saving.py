"""A fight written back as the encounter that would start it."""

from morale_cli.api.session import Session
from morale_cli.bestiary.encounter import Encounter, PreparedGroup
from morale_cli.bestiary.encounter_files import encounter_text
from morale_cli.bestiary.model import Monster
from morale_cli.campaign.fight.model import FIRST_SIDE, Fight, Group
from morale_cli.campaign.fight.referee import Referee
from morale_cli.engine import scales, scoring
from morale_cli.engine.situations import Choice
from morale_cli.errors import MoraleError, UsageError
from morale_cli.names import name_key


def encounter_file(session: Session, referee: Referee, fight: Fight, name: str) -> str:
    """Each group is as it arrived. A monster that is not bundled is written beside the encounter."""
    if not name.strip():
        raise UsageError("give the encounter a name")
    groups = [group for group in fight.groups if not group.character]
    monsters: dict[str, Monster] = {}
    prepared = []
    for group in groups:
        monster = group.monster.as_monster(group.monster.name)
        if monster.fields and not monster.is_bundled:
            monsters.setdefault(name_key(monster.name), monster)
        prepared.append(_prepared(session, referee, fight, group, monster))
    encounter = Encounter(name=name, groups=tuple(prepared), ruleset=fight.ruleset)
    return encounter_text(encounter, list(monsters.values()))


def _prepared(session: Session, referee: Referee, fight: Fight, group: Group, monster: Monster) -> PreparedGroup:
    score = referee.subject(group).score
    try:
        is_its_own = scoring.score_of(monster, referee.ruleset, session.catalog) == score
    except MoraleError:
        is_its_own = False
    hit_points = [str(combatant.max_hp) for combatant in group.combatants]
    is_lettered = group.name.rpartition(" ")[0] == monster.name and len(group.name.rpartition(" ")[2]) == 1
    return PreparedGroup(
        monster=monster.name if monster.fields else None,
        name=None if monster.fields and (group.name == monster.name or is_lettered) else group.name,
        count=str(len(group.combatants)),
        hp=",".join(hit_points if len(set(hit_points)) > 1 else hit_points[:1]) if group.has_hp else None,
        morale=None if is_its_own else scales.written(referee.check.score, score),
        side=None if group.side == FIRST_SIDE else group.side,
        leader=fight.leading_number(group) is not None,
        each=group.each,
        apart=group.apart,
        situations=tuple(str(Choice(id, n)) for id, n in group.arrived_with.items()),
    )
