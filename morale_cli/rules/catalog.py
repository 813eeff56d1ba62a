"""Finding a ruleset by its name or its path, and keeping those that have been loaded."""

import os
from pathlib import Path

from msgspec import Struct

from morale_cli.errors import UsageError, nearest, suggest
from morale_cli.files import cache
from morale_cli.files.bundled import bundled, bundled_names
from morale_cli.rules.locations import SUFFIXES, Search, is_bundled, is_path
from morale_cli.rules.model import Ruleset
from morale_cli.words import words


class _Loaded(Struct, frozen=True):
    """A ruleset, with the stamp of each file that was read or looked for to build it."""

    ruleset: Ruleset
    stamps: dict[str, cache.Stamp]


class Catalog:
    """The bundled rulesets, and those in the user's folder, which come first."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._folder = os.path.abspath(folder)
        self._own_files = self._list_folder()
        self._by_path: dict[str, Ruleset] = {}
        self._by_name: dict[str, Ruleset] = {}
        self._watched: dict[str, cache.Stamp] = {}

    def names(self) -> list[str]:
        """List the bundled rulesets."""
        return list(bundled_names("rulesets"))

    def all_names(self) -> list[str]:
        """List the bundled rulesets, and then the user's."""
        files = [name for name in self._list_folder() if name.endswith(SUFFIXES) and not name.startswith(".")]
        own = sorted(os.path.splitext(name)[0] for name in files)
        return list(dict.fromkeys(self.names() + own))

    def get(self, reference: str) -> Ruleset:
        """Load a ruleset by its name or its path."""
        if is_path(reference):
            return self._load(os.path.expanduser(reference))
        return self.named(reference)

    def knows(self, reference: str) -> bool:
        """Tell whether a text is the name, title or alias of a ruleset, or the path of a file that could be one."""
        return (
            os.path.isfile(os.path.expanduser(reference))
            if is_path(reference)
            else bool(self._search().find(reference))
        )

    def named(self, name: str) -> Ruleset:
        """Load a ruleset by its name, its title or an alias."""
        if name not in self._by_name:
            path = self._search().find(name)
            if path is None:
                problem = UsageError(f"no ruleset '{name}'; {suggest(name, self.all_names())}")
                raise problem.offering(name, nearest(name, self.all_names()))
            self._by_name[name] = self._load(path)
        return self._by_name[name]

    def validate(self, reference: str) -> Ruleset:
        """Load a ruleset with every test, including those that do not stop it from being used."""
        from morale_cli.rules import loading

        path = os.path.expanduser(reference) if is_path(reference) else self._search().find(reference)
        if path is None:
            return self.named(reference)  # which reports the unknown name
        return loading.load(path, self._search(), strict=True)

    def reference(self, ruleset: Ruleset) -> str:
        """Give the text by which `get` will find this ruleset, later and from any folder."""
        if self._search().find_file(ruleset.name) == ruleset.path:
            return ruleset.name
        return ruleset.path

    def is_current(self) -> bool:
        """Tell whether the user's files are as they were, and no new one has taken a name."""
        if self._list_folder() != self._own_files:
            return False
        return all(cache.stamp(path) == stamp for path, stamp in self._watched.items())

    def _list_folder(self) -> list[str]:
        if not os.access(self._folder, os.R_OK):  # much quicker than catching the error, where there is no folder
            return []
        try:
            return sorted(os.listdir(self._folder))
        except OSError:
            return []

    def _search(self) -> Search:
        return Search(self._folder, all_names=self.all_names, other_name=self._proper_name)

    def _proper_name(self, typed: str) -> str | None:
        """Find the name that is meant by `B/X`, `Mörk Borg` or a bundled ruleset's alias."""
        wanted = _run_together(typed)
        for name in self.all_names():
            if _run_together(name) == wanted:
                return name
        for name in self.names():
            ruleset = self._load(str(bundled("rulesets") / f"{name}.yaml"))
            if wanted in map(_run_together, (ruleset.title, *ruleset.aliases)):
                return name
        return None

    def _load(self, path: str) -> Ruleset:
        whole_path = os.path.abspath(path)
        if whole_path not in self._by_path:
            loaded = self._from_cache(whole_path) or self._from_files(path, whole_path)
            self._by_path[whole_path] = loaded.ruleset
            for file, stamp in loaded.stamps.items():
                if not is_bundled(file):
                    self._watched[file] = stamp
        return self._by_path[whole_path]

    def _cache_key(self, whole_path: str) -> object:
        """What a user's file extends may depend on the names in their folder."""
        if is_bundled(whole_path):
            return None
        return self._folder, self._own_files

    def _from_cache(self, whole_path: str) -> _Loaded | None:
        loaded = cache.load(f"ruleset {whole_path}", self._cache_key(whole_path), _Loaded)
        if loaded and all(cache.stamp(file) == stamp for file, stamp in loaded.stamps.items()):
            return loaded
        return None

    def _from_files(self, path: str, whole_path: str) -> _Loaded:
        from morale_cli.rules import loading  # it brings in the YAML parser, which a cached ruleset does not need

        search = self._search()
        loaded = _Loaded(loading.load(path, search), search.stamps)
        cache.save(f"ruleset {whole_path}", self._cache_key(whole_path), loaded)
        return loaded


def _run_together(name: str) -> str:
    return "".join(words(name))
