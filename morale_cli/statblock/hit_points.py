"""How many creatures a block is about, and the hit points of each: `hp 8, 3, 2`, `hp 5 (x2), 8`, `(ML 7) ×5`."""

from morale_cli import limits
from morale_cli.errors import MoraleError
from morale_cli.files.nodes import Node
from morale_cli.statblock.evidence import Block
from morale_cli.statblock.figures import Figure, pattern
from morale_cli.statblock.labels import TIMES

_DICE_AFTER_HP = r"\((?:[0-9]+ HD; ?)?([0-9]+d[0-9][0-9d +-]*|[0-9]+(?= HD))"
_NUMBER_LEFT_OVER = (
    r"(?:[,;]|\s?[xX×])\s?[0-9]+\s?(?:[,;](?![0-9]{3})|\.?$)|(?:\s?[+*/-]\s?|[.d]|\s(?:or|to|of|plus)\s)[0-9]"
)
_IN_ALL = r"\s\(?(?:total|in total|in all|combined|altogether|(?:between|among) them)\b"
_WORDS_LEFT_OVER = r" (?!(?:each|apiece|ea|and|max|avg|average)\b)[a-z]{2}"


def put_count(node: Node, block: Block) -> None:
    """Put the count that stands before a block's figures or after them. Raise if the two disagree."""
    before = block.name.count if block.name else None
    after = block.count_after or _count_that_ends(block.figures[-1])
    if count := after or before:
        node.put("count", count, node.line)
    if after and block.shares_its_bracket:
        raise MoraleError(f"'×{after}' follows a bracket with several monsters; give each its own bracket")
    if after and before not in (None, "1", after):
        raise MoraleError(f"the count is both {before} and {after}; keep one")


def _count_that_ends(last: Figure) -> str | None:
    """Read the count in `ML 8 ×5`. After an attack or its damage, such a figure counts blows and not creatures."""
    if last.label.field == "hp" or not (last.label.is_key or last.key in ("AL", "XP")):
        return None
    text = last.value + last.rest
    if "x" not in text.lower() and "×" not in text:
        return None
    if times := pattern(rf"[^,;]*?[,;]?{TIMES}[\s.]*").fullmatch(text):
        return times[1]
    return None


def put_hit_points(node: Node, figure: Figure, block: Block) -> None:
    """Put `7`, `3 each`, `8, 3, 2` or `52 (8d8 + 16)` in the fields that it speaks of."""
    text = " ".join(figure.value.split())
    dice = None
    if total := pattern(rf"([0-9]+){_IN_ALL}").match(text + figure.rest):
        _put_shares(node, int(total[1]), figure.line)
        return
    if _is_read_in_part(text, figure.rest):
        printed = " ".join((figure.value + figure.rest).split()).rstrip(",;")[:40]
        raise MoraleError(f"'hp {printed}' cannot be read whole; write a list such as 'hp 5, 5, 8' or 'hp 5 (x2), 8'")
    if varying := pattern(r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?|[0-9]+(?:-| to )[0-9]+").match(text):
        stated = pattern(r" ?\(([0-9]+)\)").fullmatch(text, varying.end())
        node.put("hp", stated[1] if stated else varying[0].replace(" to ", "-"), figure.line)
        dice = varying[0] if pattern("[0-9]+d").match(text) else None
    else:
        _put_listed(node, pattern(r"\((?![xX×] ?[0-9])").split(text)[0], figure.line)
        if in_brackets := pattern(_DICE_AFTER_HP).search(text):
            dice = in_brackets[1].strip()
    if dice and "hit_dice" not in block.first_at:
        node.put("hit_dice", dice, figure.line)


def _is_read_in_part(text: str, rest: str) -> bool:
    """Tell whether what follows some hit points changes their meaning, as in `hp 12+3` or `hp 8 per head`."""
    if pattern(_NUMBER_LEFT_OVER).match(rest) or pattern(r"\([0-9]+ ?[xX×]\)").search(text):
        return True
    return text[-1:].isdigit() and pattern(_WORDS_LEFT_OVER).match(rest) is not None


def _put_shares(node: Node, total: int, line: int) -> None:
    """Share `hp 12 total` among the creatures, as evenly as it will go."""
    count = node.get("count", "1")
    if not (isinstance(count, str) and count.isdigit() and 0 < int(count) <= min(total, limits.GROUP)):
        raise MoraleError(f"{total} hit points cannot be shared among {count}; give those of each, as in 'hp 4 each'")
    share, left_over = divmod(total, int(count))
    if left_over:
        node.put("hp_each", ",".join(str(share + (place < left_over)) for place in range(int(count))), line)
    else:
        node.put("hp", str(share), line)


def _put_listed(node: Node, listed: str, line: int) -> None:
    """Put one number for all, or a number for each. A list says how many there are, and must fit any other count."""
    count = node.get("count", "")
    if pattern(r"[0-9],[0-9]{3} ?").fullmatch(listed):
        listed = listed.replace(",", "")
    numbers = pattern("[0-9]+").findall(listed)
    if len(numbers) == 1 or (len(numbers) == 2 and "/" in listed and count != "2"):
        node.put("hp", numbers[-1], line)  # `12/20` is what is left of 20
        return
    each = _one_for_each(listed)
    is_one_product = len(numbers) == 2 and pattern(r"[0-9]+ ?[xX×]").match(listed) is not None
    if is_one_product and count == numbers[0]:
        node.put("hp", numbers[1], line)  # four orcs with `hp 4x3` have 3 each
        return
    # The count of one in `a patrol (hp 4, 3, 2)` is only an article.
    if isinstance(count, str) and count.isdigit() and count not in ("1", str(len(each))):
        raise MoraleError(f"there are {count}, but 'hp {listed.strip()[:40]}' is for {len(each)}; correct one of them")
    if len(numbers) == 2 and len(set(each)) == 1 and pattern("[xX×]").search(listed):
        node.put("hp", each[0], line)
    else:
        node.put("hp_each", ",".join(each), line)
    if count in ("", "1"):
        node.put("count", str(len(each)), line)


def _one_for_each(listed: str) -> list[str]:
    """Write out `5 (x2), 8` as 5, 5 and 8."""
    each: list[str] = []
    for hp, times in pattern(rf"([0-9]+)(?: each)?(?:{TIMES})?").findall(listed):
        each += [hp] * int(times or 1)
        if len(each) > limits.GROUP:
            raise MoraleError(f"these hit points are for more than the limit of {limits.GROUP:,} creatures")
    return each
