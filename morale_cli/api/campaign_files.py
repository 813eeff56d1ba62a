"""Where campaigns are kept in the user's folder, and which of them is in use."""

import os
from functools import lru_cache

from morale_cli.errors import UsageError, suggest
from morale_cli.words import slug

DEFAULT_CAMPAIGN = "default"
_LONGEST_NAME = 60


@lru_cache(maxsize=8)
def path_of(home: str, name: str) -> str:
    if name == DEFAULT_CAMPAIGN:
        return os.path.join(home, "campaign.db")
    return os.path.join(home, "campaigns", f"{name}.db")


def names(home: str) -> list[str]:
    folder = os.path.join(home, "campaigns")
    files = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [DEFAULT_CAMPAIGN, *(file.removesuffix(".db") for file in files if file.endswith(".db"))]


def new_name(typed: str) -> str:
    """A campaign's name is also its file's, so it is kept to letters, digits and hyphens."""
    name = slug(typed)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise UsageError(f"a campaign's name has 1 to {_LONGEST_NAME} letters or digits, as in 'caves'")
    return name


def existing_name(home: str, typed: str) -> str:
    if slug(typed) not in names(home):
        raise UsageError(f"no campaign '{typed}'; {suggest(typed, names(home))}")
    return slug(typed)


def name_in_use(home: str) -> str:
    pointer = f"{home}{os.sep}current-campaign"
    if not os.access(pointer, os.R_OK):
        return DEFAULT_CAMPAIGN
    with open(pointer, encoding="utf-8", errors="replace") as file:
        return slug(file.read()) or DEFAULT_CAMPAIGN


def use(home: str, name: str) -> None:
    os.makedirs(home, exist_ok=True)
    pointer = os.path.join(home, "current-campaign")
    draft = f"{pointer}.{os.getpid()}"
    with open(draft, "w", encoding="utf-8") as file:
        file.write(f"{name}\n")
    os.replace(draft, pointer)


def find(home: str, reference: str) -> str:
    """The file that `campaign=` means: a file that exists, or else a named campaign, or else a new file.

    A new file needs a folder or an ending such as `.db`, so that a mistyped name never starts a campaign.
    """
    path = os.path.expanduser(reference)
    ending = os.path.splitext(path)[1]
    if os.path.isfile(path) or os.path.dirname(path) or ending == ".db":
        return path
    if slug(reference) in names(home):
        return path_of(home, slug(reference))
    if ending[1:].isalnum():
        return path
    raise UsageError(
        f"no campaign '{reference}' (start one with 'morale campaign new', or give a file such as "
        f"{slug(reference) or 'game'}.db); {suggest(reference, names(home))}"
    )
