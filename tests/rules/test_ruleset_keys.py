"""Every key under every kind of roll either changes what the commands say, or is refused by `rulesets validate`."""

import re

import msgspec
import pytest
import yaml
from conftest import write

from morale_cli.rules.model import Band, Exemption, Roll, Situation

# Where each kind of roll is in the file, what else it needs, and the commands that use it.
PLACES = {
    "morale": ["morale"],
    "reaction": ["reaction"],
    "hiring": ["hiring"],
    "loyalty": ["loyalty"],
    "pool": ["pool", "check"],
    "named": ["rolls", "nerve"],
}
NEEDS = {
    "morale": """{score: {kind: bonus, min: -9, max: 9, ranks: {mob: 1}, formula: {wits: {field: wis, above: 10}, cha: {field: cha, optional: true}}},
                 triggers: {hurt: {event: wound, text: hurt}, half-lost: {event: loss, at: 1/2, of: hit-points, text: half}},
                 situations: {half-lost: {value: -1}}, bands: {good: {holds: true}}}""",
    "reaction": "{}",
    "hiring": "{hires-check-morale: true, bands: {good: {hired: true}}, situations: {ill-will: {value: -1}}}",
    "loyalty": "{start: {3: 1, 18: 1}, most: {3: 9}, average-charisma: 10, bands: {good: {holds: true}}}",
    "pool": "{bands: {good: {holds: true}}}",
    "named": "{text: nerve, field: wis, target: 18, bands: {good: {holds: true}}}",
}
COMMANDS = {
    "morale": [
        "check imp -s x=2 -m 3 --roll 4", "check imp -s x=2 --roll 7", "check rabble -s x=2 --roll 11", "check imp -s x=-2 -s y",
        "fight start 3 imps boss --leader boss", "fight check -s x=2 --roll 12 --roll 12", "fight event x=2", "fight check imp",
        "fight", "fight down boss --roll 12", "fight check imp --roll 12", "fight check imp -m -30", "fight end",
    ],
    "reaction": ["reaction imp -s x=2 -m 3 --cha 16 --roll 4", "reaction imp -s x=2 --roll 7", "reaction imp -s x=-2 -s y"],
    "hiring": [
        "hire Al -s x=2 -m 3 --cha 16 --roll 4", "hire Bo -s x=2 --roll 7", "hire Cy -s x=-2 -s y", "hire Di --roll 12",
        "hire Ed --roll 2 --place Keep", "hire Flo --place Keep", "retainer",
    ],
    "loyalty": [
        "retainer add Al --loyalty 1", "retainer loyalty -s x=2 -m 3 --roll 4", "retainer loyalty -s x=2 --roll 7",
        "retainer loyalty -s x=-2 -s y", "retainer loyalty --roll 12", "retainer loyalty --roll 2", "retainer",
    ],
    "pool": [
        "pool add Al --cha 10 --bravery 1", "pool check Al -s x=2 -m 3 --roll 4", "pool check Al -s x=2 --roll 7",
        "pool check Al -s x=-2 -s y",
    ],
    "named": ["roll nerve imp -s x=2 -m 3 --roll 4", "roll nerve imp -s x=2 --roll 7", "roll nerve imp -s x=-2 -s y --format json"],
}  # fmt: skip
ROLL = """{dice: 2d6, compare: over, target: 8, bands: {bad: {max: -1, text: fails}, good: {min: 0, text: passes}},
           situations: {x: {value: 1, takes: level, min: -3, max: 3}, y: {value: -1}}}"""
MONSTERS = "[{name: Imp, type: fey, wis: 11, hp: 4}, {name: Boss, wis: 15, cha: 3, hp: 9}, {name: Rabble, morale: mob}]"

ALL = set(PLACES)
SCORED = {"morale", "loyalty", "pool", "named"}
FOR_A_MONSTER = {"morale", "reaction", "named"}
MORALE = {"morale"}
TABLE = "{a: {max: 3, text: a}, b: {min: 4, text: b}}"
STANDS_IN = "situations.x.stands-in: score"

