"""Making an encounter of each room of a key, and a wandering table of each printed one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from morale_cli import limits
from morale_cli.bestiary.model import Encounter, Entry, GroupSpec, Monster, Room, TableRow, WanderingTable
from morale_cli.bestiary.names import BASES
from morale_cli.bestiary.rooms import groups_of
from morale_cli.bestiary.wandering import table_of
from morale_cli.errors import Fault, MoraleError
from morale_cli.names import is_same_name
from morale_cli.statblock.counts import COUNT
from morale_cli.statblock.naming import in_ordinary_letters
from morale_cli.statblock.page.paragraphs import SENTENCE_END
from morale_cli.statblock.page.pieces import BELOW_EVERY_HEADING
from morale_cli.statblock.phrases import Phrase, phrases_in
from morale_cli.statblock.places import UNNAMED_TABLE, Place, Places
from morale_cli.words import plain_dashes, words

_BORROWED = (BASES, "monster", "creature", "note", "variants")
_LONGEST_MENTION = 4  # words


def with_rooms(entries: Iterable[Entry], places: Places, file: str) -> Iterator[Entry]:
    """Give a page's entries, and after them its rooms and tables."""
    found: dict[Place, list[Monster | Fault]] = defaultdict(list)
    for entry in entries:
        if isinstance(entry, Monster | Fault) and entry.line:
            here = found[places.at(entry.line)]
            if len(here) <= limits.GROUPS:  # more than that are a bestiary, and no fight
                here.append(entry)
        yield entry
    yield from _Key(file, found).encounters(places.in_order())


class _Key:
    """The places of a page, with the monsters and the problems that were found in each."""

    def __init__(self, file: str, found: dict[Place, list[Monster | Fault]]) -> None:
        self._file = file
        self._found = found

    def encounters(self, places: list[Place]) -> Iterator[Encounter]:
        tables: dict[Place, list[Place]] = defaultdict(list)
        rooms: list[Place] = []
        for place in places:
            if place.first_row:
                tables[place.first_row].append(place)
            elif rooms and self._goes_on_in(rooms[-1], place):
                self._found[rooms[-1]] += self._found[place]
            elif (place.number or place.title) and not self._is_a_monsters_heading(place):
                rooms.append(place)
        with_tables = {first_row.under for first_row in tables}
        names = [_table_name(first_row.under) for first_row in tables]
        found = [self._table(rows, names) for rows in tables.values()]
        rooms_have_titles = any(room.number and room.title for room in rooms)
        for room in rooms:
            if rooms_have_titles and not room.title and not self._found[room] and room.level == BELOW_EVERY_HEADING:
                continue  # it is an item of some other list, such as one of rumours
            if room.is_for_wanderers and room not in with_tables:
                found.append(self._list_of_wanderers(room))
            else:
                found.append(self._room(room))
        return iter(sorted((one for one in found if one.every_group() or one.problem), key=lambda one: one.line or 0))

    def _monsters(self, place: Place) -> list[Monster]:
        return [entry for entry in self._found[place] if isinstance(entry, Monster)]

    def _is_a_monsters_heading(self, place: Place) -> bool:
        """Tell a heading that names a stat block, as in a bestiary, from a room's."""
        if place.number:
            return False
        title = place.title.partition(":")[0].partition("(")[0]
        for monster in self._monsters(place):
            is_named = is_same_name(title, monster.name) or set(words(title)) <= set(words(monster.name))
            if is_named and not monster.has("count"):
                return True
        return len(self._found[place]) > limits.GROUPS

    def _goes_on_in(self, room: Place, heading: Place) -> bool:
        """A numbered room keeps a lesser heading that names a stat block, or under which its first monsters stand."""
        if not room.number or heading.kind != "heading" or heading.is_for_wanderers:
            return False
        is_lesser = heading.level > room.level
        if self._is_a_monsters_heading(heading):
            return is_lesser or heading.level == BELOW_EVERY_HEADING
        return is_lesser and not self._found[room] and bool(self._found[heading])

    def _room(self, place: Place) -> Encounter:
        title = in_ordinary_letters(place.title)
        room = Room(place.line, place.number, title, _section_of(place))
        return Encounter(
            name=place.number or title,
            title=title if place.number else "",
            groups=self._groups(place),
            problem=self._problem([place]) if place.number or self._monsters(place) else "",
            room=room,
            source=self._file,
            line=place.line,
        )

    def _groups(self, place: Place) -> tuple[GroupSpec, ...]:
        """List those who have figures in a place, and then those who are only named."""
        monsters = self._monsters(place)
        groups = [_as_stored(group, place.count) for group in groups_of(monsters)]
        return (*groups, *_mentions(place, monsters))

    def _problem(self, places: Iterable[Place]) -> str:
        """Give the first thing in some places that would make their fight wrong."""
        for entry in (entry for place in places for entry in self._found[place]):
            if isinstance(entry, Fault):
                return str(entry)
            for field, value in entry.fields.items():
                if isinstance(value, MoraleError):
                    return str(entry.error(field, str(value)))
        return ""

    def _table(self, places: list[Place], names: list[str]) -> Encounter:
        """Make a table. A row that speaks of another of the page's tables leads to it."""
        assert places[0].under is not None
        own_name = _table_name(places[0].under)
        rows = []
        for place in places:
            text = " ".join(line.text for line in place.lines[:2])
            others = [name for name in names if name != own_name and name.lower() in text.lower()]
            groups = self._groups(place)
            if others and not self._found[place]:
                groups = (GroupSpec(words=others[0], line=place.line),)
            rows.append(TableRow(*place.totals, groups, text[:200]))
        return self._of_rows(places[0].under, places[0].dice, rows, self._problem(places))

    def _list_of_wanderers(self, heading: Place) -> Encounter:
        """Those who are listed with no numbers under a heading such as `Wandering monsters` have equal chances."""
        listed = [
            replace(line, ends_here=True) for line in heading.lines if re.match(rf"[-*• ]*(?:{COUNT}|An?) ", line.text)
        ]
        heading.lines = [line for line in listed if len(line.text.split()) <= 2 * _LONGEST_MENTION]
        rows = [TableRow(number, number, (group,)) for number, group in enumerate(self._groups(heading), 1)]
        return self._of_rows(heading, None, rows, self._problem([heading]))

    def _of_rows(self, under: Place, dice: str | None, rows: list[TableRow], problem: str) -> Encounter:
        name = _table_name(under)
        line = under.line or 1
        table = WanderingTable("", tuple(rows))
        try:
            table = table_of(dice, rows)
        except MoraleError as error:
            problem = problem or (str(Fault(self._file, line, str(error), name)) if rows else "")
        room = Room(line, "", name, _section_of(under))
        return Encounter(name=name, table=table, problem=problem, room=room, source=self._file, line=line)


