"""Cutting a clause into its phrases, and finding the one creature that there is evidence for.

No verbs or things are listed here. A phrase runs from a count or an article to the next small word, and it is a
creature's if it is a known monster, is in bold, or has a count. Where two phrases could be meant, neither is.
"""

import re
from collections.abc import Collection
from itertools import pairwise

from msgspec import Struct

from morale_cli.names import looks_plural
from morale_cli.statblock.counts import COUNT, count_of
from morale_cli.statblock.labels import label_spelled
from morale_cli.statblock.vocabulary import DETERMINERS, ONE, PREPOSITIONS, SINGULAR, SMALL_WORDS

_TOKEN = rf"(?P<count>{COUNT})(?: ?[x×] ?|(?: of (?:the|these|those))? )(?=\S)|\([^()]*\)|,|[^\s,]+"
_LONGEST_NAME = 5  # words
_PLACES = PREPOSITIONS - {"with"}
_OWNED = ("their", "its", "his", "her")


class Phrase(Struct):
    """Some words that may name a creature, with what stands before them."""

    link: str = ""  # the small word or the comma before it
    article: str = ""
    count: str | None = None
    words: list[str] = []
    leads: bool = False  # it follows `led by`
    is_aside: bool = False  # it tells where or with what, as in `with a club and a shield`
    ends_the_clause: bool = False

    @property
    def is_singular(self) -> bool:
        return self.count == "1" or (self.count is None and self.article in SINGULAR)


class Candidate(Struct, frozen=True):
    """The words of a phrase that are a name, and whether anything more than its place shows that it is one."""

    phrase: Phrase
    words: list[str]
    is_known: bool


def phrases_in(clause: str) -> list[Phrase]:
    """Cut a clause at each count, article, small word and comma."""
    phrases = [Phrase()]
    tokens = list(re.finditer(_TOKEN, " ".join(clause.split())))
    for place, token in enumerate(tokens):
        current, text = phrases[-1], token[0].strip()
        word = text.lower()
        if token["count"] and not _number_is_in_the_name(current):
            if current.words:
                current = _begin(phrases, link="")
            current.count = count_of(token["count"])
        elif _joins_capitals(current, [token[0] for token in tokens[place : place + 3]]):
            current.words.append(text)
        elif word in DETERMINERS:
            if current.words:
                current = _begin(phrases, link="")
            current.article = word
            current.count = "1" if word in ONE else None
        elif text in ("named", "called"):
            _begin(phrases, link="is")
        elif word == "," or (word in SMALL_WORDS and (text.islower() or not place)):
            _begin(phrases, link=word)
        else:
            current.words.append(text)
    phrases[-1].ends_the_clause = True
    return [phrase for phrase in phrases if phrase.words]


def _begin(phrases: list[Phrase], link: str) -> Phrase:
    before = phrases[-1]
    leads = link == "by" and [word.lower() for word in before.words[-1:]] == ["led"]
    if leads:
        before.words.pop()
    if not link and is_participle(before.words[-1]) and before.words[-1].endswith("ing"):
        link = "with"  # `carrying a lantern` says as much as `with a lantern`
    is_aside = link in PREPOSITIONS or (before.is_aside and link in ("and", "or", "of"))
    phrases.append(Phrase(link=link, leads=leads, is_aside=is_aside))
    return phrases[-1]


def _number_is_in_the_name(phrase: Phrase) -> bool:
    """Tell the second number of `a 7 headed hydra` or `3 level 2 fighters` from a count."""
    if not phrase.words:
        return phrase.count is not None
    label = label_spelled(phrase.words[-1])
    is_unfinished = phrase.count not in (None, "1") and not any(map(looks_plural, phrase.words))
    return (label is not None and label.field == "level") or (is_unfinished and len(phrase.words) == 1)


def _joins_capitals(phrase: Phrase, following: list[str]) -> bool:
    """Tell whether a small word is inside a name, as in `Vesh the Pale` or `Lord of the Deep`."""
    if following[0] not in ("of", "the") or not phrase.words:
        return False
    after = [word for word in following if word not in ("of", "the")]
    return bool(after) and after[0][0].isupper() and (phrase.words[-1][0].isupper() or phrase.words[-1] == "of")


