"""A disk cache for what is slow to read. It is safe to delete, to share, to damage and to do without.

    stamps = [cache.stamp(path) for path in paths]    # take the stamps before reading the files
    value = cache.remembered("ruleset bx", stamps, Ruleset, lambda: read(paths))

A value comes back only to the same code, and only under the key that it was saved with. It is stored as MessagePack.
"""

import os
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TypeVar

import msgspec

from morale_cli import limits

Value = TypeVar("Value")
Stamp = tuple[int, ...]

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_PREFIX = "morale-"
_SUFFIX = ".cache"
_CHECKSUM_BYTES = 4
# The coarsest clock of any file system ticks every two seconds.
_TICK_NANOSECONDS = 2_100_000_000


def remembered(name: str, key: object, kind: type[Value], build: Callable[[], Value]) -> Value:
    """Return the value saved under this name and key, or else build it and save it."""
    value = load(name, key, kind)
    if value is None:
        value = build()
        save(name, key, value)
    return value


def load(name: str, key: object, kind: type[Value]) -> Value | None:
    """Return the value saved under this name and key, or None if there is no sound one."""
    try:
        with open(_path(name), "rb", buffering=0) as file:
            data = memoryview(file.read())
        body = data[_CHECKSUM_BYTES:]
        label = _label(name, key)
        if data[:_CHECKSUM_BYTES] != _checksum(body) or body[: len(label)] != label:
            return None
        return msgspec.msgpack.decode(body[len(label) :], type=kind)
    except (OSError, UnicodeError, msgspec.MsgspecError):
        return None


def save(name: str, key: object, value: object) -> None:
    """Save a value in place of the last one of this name. Where that cannot be done, do nothing."""
    path = _path(name)
    draft = f"{path}.{os.getpid()}{_SUFFIX}"
    try:
        body = _label(name, key) + msgspec.msgpack.encode(value)
        has_no_home = path.startswith("~")
        if has_no_home or len(body) > limits.CACHE_BYTES // 2:
            return
        os.makedirs(folder(), mode=0o700, exist_ok=True)
        with open(draft, "wb") as file:
            file.write(_checksum(body))
            file.write(body)
        os.replace(draft, path)  # another process sees the old file or the new one, and never half of each
        _remove_oldest()
    except (OSError, UnicodeError):
        with suppress(OSError):
            os.remove(draft)


def stamp(path: str | os.PathLike[str]) -> Stamp:
    """Return numbers that change whenever a file does. A file that cannot be reached has none.

    Two edits within one tick of the clock leave the same times on a file. So the stamp of a file
    that has only just changed also holds a checksum of its content.
    """
    try:
        status = os.stat(path)
        numbers = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino % 2**63)
        now = time.time_ns()
        age = min(abs(now - status.st_mtime_ns), abs(now - status.st_ctime_ns))
        if age > _TICK_NANOSECONDS or not 0 < status.st_size <= limits.FILE_BYTES:
            return numbers
        checksum = 0
        with open(path, "rb") as file:
            while block := file.read(2**16):
                checksum = zlib.crc32(block, checksum)
        return (*numbers, checksum)
    except OSError:
        return ()


def folder() -> str:
    """Return `MORALE_CACHE`, or else our folder in the place where this system keeps users' caches."""
    if chosen := os.environ.get("MORALE_CACHE"):
        return os.path.expanduser(chosen)
    if sys.platform == "win32":
        return os.path.join(os.environ.get("LOCALAPPDATA") or os.path.expanduser("~"), "morale", "Cache")
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    return os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(usual), "morale")


def _path(name: str) -> str:
    """Each installed copy of the program has files of its own, so that two copies do not undo each other's work."""
    number = zlib.crc32(os.fsencode(f"{_PACKAGE} {name}"))
    return os.path.join(folder(), f"{_PREFIX}{number:08x}{_SUFFIX}")


def _label(name: str, key: object) -> bytes:
    return msgspec.msgpack.encode((name, key, _code_stamp()))


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


@cache
def _code_stamp() -> int:
    """Return a number that changes whenever this program's code does."""
    found: list[object] = [sys.version]
    folders = [_PACKAGE]
    while folders:
        for item in os.scandir(folders.pop()):
            if item.name.endswith(".py"):
                status = item.stat()
                found.append((item.name, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
            elif item.name != "__pycache__" and item.is_dir():
                folders.append(item.path)
    return zlib.crc32(msgspec.msgpack.encode(found))


def _remove_oldest() -> None:
    """Keep the cache within its limits. Only files that we named are ever removed."""
    ours = [item for item in os.scandir(folder()) if item.name.startswith(_PREFIX) and item.name.endswith(_SUFFIX)]
    ours.sort(key=lambda item: item.stat().st_mtime_ns, reverse=True)
    total_bytes = 0
    for count, item in enumerate(ours, 1):
        total_bytes += item.stat().st_size
        if count > limits.CACHE_FILES or total_bytes > limits.CACHE_BYTES:
            os.remove(item.path)