def _table_name(under: Place | None) -> str:
    if under and under.number:
        return f"Table in room {under.number}"
    title = re.sub(r"(?i) ?\((?:roll )?[0-9]?d[0-9%]+\)|:$", "", under.title) if under else ""
    return in_ordinary_letters(title) or UNNAMED_TABLE


def _section_of(place: Place) -> str:
    title = in_ordinary_letters(place.under.title) if place.under else ""
    return title.partition(":")[0].removeprefix("The ")


def _as_stored(group: GroupSpec, count: str | None) -> GroupSpec:
    """Leave out a monster's entry, which is not kept. One that is built on another is looked up when it is used."""
    monster = group.figures
    assert monster is not None
    if any(key in monster.entry for key in _BORROWED) and not monster.has("morale"):
        return replace(group, figures=None, monster=monster.name)
    fields = {field: value for field, value in monster.fields.items() if not isinstance(value, MoraleError)}
    return replace(group, figures=replace(monster, fields=fields, entry=None, header=None), count=count)


def _mentions(place: Place, monsters: list[Monster]) -> Iterator[GroupSpec]:
    """Give what a place counts, such as `2d4 stirges`. Which of those are monsters is settled by `rooms.peopled`.

    Beside stat blocks, and under a heading with no number, prose counts many things. There a mention needs bold.
    """
    text = plain_dashes("".join(line.text + ("\n" if line.ends_here else " ") for line in place.lines))
    bold = [
        set(words(stretch)) for line in place.lines for stretch in line.bold if stretch.count(" ") < _LONGEST_MENTION
    ]
    is_row = place.kind == "row"
    needs_bold = bool(monsters) or (place.kind == "heading" and not place.is_for_wanderers)
    if (needs_bold and not bold and "led by" not in text) or (is_row and monsters):
        return
    named = [monster.name for monster in monsters]
    for clause in re.split(rf"[\n;:()]|{SENTENCE_END}", text):
        phrases = phrases_in(clause.strip("-*•.!? "))
        for order, phrase in enumerate(phrases):
            name = phrase.name
            is_marked = phrase.leads or any(stretch.issuperset(words(name)[-1:]) for stretch in bold)
            is_first = is_row and not named and not order
            if name.count(" ") >= _LONGEST_MENTION or (needs_bold and not is_marked) or not (phrase.count or is_first):
                continue
            if order and not is_marked and _is_only_spoken_of(phrase, phrases[order - 1]):
                continue
            if not any(_is_the_same_kind(name, other) for other in named):
                named.append(name)
                yield GroupSpec(monster=name, count=phrase.count, leader=phrase.leads, line=place.line)


def _is_only_spoken_of(phrase: Phrase, before: Phrase) -> bool:
    """Tell `a statue of a dragon` and `the tracks of three wolves` from `a pack of three wolves`."""
    if phrase.link == "of":
        return phrase.is_singular or not before.is_singular
    return phrase.is_aside and phrase.is_singular and phrase.link != "with"


def _is_the_same_kind(name: str, other: str) -> bool:
    return any(is_same_name(name.split()[-1], word) for word in words(other))
