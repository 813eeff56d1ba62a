"""What the text just before a figure says about it: that a block goes on, or that another begins."""

import re
from enum import Enum, auto
from typing import NamedTuple

from morale_cli.statblock.counts import COUNT, count_of
from morale_cli.statblock.figures import starts_line
from morale_cli.statblock.labels import is_section_title, label_spelled
from morale_cli.statblock.naming import Name, as_title, last_clause, looks_like_title, name_in
from morale_cli.statblock.page.paragraphs import SENTENCE_END, WRAP, Paragraph
from morale_cli.statblock.vocabulary import AUXILIARIES, SMALL_WORDS

_STOP = re.compile(rf"\n|{SENTENCE_END}")
_OPEN_BRACKET = re.compile(r"[(\[]([^()\[\]:.\n]{0,40})\Z")
_NAME_IN_A_BRACKET = re.compile(r"\s?\(([^\W\d][\w' -]{1,30}):\s")  # `ML 8 (leader: HD 2`
_UNKNOWN_FIGURES = re.compile(r"(?:\b[A-Z]{2,4}:?\s[+-]?[0-9]+[,;]\s?)+$")
_COUNT_AFTER_A_LEAD_IN = re.compile(r"^[^:.]*: (?=[0-9][0-9d]* [A-Z])")  # `At night: 3 Kobold hunters. AC 7`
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


class _Gap(NamedTuple):
    """The text between a figure and whatever came before it."""

    text: str
    clause: str  # its part after the last full stop or line end
    after_value: bool  # it begins just after another figure
    bold: set[str]

    @property
    def continues(self) -> bool:
        """Whether it is all within the sentence and the line of the figure before."""
        return self.after_value and self.clause == self.text

    @property
    def words(self) -> str:
        """Its last clause, without the marks that end it."""
        return self.clause.rstrip(_ONLY_MARKS)

    def name(self, *, is_marked: bool) -> Name | None:
        """Find the name that it ends with. `is_marked` says that a colon, a dash or a bar follows it."""
        clause = last_clause(self.text, after_value=self.continues)
        return name_in(clause, self.bold, ":" if is_marked else "")


def opening_of(paragraph: Paragraph, start: int, end: int, *, after_value: bool) -> Opening:
    """Judge the text from `start` to a figure at `end`. `after_value` says that it follows another figure."""
    text = paragraph.text[max(start, end - _LOOK_BACK) : end]
    if after_value and not text.strip(" ,;|"):
        return IN_LIST
    if after_value and (named := _NAME_IN_A_BRACKET.fullmatch(text)):
        return Opening(Lead.BRACKET, as_title(named[1]))
    if bracket := _OPEN_BRACKET.search(text):
        begins_line = starts_line(paragraph.text, end - len(bracket[0]))
        return Opening(Lead.BRACKET, _name_before_bracket(text, bracket, paragraph), begins_line)
    text = _UNKNOWN_FIGURES.sub("", text)
    gap = _Gap(text, _STOP.split(text)[-1], after_value, paragraph.bold)

    if not any(character.isalpha() for character in gap.words):
        return _after_no_words(gap)
    if gap.words.endswith(":"):
        return _after_a_colon(gap)
    last_mark = gap.clause.rstrip()[-1]
    last_word = gap.words.split()[-1]
    if last_mark.isalpha() and last_word in SMALL_WORDS and not (gap.continues and last_word == "and"):
        return Opening(Lead.SENTENCE)
    if gap.clause.endswith(WRAP) and (gap.continues or looks_like_title(gap.words.rpartition(WRAP)[2])):
        return ON_NEW_LINE
    if gap.continues:
        return _within_a_list(gap, last_mark)
    if opening := _after_a_new_clause(gap, last_mark):
        return opening
    if is_section_title(gap.words) or (starts_line(paragraph.text, end) and paragraph.text[end].isupper()):
        return ON_NEW_LINE
    return Opening(Lead.SENTENCE)


