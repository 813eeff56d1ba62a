"""Tables in a note. One with a monster to a row is read here, and any other is rewritten as lines."""

import re
from collections.abc import Iterator, Sequence

from morale_cli.bestiary.fields import KEPT, OF_A_BODY, OF_A_MIND, SIZES, field_name
from morale_cli.errors import Fault
from morale_cli.files.nodes import Node, duplicate
from morale_cli.statblock.counts import COUNT_IN_FIGURES
from morale_cli.statblock.labels import SIZE_AND_TYPE, is_section_title, label_spelled
from morale_cli.statblock.page.pieces import BELOW_EVERY_HEADING, Break, Heading, Line, Piece, Row, Table
from morale_cli.words import words

_MOST_LABELS = 60
_SCORING_FIELDS = OF_A_MIND | {"morale", "hit_dice"}
_CREATURE_HEADERS = frozenset({"beast", "animal", "npc", "foe", "enemy", "encounter", "unit", "troop", "troops"})
_COUNT_HEADERS = frozenset({"no", "#", "number", "qty", "count"})
_STAT_LINE = r"(?:AC|HD|ML|hp|HP|Init):? ?[-+]?[0-9½].*[,;] "
_GRADE_HEADERS = frozenset({"category", "age", "level", "rank", "tier", "size", "day", "round", "date"})
_KINDS = frozenset(
    """ordinary normal common lesser greater giant young adult black brown white red green blue grey gray
    cave dire wild war riding male female""".split()  # noqa: SIM905
).union(SIZES)
"""Column headings that tell kinds apart, and are no name without the heading above the table."""


def read_table(table: Table, *, file: str, heading: str | None) -> Iterator[Piece | Node | Fault]:
    """Give a table's monsters as mappings, or else the lines that say the same as the table."""
    header, *body = [row for row in table.rows if not _is_divider(row)] or table.rows[:1]
    fields = [_field_of(cell) for cell in header.cells]
    side_fields = {_field_of(row.cells[0]) for row in (header, *body[:_MOST_LABELS])}
    figure_columns = set(fields) & (_SCORING_FIELDS | OF_A_BODY)
    is_upright = bool(figure_columns) and not _holds_values(header)
    name_column = _name_column(header, fields, body)

    if is_upright and name_column is not None:
        yield from _a_monster_to_a_row(header, body, name_column, file)
    elif is_upright and len(body) == 1 and len(figure_columns) > 1:
        for title, value in zip(header.cells, _signed_alike(header, body[0]), strict=False):
            yield _labelled_line(body[0].number, title, value)
        yield Break()
    elif is_upright and "morale" in fields and not OF_A_BODY.isdisjoint(fields):
        yield Fault(file, header.number, "this table has monsters' figures but no names; add a column 'Name'")
    elif not OF_A_BODY.isdisjoint(side_fields) and _is_on_its_side(header, body):
        yield from _a_monster_to_a_column(header, body, heading)
    else:
        if not is_upright or ("morale" not in fields and "hit_dice" not in fields):
            body = [header, *body]  # it may hold the names of the six abilities, or a stat line
        if OF_A_BODY.isdisjoint(side_fields):
            body = [row for row in body if _field_of(row.cells[0]) != "morale"]  # a rule, or some other game's
        for row in body:
            if text := _row_as_text(row, header):
                yield Line(row.number, text, ends_here=True)
        yield Break()


def _row_as_text(row: Row, header: Row) -> str:
    """Join a row's cells. One that holds a stat line gets the name, and any count, from the cells before it."""
    fields = [_field_of(title) for title in header.cells]
    for column, cell in enumerate(row.cells):
        if not re.match(_STAT_LINE, cell):
            continue
        before = row.cells[:column]
        names = [place for place, text in enumerate(before) if re.search(r"[^\W\d_]{2}", text)]
        if "name" in fields[:column]:
            names = [fields.index("name")]
        if not names or any(re.match(_STAT_LINE, text) for text in before) or label_spelled(before[names[0]]):
            break
        name = before[names[0]]
        for title, text in zip(header.cells[names[0] + 1 :], before[names[0] + 1 :], strict=False):
            if is_count_header(title) and re.fullmatch(COUNT_IN_FIGURES, text):
                name = f"{name} ({text})"
        return " | ".join([f"{name}: {cell}", *filter(None, row.cells[column + 1 :])])
    return " | ".join(cell for cell in row.cells if cell)


def _field_of(header_cell: str) -> str:
    if field_name(header_cell) in KEPT:
        return field_name(header_cell)
    label = label_spelled(header_cell)
    if label:
        return label.field
    return ""


def is_count_header(title: str) -> bool:
    """Tell whether a column says how many creatures come."""
    return _field_of(title) == "number_appearing" or title.lower().rstrip(".") in _COUNT_HEADERS


def _is_divider(row: Row) -> bool:
    return not any(cell.strip("-: ") for cell in row.cells)


def _holds_values(header: Row) -> bool:
    """Tell whether a first row is already data, as in `| Armor Class | 6 |`."""
    return len(header.cells) > 1 and label_spelled(header.cells[0]) is not None and header.cells[1][:1].isdigit()


