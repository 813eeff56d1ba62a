"""Gathering a pasted block, on a terminal that sends it as if it were typed a line at a time."""

import time
from collections.abc import Callable

from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress

_QUIET_SECONDS = 0.1  # nobody types the next line this soon
_POLL_SECONDS = 0.01


def rest_of_paste(keyboard: Input, is_command: Callable[[str], bool]) -> list[str]:
    """The lines that came hard on the heels of the last one. A command ends them, and is left to be run."""
    keys = _waiting_keys(keyboard)
    lines: list[str] = []
    while keys:
        end = next((place for place, key in enumerate(keys) if key.data in ("\r", "\n")), len(keys))
        line = "".join(key.data for key in keys[:end])
        if is_command(line) or not line.replace("\t", " ").isprintable():
            break
        lines.append(line)
        del keys[: end + 1]
    store_typeahead(keyboard, keys)
    return lines


def _waiting_keys(keyboard: Input) -> list[KeyPress]:
    keys = get_typeahead(keyboard)
    with keyboard.raw_mode():
        last_heard = time.monotonic()
        while time.monotonic() < last_heard + _QUIET_SECONDS and not keyboard.closed:
            if more := keyboard.read_keys():
                keys += more
                last_heard = time.monotonic()
            else:
                time.sleep(_POLL_SECONDS)
    return keys
