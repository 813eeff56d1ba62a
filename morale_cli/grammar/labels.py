"""Marking the words of a line with everything that they could be."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct

from morale_cli import limits
from morale_cli.bestiary.fields import TELLING_WORDS
from morale_cli.grammar import vocabulary
from morale_cli.grammar.commands import Command
from morale_cli.grammar.options import MOD, SCORES_THAT_MAY_BE_MODIFIERS, SETTINGS, SITUATIONS, Among, Option, dashed
from morale_cli.grammar.requests import Known
from morale_cli.grammar.tokens import has_dashes, is_count, is_modifier, is_number, is_roll, number_list, worked_out
from morale_cli.grammar.vocabulary import FILLERS, NEGATIONS, listed
from morale_cli.words import plain_dashes

T = TypeVar("T")

Kind = Literal[
    "encounter", "name", "option", "rank", "number", "numbers", "one", "all", "versus", "verb", "filler", "part",
    "lacking", "word",
]  # fmt: skip
"""What some words can be. `part` is the start of a name, `lacking` is a situation that these rules do not have, and
`word` is anything unknown. Modifiers and situations are options."""

_LONGEST_PHRASE = 6
_MOST_WAYS = 64
_WITH_NEW_NAMES = ("new name", "renaming")

_PLAIN_SITUATIONS = {
    frozenset(phrase.split()): (ids, title)
    for ids, title, phrases in vocabulary.PLAIN_SITUATIONS
    for phrase in listed(phrases)
}


class Label(Struct, frozen=True):
    """One thing that the words from `start` up to `end` could be."""

    kind: Kind
    start: int
    end: int
    text: str
    value: Any = None  # a number as text, an option's value, a list of numbers, or a group's own name
    option: Option | None = None

    @property
    def has_dashes(self) -> bool:
        return has_dashes(self.text)


class Labels:
    """The labels of one line, as one command would take it. `verb` is where the words that named the command are."""

    def __init__(self, words: Sequence[str], verb: range, command: Command, known: Known) -> None:
        self.words = list(words)
        self._lower = [word.lower().replace("’", "'") for word in words]
        self._verb = verb
        self._command = command
        self._known = known
        self._options = _by_spelling(command)
        self._own_words = dict.fromkeys([command.name, *listed(f"{command.words},{command.table_words}")], "verb")
        self._own_words |= dict.fromkeys(listed(command.fillers), "filler")
        places = range(len(words))
        self._names = [list(self._names_at(place, command.among)) for place in places]
        self._ranks = [list(self._ranks_at(place)) for place in places]
        self._situations = [list(self._situations_at(place)) for place in places]
        self._at = [self._labels_at(place) for place in places]

    def unknown_places(self) -> list[int]:
        """List the places of the words that are no part of any label."""
        covered = {
            place
            for labels in self._at
            for label in labels
            if label.kind != "word"
            for place in range(label.start, label.end)
        }
        return [place for place in range(len(self.words)) if place not in covered]

    def ways(self) -> Iterator[list[Label]]:
        """Give each way to cover the whole line with labels, with the likeliest first."""
        unfinished: list[list[Label]] = [[]]
        count = 0
        while unfinished and count < _MOST_WAYS:
            way = unfinished.pop()
            place = way[-1].end if way else 0
            if place == len(self.words):
                count += 1
                yield way
            else:
                unfinished += [[*way, label] for label in reversed(self._at[place])]

    def _labels_at(self, place: int) -> list[Label]:
        """List what may begin at a place: the longest first, and of those that are as long, the likeliest."""
        if place in self._verb:
            return [self._label("verb", place, self._verb.stop)]
        # `veteran` is a rank before a monster, and `halfling` an option after a name, though each is a monster too.
        ranks_first = [rank for rank in self._ranks[place] if self._starts_name(rank.end)]
        options = list(self._options_at(place))
        flags_first = [one for one in options if one.end == place + 1 and self._follows_a_name(place)]
        found = [*ranks_first, *flags_first, *self._counts_at(place), *self._names[place], *options]
        found += [*self._situations[place], *self._ranks[place], *self._numbers_at(place), *self._fixed_at(place)]
        if self._is_new_name(place):
            found = [
                label for label in found if label.kind in ("name", "option", "lacking") and label.value is not True
            ]
        if not any(label.end == place + 1 for label in found):
            found += self._parts_at(place) or [self._label("word", place, place + 1)]
        found = [label for label in found if label.end <= self._verb.start or label.start >= self._verb.stop]
        return sorted(dict.fromkeys(found), key=lambda label: -label.end)

    def _label(self, kind: Kind, start: int, end: int, value: Any = None, option: Option | None = None) -> Label:
        return Label(kind, start, end, " ".join(self.words[start:end]), value, option)

    def _word(self, place: int) -> str:
        """Give a word in small letters, or nothing for a place beyond the line or within its verb."""
        return self._lower[place] if 0 <= place < len(self._lower) and place not in self._verb else ""

    def _phrases_at(self, place: int, table: Mapping[str, T]) -> Iterator[tuple[int, T]]:
        for end in range(min(len(self.words), place + _LONGEST_PHRASE), place, -1):
            if (phrase := " ".join(self._lower[place:end])) in table:
                yield end, table[phrase]

    def _ends(self, place: int) -> range:
        """Give the places where a name that begins here could end, with the furthest first."""
        end = place
        while end - place < _LONGEST_PHRASE and (word := self._word(end)):
            is_quoted = " " in word
            if is_modifier(word) or has_dashes(word) or word == "?" or (is_quoted and end > place):
                break
            end += 1
            if is_quoted:
                break
        return range(end, place, -1)

    def _is_new_name(self, place: int) -> bool:
        """Tell whether a word is marked as a name by its capital, as `Will` and `Two Toes` are."""
        if self._command.takes not in _WITH_NEW_NAMES or not self.words[place].istitle():
            return False
        following = self._word(place + 1)
        is_in_a_phrase = following[:1].isalpha() and following not in self._options
        is_a_small_word = len(self.words[place]) == 1 and (is_in_a_phrase or place < self._verb.start)  # `I`, `A`
        return not is_a_small_word

    def _follows_a_name(self, place: int) -> bool:
        return any(word[:1].isupper() or names for word, names in zip(self.words[:place], self._names, strict=False))

    def _starts_name(self, place: int) -> bool:
        return place < len(self.words) and bool(self._names[place])

    def _starts_group(self, place: int) -> bool:
        """Tell whether a number just before this place would be a count."""
        while self._word(place) in vocabulary.BINDING_FILLERS:
            place += 1
        if place >= len(self.words):
            return False
        return bool(self._names[place] or self._ranks[place])

    # Names.

    def _names_at(self, place: int, among: Among) -> Iterator[Label]:
        if among not in ("monsters", "groups", "creatures", "party", "retainers", "pools", "prisoners"):
            return
        # A look-up may have to read a whole pipe, so none is made for what can only be an option or its value.
        after = self._options.get(self._word(place - 1)) if has_dashes(self._word(place - 1)) else None
        is_fixed = among == "monsters" and (self._word(place) in self._options or is_roll(self._word(place)))
        if is_fixed or (after and after.takes not in ("nothing", "name", "targets")):
            return
        own_name, equals, monster = self.words[place].partition("=")
        is_named_group = self._command.takes == "groups" and equals and own_name and monster[:1].isalpha()
        for end in self._ends(place):
            run = self.words[place:end]
            if "," in (run[0], run[-1]) or (self._command.takes == "targets" and any("#" in word for word in run)):
                continue
            if len(run) > 1 and any(word.lower() in self._options and word.lower() in TELLING_WORDS for word in run):
                continue  # a stat line is one word by now, so `ogre hp 30` is none
            match = self._known.match(" ".join(run), among)
            if match == "encounter" or (match == "name" and self._is_one_name(place, end, among)):
                yield self._label("encounter" if match == "encounter" else "name", place, end)
            elif is_named_group and self._known.match(text := " ".join([monster, *run[1:]]), "monsters"):
                yield Label("name", place, end, text, own_name)

    def _is_one_name(self, start: int, end: int, among: Among) -> bool:
        """`giant rat` is one monster, but `ogre zombie` is two until it has a count."""
        run = [word for word in self.words[start:end] if word != ","]
        if len(run) == 1 or self._command.takes != "groups":
            return True
        if is_number(run[0]):
            return False  # it is a count, though `1 veteran` has the words of Veteran (1)
        if is_number(run[-1]) and self._word(end) and self._known.match(self.words[end], among):
            return False  # the 5 of `hydra 5 goblins` counts the goblins
        if not all(self._known.match(word, among) for word in run):
            return True
        before = self._word(start - 1)
        is_counted = is_count(before) or before in vocabulary.NUMBERS or before in vocabulary.ONE
        return (is_counted or self._known.is_rank(before)) and not self._known.is_plural(run[0])

    def _parts_at(self, place: int) -> list[Label]:
        among = self._command.among
        if among not in ("creatures", "party", "retainers", "pools") or self._command.takes in _WITH_NEW_NAMES:
            return []
        ends = [end for end in self._ends(place) if all(word[:1].isalpha() for word in self.words[place:end])]
        ends = [end for end in ends if self._word(end - 1) not in FILLERS and self._word(place) not in NEGATIONS]
        parts = [self._label("part", place, end) for end in ends]
        return [part for part in parts if self._known.match(part.text, among)]

    def _ranks_at(self, place: int) -> Iterator[Label]:
        if self._command.takes == "groups":
            ranks = (self._label("rank", place, end) for end in self._ends(place) if end - place <= 3)
            yield from (rank for rank in ranks if "," not in rank.text and self._known.is_rank(rank.text))

    # Situations.

    def _situations_at(self, place: int) -> Iterator[Label]:
        if SITUATIONS not in self._command.options:
            return
        names = [label.text for labels in self._names for label in labels]
        if self._word(place).startswith("--") and (found := self._situation(self._word(place)[2:], names)):
            if is_number(number := self._word(place + 1)) and (counted := self._situation(f"{found}={number}", names)):
                yield self._label("option", place, place + 2, counted, SITUATIONS)
            yield self._label("option", place, place + 1, found, SITUATIONS)
        for end in self._ends(place):
            run = self._lower[place:end]
            telling = [word for word in run if word not in FILLERS]
            if not telling or run[-1] in FILLERS or "," in run:
                continue
            texts = [" ".join(run), " ".join(telling)]
            if len(run) > 1 and any("=" in word for word in run):
                continue
            if len(run) > 1 and is_number(run[-1]):
                name = " ".join(run[:-1])
                if not self._starts_group(end) or self._known.needs_number(name):
                    texts = [f"{name}={run[-1]}"]  # `archery 2`
            ids, title = _PLAIN_SITUATIONS.get(frozenset(telling), ((), ""))
            if found := next(filter(None, (self._situation(text, names) for text in (*texts, *ids))), None):
                yield self._label("option", place, end, found, SITUATIONS)
            elif ids and run[0] not in FILLERS:
                yield self._label("lacking", place, end, title)

    def _situation(self, text: str, names: Sequence[str]) -> str | None:
        """Read one situation, or several with commas between."""
        found = [self._known.situation(part, names) for part in text.split(",") if part]
        return ",".join(filter(None, found)) if found and all(found) else None

    # Numbers and fixed words.

    def _counts_at(self, place: int) -> Iterator[Label]:
        """A number before a monster is its count, though `12` may also be a room, and `+3` a modifier."""
        word = self._word(place)
        if self._command.sign and is_modifier(word) and plain_dashes(word)[0] == self._command.sign:
            if not self._verb or (self._command.takes == "groups" and self._starts_group(place + 1)):
                yield self._label("number", place, place + 1, word[1:])
        elif is_count(word) and self._starts_group(place + 1):
            yield self._label("number", place, place + 1, word)

    def _numbers_at(self, place: int) -> Iterator[Label]:
        word, command = self._word(place), self._command
        if word in vocabulary.SIGNS and (number := self._number(place + 1)) and command.option(MOD.name):
            yield self._label("option", place, place + 2, int(vocabulary.SIGNS[word] + number[:7]), MOD)
        if is_modifier(word) and len(word) < 20:
            if command.option(MOD.name) and command.takes != "values":
                yield self._label("option", place, place + 1, int(plain_dashes(word)), MOD)
            if command.takes == "values":
                yield self._label("number", place, place + 1, plain_dashes(word))
            elif plain_dashes(word)[0] == command.sign and command.option("amount"):
                yield self._label("number", place, place + 1, word[1:])
        elif is_roll(word) or command.option("amount"):  # elsewhere, dice count only what follows them
            if amount := worked_out(word):
                yield self._label("number", place, place + 1, amount)
        elif command.takes == "groups" and is_count(word) and self._word(place + 1)[:1].isalpha() and word[0].isdigit():
            yield self._label("number", place, place + 1, word)
        for end, value in self._phrases_at(place, vocabulary.NUMBERS):
            yield self._label("number", place, end, str(value))
        if command.takes in ("targets", "values"):
            yield from self._lists_at(place)

    def _lists_at(self, place: int) -> Iterator[Label]:
        """Find creatures by their numbers, as in `#2, 4`, `1-3`, `number 2` or `third`."""
        word = self._word(place)
        if word in vocabulary.ORDINALS and self._starts_name(place + 1):
            yield self._label("numbers", place, place + 1, (vocabulary.ORDINALS[word],))
        if word in vocabulary.BEFORE_A_NUMBER and (numbers := number_list(self._number(place + 1) or "")):
            yield self._label("numbers", place, place + 2, numbers)
        if is_number(word) and self._word(place + 1) not in (",", "and"):
            return
        numbers, end = number_list(word), place + 1
        while numbers:
            if end > place + 1 or not is_number(word):
                yield self._label("numbers", place, end, numbers)
            more = number_list(self._word(end + 1)) if self._word(end) in (",", "and") else None
            is_a_count = self._starts_group(end + 2) and self._known.is_plural(self._word(end + 2))
            if not more or is_a_count or (more == (1,) and self._starts_group(end + 2)):
                return
            numbers, end = numbers + more, end + 2

    def _number(self, place: int) -> str | None:
        word = self._word(place)
        if word in vocabulary.NUMBERS:
            return str(vocabulary.NUMBERS[word])
        return word if is_number(word) else None

    def _fixed_at(self, place: int) -> Iterator[Label]:
        word, shape = self._word(place), self._command.takes
        if word in vocabulary.ONE and shape in ("groups", "targets"):
            yield self._label("one", place, place + 1)
        elif word in vocabulary.ALL_WORDS and shape in ("targets", "people"):
            yield self._label("all", place, place + 1)
        elif word in vocabulary.VERSUS and shape == "groups":
            yield self._label("versus", place, place + 1)
        elif word in FILLERS or (word in vocabulary.ASKING_FILLERS and self._command.only_shows):
            yield self._label("filler", place, place + 1)
        for end, kind in self._phrases_at(place, self._own_words):
            yield self._label("verb" if kind == "verb" else "filler", place, end)

    # Options.

    def _options_at(self, place: int) -> Iterator[Label]:
        word = self._word(place)
        for end, option in self._phrases_at(place, self._options):
            start = end
            while not has_dashes(word) and self._word(start) in vocabulary.VALUE_FILLERS and option.takes != "nothing":
                start += 1
            is_hint = word in listed(option.hints)
            for stop, value in self._values_at(start, option, is_dashed=has_dashes(word), is_hint=is_hint):
                is_modifier_instead = option in SCORES_THAT_MAY_BE_MODIFIERS and is_modifier(self._word(start))
                if not is_modifier_instead:
                    yield self._label("option", place, stop, value, option)
                elif self._command.option(MOD.name):
                    yield self._label("option", place, stop, value, MOD)
            if option.repeats and option.takes in ("name", "targets") and not has_dashes(word):
                yield self._label("option", place, end, None, option)  # it is about those who were named before
        for option in self._command.options:
            if word.removeprefix("--") in option.choices and option in self._options.values():
                yield self._label("option", place, place + 1, word.removeprefix("--"), option)
        yield from self._value_first_at(place)

    def _value_first_at(self, place: int) -> Iterator[Label]:
        """Find `16 charisma`, `27 hp` and `4 x`, where no value follows the option."""
        word = self._word(place)
        if not (is_number(word) or is_modifier(word)) or len(word) > 7:
            return
        for end, option in self._phrases_at(place + 1, self._options):
            has_its_own = is_modifier(self._word(end)) or (self._number(end) and not self._starts_group(end + 1))
            if (
                has_dashes(self._word(place + 1))
                or has_its_own
                or (is_count(self._word(end)) and not self._number(end))
            ):
                continue
            if is_modifier(word) and option in (*SCORES_THAT_MAY_BE_MODIFIERS, self._command.option(MOD.name)):
                yield self._label("option", place, end, int(plain_dashes(word)), MOD)
            elif option.takes == "amount" and self._starts_group(end):
                yield self._label("number", place, end, word)
            elif option.takes in ("number", "score", "hit points") and is_number(word):
                yield self._label("option", place, end, int(word) if option.takes == "number" else word, option)

    def _values_at(self, place: int, option: Option, *, is_dashed: bool, is_hint: bool) -> Iterator[tuple[int, Any]]:
        """Give each value of an option that may begin at a place, after the place where it ends."""
        if option.takes == "nothing":
            yield place, True
        if not self._word(place) or has_dashes(self._word(place)):
            return
        word = self.words[place]
        match option.takes:
            case "number" if (self._number(place) or is_modifier(word)) and len(word) < 20:
                yield place + 1, int(self._number(place) or plain_dashes(word))
            case "amount" if amount := self._number(place) or worked_out(word):
                yield place + 1, amount
            case "word" if is_dashed or not option.choices or word.lower() in option.choices:
                yield place + 1, word.lower() if option.choices else word
            case "score":
                value = word.rpartition("=")[2]
                is_figure = is_count(value.rstrip("%")) or is_modifier(value)
                is_rolled = value == "roll" and not is_roll(self._word(place + 1))
                if is_dashed or is_figure or is_rolled or self._known.is_rank(value) or self._number(place):
                    yield place + 1, self._number(place) or word
            case "hit points":
                yield from self._hit_points_at(place, is_dashed)
            case "rolls" if is_dashed or is_roll(word) or self._number(place):
                ends = self._ends_of_list(place)
                for end in reversed(ends) if not is_dashed else ends:
                    yield (
                        end,
                        tuple(self._number(n) or self.words[n] for n in range(place, end) if self._word(n) != ","),
                    )
            case "name":
                yield from self._name_values_at(place, option, is_dashed=is_dashed, is_hint=is_hint)
            case "phrase":
                yield from ((end, " ".join(self.words[place:end])) for end in self._ends(place))
            case "targets":
                yield from self._targets_at(place)

    def _ends_of_list(self, place: int) -> list[int]:
        """List where `9 7 12` may end. A number before a name is no part of it."""
        ends = [place + 1]
        while len(ends) <= limits.GROUP:
            following = ends[-1] + (self._word(ends[-1]) == ",")
            if not is_roll(self._word(following)) or self._counts_what_follows(following):
                break
            ends.append(following + 1)
        return ends

    def _counts_what_follows(self, place: int) -> bool:
        following = self._word(place + 1)
        is_fixed = following in FILLERS or following in vocabulary.VERSUS or following in self._options
        is_unknown = following[:1].isalpha() and not is_fixed and not self._situations[place + 1]
        return self._starts_group(place + 1) or is_unknown

    def _hit_points_at(self, place: int, is_dashed: bool) -> Iterator[tuple[int, str]]:
        value = self._word(place).rpartition("=")[2]
        is_figures = all(map(is_count, value.replace("/", ",").split(",")))
        if is_number(value) and not is_dashed:
            for end in reversed(self._ends_of_list(place)):
                yield end, ",".join(word for word in self.words[place:end] if word != ",")
        elif is_dashed or is_figures or value in ("average", "roll", "rolled"):
            yield place + 1, self.words[place]

    def _name_values_at(self, place: int, option: Option, *, is_dashed: bool, is_hint: bool) -> list[tuple[int, str]]:
        """A name that is known is taken whole. Any other runs on for as long as its words have capitals."""
        ends = [end for end in self._ends(place) if "," not in self.words[place:end] and option.among]
        ends = [
            end
            for end in ends
            if not any(word in self._options for word in self._lower[place + 1 : end] if word in TELLING_WORDS)
        ]
        ends = [end for end in ends if self._known.match(" ".join(self.words[place:end]), option.among) == "name"]
        word = self.words[place]
        is_plain = word[:1].isalpha() and self._word(place) not in FILLERS | NEGATIONS | vocabulary.VERSUS
        is_taken = self._word(place) in self._options or bool(self._situations[place])
        if not ends and (is_dashed or (is_plain and not is_taken and (word[0].isupper() or not is_hint))):
            ends = [place + 1]
            while more := self._more_of_a_name(ends[0], option):
                ends.insert(0, more)
            if is_dashed:
                ends.reverse()
        return [(end, " ".join(self.words[place:end])) for end in ends]

    def _more_of_a_name(self, place: int, option: Option) -> int | None:
        while self._word(place) in vocabulary.JOINING_WORDS and self._options.get(self._word(place), option) is option:
            place += 1
        if not self._word(place) or not self.words[place][0].isupper():
            return None
        return None if self._word(place) in self._options or self._situations[place] else place + 1

    def _targets_at(self, place: int) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Give the words of some creatures, from the most that could be theirs to the fewest."""
        end = place
        while (word := self._word(end)) and not is_modifier(word) and not has_dashes(word):
            if word in self._options or self._situations[end]:
                break
            end += 1
        for stop in range(end, place, -1):
            if self._word(stop - 1) not in FILLERS:
                yield stop, tuple(self.words[place:stop])


def _by_spelling(command: Command) -> dict[str, Option]:
    """Index a command's own options by each way to write them. Settings have been taken out of the line already."""
    found: dict[str, Option] = {}
    for option in command.options:
        if option not in SETTINGS:
            found |= dict.fromkeys([*map(dashed, option.spellings), *filter(None, [option.letter])], option)
            if not option.needs_dashes:
                found |= dict.fromkeys([*option.spellings, *listed(option.hints)], option)
    return found
