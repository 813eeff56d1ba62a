"""Cutting a clause into its phrases, and finding the one creature that there is evidence for.

No verbs or things are listed here. A phrase runs from a count or an article to the next small word, and it is a
creature's if it is a known monster, is in bold, or has a count. Where two phrases could be meant, neither is.
"""

import re
from collections.abc import Collection

from msgspec import Struct

from morale_cli.bestiary.bundled_shelves import is_bundled
from morale_cli.names import looks_plural
from morale_cli.statblock.counts import COUNT, count_of
from morale_cli.statblock.vocabulary import DETERMINERS, ONE, OWNERS, PREPOSITIONS, SINGULAR, SMALL_WORDS

_TOKEN = rf"(?P<count>{COUNT})(?: ?[x×] ?|(?: of (?:the|these|those))? )(?=\S)|\([^()]*\)|,|[^\s,]+"
_PARTICIPLE = r"[a-z]{3,}(?:ed|ing)(?<![^aeilrw]ling)(?<!reling)"  # `armed` and `lurking`, but not `king` or `hireling`
_IRREGULAR_PLURAL = r"(?i)(?:folk|kin|spawn|dead|fish|ae|i|ice|oxen|geese|children|people|cattle|sheep|deer|swine)$"
_LONGEST_NAME = 5  # words


class Phrase(Struct, eq=False):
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

    @property
    def is_bare(self) -> bool:
        return not self.count and not self.article

    @property
    def name(self) -> str:
        """Its words as far as a verb, which only their endings can show: `wolves howl`, `a wolf howls`."""
        words = self.words
        if self.is_bare and words[1:] and words[0].islower() and _ends_in_s(words[0]):
            words = words[1:]  # `summons rats`
        for place, word in enumerate(words[1:], 1):
            if place < len(words) - 1:
                is_verb = _ends_in_s(word) and self.is_singular
            elif self.ends_the_clause:
                is_the_monster = _is_a_monster(word) and not _ends_with_a_monster(words[:place])  # `a young cyclops`
                is_verb = _ends_in_s(word) and self.is_singular and not is_the_monster
            else:
                is_verb = _ends_in_s(word) and self.count in (None, "1")
            follows_a_plural = _ends_in_s(words[place - 1]) and not self.is_singular
            describes = re.fullmatch(_PARTICIPLE, word) and _ends_with_a_monster(words[:place])
            if word.islower() and (is_verb or follows_a_plural or describes):
                return " ".join(words[:place])
        return " ".join(words)

    @property
    def is_all_name(self) -> bool:
        return self.name.endswith(self.words[-1])

    def fits_its_count(self) -> bool:
        """Tell whether its name is one that its count could go with, which `250 gp` and `10 foot ogre` have not."""
        if self.count in (None, "1") or has_a_plural(self.name) or self.name[0].isupper():
            return self.name.count(" ") < _LONGEST_NAME or self.name.istitle()
        return _is_a_monster(self.name)

    def is_known(self, bold: Collection[str]) -> bool:
        """Tell whether its name ends with a known monster, or with words in bold."""
        name = self.name.split()
        return any(f" {stretch}".endswith(f" {name[-1]}") for stretch in bold) or _ends_with_a_monster(name)


def phrases_in(clause: str) -> list[Phrase]:
    """Cut a clause at each count, article, small word and comma."""
    phrases = [Phrase()]
    tokens = list(re.finditer(_TOKEN, " ".join(clause.split())))
    for place, token in enumerate(tokens):
        current, text = phrases[-1], token[0].strip()
        word = text.lower()
        if _goes_on_with(current, tokens[place : place + 4]):
            current.words.append(text)
        elif token["count"] or word in DETERMINERS:
            current = _begin(phrases, link="") if current.words else current
            if token["count"]:
                current.count = count_of(token["count"])
            else:
                current.article, current.count = word, "1" if word in ONE else None
        elif word == "," or (word in SMALL_WORDS and (text.islower() or not place)):
            _begin(phrases, link=word)
        else:
            current.words.append(text)
    phrases[-1].ends_the_clause = True
    return [phrase for phrase in phrases if phrase.words]


def _begin(phrases: list[Phrase], link: str) -> Phrase:
    before = phrases[-1]
    last_word = "".join(before.words[-1:])
    leads = link == "by" and last_word.lower() == "led"
    if leads:
        before.words.pop()
    if not link and last_word.endswith("ing") and re.fullmatch(_PARTICIPLE, last_word):
        link = "with"  # `carrying a lantern` says as much as `with a lantern`
    is_aside = link in PREPOSITIONS or (before.is_aside and link in ("and", "or", "of"))
    phrases.append(Phrase(link=link, leads=leads, is_aside=is_aside))
    return phrases[-1]


