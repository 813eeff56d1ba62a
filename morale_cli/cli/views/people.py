"""The party, its retainers, and an offer of work."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from morale_cli.cli.output.blocks import Block, Line, Page, Row, Table, View
from morale_cli.cli.views import figures, rolls
from morale_cli.cli.views.log import event_lines
from morale_cli.words import answer_in, number, signed

if TYPE_CHECKING:
    from morale_cli.api.hiring import HireResult
    from morale_cli.api.party import PartyReport, Person
    from morale_cli.api.pay import Payment
    from morale_cli.api.retainers import Card
    from morale_cli.campaign.model import Service

_MOST_HISTORY = 12
_SPARE = ("On", "Level", "Job", "Employer", "Next check", "Cha")  # the columns that a narrow screen does without


def _rolled(offer: "HireResult") -> str:
    return "rolled " + ", then ".join(str(result.throw) for result in offer.made)


def _offer_line(offer: "HireResult") -> Line:
    line = rolls.line(offer, _rolled(offer))
    return line if offer.loyalty is None else replace(line, text=f"{line.text}; loyalty {number(offer.loyalty)}")


def _devotion(service: "Service") -> str:
    """`Loyalty 8`, or under rules that give retainers none, `Morale +1`."""
    return f"Morale {signed(service.morale or 0)}" if service.loyalty is None else f"Loyalty {number(service.loyalty)}"


def _offer_card(offer: "HireResult") -> list[Block]:
    blocks = rolls.heading(offer, _rolled(offer))
    if offer.service:
        joins = f" Joins the roster{f', with {offer.service.employer}' if offer.service.employer else ''}."
        blocks.append(Line(f"{_devotion(offer.service)}.{joins if offer.is_stored else ''}"))
    elif offer.grudge_in:
        blocks.append(Line(f"{offer.grudge_in} will remember."))
    blocks += event_lines(offer.aftermath)
    return [*blocks, *rolls.bands(offer), Line(f"Chance of a yes in the end: {figures.percent(offer.p_hire)}")]


def _offer_row(offer: "HireResult") -> Row:
    cells = {
        **rolls.row(offer).cells,
        "Roll": ", ".join(str(result.throw.total) for result in offer.made if result.throw),
        "Loyalty": "" if offer.loyalty is None else number(offer.loyalty),
        "Yes in the end": figures.percent(offer.p_hire),
    }
    return Row(cells)


def _figure(value: int | None) -> str:
    return "" if value is None else number(value)


def _person_row(person: "Person") -> Row:
    one = person.character
    captivity, service = one.captivity, one.service
    cells = {
        "Name": one.name,
        "Role": f"{one.role} (ran)" if service and service.has_run else one.role,
        "Job": (service.job or "") if service else "",
        "Cha": _figure(one.cha),
        "Level": _figure(one.level),
        "Employer": (service.employer or "") if service else "",
        "Loyalty": _figure(person.loyalty),
        "On": service.dice if service and service.loyalty is not None else "",
        "Morale": signed(service.morale) if service and service.morale is not None else "",
        "Next check": signed(service.next_check) if service and service.next_check else "",
        "Score": _figure(captivity.score.value) if captivity else "",
        "hp": f"{one.hp}/{one.max_hp}" if one.max_hp else "",
        "Pool": f"{number(one.pool.total)}/{number(one.pool.base)}" if one.pool else "",
    }
    return Row(cells)


def party_page(people: Sequence["Person"], above: Sequence[Block] = (), otherwise: str = "") -> Page:
    """Show some of the party in a table, or say `otherwise` if there are none."""
    blocks = list(above)
    if people:
        blocks.append(Table([_person_row(person) for person in people], spare=_SPARE))
    elif otherwise:
        blocks.append(Line(otherwise))
    return Page(lambda: blocks, [person.to_dict() for person in people])


def changed_party(report: "PartyReport") -> Page:
    """Show what a command did, and those whom it concerned."""
    return party_page(report.people, above=event_lines(report.events))


def _card(card: "Card") -> list[Block]:
    one, service = card.character, card.character.service
    assert service is not None
    title = f"{one.name}, {service.job or one.role}{f' for {service.employer}' if service.employer else ''}"
    terms = {
        "Loyalty": "" if service.loyalty is None else f"{number(service.loyalty)} on {service.dice}",
        "Morale": "" if service.morale is None else signed(service.morale),
        "Next check": signed(service.next_check) if service.next_check else "",
        "Lasting": ", ".join(service.situations),
        "hp": f"{one.hp} of {one.max_hp}" if one.max_hp else "",
        "Last fight": "ran" if service.has_run else "",
        "Wage": f"{card.to_dict()['wage']} a day" if service.wage else "",
        "Share": str(card.share),
    }
    rows = [Row({"Term": term, "Value": value}) for term, value in terms.items() if value]
    story = list(card.history[-_MOST_HISTORY:])
    if earlier := len(card.history) - len(story):
        story.insert(0, f"({earlier} earlier: see 'log {one.name}')")
    rows += [Row({"Term": "" if place else "History", "Value": line}) for place, line in enumerate(story)]
    return [Line(title, verdict=one.name), Table(rows, shows_headings=False)]


def _payment_row(payment: "Payment") -> Row:
    cells = {
        "Name": payment.name,
        "Share": "" if payment.share is None else str(payment.share),
        "A day": "" if payment.wage is None else f"{payment.wage:,}",
        "Amount": "no wage" if payment.amount is None else f"{payment.amount:,}",
    }
    return Row(cells, verdict="Amount")


def _offer_for_players(offer: "HireResult") -> Row:
    return Row({"Name": offer.name, "Result": answer_in(offer.text)})


OFFER: "View[HireResult]" = View(_offer_row, _offer_card, line=_offer_line, for_players=_offer_for_players)
CARD: "View[Card]" = View(_person_row, _card, most_cards=20)
PAY: "View[Payment]" = View(_payment_row)
