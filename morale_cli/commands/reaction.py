"""`morale reaction`."""

from collections.abc import Iterable

from morale_cli.bestiary.model import Entry, Monster
from morale_cli.commands import options, picking, rolling
from morale_cli.commands.command import command
from morale_cli.commands.session import Session
from morale_cli.engine import rolls, situations, social
from morale_cli.engine.rolls import Result
from morale_cli.ui.views.rolls import REACTION


@command("ruleset", *options.FILES, *options.DICE, "campaign")
def main(session: Session, names: options.Monsters = None, cha: options.Charisma = None) -> None:
    """Roll how a creature reacts to the party.

    --cha is the Charisma of whoever speaks for the party.

    \b
    Examples:
      morale reaction
      morale reaction goblin --cha 16
      morale reaction -r dying-sun -s hostiles
    """
    ruleset = session.ruleset
    rule, lender = social.rule_for(ruleset, "reaction", session.catalog)
    roller = rolling.roller(session, rule)
    monsters: Iterable[Entry] = [Monster(picking.NAMELESS)]
    if names or session.option("files"):
        picker = picking.Picker(session, ruleset, lambda monster: rolls.exemption(rule, monster))
        monsters = picker.monsters(names)
    known = situations.offered(rule)
    choices, extra = rolling.given(session, known)
    if cha is None and rolling.should_ask(session):
        (choices, extra), cha = rolling.ask(session, "Reaction", rule, known, with_charisma=True)
    setup = rolls.prepare(rule, None, choices, social.charisma(rule, cha, session.catalog) + extra)

    def roll(monster: Monster) -> Result:
        reason = rolls.exemption(rule, monster, choices=choices)
        return rolls.make_roll(
            monster.name, ruleset, rolls.excuse(rule, reason) if reason else setup, roller, monster, lender
        )

    session.show(session.each(monsters, roll), REACTION)
    rolling.note_unused(session, roller)
