"""What a ruleset file may say. Validation and the JSON Schema both come from these classes.

Every modifier is positive when it helps. `docs/ruleset-keys.md` explains each key.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import inf
from typing import Literal, Protocol

from msgspec import Struct

DEFAULT_RULESET = "bx"
BESTIARIES = ("bx", "srd5", "srd52", "bfrpg", "bfrpg-field-guides", "srd35")
"""The bundled bestiaries, in the order in which they are searched after those that a ruleset lists."""
REMOVE = ("null", "~", "remove")
"""The values that remove an inherited rule."""
RALLY = "rally"
"""The named roll that a fight uses to rally the broken."""

Standing = Literal["published", "second-hand", "ruling", "house"]
Comparison = Literal["under", "over", "reach", "high", "low"]
RollName = Literal["morale", "reaction", "hiring", "loyalty"]
ROLLS: tuple[RollName, ...] = ("morale", "reaction", "hiring", "loyalty")
OTHER_SECTIONS = ("pool", "melee", "parley", "diplomacy", "influence", "questioning", "treasure", "wandering")

Steps = dict[int, int]
"""A table whose keys are the lowest number of each row."""

When = dict[str, list[str | int | bool]]
"""Monster fields, each with the values that match. All of the fields must match."""


def step(table: Mapping[int, int], number: int) -> int:
    """Look up a number in a `Steps` table. The outer rows are open-ended."""
    row = max((low for low in table if low <= number), default=min(table))
    return table[row]


class Part(Struct, frozen=True, eq=False, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    """Any part of a ruleset. Parts compare by identity, which makes them cheap keys for caches."""


class Term(Part, frozen=True, kw_only=True):
    """One addend of a score: a constant, or a monster's field that is looked up or counted."""

    value: int = 1
    field: str | None = None
    table: dict[str, int] = {}
    steps: Steps = {}
    above: int = 0
    per: int = 1
    at_least: int | None = None
    optional: bool = False
    otherwise: "Term | None" = None
    not_for: list[str] = []
    standing: Standing = "published"


class Kind(Part, frozen=True, kw_only=True):
    """What these rules know of a kind of monster: figures that it `has` unless it says otherwise, or its `rank`."""

    names: list[str] = []
    but_not: list[str] = []
    when: When = {}
    has: dict[str, str | int | bool] = {}
    rank: str | None = None
    standing: Standing = "published"


class Scale(Part, frozen=True, kw_only=True):
    """The scores that a morale check takes, and where a monster's score comes from."""

    kind: Literal["rating", "bonus", "percent", "target"]
    min: int
    max: int
    label: str = "morale"
    never_fights: int | None = None
    never_checks: int | None = None
    ranks: dict[str, int | str] = {}
    grades: dict[str, int] = {}
    rolled: str | None = None
    formula: dict[str, Term] = {}
    kinds: dict[str, Kind] = {}
    packs: dict[str, int] = {}
    claims: list[str] = []
    styles: list[list[str]] = []
    compare_at: list[str] = []
    plain_numbers: Literal["own", "foreign"] | None = None
    standing: Standing = "published"


class Range(Part, frozen=True, kw_only=True):
    """A run of results. Leave out `min` or `max` for an open end."""

    text: str
    min: int | None = None
    max: int | None = None
    standing: Standing = "published"

    def covers(self, value: int) -> bool:
        return (self.min is None or self.min <= value) and (self.max is None or value <= self.max)


def band_of(bands: Mapping[str, Range], value: int) -> str:
    """Find the id of the band that covers a number."""
    return next(id for id, band in bands.items() if band.covers(value))


def in_order(bands: Mapping[str, Range]) -> list[str]:
    """List the ids of bands from the lowest to the highest."""

    def lowest_number(id: str) -> float:
        low = bands[id].min
        return -inf if low is None else low

    return sorted(bands, key=lowest_number)


class Verdict(Range, frozen=True, kw_only=True):
    """What a run of numbers means. With `surrenders`, a creature that breaks gives itself up."""

    surrenders: bool = False


class FollowUp(Part, frozen=True, kw_only=True):
    """A second roll that says what a band means this time."""

    dice: str
    bands: dict[str, Verdict]


class Wording(Part, frozen=True, kw_only=True):
    """A band's text for some monsters."""

    when: When
    text: str


