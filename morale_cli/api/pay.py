"""Dividing treasure, and working out wages. The log keeps the sums, and nobody's purse is kept."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec import Struct

from morale_cli.api.context import Context
from morale_cli.api.party import as_number
from morale_cli.campaign import people
from morale_cli.campaign.events import Paid
from morale_cli.campaign.model import Character
from morale_cli.campaign.store import Change
from morale_cli.engine import social
from morale_cli.engine.rows import JsonRow
from morale_cli.errors import MoraleError
from morale_cli.grammar.requests import Request
from morale_cli.words import counted


class Payment(Struct, frozen=True):
    """What one person gets. A retainer who has no wage has no `amount`."""

    name: str
    amount: int | float | None
    share: Fraction | None = None
    wage: int | float | None = None
    left_over: int | None = None  # of the whole treasure, once everyone has had theirs
    total: int | float | None = None  # of all the wages, added up before any is rounded

    def to_dict(self) -> JsonRow:
        if self.share is None:
            return {"name": self.name, "amount": self.amount, "wage": self.wage}
        return {"name": self.name, "amount": self.amount, "share": str(self.share), "left_over": self.left_over}


Step = Callable[[Context, Request], Change[list[Payment]]]


def share_of(context: Context, person: Character) -> Fraction:
    """A player has one share. A retainer has what was agreed, or else what the rules of their hiring give."""
    if person.service is None:
        return Fraction(1)
    if person.service.share is not None:
        return Fraction(person.service.share)
    treasure, _ = social.section_of(context.kept_rules.of_terms(person.service), "treasure", context.catalog)
    return Fraction(str(treasure.retainer_share))


def divide(context: Context, request: Request) -> Change[list[Payment]]:
    """Divide treasure by shares, and round each amount down."""
    treasure: int = request.options["amount"]
    party = [one for one in context.state.characters if one.role in ("player", "retainer")]
    shares = {one.name: share_of(context, one) for one in _named_or_all(request, party, "player or retainer")}
    if not any(shares.values()):
        raise MoraleError("nobody has a share; add the players with 'morale party add NAME'")
    amounts = {name: treasure * share // sum(shares.values()) for name, share in shares.items()}
    left_over = treasure - sum(amounts.values())
    payments = [Payment(name, amount, shares[name], left_over=left_over) for name, amount in amounts.items()]
    return _paid(context, f"Shares of {treasure:,}", payments)


def pay_wages(context: Context, request: Request) -> Change[list[Payment]]:
    """Work out each retainer's pay for some days."""
    days: int = request.options["amount"]
    retainers = _named_or_all(request, [one for one in context.state.characters if one.service], "retainer")
    wages = {one.name: Fraction(one.service.wage) for one in retainers if one.service and one.service.wage is not None}
    if not wages:
        raise MoraleError("nobody has a wage; give one for a day with 'morale set NAME wage 2'")
    total = as_number(sum(wages.values(), Fraction()) * days)
    payments = []
    for one in retainers:
        if (wage := wages.get(one.name)) is None:
            payments.append(Payment(one.name, None, total=total))
        else:
            payments.append(Payment(one.name, as_number(wage * days), wage=as_number(wage), total=total))
    return _paid(context, f"Wages for {counted(days, 'day')}", payments)


def _named_or_all(request: Request, among: Sequence[Character], what: str) -> Sequence[Character]:
    return people.named(request.words, among, what) if request.words else among


def _paid(context: Context, what: str, payments: list[Payment]) -> Change[list[Payment]]:
    amounts = tuple((one.name, f"{one.amount:,}") for one in payments if one.amount is not None)
    return Change(context.state, [Paid(what, amounts)], payments, is_undoable=True)