def has_stop(text: str) -> bool:
    """Tell whether a sentence or a line ends within a text."""
    return _STOP.search(text) is not None


def _after_no_words(gap: _Gap) -> Opening:
    """Judge a figure that begins a line or a sentence. `Ogre. AC 5` has its name before the stop."""
    if gap.continues:
        return IN_LIST
    lines = gap.text.rstrip(" ").split("\n")
    sentence = lines[-1].removesuffix(".")
    if not gap.after_value:
        sentence = _COUNT_AFTER_A_LEAD_IN.sub("", sentence)
    is_whole_line = len(lines) > 1 or not gap.after_value
    if lines[-1].endswith(".") and is_whole_line and not has_stop(sentence) and looks_like_title(sentence):
        name = as_title(sentence)
        if name and (gap.bold or len(name.text.split()) <= 3):
            return Opening(Lead.WORDS, name)
    if lines[-1].rstrip().endswith(".") and not gap.after_value:
        known = name_in(last_clause(lines[-1]), gap.bold, ". (")  # as in `A troll blocks the bridge. AC 4`
        return Opening(Lead.LINE, known if known and known.count else None)
    return ON_NEW_LINE


def _after_a_colon(gap: _Gap) -> Opening:
    """Before a colon stands a name, or a lead-in such as `Stats`, or the end of a sentence."""
    if name := gap.name(is_marked=True):
        return Opening(Lead.COLON, name)
    if gap.continues:
        return IN_LIST
    lead_in = gap.words.lower().split()
    if is_section_title(gap.words) or (len(lead_in) < 3 and lead_in[0] not in SMALL_WORDS):
        return ON_NEW_LINE
    return Opening(Lead.SENTENCE)


def _within_a_list(gap: _Gap, last_mark: str) -> Opening:
    """Words between two figures are mostly the first one's, but in `HD 1, Ogre ML 10` they are a name."""
    name = gap.name(is_marked=last_mark in "-|")
    if name and last_mark.isalpha() and name.text.istitle() and not _HAS_DIGIT.search(name.text):
        return Opening(Lead.WORDS, name)
    if name and last_mark == ";" and not name.text[0].isupper():
        return IN_LIST
    return Opening(Lead.LIST, name)


def _after_a_new_clause(gap: _Gap, last_mark: str) -> Opening | None:
    """Judge words that begin a line or a sentence. They may be a name, or a figure that is unknown to us."""
    if not last_mark.isalpha() and ": " in gap.clause:
        # In `Grask: a big orc, AC 5`, the name is further back. In mid-block, it may be only a label.
        before_colon = gap.clause.partition(": ")[0]
        if not label_spelled(before_colon) and (name := name_in(last_clause(before_colon), gap.bold, "")):
            return Opening(Lead.LIST if gap.after_value else Lead.COLON, name)
    name = gap.name(is_marked=last_mark in "-|")
    may_go_on = gap.after_value and AUXILIARIES.isdisjoint(gap.clause.split())
    if (may_go_on and last_mark == ";") or (gap.after_value and gap.clause.count("|") > 1):
        return _within_a_list(gap, last_mark)
    if name:
        return Opening(Lead.WORDS, name)
    if may_go_on and last_mark in ",|":
        return IN_LIST
    return None


def _name_before_bracket(gap: str, bracket: re.Match[str], paragraph: Paragraph) -> Name | None:
    """Find the name in `six goblins (`. The bracket may begin with the count: `goblins (6; `."""
    before = gap[: bracket.start()]
    if before.rstrip(" ").endswith("\n"):
        return None
    has_ended = before.rstrip().endswith((".", "!", "?"))
    name = name_in(last_clause(before.rstrip().rstrip("!?")), paragraph.bold, ". (" if has_ended else "(")
    if name and (count := re.match(rf"({COUNT})[;,]", bracket[1])):
        return Name(name.text, count_of(count[1]), name.leads)
    return name
