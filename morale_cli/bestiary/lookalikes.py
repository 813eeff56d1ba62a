"""Keys that look like one of our fields and are not understood, such as `Morale Value` or `Temperment`."""

from collections.abc import Collection
from functools import lru_cache

from morale_cli.bestiary import stat_blocks
from morale_cli.bestiary.fields import KEPT
from morale_cli.bestiary.model import Monster

_UNDERSTOOD = frozenset(KEPT) | stat_blocks.NESTING_KEYS
_WORDS_OF_ANY_FIGURE = frozenset(
    {
        "base",
        "total",
        "value",
        "val",
        "score",
        "rating",
        "bonus",
        "bonuses",
        "mod",
        "mods",
        "modifier",
        "check",
        "throw",
    }
)
_FURTHER_LABELS = {"wis_save": ["saves", "saving throws", "wisdom saving"], "will_save": ["will saving"]}
_SHORTEST_ABBREVIATION = 3
_SHORTEST_MISSPELLING = 6
_LEAST_LIKENESS = 0.85


def refuse_lookalikes(monster: Monster, needed: Collection[str]) -> None:
    """Raise a problem if a needed field is absent, and another key seems to have been meant for it."""
    for key in monster.fields.keys() - _UNDERSTOOD:
        field = _field_resembled(key)
        if field and field in needed and not monster.has(field) and monster.has(key):
            problem = f"this looks like '{field}', and is not understood; call it '{field}', or give it another name"
            raise monster.error(key, problem)


@lru_cache(maxsize=1024)
def _field_resembled(key: str) -> str | None:
    """Find the field that has a label which this key shortens, misspells or adds a word such as `bonus` to."""
    key_words = [word for word in key.split("_") if word not in _WORDS_OF_ANY_FIGURE]
    for name, field in KEPT.items():
        labels = [name.replace("_", " "), *field.labels.split(","), *_FURTHER_LABELS.get(name, ())]
        if any(_resembles(key_words, label.split()) for label in labels if label):
            return name
    return None


def _resembles(key_words: list[str], label_words: list[str]) -> bool:
    if len(key_words) != len(label_words):
        return False
    return all(map(_is_like, key_words, label_words))


def _is_like(word: str, label_word: str) -> bool:
    if word == label_word or (len(word) >= _SHORTEST_ABBREVIATION and label_word.startswith(word)):
        return True
    if len(word) < _SHORTEST_MISSPELLING or word[0] != label_word[0]:
        return False
    from difflib import SequenceMatcher

    return sorted(word) == sorted(label_word) or SequenceMatcher(None, word, label_word).ratio() >= _LEAST_LIKENESS