def creature_in(clause: str, bold: Collection[str], *, is_just_before: bool = True) -> Candidate | None:
    """Find whose figures follow a clause. If a full stop comes between, only a known monster will do."""
    phrases = phrases_in(clause)
    if not phrases:
        return None
    last = phrases[-1]
    if is_just_before and (whole := _name_in_two_parts(phrases, bold)):
        return whole
    candidates = [found for phrase in phrases if (found := _candidate(phrase, bold, is_alone=len(phrases) == 1))]
    nearest = next((found for found in candidates if found.phrase is last), None)
    if nearest and is_just_before and last.ends_the_clause and _needs_no_more(nearest, phrases, candidates):
        return nearest

    rivals = [found for found in candidates if _has_evidence(found)]
    if len(rivals) != 1:
        return None
    (only,) = rivals
    later = phrases[phrases.index(only.phrase) + 1 :]
    if any(phrase.article in _OWNED and phrase.link not in ("with", "in", "on") for phrase in later):
        return None  # in `two orcs kneel before their chief`, the figures may be his
    others_are_counted = any(phrase.count and not phrase.is_aside for phrase in phrases if phrase is not only.phrase)
    if only.is_known:
        is_scenery = (only.phrase.is_aside and only.phrase.link == "of") or (
            others_are_counted and only.phrase.link in _PLACES
        )  # `an idol of a toad`
        return None if is_scenery else only
    carries_the_rest = all(phrase.link in ("with", "in", "and") and phrase.is_aside for phrase in later)
    is_in_doubt = only.phrase.is_singular and (others_are_counted or bool(later))  # `a cage with a newt`
    return only if is_just_before and carries_the_rest and not is_in_doubt else None


def _name_in_two_parts(phrases: list[Phrase], bold: Collection[str]) -> Candidate | None:
    """Read `Grog the ogre` at the end of a clause, or `a swarm of bats` where that is all of it."""
    if len(phrases) < 2 or not phrases[-1].ends_the_clause:
        return None
    first, second = phrases[-2:]
    if first.is_aside or second.count not in (None, "1") or len(first.words) > 2 or len(second.words) > 2:
        return None
    is_proper_name = not (first.count or first.article) and all(word.istitle() for word in first.words)
    is_set_off = second.link == "," and second.article and (first.link or first.words[1:] or first.words[0] in bold)
    if (
        is_proper_name
        and (is_set_off or (second.link, second.article) == ("", "the"))
        and not _is_plural(first.words[-1])
    ):
        return Candidate(first, [*first.words, "the", *second.words], is_known=False)
    if (
        len(phrases) == 2
        and first.article
        and len(first.words) == 1
        and (second.link, second.article) == ("of", "")
        and not second.count
    ):
        return Candidate(first, [*first.words, "of", *second.words], is_known=False)
    return None


def _needs_no_more(nearest: Candidate, phrases: list[Phrase], candidates: list[Candidate]) -> bool:
    """Tell whether the phrase just before the figures is theirs, whatever else the clause mentions."""
    phrase = nearest.phrase
    if len(phrases) == 1:
        return not phrase.is_aside or phrase.link == "with" or nearest.is_known
    if phrase.leads or (nearest.is_known and phrase.count and (not phrase.is_aside or not phrase.is_singular)):
        return True
    before = phrases[-2]
    names = [found.words for found in candidates if found.phrase is before and (found.is_known or len(phrases) == 2)]
    follows_a_name = names == [before.words]
    if phrase.link in ("and", "plus", ",") and not phrase.is_aside and (phrase.count or phrase.article):
        return follows_a_name or before.is_aside
    is_proper_name = nearest.words[-1][0].isupper() and not phrase.article and not phrase.count
    return is_proper_name and (phrase.link in ("is", ",") or not any(one.count or one.article for one in phrases))


def _has_evidence(found: Candidate) -> bool:
    phrase = found.phrase
    if phrase.is_aside:
        return phrase.count is not None and (found.is_known or (phrase.link == "with" and not phrase.is_singular))
    if phrase.link == "of" and phrase.count in (None, "1") and not phrase.ends_the_clause:
        return False
    return found.is_known or (phrase.count is not None and phrase.link != "of")


