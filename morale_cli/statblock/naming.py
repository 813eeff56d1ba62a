"""Finding a monster's name, and how many there are, in the words before its figures."""

import re
from itertools import pairwise

from msgspec import Struct

from morale_cli.statblock.counts import COUNT_AFTER, COUNT_BEFORE, count_in, count_of, leads_a_name
from morale_cli.statblock.gear import ends_with_a_place, without_gear
from morale_cli.statblock.labels import is_section_title
from morale_cli.statblock.page.paragraphs import SENTENCE_END, WRAP
from morale_cli.statblock.vocabulary import COMPANY_WORDS, JOINING_WORDS, NOT_CREATURES, PROSE_WORDS

_LONGEST_TITLE = 8
_LONGEST_PHRASE = 4
_LIST_MARK = re.compile(r"^[^\w\"“(]*(?:[A-Z]?[0-9]{1,3}[a-z]?[.,)](?: |$))?")
_RATING_AFTER = re.compile(r"[ ,(-]+(?:CR|LV|Challenge|Creature|CREATURE) -?[0-9/]+\)?$")
_RULES_TEXT = re.compile(
    r"[|;]| [+][0-9]| [0-9]+d[0-9]|[0-9] ?(?:ft|gp)\b"  # a list, a bonus, dice or a measure
    r"|^(?:Small|Medium|Large) .+-.+-|^[LNC][GNE]? [A-Z][a-z]"  # a size or an alignment, with a type unknown to us
)
_QUALIFIER_FIRST = re.compile(r"\([A-Z][a-z]+\) [A-Z]")  # `(Devil) Ant-Men`
_PLAIN_NAME = re.compile(r"[^\W\d_]{2,30}(?: [^\W\d_]{2,30}){0,3}(?: [0-9]{1,6})?")
_CLAUSE_START = re.compile(rf"[\n;:|]|{SENTENCE_END}| - ")


class Name(Struct, frozen=True):
    """A monster's name, without any article or count."""

    text: str
    count: str | None = None


def as_title(text: str) -> Name | None:
    """Read a heading, or a line that stands alone, as a name: `PEAT STALKER`, `4. Orcs (3)`, `Vesh CR 4`."""
    text = _LIST_MARK.sub("", " ".join(text.split())).rstrip(" :.,*-")
    text = _RATING_AFTER.sub("", text)
    count = None
    if after := COUNT_AFTER.search(text):
        text, count = text[: after.start()], after[1] or after[2]
    first, _, others = text.partition(" ")
    if others and (before := COUNT_BEFORE.fullmatch(first)):
        text, count = others.removeprefix("x ").removeprefix("× "), before[1]
    if not any(character.isalpha() for character in text) or COUNT_BEFORE.fullmatch(text) or is_section_title(text):
        return None
    if text.isupper() and len(text) > 2:
        text = _without_capitals(text)
    return Name(text, count)


def looks_like_title(line: str) -> bool:
    """Tell whether a line could be a name standing above its stat block, and is not a sentence."""
    if len(line) > 80 or line.endswith((".", "!", "?", ",", ";", '"', "”")) or ": " in line:
        return False
    if line.startswith("(") or _RULES_TEXT.search(line):
        return False
    line_words = _LIST_MARK.sub("", line).split()
    if not 0 < len(line_words) <= _LONGEST_TITLE or line_words[0][0].islower():
        return False
    return not _reads_as_prose(line_words)


def is_capitalised(name: str) -> bool:
    """Tell whether each word that matters begins with a capital, as in `Vesh the Pale`."""
    return not any(word[0].islower() and word not in JOINING_WORDS for word in name.split())


def name_before(text: str, *, bold: set[str], in_sentence: bool, after_value: bool) -> Name | None:
    """Find the name that a text ends with.

    `in_sentence` allows the name to be the last words of a sentence, as it is before a colon or a bracket.
    `after_value` says that the text begins just after a figure, so that its first words are that figure's.
    """
    if not bold and not after_value and (plain := _plain_name(text)):
        return plain
    phrase = without_gear(_last_clause(text[-300:].rstrip(" \v:;,.|-"), after_value))
    count = None
    if after := COUNT_AFTER.search(phrase):
        phrase, count = phrase[: after.start()], after[1] or after[2]
    phrase_words = _LIST_MARK.sub("", phrase).split()
    if not phrase_words or (phrase_words[-1] in NOT_CREATURES and phrase_words[-2:-1] != ["of"]):
        return None
    if phrase_words[0].startswith("(") and not _QUALIFIER_FIRST.match(" ".join(phrase_words)):
        return None
    length = _bold_length(phrase_words, bold)
    if not length and in_sentence:
        phrase_words = _as_far_as_the_creature(phrase_words)
    if not length and phrase_words:
        length = _whole_phrase_length(phrase_words)
    if not length and phrase_words and in_sentence and not ends_with_a_place(" ".join(phrase_words)):
        length = _noun_phrase_length(phrase_words)
    if not length:
        return None
    name_words = phrase_words[-length:]
    while len(name_words) > 1 and leads_a_name(name_words[0]):
        name_words = name_words[1:]
    name = as_title(" ".join(name_words))
    if name is None:
        return None
    return Name(name.text, count or count_in(phrase_words[: -len(name_words)]))