# Each key with a value for it, the kinds of roll under which it works, and any other key that it goes with.
KEYS = [
    ("dice: 3d4", ALL, ""),
    ("compare: low", ALL, "target: null"),
    ("target: 9", ALL, ""),
    ("ties: break", ALL, ""),
    ("cap: 1", ALL, ""),
    ("naturals: {4: bad, 7: bad}", ALL, ""),
    ("shortfall-to: 30", ALL, "{compare: high, target: null}"),
    ("rebuilt: true", ALL, ""),
    ("charisma: {3: 0, 16: 3}", {"reaction", "hiring"}, ""),
    ("ignores-charisma: true", {"reaction", "hiring"}, ""),
    ("groups.g.cap: 1", ALL, "{groups.g.keep: all, situations.x.groups: [g]}"),
    ("groups.g.keep: worst", ALL, "{groups.g.cap: 9, situations.x.groups: [g], situations.y.groups: [g]}"),
    ("exempt.e: {text: spared, during: [y]}", ALL - {"hiring"}, ""),
    ("exempt.e.text: excused", ALL - {"hiring"}, "exempt.e: {text: spared, during: [y]}"),
    ("exempt.e.during: [y]", ALL - {"hiring"}, "exempt.e: {text: spared, during: [x]}"),
    ("exempt.e.unless: [y]", ALL - {"hiring"}, "exempt.e: {text: spared, during: [x]}"),
    ("exempt.e.when: {type: [ooze]}", FOR_A_MONSTER, "exempt.e: {text: spared, during: [x]}"),
    ("bands.good.text: wins", ALL, ""),
    ("bands.good.min: 1", ALL, ""),
    ("bands.good.holds: true", ALL - {"reaction", "hiring"}, "bands.good.holds: null"),
    ("bands.good.final: true", MORALE, "bands.good.holds: true"),
    ("bands.bad.surrenders: true", MORALE, ""),
    ("bands.bad.removed: true", set(), ""),  # it is for the roll named rally alone
    ("bands.bad.hired: true", {"hiring"}, ""),
    ("bands.bad.again: true", {"hiring"}, ""),
    ("bands.bad.ill-will: true", {"hiring"}, ""),
    ("bands.good.loyalty: 2", {"hiring", "loyalty"}, ""),
    ("bands.good.morale: 2", {"hiring"}, ""),
    ("bands.good.next-time: -2", {"loyalty"}, ""),
    ("bands.bad.leaves: true", {"loyalty"}, ""),
    (f"bands.good.then: {{dice: d6, bands: {TABLE}}}", ALL, ""),
    ("bands.good.wordings: [{when: {type: [fey]}, text: giggles}]", FOR_A_MONSTER, ""),
    ("situations.x.value: 2", ALL, ""),
    ("situations.x.takes: count", ALL, ""),
    ("situations.x.min: 1", ALL, ""),
    ("situations.x.max: 1", ALL, ""),
    ("situations.x.groups: [g]", ALL, "groups.g.cap: 1"),
    ("situations.x.target: 12", ALL, ""),
    ("situations.x.sets-target: true", ALL, ""),
    ("situations.x.loyalty: -1", {"loyalty"}, ""),
    ("situations.x.lasts: true", {"loyalty"}, ""),
    ("situations.x.twice: best", ALL, ""),
    ("situations.x.to-score: true", ALL, "cap: 1"),
    ("situations.y.implied-by: [x]", ALL, ""),
    ("situations.x.says: {good: cheers}", ALL, ""),
    ("situations.x.dice: d12", ALL, ""),
    ("situations.x.bands: {bad: {max: 3, text: a}, good: {min: 4, text: b, $flag: true}}", ALL, ""),
    ("situations.x.compare: low", ALL, "situations.x.bands: {bad: {max: 3, text: a}, good: {min: 4, text: b, $flag: true}}"),
    (STANDS_IN, SCORED, ""),
    ("situations.x.when-higher: true", SCORED, STANDS_IN),
    ("situations.x.from-leader: true", MORALE, STANDS_IN),
    ("situations.x.assumed: 1", MORALE, "situations.x.stands-in: cha"),
    ("situations.x.by-rank: {mob: 6}", MORALE, ""),
    ("situations.x.needs-leader: true", MORALE, ""),
    ("situations.x.moment: true", MORALE, ""),
    ("situations.x.unless-has: wis", MORALE, ""),
    ("situations.x.damage: 1", MORALE, ""),
]  # fmt: skip
# These show only in the question before a roll, and in `rulesets show`.
ONLY_LISTED = {"standing", "offered-when", "words"}


def patch(rule, text):
    """Set the keys that some YAML names, where `a.b` is the key `b` inside `a`."""
    for path, value in (yaml.safe_load(text) or {}).items():
        *parents, key = path.split(".")
        holder = rule
        for parent in parents:
            holder = holder.setdefault(parent, {})
        holder[key] = value


def merged(below, above):
    if not isinstance(below, dict):
        return above
    return {**below, **{key: merged(below.get(key), value) for key, value in above.items()}}


