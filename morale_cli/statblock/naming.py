"""Finding a monster's name, and how many there are, in the words before its figures.

A name needs evidence: a mark, such as a heading, a colon or bold, or else what `phrases` finds in a sentence.
"""

import re
from typing import Literal

from msgspec import Struct

from morale_cli.names import looks_plural
from morale_cli.statblock.counts import COUNT, COUNT_AFTER, COUNT_IN_FIGURES, count_of
from morale_cli.statblock.labels import is_section_title
from morale_cli.statblock.page.paragraphs import SENTENCE_END, WRAP
from morale_cli.statblock.phrases import Phrase, creature_in, has_a_plural, phrases_in
from morale_cli.statblock.vocabulary import DETERMINERS, JOINING_WORDS, ONE, SMALL_WORDS

_LONGEST_TITLE = 8
_LONGEST_PHRASE = 4
_LIST_MARK = re.compile(r"^[^\w\"“(]*(?:[A-Z]?[0-9]{1,3}[a-z]?[.,)](?: |$))?")
_RATING_AFTER = re.compile(r"[ ,(-]+(?:CR|LV|Challenge|Creature|CREATURE) -?[0-9/]+\)?$")
_RULES_TEXT = re.compile(
    r"[|;]| [+][0-9]| [0-9]+d[0-9]|[0-9] ?(?:%|ft\b|gp\b)"  # a list, a bonus, dice or a measure
    r"|^(?:Small|Medium|Large) .+-.+-|^[LNC][GNE]? [A-Z][a-z]"  # a size or an alignment, with a type unknown to us
)
_ALIGNMENTS = ("Lawful", "Neutral", "Chaotic", "Law", "Chaos", "Good", "Evil", "Unaligned")
_REMARK = re.compile(r" \([a-z][^()]{20,}\)$")  # `Soldiers (not in the caves; see the town)`
_CLAUSE_START = re.compile(rf"[\n;:|]|{SENTENCE_END}| - ")


class Name(Struct, frozen=True):
    """A monster's name, without any article or count."""

    text: str
    count: str | None = None
    leads: bool = False


def as_title(text: str) -> Name | None:
    """Read a heading, or a line that stands alone, as a name: `PEAT STALKER`, `4. Orcs (3)`, `Vesh CR 4`."""
    text = _LIST_MARK.sub("", " ".join(text.split())).rstrip(" :.,*-")
    text = _RATING_AFTER.sub("", text)
    count = None
    if after := COUNT_AFTER.search(text):
        text, count = text[: after.start()], count_of(after[1] or after[2])
    if text[:1].isdigit() and (before := re.match(rf"({COUNT})(?: ?[x×])? ", text)):
        text, count = text[before.end() :], count_of(before[1])
    if not any(map(str.isalpha, text)) or re.fullmatch(COUNT_IN_FIGURES, text) or is_section_title(text):
        return None
    return Name(in_ordinary_letters(text), count)


def looks_like_title(line: str) -> bool:
    """Tell whether a line could be a name standing above its stat block, and is not a sentence."""
    if len(line) > 80 or line.endswith((".", "!", "?", ",", ";", '"', "”")) or ": " in line:
        return False
    if line.startswith("(") or _LIST_MARK.sub("", line).count(")") != line.count("(") or _RULES_TEXT.search(line):
        return False
    line_words = _LIST_MARK.sub("", line).split()
    if not 0 < len(line_words) <= _LONGEST_TITLE or line_words[0][0].islower():
        return False
    return not _reads_as_prose(line_words)


def is_capitalised(name: str) -> bool:
    """Tell whether each word that matters begins with a capital, as in `Vesh the Pale`."""
    return not any(word[0].islower() and word not in JOINING_WORDS for word in name.split())


def name_in(clause: str, bold: set[str], mark: Literal[":", "(", ". (", ""]) -> Name | None:
    """Find the name in a clause. `mark` is what stands between it and the figures, which may be nothing."""
    count = None
    clause = _REMARK.sub("", clause)
    if after := COUNT_AFTER.search(clause):
        clause, count = clause[: after.start()], count_of(after[1] or after[2])
    name = (_bold_ending(clause, bold) or _plain_name(clause, bold, mark)) if clause else None
    return Name(name.text, count, name.leads) if name and count else name


def _plain_name(clause: str, bold: set[str], mark: str) -> Name | None:
    if not mark:  # as in `Ogre AC 5`
        is_an_alignment = clause.endswith(_ALIGNMENTS) and not clause.rpartition(" ")[0].endswith(" of")
        return _name_of_line(clause) if _is_all_name(clause) and not is_an_alignment else None
    if is_capitalised(clause) and (mark == ":" or (mark == "(" and _is_all_name(clause))):
        return _name_of_line(clause)
    lead_in, _, subject = clause.partition(" for ")
    if subject and is_section_title(lead_in):
        clause = subject  # `Stats for the ogre`
    found = creature_in(clause, bold, is_just_before=mark != ". (")
    if found and (mark != ":" or _is_brought_by_a_sentence(found, clause, bold)):
        name = _counted(found.name, found.count)
        return name and Name(name.text, name.count, found.leads)
    # Before a colon, words such as `Brain in a jar` are a name, unless they begin as a sentence does.
    clause = re.split(r",? with (?=[a-z0-9])", clause)[0]
    first_word = clause.split()[0]
    is_sentence = first_word.lower() in SMALL_WORDS and first_word not in ("He", "She", "It")
    return _name_of_line(clause) if mark == ":" and (not is_sentence or _is_all_name(clause)) else None


