"""What Tab offers, in a shell and at the table prompt."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import typer

from morale_cli.bestiary.library import Library
from morale_cli.bestiary.names import family
from morale_cli.campaign import blows
from morale_cli.commands import fighting
from morale_cli.commands.session import Session
from morale_cli.engine import checks, scales, scoring, social
from morale_cli.engine import situations as rules
from morale_cli.errors import MoraleError
from morale_cli.rules.model import RollName
from morale_cli.ui.views.rulesets import worth
from morale_cli.words import slug

Offers = Iterable[tuple[str, str]]

_ROLL_OF: dict[str, RollName] = {"reaction": "reaction", "hire": "hiring", "loyalty": "loyalty"}


def offer(kind: str, context: typer.Context, start: str) -> list[tuple[str, str]]:
    """Words that begin so, with their help. Completion never complains."""
    with suppress(MoraleError):
        found = dict(_KINDS[kind](Session(context)))
        return [(word, help) for word, help in found.items() if word.startswith(start)]
    return []


def _library(session: Session) -> Library:
    files = [path for path in session.option("files") or () if path != "-"]
    return Library(files=files, folders=session.config.monsters, bestiaries=session.ruleset.bestiaries)


def _monsters(session: Session) -> Offers:
    return ((slug(family(monster.name)), "") for monster in _library(session).monsters())


def _situations(session: Session) -> Offers:
    context = session.context
    in_fight = " fight " in context.command_path and context.info_name != "start"
    if name := _ROLL_OF.get(context.info_name or ""):
        rule = social.rule_for(session.ruleset, name, session.catalog)[0]
        known = rules.offered(rule)
    elif in_fight:
        fight = fighting.running(session.store.read())
        judge = fighting.referee_of(session, fight)
        rule = judge.check
        known = checks.known_situations(rule, (judge.subject(g).score for g in fight.groups))
    else:
        rule, library = scales.morale_of(session.ruleset), _library(session)
        typed = [*(context.params.get("names") or context.params.get("words") or ()), *context.args]
        named = [found[0] for name in typed for found in list(library.find(name))[:1]]
        scores = (scoring.score_of(monster, session.ruleset, session.catalog) for monster in named)
        known = checks.known_situations(rule, scores)
    return ((id, f"{worth(s)} {s.text or rules.describe(rule, id)}".strip()) for id, s in known.items())


def _creatures(session: Session) -> Offers:
    groups = fighting.running(session.store.read()).groups
    for group in groups:
        name = slug(group.name)
        yield name, f"{blows.standing(group)} standing"
        for number, creature in enumerate(group.creatures if len(group.creatures) > 1 else (), 1):
            if creature.condition in ("standing", "down"):
                yield f"{name}#{number}", f"{creature.hp} hp"
    if any(group.leads for group in groups):
        yield blows.LEADER, ""


_KINDS: dict[str, Callable[[Session], Offers]] = {
    "monsters": _monsters,
    "situations": _situations,
    "creatures": _creatures,
    "rulesets": lambda session: ((name, "") for name in session.catalog.all_names()),
    "ranks": lambda session: ((id, str(n)) for id, n in scales.morale_of(session.ruleset).score.ranks.items()),
    "pools": lambda session: ((slug(pool.name), "") for pool in session.store.read().pools),
    "retainers": lambda session: ((slug(one.name), "") for one in session.store.read().retainers),
}


def of_line(root: Any, words: list[str], start: str, defaults: dict[str, Any]) -> Offers:
    """What may follow these words. Typer does this for a shell, but not through public API."""
    command, rest = root, list(words)
    context = typer.Context(root, info_name="morale", obj=defaults)
    while rest and rest[0] in getattr(command, "commands", ()):
        name, *rest = rest
        command = command.commands[name]
        given = [] if hasattr(command, "commands") else list(rest)
        context = command.make_context(name, given, parent=context, resilient_parsing=True)
    options = [p for p in command.params if p.param_type_name == "option" and not p.is_flag]
    parameter = next((option for option in options if rest and rest[-1] in option.opts), None)
    if parameter is None and not start.startswith("-"):
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        parameter = next((p for p in arguments if p.nargs == -1 or context.params.get(p.name) is None), None)
    items = (parameter or command).shell_complete(context, start)
    return [(item.value, item.help or "") for item in items]
