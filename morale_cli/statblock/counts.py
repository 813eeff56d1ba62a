"""How many creatures a room key gives: `six`, `1,000`, `2 to 8`, `1d4 x 10`, `a pair of`, `(3)`."""

import re

from morale_cli import dice

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_UNDER_TWENTY = [*_SMALL.split(), "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SETS = {"pair": 2, "couple": 2, "brace": 2, "trio": 3}
_MULTIPLES = {"dozen": 12, "score": 20, "hundred": 100, "thousand": 1000}
_VALUES = dict(zip(_UNDER_TWENTY, range(1, 20), strict=True)) | dict(zip(_TENS, range(20, 100, 10), strict=True))
_VALUES |= _SETS | {"single": 1, "lone": 1}

_UNDER_A_HUNDRED = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_UNDER_TWENTY[:9])}))?|{'|'.join(_UNDER_TWENTY)})"
_NUMBER = (
    rf"(?:(?:half an?|a half|an?|{_UNDER_A_HUNDRED}|[0-9]+)[ -])?(?:{'|'.join(_MULTIPLES)})"
    rf"(?: (?:and )?{_UNDER_A_HUNDRED}| of)?"
    rf"|(?:a )?(?:(?:{'|'.join(_SETS)}) of|single|lone)|{_UNDER_A_HUNDRED}|[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,6}}"
)
_DIE = "[0-9]{0,4}d(?:[0-9]{1,3}|%)"
_DICE = rf"{_DIE}(?: ?\+ ?{_DIE})*(?: ?[+-] ?[0-9]{{1,3}})?(?: ?[x×*] ?[0-9]{{1,3}})?"
_RANGE = r"-| - | to | or "

COUNT = rf"(?i:{_DICE}|(?:{_NUMBER})(?:(?:{_RANGE})(?:{_NUMBER}))?)"
"""The whole of a count, in figures or in words."""

COUNT_IN_FIGURES = rf"(?:{_DICE}|[0-9]{{1,4}}(?:-[0-9]{{1,3}})?)"
COUNT_AFTER = re.compile(rf" ?(?:\([x×]?({COUNT})\)|(?<![^\W\d])[x×] ?([0-9]{{1,4}}))$")


def count_of(text: str) -> str:
    """Write a `COUNT` as a number, or as dice. A range is the dice that old books mean by it."""
    text = text.lower()
    if re.search(_DIE, text):
        return text.replace(" ", "")
    if re.fullmatch(_NUMBER, text):
        return str(_number(text))
    ends = re.fullmatch(rf"({_NUMBER})(?:{_RANGE})({_NUMBER})", text)
    if ends and _number(ends[1]) < _number(ends[2]):
        return dice.spanning(_number(ends[1]), _number(ends[2]))
    return text  # it is refused when it is used


def _number(text: str) -> int:
    number = 0
    for word in re.split("[ -]", text.replace(",", "")):
        if word in _MULTIPLES:
            number = max(1, number) * _MULTIPLES[word]
        else:
            number += int(word) if word.isdigit() else _VALUES.get(word, 0)
    return number // 2 if "half" in text else number
