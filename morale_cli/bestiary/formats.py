"""The formats that monsters come in."""

from typing import Literal, NamedTuple

InputFormat = Literal["yaml", "json", "jsonl", "csv", "tsv", "markdown", "text", "html", "xml", "xlsx", "xls", "ods"]

READERS: dict[InputFormat, str] = {
    "yaml": "documents",
    "json": "documents",
    "jsonl": "json_lines",
    "csv": "sheets",
    "tsv": "sheets",
    "markdown": "notes",
    "text": "stat_lines",
    "html": "web_pages",
    "xml": "fight_club",
}
"""The module in `readers` for each format that is text."""

WORKBOOKS = ("xlsx", "xls", "ods")

EXTENSIONS: dict[str, InputFormat] = {
    ".yaml": "yaml", ".yml": "yaml", ".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl", ".db": "jsonl",
    ".csv": "csv", ".tsv": "tsv", ".md": "markdown", ".markdown": "markdown", ".txt": "text", ".xml": "xml",
    ".xlsx": "xlsx", ".xlsm": "xlsx", ".xls": "xls", ".ods": "ods", ".html": "html", ".htm": "html",
}  # fmt: skip


class ReadOptions(NamedTuple):
    """What the user has said about the files. Whatever is None is worked out from each file."""

    input_format: InputFormat | None = None
    encoding: str | None = None