def _name_column(header: Row, fields: list[str], body: list[Row]) -> int | None:
    """Find the column of names: the one headed so, or else the first column of text in a table of monsters."""
    scoring = _SCORING_FIELDS.intersection(fields)
    body_fields = OF_A_BODY.intersection(fields)
    if "name" in fields:
        is_the_party = any(field_name(cell) in ("player", "class") for cell in header.cells)
        if scoring or ({"ac", "hp"} <= set(fields) and not is_the_party):
            return fields.index("name")
        return None
    for column, cell in enumerate(header.cells):
        title = " ".join(words(cell))
        values = [row.cells[column] for row in body if column < len(row.cells)]
        if title in _GRADE_HEADERS or fields[column] not in ("", "type"):
            return None
        if any(re.search(r"[^\W\d_]{2}", value) for value in values):
            is_plainly_monsters = len(scoring.union(body_fields)) > 1 and bool(body_fields)
            if scoring and (is_plainly_monsters or title in _CREATURE_HEADERS):
                return column
            return None
    return None


def _a_monster_to_a_row(header: Row, body: list[Row], name_column: int, file: str) -> Iterator[Node | Fault]:
    keys = _keys(header, name_column)
    for row in body:
        if row.cells == header.cells:
            continue
        if not any(map(str.isdigit, row.cells)):
            row_fields = [_field_of(cell) for cell in row.cells]
            if "name" in row_fields and "morale" in row_fields:
                keys = _keys(row, row_fields.index("name"))  # a later section has its own header
                continue
        if sum(1 for cell in row.cells if cell) == 1 and len(keys) > 2 and row.cells[0]:
            continue  # a row with one cell is the title of a section
        node = Node(row.number)
        if any(row.cells[len(keys) :]):
            node.fault = Fault(file, row.number, r"more cells than columns; write a bar inside a cell as \|")
        for key, cell in zip(keys, row.cells, strict=False):
            if key in node:
                node.fault = duplicate(file, header.number, key)
            node.put(key, cell, row.number)
        yield node


def _keys(header: Row, name_column: int) -> list[str]:
    """Give each column its key. A printed label that a monster file does not know becomes our name for it."""
    keys = []
    for column, cell in enumerate(header.cells):
        field = _field_of(cell)
        if column == name_column:
            field = "name"
        if field in KEPT and field_name(cell) != field:
            keys.append(field)
        else:
            keys.append(cell or f"column {column + 1}")
    return keys


def _signed_alike(header: Row, row: Row) -> list[str]:
    """In a row of six modifiers, `0` is a modifier too."""
    if len(header.cells) == 6 and any(re.fullmatch(r"[+−–-][0-9]", cell) for cell in row.cells):
        return [f"+{cell}" if cell.isdigit() else cell for cell in row.cells]
    return row.cells


def _is_on_its_side(header: Row, body: list[Row]) -> bool:
    """Tell whether labels run down the first column only, and not in pairs across each row."""
    later_cells = [cell for row in body for cell in row.cells[2:] if len(cell) > 1]
    labels_across = [label for cell in later_cells if (label := label_spelled(cell)) and label.is_key]
    return len(header.cells) > 1 and not labels_across


def _a_monster_to_a_column(header: Row, body: list[Row], heading: str | None) -> Iterator[Piece]:
    """Rewrite each column as a stat block with one label to a line."""
    corner_label = label_spelled(header.cells[0])
    if corner_label and corner_label.field != "name":
        body = [header, *body]
        header = Row(header.number, [""] * len(header.cells))
    columns = [
        column
        for column in range(1, len(header.cells))
        if any(row.cells[column] for row in body if column < len(row.cells))
    ]
    titles, types = zip(*map(_title_and_type, header.cells), strict=True)
    for column in columns:
        name = _column_name(titles, column, heading)
        if len(columns) > 1:
            yield Heading(header.number, name or _name_in(header.cells[column]), BELOW_EVERY_HEADING)
        elif name:
            yield Line(header.number, name, bold=(name,), ends_here=True)
        if types[column]:
            yield Line(header.number, types[column], ends_here=True)
        for row in body:
            if column < len(row.cells) and row.cells[column]:
                yield _labelled_line(row.number, row.cells[0], row.cells[column])
        yield Break()
    if len(columns) > 1:
        yield Heading(header.number, "", BELOW_EVERY_HEADING)


def _title_and_type(cell: str) -> tuple[str, str]:
    """Part a cell such as `Aboleth Huge Aberration (Aquatic)`, as the 3.5e SRD heads its columns."""
    if type_line := re.search(rf"(?i)(?:^|(?<= )){SIZE_AND_TYPE}\)?$", cell):
        return cell[: type_line.start()].rstrip(" ,;:-"), type_line[0]
    return cell, ""


def _column_name(titles: Sequence[str], column: int, heading: str | None) -> str:
    """Join the name in a table's corner to a column's own: `Bear, Black`."""
    family, *kinds = [_name_in(cell) for cell in titles]
    kind = kinds[column - 1]
    if not family and heading and any(" ".join(words(other)) in _KINDS for other in kinds):
        family = _name_in(heading)
    if family and kind and not set(words(family)) <= set(words(kind)):
        return f"{family}, {kind}"
    return kind or family


def _name_in(cell: str) -> str:
    if is_section_title(cell) or field_name(cell) in ("name", "field", "property") or not words(cell):
        return ""
    return cell


def _labelled_line(number: int, label: str, value: str) -> Line:
    if not label:
        return Line(number, value or "-", ends_here=True)
    return Line(number, f"{label.rstrip(': ')}: {value}".strip(), ends_here=True)