def _goes_on_with(phrase: Phrase, tokens: list[re.Match[str]]) -> bool:
    """Tell whether a number or a small word is inside a name, as in `a 7 headed hydra` or `Grog the ogre`."""
    if tokens[0]["count"]:
        awaits_its_plural = phrase.count is not None and (not phrase.words or not phrase.is_singular)
        is_second = awaits_its_plural and len(phrase.words) < 2 and not any(map(has_a_plural, phrase.words))
        return is_second or "".join(phrase.words[-1:]).lower() == "level"
    joint, *after = [token[0] for token in tokens]
    if joint not in ("of", "the") or not phrase.words or not after:
        return False
    follows_a_capital = phrase.words[-1][0].isupper() or phrase.words[-1] == "of"
    if follows_a_capital and after[-1 if after[0] == "the" and after[1:] else 0][0].isupper():
        return True
    if phrase.is_aside or len(after) > 2 or len(phrase.words) > 1 or tokens[1]["count"] or after[0] in SMALL_WORDS:
        return False
    if joint == "of":
        return phrase.article in ONE and not phrase.link  # `a swarm of bats`
    return phrase.is_bare and follows_a_capital and not _ends_in_s(phrase.words[0])


def creature_in(clause: str, bold: Collection[str], *, is_just_before: bool = True) -> Phrase | None:
    """Find whose figures follow a clause. If a full stop comes between, only a known monster will do."""
    phrases = phrases_in(clause)
    if phrases and is_just_before and _needs_no_more(phrases, bold):
        return phrases[-1]
    rivals = [phrase for phrase in phrases if _has_evidence(phrase, bold)]
    if len(rivals) != 1:
        return None
    (only,) = rivals
    later = phrases[phrases.index(only) + 1 :]
    others_are_counted = any(phrase.count and not phrase.is_aside for phrase in phrases if phrase is not only)
    if any(phrase.article in OWNERS and phrase.link not in ("with", "in", "on") for phrase in later):
        return None  # in `two orcs kneel before their chief`, the figures may be his
    if only.is_known(bold):
        return None if only.is_aside and only.link != "with" and others_are_counted else only  # `an idol of a toad`
    if only.is_singular:
        return only if is_just_before and only.is_all_name and not later and not others_are_counted else None
    return only if is_just_before and all(phrase.link in ("with", "in", "and") for phrase in later) else None


def _needs_no_more(phrases: list[Phrase], bold: Collection[str]) -> bool:
    """Tell whether the phrase just before the figures is theirs, whatever else the clause mentions."""
    *earlier, last = phrases
    if not last.ends_the_clause or not last.is_all_name:
        return False
    if not earlier and (not last.is_aside or last.link == "with"):
        return last.fits_its_count() or (len(last.words) == 1 and not last.link)
    if not last.fits_its_count():
        return False
    if last.leads or (last.count and last.is_known(bold) and not (last.is_aside and last.is_singular)):
        return True
    if last.is_bare:
        is_proper_name = last.name[0].isupper()
        return is_proper_name and (last.link in ("is", ",", "named", "called") or all(one.is_bare for one in earlier))
    if not earlier or last.is_aside or last.link not in ("and", "plus", ","):
        return False
    before = earlier[-1]  # `six rats and their king`, or `by the door, a newt`
    return before.is_aside or (before.is_all_name and (len(earlier) == 1 or before.is_known(bold)))


def _has_evidence(phrase: Phrase, bold: Collection[str]) -> bool:
    if not phrase.fits_its_count() or (phrase.link == "of" and phrase.is_singular):
        return False
    if phrase.is_aside:
        return bool(phrase.count) and (phrase.is_known(bold) or (phrase.link == "with" and not phrase.is_singular))
    is_counted = bool(phrase.count) and phrase.link != "of" and (phrase.is_all_name or not phrase.is_singular)
    return is_counted or phrase.is_known(bold)


def has_a_plural(text: str) -> bool:
    return any(_ends_in_s(word.strip(",")) or re.search(_IRREGULAR_PLURAL, word) for word in text.split())


def _ends_in_s(word: str) -> bool:
    """Tell whether a word ends as a plural does, or as a verb does after a singular."""
    return looks_plural(word) and not word.endswith(("'s", "’s"))


def _ends_with_a_monster(words: list[str]) -> bool:
    return any(_is_a_monster(" ".join(words[start:])) for start in range(len(words))[-_LONGEST_NAME:])


def _is_a_monster(name: str) -> bool:
    """Tell whether a bundled bestiary has a name. The user's files are not asked, since this may be one of them."""
    return not name.endswith(("'s", "’s")) and is_bundled(name)
