"""Finding a campaign's characters and factions by the names that a GM types."""

import re
from collections.abc import Sequence

from morale_cli.campaign.model import CampaignState, Character, Faction
from morale_cli.errors import MoraleError, UsageError, either, nearest, suggest
from morale_cli.grammar.people import EVERYONE
from morale_cli.grammar.vocabulary import ALL_WORDS, FILLERS
from morale_cli.names import NameIndex, is_plural_of, name_key, only_one


def called(typed: str, among: Sequence[Character]) -> list[Character]:
    """List those with this whole name. `goblin2` is `Goblin 2`."""
    index = NameIndex(among)
    return index.exactly(typed) or index.exactly(re.sub(r"(?<=[^\W\d])([0-9]+)$", r" \1", typed))


def band_called(typed: str, among: Sequence[Character]) -> list[Character]:
    """List those whose pools are on this side, or in the plural those who were added together."""
    side = [one for one in among if one.pool and name_key(one.pool.side) == name_key(typed)]
    numbered = [one for one in among if one.name.rpartition(" ")[2].isdigit()]
    return side or [one for one in numbered if is_plural_of(typed, one.name.rpartition(" ")[0])]


def named(names: Sequence[str], among: Sequence[Character], what: str, *, whole: bool = False) -> list[Character]:
    """List those named, each once. Part of a name is enough, except for whatever removes someone: that sets `whole`."""
    found: list[Character] = []
    for typed in names:
        if exact := called(typed, among):
            found += exact
        elif typed == EVERYONE:
            found += among
        elif what == "pool" and (band := band_called(typed, among)):
            found += band
        elif (begun := NameIndex(among).begun_by(typed)) and not whole:
            found.append(only_one(begun, typed))
        else:
            known = [one.name for one in begun or among]
            advice = f"give the whole name, as in {either(known)}" if begun else suggest(typed, known)
            raise MoraleError(f"no {what} '{typed}'; {advice}").offering(typed, nearest(typed, known))
    return list({one.name: one for one in found}.values())


def in_text(text: str, among: Sequence[Character], what: str) -> list[Character]:
    """List those named in some running text, as in `Old Tom, Hilda and Pip`. The longest whole name is taken first."""
    words = text.replace(",", " , ").split()
    names = []
    while words:
        length = next((n for n in range(len(words), 0, -1) if called(" ".join(words[:n]), among)), 0)
        name = " ".join(words[: length or 1])
        if not length and name.lower() in ALL_WORDS:
            names.append(EVERYONE)
        elif length or name.lower() not in FILLERS:
            names.append(name)
        del words[: length or 1]
    return named(names or [text], among, what)


def one_named(names: Sequence[str], among: Sequence[Character], what: str) -> Character:
    """Give the one person that is named."""
    found = named(names, among, what)
    if len(found) != 1:
        others = f", not {' and '.join(one.name for one in found)}" if found else ""
        raise UsageError(f"name one {what}{others}")
    return found[0]


def faction_named(typed: str, state: CampaignState) -> Faction:
    """Give the faction of this name, or refuse a name that is not known."""
    if found := state.faction(typed):
        return found
    known = [one.name for one in state.factions]
    advice = suggest(typed, known) if known else f"begin one with 'morale faction {typed} -1 REASON'"
    raise MoraleError(f"no faction '{typed}'; {advice}").offering(typed, nearest(typed, known))
