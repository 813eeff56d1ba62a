"""The data that comes with the program."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def bundled(folder: str) -> Path:
    """Return a folder of data. It is inside the package in a wheel, and beside the package in a checkout."""
    inside = _PACKAGE / folder
    if inside.is_dir():
        return inside
    return _PACKAGE.parent / folder


def bundled_names(folder: str) -> tuple[str, ...]:
    """Name the YAML files in a folder of data, without their extension."""
    files = os.listdir(bundled(folder))
    return tuple(sorted(file.removesuffix(".yaml") for file in files if file.endswith(".yaml")))