def _plain_name(text: str) -> Name | None:
    """Take the commonest kind of name at once: a few words with capitals, none of which could mean anything else."""
    name = text.rstrip(": ")
    if not name.istitle() or not _PLAIN_NAME.fullmatch(name):
        return None
    name_words = name.split()
    if leads_a_name(name_words[0]) or name_words[0].lower() in PROSE_WORDS or name_words[-1] in NOT_CREATURES:
        return None
    if _RATING_AFTER.search(name) or is_section_title(name):
        return None
    return Name(name)


def _last_clause(text: str, after_value: bool) -> str:
    start = 0
    for mark in _CLAUSE_START.finditer(text):
        start = mark.end()
    if after_value and not start:
        start = _end_of_value(text)
    return " ".join(text[start:].split())


def _end_of_value(text: str) -> int:
    """Find where a figure's words end and a name may begin: at the comma in `AL Chaotic, Hag`, or on a new line."""
    after_comma = max(text.rfind(","), text.rfind(". ")) + 1
    if not after_comma and (joined := re.match(r"\s(?:and|with|plus)\s", text)):
        return joined.end()
    line_start = text.rfind(WRAP) + 1
    if not line_start or not after_comma:
        return line_start or after_comma or len(text)
    name_wraps = after_comma < line_start and is_capitalised(text[after_comma:line_start])
    if text[line_start].isupper() and not name_wraps:
        return line_start
    return after_comma


def _bold_length(phrase_words: list[str], bold: set[str]) -> int:
    """Count the words of a bold name at the end of a phrase."""
    if bold:
        for length in range(min(len(phrase_words), _LONGEST_TITLE), 0, -1):
            ending = " ".join(phrase_words[-length:])
            if ending in bold or f"{ending}:" in bold or f"{ending}." in bold:
                return length
    return 0


def _as_far_as_the_creature(phrase_words: list[str]) -> list[str]:
    """Drop what a sentence says after its creature: `six goblins wait here`. Give nothing where that is in doubt."""
    while phrase_words and phrase_words[-1] in PROSE_WORDS:
        phrase_words = phrase_words[:-1]
    counts = [place for place, word in enumerate(phrase_words[:-1]) if count_of(word)]
    if not counts or count_of(phrase_words[counts[-1]]) == "1":
        return phrase_words
    for place in range(counts[-1] + 1, len(phrase_words) - 1):
        if phrase_words[place].endswith(("s", "men")) and not phrase_words[place].endswith(("ss", "us", "'s", "’s")):
            after = phrase_words[place + 1 :]
            if after[0][0].isupper() or not COMPANY_WORDS.isdisjoint(after):
                break
            if any(map(leads_a_name, after)):
                return []  # in `three orcs guard the idol`, the figures may be either's
            return phrase_words[: place + 1]
    return phrase_words


def _whole_phrase_length(phrase_words: list[str]) -> int:
    """Count the words of a phrase that is all name, such as `Bear, Black` or `Six goblins`."""
    name_words = phrase_words
    while len(name_words) > 1 and leads_a_name(name_words[0]):
        name_words = name_words[1:]
    longest = _LONGEST_TITLE if is_capitalised(" ".join(name_words)) else _LONGEST_PHRASE
    if len(name_words) > longest or _reads_as_prose(name_words) or name_words[0].lower() in PROSE_WORDS:
        return 0
    for word, following in pairwise(name_words):
        if count_of(word) and following[0].islower() and following not in ("heads", "headed", "of"):
            return 0
    return len(name_words)


def _noun_phrase_length(phrase_words: list[str]) -> int:
    """Count the words at the end of a sentence, back to an article, a count, a preposition or a verb."""
    if phrase_words[-1].lower() in PROSE_WORDS:
        return 0
    length = 1
    while length < len(phrase_words):
        word = phrase_words[-length - 1]
        if joined := _joined_capitals(phrase_words, length):
            length += joined
        elif word.lower() in PROSE_WORDS or leads_a_name(word) or word[-1] in ",)":
            break
        else:
            length += 1
    if length > _LONGEST_PHRASE and not is_capitalised(" ".join(phrase_words[-length:])):
        return 0
    return length


def _joined_capitals(phrase_words: list[str], length: int) -> int:
    """Count the words that extend `Pale` to `Vesh the Pale`, or `Deep` to `Lord of the Deep`."""
    if not phrase_words[-length][0].isupper():
        return 0
    before = phrase_words[:-length]
    for joint in (["of", "the"], ["of"], ["the"]):
        if len(before) > len(joint) and before[-len(joint) :] == joint:
            first = before[-len(joint) - 1]
            if first[0].isupper() and first.lower() not in PROSE_WORDS and not leads_a_name(first):
                return len(joint) + 1
    return 0


def _reads_as_prose(phrase_words: list[str]) -> bool:
    """Tell whether words hold a verb or the like. A joining word may stand before a capital or in brackets."""
    outside_brackets = re.sub(r"\([^()]*\)", "", " ".join(phrase_words)).split()
    for word, following in zip(outside_brackets, [*outside_brackets[1:], "."], strict=False):
        if word in PROSE_WORDS and not (word in JOINING_WORDS and (following[0].isupper() or following == "the")):
            return True
    return False


def _without_capitals(text: str) -> str:
    """Turn `VESH THE PALE` into `Vesh the Pale`."""
    changed: list[str] = []
    for word in text.lower().split():
        if changed and word in JOINING_WORDS:
            changed.append(word)
        elif word in ("hd", "ii", "iii", "iv"):
            changed.append(word.upper())
        else:
            changed.append(re.sub(r"[^\W\d_]", lambda letter: letter[0].upper(), word, count=1))
    return " ".join(changed)
