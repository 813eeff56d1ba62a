"""`morale odds`."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import typer
from msgspec.structs import replace

from morale_cli.bestiary.model import Monster
from morale_cli.commands import options, rolling
from morale_cli.commands.command import command
from morale_cli.commands.session import Session
from morale_cli.commands.subjects import by_score, scored
from morale_cli.dice import Roller
from morale_cli.engine import checks, scales, scoring
from morale_cli.engine.checks import Subject
from morale_cli.engine.ladder import Ladder, ladder
from morale_cli.engine.situations import Choice
from morale_cli.errors import MoraleError, UsageError
from morale_cli.rules.model import Ruleset, Situation
from morale_cli.ui.view import Line
from morale_cli.ui.views.odds import COMPARED, ODDS


@command("ruleset", *options.FILES, "score", *options.MODIFIERS, "seed", "campaign")
def main(
    session: Session,
    names: options.Monsters = None,
    lone: Annotated[bool, typer.Option("--lone", help="One creature, and not a group.")] = False,
    leaderless: Annotated[bool, typer.Option("--no-leader", help="A group with no leader to lose.")] = False,
    compare: Annotated[bool, typer.Option("--compare", help="One monster under every ruleset.")] = False,
) -> None:
    """Show the odds of breaking, without a roll.

    The threshold at each check of a lost fight, and the chance of breaking at any of them.

    \b
    Examples:
      morale odds goblin
      morale odds ogre --lone --compare
      morale odds -f crypt.yaml --format markdown
    """
    ruleset = session.ruleset
    check = scales.morale_of(ruleset)
    subjects = scored(session, names, Roller(seed=session.option("seed")))
    if compare:
        _compare(session, names or [], list(subjects), lone, not leaderless)
        return
    subjects, conditions = rolling.for_subjects(session, check, subjects, may_ask=False)
    ladders = session.each(subjects, lambda who: ladder(ruleset, who, *conditions, lone, not leaderless))
    session.show(ladders, ODDS)


def _compare(session: Session, names: Sequence[str], subjects: list[Subject], lone: bool, led: bool) -> None:
    if len(subjects) != 1:
        if session.failed:
            return
        raise UsageError("--compare takes one monster")
    everywhere = list(_under_each(session, names, subjects[0]))
    known: dict[str, Situation] = {}
    for ruleset, who in everywhere:
        known |= checks.known_situations(scales.morale_of(ruleset), [who.score])
    choices, extra = rolling.given(session, known)

    def compared(pair: tuple[Ruleset, Subject]) -> Ladder:
        ruleset, who = pair
        check = scales.morale_of(ruleset)
        at = tuple(map(Choice, check.score.compare_at))
        plain = checks.set_up(check, who, choices + at, extra)
        return replace(ladder(ruleset, who, choices, extra, lone, led), plain=plain)

    at = [
        f"{ruleset.name} at {', '.join(ids)}"
        for ruleset, _ in everywhere
        if (ids := scales.morale_of(ruleset).score.compare_at)
    ]
    key = f"Chance: of breaking at one check ({'; '.join(at)}). Fight: at any check of a lost fight."
    above = [Line(f"{subjects[0].monster.name} under every ruleset", "bold"), Line()]
    session.show(session.each(everywhere, compared), COMPARED, above, [Line(key, "dim")])


def _under_each(session: Session, names: Sequence[str], first: Subject) -> Iterator[tuple[Ruleset, Subject]]:
    """The monster as each ruleset would find it. A score in doubt is on the first one's scale."""
    home = session.ruleset
    monster = first.monster
    if first.score.origin == "given":
        text = scales.written(scales.morale_of(home).score, first.score)
        monster = Monster(monster.name, {"morale": text})
    bundled = monster.source and not monster.line
    name = " ".join(names)
    if not any(by_score(session, home).library.find(name)):  # it was chosen at a prompt
        name = monster.name
    rulesets = {r.path: r for r in (*session.each(session.catalog.all_names(), session.catalog.named), home)}
    for ruleset in rulesets.values():
        if not ruleset.morale:
            continue
        picker = by_score(session, ruleset)
        try:
            found = picker.find(name) if bundled else monster
            yield ruleset, Subject(found, scoring.score_of(found, ruleset, session.catalog, home))
        except MoraleError as error:
            session.report(MoraleError(f"{ruleset.name}: {error}"))
