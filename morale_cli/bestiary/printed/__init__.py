"""Stat blocks as books print them and people paste them."""

from morale_cli.bestiary.model import Entry


def may_hold_figures(text: str) -> bool:
    """Tell, very quickly, whether a text is worth giving to `monsters_in`."""
    return any(word in text.lower() for word in ("ml", "hd", "hp", "moral", "hit ", "wil", "wis", "cha"))


def monsters_in(text: str, source: str | None = None) -> list[Entry]:
    """Find every monster, and every problem, in an argument or a pasted block."""
    from morale_cli.bestiary.readers import stat_lines
    from morale_cli.bestiary.shapes import Shapes

    node = stat_lines.parse(text)
    if node is None:
        return []
    return [Shapes(source or "").monster(node)]
