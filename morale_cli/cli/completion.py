"""What Tab offers, in a shell and at the table prompt."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import typer

from morale_cli.api import campaign_files, questions
from morale_cli.api.monster_lookup import MonsterLookup
from morale_cli.api.session import Session
from morale_cli.bestiary.names import family
from morale_cli.cli.invocation import Invocation
from morale_cli.cli.table_state import Origin
from morale_cli.engine import scales, scoring, social
from morale_cli.engine.subjects import Subject
from morale_cli.errors import MoraleError
from morale_cli.rules.model import RollName
from morale_cli.words import slug

Offers = Iterable[tuple[str, str]]
"""Words, each with what it means."""

_ROLL_OF_COMMAND: dict[str, RollName] = {"reaction": "reaction", "hire": "hiring", "loyalty": "loyalty"}
_MOST_CREATURES_OFFERED = 20


def offer(kind: str, context: typer.Context, start: str) -> list[tuple[str, str]]:
    """The words of this kind that begin so. Completion never complains, and never reads a pipe."""
    settings = Invocation(context).settings()
    settings["files"] = [path for path in Invocation(context).options.files if path != "-"]
    found: dict[str, str] = {}
    for source in _SOURCES[kind]:
        with suppress(MoraleError):
            found |= dict(source(Session(settings), context))
    return [(word, meaning) for word, meaning in found.items() if word.startswith(start)]


def _words_so_far(context: typer.Context) -> list[str]:
    return [*(context.params.get("words") or ()), *context.args]


def _monsters(session: Session, _: typer.Context) -> Offers:
    return ((slug(family(name)), "") for name in session.library(session.ruleset).names())


def _encounters(session: Session, _: typer.Context) -> Offers:
    for encounter in session.library(session.ruleset).encounters():
        yield (slug(encounter.name) if " " in encounter.name else encounter.name), encounter.title


def _situations(session: Session, context: typer.Context) -> Offers:
    command = context.info_name or ""
    if command in _ROLL_OF_COMMAND:
        found = questions.suggestions(social.rule_for(session.ruleset, _ROLL_OF_COMMAND[command], session.catalog)[0])
    elif " fight " in context.command_path and command != "start":
        from morale_cli.api.fight_turns import referee_of, running_fight

        fight = running_fight(session.state)
        referee = referee_of(session, fight)
        own_rally = referee.own_rally if command == "rally" else None
        found = questions.suggestions(own_rally or referee.check, [referee.subject(group) for group in fight.groups])
    else:
        lookup = MonsterLookup(session, session.ruleset)
        named = [next(lookup.library.find(word))[0] for word in _words_so_far(context) if lookup.library.knows(word)]
        subjects = [Subject(monster, scoring.score_of(monster, session.ruleset, session.catalog)) for monster in named]
        found = questions.suggestions(scales.morale_of(session.ruleset), subjects)
    return ((one.id, f"{one.worth} {one.text}".strip()) for one in found)


def _situations_after_a_name(session: Session, context: typer.Context) -> Offers:
    return _situations(session, context) if _words_so_far(context) else ()


def _creatures(session: Session, _: typer.Context) -> Iterator[tuple[str, str]]:
    fight = session.state.fight
    for group in fight.groups if fight else ():
        name = slug(group.name)
        yield name, f"{group.standing()} standing"
        if 1 < len(group.combatants) <= _MOST_CREATURES_OFFERED:
            yield from ((f"{name}#{number}", f"{one.hp} hp") for number, one in group.numbered() if one.is_present)
    if fight and any(side.leader for side in fight.sides):
        yield "leader", ""


def _party(session: Session, _: typer.Context) -> Offers:
    return ((slug(one.name), one.role) for one in session.state.characters if one.role != "outsider")


def _troops(session: Session, _: typer.Context) -> Offers:
    from morale_cli.api.melees import ruleset_with_melee

    rules = ruleset_with_melee(session).melee
    return ((kind, "") for kind in (rules.ratings if rules else ()))


_SOURCES: dict[str, list[Callable[[Session, typer.Context], Offers]]] = {
    "monsters": [_situations_after_a_name, _monsters],
    "groups": [_encounters, _party, _monsters],
    "encounters": [_encounters],
    "situations": [_situations],
    "events": [_situations, _creatures],
    "creatures": [_creatures],
    "party": [_party],
    "troops": [_troops],
    "retainers": [lambda session, _: ((slug(one.name), "") for one in session.state.characters if one.service)],
    "pools": [lambda session, _: ((slug(one.name), "") for one in session.state.characters if one.pool)],
    "rulesets": [lambda session, _: ((name, "") for name in session.catalog.all_names())],
    "ranks": [lambda session, _: ((id, str(n)) for id, n in scales.morale_of(session.ruleset).score.ranks.items())],
    "rolls": [lambda session, _: ((name, rule.text) for name, rule in session.ruleset.rolls.items())],
    "campaigns": [lambda session, _: ((name, "") for name in campaign_files.names(session.home))],
}


def of_line(root: Any, words: list[str], start: str, origin: Origin) -> Offers:
    """What may follow these words. Typer does this for a shell, but not through its public API."""
    command, rest = root, list(words)
    context = typer.Context(root, info_name="morale", obj=origin, resilient_parsing=True)
    while rest and rest[0] in getattr(command, "commands", ()):
        name, *rest = rest
        command = command.commands[name]
        given = [] if hasattr(command, "commands") else list(rest)
        context = command.make_context(name, given, parent=context, resilient_parsing=True)
    options = [one for one in command.params if one.param_type_name == "option" and not one.is_flag]
    spellings = (rest[-1], f"--{rest[-1]}") if rest else ()
    parameter = next((option for option in options if any(word in option.opts for word in spellings)), None)
    if parameter is None and not start.startswith("-"):
        parameter = next((one for one in command.params if one.param_type_name == "argument"), None)
    return [(item.value, item.help or "") for item in (parameter or command).shell_complete(context, start)]
