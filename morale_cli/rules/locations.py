"""Where the file of a ruleset is."""

import os
from collections.abc import Callable

from morale_cli.files import cache
from morale_cli.files.bundled import bundled

SUFFIXES = (".yaml", ".yml")

_BUNDLED_FOLDER = os.path.abspath(bundled("rulesets"))


def is_path(reference: str) -> bool:
    """Tell a path from a name. `B/X` is a name, unless there is such a file."""
    if reference.lower().endswith(SUFFIXES):
        return True
    return ("/" in reference or os.sep in reference) and os.path.exists(reference)


def is_bundled(path: str) -> bool:
    return os.path.dirname(os.path.abspath(path)) == _BUNDLED_FOLDER


class Search:
    """One search for a ruleset's files. It notes the stamp of each file that it looks for, there or not."""

    def __init__(
        self, users_folder: str, all_names: Callable[[], list[str]], other_name: Callable[[str], str | None]
    ) -> None:
        self.all_names = all_names
        self.stamps: dict[str, cache.Stamp] = {}
        self._users_folder = users_folder
        self._other_name = other_name

    def note(self, path: str) -> None:
        """Note a file's stamp, before it is read."""
        self.stamps.setdefault(os.path.abspath(path), cache.stamp(path))

    def find(self, name: str, child: str | None = None) -> str | None:
        """Find the file for a name, a title or an alias."""
        if path := self.find_file(name, child):
            return path
        if proper_name := self._other_name(name):
            return self.find_file(proper_name, child)
        return None

    def find_file(self, name: str, child: str | None = None) -> str | None:
        """Find the file with this name. A `child` looks beside itself first, and may extend a namesake."""
        if name != os.path.basename(name):
            return None
        folders = [self._users_folder, _BUNDLED_FOLDER]
        if child:
            folders.insert(0, os.path.dirname(child))
        only_itself = None
        for folder in folders:
            for suffix in SUFFIXES:
                path = os.path.join(folder, name + suffix)
                if child:
                    self.note(path)
                if not os.path.isfile(path):
                    continue
                if child and os.path.samefile(path, child):
                    only_itself = path
                else:
                    return path
        return only_itself
