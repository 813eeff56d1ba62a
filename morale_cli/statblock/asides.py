"""Figures in brackets or in a sentence, which may be a monster of their own or only a remark."""

from morale_cli import limits
from morale_cli.statblock.evidence import Block, is_monster
from morale_cli.statblock.figures import Figure, pattern
from morale_cli.statblock.labels import TIMES
from morale_cli.statblock.openings import Lead, Opening


class Asides:
    """The asides that are open in one paragraph, innermost last. The block that they interrupt goes on after them."""

    def __init__(self, *, typed: bool) -> None:
        self.monsters: list[Block] = []  # the asides that have ended, and were monsters
        self.remarks: list[Figure] = []  # figures that belong to the interrupted block, as in `AC 6 (hp 4)`
        self.sentence_has_monster = False
        self._open: list[Block] = []
        self._typed = typed

    def take(self, figure: Figure, opening: Opening) -> bool:
        """Take a figure if it belongs to an aside, and tell whether it did."""
        lead = opening.lead
        if self._open and self._open[-1].lead is Lead.SENTENCE and lead not in (Lead.LIST, Lead.BRACKET):
            self._end_innermost()
        if lead is Lead.BRACKET or (lead is Lead.SENTENCE and not self._open):
            if len(self._open) >= limits.NESTING:
                self._end_innermost()
            self._open.append(Block(lead, opening.name, depth=1, beside_a_monster=self.sentence_has_monster))
        elif self._open and self._begins_another(figure, opening):
            first = self._open[-1]
            self._end_innermost()
            self._open.append(
                Block(first.lead, opening.name, depth=first.depth, beside_a_monster=True, shares_its_bracket=True)
            )
        if self._open:
            self._open[-1].add(figure)
        return bool(self._open)

    def close_brackets(self, text: str, start: int, end: int) -> int:
        """End each aside whose bracket closes between two positions. Give the position after the last."""
        after = start
        for position in range(start, end):
            if not self._open or self._open[-1].lead is not Lead.BRACKET:
                break
            if text[position] in "([":
                self._open[-1].depth += 1
            elif text[position] in ")]":
                self._open[-1].depth -= 1
                if self._open[-1].depth == 0:
                    after = position + 1
                    if times := pattern(TIMES).match(text, after, end):
                        self._open[-1].count_after = times[1]
                        after = times.end()
                    self._end_innermost()
                    if self._open:
                        self._open[-1].depth -= 1  # the outer one had counted this bracket as it opened
        return after

    def any_are_open(self) -> bool:
        return bool(self._open)

    def end_all(self) -> None:
        """End every aside, at the end of a paragraph."""
        while self._open:
            self._end_innermost()
        self.sentence_has_monster = False

    def _begins_another(self, figure: Figure, opening: Opening) -> bool:
        """One bracket may hold two monsters: `(AC 6, ML 7; chief: AC 5, ML 9)`."""
        if opening.lead is Lead.COLON:
            return True
        field = figure.label.field
        is_repeat = figure.label.is_key and bool(figure.value) and field in self._open[-1].stated()
        return is_repeat and (opening.name is not None or field in ("morale", "hit_dice"))

    def _end_innermost(self) -> None:
        aside = self._open.pop()
        if is_monster(aside, typed=self._typed):
            self.monsters.append(aside)
            self.sentence_has_monster = True
        elif aside.name is None and aside.lead is Lead.BRACKET:
            if self._open:
                for figure in aside.figures:
                    self._open[-1].add(figure)
            else:
                self.remarks.extend(aside.figures)