class Band(Verdict, frozen=True, kw_only=True):
    """An outcome: a run of margins, or of totals where the roll is read off a table."""

    holds: bool = False
    final: bool = False
    removed: bool = False
    hired: bool = False
    again: bool = False
    ill_will: bool = False
    loyalty: int = 0
    morale: int = 0
    next_time: int = 0
    leaves: bool = False
    then: FollowUp | None = None
    wordings: list[Wording] = []


class Likely(Range, frozen=True, kw_only=True):
    """What a creature that fails by this much is likely to do, and what one that cannot reason does instead."""

    unreasoning: str | None = None


class Reminder(Part, frozen=True, kw_only=True):
    """Something to tell the GM at the check of some monsters, unless one of the situations in `unless` applies."""

    text: str
    when: When
    unless: list[str] = []
    standing: Standing = "published"


class Situation(Part, frozen=True, kw_only=True):
    """Something that the GM names, and that changes a roll."""

    text: str = ""
    words: list[str] = []
    value: int = 0
    takes: Literal["count", "level"] | None = None
    min: int = 1
    max: int = 1_000
    groups: list[str] = []
    target: int | None = None
    sets_target: bool = False
    twice: Literal["best", "worst"] | None = None
    to_score: bool = False
    by_rank: dict[str, int] = {}
    stands_in: str | None = None
    when_higher: bool = False
    assumed: int | None = None
    from_leader: bool = False
    needs_leader: bool = False
    moment: bool = False
    offered_when: When = {}
    unless_has: str | None = None
    implied_by: list[str] = []
    damage: int = 0
    loyalty: int = 0
    lasts: bool = False
    says: dict[str, str] = {}
    dice: str | None = None
    compare: Literal["high", "low"] | None = None
    bands: dict[str, Band] = {}
    standing: Standing = "published"

    @property
    def needs_number(self) -> bool:
        """Whether it means nothing without its `=N`."""
        return bool(self.stands_in or self.sets_target)


class SituationGroup(Part, frozen=True, kw_only=True):
    """How the situations that name this group combine."""

    keep: Literal["all", "worst", "best", "one"] = "all"
    cap: int | None = None


class Exemption(Part, frozen=True, kw_only=True):
    """Who makes no roll, and when."""

    text: str
    when: When = {}
    during: list[str] = []
    unless: list[str] = []
    standing: Standing = "published"


class Mindless(Part, frozen=True, kw_only=True):
    """Monsters of this game that count as mindless, although they have an Intelligence."""

    text: str
    when: When
    standing: Standing = "published"


class OwnList(Part, frozen=True, kw_only=True):
    """The monsters for which a ruleset's `exempt` alone says who never checks."""

    has: list[str] = []
    games: list[str] = []
    standing: Standing = "published"


class Trigger(Part, frozen=True, kw_only=True):
    """What makes a check due in a fight. Its id is a situation too."""

    text: str
    event: Literal[
        "start", "wound", "casualty", "death", "loss", "each-death",
        "leader-down", "leader-killed", "enemy-loss", "called",
    ]  # fmt: skip
    words: list[str] = []
    at: str | int | float = 0
    beyond: bool = False
    of: Literal["members", "hit-points", "own-hit-points", "allies"] = "members"
    who: Literal["any", "group", "lone", "single"] = "any"
    when: When = {}
    needs: list[str] = []
    unless: list[str] = []
    checks: bool = True
    lasts: bool = False
    again: bool = False
    standing: Standing = "published"

    @property
    def share(self) -> Fraction:
        """The share that `at` gives, whether it is written `1/2` or `0.5`."""
        return Fraction(str(self.at))


class Roll(Part, frozen=True, kw_only=True):
    """Dice, a comparison and outcome bands. Every roll of every ruleset is one of these."""

    dice: str
    compare: Comparison
    bands: dict[str, Band]
    target: int = 0
    ties: Literal["hold", "break"] = "hold"
    cap: int | None = None
    naturals: dict[int, str] = {}
    shortfall_to: int | None = None
    rebuilt: bool = False
    charisma: Steps = {}
    ignores_charisma: bool = False
    situations: dict[str, Situation] = {}
    groups: dict[str, SituationGroup] = {}
    exempt: dict[str, Exemption] = {}
    standing: Standing = "published"


