"""A shelf is all that one path or one bundled bestiary holds, packed and indexed so that it opens quickly."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec import Raw, Struct, msgpack

from morale_cli.bestiary.model import Encounter, Monster
from morale_cli.bestiary.names import other_names
from morale_cli.errors import Fault, MoraleError
from morale_cli.files.nodes import Node, plain
from morale_cli.names import NameIndex, keys_of, keys_to_try
from morale_cli.words import words

# The bad ones are problems: with a named monster, with a named encounter, or with text that only mentions names.
# The unread ones have only the names of an entry whose note has been skimmed, and the path of that note.
CardKind = Literal[
    "monster", "encounter", "bad monster", "bad encounter", "bad text", "unread monster", "unread encounter"
]


class _PlainMonster(Struct, array_like=True):
    """A monster as the cache keeps it: its fields and their lines, but not the entry as it was typed."""

    name: str
    fields: dict[str, Any]
    unreadable: dict[str, str]  # the fields that are problems
    lines: dict[str, int]
    system: str | None
    source: str | None
    line: int | None
    book: str | None

    def as_monster(self) -> Monster:
        lines_only = Node(self.line or 0)
        lines_only.lines = self.lines
        fields = self.fields | {field: MoraleError(problem) for field, problem in self.unreadable.items()}
        return Monster(self.name, fields, self.system, self.source, self.line, lines_only, book=self.book)


class Card(Struct, array_like=True, eq=False):
    """One entry with the names that find it. The entry is unpacked only when it is wanted."""

    kind: CardKind
    name: str
    other_names: Sequence[str]
    packed: bytes

    def entry(self) -> Any:
        """Unpack the monster, the encounter or the problem."""
        if self.kind == "monster":
            return msgpack.decode(self.packed, type=_PlainMonster).as_monster()
        if self.kind == "encounter":
            return msgpack.decode(self.packed, type=Encounter)
        return Fault(*msgpack.decode(self.packed))


def card_for(entry: Monster | Encounter) -> Card:
    """Make the card of a monster or an encounter."""
    if isinstance(entry, Encounter):
        name, *others = map(str, entry.names())
        return Card("encounter", name, others, _pack(entry))
    record = _PlainMonster(
        name=entry.name,
        fields=plain(entry.fields),
        unreadable={field: str(value) for field, value in entry.fields.items() if isinstance(value, MoraleError)},
        lines={str(key): line for key, line in entry.entry.lines.items()} if entry.line else {},
        system=entry.system,
        source=entry.source,
        line=entry.line,
        book=entry.book,
    )
    return Card("monster", str(entry.name), [str(name) for name in other_names(entry)], _pack(record))


def card_for_problem(problem: MoraleError, kind: CardKind, name: str, other_names: Sequence[str] = ()) -> Card:
    """Make the card of a problem, which is raised when one of these names is looked up."""
    if not isinstance(problem, Fault):
        problem = Fault(None, None, str(problem))
    parts = (problem.file, problem.line, problem.problem, problem.name, problem.field)
    return Card(kind, name, other_names, _pack(parts))


class Shelf(Struct, dict=True):
    """Cards in the order of their files. Each is kept as bytes until a look-up comes to it."""

    stored_cards: list[Raw]
    # The index is two lists side by side, in the order of the keys. They load far faster than a dict would.
    keys: list[str]
    places: list[int]
    monster_names: list[str]
    encounter_places: list[int]

    def __post_init__(self) -> None:
        self._cards: dict[int, Card] = {}

    def card(self, place: int) -> Card:
        if place not in self._cards:
            self._cards[place] = _CARD_DECODER.decode(self.stored_cards[place])
        return self._cards[place]

    def cards(self) -> list[Card]:
        return [self.card(place) for place in range(len(self.stored_cards))]

    def monsters(self) -> list[Monster]:
        return [card.entry() for card in self.cards() if card.kind == "monster"]

    def encounters(self) -> list[Encounter]:
        return [card.entry() for card in self.encounter_cards()]

    def encounter_cards(self) -> list[Card]:
        return [self.card(place) for place in self.encounter_places]

    def candidates(self, typed: str) -> list[Card]:
        """List every card that this text could mean. `best_matches` then chooses among them."""
        places: set[int] = set()
        for key in keys_to_try(typed):
            first = bisect_left(self.keys, key)
            if first < len(self.keys) and self.keys[first] == key:
                places.update(self.places[first : bisect_right(self.keys, key)])
        return [self.card(place) for place in sorted(places)]


def shelf_of(cards: Iterable[Card]) -> Shelf:
    """Index some cards under every key that `NameIndex` could find them by."""
    stored_cards = []
    index = []
    monster_names = []
    encounter_places = []
    for place, card in enumerate(cards):
        stored_cards.append(Raw(msgpack.encode(card)))
        names = filter(None, (card.name, *card.other_names))
        for key in {key for name in names for key in keys_of(words(name) or [name])}:
            index.append((key, place))
        if card.kind in ("monster", "unread monster"):
            monster_names.append(card.name)
        elif card.kind in ("encounter", "unread encounter"):
            encounter_places.append(place)
    index.sort()
    return Shelf(
        stored_cards=stored_cards,
        keys=[key for key, _ in index],
        places=[place for _, place in index],
        monster_names=monster_names,
        encounter_places=encounter_places,
    )


def best_matches(shelves: Sequence[Shelf], typed: str, kinds: Sequence[CardKind]) -> list[Card]:
    """List the cards of these kinds that go by a name, taking the shelves together as one."""
    cards = [card for shelf in shelves for card in shelf.candidates(typed) if card.kind in kinds]
    if len(cards) < 2:
        return cards
    return NameIndex(cards, lambda card: card.other_names).find(typed)


_pack = msgpack.Encoder(enc_hook=str).encode  # text that was in quotes is of a class of its own
_CARD_DECODER = msgpack.Decoder(Card)
