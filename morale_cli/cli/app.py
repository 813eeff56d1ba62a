"""The `morale` command. The grammar reads its words, and Typer gives it Tab completion in a shell."""

import os
import sys

from morale_cli.cli.running import run

_TYPERS_OWN = ("--install-completion", "--show-completion")
_SET_BY_A_SHELLS_TAB = "_MORALE_COMPLETE"


def run_program() -> int:
    """Run the program with its arguments, and give its exit status. Typer is slow to load, so it waits for its turn."""
    words = sys.argv[1:]
    if _SET_BY_A_SHELLS_TAB in os.environ or (words and words[0] in _TYPERS_OWN):
        from morale_cli.cli.shell_completion import app

        app(words, prog_name="morale")
    return run(words)