def _candidate(phrase: Phrase, bold: Collection[str], *, is_alone: bool) -> Candidate | None:
    """Find where the name in a phrase ends. Give None where that is in doubt, or where it does not fit its count."""
    phrase_words = phrase.words
    first = phrase_words[0]
    if not (phrase.count or phrase.article) and phrase_words[1:] and first.islower() and _is_plural(first):
        phrase_words = phrase_words[1:]  # `summons rats` begins with its verb
    for length in range(min(len(phrase_words), _LONGEST_NAME), 0, -1):
        name, rest = phrase_words[:length], phrase_words[length:]
        if _ends_the_name(phrase, name, rest) and _is_known(name, bold):
            return Candidate(phrase, name, is_known=True) if _fits_its_count(phrase, name) else None
    plural = next((place for place, word in enumerate(phrase_words) if _is_plural(word)), None)
    name = phrase_words
    if phrase.is_singular:
        if any(_is_plural(word) and word.islower() for word in phrase_words[1:]):
            return None  # one of its words is a verb
    elif plural is not None and phrase.count and "".join(phrase_words[plural + 1 :]).islower():
        name = phrase_words[: plural + 1]
    elif not phrase.count and not is_alone and name[-1][0].isupper():
        while name[0][0].islower():
            name = name[1:]  # `there lives Grog`
    is_lone_word = is_alone and len(name) == 1 and not phrase.link
    is_short = len(name) < _LONGEST_NAME or name[-1][0].isupper()
    if is_short and (is_lone_word or _fits_its_count(phrase, name, is_known=False)):
        return Candidate(phrase, name, is_known=False)
    return None


def _ends_the_name(phrase: Phrase, name: list[str], rest: list[str]) -> bool:
    """Tell whether the endings of words show that a verb follows: `wolves howl`, `a wolf howls`."""
    if phrase.count and any(_is_plural(word) and after.islower() for word, after in pairwise(name)):
        return False
    if not rest:
        is_verb_last = len(name) > 1 and _is_plural(name[-1]) and name[-1].islower()
        return not is_verb_last or not (phrase.is_singular or (not phrase.count and not phrase.ends_the_clause))
    if not rest[0].islower():
        return False
    if is_participle(rest[0]):
        return not any(map(_is_plural, rest)) or phrase.is_singular or _is_plural(name[-1])
    if phrase.is_singular:
        return _is_plural(rest[0]) and not _is_plural(name[-1])
    if _is_plural(name[-1]):
        return len(name) == 1 or phrase.count is not None
    return not phrase.count and not phrase.ends_the_clause and len(rest) == 1 and _is_plural(rest[0])


def _fits_its_count(phrase: Phrase, name: list[str], *, is_known: bool = True) -> bool:
    """Several creatures have a plural name, which `250 gp` and `10 foot tall ogre` have not."""
    if phrase.count in (None, "1") or any(map(_is_plural, name)) or name[0][0].isupper():
        return True
    return re.search(IRREGULAR_PLURAL, name[-1]) is not None or (is_known and is_a_monster(" ".join(name)))


IRREGULAR_PLURAL = r"(?i)(?:folk|kin|spawn|dead|fish|ae|i|ice|oxen|geese|children|people|cattle|sheep|deer|swine)$"


def _is_plural(word: str) -> bool:
    return looks_plural(word) and not word.endswith(("'s", "’s"))


def is_participle(word: str) -> bool:
    """Tell `lurking` and `armed` from `king` and `hireling`."""
    return re.fullmatch(r"[a-z]{3,}(?:ed|(?<![^aeilrw]l)(?<!rel)ing)", word) is not None


def _is_known(name: list[str], bold: Collection[str]) -> bool:
    """Tell whether some words end with a known monster, or with a name in bold."""
    for start in range(len(name)):
        ending = " ".join(name[start:])
        if any(f" {stretch}".endswith(f" {ending}") for stretch in bold) or is_a_monster(ending):
            return True
    return False


def is_a_monster(name: str) -> bool:
    """Tell whether a bundled bestiary has a name. The user's files are not asked, since this may be one of them."""
    from morale_cli.bestiary.library import Library

    return not name.endswith(("'s", "’s")) and Library().knows(name)
