"""Who offers work to whom, and where: `Hilda for Cedric in Threshold`."""

from collections.abc import Sequence

from msgspec import Struct

from morale_cli.errors import UsageError
from morale_cli.grammar.tokens import IsName, longest_name


class OfferPhrase(Struct, kw_only=True):
    """The words of each part of an offer."""

    candidate: list[str] = []
    employer: list[str] = []
    place: list[str] = []
    situations: list[str] = []


class OfferReader:
    """Sorts the words of an offer into its parts. `is_known` tells the whole name of a character."""

    def __init__(self, *, is_known: IsName, is_situation: IsName) -> None:
        self._is_known = is_known
        self._is_situation = is_situation

    def read(self, words: Sequence[str], *, employer: str | None, place: str | None) -> OfferPhrase:
        """The command line joins plain words to the name before them, so any part may run on into another."""
        phrase = OfferPhrase()
        self._read_part(words, phrase.candidate, phrase)
        if employer:
            self._read_part(employer.split(), _unused(phrase.employer, "employer"), phrase)
        if place:
            self._read_part(place.split(), _unused(phrase.place, "place"), phrase)
        return phrase

    def _read_part(self, words: Sequence[str], part: list[str], phrase: OfferPhrase) -> None:
        start = 0
        while start < len(words):
            word = words[start]
            if end := longest_name(words, start, self._is_known):
                part += words[start:end]
                start = end
                continue
            start += 1
            if self._is_situation(word):
                phrase.situations.append(word)
            elif word == "for":
                if longest_name(words, start, self._is_known) is None:
                    raise UsageError(
                        "'for' needs the whole name of one of the party after it; a new player is an `employer=`"
                    )
                part = _unused(phrase.employer, "employer")
            elif word == "in" and part is not phrase.place:  # a place may be the Hole in the Oak
                if start == len(words):
                    raise UsageError("'in' needs a place after it")
                part = _unused(phrase.place, "place")
            elif word == "at" and part is not phrase.place:
                raise UsageError("'at' could begin a place or be part of a name; write 'in', or put the name in quotes")
            else:
                part.append(word)


def _unused(part: list[str], what: str) -> list[str]:
    if part:
        raise UsageError(f"the {what} is given twice; keep one")
    return part
