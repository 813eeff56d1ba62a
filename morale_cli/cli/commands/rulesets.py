"""`morale rulesets`."""

from typing import Annotated

import typer

from morale_cli.api import rulesets
from morale_cli.cli import options, output
from morale_cli.cli.blocks import Line, View
from morale_cli.cli.command import command
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.views import rulesets as views
from morale_cli.rules.model import DEFAULT_RULESET

_RULESETS = options.completing("rulesets")


@command()
def main(invocation: Invocation) -> None:
    """Look up rulesets, and write your own.

    \b
    Examples:
      morale rulesets show bx
      morale rulesets new grim --extends bx
    """
    list_.function(invocation)


@main.command("list")
def list_(invocation: Invocation) -> None:
    """List the bundled rulesets and your own.

    \b
    Example:
      morale rulesets list
    """
    invocation.show(rulesets.list_rulesets(**invocation.settings()), views.LIST)


@main.command("show", "ruleset", is_free_text=True)
def show(
    invocation: Invocation,
    words: Annotated[list[str] | None, options.words("[NAME|FILE]", "Else the one in use.", "rulesets")] = None,
) -> None:
    """Show every rule, with its standing.

    A rule is published, second-hand, a ruling of ours, or a house rule.

    \b
    Example:
      morale rulesets show training
    """
    info = rulesets.show_ruleset(" ".join(words or ()), **invocation.settings())
    rules = info.rules()
    invocation.show_page(views.page(info, rules), rules)


@main.command("new")
def new(
    invocation: Invocation,
    name: Annotated[str, typer.Argument(metavar="NAME", help="What -r will call it.")],
    extends: Annotated[
        str, typer.Option(metavar="RULESET", help="The rules that it changes.", autocompletion=_RULESETS)
    ] = DEFAULT_RULESET,
) -> None:
    """Start a file of house rules in your folder.

    \b
    Example:
      morale rulesets new grim --extends bx
    """
    info = rulesets.new_ruleset(name, extends=extends)
    lines = [Line(info.ruleset.path, "bold", whole=True), Line(f"Edit it, and then use it with -r {name}")]
    invocation.show([info], View(views.LIST.row, lambda _: lines))


@main.command("validate", "ruleset", is_free_text=True)
def validate(
    invocation: Invocation,
    words: Annotated[list[str] | None, options.words("[NAME|FILE]...", "Else all of them.", "rulesets")] = None,
) -> None:
    """List every problem in rulesets.

    \b
    Example:
      morale rulesets validate grim
    """
    valid = list(rulesets.validate_rulesets(*(words or ()), **invocation.settings()))
    if invocation.is_for_people:
        output.draw(Line(f"{info.name}: no problems") for info in valid)
    else:
        invocation.show(valid, views.LIST)


@main.command("schema")
def schema(invocation: Invocation) -> None:
    """Print the JSON Schema of a ruleset, for editors.

    \b
    Example:
      morale rulesets schema
    """
    invocation.show_document(rulesets.ruleset_schema(), "json")
