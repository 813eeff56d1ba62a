"""What the text just before a figure says about it: that a block goes on, or that another begins."""

import re
from enum import Enum, auto
from typing import NamedTuple

from morale_cli.bestiary.printed.figures import starts_line
from morale_cli.bestiary.printed.labels import is_section_title
from morale_cli.bestiary.printed.naming import Name, as_title, looks_like_title, name_before
from morale_cli.bestiary.printed.paragraphs import SENTENCE_END, WRAP, Paragraph
from morale_cli.bestiary.printed.vocabulary import PROSE_WORDS, VERBS

_STOP = re.compile(rf"\n|{SENTENCE_END}")
_OPEN_BRACKET = re.compile(r"[(\[]([^()\[\]:.]{0,40})$")
_UNKNOWN_FIGURES = re.compile(r"(?:\b[A-Z]{2,4}:?\s[+-]?[0-9]+[,;]\s?)+$")
_HAS_DIGIT = re.compile("[0-9]")
_ONLY_MARKS = " \v,;|·•*-"
_LOOK_BACK = 400


class Lead(Enum):
    """What leads up to a figure."""

    LIST = auto()  # more of the same run of figures: `AC 6, HD 1`
    LINE = auto()  # nothing: the figure begins a line or a sentence
    COLON = auto()  # a name and a colon: `Ogre: AC 5`
    WORDS = auto()  # a few words that may be a name: `Ogre AC 5`
    BRACKET = auto()  # an open bracket: `six goblins (AC 6`
    SENTENCE = auto()  # running prose: `the king has morale 9`


class Opening(NamedTuple):
    """What leads up to a figure, with the name that stands there, if any."""

    lead: Lead
    name: Name | None = None
    begins_line: bool = False  # nothing stands before the bracket


IN_LIST = Opening(Lead.LIST)
ON_NEW_LINE = Opening(Lead.LINE)


def opening_of(paragraph: Paragraph, start: int, end: int, *, after_value: bool) -> Opening:
    """Judge the text from `start` to a figure at `end`. `after_value` says that it follows another figure."""
    gap = paragraph.text[max(start, end - _LOOK_BACK) : end]
    if after_value and not gap.strip(" ,;|"):
        return IN_LIST
    if bracket := _OPEN_BRACKET.search(gap):
        begins_line = starts_line(paragraph.text, end - len(bracket[0]))
        return Opening(Lead.BRACKET, _name_before_bracket(gap, bracket, paragraph), begins_line)
    gap = _UNKNOWN_FIGURES.sub("", gap)
    last_clause = _STOP.split(gap)[-1]
    continues = after_value and len(last_clause) == len(gap)
    bare = last_clause.rstrip(_ONLY_MARKS)

    if not any(character.isalpha() for character in bare):
        if continues:
            return IN_LIST
        return _after_a_stop(gap, paragraph, after_value)
    if bare.endswith(":"):
        if name := name_before(gap, bold=paragraph.bold, in_sentence=True, after_value=continues):
            return Opening(Lead.COLON, name)
        if continues:
            return IN_LIST
        if is_section_title(bare) or (len(bare.split()) < 3 and bare.split()[0].lower() not in PROSE_WORDS):
            return ON_NEW_LINE
        return Opening(Lead.SENTENCE)
    ends_in_a_word = last_clause.rstrip()[-1].isalpha()
    if ends_in_a_word and bare.split()[-1] in PROSE_WORDS and not (continues and bare.endswith("and")):
        return Opening(Lead.SENTENCE)
    if last_clause.endswith(WRAP) and (continues or looks_like_title(bare.rpartition(WRAP)[2])):
        return ON_NEW_LINE
    if not continues and not ends_in_a_word and ": " in last_clause:
        # In `Grask: a big orc, AC 5`, the name is further back. In mid-block, it may be a label unknown to us.
        before_colon = last_clause.partition(": ")[0]
        if name := name_before(before_colon, bold=paragraph.bold, in_sentence=False, after_value=False):
            return Opening(Lead.LIST if after_value else Lead.COLON, name)
    if last_clause.rstrip().endswith(";") and after_value and (continues or not _has_a_verb(last_clause)):
        return Opening(Lead.LIST, name_before(gap, bold=paragraph.bold, in_sentence=False, after_value=continues))
    is_set_off = last_clause.rstrip().endswith(("-", "|"))
    name = name_before(gap, bold=paragraph.bold, in_sentence=is_set_off, after_value=continues)
    if continues and name and ends_in_a_word and name.text.istitle() and not _HAS_DIGIT.search(name.text):
        return Opening(Lead.WORDS, name)
    if continues or (after_value and last_clause.count("|") > 1):
        return Opening(Lead.LIST, name)
    if name:
        return Opening(Lead.WORDS, name)
    if after_value and last_clause.rstrip().endswith((",", "|")) and not _has_a_verb(last_clause):
        return IN_LIST
    if is_section_title(bare) or (starts_line(paragraph.text, end) and paragraph.text[end].isupper()):
        return ON_NEW_LINE
    return Opening(Lead.SENTENCE)


def has_stop(text: str) -> bool:
    """Tell whether a sentence or a line ends within a text."""
    return _STOP.search(text) is not None


def _has_a_verb(clause: str) -> bool:
    return not VERBS.isdisjoint(clause.split())


def _name_before_bracket(gap: str, bracket: re.Match[str], paragraph: Paragraph) -> Name | None:
    """Find the name in `six goblins (`. The bracket may begin with the count: `goblins (6; `."""
    before = gap[: bracket.start()]
    if before.rstrip(" ").endswith("\n"):
        return None
    # In a sentence, a comma before a small letter ends a phrase. It does not in `Bear, Black`.
    before = re.split(r",\s(?=[a-z0-9])", before)[-1]
    name = name_before(before, bold=paragraph.bold, in_sentence=True, after_value=False)
    if name and (count := re.match(r"([0-9d+-]+)[;,]", bracket[1])):
        return Name(name.text, name.count or count[1])
    return name


def _after_a_stop(gap: str, paragraph: Paragraph, after_value: bool) -> Opening:
    """Judge a figure that begins a line or a sentence. `Ogre. AC 5` has its name before the stop."""
    lines = gap.rstrip(" ").split("\n")
    sentence = lines[-1].removesuffix(".")
    is_whole_line = len(lines) > 1 or not after_value
    if lines[-1].endswith(".") and is_whole_line and not _STOP.search(sentence) and looks_like_title(sentence):
        name = as_title(sentence)
        if name and (paragraph.bold or len(name.text.split()) <= 3):
            return Opening(Lead.WORDS, name)
    return ON_NEW_LINE
