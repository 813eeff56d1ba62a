"""What a group has from its leader, which ends when that leader is out."""

import re

from morale_cli.fight.losses import Circumstances
from morale_cli.fight.model import Fight, Group
from morale_cli.names import name_key
from morale_cli.rules.model import Morale

_LEADER = "leader"
_TITLES_OF_LEADERS = frozenset({_LEADER, "king", "queen", "chief", "chieftain", "captain", "boss", "lord"})


def _titles(situation: str) -> tuple[str, ...]:
    """Whom a monster's own situation is about: `with-king` is about a king."""
    match = re.fullmatch(r"(?:with|in-sight-of|led-by)-(?:an?-|the-|its-|their-)?(.+)", situation)
    return tuple(match[1].split("-or-")) if match else ()


def _bears(name: str, titles: tuple[str, ...]) -> bool:
    """Whether a name has one of these titles. The Goblin King is a king, and the King's Guard is not."""
    without_owners = re.sub(r"\w+['’]s\b", "", name, flags=re.IGNORECASE)
    return any(f"-{title}-" in f"-{name_key(without_owners)}-" for title in titles)


def is_present(fight: Fight, group: Group, now: Circumstances, situation: str) -> bool | None:
    """Whether the creature that a situation is about is fighting beside this group. None if there never was one."""
    titles = _titles(situation)
    if not titles:
        return None
    bearers = [other.name for other in fight.groups if other.side == group.side and _bears(other.name, titles)]
    has_leader = _LEADER in titles and now.losses.leader != "none"
    if not bearers and not has_leader:
        return None
    return not now.allies.isdisjoint(bearers) or (has_leader and now.losses.leader == "standing")


def comes_from_leader(check: Morale, situation: str) -> bool:
    if rule := check.situations.get(situation):
        return rule.needs_leader or rule.from_leader
    return not _TITLES_OF_LEADERS.isdisjoint(_titles(situation))


def has_ended(check: Morale, fight: Fight, group: Group, now: Circumstances, situation: str) -> bool:
    """Whether a situation that the GM switched on is over, because whoever it came from is out."""
    present = is_present(fight, group, now, situation)
    if present is not None:
        return not present
    return now.losses.leader in ("down", "killed") and comes_from_leader(check, situation)
