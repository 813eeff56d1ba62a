"""Telling the format of a pipe, or of a file whose extension leaves it open, from how it begins."""

import re

from morale_cli.bestiary.formats import WORKBOOKS, InputFormat

_SAMPLE_CHARS = 100_000
_SAMPLE_LINES = 200
_LINE_CHARS = 2_000

_NOTE_FENCE = r"(?m)^[ \t>*+-]{0,40}(```|~~~)[`~]* *(statblock|encounter)|`encounter:"
_TABLE_DIVIDER = r"(?m)^[> ]{0,10}(?=.*\|)(?=.*-)[-|: ]+$"
_HEADING_OR_BOLD = r"(?m)^[> ]{0,10}#{1,6} |\*\*\w|__\w"
# A key that only our own files have, at the start of a line or inside braces.
_OUR_KEY = (
    r"""(?m)(?:^[-\s]{0,40}(?:[&!]\S+ )*|[{,] *)["']?(?:name|monsters|system|encounters|tables)["']? *:(?:\s|$)"""
)
# Brackets, anchors, tags and directives, which printed stat blocks never begin with.
_YAML_OPENING = r"(?:- +)*(?:[^:\n]{1,100}: +)?(?:\{(?!\{)|&\w|![\w!])|%YAML|\? "
_YAML_LINE = r"#.*|---.*|\.\.\.|-(?: .*)?|[^:]+:(?: .*)?|[\s{\[].*|[\w\"]*"
# A label and its figure with no colon between them, or after another figure on the same line.
_PRINTED_FIGURE = r"(?i)\b(?:ML|HD|AC|hp|morale|WIL|Cha|Wis) [-+]?[0-9]|[0-9] HP\b|[,;(] *(?:ML|HD|M|morale): "
_LABEL_BEGINS_A_LINE = r"(?im)^(?:AC|HD|ML|armou?r class|hit dice|morale)(?::\s|\t)\s*(?:[a-z ]+\()?[-+]?[0-9½]"


def is_workbook(sample: bytes) -> bool:
    """Tell whether bytes begin as a zip file does, or as the older Office formats do."""
    return sample.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def format_of(head: str, by_extension: InputFormat | None) -> InputFormat:
    """Choose the format of a file that begins with this text."""
    if not head or head.isspace():
        return "yaml"  # a pipe may yet bring more
    if by_extension in ("json", "jsonl"):
        return _json_or_lines(head)
    if (
        by_extension in ("csv", "tsv")
        and head.lstrip().startswith("|")
        and re.search(_TABLE_DIVIDER, head[:_LINE_CHARS])
    ):
        return "markdown"
    if by_extension is None or by_extension == "text" or by_extension in WORKBOOKS:
        return recognise(head, is_txt=by_extension == "text")
    return by_extension


def recognise(head: str, *, is_txt: bool = False) -> InputFormat:
    """Choose a format from the text alone. A `.txt` file is YAML only where it has our own keys."""
    lines = [line[:_LINE_CHARS] for line in head[:_SAMPLE_CHARS].strip().splitlines()[:_SAMPLE_LINES]]
    sample = "\n".join(lines)
    if re.match(r"(?i)<(!DOCTYPE html|html|body|table|h[1-6]>.*\s*<)", sample) and not re.search(
        _HEADING_OR_BOLD, sample
    ):
        return "html"
    if re.match(r"<(\?xml|!DOCTYPE (?!html)|(compendium|campaign|data|monsters?|npc)\b)", sample):
        return "xml"
    if re.match(r"\{(?!\{)|\[\s*(?:[{\]\"]|$)", sample):
        return _json_or_lines(head)
    if re.search(_NOTE_FENCE, head[:_SAMPLE_CHARS]) or _has_front_matter(lines):
        return "markdown"
    content = [line for line in lines if line.strip() and not line.startswith(("#", "---"))]
    if re.search(_OUR_KEY, sample) or (content and re.match(_YAML_OPENING, content[0].lstrip())):
        return "yaml"
    if re.search(_TABLE_DIVIDER, sample):
        return "markdown"

    if _is_a_sheet(lines):
        return "csv"
    if not is_txt and _is_plain_yaml(content):
        return "yaml"
    return "markdown" if re.search(_HEADING_OR_BOLD, sample) else "text"


def _is_a_sheet(lines: list[str]) -> bool:
    """Tell whether lines are rows under a header. A stat line that wraps just after `, ML` only looks like one."""
    from morale_cli.bestiary.readers.rows import is_header
    from morale_cli.bestiary.readers.sheets import find_header

    found = find_header(f"{line}\n" for line in lines)
    if found is None:
        return False
    lines_above, separator = found
    if is_header(lines[lines_above].split(separator)):
        return True  # it has a column that is called `name`, so nothing is in doubt
    top = "\n".join(lines[: lines_above + 2])
    return not re.search(_PRINTED_FIGURE, top) and not re.search(_LABEL_BEGINS_A_LINE, top)


def _json_or_lines(head: str) -> InputFormat:
    """Either extension is used for either kind. In JSON Lines, each line is an object by itself."""
    lines = [line.strip() for line in head[:_SAMPLE_CHARS].lstrip().split("\n", 20)[:20] if line.strip()]
    if not lines or not lines[0].startswith("{") or lines[0].endswith(("[", "{", ",", ":")):
        return "json"
    if len(lines) > 1:
        return "jsonl" if lines[1].startswith("{") else "json"
    return "jsonl" if head.endswith("}\n") and len(head) < _SAMPLE_CHARS else "json"


def _has_front_matter(lines: list[str]) -> bool:
    """Tell whether there is front matter, and then prose where a second YAML document would be."""
    if lines[:1] != ["---"] or "---" not in lines[1:]:
        return False
    body = lines[lines.index("---", 1) :]
    return not all(re.fullmatch(_YAML_LINE, line) for line in body)


def _is_plain_yaml(lines: list[str]) -> bool:
    """Tell whether lines are keys and list items, such as `Imp: 7`, and not printed stat blocks."""
    if not lines or not re.match(r"\s*(?:- |-$|[^:]{1,100}:(?:\s|$))|\[", lines[0]):
        return False
    # A printed block may give each label a line, and then repeats its labels for the next monster.
    top_keys = [line.partition(":")[0] for line in lines if line[:1].isupper()]
    if len(set(top_keys)) < len(top_keys) and any(key.lower() in ("name", "morale", "hit dice") for key in top_keys):
        return False
    outside_values = [
        line for line in lines if not re.match(r"[^:]*: *\{|[-\s]+\w+: (?![A-Z]{2})|[a-z_]+: |- ['\"]", line)
    ]
    if any(re.search(_PRINTED_FIGURE, line) for line in outside_values):
        return False

    from morale_cli.files.yaml_tree import reads_to_the_end

    return reads_to_the_end("\n".join(lines))
