"""The words of the table prompt, where commands need no prefix and some have shorter names."""

from collections.abc import Sequence
from typing import Any

ALIASES = {
    "status": ["fight"],
    "sleep": ["fight", "down"],
    "react": ["reaction"],
    "parley": ["reaction"],
    "roster": ["party"],
    "retainers": ["retainer"],
    "loyalty": ["retainer", "loyalty"],
}
OWN_COMMANDS = {
    "use": "Change the ruleset: use RULESET",
    "help": "Show this, or more: help COMMAND",
    "quit": "Leave; so does Ctrl-D.",
}
QUIT = ("quit", "exit", "q")


def in_full(root: Any, words: Sequence[str]) -> list[str]:
    """A line as a shell would have it after `morale`. `check` may be the fight's or not, and is left as it is."""
    if words and words[0].lower() == "morale":
        words = words[1:]
    if not words:
        return []
    first, rest = words[0].lower(), list(words[1:])
    if first == "wake":
        return ["fight", "heal", *rest, "0"]
    if first in ALIASES:
        return ALIASES[first] + rest
    if first not in root.commands and first in root.commands["fight"].commands:
        return ["fight", first, *rest]
    return [first, *rest]


def is_command(root: Any, line: str) -> bool:
    words = in_full(root, line.split())
    return bool(words) and (words[0] in root.commands or words[0] in OWN_COMMANDS or words[0] in (*QUIT, "?"))
