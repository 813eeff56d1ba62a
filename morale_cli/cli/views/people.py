"""The party, its retainers, and an offer of work."""

from typing import TYPE_CHECKING

from morale_cli.cli.blocks import Block, Line, Row, View
from morale_cli.cli.views import figures, rolls
from morale_cli.cli.views.log import event_lines
from morale_cli.words import number, signed

if TYPE_CHECKING:
    from morale_cli.api.hiring import HireResult
    from morale_cli.api.party import Person


def _offer_card(offer: "HireResult") -> list[Block]:
    blocks = rolls.heading(offer, "rolled " + ", then ".join(str(result.throw) for result in offer.made))
    if offer.service:
        joins = f" Joins the roster{f', with {offer.service.employer}' if offer.service.employer else ''}."
        blocks.append(Line(f"Loyalty {number(offer.service.loyalty)}.{joins if offer.is_stored else ''}"))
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


def _retainer_row(person: "Person") -> Row:
    service = person.character.service
    if service is None:
        return Row({"Name": person.name})
    cells = {
        "Name": person.name,
        "Employer": service.employer or "",
        "Loyalty": number(service.loyalty),
        "On": service.dice,
        "Morale": "" if service.morale is None else signed(service.morale),
        "hp": _figure(service.hp),
        "Next check": signed(service.next_check) if service.next_check else "",
    }
    return Row(cells)


def _person_row(person: "Person") -> Row:
    one = person.character
    captivity = one.captivity
    cells = {
        "Name": one.name,
        "Role": one.role,
        "Cha": _figure(one.cha),
        "Level": _figure(one.level),
        "Employer": (one.service.employer or "") if one.service else "",
        "Loyalty": _figure(person.loyalty),
        "Score": _figure(captivity.score.value) if captivity else "",
        "hp": f"{one.hp}/{one.max_hp}" if one.max_hp else "",
        "Pool": f"{number(one.pool.total)}/{number(one.pool.base)}" if one.pool else "",
    }
    return Row(cells)


OFFER: "View[HireResult]" = View(_offer_row, _offer_card)
RETAINERS: "View[Person]" = View(_retainer_row)
PARTY: "View[Person]" = View(_person_row)
