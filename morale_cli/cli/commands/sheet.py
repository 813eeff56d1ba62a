"""`morale sheet`."""

from typing import Annotated

from morale_cli.api.sheets import sheet
from morale_cli.cli import options
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views.sheet import page


@command("ruleset", *options.FILES, "seed")
def main(
    invocation: Invocation,
    words: Annotated[
        list[str] | None, options.words("[ENCOUNTER]...", "Else all of them. Groups can be named too.", "encounters")
    ] = None,
) -> None:
    """Print a page to run the night from.

    It has each group's hit points and thresholds, the modifiers, and the reaction table.

    \b
    Examples:
      morale sheet -f caves.yaml --format markdown
      morale sheet 8 goblins 1 ogre
    """
    found = sheet(words or (), **invocation.roll_settings())
    invocation.show_page(page(found), found.to_dicts())
