"""Who employs a retainer: one of the party, or a new player."""

from collections.abc import Sequence
from difflib import get_close_matches

from morale_cli.campaign.events import Event, Joined
from morale_cli.campaign.model import CampaignState, Character
from morale_cli.engine import situations, social
from morale_cli.errors import MoraleError, UsageError
from morale_cli.grammar.people import stray_word
from morale_cli.grammar.tokens import IsName, longest_name
from morale_cli.names import NameIndex, name_key
from morale_cli.rules.model import Loyalty, Ruleset
from morale_cli.words import counted

# How alike two names are when one is taken for a slip. A Charisma is a sign that a new player is meant.
_ALIKE = 0.7
_ALIKE_WITH_CHARISMA = 0.8


def situation_words(ruleset: Ruleset) -> IsName:
    """A test for the situations of any of a ruleset's rolls, which are no likely part of a name."""
    rules = [rule for rule in (ruleset.morale, ruleset.reaction, ruleset.hiring, ruleset.loyalty) if rule]
    return lambda word: any(situations.is_situation_of(situations.offered(rule), word) for rule in rules)


def find_employer(
    state: CampaignState, words: Sequence[str], *, retainer: str, ruleset: Ruleset, has_charisma: bool = False
) -> Character | None:
    """The character that these words name, or else a new player. Words that are left over are refused."""
    if not words:
        return None
    typed = " ".join(words)
    if name_key(typed) == name_key(retainer):
        raise UsageError(f"{retainer} cannot hire themselves")
    if known := state.character(typed):
        return known
    how_to_add = "a new player of that name is added with 'morale party add'"
    if end := longest_name(words, 0, lambda text: state.character(text) is not None):
        raise UsageError(f"'{' '.join(words[end:])}' has no use after {' '.join(words[:end])}; {how_to_add}")
    if stray := stray_word(words, situation_words(ruleset)):
        raise UsageError(f"'{stray}' has no use in the employer '{typed}'; {how_to_add}")
    if near := _near_miss(state, typed, has_charisma):
        raise MoraleError(f"no player '{typed}'; did you mean {near}? If not, {how_to_add}")
    return Character(typed, "player")


def _near_miss(state: CampaignState, typed: str, has_charisma: bool) -> str | None:
    """The name that was likely meant. Names with numbers in them are alike on purpose."""
    people = [one for one in state.characters if one.role in ("player", "retainer")]
    if not has_charisma and (begun := NameIndex(people).begun_by(typed)):
        return begun[0].name
    if any(letter.isdigit() for letter in typed):
        return None
    by_key = {name_key(one.name): one.name for one in people}
    near = get_close_matches(name_key(typed), by_key, n=1, cutoff=_ALIKE_WITH_CHARISMA if has_charisma else _ALIKE)
    return by_key[near[0]] if near else None


def announce_if_new(state: CampaignState, employer: Character | None) -> list[Event]:
    """The joining of an employer whom the campaign does not have yet."""
    if employer is None or state.character(employer.name):
        return []
    figures = () if employer.cha is None else (("Charisma", employer.cha),)
    return [Joined(employer.name, "player", figures)]


def require_room(state: CampaignState, rule: Loyalty, employer: Character | None) -> None:
    if employer is None or employer.cha is None:
        return
    employers = [name_key(one.service.employer or "") for one in state.characters if one.service]
    have = employers.count(name_key(employer.name))
    if have >= social.by_charisma(rule.most, employer.cha):
        raise MoraleError(
            f"{employer.name} has {counted(have, 'retainer')}, the limit for Charisma {employer.cha}; dismiss one first"
        )
