"""A fight written back as the encounter that would start it."""

from itertools import count

from msgspec.structs import replace

from morale_cli.api.context import Context
from morale_cli.api.fight.referees import referee_of, stated_morale
from morale_cli.bestiary.encounter_files import encounter_text
from morale_cli.bestiary.model import Encounter, GroupSpec, Monster
from morale_cli.engine.situations import Choice
from morale_cli.errors import UsageError
from morale_cli.fight.model import FIRST_SIDE, Fight, Group
from morale_cli.fight.referee import Referee
from morale_cli.names import is_same_name


def encounter_file(context: Context, fight: Fight, name: str) -> str:
    """Write each group as it arrived. A monster that is not bundled is written beside the encounter."""
    if not name.strip():
        raise UsageError("give the encounter a name")
    referee = referee_of(context, fight)
    groups = [group for group in fight.groups if not group.character]
    # Bundled monsters keep their names, so they come first.
    monsters = [group.monster.as_monster(group.monster.name) for group in groups if group.monster.book]
    specs = [_spec(context, referee, fight, group, _among(monsters, group)) for group in groups]
    encounter = Encounter(name=name, groups=tuple(specs), ruleset=fight.ruleset)
    return encounter_text(encounter, [monster for monster in monsters if not monster.book])


def _among(monsters: list[Monster], group: Group) -> Monster:
    """Give a group's monster as it is to be written, and list it. One of two that share a name is numbered."""
    monster = group.monster.as_monster(group.monster.name)
    if monster.book or not monster.fields:
        return monster
    for number in count(1):
        name = monster.name if number == 1 else f"{monster.name} {number}"
        namesake = next((other for other in monsters if is_same_name(other.name, name)), None)
        if namesake is None:
            monsters.append(replace(monster, name=name))
            return monsters[-1]
        if not namesake.book and (namesake.fields, namesake.system) == (monster.fields, monster.system):
            return namesake
    raise AssertionError


def _spec(context: Context, referee: Referee, fight: Fight, group: Group, monster: Monster) -> GroupSpec:
    hit_points = [str(combatant.max_hp) for combatant in group.combatants]
    return GroupSpec(
        monster=monster.name if monster.fields else "",
        name=group.own_name() if monster.fields and monster.name == group.monster.name else group.name,
        count=str(len(group.combatants)),
        hp=",".join(hit_points if len(set(hit_points)) > 1 else hit_points[:1]) if group.has_hp else None,
        morale=stated_morale(context, referee, group, monster),
        side=None if group.side == FIRST_SIDE else group.side,
        leader=fight.leading_number(group) is not None,
        each=group.each,
        apart=group.apart,
        situations=tuple(str(Choice(id, n)) for id, n in group.arrived_with.items()),
    )
