"""The files that a path stands for."""

import os
import stat
from collections.abc import Iterator

from morale_cli.bestiary.formats import EXTENSIONS
from morale_cli.files.text import STDIN

# Office programs keep a lock file, which begins with `~$`, beside each open workbook.
_HIDDEN = (".", "~$")
_READABLE = tuple(EXTENSIONS)

PipeIdentity = tuple[int, int]


def is_folder(path: str) -> bool:
    return path != STDIN and os.path.isdir(path)


def is_foundry_database(path: str) -> bool:
    """Tell whether a path is one of the LevelDB folders in which Foundry keeps its packs, or a table of one."""
    is_table = path.lower().endswith(".ldb")
    return is_table or os.path.isfile(os.path.join(path, "CURRENT"))


def pipe_identity(path: str) -> PipeIdentity | None:
    """Return numbers that tell one pipe from another, or None if this path can be read more than once."""
    try:
        status = os.stat(0 if path == STDIN else path)
    except OSError:
        return None
    if path != STDIN and (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        return None
    return status.st_dev, status.st_ino


def files_under(path: str) -> Iterator[str]:
    """Give a file itself, or each file that we can read in a folder and all below it, except hidden ones.

    Links are followed, and whatever two paths lead to is given once. A folder that cannot be
    listed, or that is a database, is given as if it were a file, so that reading it reports the problem.
    """
    if not is_folder(path):
        yield path
        return
    seen: set[str] = set()
    waiting = [path]
    while waiting:
        folder = waiting.pop()
        real_folder = os.path.realpath(folder)
        if real_folder in seen:
            continue
        seen.add(real_folder)
        if is_foundry_database(folder):
            yield folder
            continue
        try:
            items = sorted(os.scandir(folder), key=lambda item: item.name)
        except OSError:
            yield folder
            continue
        inner_folders = []
        for item in items:
            if item.name.startswith(_HIDDEN):
                continue
            if item.is_symlink():
                is_inner_folder = os.path.isdir(item)
                is_file = os.path.isfile(item) or not os.path.exists(item)
                real_file = os.path.realpath(item)
            else:
                is_inner_folder = item.is_dir()
                is_file = item.is_file()
                real_file = f"{real_folder}{os.sep}{item.name}"
            if is_inner_folder:
                inner_folders.append(item.path)
            elif is_file and item.name.lower().endswith(_READABLE) and real_file not in seen:
                seen.add(real_file)
                yield item.path
        waiting += reversed(inner_folders)