def _is_brought_by_a_sentence(found: Phrase, clause: str, bold: set[str]) -> bool:
    """Tell `Inside is an ogre` and `Two ogres sleep here` from `Hydra, 5 heads` and `2 ogres, level 3`."""
    if not found.link and clause.partition(found.name)[0].count(" ") <= 1:
        return bool(found.count) and clause[0].isalpha()
    if found.link == "," and clause.split()[0].lower() not in SMALL_WORDS:
        return False
    return found.ends_the_clause and bool(found.count or (found.article and found.is_known(bold)))


def last_clause(text: str, *, after_value: bool = False) -> str:
    """Give the last clause of a text. `after_value` says that its first words belong to the figure before it."""
    text = text[-300:].rstrip(" \v:;,.|-")
    outside_brackets = re.sub(r"(?<=\()[^()]*(?=\))", lambda inside: "x" * len(inside[0]), text)
    start = max((mark.end() for mark in _CLAUSE_START.finditer(outside_brackets)), default=0)
    if after_value and not start:
        start = _end_of_value(text)
    return _LIST_MARK.sub("", " ".join(text[start:].split()))


def _name_of_line(text: str) -> Name | None:
    """Read words that are all name, but for an article or a count at their start."""
    first, _, others = text.partition(" ")
    count = None
    if counted := re.match(rf"({COUNT})( ?[x×])? ", text):
        others = text[counted.end() :]
        if _number_is_in_a_title(counted[1], others):
            return Name(text)
        is_a_measure = others.islower() and " " in others and not has_a_plural(others)  # `10 foot ogre`
        if re.match(rf"{COUNT} [A-Z]", others) or (is_a_measure and count_of(counted[1]) != "1" and not counted[2]):
            return None
        text, count = others, count_of(counted[1])
    elif others and first.lower() in DETERMINERS:
        text, count = others, "1" if first.lower() in ONE else None
    if len(text.split()) > _LONGEST_TITLE or (text.startswith("(") and text.endswith(")")):
        return None
    return _counted(text, count)


def _counted(text: str, count: str | None) -> Name | None:
    """Make a name. It may begin with a number, as in `a 7 headed hydra`, only if its count stood before that."""
    if re.match(r"[0-9][0-9d%+.,/-]*(?: |$)", text):
        return Name(text, count) if count and " " in text else None
    name = as_title(text)
    return name and Name(name.text, count or name.count)


def _number_is_in_a_title(number: str, others: str) -> bool:
    """Tell `Seven Sisters Acolyte` and `7 Headed Hydra`, which end in the singular, from `Seven Goblin Guards`."""
    title = others.split()
    if not all(word[0].isupper() for word in title) or has_a_plural(title[-1]):
        return False
    if number[0].isdigit():
        return len(title) > 1 and number != "1" and title[0].endswith("ed") and not has_a_plural(others)
    return len(title) > 1 or count_of(number) == "1"  # `One Eye` and `Lone Wolf`


def _is_all_name(clause: str) -> bool:
    """Tell whether a clause is only a name with any count, such as `Bear, Black` or `Six goblins`."""
    name = _name_of_line(clause)
    if name is None or name.text.split()[0].lower() in SMALL_WORDS or _reads_as_prose(name.text.split()):
        return False
    if not is_capitalised(name.text):
        return len(name.text.split()) <= _LONGEST_PHRASE and len(phrases_in(clause.replace(",", ""))) == 1
    return True


def _bold_ending(clause: str, bold: set[str]) -> Name | None:
    """Read the stretch of bold that a clause ends with. Its count may stand before it."""
    endings = [stretch.rstrip(":.") for stretch in bold if f" {clause}".endswith(f" {stretch.rstrip(':.')}")]
    ending = max(endings, key=len, default="")
    if not ending or not (name := _name_of_line(ending)):
        return None
    phrase = phrases_in(f"{clause.removesuffix(ending)}name")[-1]
    count = phrase.count if len(phrase.words) < _LONGEST_PHRASE and not any(map(looks_plural, phrase.words)) else None
    return Name(name.text, name.count or count, phrase.leads)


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


def _reads_as_prose(phrase_words: list[str]) -> bool:
    """Tell whether words hold a small word. A joining word may stand before a capital or in brackets."""
    outside_brackets = re.sub(r"\([^()]*\)", "", " ".join(phrase_words)).split()
    for word, following in zip(outside_brackets, [*outside_brackets[1:], "."], strict=False):
        if word in SMALL_WORDS and not (word in JOINING_WORDS and (following[0].isupper() or following == "the")):
            return True
    return False


def in_ordinary_letters(text: str) -> str:
    """Turn `VESH THE PALE` into `Vesh the Pale`."""
    if not text.isupper() or len(text) <= 2:
        return text
    changed: list[str] = []
    for word in text.lower().split():
        if changed and word in JOINING_WORDS:
            changed.append(word)
        elif word in ("hd", "ii", "iii", "iv"):
            changed.append(word.upper())
        else:
            changed.append(re.sub(r"[^\W\d_]", lambda letter: letter[0].upper(), word, count=1))
    return " ".join(changed)