class Morale(Roll, frozen=True, kw_only=True):
    """The morale check."""

    score: Scale
    triggers: dict[str, Trigger] = {}
    passes: int | None = None
    stands_at_zero: bool = False
    on_its_turn: bool = False
    likely: dict[str, Likely] = {}
    reminders: dict[str, Reminder] = {}
    rally_after: list[str] = []
    mindless: dict[str, Mindless] = {}
    own_list: OwnList | None = None


class Hiring(Roll, frozen=True, kw_only=True):
    """The offer of work."""

    hires_check_morale: bool = False


class Loyalty(Roll, frozen=True, kw_only=True):
    """The loyalty check, and what an employer's Charisma allows."""

    start: Steps
    most: Steps
    average_charisma: int
    is_morale: bool = False


class NamedRoll(Roll, frozen=True, kw_only=True):
    """A further roll of a game. `field` is the monster's field that gives its score, if it has one."""

    text: str
    field: str | None = None


class PoolRules(Part, frozen=True, kw_only=True):
    """Morale as a resource, like hit points."""

    base: Steps
    level: Steps
    halfling: int
    terror: dict[str, Range]
    dread: dict[str, Range] = {}
    susceptible_below: int
    check_below: int
    check: Roll
    check_adds: Literal["bravery", "morale"] = "morale"
    tide_bonus: int = 0
    injury: int = 1
    demoralized_below: int = 0
    standing: Standing = "published"


class MeleeRules(Part, frozen=True, kw_only=True):
    """Morale after a round of melee between two bodies of troops."""

    dice: str
    ratings: dict[str, int | str]
    doubled_up_to: int = 0
    bands: dict[str, Range]
    standing: Standing = "published"


class Parley(Part, frozen=True, kw_only=True):
    """What a reaction means for the next exchange, and what may sway one. `carries` and `regard` are by its dice."""

    carries: dict[str, list[int | Literal["settles"]]] = {}
    regard: dict[str, int] = {}
    situations: dict[str, Situation] = {}
    standing: Standing = "published"


class Diplomacy(Part, frozen=True, kw_only=True):
    """The attitudes from the worst to the best, each with the total that a player needs to reach others from it."""

    attitudes: dict[str, dict[str, int]]
    standing: Standing = "published"


class Influence(Part, frozen=True, kw_only=True):
    """A player's roll to win a request. It needs `target`, or the monster's `field` if that is higher."""

    target: int
    field: str | None = None
    player_has: dict[str, str] = {}
    standing: Standing = "published"


class Questioning(Part, frozen=True, kw_only=True):
    """What a prisoner does when its morale holds or breaks. Each check for a prisoner takes the `modifier`."""

    holds: str
    breaks: str
    modifier: int = 0
    standing: Standing = "published"


class Treasure(Part, frozen=True, kw_only=True):
    """How treasure is divided. A player has one share."""

    retainer_share: str | int | float
    standing: Standing = "published"


class Wandering(Part, frozen=True, kw_only=True):
    """Who wanders each level of a dungeon, and how they are met. The entries of a list have equal chances."""

    levels: dict[int, list[str | list[str]]]
    distance: str
    unit: str
    surprise_dice: str
    surprised_up_to: int
    standing: Standing = "published"


class Ruleset(Part, frozen=True, kw_only=True):
    """One game's rules. The loader sets `name`, `path` and `scales`, and completes `bestiaries`."""

    title: str
    about: str = ""
    source: str = ""
    extends: str | None = None
    aliases: list[str] = []
    standing: Standing = "published"
    bestiaries: list[str] = []
    replaceable: list[str] = []
    morale: Morale | None = None
    reaction: Roll | None = None
    hiring: Hiring | None = None
    loyalty: Loyalty | None = None
    rolls: dict[str, NamedRoll] = {}
    pool: PoolRules | None = None
    melee: MeleeRules | None = None
    parley: Parley | None = None
    diplomacy: Diplomacy | None = None
    influence: Influence | None = None
    questioning: Questioning | None = None
    treasure: Treasure | None = None
    wandering: Wandering | None = None
    rulings: dict[str, str] = {}
    name: str = ""
    path: str = ""
    scales: tuple[str, ...] = ()


SET_BY_LOADER = ("name", "path", "scales")


class Rulesets(Protocol):
    """All the rulesets that have a name."""

    def named(self, name: str) -> Ruleset: ...

    def names(self) -> list[str]: ...

    def all_names(self) -> list[str]: ...

    def __hash__(self) -> int: ...