def write_ruleset(kind, *changes):
    rules = {each: merged(yaml.safe_load(ROLL), yaml.safe_load(NEEDS[each])) for each in PLACES}
    for change in changes:
        flag = "holds" if kind in SCORED else "hired" if kind == "hiring" else "again"
        patch(rules[kind], change.replace("$flag: true", f"{flag}: {kind != 'reaction'}"))
    rules[kind]["bands"]["bad"]["max"] = rules[kind]["bands"]["good"]["min"] - 1
    pool = {"base": {0: 1}, "level": {1: 0}, "halfling": 0, "susceptible-below": 0, "check-below": 0}
    file = {"pool": {**pool, "check-adds": "bravery", "terror": {"afraid": {"text": "is afraid"}}}}
    for each, rule in rules.items():
        patch(file, yaml.safe_dump({".".join(PLACES[each]): rule}))
    write("house.yaml", yaml.safe_dump(file))


@pytest.fixture
def transcript(quick, monkeypatch, tmp_path):
    def transcript(kind, campaign):
        """Run the commands for a kind of roll in a new campaign, and give all that they say."""
        monkeypatch.setenv("MORALE_HOME", str(tmp_path / campaign))
        monkeypatch.setenv("MORALE_RULESET", "house.yaml")
        monkeypatch.setenv("MORALE_MONSTERS", str(write("imps.yaml", MONSTERS)))
        said = []
        for line in COMMANDS[kind]:
            rolls = line not in ("fight", "fight end", "retainer") and " add " not in line
            ran = quick(f"{line} --seed 1" if rolls else line)
            said.append((ran.status, ran.out))
        return said

    return transcript


@pytest.mark.parametrize("kind", PLACES)
def test_the_commands_work_and_say_the_same_each_time(quick, transcript, kind):
    write_ruleset(kind)
    quick.ok("rulesets validate house.yaml")
    first = transcript(kind, "first")
    assert [line for line, (status, _) in zip(COMMANDS[kind], first, strict=True) if status] == []
    assert transcript(kind, "second") == first


@pytest.mark.parametrize("kind", PLACES)
@pytest.mark.parametrize(("change", "works_under", "context"), KEYS, ids=[key[0].split(":")[0] for key in KEYS])
def test_a_key_works_or_is_refused(quick, transcript, kind, change, works_under, context):
    write_ruleset(kind, context, change)
    if kind not in works_under:
        error = quick.fails("rulesets validate house.yaml")
        assert re.search(rf"house.yaml:\d+: {PLACES[kind][0]}\.", error)
        quick.ok("rulesets show house.yaml")
        return
    quick.ok("rulesets validate house.yaml")
    with_it = transcript(kind, "with")
    assert any(status == 0 for status, _ in with_it)
    write_ruleset(kind, context)
    assert transcript(kind, "without") != with_it


def test_every_key_of_a_roll_is_tried():
    tried = {part for change, _, _ in KEYS for part in change.split(":")[0].split(".")}
    fields = {
        field.encode_name for part in (Roll, Band, Situation, Exemption) for field in msgspec.structs.fields(part)
    }
    assert fields - tried == ONLY_LISTED


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("morale: {target: 9}", "morale.target"),
        ("morale: {shortfall-to: 9}", "morale.shortfall-to"),
        ("reaction: {ties: break}", "reaction.ties"),
        ("reaction: {ignores-charisma: true}", "reaction.ignores-charisma"),
        ("reaction: {situations: {x: {offered-when: {int: [0]}}}}", "reaction.situations.x.offered-when"),
        ("morale: {situations: {x: {target: 9}}}", "morale.situations.x.target"),
        ("morale: {situations: {x: {max: 9}}}", "morale.situations.x.max"),
        ("morale: {situations: {x: {when-higher: true}}}", "morale.situations.x.when-higher"),
        ("morale: {triggers: {first-death: {at: 1/2}}}", "morale.triggers.first-death.at"),
        ("morale: {triggers: {first-death: {again: true}}}", "morale.triggers.first-death.again"),
        ("morale: {triggers: {first-death: {of: allies}}}", "morale.triggers.first-death.of"),
        ("morale: {triggers: {half-lost: {lasts: true}}}", "morale.triggers.half-lost.lasts"),
        ("morale: {score: {claims: [grit]}}", "morale.score.claims"),
        ("morale: {score: {formula: {a: {per: 2}}}}", "morale.score.formula.a.per"),
        ("morale: {score: {formula: {a: {field: a, steps: {1: 1}, value: 2}}}}", "morale.score.formula.a.value"),
        ("hiring: {bands: {refuses: {loyalty: 1}}}", "hiring.bands.refuses.loyalty"),
        ("hiring: {bands: {accepts: {morale: 1}}}", "hiring.bands.accepts.morale"),
    ],
)
def test_a_key_that_lacks_its_companion_is_refused_but_stops_no_game(quick, text, key):
    write("house.yaml", f"extends: bx\n{text}")
    assert f"house.yaml:2: {key}: it does nothing" in quick.fails("rulesets validate house.yaml")
    assert quick.one("check goblin -r house.yaml")["score"] == 7
