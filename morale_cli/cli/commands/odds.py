"""The commands that give chances, and make no roll."""

from morale_cli.api import odds as api
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.output.blocks import Line, Results
from morale_cli.cli.views import odds as views


def odds(invocation: Invocation) -> Results:
    if not invocation.call.request.flag("compare"):
        return Results(api.odds_each(invocation.call), views.ODDS)
    compared = api.compare(invocation.call)
    if not compared:
        return Results([], views.COMPARED)
    heading = [Line(f"{compared[0].name} under every ruleset"), Line()]
    return Results(compared, views.COMPARED, above=heading, below=[views.key_to_comparison(compared)])


def convert(invocation: Invocation) -> Results:
    pairs = api.convert_2d6_to_d20(invocation.call)
    view = views.FROM_D20 if invocation.call.request.flag("reverse") else views.FROM_2D6
    return Results(pairs, view, above=views.conversion_heading(pairs[0]), below=views.conversion_footnotes(pairs))


COMMANDS = {"odds": odds, "convert-2d6-to-d20": convert}
