"""`morale retainer`."""

from functools import cache
from typing import Annotated

import typer

from morale_cli.campaign import retainers
from morale_cli.campaign.model import Campaign, Change, Retainer, find_all
from morale_cli.commands import options, rolling
from morale_cli.commands.command import command
from morale_cli.commands.session import Session
from morale_cli.engine import rolls, situations, social
from morale_cli.engine.rolls import Result
from morale_cli.engine.scales import Score
from morale_cli.rules.model import Loyalty, Ruleset
from morale_cli.ui.view import Line
from morale_cli.ui.views.retainers import ROSTER
from morale_cli.ui.views.rolls import CHECK

_NAMES = typer.Argument(metavar="NAME...", help="Retainers.", autocompletion=options.completing("retainers"))


@command("campaign")
def main(session: Session) -> None:
    """Show the retainers, and test their loyalty.

    \b
    Examples:
      morale retainer
      morale retainer loyalty Hilda
    """
    roster = session.store.read().retainers
    session.show(roster, ROSTER, otherwise="No retainers yet: try 'morale hire NAME'.")


@main.command("loyalty", "ruleset", *options.DICE, "campaign")
def loyalty(
    session: Session,
    names: Annotated[list[str] | None, _NAMES] = None,
    after_adventure: Annotated[
        bool, typer.Option("--after-adventure", help="Not in peril: one who fails quits.")
    ] = False,
) -> None:
    """Test the loyalty of some, or of all.

    \b
    Examples:
      morale retainer loyalty Hilda -m 1
      morale retainer loyalty --after-adventure
    """

    @cache
    def conditions(rule: Loyalty, title: str) -> rolling.Conditions:
        known = situations.offered(rule)
        if not after_adventure and rolling.should_ask(session):
            return rolling.ask(session, title, rule, known)[0]
        choices, extra = rolling.given(session, known)
        return choices + ((situations.choose(retainers.AFTER_ADVENTURE, known),) if after_adventure else ()), extra

    def step(campaign: Campaign) -> Change[Result]:
        tested = find_all(campaign.retainers, names or (), "retainer")
        rules = [_rule(session, one) for one in tested]
        roller = rolling.roller(session, *(rule for _, rule, _ in rules))
        title = rolling.title([one.name for one in tested])
        checks = []
        for one, (ruleset, rule, lender) in zip(tested, rules, strict=True):
            setup = rolls.prepare(rule, Score(one.loyalty), *conditions(rule, title))
            checks.append(rolls.make_roll(one.name, ruleset, setup, roller, lender=lender))
        rolling.note_unused(session, roller)
        return retainers.after_loyalty(campaign, checks)

    session.show(session.change(step).results, CHECK)


def _rule(session: Session, retainer: Retainer) -> tuple[Ruleset, Loyalty, Ruleset | None]:
    """The rule in use, unless this loyalty is on other dice: then the one it was hired under."""
    ruleset = session.ruleset
    if social.loyalty_rule(ruleset, session.catalog)[0].dice != retainer.dice:
        ruleset = session.catalog.get(retainer.ruleset)
    return ruleset, *social.loyalty_rule(ruleset, session.catalog)


@main.command("adjust", "campaign", negatives=True)
def adjust(
    session: Session,
    name: Annotated[str, typer.Argument(metavar="NAME", autocompletion=options.completing("retainers"))],
    by: Annotated[str, typer.Argument(metavar="±N", help="The change in loyalty.")],
    words: Annotated[list[str] | None, typer.Argument(metavar="[REASON]", help="Why, for the log.")] = None,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="The same, as an option.", show_default=False)] = "",
) -> None:
    """Raise or lower a retainer's loyalty.

    \b
    Example:
      morale retainer adjust Hilda -1 left in the pit
    """
    amount = options.integer(by)
    for word in words or ():
        if word.startswith("--"):
            options.integer(word)
    why = " ".join([*(words or ()), reason]).strip()
    change = session.change(lambda campaign: retainers.adjust(campaign, name, amount, why))
    session.show(change.results, ROSTER, [Line(change.summary, "bold")])


@main.command("dismiss", "campaign")
def dismiss(session: Session, names: Annotated[list[str], _NAMES]) -> None:
    """Take retainers off the roster.

    \b
    Example:
      morale retainer dismiss Hilda
    """
    change = session.change(lambda campaign: retainers.dismiss(campaign, names))
    session.show(change.results, ROSTER, [Line(change.summary, "bold")])
