"""What every prompt needs to know of the terminal."""

import os
import sys
from typing import Any

from prompt_toolkit.output import ColorDepth, create_output


def terminal_settings() -> dict[str, Any]:
    """The settings that put a prompt on stderr, in colour unless `NO_COLOR` is set."""
    depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
    return {"output": create_output(sys.stderr), "color_depth": depth}
