"""`morale check`."""

from morale_cli.commands import options, rolling
from morale_cli.commands.command import command
from morale_cli.commands.session import Session
from morale_cli.commands.subjects import scored
from morale_cli.engine import checks, rolls, scales
from morale_cli.engine.checks import Subject
from morale_cli.engine.rolls import Result
from morale_cli.ui.views.rolls import CHECK


@command("ruleset", *options.FILES, "score", *options.DICE, "campaign")
def main(session: Session, names: options.Monsters = None) -> None:
    """Roll a morale check.

    For the named monsters, a --score, or every monster in a file or a pipe.

    \b
    Examples:
      morale check goblin -s losing
      morale check --score veteran -r training
      morale check -f crypt.yaml --format csv
    """
    ruleset = session.ruleset
    check = scales.morale_of(ruleset)
    roller = rolling.roller(session, check)
    subjects = scored(session, names, roller)
    subjects, conditions = rolling.for_subjects(session, check, subjects)

    def roll(who: Subject) -> Result:
        setup = checks.set_up(check, who, *conditions)
        return rolls.make_roll(who.monster.name, ruleset, setup, roller, who.monster)

    session.show(session.each(subjects, roll), CHECK)
    rolling.note_unused(session, roller)
