"""The commands that look up monsters and rulesets, and print a sheet."""

import os
import stat
import sys
from collections.abc import Callable, Iterator

from morale_cli.api import monsters, rulesets
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.output.blocks import Document, Line, Page, Results, Shown, View
from morale_cli.cli.output.render import with_flags
from morale_cli.cli.views import monsters as monster_views
from morale_cli.cli.views import rulesets as ruleset_views
from morale_cli.errors import Fault, UsageError
from morale_cli.words import counted


def list_monsters(invocation: Invocation) -> Results:
    search = " ".join(invocation.call.request.words)
    otherwise = f"No monster's name has '{search}'." if search else ""
    return Results(monsters.list_monsters(invocation.call), monster_views.LIST, otherwise=otherwise)


def show_monsters(invocation: Invocation) -> Results:
    return Results(monsters.show_monsters(invocation.call), monster_views.SHOW)


def keep_monsters(invocation: Invocation) -> Results:
    return Results(monsters.keep_monsters(invocation.call), monster_views.KEPT)


def convert_monsters(invocation: Invocation) -> Document:
    context, request = invocation.call
    if request.text("format") not in (None, "yaml"):
        raise UsageError("convert writes YAML; pipe that to 'morale monsters list -f -' for other formats")
    _refuse_to_overwrite(context.files or ("-",))
    return Document(monsters.convert_monsters(invocation.call), "yaml")


def _refuse_to_overwrite(paths: tuple[str, ...]) -> None:
    from morale_cli.bestiary.folders import files_under

    out = os.fstat(sys.stdout.fileno())
    if not stat.S_ISREG(out.st_mode):
        return
    for file in (file for path in paths for file in files_under(path)):
        if file != "-" and not os.path.exists(file):
            continue
        if os.path.samestat(out, os.stat(0 if file == "-" else file)):
            raise UsageError("the output is going to the input file; send it to another")


def validate_monsters(invocation: Invocation) -> Page | Results:
    validation = monsters.validate_monsters(invocation.call)

    def problems() -> Iterator[Fault]:
        for fault in validation:
            invocation.status = 1
            yield Fault(fault.file, fault.line, with_flags(fault.problem), fault.name, fault.field)

    if not invocation.is_for_people:
        return Results(problems(), monster_views.PROBLEMS)
    lines = [Line(str(problem), whole=True) for problem in problems()]
    counts = [counted(validation.monsters, "monster")]
    if validation.encounters:
        counts.append(counted(validation.encounters, "encounter"))
    counts.append(counted(len(lines), "problem") if lines else "no problems")
    return Page(lambda: [Line(", ".join(counts), verdict=counts[-1]), *lines])


def sheet(invocation: Invocation) -> Page:
    from morale_cli.api import sheets
    from morale_cli.cli.views.sheet import page

    found = sheets.sheet(invocation.call)
    return Page(lambda: page(found), found.to_dicts())


def list_rulesets(invocation: Invocation) -> Results:
    return Results(rulesets.list_rulesets(**invocation.settings()), ruleset_views.LIST)


def show_ruleset(invocation: Invocation) -> Page:
    info = rulesets.show_ruleset(" ".join(invocation.call.request.words), **invocation.settings())
    rules = info.rules()
    return Page(lambda: ruleset_views.page(info, rules), rules)


def new_ruleset(invocation: Invocation) -> Results:
    info = rulesets.new_ruleset(invocation.call)
    lines = [Line(info.ruleset.path, whole=True), Line(f"Edit it, and then use it with -r {info.name}")]
    return Results([info], View(ruleset_views.LIST.row, lambda _: lines))


def validate_rulesets(invocation: Invocation) -> Page | Results:
    valid = list(rulesets.validate_rulesets(*invocation.call.request.words, **invocation.settings()))
    if invocation.is_for_people:
        return Page(lambda: [Line(f"{info.name}: no problems") for info in valid])
    return Results(valid, ruleset_views.LIST)


COMMANDS: dict[str, Callable[[Invocation], Shown]] = {
    "monsters list": list_monsters,
    "monsters show": show_monsters,
    "monsters keep": keep_monsters,
    "monsters convert": convert_monsters,
    "monsters validate": validate_monsters,
    "sheet": sheet,
    "rulesets list": list_rulesets,
    "rulesets show": show_ruleset,
    "rulesets new": new_ruleset,
    "rulesets validate": validate_rulesets,
    "rulesets schema": lambda _: Document([rulesets.ruleset_schema()], "json"),
}
