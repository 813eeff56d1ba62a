"""Modifiers in a sheet. A spreadsheet keeps `-1` as it was typed, but `+2` as 2, which looks like a score."""

from collections.abc import Collection

from morale_cli.bestiary.fields import field_name
from morale_cli.errors import MoraleError
from morale_cli.words import plain_dashes, whole_number

_OF_THE_BODY = ("str", "strength", "dex", "dexterity", "con", "constitution")
_OF_THE_MIND = ("int", "wis", "cha")
_HIGHEST_MODIFIER = 10
_HIGHEST_USUAL_MODIFIER = 5


class LostSigns:
    """Tells from the first rows of a sheet which of its columns hold modifiers.

    `doubts` has a problem for each ability whose column could hold either scores or modifiers.
    """

    def __init__(self, header: list[str], rows: list[list[str]]) -> None:
        self._fields = ["" if _says_score(key) else field_name(key[:100]) for key in header]
        self._rows = rows
        self._columns_of_modifiers: list[int] = []
        self.doubts: dict[str, MoraleError] = {}
        self._judge_abilities()
        first_marks = {number[0] for number in self._numbers_in(["morale"])}
        if "-" in first_marks and "+" not in first_marks and "system" not in self._fields:
            self._columns_of_modifiers += self._columns_of(["morale"])

    def restore(self, cells: list[str]) -> None:
        """Put the plus signs back into a row."""
        for column in self._columns_of_modifiers:
            number = whole_number(cells[column]) if column < len(cells) else None
            if number is not None and number <= _HIGHEST_MODIFIER:
                cells[column] = f"{number:+}"

    def _judge_abilities(self) -> None:
        abilities = (*_OF_THE_BODY, *_OF_THE_MIND)
        numbers = self._numbers_in(abilities)
        unsigned = [whole_number(number) or 0 for number in numbers if number[0] not in "+-"]
        if not unsigned or max(unsigned) > _HIGHEST_MODIFIER:
            return
        all_are_low = max(unsigned) <= _HIGHEST_USUAL_MODIFIER
        has_signs = len(unsigned) < len(numbers)
        # No creature has a Wisdom score of 0, or a body that is feeble in every way.
        if (
            has_signs
            or 0 in map(whole_number, self._numbers_in(["wis"]))
            or (all_are_low and self._numbers_in(_OF_THE_BODY))
        ):
            self._columns_of_modifiers += self._columns_of(abilities)
        elif all_are_low and len(self._numbers_in(["wis"])) > 1:
            problem = "this column could hold scores or modifiers; end its heading with 'score' or with 'mod'"
            self.doubts = {field: MoraleError(problem) for field in _OF_THE_MIND if field in self._fields}

    def _columns_of(self, fields: Collection[str]) -> list[int]:
        return [column for column, field in enumerate(self._fields) if field in fields]

    def _numbers_in(self, fields: Collection[str]) -> list[str]:
        columns = self._columns_of(fields)
        cells = (plain_dashes(row[column]).strip() for row in self._rows for column in columns if column < len(row))
        return [cell for cell in cells if whole_number(cell) is not None]


def _says_score(heading: str) -> bool:
    return heading.lower().endswith("score") and field_name(heading[:100]) in _OF_THE_MIND
