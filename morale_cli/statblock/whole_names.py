"""Names before a colon that hold a number or a small word, and so could be taken for a count or a sentence."""

from itertools import pairwise

from morale_cli.statblock.counts import count_of, leads_a_name
from morale_cli.statblock.figures import pattern
from morale_cli.statblock.gear import without_gear
from morale_cli.statblock.labels import is_section_title
from morale_cli.statblock.naming import Name
from morale_cli.statblock.vocabulary import NOT_CREATURES, PROSE_WORDS, VERBS

_TWO_TO_EIGHT_WORDS = r"(?:[-*•] |[0-9]{1,3}[.)] )?((?:[^\W\d_][\w'’-]*+ ){1,7}[^\W\d_][\w'’-]*+)"
_ARTICLES = ("a", "an", "the")
_LINKS = ("of", "in", "at", "on", "from", "with", "without", "under", "behind")
_RELATIVES = ("that", "who", "which")
_PRONOUNS = ("He", "She", "It", "They", "That")
_PLURAL = (
    r"(?<!s)s$|(?:men|folk|kin|spawn|dead|fish|ae|i|ice|oxen|geese|children|people|cattle|sheep|deer|swine|drow|fey)$"
)


def whole_name(words: str) -> Name | None:
    """Read the words from the start of a line to its colon as one name, such as `Brain in a Jar`.

    Give None for a sentence, for a name with its count, and for a name that has nothing in it to mistake.
    """
    if words == "A":
        return Name(words)
    if " " not in words or not (found := pattern(_TWO_TO_EIGHT_WORDS).fullmatch(words)):
        return None
    name_words = found[1].split()
    if found[1].isupper() or not name_words[0][0].isupper() or without_gear(found[1]) != found[1]:
        return None
    if name_words[0].lower() in _ARTICLES:
        name_words = name_words[1:]
        if not _is_in_title_case(name_words):
            return None
    if _number_is_part_of(name_words) or _small_words_are_part_of(name_words):
        return Name(" ".join(name_words))
    return None


def _number_is_part_of(name_words: list[str]) -> bool:
    """Tell `Seven Sisters Acolyte`, which ends in the singular, from `Seven Goblin Guards` and `Seven Drow`."""
    if len(name_words) < 2 or not count_of(name_words[0]) or any(map(count_of, name_words[1:])):
        return False
    if not all(word[0].isupper() for word in name_words):
        return False
    if len(name_words) == 2:
        return count_of(name_words[0]) == "1"  # `One Eye` and `Lone Wolf`
    return pattern(_PLURAL, True).search(name_words[-1]) is None and not name_words[-1].endswith("ing")


def _small_words_are_part_of(name_words: list[str]) -> bool:
    """Tell `Man at arms` and `Thing that should not be` from `Inside is an ogre` and `Stats for the ogre`."""
    first = name_words[0]
    small_places = [place for place, word in enumerate(name_words) if word.lower() in PROSE_WORDS]
    if not small_places or is_section_title(first) or not NOT_CREATURES.isdisjoint(map(str.lower, name_words)):
        return False
    if leads_a_name(first) or (first.lower() in PROSE_WORDS and first not in _PRONOUNS):
        return False
    if len(name_words) > 2 and name_words[1].lower() in _RELATIVES:
        return not any(map(count_of, name_words))
    for before, word in pairwise(name_words):
        if leads_a_name(word) and not (word.lower() in _ARTICLES and before.lower() in _LINKS):
            return False
    if not VERBS.isdisjoint(name_words) or name_words[small_places[0]].lower() not in _LINKS:
        return False
    if _is_in_title_case(name_words):
        return True
    # In `Smoke pours from a dragon`, a verb that is unknown to us stands before the small word.
    return small_places[0] == 1 or (small_places[0] == 2 and not name_words[1].endswith(("s", "ed", "ing")))


def _is_in_title_case(name_words: list[str]) -> bool:
    return name_words[0][0].isupper() and all(word[0].isupper() or word in PROSE_WORDS for word in name_words)
