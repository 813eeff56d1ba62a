"""The first step in reading any field's value."""

from morale_cli import limits
from morale_cli.errors import MoraleError
from morale_cli.words import plain_dashes


def tidy(typed: str) -> str:
    """Give a value in small letters, with plain dashes and single spaces. One that is too long is refused."""
    if len(typed) > limits.FIELD_CHARS:
        raise MoraleError(f"'{typed[:40]}…' is over the limit of {limits.FIELD_CHARS} characters; shorten it")
    return " ".join(plain_dashes(typed).lower().split())
