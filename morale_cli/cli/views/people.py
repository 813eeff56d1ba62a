"""The party, its retainers, and an offer of work."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from morale_cli.cli.output.blocks import Block, Line, Row, View
from morale_cli.cli.views import figures, rolls
from morale_cli.cli.views.log import event_lines
from morale_cli.words import number, signed

if TYPE_CHECKING:
    from morale_cli.api.hiring import HireResult
    from morale_cli.api.party import Person


def _rolled(offer: "HireResult") -> str:
    return "rolled " + ", then ".join(str(result.throw) for result in offer.made)


def _offer_line(offer: "HireResult") -> Line:
    line = rolls.line(offer, _rolled(offer))
    return line if offer.loyalty is None else replace(line, text=f"{line.text}; loyalty {number(offer.loyalty)}")


def _offer_card(offer: "HireResult") -> list[Block]:
    blocks = rolls.heading(offer, _rolled(offer))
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


def _person_row(person: "Person") -> Row:
    one = person.character
    captivity, service = one.captivity, one.service
    cells = {
        "Name": one.name,
        "Role": one.role,
        "Cha": _figure(one.cha),
        "Level": _figure(one.level),
        "Employer": (service.employer or "") if service else "",
        "Loyalty": _figure(person.loyalty),
        "On": service.dice if service else "",
        "Morale": signed(service.morale) if service and service.morale is not None else "",
        "Next check": signed(service.next_check) if service and service.next_check else "",
        "Score": _figure(captivity.score.value) if captivity else "",
        "hp": f"{one.hp}/{one.max_hp}" if one.max_hp else "",
        "Pool": f"{number(one.pool.total)}/{number(one.pool.base)}" if one.pool else "",
    }
    return Row(cells)


OFFER: "View[HireResult]" = View(_offer_row, _offer_card, line=_offer_line)
PARTY: "View[Person]" = View(_person_row)
