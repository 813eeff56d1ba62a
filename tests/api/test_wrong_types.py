"""Whatever a program passes to the library, it gets a plain error at the call, and the campaign still opens."""

import inspect
import random
import shutil
import typing
from collections.abc import Iterator

import pytest
from conftest import write

import morale_cli as morale
from morale_cli.api.parts import CampaignPart

WRONG = [None, 2.0, float("nan"), True, b"Al", -1, 10**30, "", "\0", ["Al", 3], {"Al": 1.5}, object(), (), int]
RIGHT = {"amount": 1, "change": 1, "name": "Zed", "new_name": "Zed", "text": "Imp: AC 6, ML 7", "to": "d20"}
FIRST_WORDS = ["goblin", "Al", "Bo", "Zed", "2d6", "losing", "bx", "5 knights vs 9 peasants", [7], None]
SET_UP = [
    "party add Al cha 12",
    "pool add Al",
    "retainer add Bo loyalty 8 hp 4",
    "start 6 goblins 1 ogre --hp 30",
    "fight check --roll 2",
]


def public_calls():
    """Each function of the library, and each method of a campaign and its parts, by its path from there."""
    paths = [name for name in morale.__all__ if inspect.isfunction(getattr(morale, name))]
    campaign = morale.Campaign.open(campaign="unmade.db")
    for name, member in inspect.getmembers(campaign):
        if isinstance(member, CampaignPart):
            paths += [f"campaign.{name}.{method}" for method, _ in inspect.getmembers(type(member), inspect.isfunction)]
        elif inspect.ismethod(member) or inspect.isfunction(member):
            paths.append(f"campaign.{name}")
    return [path for path in paths if "._" not in path]


def keywords(function):
    names = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is not parameter.VAR_KEYWORD:
            names.append(parameter.name)
        elif settings := typing.get_args(parameter.annotation):
            names += settings[0].__annotations__
    return names


@pytest.mark.parametrize("path", public_calls())
def test_a_wrong_argument_is_a_plain_error_at_the_call(quick, path):
    write("set-up.txt", "\n".join(SET_UP))
    quick.ok("run set-up.txt --campaign ./start.db")
    rng = random.Random(path)

    def function():
        shutil.copy("start.db", "copy.db")
        found = morale.Campaign.open(campaign="./copy.db") if path.startswith("campaign.") else morale
        for name in path.removeprefix("campaign.").split("."):
            found = getattr(found, name)
        return found

    parameters = [one for one in inspect.signature(function()).parameters.values() if one.kind is not one.VAR_KEYWORD]
    by_place = [one.name for one in parameters if one.kind in (one.POSITIONAL_ONLY, one.VAR_POSITIONAL)]

    def call(given):
        """Give the result in a list, which is empty if the call was refused."""
        named = {name: value for name, value in given.items() if name not in by_place}
        try:
            return [function()(*(given[name] for name in by_place if name in given), **named)]
        except (TypeError, morale.MoraleError):
            return []

    needed = [one.name for one in parameters if one.default is one.empty or one is parameters[0]]
    tries = [{name: RIGHT.get(name, word) for name in needed} for word in FIRST_WORDS]
    tries += [{**one, "amount": 1} for one in tries]
    right = next((given for given in tries if call(given)), {})
    for name in keywords(function()):
        for wrong in rng.sample(WRONG, 5 if name in (one.name for one in parameters) else 1):
            for result in call({**right, name: wrong}):
                for one in result if isinstance(result, Iterator | list) else [result]:
                    if type(one).__module__.startswith("morale_cli") and not isinstance(one, morale.Campaign):
                        assert isinstance(one.to_dict(), dict)
                        assert type(one).__name__ in morale.__all__
                campaign = morale.Campaign.open(campaign="./copy.db")
                assert campaign.party.members()
                assert campaign.undo()


def test_the_library_never_reads_its_callers_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(morale.UsageError, match="monster"):
        morale.check("")


def test_a_loaded_monster_can_be_checked():
    (imp,) = morale.load_monsters(write("my bestiary", "{name: Imp, morale: 5}"), input_format="yaml")
    assert (morale.check(imp, roll=6).holds, imp.book) == (False, None)
