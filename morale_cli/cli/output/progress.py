"""A count of a long run, on the last line of stderr if that is a terminal."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_EVERY_SECONDS = 0.25


class _Progress:
    def __init__(self) -> None:
        self._is_showing = False
        self._shown_at = 0.0

    def over(self, items: Iterable[T]) -> Iterable[T]:
        return self._counting(items) if sys.stderr.isatty() else items

    def _counting(self, items: Iterable[T]) -> Iterator[T]:
        for count, item in enumerate(items, 1):
            self.show(count)
            yield item
        self.clear()

    def show(self, count: int) -> None:
        """Show how many have been done, now and then. The time runs from the first, which may have had to wait."""
        if count == 1 or not self._shown_at:
            self._shown_at = time.monotonic()
        elif time.monotonic() > self._shown_at + _EVERY_SECONDS:
            self._overwrite(f"{count:,} monsters…")
            self._shown_at = time.monotonic()

    def clear(self) -> None:
        """Make way for other output."""
        if self._is_showing:
            self._overwrite("")

    def _overwrite(self, text: str) -> None:
        from morale_cli.cli.output import screen

        screen.overwrite_line(text)
        self._is_showing = bool(text)


progress = _Progress()
